//! Concrete runs on random inputs. They seed invariants, and a long one hints at a recurrent set.

use stepcheck_check::Policy;
use stepcheck_invariants::Vocabularies;
use stepcheck_linear::Rational;
use stepcheck_protocol::Budget;
use stepcheck_solver::{FloatOp, Model, Sort, Term, Terms, Value};
use stepcheck_symex::{Draw, Token};
use stepcheck_system::{LocationId, Run, System};

/// How often fresh inputs are tried at one step before the run is left to end.
const RETRIES: usize = 4;

/// All the inputs of a run: those of its first steps, then a rule for the rest.
#[derive(Clone, Default)]
pub struct Recipe {
    pub prefix: Vec<Model>,
    pub policy: Policy,
}

impl Recipe {
    /// Shows `visit` each state and its number, and returns how many steps were taken.
    pub fn play<'s>(
        &self,
        system: &'s System,
        most: usize,
        budget: &Budget,
        mut visit: impl FnMut(usize, &Run<'s>),
    ) -> usize {
        let mut run = Run::new(system);
        for step in 0..most {
            self.choose(step, &mut run);
            if budget.spend(system[run.at].cost).is_err()
                || run.next_edge().and_then(|edge| run.follow(edge)).is_none()
            {
                return step;
            }
            visit(step + 1, &run);
        }
        most
    }

    pub fn choose(&self, step: usize, run: &mut Run) {
        match self.prefix.get(step) {
            Some(choices) => run.choose(choices),
            None => self.policy.apply(run),
        }
    }

    /// The inputs of the first `count` steps.
    pub fn stem(&self, system: &System, count: usize) -> Vec<Model> {
        let mut run = Run::new(system);
        let step = |step| {
            self.choose(step, &mut run);
            let inputs = system[run.at]
                .inputs
                .iter()
                .filter_map(|input| Some((*input, run.values.scalars.get(input)?.clone())));
            let choices = self
                .prefix
                .get(step)
                .cloned()
                .unwrap_or_else(|| Model { scalars: inputs.collect(), ..Model::default() });
            run.next_edge().and_then(|edge| run.follow(edge)).map(|()| choices)
        };
        (0..count).map_while(step).collect()
    }
}

pub struct Sampler {
    random: fastrand::Rng,
    /// The program's constants and their neighbours.
    notable: Vec<i128>,
    /// How many recipes have been made. The first are the plainest.
    count: usize,
}

impl Sampler {
    pub fn new(vocabularies: &Vocabularies) -> Self {
        let small = |constant: &Rational| {
            i128::try_from(constant.to_integer()).ok().filter(|value| value.abs() >> 70 == 0)
        };
        Self::near(vocabularies.constants.iter().filter_map(small))
    }

    /// One that favours these numbers and their neighbours.
    pub fn near(constants: impl Iterator<Item = i128>) -> Self {
        let notable = constants.chain([0]).flat_map(|value| [value - 1, value, value + 1]);
        Self { random: fastrand::Rng::with_seed(0), notable: notable.collect(), count: 0 }
    }

    /// Lets numbers be a little less plain from now on.
    pub fn widen(&mut self) {
        self.count += 1;
    }

    pub fn random(&mut self) -> &mut fastrand::Rng {
        &mut self.random
    }

    /// A number for a variable of `width` bits, or 0 bits if it is unbounded.
    pub fn number(&mut self, width: u32) -> i128 {
        let most = (1i128 << (if width == 0 { 32 } else { width.min(64) } - 1)) - 1;
        match self.random.usize(..(1 + self.count / 2).min(9)) {
            0 | 5 => self.random.i128(0..=3),
            1 | 6 => self.random.i128(-3..=8),
            2 | 7 => self.notable[self.random.usize(..self.notable.len())],
            3 => self.random.i128(-20..=40),
            4 => self.random.i128(-120..=250),
            _ if width == 0 => self.random.i128(-5000..=5000),
            _ => [most, most - 1, -most - 1, -1, self.random.i128(-most..=most)]
                [self.random.usize(..5)],
        }
    }

