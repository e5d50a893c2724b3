//! Jumps: `switch`, `goto`, `break`, `continue` and `return`.

use super::draft::{Switch, Target};
use super::*;

impl Lowerer<'_> {
    /// The body is lowered first, to learn its cases. Their tests are then laid out before it.
    pub(super) fn switch(&mut self, node: &Node) -> Result<()> {
        let subject = node.children[0].unparenthesized();
        self.body.starts = Some(subject.span);
        let value = self.rvalue(subject)?;
        if !self.is_integer(value.ty) {
            return self.bad_operand("switch", value, subject.span);
        }
        let value = self.promote(value)?;
        let (origin, starts, live) = (self.body.current, self.body.starts.take(), self.body.live);
        let before = self.body.order.len();
        let [unreachable, after] = [(); 2].map(|()| self.body.new_block());
        self.body.start(unreachable);
        self.body.breaks.push(self.body.target(after));
        self.body.switches.push(Switch::default());
        self.statement(node.last())?;
        self.body.breaks.pop();
        self.end_block(ExitKind::Jump(after), statements::closing(node.span));
        let switch = self.body.switches.pop().unwrap_or_default();
        let body = self.body.order.split_off(before);
        (self.body.current, self.body.starts) = (origin, starts);
        for (first, last, span, target) in switch.cases {
            let [low, high] = [first, last].map(|end| self.number(end, value.ty, span));
            let mut matches = self
                .compare(
                    if first == last { CompareOp::Eq } else { CompareOp::Le },
                    value,
                    high,
                    span,
                )?
                .expr;
            if first != last {
                let above = self.compare(CompareOp::Ge, value, low, span)?.expr;
                matches =
                    self.expr(ExprKind::Binary(BinaryOp::And, above, matches), Scalar::Bool, span);
            }
            let [enter, next] = [(); 2].map(|()| self.body.new_block());
            self.branch_on(matches, enter, next, span);
            self.body.start(enter);
            self.jump(live, target, span)?;
            self.body.start(next);
        }
        self.jump(live, switch.default.unwrap_or(Target { block: after, live }), subject.span)?;
        self.body.order.extend(body);
        self.body.start(after);
        Ok(())
    }

    fn jump(&mut self, from: draft::Live, target: Target, span: Span) -> Result<()> {
        self.move_between(from, target.live, span)?;
        self.end_block(ExitKind::Jump(target.block), span);
        Ok(())
    }

    fn mark(&mut self, span: Span) -> Target {
        let block = self.body.new_block();
        self.body.starts = None;
        self.fall_into(block, span);
        self.body.target(block)
    }

    pub(super) fn case(&mut self, node: &Node) -> Result<()> {
        let label = node.children[0].unparenthesized();
        let range = match label.kind {
            _ if node.token.is("default") => None,
            Kind::CommaExpression => {
                Some((self.constant_int(&label.children[0])?, self.constant_int(label.last())?))
            }
            _ => Some(self.constant_int(label).map(|only| (only, only))?),
        };
        let (span, target) = (node.token.span.cover(label.span), self.mark(node.token.span));
        let Some(switch) = self.body.switches.last_mut() else {
            return refuse(span, Error::OutsideSwitch { keyword: node.token.text.to_string() });
        };
        let is_new = match range {
            Some((first, last)) => {
                switch.cases.push((first, last, span, target));
                switch.values.insert(first)
            }
            None => switch.default.replace(target).is_none(),
        };
        if !is_new {
            return refuse(span, Error::DuplicateCase);
        }
        self.statement(node.last())
    }

    pub(super) fn label(&mut self, node: &Node) -> Result<()> {
        let target = self.mark(node.token.span);
        if self.body.labels.insert(node.token.text.clone(), (target, node.token.span)).is_some() {
            return refuse(
                node.token.span,
                Error::Redefinition { name: node.token.text.to_string() },
            );
        }
        self.statement(node.last())
    }

    pub(super) fn goto(&mut self, node: &Node) -> Result<()> {
        self.body.gotos.push((node.last().token.clone(), self.body.target(self.body.current)));
        self.leave(ExitKind::Halt(None), node.span);
        Ok(())
    }

    /// Points each `goto` at its label, once all are known.
    pub(super) fn resolve_gotos(&mut self) -> Result<()> {
        for (name, from) in std::mem::take(&mut self.body.gotos) {
            let Some(&(target, label_span)) = self.body.labels.get(&name.text) else {
                return refuse(name.span, Error::UnknownLabel { name: name.text.to_string() });
            };
            self.body.current = from.block;
            let Some(Exit { span, starts, .. }) = self.body.draft().exit.take() else { continue };
            self.body.starts = starts;
            self.jump(from.live, target, span)?;
            let (header, span) = (target.block, label_span.cover(span));
            let kind = LoopKind::Goto;
            self.body.loops.push(Loop {
                kind,
                header,
                body: header,
                latch: from.block,
                span,
                condition: None,
                body_span: span,
            });
        }
        Ok(())
    }

    pub(super) fn break_or_continue(&mut self, node: &Node) -> Result<()> {
        let targets = if node.kind == Kind::BreakStatement {
            &self.body.breaks
        } else {
            &self.body.continues
        };
        let Some(&target) = targets.last() else {
            return refuse(node.span, Error::OutsideLoop { keyword: node.token.text.to_string() });
        };
        self.move_between(self.body.live, target.live, node.span)?;
        self.leave(ExitKind::Jump(target.block), node.span);
        Ok(())
    }

    pub(super) fn return_statement(&mut self, node: &Node) -> Result<()> {
        let returns = self.body.returns;
        let value = match node.children.first() {
            Some(result) if returns == TypeId::VOID => self.discard(result).map(|()| None)?,
            Some(result) => {
                let value = self.rvalue(result)?;
                self.guess_element(value, returns);
                Some(self.convert(value, returns)?)
            }
            None => None,
        };
        self.return_value(value, node.span)
    }

    pub(super) fn return_value(&mut self, value: Option<Value>, span: Span) -> Result<()> {
        if let Some(epilogue) = self.body.epilogue.clone() {
            return self.return_through(epilogue, value, span);
        }
        let returns = self.body.returns;
        let result = match (self.body.result_pointer, value) {
            (Some(pointer), Some(value)) => {
                let (to, size) = (self.read(pointer, span).expr, self.size_of(returns, span)?.expr);
                self.emit(InstrKind::Copy { to, from: value.expr, size }, span);
                None
            }
            _ if self.types().scalar(returns).is_none() => None,
            (_, Some(value)) => Some(value.expr),
            _ if &*self.program[self.body.id].name == "main" => {
                Some(self.number(0, returns, span).expr)
            }
            _ => Some(self.arbitrary(returns, Origin::MissingReturn, span)?.expr),
        };
        self.leave(ExitKind::Return(result), span);
        Ok(())
    }
}
