//! What proofs may speak of at each location, gathered from the program's own conditions.

use crate::limits;
use rustc_hash::FxHashMap;
use stepcheck_linear::{Rational, Sum, Var};
use stepcheck_solver::{Evaluator, FloatOp, Op, Sort, Term, Terms, Value};
use stepcheck_symex::Part;
use stepcheck_system::{LocationId, System};

/// How deep into a term a linear form is looked for.
const FORM_DEPTH: u32 = 12;

#[derive(Default)]
pub struct Vocabulary {
    /// Integer terms: the variables, and the array elements that are read. `Var(i)` is the i-th.
    pub features: Vec<Term>,
    /// How many of the first features are quantities, rather than labels such as an object's number.
    pub quantities: usize,
    /// The comparisons that steer a step from here.
    pub tests: Vec<Term>,
    /// Those, and what was tested on the way here.
    pub predicates: Vec<Term>,
    /// Left side less right side, for each linear predicate.
    pub forms: Vec<Sum>,
}

pub struct Vocabularies {
    pub at: Vec<Vocabulary>,
    /// The program's integer constants, in order.
    pub constants: Vec<Rational>,
    /// Every comparison that a step makes, in order.
    pub comparisons: Vec<Term>,
    pub is_nonlinear: bool,
    pub has_floats: bool,
}

impl std::ops::Index<LocationId> for Vocabularies {
    type Output = Vocabulary;

    fn index(&self, id: LocationId) -> &Vocabulary {
        &self.at[id.0]
    }
}

fn is_comparison(terms: &Terms, term: Term) -> bool {
    let node = terms.node(term);
    matches!(node.op, Op::Lt | Op::Ult | Op::Eq | Op::Float(FloatOp::Lt | FloatOp::Eq))
        && terms.sort(node.operands[0]) != Sort::Bool
}

pub fn push_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

pub fn number(values: &mut Evaluator, term: Term) -> Rational {
    (&values.value(term).integer(0, true)).into()
}

impl Vocabularies {
    pub fn new(system: &System) -> Self {
        let terms = system.terms();
        let mut all = Self {
            at: Vec::new(),
            constants: vec![Rational::ZERO],
            comparisons: Vec::new(),
            is_nonlinear: false,
            has_floats: false,
        };
        // Comparisons over variables and inputs alike, to be handed on along edges.
        let mut known: Vec<Vec<Term>> = Vec::new();
        for id in system.ids() {
            let subterms = terms.subterms(system[id].terms());
            let mut vocabulary = Vocabulary::of_variables(system, id, &subterms);
            let mut comparisons: Vec<_> =
                subterms.iter().copied().filter(|&term| is_comparison(terms, term)).collect();
            all.comparisons.extend(&comparisons);
            if system.is_for_safety() {
                // What was tested before the loop is in its guards already.
                comparisons.retain(|term| term.index() >= system[id].own_terms.start);
            }
            comparisons.truncate(4 * limits::PREDICATES);
            vocabulary.tests =
                comparisons.iter().copied().filter(|&term| system.is_over(id, term)).collect();
            vocabulary.tests.clone().into_iter().for_each(|test| vocabulary.add(terms, test));
            for edge in system.edges().filter(|edge| edge.to == id && edge.from < id) {
                let pairs =
                    edge.updates.iter().copied().zip(system[id].vars.iter().map(|var| var.term));
                let mut renaming: FxHashMap<_, _> =
                    pairs.filter(|pair| !terms.is_const(pair.0)).collect();
                let renamed =
                    known[edge.from.0].iter().map(|&term| terms.substitute(term, &mut renaming));
                renamed
                    .filter(|&term| {
                        system.is_over(id, term)
                            && (!system.is_for_safety()
                                || term.index() >= system[id].own_terms.start)
                    })
                    .for_each(|term| vocabulary.add(terms, term));
            }
            comparisons.extend(&vocabulary.predicates);
            known.push(comparisons);
            all.at.push(vocabulary);
            for &term in &subterms {
                let node = terms.node(term);
                all.has_floats |= matches!(node.op, Op::Float(_));
                all.is_nonlinear |= node.op == Op::Mul && !terms.is_const(node.operands[1]);
                if let Some(value @ (Value::Bits(_) | Value::Int(_))) = terms.value(term) {
                    all.constants.push((&value.integer(node.sort.width(), true)).into());
                }
            }
        }
        all.comparisons.sort();
        all.comparisons.dedup();
        all.constants.sort();
        all.constants.dedup();
        all
    }
}

