//! "Your turn": the next unit, the clause that will be learnt, and the level to go back to.

use super::{Moment, View};
use crate::frame::{Choice, Question};
use std::collections::BTreeSet;
use stepcheck_protocol::sat::{ClauseId, ClauseState, Literal, Reason, Step};
use stepcheck_words::say;
use yew::prelude::*;

const MOST_CHOICES: usize = 5;
/// A longer clause would not fit on a button.
const LONGEST_CHOICE: usize = 8;

impl View<'_> {
    pub fn question(&self) -> Option<Question> {
        let (words, moment) = (self.words, self.moment);
        let mut answered_at = moment.at + 1;
        let (prompt, choices) = match (moment.step(), moment.next()?) {
            (_, Step::Decide { .. } | Step::Propagate { .. } | Step::Conflict { .. }) => {
                (words.say("sat-ask-next"), self.next_events())
            }
            (Step::Conflict { .. }, Step::Resolve { .. }) => {
                let steps = &moment.stepped.search.steps;
                answered_at =
                    (moment.at..steps.len()).find(|&at| matches!(steps[at], Step::Learn { .. }))?;
                (words.say("sat-ask-learnt"), self.learnt_clauses(answered_at)?)
            }
            (_, &Step::Backjump { level }) => {
                let name = ClauseId(moment.clause_count as u32 - 1).to_string();
                (say!(words, "sat-ask-level", name = name), levels(level, moment.trail.level()))
            }
            (_, &Step::Flip { literal }) => (words.say("sat-ask-flip"), self.decisions(!literal)),
            _ => return None,
        };
        let answered = Moment::at(&moment.stepped, answered_at);
        let why = View { moment: &answered, ..*self }.caption();
        (choices.len() > 1).then_some(Question { prompt, choices, several: false, why })
    }

    fn code(&self, clause: &[Literal], right: bool) -> Choice {
        Choice::new(html! { <code>{ self.moment.problem().show_clause(clause) }</code> }, right)
    }

    /// Any literal that some clause forces is right, whichever the solver takes first.
    fn next_events(&self) -> Vec<Choice> {
        let (words, moment) = (self.words, self.moment);
        let states = (0..moment.clause_count as u32)
            .map(|id| moment.trail.state(moment.clause(ClauseId(id))));
        let forced = BTreeSet::from_iter(states.filter_map(|state| {
            if let ClauseState::Unit(literal) = state { Some(literal) } else { None }
        }));
        let (is_conflict, next) = match moment.next() {
            Some(&Step::Propagate { literal, .. }) => (false, Some(literal.variable())),
            next => (matches!(next, Some(Step::Conflict { .. })), None),
        };
        let other = moment.trail.free().find(|&free| Some(free) != next);
        let offered =
            BTreeSet::from_iter(next.or(moment.trail.free().last()).into_iter().chain(other));
        let literal = |literal: Literal| {
            let label = html! { <span>{ words.say("sat-choice-forced") }{ " " }<code>{ moment.problem().show(literal) }</code></span> };
            Choice::new(label, !is_conflict && forced.contains(&literal))
        };
        let literals = offered
            .into_iter()
            .flat_map(|variable| [true, false].map(|value| literal(variable.literal(value))));
        let others = [
            ("sat-choice-conflict", is_conflict),
            ("sat-choice-decide", !is_conflict && forced.is_empty()),
        ];
        literals.chain(others.map(|(id, right)| Choice::new(words.say(id), right))).collect()
    }

    /// The learnt clause, among the usual slips: stopping too soon, not negating the cut, and
    /// blaming all the decisions.
    fn learnt_clauses(&self, learnt_at: usize) -> Option<Vec<Choice>> {
        let moment = self.moment;
        let analysis = Moment::at(&moment.stepped, learnt_at);
        let analysis =
            analysis.analysis.as_ref().filter(|each| each.clause.len() <= LONGEST_CHOICE)?;
        let decided =
            moment.trail.assignments().iter().filter(|each| each.reason == Reason::Decided);
        let offered: [BTreeSet<Literal>; 5] = [
            analysis.clause.iter().copied().collect(),
            analysis.before.iter().copied().collect(),
            moment.clause(analysis.conflict).iter().copied().collect(),
            analysis.clause.iter().map(|&literal| !literal).collect(),
            decided.map(|decision| !decision.literal).collect(),
        ];
        let right = offered[0].clone();
        let offered = BTreeSet::from_iter(
            offered.into_iter().filter(|clause| clause.len() <= LONGEST_CHOICE),
        );
        Some(
            offered
                .iter()
                .map(|clause| self.code(&Vec::from_iter(clause.iter().copied()), *clause == right))
                .collect(),
        )
    }

    /// The decisions on the trail, flipped or not, around the right one.
    fn decisions(&self, right: Literal) -> Vec<Choice> {
        let trail = &self.moment.trail;
        let is_near =
            |level: u32| level.abs_diff(trail.level_of(right)) as usize <= MOST_CHOICES / 2;
        let decisions = trail
            .assignments()
            .iter()
            .filter(|each| !matches!(each.reason, Reason::Forced(_)) && is_near(each.level));
        decisions
            .map(|decision| self.code(&[decision.literal], decision.literal == right))
            .collect()
    }
}

/// Some levels up to the conflict's, among them the right one and the one just before the conflict.
fn levels(right: u32, conflict: u32) -> Vec<Choice> {
    let offered =
        BTreeSet::from([0, right.saturating_sub(1), right, right + 1, conflict - 1, conflict]);
    offered.into_iter().map(|level| Choice::new(level.to_string(), level == right)).collect()
}
