//! The headlines about a C program that both the page and the command line say. Each has in it the
//! conditions on which it rests.

use crate::{Words, grouped};
use std::collections::BTreeSet;
use stepcheck_protocol::c::{Condition, Exception, Fault, Notice, Witness};
use stepcheck_protocol::{Diagnostic, Fact, bugs, loops, proofs};

/// As one clause, such as "`rand()` gives 3".
fn clause(words: &Words, conditions: &[Condition]) -> String {
    let each = |Condition { world, name, value, is_repeated }: &Condition| {
        let times = if *is_repeated { "many" } else { "once" };
        let has_name = if name.is_empty() { "no" } else { "yes" };
        say!(
            words,
            &format!("c-world-{}", heck::AsKebabCase(world.to_string())),
            name = name,
            value = value,
            times = times,
            named = has_name,
            choice = if value == "0" { "zero" } else { "other" }
        )
    };
    conditions.iter().map(each).collect::<Vec<_>>().join(&words.say("c-conditions-and"))
}

/// How a sentence about an exceptional run begins: "If a read fails,".
fn opening(words: &Words, exception: Exception, conditions: &[Condition]) -> String {
    let own = match exception {
        Exception::World => None,
        Exception::LongLine => Some(words.say("c-exception-long-line")),
        Exception::ExtremeValue => Some(words.say("c-exception-extreme-value")),
        Exception::FailedRead => Some(words.say("c-exception-failed-read")),
    };
    let clauses =
        own.into_iter().chain((!conditions.is_empty()).then(|| clause(words, conditions)));
    say!(
        words,
        "c-exception-if",
        clause = clauses.collect::<Vec<_>>().join(&words.say("c-conditions-and"))
    )
}

/// A proof about a function alone does not cover a call that passes it one array twice.
fn if_separate(words: &Words, notices: &[Diagnostic<Notice>]) -> Option<String> {
    notices.iter().find_map(|notice| match &notice.fact {
        Notice::SeparateArrays { one, other } => {
            Some(say!(words, "c-if-separate", one = one, other = other))
        }
        _ => None,
    })
}

fn with_caveats<const N: usize>(
    words: &Words,
    verdict: String,
    caveats: [Option<String>; N],
) -> String {
    caveats.into_iter().flatten().fold(verdict, |verdict, caveat| {
        say!(words, "loops-verdict-and-caveat", verdict = verdict, caveat = caveat)
    })
}

pub fn finding(
    words: &Words,
    report: &bugs::Report,
    finding: &bugs::Finding,
    source: &str,
) -> String {
    let opening = finding.exception.map(|exception| opening(words, exception, &finding.conditions));
    let (fault, name) = match &finding.fault {
        Fault::Unset { name } => ("value", &name[..]),
        Fault::NoResult { name } => ("result", &name[..]),
        Fault::UnsetInText { .. } => ("text", ""),
        Fault::Overlap => ("overlap", ""),
        Fault::BadStream => ("stream", ""),
        _ => ("other", ""),
    };
    let more = [
        ("opening", opening.unwrap_or_default().into()),
        ("fault", fault.into()),
        ("name", name.to_string().into()),
    ];
    let headline = words.say_parts(report.headline_of(finding, source).parts(), &more);
    match finding.unset.as_ref().and_then(|unset| unset.span) {
        Some(span) => say!(words, "bugs-from-unset", headline = headline, line = span.line(source)),
        None => headline,
    }
}

/// `text` about a loop, with the calls that it is about if it is not about all.
pub fn in_calls(words: &Words, text: String, proof: &bugs::LoopProof, source: &str) -> String {
    proof.calls.iter().rev().fold(text, |text, call| {
        say!(words, "c-in-call", text = text, call = call.text(source), line = call.line(source))
    })
}

/// What a verdict of `safe` covers, and what it does not.
pub fn checked(words: &Words, report: &bugs::Report, source: &str) -> Option<String> {
    use bugs::Headline::*;
    if !matches!(report.headline(source), Exhausted { .. } | Induction { .. } | NothingToCheck) {
        return None;
    }
    let kinds: BTreeSet<_> = report.properties.iter().map(|property| property.kind).collect();
    let mut names: Vec<String> =
        kinds.iter().map(|kind| words.say(&format!("bugs-checked-{kind}"))).collect();
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    let kinds = names.join(&words.say("bugs-checked-separator"));
    Some(say!(words, "bugs-checked", count = report.properties.len(), kinds = kinds))
}

pub fn bugs_headline(words: &Words, report: &bugs::Report, source: &str) -> String {
    use bugs::Headline::{Exhausted, Induction};
    if let Some(first) = report.findings.first() {
        return finding(words, report, first, source);
    }
    let headline = report.headline(source);
    let is_proof = matches!(headline, Exhausted { .. } | Induction { .. });
    let premise = if_separate(words, &report.notices).filter(|_| is_proof);
    with_caveats(words, words.fact(&headline), [premise])
}

pub fn loops_headline(words: &Words, report: &loops::Report, source: &str) -> String {
    let summary = loops::Summary::new(report);
    let conditions = summary.divergence.map_or(&[][..], |(_, run)| &run.conditions);
    let has_input =
        matches!(&summary.headline, loops::Headline::NeverEndsIf { given } if !given.is_empty());
    let more = [
        ("conditions", clause(words, conditions).into()),
        ("has-input", if has_input { "yes" } else { "no" }.into()),
    ];
    let verdict = words.say_parts(summary.headline.parts(), &more);
    let longer = |witness: &Witness| {
        let is_cut = report.cut_input().is_some_and(|cut| std::ptr::eq(cut, witness));
        is_cut.then(|| say!(words, "input-longer", bytes = grouped(witness.stdin.len())))
    };
    let fault = report.named_fault().map(|found| {
        let (line, fault, input) =
            (found.span.line(source), words.fact(&found.fault), found.witness.quoted_input());
        match found.exception {
            Some(exception) => say!(
                words,
                "loops-fault-if",
                opening = opening(words, exception, &found.conditions),
                line = line,
                fault = fault
            ),
            None if input.is_empty() => say!(words, "loops-fault", line = line, fault = fault),
            None => say!(words, "loops-fault-on-input", input = input, line = line, fault = fault),
        }
    });
    let doubt = (report.reassures() && !report.is_memory_safe)
        .then(|| words.say("loops-faults-not-ruled-out"));
    let stuck_input = summary.divergence.and_then(|(_, run)| longer(&run.witness));
    let faulty_input = report.named_fault().and_then(|found| longer(&found.witness));
    let premise = if_separate(words, &report.notices).filter(|_| report.reassures());
    with_caveats(words, verdict, [stuck_input, premise, fault.or(doubt), faulty_input])
}

pub fn proofs_headline(words: &Words, report: &proofs::Report, source: &str) -> String {
    let opening =
        report.failure().and_then(|(_, run)| Some(opening(words, run.exception?, &run.conditions)));
    let more = [
        ("unusual", if opening.is_some() { "yes" } else { "no" }.into()),
        ("opening", opening.unwrap_or_default().into()),
    ];
    let headline = report.headline(source);
    let is_proof = [&report.ideal, &report.machine]
        .into_iter()
        .any(|verdict| matches!(verdict, proofs::Verdict::Holds(_)));
    let premise = if_separate(words, &report.notices)
        .filter(|_| is_proof && headline != proofs::Headline::NothingToProve);
    with_caveats(words, words.say_parts(headline.parts(), &more), [premise])
}
