//! "Your turn": which rule, or which kind of call, comes next.

use crate::frame::{Choice, Question};
use std::rc::Rc;
use stepcheck_protocol::bdds::{Caption, Step};
use stepcheck_words::{Words, say};

const RULES: [&str; 4] = ["leaves", "remove", "merge", "none"];
const CALLS: [&str; 3] = ["split", "decided", "remembered"];
const RETURNS: [&str; 3] = ["new", "same", "existing"];

pub fn about(words: &Words, steps: &[Rc<Step>], current: usize) -> Option<Question> {
    let next = &steps.get(current + 1)?.caption;
    let among = |prompt: &str, answers: &[&str], right: usize| {
        let choice = |(index, answer)| {
            Choice::new(words.say(&format!("bdds-answer-{answer}")), index == right)
        };
        (words.say(prompt), answers.iter().enumerate().map(choice).collect())
    };
    let (prompt, choices) = match next {
        Caption::MergeLeaves => among("bdds-ask-rule", &RULES, 0),
        Caption::RemoveTest { .. } => among("bdds-ask-rule", &RULES, 1),
        Caption::MergeTwins { .. } => among("bdds-ask-rule", &RULES, 2),
        Caption::Reduced { .. } => among("bdds-ask-rule", &RULES, 3),
        Caption::Split { .. } => among("bdds-ask-call", &CALLS, 0),
        Caption::Decided { .. } => among("bdds-ask-call", &CALLS, 1),
        Caption::Remembered => among("bdds-ask-call", &CALLS, 2),
        Caption::NewNode { .. } => among("bdds-ask-return", &RETURNS, 0),
        Caption::SameBranches { .. } => among("bdds-ask-return", &RETURNS, 1),
        Caption::ExistingNode { .. } => among("bdds-ask-return", &RETURNS, 2),
        Caption::Identical => among("bdds-ask-equal", &["yes", "no"], 0),
        Caption::Different { .. } => among("bdds-ask-equal", &["yes", "no"], 1),
        Caption::Built { formula, nodes } => {
            let mut sizes = vec![nodes / 2 + 1, *nodes, nodes + 2, 2 * nodes];
            sizes.sort_unstable();
            sizes.dedup();
            let choices = sizes.iter().map(|size| Choice::new(size.to_string(), size == nodes));
            (say!(words, "bdds-ask-size", formula = formula.as_str()), choices.collect())
        }
        Caption::Tree { .. } | Caption::Cofactors { .. } | Caption::Applied { .. } => return None,
    };
    Some(Question { prompt, choices, several: false, why: words.fact(next) })
}
