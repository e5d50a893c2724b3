//! What is shown with a verdict: the table of rounds, the input, and the ranking function.

use crate::{after_looks, report, request};
use stepcheck_c::interp::{Machine, Settings};
use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::Checks;
use stepcheck_protocol::loops::{Divergence, Evidence, LoopProof, Proof, RankShape, Request};
use stepcheck_protocol::{IntModel, Span};

fn program(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ {body} }}")
}

fn divergence(body: &str) -> Divergence {
    let request = Request { ints: Some(IntModel::Ideal), ..request(&program(body)) };
    report(&request, after_looks(20_000)).ideal.divergence().expect(body).clone()
}

#[test]
fn the_table_starts_one_round_before_the_loop_sticks() {
    let cases = [
        // These never come back to a state.
        ("int x = 100, y = 0; while (x != 0) if (y < 30) y++, x--; else x++;", 30, "70 30"),
        ("int i = 0, j; while (i != 25) for (j = 0; j < 3; j++) i++;", 9, "27"),
        ("int k = 0; for (int i = 0; i < 40; i++) k++; while (k > 0) k++;", 0, "40"),
        // These do.
        ("int x = 200; while (x != 0) if (x > 50) x--;", 150, "50"),
        ("int x = 90; while (x != 0) x = x == 5 ? 7 : x - 1;", 83, "7"),
    ];
    for (body, stuck, values) in cases {
        let Divergence { rounds, stem, .. } = divergence(body);
        let first = rounds.rows.iter().find(|row| row.0 == stem).expect(body);
        assert_eq!((stem, &first.1.join(" ")[..]), (stuck, values), "{body}");
        assert_eq!(rounds.rows[0].0, stem.saturating_sub(1), "{body}");
    }
}

#[test]
fn the_input_has_nothing_that_the_program_does_not_read() {
    let bodies = [
        r#"int m, n; scanf("%d %d", &m, &n); while (m != n) if (m > n) m -= n; else n -= m;"#,
        r#"char s[20] = ""; scanf("%19s", s); for (int i = 0; s[i];) if (s[i] != 'e') i++;"#,
        r#"float x = 0, y; if (scanf("%f", &y) == 1) while (x != y) x += 0.1f;"#,
        r#"int a[3], i = 0; for (int k = 0; k < 3; k++) if (scanf("%d", a + k) != 1) return 1;
           while (i < 3) if (a[i] % 2 == 0) i++;"#,
    ];
    for body in bodies {
        let (witness, checks) = (divergence(body).witness, Checks::NONE);
        let (stdin, program) =
            (witness.stdin.clone(), compile(&program(body), &Options::default()));
        let settings = Settings { ints: IntModel::Ideal, checks, witness };
        let mut machine = Machine::new(&program.unwrap(), &settings);
        assert!(machine.run(10_000).is_none(), "{body}");
        let unread = &stdin[stdin.len() - machine.input_left()..];
        assert!(unread.trim_ascii().is_empty(), "{body}: {}", stdin.escape_ascii());
    }
}

#[test]
fn a_ranking_function_too_long_to_read_is_summarised() {
    let evidence = |parts: &[&str]| {
        let parts = parts.iter().map(|&part| part.into()).collect();
        let (shape, plot) = (RankShape::Piecewise, Vec::new());
        let proof = Proof::Ranking { shape, parts, spares_last: false, plot };
        LoopProof { span: Span::default(), proof, invariants: Vec::new() }.evidence()
    };
    assert_eq!(evidence(&["n - i"]), [Evidence::Rank { function: "n - i".into() }]);
    let long = "low < high ? 12 * high - 7 * low + a[2] : length(list.next) - 31 * step";
    let names = "a, high, list.next, low, step".into();
    assert_eq!(evidence(&[long, long])[0], Evidence::LongRank { parts: 2, names });
}
