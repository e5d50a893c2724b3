//! `printf`, `sprintf` and `sscanf`: how they can fault, and what they write to memory.

mod fields;

use crate::input::Destination;
use crate::memory::Text;
use crate::{Gap, Pointer, State, Symex, Value};
use stepcheck_c::format::{self, Count, Piece, Spec};
use stepcheck_c::ir::{
    ExprId, HostFn, Instr, InstrKind, IntKind, Program, Scalar, ScanItem, VarId,
};
use stepcheck_solver::Term;

/// The arguments that a format has yet to take.
struct Arguments {
    source: Source,
    /// That those taken were there, and of use.
    are_valid: Term,
}

enum Source {
    Given(Vec<ExprId>),
    /// A `va_list`, with 8 bytes to a slot.
    List(Pointer),
}

/// One conversion, with its counts looked up. They are `Err` if they are not constants.
struct Field {
    spec: Spec,
    width: Result<Option<i32>, Gap>,
    precision: Result<Option<u32>, Gap>,
    value: Value,
    ty: Scalar,
}

/// Whether an instruction may make a `library` fault that no check before it has seen to.
pub fn may_misuse_library(program: &Program, instr: &InstrKind) -> bool {
    match instr {
        InstrKind::Scan { items, .. } => items.iter().any(crate::input::reads_text),
        InstrKind::Host { function, .. } => {
            function.takes_stream() || function.effects().reads_memory
        }
        InstrKind::Print { format, args, .. } => {
            let mut spare = [0, 0];
            args.iter().for_each(|&arg| spare[usize::from(program[arg].ty.is_float())] += 1);
            format::print_pieces(format).any(|piece| {
                let Piece::Convert(spec) = piece else { return false };
                let stars =
                    [spec.width, spec.precision].map(|count| count == Some(Count::Argument));
                spare[0] -= i32::from(stars[0]) + i32::from(stars[1]);
                spare[usize::from(spec.takes_float())] -= 1;
                spec.letter == b's' || spare[0].min(spare[1]) < 0
            })
        }
        _ => false,
    }
}

impl Symex {
    /// A primitive whose last operands are a format and a `va_list`. Returns that it does not fault.
    pub(crate) fn formatted(
        &self,
        state: &mut State,
        instr: &Instr,
        function: HostFn,
        args: &[ExprId],
        result: Option<VarId>,
    ) -> Term {
        let terms = &*self.terms;
        let [first, format, list] =
            [0, args.len() - 2, args.len() - 1].map(|at| self.pointer(state, args[at]));
        let bytes = self.text(state, &format, None);
        let known = bytes.bytes.iter().map(|&byte| Some(terms.as_bits(byte)? as u8));
        let is_scan = matches!(function, HostFn::Scan | HostFn::ScanText);
        let known = known
            .collect::<Option<Vec<u8>>>()
            .filter(|known| !format::is_unsupported(known, is_scan));
        let holds = match (function, known) {
            (HostFn::Print, Some(known)) => self.print(state, &known, Source::List(list)),
            (HostFn::Print, None) => {
                self.raise(Gap::HostFunction, self.has_percent(&bytes));
                Term::TRUE
            }
            // Unbounded integers have no digits in terms.
            (HostFn::Format, Some(known)) if !self.is_ideal() => {
                let size = self.bytes(state, args[1]);
                self.format(state, (&first, size), &known, list, result)
            }
            (_, Some(known)) if is_scan => {
                let text = (function == HostFn::ScanText).then_some(&first);
                self.scan_list(state, instr, text, (&known, list), result)
            }
            _ => {
                self.raise(Gap::HostFunction, Term::TRUE);
                Term::TRUE
            }
        };
        terms.and(self.is_terminated(state, &format), holds)
    }

    /// That `printf` with a literal format does not fault.
    pub(crate) fn print_given(&self, state: &State, format: &[u8], args: &[ExprId]) -> Term {
        self.print(state, format, Source::Given(args.into()))
    }

    fn has_percent(&self, text: &Text) -> Term {
        let terms = &*self.terms;
        terms.any((0..).zip(&text.bytes).map(|(place, &byte)| {
            terms.and(self.byte_in(byte, b'%', b'%'), terms.lt(self.offset(place), text.length))
        }))
    }

    /// That printing does not fault.
    fn print(&self, state: &State, format: &[u8], source: Source) -> Term {
        let mut arguments = Arguments { source, are_valid: Term::TRUE };
        for piece in format::print_pieces(format) {
            if let Piece::Convert(spec) = piece {
                self.field(state, spec, &mut arguments);
            }
        }
        arguments.are_valid
    }

    /// `snprintf`. Returns that it does not fault.
    fn format(
        &self,
        state: &mut State,
        (buffer, size): (&Pointer, Term),
        format: &[u8],
        list: Pointer,
        result: Option<VarId>,
    ) -> Term {
        let terms = &*self.terms;
        let mut arguments = Arguments { source: Source::List(list), are_valid: Term::TRUE };
        let mut runs = Vec::new();
        for piece in format::print_pieces(format) {
            match piece {
                Piece::Text(text) => runs.push(self.literal_run(text)),
                Piece::Convert(spec) => {
                    let field = self.field(state, spec, &mut arguments);
                    match self.field_runs(state, field) {
                        Ok(more) => runs.extend(more),
                        Err(gap) => self.raise(gap, Term::TRUE),
                    }
                }
            }
        }
        let (writes, room) = (terms.not(terms.is_zero(size)), terms.sub(size, self.offset(1)));
        let mut length = self.offset(0);
        for run in runs {
            let end = terms.add(length, run.text.length);
            for (ahead, &byte) in (0..).zip(&run.text.bytes) {
                let place = match run.is_backwards {
                    true => terms.sub(end, self.offset(ahead + 1)),
                    false => terms.add(length, self.offset(ahead)),
                };
                let is_there = terms.lt(self.offset(ahead), run.text.length);
                let when = terms.all([writes, is_there, terms.ult(place, room)]);
                self.store(state, &self.moved(buffer, place), 1, &byte.into(), when);
            }
            length = end;
        }
        let kept = terms.ite(terms.ult(length, room), length, room);
        self.store(state, &self.moved(buffer, kept), 1, &terms.bits(8, 0).into(), writes);
        self.give(state, result, length);
        let fits = self.is_valid(state, buffer, terms.add(kept, self.offset(1)), true);
        terms.and(arguments.are_valid, terms.implies(writes, fits))
    }

