//! The clauses in their present states, the trail, the activities, and a program's inputs.

use super::super::Hover;
use super::super::clauses::{self, Look, Paged};
use super::super::lights::hovering;
use super::View;
use crate::draw::clipped;
use stepcheck_protocol::sat::{
    Assignment, ClauseId, ClauseState, Literal, Reason, Score, Step, Trail, Word,
};
use stepcheck_words::say;
use yew::prelude::*;

/// Of a level with more, the decision and the latest literals are shown.
const LITERALS_PER_LEVEL: usize = 14;
const INPUTS: usize = 4;

impl View<'_> {
    pub fn clauses(&self) -> Html {
        let (moment, lights) = (self.moment.clone(), self.lights.clone());
        let [unit, conflict, learnt] =
            ["unit", "conflict", "learnt"].map(|id| self.words.say(&format!("sat-state-{id}")));
        let is_unit = |&at: &usize| {
            matches!(moment.trail.state(moment.clause(ClauseId(at as u32))), ClauseState::Unit(_))
        };
        let focus = moment
            .current_clause()
            .map(ClauseId::index)
            .or_else(|| (0..moment.clause_count).find(is_unit));
        let row = move |at: usize| {
            let id = ClauseId(at as u32);
            let (problem, clause) = (moment.problem(), moment.clause(id));
            let watches =
                moment.watches(id).filter(|_| moment.stepped.search.settings.watched_literals);
            let look = |literal| Look {
                value: moment.trail.value(literal),
                is_watched: watches.is_some_and(|pair| pair.contains(&literal)),
            };
            let is_learnt = at >= problem.clauses.len();
            let conflicting = moment.analysis.as_ref().map(|analysis| analysis.conflict);
            // Whoever is to predict the next step is not shown what the solver is about to find.
            let (tone, state) = match moment.trail.state(clause) {
                ClauseState::Satisfied => ("done", "✓"),
                ClauseState::Unit(_) => ("warn unfound", &*unit),
                ClauseState::Conflicting if conflicting.is_none() => ("bad unfound", &*conflict),
                ClauseState::Conflicting if !is_learnt || conflicting == Some(id) => {
                    ("bad", &*conflict)
                }
                ClauseState::Conflicting | ClauseState::Open => {
                    ("", if is_learnt { &*learnt } else { "" })
                }
            };
            let class = classes!(
                tone,
                is_learnt.then_some("learnt"),
                (moment.current_clause() == Some(id)).then_some("current")
            );
            clauses::row(problem, (id, clause), look, state, class, &lights)
        };
        html! { <Paged count={self.moment.clause_count} focus={focus.unwrap_or(0)} {row} /> }
    }

    /// With `usize::MAX` levels nothing is left out.
    pub fn trail(&self, most_levels: usize) -> Html {
        let (moment, words) = (self.moment, self.words);
        let levels = Vec::from_iter(
            moment.trail.assignments().chunk_by(|one, other| one.level == other.level),
        );
        if levels.is_empty() {
            return html! { <p class="empty">{ words.say("sat-trail-empty") }</p> };
        }
        let most_literals = if most_levels == usize::MAX { usize::MAX } else { LITERALS_PER_LEVEL };
        let current =
            moment.current_literal().or(moment.trail.assignments().last().map(|last| last.literal));
        let chip = |&Assignment { literal, reason, .. }: &Assignment| {
            let [onmouseenter, onmouseleave] =
                hovering(&self.lights.on_hover, Hover::Variable(literal.variable()));
            let (kind, reason) = match reason {
                Reason::Decided => ("decided", String::new()),
                Reason::Flipped => ("decided", words.say("sat-flipped")),
                Reason::Forced(clause) => ("", clause.to_string()),
            };
            let class = classes!(
                kind,
                (Some(literal) == current).then_some("current"),
                self.lights.variable(literal.variable())
            );
            html! { <span {class} {onmouseenter} {onmouseleave}>{ moment.problem().show(literal) }if !reason.is_empty() { <small>{ reason }</small> }</span> }
        };
        let level = |own: &&[Assignment]| {
            let skipped = own.len().saturating_sub(most_literals);
            html! {
                <li>
                    <i>{ format!("@{}", own[0].level) }</i>
                    <div>
                        { chip(&own[0]) }
                        if skipped > 0 { <small>{ say!(words, "sat-more", count = skipped) }</small> }
                        { for own[skipped + 1..].iter().map(chip) }
                    </div>
                </li>
            }
        };
        let skipped = levels.len().saturating_sub(most_levels);
        html! {
            <ol class="sat-trail">
                if skipped > 0 { <li class="soft">{ say!(words, "sat-earlier-levels", count = skipped) }</li> }
                { for levels[skipped..].iter().map(level) }
            </ol>
        }
    }

    pub fn activity(&self) -> Html {
        let moment = self.moment;
        let is_changed = |variable| match *moment.step() {
            Step::Bump { clause, .. } => {
                moment.clause(clause).iter().any(|each| each.variable() == variable)
            }
            Step::Decide { literal, .. } => literal.variable() == variable,
            _ => false,
        };
        let score = |&Score { variable, activity }: &Score| {
            let class = is_changed(variable).then_some("true");
            html! { <li {class}>{ moment.problem().name(variable) }{ " " }<b>{ format!("{activity:.1}") }</b></li> }
        };
        html! {
            <ul class="sat-values sat-activity">
                if moment.leaders().is_empty() { <li class="soft">{ self.words.say("sat-no-activity") }</li> }
                { for moment.leaders().iter().map(score) }
            </ul>
        }
    }

    /// Each input in binary, highest bit first. The one being decided is among those shown.
    pub fn inputs(&self) -> Html {
        let (moment, all) = (self.moment, &self.moment.problem().words);
        let decided =
            moment.trail.assignments().iter().rfind(|each| each.reason == Reason::Decided);
        let is_latest = |bit: &Option<Literal>| {
            bit.zip(decided).is_some_and(|(bit, last)| bit.variable() == last.literal.variable())
        };
        let latest = all.iter().position(|word| word.bits.iter().any(is_latest)).unwrap_or(0);
        let bit = |literal: &Option<Literal>| {
            let text = match literal.map(|literal| moment.trail.value(literal)) {
                None => "–",
                Some(None) => "?",
                Some(Some(value)) => {
                    if value {
                        "1"
                    } else {
                        "0"
                    }
                }
            };
            let hover = literal.and_then(|literal| self.lights.variable(literal.variable()));
            html! { <span class={classes!((text == "?").then_some("soft"), is_latest(literal).then_some("decided"), hover)}>{ text }</span> }
        };
        let word = |word: &Word| {
            html! {
                <li>
                    <b>{ clipped(&word.name, 16) }</b>
                    <span class="sat-bits">{ for word.bits.iter().rev().map(bit) }</span>
                    <b>{ number(word, &moment.trail).map(|number| format!("= {number}")).unwrap_or_default() }</b>
                </li>
            }
        };
        html! { <ul class="sat-inputs">{ for all.iter().skip((latest + 1).saturating_sub(INPUTS)).take(INPUTS).map(word) }</ul> }
    }
}

/// The integer, once all of its bits are known.
fn number(word: &Word, trail: &Trail) -> Option<i128> {
    let is_signed = word.is_signed.filter(|_| word.bits.len() <= 64)?;
    let weight =
        |at: usize| if is_signed && at + 1 == word.bits.len() { -1 << at } else { 1 << at };
    word.bits
        .iter()
        .enumerate()
        .map(|(at, bit)| Some(i128::from(trail.value((*bit)?)?) * weight(at)))
        .sum()
}
