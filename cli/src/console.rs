//! Readable text on the terminal, with excerpts from the user's source.

use crate::command::Status;
use crate::files::Failure;
use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
use serde_json::Value;
use std::cell::OnceCell;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use stepcheck_protocol::c::Files;
use stepcheck_protocol::{Diagnostic, Fact, Span};
use stepcheck_words::{Language, Words};

pub use annotate_snippets::Level;

pub struct Console {
    language: Language,
    /// Parsing the messages takes longer than a small analysis, and JSON needs none.
    words: OnceCell<Words>,
    /// The files that the user's text is joined from.
    files: Files,
}

impl Console {
    pub fn new(language: Language) -> Self {
        Self { language, words: OnceCell::new(), files: Files::default() }
    }

    /// A console whose messages name the files that `text` is joined from, and their own lines.
    pub fn about(self, text: &str) -> Self {
        Self { files: Files::of(text), ..Self::new(self.language) }
    }

    /// Prints an answer, in which each `line` is made that of its own `file`.
    pub fn json(&self, mut answer: Value) {
        self.locate_lines(&mut answer);
        self.line(answer);
    }

    fn locate_lines(&self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.locate_lines(item)),
            Value::Object(fields) => {
                fields.values_mut().for_each(|field| self.locate_lines(field));
                let line = fields.get("line").and_then(Value::as_u64);
                if let Some((file, line)) = line.and_then(|line| self.files.locate(line as u32)) {
                    fields.insert("line".into(), line.into());
                    fields.insert("file".into(), file.name.as_str().into());
                }
            }
            _ => {}
        }
    }

    /// For a margin: `12`, or `list.c:12` if there are several files.
    pub fn place(&self, span: Span, text: &str) -> String {
        match self.files.locate(span.line(text)) {
            Some((file, line)) if self.files.list.len() > 1 => format!("{}:{line}", file.name),
            Some((_, line)) => line.to_string(),
            None => span.line(text).to_string(),
        }
    }

    pub fn words(&self) -> &Words {
        self.words.get_or_init(|| Words::embedded(self.language).about(self.files.clone()))
    }

    /// A closed pipe is the reader's choice, but an answer lost in any other way is an error.
    pub fn line(&self, text: impl Display) {
        if let Err(error) = writeln!(anstream::stdout(), "{text}")
            && error.kind() != ErrorKind::BrokenPipe
        {
            let failure = Failure::Unwritable { path: "stdout".into(), cause: error.to_string() };
            self.complain(Level::ERROR, &Diagnostic::general(failure), "", "");
            std::process::exit(Status::Refused as i32);
        }
    }

    /// Prints `title` over the lines of `text` that the labelled spans point at.
    pub fn excerpt(
        &self,
        level: Level,
        title: &str,
        name: &str,
        text: &str,
        labels: &[(Span, String)],
    ) {
        self.line(render(level, title, name, text, labels));
    }

    /// Prints a diagnostic to standard error.
    pub fn complain(
        &self,
        level: Level,
        diagnostic: &Diagnostic<impl Fact>,
        name: &str,
        text: &str,
    ) {
        let title = self.words().fact(&diagnostic.fact);
        let labels: Vec<_> =
            diagnostic.span.map(|span| (span, String::new())).into_iter().collect();
        let _ = writeln!(anstream::stderr(), "{}", render(level, &title, name, text, &labels));
    }

    /// Prints a note to standard error, where it does not mix with the answer.
    pub fn remark(&self, text: &str) {
        let _ = writeln!(anstream::stderr(), "{}", render(Level::NOTE, text, "", "", &[]));
    }
}

fn render(level: Level, title: &str, name: &str, text: &str, labels: &[(Span, String)]) -> String {
    let mut group = Group::with_title(level.primary_title(title));
    let files = Files::of(text);
    let shared = (if files.list.is_empty() { name } else { "-D" }, 0..files.shared_bytes);
    let parts = files.list.iter().map(|file| (&*file.name, file.range.clone()));
    for (name, part) in [shared].into_iter().chain(parts) {
        let own = &text[part.clone()];
        let marks = labels.iter().filter_map(|(span, label)| {
            let start = span.range().start.checked_sub(part.start)?;
            let range = start..span.range().end.min(part.end).checked_sub(part.start)?;
            own.get(range.clone()).map(|_| AnnotationKind::Primary.span(range).label(label))
        });
        let marks: Vec<_> = marks.collect();
        if !marks.is_empty() {
            group = group.element(Snippet::source(own).path(name).annotations(marks));
        }
    }
    Renderer::styled().render(&[group])
}
