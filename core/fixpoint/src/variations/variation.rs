//! One variation: a game of a few states, whose sets are the bits of a byte.

use super::original::{Chooser, Original};
use super::paths;
use crate::checker::{Game, Mover};
use crate::formula::AgentId;
use num_bigint::BigUint;
use stepcheck_protocol::course::Case;
use stepcheck_protocol::fixpoint::{Formula, NodeId, Stop};

/// In one state.
const MOST_CHOOSERS: usize = 3;

pub struct Variation<'a, O: Original> {
    original: &'a O,
    places: Vec<Place<'a, O::State>>,
    fairness: Vec<u8>,
}

/// A state with its new moves.
struct Place<'a, State> {
    state: &'a State,
    choosers: Vec<&'a Chooser>,
    /// The successor for each joint action, whose bit `n` is the action of chooser `n`.
    next: Vec<usize>,
}

impl<'a, O: Original> Variation<'a, O> {
    /// `None` if some state has nowhere to go among these.
    pub fn random(
        original: &'a O,
        states: &[&'a (&'a O::State, Vec<Chooser>)],
        random: &mut fastrand::Rng,
    ) -> Option<Self> {
        let mut places = Vec::new();
        for (index, (state, choosers)) in states.iter().copied().enumerate() {
            let follows = |&to: &usize| match original.is_final(state) {
                true => to == index,
                false => original.may_follow(state, states[to].0),
            };
            let targets: Vec<usize> = (0..states.len()).filter(follows).collect();
            let mut choosers: Vec<_> = choosers.iter().filter(|_| random.u8(..3) > 0).collect();
            while choosers.len() > MOST_CHOOSERS {
                choosers.remove(random.usize(..choosers.len()));
            }
            let next = (0..1 << choosers.len()).map(|_| random.choice(&targets).copied());
            places.push(Place { state: *state, next: next.collect::<Option<_>>()?, choosers });
        }
        let mut variation = Self { original, places, fairness: Vec::new() };
        let met: Vec<_> = states.iter().map(|(state, _)| original.fairness(state)).collect();
        let set = |condition: usize| variation.select(|index, _| met[index][condition]);
        variation.fairness = (0..met.first()?.len()).map(set).collect();
        Some(variation)
    }

    /// How much there is to draw.
    pub fn cost(&self) -> usize {
        self.places.iter().map(|place| place.next.len()).sum()
    }

    fn select(&self, wanted: impl Fn(usize, &Place<O::State>) -> bool) -> u8 {
        let chosen = self.places.iter().enumerate().filter(|(index, place)| wanted(*index, place));
        chosen.map(|(index, _)| 1 << index).sum()
    }

    pub fn case(&self, atoms: &[(String, &O::Atom)], first_holds: bool) -> Case {
        let mut case = Case { first_holds, states: Vec::new(), moves: Vec::new() };
        for (from, Place { state, choosers, next }) in self.places.iter().enumerate() {
            let literal = |(name, atom): &(String, &O::Atom)| match self.original.holds(atom, state)
            {
                true => name.clone(),
                false if name.contains(' ') => format!("¬({name})"),
                false => format!("¬{name}"),
            };
            let lines = atoms.iter().map(literal).chain([self.original.describe(state)]);
            case.states.push(lines.filter(|line| !line.is_empty()).collect());
            for (joint, &to) in next.iter().enumerate() {
                let actions = choosers.iter().enumerate();
                let actions = actions.map(|(bit, each)| each.actions[joint >> bit & 1].as_str());
                let label: Vec<_> = actions.filter(|action| !action.is_empty()).collect();
                case.moves.push((from, to, label.join(", ")));
            }
        }
        case
    }
}

fn has(set: u8, index: usize) -> bool {
    set >> index & 1 == 1
}

impl<O: Original> Game for Variation<'_, O> {
    type Set = u8;
    type Atom = O::Atom;

    fn all(&self) -> u8 {
        self.select(|_, _| true)
    }

    fn none(&self) -> u8 {
        0
    }

    fn initial(&self) -> u8 {
        self.all()
    }

    fn atom(&self, atom: &O::Atom) -> Result<u8, Stop> {
        Ok(self.select(|_, place| self.original.holds(atom, place.state)))
    }

    fn and(&self, left: &u8, right: &u8) -> Result<u8, Stop> {
        Ok(left & right)
    }

    fn or(&self, left: &u8, right: &u8) -> Result<u8, Stop> {
        Ok(left | right)
    }

    fn minus(&self, left: &u8, right: &u8) -> Result<u8, Stop> {
        Ok(left & !right)
    }

    fn is_empty(&self, set: &u8) -> bool {
        *set == 0
    }

    fn count(&self, set: &u8) -> BigUint {
        set.count_ones().into()
    }

    fn size(&self, _: &u8) -> usize {
        0
    }

    fn pre(&self, mover: Mover, target: &u8) -> Result<u8, Stop> {
        let is_ours = |chooser: &Chooser| match mover {
            Mover::Some => true,
            Mover::Every => false,
            Mover::Coalition(team) => chooser.agent.is_some_and(|agent| team.contains(agent)),
        };
        Ok(self.select(|_, Place { choosers, next, .. }| {
            let bits = choosers.iter().enumerate().filter(|(_, chooser)| is_ours(chooser));
            let ours: usize = bits.map(|(bit, _)| 1 << bit).sum();
            let forces = |choice: usize| {
                let mut replies = (0..next.len()).filter(|joint| joint & ours == choice & ours);
                replies.all(|joint| has(*target, next[joint]))
            };
            (0..next.len()).any(forces)
        }))
    }

    fn fairness(&self) -> &[u8] {
        &self.fairness
    }

    fn knows(&self, agents: &[AgentId], set: &u8) -> Result<u8, Stop> {
        Ok(self.select(|_, place| {
            let alike = self.select(|_, other| {
                agents.iter().all(|&agent| self.original.confuses(agent, place.state, other.state))
            });
            alike & !set == 0
        }))
    }

    fn green(&self, agent: AgentId) -> Result<u8, Stop> {
        Ok(self.select(|_, place| self.original.is_green(agent, place.state)))
    }

    fn paths(
        &self,
        formula: &Formula,
        path: NodeId,
        truth: bool,
        values: &[Option<u8>],
    ) -> Result<u8, Stop> {
        let successors: Vec<&[usize]> = self.places.iter().map(|place| &place.next[..]).collect();
        paths::starts(&successors, &self.fairness, formula, path, truth, values)
    }
}
