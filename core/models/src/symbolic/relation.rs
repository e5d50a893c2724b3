//! A relation kept as a conjunction of parts, which is never built whole.
//!
//! Neighbouring parts are merged while the result stays small. A product takes the parts one by
//! one, and quantifies each variable at the last part that tests it.

use crate::limits;
use biodivine_lib_bdd::{Bdd, BddVariable, op_function};
use std::cell::RefCell;
use std::rc::Rc;
use stepcheck_bdd::Guard;
use stepcheck_protocol::fixpoint::Stop;

pub struct Relation {
    pub parts: Vec<Bdd>,
    /// For each level, the last part that tests it.
    last_use: Vec<usize>,
    /// The answers of [`Relation::leaving`], since every formula asks about the same sources.
    confined: RefCell<Vec<(Bdd, Option<Rc<Bdd>>)>>,
}

impl Relation {
    /// The conjunction of at least one part. The `hidden` variables are quantified wherever only
    /// one part is left that tests them; a product must quantify the others.
    pub fn new(
        guard: &Guard,
        mut parts: Vec<Bdd>,
        hidden: impl Fn(BddVariable) -> bool,
    ) -> Result<Self, Stop> {
        let levels = usize::from(parts[0].num_vars());
        let mut apart: Vec<Bdd> = Vec::new();
        loop {
            let supports: Vec<Vec<bool>> = parts.iter().chain(&apart).map(support).collect();
            let users = |level: usize| supports.iter().filter(|support| support[level]).count();
            let local: Vec<bool> = (0..levels)
                .map(|level| hidden(BddVariable::from_index(level)) && users(level) == 1)
                .collect();
            for (part, support) in parts.iter_mut().chain(&mut apart).zip(&supports) {
                if support.iter().zip(&local).any(|(&tested, &local)| tested && local) {
                    *part = guard.exists(part, |variable| local[variable.to_index()])?;
                }
            }
            if parts.len() <= 1 {
                break;
            }
            // Merging in pairs keeps the work near n log n, as every result is built afresh.
            let mut pairs = std::mem::take(&mut parts).into_iter();
            while let Some(left) = pairs.next() {
                let Some(right) = pairs.next() else {
                    parts.push(left);
                    break;
                };
                match guard.apply_within(limits::PART_NODES, &left, &right, op_function::and)? {
                    Some(both) => parts.push(both),
                    None => {
                        let (small, large) =
                            if left.size() < right.size() { (left, right) } else { (right, left) };
                        parts.push(small);
                        apart.push(large);
                    }
                }
            }
        }
        parts.extend(apart);
        parts.sort_by_key(|part| part.var_of(part.root_pointer()));
        let mut last_use = vec![0; levels];
        for (index, part) in parts.iter().enumerate() {
            part.pointers().skip(2).for_each(|node| last_use[part.var_of(node).to_index()] = index);
        }
        Ok(Self { parts, last_use, confined: RefCell::default() })
    }

    /// ∃ quantified. set ∧ relation
    pub fn product(
        &self,
        guard: &Guard,
        set: Bdd,
        quantified: impl Fn(BddVariable) -> bool,
    ) -> Result<Bdd, Stop> {
        self.product_from(guard, None, set, &quantified)
    }

    /// The first part, cut down to the steps that leave `sources`, if that is small. A product
    /// that starts with it need not wander among other states.
    pub fn leaving(&self, guard: &Guard, sources: &Bdd) -> Result<Option<Rc<Bdd>>, Stop> {
        let (mut known, first) = (self.confined.borrow_mut(), &self.parts[0]);
        if let Some((_, part)) = known.iter().find(|(known, _)| known == sources) {
            return Ok(part.clone());
        }
        let room = limits::BDD_NODES.min(limits::CONFINED_GROWTH * (sources.size() + first.size()));
        let part = guard.apply_within(room, sources, first, op_function::and)?.map(Rc::new);
        let sizes =
            known.iter().map(|(set, part)| set.size() + part.as_deref().map_or(0, Bdd::size));
        // The two sides of a game are asked about in turn, so neither may push out the other.
        if known.len() > 2 && sizes.sum::<usize>() > limits::CUT_DOWN_NODES {
            let last_but_one = known.len() - 2;
            known.remove(last_but_one);
        }
        known.push((sources.clone(), part.clone()));
        Ok(part)
    }

    /// The product, with a `first` part from [`Relation::leaving`] if there is one. The variables of
    /// its sources must not be quantified.
    pub fn product_from(
        &self,
        guard: &Guard,
        first: Option<Rc<Bdd>>,
        set: Bdd,
        quantified: &dyn Fn(BddVariable) -> bool,
    ) -> Result<Bdd, Stop> {
        let first = first.as_deref().unwrap_or(&self.parts[0]);
        let parts = std::iter::once(first).chain(&self.parts[1..]);
        parts.enumerate().try_fold(set, |set, (index, part)| {
            let now = |variable: BddVariable| {
                self.last_use[variable.to_index()] == index && quantified(variable)
            };
            guard.and_exists(&set, part, now)
        })
    }

    pub fn nodes(&self) -> usize {
        self.parts.iter().map(Bdd::size).sum()
    }
}

/// For each level, whether a BDD tests it.
pub fn support(part: &Bdd) -> Vec<bool> {
    let mut support = vec![false; part.num_vars().into()];
    part.pointers().skip(2).for_each(|node| support[part.var_of(node).to_index()] = true);
    support
}
