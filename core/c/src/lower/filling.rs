//! Writes the values of an initialiser: as code for an automatic variable, as data for a static.

use super::operands::{Location, Lvalue, Memory};
use super::*;
use std::collections::BTreeSet;

/// A part of the variable being initialised.
#[derive(Clone, Copy)]
pub struct Part {
    pub ty: TypeId,
    pub offset: u64,
    pub bits: Option<Bits>,
}

pub struct Filling {
    pub var: VarId,
    pub span: Span,
    /// The last scalar given.
    pub last: Option<ExprId>,
    /// The offsets that have been given a value.
    pub given: BTreeSet<u64>,
    /// The member last taken of the union of some type at some offset.
    pub members: FxHashMap<(TypeId, u64), u64>,
}

impl Lowerer<'_> {
    /// Takes back what a part has been given, as a later initialiser for the whole of it does.
    pub(super) fn clear(&mut self, filling: &mut Filling, part: Part) {
        let (var, span) = (filling.var, filling.span);
        let Some(size) =
            self.types().size(part.ty).filter(|_| self.types().scalar(part.ty).is_none())
        else {
            return;
        };
        let range = part.offset..part.offset.saturating_add(size);
        if filling.given.extract_if(range.clone(), |_| true).count() == 0 {
            return;
        }
        if self.program[var].owner.is_none() {
            let Static { bytes, cells, .. } = self.static_of(var);
            let work = bytes.len() + cells.len();
            cells.retain(|(offset, _)| !range.contains(offset));
            (0..).zip(bytes).filter(|(at, _)| range.contains(at)).for_each(|(_, byte)| *byte = 0);
            self.other_work += work / 64;
        } else {
            let start = self.address_of(var, span);
            let to = self.displaced(start, part.offset, span);
            let byte = self.number(0, TypeId::of(IntKind::UnsignedChar), span).expr;
            let size = self.number(size.into(), TypeId::SIZE, span).expr;
            self.emit(InstrKind::Fill { to, byte, size }, span);
        }
    }

    pub(super) fn put(&mut self, filling: &mut Filling, part: Part, value: Value) -> Result<()> {
        let Filling { var, span, .. } = *filling;
        self.guess_element(value, part.ty);
        let value = self.convert(value, part.ty)?;
        filling.last = Some(value.expr);
        filling.given.insert(part.offset);
        if self.program[var].owner.is_none() {
            return self.put_static(var, part, value);
        }
        let mut place = self.variable(var, span);
        if self.types().size(place.ty).is_some_and(|size| {
            part.offset + self.types().size(part.ty).unwrap_or(0) > size && part.bits.is_none()
        }) {
            return refuse(span, Error::BadDesignator);
        }
        if let (Location::Memory(memory), true) = (&place.location, part.ty != place.ty) {
            let address = match (self.types().size(part.ty), self.types().element(place.ty)) {
                (Some(size @ 1..), Some(element)) if element == part.ty => {
                    let index = self.number((part.offset / size).into(), TypeId::SIZE, span).expr;
                    self.expr(
                        ExprKind::Offset { pointer: memory.address, index, stride: size as i64 },
                        Scalar::Pointer,
                        span,
                    )
                }
                _ => self.displaced(memory.address, part.offset, span),
            };
            // g++ lets a variable-length array have initialisers, which may not all fit.
            let is_direct = !matches!(self.types()[place.ty], Type::Array(_, Length::Variable(_)));
            let memory = Memory { bits: part.bits, ..Memory::at(address, is_direct) };
            place = Lvalue { location: Location::Memory(memory), ty: part.ty, span };
        }
        self.store(place, value, false, span).map(drop)
    }

    fn put_static(&mut self, var: VarId, part: Part, value: Value) -> Result<()> {
        let Expr { ty, span, .. } = self.program[value.expr];
        self.other_work += 1;
        let cell = match (self.constants[value.expr.index()], part.bits) {
            (Some(Constant { number: operands::Number::Int(number), .. }), Some(bits))
                if part.offset < 1 << 24 =>
            {
                let mask = ((1u128 << bits.width) - 1) << bits.shift;
                let unit = (number as u128) << bits.shift & mask;
                let (start, length) =
                    (part.offset as usize, usize::from(bits.shift + bits.width).div_ceil(8));
                let bytes = &mut self.static_of(var).bytes;
                bytes.resize(bytes.len().max(start + length), 0);
                for (byte, at) in bytes[start..start + length].iter_mut().zip((0..).step_by(8)) {
                    *byte = *byte & !(mask >> at) as u8 | (unit >> at) as u8;
                }
                return Ok(());
            }
            (_, None) if !self.is_record(value.ty) && self.is_link_time_constant(value.expr) => {
                value.expr
            }
            (Some(constant), None) => self.literal(constant.number, ty, span),
            _ => return refuse(span, Error::NotConstant),
        };
        self.static_of(var).cells.push((part.offset, cell));
        Ok(())
    }

    fn is_link_time_constant(&self, root: ExprId) -> bool {
        let mut is_constant = true;
        self.program.walk(root, &mut |expr| match expr.kind {
            ExprKind::Var(_) | ExprKind::Load(_) => is_constant = false,
            ExprKind::AddressOf(var) => is_constant &= self.program[var].owner.is_none(),
            ExprKind::Binary(BinaryOp::Div | BinaryOp::Rem, _, divisor) if !expr.ty.is_float() => {
                is_constant &= self.known_int(divisor).is_some_and(|divisor| divisor != 0);
            }
            _ => {}
        });
        is_constant
    }
}
