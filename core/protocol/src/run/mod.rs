//! Runs of a C program. A step is the moment before a statement; the last is the end of the run.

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
    /// A step, counted from 0.
    type Query = u64;
    type Answer = Moment;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    #[serde(flatten)]
    pub program: Program,
    pub malloc_may_fail: bool,
    pub stdin: String,
    pub ints: IntModel,
    pub checks: Checks,
    /// Replays an analysis's witness, whose input then takes the place of `stdin`.
    pub witness: Option<Witness>,
    /// Where to stop following a run that has not ended.
    pub most_steps: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            program: Program::default(),
            malloc_may_fail: false,
            stdin: String::new(),
            ints: IntModel::default(),
            checks: Checks::ALL.with(Check::Leak, false),
            witness: None,
            most_steps: 50_000_000,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub steps: u64,
    pub ending: Ending,
    pub span: Span,
    pub notices: Vec<Diagnostic<Notice>>,
    pub has_wrapped: bool,
    /// The program tried to read past the end of its input.
    pub wanted_input: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited { status: i32 },
    Aborted,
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
    /// The end of the output, split where the last statement's part starts.
    pub output: [String; 2],
    /// The input around the next byte to be read, split there.
    pub input: [String; 2],
}

impl Moment {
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
