//! Derives the order of a model's variables from what depends on what.
//!
//! A variable on which many others depend goes to the top: once it is fixed, the rest falls into
//! independent pieces. Below those hubs, variables that share a short condition should lie close
//! together, so each is moved in turn to where its ties are shortest. That only finds a local
//! optimum, so it is done from more than one first guess.

use crate::ispl::model::{Model, Term, TermId, VariableId};
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_protocol::models::Order;

/// A condition on more variables than this says little about any two of them.
const LONGEST_TIE: usize = 8;
/// Fixing more variables than this gives too many cases to be of use.
const MOST_HUBS: usize = 4;
const PASSES: usize = 4;
/// A smaller gain is rounding, and would disturb the declared order for nothing.
const LEAST_GAIN: f64 = 1e-6;

/// Orders worth trying, the most promising first.
pub fn candidates(model: &Model, wanted: &Order) -> Vec<Vec<VariableId>> {
    let mut declared: Vec<VariableId> = model.variable_ids().collect();
    declared.sort_by_key(|&id| model[id].agent);
    match wanted {
        Order::Declared => vec![declared],
        Order::Derived => derive(model, declared),
        Order::Custom(names) => {
            let mut order = derive(model, declared).swap_remove(0);
            let place = |own: String| names.iter().position(|name| *name == own);
            order.sort_by_cached_key(|&id| place(model.full_name(id)).unwrap_or(usize::MAX));
            vec![order]
        }
    }
}

fn derive(model: &Model, declared: Vec<VariableId>) -> Vec<Vec<VariableId>> {
    let dependencies = Dependencies::of(model);
    let mut hubs = dependencies.hubs(model);
    hubs.sort_by_key(|&id| !model.is_action(id));
    let mut by_agent = declared.clone();
    by_agent.retain(|id| !hubs.contains(id) && model[*id].domain.bits() > 0);
    // The copies of a component are numbered, also where the environment holds their variables.
    let mut by_number = by_agent.clone();
    by_number.sort_by_cached_key(|&id| {
        number(&model[id].name).or(number(&model.agents[model[id].agent.0].name))
    });

    let mut guesses = [by_agent, by_number.clone()].map(|guess| dependencies.tightened(guess));
    if dependencies.length(&guesses[1]) < dependencies.length(&guesses[0]) - LEAST_GAIN {
        guesses.reverse();
    }
    let constants = || declared.iter().copied().filter(|&id| model[id].domain.bits() == 0);
    let mut orders: Vec<Vec<VariableId>> = guesses
        .into_iter()
        .chain([by_number])
        .map(|rest| hubs.iter().copied().chain(rest).chain(constants()).collect())
        .collect();
    orders.push(declared);
    let is_new = |(index, order): &(usize, &Vec<VariableId>)| !orders[..*index].contains(order);
    orders.iter().enumerate().filter(is_new).map(|(_, order)| order.clone()).collect()
}

fn number(name: &str) -> Option<u32> {
    name.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}

struct Dependencies {
    /// For each variable, the others whose next value, or choice of action, depends on it.
    readers: Vec<FxHashSet<VariableId>>,
    ties: Vec<FxHashMap<VariableId, f64>>,
}

impl Dependencies {
    fn of(model: &Model) -> Self {
        let count = model.variables.len();
        let mut readers = vec![FxHashSet::default(); count];
        let mut conditions = std::collections::BTreeMap::new();
        let mut tie = |owners: &[VariableId], guard: TermId| {
            let cases = match &model.terms.list[guard.0] {
                Term::Or(cases) => cases.clone(),
                _ => vec![guard],
            };
            // One of many alternatives says less than a condition that stands alone.
            for case in &cases {
                let weight = conditions.entry(mentioned(model, *case, owners)).or_insert(0.0);
                *weight = f64::max(*weight, 1.0 / cases.len() as f64);
            }
        };
        for line in model.updates.iter().flat_map(|update| &update.lines) {
            let assigned: Vec<VariableId> = line.assignments.iter().map(|(id, _)| *id).collect();
            tie(&assigned, line.guard);
            let tested = mentioned(model, line.guard, &[]);
            for &(variable, equation) in &line.assignments {
                tie(&[variable], equation);
                let sources = mentioned(model, equation, &tested).into_iter();
                for source in sources.filter(|&source| source != variable) {
                    readers[source.0].insert(variable);
                }
            }
        }
        for agent in &model.agents {
            for &(condition, _) in &agent.protocol {
                tie(&[agent.action], condition);
                for source in mentioned(model, condition, &[]) {
                    readers[source.0].insert(agent.action);
                }
            }
        }
        let mut ties = vec![FxHashMap::default(); count];
        for (condition, weight) in
            conditions.iter().filter(|(condition, _)| condition.len() <= LONGEST_TIE)
        {
            for (one, other) in
                condition.iter().flat_map(|one| condition.iter().map(move |other| (one, other)))
            {
                *ties[one.0].entry(*other).or_default() += weight / condition.len() as f64;
            }
        }
        Self { readers, ties }
    }

