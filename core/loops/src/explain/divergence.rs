//! A run that never ends: its input, and its first rounds as the interpreter sees them.

use super::{cause, text};
use crate::limits;
use crate::prove::{Recipe, Recurrence, Subject, scalars};
use crate::source::{Source, place_of};
use rustc_hash::FxHashSet;
use stepcheck_c::interp::Value;
use stepcheck_c::ir::{InstrKind, Origin, Scalar, Site, VarId};
use stepcheck_check::{LocationId, Place, Repetition, System};
use stepcheck_linear::Effort;
use stepcheck_protocol::c::Witness;
use stepcheck_protocol::loops::{Assumptions, Binding, Divergence, Exception, Table};
use stepcheck_protocol::{Deadline, IntModel};
use stepcheck_solver::Term;
use stepcheck_symex::{Draw, Part, Token};

/// Steps within which a state of a recurrent set is looked for again.
const STEPS_TO_REPEAT: usize = 600;
/// And within which it must first be seen, so that the witness is sure to get there.
const STEPS_TO_SETTLE: usize = 32;
/// Instructions that are followed past the stem, to table its rounds.
const INSTRUCTIONS_TABLED: usize = 200_000;

/// What the interpreter saw at the head of the loop, from the end of the stem on.
pub struct Rounds {
    pub vars: Vec<VarId>,
    pub values: Vec<Vec<Option<Value>>>,
    /// The instructions that those rounds ran.
    pub sites: FxHashSet<Site>,
    /// If they read and fail: whether that is for lack of input.
    pub failed_read: Option<bool>,
    pub is_machine: bool,
}

pub fn of_set(
    source: &Source,
    subject: &Subject,
    Recurrence { stem, set, replayed }: Recurrence,
) -> Divergence {
    let (system, terms, program) = (&subject.system, subject.system.terms(), &source.program);
    let mut members = set.conditions.keys().copied();
    let first = members.clone().next().expect("a recurrent set has a location");
    let head = members.find(|&id| source.head(system[id].place).is_some()).unwrap_or(first);
    let condition = set.conditions[&head];
    let parts = text::show_parts(terms, &system[head], condition);
    let written = if parts.is_empty() { "true".into() } else { parts.join(" && ") };
    let is_about_input = terms.variables([condition]).iter().any(|&used| {
        system[head].vars.iter().any(|var| var.term == used && var.part == Part::NextByte)
    });
    let mut divergence = Divergence {
        recurrent_set: (!is_about_input).then_some(written),
        chooses_in_loop: set.policy.0.keys().any(|(id, _)| set.conditions.contains_key(id)),
        ..blank(source, system[head].place, replayed.witness)
    };
    let recipe = Recipe { prefix: stem, policy: set.policy };
    let repetition = first_repetition(system, &recipe, head);
    // The rounds that come back are the ones to show, and to find a cause in.
    let entry = repetition.map_or(recipe.prefix.len(), |repetition| repetition.0);
    divergence.period = repetition.map(|repetition| repetition.1);
    let (mut failed_read, mut is_extreme) = (None, false);
    for draw in &replayed.draws {
        let (name, term, ty) = match draw {
            Draw::Value { origin: Origin::Uninitialised, .. } | Draw::Contents { .. } => continue,
            &Draw::Value { var, term, .. } => (Some(var), term, program[var].plain),
            Draw::Read(read) => {
                divergence.reads_input = true;
                if read.refused == Term::TRUE || read.ended == Term::TRUE {
                    failed_read = Some(read.ended == Term::TRUE);
                }
                let Token::Number { value, ty, .. } = read.token else { continue };
                if read.ok != Term::TRUE {
                    continue;
                }
                (read.var, value, Some(ty))
            }
        };
        let (Some(ty), Some(value)) = (ty, terms.value(term)) else { continue };
        let name =
            name.filter(|&var| !program[var].is_temporary).map(|var| program[var].name.to_string());
        if let Some(name) =
            name.filter(|name| divergence.inputs.iter().all(|input| input.name != *name))
        {
            is_extreme |= !ty.is_float()
                && system.walker.symex.is_small(term, ty, Assumptions::MODERATE.into())
                    == Term::FALSE;
            divergence
                .inputs
                .push(Binding { name, value: text::value(&value, ty, terms.width(term)) });
        }
    }
    divergence.inputs.truncate(limits::INPUTS_SHOWN);
    divergence.exception = failed_read
        .map(|_| Exception::FailedRead)
        .or(is_extreme.then_some(Exception::ExtremeValue));
    let reads_in_loop = set
        .conditions
        .keys()
        .any(|&id| system[id].draws.iter().any(|draw| matches!(draw, Draw::Read(_))));
    follow(
        source,
        subject,
        system[head].place,
        entry,
        failed_read.filter(|_| reads_in_loop),
        divergence,
    )
}

