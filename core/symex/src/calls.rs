//! The start of a run, calls and returns.

use crate::data::Frame;
use crate::shared_vec::SharedVec;
use crate::{Draw, Gap, ObjectId, Pointer, State, Storage, Symex, Trail, Value};
use stepcheck_c::ir::{Callee, ExprId, FunctionId, Origin, Static, VarId};
use stepcheck_solver::Term;

impl Symex {
    /// The state at the first block of the program's entry.
    pub fn initial(&self) -> State {
        let mut state = State {
            guard: Term::TRUE,
            inexact: Term::FALSE,
            trail: Trail::START,
            vars: SharedVec::default(),
            frames: Vec::new(),
            objects: SharedVec::default(),
            stream: self.open_stream(),
            files: Vec::new(),
        };
        // Initialisers may hold the addresses of later statics.
        self.program.statics.iter().for_each(|item| self.create_static(&mut state, item));
        self.program.statics.iter().for_each(|item| self.initialise_static(&mut state, item));
        self.enter(&mut state, self.program.entry, &[]);
        state
    }

    fn create_static(&self, state: &mut State, item: &Static) {
        let (var, declared) = (item.var, &self.program[item.var]);
        let value = match (declared.plain, item.arbitrary) {
            (Some(ty), None) => self.constant(ty, 0),
            (Some(ty), Some(site)) => {
                let (value, term) = self.arbitrary(ty);
                self.draw(state, Draw::Value { site, var, origin: Origin::Uninitialised, term });
                value
            }
            (None, site) => {
                let size = self.offset(self.program.types.size(declared.ty).unwrap_or(0) as i64);
                let storage =
                    if item.read_only { Storage::Constant(var) } else { Storage::Var(var) };
                Pointer::to(
                    self.create(state, storage, size, Some(declared.ty), site),
                    self.offset(0),
                )
                .into()
            }
        };
        self.bind(state, var, Some(value));
    }

    fn initialise_static(&self, state: &mut State, item: &Static) {
        let Some(mut value) = self.var(state, item.var).cloned() else { return };
        if self.program[item.var].plain.is_some() {
            if let Some(&(_, initialiser)) = item.cells.first() {
                value = self.value(state, initialiser);
            }
            return self.assign(state, item.var, value);
        }
        // Text is not worth a line of the journal for each byte.
        let journal = self.journal.take();
        let at = |offset: u64| self.moved(value.pointer(), self.offset(offset as i64));
        for (offset, &byte) in (0..).zip(&item.bytes) {
            self.store(state, &at(offset), 1, &self.terms.bits(8, byte.into()).into(), Term::TRUE);
        }
        self.journal.replace(journal);
        for &(offset, cell) in &item.cells {
            self.store(
                state,
                &at(offset),
                self.shape(self.program[cell].ty).size,
                &self.value(state, cell),
                Term::TRUE,
            );
        }
    }

    /// The functions that a call may reach, and when. In any other case it is a `pointer` fault.
    pub fn callees(
        &self,
        state: &mut State,
        callee: Callee,
        argument_count: usize,
    ) -> Vec<(FunctionId, Term)> {
        let pointer = match callee {
            Callee::Direct(function) => return vec![(function, Term::TRUE)],
            Callee::Pointer(pointer) => self.pointer(state, pointer),
        };
        let callees = pointer.targets().iter().filter_map(|target| {
            if target.object == ObjectId::UNKNOWN {
                self.raise(Gap::UnknownObject, target.when);
            }
            let Storage::Function(function) = self.object(target.object).storage else {
                return None;
            };
            let when = self.terms.and(target.when, self.terms.is_zero(target.offset));
            (self.program[function].params.len() == argument_count).then_some((function, when))
        });
        let callees = callees.collect();
        self.settle_gaps(state);
        callees
    }

    /// Evaluates the arguments and starts a call, at the function's first block.
    pub fn enter(&self, state: &mut State, function: FunctionId, args: &[ExprId]) {
        let program = &*self.program;
        let params = &program[function].params;
        let argument = |(&arg, &param): (&ExprId, &VarId)| {
            Some((
                param,
                self.convert(self.value(state, arg), program[arg].ty, program[param].plain?),
            ))
        };
        let values: Vec<(VarId, Value)> = args.iter().zip(params).filter_map(argument).collect();
        let end = state.frames.last().map_or(program.statics.len(), |frame| {
            frame.base + program[frame.function].locals.len()
        });
        let base = SharedVec::<()>::chunk_start(end);
        state.frames.push(Frame { function, base, blocks: Default::default() });
        // A jump can pass over a declaration, and so over its arbitrary value.
        for &var in &self.liveness(function).unset {
            self.forget(state, Some(var));
        }
        for (param, value) in values {
            self.assign(state, param, value);
        }
        self.settle_gaps(state);
    }

    /// Ends the innermost call, which returns `value` to the caller's variable `result`.
    pub fn leave(&self, state: &mut State, value: Option<ExprId>, result: Option<VarId>) {
        let program = &*self.program;
        let returned = result.zip(value).and_then(|(result, value)| {
            Some((
                result,
                self.convert(self.value(state, value), program[value].ty, program[result].plain?),
            ))
        });
        let Some(frame) = state.frames.last().cloned() else { return };
        for &var in
            program[frame.function].locals.iter().filter(|&&var| program[var].plain.is_none())
        {
            self.release(state, var);
        }
        for object in frame.blocks {
            self.end(state, &Pointer::to(object, self.offset(0)));
        }
        state.vars.truncate(frame.base);
        state.frames.pop();
        match returned {
            Some((result, value)) => self.assign(state, result, value),
            None => self.forget(state, result),
        }
        self.settle_gaps(state);
    }
}
