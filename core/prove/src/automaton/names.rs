//! Terms and values written as C.

use super::{Automaton, Variable};
use rustc_hash::FxHashMap;
use stepcheck_c::ir::Scalar;
use stepcheck_protocol::subscripted;
use stepcheck_solver::{Evaluator, Op, Sort, Term, Terms};
use stepcheck_system::{element_size, show};

/// What variables are called.
#[derive(Clone, Default)]
pub struct Names {
    of: FxHashMap<Term, String>,
    /// How many versions each name has.
    versions: FxHashMap<String, usize>,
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

    /// An array with one element replaced is `a[i := v]`, and a range with a claim is `p ⟹ q`.
    pub fn show(&self, terms: &Terms, term: Term) -> String {
        let premise = |part| {
            let [inner, ..] = terms.operands_of(Op::Not, part)?;
            (terms.op(inner) == Op::And).then_some(inner)
        };
        if let Some([left, right, _]) = terms.operands_of(Op::Or, term)
            && let Some((premise, claim)) =
                premise(left).zip(Some(right)).or(premise(right).zip(Some(left)))
        {
            return format!("{} ⟹ {}", self.plain(terms, premise), self.plain(terms, claim));
        }
        self.plain(terms, term)
    }

    fn plain(&self, terms: &Terms, term: Term) -> String {
        show(terms, term, &|part| match terms.operands_of(Op::Store, part) {
            Some([array, offset, element]) => {
                let blank = terms.var(terms.sort(array));
                let name = |each| {
                    if each == blank { Some(String::new()) } else { self.of.get(&each).cloned() }
                };
                let index = show(terms, terms.select(blank, offset), &name);
                let [array, element] = [array, element].map(|each| self.plain(terms, each));
                Some(format!("{array}{} := {element}]", index.strip_suffix(']')?))
            }
            None => self.of.get(&part).cloned(),
        })
    }
}

impl Automaton {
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