/// The step at which a state that comes back is first seen at `head`, and its period in rounds.
fn first_repetition(system: &System, recipe: &Recipe, head: LocationId) -> Option<(usize, u32)> {
    let (entry, mut states, mut found) = (recipe.prefix.len(), Vec::new(), None);
    let (effort, mut rounds) = (Effort::new(limits::UNITS_TO_POLISH, Deadline::never()), 0u32);
    recipe.play(system, entry + STEPS_TO_REPEAT, &effort, |step, run| {
        if step >= entry && run.at == head && found.is_none() && run.values.elements.len() < 64 {
            let state = (scalars(system, run), run.values.elements.clone());
            found = states
                .iter()
                .find(|(_, _, earlier)| *earlier == state)
                .map(|&(step, round, _)| (step, rounds - round));
            states.extend((step < entry + STEPS_TO_SETTLE).then_some((step, rounds, state)));
            rounds += 1;
        }
    });
    found
}

pub fn of_repetition(
    source: &Source,
    subject: &Subject,
    witness: Witness,
    repetition: Repetition,
) -> Divergence {
    let walker = &subject.whole.walker;
    let (mut machine, effort) =
        (walker.machine(&witness), Effort::new(u64::MAX, Deadline::never()));
    let cuts = std::iter::from_fn(|| walker.next_cut(&mut machine, &effort).ok())
        .map(|(cut, _)| place_of(cut.function, cut.block));
    let cycle: Vec<_> = cuts.skip(repetition.stem).take(repetition.period).collect();
    let outermost = cycle
        .iter()
        .filter_map(|&place| Some((source.head(place)?, place)))
        .min_by_key(|head| head.0);
    let place = outermost
        .map_or(place_of(repetition.position.function, repetition.position.block), |head| head.1);
    let period = cycle.iter().filter(|&&each| each == place).count() as u32;
    let mut divergence = Divergence {
        period: Some(period),
        reads_input: !witness.stdin.is_empty(),
        ..blank(source, place, witness)
    };
    for instr in source
        .program
        .functions
        .iter()
        .flat_map(|function| &function.blocks)
        .flat_map(|block| &block.instrs)
    {
        if let (InstrKind::Havoc { var, .. }, Some(choices)) =
            (&instr.kind, divergence.witness.values.get(&instr.site))
            && let Some(value) = choices.take(&mut 0).filter(|_| !source.program[*var].is_temporary)
        {
            divergence.inputs.push(Binding {
                name: source.program[*var].name.to_string(),
                value: value.to_string(),
            });
        }
    }
    divergence.inputs.truncate(limits::INPUTS_SHOWN);
    follow(source, subject, place, repetition.stem, None, divergence)
}

fn blank(source: &Source, place: Place, witness: Witness) -> Divergence {
    let has_values = witness
        .values
        .values()
        .any(|choices| choices.first.iter().chain(&choices.repeat).any(|&value| value != 0));
    Divergence {
        span: source.head(place).unwrap_or_default(),
        is_recursion: matches!(place, Place::Call(_)),
        reads_input: false,
        needs_choices: has_values
            || witness
                .contents
                .values()
                .any(|choices| choices.first.iter().any(|cells| !cells.is_empty())),
        witness,
        inputs: Vec::new(),
        recurrent_set: None,
        chooses_in_loop: false,
        period: None,
        rounds: Table::default(),
        stem: 0,
        wraps: false,
        exception: None,
        ends_otherwise: false,
        cause: None,
    }
}

