//! Derives the order of a model's variables from what depends on what.
//!
//! A variable on which many others depend goes to the top: once it is fixed, the rest falls into
//! independent pieces. Below those hubs, each next variable is the one most closely tied to the
//! ones just placed, where variables are tied by appearing in the same short condition.

use crate::ispl::model::{Model, Term, TermId, VariableId};
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_protocol::models::Order;

/// A condition on more variables than this says little about any two of them.
const LONGEST_TIE: usize = 8;
/// How much of its pull a placed variable keeps with each one placed after it.
const FADING: f64 = 0.6;

pub fn order(model: &Model, wanted: &Order) -> Vec<VariableId> {
    let mut order: Vec<VariableId> = model.variable_ids().collect();
    match wanted {
        Order::Declared => order.sort_by_key(|&id| model[id].agent),
        Order::Derived => order = derive(model),
        Order::Custom(names) => {
            order = derive(model);
            let place = |id| names.iter().position(|name| *name == model.full_name(id));
            order.sort_by_cached_key(|&id| place(id).unwrap_or(usize::MAX));
        }
    }
    order
}

fn derive(model: &Model) -> Vec<VariableId> {
    let Dependencies { readers, ties } = Dependencies::of(model);
    let changing: FxHashSet<&VariableId> = readers.iter().flatten().collect();
    let is_hub =
        |id: &VariableId| readers[id.0].len() >= 3 && 2 * readers[id.0].len() >= changing.len();
    let (mut order, mut waiting): (Vec<_>, Vec<_>) = model.variable_ids().partition(is_hub);
    order.sort_by_key(|&id| !model.is_action(id));
    waiting.sort_by_key(|&id| (model[id].agent, !model.is_action(id)));

    let mut pull = vec![0.0; model.variables.len()];
    while !waiting.is_empty() {
        let strongest = |best: usize, at: usize| {
            if pull[waiting[at].0] > pull[waiting[best].0] { at } else { best }
        };
        let placed = waiting.remove((0..waiting.len()).fold(0, strongest));
        pull.iter_mut().for_each(|pull| *pull *= FADING);
        for (other, strength) in &ties[placed.0] {
            pull[other.0] += strength;
        }
        order.push(placed);
    }
    order
}

struct Dependencies {
    /// For each variable, the others whose next value depends on it.
    readers: Vec<FxHashSet<VariableId>>,
    ties: Vec<FxHashMap<VariableId, f64>>,
}

impl Dependencies {
    fn of(model: &Model) -> Self {
        let mentions = mentions(model);
        let count = model.variables.len();
        let mut readers = vec![FxHashSet::default(); count];
        let mut conditions = std::collections::BTreeSet::new();
        let mut tie = |owners: &[VariableId], guard: TermId| {
            let cases = match &model.terms.list[guard.0] {
                Term::Or(cases) => cases.clone(),
                _ => vec![guard],
            };
            for case in cases {
                conditions.insert(merged(owners.iter().chain(&mentions[case.0])));
            }
        };
        for line in model.updates.iter().flat_map(|update| &update.lines) {
            let assigned: Vec<VariableId> = line.assignments.iter().map(|(id, _)| *id).collect();
            tie(&assigned, line.guard);
            for &(variable, equation) in &line.assignments {
                tie(&[variable], equation);
                let sources = mentions[line.guard.0].iter().chain(&mentions[equation.0]);
                for source in sources.filter(|&&source| source != variable) {
                    readers[source.0].insert(variable);
                }
            }
        }
        for agent in &model.agents {
            agent.protocol.iter().for_each(|&(condition, _)| tie(&[agent.action], condition));
        }
        let mut ties = vec![FxHashMap::default(); count];
        for condition in conditions.iter().filter(|condition| condition.len() <= LONGEST_TIE) {
            for (one, other) in
                condition.iter().flat_map(|one| condition.iter().map(move |other| (one, other)))
            {
                *ties[one.0].entry(*other).or_default() += 1.0 / condition.len() as f64;
            }
        }
        Self { readers, ties }
    }
}

/// The variables of each term, leaving out those with one value.
fn mentions(model: &Model) -> Vec<Vec<VariableId>> {
    let mut mentions: Vec<Vec<VariableId>> = Vec::new();
    for term in &model.terms.list {
        mentions.push(match term {
            Term::Is(slot, _) | Term::Integer(slot) if model[slot.variable].domain.bits() > 0 => {
                vec![slot.variable]
            }
            _ => merged(term.operands().iter().flat_map(|operand| &mentions[operand.0])),
        });
    }
    mentions
}

fn merged<'a>(variables: impl Iterator<Item = &'a VariableId>) -> Vec<VariableId> {
    let mut variables: Vec<VariableId> = variables.copied().collect();
    variables.sort_unstable();
    variables.dedup();
    variables
}
