//! Indexes the C library by name, which at each start would cost as much as a small analysis.
//!
//! The C files are split at blank lines into items, each of which defines one name.

use std::{collections::BTreeMap, env, fs, path::Path};

const FOLDER: &str = "src/library";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut sources = String::new();
    for entry in fs::read_dir(FOLDER)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "c") {
            sources += &(read(&path)? + "\n");
        }
    }
    let items = sources.split("\n\n").filter_map(|item| {
        let code: Vec<_> = item.lines().filter(|line| !line.starts_with("//")).collect();
        Some((defined_name(code.first()?)?, code.join("\n")))
    });
    let header = read(&Path::new(FOLDER).join("constants.h"))?;
    let sections = header.split("//<").filter_map(|section| section.split_once('>'));
    let constants = sections.flat_map(|(headers, lines)| {
        lines.lines().filter_map(move |line| {
            let (name, text) = line.strip_prefix("#define ")?.split_once(' ')?;
            Some((name, (text, headers)))
        })
    });
    let (items, constants) = (sorted(items), sorted(constants));
    let code = format!(
        "static ITEMS: &[(&str, &str)] = &{items:?};
         static CONSTANTS: &[(&str, (&str, &str))] = &{constants:?};"
    );
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("index.rs"), code)
}

/// Git may have changed the line ends.
fn read(path: &Path) -> std::io::Result<String> {
    Ok(fs::read_to_string(path)?.replace("\r\n", "\n"))
}

fn sorted<'a, T>(entries: impl Iterator<Item = (&'a str, T)>) -> Vec<(&'a str, T)> {
    entries.collect::<BTreeMap<_, _>>().into_iter().collect()
}

fn defined_name(line: &str) -> Option<&str> {
    let end =
        if line.starts_with("typedef") { line.rfind(';') } else { line.find(['(', '[', '=', ';']) };
    line[..end?].trim_end().rsplit([' ', '*']).next()
}
