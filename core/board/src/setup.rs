//! A game as the user describes it, and the checks that it could be played.

use crate::{Bits, Goal, Grid, Illegal, MAX_SIDE, Move, Point, Rules, Side, State};
use serde::{Deserialize, Serialize};

pub const MAX_MOVES: usize = 2000;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Game {
    #[default]
    Mnk,
    Go,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub game: Game,
    pub width: u8,
    pub height: u8,
    pub k: u8,
    pub komi: f64,
    /// The rows from the top, as in `X.O/.X./..O`; empty for an empty board.
    pub position: String,
    /// If not given: X in Go, and otherwise whoever is due.
    pub to_move: Option<Side>,
    /// Played from the position: points such as `b2`, or `pass`.
    pub moves: Vec<String>,
    /// Makes a game of Go a question of life and death about the stone on this point.
    pub target: Option<String>,
    /// The points on which that question is fought; all of them if empty.
    pub region: Vec<String>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            game: Game::Mnk,
            width: 3,
            height: 3,
            k: 3,
            komi: 0.5,
            position: String::new(),
            to_move: None,
            moves: Vec::new(),
            target: None,
            region: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum SetupError {
    BadSize { width: u8, height: u8, most: u8 },
    BadK { most: u8 },
    BadKomi,
    RowCount { found: usize, height: u8 },
    RowLength { row: usize, found: usize, width: u8 },
    BadStone { found: char },
    UnknownPoint { name: String },
    StoneCounts { x: u32, o: u32 },
    WrongTurn { due: Side },
    BothWon,
    PlayedOn { winner: Side },
    TwoWins { winner: Side },
    NoLiberty { point: String },
    NoTarget { point: String },
    IllegalMove { number: usize, name: String, why: Illegal },
    TooManyMoves { most: usize },
    NotSgf { detail: String },
}

/// A game that has been checked and played out.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub rules: Rules,
    /// Each move, with the state in which it was made.
    pub history: Vec<(State, Move)>,
    pub state: State,
}

impl Setup {
    pub fn record(&self) -> Result<Record, SetupError> {
        let (grid, mut state) = self.diagram()?;
        let rules = match self.game {
            Game::Mnk => self.line_rules(grid, &state)?,
            Game::Go => self.go_rules(grid, &state)?,
        };
        if self.moves.len() > MAX_MOVES {
            return Err(SetupError::TooManyMoves { most: MAX_MOVES });
        }
        let mut history = Vec::new();
        for name in &self.moves {
            let choice = if name.eq_ignore_ascii_case("pass") {
                Move::Pass
            } else {
                Move::Place(point(&rules.grid, name)?)
            };
            history.push((state, choice));
            let illegal =
                |why| SetupError::IllegalMove { number: history.len(), name: name.clone(), why };
            state = rules.play(&state, choice).map_err(illegal)?;
        }
        Ok(Record { rules, history, state })
    }

    /// The stones before any move, whether or not they could stand so.
    pub fn diagram(&self) -> Result<(Grid, State), SetupError> {
        let Self { width, height, .. } = *self;
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(SetupError::BadSize { width, height, most: MAX_SIDE });
        }
        let rows: Vec<&str> =
            self.position.split(['/', '\n']).map(str::trim).filter(|row| !row.is_empty()).collect();
        if !rows.is_empty() && rows.len() != usize::from(height) {
            return Err(SetupError::RowCount { found: rows.len(), height });
        }
        let mut state = State::<u128>::default();
        for (y, row) in rows.iter().enumerate() {
            let letters: Vec<char> = row.chars().filter(|letter| !letter.is_whitespace()).collect();
            if letters.len() != usize::from(width) {
                return Err(SetupError::RowLength { row: y + 1, found: letters.len(), width });
            }
            for (x, &found) in letters.iter().enumerate().filter(|(_, letter)| **letter != '.') {
                let side = found.to_string().parse().map_err(|_| SetupError::BadStone { found })?;
                state.set(y as u8 * width + x as u8, Some(side));
            }
        }
        let o_is_due = self.game != Game::Go
            && state.of(Side::X).count_ones() > state.of(Side::O).count_ones();
        state.turn = self.to_move.unwrap_or(if o_is_due { Side::O } else { Side::X });
        Ok((Grid::new(width, height), state))
    }

    fn line_rules(&self, grid: Grid, state: &State) -> Result<Rules, SetupError> {
        if !(1..=MAX_SIDE).contains(&self.k) {
            return Err(SetupError::BadK { most: MAX_SIDE });
        }
        let lines = grid.lines(self.k);
        // The points that all of a side's full lines share: its last move must be among them.
        let [x_won, o_won] = state.stones.map(|stones| {
            lines
                .iter()
                .copied()
                .filter(|line| line & !stones == 0)
                .reduce(|shared, line| shared & line)
        });
        let [x, o] = state.stones.map(u128::count_ones);
        let due = if x == o { Side::X } else { Side::O };
        let winner = if x_won.is_some() { Side::X } else { Side::O };
        match x_won.or(o_won) {
            _ if x != o && x != o + 1 => Err(SetupError::StoneCounts { x, o }),
            _ if state.turn != due => Err(SetupError::WrongTurn { due }),
            _ if x_won.is_some() && o_won.is_some() => Err(SetupError::BothWon),
            Some(_) if winner == due => Err(SetupError::PlayedOn { winner }),
            Some(0) => Err(SetupError::TwoWins { winner }),
            _ => Ok(Rules { playable: grid.all, grid, goal: Goal::Line(lines) }),
        }
    }

    fn go_rules(&self, grid: Grid, state: &State) -> Result<Rules, SetupError> {
        let empty = grid.all & !state.occupied();
        // The stones whose chains have a liberty among some points.
        let breathing = |liberties: u128| {
            state
                .stones
                .iter()
                .fold(0, |found, &stones| found | grid.flood(grid.beside(liberties), stones))
        };
        if let Some(stone) = (state.occupied() & !breathing(empty)).first() {
            return Err(SetupError::NoLiberty { point: grid.name(stone) });
        }
        let Some(name) = &self.target else {
            let goal = self
                .komi
                .is_finite()
                .then_some(Goal::Area { komi: self.komi })
                .ok_or(SetupError::BadKomi)?;
            return Ok(Rules { playable: grid.all, grid, goal });
        };
        let target = point(&grid, name)?;
        let defender =
            state.at(target).ok_or_else(|| SetupError::NoTarget { point: name.clone() })?;
        let marked: Vec<Point> =
            self.region.iter().map(|name| point(&grid, name)).collect::<Result<_, _>>()?;
        let region = if marked.is_empty() { grid.all } else { u128::of(marked) };
        // A chain with a liberty outside the region is safe. Any other may be captured, and its
        // points played on again.
        let playable = (region | state.occupied()) & !breathing(empty & !region);
        Ok(Rules { grid, goal: Goal::Capture { target, defender }, playable })
    }
}

fn point(grid: &Grid, name: &str) -> Result<Point, SetupError> {
    grid.named(name).ok_or_else(|| SetupError::UnknownPoint { name: name.to_owned() })
}
