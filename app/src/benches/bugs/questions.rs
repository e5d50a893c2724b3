//! "Your turn": questions whose answer is the next step.

use crate::frame::Code;
use crate::frame::{Choice, Question};
use stepcheck_protocol::bugs::{Caption, Fate, Line, LineKind, Pipeline, Stage, Step};
use stepcheck_words::{Words, say};
use yew::prelude::*;

/// How many lines of each fate the question on slicing offers.
const LINES_PER_FATE: usize = 3;

pub fn about(words: &Words, pipeline: &Pipeline, next: &Step) -> Option<Question> {
    let code = |text: &str, right| {
        Choice::new(html! { <span class="mono"><Code text={text.to_owned()} /></span> }, right)
    };
    let either = |ids: [&str; 2], first_is_right| {
        vec![
            Choice::new(words.say(ids[0]), first_is_right),
            Choice::new(words.say(ids[1]), !first_is_right),
        ]
    };
    let (prompt, choices) = match next.caption {
        Caption::Round { line, round: 2.. } | Caption::Cut { line, .. } => {
            let another = matches!(next.caption, Caption::Round { .. });
            (
                say!(words, "bugs-ask-round", line = line),
                either(["bugs-ask-another", "bugs-ask-cut"], another),
            )
        }
        Caption::Sliced { struck: 1.., .. } => {
            let sample = |fate| {
                (0..)
                    .zip(&pipeline.renamed)
                    .filter(move |(_, line)| line.fate == fate)
                    .take(LINES_PER_FATE)
            };
            let mut lines: Vec<(u32, &Line)> =
                sample(Fate::Sliced).chain(sample(Fate::Kept)).collect();
            lines.sort_by_key(|&(index, _)| index);
            (
                words.say("bugs-ask-slice"),
                lines
                    .into_iter()
                    .map(|(_, line)| code(&line.text, line.fate == Fate::Sliced))
                    .collect(),
            )
        }
        Caption::Satisfiable { .. } | Caption::Unsatisfiable { .. } => {
            let satisfiable = pipeline.solving.satisfiable == Some(true);
            (
                words.say("bugs-ask-solve"),
                either(["bugs-satisfiable", "bugs-unsatisfiable"], satisfiable),
            )
        }
        _ if next.stage == Stage::Rename => {
            let line = pipeline.renamed.get(next.lines.start as usize)?;
            let mut texts = slips(line);
            texts.truncate(3);
            texts.push(line.text.clone());
            texts.sort();
            let choices: Vec<Choice> =
                texts.iter().map(|text| code(text, *text == line.text)).collect();
            (words.say("bugs-ask-rename"), choices)
        }
        _ => return None,
    };
    let several = matches!(next.caption, Caption::Sliced { .. });
    (choices.len() > 1).then(|| Question {
        prompt,
        choices,
        several,
        why: words.fact(&next.caption),
    })
}

/// The line with the usual mistakes: the arms of a merge swapped, or a version off by one.
fn slips(line: &Line) -> Vec<String> {
    let text = &line.text;
    let swapped =
        text.split_once(" ? ").filter(|_| line.kind == LineKind::Merge).and_then(|(test, arms)| {
            let (then, otherwise) = arms.split_once(" : ")?;
            Some(format!("{test} ? {otherwise} : {then}"))
        });
    let versions = text.match_indices('#').filter_map(|(hash, _)| {
        let (before, after) = text.split_at(hash + 1);
        let rest = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
        Some((before, after.strip_suffix(rest)?.parse::<u32>().ok()?, rest))
    });
    let shifted = versions.map(|(before, version, rest)| {
        format!("{before}{}{rest}", if version > 1 { version - 1 } else { version + 1 })
    });
    swapped.into_iter().chain(shifted).filter(|slip| slip != text).collect()
}

#[test]
fn slips_swap_arms_and_shift_versions() {
    let line = Line { kind: LineKind::Merge, text: "x#3 = g1 ? x#2 : 0".into(), ..Line::default() };
    assert_eq!(slips(&line), ["x#3 = g1 ? 0 : x#2", "x#2 = g1 ? x#2 : 0", "x#3 = g1 ? x#1 : 0"]);
}
