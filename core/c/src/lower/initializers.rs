//! Initialisers, with their designators and left-out braces.
//!
//! A cursor is the path from the braces' own object down to the part that the next value is for.
//! It descends until that part suits the value, and climbs when an aggregate is full.

use super::places::{Location, Lvalue, Memory};
use super::*;
use crate::literal;
use crate::preprocess::TokenKind;

/// A part of the variable being initialised.
#[derive(Clone, Copy)]
struct Part {
    ty: TypeId,
    offset: u64,
    bits: Option<Bits>,
}

/// Each aggregate on the way down, with the index of the part taken.
type Cursor = Vec<(Part, u64)>;

struct Filling {
    var: VarId,
    span: Span,
    /// The last scalar given.
    last: Option<ExprId>,
}

impl Lowerer<'_> {
    pub(super) fn initialise_static(&mut self, var: VarId, node: &Node) -> Result<Option<ExprId>> {
        let value = self.unevaluated(|this| {
            let value = this.initialise_local(var, node, node.span);
            this.starts_approximate |= this.body.approximates;
            value
        })?;
        let cells = &mut self.static_of(var).cells;
        cells.reverse();
        cells.sort_by_key(|cell| cell.0);
        cells.dedup_by_key(|cell| cell.0);
        Ok(value)
    }

    pub(super) fn initialise_local(
        &mut self,
        var: VarId,
        node: &Node,
        span: Span,
    ) -> Result<Option<ExprId>> {
        let ty = self.program[var].ty;
        let mut filling = Filling { var, span, last: None };
        let count = self.fill(&mut filling, Part { ty, offset: 0, bits: None }, node)?;
        if let Type::Array(element, Length::Unknown) = self.types()[ty] {
            self.program[var].ty =
                self.program.types.intern(Type::Array(element, Length::Fixed(count)));
        }
        Ok(filling.last)
    }

    /// Gives the number of elements that were named, for an array of unknown length.
    fn fill(&mut self, filling: &mut Filling, part: Part, node: &Node) -> Result<u64> {
        let node = node.unparenthesized();
        let items = &node.children;
        match node.kind {
            _ if self.takes_string(part.ty, node) => return self.fill_string(filling, part, node),
            Kind::InitializerList => {}
            Kind::CompoundLiteralExpression
                if self.is_braced(filling, node) && self.is_record(part.ty) =>
            {
                return self.fill(filling, part, node.last());
            }
            _ if self.is_array(part.ty) => return refuse(node.span, Error::ArrayAssignment),
            _ => {
                let value = self.rvalue(node)?;
                return self.put(filling, part, value).map(|()| 1);
            }
        }
        match items.first() {
            Some(first) if self.takes_string(part.ty, first) => {
                self.fill_string(filling, part, first)
            }
            _ if self.types().scalar(part.ty).is_none() => self.fill_list(filling, part, items),
            Some(first) => self.fill(filling, part, first),
            None => {
                let zero = self.number(0, part.ty, node.span);
                self.put(filling, part, zero).map(|()| 1)
            }
        }
    }

    /// A static struct may be given as a compound literal, which is then just its braces.
    fn is_braced(&self, filling: &Filling, node: &Node) -> bool {
        node.kind == Kind::InitializerList
            || node.kind == Kind::CompoundLiteralExpression
                && self.program[filling.var].owner.is_none()
    }

    fn fill_list(&mut self, filling: &mut Filling, whole: Part, items: &[Node]) -> Result<u64> {
        let mut cursor = vec![(whole, 0)];
        let mut count = 0;
        for item in items {
            let (mut node, mut repeats) = (item.unparenthesized(), 0);
            if item.kind == Kind::InitializerPair {
                (cursor, repeats) =
                    self.designate(whole, &item.children[..item.children.len() - 1])?;
                node = item.last().unparenthesized();
            }
            let mut value = None;
            for _ in 0..=repeats {
                count = count.max(cursor[0].1 + 1);
                self.fill_next(filling, &mut cursor, node, &mut value)?;
                self.step(&mut cursor);
                self.check_program_size(node.span)?;
            }
        }
        Ok(count)
    }

    fn fill_next(
        &mut self,
        filling: &mut Filling,
        cursor: &mut Cursor,
        node: &Node,
        value: &mut Option<Value>,
    ) -> Result<()> {
        let is_string = node.kind == Kind::Leaf && node.token.kind == TokenKind::Text;
        // As in gcc, a value with no part left to go in is ignored.
        while let Some(part) = self.part_at(cursor) {
            let is_scalar = self.types().scalar(part.ty).is_some();
            if self.is_braced(filling, node) || self.takes_string(part.ty, node) {
                return self.fill(filling, part, node).map(drop);
            } else if is_scalar || !is_string {
                let given = value.map_or_else(|| self.rvalue(node), Ok)?;
                *value = Some(given);
                if is_scalar || given.ty == part.ty {
                    return self.put(filling, part, given);
                }
            }
            cursor.push((part, 0));
        }
        Ok(())
    }

    fn part_at(&self, cursor: &Cursor) -> Option<Part> {
        let &(whole, index) = cursor.last()?;
        match self.types()[whole.ty] {
            Type::Array(_, Length::Fixed(length)) if index >= length => None,
            Type::Array(element, _) => {
                let offset =
                    self.types().size(element)?.checked_mul(index)?.checked_add(whole.offset)?;
                Some(Part { ty: element, offset, bits: None })
            }
            _ => {
                let field = self.fields(whole.ty).get(usize::try_from(index).ok()?)?;
                Some(Part { ty: field.ty, offset: whole.offset + field.offset, bits: field.bits })
            }
        }
    }

    fn step(&self, cursor: &mut Cursor) {
        while let Some((whole, index)) = cursor.last_mut() {
            let is_union =
                matches!(self.types()[whole.ty], Type::Record(id) if self.types()[id].is_union);
            *index = if is_union { u32::MAX.into() } else { *index + 1 };
            if cursor.len() == 1 || self.part_at(cursor).is_some() {
                return;
            }
            cursor.pop();
        }
    }

    /// Also gives how many more elements a range `[a ... b]` covers.
    fn designate(&mut self, whole: Part, designators: &[Node]) -> Result<(Cursor, u64)> {
        let (mut cursor, mut part, mut repeats) = (Cursor::new(), whole, 0);
        for designator in designators {
            let misplaced = || refuse(designator.span, Error::BadDesignator);
            let indices = if designator.kind == Kind::IndexDesignator {
                let first = self.constant_int(&designator.children[0])?;
                let more = self.constant_int(designator.last())? - first;
                let (Ok(first), Ok(more), true) =
                    (u32::try_from(first), u32::try_from(more), self.is_array(part.ty))
                else {
                    return misplaced();
                };
                repeats = more.into();
                vec![first as usize]
            } else {
                let name = &designator.last().token;
                self.find_member(part.ty, name)?;
                self.member_path(part.ty, &name.text).unwrap_or_default()
            };
            for index in indices {
                cursor.push((part, index as u64));
                let Some(inner) = self.part_at(&cursor) else { return misplaced() };
                part = inner;
            }
        }
        Ok((cursor, repeats))
    }

    fn takes_string(&self, ty: TypeId, node: &Node) -> bool {
        let Node { kind, token, .. } = node.unparenthesized();
        let holds_integers =
            matches!(self.types()[ty], Type::Array(element, _) if self.is_integer(element));
        holds_integers && *kind == Kind::Leaf && token.kind == TokenKind::Text
    }

    fn fill_string(&mut self, filling: &mut Filling, array: Part, node: &Node) -> Result<u64> {
        let units = literal::units(&node.unparenthesized().token.text);
        for (index, &unit) in (0..).zip(&units) {
            let Some(part) = self.part_at(&vec![(array, index)]) else { break };
            let value = self.number(unit.into(), part.ty, node.span);
            self.put(filling, part, value)?;
            self.check_program_size(node.span)?;
        }
        Ok(units.len() as u64 + 1)
    }

    fn put(&mut self, filling: &mut Filling, part: Part, value: Value) -> Result<()> {
        let Filling { var, span, .. } = *filling;
        self.guess_element(value, part.ty);
        let value = self.convert(value, part.ty)?;
        filling.last = Some(value.expr);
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
            let memory = Memory { address, bits: part.bits, bounds: Vec::new(), is_direct };
            place = Lvalue { location: Location::Memory(memory), ty: part.ty, span };
        }
        self.store(place, value, false, span).map(drop)
    }

    fn put_static(&mut self, var: VarId, part: Part, value: Value) -> Result<()> {
        let Expr { ty, span, .. } = self.program[value.expr];
        self.other_work += 1;
        let cell = match (self.constants[value.expr.index()], part.bits) {
            (Some(Constant { number: constants::Number::Int(number), .. }), Some(bits))
                if part.offset < 1 << 24 =>
            {
                let unit = (number as u128 & ((1 << bits.width) - 1)) << bits.shift;
                let (start, length) =
                    (part.offset as usize, usize::from(bits.shift + bits.width).div_ceil(8));
                let bytes = &mut self.static_of(var).bytes;
                bytes.resize(bytes.len().max(start + length), 0);
                bytes[start..start + length]
                    .iter_mut()
                    .zip(unit.to_le_bytes())
                    .for_each(|(byte, new)| *byte |= new);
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
