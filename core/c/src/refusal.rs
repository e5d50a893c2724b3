//! How the passes refuse a program.

use stepcheck_protocol::c::Error;
use stepcheck_protocol::{Diagnostic, Fix, Span};

/// The error is boxed to keep the frames of the recursive passes small.
pub(crate) type Result<T, E = Box<Diagnostic<Error>>> = std::result::Result<T, E>;

pub(crate) fn refuse<T>(span: Span, error: Error) -> Result<T> {
    Err(Box::new(Diagnostic::at(span, error)))
}

/// The known name that `name` is most likely a slip for.
pub(crate) fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let lowered = name.to_lowercase();
    let allowed = (name.chars().count() / 3).min(2);
    let similar = known.filter(|other| {
        *other != name && other.len().abs_diff(name.len()) <= 2 && other.len() < 64
    });
    let scored =
        similar.map(|other| (strsim::osa_distance(&lowered, &other.to_lowercase()), other));
    scored.min().filter(|(distance, _)| *distance <= allowed).map(|(_, other)| other)
}

/// `num2` is no slip for `num1`, nor `low` for `row`; `totla` and `Total` are for `total`.
fn is_surely(name: &str, meant: &str) -> bool {
    let [name, meant] = [name, meant].map(str::to_lowercase);
    let digits = |word: &str| word.matches(char::is_numeric).collect::<String>();
    let is_swap = strsim::levenshtein(&name, &meant) == 2;
    name == meant
        || strsim::osa_distance(&name, &meant) == 1
            && digits(&name) == digits(&meant)
            && (is_swap || name.len() >= 5)
}

pub(crate) fn misspelling<'a>(
    name: &str,
    span: Span,
    known: impl Iterator<Item = &'a str>,
) -> Option<Diagnostic<Error>> {
    let known: Vec<&str> = known.collect();
    let meant = closest(name, known.iter().copied())?.to_owned();
    let mut sure = known.iter().filter(|other| is_surely(name, other));
    // A name from a macro's body is not what the span holds.
    let is_offered = span.range().len() == name.len()
        && is_surely(name, &meant)
        && sure.all(|other| *other == meant);
    let fix = is_offered.then(|| Fix { span, replacement: meant.clone() });
    let fact = Error::Misspelt { name: name.into(), meant };
    Some(Diagnostic { span: Some(span), fact, fixes: fix.into_iter().collect() })
}
