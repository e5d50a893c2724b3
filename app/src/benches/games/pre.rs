//! The Pre stage: one round opened up. First the target, then each move's preimage, and then what
//! is asked of each side: some move of the one that chooses, and every reply of the other.

use super::fans::{Card, Fan, Fans};
use super::{Context, Digest, Shown, sets};
use crate::fixpoint::iterate_name;
use crate::frame::{Choice, Pane, Question};
use stepcheck_board::{Move, Side};
use stepcheck_protocol::fixpoint::{Equation, Iteration, Operator, Tense};
use stepcheck_protocol::games::{Part, Sample, SetView, Turn};
use stepcheck_words::say;
use yew::prelude::*;

/// For each step of the stage, the step of the Fixpoint stage that it opens, and its own part.
pub fn steps(digest: &Digest) -> Vec<(usize, Part)> {
    let moves = digest.arena.iter().flat_map(|arena| &arena.moves);
    let (Some(opening), true) = (&digest.opening, moves.clone().next().is_some()) else {
        return Vec::new();
    };
    let takes_pre = |iteration: &Iteration| match iteration.equation {
        Equation::Direct => {
            matches!(opening.formula[iteration.node].operator, Operator::Modal(_, Tense::Next))
        }
        _ => iteration.round > 0,
    };
    let parts = [Part::Target].into_iter().chain(moves.copied().map(Part::Preimage));
    let parts = parts.chain(Side::BOTH.map(Part::Turn)).chain([Part::Pre]);
    let opened = (0..digest.rounds.len()).filter(|&step| takes_pre(&digest.rounds[step]));
    opened.flat_map(|step| parts.clone().map(move |part| (step, part))).collect()
}

/// The step on show, and the parts of its round that have been shown so far.
struct Opened<'a> {
    context: &'a Context<'a>,
    target: String,
    part: Part,
    done: Vec<Part>,
}

pub fn show(context: &Context, view: Option<&SetView>, turns: Option<&[Turn; 2]>) -> Option<Shown> {
    let Context { props, words, digest, step, .. } = *context;
    let &(round, part) = digest.pre_steps.get(step)?;
    let (formula, iteration) = (&digest.opening.as_ref()?.formula, &digest.rounds[round]);
    let target = match iteration.equation {
        Equation::Direct => formula.show(*formula[iteration.node].operands.first()?),
        _ => iterate_name(iteration.round - 1),
    };
    let so_far = digest.pre_steps[..=step].iter().filter(|(other, _)| *other == round);
    let opened = Opened { context, target, part, done: so_far.map(|&(_, part)| part).collect() };
    let name = opened.name();
    let fans = turns.map(|turns| opened.fans(turns)).unwrap_or_default();
    let next = digest.pre_steps.get(step + 1).map(|&(_, part)| part);
    Some(Shown {
        panes: vec![
            vec![Pane::new(words.say("games-pre-tree"), fans).width(1.15).main()],
            vec![
                sets::diagram(context, view, &name, None),
                sets::patterns(context, view, "in", &name).behind(),
            ],
        ],
        caption: view
            .zip(turns)
            .map(|(view, turns)| opened.caption(view, turns, iteration))
            .unwrap_or_default(),
        question: next.zip(turns).and_then(|(next, turns)| opened.question(next, turns)),
        tools: html! { <button type="button" onclick={props.go_to("fixpoint", round)}>{ words.say("models-close-pre") }</button> },
    })
}

/// Whether the example is in Pre.
fn passes(chooses: bool, example: &Sample) -> bool {
    let mut inside = example.moves.iter().map(|&(_, inside)| inside);
    if chooses { inside.any(|inside| inside) } else { inside.all(|inside| inside) }
}

impl Opened<'_> {
    /// A formula would be too long for a label.
    fn target_name(&self) -> &str {
        if self.target.starts_with('Z') { &self.target } else { "Z" }
    }

    fn name(&self) -> String {
        match self.part {
            Part::Target => self.target_name().into(),
            Part::Preimage(choice) => format!("Pre[{}]", self.context.move_name(choice)),
            Part::Turn(side) => format!("Pre[{}]", self.context.side(side)),
            Part::Pre => "Pre".into(),
        }
    }

    fn caption(&self, view: &SetView, turns: &[Turn; 2], iteration: &Iteration) -> String {
        let context = self.context;
        let (id, subject) = match self.part {
            Part::Target => ("games-pre-target", String::new()),
            Part::Preimage(Move::Pass) => ("games-pre-pass", String::new()),
            Part::Preimage(choice) => ("games-pre-move", context.move_name(choice)),
            Part::Turn(side) if turns[side as usize].chooses => {
                ("games-pre-some", context.side(side))
            }
            Part::Turn(side) => ("games-pre-every", context.side(side)),
            Part::Pre if iteration.equation == Equation::Direct => ("games-pre-all", String::new()),
            Part::Pre => ("games-pre-onward", iterate_name(iteration.round)),
        };
        say!(
            context.words,
            id,
            subject = subject,
            target = self.target.as_str(),
            states = sets::count(context, &view.states)
        )
    }

    /// A board for each side, with the boards that its moves lead to. Each is marked in its step.
    fn fans(&self, turns: &[Turn; 2]) -> Html {
        let (context, target) = (self.context, self.target_name());
        let card = |state, part, arrow, inside, set: &str| Card {
            picture: context.picture(state),
            arrow,
            member: self.done.contains(&part).then(|| (inside, set.into())),
            current: self.part == part,
        };
        let fan = |(side, Turn { chooses, example }): (Side, &Turn)| {
            let example = example.as_ref()?;
            let moves = example.moves.iter().filter_map(|&(choice, inside)| {
                let next = context.record.rules.play(&example.state, choice).ok()?;
                Some(card(next, Part::Preimage(choice), context.move_name(choice), inside, target))
            });
            let needs = if *chooses { "games-pre-needs-some" } else { "games-pre-needs-every" };
            Some(Fan {
                heading: say!(context.words, needs, side = context.side(side), target = target),
                source: card(
                    example.state,
                    Part::Turn(side),
                    String::new(),
                    passes(*chooses, example),
                    "Pre",
                ),
                moves: moves.collect(),
            })
        };
        let fans: Vec<Fan> = Side::BOTH.into_iter().zip(turns).filter_map(fan).collect();
        html! { <Fans label={context.words.say("games-pre-tree")} {fans} /> }
    }

    fn question(&self, next: Part, turns: &[Turn; 2]) -> Option<Question> {
        let (Part::Turn(side), words) = (next, self.context.words) else { return None };
        let Turn { chooses, example } = &turns[side as usize];
        let (inside, side) = (passes(*chooses, example.as_ref()?), self.context.side(side));
        let why = if *chooses { "games-pre-why-some" } else { "games-pre-why-every" };
        Some(Question {
            prompt: say!(words, "games-ask-pre", side = side.as_str()),
            choices: [("games-answer-in", true), ("games-answer-out", false)]
                .map(|(id, yes)| Choice::new(words.say(id), yes == inside))
                .to_vec(),
            several: false,
            why: say!(words, why, side = side, target = self.target.as_str()),
        })
    }
}
