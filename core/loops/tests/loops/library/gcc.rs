//! What gcc's build of a program does, under its sanitizers.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io::Write};

const STUCK: i32 = 77;

#[derive(Debug, PartialEq)]
pub enum Ending {
    /// With what it printed.
    Exits(Vec<u8>),
    Stuck,
    Fails,
}

pub struct Build(PathBuf);

impl Build {
    pub fn new(source: &str, seed: u64) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("library-{seed}"));
        fs::create_dir_all(&folder).unwrap();
        let count = format!("static int rounds; if (++rounds > 100000) _Exit({STUCK});");
        fs::write(folder.join("main.c"), source.replace("/*round*/", &count)).unwrap();
        let flags = "-w -fwrapv -fno-builtin -fsanitize=address,bounds,null -fno-sanitize-recover main.c -o main -lm";
        assert!(
            Command::new("gcc")
                .args(flags.split(' '))
                .current_dir(&folder)
                .status()
                .unwrap()
                .success(),
            "{source}"
        );
        Self(folder)
    }

    /// In an empty folder, with its input from a pipe.
    pub fn run(&self, input: &[u8]) -> Ending {
        let folder = self.0.join("files");
        _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).unwrap();
        let mut command = Command::new(self.0.join("main"));
        command.current_dir(&folder).env("ASAN_OPTIONS", "detect_leaks=0:symbolize=0");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // The program need not read it.
        _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        match output.status.code() {
            Some(0) => Ending::Exits(output.stdout),
            Some(STUCK) => Ending::Stuck,
            _ => Ending::Fails,
        }
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}
