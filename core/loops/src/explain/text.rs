//! Terms and values as C.

use stepcheck_c::ir::Scalar;
use stepcheck_linear::Decider;
use stepcheck_protocol::loops::Binding;
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::{Evaluator, Op, Term, Terms, Value};
use stepcheck_symex::Part;
use stepcheck_system::{Location, Variable};

/// Writes `term`, with the elements of arrays numbered as in C rather than by their bytes.
pub fn show(terms: &Terms, term: Term, name: &dyn Fn(Term) -> Option<String>) -> String {
    let element = |term| {
        let [array, offset, _] = terms.operands_of(Op::Select, term)?;
        let size = i128::from(terms.width(term) / 8);
        let size = if size == 0 { 4 } else { size };
        let index = match (terms.as_signed(offset), terms.operands_of(Op::Mul, offset)) {
            (Some(bytes), _) => (bytes / size).to_string(),
            (_, Some([index, factor, _])) if terms.as_signed(factor) == Some(size) => {
                terms.show(index, name)
            }
            _ if size == 1 => terms.show(offset, name),
            _ => format!("({}) / {size}", terms.show(offset, name)),
        };
        Some(format!("{}[{index}]", name(array)?))
    };
    terms.show(term, &|term| name(term).or_else(|| element(term)))
}

fn name_of(var: &Variable) -> String {
    match var.part {
        _ if var.name.is_empty() => "earlier_value".into(),
        Part::Index { .. } => format!("index({})", var.name),
        Part::Object => format!("object({})", var.name),
        Part::Lifetime => format!("live({})", var.name),
        _ => var.name.clone(),
    }
}

/// A conjunction in parts, without those that the others imply. Two that pin a value down become
/// one equation.
pub fn show_parts(terms: &Terms, location: &Location, condition: Term) -> Vec<String> {
    let (mut pending, mut parts) = (vec![condition], Vec::new());
    while let Some(term) = pending.pop() {
        match terms.operands_of(Op::And, term) {
            Some([left, right, _]) => pending.extend([right, left]),
            None => parts.push(term),
        }
    }
    let (mut decider, budget) =
        (Decider::new(terms), Budget::new(crate::limits::UNITS_TO_POLISH / 8, Deadline::never()));
    for at in (0..parts.len()).rev() {
        let part = parts.remove(at);
        if !decider.refutes(&[&parts[..], &[terms.not(part)]].concat(), &budget) {
            parts.insert(at, part);
        }
    }
    let merged = |&part: &Term| {
        let Some([left, right, _]) = terms.operands_of(Op::Lt, terms.not(part)) else {
            return Some(part);
        };
        match parts.contains(&terms.le(left, right)) {
            true => (left < right).then(|| terms.eq(left, right)),
            false => Some(part),
        }
    };
    let bracketed = |part| match show_at(terms, location, part) {
        text if matches!(terms.op(part), Op::Or | Op::Ite) && parts.len() > 1 => {
            format!("({text})")
        }
        text => text,
    };
    parts.iter().filter_map(merged).map(bracketed).collect()
}

/// Writes a term over the variables of a location.
pub fn show_at(terms: &Terms, location: &Location, term: Term) -> String {
    show(terms, term, &|term| location.vars.iter().find(|var| var.term == term).map(name_of))
}

pub fn value(value: &Value, ty: Scalar, width: u32) -> String {
    match ty {
        Scalar::F32 => format!("{:?}", f32::from_bits(value.bits() as u32)),
        Scalar::F64 => format!("{:?}", f64::from_bits(value.bits() as u64)),
        _ => value.integer(width, ty.int().is_some_and(|int| int.signed)).to_string(),
    }
}

/// The program's own numbers at a location, each given by `seen(variable)`.
pub fn state(
    terms: &Terms,
    location: &Location,
    values: &mut Evaluator,
    seen: impl Fn(Term) -> Term,
) -> String {
    let shown = location.vars.iter().filter(|var| {
        !var.name.is_empty() && matches!(var.part, Part::Number | Part::Index { .. })
    });
    let binding = |var: &Variable| {
        Some(Binding {
            name: name_of(var),
            value: value(&values.value(seen(var.term)), var.ty?, terms.width(var.term)),
        })
    };
    Binding::list(&shown.filter_map(binding).take(crate::limits::INPUTS_SHOWN).collect::<Vec<_>>())
}

/// Source text on one line.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
