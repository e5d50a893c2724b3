//! Every proof that the page shows for a loop is accepted when a student types it back.

use crate::{after_looks, random, request, rounds};
use fastrand::Rng;
use std::fs;
use stepcheck_loops::LoopsEngine;
use stepcheck_protocol::loops::{Answer, Claim, ClaimKind, Proof, Query, Request, Verdict};
use stepcheck_protocol::{Deadline, Engine, IntModel, Span, Watch};

/// The ranking functions or the recurrent set of a verdict, each with the head of its loop.
fn proofs(verdict: &Verdict) -> Vec<(Span, ClaimKind, String)> {
    match verdict {
        Verdict::Diverges(run) => run
            .recurrent_set
            .iter()
            .map(|set| (run.span, ClaimKind::RecurrentSet, set.clone()))
            .collect(),
        Verdict::Terminates(loops) => {
            let ranked = loops.iter().filter_map(|each| match &each.proof {
                Proof::Ranking { parts, .. } => {
                    Some((each.span, ClaimKind::Ranking, parts.join(", ")))
                }
                Proof::Unwound { .. } => None,
            });
            ranked.collect()
        }
        Verdict::Unknown(_) => Vec::new(),
    }
}

/// Types back the proofs of each program, of which there must be at least `fewest`.
fn type_back(requests: impl Iterator<Item = Request>, looks: u32, fewest: usize) {
    let (mut count, mut failures) = (0, Vec::new());
    for request in requests {
        let mut engine = LoopsEngine::start(&request).unwrap();
        let report = engine.finish(&mut Watch::silent(after_looks(looks)));
        let heads = engine.loop_heads();
        for (ints, verdict) in
            [(IntModel::Ideal, report.ideal), (IntModel::Machine, report.machine)]
        {
            for (span, kind, text) in proofs(&verdict) {
                // The other proofs are about recursion.
                let Some(focus) = heads.iter().position(|&head| head == span) else { continue };
                let claim = Claim { kind, text, ints, focus: focus as u32 };
                count += 1;
                match engine.answer(&Query::Check(claim.clone()), &Deadline::never()) {
                    Answer::Check(judgement) if judgement.is_proof() => {}
                    answer => {
                        failures.push(format!("{claim:?}\n{answer:?}\n{}", request.program.source))
                    }
                }
            }
        }
    }
    assert!(failures.is_empty(), "{} of {count}:\n{}", failures.len(), failures.join("\n\n"));
    assert!(count >= fewest, "{count}");
}

fn texts_in(folder: &str) -> impl Iterator<Item = String> {
    let files = fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
}

#[test]
fn those_of_the_gallery() {
    let request = |text: String| {
        let mut example: toml::Table = text.parse().unwrap();
        example.remove("request").unwrap().try_into().unwrap()
    };
    type_back(texts_in("../../static/examples/loops").map(request), 1_000, 20);
}

#[test]
fn those_of_the_test_programs() {
    type_back(texts_in("tests/loops/programs").map(|source| request(&source)), 600, 60);
}

#[test]
fn those_of_random_programs() {
    let program = |seed| {
        let generate = [random::mixed::program, random::lists::program][seed as usize % 2];
        let body = generate(&mut Rng::with_seed(seed));
        request(&format!("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n{body}"))
    };
    type_back((0..40 * rounds()).map(program), 200, 20);
}
