//! Compares two formulas on an ISPL model, and on its variations.

use super::{ModelsEngine, Stage};
use crate::ispl::model::ModelAtom;
use crate::symbolic::Structure;
use std::collections::BTreeSet;
use std::rc::Rc;
use stepcheck_fixpoint::checker::Game;
use stepcheck_fixpoint::formula::{AgentId, Dialect, Resolved, parse, resolve};
use stepcheck_fixpoint::variations::{Chooser, Original, tell_apart, truth};
use stepcheck_protocol::course::Mark;
use stepcheck_protocol::fixpoint::{Operator, Stop};
use stepcheck_protocol::models::{Outline, Request, State};
use stepcheck_protocol::{Deadline, Engine, Watch};

/// Ways to split the states by the formulas' atoms, states taken from each, and moves read of each.
const MOST_KINDS: usize = 64;
const STATES_OF_A_KIND: usize = 8;
const MOST_MOVES: usize = 256;
/// A state with more variables is shown by its atoms alone, unless knowledge is in question.
const SHOWN_VARIABLES: usize = 3;

/// Fails with the reason if `answer` does not mean what `wanted` does.
pub fn compare(
    request: &Request,
    answer: &str,
    wanted: &str,
    deadline: &Deadline,
) -> Result<(), Mark> {
    let request = Request { formula: String::new(), ..request.clone() };
    let mut engine = ModelsEngine::start(&request).map_err(|_| Mark::BadExercise)?;
    let model = Rc::get_mut(&mut engine.model).expect("nothing shares the model yet");
    let read = |text| parse(text, Dialect::Temporal).and_then(|formula| resolve(formula, model));
    let formulas = [
        read(answer).map_err(|error| Mark::Formula(error.fact))?,
        read(wanted).map_err(|_| Mark::BadExercise)?,
    ];
    // The encoding leaves room for the tableaus of the model's formulas.
    model.formulas = formulas.to_vec();
    let mut watch = Watch::silent(deadline.clone());
    let structure = loop {
        if let Stage::Checking(checking) = &engine.stage {
            break &checking.structure;
        } else if engine.advance(&mut watch).is_some() {
            return Err(Mark::Undecided);
        }
    };
    let compared = || -> Result<Option<Mark>, Stop> {
        let sample = Sample::of(structure, &engine.report.outline, &formulas)?;
        let (one, other) = (truth(structure, &formulas[0])?, truth(structure, &formulas[1])?);
        let agree = structure.is_subset(&one, &other)? && structure.is_subset(&other, &one)?;
        let indices: Vec<usize> = (0..sample.states.len()).collect();
        Ok(match tell_apart(&sample, &indices, &formulas, deadline) {
            Ok(Some(case)) => Some(Mark::ToldApart(case)),
            _ if !agree => Some(Mark::NotEquivalent),
            none => none?.map(Mark::ToldApart),
        })
    };
    compared().map_err(|_| Mark::Undecided)?.map_or(Ok(()), Err)
}

/// Some of the model's states, of every kind that the formulas' atoms can tell apart.
struct Sample<'a> {
    structure: &'a Structure,
    outline: &'a Outline,
    states: Vec<(State, Vec<Chooser>)>,
    /// Whether each state has each atom.
    atoms: Vec<(ModelAtom, Vec<bool>)>,
    shows_values: bool,
}

impl<'a> Sample<'a> {
    fn of(
        structure: &'a Structure,
        outline: &'a Outline,
        formulas: &[Resolved<ModelAtom>; 2],
    ) -> Result<Self, Stop> {
        let system = &structure.system;
        let (mut kinds, mut sets) = (vec![structure.all()], Vec::new());
        for &atom in formulas.iter().flat_map(Resolved::atoms) {
            let set = structure.atom(&atom)?;
            for kind in std::mem::take(&mut kinds) {
                kinds.extend([structure.and(&kind, &set)?, structure.minus(&kind, &set)?]);
            }
            kinds.retain(|kind| !kind.is_false());
            kinds.truncate(MOST_KINDS);
            sets.push((atom, set));
        }
        let mut states = Vec::new();
        for state in kinds.iter().flat_map(|kind| system.states(kind, STATES_OF_A_KIND)) {
            let choosers = choosers(structure, outline, &state)?;
            states.push((state, choosers));
        }
        let members = |set| states.iter().map(|(state, _)| system.contains(set, state)).collect();
        let atoms = sets.iter().map(|(atom, set)| (*atom, members(set))).collect();
        let mut nodes = formulas.iter().flat_map(|resolved| &resolved.formula.nodes);
        let shows_values = system.model.state_variables() <= SHOWN_VARIABLES
            || nodes.any(|node| matches!(node.operator, Operator::Knows(..)));
        Ok(Self { structure, outline, states, atoms, shows_values })
    }

    fn state(&self, index: &usize) -> &State {
        &self.states[*index].0
    }
}

/// The agents that have two actions in the state, and nondeterminism if a joint action has two ends.
fn choosers(structure: &Structure, outline: &Outline, state: &State) -> Result<Vec<Chooser>, Stop> {
    let system = &structure.system;
    let moves = system.arrivals(&system.departures(state)?, &structure.all(), MOST_MOVES)?;
    let chooser = |(index, agent): (usize, &stepcheck_protocol::models::AgentOutline)| {
        let enabled: BTreeSet<u32> = moves.iter().map(|each| each.actions[index]).collect();
        let mut names =
            enabled.iter().map(|&code| format!("{}.{}", agent.name, agent.actions[code as usize]));
        Some(Chooser { agent: Some(AgentId(index)), actions: [names.next()?, names.next()?] })
    };
    let mut choosers: Vec<_> = outline.agents.iter().enumerate().filter_map(chooser).collect();
    if moves.iter().map(|each| &each.actions).collect::<BTreeSet<_>>().len() < moves.len() {
        choosers.push(Chooser { agent: None, actions: Default::default() });
    }
    Ok(choosers)
}

impl Original for Sample<'_> {
    type Atom = ModelAtom;
    /// An index into `states`.
    type State = usize;

    fn holds(&self, atom: &ModelAtom, state: &usize) -> bool {
        self.atoms.iter().any(|(known, members)| known == atom && members[*state])
    }

    fn choosers(&self, state: &usize) -> Vec<Chooser> {
        self.states[*state].1.clone()
    }

    fn describe(&self, state: &usize) -> String {
        if self.shows_values { self.outline.show(self.state(state), None) } else { String::new() }
    }

    fn confuses(&self, agent: AgentId, one: &usize, other: &usize) -> bool {
        let mut seen = self.structure.system.model.agents[agent.0].sees.iter();
        seen.all(|variable| {
            self.state(one).0.get(variable.0) == self.state(other).0.get(variable.0)
        })
    }

    fn is_green(&self, agent: AgentId, state: &usize) -> bool {
        let system = &self.structure.system;
        !system.contains(&system.red[agent.0], self.state(state))
    }

    fn fairness(&self, state: &usize) -> Vec<bool> {
        let is_met = |condition| self.structure.system.contains(condition, self.state(state));
        self.structure.fairness().iter().map(is_met).collect()
    }
}
