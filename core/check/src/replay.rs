//! Hands a run to the interpreter, which has the last word on every witness.

use std::collections::BTreeMap;
use stepcheck_c::interp::{self, Machine, Outcome};
use stepcheck_c::ir::Site;
use stepcheck_protocol::Budget;
use stepcheck_protocol::c::Witness;
use stepcheck_solver::Model;
use stepcheck_symex::{Draw, Part, Trail};
use stepcheck_system::{Place, Run, System};

/// A run that the interpreter has followed into its recurrent set.
#[derive(Clone, Debug)]
pub struct Replayed {
    pub witness: Witness,
    /// The choices of the stem and the first rounds, as constants.
    pub draws: Vec<Draw>,
}

/// Runs a system, and notes the choices made.
pub(crate) struct Recorder<'s> {
    system: &'s System,
    pub run: Run<'s>,
    draws: Vec<Draw>,
    /// The first contents of objects.
    contents: Model,
    steps: usize,
    /// The number of steps and of draws in the stem, and the run at its end.
    stem: Option<(usize, usize, Run<'s>)>,
}

impl<'s> Recorder<'s> {
    pub fn new(system: &'s System) -> Self {
        Self {
            system,
            run: Run::new(system),
            draws: Vec::new(),
            contents: Model::default(),
            steps: 0,
            stem: None,
        }
    }

    pub fn step(&mut self) -> Option<()> {
        let (symex, edge) = (&self.system.walker.symex, self.run.next_edge()?);
        let (mut values, mut draws) = (self.run.evaluator(), Vec::new());
        for mut draw in symex.drawn(Trail::START, edge.trail, &mut values) {
            if let Draw::Contents { object, .. } = draw {
                let initial = &self.system[self.run.at].inputs;
                let elements = self
                    .run
                    .values
                    .elements
                    .iter()
                    .filter(|((array, _), _)| initial.contains(array));
                self.contents
                    .elements
                    .extend(elements.map(|(key, value)| (key.clone(), value.clone())));
                let sizes = symex.terms.variables([symex.object(object).size]);
                self.contents.scalars.extend(sizes.into_iter().map(|var| (var, values.value(var))));
            }
            draw.map_terms(|term| symex.terms.constant(symex.terms.sort(term), values.value(term)));
            draws.push(draw);
        }
        self.run.follow(edge)?;
        self.draws.extend(draws);
        self.steps += 1;
        Some(())
    }

    pub fn end_stem(&mut self) {
        self.stem = Some((self.steps, self.draws.len(), self.run.clone()));
    }

    /// Checks that the interpreter passes as many cut points, and agrees at the end of the stem and at the last.
    pub fn replay(self, budget: &Budget) -> Option<Replayed> {
        let (walker, (stem_steps, stem_draws, entered)) = (&self.system.walker, self.stem?);
        let mut witness = walker.symex.witness_of(&self.draws, &self.contents);
        let mut in_stem = BTreeMap::<Site, usize>::new();
        for draw in &self.draws[..stem_draws] {
            if let Draw::Value { site, .. } = draw {
                *in_stem.entry(*site).or_default() += 1;
            }
        }
        for (site, choices) in &mut witness.values {
            let tail = &choices.first[in_stem.get(site).copied().unwrap_or(0)..];
            if let Some(period) = (1..=tail.len() / 2)
                .find(|&period| tail.iter().zip(&tail[period..]).all(|(a, b)| a == b))
            {
                choices.repeat = tail[..period].to_vec();
                choices.first.truncate(choices.first.len() - tail.len());
            }
        }
        let mut machine = walker.machine(&witness);
        // A recursive entry function is at a cut point from the start.
        let first = 1 + usize::from(walker.calls.is_recursive(walker.symex.program.entry));
        for step in first..=self.steps {
            match walker.next_cut(&mut machine, budget) {
                Ok(_) => {}
                Err(Some(Outcome::GaveUp(_))) if step > stem_steps => break,
                Err(_) => return None,
            }
            let expected = [(stem_steps, &entered), (self.steps, &self.run)];
            if expected.iter().any(|&(at, run)| at == step && !agrees(self.system, run, &machine)) {
                return None;
            }
        }
        Some(Replayed { witness, draws: self.draws })
    }
}

fn agrees(system: &System, run: &Run, machine: &Machine) -> bool {
    let (location, position, mut values) = (&system[run.at], machine.position(), run.evaluator());
    let place = Place::at(position.function, position.block);
    // A parameter that the slice never reads has some other value there.
    let is_read = |var| system.walker.symex.is_live(var, position.block);
    let mut numbers = location
        .vars
        .iter()
        .filter(|var| var.part == Part::Number && var.source.is_some_and(is_read));
    place == location.place
        && numbers.all(|var| {
            match (var.source.and_then(|source| machine.value(source)), var.number(system.terms()))
            {
                (Some(interp::Value::Int(actual)), Some(number)) => {
                    values.value(number).integer(0, true) == actual
                }
                (Some(interp::Value::Float(actual)), _) => {
                    let bits = values.value(var.term).bits();
                    let is_single = system.terms().width(var.term) == 32;
                    let float = if is_single {
                        f32::from_bits(bits as u32).into()
                    } else {
                        f64::from_bits(bits as u64)
                    };
                    float == actual || float.is_nan() && actual.is_nan()
                }
                _ => true,
            }
        })
}
