//! Lowers each form of expression. Where C leaves the order of evaluation open, it is gcc's.

use super::operands::{Lvalue, Operand};
use super::*;
use crate::preprocess::TokenKind;

impl Lowerer<'_> {
    pub(super) fn rvalue(&mut self, node: &Node) -> Result<Value> {
        let operand = self.operand(node)?;
        self.program.operand_types.push((node.span, operand.ty()));
        self.load_operand(operand)
    }

    pub(super) fn rvalue_as(&mut self, node: &Node, ty: TypeId) -> Result<Value> {
        let value = self.rvalue(node)?;
        self.convert(value, ty)
    }

    /// Whether an expression is not zero.
    pub(super) fn truth_of(&mut self, node: &Node) -> Result<ExprId> {
        self.rvalue(node).and_then(|value| self.condition(value))
    }

    /// Lowers an expression for its effects and checks alone.
    pub(super) fn discard(&mut self, node: &Node) -> Result<()> {
        let node = node.unparenthesized();
        match node.kind {
            Kind::AssignmentExpression => self.assignment(node, false).map(drop),
            Kind::UpdateExpression | Kind::PostfixUpdate => self.update(node, false).map(drop),
            Kind::CallExpression => self.call(node, false).map(drop),
            Kind::CommaExpression => node.children.iter().try_for_each(|part| self.discard(part)),
            _ => self.rvalue(node).map(drop),
        }
    }

    pub(super) fn operand(&mut self, node: &Node) -> Result<Operand> {
        let value = match node.kind {
            Kind::Leaf => return self.leaf(&node.token),
            Kind::ParenthesizedExpression => return self.operand(&node.children[0]),
            Kind::SubscriptExpression => return self.subscript(node).map(Operand::Place),
            Kind::FieldExpression => return self.member(node).map(Operand::Place),
            Kind::CompoundLiteralExpression => {
                return self.compound_literal(node).map(Operand::Place);
            }
            Kind::GenericExpression => return self.generic(node),
            Kind::UnaryExpression => return self.prefix(node),
            Kind::BinaryExpression if matches!(&*node.token.text, "&&" | "||") => {
                self.logical(node)
            }
            Kind::BinaryExpression => self.infix(node),
            Kind::ConditionalExpression => self.conditional(node),
            Kind::AssignmentExpression => self.assignment(node, true),
            Kind::UpdateExpression | Kind::PostfixUpdate => self.update(node, true),
            Kind::CallExpression => self.call(node, true),
            Kind::CastExpression => self.explicit_cast(node),
            Kind::SizeofExpression => self.measure(node),
            Kind::CompoundStatement => self.statement_expression(node),
            Kind::CommaExpression => {
                self.discard(&node.children[0]).and_then(|()| self.rvalue(node.last()))
            }
            _ => refuse(node.token.span, Error::Unexpected { found: node.token.text.to_string() }),
        };
        value.map(Operand::Value)
    }

    fn leaf(&mut self, token: &Token) -> Result<Operand> {
        match token.kind {
            TokenKind::Number => self.number_literal(token, false).map(Operand::Value),
            TokenKind::Char => self.character_literal(token).map(Operand::Value),
            TokenKind::Text => Ok(Operand::Place(self.string_literal(&token.text, token.span))),
            _ => self.named(token),
        }
    }

    fn prefix(&mut self, node: &Node) -> Result<Operand> {
        let operand = self.operand(&node.children[0])?;
        let value = match (&*node.token.text, operand) {
            ("&", Operand::Place(place)) => self.address(&place)?,
            ("&", _) => return refuse(node.span, Error::NoAddress),
            ("*", operand) => {
                let pointer = self.load_operand(operand)?;
                return self.dereference(pointer, node.span).map(Operand::Place);
            }
            (operator, operand) => {
                let value = self.load_operand(operand)?;
                self.unary(operator, value, node.span)?
            }
        };
        Ok(Operand::Value(value))
    }

    fn infix(&mut self, node: &Node) -> Result<Value> {
        let operator = &*node.token.text;
        let mut left = self.rvalue(&node.children[0])?;
        // gcc moves a bare variable to the right of an operator that allows it, so reads it last.
        let is_read_last =
            node.children[0].name().is_some() && !matches!(operator, "-" | "/" | "%" | "<<" | ">>");
        if node.children[1].has_effects && !is_read_last {
            left = self.protect_from(left, node.children[1].assigns);
        }
        let right = self.rvalue(&node.children[1])?;
        self.binary(operator, left, right, node.span)
    }

    fn assignable(&mut self, node: &Node) -> Result<Lvalue> {
        let operand = self.operand(node)?;
        self.program.operand_types.push((node.span, operand.ty()));
        match operand {
            Operand::Place(_) if self.is_const(node) => {
                let root = std::iter::successors(Some(node), |part| part.children.first()).last();
                let name = root.unwrap_or(node).token.text.to_string();
                refuse(node.span, Error::ConstAssignment { name })
            }
            Operand::Place(place) if self.signature(place.ty).is_none() => Ok(place),
            _ => refuse(node.span, Error::NotAssignable),
        }
    }

    fn assignment(&mut self, node: &Node, is_used: bool) -> Result<Value> {
        let (target, source) = (&node.children[0], &node.children[1]);
        let operator = node.token.text.trim_end_matches('=');
        let (mut place, mut value);
        if operator.is_empty() && source.unparenthesized().kind == Kind::CallExpression {
            place = self.assignable(target)?;
            place = self.protect_place(place)?;
            value = self.rvalue(source)?;
        } else {
            value = self.rvalue(source)?;
            if target.has_effects {
                value = self.protect(value);
            }
            place = self.assignable(target)?;
        }
        if !operator.is_empty() {
            place = self.checked(place, true)?;
            let old = self.load(place.clone())?;
            value = self.binary(operator, old, value, node.span)?;
        }
        self.guess_element(value, place.ty);
        self.store(place, value, is_used, node.span)
    }

    fn update(&mut self, node: &Node, is_used: bool) -> Result<Value> {
        let place = self.assignable(&node.children[0])?;
        let place = self.checked(place, true)?;
        let gives_old = is_used && node.kind == Kind::PostfixUpdate;
        let mut old = self.load(place.clone())?;
        if gives_old {
            old = self.save(old);
        }
        let one = self.number(1, TypeId::INT, node.token.span);
        let new = self.binary(&node.token.text[..1], old, one, node.span)?;
        let new = self.store(place, new, is_used && !gives_old, node.span)?;
        Ok(if gives_old { old } else { new })
    }

    fn explicit_cast(&mut self, node: &Node) -> Result<Value> {
        let ty = self.type_of_descriptor(&node.children[0])?;
        if ty == TypeId::VOID {
            self.discard(node.last())?;
            return Ok(self.nothing(node.span));
        }
        let value = match node.last() {
            Node { kind: Kind::Leaf, token, .. } if token.kind == TokenKind::Number => {
                self.number_literal(token, ty == TypeId::DOUBLE)?
            }
            operand => self.rvalue(operand)?,
        };
        self.guess_element(value, ty);
        // gcc converts a value to a union that has a member of its type.
        if self.is_union(ty) && self.fields(ty).iter().any(|field| field.ty == value.ty) {
            let union = self.temporary_object(ty, true, node.span)?;
            self.store(Lvalue::at(union.expr, value.ty, true, node.span), value, false, node.span)?;
            return Ok(union);
        }
        self.odd_widths.remove(&value.expr);
        self.convert(value, ty)
    }

    /// The type that `sizeof` or `typeof` is applied to.
    pub(super) fn measured_type(&mut self, sizeof: &Node) -> Result<TypeId> {
        match sizeof.last() {
            descriptor @ Node { kind: Kind::Declaration, .. } => {
                self.type_of_descriptor(descriptor)
            }
            operand => self.unevaluated(|this| Ok(this.operand(operand)?.ty())),
        }
    }

    fn measure(&mut self, node: &Node) -> Result<Value> {
        let ty = self.measured_type(node)?;
        if node.token.is("sizeof") {
            return self.size_of(ty, node.span);
        }
        Ok(self.number(self.types().align(ty).into(), TypeId::SIZE, node.span))
    }

    fn generic(&mut self, node: &Node) -> Result<Operand> {
        let ty = self.unevaluated(|this| this.rvalue(&node.children[0]))?.ty;
        let mut chosen = None;
        for association in node.children[1..].chunks(2) {
            if association[0].token.is("default") {
                chosen = Some(&association[1]);
            } else if self.type_of_descriptor(&association[0])? == ty
                && self.is_qualified_alike(&association[0], &node.children[0], ty)?
            {
                return self.operand(&association[1]);
            }
        }
        match chosen {
            Some(default) => self.operand(default),
            None => refuse(
                node.span,
                Error::BadOperand { operator: "_Generic".into(), ty: self.type_name(ty) },
            ),
        }
    }
}
