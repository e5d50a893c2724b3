//! Induction with inferred invariants, for what unwinding leaves open.
//!
//! The program becomes a transition system, with a location for each loop and recursion that
//! unwinding did not finish. Ever finer invariants are looked for, by templates and then by predicate
//! refinement, until they rule out every fault; k-induction is tried with them too. Only what the
//! checker accepts counts as proved.

use crate::decide::Decided;
use crate::limits;
use crate::task::Task;
use std::collections::BTreeSet;
use stepcheck_c::ir::CheckKind;
use stepcheck_check::{SafetyProof, Script};
use stepcheck_invariants::{Known, Level};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::bugs::{Induction, Progress, Status};
use stepcheck_protocol::loops::Assumptions;
use stepcheck_protocol::{Budget, Span, Watch};
use stepcheck_prove::{certify, describe, is_inductive, suggest_invariants};
use stepcheck_solver::Term;
use stepcheck_system::{CutPoints, Fault, LocationId, System, Walker};

/// An attempt at a proof.
pub struct Prover {
    system: System,
    proof: SafetyProof,
    /// The properties that unwinding left open, and those of them that are not yet ruled out.
    wanted: BTreeSet<u32>,
    open: BTreeSet<u32>,
    /// Whether the invariants keep every run away from what is not modelled.
    avoids_gaps: bool,
}

/// What a fault counts against.
enum Blame {
    Properties(Vec<u32>),
    /// Its check is off.
    Nothing,
    /// It should be reported, but there is no property for it. No proof gets past it.
    Everything,
}

fn blame(task: &Task, kind: CheckKind, span: Span) -> Blame {
    let properties = &task.properties;
    match properties.find(span, kind) {
        // An arbitrary state does not say where its blocks were allocated.
        _ if kind == CheckKind::Leak => {
            let leaks = properties.ids().filter(|&id| properties[id].kind == CheckKind::Leak);
            Blame::Properties(leaks.map(|id| id.0).collect())
        }
        Some(id) => Blame::Properties(vec![id.0]),
        None if !task.request.checks.reports(kind) => Blame::Nothing,
        None => Blame::Everything,
    }
}

/// Whether a proof of the `properties` must rule out a fault.
fn bears_on(task: &Task, fault: &Fault, properties: &BTreeSet<u32>) -> bool {
    is_claimed(task, fault.kind, fault.span, properties)
}

fn is_claimed(task: &Task, kind: CheckKind, span: Span, properties: &BTreeSet<u32>) -> bool {
    match blame(task, kind, span) {
        Blame::Properties(own) => own.iter().any(|id| properties.contains(id)),
        Blame::Nothing => false,
        Blame::Everything => true,
    }
}

impl Prover {
    /// `None` if the transition system is too large.
    pub fn search(task: &Task, base: &Decided, watch: &mut Watch<Progress>) -> Option<Self> {
        watch.emit(|| Progress { inducting: true, ..Progress::default() });
        let (request, budget) =
            (&task.request, Budget::new(limits::SYSTEM_WORK, watch.deadline.clone()));
        let assumptions = Assumptions {
            reads_succeed: request.reads_succeed,
            moderate_values: request.ordinary_inputs,
        };
        let walker = Walker::for_safety(task.symex(true), assumptions);
        let cut_points = CutPoints::Only {
            chosen: base.unfinished.iter().copied().collect(),
            bound: base.bound,
        };
        let system = System::cut_at(cut_points, walker.into(), &budget).ok()?;
        let wanted =
            task.properties.ids().filter(|id| base.statuses[id.index()] == Status::Bounded);
        let wanted: BTreeSet<u32> = wanted.map(|id| id.0).collect();
        let proof = SafetyProof { invariants: vec![Vec::new(); system.locations.len()], k: 0 };
        let mut prover = Self { system, proof, open: wanted.clone(), wanted, avoids_gaps: false };
        prover.sift(task, &budget.afresh(limits::SIFTING_WORK / 40));

        let (mut known, mut may_deepen) = (Known::nothing(&prover.system), true);
        for (level, work) in limits::INVARIANT_LEVELS {
            if prover.is_done() {
                break;
            } else if level == Level::Unset && !task.program.tracks_unset() {
                continue;
            }
            let outcome = known.try_templates(&prover.system, level, &budget.afresh(work));
            prover.proof.invariants.clone_from(&known.invariants);
            let is_news = outcome == Ok(true) || matches!(level, Level::Guesses | Level::Unset);
            if is_news {
                prover.sift(task, &budget.afresh(limits::SIFTING_WORK));
            }
            if level == Level::Tables {
                continue;
            }
            // Finer facts about numbers do not help with the shape of the heap.
            if !prover.avoids_gaps {
                return None;
            }
            let has_more_guesses = level == Level::Guesses && task.program.tracks_unset();
            for k in limits::INDUCTION_DEPTHS {
                if !prover.is_done() && may_deepen && is_news && !has_more_guesses {
                    watch.emit(|| Progress { bound: k, inducting: true, ..Progress::default() });
                    may_deepen = prover.try_depth(task, k, &budget.afresh(limits::INDUCTION_WORK));
                }
            }
        }
        if !prover.is_done() {
            prover.refine(task, known, &budget);
        }
        prover.certify(task, &budget).then_some(prover)
    }

