//! The Solve stage while the textbook solver searches: the SAT bench's view, in longer strides.

use crate::benches::sat::search::{Moment, View};
use crate::benches::sat::{Lights, Shown};
use crate::benches::{in_sat, open_button};
use stepcheck_protocol::sat::{Step, Stepped};
use stepcheck_words::{Words, say};
use yew::Html;

pub fn show(words: &Words, stepped: &Stepped, at: usize, lights: &Lights) -> Shown {
    let moment = Moment::at(stepped, at);
    let shown = View { words, moment: &moment, lights }.show(None, false);
    let (problem, steps) = (&stepped.problem, &stepped.search.steps);
    let forced =
        steps[..=at].iter().rev().take_while(|step| matches!(step, Step::Propagate { .. }));
    let caption = match (&steps[at], forced.count()) {
        (Step::Start, _) => words.say("bugs-step-searching"),
        (&Step::Propagate { literal, .. }, count @ 2..) => {
            say!(words, "bugs-step-propagated", count = count, literal = problem.show(literal))
        }
        _ => shown.caption,
    };
    // The next stop is then the end of a run of propagations, and not the one that would be asked for.
    let question =
        shown.question.filter(|_| !matches!(moment.next(), Some(Step::Propagate { .. })));
    Shown { caption, question, ..shown }
}

/// There the same search can be taken literal by literal, and steered.
pub fn open_in_sat(words: &Words, stepped: &Stepped) -> Html {
    let (problem, settings) = (stepped.problem.clone(), stepped.search.settings);
    open_button(words.say("sat-open"), move || in_sat(problem.to_dimacs(), settings))
}
