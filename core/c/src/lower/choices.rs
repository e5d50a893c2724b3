//! `&&`, `||` and `?:` as values: an expression where that is harmless, else a branch.

use super::*;

impl Lowerer<'_> {
    pub(super) fn logical(&mut self, node: &Node) -> Result<Value> {
        let is_and = node.token.is("&&");
        let left = self.truth_of(&node.children[0])?;
        let right = |this: &mut Self| {
            Ok(Value { expr: this.truth_of(&node.children[1])?, ty: TypeId::INT })
        };
        let decided =
            |this: &mut Self| Ok(Value { expr: this.truth(!is_and, node.span), ty: TypeId::INT });
        if is_and {
            self.choose(left, &right, &decided, node)
        } else {
            self.choose(left, &decided, &right, node)
        }
    }

    pub(super) fn conditional(&mut self, node: &Node) -> Result<Value> {
        let mut tested = self.rvalue(&node.children[0])?;
        let middle = node.children.get(1).filter(|_| node.children.len() == 3);
        if middle.is_none() {
            tested = self.save(tested);
        }
        let condition = self.condition(tested)?;
        let then = |this: &mut Self| middle.map_or(Ok(tested), |middle| this.rvalue(middle));
        self.choose(condition, &then, &|this| this.rvalue(node.last()), node)
    }

    /// One of two values. It stays an expression if neither arm has an effect or a check.
    fn choose(
        &mut self,
        condition: ExprId,
        then: &dyn Fn(&mut Self) -> Result<Value>,
        otherwise: &dyn Fn(&mut Self) -> Result<Value>,
        node: &Node,
    ) -> Result<Value> {
        let (origin, laid_out, starts) =
            (self.body.current, self.body.order.len(), self.body.starts.take());
        let mut lower = |arm: &dyn Fn(&mut Self) -> Result<Value>| -> Result<Arm> {
            let first = self.body.new_block();
            self.body.start(first);
            let value = arm(self)?;
            let is_pure = self.body.current == first && self.body.draft().instrs.is_empty();
            Ok(Arm { first, last: self.body.current, value, is_pure })
        };
        let arms = [lower(then)?, lower(otherwise)?];
        (self.body.current, self.body.starts) = (origin, starts);
        let ty = self.merged_type(arms[0].value, arms[1].value);
        let taken = self.known_truth(condition).map(|holds| &arms[usize::from(!holds)]);
        if let Some(arm) = taken.filter(|arm| arm.is_pure && !node.has_effects) {
            self.body.order.truncate(laid_out);
            return self.convert(arm.value, ty);
        } else if arms.iter().all(|arm| arm.is_pure) {
            self.body.order.truncate(laid_out);
            return self.select(condition, [arms[0].value, arms[1].value], ty, node);
        }
        self.branch_on(condition, arms[0].first, arms[1].first, self.program[condition].span);
        let held_as = if self.is_record(ty) { TypeId::VOID_POINTER } else { ty };
        let result = (ty != TypeId::VOID).then(|| self.temporary(held_as, node.span));
        let join = self.body.new_block();
        for arm in arms {
            self.body.current = arm.last;
            let value = self.convert(arm.value, ty)?.expr;
            if let Some(var) = result {
                self.emit(InstrKind::Assign { var, value }, self.program[value].span);
            }
            self.end_block(ExitKind::Jump(join), node.span);
        }
        self.body.start(join);
        Ok(match result {
            Some(var) => Value { ty, ..self.read(var, node.span) },
            None => self.nothing(node.span),
        })
    }

    fn select(
        &mut self,
        condition: ExprId,
        arms: [Value; 2],
        ty: TypeId,
        node: &Node,
    ) -> Result<Value> {
        let kind = match &*node.token.text {
            _ if node.kind == Kind::ConditionalExpression => {
                let [then, otherwise] = [self.convert(arms[0], ty)?, self.convert(arms[1], ty)?];
                return Ok(self.value(
                    ExprKind::Select(condition, then.expr, otherwise.expr),
                    ty,
                    node.span,
                ));
            }
            "&&" => ExprKind::Binary(BinaryOp::And, condition, arms[0].expr),
            _ => ExprKind::Binary(BinaryOp::Or, condition, arms[1].expr),
        };
        Ok(Value { expr: self.expr(kind, Scalar::Bool, node.span), ty })
    }

    fn merged_type(&self, then: Value, otherwise: Value) -> TypeId {
        let is_null = |value: Value| self.known_int(value.expr) == Some(0);
        match (&self.types()[then.ty], &self.types()[otherwise.ty]) {
            _ if self.is_arithmetic(then.ty) && self.is_arithmetic(otherwise.ty) => {
                self.common_type(then.ty, otherwise.ty)
            }
            (Type::Void, _) | (_, Type::Void) => TypeId::VOID,
            (Type::Int(_), Type::Pointer(_)) => otherwise.ty,
            (Type::Pointer(_), Type::Pointer(_))
                if then.ty == TypeId::VOID_POINTER && is_null(then)
                    || otherwise.ty == TypeId::VOID_POINTER && !is_null(otherwise) =>
            {
                otherwise.ty
            }
            _ => then.ty,
        }
    }
}

struct Arm {
    first: BlockId,
    last: BlockId,
    value: Value,
    is_pure: bool,
}