    /// Tries predicate refinement on all the open properties at once.
    fn refine(&mut self, task: &Task, mut known: Known, budget: &Budget) {
        let claimed = |kind, span| is_claimed(task, kind, span, &self.open);
        let share = || budget.afresh(limits::REFINEMENT_WORK);
        if let Some(facts) = suggest_invariants(&self.system, &claimed, &share())
            && known.try_facts(&self.system, facts, &share()) == Ok(true)
        {
            self.proof.invariants = known.invariants;
            self.sift(task, &budget.afresh(limits::SIFTING_WORK));
        }
    }

    fn is_done(&self) -> bool {
        self.avoids_gaps && self.open.is_empty()
    }

    fn proved(&self) -> BTreeSet<u32> {
        &self.wanted - &self.open
    }

    /// That a step from `id` meets a fault that bears on the `properties`.
    fn fails(&self, task: &Task, id: LocationId, properties: &BTreeSet<u32>) -> Term {
        let faults =
            self.system[id].faults.iter().filter(|fault| bears_on(task, fault, properties));
        self.system.terms().any(faults.map(|fault| fault.when))
    }

    /// Closes the properties that the invariants rule out. Each solution shows one that they do not.
    fn sift(&mut self, task: &Task, budget: &Budget) {
        let (system, terms, mut hopeful) = (&self.system, self.system.terms(), self.open.clone());
        for id in system.ids() {
            let mut decider = Decider::new(terms).bits_first(true);
            let mut check =
                |bad| decider.check(&system.given(id, &self.proof.invariants, &[bad]), budget);
            let gap = terms.or(system[id].gap, self.fails(task, id, &BTreeSet::new()));
            if !self.avoids_gaps && !check(gap).is_unsat() {
                return;
            }
            loop {
                let model = match check(self.fails(task, id, &hopeful)) {
                    Outcome::Unsat(_) => break,
                    Outcome::Sat(model) => Some(model),
                    Outcome::Unknown(_) => None,
                };
                let count = hopeful.len();
                if let Some(mut values) = model.as_ref().map(|model| model.evaluator(terms)) {
                    for fault in system[id].faults.iter().filter(|fault| values.holds(fault.when)) {
                        if let Blame::Properties(own) = blame(task, fault.kind, fault.span) {
                            hopeful.retain(|id| !own.contains(id));
                        }
                    }
                }
                if hopeful.len() == count {
                    hopeful.clear();
                    break;
                }
            }
        }
        (self.avoids_gaps, self.open) = (true, &self.open - &hopeful);
    }

    /// Closes all the open properties by k-induction, or none. Says whether a larger k is worth a try.
    fn try_depth(&mut self, task: &Task, k: u32, budget: &Budget) -> bool {
        let proof = SafetyProof { k, ..self.proof.clone() };
        let claimed = |fault: &Fault| bears_on(task, fault, &self.open);
        let answer = is_inductive(&self.system, &proof, &claimed, budget);
        if answer == Some(true) {
            (self.proof, self.open) = (proof, BTreeSet::new());
        }
        answer == Some(false)
    }

    /// Has the checker accept the proof, with no more invariants than it needs.
    fn certify(&mut self, task: &Task, budget: &Budget) -> bool {
        let proved = self.proved();
        if proved.is_empty() && !self.is_done() {
            return true;
        }
        let claimed = |fault: &Fault| bears_on(task, fault, &proved);
        let Some(proof) = certify(&self.system, &self.proof, &claimed, budget) else {
            return false;
        };
        // An attempt that leaves something open shows all that it found.
        if self.is_done() {
            self.proof = proof;
        }
        true
    }

    /// The obligations that the checker has discharged.
    pub fn script(&self, task: &Task) -> Option<Script> {
        let (proved, mut script) = (self.proved(), Script::default());
        let claimed = |fault: &Fault| bears_on(task, fault, &proved);
        let obligations = self.proof.obligations(&self.system, &claimed).ok()?;
        script.add_all(&self.system, &obligations, &task.request.program.source);
        Some(script)
    }

    pub fn describe(&self) -> Induction {
        let most = if self.is_done() { usize::MAX } else { limits::SHOWN_INVARIANTS };
        Induction {
            k: self.proof.k,
            loops: describe(&self.system, &self.proof.invariants, most),
            proved: self.proved().into_iter().collect(),
            open: self.open.iter().copied().collect(),
        }
    }
}
