//! From the value of each state to the moves that a player should make.

use crate::limits;
use stepcheck_board::{Move, Rules, State};
use stepcheck_protocol::games::Value;

/// Each legal move, with the value of the state that it leads to.
pub fn moves(
    rules: &Rules,
    state: &State,
    mut value: impl FnMut(&State) -> Value,
) -> Vec<(Move, Value)> {
    rules.moves(state).into_iter().map(|(choice, next)| (choice, value(&next))).collect()
}

/// Best play by both sides, until the game ends or a state comes round again. Among equal moves
/// it takes one that closes a cycle, since that is what explains a game that nobody wins.
pub fn line(rules: &Rules, start: &State, mut value: impl FnMut(&State) -> Value) -> Vec<Move> {
    let (mut seen, mut line) = (vec![*start], Vec::new());
    while let Some(state) = seen.last().copied().filter(|_| line.len() < limits::LINE_MOVES) {
        let options = rules.moves(&state).into_iter().rev();
        let Some((choice, next)) = options.max_by_key(|(_, next)| {
            (value(next).appeal(state.turn), seen.contains(next), next.passes)
        }) else {
            break;
        };
        line.push(choice);
        if seen.contains(&next) {
            break;
        }
        seen.push(next);
    }
    line
}
