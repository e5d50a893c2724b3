//! Terms and values as C.

use stepcheck_c::ir::Scalar;
use stepcheck_linear::Decider;
use stepcheck_protocol::loops::Binding;
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::{Evaluator, Op, Term, Terms, Value};
use stepcheck_symex::Part;
use stepcheck_system::{Location, LocationId, System, Variable};

/// A conjunction in parts, without those that the others imply. Two that pin a value down become
/// one equation.
pub fn show_parts(system: &System, id: LocationId, condition: Term) -> Vec<String> {
    let terms = system.terms();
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
    let bracketed = |part| match system.show(id, part) {
        text if matches!(terms.op(part), Op::Or | Op::Ite) && parts.len() > 1 => {
            format!("({text})")
        }
        text => text,
    };
    parts.iter().filter_map(merged).map(bracketed).collect()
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
            name: var.label(),
            value: value(&values.value(seen(var.term)), var.ty?, terms.width(var.term)),
        })
    };
    Binding::list(&shown.filter_map(binding).take(crate::limits::INPUTS_SHOWN).collect::<Vec<_>>())
}

/// Source text on one line.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
