//! Readable text on the terminal, with excerpts from the user's source.

use crate::command::Status;
use crate::files::Failure;
use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
use std::cell::OnceCell;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use stepcheck_protocol::{Diagnostic, Fact, Span};
use stepcheck_words::{Language, Words};

pub use annotate_snippets::Level;

pub struct Console {
    language: Language,
    /// Parsing the messages takes longer than a small analysis, and JSON needs none.
    words: OnceCell<Words>,
}

impl Console {
    pub fn new(language: Language) -> Self {
        Self { language, words: OnceCell::new() }
    }

    pub fn words(&self) -> &Words {
        self.words.get_or_init(|| Words::embedded(self.language))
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
    let marks: Vec<_> = labels
        .iter()
        .filter(|(span, _)| text.get(span.range()).is_some())
        .map(|(span, label)| AnnotationKind::Primary.span(span.range()).label(label))
        .collect();
    if !marks.is_empty() {
        group = group.element(Snippet::source(text).path(name).annotations(marks));
    }
    Renderer::styled().render(&[group])
}
