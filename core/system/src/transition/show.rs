//! Terms as C.

use super::{LocationId, System, Variable, element_size, index_of};
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{Op, Term, Terms};
use stepcheck_symex::Part;

/// For a value that no variable of the function holds any more.
const UNNAMED: &str = "earlier_value";

impl System {
    /// Writes a term over the variables of a location.
    pub fn show(&self, id: LocationId, term: Term) -> String {
        let is_general =
            self.terms().variables([term]).iter().any(|used| self.any_index.contains(used));
        let quantifier = if is_general { "∀k: " } else { "" };
        let is_variable = |term| matches!(self.terms().op(term), Op::Var(_));
        let name = |term| {
            let own = self.name(id, term).or_else(|| self.float_equation(id, term));
            let own = own.or_else(|| self.wrapped_sum(id, term));
            own.or_else(|| is_variable(term).then(|| UNNAMED.into()))
        };
        format!("{quantifier}{}", show(self.terms(), term, &name))
    }

    /// A machine's sum among unbounded integers. Without its cast it would read as exact.
    fn wrapped_sum(&self, id: LocationId, term: Term) -> Option<String> {
        let terms = self.terms();
        let [bits, ..] =
            terms.operands_of(Op::SignedToInt, term).filter(|_| !self.is_for_safety())?;
        (matches!(terms.op(bits), Op::Add | Op::Sub) && self.name(id, bits).is_none())
            .then(|| format!("(int{}_t)({})", terms.width(bits), self.show(id, bits)))
    }

    /// That a float has certain bits, as the number that they stand for.
    fn float_equation(&self, id: LocationId, term: Term) -> Option<String> {
        let [left, right, _] = self.terms().operands_of(Op::Eq, term)?;
        let (var, bits) =
            (self[id].vars.iter().find(|var| var.term == left)?, self.terms().value(right)?.bits());
        let number = match var.ty? {
            Scalar::F32 => format!("{:?}", f32::from_bits(bits as u32)),
            Scalar::F64 => format!("{:?}", f64::from_bits(bits as u64)),
            _ => return None,
        };
        Some(match &number[..] {
            "NaN" => format!("isnan({})", var.label()),
            _ => format!("{} == {}", var.label(), number.replace("inf", "INFINITY")),
        })
    }

    /// What a term is called at a location. `old(x)` is the value of `x` when the loop was entered.
    pub fn name(&self, id: LocationId, term: Term) -> Option<String> {
        let terms = self.terms();
        let vars =
            || self[id].vars.iter().chain(&self[id].constants).filter(|_| !terms.is_const(term));
        let is_widened = |wide| {
            matches!(terms.op(wide), Op::SignExtend | Op::ZeroExtend)
                && terms.node(wide).operands[0] == term
        };
        let old = || {
            let entered = vars()
                .filter(|_| self.is_for_safety())
                .find(|var| var.entry == term || is_widened(var.entry));
            entered.map(|var| format!("old({})", var.label()))
        };
        let any = || self.any_index.contains(&term).then(|| "k".into());
        vars().find(|var| var.term == term).map(Variable::label).or_else(old).or_else(any)
    }
}

/// Writes `term`, with the elements of arrays numbered as in C rather than by their bytes.
pub fn show(terms: &Terms, term: Term, name: &dyn Fn(Term) -> Option<String>) -> String {
    let element = |term| {
        let [array, offset, _] = terms.operands_of(Op::Select, term)?;
        let size = element_size(terms.sort(term));
        let index = match index_of(terms, offset, size) {
            Some(index) => show(terms, index, name),
            None => format!("({}) / {size}", terms.show(offset, name)),
        };
        Some(format!("{}[{index}]", name(array)?))
    };
    terms.show(term, &|term| name(term).or_else(|| element(term)))
}

impl Variable {
    /// Its name, with the part of the C variable that it is.
    pub fn label(&self) -> String {
        match self.part {
            _ if self.name.is_empty() => UNNAMED.into(),
            Part::Index { .. } => format!("index({})", self.name),
            Part::Object => format!("object({})", self.name),
            Part::Lifetime => format!("live({})", self.name),
            _ => self.name.clone(),
        }
    }
}
