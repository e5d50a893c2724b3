//! Runs the built program as a user would.
#![allow(dead_code, reason = "each test binary uses its own part")]

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

pub fn stepcheck(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
    let mut child = Command::new(env!("CARGO_BIN_EXE_stepcheck"))
        .args(arguments)
        .env_remove("LANG")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A refusal may come before the input has been read.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
    let output = child.wait_with_output().unwrap();
    let outcome = Outcome {
        status: output.status.code().expect("not killed by a signal"),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    };
    let all = format!("{}{}", outcome.stdout, outcome.stderr);
    assert!(!all.contains('⟦'), "a message is missing: {all}");
    outcome
}

pub fn scratch(name: &str) -> String {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name).display().to_string()
}

/// `None` if the tool is not installed.
pub fn tool(name: &str, arguments: &[&str]) -> Option<Output> {
    Command::new(name)
        .args(arguments)
        .output()
        .inspect_err(|_| eprintln!("skipped: no {name}"))
        .ok()
}
