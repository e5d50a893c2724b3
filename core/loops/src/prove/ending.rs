//! Builds proofs of termination in one view: invariants, and an argument for each cycle in turn.

use super::Subject;
use super::ranking::Search;
use super::regions::{Regions, split_options};
use super::samples::Recipe;
use std::rc::Rc;
use stepcheck_check::{
    Argument, LastStep, OpenLoops, TerminationProof, check_argument, fails_to_descend,
};
use stepcheck_invariants::{Goal, Houdini, Level, support};
use stepcheck_linear::Decider;
use stepcheck_protocol::loops::RankShape;
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::Term;
use stepcheck_symex::Gap;
use stepcheck_system::{Cycle, Edge, LocationId, Place};

/// The steps of each sample run that seed the invariants.
const SEED_STEPS: usize = 40;
/// The search for invariants gets its allowance once for so many locations.
const LOCATIONS_PER_ALLOWANCE: u64 = 4;

pub struct Attempt {
    pub subject: Rc<Subject>,
    /// Closed under every edge, and only ever added to.
    pub invariants: Vec<Vec<Term>>,
    /// For each cycle.
    progress: Vec<Progress>,
    /// Searches that failed with work to spare: the cycle, and how many invariants it had.
    fruitless: Vec<(usize, Regions, usize)>,
}

#[derive(Clone)]
enum Progress {
    Open,
    /// Not yet accepted by the checker.
    Argued(Argument, RankShape),
    Settled,
}

/// A proof that the checker has accepted.
#[derive(Clone)]
pub struct Certified {
    pub subject: Rc<Subject>,
    pub proof: TerminationProof,
    /// For each cycle.
    pub shapes: Vec<RankShape>,
}

/// Where invariants are looked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// In the open cycles, and the loops of the same function around them.
    Local,
    /// Wherever a run can be on its way to an open cycle or a gap.
    Upstream,
}

impl Attempt {
    pub fn new(subject: Rc<Subject>) -> Self {
        Self {
            invariants: vec![Vec::new(); subject.system.locations.len()],
            progress: vec![Progress::Open; subject.system.cycles.len()],
            fruitless: Vec::new(),
            subject,
        }
    }

    fn place(&self, cycle: usize) -> Place {
        self.subject.system[self.subject.system.cycles[cycle].head].place
    }

    pub fn leave_out_settled(&mut self, open_loops: &OpenLoops) {
        for at in 0..self.progress.len() {
            if !open_loops.is_open(self.place(at)) {
                self.progress[at] = Progress::Settled;
            }
        }
    }

    /// The positions of the cycles that have no argument yet.
    pub fn open(&self) -> Vec<usize> {
        (0..self.progress.len()).filter(|&at| matches!(self.progress[at], Progress::Open)).collect()
    }

    /// The cycles in which a run may never end.
    pub fn suspects(&self) -> Vec<Cycle> {
        self.open().into_iter().map(|at| self.subject.system.cycles[at].clone()).collect()
    }

    fn gapped(&self) -> impl Iterator<Item = LocationId> {
        self.subject.system.ids().filter(|&id| self.subject.system[id].gap != Term::FALSE)
    }

    /// What is not modelled, if every cycle has its argument.
    pub fn gap(&self) -> Option<Gap> {
        self.gapped().next().filter(|_| self.open().is_empty())?;
        self.subject.system.walker.symex.last_gap()
    }

