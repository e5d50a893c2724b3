//! Prints what C files are lowered to, or with `--time` only how long that takes.

use std::time::Instant;
use stepcheck_c::{Options, compile};

fn main() -> std::io::Result<()> {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg == "--time");
    for path in paths {
        let source = String::from_utf8_lossy(&std::fs::read(&path)?).into_owned();
        let start = Instant::now();
        match compile(&source, &Options::default()) {
            Ok(_) if !flags.is_empty() => println!("{path}: {} us", start.elapsed().as_micros()),
            Ok(program) => print!("{program}"),
            Err(error) => {
                let line = error.span.map_or(0, |span| span.line(&source));
                println!("{path}:{line}: refused: {:?}", error.fact);
            }
        }
    }
    Ok(())
}
