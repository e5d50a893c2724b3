//! Which statement of the source an edge stands for, and how a test is written.

use super::assignments::is_users;
use super::{Builder, Call, Open};
use crate::limits;
use stepcheck_c::ir::{ExprId, ExprKind, Instr, InstrKind};
use stepcheck_protocol::Span;
use stepcheck_protocol::proofs::{Obstacle, PointKind, Statement};
use stepcheck_solver::Term;

impl Builder<'_> {
    /// Gives an instruction an edge: a new one if it `starts` a statement.
    pub(super) fn begin(
        &mut self,
        mut open: Open,
        call: &Call,
        starts: Option<Span>,
        own: Span,
    ) -> Result<Open, Obstacle> {
        if starts.is_some() && open.statement.is_some() {
            open = self.go_on(open)?;
        }
        if open.statement.is_none() {
            let span = call.user_span.or(starts).unwrap_or(own);
            let text = on_one_line(span.text(self.source));
            open.statement = Some(Statement { span, text, is_test: false });
            self.automaton.nodes[open.from].statement = open.statement.clone().unwrap_or_default();
        }
        Ok(open)
    }

    /// The edge for the runs in which a test comes out as `outcome`.
    pub(super) fn tested(
        &self,
        mut open: Open,
        condition: Option<ExprId>,
        test: Term,
        outcome: bool,
    ) -> Open {
        let (program, terms) = (&self.symex.program, &self.symex.terms);
        open.test = terms.and(open.test, if outcome { test } else { terms.not(test) });
        let mut is_plain = true;
        condition.into_iter().for_each(|condition| {
            program.walk(condition, &mut |expr| {
                is_plain &= !matches!(expr.kind, ExprKind::Var(var) if !is_users(self.symex, var));
            })
        });
        let statement = open.statement.get_or_insert_default();
        let written = || {
            let span = condition.map_or(statement.span, |condition| program[condition].span);
            let text = span.text(self.source);
            let claim = ["assert ", "ensures ", "requires "].map(|word| text.strip_prefix(word));
            on_one_line(claim.into_iter().flatten().next().unwrap_or(text))
        };
        statement.text = match (condition.filter(|_| is_plain), outcome) {
            (Some(condition), true) => program.show(condition),
            (Some(condition), false) => program.show_negated(condition),
            (None, true) => written(),
            (None, false) => match written() {
                text if text.chars().all(|it| it.is_alphanumeric() || "_()".contains(it)) => {
                    format!("!{text}")
                }
                text => format!("!({text})"),
            },
        };
        statement.is_test = true;
        open
    }

    pub(super) fn fail(
        &mut self,
        open: &Open,
        instr: &Instr,
        span: Span,
        holds: Term,
    ) -> Result<(), Obstacle> {
        self.automaton.nodes[open.from].kind = PointKind::Assertion;
        let failure = self.node(PointKind::Failure);
        self.automaton.nodes[failure].statement =
            Statement { span, ..open.statement.clone().unwrap_or_default() };
        self.order.push(failure);
        self.close(self.tested(open.clone(), instr_condition(instr), holds, false), failure)
    }
}

pub fn on_one_line(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").trim_end_matches(';').chars().take(limits::STATEMENT_LETTERS).collect()
}

pub(super) fn instr_condition(instr: &Instr) -> Option<ExprId> {
    if let InstrKind::Check { holds, .. } = instr.kind { Some(holds) } else { None }
}
