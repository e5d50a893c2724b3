//! Walks the program once, with a state in which every variable holds just itself.
//!
//! After a statement, whatever holds something else has been assigned. That gives the statement's
//! edge, and the variables are then put back for the next.

mod assignments;
mod statements;

use super::{Automaton, Head, Names, Node};
use crate::limits;
use assignments::is_of_stream;
use rustc_hash::FxHashMap;
use statements::instr_condition;
pub(super) use statements::on_one_line;
use std::collections::BTreeMap;
use std::rc::Rc;
use stepcheck_c::ir::{
    BlockId, Callee, CheckKind, ExitKind, ExprKind, Function, FunctionId, Instr, InstrKind, Origin,
    Program, TypeId, VarId,
};
use stepcheck_protocol::Span;
use stepcheck_protocol::proofs::{Obstacle, PointKind, Statement};
use stepcheck_solver::Term;
use stepcheck_symex::executor::{Frame, Point};
use stepcheck_symex::{Slot, State, Symex};
use stepcheck_system::Walker;

/// Says whether failing a check at some place is what the proof is to rule out.
pub type IsClaimed<'a> = &'a dyn Fn(CheckKind, Span) -> bool;

/// An edge that has been begun.
#[derive(Clone)]
struct Open {
    from: usize,
    state: State,
    test: Term,
    no_fault: Term,
    /// `None` until an instruction has run.
    statement: Option<Statement>,
}

/// An inlined call.
struct Call<'p> {
    /// The calls around it.
    callers: &'p [Frame],
    function: FunctionId,
    result: Option<VarId>,
    /// Where its statements are said to be, if it is the library's.
    user_span: Option<Span>,
    /// The node of each block that has been reached, and where its returns go.
    blocks: BTreeMap<BlockId, usize>,
    after: Option<usize>,
}

struct Builder<'a> {
    automaton: Automaton,
    symex: &'a Symex,
    source: &'a str,
    is_claimed: IsClaimed<'a>,
    /// The nodes in the order in which their statements are met.
    order: Vec<usize>,
    /// How many instructions write each variable.
    writes: FxHashMap<VarId, usize>,
    /// The state of standard input is not followed: each edge starts with these arbitrary values.
    stream: Vec<(Slot, Term)>,
    end: usize,
}

impl Automaton {
    pub fn new(walker: &Rc<Walker>, source: &str, is_claimed: IsClaimed) -> Result<Self, Obstacle> {
        let (symex, program) = (&walker.symex, &*walker.symex.program);
        let int = program.types.scalar(TypeId::INT).expect("`int` is a scalar");
        let any_index = symex.terms.var(symex.sort(int));
        let (vars, nodes, edges) = Default::default();
        let automaton =
            Self { walker: walker.clone(), vars, nodes, edges, any_index, names: Names::default() };
        let (mut state, mut writes) = (symex.initial(), FxHashMap::default());
        for var in program.instructions().flat_map(|instr| instr.kind.written()) {
            *writes.entry(var).or_default() += 1;
        }
        let stream = symex.slots(&state).into_iter().filter(is_of_stream).map(|slot| {
            let sort = symex.terms.sort(symex.get(&mut state, &slot));
            (slot, symex.terms.var(sort))
        });
        let stream = stream.collect();
        let mut builder = Builder {
            automaton,
            symex,
            source,
            is_claimed,
            order: Vec::new(),
            writes,
            stream,
            end: 1,
        };
        let start = builder.node(PointKind::Statement);
        builder.node(PointKind::End);
        builder.order.push(start);
        let open =
            Open { from: start, state, test: Term::TRUE, no_fault: Term::TRUE, statement: None };
        builder.call(open, &[], program.entry, None, None)?;
        builder.order.push(builder.end);
        Ok(builder.automaton.tidied(&builder.order, source))
    }
}

