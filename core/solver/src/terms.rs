//! The store of terms. Each is kept once, so that equal terms have equal ids.

use crate::{Facts, Node, Op, Sort, Term, Value, fold, limits};
use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use std::cell::{Cell, RefCell};

/// Makes and holds terms. Everything takes `&self`, so that calls nest.
pub struct Terms {
    store: RefCell<Store>,
    rewriting: Cell<bool>,
    /// How many rewrite rules are in progress, which bounds the native stack.
    depth: Cell<u32>,
}

#[derive(Default)]
struct Store {
    nodes: Vec<Node>,
    facts: Vec<Facts>,
    /// Every node that was asked for, and the term that it is or was rewritten to.
    known: FxHashMap<Node, Term>,
    constants: Vec<Value>,
    constant_terms: FxHashMap<(Sort, Value), Term>,
}

impl Default for Terms {
    fn default() -> Self {
        Self::new()
    }
}

impl Terms {
    /// An empty store, with rewriting on.
    pub fn new() -> Self {
        let terms = Self { store: RefCell::default(), rewriting: true.into(), depth: 0.into() };
        terms.constant(Sort::Bool, Value::Bool(false));
        terms.constant(Sort::Bool, Value::Bool(true));
        terms
    }

    /// With rewriting off, only constant operands and `true` and `false` are folded away.
    /// Returns the previous setting.
    pub fn set_rewriting(&self, on: bool) -> bool {
        self.rewriting.replace(on)
    }

    pub fn is_rewriting(&self) -> bool {
        self.rewriting.get()
    }

    /// How many terms there are. Each takes about 130 bytes.
    pub fn count(&self) -> usize {
        self.store.borrow().nodes.len()
    }

    pub fn node(&self, term: Term) -> Node {
        self.store.borrow().nodes[term.index()]
    }

    pub fn op(&self, term: Term) -> Op {
        self.node(term).op
    }

    pub fn sort(&self, term: Term) -> Sort {
        self.node(term).sort
    }

    pub fn width(&self, term: Term) -> u32 {
        self.sort(term).width()
    }

    /// What is known of a bit-vector's value whatever the variables are.
    pub fn facts(&self, term: Term) -> Facts {
        self.store.borrow().facts[term.index()]
    }

    /// The width above which a term's bits are copies of its sign.
    pub(crate) fn needed_width(&self, term: Term) -> u32 {
        let (sort, facts) = (self.sort(term), self.facts(term));
        if Facts::cover(sort) {
            65 - facts.max.max(!facts.min).leading_zeros()
        } else {
            sort.width()
        }
    }

    pub fn is_const(&self, term: Term) -> bool {
        matches!(self.op(term), Op::Const(_))
    }

    /// The value of a constant.
    pub fn value(&self, term: Term) -> Option<Value> {
        let Op::Const(index) = self.op(term) else { return None };
        Some(self.store.borrow().constants[index as usize].clone())
    }

    /// The value of a bit-vector constant, read as unsigned.
    pub fn as_bits(&self, term: Term) -> Option<u128> {
        let store = self.store.borrow();
        let Op::Const(index) = store.nodes[term.index()].op else { return None };
        match store.constants[index as usize] {
            Value::Bits(bits) => Some(bits),
            _ => None,
        }
    }

    /// The value of an integer constant, or of a bit-vector constant read as signed.
    pub fn as_signed(&self, term: Term) -> Option<i128> {
        match self.value(term)? {
            Value::Bits(bits) => Some(fold::to_signed(bits, self.width(term))),
            Value::Int(integer) => integer.try_into().ok(),
            Value::Bool(_) => None,
        }
    }

    pub fn constant(&self, sort: Sort, value: Value) -> Term {
        let mut store = self.store.borrow_mut();
        let key = (sort, value);
        if let Some(&term) = store.constant_terms.get(&key) {
            return term;
        }
        let node = Node::new(Op::Const(store.constants.len() as u32), sort, &[]);
        let term = store.push(node, Facts::of_constant(sort, &key.1));
        store.constants.push(key.1.clone());
        store.constant_terms.insert(key, term);
        term
    }

    /// The low `width` bits of `bits`.
    pub fn bits(&self, width: u32, bits: u128) -> Term {
        self.constant(Sort::bits(width), Value::Bits(bits & fold::mask(width)))
    }

    pub fn int(&self, integer: impl Into<BigInt>) -> Term {
        self.constant(Sort::Int, Value::Int(integer.into()))
    }

    /// A small number of any sort; an array is filled with it.
    pub fn number(&self, sort: Sort, number: i128) -> Term {
        match sort {
            Sort::Bool => (number != 0).into(),
            Sort::Bits(width) => self.bits(width.into(), number as u128),
            Sort::Int => self.int(number),
            Sort::Array { index, element } => {
                self.fill(index.into(), self.number(element.into(), number))
            }
        }
    }

    /// A fresh variable. Names are the caller's to keep.
    pub fn var(&self, sort: Sort) -> Term {
        let node = Node::new(Op::Var(self.count() as u32), sort, &[]);
        self.store.borrow_mut().push(node, Facts::unknown(sort))
    }

    /// A fresh term that equals `term` and that rewriting does not look into.
    pub fn label(&self, term: Term) -> Term {
        let node = Node::new(Op::Label(self.count() as u32), self.sort(term), &[term]);
        let facts = Facts { choices: 0, ..self.facts(term) };
        self.store.borrow_mut().push(node, facts)
    }

    /// A term whose facts say that it is within a signed range: `term` if that is, else `least`.
    pub(crate) fn within(&self, term: Term, least: i64, most: i64) -> Term {
        let [low, high] = [least, most].map(|bound| self.like(term, bound.into()));
        let clamped = self.ite(self.and(self.le(low, term), self.le(term, high)), term, low);
        if least == most {
            return low;
        }
        let label = self.label(clamped);
        let width = self.width(term);
        self.store.borrow_mut().facts[label.index()].narrow(width, (least.into(), most.into()));
        label
    }

