//! Fits a lexicographic ranking function to a graph of convex cases.
//!
//! Each round finds a linear function for every node that no remaining case raises and that some
//! case lowers while it is not negative. Such a case can be taken only finitely often, and is
//! struck out. So is a case that lies on no cycle. If no single function will do, a chain of
//! *phases* may: the first falls for ever, and each makes the next fall once it is negative.

use crate::limits;
use std::borrow::Cow;
use std::ops::Range;
use stepcheck_linear::{Polyhedron, Rational, Requirement, Sum, Var, find_coefficients};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_system::components;

/// A unit of a coefficient costs as much as this many of a constant, so `n - i` beats `INT_MAX - i`.
const COEFFICIENT_WEIGHT: i64 = 64;

/// Steps from one node to another. The coordinates are the source's features, then the target's.
#[derive(Clone)]
pub struct Case {
    pub from: usize,
    pub to: usize,
    /// Otherwise it is enough that the function does not rise.
    pub must_fall: bool,
    pub steps: Polyhedron,
}

/// A sum of features for each node.
pub type Component = Vec<Sum>;

#[derive(Clone, Default, PartialEq)]
pub struct Ranking {
    pub components: Vec<Component>,
    pub has_phases: bool,
}

struct Fitter<'a> {
    /// The number of features of each node.
    sizes: &'a [usize],
    budget: &'a Budget,
}

pub fn fit(cases: &[Case], sizes: &[usize], budget: &Budget) -> Result<Option<Ranking>, Stop> {
    let (fitter, mut ranking) = (Fitter { sizes, budget }, Ranking::default());
    let mut remaining: Vec<_> = cases.iter().map(Cow::Borrowed).collect();
    while remaining.iter().any(|case| case.must_fall) {
        let order = components(sizes.len(), remaining.iter().map(|case| (case.from, case.to)));
        if remaining.iter().any(|case| order[case.from] != order[case.to]) {
            ranking.components.push(order.iter().map(|&place| Sum::from(place as i64)).collect());
            remaining.retain(|case| order[case.from] == order[case.to]);
        }
        remaining.sort_by_key(|case| (order[case.from], !case.must_fall));
        let mut level: Vec<Component> = Vec::new();
        let groups = remaining.chunk_by(|first, second| order[first.from] == order[second.from]);
        for group in groups.filter(|group| group[0].must_fall) {
            let Some(phases) = fitter.next_phases(group)? else { return Ok(None) };
            ranking.has_phases |= phases.len() > 1;
            level.resize(level.len().max(phases.len()), vec![Sum::default(); sizes.len()]);
            for (merged, phase) in level.iter_mut().zip(phases) {
                merged.iter_mut().zip(phase).for_each(|(merged, own)| *merged = &*merged + &own);
            }
        }
        for component in level {
            remaining = remaining
                .into_iter()
                .filter_map(|case| fitter.unranked(case, &component).transpose())
                .collect::<Result<_, _>>()?;
            ranking.components.push(component);
        }
        if ranking.components.len() > limits::RANK_COMPONENTS {
            return Ok(None);
        }
    }
    Ok(Some(ranking))
}

