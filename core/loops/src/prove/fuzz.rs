//! Runs the interpreter on random witnesses, in search of a state that comes back.
//!
//! This needs no solver, so it also serves where terms are costly or have gaps: floats, text,
//! linked lists, files.

use super::{Finding, Sampler};
use std::rc::Rc;
use stepcheck_c::ir::{Conversion, Expr, ExprKind, InstrKind, Origin, Scalar};
use stepcheck_check::{Repetition, find_repetition};
use stepcheck_protocol::Budget;
use stepcheck_protocol::c::ORDINARY_INPUT;
use stepcheck_protocol::c::{Choices, Witness, World};
use stepcheck_system::Walker;

/// The numbers in an input that is meant to last.
const NUMBERS: usize = 12;
/// What a float may be that is neither ordinary nor an integer. A small step is lost on the last.
const EXTREME_FLOATS: [f64; 4] = [f64::INFINITY, f64::NAN, f64::NEG_INFINITY, 1e30];
/// What starting the interpreter is reckoned to cost.
const UNITS_TO_START: usize = 300;

pub struct Fuzzer {
    walker: Rc<Walker>,
    sampler: Sampler,
    /// How many witnesses have been drawn.
    round: usize,
}

impl Fuzzer {
    pub fn new(walker: Walker) -> Self {
        let constant =
            |expr: &Expr| if let ExprKind::Int(value) = expr.kind { Some(value) } else { None };
        let sampler = Sampler::near(walker.symex.program.exprs.iter().filter_map(constant));
        Self { walker: walker.into(), sampler, round: 0 }
    }

    pub fn run(&mut self, budget: &Budget) -> Option<Finding> {
        let Self { walker, sampler, round } = self;
        // What such a function would do is unknown.
        if walker.symex.program.instructions().any(|instr| instr.kind.effects().is_unknown) {
            return None;
        }
        // A program with no inputs has one run, which gets all the work.
        let is_only = draw(walker, sampler, 0) == Witness::default();
        loop {
            budget.spend(UNITS_TO_START).ok()?;
            sampler.widen();
            let witness = draw(walker, sampler, *round);
            *round += 1;
            let share = if is_only { budget.left() } else { budget.left() / 16 + 200 };
            match repeats(walker, &witness, &budget.portion(share)) {
                Some(repetition) => {
                    let (witness, repetition) =
                        shortened(walker, witness, repetition, &budget.afresh(4 * share));
                    return Some(Finding::Repeats(walker.clone(), witness, repetition));
                }
                None if is_only => return None,
                None => {}
            }
        }
    }
}

/// For a run that sticks once its input has ended: one that sticks on a letter instead, which is
/// how a student at a keyboard meets the same mistake.
pub fn on_a_letter(walker: &Rc<Walker>, witness: &Witness, budget: &Budget) -> Option<Finding> {
    let typed = witness.stdin.trim_ascii_end();
    let plain = Witness::default();
    // A number before the letter may save the run from needing some value in an unset variable.
    [(&plain, "x"), (&plain, "1 x"), (witness, "x")].into_iter().find_map(|(choices, more)| {
        let stdin = [typed, b" ", more.as_bytes(), b"\n"].concat().trim_ascii_start().to_vec();
        let witness = Witness { stdin, ..choices.clone() };
        let repetition = find_repetition(walker, &witness, &budget.portion(budget.left() / 2))?;
        Some(Finding::Repeats(walker.clone(), witness, repetition))
            .filter(|_| repetition.has_failed_read && !repetition.has_met_end_of_input)
    })
}

fn repeats(walker: &Walker, witness: &Witness, budget: &Budget) -> Option<Repetition> {
    find_repetition(walker, witness, budget)
        .filter(|found| !(found.has_failed_read && walker.assumptions.reads_succeed))
}

