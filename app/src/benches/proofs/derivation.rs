//! One verification condition, derived from its goal backwards by weakest preconditions.

use super::induction::judged;
use super::scene::{Scene, brief, chips, code, lit, one_of};
use crate::frame::{Code, Highlight, Prose, Question, badge};
use stepcheck_protocol::proofs::{Statement, VerificationCondition};
use stepcheck_words::say;
use yew::prelude::*;

/// Longer formulas make poor choices in a question.
const LONGEST_CHOICE: usize = 90;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Goal,
    /// Over the statement at this position.
    Back(usize),
    Judge,
}

impl Phase {
    pub fn all(condition: &VerificationCondition) -> impl Iterator<Item = Self> {
        let back = (0..condition.derivation.len()).rev().map(Self::Back);
        [Self::Goal].into_iter().chain(back).chain([Self::Judge])
    }
}

fn unmarked(formula: &str) -> String {
    formula.replace(['⟦', '⟧'], "")
}

fn written(Statement { text, is_test, .. }: &Statement) -> String {
    if *is_test { format!("assume({text})") } else { text.clone() }
}

/// With `+` and `-` changed over in what its statement has brought in.
fn undone(formula: &str) -> String {
    let part = |(at, text): (usize, &str)| match at % 2 {
        0 => text.into(),
        _ if text.contains(" + ") => text.replacen(" + ", " - ", 1),
        _ => text.replacen(" - ", " + ", 1),
    };
    formula.split(['⟦', '⟧']).enumerate().map(part).collect()
}

/// With what its statement has brought in standing out.
fn marked(formula: &str) -> Html {
    let part = |(at, text): (usize, &str)| match at % 2 {
        0 => html! { <Code text={text.to_owned()} /> },
        _ => html! { <mark><Code text={text.to_owned()} /></mark> },
    };
    html! { <code>{ for formula.split(['⟦', '⟧']).enumerate().map(part) }</code> }
}

pub struct View<'a> {
    pub scene: &'a Scene<'a>,
    pub condition: &'a VerificationCondition,
    pub phase: Phase,
}

