//! Resolves and type-checks expressions, turning them into terms.

use super::model::{Model, Slot, Term, TermId, VariableId};
use super::names::nearest;
use super::syntax::{Checked, Expression, Infix, Kind, Name};
use rustc_hash::FxHashMap;
use stepcheck_fixpoint::formula::AgentId;
use stepcheck_protocol::fixpoint::Comparison;
use stepcheck_protocol::models::{Domain, Refusal};
use stepcheck_protocol::{Diagnostic, Fix, Span};

/// Where an expression stands, which decides what it may mention.
#[derive(Clone, Copy)]
pub enum Scope {
    /// `Evaluation` and `InitStates`: any variable, with its agent's name.
    Global,
    /// `Protocol` and `RedStates`: what the agent sees.
    Local(AgentId),
    /// `Evolution`: that, and everyone's action.
    Evolution(AgentId),
}

#[derive(Default)]
pub struct Lowering<'a> {
    pub model: Model,
    pub agents: FxHashMap<&'a str, AgentId>,
    pub variables: FxHashMap<(AgentId, &'a str), VariableId>,
    /// The code of each value of each enumeration.
    pub codes: FxHashMap<(VariableId, String), u32>,
}

impl<'a> Lowering<'a> {
    pub fn condition(&mut self, expression: &Expression<'a>, scope: Scope) -> Checked<TermId> {
        let term = match &expression.kind {
            Kind::Boolean(true) => Term::And(Vec::new()),
            Kind::Boolean(false) => Term::Or(Vec::new()),
            Kind::Not(operand) => Term::Not(self.condition(operand, scope)?),
            Kind::Compare(comparison, sides) => return self.comparison(*comparison, sides, scope),
            Kind::Chain(first, rest) if !matches!(rest[0].0, Infix::Arithmetic(_)) => {
                let mut term = self.condition(first, scope)?;
                for run in rest.chunk_by(|one, other| one.0 == other.0 && one.0 != Infix::Xor) {
                    let mut operands = vec![term];
                    for (_, operand) in run {
                        operands.push(self.condition(operand, scope)?);
                    }
                    term = self.model.terms.add(match run[0].0 {
                        Infix::And => Term::And(operands),
                        Infix::Or => Term::Or(operands),
                        _ => Term::Xor(operands[0], operands[1]),
                    });
                }
                return Ok(term);
            }
            _ => match self.slot(expression, scope)? {
                Some(slot) if self.model[slot.variable].domain == Domain::Boolean => {
                    Term::Is(slot, 1)
                }
                _ => return Err(Diagnostic::at(expression.span, Refusal::NotACondition)),
            },
        };
        Ok(self.model.terms.add(term))
    }

    /// The condition that a slot equals an expression, whose type must then be the slot's.
    pub fn equation(
        &mut self,
        slot: Slot,
        value: &Expression<'a>,
        scope: Scope,
    ) -> Checked<TermId> {
        let term = match &self.model[slot.variable].domain {
            Domain::Boolean => match value.kind {
                Kind::Boolean(value) => Term::Is(slot, value.into()),
                _ => {
                    let value = self.condition(value, scope)?;
                    Term::Xor(self.model.terms.add(Term::Is(slot, 0)), value)
                }
            },
            &Domain::Range { least, most } => match value.kind {
                Kind::Number(number) if (least..=most).contains(&number) => {
                    Term::Is(slot, (number - least) as u32)
                }
                Kind::Number(_) if slot.next => {
                    let variable = self.model[slot.variable].name.clone();
                    return Err(Diagnostic::at(
                        value.span,
                        Refusal::OutOfRange { variable, least, most },
                    ));
                }
                _ => {
                    let value = self.number(value, scope)?.0;
                    Term::Compare(
                        Comparison::Equal,
                        self.model.terms.add(Term::Integer(slot)),
                        value,
                    )
                }
            },
            Domain::Names(_) => match value.kind {
                Kind::Name { agent: None, name }
                    if self.has_value(slot, name.text) || !self.is_variable(name, scope) =>
                {
                    Term::Is(slot, self.code(slot.variable, name)?)
                }
                _ => {
                    let other = self
                        .slot(value, scope)?
                        .ok_or(Diagnostic::at(value.span, Refusal::Incomparable))?;
                    self.same_name(slot, other, value.span)?
                }
            },
        };
        Ok(self.model.terms.add(term))
    }

    /// Whether a bare name is one of the agent's own variables.
    fn is_variable(&self, name: Name, scope: Scope) -> bool {
        let (Scope::Local(agent) | Scope::Evolution(agent)) = scope else { return false };
        self.variables.contains_key(&(agent, name.text))
    }

    /// The code of a value of an enumeration, or of an action.
    pub fn code(&self, variable: VariableId, name: Name) -> Checked<u32> {
        let names = self.model[variable].domain.names();
        self.codes.get(&(variable, name.text.into())).copied().ok_or_else(|| {
            let variable = self.model.full_name(variable);
            misspelt(name, names, |name, known| Refusal::UnknownValue { name, variable, known })
        })
    }

