//! Compiles invariants and predicates where their names are in scope, without changing any run.

use super::*;
use crate::annotations::Formula;
use crate::preprocess::TokenKind;

impl Lowerer<'_> {
    /// Called at the head of a loop, before its test.
    pub(super) fn claims_of_loop(&mut self, node: &Node, statement: &Node) -> Result<()> {
        let condition = node.child(Role::Condition).map(Node::unparenthesized);
        let is_no_loop =
            condition.is_some_and(|test| test.children.is_empty() && test.token.is("0"));
        let Some(annotations) =
            self.options.annotations.filter(|_| !self.in_library && !is_no_loop)
        else {
            return Ok(());
        };
        self.predicates_here();
        let (claims, keyword) = (self.claims, node.token.span);
        let annotated = || claims.annotated.iter().filter(|each| each.keyword == keyword);
        let is_generated = annotated().any(|each| each.span == keyword);
        let number = self.program.claims.loops.iter().filter(|each| !each.is_generated).count();
        let head = match condition {
            Some(_) if node.kind == Kind::DoStatement => keyword,
            _ => Span { end: statement.span.start.max(keyword.end), ..keyword },
        };
        let mut own = LoopClaims {
            span: node.span,
            head,
            is_generated,
            annotations: annotated().map(|each| each.span).collect(),
            invariants: Vec::new(),
            errors: Vec::new(),
        };
        let mut formulas: Vec<_> =
            annotated().map(|each| (Some(each.span), &each.formula)).collect();
        match claims.invariants.get(number).filter(|_| !is_generated) {
            Some(Ok(typed)) => formulas.extend(typed.iter().map(|formula| (None, formula))),
            Some(Err(error)) => own.errors.push(Diagnostic::general(error.fact.clone())),
            None => {}
        }
        for (span, formula) in formulas {
            match self.claim(formula) {
                Ok(_) if annotations.asserts_invariants && !is_generated => {
                    self.assert_claim(formula, head)?
                }
                Ok(invariant) => own.invariants.push(invariant),
                Err(error) => {
                    let within =
                        error.span.filter(|&at| span.is_some_and(|span| span.contains(at)));
                    own.errors.push(Diagnostic {
                        span: within.or(span),
                        fixes: Vec::new(),
                        ..*error
                    });
                }
            }
        }
        self.program.claims.loops.push(own);
        Ok(())
    }

    pub(super) fn predicates_here(&mut self) {
        let claims = self.claims;
        for (at, predicate) in
            claims.predicates.iter().enumerate().filter(|_| !self.in_library).collect::<Vec<_>>()
        {
            let meant = predicate.clone().and_then(|formulas| {
                formulas.iter().map(|formula| Ok(self.claim(formula)?.holds)).collect()
            });
            let known = &mut self.program.claims.predicates;
            match (known.get_mut(at), meant.map_err(|error| error.fact)) {
                (None, first) => known.push(first),
                (Some(Ok(all)), Ok(more)) => all.extend::<Vec<_>>(more),
                (Some(failed), better @ Ok(_)) => *failed = better,
                (Some(_), Err(_)) => {}
            }
        }
    }

    fn claim(&mut self, formula: &Formula) -> Result<Invariant> {
        let (sites, notices) = (self.program.site_count, self.program.notices.len());
        let claimed = self.with_bound(formula, |this, bound, node| {
            this.omits_checks = true;
            let holds = this.unevaluated(|this| {
                let value = this.rvalue(node)?;
                let holds = this.condition(value)?;
                let is_pure = this.body.order.len() == 1 && this.body.draft().instrs.is_empty();
                if is_pure { Ok(holds) } else { refuse(node.span, Error::ImpureFormula) }
            });
            this.omits_checks = false;
            Ok(Invariant { bound, holds: holds? })
        });
        // A witness must name the same instructions whatever was typed.
        self.program.site_count = sites;
        self.program.notices.truncate(notices);
        claimed
    }

    fn assert_claim(&mut self, formula: &Formula, span: Span) -> Result<()> {
        self.with_bound(formula, |this, bound, node| {
            for var in bound {
                this.emit(InstrKind::Havoc { var, origin: Origin::Parameter }, span);
            }
            this.asserted_invariant = Some(span);
            let value = this.rvalue(node);
            this.asserted_invariant = None;
            let holds = this.condition(value?)?;
            this.check(CheckKind::Assert, holds, span);
            Ok(())
        })
    }

    /// Parses a formula, and calls `lower` with its bound variables in scope.
    fn with_bound<T>(
        &mut self,
        formula: &Formula,
        lower: impl FnOnce(&mut Self, Vec<VarId>, &Node) -> Result<T>,
    ) -> Result<T> {
        let span = formula.tokens.last().map_or(Span::default(), |last| last.span);
        let mark = |text| [Token::new(TokenKind::Punctuator, text, span)];
        let tokens = [&mark("(")[..], &formula.tokens, &mark(")"), &mark(";")].concat();
        let parsed = self.parser.parse(&tokens)?;
        let [Node { kind: Kind::ExpressionStatement, children, .. }] = &parsed[..] else {
            return refuse(span, Error::ImpureFormula);
        };
        let (mut scope, mut bound) = (Scope::default(), Vec::new());
        for name in &formula.bound {
            let var = self.new_local(name.text.clone(), TypeId::INT, name.span);
            self.program[var].is_temporary = true;
            scope.names.insert(name.text.clone(), Symbol::Var(var));
            bound.push(var);
        }
        let depth = self.scopes.len();
        self.scopes.push(scope);
        let lowered = lower(self, bound, &children[0]);
        self.scopes.truncate(depth);
        lowered
    }
}