    fn constant(&mut self, system: &System, id: LocationId, input: Term) -> Term {
        let (terms, program) = (system.terms(), &system.walker.symex.program);
        let is_float = system[id].draws.iter().any(|draw| match draw {
            Draw::Value { var, term, .. } => *term == input && program[*var].plain.is_some_and(|ty| ty.is_float()),
            Draw::Read(read) => matches!(read.token, Token::Number { value, ty, .. } if value == input && ty.is_float()),
            Draw::Contents { .. } => false,
        });
        let is_rude = self.count > 12 && self.random.u8(..8) == 0;
        match terms.sort(input) {
            Sort::Bool => (!is_rude).into(),
            sort if input == system.input_length => {
                terms.number(sort, if is_rude { self.random.i128(0..3) } else { 120 })
            }
            sort if is_float => terms.float_convert(
                FloatOp::FromSigned,
                terms.bits(32, self.number(32) as u128),
                sort.width(),
            ),
            sort => terms.number(sort, self.number(sort.width())),
        }
    }

    fn choices(&mut self, system: &System, id: LocationId) -> Model {
        let terms = system.terms();
        let scalars = system[id]
            .inputs
            .iter()
            .filter(|&&input| !matches!(terms.sort(input), Sort::Array { .. }));
        let value = |&input: &Term| Some((input, terms.value(self.constant(system, id, input))?));
        Model { scalars: scalars.filter_map(value).collect(), ..Model::default() }
    }

    /// A constant for each choice, or now and then something made from a variable.
    pub fn policy(&mut self, system: &System) -> Policy {
        let (terms, mut policy) = (system.terms(), Policy::default());
        for id in system.ids().skip(1) {
            for input in Policy::choices(system, id) {
                let alike: Vec<_> = system[id]
                    .vars
                    .iter()
                    .map(|var| var.term)
                    .filter(|&var| terms.sort(var) == terms.sort(input))
                    .collect();
                let value = match self
                    .random
                    .choice(alike)
                    .filter(|_| self.count > 8 && self.random.u8(..3) == 0)
                {
                    Some(var) if terms.sort(var) != Sort::Bool => {
                        let scaled = terms
                            .mul(var, terms.like(var, [1, 1, 1, 2, 3, -1][self.random.usize(..6)]));
                        terms.add(scaled, terms.like(var, self.random.i128(-1..=1)))
                    }
                    _ => self.constant(system, id, input),
                };
                policy.0.insert((id, input), value);
            }
        }
        policy
    }

    /// Draws the first steps one by one, trying again where the run would end.
    pub fn recipe(&mut self, system: &System, budget: &Budget) -> Recipe {
        self.widen();
        let (mut run, mut prefix) = (Run::new(system), Vec::new());
        let has_reads = system
            .ids()
            .skip(1)
            .any(|id| system[id].inputs.len() > Policy::choices(system, id).len());
        let length = if has_reads { 130 } else { [1, 1, 3, 12, 130][self.count % 5] };
        while prefix.len() < length {
            let tries = if system[run.at].inputs.is_empty() { 1 } else { RETRIES };
            let step = (0..tries).find_map(|_| {
                budget.spend(system[run.at].cost + 2 * system[run.at].inputs.len()).ok()?;
                let choices = self.choices(system, run.at);
                run.choose(&choices);
                run.next_edge().and_then(|edge| run.follow(edge)).map(|()| choices)
            });
            let Some(choices) = step else { break };
            prefix.push(choices);
        }
        while prefix.len() > 1 && prefix.last().is_some_and(|choices| choices.scalars.is_empty()) {
            prefix.pop();
        }
        Recipe { prefix, policy: self.policy(system) }
    }
}

/// The values of a run's scalar variables.
pub fn scalars(system: &System, run: &Run) -> Vec<(Term, Value)> {
    let terms: &Terms = system.terms();
    let vars = system[run.at].vars.iter().filter(|var| var.ty.is_some());
    let value = |term| {
        run.values.scalars.get(&term).cloned().unwrap_or_else(|| Value::zero(terms.sort(term)))
    };
    vars.map(|var| (var.term, value(var.term))).collect()
}
