//! On x86-64 Linux, links the program statically and at a fixed address, if the C library allows.
//!
//! Loading three shared libraries and applying relocations takes longer than most analyses do.
//! `-C target-feature=+crt-static` would do this, but it breaks procedural macros unless every
//! build names a `--target`, and `cargo install` does not read the workspace's configuration.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const TARGET: &str = "x86_64-unknown-linux-gnu";
/// What the standard library links to, each with the archive that stands in for it.
const LIBRARIES: [(&str, &str); 7] = [
    ("c", "c"),
    ("dl", "dl"),
    ("gcc_s", "gcc_eh"),
    ("m", "m"),
    ("pthread", "pthread"),
    ("rt", "rt"),
    ("util", "util"),
];

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let is_native =
        ["HOST", "TARGET"].iter().all(|name| env::var(name).is_ok_and(|is| is == TARGET));
    // Whoever chooses a linker or flags has their own plans.
    let is_usual = env::var_os("RUSTC_LINKER").is_none()
        && env::var_os("CARGO_ENCODED_RUSTFLAGS").is_none_or(|flags| flags.is_empty());
    let archives = LIBRARIES.iter().map(|(name, archive)| Some((name, find(archive)?)));
    let (true, Some(archives)) = (is_native && is_usual, archives.collect::<Option<Vec<_>>>())
    else {
        return Ok(());
    };
    // The linker takes an archive from this folder before a shared library from a later one.
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for (name, archive) in archives {
        fs::write(folder.join(format!("lib{name}.a")), format!("INPUT(\"{archive}\")"))?;
    }
    let search = format!("-L{}", folder.display());
    for argument in [&search, "-static", "-no-pie", "-Wl,-Bstatic,-(,-lgcc,-lgcc_eh,-lc,-)"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

fn find(archive: &str) -> Option<String> {
    let output =
        Command::new("cc").arg(format!("-print-file-name=lib{archive}.a")).output().ok()?;
    let path = String::from_utf8(output.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_file().then_some(path)
}
