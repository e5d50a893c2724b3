//! The BDD of each term of a model, and from those its protocols and updates.

use super::Layout;
use super::arithmetic::{Calculator, Fraction};
use crate::ispl::model::{Agent, Line, Model, Slot, Term, TermId, Update, VariableId};
use crate::limits;
use biodivine_lib_bdd::{Bdd, op_function};
use rustc_hash::FxHashMap;
use stepcheck_bdd::{Guard, gather};
use stepcheck_protocol::Span;
use stepcheck_protocol::fixpoint::{Comparison, Stop};
use stepcheck_protocol::models::Domain;

enum Value {
    Condition(Bdd),
    Number(Fraction),
}

pub struct Encoder<'a> {
    model: &'a Model,
    layout: &'a Layout,
    guard: &'a Guard,
    values: Vec<Value>,
}

/// An update as a relation between state, actions and the next values of its variables.
pub struct EncodedUpdate {
    pub relation: Bdd,
    /// Where two of its lines are enabled at once, so that it may have two outcomes.
    pub overlap: Bdd,
    pub overflows: Vec<Overflow>,
}

/// An assignment whose value may lie outside its variable's domain, giving no next state.
pub struct Overflow {
    pub variable: VariableId,
    pub span: Span,
    /// The states and actions for which it does.
    pub condition: Bdd,
}

impl<'a> Encoder<'a> {
    pub fn new(model: &'a Model, layout: &'a Layout, guard: &'a Guard) -> Result<Self, Stop> {
        let mut encoder = Self { model, layout, guard, values: Vec::new() };
        let mut nodes = 0;
        for term in &model.terms.list {
            let value = encoder.value(term)?;
            nodes += match &value {
                Value::Condition(condition) => condition.size(),
                Value::Number(number) => number.nodes(),
            };
            if nodes > limits::KEPT_NODES {
                return Err(Stop::OutOfNodes);
            }
            encoder.values.push(value);
        }
        Ok(encoder)
    }

    pub fn condition(&self, id: TermId) -> &Bdd {
        match &self.values[id.0] {
            Value::Condition(condition) => condition,
            Value::Number(_) => unreachable!("lowering checks types"),
        }
    }

    fn number(&self, id: TermId) -> &Fraction {
        match &self.values[id.0] {
            Value::Number(number) => number,
            Value::Condition(_) => unreachable!("lowering checks types"),
        }
    }

