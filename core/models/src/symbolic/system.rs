//! A model's transitions and propositions as BDDs, and the steps forwards and back over them.

use super::encode::{Encoder, Overflow};
use super::relation::{Relation, support};
use super::{Layout, Role};
use crate::ispl::model::{Model, Slot, VariableId};
use crate::limits;
use biodivine_lib_bdd::{Bdd, BddVariable, op_function};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use stepcheck_bdd::Guard;
use stepcheck_fixpoint::formula::Coalition;
use stepcheck_protocol::fixpoint::Stop;

pub struct System {
    pub model: Rc<Model>,
    pub layout: Rc<Layout>,
    pub guard: Rc<Guard>,
    pub initial: Bdd,
    pub propositions: Vec<Bdd>,
    pub red: Vec<Bdd>,
    /// Each agent's enabled actions in each state.
    pub protocols: Vec<Bdd>,
    /// The states in which every agent has an action.
    pub live: Bdd,
    pub overflows: Vec<Overflow>,
    /// The states and actions for which an update may have two outcomes.
    pub overlaps: Vec<Bdd>,
    /// State, joint action and next state.
    pub transitions: Relation,
    /// The same with the actions hidden.
    pub steps: Relation,
    moves: RefCell<FxHashMap<Coalition, Rc<Moves>>>,
}

/// The transitions as a coalition sees them.
pub struct Moves {
    /// Its joint actions, in the states where the others can act too.
    pub enabled: Bdd,
    /// The transitions, with the others' actions hidden. Hiding them is dear, and does not pay for
    /// a few small products. So it is put off until those have taken about as much work.
    outcomes: OnceCell<Relation>,
    work_before_hiding: Cell<u64>,
}

impl System {
    pub fn new(model: Rc<Model>, layout: Rc<Layout>, guard: Rc<Guard>) -> Result<Self, Stop> {
        let encoder = Encoder::new(&model, &layout, &guard)?;
        let is_action = |variable| matches!(layout.role(variable), Role::Action(_));
        let mut initial = encoder.conditions(&model.initial)?;
        for variable in model.variable_ids().take(model.state_variables()) {
            initial.push(encoder.in_domain(Slot { variable, next: false })?);
        }

        let (mut parts, mut protocols, mut live, mut red) = (vec![], vec![], vec![], vec![]);
        let place =
            |variable: VariableId| layout.order.iter().position(|&placed| placed == variable);
        for agent in &model.agents {
            let protocol = encoder.protocol(agent)?;
            live.push(guard.exists(&protocol, is_action)?);
            red.push(encoder.any(encoder.conditions(&agent.red)?)?);
            parts.push((place(agent.action), protocol.clone()));
            protocols.push(protocol);
        }
        let (mut overflows, mut overlaps) = (Vec::new(), Vec::new());
        for update in &model.updates {
            let encoded = encoder.update(update)?;
            parts.push((
                update.variables.iter().filter_map(|&id| place(id)).min(),
                encoded.relation,
            ));
            overlaps.extend(Some(encoded.overlap).filter(|overlap| !overlap.is_false()));
            overflows.extend(encoded.overflows);
        }
        parts.sort_by_key(|(place, _)| *place);
        let parts = parts.into_iter().map(|(_, part)| part).collect();
        let transitions = Relation::new(&guard, parts, |_| false)?;
        let propositions: Vec<_> = model.propositions.iter().map(|known| known.condition).collect();
        Ok(Self {
            initial: encoder.all(initial)?,
            propositions: encoder.conditions(&propositions)?,
            live: encoder.all(live)?,
            steps: Relation::new(&guard, transitions.parts.clone(), is_action)?,
            moves: RefCell::default(),
            red,
            protocols,
            overflows,
            overlaps,
            transitions,
            model,
            layout,
            guard,
        })
    }

    /// Forgets the overflows that need an action which is not enabled. Most do, as
    /// protocols are written to guard the updates.
    pub fn drop_guarded_overflows(&mut self) -> Result<(), Stop> {
        for index in (0..self.overflows.len()).rev() {
            if self.where_enabled(&self.overflows[index].condition)?.is_false() {
                self.overflows.remove(index);
            }
        }
        Ok(())
    }

    /// Puts a relation in parts into one piece, if leaving out the unreachable states makes that
    /// small. A step backwards then no longer wanders among them.
    pub fn confine(&mut self, reachable: &Bdd) -> Result<(), Stop> {
        if self.transitions.parts.len() == 1 {
            return Ok(());
        }
        let mut whole = reachable.clone();
        for part in &self.transitions.parts {
            match self.guard.apply_within(limits::CONFINED_NODES, &whole, part, op_function::and)? {
                Some(more) => whole = more,
                None => return Ok(()),
            }
        }
        self.transitions = Relation::new(&self.guard, vec![whole], |_| false)?;
        let is_action = |variable| self.is_action(variable);
        self.steps = Relation::new(&self.guard, self.transitions.parts.clone(), is_action)?;
        Ok(())
    }

