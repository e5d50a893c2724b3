//! Symbolic execution with state merging.
//!
//! A symbolic state splits in two at each branch, so n branches in a row make 2ⁿ states. Merging
//! joins the states that meet at one point, and so keeps one. The *exact* join turns x = 1 and
//! x = 2 into x = c ? 1 : 2, which moves the doubling into the formula. The join by *ranges* keeps
//! only 1 <= x <= 2, and may then fail to prove what is true.
//!
//! For a lesson both executions run in step: one that never joins, and one that always does.

use crate::automaton::{Automaton, Block, Names, Symbolic};
use crate::data::Environment;
use crate::small::Solution;
use crate::subject::{Outcome, Subject, obstacle};
use crate::{bounded, limits};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use stepcheck_linear::Decider;
use stepcheck_protocol::Budget;
use stepcheck_protocol::proofs::{
    Domain, Join, Merging, MergingDeed, MergingStep, Obstacle, PointKind, SymbolicState,
};
use stepcheck_solver::Term;

/// States run in the program's order, but one that has gone round a loop waits for all in its body.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    after: usize,
    has_gone_round: bool,
    node: Reverse<usize>,
}

/// One of the two executions.
#[derive(Default)]
struct Execution {
    /// Each with its position among those that are drawn, if it is.
    waiting: BTreeMap<Turn, Vec<(Symbolic, Option<u32>)>>,
    drawn: Vec<SymbolicState>,
    is_drawing: bool,
    names: Names,
    /// For each symbol that a join by ranges has made, its range as text.
    ranges: BTreeMap<Term, String>,
}

struct Explorer<'a> {
    automaton: &'a Automaton,
    decider: Decider<'a>,
    budget: &'a Budget,
    steps: Vec<MergingStep>,
}

pub fn run(subject: &Subject, join: Join, is_lesson: bool, budget: &Budget) -> (Merging, Outcome) {
    let automaton = match subject.automaton() {
        Ok(automaton) => automaton,
        Err(obstacle) => return (Merging::default(), Err(obstacle)),
    };
    let mut explorer =
        Explorer { automaton, decider: Decider::new(automaton.terms()), budget, steps: Vec::new() };
    let [mut apart, mut merged] = [(); 2].map(|()| explorer.start(is_lesson));
    if !is_lesson {
        apart.waiting.clear();
    }
    let explored = explorer.explore(
        &mut apart,
        &mut merged,
        join,
        limits::MERGED_ROUNDS[usize::from(!is_lesson)],
    );
    let outcome = explored.and_then(|(rounds, is_proof)| match is_proof {
        true => bounded::unwind(subject, rounds.max(1), &budget.afresh(limits::CHECKING_WORK)),
        false => bounded::failure_or(subject, rounds + 1, Obstacle::Alarm, budget),
    });
    explorer.steps.truncate(limits::MERGING_STEPS);
    (Merging { apart: apart.drawn, merged: merged.drawn, steps: explorer.steps }, outcome)
}

impl Execution {
    fn count(&self) -> usize {
        self.waiting.values().map(Vec::len).sum()
    }
}

