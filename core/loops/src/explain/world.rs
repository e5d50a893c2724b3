//! What a run that never ends needs of the world outside the program.
//!
//! "Never ends" must be true when read alone, so a choice counts unless it is known not to matter.

use crate::source::Source;
use rustc_hash::FxHashSet;
use stepcheck_c::interp::{Consulted, Machine};
use stepcheck_c::ir::{Site, VarId};
use stepcheck_protocol::c::{Exception, World};
use stepcheck_protocol::loops::{Binding, Cause, Divergence};
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_system::{Place, Walker};

/// Instructions that are followed in another world, to see whether the run gets stuck there too.
const STEPS_ELSEWHERE: usize = 50_000;

/// How far the run must be followed, in cut points, to meet every choice that it needs.
pub struct Lasso {
    pub stem: usize,
    pub rounds: usize,
    /// In the rounds, only these choices count. `None` if all do.
    pub needed: Option<FxHashSet<Site>>,
}

pub fn add_conditions(
    source: &Source,
    walker: &Walker,
    place: Place,
    lasso: Lasso,
    mut run: Divergence,
) -> Divergence {
    // The slice asks the world nothing that cannot affect whether the program ends.
    let (slice, budget) = (&*walker.symex.program, Budget::new(u64::MAX, Deadline::never()));
    let mut machine = walker.machine_for(slice, &run.witness);
    let pass =
        |machine: &mut Machine, cuts| (0..cuts).all(|_| walker.next_cut(machine, &budget).is_ok());
    pass(&mut machine, lasso.stem);
    let in_stem = machine.consulted().clone();
    pass(&mut machine, lasso.rounds);
    // With no way out, nothing that the world does in the loop can end it.
    let is_trapped = matches!(run.cause, Some(Cause::NoWayOut));
    let keeps_it_going = |site: Site, now: &Consulted| {
        let is_presumed = !run.witness.values.contains_key(&site);
        in_stem.get(&site).is_none_or(|before| now.times > before.times)
            && !is_trapped
            && (is_presumed || lasso.needed.as_ref().is_none_or(|needed| needed.contains(&site)))
    };
    let arrives = |other: &mut Machine| {
        (0..STEPS_ELSEWHERE).any(|_| {
            let has_ended = other.step().is_some();
            let position = other.position();
            !has_ended && place == Place::Loop(position.function, position.block)
        })
    };
    let conditions = machine.conditions(|site, now| {
        let world = now.condition.world;
        let leads_there =
            in_stem.contains_key(&site) && (!is_trapped || machine.needs(slice, world, arrives));
        // The arrays that the function is given are its input.
        world != World::Caller && (leads_there || keeps_it_going(site, now))
    });
    let is_kept_going = machine.consulted().iter().any(|(&site, now)| keeps_it_going(site, now));
    let test = source
        .loop_at(place)
        .and_then(|each| source.get(each).condition)
        .map(|test| test.text(&source.text));
    let says_something = |test: &&str| {
        test.contains(char::is_alphabetic) && *test != "true" && !test.contains(['\n', '`'])
    };
    run.goes_on_while = test.filter(|test| is_kept_going && says_something(test)).map(String::from);
    if !conditions.is_empty() {
        run.exception =
            run.exception.filter(|&own| own == Exception::FailedRead).or(Some(Exception::World));
        // Nothing is stuck by a mistake: the values come back only because the witness repeats itself.
        run.cause = run.cause.filter(|cause| {
            !is_kept_going
                || matches!(
                    cause,
                    Cause::FailedRead | Cause::TypedLetter { .. } | Cause::EndOfInput
                )
        });
    }
    let arrays = walker.machine(&run.witness).given_arrays(&source.program);
    let array = |(var, value): (VarId, String)| Binding {
        name: source.program[var].name.to_string(),
        value,
    };
    run.inputs.splice(..0, arrays.into_iter().map(array));
    Divergence { conditions, ..run }
}
