//! A run that never ends: its input, and what is out of the ordinary about it.

use super::rounds::follow;
use super::text;
use super::world::{Lasso, add_conditions};
use crate::limits;
use crate::prove::{Recipe, Recurrence, Subject, scalars};
use crate::source::Source;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use stepcheck_c::ir::{InstrKind, Origin};
use stepcheck_check::Repetition;
use stepcheck_protocol::c::{Exception, ORDINARY_INPUT, Witness};
use stepcheck_protocol::loops::{Binding, Divergence, Table};
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::{Term, Value};
use stepcheck_symex::{Draw, Part, Token};
use stepcheck_system::{LocationId, Place, System, Walker};

/// Steps within which a state of a recurrent set is looked for again.
const STEPS_TO_REPEAT: usize = 2_500;
/// If the loop makes choices, the steps within which that state must first be seen, so that the
/// witness is sure to get there.
const STEPS_TO_SETTLE: usize = 32;

pub fn of_set(
    source: &Source,
    subject: &Subject,
    Recurrence { stem, set, replayed, ahead }: Recurrence,
) -> Divergence {
    let (system, terms, program) = (&subject.system, subject.system.terms(), &source.program);
    let mut members = set.conditions.keys().copied();
    let first = members.clone().next().expect("a recurrent set has a location");
    let is_users = |&id: &LocationId| source.head(system[id].place).is_some();
    let head = ahead.or_else(|| members.find(is_users)).unwrap_or(first);
    let condition = set.conditions[&head];
    let parts = text::show_parts(system, head, condition);
    let written = if parts.is_empty() { "true".into() } else { parts.join(" && ") };
    let is_about_input = terms.variables([condition]).iter().any(|&used| {
        system[head].vars.iter().any(|var| var.term == used && var.part == Part::NextByte)
    });
    let mut divergence = Divergence {
        // A set that lies ahead says little without those of the loops on the way.
        recurrent_set: (!is_about_input && ahead.is_none()).then_some(written),
        chooses_in_loop: set.policy.0.keys().any(|(id, _)| set.conditions.contains_key(id)),
        ..blank(source, system[head].place, replayed.witness)
    };
    let chosen = |&(id, input): &(LocationId, Term)| {
        system[id].draws.iter().find_map(|draw| match *draw {
            Draw::Value { site, term, .. } if term == input && set.conditions.contains_key(&id) => {
                Some(site)
            }
            _ => None,
        })
    };
    let needed = Some(set.policy.0.keys().filter_map(chosen).collect());
    let lasso = Lasso { stem: stem.len(), rounds: STEPS_TO_SETTLE, needed };
    let has_choices = set.conditions.keys().any(|&id| !system[id].inputs.is_empty());
    let recipe = Recipe { prefix: stem, policy: set.policy };
    let repetition = first_repetition(system, &recipe, head, has_choices);
    // The rounds that come back are the ones to show, and to find a cause in.
    let entry = repetition.map_or(recipe.prefix.len(), |repetition| repetition.0);
    divergence.period = repetition.map(|repetition| repetition.1);
    let (mut failed_read, mut is_extreme) = (None, false);
    for draw in &replayed.draws {
        let (name, term, ty) = match draw {
            Draw::Value { origin: Origin::Uninitialised | Origin::Outside { .. }, .. }
            | Draw::Contents { .. } => continue,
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
            is_extreme |= system.walker.symex.is_small(term, ty, ORDINARY_INPUT) == Term::FALSE;
            divergence
                .inputs
                .push(Binding { name, value: text::value(&value, ty, terms.width(term)) });
        }
    }
    divergence.inputs.truncate(limits::INPUTS_SHOWN);
    // It is the huge count that matters, and not that the input stops short of it.
    failed_read = failed_read.filter(|_| ahead.is_none() || !is_extreme);
    divergence.exception = is_extreme.then_some(Exception::ExtremeValue);
    let (walker, place) = (&system.walker, system[head].place);
    let from = |entry| follow(source, walker, place, entry, failed_read, divergence.clone());
    let mut tabled = from(entry);
    // If no row of the table comes back, the loop sticks where the run first enters the set.
    let entered = first_entry(system, &recipe, &set.conditions);
    if tabled.period.is_none() && entered < entry {
        tabled = Divergence { period: None, ..from(entered) };
    }
    add_conditions(source, walker, place, lasso, tabled)
}

