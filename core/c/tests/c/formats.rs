//! Random programs that try `printf`, `sscanf` and the number conversions on odd formats and text.

use crate::pick;
use fastrand::Rng;

pub fn program(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let lines = (0..150).map(|_| [print, scan, convert][random.usize(..3)](random));
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <math.h>
        int main(void) {{\n{}}}",
        lines.map(|line| format!("{{ {line} }}\n")).collect::<String>()
    )
}

fn integer(random: &mut Rng) -> i64 {
    random.i64(..) >> random.u32(..64)
}

fn float(random: &mut Rng) -> String {
    match random.u32(..4) {
        0 => pick(random, &["0.0", "-0.0", "HUGE_VAL", "0.5", "2.5", "999999.5", "1e-5", "5e-324"])
            .into(),
        1 => format!("{}.0 / 8", random.i16(..)),
        _ => format!("{}e{}", random.f64() - 0.5, random.i32(-25..25)),
    }
}

fn print(random: &mut Rng) -> String {
    let flags: String = "-+ #0".chars().filter(|_| random.u32(..4) == 0).collect();
    let width = pick(random, &["", "", "1", "7", "24", "*"]);
    let precision = pick(random, &["", "", ".", ".1", ".3", ".17", ".*"]);
    let stars = [width, precision].into_iter().filter(|part| part.ends_with('*'));
    let counts: String = stars.map(|_| format!("{}, ", random.i32(-12..12))).collect();
    let (length, letters, value) = match random.u32(..7) {
        0 | 1 => (pick(random, &["", "h", "hh"]), "diuoxX", format!("(int){}", integer(random))),
        2 => (pick(random, &["l", "ll", "z", "j"]), "diuoxX", format!("{}L", integer(random))),
        3 => ("", "s", pick(random, &["\"\"", "\"some text\""]).into()),
        _ => (pick(random, &["", "l"]), "feEgGa", float(random)),
    };
    let letter = random.choice(letters.as_bytes()).map(|&letter| char::from(letter)).unwrap();
    // Where `%#g` rounds up to a new exponent, glibc drops zeros that the standard keeps.
    let flags = if letter.eq_ignore_ascii_case(&'g') { flags.replace('#', "") } else { flags };
    let format = format!("\"[%{flags}{width}{precision}{length}{letter}]\"");
    let room = random.u32(1..12);
    format!(
        "char s[12]; printf({format}, {counts}{value});
        printf(\"%d %s\\n\", snprintf(s, {room}, {format}, {counts}{value}), s);"
    )
}

fn text(random: &mut Rng) -> String {
    let parts = [
        " ",
        "\\n",
        "-",
        "+",
        "0",
        "7",
        "42",
        "089",
        ".",
        ",",
        "%",
        "e3",
        "z",
        "ab",
        "18446744073709551616",
    ];
    (0..random.u32(..7)).map(|_| pick(random, &parts)).collect()
}

fn scan(random: &mut Rng) -> String {
    let (mut format, mut targets) = (String::new(), String::new());
    for index in 0..random.u32(1..4) {
        let conversions = [
            "d", "hd", "hhu", "ld", "lu", "i", "o", "x", "f", "lf", "s", "c", "[0-9]", "[^,z]", "n",
        ];
        let (conversion, is_skipped) = (pick(random, &conversions), random.u32(..8) == 0);
        let width = if conversion == "n" { "" } else { pick(random, &["", "", "1", "3"]) };
        let before = pick(random, &["", "", "", " ", ",", "%%"]);
        format += &format!("{before}%{}{width}{conversion}", if is_skipped { "*" } else { "" });
        targets.extend((!is_skipped).then(|| format!(", got[{index}]")));
    }
    format!(
        "unsigned long got[3][20] = {{0}}; int n = sscanf(\"{}\", \"{format}\"{targets});
        printf(\"%d %lx %lx %lx\\n\", n, *got[0], *got[1], *got[2]);",
        text(random)
    )
}

fn convert(random: &mut Rng) -> String {
    let radix = pick(random, &["0", "2", "10", "16", "36"]);
    let (format, call) = match random.u32(..3) {
        0 => ("%ld", format!("strtol(text, &end, {radix})")),
        1 => ("%lu", format!("strtoul(text, &end, {radix})")),
        _ => ("%a", "strtod(text, &end)".into()),
    };
    format!(
        "char *text = \"{}\", *end; printf(\"{format} \", {call}); printf(\"%td\\n\", end - text);",
        text(random)
    )
}
