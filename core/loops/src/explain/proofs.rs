//! A proof of termination, loop by loop.

use super::text::show_parts;
use crate::limits;
use crate::prove::{Certified, Sampler, Subject};
use crate::source::Source;
use num_traits::ToPrimitive;
use stepcheck_c::ir::{BlockId, FunctionId};
use stepcheck_check::{Argument, LastStep};
use stepcheck_protocol::loops::{LoopProof, Proof, RankShape};
use stepcheck_protocol::{Budget, Deadline};
use stepcheck_solver::{Op, Term};
use stepcheck_system::{LocationId, Place, System, Visits};

/// Sample runs among which the one to plot is chosen.
const RUNS_FOR_A_PLOT: usize = 60;
const ROUNDS_WORTH_PLOTTING: usize = 8;
const UNITS_FOR_A_PLOT: u64 = limits::UNITS_TO_POLISH;

pub fn unwound(source: &Source, visits: &Visits) -> Vec<LoopProof> {
    let proof = |(&(function, block), &count): (&(FunctionId, BlockId), &usize)| {
        let span = source.head(Place::at(function, block))?;
        let is_cut = block != BlockId(0) || count > 1;
        is_cut.then(|| LoopProof {
            span,
            proof: Proof::Unwound { rounds: count as u32 },
            invariants: Vec::new(),
        })
    };
    in_order(visits.iter().filter_map(proof).collect())
}

pub fn ranked(source: &Source, certified: &[Certified], with_plots: bool) -> Vec<LoopProof> {
    // One allowance for all the plots, so that a program of many loops is not held up by them.
    let for_plots =
        Budget::new(if with_plots { 4 * UNITS_FOR_A_PLOT } else { 0 }, Deadline::never());
    let mut proofs = Vec::new();
    for Certified { subject, proof, shapes } in certified {
        let (system, terms) = (&subject.system, subject.system.terms());
        for ((cycle, argument), &shape) in system.cycles.iter().zip(&proof.arguments).zip(shapes) {
            let head = &system[cycle.head];
            let (Some(argument), Some(span)) = (argument, source.head(head.place)) else {
                continue;
            };
            let own = match argument {
                &Argument::Bounded(steps) => Proof::Unwound { rounds: steps as u32 },
                Argument::Ranking(ranks, last) => {
                    ranking(subject, cycle.head, &ranks[&cycle.head], shape, *last, &for_plots)
                }
            };
            let invariants = show_parts(
                system,
                cycle.head,
                terms.all(proof.invariants[cycle.head.0].iter().copied()),
            );
            let each = LoopProof { span, proof: own, invariants };
            proofs.extend((!proofs.contains(&each)).then_some(each));
        }
    }
    in_order(proofs)
}

fn in_order(mut proofs: Vec<LoopProof>) -> Vec<LoopProof> {
    proofs.sort_by_key(|proof| proof.span);
    proofs
}

/// The parts of a ranking function that say anything from one visit of its head to the next.
/// Constants only order the locations of a cycle among themselves.
pub fn deciding_parts(system: &System, rank: &[Term]) -> Vec<Term> {
    let terms = system.terms();
    let mut parts: Vec<_> = rank.iter().copied().filter(|&part| !terms.is_const(part)).collect();
    parts.dedup();
    if parts.is_empty() { vec![terms.int(0)] } else { parts }
}

fn ranking(
    subject: &Subject,
    head: LocationId,
    rank: &[Term],
    shape: RankShape,
    last: LastStep,
    for_plots: &Budget,
) -> Proof {
    let (location, terms) = (&subject.system[head], subject.system.terms());
    let parts = deciding_parts(&subject.system, rank);
    let shape = match (shape, parts.len()) {
        _ if parts.iter().any(|&part| terms.op(part) == Op::Ite) => RankShape::Piecewise,
        (_, 1) => RankShape::Linear,
        (RankShape::Multiphase, _) => shape,
        _ => RankShape::Lexicographic,
    };
    let show = |&term: &Term| {
        let text = subject.system.show(head, term);
        let is_variable = location.vars.iter().any(|var| var.number(terms) == Some(term));
        match terms.operands_of(Op::UnsignedToInt, term).filter(|_| !is_variable) {
            Some([bits, ..]) => format!("(uint{}_t)({text})", terms.width(bits)),
            None => text,
        }
    };
    Proof::Ranking {
        shape,
        parts: parts.iter().map(show).collect(),
        spares_last: last == LastStep::Spared,
        plot: if for_plots.left() > 0 {
            plot(subject, head, &parts, for_plots)
        } else {
            Vec::new()
        },
    }
}

/// The parts at each visit of a location, along a sample run of a good length.
fn plot(subject: &Subject, id: LocationId, parts: &[Term], budget: &Budget) -> Vec<Vec<f64>> {
    let (system, mut sampler) = (&subject.system, Sampler::new(&subject.vocabularies));
    let budget = budget.portion(UNITS_FOR_A_PLOT);
    let mut sample = || {
        let mut rows: Vec<Vec<f64>> = Vec::new();
        sampler.recipe(system, &budget).play(
            system,
            limits::ROUNDS_PLOTTED * system.locations.len().min(20),
            &budget,
            |_, run| {
                if run.at == id && rows.len() <= limits::ROUNDS_PLOTTED {
                    let mut values = run.evaluator();
                    rows.push(
                        parts
                            .iter()
                            .map(|&part| {
                                values.value(part).integer(0, true).to_f64().unwrap_or(0.0)
                            })
                            .collect(),
                    );
                }
            },
        );
        rows
    };
    let mut best = Vec::new();
    for _ in 0..RUNS_FOR_A_PLOT {
        best = std::cmp::max_by_key(sample(), best, Vec::len);
        if best.len() >= ROUNDS_WORTH_PLOTTING {
            break;
        }
    }
    (0..parts.len()).map(|at| best.iter().map(|row| row[at]).collect()).collect()
}