impl Vocabulary {
    fn of_variables(system: &System, id: LocationId, subterms: &[Term]) -> Self {
        let (terms, vars) = (system.terms(), &system[id].vars);
        let is_label = |part| matches!(part, Part::Object | Part::NextByte);
        let numbers = |labels| {
            let fixed = system[id].constants.iter().filter(|var| !terms.is_const(var.term));
            vars.iter()
                .chain(fixed)
                .filter(move |var| is_label(var.part) == labels)
                .filter_map(|var| var.number(terms))
        };
        let reads = subterms.iter().copied().filter(|&term| {
            terms.op(term) == Op::Select
                && terms.sort(term) != Sort::Bool
                && system.is_over(id, term)
        });
        let reads =
            reads.filter(|&read| matches!(terms.op(terms.node(read).operands[0]), Op::Var(_)));
        let mut features: Vec<_> =
            numbers(false).chain(reads.map(|read| terms.convert(read, true, Sort::Int))).collect();
        features.truncate(limits::FEATURES);
        let quantities = features.len();
        features.extend(numbers(true).take(limits::FEATURES));
        let flags = vars.iter().map(|var| var.term).filter(|&term| terms.sort(term) == Sort::Bool);
        Self { features, quantities, predicates: flags.collect(), ..Self::default() }
    }

    fn add(&mut self, terms: &Terms, predicate: Term) {
        if !is_comparison(terms, predicate) || self.predicates.len() >= limits::PREDICATES {
            return;
        }
        push_new(&mut self.predicates, predicate);
        let node = terms.node(predicate);
        let [left, right, _] = node.operands;
        if let Op::Float(_) = node.op {
            for (left, right) in [(left, right), (right, left)] {
                push_new(&mut self.predicates, terms.float(FloatOp::Lt, left, right));
            }
        } else if let Some(form) = self.form_of(terms, predicate) {
            push_new(&mut self.forms, form);
        }
    }

    /// The left side of a comparison less its right, if that is linear when nothing wraps around.
    pub fn form_of(&self, terms: &Terms, comparison: Term) -> Option<Sum> {
        let [left, right, _] = terms.node(comparison).operands;
        let form =
            &self.linear(terms, left, FORM_DEPTH)? - &self.linear(terms, right, FORM_DEPTH)?;
        (form.as_constant().is_none() && !matches!(terms.op(comparison), Op::Float(_)))
            .then_some(form)
    }

    fn linear(&self, terms: &Terms, term: Term, depth: u32) -> Option<Sum> {
        let is_it = |&feature: &Term| {
            feature == term
                || matches!(terms.op(feature), Op::SignedToInt | Op::UnsignedToInt)
                    && terms.node(feature).operands[0] == term
        };
        if let Some(position) = self.features.iter().position(is_it) {
            return Some(Var(position as u32).into());
        }
        let (node, depth) = (terms.node(term), depth.checked_sub(1)?);
        let operand = |at: usize| self.linear(terms, node.operands[at], depth);
        Some(match node.op {
            Op::Const(_) => {
                Rational::from(&terms.value(term)?.integer(node.sort.width(), true)).into()
            }
            Op::Add => &operand(0)? + &operand(1)?,
            Op::Sub => &operand(0)? - &operand(1)?,
            Op::Neg => -&operand(0)?,
            Op::Mul => operand(0)?.scaled(operand(1)?.as_constant()?),
            Op::SignExtend
            | Op::ZeroExtend
            | Op::SignedToInt
            | Op::UnsignedToInt
            | Op::IntToBits => operand(0)?,
            _ => return None,
        })
    }
}

/// What a sum with whole coefficients adds, and what it takes away, leaving aside its constant.
fn sides(terms: &Terms, features: &[Term], sum: &Sum) -> [Vec<Term>; 2] {
    [true, false].map(|positive| {
        let parts = sum.parts().iter().filter(|part| part.1.is_positive() == positive);
        parts
            .map(|(var, factor)| {
                terms.mul(features[var.index()], terms.int(factor.abs().to_integer()))
            })
            .collect()
    })
}

fn total(terms: &Terms, parts: Vec<Term>, constant: &Rational) -> Term {
    parts.into_iter().fold(terms.int(constant.to_integer()), |total, part| terms.add(total, part))
}

pub fn term_of(terms: &Terms, features: &[Term], sum: &Sum) -> Term {
    let [added, taken] = sides(terms, features, sum);
    let less = |total, part| {
        if terms.as_signed(total) == Some(0) { terms.neg(part) } else { terms.sub(total, part) }
    };
    taken.into_iter().fold(total(terms, added, &sum.constant), less)
}

/// `sum >= 0`, or `sum == 0`, arranged as a person would write it.
pub fn comparison(terms: &Terms, features: &[Term], sum: &Sum, is_equation: bool) -> Term {
    let [added, taken] = sides(terms, features, sum);
    let is_strict = !is_equation && sum.constant == (-1).into();
    let constant = if is_strict { Rational::ZERO } else { sum.constant.clone() };
    let (large, small) = if added.is_empty() || constant.is_positive() && !taken.is_empty() {
        (total(terms, added, &constant), total(terms, taken, &Rational::ZERO))
    } else {
        (total(terms, added, &Rational::ZERO), total(terms, taken, &-&constant))
    };
    match (is_equation, is_strict) {
        (true, _) => terms.eq(large, small),
        (_, true) => terms.lt(small, large),
        _ => terms.le(small, large),
    }
}
