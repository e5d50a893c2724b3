//! A model's reachable, fair states as a game for the checker.
//!
//! As in MCMAS, a deadlock has no successor and no move, so `AX` holds there and neither `EX` nor
//! a coalition's `X` does. A move whose every outcome overflows or is unfair forces anything.

use super::arithmetic::Calculator;
use super::layers::{Layer, sweep};
use super::turns::{Choices, Turns};
use super::{Role, System, Tableau};
use crate::ispl::model::{ModelAtom, Slot};
use biodivine_lib_bdd::{Bdd, op_function};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use stepcheck_bdd::node_count;
use stepcheck_fixpoint::checker::{Checker, Fixpoint, Game, Keep, Mover, fair_region};
use stepcheck_fixpoint::formula::{AgentId, Coalition};
use stepcheck_protocol::fixpoint::{Formula, NodeId, Stop};

pub struct Structure {
    pub system: Rc<System>,
    pub reachable: Bdd,
    /// The layers of the search, if no step leads back to an earlier one.
    pub(super) layers: Vec<Layer>,
    all: Bdd,
    /// The reachable states that start no fair path, if there are any.
    unfair: Option<Bdd>,
    initial: Bdd,
    fairness: Vec<Bdd>,
    /// The states and joint actions that have no outcome, if they are to stay where they are, as
    /// deadlocks then do. This variant shows whether dead ends decide a verdict.
    staying: Option<Bdd>,
    turns: RefCell<FxHashMap<Coalition, Option<Rc<Turns>>>>,
    choices: RefCell<Choices>,
}

impl Structure {
    /// Ignores the model's fairness conditions.
    pub fn new(system: Rc<System>, reachable: Bdd, staying: Option<Bdd>) -> Self {
        let (all, initial) = (reachable.clone(), system.initial.clone());
        Self {
            system,
            reachable,
            all,
            initial,
            unfair: None,
            layers: Vec::new(),
            fairness: Vec::new(),
            staying,
            turns: RefCell::default(),
            choices: RefCell::default(),
        }
    }

    /// Takes on the model's fairness conditions, and drops the states that start no fair path.
    pub fn made_fair(mut self) -> Result<Self, Stop> {
        let mut conditions = Vec::new();
        for condition in &self.system.model.fairness {
            let mut checker = Checker::new(condition.clone(), Keep::Iterates);
            checker.finish(&self)?;
            conditions.extend(checker.value(condition.formula.root()).cloned());
        }
        self.fairness = conditions;
        if !self.fairness.is_empty() {
            self.all = fair_region(&self, self.all())?;
            self.unfair =
                Some(self.minus(&self.reachable, &self.all)?).filter(|set| !set.is_false());
            self.initial = self.and(&self.initial, &self.all)?;
            self.fairness = self
                .fairness
                .iter()
                .map(|set| self.and(set, &self.all))
                .collect::<Result<_, _>>()?;
        }
        Ok(self)
    }

    /// Those of the `sources` that have a successor in the set.
    fn may_enter(&self, sources: &Bdd, set: Bdd) -> Result<Bdd, Stop> {
        let system = &self.system;
        let Some(stuck) = &self.staying else { return system.predecessors(sources, None, set) };
        let stuck = system.guard.exists(stuck, |variable| system.is_action(variable))?;
        let stays = self.and(&self.or(&stuck, &system.live.not())?, &set)?;
        self.or(&self.and(sources, &stays)?, &system.predecessors(sources, None, set)?)
    }

    /// The states and moves of the coalition after which some reply leads `outside` the target.
    pub fn spoiled(
        &self,
        coalition: &Coalition,
        sources: Option<&Bdd>,
        outside: Bdd,
    ) -> Result<Bdd, Stop> {
        let system = &self.system;
        let Some(stuck) = &self.staying else {
            return system.moves_into(coalition, sources, outside);
        };
        let stays = system
            .guard
            .and_exists(stuck, &outside, |variable| system.is_reply(coalition, variable))?;
        self.or(&stays, &system.moves_into(coalition, sources, outside)?)
    }

    /// Those of the `sources` that are in Pre.
    fn pre_among(&self, sources: &Bdd, mover: Mover, target: &Bdd) -> Result<Bdd, Stop> {
        // A move into an unfair state spoils nothing.
        let unfair = self.unfair.as_ref().filter(|_| mover != Mover::Some);
        let allowed = unfair.map(|unfair| self.or(target, unfair)).transpose()?;
        let target = allowed.as_ref().unwrap_or(target);
        match mover {
            Mover::Some => self.may_enter(sources, target.clone()),
            Mover::Every => self.minus(sources, &self.may_enter(sources, target.not())?),
            Mover::Coalition(coalition) => self.can_force(coalition, sources, target),
        }
    }

    fn can_force(&self, coalition: &Coalition, sources: &Bdd, target: &Bdd) -> Result<Bdd, Stop> {
        let system = &self.system;
        if let Some(turns) = self.turns(coalition)? {
            return turns.can_force(system, sources, target);
        }
        let safe = self.spoiled(coalition, Some(sources), target.not())?.into_not();
        let enabled = &system.moves(coalition)?.enabled;
        let mut forced =
            system.guard.and_exists(enabled, &safe, |variable| system.is_action(variable))?;
        if self.staying.is_some() {
            forced = self.or(&forced, &self.minus(target, &system.live)?)?;
        }
        self.and(sources, &forced)
    }