    pub fn is_action(&self, variable: BddVariable) -> bool {
        matches!(self.layout.role(variable), Role::Action(_))
    }

    pub fn successors(&self, set: &Bdd) -> Result<Bdd, Stop> {
        let is_past = |variable| self.layout.role(variable) != Role::Next;
        Ok(self.layout.unprimed(self.steps.product(&self.guard, set.clone(), is_past)?))
    }

    /// Those of the `sources` that have a step into the set. The product is kept among them if
    /// that is cheap, or else among the `wider` states.
    pub fn predecessors(&self, sources: &Bdd, wider: Option<&Bdd>, set: Bdd) -> Result<Bdd, Stop> {
        let Self { guard, steps, layout, .. } = self;
        let is_future = |variable| matches!(layout.role(variable), Role::Next | Role::Action(_));
        let product = |first| steps.product_from(guard, first, layout.primed(set), &is_future);
        match (steps.leaving(guard, sources)?, wider) {
            (first @ Some(_), _) => product(first),
            (None, Some(wider)) => guard.and(sources, &product(steps.leaving(guard, wider)?)?),
            (None, None) => guard.and(sources, &product(None)?),
        }
    }

    pub fn moves(&self, coalition: &Coalition) -> Result<Rc<Moves>, Stop> {
        if let Some(moves) = self.moves.borrow().get(coalition) {
            return Ok(moves.clone());
        }
        let own = coalition.0.iter().map(|agent| &self.protocols[agent.0]);
        let enabled =
            own.into_iter().try_fold(self.live.clone(), |all, one| self.guard.and(&all, one))?;
        let work = match &self.transitions.parts[..] {
            [whole] => limits::HIDING_WORK * whole.size() as u64,
            _ => 0,
        };
        let moves =
            Rc::new(Moves { enabled, outcomes: OnceCell::new(), work_before_hiding: work.into() });
        self.moves.borrow_mut().insert(coalition.clone(), moves.clone());
        Ok(moves)
    }

    /// The states and moves of the coalition after which some reply leads into the set.
    pub fn moves_into(
        &self,
        coalition: &Coalition,
        sources: Option<&Bdd>,
        set: Bdd,
    ) -> Result<Bdd, Stop> {
        let is_outcome = |variable| {
            self.layout.role(variable) == Role::Next || self.is_reply(coalition, variable)
        };
        let (guard, moves) = (&self.guard, self.moves(coalition)?);
        let product = |relation: &Relation| {
            let first = sources.map(|sources| relation.leaving(guard, sources)).transpose()?;
            relation.product_from(
                guard,
                first.flatten(),
                self.layout.primed(set.clone()),
                &is_outcome,
            )
        };
        if let Some(outcomes) = moves.outcomes.get() {
            return product(outcomes);
        }
        let (work, before) = (moves.work_before_hiding.take(), guard.work());
        if work > 0
            && let Some(moves_into) = guard.within(work, || product(&self.transitions))?
        {
            moves.work_before_hiding.set(work.saturating_sub(guard.work() - before));
            return Ok(moves_into);
        }
        let hidden = |variable| self.is_reply(coalition, variable);
        let outcomes = Relation::new(guard, self.transitions.parts.clone(), hidden)?;
        product(moves.outcomes.get_or_init(|| outcomes))
    }

    pub fn is_reply(&self, coalition: &Coalition, variable: BddVariable) -> bool {
        matches!(self.layout.role(variable), Role::Action(agent) if !coalition.contains(agent))
    }

    /// The states in which the protocols allow the actions that a condition asks for. Agents whose
    /// actions it does not test are passed over.
    pub fn where_enabled(&self, condition: &Bdd) -> Result<Bdd, Stop> {
        let (tested, mut states) = (support(condition), condition.clone());
        for (agent, protocol) in self.model.agents.iter().zip(&self.protocols) {
            let own = &self.layout.levels[agent.action.0];
            if own.iter().any(|&level| tested[level]) {
                let is_own = |variable: BddVariable| own.contains(&variable.to_index());
                states = self.guard.and_exists(&states, protocol, is_own)?;
            }
        }
        Ok(states)
    }

    /// The enabled joint actions, within a set of states, that have no outcome.
    pub fn stuck_within(&self, states: &Bdd) -> Result<Bdd, Stop> {
        let (guard, mut stuck) = (&self.guard, self.layout.constant(false));
        for overflow in &self.overflows {
            let (here, mut protocols) =
                (guard.and(&overflow.condition, states)?, self.protocols.iter());
            stuck =
                guard.or(&stuck, &protocols.try_fold(here, |set, one| guard.and(&set, one))?)?;
        }
        if stuck.is_false() {
            return Ok(stuck);
        }
        // Another line may be enabled beside the one that overflows.
        let is_next = |variable| self.layout.role(variable) == Role::Next;
        self.guard.minus(&stuck, &self.transitions.product(&self.guard, stuck.clone(), is_next)?)
    }
}
