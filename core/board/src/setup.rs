//! A game as the user describes it, and the checks that it could be played.

use crate::enclosure::{self, Enclosure};
use crate::{
    Bits, Goal, Grid, Illegal, MAX_SIDE, Move, Point, Points, Rules, Side, State, Variations,
    Window,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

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

impl Game {
    pub fn longest_side(self) -> u8 {
        if self == Self::Go { MAX_SIDE } else { 9 }
    }
}

/// An exercise is known by a hash of this, so the later fields are left out where they say nothing.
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
    /// Empty points that are taken to be the attacker's, to close the gaps in its wall.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plugs: Vec<String>,
    /// The target is our guess: nobody has marked it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub proposed: bool,
    /// How many of the moves have been played; all of them if not given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<usize>,
    /// What a file says of the position.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// The letters by which it names points.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub letters: BTreeMap<String, String>,
    /// A file's own solution, from the position.
    #[serde(skip_serializing_if = "Variations::is_empty")]
    pub variations: Variations,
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
            plugs: Vec::new(),
            proposed: false,
            played: None,
            comment: String::new(),
            letters: BTreeMap::new(),
            variations: Variations::default(),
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
    EmptySgf,
    SgfCutShort,
    NoSuchGame { number: usize, count: usize },
}

/// A game that has been checked and played out.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub rules: Rules,
    /// Each move, with the state in which it was made.
    pub history: Vec<(State, Move)>,
    pub state: State,
}

impl Record {
    /// A whole game of Go on a board over 9x9, which no engine even tries. It is not scored at its
    /// end either, since players leave dead stones on the board and our rules would count them.
    pub fn is_too_large(&self) -> bool {
        self.rules.stake().is_none() && self.rules.grid.size() > 81
    }
}

impl Setup {
    pub fn played_moves(&self) -> &[String] {
        self.played.and_then(|count| self.moves.get(..count)).unwrap_or(&self.moves)
    }

    /// Goes to the position after so many of the moves.
    pub fn go_to(&mut self, count: usize) {
        self.played = (count < self.moves.len()).then_some(count);
    }

    /// Plays on from the position on show. A move other than the record's next ends the record.
    pub fn play(&mut self, name: String) {
        let count = self.played_moves().len();
        if self.moves.get(count) != Some(&name) {
            self.moves.truncate(count);
            self.moves.push(name);
        }
        self.go_to(count + 1);
    }

    /// Makes `state` the starting position. A file's solution is kept only if that is no change.
    pub fn restart(&mut self, grid: &Grid, mut state: State) {
        let plugs = grid.all_named(&self.plugs);
        state.stones = state.stones.map(|stones| stones & !plugs);
        if let Some(record) = self.record().ok().filter(|_| !self.region.is_empty()) {
            // The points of captured stones are in the region too.
            let (old, freed) =
                (&record.rules.grid, record.rules.playable & !record.state.occupied());
            self.region = old.names(old.all_named(&self.region) | freed);
        }
        if !self.diagram().is_ok_and(|(_, start)| start == state) {
            (self.variations, self.letters) = Default::default();
        }
        (self.position, self.moves, self.played) = (state.rows(grid), Vec::new(), None);
        self.to_move = (self.game == Game::Go).then_some(state.turn);
    }

    /// Puts the stone on this point at stake, in the region that the attacker's wall encloses.
    pub fn aim_at(&mut self, name: &str) -> Result<(), SetupError> {
        let (grid, state) = self.diagram()?;
        let target = point(&grid, name)?;
        let Enclosure { region, plugs, .. } = enclosure::of(&grid, &state, target)
            .ok_or_else(|| SetupError::NoTarget { point: name.into() })?;
        (self.target, self.proposed) = (Some(grid.name(target)), false);
        (self.region, self.plugs) = (grid.names(region), grid.names(plugs));
        Ok(())
    }

    /// The part of the board to show: for a problem, where its stones are.
    pub fn window(&self, grid: &Grid) -> Window {
        let whole = grid.window(grid.all, 0);
        let Some((_, start)) = self.diagram().ok().filter(|_| self.is_cropped()) else {
            return whole;
        };
        let fought = grid.all_named(self.region.iter().chain(&self.plugs).chain(&self.target));
        let all = grid.window(fought | start.occupied(), 1);
        // In a whole game, most stones have nothing to do with it.
        let Window { columns, rows } =
            if all.size() > 13 * 13 { grid.window(fought, 3) } else { all };
        // An edge that is near is part of the problem.
        let widened = |span: Range<u8>, side: u8| {
            (if span.start <= 2 { 0 } else { span.start })..if span.end + 2 >= side {
                side
            } else {
                span.end
            }
        };
        Window { columns: widened(columns, grid.width), rows: widened(rows, grid.height) }
    }

    fn is_cropped(&self) -> bool {
        self.game == Game::Go && self.target.is_some() && !self.region.is_empty()
    }

