//! A proof of termination, loop by loop.

use super::text::{show_at, show_parts};
use crate::limits;
use crate::prove::{Sampler, Subject};
use crate::source::{Source, place_of};
use num_traits::ToPrimitive;
use std::collections::BTreeMap;
use stepcheck_c::ir::{BlockId, FunctionId};
use stepcheck_check::{Argument, LastStep, LocationId, TerminationProof};
use stepcheck_linear::Effort;
use stepcheck_protocol::Deadline;
use stepcheck_protocol::loops::{LoopProof, Proof, RankShape};
use stepcheck_solver::{Op, Term};

/// Sample runs among which the one to plot is chosen.
const RUNS_FOR_A_PLOT: usize = 60;
const UNITS_FOR_A_PLOT: u64 = 10 * limits::UNITS_TO_POLISH;

pub fn unwound(source: &Source, visits: &BTreeMap<(FunctionId, BlockId), usize>) -> Vec<LoopProof> {
    let proof = |(&(function, block), &count): (&(FunctionId, BlockId), &usize)| {
        let span = source.head(place_of(function, block))?;
        let is_cut = block != BlockId(0) || count > 1;
        is_cut.then(|| LoopProof {
            span,
            proof: Proof::Unwound { rounds: count as u32 },
            invariants: Vec::new(),
        })
    };
    let mut proofs: Vec<_> = visits.iter().filter_map(proof).collect();
    proofs.sort_by_key(|proof| proof.span);
    proofs
}

pub fn ranked(
    source: &Source,
    subject: &Subject,
    proof: &TerminationProof,
    shapes: &[RankShape],
    with_plots: bool,
) -> Vec<LoopProof> {
    let (system, terms, mut proofs) = (&subject.system, subject.system.terms(), Vec::new());
    // One allowance for all the plots, so that a program of many loops is not held up by them.
    let for_plots = Effort::new(4 * UNITS_FOR_A_PLOT, Deadline::never());
    for ((cycle, argument), &shape) in system.cycles().iter().zip(&proof.arguments).zip(shapes) {
        for &id in cycle {
            let Some(span) = source.head(system[id].place) else { continue };
            let show = |&term: &Term| {
                let text = show_at(terms, &system[id], term);
                let is_variable = system[id].vars.iter().any(|var| var.number(terms) == Some(term));
                match terms.operands_of(Op::UnsignedToInt, term).filter(|_| !is_variable) {
                    Some([bits, ..]) => format!("(uint{}_t)({text})", terms.width(bits)),
                    None => text,
                }
            };
            let own = match argument {
                &Argument::Bounded(steps) => Proof::Unwound { rounds: steps as u32 },
                Argument::Ranking(ranks, last) => {
                    // Constants only order the heads of nested loops among themselves.
                    let mut parts: Vec<_> =
                        ranks[&id].iter().copied().filter(|&part| !terms.is_const(part)).collect();
                    if parts.is_empty() {
                        parts.clone_from(&ranks[&id]);
                    }
                    let shape = match (shape, parts.len()) {
                        _ if parts.iter().any(|&part| terms.op(part) == Op::Ite) => {
                            RankShape::Piecewise
                        }
                        (_, 1) => RankShape::Linear,
                        (RankShape::Multiphase, _) => shape,
                        _ => RankShape::Lexicographic,
                    };
                    let plot = if with_plots && for_plots.spend(1).is_ok() {
                        plot(subject, id, &parts, &for_plots)
                    } else {
                        Vec::new()
                    };
                    Proof::Ranking {
                        shape,
                        parts: parts.iter().map(show).collect(),
                        spares_last: *last == LastStep::Spared,
                        plot,
                    }
                }
            };
            let invariants =
                show_parts(terms, &system[id], terms.all(proof.invariants[id.0].iter().copied()));
            let each = LoopProof { span, proof: own, invariants };
            proofs.extend((!proofs.contains(&each)).then_some(each));
        }
    }
    proofs.sort_by_key(|proof| proof.span);
    proofs
}

/// The parts at each visit of a location, along a sample run of a good length.
fn plot(subject: &Subject, id: LocationId, parts: &[Term], effort: &Effort) -> Vec<Vec<f64>> {
    let (system, mut sampler) = (&subject.system, Sampler::new(&subject.vocabularies));
    let effort = effort.portion(UNITS_FOR_A_PLOT);
    let sample = |_| {
        let mut rows: Vec<Vec<f64>> = Vec::new();
        sampler.recipe(system, &effort).play(
            system,
            20 * limits::ROUNDS_PLOTTED,
            &effort,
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
    let rows = (0..RUNS_FOR_A_PLOT)
        .map(sample)
        .min_by_key(|rows| if rows.len() < 2 { usize::MAX } else { rows.len().abs_diff(14) });
    (0..parts.len()).map(|at| rows.iter().flatten().map(|row| row[at]).collect()).collect()
}
