//! Turns the sections of a file into a model: all declarations first, then what refers to them.

use super::conditions::{Lowering, Scope};
use super::lexer::missing_semicolon;
use super::model::{
    Agent, Line, Model, ModelAtom, Proposition, Slot, TermId, Update, Variable, VariableId,
};
use super::slips::end_of_first_formula;
use super::syntax::{self, Checked, Expression, File, Infix, Kind, Name, Type};
use crate::limits;
use rustc_hash::FxHashSet;
use stepcheck_fixpoint::formula::{AgentId, Dialect, Resolved, parse_within, resolve};
use stepcheck_protocol::fixpoint::Comparison;
use stepcheck_protocol::models::{Domain, Refusal};
use stepcheck_protocol::{Diagnostic, Span};

pub fn lower(file: &File, source: &str) -> Checked<Model> {
    let mut lowering = Lowering::default();
    lowering.declare(file)?;
    for (index, agent) in file.agents.iter().enumerate() {
        lowering.protocol(AgentId(index), agent)?;
        lowering.evolution(AgentId(index), agent, file.single_assignment)?;
    }
    distinct(file.propositions.iter().map(|(name, _)| name))?;
    for (name, condition) in &file.propositions {
        let span = name.span.cover(condition.span);
        let condition = lowering.condition(condition, Scope::Global)?;
        lowering
            .model
            .proposition_indices
            .insert(name.text.into(), lowering.model.propositions.len());
        lowering.model.propositions.push(Proposition { name: name.text.into(), condition, span });
    }
    lowering.model.initial = lowering.conditions(&file.initial, Scope::Global)?;
    distinct(file.groups.iter().map(|(name, _)| name))?;
    for (name, members) in &file.groups {
        let members =
            members.iter().map(|&member| lowering.agent(member)).collect::<Checked<_>>()?;
        lowering.model.groups.push((name.text.into(), members));
    }
    let mut model = lowering.model;
    model.fairness = formulas(&file.fairness, source, &model)?;
    model.formulas = formulas(&file.formulas, source, &model)?;
    Ok(model)
}

fn formulas(spans: &[Span], source: &str, model: &Model) -> Checked<Vec<Resolved<ModelAtom>>> {
    let read = |&span: &Span| {
        let formula = parse_within(source, span, Dialect::Temporal);
        formula.and_then(|formula| resolve(formula, model)).map_err(|error| {
            let (fact, fixes) = (Refusal::Formula(error.fact), error.fixes);
            let refusal = Diagnostic { span: error.span.or(Some(span)), fact, fixes };
            end_of_first_formula(source, span).map_or(refusal, missing_semicolon)
        })
    };
    spans.iter().map(read).collect()
}

impl<'a> Lowering<'a> {
    fn declare(&mut self, file: &File<'a>) -> Checked<()> {
        distinct(file.agents.iter().map(|agent| &agent.name))?;
        let agents = || (0..).map(AgentId).zip(&file.agents);
        let mut public = Vec::new();
        for (id, agent) in agents() {
            self.agents.insert(agent.name.text, id);
            let mut sees = Vec::new();
            for declaration in &agent.variables {
                let domain = match declaration.kind {
                    Type::Boolean => Domain::Boolean,
                    Type::Names(ref names) if !names.is_empty() => Domain::Names(distinct(names)?),
                    Type::Range(least, most) if least <= most => Domain::Range { least, most },
                    _ => return Err(Diagnostic::at(declaration.name.span, Refusal::EmptyRange)),
                };
                let variable = self.add_variable(id, declaration.name, domain)?;
                sees.push(variable);
                public.extend(declaration.public.then_some(variable));
            }
            let (name, protocol_span) = (agent.name.text.into(), agent.protocol_span);
            self.model.agents.push(Agent { name, sees, protocol_span, ..Agent::default() });
        }
        // A variable with one value takes no bit, but must not come free of the limit.
        let bits = self.model.variables.iter().map(|variable| 2 * variable.domain.bits().max(1));
        let action_bits = file.agents.iter().map(|agent| agent.actions.len().max(1).ilog2() + 1);
        if bits.chain(action_bits).sum::<u32>() > limits::MODEL_BITS {
            return Err(Diagnostic::general(Refusal::TooManyBits { limit: limits::MODEL_BITS }));
        }
        for (id, agent) in agents() {
            let mut actions = distinct(&agent.actions)?;
            if actions.is_empty() {
                actions.push("–".into());
            }
            let name = Name { text: "Action", span: agent.name.span };
            self.model.agents[id.0].action = self.add_variable(id, name, Domain::Names(actions))?;
            let mut observed = public.clone();
            for &name in &agent.observes {
                let environment = self.agent(Name { text: "Environment", ..name });
                let environment =
                    environment.map_err(|unknown| Diagnostic { fixes: vec![], ..unknown })?;
                observed.push(self.variable(environment, name)?);
            }
            let sees = &mut self.model.agents[id.0].sees;
            sees.extend(observed);
            sees.sort();
            sees.dedup();
        }
        Ok(())
    }