/// The first step after which the run is in the set.
fn first_entry(system: &System, recipe: &Recipe, set: &BTreeMap<LocationId, Term>) -> usize {
    let mut first = recipe.prefix.len();
    recipe.play(system, first, &Budget::unlimited(), |step, run| {
        if step < first && set.get(&run.at).is_some_and(|&inside| run.evaluator().holds(inside)) {
            first = step;
        }
    });
    first
}

/// The step at which a state that comes back is first seen at `head`, and its period in rounds.
fn first_repetition(
    system: &System,
    recipe: &Recipe,
    head: LocationId,
    has_choices: bool,
) -> Option<(usize, u32)> {
    let (entry, mut found, mut rounds) = (recipe.prefix.len(), None, 0u32);
    let settled = entry + if has_choices { STEPS_TO_SETTLE } else { STEPS_TO_REPEAT };
    let budget = Budget::new(limits::UNITS_TO_POLISH, Deadline::never());
    let mut seen: FxHashMap<_, Vec<_>> = FxHashMap::default();
    recipe.play(system, entry + STEPS_TO_REPEAT, &budget, |step, run| {
        let elements = &run.values.elements;
        if step < entry || run.at != head || found.is_some() || elements.len() >= 64 {
            return;
        }
        let alike = seen.entry(scalars(system, run)).or_default();
        let earlier = alike.iter().find(|(_, _, earlier)| earlier == elements);
        found = earlier.map(|&(step, round, _)| (step, rounds - round));
        alike.extend((step < settled).then(|| (step, rounds, elements.clone())));
        rounds += 1;
        if found.is_some() {
            // This ends the run.
            _ = budget.spend(budget.left() as usize);
        }
    });
    found
}

pub fn of_repetition(
    source: &Source,
    walker: &Walker,
    witness: Witness,
    repetition: Repetition,
) -> Divergence {
    let (mut machine, budget) = (walker.machine(&witness), Budget::unlimited());
    let cuts = std::iter::from_fn(|| walker.next_cut(&mut machine, &budget).ok())
        .map(|(cut, _)| Place::at(cut.function, cut.block));
    let cycle: Vec<_> = cuts.skip(repetition.stem).take(repetition.period).collect();
    let outermost = cycle
        .iter()
        .filter_map(|&place| Some((source.head(place)?, place)))
        .min_by_key(|head| head.0);
    let place = outermost
        .map_or(Place::at(repetition.position.function, repetition.position.block), |head| head.1);
    let period = cycle.iter().filter(|&&each| each == place).count() as u32;
    let mut divergence = Divergence {
        period: Some(period),
        reads_input: !witness.stdin.is_empty() || repetition.has_failed_read,
        ..blank(source, place, witness)
    };
    let typed = String::from_utf8_lossy(&divergence.witness.stdin);
    let mut numbers: Vec<String> = typed.split_whitespace().map(String::from).collect();
    for instr in walker.symex.program.instructions() {
        if let (&InstrKind::Havoc { var, .. }, Some(choices)) =
            (&instr.kind, divergence.witness.values.get(&instr.site))
        {
            let var = &source.program[var];
            let show = |&choice: &i128| match var.plain {
                Some(ty) if ty.is_float() => text::value(&Value::Bits(choice as u128), ty, 0),
                _ => choice.to_string(),
            };
            numbers.extend(choices.first.iter().chain(&choices.repeat).map(show));
            let first = choices.take(&mut 0).filter(|_| !var.is_temporary).map(show);
            divergence
                .inputs
                .extend(first.map(|value| Binding { name: var.name.to_string(), value }));
        }
    }
    let is_extreme = |number: f64| number.is_nan() || number.abs() > ORDINARY_INPUT as f64;
    if numbers.iter().any(|number| number.parse().is_ok_and(is_extreme)) {
        divergence.exception = Some(Exception::ExtremeValue);
    }
    divergence.inputs.truncate(limits::INPUTS_SHOWN);
    let failed_read = repetition.has_failed_read.then_some(repetition.has_met_end_of_input);
    let divergence = follow(source, walker, place, repetition.stem, failed_read, divergence);
    let lasso = Lasso { stem: repetition.stem, rounds: repetition.period, needed: None };
    add_conditions(source, walker, place, lasso, divergence)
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
        conditions: Vec::new(),
        goes_on_while: None,
        ends_otherwise: false,
        cause: None,
    }
}
