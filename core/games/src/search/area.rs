//! What the proof search knows about a whole game of Go: which points a side is sure to have.

use super::contest::{Contest, Judgement, Position, Steering, Symmetries, Terms};
use super::goban::Goban;
use stepcheck_board::{Bits, Move, Outcome, Rules, Side, State, Transform};

/// With more stones than this, a position's mirror image is hardly ever met.
const SYMMETRIC_STONES: u32 = 8;

pub struct Area<B> {
    rules: Rules<B>,
    goban: Goban<B>,
    symmetries: Symmetries<B>,
    komi: f64,
    edge: B,
}

impl<B: Bits> Area<B> {
    pub fn new(rules: Rules<B>, komi: f64) -> Self {
        let grid = rules.grid.clone();
        Self {
            symmetries: Symmetries(Transform::all(&rules, B::none()), SYMMETRIC_STONES),
            edge: grid.edge(),
            goban: Goban { playable: grid.all, anchors: [B::none(); 2], grid },
            rules,
            komi,
        }
    }

    fn count_now(&self, position: &Position<B>) -> Outcome {
        Outcome::by_margin(self.rules.margin(&position.state()), self.komi)
    }

    /// How many points the side can make its own, whatever the other does.
    ///
    /// It has its safe stones and their eyes. A stone beside those is safe too, so it can fill any
    /// region from the outside, and has all of one in which that leaves no room for two eyes. Of
    /// the other empty points beside its safe stones it gets every second one.
    fn sure_points(&self, position: &Position<B>, side: Side) -> u32 {
        let (goban, grid, own) = (&self.goban, &self.goban.grid, position.of(side));
        let (safe, eyes) = goban.safe(own, side, grid.all);
        if safe.is_empty() {
            return 0;
        }
        let (rest, near) = (grid.all & !safe & !eyes, grid.beside(safe));
        // A stone of its own there, or the end of a board one point wide, could make a ko.
        let is_cramped = |&region: &B| {
            goban.is_one_eye(region & !near)
                && !region.meets(own)
                && grid.width.min(grid.height) > 1
        };
        let sure = safe | eyes | B::union(grid.parts(rest).filter(is_cramped));
        let shared = (near & !sure & goban.empty(position)).count();
        sure.count() + (shared + u32::from(position.turn == side)) / 2
    }

    /// A guess at how well the side stands: liberties and eyes count for it, and being in many
    /// pieces or in atari against it.
    fn strength(&self, position: &Position<B>, side: Side) -> i32 {
        let (goban, grid, is_to_move) = (&self.goban, &self.goban.grid, position.turn == side);
        let (own, other, empty) =
            (position.of(side), position.of(side.other()), goban.empty(position));
        let liberties = grid.beside(own) & empty;
        let eyes = liberties & !grid.beside(grid.all & !own) & !goban.false_eyes(other, self.edge);
        let weakness = |chain: B| match (grid.beside(chain) & empty).without_first().is_empty() {
            true if is_to_move => 63,
            true => 25 + 9 * chain.count(),
            false => 25,
        };
        let assets = 18 * liberties.count() + 8 * eyes.count().min(2) + 16 * u32::from(is_to_move);
        assets as i32 - grid.parts(own).map(weakness).sum::<u32>() as i32
    }
}

impl<B: Bits> Contest<B> for Area<B> {
    fn position(&self, state: &State, terms: Terms) -> Position<B> {
        self.symmetries.least(Position::new(state.cast(), terms))
    }

    fn candidates(&self, position: &Position<B>) -> (B, bool) {
        (self.goban.empty(position) & !B::of(position.ko), true)
    }

    fn play(&self, position: &Position<B>, choice: Move) -> Option<Position<B>> {
        let next = match choice {
            Move::Place(point) => self.goban.place(position, point)?,
            Move::Pass => position.after_pass(position.passes + 1),
        };
        Some(self.symmetries.least(next))
    }

