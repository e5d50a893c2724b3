//! Blocks, conditions and loops.

use super::*;

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, node: &Node) -> Result<()> {
        self.check_program_size(node.span)?;
        self.body.starts = Some(node.span);
        let lowered = match (node.kind, &*node.token.text) {
            (Kind::CompoundStatement, _) => {
                self.scoped(node.span, |this| this.statements(&node.children))
            }
            (Kind::ExpressionStatement, _) => {
                node.children.iter().try_for_each(|only| self.discard(only))
            }
            (Kind::IfStatement, _) => self.if_statement(node),
            (Kind::WhileStatement, "switch") => self.switch(node),
            (Kind::WhileStatement, "case") | (Kind::LabeledStatement, "default") => self.case(node),
            (Kind::WhileStatement | Kind::DoStatement, _) => self.loop_statement(node),
            (Kind::ForStatement, _) => self.scoped(node.span, |this| this.loop_statement(node)),
            (Kind::LabeledStatement, _) => self.label(node),
            (Kind::GotoStatement, _) => self.goto(node),
            (Kind::BreakStatement | Kind::ContinueStatement, _) => self.break_or_continue(node),
            (Kind::ReturnStatement, _) => self.return_statement(node),
            (Kind::FunctionDefinition, _) => self.nested_function(node),
            _ => self.declaration(node),
        };
        self.body.starts = None;
        lowered
    }

    pub(super) fn statements(&mut self, nodes: &[Node]) -> Result<()> {
        nodes.iter().try_for_each(|node| self.statement(node))
    }

    fn scoped<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (live, outer) = (self.body.live, std::mem::replace(&mut self.body.scope, span));
        self.scopes.push(Scope::default());
        let result = lower(self)?;
        self.scopes.pop();
        self.body.starts = None;
        self.move_between(self.body.live, live, closing(span))?;
        (self.body.live, self.body.scope) = (live, outer);
        Ok(result)
    }

    /// gcc's `({ ...; value; })`.
    pub(super) fn statement_expression(&mut self, node: &Node) -> Result<Value> {
        let (live, declared) = (self.body.live, self.body.lifetimes.len());
        let value = self.scoped(node.span, |this| {
            let [before @ .., last] = &node.children[..] else {
                return Ok(this.nothing(node.span));
            };
            this.statements(before)?;
            let (Kind::ExpressionStatement, Some(result)) = (last.kind, last.children.first())
            else {
                this.statement(last)?;
                return Ok(this.nothing(node.span));
            };
            let value = this.rvalue(result)?;
            if this.is_record(value.ty) {
                // The struct is read after the block ends, so its variables must outlive it.
                this.body.live = live;
            }
            Ok(if this.body.lifetimes.len() > declared {
                this.save(value)
            } else {
                this.protect(value)
            })
        })?;
        Ok(value)
    }

    fn if_statement(&mut self, node: &Node) -> Result<()> {
        let [then, otherwise, join] = [(); 3].map(|()| self.body.new_block());
        self.test(&node.children[0], then, otherwise)?;
        self.body.start(then);
        self.statement(&node.children[1])?;
        self.end_block(ExitKind::Jump(join), closing(node.children[1].span));
        self.body.start(otherwise);
        if let Some(clause) = node.children.get(2) {
            self.statement(clause.last())?;
        }
        self.fall_into(join, closing(node.span));
        Ok(())
    }

    fn test(&mut self, condition: &Node, then: BlockId, otherwise: BlockId) -> Result<()> {
        let live = self.body.live;
        self.body.starts = Some(condition.unparenthesized().span);
        let mut tests = Vec::new();
        self.branch(condition, then, otherwise, &mut tests)?;
        if let Some(tests) = tests.into_iter().collect::<Option<Vec<_>>>() {
            self.program.verdicts.extend(tests);
        }
        // A compound literal in a condition lasts until the function returns.
        self.body.live = live;
        Ok(())
    }

    /// Adds each branch to `tests`, as [`Program::verdicts`] has them, or `None` for a constant.
    fn branch(
        &mut self,
        condition: &Node,
        then: BlockId,
        otherwise: BlockId,
        tests: &mut Vec<Option<(Site, bool)>>,
    ) -> Result<()> {
        let node = condition.unparenthesized();
        let is_logical = |node: &Node| {
            node.kind == Kind::BinaryExpression && matches!(&*node.token.text, "&&" | "||")
        };
        if is_logical(node) {
            let second = self.body.new_block();
            let (if_true, if_false) =
                if node.token.is("&&") { (second, otherwise) } else { (then, second) };
            self.branch(&node.children[0], if_true, if_false, tests)?;
            self.body.start(second);
            return self.branch(&node.children[1], then, otherwise, tests);
        } else if node.kind == Kind::UnaryExpression
            && node.token.is("!")
            && is_logical(node.last().unparenthesized())
        {
            let first = tests.len();
            self.branch(node.last(), otherwise, then, tests)?;
            tests[first..].iter_mut().flatten().for_each(|test| test.1 ^= true);
            return Ok(());
        }
        let holds = self.truth_of(node)?;
        tests.push(
            self.known_truth(holds).is_none().then_some((Site(self.program.site_count), true)),
        );
        self.branch_on(holds, then, otherwise, node.span);
        Ok(())
    }

    pub(super) fn branch_on(
        &mut self,
        condition: ExprId,
        then: BlockId,
        otherwise: BlockId,
        span: Span,
    ) {
        let exit = match self.known_truth(condition) {
            Some(holds) => ExitKind::Jump(if holds { then } else { otherwise }),
            None => ExitKind::Branch { condition, then, otherwise },
        };
        self.end_block(exit, span);
    }

    fn loop_statement(&mut self, node: &Node) -> Result<()> {
        let (kind, statement) = match node.kind {
            Kind::DoStatement => (LoopKind::DoWhile, &node.children[0]),
            Kind::ForStatement => (LoopKind::For, node.last()),
            _ => (LoopKind::While, node.last()),
        };
        let condition = node.child(Role::Condition);
        match node.child(Role::Initializer) {
            Some(declaration @ Node { kind: Kind::Declaration, .. }) => {
                self.statement(declaration)?
            }
            Some(expression) => self.clause(expression)?,
            None => {}
        }
        self.body.starts = None;
        let [header, mut body, latch, after] = [(); 4].map(|()| self.body.new_block());
        self.fall_into(header, node.token.span);
        self.claims_of_loop(node, statement)?;
        match condition {
            _ if kind == LoopKind::DoWhile => body = header,
            Some(condition) => {
                self.test(condition, body, after)?;
                self.body.start(body);
            }
            None => {
                self.body.starts = Some(node.token.span);
                self.fall_into(body, node.token.span);
            }
        }
        let (span, body_span) = (node.span, statement.span);
        let condition_span = condition.map(|condition| condition.unparenthesized().span);
        self.body.loops.push(Loop {
            kind,
            header,
            body,
            latch,
            span,
            condition: condition_span,
            body_span,
        });
        self.body.breaks.push(self.body.target(after));
        self.body.continues.push(self.body.target(latch));
        self.statement(statement)?;
        self.body.breaks.pop();
        self.body.continues.pop();
        self.fall_into(latch, closing(body_span));
        if let Some(update) = node.child(Role::Update) {
            self.clause(update)?;
        }
        match condition {
            Some(condition) if kind == LoopKind::DoWhile => self.test(condition, header, after)?,
            _ => self.end_block(ExitKind::Jump(header), closing(span)),
        }
        self.body.start(after);
        Ok(())
    }

    fn clause(&mut self, expression: &Node) -> Result<()> {
        self.body.starts = Some(expression.span);
        self.discard(expression)
    }
}

/// The last character of a statement, such as its closing brace.
pub fn closing(span: Span) -> Span {
    Span { start: span.end.saturating_sub(1), ..span }
}
