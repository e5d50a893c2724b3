//! Sentences about a SAT report, for the page and the command line alike.

use crate::{Words, grouped};
use stepcheck_protocol::sat::{Method, Report, Verdict};

/// Who found the answer, with how much work, and who vouches for it.
pub fn effort(words: &Words, method: Method, report: &Report) -> String {
    match (&report.verdict, report.tally) {
        (Verdict::Unknown(doubt), _) => words.fact(doubt),
        (_, Some(tally)) => say!(
            words,
            "sat-effort",
            method = method.to_string(),
            decisions = tally.decisions,
            conflicts = tally.conflicts,
            visits = grouped(tally.visits),
            count = tally.visits,
        ),
        (verdict, None) => words.say(&format!("sat-effort-varisat-{verdict}")),
    }
}
