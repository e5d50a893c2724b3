//! Builds a proof of termination: invariants, and an argument for each cycle in turn.

use super::Subject;
use super::closure::{Closure, Goal, support};
use super::facts::{Level, splits, trends};
use super::ranking::{Ranks, Search};
use super::samples::Recipe;
use super::vocabulary::{comparison, push_new};
use crate::limits;
use std::collections::BTreeMap;
use stepcheck_check::{
    Argument, Edge, LastStep, LocationId, TerminationProof, check_argument, check_invariants,
    check_termination, fails_to_descend,
};
use stepcheck_linear::{Decider, Effort, Exhausted, Sum, Var};
use stepcheck_protocol::loops::RankShape;
use stepcheck_solver::{Op, Sort, Term};

/// The steps of each sample run that seed the invariants.
const SEED_STEPS: usize = 40;

pub struct Attempt {
    pub cycles: Vec<Vec<LocationId>>,
    /// Closed under every edge, and only ever added to.
    invariants: Vec<Vec<Term>>,
    arguments: Vec<Option<(Argument, RankShape)>>,
}

/// What cuts a location into regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regions {
    Whole,
    ByTests,
    /// By the tests and, one variable at a time, its sign or which way it moves.
    ByTestsAndOne,
    ByAll,
}

impl Attempt {
    pub fn new(subject: &Subject) -> Self {
        let cycles = subject.system.cycles();
        Self {
            invariants: vec![Vec::new(); subject.system.locations.len()],
            arguments: vec![None; cycles.len()],
            cycles,
        }
    }

    /// The positions of the cycles that have no argument yet.
    pub fn open(&self) -> Vec<usize> {
        (0..self.cycles.len()).filter(|&at| self.arguments[at].is_none()).collect()
    }

    pub fn invariants(&self) -> &[Vec<Term>] {
        &self.invariants
    }

    pub fn strengthen(
        &mut self,
        subject: &Subject,
        level: Level,
        seeds: &[Recipe],
        effort: &Effort,
    ) -> Result<(), Exhausted> {
        let system = &subject.system;
        let mut closure = Closure::new(system, &subject.vocabularies, level);
        for recipe in seeds {
            recipe.play(system, SEED_STEPS, &effort.portion(effort.left() / 8), |_, run| {
                closure.facts[run.at.0].observe(&mut run.evaluator(), |term| term, true);
            });
        }
        closure.refresh();
        let edges: Vec<_> = system.edges().map(|edge| (edge, Term::TRUE)).collect();
        while closure.weaken(&edges, effort)? {}
        for (known, found) in self.invariants.iter_mut().zip(closure.terms) {
            found.into_iter().for_each(|fact| push_new(known, fact));
        }
        Ok(())
    }

    pub fn rank(
        &mut self,
        subject: &Subject,
        regions: Regions,
        effort: &Effort,
    ) -> Result<(), Exhausted> {
        for at in self.open() {
            let (system, vocabularies, cycle) =
                (&subject.system, &subject.vocabularies, &self.cycles[at][..]);
            // A function that falls in every round is the easier to explain.
            let lasts = match regions {
                Regions::Whole | Regions::ByTests => &[LastStep::Counted, LastStep::Spared][..],
                _ => &[LastStep::Spared],
            };
            let options = split_options(subject, cycle, regions);
            let options: Vec<_> = options
                .iter()
                .flat_map(|splits| lasts.iter().map(|&last| (splits.clone(), last)))
                .collect();
            let (count, mut outcome) = (options.len() as u64, Ok(()));
            for (tried, (splits, last)) in (0..).zip(options) {
                let search = Search {
                    system,
                    vocabularies,
                    invariants: &self.invariants,
                    cycle,
                    last,
                    splits,
                };
                match search.run(&effort.portion(effort.left() / (count - tried).min(3))) {
                    Ok(Some((ranks, shape))) => {
                        self.arguments[at] = Some((Argument::Ranking(ranks, last), shape));
                        break;
                    }
                    Ok(None) => {}
                    Err(exhausted) => outcome = Err(exhausted),
                }
            }
            if self.arguments[at].is_none() {
                outcome?;
            }
        }
        Ok(())
    }

    /// Tries arguments that need no linear model of the steps, so that bits and floats can decide:
    /// a variable's own bits as the ranking function, or a bound on the rounds from any state.
    pub fn guess(&mut self, subject: &Subject, effort: &Effort) -> Result<(), Exhausted> {
        let (system, terms) = (&subject.system, subject.system.terms());
        let mut outcome = Ok(());
        for at in self.open() {
            let (cycle, mut guesses) = (&self.cycles[at], Vec::new());
            if let [id] = cycle[..] {
                let rank = |bits| {
                    Argument::Ranking(
                        Ranks::from([(id, vec![terms.convert(bits, false, Sort::Int)])]),
                        LastStep::Spared,
                    )
                };
                // The distance from a counter round to its bound.
                for [left, right, _] in subject.vocabularies[id]
                    .tests
                    .iter()
                    .filter_map(|&test| terms.operands_of(Op::Eq, test))
                {
                    let distances = [terms.sub(right, left), terms.sub(left, right)];
                    guesses.extend(
                        distances
                            .into_iter()
                            .filter(|&distance| terms.width(distance) > 0)
                            .map(rank),
                    );
                }
                for var in system[id]
                    .vars
                    .iter()
                    .filter(|var| matches!(terms.sort(var.term), Sort::Bits(_)))
                {
                    let sign = terms.bits(terms.width(var.term), 1 << (terms.width(var.term) - 1));
                    let orders = [var.term, terms.bit_xor(var.term, sign)]
                        .into_iter()
                        .flat_map(|bits| [bits, terms.bit_not(bits)]);
                    guesses.extend(orders.map(rank));
                }
            }
            guesses.extend([2, 4, 9, 17, 34, 66].map(Argument::Bounded));
            for guess in guesses {
                let share = effort.portion(effort.left() / 3);
                if check_argument(system, &self.invariants, cycle, &guess, &share).is_ok() {
                    self.arguments[at] = Some((guess, RankShape::Linear));
                    break;
                }
                outcome = outcome.and(share.spend(1));
            }
        }
        outcome
    }