impl Fitter<'_> {
    fn drop_of(&self, case: &Case, component: &Component) -> Sum {
        let shift = self.sizes[case.from] as u32;
        let target = &component[case.to];
        let after: Sum = target
            .parts()
            .iter()
            .map(|(var, factor)| (Var(var.0 + shift), factor.clone()))
            .collect();
        &component[case.from] - &after.plus(target.constant.clone())
    }

    /// What is left of a case once the steps that `component` ranks are struck out.
    fn unranked<'c>(
        &self,
        case: Cow<'c, Case>,
        component: &Component,
    ) -> Result<Option<Cow<'c, Case>>, Stop> {
        let (value, drop) = (&component[case.from], self.drop_of(&case, component));
        let is_bounded = case.steps.implies(value, self.budget)?;
        let rest = match (is_bounded, case.steps.implies(&drop.plus(-1), self.budget)?) {
            (true, true) => return Ok(None),
            (false, true) => (-value).plus(-1),
            (true, false)
                if drop.as_constant().is_none() && !case.steps.implies(&-&drop, self.budget)? =>
            {
                -&drop
            }
            _ => return Ok(Some(case)),
        };
        Ok(case
            .steps
            .restricted(&[rest], self.budget)?
            .map(|steps| Cow::Owned(Case { steps, ..*case })))
    }

    fn next_phases(&self, group: &[Cow<Case>]) -> Result<Option<Vec<Component>>, Stop> {
        // Those that must fall come first. They are tried together, then all cases, then each.
        let due = group.iter().filter(|case| case.must_fall).count();
        let mut targets = vec![0..due, 0..group.len()];
        targets.dedup();
        targets.extend((usize::from(due == 1)..group.len()).map(|at| at..at + 1));
        let mut unwieldy = None;
        for depth in 1..=limits::PHASES {
            for target in &targets {
                let Some(phases) = self.solve(group, target, depth, true)? else { continue };
                let mut coefficients = phases.iter().flatten().flat_map(Sum::parts);
                if coefficients.all(|part| part.1.abs() <= limits::PLAIN_COEFFICIENT.into()) {
                    return Ok(Some(phases));
                }
                if let Some(rounded) = self.rounded(group, target, &phases)? {
                    return Ok(Some(vec![rounded]));
                }
                unwieldy.get_or_insert(phases);
            }
            if unwieldy.is_some() {
                return Ok(unwieldy);
            }
        }
        // A function that falls without bound at least confines its case to where it is negative.
        for target in &targets {
            let Some(phases) = self.solve(group, target, 1, false)? else { continue };
            let case = &group[target.start];
            if !case.steps.implies(&(-&phases[0][case.from]).plus(-1), self.budget)? {
                return Ok(Some(phases));
            }
        }
        Ok(None)
    }

    /// A plainer function near a single phase, if that does as well: `j - i` for `98 * j - 99 * i`.
    fn rounded(
        &self,
        group: &[Cow<Case>],
        target: &Range<usize>,
        phases: &[Component],
    ) -> Result<Option<Component>, Stop> {
        let [phase] = phases else { return Ok(None) };
        let largest = phase
            .iter()
            .flat_map(Sum::parts)
            .map(|part| part.1.abs())
            .max()
            .unwrap_or(Rational::ONE);
        let round = |sum: &Sum| {
            let parts: Sum = sum
                .parts()
                .iter()
                .map(|(var, factor)| (*var, (factor / &largest).round()))
                .collect();
            parts.plus((&sum.constant / &largest).round())
        };
        let (component, mut lift): (Component, _) =
            (phase.iter().map(round).collect(), Rational::ZERO);
        for (at, case) in group.iter().enumerate() {
            let is_target = target.contains(&at);
            if !case
                .steps
                .implies(&self.drop_of(case, &component).plus(-i64::from(is_target)), self.budget)?
            {
                return Ok(None);
            }
            if is_target {
                let Some(least) = case.steps.minimum(&component[case.from], self.budget)? else {
                    return Ok(None);
                };
                lift = lift.max(-&least.ceil());
            }
        }
        let lifted = |(node, sum): (usize, &Sum)| {
            if group.iter().any(|case| case.from == node) {
                sum.plus(lift.clone())
            } else {
                sum.clone()
            }
        };
        Ok(Some(component.iter().enumerate().map(lifted).collect()))
    }

    /// `depth` phases that rank the target cases, and that no other case raises.
    fn solve(
        &self,
        group: &[Cow<Case>],
        target: &Range<usize>,
        depth: usize,
        is_bounded: bool,
    ) -> Result<Option<Vec<Component>>, Stop> {
        // The unknowns of a phase are, for each node of the group, its coefficients and constant.
        let (mut starts, mut weights) = (vec![None; self.sizes.len()], Vec::new());
        for case in group {
            if starts[case.from].is_none() {
                starts[case.from] = Some(weights.len());
                weights.extend(
                    std::iter::repeat_n(COEFFICIENT_WEIGHT, self.sizes[case.from]).chain([1]),
                );
            }
        }
        let template = |phase: usize, node: usize, shift: usize, sign: i64| {
            let start =
                phase * weights.len() + starts[node].expect("every node of a cycle has a case");
            let features = (0..self.sizes[node]).map(move |at| Sum::from(Var((shift + at) as u32)));
            (start..).zip(features.chain([Sum::from(1)]).map(move |part| part.scaled(&sign.into())))
        };
        let mut requirements = Vec::new();
        for (at, case) in group.iter().enumerate() {
            let is_target = target.contains(&at);
            let before = |phase| template(phase, case.from, 0, 1);
            let mut own = Vec::new();
            for phase in 0..depth {
                let mut parts: Vec<_> = before(phase)
                    .chain(template(phase, case.to, self.sizes[case.from], -1))
                    .collect();
                parts.extend(
                    phase.checked_sub(1).filter(|_| is_target).into_iter().flat_map(before),
                );
                own.push(Requirement { on: &case.steps, parts, least: is_target.into() });
            }
            own.extend((is_target && is_bounded).then(|| Requirement {
                on: &case.steps,
                parts: before(depth - 1).collect(),
                least: 0,
            }));
            let place = if is_target { 0 } else { requirements.len() };
            requirements.splice(place..place, own);
        }
        let Some(values) = find_coefficients(&weights.repeat(depth), &requirements, self.budget)?
        else {
            return Ok(None);
        };
        let mut phases = Vec::new();
        for values in values.chunks(weights.len()) {
            let sum = |(start, &size): (&Option<usize>, &usize)| {
                let Some(start) = *start else { return Sum::default() };
                (0..)
                    .map(Var)
                    .zip(values[start..start + size].iter().cloned())
                    .collect::<Sum>()
                    .plus(values[start + size].clone())
            };
            phases.push(whole(
                starts.iter().zip(self.sizes).map(sum).collect(),
                starts.iter().flatten().count() == 1,
            ));
        }
        Ok(Some(phases))
    }
}

/// Scales a component to whole coefficients. The constant of a node that is alone is rounded down,
/// which changes neither where the value is negative nor whether it falls.
fn whole(component: Component, is_alone: bool) -> Component {
    let constants = component.iter().map(|sum| &sum.constant).filter(|_| !is_alone);
    let numbers = component.iter().flat_map(Sum::parts).map(|part| &part.1).chain(constants);
    let common = numbers.fold(Rational::ZERO, |common, number| common.gcd(number));
    let scale = |sum: &Sum| {
        let mut scaled =
            if common.is_zero() { sum.clone() } else { sum.scaled(&(&Rational::ONE / &common)) };
        scaled.constant = scaled.constant.floor();
        scaled
    };
    component.iter().map(scale).collect()
}
