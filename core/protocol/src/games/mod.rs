//! Board games: m,n,k and Go.

mod diagram;
mod life;

pub use diagram::{
    Diagram, DiagramNode, Entry, Header, Level, Pattern, Patterns, Target, Test, Trail,
};
pub use life::{Difference, Dispute, Fate, Life, Try};

use crate::fixpoint::{Formula, FormulaError, Iteration, NodeId, Stop};
use crate::{Analysis, Fact, FactParts, Kind};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use stepcheck_board::{Illegal, Move, Setup, SetupError, Side, State, Symmetry};

#[derive(Clone, PartialEq)]
pub struct Games;

impl Analysis for Games {
    const KIND: Kind = Kind::Games;
    type Request = Request;
    type Refusal = Refusal;
    type Event = Event;
    type Report = Report;
    type Query = Query;
    type Answer = Answer;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub setup: Setup,
    /// An ATL formula.
    pub source: String,
    pub method: Method,
    /// Whether the explicit engine merges symmetric states.
    pub symmetry: bool,
    /// Also count states, classes and legal boards.
    pub count: bool,
    /// Also find the value of each move, a best line and the margins, as a listener always gets.
    pub explain: bool,
    /// Keep at a game that is beyond reach, where otherwise only a brief search is made.
    pub persevere: bool,
    /// The side that the page plays by the strategy.
    pub opponent: Option<Side>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            setup: Setup::default(),
            source: "<<X>> F win".into(),
            method: Method::Auto,
            symmetry: true,
            count: false,
            explain: false,
            persevere: false,
            opponent: None,
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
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
pub enum Method {
    /// The proof search, and on a small game the explicit engine, with BDDs for the rounds on show.
    Auto,
    Bdd,
    /// The game automaton, or a proof search where that would be too large.
    Explicit,
    /// BDDs over the automaton, once symmetry has reduced it.
    Quotient,
    /// The proof search, whatever the size.
    Search,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Refusal {
    Setup(SetupError),
    Formula(FormulaError),
}

impl Fact for Refusal {
    const TOPIC: &'static str = "games-error";

    fn parts(&self) -> FactParts {
        match self {
            Self::Setup(error) => error.parts(),
            Self::Formula(error) => error.parts(),
        }
    }
}

impl Fact for SetupError {
    const TOPIC: &'static str = "games-setup";
}

impl Fact for Illegal {
    const TOPIC: &'static str = "games-illegal";
}

impl Fact for Symmetry {
    const TOPIC: &'static str = "games-symmetry";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Opening(Box<Opening>),
    /// How many states have been met so far.
    Progress(u64),
    /// The answer is known, though rounds may still be to come.
    Solved(Box<Solution>),
    /// More is known of a life-and-death problem.
    Life(Box<Life>),
    /// The rounds that follow are over this many states.
    Arena(Arena),
    Round(Iteration),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub formula: Formula,
    /// The position under each symmetry that the formula allows.
    pub orbit: Vec<Image>,
    /// The index of the image with the least hash.
    pub representative: usize,
    /// The first moves of the game, breadth first from the position.
    pub folding: Vec<FoldNode>,
    /// The game is so large that the answer may well be "unknown".
    pub beyond_reach: bool,
    /// The explicit engine would build it whole, if asked to.
    pub buildable: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub symmetry: Symmetry,
    pub state: State,
    pub hash: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoldNode {
    pub state: State,
    pub successors: Vec<usize>,
    /// The earlier node of the same orbit, and the symmetry that takes this one to it.
    pub twin: Option<(usize, Symmetry)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    pub states: String,
    /// Each state stands for a whole orbit.
    pub reduced: bool,
    /// Its sets are BDDs.
    pub symbolic: bool,
    /// The moves by which a round can be opened up; none unless its sets are BDDs of boards.
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Winner {
    First,
    Second,
    Neither,
    #[default]
    Unknown,
}

impl Winner {
    pub fn of(side: Side) -> Self {
        if side == Side::X { Self::First } else { Self::Second }
    }

    pub fn side(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| Self::of(side) == self)
    }
}

/// Who can force a win from a state, and in how many moves of both sides if that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value {
    pub winner: Winner,
    pub moves: Option<u32>,
}

impl Value {
    /// Greater for what `side` would rather have: a quick win, else no loss, else a slow one.
    pub fn appeal(self, side: Side) -> i64 {
        let nearness = i64::from(u32::MAX - self.moves.unwrap_or(0));
        match self.winner.side() {
            Some(winner) if winner == side => nearness,
            Some(_) => -nearness,
            None => -i64::from(self.winner == Winner::Unknown),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub value: Value,
    /// Whether the formula holds in the position.
    pub holds: Option<bool>,
    /// It was found by proof search, so it has no rounds and no distances.
    pub searched: bool,
    /// Each legal move, with the value of the state that it leads to.
    pub moves: Vec<(Move, Value)>,
    /// Best play by both sides, to the end of the game or until a state repeats.
    pub line: Vec<Move>,
    /// In Go, the margin that X can force, and the one that O can hold it to.
    pub margins: Option<(i32, i32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub solution: Solution,
    pub life: Option<Life>,
    /// Why something is unknown or missing.
    pub stop: Option<Stop>,
    /// Both engines decided the formula, and agree.
    pub confirmed: bool,
    pub states: Option<String>,
    pub classes: Option<String>,
    pub legal_boards: Option<String>,
    pub cost: Cost,
}

/// What the engine that found the answer held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub states: String,
    pub bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// Z(round) of a sub-formula, or a part of the Pre from which it is made.
    Set { node: NodeId, round: u32, part: Option<Part> },
    /// Boards that Z(round) has gained or lost.
    Round { node: NodeId, round: u32 },
    /// Boards on which to follow the Pre from which Z(round) is made.
    Pre { node: NodeId, round: u32 },
    /// Solves the position, or the empty board of this size, for the table of costs.
    Cost { size: Option<(u8, u8)>, method: Method, symmetry: bool },
}

/// The sets that one Pre goes through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Target,
    /// The states from which this move leads into the target.
    Preimage(Move),
    /// The states of Pre in which this side is to move.
    Turn(Side),
    Pre,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Set(Box<SetView>),
    Round(Box<RoundView>),
    /// For X to move, and for O.
    Pre(Box<[Turn; 2]>),
    Cost(Cost),
    Unavailable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetView {
    pub states: String,
    pub diagram: Option<Rc<Diagram>>,
    /// The position's own bit for each level of the diagram.
    pub position: Vec<bool>,
    pub has_position: bool,
    /// Of the states gained or lost in this round; if there are none, of the whole set.
    pub patterns: Option<Patterns>,
}

/// What a Pre asks of the states in which one side is to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// One move into the target is enough. Otherwise every move must lead there.
    pub chooses: bool,
    pub example: Option<Sample>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundView {
    /// Some of the states gained or lost in this round.
    pub changed: Vec<Sample>,
    /// Some that could have been, and were not.
    pub unchanged: Vec<State>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub state: State,
    /// Its bit for each level of the diagram.
    pub bits: Vec<bool>,
    /// Each move, and whether it leads into the set of the round before.
    pub moves: Vec<(Move, bool)>,
}
