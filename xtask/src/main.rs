//! `cargo xtask`: installs what a job lacks, then does the job.

mod tools;

use anyhow::{Result, bail};
use tools::Tools;
use xshell::{Shell, cmd};

const USAGE: &str = "usage: cargo xtask JOB
  serve [--dev]   build the site, serve it and open it
  build [--dev]   leave the site in dist/; --dev builds sooner and runs slower
  test            run every linter and test
  bench [FILTER]  print the figures: times natively and in Chromium, memory, download size";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let release = (!arguments.iter().any(|argument| argument == "--dev")).then_some("--release");
    let tools = Tools::new(&shell)?;
    match arguments.first().map(String::as_str) {
        Some("serve") => {
            tools.for_site()?;
            Ok(cmd!(shell, "trunk serve --open {release...}").run()?)
        }
        Some("build") => build(&shell, &tools, release),
        Some("test") => test(&shell, &tools),
        Some("bench") => {
            tools.for_tests()?;
            build(&shell, &tools, Some("--release"))?;
            cmd!(shell, "cargo build --locked --release --package stepcheck").run()?;
            cmd!(shell, "cargo build --locked --release --package stepcheck-api --examples")
                .run()?;
            let filter = arguments.get(1);
            Ok(cmd!(shell, "node --import tsx e2e/bench/main.ts {filter...}").run()?)
        }
        _ => bail!(USAGE),
    }
}

fn build(shell: &Shell, tools: &Tools, release: Option<&str>) -> Result<()> {
    tools.for_site()?;
    Ok(cmd!(shell, "trunk build {release...}").run()?)
}

fn test(shell: &Shell, tools: &Tools) -> Result<()> {
    tools.for_site()?;
    tools.for_tests()?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "npm run --silent lint").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo test --locked --workspace").run()?;
    build(shell, tools, Some("--release"))?;
    Ok(cmd!(shell, "npx playwright test").run()?)
}