    fn hubs(&self, model: &Model) -> Vec<VariableId> {
        let changing: FxHashSet<&VariableId> = self.readers.iter().flatten().collect();
        // It is read by half of the state variables that change, or by half of the protocols.
        let is_hub = |id: &VariableId| {
            [false, true].into_iter().any(|actions| {
                let counts = |reader: &&VariableId| model.is_action(**reader) == actions;
                let all = changing.iter().copied().filter(counts).count();
                self.readers[id.0].iter().filter(counts).count() >= 3.max(all.div_ceil(2))
            })
        };
        let mut hubs: Vec<VariableId> = model.variable_ids().filter(is_hub).collect();
        // Of too many, only those that stand out from the rest are of use.
        while hubs.len() > MOST_HUBS {
            let least = hubs.iter().map(|id| self.readers[id.0].len()).min();
            hubs.retain(|id| Some(self.readers[id.0].len()) > least);
        }
        hubs
    }

    fn tie(&self, one: VariableId, other: VariableId) -> f64 {
        self.ties[one.0].get(&other).copied().unwrap_or(0.0)
    }

    /// The sum over the ties within an order of their strength times their length.
    fn length(&self, order: &[VariableId]) -> f64 {
        let from = |start: usize| {
            (1..)
                .zip(&order[start + 1..])
                .map(move |(gap, &other)| f64::from(gap) * self.tie(order[start], other))
        };
        (0..order.len()).flat_map(from).sum()
    }

    fn tightened(&self, mut order: Vec<VariableId>) -> Vec<VariableId> {
        // For each variable, how much more strongly it is tied to those below it than above.
        let mut lean = vec![0.0; self.ties.len()];
        for (at, &one) in order.iter().enumerate() {
            for &other in &order[at + 1..] {
                let strength = self.tie(one, other);
                lean[one.0] += strength;
                lean[other.0] -= strength;
            }
        }
        for _ in 0..PASSES {
            let before = order.clone();
            for &moved in &before {
                let from = order.iter().position(|&id| id == moved).unwrap_or(0);
                let to = self.best_place(&order, from, &lean);
                let (passed, sign) =
                    if to > from { (from + 1..to + 1, 2.0) } else { (to..from, -2.0) };
                for &other in &order[passed] {
                    lean[moved.0] -= sign * self.tie(moved, other);
                    lean[other.0] += sign * self.tie(moved, other);
                }
                order.remove(from);
                order.insert(to, moved);
            }
            if order == before {
                break;
            }
        }
        order
    }

    /// Slides one variable down and then up, a swap at a time, and notes where its ties are shortest.
    fn best_place(&self, order: &[VariableId], from: usize, lean: &[f64]) -> usize {
        let (moved, mut best) = (order[from], (from, 0.0));
        let (downwards, upwards): (Vec<usize>, Vec<usize>) =
            ((from + 1..order.len()).collect(), (0..from).rev().collect());
        for (places, sign) in [(downwards, 1.0), (upwards, -1.0)] {
            let (mut gain, mut pull) = (0.0, sign * lean[moved.0]);
            for place in places {
                let strength = self.tie(moved, order[place]);
                gain += pull - sign * lean[order[place].0] - 2.0 * strength;
                pull -= 2.0 * strength;
                if gain > best.1 + LEAST_GAIN {
                    best = (place, gain);
                }
            }
        }
        best.0
    }
}

/// The variables of a term, leaving out those with one value, merged with some `others`.
fn mentioned(model: &Model, term: TermId, others: &[VariableId]) -> Vec<VariableId> {
    let (mut variables, mut waiting) = (others.to_vec(), vec![term]);
    while let Some(term) = waiting.pop() {
        match &model.terms.list[term.0] {
            Term::Is(slot, _) | Term::Integer(slot) if model[slot.variable].domain.bits() > 0 => {
                variables.push(slot.variable)
            }
            Term::Same(one, other) => variables.extend(
                [one.variable, other.variable]
                    .into_iter()
                    .filter(|&id| model[id].domain.bits() > 0),
            ),
            term => waiting.extend(term.operands()),
        }
    }
    variables.sort_unstable();
    variables.dedup();
    variables
}