/// The user's variables that steer the run at a place.
fn steering(source: &Source, subject: &Subject, place: Place) -> Vec<VarId> {
    let locations = subject.system.locations.iter().filter(|location| location.place == place);
    let mut vars: Vec<_> = locations
        .flat_map(|location| &location.vars)
        .filter(|var| var.part == Part::Number)
        .filter_map(|var| var.source)
        .collect();
    vars.extend(source.loop_at(place).into_iter().flat_map(|each| cause::tested(source, each)));
    vars.retain(|&var| {
        !source.program[var].is_temporary && source.program[var].plain != Some(Scalar::Pointer)
    });
    vars.sort();
    vars.dedup();
    vars.truncate(limits::INPUTS_SHOWN);
    vars
}

/// Replays the witness, whose stem passes `entry` cut points, to table its rounds and find a cause.
fn follow(
    source: &Source,
    subject: &Subject,
    place: Place,
    entry: usize,
    failed_read: Option<bool>,
    mut divergence: Divergence,
) -> Divergence {
    let (walker, program) = (&subject.whole.walker, &source.program);
    let mut machine = walker.machine(&divergence.witness);
    let is_machine = walker.symex.settings.ints == IntModel::Machine;
    let mut rounds = Rounds {
        vars: steering(source, subject, place),
        values: Vec::new(),
        sites: FxHashSet::default(),
        failed_read,
        is_machine,
    };
    let (mut earlier, mut passed, mut followed) = (std::collections::VecDeque::new(), 0, 0);
    while rounds.values.len() < limits::ROUNDS_TABLED
        && followed < INSTRUCTIONS_TABLED
        && machine.step().is_none()
    {
        let position = machine.position();
        if !rounds.values.is_empty() {
            rounds.sites.insert(position.site);
        }
        followed += usize::from(passed >= entry);
        if position.index > 0 || !walker.calls.is_cut(program, position.function, position.block) {
            continue;
        }
        passed += 1;
        if place_of(position.function, position.block) == place {
            let values = rounds.vars.iter().map(|&var| machine.value(var)).collect();
            if passed >= entry {
                rounds.values.push(values);
            } else {
                divergence.stem += 1;
                earlier.push_back(values);
                earlier.drain(..earlier.len().saturating_sub(2));
            }
        }
    }
    let row = |values: &Vec<Option<Value>>| -> Vec<String> {
        rounds
            .vars
            .iter()
            .zip(values)
            .map(|(&var, value)| cell(value, program[var].plain))
            .collect()
    };
    let numbered = (divergence.stem - earlier.len() as u32..)
        .zip(earlier.iter().chain(&rounds.values).map(row));
    let names = rounds.vars.iter().map(|&var| program[var].name.to_string()).collect();
    divergence.rounds = Table { names, rows: numbered.take(limits::ROUNDS_TABLED).collect() };
    // A test may be always true of a variable that changes.
    let comes_back = |&period: &u32| {
        rounds.values.get(period as usize).is_none_or(|later| row(later) == row(&rounds.values[0]))
    };
    divergence.period = divergence.period.filter(comes_back);
    divergence.wraps = machine.has_wrapped();
    divergence.cause = cause::find(source, place, &rounds, &divergence);
    divergence
}

fn cell(value: &Option<Value>, ty: Option<Scalar>) -> String {
    match value {
        Some(Value::Int(integer)) => integer.to_string(),
        Some(Value::Float(float)) if ty == Some(Scalar::F32) => format!("{:?}", *float as f32),
        Some(Value::Float(float)) => format!("{float:?}"),
        _ => "?".into(),
    }
}