    fn add_variable(
        &mut self,
        agent: AgentId,
        name: Name<'a>,
        domain: Domain,
    ) -> Checked<VariableId> {
        let id = VariableId(self.model.variables.len());
        if self.variables.insert((agent, name.text), id).is_some() {
            return Err(Diagnostic::at(name.span, Refusal::Duplicate { name: name.text.into() }));
        }
        if let Domain::Names(values) = &domain {
            self.codes
                .extend(values.iter().zip(0..).map(|(value, code)| ((id, value.clone()), code)));
        }
        self.model.variables.push(Variable {
            agent,
            name: name.text.into(),
            domain,
            span: name.span,
        });
        Ok(id)
    }

    fn conditions(&mut self, expressions: &[Expression<'a>], scope: Scope) -> Checked<Vec<TermId>> {
        expressions.iter().map(|expression| self.condition(expression, scope)).collect()
    }

    fn protocol(&mut self, id: AgentId, agent: &syntax::Agent<'a>) -> Checked<()> {
        let action = self.model.agents[id.0].action;
        let (mut protocol, mut otherwise) = (Vec::new(), Vec::new());
        for (condition, names) in &agent.protocol {
            let codes =
                names.iter().map(|&name| self.code(action, name)).collect::<Checked<Vec<_>>>()?;
            match condition {
                Some(condition) => {
                    protocol.push((self.condition(condition, Scope::Local(id))?, codes))
                }
                None => otherwise.extend(codes),
            }
        }
        if agent.protocol.is_empty() {
            otherwise.extend(0..self.model[action].domain.size() as u32);
        }
        let red = self.conditions(&agent.red, Scope::Local(id))?;
        let lowered = &mut self.model.agents[id.0];
        (lowered.protocol, lowered.otherwise, lowered.red) = (protocol, otherwise, red);
        Ok(())
    }

    fn evolution(&mut self, id: AgentId, agent: &syntax::Agent<'a>, single: bool) -> Checked<()> {
        let own =
            agent.variables.iter().map(|declaration| self.variables[&(id, declaration.name.text)]);
        let own: Vec<VariableId> = own.collect();
        let together = if single { 1 } else { own.len().max(1) };
        let update =
            |variables: &[VariableId]| Update { variables: variables.to_vec(), lines: Vec::new() };
        let mut updates: Vec<Update> = own.chunks(together).map(update).collect();
        for (left, guard) in &agent.evolution {
            let mut assignments = Vec::new();
            self.assignments(left, id, &mut assignments)?;
            if single && assignments.len() > 1 {
                return Err(Diagnostic::at(left.span, Refusal::OneAssignmentOnly));
            }
            let update = &mut updates[(assignments[0].0.0 - own[0].0) / together];
            let guard = self.condition(guard, Scope::Evolution(id))?;
            update.lines.push(Line { guard, assignments, span: left.span });
        }
        self.model.updates.extend(updates);
        Ok(())
    }

    /// assignments = variable "=" expression { "and" assignments }
    fn assignments(
        &mut self,
        expression: &Expression<'a>,
        agent: AgentId,
        found: &mut Vec<(VariableId, TermId)>,
    ) -> Checked<()> {
        let refuse = |refusal| Err(Diagnostic::at(expression.span, refusal));
        match &expression.kind {
            Kind::Chain(first, rest) if rest[0].0 == Infix::And => {
                self.assignments(first, agent, found)?;
                rest.iter().try_for_each(|(_, next)| self.assignments(next, agent, found))
            }
            Kind::Compare(Comparison::Equal, sides) => {
                let scope = Scope::Evolution(agent);
                let own = |&variable: &VariableId| {
                    self.model[variable].agent == agent && !self.model.is_action(variable)
                };
                let target = self.slot(&sides[0], scope)?.map(|slot| slot.variable);
                let Some(variable) = target.filter(own) else {
                    return refuse(Refusal::NotAnAssignment);
                };
                if found.iter().any(|(assigned, _)| *assigned == variable) {
                    return refuse(Refusal::AssignedTwice {
                        variable: self.model[variable].name.clone(),
                    });
                }
                found.push((
                    variable,
                    self.equation(Slot { variable, next: true }, &sides[1], scope)?,
                ));
                Ok(())
            }
            _ => refuse(Refusal::NotAnAssignment),
        }
    }
}

fn distinct<'a>(names: impl IntoIterator<Item = &'a Name<'a>>) -> Checked<Vec<String>> {
    let mut seen = FxHashSet::default();
    let check = |name: &'a Name| match seen.insert(name.text) {
        true => Ok(name.text.to_string()),
        false => Err(Diagnostic::at(name.span, Refusal::Duplicate { name: name.text.into() })),
    };
    names.into_iter().map(check).collect()
}
