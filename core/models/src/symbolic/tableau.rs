//! LTL and CTL* by the tableau of Clarke, Grumberg and Hamaguchi.
//!
//! Each tense gets one bit, a promise about the next state, with which every sub-formula becomes
//! a set of (state, promises). A step must keep the promises, and a fair path must not put off an
//! eventuality for ever. The fair paths of this product are the model's, labelled truthfully.

use super::{Role, System};
use biodivine_lib_bdd::{Bdd, op_function};
use num_bigint::BigUint;
use stepcheck_fixpoint::checker::{Game, Mover, fair_region};
use stepcheck_protocol::fixpoint::{Formula, NodeId, Operator, Stop, Tense};

/// The most tenses under any one path quantifier of the formula.
pub fn tableau_bits(formula: &Formula) -> usize {
    let mut tenses: Vec<usize> = Vec::new();
    for node in &formula.nodes {
        let inside: usize = node.operands.iter().map(|operand| tenses[operand.index()]).sum();
        let own = usize::from(matches!(node.operator, Operator::Tense(_)));
        tenses.push(if node.is_path { inside + own } else { 0 });
    }
    tenses.into_iter().max().unwrap_or(0)
}

/// The product of a game over the system's states with the promises.
pub struct Tableau<'a, G> {
    structure: &'a G,
    system: &'a System,
    /// What each bit promises of the next state and promises.
    pub promised: Vec<Bdd>,
    fairness: Vec<Bdd>,
    /// Where the whole path formula is claimed.
    claimed: Bdd,
    /// Present promises against the next state and promises.
    kept: Bdd,
}

impl<'a, G: Game<Set = Bdd>> Tableau<'a, G> {
    /// The product with no promises, which is the structure itself.
    pub fn plain(structure: &'a G, system: &'a System) -> Self {
        let always = system.layout.constant(true);
        let mut fairness = structure.fairness().to_vec();
        // Even with no condition to meet, a path has to go on for ever.
        fairness.extend(fairness.is_empty().then(|| always.clone()));
        Self {
            structure,
            system,
            promised: Vec::new(),
            fairness,
            claimed: always.clone(),
            kept: always,
        }
    }

    /// `value` gives the set of each state formula.
    pub fn new<'v>(
        structure: &'a G,
        system: &'a System,
        formula: &Formula,
        path: NodeId,
        value: impl Fn(NodeId) -> Option<&'v Bdd>,
    ) -> Result<Self, Stop> {
        let mut tableau =
            Self { fairness: structure.fairness().to_vec(), ..Self::plain(structure, system) };
        tableau.claimed = tableau.claim(formula, path, &value)?;
        if tableau.fairness.is_empty() {
            tableau.fairness.push(structure.all());
        }
        Ok(tableau)
    }

    pub fn fair_states(&self) -> Result<Bdd, Stop> {
        fair_region(self, self.all())
    }

    /// The fair states of the product in which the path formula has the given truth value.
    pub fn starts(&self, truth: bool, fair: &Bdd) -> Result<Bdd, Stop> {
        if truth { self.and(fair, &self.claimed) } else { self.minus(fair, &self.claimed) }
    }

    fn claim<'v>(
        &mut self,
        formula: &Formula,
        id: NodeId,
        value: &impl Fn(NodeId) -> Option<&'v Bdd>,
    ) -> Result<Bdd, Stop> {
        let node = &formula[id];
        if !node.is_path {
            return value(id).cloned().ok_or(Stop::Unsupported);
        }
        let operands = node.operands.iter().map(|&operand| self.claim(formula, operand, value));
        let operands: Vec<Bdd> = operands.collect::<Result<_, _>>()?;
        let connective = match node.operator {
            Operator::Tense(tense) => return self.promise(tense, &operands),
            Operator::Not => return Ok(operands[0].not()),
            Operator::And => op_function::and,
            Operator::Or => op_function::or,
            Operator::Xor => op_function::xor,
            Operator::Implies => op_function::imp,
            _ => op_function::iff,
        };
        self.system.guard.reduce(operands, connective)?.ok_or(Stop::Unsupported)
    }

    /// Takes a bit for a tense, and gives the set where the tense is claimed.
    fn promise(&mut self, tense: Tense, operands: &[Bdd]) -> Result<Bdd, Stop> {
        let (layout, guard) = (&self.system.layout, &self.system.guard);
        let level = 2 * self.promised.len();
        if layout.roles.get(level) != Some(&Role::Promise) {
            return Err(Stop::Unsupported);
        }
        let (bit, last) = (layout.literal(level, true), &operands[operands.len() - 1]);
        let claimed = match tense {
            Tense::Next => bit.clone(),
            Tense::Eventually => guard.or(last, &bit)?,
            Tense::Until => guard.or(last, &guard.and(&operands[0], &bit)?)?,
            Tense::Always => guard.and(last, &bit)?,
        };
        match tense {
            Tense::Next => {}
            Tense::Always => self.fairness.push(guard.apply(last, &claimed, op_function::imp)?),
            _ => self.fairness.push(guard.apply(&claimed, last, op_function::imp)?),
        }
        let promised = if tense == Tense::Next { last } else { &claimed };
        let kept =
            guard.apply(&bit, &layout.primed_with_promises(promised.clone()), op_function::iff)?;
        self.kept = guard.and(&self.kept, &kept)?;
        self.promised.push(promised.clone());
        Ok(claimed)
    }
}

impl<G: Game<Set = Bdd>> Game for Tableau<'_, G> {
    type Set = Bdd;
    type Atom = std::convert::Infallible;

    fn all(&self) -> Bdd {
        self.structure.all()
    }

    fn none(&self) -> Bdd {
        self.structure.none()
    }

    fn initial(&self) -> Bdd {
        self.structure.initial()
    }

    fn atom(&self, atom: &Self::Atom) -> Result<Bdd, Stop> {
        match *atom {}
    }

    fn and(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.structure.and(left, right)
    }

    fn or(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.structure.or(left, right)
    }

    fn minus(&self, left: &Bdd, right: &Bdd) -> Result<Bdd, Stop> {
        self.structure.minus(left, right)
    }

    fn is_empty(&self, set: &Bdd) -> bool {
        set.is_false()
    }

    fn count(&self, set: &Bdd) -> BigUint {
        self.system.layout.count(set, |role| matches!(role, Role::Now | Role::Promise))
    }

    fn size(&self, set: &Bdd) -> usize {
        self.structure.size(set)
    }

    /// Only `Mover::Some` is ever asked of a product.
    fn pre(&self, _: Mover, target: &Bdd) -> Result<Bdd, Stop> {
        let (layout, guard) = (&self.system.layout, &self.system.guard);
        let is_next_promise = |variable| layout.role(variable) == Role::NextPromise;
        let entered = guard.and_exists(
            &layout.primed_with_promises(target.clone()),
            &self.kept,
            is_next_promise,
        )?;
        self.structure.pre(Mover::Some, &layout.unprimed(entered))
    }

    fn fairness(&self) -> &[Bdd] {
        &self.fairness
    }
}
