//! States that runs of a system for safety pass through, on small random inputs.
//!
//! They refute most false guesses without the solver, and equations can be fitted to them.

use crate::limits;
use fastrand::Rng;
use stepcheck_c::ir::Origin;
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::Budget;
use stepcheck_protocol::c::World;
use stepcheck_solver::{Model, Op, Sort, Term, Terms, Value};
use stepcheck_symex::Draw;
use stepcheck_system::{LocationId, Run, System, element_size};

/// For each location, values for its variables and for those of its past.
pub struct Samples(pub Vec<Vec<Model>>);

struct Sampler<'s> {
    system: &'s System,
    /// For each location, the variables that its step makes.
    inputs: Vec<Vec<Term>>,
    /// Those that are the lengths of arrays which the first function is given.
    lengths: Vec<Term>,
    rng: Rng,
    /// How large the numbers of this run are, and how often they are zero.
    spread: i128,
    zeros: f64,
}

impl Samples {
    pub fn new(system: &System, budget: &Budget) -> Self {
        let mut samples = Self(vec![Vec::new(); system.locations.len()]);
        let (mut sampler, mut decider) = (Sampler::new(system), Decider::new(system.terms()));
        for seed in 0..limits::SAMPLED_RUNS {
            (sampler.spread, sampler.zeros) = (2 + seed as i128 % 7, [0.05, 0.3][seed % 2]);
            let mut run = Run::new(system);
            for _ in 0..limits::SAMPLED_STEPS {
                if budget.spend(4).is_err()
                    || sampler.step(&mut run, &mut decider, budget).is_none()
                {
                    break;
                }
                // A long run must leave room for the others.
                let own = &mut samples.0[run.at.0];
                if own.len() < limits::SAMPLES * (seed + 4) / (limits::SAMPLED_RUNS + 3) {
                    let mut state = run.values.clone();
                    let index = sampler.rng.i128(-1..=sampler.spread);
                    state.scalars.extend(
                        system.any_index.map(|any| {
                            (any, value(system.terms(), system.terms().sort(any), index))
                        }),
                    );
                    own.push(state);
                }
            }
        }
        samples
    }
}

fn value(terms: &Terms, sort: Sort, number: i128) -> Value {
    terms.value(terms.number(sort, number)).expect("a number is a constant")
}

impl<'s> Sampler<'s> {
    fn new(system: &'s System) -> Self {
        let all =
            system.terms().variables(system.locations.iter().flat_map(|location| location.terms()));
        // Each location's step was walked just before the next location was made.
        let made_by = |id: LocationId| {
            let next =
                system.locations.get(id.0 + 1).map_or(usize::MAX, |next| next.own_terms.start);
            all.iter()
                .copied()
                .filter(|var| (system[id].own_terms.end..next).contains(&var.index()))
                .collect()
        };
        let lengths = system[LocationId::START].draws.iter().filter_map(|draw| match draw {
            Draw::Value { origin: Origin::Outside { world: World::Caller, .. }, term, .. } => {
                Some(*term)
            }
            _ => None,
        });
        Self {
            system,
            inputs: system.ids().map(made_by).collect(),
            lengths: lengths.collect(),
            rng: Rng::with_seed(0),
            spread: 0,
            zeros: 0.0,
        }
    }

    fn number(&mut self) -> i128 {
        match self.rng.f64() {
            chance if chance < self.zeros => 0,
            chance if chance > 0.88 => -self.rng.i128(1..=self.spread),
            _ => self.rng.i128(1..=self.spread),
        }
    }

    fn choose(&mut self, run: &mut Run) {
        let terms = self.system.terms();
        for input in self.inputs[run.at.0].clone() {
            match terms.sort(input) {
                Sort::Array { index, element } => {
                    for at in 0..limits::SAMPLED_ELEMENTS {
                        let offset = value(terms, index.into(), at * element_size(element.into()));
                        run.values
                            .elements
                            .insert((input, offset), value(terms, element.into(), self.number()));
                    }
                }
                sort if self.lengths.contains(&input) => {
                    drop(run.values.scalars.insert(input, value(terms, sort, 100)))
                }
                sort => drop(run.values.scalars.insert(input, value(terms, sort, self.number()))),
            }
        }
    }

    fn step(&mut self, run: &mut Run<'s>, decider: &mut Decider, budget: &Budget) -> Option<()> {
        let tries = if self.inputs[run.at.0].is_empty() { 1 } else { limits::SAMPLED_CHOICES };
        let mut attempt = |_| {
            self.choose(run);
            run.next_edge()
        };
        let edge = (0..tries).find_map(&mut attempt);
        let edge = edge.or_else(|| {
            (run.at == LocationId::START).then(|| self.solve_start(run, decider, budget))?
        })?;
        run.follow(edge)
    }

    /// Chance seldom meets a precondition such as `x == y`. The solver keeps what it can of the choices.
    fn solve_start(
        &mut self,
        run: &mut Run<'s>,
        decider: &mut Decider,
        budget: &Budget,
    ) -> Option<&'s stepcheck_system::Edge> {
        let (terms, edges) = (self.system.terms(), &self.system[LocationId::START].edges);
        let goal = terms.any(edges.iter().map(|edge| edge.guard));
        let mut kept = terms.variables([goal]);
        kept.retain(|&input| {
            matches!(terms.op(input), Op::Var(_)) && run.values.scalars.contains_key(&input)
        });
        self.rng.shuffle(&mut kept);
        loop {
            let pins = kept.iter().map(|&input| {
                terms.eq(
                    input,
                    terms.constant(terms.sort(input), run.values.scalars[&input].clone()),
                )
            });
            match decider.check(&pins.chain([goal]).collect::<Vec<_>>(), budget) {
                Outcome::Unsat(clash) => {
                    kept.remove(*clash.first().filter(|&&at| at < kept.len())?);
                }
                Outcome::Unknown(_) => return None,
                Outcome::Sat(model) => {
                    run.values.scalars.extend(
                        terms
                            .variables([goal])
                            .into_iter()
                            .filter_map(|input| Some((input, model.scalars.get(&input)?.clone()))),
                    );
                    return run.next_edge();
                }
            }
        }
    }
}
