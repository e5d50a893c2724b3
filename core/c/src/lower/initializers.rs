//! Initialisers, with their designators and left-out braces.
//!
//! A cursor is the path from the braces' own object down to the part that the next value is for.
//! It descends until that part suits the value, and climbs when an aggregate is full.

use super::filling::{Filling, Part};
use super::*;
use crate::literal;
use crate::preprocess::TokenKind;

/// Each aggregate on the way down, with the index of the part taken.
type Cursor = Vec<(Part, u64)>;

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
        if self.variable_layouts.contains_key(&self.types().innermost(ty)) {
            return refuse(span, Error::Unsupported { feature: Feature::VariableLengthMember });
        }
        let (given, members) = Default::default();
        let mut filling = Filling { var, span, last: None, given, members };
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
                if self.is_braced(filling, node) && self.fills(part, node)? =>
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

    /// Whether a compound literal is itself the value of a part, rather than pointed to by it.
    fn fills(&mut self, part: Part, literal: &Node) -> Result<bool> {
        let ty = self.unevaluated(|this| this.type_of_descriptor(&literal.children[0]))?;
        Ok(!self.is_array(ty) || self.is_array(part.ty))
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
            for &(whole, member) in cursor.iter() {
                if self.is_union(whole.ty)
                    && filling.members.insert((whole.ty, whole.offset), member) != Some(member)
                {
                    self.clear(filling, whole);
                }
            }
            if self.is_braced(filling, node) || self.takes_string(part.ty, node) {
                self.clear(filling, part);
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
            *index = if self.is_union(whole.ty) { u32::MAX.into() } else { *index + 1 };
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
        let units = literal::units(&node.unparenthesized().token.text, self.options.encoding);
        for (index, &unit) in (0..).zip(&units) {
            let Some(part) = self.part_at(&vec![(array, index)]) else { break };
            let value = self.number(unit.into(), part.ty, node.span);
            self.put(filling, part, value)?;
            self.check_program_size(node.span)?;
        }
        Ok(units.len() as u64 + 1)
    }
}