    pub fn agent(&self, name: Name) -> Checked<AgentId> {
        self.agents.get(name.text).copied().ok_or_else(|| {
            let known = self.model.agents.iter().map(|agent| &agent.name);
            misspelt(name, known, |name, known| Refusal::UnknownAgent { name, known })
        })
    }

    pub fn variable(&self, agent: AgentId, name: Name) -> Checked<VariableId> {
        self.variables.get(&(agent, name.text)).copied().ok_or_else(|| {
            let own = self.model.variables.iter().filter(|variable| variable.agent == agent);
            let known = own.map(|variable| &variable.name);
            misspelt(name, known, |name, known| Refusal::UnknownVariable { name, known })
        })
    }

    /// The variable that an expression names; `None` if it is no name.
    pub fn slot(&self, expression: &Expression, scope: Scope) -> Checked<Option<Slot>> {
        let Kind::Name { agent, name } = expression.kind else { return Ok(None) };
        let reader = match scope {
            Scope::Global => None,
            Scope::Local(agent) | Scope::Evolution(agent) => Some(agent),
        };
        let variable = match (agent, reader) {
            (Some(agent), _) => self.variable(self.agent(agent)?, name)?,
            (None, Some(reader)) => self.variable(reader, name).map_err(|unknown| {
                let elsewhere = self.model.variables.iter().any(|known| known.name == name.text);
                if elsewhere { self.unqualified(name) } else { unknown }
            })?,
            (None, None) => return Err(self.unqualified(name)),
        };
        let refusal = if self.model.is_action(variable) {
            (!matches!(scope, Scope::Evolution(_))).then_some(Refusal::ActionOutsideEvolution)
        } else {
            let reader = reader.map(|agent| &self.model.agents[agent.0]);
            reader.filter(|agent| agent.sees.binary_search(&variable).is_err()).map(|agent| {
                let variable = self.model.full_name(variable);
                Refusal::NotObservable { agent: agent.name.clone(), variable }
            })
        };
        match refusal {
            Some(refusal) => Err(Diagnostic::at(expression.span, refusal)),
            None => Ok(Some(Slot { variable, next: false })),
        }
    }

    fn unqualified(&self, name: Name) -> Diagnostic<Refusal> {
        let mut ids: Vec<VariableId> = self.model.variable_ids().collect();
        if ids.iter().any(|&id| self.model[id].name == name.text) {
            ids.retain(|&id| self.model[id].name == name.text);
        }
        let known = ids.iter().map(|&id| self.model.full_name(id));
        misspelt(name, known, |name, known| Refusal::UnknownVariable { name, known })
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        [left, right]: &[Expression<'a>; 2],
        scope: Scope,
    ) -> Checked<TermId> {
        let equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        // The value may come first, as in `red = light`.
        let value_first = match left.kind {
            Kind::Name { agent: None, name } if equality && !self.is_variable(name, scope) => self
                .slot(right, scope)
                .ok()
                .flatten()
                .filter(|&slot| self.has_value(slot, name.text)),
            _ => None,
        };
        let (slot, value) = match value_first {
            Some(slot) => (Some(slot), left),
            None => (self.slot(left, scope)?, right),
        };
        let equal = match slot {
            Some(slot) if equality => self.equation(slot, value, scope)?,
            _ if equality && is_condition(left) => {
                let differ = Term::Xor(self.condition(left, scope)?, self.condition(right, scope)?);
                let differ = self.model.terms.add(differ);
                self.model.terms.add(Term::Not(differ))
            }
            _ => {
                let (left, right) = (self.number(left, scope)?.0, self.number(right, scope)?.0);
                return Ok(self.model.terms.add(Term::Compare(comparison, left, right)));
            }
        };
        Ok(if comparison == Comparison::Equal {
            equal
        } else {
            self.model.terms.add(Term::Not(equal))
        })
    }

    /// Enumerations can be compared if they have a value in common.
    fn same_name(&self, one: Slot, other: Slot, span: Span) -> Checked<Term> {
        let is_shared =
            self.model[one.variable].domain.names().iter().any(|name| self.has_value(other, name));
        is_shared
            .then_some(Term::Same(one, other))
            .ok_or(Diagnostic::at(span, Refusal::Incomparable))
    }

    fn has_value(&self, slot: Slot, name: &str) -> bool {
        self.codes.contains_key(&(slot.variable, name.into()))
    }
}

fn is_condition(expression: &Expression) -> bool {
    match &expression.kind {
        Kind::Boolean(_) | Kind::Not(_) | Kind::Compare(..) => true,
        Kind::Chain(_, rest) => !matches!(rest[0].0, Infix::Arithmetic(_)),
        _ => false,
    }
}

/// Refuses an unknown name, and offers the nearest known one in its place.
fn misspelt<S: AsRef<str>>(
    name: Name,
    known: impl IntoIterator<Item = S>,
    refusal: impl FnOnce(String, Vec<String>) -> Refusal,
) -> Diagnostic<Refusal> {
    let known = nearest(name.text, known);
    let fix = known.first().map(|best| Fix { span: name.span, replacement: best.clone() });
    let fact = refusal(name.text.into(), known);
    Diagnostic { span: Some(name.span), fact, fixes: fix.into_iter().collect() }
}
