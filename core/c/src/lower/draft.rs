//! The body of a function, while it is being built.

use super::operands::Lvalue;
use crate::ir::{BlockId, Exit, ExprId, Function, FunctionId, Instr, Loop, TypeId, VarId};
use crate::preprocess::Token;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use stepcheck_protocol::Span;

#[derive(Default)]
pub struct Body {
    pub id: FunctionId,
    pub returns: TypeId,
    pub blocks: Vec<Draft>,
    /// The blocks in source order.
    pub order: Vec<BlockId>,
    pub current: BlockId,
    pub params: Vec<VarId>,
    pub locals: Vec<VarId>,
    pub loops: Vec<Loop>,
    /// The statement that the next instruction starts.
    pub starts: Option<Span>,
    /// The block or `for` statement that a declaration here is local to.
    pub scope: Span,
    /// The hidden parameters, for a struct result and for variadic arguments.
    pub result_pointer: Option<VarId>,
    pub rest_pointer: Option<VarId>,
    pub(super) epilogue: Option<Epilogue>,
    pub lifetimes: Vec<Lifetime>,
    pub live: Live,
    pub breaks: Vec<Target>,
    pub continues: Vec<Target>,
    pub switches: Vec<Switch>,
    pub labels: FxHashMap<Rc<str>, (Target, Span)>,
    /// Each label's name, with the block that jumps to it.
    pub gotos: Vec<(Token, Target)>,
    /// It computes a `long double` that may be inexact.
    pub approximates: bool,
    /// The most that its variables of fixed size take at once.
    pub variable_bytes: u64,
    pub(super) temporaries: u32,
}

#[derive(Default)]
pub struct Draft {
    pub instrs: Vec<Instr>,
    pub exit: Option<Exit>,
}

/// The variables alive at some point, as the last declared: an index into `lifetimes`.
pub type Live = Option<usize>;

pub struct Lifetime {
    pub var: VarId,
    pub size: ExprId,
    pub outer: Live,
    /// Of this variable and those outside it.
    pub(super) bytes: u64,
}

#[derive(Clone, Copy)]
pub struct Target {
    pub block: BlockId,
    pub live: Live,
}

impl Body {
    pub fn new(id: FunctionId, returns: TypeId, scope: Span) -> Self {
        let (blocks, order) = (vec![Draft::default()], vec![Function::ENTRY]);
        Self { id, returns, scope, blocks, order, ..Self::default() }
    }

    pub fn new_block(&mut self) -> BlockId {
        self.blocks.push(Draft::default());
        BlockId::new(self.blocks.len() - 1)
    }

    pub fn target(&self, block: BlockId) -> Target {
        Target { block, live: self.live }
    }

    pub fn start(&mut self, block: BlockId) {
        self.order.push(block);
        self.current = block;
    }

    pub fn draft(&mut self) -> &mut Draft {
        &mut self.blocks[self.current.index()]
    }
}

#[derive(Default)]
pub struct Switch {
    /// The first and last value of each case, and its span.
    pub(super) cases: Vec<(i128, i128, Span, Target)>,
    pub(super) values: FxHashSet<i128>,
    pub(super) default: Option<Target>,
}

/// Where each `return` of a function with a contract goes, and where it leaves its value.
#[derive(Clone)]
pub struct Epilogue {
    pub block: BlockId,
    pub result: Option<Lvalue>,
}
