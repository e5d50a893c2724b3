//! Marks an answer by what it means, with the engines that the benches use.

mod formula;
mod input;
mod life;
mod proof;
mod repair;

use crate::Runnable;
use stepcheck_c::{Options, ir::Program};
use stepcheck_protocol::bdds::{self, Bdds};
use stepcheck_protocol::bugs::{self, Bugs};
use stepcheck_protocol::course::{Exercise, Mark, Task, narrowed};
use stepcheck_protocol::games::{self, Games, Winner};
use stepcheck_protocol::loops::{self, Claim, ClaimKind, Judgement, Loops};
use stepcheck_protocol::proofs::Method;
use stepcheck_protocol::sat::{Problem, Sat};
use stepcheck_protocol::{Deadline, Engine, IntModel, Watch, c};

/// The mark of an answer that is not simply right.
type Marked = Result<(), Mark>;

pub fn mark(exercise: &Exercise, answer: &str, deadline: &Deadline) -> Mark {
    let marker = Marker { exercise, deadline };
    let narrow = narrowed(answer);
    let marked = match &exercise.task {
        // A program may be meant to read full-width characters, so they are tried as typed too.
        Task::Hang | Task::Fail if narrow != answer && marker.mark(answer).is_ok() => Ok(()),
        // What is C is for the compiler to say.
        Task::Repair { .. } => marker.mark(answer),
        _ => marker.mark(&narrow),
    };
    marked.err().unwrap_or(Mark::Right)
}

/// Marks a teacher's own answer. It is right only if the exercise is also worth setting: one that
/// cannot be passed by changing nothing, or by a constant.
pub fn vet(exercise: &Exercise, answer: &str, deadline: &Deadline) -> Mark {
    let marker = Marker { exercise, deadline };
    let passes = |answer| mark(exercise, answer, deadline).is_right() == Some(true);
    let vetted = match &exercise.task {
        Task::Repair { model, least, most } if !answer.trim().is_empty() => {
            marker.vet_repair(model, &(*least..=*most))
        }
        Task::LifeAndDeath if passes("pass") => Err(Mark::AlreadySettled),
        Task::Formula { .. } if passes("true") || passes("false") => Err(Mark::ConstantPasses),
        Task::Invariant { .. } | Task::Predicates { .. } if passes("1") => Err(Mark::NothingNeeded),
        _ => return mark(exercise, answer, deadline),
    };
    vetted.err().unwrap_or(Mark::Right)
}

fn compile(program: &c::Program) -> Result<Program, Mark> {
    let options = Options { every_statement: true, ..program.into() };
    stepcheck_c::compile(&program.source, &options).map_err(|error| Mark::C(error.fact))
}

fn require(holds: Option<bool>, otherwise: Mark) -> Marked {
    holds.ok_or(Mark::Undecided)?.then_some(()).ok_or(otherwise)
}

struct Marker<'a> {
    exercise: &'a Exercise,
    deadline: &'a Deadline,
}

