//! Names for the values that a path is given, so that its condition can be written in their terms.
//!
//! The first value that `n` is given is `n₀`, the next `n₁`, and so on. Plain `n` is only ever the
//! variable.

use crate::explain::text;
use crate::limits;
use std::rc::Rc;
use stepcheck_c::ir::{ExprId, ExprKind, Scalar};
use stepcheck_protocol::loops::Binding;
use stepcheck_protocol::subscripted;
use stepcheck_sat::Named;
use stepcheck_solver::{Model, Term, Terms};
use stepcheck_symex::{Part, State, Symex, Value};

struct Input {
    stem: String,
    name: String,
    term: Term,
    ty: Option<Scalar>,
    is_listed: bool,
}

#[derive(Clone, Default)]
pub struct Inputs(Vec<Rc<Input>>);

/// Where new values come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Giver<'a> {
    Caller,
    Declaration,
    /// A call, as the user wrote it.
    Call(&'a str),
}

/// One side of a comparison.
fn bracketed(text: String) -> String {
    if text.contains(['&', '|', '^', '?', '=', '<', '>']) { format!("({text})") } else { text }
}

impl Inputs {
    /// Names each value of `state` that is unknown and was not in `before`. It is put behind a label,
    /// so that it is written as a name however it came about.
    pub fn name_new(
        &mut self,
        symex: &Symex,
        state: &mut State,
        mut before: Option<State>,
        giver: Giver,
    ) {
        let terms = &symex.terms;
        let old_slots = before.as_ref().map(|before| symex.slots(before)).unwrap_or_default();
        for slot in symex
            .slots(state)
            .into_iter()
            .filter(|slot| matches!(slot.part, Part::Number | Part::Array))
        {
            let term = symex.get(state, &slot);
            let is_old = before.as_mut().is_some_and(|before| {
                old_slots.contains(&slot) && symex.get(before, &slot) == term
            });
            if is_old || terms.is_const(term) {
                continue;
            }
            let is_temporary = slot.var.is_some_and(|var| symex.program[var].is_temporary);
            let stem = match giver {
                Giver::Call(call) if is_temporary => {
                    call.split('(').next().unwrap_or(call).trim().to_owned()
                }
                Giver::Declaration if slot.part == Part::Number => format!("{}_unset", slot.name),
                _ => slot.name.clone(),
            };
            let earlier = self.0.iter().filter(|input| input.stem == stem).count();
            // An object may have two arrays, which share a name.
            let name = subscripted(&stem, if slot.part == Part::Array { 0 } else { earlier });
            let term = if slot.part == Part::Array { term } else { terms.label(term) };
            if slot.part == Part::Number {
                symex.set(state, &slot, term);
            }
            self.0.push(Rc::new(Input {
                stem,
                name,
                term,
                ty: slot.ty,
                is_listed: giver != Giver::Declaration,
            }));
        }
    }

    pub fn named(&self) -> Vec<Named> {
        let named = |input: &Rc<Input>| Named {
            name: input.name.clone(),
            term: input.term,
            place: None,
            is_input: true,
            is_signed: input.ty.and_then(Scalar::int).map(|int| int.signed),
        };
        self.0.iter().map(named).collect()
    }

    pub fn show(&self, terms: &Terms, term: Term) -> String {
        stepcheck_system::show(terms, term, &|term| {
            self.0.iter().find(|input| input.term == term).map(|input| input.name.clone())
        })
    }

    /// The user's numbers that differ from what `store` has for them, which is brought up to date.
    /// One that has never been set is left out.
    pub fn changes(
        &self,
        symex: &Symex,
        state: &mut State,
        store: &mut Vec<(String, Term)>,
    ) -> Vec<Binding> {
        let (terms, mut changes) = (&symex.terms, Vec::new());
        for slot in symex.slots(state) {
            let is_users = slot.var.is_some_and(|var| !symex.program[var].is_temporary);
            let Some(ty) = slot.ty.filter(|_| is_users && slot.part == Part::Number) else {
                continue;
            };
            let term = symex.get(state, &slot);
            let is_unset = self.0.iter().any(|input| {
                input.term == term && input.stem.strip_suffix("_unset") == Some(&slot.name)
            });
            match store.iter().position(|(name, _)| *name == slot.name) {
                Some(at) if store[at].1 != term => store[at].1 = term,
                None if store.len() < limits::VARIABLES_STORED && !is_unset => {
                    store.push((slot.name.clone(), term))
                }
                _ => continue,
            }
            let value = match terms.value(term) {
                Some(value) => text::value(&value, ty, terms.width(term)),
                None => self.show(terms, term),
            };
            changes.push(Binding { name: slot.name, value });
        }
        changes
    }

    /// A comparison of integers as the user wrote it, or its opposite, with the present value
    /// of each variable in its place.
    pub fn as_written(
        &self,
        symex: &Symex,
        state: &State,
        test: ExprId,
        way: bool,
    ) -> Option<String> {
        let program = &symex.program;
        let ExprKind::Compare(op, left, right) = program[test].kind else { return None };
        let mut is_plain = true;
        program
            .walk(test, &mut |expr| is_plain &= expr.ty != Scalar::Pointer && !expr.ty.is_float());
        let signed = program[left].ty.int()?.signed;
        let side = |side: ExprId| {
            if !is_plain {
                let term = symex.evaluate(&mut state.clone(), side).term();
                let number = symex
                    .terms
                    .value(term)
                    .map(|value| value.integer(symex.terms.width(term), signed).to_string());
                return bracketed(number.unwrap_or_else(|| self.show(&symex.terms, term)));
            }
            let is_alone = matches!(program[side].kind, ExprKind::Var(_));
            let text = program.show_with(side, &|var| {
                let (Some(&Value::Term(term)), Some(ty)) =
                    (symex.var(state, var), program[var].plain)
                else {
                    return "?".into();
                };
                match symex.terms.value(term) {
                    Some(value) => text::value(&value, ty, symex.terms.width(term)),
                    None => match self.show(&symex.terms, term) {
                        text if is_alone || !text.contains(' ') => text,
                        text => format!("({text})"),
                    },
                }
            });
            bracketed(text)
        };
        Some(format!(
            "{} {} {}",
            side(left),
            if way { op } else { op.negated() }.symbol(),
            side(right)
        ))
    }

    /// The values of the inputs that `conditions` mention, or of all if they mention none.
    pub fn values(&self, terms: &Terms, model: &Model, conditions: &[Term]) -> Vec<Binding> {
        let (mentioned, mut values) =
            (terms.subterms(conditions.iter().copied()), model.evaluator(terms));
        let is_mentioned = |input: &Input| mentioned.binary_search(&input.term).is_ok();
        let any_is = self.0.iter().any(|input| input.is_listed && is_mentioned(input));
        let shown =
            self.0.iter().filter(|input| input.is_listed && (is_mentioned(input) || !any_is));
        let binding = |input: &Rc<Input>| {
            let ty = input.ty?;
            Some(Binding {
                name: input.name.clone(),
                value: text::value(&values.value(input.term), ty, terms.width(input.term)),
            })
        };
        shown.filter_map(binding).take(limits::INPUTS_SHOWN).collect()
    }
}
