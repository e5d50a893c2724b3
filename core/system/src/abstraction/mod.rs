//! The *abstraction* of a program: the same loops and calls, over nothing but integers.
//!
//! Floats are forgotten, and so is most of memory. A pointer becomes a few counts, and input a
//! supply that dwindles. Every run of the program is then a run of its abstraction, so a loop that
//! always ends in the abstraction does so in the program. Most loops are proved far sooner this way,
//! and some, such as those over lists and files, only this way.

mod calls;
mod code;
mod copying;
mod counts;
mod instructions;
mod memory;
mod streams;
mod values;

use crate::files::Files;
use crate::pointers::{Offset, Pointers};
use crate::shape::{self, Shape};
use crate::{CallGraph, slice::slice};
use code::{COUNT, Code};
use counts::{Cell, Streams};
use stepcheck_c::Contract;
use stepcheck_c::ir::{Block, Function, FunctionId, Program, Scalar, VarId};
use stepcheck_protocol::IntModel;
use stepcheck_protocol::loops::Assumptions;

/// To be run on ideal integers, whichever model it is the abstraction for.
pub struct Abstraction {
    pub program: Program,
    /// The variables that number an object, rather than count anything.
    pub labels: Vec<VarId>,
}

/// Whether a run of the abstraction ends at an access that is out of bounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bounds {
    Ignored,
    Checked,
}

/// What an abstraction is drawn from.
pub(crate) struct Original<'a> {
    pub program: &'a Program,
    pub calls: &'a CallGraph,
    pub pointers: &'a Pointers,
    pub shape: Option<&'a Shape>,
}

struct Abstractor<'a> {
    program: &'a Program,
    calls: &'a CallGraph,
    pointers: &'a Pointers,
    shape: Option<&'a Shape>,
    ints: IntModel,
    assumptions: Assumptions,
    bounds: Bounds,
    code: Code,
    /// The parts of each variable; for a local one that lives in memory, of its address.
    vars: Vec<Vec<VarId>>,
    labels: Vec<VarId>,
    /// The parts of the pointer that a call has just returned.
    returned: Vec<VarId>,
    /// For each object, and for each function.
    is_single: Vec<bool>,
    contracts: Vec<Option<Contract>>,
    cells: Vec<Cell>,
    streams: Streams,
    tokens_left: VarId,
    /// At least the number of heap blocks, if the program has lists.
    blocks: Option<VarId>,
}

impl Abstraction {
    /// `None` if the program calls its entry, calls a function by another type than its own, or may
    /// read a file that has no end.
    pub(crate) fn new(
        Original { program, calls, pointers, shape }: Original,
        ints: IntModel,
        assumptions: Assumptions,
        bounds: Bounds,
    ) -> Option<Self> {
        let files = Some(Files::of(program, calls)).filter(|files| !files.has_device)?;
        let mut blank = Some(program).filter(|_| !calls.is_recursive(program.entry))?.clone();
        (blank.vars, blank.statics, blank.exprs) = Default::default();
        for function in &mut blank.functions {
            *function = Function { name: function.name.clone(), ..Function::default() };
        }
        let mut code = Code::new(blank);
        let has_blocks = bounds == Bounds::Checked && shape::nodes(pointers).is_some();
        let (vars, labels, returned, contracts, cells) = Default::default();
        let mut abstractor = Abstractor {
            streams: Streams::new(files, &mut code),
            tokens_left: code.variable("tokens_left", COUNT, None),
            blocks: has_blocks.then(|| code.variable("blocks_allocated", COUNT, None)),
            is_single: vec![false; pointers.object_count()],
            program,
            calls,
            pointers,
            shape,
            ints,
            assumptions,
            bounds,
            code,
            vars,
            labels,
            returned,
            contracts,
            cells,
        };
        abstractor.declare_all();
        for id in calls.reachable(program.entry) {
            if abstractor.contracts[id.index()].is_none() {
                abstractor.function(id)?;
            }
        }
        let whole = abstractor.code.program;
        Some(Self {
            program: slice(&whole, &CallGraph::new(&whole), None),
            labels: abstractor.labels,
        })
    }
}

impl Abstractor<'_> {
    fn declare_all(&mut self) {
        let program = self.program;
        self.contracts = program.function_ids().map(|id| self.contract(id)).collect();
        self.returned = self.declare("result", Scalar::Pointer, None);
        for var in &program.vars {
            let ty = var.plain.or(var.owner.map(|_| Scalar::Pointer));
            let parts = ty.map(|ty| self.declare(&var.name, ty, var.owner));
            self.vars.push(parts.unwrap_or_default());
        }
        self.find_single_objects();
        self.find_cells();
    }

    fn function(&mut self, id: FunctionId) -> Option<()> {
        let original = &self.program[id];
        self.code.start_function(id);
        if id == self.program.entry {
            self.initialise();
        }
        for block in &original.blocks {
            for instr in &block.instrs {
                self.code.start_instruction(instr.site);
                self.instruction(instr)?;
            }
            self.code.start_instruction(block.exit.site);
            let mut exit = block.exit.clone();
            exit.kind = self.exit(exit.kind);
            let instrs = std::mem::take(&mut self.code.instrs);
            self.code.program[id].blocks.push(Block { instrs, exit });
        }
        let params = original.params.iter().flat_map(|&param| self.vars_of(Some(param))).collect();
        let number = original.returns.filter(|&ty| ty != Scalar::Pointer);
        let returns = number.and_then(|ty| self.part_types(ty).pop());
        let function = &mut self.code.program[id];
        (function.params, function.returns) = (params, returns);
        (function.loops, function.address_taken) = (original.loops.clone(), original.address_taken);
        Some(())
    }

    /// Gives the static variables their first values.
    fn initialise(&mut self) {
        for supply in [self.streams.input_left, self.streams.file_left, self.tokens_left] {
            self.code.forget(supply);
        }
        for item in &self.program.statics {
            let object = self.pointers.home(item.var);
            if item.arbitrary.is_some() || !item.bytes.is_empty() {
                self.forget(Some(item.var));
                self.clobber(&vec![(object, Offset::ANY)]);
            }
            let is_plain = self.program[item.var].plain.is_some();
            for &(offset, initial) in &item.cells {
                if is_plain || self.cells.iter().any(|cell| cell.object == object) {
                    self.code.start_instruction(Default::default());
                    let (value, ty) = (self.value(initial), self.program[initial].ty);
                    self.set(Some(item.var), value.clone());
                    let (address, place) =
                        (self.arbitrary(Scalar::Pointer), (object, Offset::at(offset.into())));
                    self.store(None, &vec![place], address, value, ty);
                }
            }
        }
    }
}
