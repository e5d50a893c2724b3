//! Runs of a C program. A step is the moment before a statement, or before the rest of one that a
//! call has returned to. The last is the end of the run.

use crate::c::{Check, Checks, Error, Fault, Limit, Notice, Program, Witness};
use crate::{Diagnostic, IntModel, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq)]
pub struct Run;

impl crate::Analysis for Run {
    const KIND: crate::Kind = crate::Kind::Run;
    type Request = Request;
    type Refusal = Error;
    type Event = ();
    type Report = Report;
    type Query = Query;
    type Answer = Moment;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    #[serde(flatten)]
    pub program: Program,
    pub malloc_may_fail: bool,
    pub stdin: String,
    /// A link that does not say has its input in a file.
    #[serde(default, skip_serializing_if = "Keyboard::is_off")]
    pub keyboard: Keyboard,
    pub ints: IntModel,
    pub checks: Checks,
    /// Replays an analysis's witness, whose input then takes the place of `stdin`.
    pub witness: Option<Witness>,
    /// Whether `//@` annotations are checked as assertions, as they are in Proofs.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub annotations: bool,
    /// Where to stop following a run that has not ended.
    pub most_steps: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            program: Program::default(),
            malloc_may_fail: false,
            stdin: String::new(),
            keyboard: Keyboard::Open,
            ints: IntModel::default(),
            checks: Checks::ALL.with(Check::Leak, false),
            witness: None,
            annotations: false,
            most_steps: 50_000_000,
        }
    }
}

/// How standard input reaches the program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keyboard {
    /// As a file, which is not echoed.
    #[default]
    Off,
    /// It has been typed, and the program waits for more.
    Open,
    /// It has been typed, and then ended as by Ctrl+D.
    Closed,
}

impl Keyboard {
    fn is_off(&self) -> bool {
        *self == Self::Off
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// Counted from 0.
    pub step: u64,
    /// All the output so far is wanted, however long.
    pub whole_output: bool,
}

impl From<u64> for Query {
    fn from(step: u64) -> Self {
        Self { step, whole_output: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub steps: u64,
    pub ending: Ending,
    pub span: Span,
    pub notices: Vec<Diagnostic<Notice>>,
    /// In the order of the run.
    pub slips: Vec<Slip>,
    pub has_wrapped: bool,
    /// The program tried to read past the end of its input.
    pub wanted_input: bool,
}

/// A fault that the run goes on after, such as the use of an unset value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slip {
    /// The first step at which it has happened.
    pub step: u64,
    pub fault: Diagnostic<Fault>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited {
        status: i32,
    },
    Aborted,
    /// In a read, for a line that has not been typed yet.
    Waiting,
    Failed(Fault),
    GaveUp(Limit),
    Interrupted(Interruption),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
pub enum Interruption {
    OutOfTime,
    OutOfSteps,
    FalseAssumption,
}

impl crate::Fact for Interruption {
    const TOPIC: &'static str = "run-stop";
}

/// The state at one step, cut down to what fits on a page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub step: u64,
    /// The statement that runs next, and the one that has just run.
    pub next: Option<Span>,
    pub last: Option<Span>,
    pub did: Did,
    /// Static variables, then calls from the outermost, then the heap.
    pub areas: Vec<Area>,
    /// The end of what a terminal would show, and how much of the start is left out.
    pub console: Vec<Piece>,
    pub earlier_bytes: u64,
    /// So much has been printed that no more is kept.
    pub is_output_cut: bool,
    /// The input around the next byte to be read, split there.
    pub input: [String; 2],
}

/// A stretch of the console's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub text: String,
    pub writer: Writer,
    /// It has appeared in the last step.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Writer {
    Program,
    Keyboard,
}

impl Moment {
    /// What the last statement printed.
    pub fn printed(&self) -> String {
        let new =
            self.console.iter().filter(|piece| piece.is_new && piece.writer == Writer::Program);
        new.map(|piece| &*piece.text).collect()
    }

    /// Every cell, in the order in which they are shown.
    pub fn cells(&self) -> Vec<&Cell> {
        fn collect<'a>(shape: &'a Shape, cells: &mut Vec<&'a Cell>) {
            match shape {
                Shape::Cell(cell) => cells.push(cell),
                Shape::Array { elements, .. } => {
                    elements.iter().for_each(|part| collect(&part.1, cells))
                }
                Shape::Record(fields) => fields.iter().for_each(|part| collect(&part.1, cells)),
            }
        }
        let mut cells = Vec::new();
        let variables = self.areas.iter().flat_map(|area| &area.variables);
        variables.for_each(|variable| collect(&variable.shape, &mut cells));
        cells
    }
}

/// What the last statement did, beyond the cells that it changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Did {
    #[default]
    Started,
    Ran,
    Tested {
        holds: bool,
    },
    Called {
        function: String,
    },
    Returned {
        function: String,
        value: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub kind: AreaKind,
    pub variables: Vec<Variable>,
    /// Variables, blocks or calls that are left out.
    pub omitted: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AreaKind {
    Statics,
    /// `at` is where the call has got to.
    Call {
        function: String,
        depth: usize,
        at: Span,
    },
    OmittedCalls,
    Heap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub ty: String,
    /// Its declaration, or the call that allocated it.
    pub span: Span,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Cell(Cell),
    /// Some elements, with their indices.
    Array {
        length: u64,
        elements: Vec<(u64, Shape)>,
    },
    Record(Vec<(String, Shape)>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// As C would name it, such as `a[2].next`.
    pub path: String,
    /// For a cell in memory.
    pub address: Option<Address>,
    pub content: Content,
    pub is_changed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Uninitialised,
    Text(String),
    /// With what it points to, as C would name it.
    Pointer(Address, String),
    Dangling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub object: u32,
    pub offset: i64,
}
