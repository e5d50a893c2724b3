//! Function contracts: `__CPROVER_requires` is asserted as a call starts, and `__CPROVER_ensures`
//! as it returns. A run that starts in the function assumes what it requires.

use super::draft::Epilogue;
use super::operands::Lvalue;
use super::*;
use crate::preprocess::TokenKind;
use crate::syntax::{is_clause, target_of};

const RESULT: &str = "__CPROVER_return_value";

impl Lowerer<'_> {
    /// The statements of a function, the first of which may be the clauses of its contract.
    pub(super) fn function_body(&mut self, statements: &[Node]) -> Result<()> {
        let [clauses @ .., body] = statements else { return Ok(()) };
        if !clauses.first().is_some_and(|first| is_clause(&first.token)) {
            return self.statements(statements);
        }
        // In a postcondition a parameter means what the caller passed.
        let mut at_entry = Scope::default();
        let mut params: Vec<_> = self.scope().names.clone().into_iter().collect();
        params.sort_by(|one, other| one.0.cmp(&other.0));
        for (name, symbol) in params {
            // A copy is one more variable that an invariant would have to speak of.
            let is_needed = self.options.annotations.is_none() || self.may_change(&name, body);
            if let (Symbol::Var(var), true) = (symbol, is_needed) {
                let place = self.variable(var, self.program[var].span);
                let value = self.load(place)?;
                self.remember(name.clone(), value, &mut at_entry)?;
            }
            self.offer_as_old(&name, at_entry.names.get(&name).copied().unwrap_or(symbol));
        }
        let mut ensured = Vec::new();
        for clause in clauses {
            let claim = claim_of(clause)?;
            if clause.token.is("__CPROVER_requires") {
                self.assert_clause(claim, clause.span)?;
                self.required.push(Site(self.program.site_count - 1));
            } else {
                ensured.push((claim.clone(), clause.span));
            }
        }
        for (claim, _) in &mut ensured {
            self.remember_old_values(claim, &mut at_entry)?;
        }
        let (returns, end) = (self.body.returns, statements::closing(body.span));
        let result = match returns {
            TypeId::VOID => None,
            _ => Some(self.hidden_variable(RESULT.into(), returns, &mut at_entry, end)?),
        };
        let block = self.body.new_block();
        self.body.epilogue = Some(Epilogue { block, result: result.clone() });
        self.statement(body)?;
        self.body.starts = Some(end);
        let is_main = &*self.program[self.body.id].name == "main";
        let missing = match returns {
            _ if self.types().scalar(returns).is_none() => None,
            _ if is_main => Some(self.number(0, returns, end)),
            _ => Some(self.arbitrary(returns, Origin::MissingReturn, end)?),
        };
        self.return_value(missing, end)?;
        self.body.epilogue = None;
        self.body.start(block);
        self.scopes.push(at_entry);
        ensured.iter().try_for_each(|(claim, span)| self.assert_clause(claim, *span))?;
        self.scopes.pop();
        let value = result.map(|place| self.load(place)).transpose()?;
        self.return_value(value, end)
    }

    pub(super) fn return_through(
        &mut self,
        Epilogue { block, result }: Epilogue,
        value: Option<Value>,
        span: Span,
    ) -> Result<()> {
        if let (Some(place), Some(value)) = (result, value) {
            self.store(place, value, false, span)?;
        }
        self.leave(ExitKind::Jump(block), span);
        Ok(())
    }

    fn assert_clause(&mut self, claim: &Node, span: Span) -> Result<()> {
        self.body.starts = Some(span);
        let holds = self.truth_of(claim)?;
        self.check(CheckKind::Assert, holds, span);
        Ok(())
    }

    /// Replaces each `__CPROVER_old(e)` by a variable that is given the value of `e` now.
    fn remember_old_values(&mut self, node: &mut Node, scope: &mut Scope) -> Result<()> {
        let is_old = node.kind == Kind::CallExpression && node.token.is("__CPROVER_old");
        let (true, [operand]) = (is_old, &node.last().children[..]) else {
            let mut children = node.children.iter_mut();
            return children.try_for_each(|child| self.remember_old_values(child, scope));
        };
        let name = format!("__CPROVER_old{}", scope.names.len());
        let shown = operand.name().map(|name| Rc::from(format!("\\old({name})")));
        if let Some(shown) = shown.filter(|shown| self.scope().names.contains_key(shown)) {
            *node = Node::leaf(Token::new(TokenKind::Word, &shown, node.span));
            return Ok(());
        }
        let value = self.rvalue(operand)?;
        let own = operand.name().map_or_else(|| self.program.show(value.expr), |it| it.to_string());
        self.remember(name.as_str().into(), value, scope)?;
        self.offer_as_old(&own, scope.names[name.as_str()]);
        *node = Node::leaf(Token::new(TokenKind::Word, &name, node.span));
        Ok(())
    }

    fn may_change(&self, name: &Rc<str>, body: &Node) -> bool {
        let changes = |node| target_of(node).and_then(Node::name) == Some(name);
        let is_scalar = matches!(self.lookup(name), Some(Symbol::Var(var)) if self.program[var].plain.is_some());
        !is_scalar || self.maybe_addressed.contains(name) || body.descendants().any(changes)
    }

    /// Lets the function's invariants speak of `\old(name)`.
    fn offer_as_old(&mut self, name: &str, symbol: Symbol) {
        if let (Symbol::Var(var), Some(_)) = (symbol, self.options.annotations) {
            let shown: Rc<str> = format!("\\old({name})").into();
            if self.program[var].is_temporary {
                self.program[var].name = shown.clone();
            }
            self.scope().names.insert(shown, symbol);
        }
    }

    fn remember(&mut self, name: Rc<str>, value: Value, scope: &mut Scope) -> Result<()> {
        let span = self.program[value.expr].span;
        let place = self.hidden_variable(name, value.ty, scope, span)?;
        self.store(place, value, false, span).map(drop)
    }

    /// A variable that only the postconditions can name.
    fn hidden_variable(
        &mut self,
        name: Rc<str>,
        ty: TypeId,
        scope: &mut Scope,
        span: Span,
    ) -> Result<Lvalue> {
        let (var, size) = (self.new_local(name.clone(), ty, span), self.size_of(ty, span)?.expr);
        self.program[var].is_temporary = true;
        if &*name == RESULT && self.options.annotations.is_some() {
            self.program[var].name = "\\result".into();
        }
        self.emit(InstrKind::Declare { var, size, zeroed: &*name != RESULT }, span);
        scope.names.insert(name, Symbol::Var(var));
        Ok(self.variable(var, span))
    }

    /// Nobody calls the function in which a run starts, so there its preconditions are assumed.
    /// If it `is_reentered`, they are still asserted of the later calls.
    pub(super) fn assume_preconditions(&mut self, id: FunctionId, is_reentered: bool) {
        for site in std::mem::take(&mut self.required) {
            let found = self.program[id].block_ids().find_map(|block| {
                let instrs = &self.program[id][block].instrs;
                Some((block, instrs.iter().position(|instr| instr.site == site)?))
            });
            let Some((block, index)) = found else { continue };
            let check = self.program[id][block].instrs[index].clone();
            let InstrKind::Check { holds, .. } = check.kind else { continue };
            if !is_reentered {
                self.program[id][block].instrs[index].kind = InstrKind::Assume(holds);
                continue;
            }
            let span = check.span;
            let passed = self.new_var("__CPROVER_passed".into(), TypeId::INT, span);
            self.program[passed].is_temporary = true;
            self.new_static(passed);
            let (flag, one) =
                (self.read(passed, span).expr, self.number(1, TypeId::INT, span).expr);
            let is_later =
                self.expr(ExprKind::Compare(CompareOp::Eq, flag, one), Scalar::Bool, span);
            let allowed =
                self.expr(ExprKind::Binary(BinaryOp::Or, is_later, holds), Scalar::Bool, span);
            let added = [InstrKind::Assume(allowed), InstrKind::Assign { var: passed, value: one }]
                .map(|kind| Instr { kind, site: self.new_site(), span, starts: None });
            self.program[id][block].instrs.splice(index..index, added);
        }
    }
}

fn claim_of(clause: &Node) -> Result<&Node> {
    let call = clause.last();
    match &call.last().children[..] {
        [claim] if call.kind == Kind::CallExpression => Ok(claim),
        args => {
            let (name, given) = (clause.token.text.to_string(), args.len());
            refuse(clause.span, Error::ArgumentCount { name, expected: 1, given })
        }
    }
}
