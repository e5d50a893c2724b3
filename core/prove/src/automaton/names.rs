//! Terms and values written as C.

use super::build::on_one_line;
use super::{Automaton, Variable};
use crate::limits;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;
use stepcheck_c::ir::{Scalar, Var};
use stepcheck_protocol::subscripted;
use stepcheck_solver::{Evaluator, Op, Sort, Term, Terms};
use stepcheck_symex::Part;
use stepcheck_system::{element_size, index_name, name_by_pointer, show, show_claim};

/// What variables are called.
#[derive(Clone, Default)]
pub struct Names {
    of: FxHashMap<Term, String>,
    /// How many versions each name has.
    versions: FxHashMap<String, usize>,
    /// The variables that stand for every value: of an invariant's `\forall`, or an assertion's.
    pub bound: Vec<Term>,
}

impl Names {
    pub fn set(&mut self, term: Term, name: String) {
        self.of.insert(term, name);
    }

    pub fn get(&self, term: Term) -> &str {
        self.of.get(&term).map_or("?", |name| name)
    }

    /// A new variable that is a version of `old`: `x₀`, then `x₁`, and so on.
    pub fn version(&mut self, terms: &Terms, old: Term) -> Term {
        let (new, name) = (terms.var(terms.sort(old)), self.get(old).to_owned());
        let count = self.versions.entry(name.clone()).or_default();
        self.of.insert(new, subscripted(&name, *count));
        *count += 1;
        new
    }

    /// As C, but a claim about any index starts with `∀`.
    pub fn show(&self, terms: &Terms, term: Term) -> String {
        let stores_left = Cell::new(limits::STORES_SHOWN);
        show_claim(terms, term, &self.bound, &|part| self.name(terms, part, &stores_left))
    }

    /// An array with one element replaced is `a[i := v]`.
    fn name(&self, terms: &Terms, term: Term, stores_left: &Cell<u32>) -> Option<String> {
        let Some([array, offset, element]) = terms.operands_of(Op::Store, term) else {
            return self.of.get(&term).cloned();
        };
        // An element may be read from the same array, so in full the text doubles with each store.
        if stores_left.replace(stores_left.get().saturating_sub(1)) == 0 {
            return Some("…".into());
        }
        let blank = terms.var(terms.sort(array));
        let name = |each| match each == blank {
            true => Some(String::new()),
            false => self.name(terms, each, stores_left),
        };
        let [array, index, element] =
            [array, terms.select(blank, offset), element].map(|each| show(terms, each, &name));
        Some(format!("{array}{} := {element}]", index.strip_suffix(']')?))
    }
}

impl Automaton {
    /// To assert a claim for all k, a run chooses one k. That input is written as `∀k`.
    pub(super) fn name_bound_variables(&mut self) {
        let symex = &self.walker.symex;
        let is_bound = |var| symex.program.claims.binds(&symex.program[var]);
        for var in self.vars.iter().filter(|var| var.slot.var.is_some_and(is_bound)) {
            let is_input = |&value: &Term| {
                matches!(symex.terms.op(value), Op::Var(_))
                    && self.vars.iter().all(|other| other.term != value)
            };
            for input in self.edges.iter().map(|edge| edge.value(var.term)).filter(is_input) {
                self.names.set(input, var.slot.name.clone());
                self.names.bound.push(input);
            }
        }
    }

    /// Two variables get the same name only if they are never in use at once.
    pub(super) fn name_variables(&mut self, source: &str) {
        let (symex, program) = (&self.walker.symex, &self.walker.symex.program);
        self.names.bound.push(self.any_index);
        self.names.set(self.any_index, index_name(program));
        for (at, var @ Variable { slot, .. }) in self.vars.iter().enumerate() {
            let states = self.nodes.iter().filter(|_| slot.var.is_none());
            let mut states = states.filter_map(|node| node.state.as_ref());
            let is_temporary = |var: &&Var| var.is_temporary && var.name.starts_with("tmp");
            let held = slot.var.map(|var| &program[var]).filter(is_temporary);
            let held =
                held.and_then(|var| source.get(var.span.start as usize..var.span.end as usize));
            let mut name = match slot.part {
                // A temporary goes by the expression whose value it holds.
                _ if let Some(text) = held.filter(|text| !text.is_empty()) => {
                    format!("‹{}›", on_one_line(text))
                }
                Part::Index { .. } => format!("index({})", slot.name),
                part => states
                    .find_map(|state| name_by_pointer(symex, state, &slot.name, part))
                    .unwrap_or_else(|| slot.name.clone()),
            };
            let clashes = |other: &&Variable| {
                let has_both =
                    |live: &FxHashSet<Term>| live.contains(&var.term) && live.contains(&other.term);
                other.slot.var != slot.var
                    && self.names.get(other.term) == name
                    && self.nodes.iter().any(|node| has_both(&node.live))
            };
            if let Some(other) = self.vars[..at].iter().find(clashes) {
                let owner = |var: &Variable| program[var.slot.var?].owner;
                name = match owner(var).filter(|&own| Some(own) != owner(other)) {
                    Some(own) => format!("{}.{name}", program[own].name),
                    None => format!("{name}@{}", at + 1),
                };
            }
            self.names.set(var.term, name);
        }
    }

    pub fn name(&self, var: &Variable) -> String {
        self.names.get(var.term).into()
    }

    /// The value of `term`, which stands for a variable. Of an array, the first `length` elements.
    pub fn value_text(
        &self,
        var: &Variable,
        term: Term,
        values: &mut Evaluator,
        length: i128,
    ) -> String {
        let terms = self.terms();
        let Sort::Array { index, element } = terms.sort(term) else {
            let value = values.value(term);
            return match var.slot.ty {
                Some(Scalar::F32) => format!("{:?}", f32::from_bits(value.bits() as u32)),
                Some(Scalar::F64) => format!("{:?}", f64::from_bits(value.bits() as u64)),
                Some(Scalar::Bool) => value.is_true().to_string(),
                _ => value.integer(terms.width(term), var.signedness().unwrap_or(true)).to_string(),
            };
        };
        let cell = |at| {
            let cell =
                terms.select(term, terms.number(index.into(), at * element_size(element.into())));
            values.value(cell).integer(terms.width(cell), true).to_string() + ", "
        };
        format!("[{}…]", (0..length).map(cell).collect::<String>())
    }
}