impl Builder<'_> {
    fn node(&mut self, kind: PointKind) -> usize {
        let (statement, outgoing, incoming, live) = Default::default();
        let nodes = &mut self.automaton.nodes;
        nodes.push(Node {
            kind,
            statement,
            outgoing,
            incoming,
            state: None,
            head: None,
            live,
            may_fail: false,
        });
        nodes.len() - 1
    }

    fn open(&mut self, from: usize) -> Result<Open, Obstacle> {
        self.order.push(from);
        let state = self.automaton.nodes[from].state.clone().expect("an edge leads there");
        let open = Open { from, state, test: Term::TRUE, no_fault: Term::TRUE, statement: None };
        (self.order.len() <= limits::NODES).then_some(open).ok_or(Obstacle::TooBig)
    }

    /// Ends the edge, and begins the next.
    fn go_on(&mut self, open: Open) -> Result<Open, Obstacle> {
        let next = self.node(PointKind::Statement);
        self.close(open, next)?;
        self.open(next)
    }

    /// Inlines a function that `open` has just entered. Returns the edge after it, if it can return.
    fn call(
        &mut self,
        open: Open,
        callers: &[Frame],
        function: FunctionId,
        result: Option<VarId>,
        user_span: Option<Span>,
    ) -> Result<Option<Open>, Obstacle> {
        let mut call =
            Call { callers, function, result, user_span, blocks: BTreeMap::new(), after: None };
        self.jump(open, &mut call, Function::ENTRY)?;
        let mut done = Vec::new();
        while let Some((&block, &node)) =
            call.blocks.iter().find(|(block, _)| !done.contains(*block))
        {
            done.push(block);
            let open = self.open(node)?;
            self.block(open, &mut call, block)?;
        }
        call.after.map(|after| self.open(after)).transpose()
    }

    fn jump(&mut self, open: Open, call: &mut Call, block: BlockId) -> Result<(), Obstacle> {
        if open.test == Term::FALSE {
            return Ok(());
        }
        let is_new = !call.blocks.contains_key(&block);
        let node = *call.blocks.entry(block).or_insert_with(|| self.node(PointKind::Statement));
        self.close(open, node)?;
        let (program, any) = (&self.symex.program, self.automaton.any_index);
        if let Some(each) =
            program[call.function].loops.iter().find(|each| is_new && each.header == block)
        {
            let node = &mut self.automaton.nodes[node];
            let state = node.state.as_ref().expect("an edge leads there");
            node.head = Some(Head {
                point: point(call, block, 0),
                claims: program.claims.loops.iter().position(|own| own.span == each.span),
                invariants: crate::claims::invariants(self.symex, state, each, any),
                last: 0,
            });
        }
        Ok(())
    }

    fn block(&mut self, mut open: Open, call: &mut Call, id: BlockId) -> Result<(), Obstacle> {
        let (symex, terms) = (self.symex, &*self.symex.terms);
        let function = &symex.program[call.function];
        let block = &function[id];
        for (index, instr) in block.instrs.iter().enumerate() {
            // Giving a parameter its value is no statement of the user's.
            let is_parameter = block.instrs[index..].iter().take(2).any(|each| {
                matches!(each.kind, InstrKind::Havoc { origin: Origin::Parameter, .. })
                    && each.span == instr.span
            });
            let span = if is_parameter { Span::default() } else { instr.span };
            open = self.begin(open, call, instr.starts, span)?;
            if let InstrKind::Call { result, callee, ref args } = instr.kind {
                let Callee::Direct(callee) = callee else { return Err(Obstacle::Recursion) };
                if self.automaton.walker.calls.is_recursive(callee) {
                    return Err(Obstacle::Recursion);
                }
                // What has been assigned so far is out of sight once the call has begun.
                open = self.go_on(open)?;
                open = self.begin(open, call, None, instr.span)?;
                symex.enter(&mut open.state, callee, args);
                let user_span =
                    symex.program[callee].is_library.then(|| call.user_span.unwrap_or(instr.span));
                match self.call(open, &point(call, id, index), callee, result, user_span)? {
                    Some(after) => open = after,
                    None => return Ok(()),
                }
                continue;
            }
            let Some(requirement) = symex.execute(&mut open.state, instr) else { continue };
            let (holds, span) = (requirement.holds, call.user_span.unwrap_or(instr.span));
            match requirement.kind {
                // What `\valid` says of a block's size would only clutter the formulas.
                None if assumes_validity(&symex.program, instr) => {
                    open.no_fault = terms.and(open.no_fault, holds)
                }
                None => open.test = terms.and(open.test, holds),
                Some(kind)
                    if (self.is_claimed)(kind, span)
                        && (holds != Term::TRUE || kind == CheckKind::Assert) =>
                {
                    self.fail(&open, instr, span, holds)?;
                    if holds == Term::FALSE && requirement.ends_run() {
                        return Ok(());
                    } else if requirement.ends_run() && !is_part(function, instr) {
                        open = self.tested(open, instr_condition(instr), holds, true);
                    }
                    open = self.go_on(open)?;
                }
                Some(_) if requirement.ends_run() => {
                    open.no_fault = terms.and(open.no_fault, holds)
                }
                Some(_) => {}
            }
        }
        let exit = &block.exit;
        match exit.kind {
            ExitKind::Jump(target) => self.jump(open, call, target),
            ExitKind::Branch { condition, then, otherwise } => {
                let mut open = self.begin(open, call, exit.starts.map(|_| exit.span), exit.span)?;
                self.automaton.nodes[open.from].kind = PointKind::Branch;
                let test = symex.condition(&mut open.state, condition);
                self.jump(self.tested(open.clone(), Some(condition), test, true), call, then)?;
                self.jump(self.tested(open, Some(condition), test, false), call, otherwise)
            }
            ExitKind::Return(value) if !call.callers.is_empty() => {
                let open = self.go_on(open)?;
                let mut open = self.begin(open, call, exit.starts, exit.span)?;
                symex.leave(&mut open.state, value, call.result);
                let after = *call.after.get_or_insert_with(|| self.node(PointKind::Statement));
                self.close(open, after)
            }
            ExitKind::Return(_) | ExitKind::Halt(_) => self.close(open, self.end),
        }
    }
}

fn assumes_validity(program: &Program, instr: &Instr) -> bool {
    let mut is_found = false;
    if let InstrKind::Assume(holds) = instr.kind {
        program.walk(holds, &mut |expr| is_found |= matches!(expr.kind, ExprKind::Valid { .. }));
    }
    is_found
}

/// Whether a check is not the last of its assertion: `//@ assert a[i] > 0;` first checks the index.
fn is_part(function: &Function, check: &Instr) -> bool {
    let is_assertion =
        |each: &Instr| matches!(each.kind, InstrKind::Check { kind: CheckKind::Assert, .. });
    let is_later = |each: &Instr| each.span == check.span && each.site.0 > check.site.0;
    is_assertion(check) && function.instructions().any(|each| is_assertion(each) && is_later(each))
}

fn point(call: &Call, block: BlockId, index: usize) -> Point {
    [call.callers, &[Frame { function: call.function, block, index }]].concat()
}