    pub fn invariants_hold(&self, subject: &Subject, effort: &Effort) -> bool {
        check_invariants(&subject.whole, &self.invariants, effort).is_ok()
    }

    /// Whether the invariants keep every run away from what is not modelled.
    pub fn avoids_gaps(&self, subject: &Subject, effort: &Effort) -> bool {
        let system = &subject.system;
        let avoids = |id| {
            Decider::new(system.terms())
                .refutes(&system.given(id, &self.invariants, &[system[id].gap]), effort)
        };
        system.ids().filter(|&id| system[id].gap != Term::FALSE).all(avoids)
    }

    /// The proof, with no more invariants than it needs, once the checker has accepted it.
    pub fn certify(
        &self,
        subject: &Subject,
        effort: &Effort,
    ) -> Option<(TerminationProof, Vec<RankShape>)> {
        let (arguments, shapes): (Vec<_>, Vec<_>) =
            self.arguments.iter().cloned().collect::<Option<Vec<_>>>()?.into_iter().unzip();
        let few = self.needed(subject, &arguments, &effort.portion(effort.left() / 3));
        let mut proofs = few
            .into_iter()
            .chain([self.invariants.clone()])
            .map(|invariants| TerminationProof { invariants, arguments: arguments.clone() });
        proofs
            .find(|proof| check_termination(&subject.whole, proof, effort).is_ok())
            .map(|proof| (proof, shapes))
    }

    fn needed(
        &self,
        subject: &Subject,
        arguments: &[Argument],
        effort: &Effort,
    ) -> Option<Vec<Vec<Term>>> {
        let system = &subject.system;
        if self.invariants.iter().all(Vec::is_empty) {
            return None;
        }
        let mut goals: Vec<Goal> = system.ids().map(|id| (id, vec![system[id].gap])).collect();
        for (cycle, argument) in self.cycles.iter().zip(arguments) {
            let Argument::Ranking(ranks, last) = argument else { return None };
            let goal = |edge: &Edge| {
                (
                    edge.from,
                    fails_to_descend(
                        system,
                        cycle,
                        edge,
                        [&ranks[&edge.from], &ranks[&edge.to]],
                        *last,
                    )
                    .into(),
                )
            };
            goals.extend(system.edges_within(cycle).map(goal));
        }
        let edges: Vec<_> = system.edges().map(|edge| (edge, Term::TRUE)).collect();
        support(system, &self.invariants, &edges, goals, effort)
    }
}

/// The ways of cutting a cycle into regions that are worth trying, in order.
fn split_options(
    subject: &Subject,
    cycle: &[LocationId],
    regions: Regions,
) -> Vec<BTreeMap<LocationId, Vec<Term>>> {
    let (system, vocabularies) = (&subject.system, &subject.vocabularies);
    if regions == Regions::Whole {
        return vec![BTreeMap::new()];
    }
    let tests: BTreeMap<_, _> =
        cycle.iter().map(|&id| (id, splits(system, vocabularies, id))).collect();
    // Signs, orders and trends come in pairs: above and below.
    let pairs = |id: LocationId| {
        let vocabulary = &vocabularies[id];
        let sides = (0..vocabulary.quantities as u32)
            .map(|at| Sum::from(Var(at)))
            .flat_map(|sum| [sum.plus(-1), (-&sum).plus(-1)]);
        let signs =
            sides.map(|side| comparison(system.terms(), &vocabulary.features, &side, false));
        let related = &vocabulary.features[..vocabulary.quantities.min(4)];
        let pairs = related
            .iter()
            .enumerate()
            .flat_map(|(at, &first)| related[..at].iter().map(move |&second| (first, second)));
        let orders = pairs.flat_map(|(first, second)| {
            [system.terms().lt(first, second), system.terms().lt(second, first)]
        });
        signs.chain(orders).chain(trends(system, vocabularies, id)).collect::<Vec<_>>()
    };
    let extras: BTreeMap<_, _> = cycle.iter().map(|&id| (id, pairs(id))).collect();
    let with = |range: std::ops::Range<usize>| {
        let mut splits = tests.clone();
        for (id, own) in &mut splits {
            extras[id]
                .iter()
                .take(range.end)
                .skip(range.start)
                .for_each(|&extra| push_new(own, extra));
        }
        splits
    };
    let most = extras.values().map(Vec::len).max().unwrap_or(0).min(4 * limits::RELATED_FEATURES);
    match regions {
        Regions::ByTestsAndOne => {
            (0..most).step_by(2).map(|start| with(start..start + 2)).collect()
        }
        Regions::ByAll => {
            vec![with(0..2 * vocabularies[cycle[0]].quantities.min(limits::SPLITS)), with(0..most)]
        }
        _ => vec![tests],
    }
}