impl View<'_> {
    /// What must hold before the statement at a position, or at the end of the path.
    fn before(&self, at: usize) -> String {
        unmarked(self.condition.derivation.get(at).map_or(&self.condition.goal, |step| &step.1))
    }

    pub fn caption(&self) -> String {
        let (words, condition) = (self.scene.words, self.condition);
        let origin = if condition.from.is_some() { "loop" } else { "start" };
        match self.phase {
            Phase::Goal => say!(
                words,
                &format!("proofs-own-{}", condition.duty),
                line = self.scene.line(condition.to)
            ),
            Phase::Back(at) => {
                let statement = &condition.derivation[at].0;
                let count = |at, sign| self.before(at).replace(":=", "≔").matches(sign).count();
                let brings =
                    |sign: char| count(at, sign) > count(at + 1, sign) && count(at + 1, sign) == 0;
                let id = match statement.is_test {
                    _ if self.before(at) == self.before(at + 1) => "proofs-own-unchanged",
                    _ if brings('′') => "proofs-own-input",
                    true => "proofs-own-test",
                    false if brings('≔') => "proofs-own-element",
                    false => "proofs-own-assignment",
                };
                say!(words, id, text = brief(&statement.text))
            }
            Phase::Judge => match condition.holds {
                Some(true) => say!(words, "proofs-own-holds", origin = origin),
                Some(false) => say!(words, "proofs-own-fails", origin = origin),
                None => words.say("proofs-obstacle-undecided"),
            },
        }
    }

    pub fn highlights(&self) -> Vec<Highlight> {
        let condition = self.condition;
        let mut lights: Vec<_> =
            condition.derivation.iter().map(|step| lit(step.0.span, "path")).collect();
        lights.push(match self.phase {
            Phase::Back(at) => lit(condition.derivation[at].0.span, "current"),
            _ => lit(condition.to, "current"),
        });
        lights
    }

    pub fn question(&self) -> Option<Question> {
        let (words, why) = (self.scene.words, self.caption());
        match self.phase {
            Phase::Goal => None,
            Phase::Back(at) => {
                let (statement, after) = (&self.condition.derivation[at].0, self.before(at + 1));
                let right = Some(self.before(at))
                    .filter(|it| it.len() <= LONGEST_CHOICE && *it != after)?;
                // The usual slips: to leave it as it is, to add the statement as a fact, and to
                // undo an assignment.
                let is_simple = |it: &(&str, &str)| !it.0.contains(' ') && !it.1.contains('=');
                let fact = match statement.text.split_once(" = ").filter(is_simple) {
                    _ if statement.is_test => Some(statement.text.clone()),
                    sides => sides.map(|(name, value)| format!("{name} == {value}")),
                };
                let undone = (!statement.is_test).then(|| undone(&self.condition.derivation[at].1));
                let slips = [fact.map(|fact| format!("{fact} && ({after})")), undone, Some(after)];
                let others = slips.into_iter().flatten();
                one_of(
                    say!(words, "proofs-ask-before", text = brief(&written(statement))),
                    &right,
                    others.collect(),
                    why,
                )
            }
            Phase::Judge => {
                let prompt =
                    say!(words, "proofs-ask-condition", given = brief(&self.condition.given));
                Some(self.scene.yes_or_no(prompt, self.condition.holds?, why))
            }
        }
    }

    /// The path from the top down, with a formula between each two statements, as in Hoare logic.
    pub fn picture(&self) -> Html {
        let (scene, condition) = (self.scene, self.condition);
        let derived = match self.phase {
            Phase::Goal => condition.derivation.len(),
            Phase::Back(at) => at,
            Phase::Judge => 0,
        };
        let label = |id: &str| html! { <small><Prose text={scene.words.say(id)} /></small> };
        let refutation = html! {
            if self.phase == Phase::Judge && condition.counter_state.is_some() { <li>{ self.counter_state() }</li> }
        };
        let step = |(at, (statement, formula)): (usize, &(Statement, String))| {
            let [onmouseenter, onmouseleave] = scene.hovering(statement.span);
            let text = written(statement);
            html! {
                <>
                    <li class={classes!("formula", (at < derived).then_some("hidden"), (self.phase == Phase::Back(at)).then_some("current"))}>{ marked(formula) }</li>
                    if at == 0 { { refutation.clone() } }
                    <li class={classes!("statement", scene.is_hovered(statement.span).then_some("hover"))} {onmouseenter} {onmouseleave}>
                        if statement.span.end > 0 { <small>{ scene.line(statement.span) }</small> }{ code(&text) }
                    </li>
                </>
            }
        };
        let (tone, word) = judged(condition.holds);
        html! {
            <ol class="proofs-derivation">
                <li class="formula given">{ label("proofs-given") }{ code(&condition.given) }</li>
                <li class={classes!("implies", (self.phase == Phase::Judge).then_some("current"))}>
                    <p class="row">
                        { scene.words.say("proofs-must-imply") }
                        if self.phase == Phase::Judge { { badge(tone, scene.words.say(&format!("proofs-judged-{word}"))) } }
                    </p>
                </li>
                { for condition.derivation.iter().enumerate().map(step) }
                <li class={classes!("formula", (self.phase == Phase::Goal).then_some("current"))}>{ label("proofs-goal") }{ code(&condition.goal) }</li>
                if condition.derivation.is_empty() { { refutation.clone() } }
            </ol>
        }
    }

    pub fn counter_state(&self) -> Html {
        let (scene, condition) = (self.scene, self.condition);
        let Some((before, after, broken)) = &condition.counter_state else {
            return Html::default();
        };
        let from = condition.from.map_or_else(
            || scene.words.say("proofs-state-start"),
            |head| say!(scene.words, "proofs-state-from", line = scene.line(head)),
        );
        let to = if before.is_empty() { "proofs-state-at" } else { "proofs-state-to" };
        html! {
            <dl class="proofs-facts proofs-counter-state">
                if !before.is_empty() { <dt>{ from }</dt><dd>{ chips(before) }</dd> }
                if !after.is_empty() { <dt>{ say!(scene.words, to, line = scene.line(condition.to)) }</dt><dd>{ chips(after) }</dd> }
                <dt>{ scene.words.say("proofs-state-broken") }</dt><dd class="bad">{ chips(std::slice::from_ref(broken)) }</dd>
            </dl>
        }
    }
}