    fn locations(&self, scope: Scope) -> Vec<LocationId> {
        let system = &self.subject.system;
        let mut is_in = vec![false; system.locations.len()];
        let mut pending: Vec<_> =
            self.suspects().into_iter().flat_map(|cycle| cycle.members).collect();
        if scope == Scope::Local {
            let function = |id: LocationId| system[id].place.function();
            for open in self.suspects() {
                let around = system.cycles.iter().filter(|cycle| cycle.contains(open.head));
                pending.extend(
                    around
                        .map(|cycle| cycle.head)
                        .filter(|&id| function(id) == function(open.head)),
                );
            }
        } else {
            pending.extend(self.gapped());
        }
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_in[id.0], true) && scope == Scope::Upstream {
                pending.extend(system.informants(id));
                pending.extend(
                    system
                        .edges()
                        .filter(|edge| edge.to == id)
                        .flat_map(|edge| system.informants(edge.from)),
                );
            }
        }
        system.ids().skip(1).filter(|id| is_in[id.0]).collect()
    }

    /// Says whether it found anything new.
    pub fn strengthen(
        &mut self,
        scope: Scope,
        level: Level,
        seeds: &[Recipe],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (system, ids) = (&self.subject.system, self.locations(scope));
        let budget =
            budget.afresh(budget.left() * (ids.len() as u64).div_ceil(LOCATIONS_PER_ALLOWANCE));
        let mut houdini =
            Houdini::new(system, &self.subject.vocabularies, &ids, level, self.invariants.clone());
        for recipe in seeds {
            recipe.play(system, SEED_STEPS, &budget.portion(budget.left() / 8), |_, run| {
                houdini.observe(run)
            });
        }
        houdini.strengthen(&mut self.invariants, &budget)
    }

    /// Each cycle gets the whole of the allowance.
    pub fn rank(&mut self, regions: Regions, budget: &Budget) -> Result<(), Stop> {
        let mut outcome = Ok(());
        for at in self.open() {
            let (system, cycle) = (&self.subject.system, &self.subject.system.cycles[at]);
            let informants = cycle.members.iter().flat_map(|&id| system.informants(id));
            let search = (at, regions, informants.map(|id| self.invariants[id.0].len()).sum());
            if self.fruitless.contains(&search) {
                continue;
            }
            match self.rank_one(cycle, regions, &budget.afresh(budget.left())) {
                Ok(Some(argued)) => self.progress[at] = argued,
                Ok(None) => self.fruitless.push(search),
                Err(stop) if regions == Regions::Whole => outcome = Err(stop),
                Err(stop) => return Err(stop),
            }
            if budget.deadline().passed() {
                return Err(Stop::Work);
            }
        }
        outcome
    }

    fn rank_one(
        &self,
        cycle: &Cycle,
        regions: Regions,
        budget: &Budget,
    ) -> Result<Option<Progress>, Stop> {
        let Subject { system, vocabularies, .. } = &*self.subject;
        // A function that falls in every round is the easier to explain.
        let lasts = match regions {
            Regions::Whole | Regions::ByTests => &[LastStep::Counted, LastStep::Spared][..],
            _ => &[LastStep::Spared],
        };
        let options = split_options(&self.subject, &cycle.members, regions);
        let (mut untried, mut outcome) = ((options.len() * lasts.len()) as u64, Ok(None));
        // Early options get most of the work, but the last must not be left with crumbs.
        let even_share = budget.left() / untried.max(1);
        for splits in &options {
            for &last in lasts {
                let search = Search {
                    system,
                    vocabularies,
                    invariants: &self.invariants,
                    cycle,
                    last,
                    splits,
                };
                let share = budget.afresh(even_share.max(budget.left() / untried.min(3)));
                let found = search.run(&share);
                _ = budget.spend(share.spent() as usize);
                match found {
                    Ok(Some((ranks, shape))) => {
                        return Ok(Some(Progress::Argued(Argument::Ranking(ranks, last), shape)));
                    }
                    Ok(None) => {}
                    Err(stop) => outcome = Err(stop),
                }
                untried -= 1;
            }
        }
        outcome
    }

    /// Each cycle gets the whole of the allowance.
    pub fn guess(
        &mut self,
        guesses: fn(&Subject, &Cycle) -> Vec<Argument>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (system, mut outcome) = (&self.subject.system, Ok(()));
        for at in self.open() {
            let budget = budget.afresh(budget.left());
            for guess in guesses(&self.subject, &system.cycles[at]) {
                let share = budget.portion(budget.left() / 3);
                if check_argument(system, &self.invariants, &system.cycles[at], &guess, &share)
                    .is_ok()
                {
                    self.progress[at] = Progress::Argued(guess, RankShape::Linear);
                    break;
                }
                outcome = outcome.and(share.spend(1));
            }
        }
        outcome
    }

    /// Whether the invariants keep every run away from what is not modelled.
    fn avoids_gaps(&self, budget: &Budget) -> bool {
        let system = &self.subject.system;
        self.gapped().all(|id| {
            Decider::new(system.terms())
                .refutes(&system.given(id, &self.invariants, &[system[id].gap]), budget)
        })
    }

    /// Has the checker strike out each place all of whose cycles are argued, with no more
    /// invariants than that needs. Ruling out the gaps may take `units`.
    pub fn certify(
        &mut self,
        open_loops: &mut OpenLoops,
        units: u64,
        budget: &Budget,
    ) -> Option<Certified> {
        let open: Vec<_> = self.open().into_iter().map(|at| self.place(at)).collect();
        let complete = |(at, progress): (usize, &Progress)| match progress {
            Progress::Argued(argument, shape) if !open.contains(&self.place(at)) => {
                (Some(argument.clone()), *shape)
            }
            _ => (None, RankShape::Linear),
        };
        let (arguments, shapes): (Vec<_>, Vec<_>) =
            self.progress.iter().enumerate().map(complete).unzip();
        let is_news =
            open_loops.is_blank() || open.is_empty() || arguments.iter().any(Option::is_some);
        if !is_news || !self.avoids_gaps(&budget.portion(units)) {
            return None;
        }
        let few = self.needed(&arguments, &budget.portion(budget.left() / 3));
        let proofs = few.into_iter().chain([self.invariants.clone()]);
        let proof = proofs
            .map(|invariants| TerminationProof { invariants, arguments: arguments.clone() })
            .find(|proof| {
                let share = budget.portion(budget.left() / 2);
                open_loops.admit(&self.subject.whole, proof, &share).is_ok()
            });
        for (progress, _) in
            self.progress.iter_mut().zip(&arguments).filter(|pair| pair.1.is_some())
        {
            *progress = if proof.is_some() { Progress::Settled } else { Progress::Open };
        }
        Some(Certified { subject: self.subject.clone(), proof: proof?, shapes })
    }

    fn needed(&self, arguments: &[Option<Argument>], budget: &Budget) -> Option<Vec<Vec<Term>>> {
        let system = &self.subject.system;
        if self.invariants.iter().all(Vec::is_empty) {
            return None;
        }
        let mut goals: Vec<Goal> = self.gapped().map(|id| (id, vec![system[id].gap])).collect();
        for (cycle, argument) in system.cycles.iter().zip(arguments) {
            let Some(argument) = argument else { continue };
            let Argument::Ranking(ranks, last) = argument else { return None };
            let goal = |edge: &Edge| {
                (edge.from, fails_to_descend(system, cycle, edge, ranks, *last).into())
            };
            goals.extend(system.edges_within(&cycle.members).map(goal));
        }
        let edges: Vec<_> = system.edges().map(|edge| (edge, Term::TRUE)).collect();
        support(system, &self.invariants, &edges, goals, budget)
    }
}