impl Marker<'_> {
    fn mark(&self, answer: &str) -> Marked {
        match &self.exercise.task {
            Task::Hang => self.hang(answer),
            Task::Fail => self.fail(answer),
            _ if answer.trim().is_empty() => Err(Mark::NoAnswer),
            Task::Repair { model, least, most } => self.repair(answer, model, &(*least..=*most)),
            Task::Rank { ints } => self.claim(answer, ClaimKind::Ranking, *ints),
            Task::Recur { ints } => self.claim(answer, ClaimKind::RecurrentSet, *ints),
            Task::Invariant { ints } => self.proof(answer, Method::Invariants, *ints),
            Task::Predicates { ints } => self.proof(answer, Method::Predicates, *ints),
            Task::LeastBound => self.least_bound(answer),
            Task::Formula { model } => self.formula(answer, &narrowed(model)),
            Task::WinningMove => self.winning_move(answer),
            Task::LifeAndDeath => self.first_move(answer),
            Task::Order { nodes } => self.order(answer, *nodes),
            Task::Satisfy => stepcheck_sat::mark_model(&self.clauses()?, answer).map_err(Mark::Sat),
            &Task::Learn { conflict } => {
                let (problem, request) = (self.clauses()?, self.request::<Sat>()?);
                stepcheck_sat::mark_learnt_clause(&problem, &request, conflict, answer)
                    .map_err(Mark::Sat)
            }
        }
    }

    fn program(&self) -> Result<c::Program, Mark> {
        self.exercise.scene.program().map_err(|_| Mark::BadExercise)
    }

    fn clauses(&self) -> Result<Problem, Mark> {
        stepcheck_sat::read(&self.request::<Sat>()?.source).map_err(|_| Mark::BadExercise)
    }

    fn request<A: Runnable>(&self) -> Result<A::Request, Mark> {
        self.exercise.scene.request::<A>().map_err(|_| Mark::BadExercise)
    }

    fn analyse<A: Runnable>(
        &self,
        request: &A::Request,
        refused: fn(A::Refusal) -> Mark,
    ) -> Result<A::Report, Mark> {
        let mut engine = A::Engine::start(request).map_err(|refusal| refused(refusal.fact))?;
        Ok(engine.finish(&mut Watch::silent(self.deadline.clone())))
    }

    fn claim(&self, text: &str, kind: ClaimKind, ints: IntModel) -> Marked {
        let request = self.request::<Loops>()?;
        let mut engine =
            <Loops as Runnable>::Engine::start(&request).map_err(|_| Mark::BadExercise)?;
        let claim = Claim { kind, text: text.into(), ints, focus: request.focus.unwrap_or(0) };
        match engine.answer(&loops::Query::Check(claim), self.deadline) {
            loops::Answer::Check(judgement) if judgement != Judgement::Undecided => {
                require(Some(judgement.is_proof()), Mark::Claim(judgement))
            }
            _ => Err(Mark::Undecided),
        }
    }

    fn least_bound(&self, answer: &str) -> Marked {
        let (bound, request): (u32, _) =
            (answer.trim().parse().map_err(|_| Mark::NotANumber)?, self.request::<Bugs>()?);
        let shows_bug = |unwind| {
            let verdict = self
                .analyse::<Bugs>(
                    &bugs::Request { unwind: Some(unwind), prove: false, ..request.clone() },
                    |_| Mark::BadExercise,
                )?
                .verdict;
            Ok((verdict != bugs::Verdict::Unknown).then_some(verdict == bugs::Verdict::Unsafe))
        };
        require(shows_bug(bound)?, Mark::BoundTooLow)?;
        bound.checked_sub(1).map_or(Ok(()), |lower| {
            require(shows_bug(lower)?.map(|shown| !shown), Mark::BoundNotLeast)
        })
    }

    fn winning_move(&self, answer: &str) -> Marked {
        let mut request = games::Request {
            source: games::Request::default().source,
            persevere: true,
            ..self.request::<Games>()?
        };
        let mover = request.setup.record().map_err(|_| Mark::BadExercise)?.state.turn;
        request.setup.play(answer.trim().into());
        let winner = self.analyse::<Games>(&request, Mark::Game)?.solution.value.winner;
        require(
            (winner != Winner::Unknown).then_some(winner == Winner::of(mover)),
            Mark::NotWinning,
        )
    }

    fn order(&self, answer: &str, most: u32) -> Marked {
        let names = answer.split(|letter: char| letter.is_whitespace() || ",<".contains(letter));
        let order: Vec<String> = names.filter(|name| !name.is_empty()).map(Into::into).collect();
        let report = self.analyse::<Bdds>(
            &bdds::Request { order: order.clone(), ..self.request::<Bdds>()? },
            |_| Mark::BadExercise,
        )?;
        require(Some(report.variables == order), Mark::NotAnOrder { variables: report.variables })?;
        let nodes = report.result.map_err(|_| Mark::Undecided)?.nodes;
        require(Some(nodes <= most), Mark::TooManyNodes { nodes, most })
    }
}