    fn judge(&self, position: &Position<B>, prover: Side) -> Judgement {
        let (mover, count) =
            (position.turn, (position.passes > 0).then(|| self.count_now(position)));
        match count {
            Some(Outcome::Won(side)) if side == mover || position.passes == 2 => {
                return Judgement::Won(side);
            }
            Some(Outcome::Drawn) if position.passes == 2 => return Judgement::Cannot,
            _ => {}
        }
        // The owner needs time to clear its points, which a ko or a final pass could deny.
        let has_time = |&side: &Side| {
            position.ko.is_none()
                && (side == mover || count.is_none_or(|it| it == Outcome::Won(side)))
        };
        for side in Side::BOTH.into_iter().filter(has_time) {
            let sure = self.sure_points(position, side) as i32;
            let lead = 2 * sure - i32::from(self.goban.grid.size());
            match Outcome::by_margin(if side == Side::X { lead } else { -lead }, self.komi) {
                _ if sure == 0 => {}
                Outcome::Won(winner) if winner == side => return Judgement::Won(side),
                Outcome::Drawn if side != prover => return Judgement::Cannot,
                _ => {}
            }
        }
        let lead = self.strength(position, prover) - self.strength(position, prover.other());
        Judgement::guess(lead)
    }

    /// Pass while ahead on the board, and otherwise add to the safe stones.
    fn progress(&self, position: &Position<B>, winner: Side) -> u32 {
        if position.passes > 0 && self.count_now(position) == Outcome::Won(winner) {
            return u32::MAX;
        }
        self.goban.safe(position.of(winner), winner, self.goban.grid.all).0.count()
    }

    fn steering(&self) -> Steering {
        Steering { killer: 0.17, share: 3.0, slack: [2.8, 1.5] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;
    use stepcheck_board::{Game, Setup};

    /// Every state, with the margins that X and O can each force the game to end with.
    fn margins(rules: &Rules<u32>) -> Vec<(State<u32>, [i32; 2])> {
        let (mut states, mut edges) = (vec![State::default()], Vec::<Vec<usize>>::new());
        let mut indices = HashMap::from([(states[0], 0)]);
        while let Some(&state) = states.get(edges.len()) {
            let index = |(_, next)| {
                *indices.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                })
            };
            edges.push(rules.moves(&state).into_iter().map(index).collect());
        }
        let [x, o] = [(Side::X, 1), (Side::O, -1)].map(|(side, sign)| {
            let (mut forced, mut before) = (vec![-100; states.len()], Vec::new());
            while forced != before {
                before.clone_from(&forced);
                for (at, state) in states.iter().enumerate().rev() {
                    let next = edges[at].iter().map(|&next| forced[next]);
                    let best = if state.turn == side { next.max() } else { next.min() };
                    forced[at] = best.unwrap_or_else(|| sign * rules.margin(state));
                }
            }
            forced
        });
        states.into_iter().zip(x.into_iter().zip(o).map(|(x, o)| [x, o])).collect()
    }

    #[test]
    fn every_move_and_judgement_on_small_boards_is_right() {
        let more = std::env::var("STEPCHECK_ROUNDS").map(|_| [(4, 3), (6, 2), (7, 2)]);
        for (width, height) in
            [(8, 1), (3, 3), (5, 2)].into_iter().chain(more.into_iter().flatten())
        {
            let setup = Setup { game: Game::Go, width, height, ..Setup::default() };
            let mut area = Area::new(setup.record().unwrap().rules.cast::<u32>(), 0.0);
            for (state, forced) in margins(&area.rules) {
                let position = Position::new(state, Terms::default());
                for (choice, next) in area.rules.moves(&state) {
                    assert_eq!(
                        area.play(&position, choice),
                        Some(area.position(&next.cast(), position.terms))
                    );
                }
                // The hardest komi for each side: it just fails to win, and it just fails to draw.
                for (side, sign) in [(Side::X, 1.0), (Side::O, -1.0)] {
                    let (own, other) = (forced[side as usize], forced[side.other() as usize]);
                    area.komi = sign * f64::from(own);
                    let judged = area.judge(&position, side);
                    assert!(!matches!(judged, Judgement::Won(it) if it == side), "{state:?}");
                    area.komi = -sign * f64::from(other - 1);
                    let judged = area.judge(&position, side.other());
                    assert!(!matches!(judged, Judgement::Cannot), "{state:?}");
                }
            }
        }
    }
}
