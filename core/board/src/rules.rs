//! Which moves there are, and who has won.
//!
//! Go has area scoring with no removal of dead stones, no suicide, and simple ko. Two passes in a
//! row end it, and endless play wins for nobody. In life and death the defender must pass first:
//! an attacker who passes, say because a ko forbids its move, has not yet given up.

use crate::{Bits, Chains, Grid, Move, Point, Points, Side, State};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Rules<B = Points> {
    pub grid: Grid<B>,
    pub goal: Goal<B>,
    /// Nothing changes outside these points.
    pub playable: B,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Goal<B = Points> {
    /// To fill one of these lines.
    Line(Vec<B>),
    /// X wins if its margin exceeds komi, and O if it is below.
    Area { komi: f64 },
    /// To capture the defender's stone on `target`. The defender wins if the game ends first.
    Capture { target: Point, defender: Side },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Side),
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
pub enum Illegal {
    GameOver,
    Occupied,
    Suicide,
    Ko,
    OutsideRegion,
    NoPassing,
}

impl<B: Bits> Rules<B> {
    /// Whether stones are captured and players may pass. Otherwise a move only adds a stone.
    pub fn is_go(&self) -> bool {
        match self.goal {
            Goal::Line(_) => false,
            Goal::Area { .. } | Goal::Capture { .. } => true,
        }
    }

    /// The stone at stake and its owner, in life and death.
    pub fn stake(&self) -> Option<(Point, Side)> {
        match self.goal {
            Goal::Capture { target, defender } => Some((target, defender)),
            Goal::Line(_) | Goal::Area { .. } => None,
        }
    }

    /// The count of passes once the side has passed.
    pub fn passes_after(&self, side: Side, passes: u8) -> u8 {
        let attacks = self.stake().is_some_and(|(_, defender)| side != defender);
        if attacks && passes == 0 { 0 } else { passes + 1 }
    }

    /// `None` while the game goes on.
    pub fn outcome(&self, state: &State<B>) -> Option<Outcome> {
        match self.goal {
            Goal::Line(ref lines) => {
                let mover = state.turn.other();
                let won = lines.iter().any(|&line| (line & !state.of(mover)).is_empty());
                won.then_some(Outcome::Won(mover))
                    .or((state.occupied() == self.grid.all).then_some(Outcome::Drawn))
            }
            Goal::Area { komi } => {
                (state.passes == 2).then(|| Outcome::by_margin(self.margin(state), komi))
            }
            Goal::Capture { target, defender } if state.of(defender).has(target) => {
                (state.passes == 2).then_some(Outcome::Won(defender))
            }
            Goal::Capture { defender, .. } => Some(Outcome::Won(defender.other())),
        }
    }

    /// X's area less O's. An empty point that reaches both colours cancels out.
    pub fn margin(&self, state: &State<B>) -> i32 {
        let empty = self.grid.all & !state.occupied();
        let [x, o] = state.stones.map(|stones| self.grid.flood(stones, stones | empty).count());
        x as i32 - o as i32
    }

    pub fn play(&self, state: &State<B>, choice: Move) -> Result<State<B>, Illegal> {
        match choice {
            _ if self.outcome(state).is_some() => Err(Illegal::GameOver),
            Move::Pass => self.is_go().then(|| self.pass(state)).ok_or(Illegal::NoPassing),
            Move::Place(point) if state.occupied().has(point) => Err(Illegal::Occupied),
            Move::Place(point) if !self.playable.has(point) => Err(Illegal::OutsideRegion),
            Move::Place(point) => self.place(state, self.chains(state).as_ref(), point),
        }
    }

    /// Visits every move of a game that is not over, with the state that it leads to.
    #[inline]
    pub fn for_each_move(&self, state: &State<B>, mut visit: impl FnMut(Move, State<B>)) {
        let chains = self.chains(state);
        for point in (self.playable & !state.occupied()).points() {
            if let Ok(next) = self.place(state, chains.as_ref(), point) {
                visit(Move::Place(point), next);
            }
        }
        if self.is_go() {
            visit(Move::Pass, self.pass(state));
        }
    }

    /// A move by the name that [`Move::name`] gives it.
    pub fn named(&self, name: &str) -> Option<Move> {
        let pass = name.trim().eq_ignore_ascii_case("pass").then_some(Move::Pass);
        pass.or_else(|| self.grid.named(name).map(Move::Place))
    }

    pub fn moves(&self, state: &State<B>) -> Vec<(Move, State<B>)> {
        let mut moves = Vec::new();
        if self.outcome(state).is_none() {
            self.for_each_move(state, |choice, next| moves.push((choice, next)));
        }
        moves
    }

    pub fn cast<C: Bits>(&self) -> Rules<C> {
        let goal = match self.goal {
            Goal::Line(ref lines) => Goal::Line(lines.iter().map(|line| line.cast()).collect()),
            Goal::Area { komi } => Goal::Area { komi },
            Goal::Capture { target, defender } => Goal::Capture { target, defender },
        };
        Rules {
            grid: Grid::new(self.grid.width, self.grid.height),
            goal,
            playable: self.playable.cast(),
        }
    }

    fn chains(&self, state: &State<B>) -> Option<Chains<B>> {
        self.is_go().then(|| Chains::of(&self.grid, state))
    }

    fn pass(&self, state: &State<B>) -> State<B> {
        let passes = self.passes_after(state.turn, state.passes);
        State { turn: state.turn.other(), passes, ko: None, ..*state }
    }

    #[inline]
    fn place(
        &self,
        state: &State<B>,
        chains: Option<&Chains<B>>,
        point: Point,
    ) -> Result<State<B>, Illegal> {
        let mut next =
            State { stones: state.stones, turn: state.turn.other(), passes: 0, ko: None };
        let Some(mut chains) = chains.cloned() else {
            next.stones[state.turn as usize] |= B::only(point);
            return Ok(next);
        };
        if state.ko == Some(point) {
            return Err(Illegal::Ko);
        }
        let captured = chains.play(&self.grid, state.turn, point, |_, _| {});
        if chains.pseudo_liberties(point) == 0 {
            return Err(Illegal::Suicide);
        }
        // Among enemy stones alone, the new stone's one liberty is the point that it took.
        let surrounded = (self.grid.neighbours(point) & !state.of(next.turn)).is_empty();
        next.ko = captured.first().filter(|_| surrounded && captured.count() == 1);
        Ok(State { stones: chains.stones, ..next })
    }
}

impl Outcome {
    pub fn by_margin(margin: i32, komi: f64) -> Self {
        match f64::from(margin) - komi {
            lead if lead > 0.0 => Self::Won(Side::X),
            lead if lead < 0.0 => Self::Won(Side::O),
            _ => Self::Drawn,
        }
    }
}

impl<B: Bits> Grid<B> {
    /// Every `length` points in a row, a column or a diagonal.
    pub fn lines(&self, length: u8) -> Vec<B> {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        let line = |start: Point, (dx, dy): (i32, i32)| {
            let (x, y) = self.place(start);
            let places = (0..i32::from(length))
                .map(|step| (i32::from(x) + step * dx, i32::from(y) + step * dy));
            let points = places.map(|(x, y)| {
                ((0..width).contains(&x) && y < height).then_some((y * width + x) as Point)
            });
            points.collect::<Option<Vec<_>>>().map(B::of)
        };
        let starts = self
            .all
            .points()
            .flat_map(|start| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|way| line(start, way)));
        let mut lines: Vec<B> = starts.flatten().collect();
        lines.dedup();
        lines
    }
}
