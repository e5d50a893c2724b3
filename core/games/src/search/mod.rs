//! Who wins a game that is too large to hold whole.

mod go;
mod lines;
mod proof;

use crate::explicit::Zobrist;
use crate::{limits, strategy};
use proof::Search;
use stepcheck_board::{Bits, Goal, Outcome, Record, Rules, Side, State, Transform};
use stepcheck_protocol::Watch;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Cost, Event, Solution, Value, Winner};

/// What can be said of a state without looking ahead, about one side forcing a win.
enum Judgement {
    Wins,
    Cannot,
    /// Guesses, both at least 1, at the work needed to prove it and to disprove it.
    Open {
        proof: u32,
        disproof: u32,
    },
}

fn judge<B: Bits>(rules: &Rules<B>, prover: Side, state: &State<B>) -> Judgement {
    match (rules.outcome(state), &rules.goal) {
        (Some(outcome), _) if outcome == Outcome::Won(prover) => Judgement::Wins,
        (Some(_), _) => Judgement::Cannot,
        (None, Goal::Line(lines)) => lines::judge(lines, prover, state),
        (None, _) => go::judge(rules, prover, state),
    }
}

/// The points on which a move is worth trying: no other can be better for the side to move.
fn candidates<B: Bits>(rules: &Rules<B>, state: &State<B>) -> B {
    match &rules.goal {
        Goal::Line(lines) => lines::candidates(lines, state),
        _ => rules.playable,
    }
}

/// Gives up, with no winner, after about twice `most` units of work for each side.
pub fn solve<B: Bits>(
    record: &Record,
    most: usize,
    explain: bool,
    solution: &mut Solution,
    cost: &mut Cost,
    watch: &mut Watch<Event>,
) -> Result<(), Stop> {
    let rules = record.rules.cast::<B>();
    let mut searches = Side::BOTH.map(|side| {
        Search::new(
            &rules,
            side,
            Zobrist::new(Transform::all(&rules, B::zero()), rules.grid.size()),
        )
    });
    solution.searched = true;
    let found = value(&mut searches, &record.state.cast(), most, watch);
    let (states, bytes) = searches
        .iter()
        .fold((0, 0), |(states, bytes), search| (states + search.len(), bytes + search.bytes()));
    *cost = Cost { states: states.to_string(), bytes: bytes as u64 };
    solution.value.winner = found?;
    if explain && solution.value.winner != Winner::Unknown {
        watch.emit(|| Event::Solved(solution.clone().into()));
        let mut modest = |state: &State| Value {
            winner: value(&mut searches, &state.cast(), limits::HINT_WORK, watch)
                .unwrap_or_default(),
            moves: None,
        };
        solution.moves = strategy::moves(&record.rules, &record.state, &mut modest);
        if let Some(winner) = solution.value.winner.side() {
            solution.line = searches[winner as usize].line(&record.state.cast());
        }
    }
    Ok(())
}

/// Runs both sides' searches in turn, with a doubling allowance of work: a win for either
/// is found long before the other's failure is.
fn value<B: Bits>(
    searches: &mut [Search<B>; 2],
    state: &State<B>,
    most: usize,
    watch: &mut Watch<Event>,
) -> Result<Winner, Stop> {
    let (mut open, mut allowance) = (Side::BOTH.to_vec(), 1000);
    while let Some(&last) = open.last() {
        for side in open.clone() {
            let room = limits::TABLE_BYTES.saturating_sub(searches[side.other() as usize].bytes());
            match searches[side as usize].decide(state, allowance, room, &watch.deadline)? {
                Some(true) => return Ok(Winner::of(side)),
                Some(false) => open.retain(|&other| other != side),
                None if side == last && allowance > most => return Ok(Winner::Unknown),
                None => watch.emit(|| {
                    Event::Progress(searches.iter().map(Search::len).sum::<usize>() as u64)
                }),
            }
        }
        allowance = if most == usize::MAX { (2 * allowance).min(200_000) } else { 2 * allowance };
    }
    Ok(Winner::Neither)
}
