//! Resolves arithmetic into terms, and bounds how many bits it may need.

use super::Checked;
use super::conditions::{Lowering, Scope};
use super::model::{Arithmetic, Term, TermId};
use super::syntax::{Expression, Infix, Kind};
use crate::limits;
use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::models::{Domain, Refusal};

/// A bound on the bits of a number's numerator and denominator.
#[derive(Clone, Copy)]
pub struct Width(f64, f64);

impl<'a> Lowering<'a> {
    pub fn number(
        &mut self,
        expression: &Expression<'a>,
        scope: Scope,
    ) -> Checked<(TermId, Width)> {
        let bits = |magnitude: i64| Width((magnitude.max(1) as f64).log2(), 0.0);
        let not_a_number = || Diagnostic::at(expression.span, Refusal::NotANumber);
        let (term, width) = match &expression.kind {
            Kind::Number(number) => (Term::Number(*number), bits(number.abs())),
            Kind::Negate(operand) => {
                let (operand, width) = self.number(operand, scope)?;
                let zero = self.model.terms.add(Term::Number(0));
                (Term::Arithmetic(Arithmetic::Subtract, zero, operand), width)
            }
            Kind::Chain(first, rest) => {
                let (mut left, mut width) = self.number(first, scope)?;
                for (infix, operand) in rest {
                    let Infix::Arithmetic(operation) = *infix else { return Err(not_a_number()) };
                    let (right, right_width) = self.number(operand, scope)?;
                    left = self.model.terms.add(Term::Arithmetic(operation, left, right));
                    width = width.after(operation, right_width);
                }
                // Comparing two fractions multiplies them across.
                let limit = limits::ARITHMETIC_BITS / 2;
                if width.0.max(width.1) > limit.into() {
                    return Err(Diagnostic::at(
                        expression.span,
                        Refusal::ArithmeticTooWide { limit },
                    ));
                }
                return Ok((left, width));
            }
            _ => {
                let slot = self.slot(expression, scope)?.ok_or_else(not_a_number)?;
                let Domain::Range { least, most } = self.model[slot.variable].domain else {
                    return Err(not_a_number());
                };
                (Term::Integer(slot), bits(least.abs().max(most.abs())))
            }
        };
        Ok((self.model.terms.add(term), width))
    }
}

impl Width {
    fn after(self, operation: Arithmetic, other: Self) -> Self {
        match operation {
            Arithmetic::Multiply => Self(self.0 + other.0, self.1 + other.1),
            Arithmetic::Divide => Self(self.0 + other.1, self.1 + other.0),
            Arithmetic::Add | Arithmetic::Subtract => Self(
                ((self.0 + other.1).exp2() + (other.0 + self.1).exp2()).log2(),
                self.1 + other.1,
            ),
        }
    }
}