    /// `None` unless the coalition and the others take turns.
    fn turns(&self, coalition: &Coalition) -> Result<Option<Rc<Turns>>, Stop> {
        let mut known = self.turns.borrow_mut();
        if self.staying.is_none() && !known.contains_key(coalition) {
            let choices = &mut self.choices.borrow_mut();
            let turns = Turns::find(&self.system, coalition, &self.reachable, choices)?;
            known.insert(coalition.clone(), turns.map(Rc::new));
        }
        Ok(known.get(coalition).cloned().flatten())
    }
}

impl Game for Structure {
    type Set = Bdd;
    type Atom = ModelAtom;

    fn all(&self) -> Bdd {
        self.all.clone()
    }

    fn none(&self) -> Bdd {
        self.system.layout.constant(false)
    }

    fn initial(&self) -> Bdd {
        self.initial.clone()
    }

    fn atom(&self, atom: &ModelAtom) -> Result<Bdd, Stop> {
        let System { layout, guard, propositions, red, .. } = &*self.system;
        match *atom {
            ModelAtom::Proposition(index) => self.and(&self.all, &propositions[index]),
            ModelAtom::Red(agent, true) => self.and(&self.all, &red[agent.0]),
            ModelAtom::Red(agent, false) => self.green(agent),
            ModelAtom::Code(variable, comparison, code) => {
                let slot = Slot { variable, next: false };
                self.and(
                    &self.all,
                    &Calculator { layout, guard }.compare_code(slot, comparison, code)?,
                )
            }
        }
    }

    fn and(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.system.guard.and(left, right)
    }

    fn or(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.system.guard.or(left, right)
    }

    fn minus(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.system.guard.minus(left, right)
    }

    fn not(&self, set: &Bdd) -> Result<Bdd, Stop> {
        self.minus(&self.all, set)
    }

    fn is_subset(&self, part: &Bdd, whole: &Bdd) -> Result<bool, Stop> {
        self.system.guard.implies(part, whole)
    }

    fn is_empty(&self, set: &Bdd) -> bool {
        set.is_false()
    }

    fn count(&self, set: &Bdd) -> BigUint {
        self.system.layout.count(set, |role| role == Role::Now)
    }

    fn size(&self, set: &Bdd) -> usize {
        node_count(set)
    }

    fn pre(&self, mover: Mover, target: &Bdd) -> Result<Bdd, Stop> {
        if mover == Mover::Every && self.is_subset(&self.all, target)? {
            return Ok(self.all());
        }
        self.pre_among(&self.all, mover, target)
    }

    fn solve(
        &self,
        fixpoint: &Fixpoint<Self>,
        mover: Mover,
        is_outermost: bool,
    ) -> Result<Option<Bdd>, Stop> {
        // An invariant that holds everywhere is settled by its first round.
        if let (Some(hold), None, Mover::Every) = (&fixpoint.hold, &fixpoint.goal, mover)
            && self.is_subset(&self.all, hold)?
        {
            return Ok(Some(self.all()));
        }
        if self.layers.len() <= 4 || !self.fairness.is_empty() {
            return Ok(None);
        }
        let pre = |sources: &Bdd, target: &Bdd| self.pre_among(sources, mover, target);
        let mut parts = sweep(self, &self.system.guard, &self.layers, fixpoint, pre)?;
        // The layer that is solved last is that of the initial states.
        if is_outermost {
            Ok(parts.pop())
        } else {
            self.system.guard.reduce(parts, op_function::or)
        }
    }

    fn long_round(
        &self,
        fixpoint: &Fixpoint<Self>,
        mover: Mover,
        current: &Bdd,
    ) -> Result<Option<Bdd>, Stop> {
        let (Mover::Coalition(coalition), []) = (mover, &self.fairness[..]) else {
            return Ok(None);
        };
        let round = |turns: Rc<Turns>| turns.long_round(self, &self.system, fixpoint, current);
        self.turns(coalition)?.map(round).transpose()
    }

    fn fairness(&self) -> &[Bdd] {
        &self.fairness
    }

    fn knows(&self, agents: &[AgentId], set: &Bdd) -> Result<Bdd, Stop> {
        let System { model, layout, guard, .. } = &*self.system;
        let mut seen = vec![false; model.variables.len()];
        agents
            .iter()
            .flat_map(|agent| &model.agents[agent.0].sees)
            .for_each(|id| seen[id.0] = true);
        let doubt = guard.and_exists(&self.all, &set.not(), |variable| {
            layout.owners[variable.to_index()].is_some_and(|owner| !seen[owner.0])
        })?;
        self.not(&doubt)
    }

    fn green(&self, agent: AgentId) -> Result<Bdd, Stop> {
        self.not(&self.system.red[agent.0])
    }

    fn paths(
        &self,
        formula: &Formula,
        path: NodeId,
        truth: bool,
        values: &[Option<Bdd>],
    ) -> Result<Bdd, Stop> {
        if let Some(Some(set)) = values.get(path.index()) {
            return if truth { Ok(set.clone()) } else { self.not(set) };
        }
        let tableau = Tableau::new(self, &self.system, formula, path, |node| {
            values.get(node.index())?.as_ref()
        })?;
        let starts = tableau.starts(truth, &tableau.fair_states()?)?;
        self.system
            .guard
            .exists(&starts, |variable| self.system.layout.role(variable) == Role::Promise)
    }
}