impl Explorer<'_> {
    fn start(&self, is_drawing: bool) -> Execution {
        let mut execution =
            Execution { is_drawing, names: self.automaton.names.clone(), ..Execution::default() };
        let (state, node) = (self.automaton.start(&mut execution.names), Automaton::START);
        let id = self.draw(&mut execution, &state, node, Vec::new(), String::new(), true);
        execution.waiting.insert(
            Turn { after: node, has_gone_round: false, node: Reverse(node) },
            vec![(state, id)],
        );
        execution
    }

    /// Returns the most rounds that a loop went, and whether every assertion holds.
    fn explore(
        &mut self,
        apart: &mut Execution,
        merged: &mut Execution,
        join: Join,
        most_rounds: u32,
    ) -> Result<(u32, bool), Obstacle> {
        let (automaton, mut is_apart_known) = (self.automaton, apart.count() > 0);
        let (mut rounds, mut most) = (vec![0; automaton.nodes.len()], 0);
        self.note(Automaton::START, MergingDeed::Start, is_apart_known.then_some(1), 1);
        while let Some(&turn) =
            merged.waiting.keys().find(|turn| automaton.nodes[turn.node.0].kind != PointKind::End)
        {
            let node = turn.node.0;
            self.budget.spend(10).map_err(obstacle)?;
            rounds[node] = if turn.has_gone_round { rounds[node] + 1 } else { 0 };
            most = most.max(rounds[node]);
            if most > most_rounds {
                return Err(Obstacle::Unbounded { rounds: most_rounds });
            }
            if merged.waiting[&turn].len() > 1 {
                let deed = self.join(merged, turn, join);
                self.note(node, deed, is_apart_known.then(|| apart.count()), merged.count());
            }
            let meets = |node: usize| {
                automaton.nodes[node].incoming.len() > 1
                    || automaton.nodes[node].kind == PointKind::Assertion
            };
            let blocks = automaton.blocks(node, meets);
            apart.is_drawing &= apart.drawn.len()
                + blocks.len() * apart.waiting.get(&turn).map_or(0, Vec::len)
                <= limits::STATES_DRAWN;
            let (_, holds_apart) = self.advance(apart, turn, &blocks);
            let (feasible, holds_merged) = self.advance(merged, turn, &blocks);
            let deed = match blocks.len() {
                _ if blocks.iter().any(|block| automaton.is_failure(block.to)) => {
                    MergingDeed::Assertion {
                        holds_merged,
                        holds_apart: is_apart_known.then_some(holds_apart),
                    }
                }
                0 | 1 => MergingDeed::Advance,
                _ => MergingDeed::Branch { feasible },
            };
            // The states apart must leave the merged ones enough work to go on with.
            if apart.count() > limits::STATES_APART || self.budget.left() < self.budget.spent() {
                (apart.waiting, is_apart_known) = (BTreeMap::new(), false);
            }
            self.note(node, deed, is_apart_known.then(|| apart.count()), merged.count());
            if !holds_merged {
                return self.budget.spend(0).map_err(obstacle).map(|()| (most, false));
            }
        }
        Ok((most, true))
    }

    fn note(&mut self, point: usize, deed: MergingDeed, apart: Option<usize>, merged: usize) {
        let apart = apart.map(|count| count as u32);
        self.steps.push(MergingStep { point: point as u32, deed, apart, merged: merged as u32 });
    }

    /// Moves on the states whose turn it is. Returns how many ways can be taken, and that none fails.
    fn advance(&mut self, execution: &mut Execution, turn: Turn, blocks: &[Block]) -> (u32, bool) {
        let (automaton, mut feasible, mut holds) = (self.automaton, 0, true);
        let states = execution.waiting.remove(&turn).unwrap_or_default();
        let is_assertion = blocks.iter().any(|block| automaton.is_failure(block.to));
        for (state, id) in states {
            for block in blocks {
                let next = block.run(automaton, state.clone(), &mut execution.names);
                let is_feasible = next.conditions.len() == state.conditions.len()
                    || !self.decider.refutes(&next.path_condition(), self.budget);
                let is_failure = automaton.is_failure(block.to);
                holds &= !(is_failure && is_feasible);
                let first =
                    block.statements(automaton).into_iter().next().filter(|first| first.is_test);
                // After an assertion that holds there is nothing new to see.
                let id = match is_assertion
                    && (!is_feasible || automaton.nodes[block.to].kind == PointKind::End)
                {
                    true => id,
                    false => self.draw(
                        execution,
                        &next,
                        block.to,
                        id.into_iter().collect(),
                        first.unwrap_or_default().text,
                        is_feasible,
                    ),
                };
                if is_feasible && !is_failure {
                    let last = automaton.nodes[block.to].head.as_ref().map(|head| head.last);
                    let last =
                        last.filter(|_| block.edges(automaton).any(|edge| edge.goes_round()));
                    let turn = Turn {
                        after: last.unwrap_or(block.to),
                        has_gone_round: last.is_some(),
                        node: Reverse(block.to),
                    };
                    execution.waiting.entry(turn).or_default().push((next, id));
                    feasible += 1;
                }
            }
        }
        (feasible, holds)
    }

    fn join(&mut self, execution: &mut Execution, turn: Turn, join: Join) -> MergingDeed {
        let (automaton, terms, node) = (self.automaton, self.automaton.terms(), turn.node.0);
        let (states, ids): (Vec<_>, Vec<_>) =
            execution.waiting.remove(&turn).unwrap_or_default().into_iter().unzip();
        let differs =
            |var: Term| states.iter().any(|state| state.value(var) != states[0].value(var));
        let differing = automaton
            .shown_at(node)
            .filter(|var| differs(var.term))
            .map(|var| automaton.name(var))
            .collect();
        let joined = match join {
            Join::Exact => {
                states[1..].iter().fold(states[0].clone(), |all, one| all.join(terms, one))
            }
            Join::Ranges => self.join_ranges(&states, node, execution),
        };
        let lost = (join == Join::Ranges && execution.is_drawing)
            .then(|| self.lost(&states, &joined, node))
            .flatten();
        let id = self.draw(
            execution,
            &joined,
            node,
            ids.into_iter().flatten().collect(),
            String::new(),
            true,
        );
        execution.waiting.insert(turn, vec![(joined, id)]);
        MergingDeed::Join { differing, lost }
    }

    fn join_ranges(&self, states: &[Symbolic], node: usize, execution: &mut Execution) -> Symbolic {
        let (automaton, terms, mut joined) =
            (self.automaton, self.automaton.terms(), states[0].clone());
        joined.conditions.truncate(
            states.iter().map(|state| state.shared_conditions(&states[0])).min().unwrap_or(0),
        );
        let known = |state: &Symbolic| {
            Environment::default().assume(terms, terms.all(state.path_condition()), true)
        };
        let environments: Vec<_> =
            states.iter().map(|state| known(state).unwrap_or_default()).collect();
        for var in
            automaton.vars.iter().filter(|var| automaton.nodes[node].live.contains(&var.term))
        {
            if states.iter().all(|state| state.value(var.term) == states[0].value(var.term)) {
                continue;
            }
            let symbol = execution.names.version(terms, var.term);
            joined.values.insert(var.term, symbol);
            let Some(signed) = var.signedness() else { continue };
            let ranges = states
                .iter()
                .zip(&environments)
                .map(|(state, known)| known.view(terms, state.value(var.term), signed));
            let range =
                ranges.reduce(|all, one| all.join(one)).unwrap_or_default().without_parity();
            execution.ranges.insert(symbol, range.text(Domain::Intervals));
            range
                .conditions(terms, symbol, signed)
                .into_iter()
                .for_each(|bound| joined.assume(bound, true));
        }
        // The range of an earlier symbol no longer matters once nothing else mentions it.
        let about = |holds| terms.variables([holds]);
        let is_range =
            |holds| matches!(about(holds)[..], [only] if execution.ranges.contains_key(&only));
        let values = automaton.nodes[node].live.iter().map(|&var| joined.value(var));
        let others = joined.path_condition().into_iter().filter(|&holds| !is_range(holds));
        let used = terms.variables(values.chain(others));
        joined
            .conditions
            .retain(|each| !is_range(each.holds) || used.contains(&about(each.holds)[0]));
        joined
    }

    /// A state that the join allows, though none of those that were joined does.
    fn lost(&mut self, states: &[Symbolic], joined: &Symbolic, node: usize) -> Option<String> {
        let (automaton, terms) = (self.automaton, self.automaton.terms());
        let numbers: Vec<_> =
            automaton.shown_at(node).filter(|var| var.signedness().is_some()).collect();
        let is_in = |state: &Symbolic| {
            let agrees =
                numbers.iter().map(|var| terms.eq(joined.value(var.term), state.value(var.term)));
            terms.all(agrees.chain(state.path_condition()))
        };
        let mut conditions = joined.path_condition();
        conditions.extend(states.iter().map(|state| terms.not(is_in(state))));
        for _ in 0..limits::INTERPOLANT_CASES {
            let model = self.decider.check(&conditions, self.budget).model()?;
            let model = Solution::new(terms, &mut self.decider, &conditions, model, self.budget)
                .with_small_numbers();
            let mut values = model.evaluator(terms);
            let pinned: Vec<_> = numbers
                .iter()
                .map(|var| {
                    terms.constant(terms.sort(var.term), values.value(joined.value(var.term)))
                })
                .collect();
            let has_them = |state: &Symbolic| {
                terms.all(
                    numbers
                        .iter()
                        .zip(&pinned)
                        .map(|(var, &value)| terms.eq(state.value(var.term), value)),
                )
            };
            // Other inputs might give the same values.
            if states.iter().all(|state| {
                self.decider
                    .refutes(&[terms.all(state.path_condition()), has_them(state)], self.budget)
            }) {
                let shown = numbers.iter().zip(&pinned).map(|(var, &value)| {
                    format!(
                        "{} = {}",
                        automaton.name(var),
                        automaton.value_text(var, value, &mut values, 0)
                    )
                });
                return Some(shown.collect::<Vec<_>>().join(", "));
            }
            conditions.push(terms.not(has_them(joined)));
        }
        None
    }

    fn draw(
        &self,
        execution: &mut Execution,
        state: &Symbolic,
        node: usize,
        parents: Vec<u32>,
        test: String,
        is_feasible: bool,
    ) -> Option<u32> {
        if !execution.is_drawing || self.steps.len() >= limits::MERGING_STEPS {
            return None;
        }
        let show = |term| execution.names.show(self.automaton.terms(), term);
        // At the end nothing is live, so show what was just before.
        let about = parents.first().filter(|_| self.automaton.nodes[node].live.is_empty());
        let about = about.map_or(node, |&parent| execution.drawn[parent as usize].point as usize);
        let assigned =
            self.automaton.shown_at(about).filter(|var| state.values.contains_key(&var.term));
        let values = assigned
            .map(|var| {
                let value = state.value(var.term);
                let range = execution.ranges.get(&value).map(|range| format!(" ∈ {range}"));
                format!(
                    "{} = {}{}",
                    self.automaton.name(var),
                    show(value),
                    range.unwrap_or_default()
                )
            })
            .collect();
        let conditions = state
            .conditions
            .iter()
            .filter(|each| each.is_shown)
            .map(|each| show(each.holds))
            .collect();
        let (step, point) = (self.steps.len() as u32, node as u32);
        execution.drawn.push(SymbolicState {
            step,
            point,
            parents,
            test,
            values,
            conditions,
            is_feasible,
        });
        Some(execution.drawn.len() as u32 - 1)
    }
}
