//! A program of several files, as one text. Spans, links and the editor then need only that text.
//!
//! ```c
//! #define N 8
//! #pragma stepcheck header "list.h"
//! …
//! #pragma stepcheck file "main.c"
//! …
//! ```
//!
//! Each `file` is compiled on its own, after what stands before the first marker. A `header` is
//! read only where it is included.

use crate::Span;
use std::ops::Range;

const MARKER: &str = "#pragma stepcheck ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub is_header: bool,
    /// Its bytes in the joined text, without the marker.
    pub range: Range<usize>,
    /// How many lines of the joined text come before it.
    pub lines_before: u32,
}

/// The files that a text is made of. A text with no marker has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    pub list: Vec<File>,
    /// Where the first marker starts.
    pub shared_bytes: usize,
}

impl Files {
    pub fn of(text: &str) -> Self {
        let mut files = Self { list: Vec::new(), shared_bytes: text.len() };
        if !text.contains(MARKER) {
            return files;
        }
        let mut at = 0;
        for (line, lines_before) in text.split_inclusive('\n').zip(1..) {
            if let Some((name, is_header)) = read_marker(line) {
                match files.list.last_mut() {
                    Some(previous) => previous.range.end = at,
                    None => files.shared_bytes = at,
                }
                let range = at + line.len()..text.len();
                files.list.push(File { name: name.into(), is_header, range, lines_before });
            }
            at += line.len();
        }
        files
    }

    /// Adds a file to a joined text.
    pub fn append(joined: &mut String, name: &str, is_header: bool, text: &str) {
        let kind = if is_header { "header" } else { "file" };
        let end = if text.ends_with('\n') { "" } else { "\n" };
        *joined += &format!("{MARKER}{kind} \"{}\"\n{text}{end}", name.replace('\n', " "));
    }

    /// The file in which a span starts.
    pub fn at(&self, span: Span) -> Option<&File> {
        self.list.iter().rfind(|file| file.range.start <= span.start as usize)
    }

    /// The file that holds a line of the joined text, and the line's number there.
    pub fn locate(&self, line: u32) -> Option<(&File, u32)> {
        let file = self.list.iter().rfind(|file| file.lines_before < line)?;
        Some((file, line - file.lines_before))
    }

    /// The name of the file that `#include "name"` means in the file `includer`.
    pub fn resolve(includer: &str, name: &str) -> String {
        let folder = includer.rfind(['/', '\\']).filter(|_| !name.starts_with('/'));
        let path = [folder.map_or("", |end| &includer[..=end]), name].concat();
        let mut parts: Vec<&str> = Vec::new();
        for part in path.split(['/', '\\']).filter(|&part| part != ".") {
            if part != ".." || parts.pop_if(|last| !matches!(*last, ".." | "")).is_none() {
                parts.push(part);
            }
        }
        parts.join("/")
    }
}

fn read_marker(line: &str) -> Option<(&str, bool)> {
    let (kind, name) = line.strip_prefix(MARKER)?.trim_end().split_once(' ')?;
    let name = name.strip_prefix('"')?.strip_suffix('"')?;
    matches!(kind, "file" | "header").then_some((name, kind == "header"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joined_files_come_apart_again() {
        let mut joined = String::from("#define N 1\n");
        Files::append(&mut joined, "a.h", true, "int a;");
        Files::append(&mut joined, "my \"b\".c", false, "int b;\r\nint c;\r\n");
        let files = Files::of(&joined);
        let texts: Vec<_> = files.list.iter().map(|file| &joined[file.range.clone()]).collect();
        assert_eq!(texts, ["int a;\n", "int b;\r\nint c;\r\n"]);
        assert_eq!(&joined[..files.shared_bytes], "#define N 1\n");
        let place = |line| files.locate(line).map(|(file, line)| (&*file.name, line));
        assert_eq!([1, 3, 6].map(place), [None, Some(("a.h", 1)), Some(("my \"b\".c", 2))]);
    }

    #[test]
    fn a_header_is_sought_beside_its_includer() {
        for (includer, name, found) in [
            ("main.c", "a.h", "a.h"),
            ("./src/main.c", "../lib/a.h", "lib/a.h"),
            ("../main.c", "../a.h", "../../a.h"),
            ("/home/main.c", "./a.h", "/home/a.h"),
            ("src/main.c", "/usr/a.h", "/usr/a.h"),
        ] {
            assert_eq!(Files::resolve(includer, name), found);
        }
    }
}