    /// `fscanf`; or `sscanf`, as a read of any text that is no longer than this one.
    fn scan_list(
        &self,
        state: &mut State,
        instr: &Instr,
        text: Option<&Pointer>,
        (format, list): (&[u8], Pointer),
        result: Option<VarId>,
    ) -> Term {
        let terms = &*self.terms;
        let are_valid = text.map_or(Term::TRUE, |text| self.is_terminated(state, text));
        let mut arguments = Arguments { source: Source::List(list), are_valid };
        let mut items = Vec::new();
        for directive in format::scan_directives(format, &self.program.types) {
            let mut destination = Destination::Nowhere;
            if directive.assigns {
                let pointer =
                    self.argument(state, &mut arguments, Scalar::Pointer).pointer().clone();
                let size = directive.conversion.stored_type().map_or(0, |ty| self.shape(ty).size);
                let fits = self.is_valid(state, &pointer, self.offset(size.into()), true);
                arguments.are_valid = terms.and(arguments.are_valid, fits);
                destination = Destination::Memory(pointer);
            }
            let format::Directive { conversion, width, .. } = directive;
            items.push((ScanItem { conversion, width, target: None, is_line: false }, destination));
        }
        let Some(text) = text else {
            return terms
                .and(arguments.are_valid, self.scan_into(state, instr.site, result, &items, None));
        };
        let longest = self.text(state, text, None).length;
        let stdin = (std::mem::replace(&mut state.stream, self.open_stream()), state.trail);
        let fits = self.scan_into(state, instr.site, result, &items, Some(longest));
        (state.stream, state.trail) = stdin;
        terms.and(arguments.are_valid, fits)
    }

    /// As on x86-64, floats and integers that are given directly come from separate queues.
    fn argument(&self, state: &State, arguments: &mut Arguments, ty: Scalar) -> Value {
        let (value, is_there) = match &mut arguments.source {
            Source::Given(given) => {
                let suits = |&arg: &ExprId| self.program[arg].ty.is_float() == ty.is_float();
                match given.iter().position(suits).map(|position| given.remove(position)) {
                    Some(arg) => {
                        (self.convert(self.value(state, arg), self.program[arg].ty, ty), Term::TRUE)
                    }
                    None => (self.constant(ty, 0), Term::FALSE),
                }
            }
            Source::List(next) => {
                let (slot, shape) = (next.clone(), self.shape(ty));
                *next = self.moved(&slot, self.offset(8));
                let is_there = self.is_valid(state, &slot, self.offset(shape.size.into()), false);
                (self.load(state, &slot, shape), is_there)
            }
        };
        arguments.are_valid = self.terms.and(arguments.are_valid, is_there);
        value
    }

    /// Takes a conversion's arguments.
    fn field(&self, state: &State, spec: Spec, arguments: &mut Arguments) -> Field {
        let (terms, types) = (&*self.terms, &self.program.types);
        let [width, precision] = [spec.width, spec.precision].map(|count| match count {
            Some(Count::Argument) => {
                let int = Scalar::Int(types.int_type(IntKind::Int));
                let count = self.argument(state, arguments, int).term();
                terms.as_signed(count).map(|count| Some(count as i32)).ok_or(Gap::HostFunction)
            }
            Some(Count::Given(count)) => Ok(Some(count.min(i32::MAX as u32) as i32)),
            None => Ok(None),
        });
        let precision = precision.map(|count| count.and_then(|count| count.try_into().ok()));
        let ty = match spec.letter {
            b's' | b'p' | b'n' => Scalar::Pointer,
            _ if spec.takes_float() => Scalar::F64,
            _ => Scalar::Int(types.int_type(spec.length.unwrap_or(IntKind::Int))),
        };
        let value = self.argument(state, arguments, ty);
        if let (Source::List(next), Scalar::F64, Some(IntKind::LongLong)) =
            (&mut arguments.source, ty, spec.length)
        {
            *next = self.moved(next, self.offset(8));
        }
        let is_wide = b"cs".contains(&spec.letter) && spec.length.is_some();
        self.raise(Gap::HostFunction, (spec.letter == b'n' || is_wide).into());
        if spec.letter == b's' {
            let is_terminated = self.is_terminated(state, value.pointer());
            let readable = match precision {
                Ok(None) => is_terminated,
                Ok(Some(most)) => {
                    let most = self.offset(u32::into(most));
                    terms.or(is_terminated, self.is_valid(state, value.pointer(), most, false))
                }
                Err(gap) => {
                    self.raise(gap, terms.not(is_terminated));
                    Term::TRUE
                }
            };
            arguments.are_valid = terms.and(arguments.are_valid, readable);
        }
        Field { spec, width, precision, value, ty }
    }
}
