//! The names of a model, its state graph and the labels of its bits, for display.

use crate::ispl::model::{Model, VariableId};
use crate::limits;
use crate::symbolic::{Layout, Structure};
use rustc_hash::FxHashMap;
use stepcheck_fixpoint::checker::Game;
use stepcheck_protocol::fixpoint::{Label, Stop};
use stepcheck_protocol::models::{
    AgentOutline, Domain, Outline, State, StateFacts, StateGraph, VariableOutline,
};

/// The longest list of values in the name of a bit.
const LISTED_LETTERS: usize = 11;

/// All but what depends on the variable order.
pub fn of(model: &Model) -> Outline {
    let mut uses: FxHashMap<&str, u32> = FxHashMap::default();
    model.variables.iter().for_each(|variable| *uses.entry(&variable.name).or_default() += 1);
    let variable = |id: VariableId| VariableOutline {
        name: model.full_name(id),
        short_name: match uses[model[id].name.as_str()] {
            1 if !model.is_action(id) => model[id].name.clone(),
            _ => model.full_name(id),
        },
        domain: model[id].domain.clone(),
        span: model[id].span,
    };
    let variables: Vec<VariableOutline> = model.variable_ids().map(variable).collect();
    let agents = model.agents.iter().map(|agent| {
        let domain = &model[agent.action].domain;
        let actions = (0..domain.size() as u32).map(|code| domain.show(code)).collect();
        AgentOutline { name: agent.name.clone(), actions }
    });

    Outline {
        agents: agents.collect(),
        variables,
        propositions: model
            .propositions
            .iter()
            .map(|each| (each.name.clone(), each.span))
            .collect(),
        groups: model.groups.iter().map(|(name, _)| name.clone()).collect(),
        formulas: model.formulas.iter().map(|resolved| resolved.formula.clone()).collect(),
        fairness: model
            .fairness
            .iter()
            .map(|each| each.formula.show(each.formula.root()))
            .collect(),
        ..Outline::default()
    }
}

pub fn lay_out(outline: &mut Outline, layout: &Layout) {
    let state_variables = outline.variables.len() - outline.agents.len();
    (outline.labels, outline.label_bits) =
        labels(&outline.variables, layout, |id| id.0 < state_variables).into_iter().unzip();
    outline.order = layout.order.iter().map(|id| id.0 as u32).collect();
}

/// The labels of the `shown` variables' bits from the top down, each with its significance.
pub fn labels(
    variables: &[VariableOutline],
    layout: &Layout,
    shown: impl Fn(VariableId) -> bool,
) -> Vec<(Label, u32)> {
    let mut labels = Vec::new();
    for (index, variable) in
        variables.iter().enumerate().filter(|(index, _)| shown(VariableId(*index)))
    {
        for (bit, &level) in (0..).zip(&layout.levels[index]) {
            let name = bit_name(variable, bit);
            labels.push((Label { level: level as u16, name, group: index as u32 }, bit));
        }
    }
    labels.sort_by_key(|(label, _)| label.level);
    labels
}

/// A bit that only a few values set is named after those values.
fn bit_name(variable: &VariableOutline, bit: u32) -> String {
    let (name, domain) = (&variable.short_name, &variable.domain);
    if *domain == Domain::Boolean {
        return name.clone();
    }
    let codes = (1 << bit..domain.size()).filter(|code| code >> bit & 1 == 1);
    let values: Vec<String> =
        codes.take(LISTED_LETTERS).map(|code| domain.show(code as u32)).collect();
    match values.join(",") {
        value if values.len() == 1 => format!("{name} = {value}"),
        list if list.len() <= LISTED_LETTERS && domain.bits() <= 3 => {
            format!("{name} ∈ {{{list}}}")
        }
        _ => format!("{name}[{bit}]"),
    }
}

pub fn facts(structure: &Structure, state: State) -> StateFacts {
    let system = &structure.system;
    let holding = (0..).zip(&system.propositions).filter(|(_, set)| system.contains(set, &state));
    StateFacts {
        initial: system.contains(&system.initial, &state),
        fair: system.contains(&structure.all(), &state),
        propositions: holding.map(|(index, _)| index).collect(),
        state,
    }
}

/// Empty if there are too many states to draw.
pub fn graph(structure: &Structure) -> Result<StateGraph, Stop> {
    let system = &structure.system;
    if structure.count(&structure.reachable) > limits::GRAPH_STATES.into() {
        return Ok(StateGraph::default());
    }
    let mut states = system.states(&system.initial, limits::GRAPH_STATES);
    let mut edges = Vec::new();
    let mut from = 0;
    while let Some(state) = states.get(from) {
        for next in
            system.states(&system.successors(&system.singleton(state))?, limits::GRAPH_STATES)
        {
            let to = states.iter().position(|known| *known == next).unwrap_or(states.len());
            states.extend((to == states.len()).then_some(next));
            edges.push((from as u32, to as u32));
        }
        from += 1;
    }
    Ok(StateGraph {
        states: states.into_iter().map(|state| facts(structure, state)).collect(),
        edges,
    })
}
