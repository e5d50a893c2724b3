//! What each instruction adds to the log: its dependences, and the steps that a reader may see.

use super::dependence::Node;
use super::{LibraryCall, Log};
use crate::limits;
use stepcheck_c::interp::{Location, Machine, Value};
use stepcheck_c::ir::{
    Conversion, Exit, ExitKind, ExprId, ExprKind, Instr, InstrKind, Origin, Place, Scalar,
    ScanItem, TypeId, VarId,
};
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::{Assignment, Deed};

fn deed(name: String, value: String, is_input: bool) -> Deed {
    if is_input { Deed::Reads { name, value } } else { Deed::Sets { name, value } }
}

impl Log<'_> {
    pub(super) fn instruction(&mut self, machine: &mut Machine, instr: &Instr) {
        let (program, depth, operands) = (self.program, machine.depth(), instr.kind.operands());
        match &instr.kind {
            InstrKind::Call { result, args, .. } => {
                return self.call(machine, instr, *result, args);
            }
            InstrKind::Scan { items, .. } => return self.scan(machine, instr, items),
            _ => {}
        }
        let node = self.dependences.add(program, machine, &operands);
        let is_access = instr.kind.effects().writes_memory;
        let target =
            operands.first().filter(|_| is_access).and_then(|&to| machine.locate(program, to));
        if let InstrKind::Copy { from, size, .. } = instr.kind
            && let Some(from) = machine.locate(program, from)
        {
            self.dependences.also_reads(
                from,
                machine.integer(program, size).map_or(i64::MAX, |size| size as i64),
            );
        }
        if machine.step().is_some() {
            return;
        }
        let is_input = match instr.kind {
            InstrKind::Assign { value, .. } | InstrKind::Store { value, .. } => {
                self.is_fresh_input(value)
            }
            InstrKind::Havoc { origin: Origin::Uninitialised | Origin::MissingReturn, var } => {
                return self.dependences.writes_var(node, program, depth, var);
            }
            InstrKind::Havoc { var, ref origin } => {
                self.note_choice(machine, instr.span, var, origin);
                true
            }
            InstrKind::ReadChar { .. } => true,
            _ => false,
        };
        for var in instr.kind.written() {
            self.write_var(machine, node, instr.span, var, is_input);
        }
        match (&instr.kind, target) {
            (&InstrKind::Store { value, .. }, _) => {
                if let Some([Value::Pointer { object, offset }, _]) = machine.stored(instr.site) {
                    self.write_cell(
                        machine,
                        node,
                        instr.span,
                        (object, offset),
                        program[value].ty,
                        is_input,
                    );
                }
            }
            (InstrKind::Copy { .. } | InstrKind::Fill { .. }, Some((object, _))) => {
                self.dependences.writes_block(object);
                self.show_object(machine, node, instr.span, object, false);
            }
            (InstrKind::Free(_), Some((object @ 1.., _))) => {
                self.dependences.changes_life(object);
                let (span, name) = (self.users_span(instr), self.writer.block_name(object));
                self.push(Some(node), span, Deed::Frees { name });
            }
            (&InstrKind::Allocate { result, .. }, _) => {
                machine.object_of(result).inspect(|&object| self.dependences.changes_life(object));
            }
            (&InstrKind::Declare { var, .. }, _) => {
                machine.object_of(var).inspect(|&object| self.dependences.changes_life(object));
            }
            _ => {}
        }
    }

    pub(super) fn exit(&mut self, machine: &mut Machine, exit: &Exit) {
        let (program, position, depth) = (self.program, machine.position(), machine.depth());
        if matches!(exit.kind, ExitKind::Jump(_)) {
            machine.step();
            return;
        }
        let node = self.dependences.add(program, machine, exit.kind.operand().as_slice());
        if machine.step().is_some() {
            return;
        }
        if matches!(exit.kind, ExitKind::Branch { .. }) {
            return self.dependences.branches(node, program, position, depth);
        }
        let is_back = !program[machine.position().function].is_library;
        let call = self.library_call.take_if(|_| is_back);
        let has_read = call.as_ref().is_some_and(|call| machine.input_left() < call.input_left);
        if let Some(LibraryCall { node, span, written: Some(object), .. }) = call {
            self.show_object(machine, node, span, object, has_read);
        }
        if let Some(result) = self.results.remove(&depth).flatten() {
            let span = call.as_ref().map_or(exit.span, |call| call.span);
            self.write_var(
                machine,
                node,
                span,
                result,
                has_read && program[result].plain != Some(Scalar::Pointer),
            );
        }
    }

    fn call(
        &mut self,
        machine: &mut Machine,
        instr: &Instr,
        result: Option<VarId>,
        args: &[ExprId],
    ) {
        let (program, depth, caller) = (self.program, machine.depth(), machine.position().function);
        // Each parameter depends on its own argument alone.
        let nodes: Vec<_> =
            args.iter().map(|&arg| self.dependences.add(program, machine, &[arg])).collect();
        let node = self.dependences.add(program, machine, &instr.kind.operands()[args.len()..]);
        if machine.step().is_some() || machine.depth() <= depth {
            return;
        }
        let callee = &program[machine.position().function];
        self.dependences.calls(node, depth + 1);
        self.results.insert(depth + 1, result);
        if callee.is_library && !program[caller].is_library {
            let (span, input_left) = (instr.span, machine.input_left());
            self.library_call = Some(LibraryCall { node, span, input_left, written: None });
        }
        for (&param, node) in callee.params.iter().zip(nodes) {
            let span = if program[caller].is_library { program[param].span } else { instr.span };
            self.write_var(machine, node, span, param, false);
        }
    }

    fn scan(&mut self, machine: &mut Machine, instr: &Instr, items: &[ScanItem]) {
        let (program, depth) = (self.program, machine.depth());
        let node = self.dependences.add(program, machine, &instr.kind.operands());
        let locate = |item: &ScanItem| match item.target? {
            Place::Memory(pointer) => machine.locate(program, pointer),
            Place::Var(_) => None,
        };
        let locations: Vec<_> = items.iter().map(locate).collect();
        let held = |machine: &Machine| -> Vec<Option<Value>> {
            let of = |(item, location): (&ScanItem, &Option<Location>)| match item.target? {
                Place::Var(var) => machine.value(var),
                Place::Memory(_) => machine.value_at((*location)?, item.conversion.stored_type()?),
            };
            items.iter().zip(&locations).map(of).collect()
        };
        let (before, had_failed, left) =
            (held(machine), machine.has_failed_read(), machine.input_left());
        if machine.step().is_some() {
            // It has overrun one of its targets.
            return locations.iter().flatten().for_each(|at| self.dependences.writes_block(at.0));
        }
        let fails = machine.has_failed_read() && (!had_failed || machine.input_left() == left);
        let changes = before.into_iter().zip(held(machine)).map(|(before, now)| before != now);
        for ((item, location), has_changed) in items.iter().zip(&locations).zip(changes) {
            match (
                item.target.filter(|_| has_changed || !fails),
                *location,
                item.conversion.stored_type(),
            ) {
                (None, ..) => {}
                (Some(Place::Var(var)), ..) => self.write_var(machine, node, instr.span, var, true),
                (_, Some(at), Some(ty)) => self.write_cell(machine, node, instr.span, at, ty, true),
                (_, Some(at), None) => self.write_text(machine, node, instr.span, at, item),
                _ => {}
            }
        }
        if let InstrKind::Scan { result: Some(result), .. } = instr.kind {
            self.dependences.writes_var(node, program, depth, result);
        }
        if fails {
            self.push(None, self.users_span(instr), Deed::ReadFails);
        }
    }

    /// The library's own instructions have no place in the text.
    fn users_span(&self, instr: &Instr) -> Span {
        let call = self.library_call.filter(|_| instr.span == Span::default());
        call.map_or(instr.span, |call| call.span)
    }

    /// Whether an expression is only the input that has just been given.
    fn is_fresh_input(&mut self, mut value: ExprId) -> bool {
        while let ExprKind::Convert(operand) = self.program[value].kind {
            value = operand;
        }
        self.fresh_input.take_if(|var| self.program[value].kind == ExprKind::Var(*var)).is_some()
    }

    fn note_choice(&mut self, machine: &Machine, span: Span, var: VarId, origin: &Origin) {
        let declared = &self.program[var];
        let name = match origin {
            Origin::Nondet(name) | Origin::Unknown { name, .. } if declared.is_temporary => {
                format!("{name}()")
            }
            Origin::Rand if declared.is_temporary => "rand()".into(),
            _ if declared.is_temporary && *origin != Origin::Parameter => return,
            _ => declared.name.to_string(),
        };
        let is_library = self.program[machine.position().function].is_library;
        if let Some((value, ty)) = machine.value(var).zip(declared.plain)
            && self.inputs.len() < limits::INPUTS_LISTED
        {
            let (span, value) = (
                if is_library { declared.span } else { span },
                self.writer.value(machine, value, ty, false),
            );
            self.inputs.push(Assignment { span, name, value });
        }
    }

    fn write_var(&mut self, machine: &Machine, node: Node, span: Span, var: VarId, is_input: bool) {
        let (program, declared) = (self.program, &self.program[var]);
        self.dependences.writes_var(node, program, machine.depth(), var);
        if declared.is_temporary {
            self.fresh_input =
                is_input.then_some(var).or(self.fresh_input.filter(|&other| other != var));
        } else if span.start < span.end
            && let Some((value, ty)) = machine.value(var).zip(declared.plain)
        {
            let value = self.writer.value(machine, value, ty, declared.ty == TypeId::CHAR);
            self.push(Some(node), span, deed(declared.name.to_string(), value, is_input));
        }
    }

    /// Whether the library is running, and so this write is put down to the user's call of it.
    fn is_librarys(&mut self, machine: &Machine, object: u32) -> bool {
        let is_library = self.program[machine.position().function].is_library;
        if let Some(call) =
            self.library_call.as_mut().filter(|call| is_library && call.written.is_none())
        {
            call.written = self.writer.object(machine, object).map(|_| object);
        }
        is_library
    }

    fn write_cell(
        &mut self,
        machine: &Machine,
        node: Node,
        span: Span,
        at: Location,
        ty: Scalar,
        is_input: bool,
    ) {
        self.dependences.writes_cell(node, at);
        if !self.is_librarys(machine, at.0)
            && let Some((_, element)) = self.writer.object(machine, at.0)
            && let Some((name, value)) =
                self.writer.cell_name(machine, at).zip(machine.value_at(at, ty))
        {
            let value = self.writer.value(machine, value, ty, element == TypeId::CHAR);
            self.push(Some(node), span, deed(name, value, is_input));
        }
    }

    /// For `%c`, `%s` and their kin.
    fn write_text(
        &mut self,
        machine: &Machine,
        node: Node,
        span: Span,
        at: Location,
        item: &ScanItem,
    ) {
        let byte = self.program.types.scalar(TypeId::CHAR).expect("a scalar");
        if item.conversion == Conversion::Chars && item.width.is_none() {
            return self.write_cell(machine, node, span, at, byte, true);
        }
        self.dependences.writes_block(at.0);
        if !self.is_librarys(machine, at.0)
            && let Some(cell) = self.writer.cell_name(machine, at)
        {
            let name = cell.strip_suffix("[0]").map_or_else(|| format!("&{cell}"), Into::into);
            let value = self.writer.elements(machine, at, TypeId::CHAR, u64::MAX);
            self.push(None, span, Deed::Reads { name, value });
        }
    }

    /// A step that gives all of an object, as in `name = "Ada"` or `origin = {0, 0}`.
    fn show_object(
        &mut self,
        machine: &Machine,
        node: Node,
        span: Span,
        object: u32,
        is_input: bool,
    ) {
        if !self.is_librarys(machine, object)
            && let Some((name, _)) = self.writer.object(machine, object)
            && let Some((bytes, ty, var)) = machine.describe(self.program, object)
        {
            let value = match self.program.types.size(ty) {
                Some(size) if size == bytes => self.writer.contents(machine, (object, 0), ty),
                _ => {
                    let element = var.and_then(|_| self.program.types.element(ty)).unwrap_or(ty);
                    self.writer.elements(machine, (object, 0), element, bytes)
                }
            };
            self.push(Some(node), span, deed(name, value, is_input));
        }
    }
}
