//! A relation kept as a conjunction of parts, which is never built whole.
//!
//! Neighbouring parts are merged while the result stays small. A product takes the parts one by
//! one, and quantifies each variable at the last part that tests it.

use crate::limits;
use biodivine_lib_bdd::{Bdd, BddVariable, op_function};
use std::cell::RefCell;
use stepcheck_bdd::Guard;
use stepcheck_protocol::fixpoint::Stop;

pub struct Relation {
    pub parts: Vec<Bdd>,
    /// For each level, the last part that tests it.
    last_use: Vec<usize>,
    /// The sources last asked for, and the first part cut down to them if that is small.
    confined: RefCell<Option<(Bdd, Option<Bdd>)>>,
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

    /// The same, where only the steps that leave `sources` matter, so that it need not wander
    /// among other states. Their variables must not be quantified.
    pub fn product_from(
        &self,
        guard: &Guard,
        sources: Option<&Bdd>,
        set: Bdd,
        quantified: &dyn Fn(BddVariable) -> bool,
    ) -> Result<Bdd, Stop> {
        let mut confined = self.confined.borrow_mut();
        if let Some(sources) = sources
            && confined.as_ref().is_none_or(|(known, _)| known != sources)
        {
            let room = limits::CONFINED_GROWTH * (sources.size() + self.parts[0].size());
            let part = guard.apply_within(
                room.min(limits::BDD_NODES),
                sources,
                &self.parts[0],
                op_function::and,
            )?;
            *confined = Some((sources.clone(), part));
        }
        let part = sources.and(confined.as_ref()).and_then(|(_, part)| part.as_ref());
        let first = part.unwrap_or(&self.parts[0]);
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

fn support(part: &Bdd) -> Vec<bool> {
    let mut support = vec![false; part.num_vars().into()];
    part.pointers().skip(2).for_each(|node| support[part.var_of(node).to_index()] = true);
    support
}
