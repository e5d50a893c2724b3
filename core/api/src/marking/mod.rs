//! Marks an answer by what it means, with the engines that the benches use.

mod program;

use crate::Runnable;
use stepcheck_protocol::bdds::{self, Bdds};
use stepcheck_protocol::bugs::{self, Bugs};
use stepcheck_protocol::course::{Exercise, Mark, Task};
use stepcheck_protocol::games::{self, Games, Winner};
use stepcheck_protocol::loops::{self, Claim, ClaimKind, Judgement, Loops};
use stepcheck_protocol::models::{self, Models};
use stepcheck_protocol::{Deadline, Engine, IntModel, Kind, Watch};

/// The reason why an answer is not right.
type Marked = Result<(), Mark>;

pub fn mark(exercise: &Exercise, answer: &str, deadline: &Deadline) -> Mark {
    let marker = Marker { exercise, deadline };
    let marked = match &exercise.task {
        Task::Hang => marker.hang(answer),
        Task::Fail => marker.fail(answer),
        _ if answer.trim().is_empty() => Err(Mark::NoAnswer),
        Task::Repair { model, least, most } => marker.repair(answer, model, *least..=*most),
        Task::Rank { ints } => marker.claim(answer, ClaimKind::Ranking, *ints),
        Task::Recur { ints } => marker.claim(answer, ClaimKind::RecurrentSet, *ints),
        Task::LeastBound => marker.least_bound(answer),
        Task::Formula { model } => marker.formula(answer, model),
        Task::WinningMove => marker.winning_move(answer),
        Task::Order { nodes } => marker.order(answer, *nodes),
    };
    marked.err().unwrap_or(Mark::Right)
}

fn require(holds: Option<bool>, otherwise: Mark) -> Marked {
    holds.ok_or(Mark::Undecided)?.then_some(()).ok_or(otherwise)
}

struct Marker<'a> {
    exercise: &'a Exercise,
    deadline: &'a Deadline,
}

impl Marker<'_> {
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

    fn formula(&self, answer: &str, model: &str) -> Marked {
        let holds = |formula: &str| match self.exercise.scene.bench {
            Kind::Games => Ok(self
                .analyse::<Games>(
                    &games::Request { source: formula.into(), ..self.request::<Games>()? },
                    Mark::Game,
                )?
                .solution
                .holds),
            _ => {
                let report = self.analyse::<Models>(
                    &models::Request { formula: formula.into(), ..self.request::<Models>()? },
                    Mark::Model,
                )?;
                Ok(report.verdicts.last().and_then(|verdict| verdict.holds.ok()))
            }
        };
        if self.exercise.scene.bench == Kind::Bdds {
            let request = bdds::Request {
                source: answer.into(),
                other: model.into(),
                task: bdds::Task::Compare,
                ..Default::default()
            };
            let summary = self.analyse::<Bdds>(&request, Mark::Bdd)?.result.ok();
            return require(
                summary.map(|summary| summary.finding == bdds::Finding::Equivalent),
                Mark::NotEquivalent,
            );
        }
        // On its own first: an answer with a stray bracket must not rewrite the formula below.
        holds(answer)?;
        require(holds(&format!("AG (({answer}\n) <-> ({model}\n))"))?, Mark::NotEquivalent)
    }

    fn winning_move(&self, answer: &str) -> Marked {
        let mut request = games::Request {
            source: games::Request::default().source,
            persevere: true,
            ..self.request::<Games>()?
        };
        let mover = request.setup.record().map_err(|_| Mark::BadExercise)?.state.turn;
        request.setup.moves.push(answer.trim().into());
        let winner = self.analyse::<Games>(&request, Mark::Game)?.solution.value.winner;
        require(
            (winner != Winner::Unknown).then_some(winner == Winner::of(mover)),
            Mark::NotWinning,
        )
    }

    fn order(&self, answer: &str, most: u32) -> Marked {
        let names =
            answer.split(|letter: char| letter.is_whitespace() || ",，、<".contains(letter));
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