/// With no more input than it needs.
fn shortened(
    walker: &Walker,
    witness: Witness,
    repetition: Repetition,
    budget: &Budget,
) -> (Witness, Repetition) {
    let starts = (0..witness.stdin.len())
        .filter(|&at| at == 0 || witness.stdin[at - 1].is_ascii_whitespace());
    let shorter = |length: usize| {
        let witness = Witness { stdin: witness.stdin[..length].into(), ..witness.clone() };
        let found = repeats(walker, &witness, &budget.portion(budget.left() / 4))?;
        (found.has_failed_read == repetition.has_failed_read).then_some((witness, found))
    };
    // What the run never reads goes in any case, even from the middle of a word.
    let mut machine = walker.machine_for(&walker.symex.program, &witness);
    let cuts = repetition.stem + repetition.period;
    let is_replayed = (0..cuts).all(|_| walker.next_cut(&mut machine, budget).is_ok());
    // With bytes pushed back, more may be left than was typed.
    let read =
        witness.stdin.len().saturating_sub(if is_replayed { machine.input_left() } else { 0 });
    let trimmed = (read < witness.stdin.len()).then(|| shorter(read)).flatten();
    let cut_short = starts.take_while(|&at| at < read).find_map(shorter);
    cut_short.or(trimmed).unwrap_or((witness.clone(), repetition))
}

fn draw(walker: &Walker, sampler: &mut Sampler, round: usize) -> Witness {
    let (program, mut witness, mut reads) = (&walker.symex.program, Witness::default(), false);
    let most = if walker.assumptions.moderate_values { ORDINARY_INPUT } else { i128::MAX };
    let mut number = |width: u8| sampler.number(width.into()).clamp(-most, most);
    let extreme = (round % 5 == 4 && most == i128::MAX).then_some(EXTREME_FLOATS[round / 5 % 4]);
    let mut reads_floats = false;
    for instr in program.instructions() {
        if let InstrKind::Scan { items, .. } = &instr.kind {
            reads_floats |=
                items.iter().any(|item| matches!(item.conversion, Conversion::Float { .. }));
        }
        match instr.kind {
            InstrKind::Havoc { origin: Origin::Uninitialised, .. } => {}
            InstrKind::Havoc { origin: Origin::Outside { world, .. }, .. } => {
                let value =
                    number(32).rem_euclid(if world == World::Caller { NUMBERS as i128 } else { 2 });
                witness
                    .values
                    .insert(instr.site, Choices { first: Vec::new(), repeat: vec![value] });
            }
            InstrKind::Havoc { var, .. }
                if let Some(ty) = program[var].plain.filter(|ty| ty.is_float()) =>
            {
                let float =
                    extreme.filter(|_| number(2) % 2 == 0).unwrap_or_else(|| number(32) as f64);
                let bits = if ty == Scalar::F32 {
                    (float as f32).to_bits().into()
                } else {
                    float.to_bits().into()
                };
                witness
                    .values
                    .insert(instr.site, Choices { first: Vec::new(), repeat: vec![bits] });
            }
            InstrKind::Havoc { var, ref origin } => {
                let Some(Scalar::Int(int)) = program[var].plain else { continue };
                let least = if *origin == Origin::Rand || most < i128::MAX && !int.signed {
                    0
                } else {
                    i128::MIN
                };
                let mut values =
                    |count| (0..count).map(|_| int.wrap(number(int.bits).max(least))).collect();
                let choices = Choices {
                    first: values([0, 1, NUMBERS][round % 3]),
                    repeat: values(1 + round % 2),
                };
                witness.values.insert(instr.site, choices);
            }
            ref kind => reads |= kind.effects().changes_streams,
        }
    }
    if reads {
        // Now and then the input stops short, or has a word where a number is expected.
        let gap = if round % 3 == 2 { '\n' } else { ' ' };
        let count = if round % 4 == 3 { round / 4 % 4 } else { NUMBERS };
        let mut word = |at: usize| match extreme.filter(|_| reads_floats && at == round / 20 % 3) {
            Some(float) => format!("{float:e}{gap}").to_lowercase(),
            None => format!("{}{gap}", number(32)),
        };
        witness.stdin = (0..count).flat_map(|at| word(at).into_bytes()).collect();
        witness.stdin.extend(if round % 8 == 7 { &b"y\n"[..] } else { &[] });
        witness.file = witness.stdin.clone();
    }
    witness
}