    fn calculator(&self) -> Calculator<'_> {
        Calculator { layout: self.layout, guard: self.guard }
    }

    fn value(&self, term: &Term) -> Result<Value, Stop> {
        let calculator = self.calculator();
        Ok(Value::Condition(match *term {
            Term::Is(slot, code) => self.layout.cube(self.layout.assignment(slot, code)),
            Term::Same(one, other) => self.same_name(one, other)?,
            Term::Not(operand) => self.condition(operand).not(),
            Term::And(ref operands) => self.conjunction(operands)?,
            Term::Or(ref operands) => self.any(self.conditions(operands)?)?,
            Term::Xor(left, right) => {
                self.guard.apply(self.condition(left), self.condition(right), op_function::xor)?
            }
            Term::Compare(comparison, left, right) => {
                match (&self.model.terms.list[left.0], &self.model.terms.list[right.0]) {
                    (&Term::Integer(slot), Term::Number(number)) => {
                        calculator.compare_code(slot, comparison, number - self.least(slot))?
                    }
                    _ => calculator.compare(comparison, self.number(left), self.number(right))?,
                }
            }
            Term::Number(number) => return Ok(Value::Number(calculator.constant(number).into())),
            Term::Integer(slot) => {
                let code = calculator.code(slot, self.model[slot.variable].domain.size() - 1);
                let value = calculator.add(&code, &calculator.constant(self.least(slot)))?;
                return Ok(Value::Number(value.into()));
            }
            Term::Arithmetic(operation, left, right) => {
                return calculator
                    .apply(operation, self.number(left), self.number(right))
                    .map(Value::Number);
            }
        }))
    }

    /// The tests of single values make one cube between them, which takes no Apply.
    fn conjunction(&self, operands: &[TermId]) -> Result<Bdd, Stop> {
        let (mut values, mut others) = (FxHashMap::default(), Vec::new());
        for &operand in operands {
            match self.model.terms.list[operand.0] {
                Term::Is(slot, code) if *values.entry(slot).or_insert(code) == code => {}
                _ => others.push(operand),
            }
        }
        let bits = values.into_iter().flat_map(|(slot, code)| self.layout.assignment(slot, code));
        let mut conditions = self.conditions(&others)?;
        conditions.push(self.layout.cube(bits));
        self.all(conditions)
    }

    fn same_name(&self, one: Slot, other: Slot) -> Result<Bdd, Stop> {
        let codes = |slot: Slot| self.model[slot.variable].domain.names().iter().zip(0..);
        let others: FxHashMap<&String, u32> = codes(other).collect();
        let both = |(name, code)| {
            let bits = self.layout.assignment(other, *others.get(name)?);
            Some(self.layout.cube(self.layout.assignment(one, code).chain(bits)))
        };
        self.any(codes(one).filter_map(both).collect())
    }

    fn least(&self, slot: Slot) -> i64 {
        match self.model[slot.variable].domain {
            Domain::Range { least, .. } => least,
            _ => 0,
        }
    }

    pub fn conditions(&self, terms: &[TermId]) -> Result<Vec<Bdd>, Stop> {
        gather(&mut terms.iter().map(|&term| Ok(self.condition(term).clone())))
    }

    pub fn all(&self, conditions: Vec<Bdd>) -> Result<Bdd, Stop> {
        let all = self.guard.reduce(conditions, op_function::and)?;
        Ok(all.unwrap_or_else(|| self.layout.constant(true)))
    }

    pub fn any(&self, conditions: Vec<Bdd>) -> Result<Bdd, Stop> {
        let any = self.guard.reduce(conditions, op_function::or)?;
        Ok(any.unwrap_or_else(|| self.layout.constant(false)))
    }

    /// The slot's bits are the code of a value.
    pub fn in_domain(&self, slot: Slot) -> Result<Bdd, Stop> {
        let size = self.model[slot.variable].domain.size();
        self.calculator().compare_code(slot, Comparison::Less, size as i64)
    }

    /// Which actions the agent may take in which states.
    pub fn protocol(&self, agent: &Agent) -> Result<Bdd, Stop> {
        let slot = Slot { variable: agent.action, next: false };
        let actions = |codes: &[u32]| {
            self.any(
                codes
                    .iter()
                    .map(|&code| self.layout.cube(self.layout.assignment(slot, code)))
                    .collect(),
            )
        };
        let case = |(condition, codes): &(TermId, Vec<u32>)| {
            self.guard.and(self.condition(*condition), &actions(codes)?)
        };
        let mut cases = gather(&mut agent.protocol.iter().map(case))?;
        if !agent.otherwise.is_empty() {
            let listed: Vec<TermId> =
                agent.protocol.iter().map(|(condition, _)| *condition).collect();
            cases.push(
                self.guard
                    .minus(&actions(&agent.otherwise)?, &self.any(self.conditions(&listed)?)?)?,
            );
        }
        self.any(cases)
    }

    pub fn update(&self, update: &Update) -> Result<EncodedUpdate, Stop> {
        let (guard, mut overflows) = (self.guard, Vec::new());
        let mut cases =
            gather(&mut update.lines.iter().map(|line| self.line(update, line, &mut overflows)))?;
        let guards: Vec<TermId> = update.lines.iter().map(|line| line.guard).collect();
        let [enabled, overlap] = self.once_and_twice(&guards)?;
        cases
            .push(guard.minus(&self.layout.unchanged(update.variables.iter().copied()), &enabled)?);
        Ok(EncodedUpdate { relation: self.any(cases)?, overlap, overflows })
    }

    /// The steps in which the line fires.
    fn line(
        &self,
        update: &Update,
        line: &Line,
        overflows: &mut Vec<Overflow>,
    ) -> Result<Bdd, Stop> {
        let (guard, enabled) = (self.guard, self.condition(line.guard));
        let mut effects = vec![enabled.clone()];
        for &(variable, equation) in &line.assignments {
            let mut effect = self.condition(equation).clone();
            if !matches!(self.model.terms.list[equation.0], Term::Is(..)) {
                effect = guard.and(&effect, &self.in_domain(Slot { variable, next: true })?)?;
                let is_next = |level| self.layout.role(level) == super::Role::Next;
                let condition = guard.minus(enabled, &guard.exists(&effect, is_next)?)?;
                overflows.extend((!condition.is_false()).then_some(Overflow {
                    variable,
                    span: line.span,
                    condition,
                }));
            }
            effects.push(effect);
        }
        let is_kept = |id: &VariableId| line.assignments.iter().all(|(assigned, _)| assigned != id);
        effects.push(self.layout.unchanged(update.variables.iter().copied().filter(is_kept)));
        self.all(effects)
    }

    /// Where at least one of the conditions holds, and where at least two do.
    fn once_and_twice(&self, conditions: &[TermId]) -> Result<[Bdd; 2], Stop> {
        let (guard, never) = (self.guard, || self.layout.constant(false));
        if conditions.len() < 2 {
            return Ok([
                conditions.first().map_or_else(never, |&only| self.condition(only).clone()),
                never(),
            ]);
        }
        let (first, second) = conditions.split_at(conditions.len() / 2);
        let ([one, one_twice], [other, other_twice]) =
            (self.once_and_twice(first)?, self.once_and_twice(second)?);
        let twice = guard.or(&guard.or(&one_twice, &other_twice)?, &guard.and(&one, &other)?)?;
        Ok([guard.or(&one, &other)?, twice])
    }
}
