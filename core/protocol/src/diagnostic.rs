//! Typed facts, which the page and the command line put into words.

use crate::Span;
use serde::{Deserialize, Serialize};

/// An enum that is worded from the Fluent files with no code in between.
///
/// Derive `Serialize` and `strum::VariantNames`, with unit or struct variants. The variant
/// `UnknownName { name }` under the topic `c-error` is the message `c-error-unknown-name`, with
/// the argument `$name`. Fields that are strings, numbers, Booleans or unit enums become
/// arguments, and a list of strings is joined with commas.
pub trait Fact: Serialize + strum::VariantNames {
    const TOPIC: &'static str;

    /// The topic and the variant to word. A variant that wraps another fact returns that one's.
    fn parts(&self) -> FactParts {
        Self::own_parts(self)
    }

    fn own_parts(&self) -> FactParts {
        (Self::TOPIC, serde_json::to_value(self).expect("facts are plain data"))
    }
}

pub type FactParts = (&'static str, serde_json::Value);

/// A fact about a place in the user's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic<F> {
    pub span: Option<Span>,
    pub fact: F,
    /// Edits that together mend the fault, offered as one click.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

impl Fix {
    /// `text` with every fix made that lies within it.
    pub fn apply_all(fixes: &[Self], text: &str) -> String {
        let mut fixes: Vec<&Self> = fixes.iter().collect();
        fixes.sort_by_key(|fix| std::cmp::Reverse(fix.span));
        let mut text = text.to_owned();
        for fix in fixes {
            if text.get(fix.span.range()).is_some() {
                text.replace_range(fix.span.range(), &fix.replacement);
            }
        }
        text
    }
}

impl<F> Diagnostic<F> {
    pub fn at(span: Span, fact: F) -> Self {
        Self { span: Some(span), fact, fixes: Vec::new() }
    }

    /// About the input as a whole.
    pub fn general(fact: F) -> Self {
        Self { span: None, fact, fixes: Vec::new() }
    }
}