    /// Applies any operator but `Const` and `Var`; `sort` is that of the result.
    pub fn apply(&self, op: Op, sort: Sort, args: &[Term]) -> Term {
        let node = Node::new(op, sort, args);
        if let Some(term) = self.fold(&node) {
            return term;
        }
        if let Some(&term) = self.store.borrow().known.get(&node) {
            return term;
        }
        let depth = self.depth.get();
        let rewriting = self.rewriting.get() && depth < limits::REWRITE_DEPTH;
        self.depth.set(depth + 1);
        let rewritten = if rewriting { self.rewrite(&node) } else { None };
        self.depth.set(depth);
        let term = rewritten.unwrap_or_else(|| {
            let facts = Facts::of_node(&node, |term| (self.sort(term), self.facts(term)));
            match facts.only_value(sort) {
                Some(bits) if rewriting => self.bits(sort.width(), bits.into()),
                _ => self.store.borrow_mut().push(node, facts),
            }
        });
        self.store.borrow_mut().known.insert(node, term);
        term
    }

    /// The folding that is done even with rewriting off.
    fn fold(&self, node: &Node) -> Option<Term> {
        match (node.op, node.operands) {
            (Op::Label(_), [term, ..])
            | (Op::Ite, [Term::TRUE, term, _] | [Term::FALSE, _, term])
            | (Op::And, [Term::TRUE, term, _] | [term, Term::TRUE, _])
            | (Op::Or, [Term::FALSE, term, _] | [term, Term::FALSE, _]) => Some(term),
            (Op::And, [Term::FALSE, ..] | [_, Term::FALSE, _]) => Some(Term::FALSE),
            (Op::Or, [Term::TRUE, ..] | [_, Term::TRUE, _]) => Some(Term::TRUE),
            (Op::Ite, [condition, Term::TRUE, Term::FALSE]) => Some(condition),
            (Op::Ite, [condition, Term::FALSE, Term::TRUE]) => Some(self.not(condition)),
            (Op::Ite, [_, then, otherwise]) => (then == otherwise).then_some(then),
            (Op::Not, [term, ..]) if self.op(term) == Op::Not => Some(self.node(term).operands[0]),
            (Op::Fill, _) => None,
            (_, [first, second, _]) if node.args().iter().all(|&arg| self.is_const(arg)) => {
                let (left, right) = (self.value(first)?, self.value(second)?);
                let value = fold::apply(node, self.width(first), &left, &right);
                Some(self.constant(node.sort, value))
            }
            _ => None,
        }
    }

    /// The roots and all their subterms, each once, operands first.
    pub fn subterms(&self, roots: impl IntoIterator<Item = Term>) -> Vec<Term> {
        self.subterms_until(roots, |_| false)
    }

    /// As [`Self::subterms`], but leaves out each term for which `stop` holds, and what only it uses.
    pub fn subterms_until(
        &self,
        roots: impl IntoIterator<Item = Term>,
        mut stop: impl FnMut(Term) -> bool,
    ) -> Vec<Term> {
        let mut seen = FxHashSet::default();
        let mut pending: Vec<Term> = roots.into_iter().collect();
        let mut found = Vec::new();
        while let Some(term) = pending.pop() {
            if !stop(term) && seen.insert(term) {
                found.push(term);
                pending.extend(self.node(term).args());
            }
        }
        found.sort_unstable();
        found
    }

    /// The variables that the roots mention, oldest first.
    pub fn variables(&self, roots: impl IntoIterator<Item = Term>) -> Vec<Term> {
        let mut found = self.subterms(roots);
        found.retain(|&term| matches!(self.op(term), Op::Var(_)));
        found
    }

    /// Replaces the keys of `map`, all at once. The map gains the results for subterms, so that
    /// further calls with it share the work.
    pub fn substitute(&self, root: Term, map: &mut FxHashMap<Term, Term>) -> Term {
        let mut pending = vec![root];
        while let Some(&term) = pending.last() {
            match map.get(&term).copied().map_or_else(|| self.restate(term, map), Ok) {
                Ok(result) => {
                    map.insert(term, result);
                    pending.pop();
                }
                Err(operand) => pending.push(operand),
            }
        }
        map[&root]
    }

    /// A term over the images of its operands, or an operand that has none yet. Operands that
    /// turn out not to matter are left alone.
    fn restate(&self, term: Term, map: &FxHashMap<Term, Term>) -> Result<Term, Term> {
        let node = self.node(term);
        let image = |operand: Term| map.get(&operand).copied().ok_or(operand);
        let [first, second, third] = node.operands;
        match (node.op, image(first), image(second)) {
            (Op::Ite, Ok(Term::TRUE), then) => return then,
            (Op::Ite, Ok(Term::FALSE), _) => return image(third),
            (Op::And, Ok(Term::FALSE), _) | (Op::And, _, Ok(Term::FALSE)) => {
                return Ok(Term::FALSE);
            }
            (Op::Or, Ok(Term::TRUE), _) | (Op::Or, _, Ok(Term::TRUE)) => return Ok(Term::TRUE),
            _ => {}
        }
        let mut operands = node.operands;
        let args = &mut operands[..node.args().len()];
        for arg in args.iter_mut() {
            *arg = image(*arg)?;
        }
        Ok(if args == node.args() { term } else { self.apply(node.op, node.sort, args) })
    }
}

impl Store {
    fn push(&mut self, node: Node, facts: Facts) -> Term {
        self.nodes.push(node);
        self.facts.push(facts);
        Term(self.nodes.len() as u32 - 1)
    }
}
