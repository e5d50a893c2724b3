//! Tells two formulas apart on games with this one's positions, but other moves.
//!
//! What holds of every game of its kind is kept: the sides alternate, a finished game stays as it
//! is, and without captures each move adds stones, so that play must end.

use crate::atoms::{self, Atom};
use stepcheck_board::{Bits, Record, Rules, State};
use stepcheck_fixpoint::variations::{self, Chooser, Original};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::course::{Case, Mark};

/// The positions are taken from this many games of random moves, each at most so long.
const GAMES: usize = 200;
const MOST_MOVES: usize = 120;

/// A small game in which `answer` and `wanted` disagree, if one is found.
pub fn tell_apart(
    Record { rules, state, .. }: &Record,
    answer: &str,
    wanted: &str,
    deadline: &Deadline,
) -> Result<Option<Case>, Mark> {
    let formulas = [
        atoms::read(answer, rules).map_err(|error| Mark::Formula(error.fact))?,
        atoms::read(wanted, rules).map_err(|_| Mark::BadExercise)?,
    ];
    let (mut random, mut states) = (fastrand::Rng::with_seed(0), Vec::new());
    for _ in 0..GAMES {
        let play = |state: &State| match rules.outcome(state) {
            Some(_) => None,
            None => random.choice(rules.moves(state)).map(|(_, next)| next),
        };
        states.extend(std::iter::successors(Some(*state), play).take(MOST_MOVES));
    }
    variations::tell_apart(&Positions(rules), &states, &formulas, deadline)
        .map_err(|_| Mark::Undecided)
}

struct Positions<'a>(&'a Rules);

impl Original for Positions<'_> {
    type Atom = Atom;
    type State = State;

    fn holds(&self, atom: &Atom, state: &State) -> bool {
        atom.holds(self.0, state)
    }

    fn choosers(&self, state: &State) -> Vec<Chooser> {
        let (agent, name) = (Some(atoms::agent(state.turn)), state.turn.to_string());
        let mover = Chooser { agent, actions: [name.clone(), name] };
        if self.is_final(state) { Vec::new() } else { vec![mover] }
    }

    fn describe(&self, state: &State) -> String {
        state.rows(&self.0.grid)
    }

    fn is_final(&self, state: &State) -> bool {
        self.0.outcome(state).is_some()
    }

    fn may_follow(&self, from: &State, to: &State) -> bool {
        let stones = |state: &State| state.occupied().points().count();
        from.turn != to.turn && (self.0.is_go() || stones(to) > stones(from))
    }
}
