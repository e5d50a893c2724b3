//! The witness or counterexample, one move at a time.

use super::states::{self, Look};
use super::{Context, Shown};
use crate::frame::{Choice, Pane, Question};
use stepcheck_protocol::models::{State, Transition};
use stepcheck_words::say;
use yew::prelude::*;

pub fn show(context: &Context) -> Option<Shown> {
    let Context { digest, words, step, .. } = *context;
    let (trace, holds) = digest.trace()?;
    let steps = trace.steps.get(..step)?;
    let mut caption = steps.last().map_or_else(
        || {
            say!(
                words,
                "models-trace-start",
                title = words.say(trace.title(holds)),
                state = digest.name(&trace.start)
            )
        },
        |last| move_caption(context, trace.states().nth(step - 1).unwrap_or(&trace.start), last),
    );
    if step == trace.steps.len() {
        let ending = match trace.loops_to {
            Some(earlier) => say!(words, "models-trace-loops", step = earlier),
            None if trace.abridged => words.say("models-trace-abridged"),
            None => say!(words, "models-trace-end", holds = holds.to_string()),
        };
        caption = format!("{caption} {ending}");
    }
    let run = Pane::new(words.say("models-run"), history(context, &trace.start, steps));
    Some(Shown {
        panes: vec![
            vec![position(context, &trace.start, steps).width(1.7).main()],
            vec![run.kept()],
        ],
        question: question(context, trace.states().nth(step), trace.steps.get(step)),
        caption,
        ..Shown::default()
    })
}

pub fn move_caption(context: &Context, before: &State, transition: &Transition) -> String {
    let Context { digest, words, .. } = context;
    let actions = digest.outline.show_actions(&transition.actions, |_| true);
    let id = if actions.is_empty() { "models-move-forced" } else { "models-move" };
    say!(words, id, actions = actions, state = digest.name_after(&transition.next, before, words))
}

/// The graph with the run so far lit, or else the present state in full.
pub fn position(context: &Context, start: &State, steps: &[Transition]) -> Pane {
    let run: Vec<&State> =
        std::iter::once(start).chain(steps.iter().map(|step| &step.next)).collect();
    let places: Vec<usize> = run.iter().filter_map(|state| context.digest.place(state)).collect();
    let look = |index, _: &_| Look {
        class: classes!(
            places.contains(&index).then_some("path"),
            (places.last() == Some(&index)).then_some("current")
        ),
        tag: places
            .iter()
            .position(|&place| place == index)
            .map(|step| step.to_string())
            .unwrap_or_default(),
    };
    let edge = |from, to| match places.ends_with(&[from, to]) {
        true => Some("current"),
        false => places.windows(2).any(|pair| pair == [from, to]).then_some("path"),
    };
    states::graph(context, look, edge, places.last().copied()).unwrap_or_else(|| {
        let (now, before) = (run.last().unwrap_or(&start), run.iter().rev().nth(1));
        Pane::new(context.words.say("models-state"), states::table(context, now, before.copied()))
    })
}

/// The newest move stays in view, as the list grows upwards from its end.
pub fn history(context: &Context, start: &State, steps: &[Transition]) -> Html {
    let Context { digest, words, .. } = context;
    let befores = std::iter::once(start).chain(steps.iter().map(|step| &step.next));
    let line = |(before, step): (&State, &Transition)| {
        html! {
            <li>
                <span class="soft">{ digest.outline.show_actions(&step.actions, |_| true) }{ " → " }</span>
                { states::chip(context, &step.next, digest.name_after(&step.next, before, words), None) }
            </li>
        }
    };
    html! {
        <div class="history">
            <ol start="0"><li>{ states::chip(context, start, digest.name(start), None) }</li>{ for befores.zip(steps).map(line) }</ol>
        </div>
    }
}

fn question(
    context: &Context,
    state: Option<&State>,
    next: Option<&Transition>,
) -> Option<Question> {
    let Context { digest, words, .. } = context;
    let (state, next) = (state?, next?);
    let from = digest.place(state)? as u32;
    let successors = digest.graph.edges.iter().filter(|edge| edge.0 == from);
    let successors = successors.filter_map(|edge| digest.graph.states.get(edge.1 as usize));
    let choice = |state: &State| {
        Choice::new(html! { <code>{ digest.name(state) }</code> }, *state == next.next)
    };
    let choices: Vec<Choice> = successors.map(|facts| choice(&facts.state)).collect();
    let prompt = say!(
        words,
        "models-ask-move",
        actions = digest.outline.show_actions(&next.actions, |_| true)
    );
    (choices.len() > 1).then(|| Question {
        prompt,
        choices,
        several: false,
        why: move_caption(context, state, next),
    })
}