    pub fn record(&self) -> Result<Record, SetupError> {
        let (grid, mut state) = self.diagram()?;
        let rules = match self.game {
            Game::Mnk => self.line_rules(grid, &state)?,
            Game::Go => self.go_rules(grid, &mut state)?,
        };
        if self.moves.len() > MAX_MOVES {
            return Err(SetupError::TooManyMoves { most: MAX_MOVES });
        }
        let mut history = Vec::new();
        for name in self.played_moves() {
            let choice = rules.named(name).ok_or_else(|| unknown(name))?;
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
        let most = self.game.longest_side();
        if ![width, height].iter().all(|side| (1..=most).contains(side)) {
            return Err(SetupError::BadSize { width, height, most });
        }
        let rows: Vec<&str> =
            self.position.split(['/', '\n']).map(str::trim).filter(|row| !row.is_empty()).collect();
        if !rows.is_empty() && rows.len() != usize::from(height) {
            return Err(SetupError::RowCount { found: rows.len(), height });
        }
        let (grid, mut state) = (Grid::new(width, height), State::<Points>::default());
        for (y, row) in rows.iter().enumerate() {
            let letters: Vec<char> = row.chars().filter(|letter| !letter.is_whitespace()).collect();
            if letters.len() != usize::from(width) {
                return Err(SetupError::RowLength { row: y + 1, found: letters.len(), width });
            }
            for (x, &found) in letters.iter().enumerate().filter(|(_, letter)| **letter != '.') {
                let side = found.to_string().parse().map_err(|_| SetupError::BadStone { found })?;
                state.set(grid.point(x as u8, y as u8), Some(side));
            }
        }
        let o_is_due =
            self.game != Game::Go && state.of(Side::X).count() > state.of(Side::O).count();
        state.turn = self.to_move.unwrap_or(if o_is_due { Side::O } else { Side::X });
        Ok((grid, state))
    }

    fn line_rules(&self, grid: Grid, state: &State) -> Result<Rules, SetupError> {
        let most = self.game.longest_side();
        if !(1..=most).contains(&self.k) {
            return Err(SetupError::BadK { most });
        }
        let lines = grid.lines(self.k);
        // The points that all of a side's full lines share: its last move must be among them.
        let [x_won, o_won] = state.stones.map(|stones| {
            lines
                .iter()
                .copied()
                .filter(|line| !line.meets(!stones))
                .reduce(|shared, line| shared & line)
        });
        let [x, o] = state.stones.map(Points::count);
        let due = if x == o { Side::X } else { Side::O };
        let winner = if x_won.is_some() { Side::X } else { Side::O };
        match x_won.or(o_won) {
            _ if x != o && x != o + 1 => Err(SetupError::StoneCounts { x, o }),
            _ if state.turn != due => Err(SetupError::WrongTurn { due }),
            _ if x_won.is_some() && o_won.is_some() => Err(SetupError::BothWon),
            Some(_) if winner == due => Err(SetupError::PlayedOn { winner }),
            Some(shared) if shared.is_empty() => Err(SetupError::TwoWins { winner }),
            _ => Ok(Rules { playable: grid.all, grid, goal: Goal::Line(lines) }),
        }
    }

    /// Also puts the plugs on the board.
    fn go_rules(&self, grid: Grid, state: &mut State) -> Result<Rules, SetupError> {
        let points = |names: &[String]| {
            names
                .iter()
                .map(|name| point(&grid, name))
                .collect::<Result<Vec<_>, _>>()
                .map(Points::of)
        };
        let goal = match &self.target {
            Some(name) => {
                let target = point(&grid, name)?;
                let defender =
                    state.at(target).ok_or_else(|| SetupError::NoTarget { point: name.clone() })?;
                let plugs = points(&self.plugs)? & !state.occupied();
                state.stones[defender.other() as usize] |= plugs;
                Goal::Capture { target, defender }
            }
            None if self.komi.is_finite() => Goal::Area { komi: self.komi },
            None => return Err(SetupError::BadKomi),
        };
        let empty = grid.all & !state.occupied();
        // The stones whose chains have a liberty among some points.
        let breathing = |liberties: Points| {
            Points::union(state.stones.map(|stones| grid.flood(grid.beside(liberties), stones)))
        };
        if let Some(stone) = (state.occupied() & !breathing(empty)).first() {
            return Err(SetupError::NoLiberty { point: grid.name(stone) });
        }
        let is_whole = self.target.is_none() || self.region.is_empty();
        let region = if is_whole { grid.all } else { points(&self.region)? };
        // A chain with a liberty outside the region is safe. Any other may be captured, and its
        // points played on again.
        let playable = (region | state.occupied()) & !breathing(empty & !region);
        Ok(Rules { grid, goal, playable })
    }
}

fn point(grid: &Grid, name: &str) -> Result<Point, SetupError> {
    grid.named(name).ok_or_else(|| unknown(name))
}

fn unknown(name: &str) -> SetupError {
    SetupError::UnknownPoint { name: name.to_owned() }
}
