//! Chooses the method, and takes a request from its opening to its report.

use crate::atoms::{self, Atom};
use crate::explicit::{Automaton, Zobrist};
use crate::search;
use crate::study::{Study, study};
use crate::symbolic::{self, Symbolic};
use crate::{limits, opening};
use stepcheck_atl::formula::Resolved;
use stepcheck_board::{Bits, Goal, Record, Transform};
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{
    Answer, Event, Games, Method, Opening, Query, Refusal, Report, Request, Solution, Winner,
};
use stepcheck_protocol::{Deadline, Diagnostic, Engine, Watch};

pub struct GamesEngine {
    request: Request,
    record: Record,
    formula: Resolved<Atom>,
    phase: Phase,
    study: Option<Box<dyn Study>>,
    report: Report,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    Build,
    Solve,
    Search,
    /// Prepares the arena whose rounds are shown.
    Stage,
    Rounds,
    Count,
    Done,
}

impl Engine<Games> for GamesEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<Refusal>> {
        let record =
            request.setup.record().map_err(|error| Diagnostic::general(Refusal::Setup(error)))?;
        let formula = atoms::read(&request.source, &record.rules).map_err(
            |Diagnostic { span, fact, fixes }| Diagnostic {
                span,
                fact: Refusal::Formula(fact),
                fixes,
            },
        )?;
        Ok(Self {
            request: request.clone(),
            record,
            formula,
            phase: Phase::Open,
            study: None,
            report: Report::default(),
        })
    }

    fn advance(&mut self, watch: &mut Watch<Event>) -> Option<Report> {
        let narrow = self.record.rules.grid.size() <= u32::BITS as u8;
        let next = if narrow { self.work::<u32>(watch) } else { self.work::<u128>(watch) };
        self.phase = next.unwrap_or_else(|stop| {
            self.report.stop = Some(stop);
            match self.phase {
                Phase::Build if stop == Stop::OutOfNodes && self.is_explicit() => Phase::Search,
                Phase::Count => Phase::Done,
                _ => Phase::Count,
            }
        });
        (self.phase == Phase::Done).then(|| self.report.clone())
    }

    fn answer(&mut self, query: &Query, deadline: &Deadline) -> Answer {
        let answer = match query {
            &Query::Round { node, round, from } => {
                let study = self.study.as_ref();
                study
                    .and_then(|study| study.view(node, round, from, deadline))
                    .map(|view| Answer::Round(view.into()))
            }
            Query::Cost(request) => Self::start(request).ok().and_then(|mut engine| {
                engine.phase = Phase::Build;
                let report = engine.finish(&mut Watch::silent(deadline.clone()));
                report.stop.is_none().then_some(Answer::Cost(report.cost))
            }),
        };
        answer.unwrap_or(Answer::Unavailable)
    }
}

impl GamesEngine {
    fn work<B: Bits>(&mut self, watch: &mut Watch<Event>) -> Result<Phase, Stop> {
        let explain = self.request.explain || watch.is_listening();
        Ok(match self.phase {
            Phase::Open => {
                watch.emit(|| Event::Opening(self.opening().into()));
                let most = if explain {
                    limits::AUTOMATON_STATES
                } else {
                    limits::SILENT_AUTOMATON_STATES
                };
                // The proof search knows who wins, and no other formula.
                let searchable =
                    atoms::asks_for_win(&self.formula).is_some() && self.request.symmetry;
                match self.is_explicit() {
                    true if self.request.method == Method::Search => Phase::Search,
                    true if self.is_brief() || searchable && self.estimate() > most => {
                        Phase::Search
                    }
                    false if self.is_brief() => Phase::Done,
                    _ => Phase::Build,
                }
            }
            Phase::Build => {
                self.study = Some(self.build::<B>(self.request.method, watch)?);
                // BDDs are slow enough that their rounds should stream before the rest is worked out.
                if watch.is_listening() && !self.is_explicit() {
                    Phase::Stage
                } else {
                    Phase::Solve
                }
            }
            Phase::Solve => {
                let study = self.study.as_mut().ok_or(Stop::Unsupported)?;
                let solved = study.solve(explain, &mut self.report.solution, &watch.deadline);
                self.report.cost = study.cost();
                solved?;
                watch.emit(|| Event::Solved(self.report.solution.clone().into()));
                // These take several fixpoints more, so the answer does not wait for them.
                if explain && matches!(self.record.rules.goal, Goal::Area { .. }) {
                    self.report.solution.margins = Some(study.margins()?);
                }
                if watch.is_listening() && self.is_explicit() { Phase::Stage } else { Phase::Count }
            }
            Phase::Search => {
                let most = if self.is_brief() { limits::BRIEF_WORK } else { usize::MAX };
                let (solution, cost) = (&mut self.report.solution, &mut self.report.cost);
                search::solve::<B>(&self.record, most, explain, solution, cost, watch)?;
                let winner = solution.value.winner;
                let side = atoms::asks_for_win(&self.formula);
                solution.holds = side
                    .filter(|_| winner != Winner::Unknown)
                    .map(|side| winner == Winner::of(side));
                self.report.stop = side.is_none().then_some(Stop::Unsupported);
                Phase::Count
            }
            Phase::Stage => {
                if self.request.method == Method::Auto && self.estimate() <= limits::BDD_STATES {
                    self.study = Some(self.build::<B>(Method::Bdd, watch)?);
                }
                let study = self.study.as_ref().ok_or(Stop::Unsupported)?;
                watch.emit(|| Event::Arena(study.describe()));
                Phase::Rounds
            }
            Phase::Rounds => self.round(watch)?,
            Phase::Count | Phase::Done => {
                if self.request.count {
                    self.count::<B>(watch)?;
                }
                Phase::Done
            }
        })
    }

    fn round(&mut self, watch: &mut Watch<Event>) -> Result<Phase, Stop> {
        let explicit = self.is_explicit();
        let study = self.study.as_mut().ok_or(Stop::Unsupported)?;
        if let Some(round) = study.round(&watch.deadline)? {
            watch.emit(|| Event::Round(round));
            return Ok(Phase::Rounds);
        }
        if !explicit {
            self.report.solution.holds = study.holds();
            return Ok(Phase::Solve);
        }
        if study.holds() != self.report.solution.holds {
            // One engine is wrong, and we cannot tell which.
            self.report.solution = Solution::default();
            return Err(Stop::Unsupported);
        }
        self.report.confirmed = study.describe().symbolic;
        Ok(Phase::Count)
    }

    fn is_explicit(&self) -> bool {
        matches!(self.request.method, Method::Auto | Method::Explicit | Method::Search)
    }

    fn is_beyond_reach(&self) -> bool {
        self.estimate()
            > if self.is_explicit() { limits::REACH_STATES } else { limits::AUTOMATON_STATES }
    }

    fn is_brief(&self) -> bool {
        self.is_beyond_reach() && !self.request.persevere
    }

    /// Roughly how many states can be reached.
    fn estimate(&self) -> f64 {
        let Record { rules, state, .. } = &self.record;
        let (open, share) = match rules.goal {
            Goal::Line(_) => (rules.playable & !state.occupied(), 0.25),
            Goal::Area { .. } => (rules.playable, 4.0),
            // The game is over before the target's own points can be played on.
            Goal::Capture { target, defender } => {
                (rules.playable & !rules.grid.flood(u128::only(target), state.of(defender)), 4.0)
            }
        };
        if rules.outcome(state).is_some() {
            1.0
        } else {
            share * 3f64.powi(open.count_ones() as i32)
        }
    }

    /// Hashing under the symmetries that the formula allows and `wanted` keeps.
    fn zobrist<B: Bits>(&self, pinned: u128, wanted: impl Fn(&Transform<B>) -> bool) -> Zobrist<B> {
        let mut transforms = Transform::all(&self.record.rules.cast(), pinned.cast());
        let identity = transforms[0].symmetry;
        transforms.retain(|transform| transform.symmetry == identity || wanted(transform));
        Zobrist::new(transforms, self.record.rules.grid.size())
    }

    fn automaton<B: Bits>(
        &self,
        zobrist: Zobrist<B>,
        watch: &mut Watch<Event>,
    ) -> Result<Automaton<B>, Stop> {
        Automaton::build(self.record.rules.cast(), &self.record.state.cast(), zobrist, watch)
    }

    fn build<B: Bits>(
        &mut self,
        method: Method,
        watch: &mut Watch<Event>,
    ) -> Result<Box<dyn Study>, Stop> {
        let (record, formula) = (&self.record, &self.formula);
        if method == Method::Bdd {
            let game = Symbolic::of_board(record, watch)?;
            if self.request.count {
                (self.report.states, self.report.classes) = (
                    Some(game.states().to_string()),
                    game.classes(record)?.map(|count| count.to_string()),
                );
            }
            return Ok(study(game, record, formula));
        }
        let pinned = atoms::named_points(formula);
        let automaton =
            self.automaton(self.zobrist::<B>(pinned, |_| self.request.symmetry), watch)?;
        if self.request.count && self.request.symmetry && pinned == 0 {
            let start = record.state.cast();
            let closed = automaton
                .table
                .zobrist
                .transforms
                .iter()
                .all(|transform| transform.state(&start) == start);
            (self.report.states, self.report.classes) = (
                closed.then(|| automaton.unfolded_len().to_string()),
                Some(automaton.len().to_string()),
            );
        }
        Ok(match method {
            Method::Quotient => {
                study(Symbolic::of_automaton(automaton, &watch.deadline)?, record, formula)
            }
            _ => study(automaton, record, formula),
        })
    }

    /// Finds whichever counts building the arena did not.
    fn count<B: Bits>(&mut self, watch: &mut Watch<Event>) -> Result<(), Stop> {
        let (rules, start) = (&self.record.rules, self.record.state.cast::<B>());
        if rules.is_go() {
            self.report.legal_boards = Some(
                symbolic::legal_boards(rules.grid.width, rules.grid.height, &watch.deadline)?
                    .to_string(),
            );
        }
        if let Some(stop) = self.report.stop {
            return Err(stop);
        }
        if self.report.classes.is_none() {
            self.report.classes =
                Some(self.automaton(self.zobrist::<B>(0, |_| true), watch)?.len().to_string());
        }
        if self.report.states.is_none() {
            // The reachable states are whole orbits only under the position's own symmetries.
            let own = self.zobrist(0, |transform| transform.state(&start) == start);
            self.report.states = Some(self.automaton(own, watch)?.unfolded_len().to_string());
        }
        Ok(())
    }

    fn opening(&self) -> Opening {
        let zobrist = self.zobrist::<u128>(atoms::named_points(&self.formula), |_| true);
        let (orbit, representative) = opening::orbit(&zobrist, &self.record.state);
        Opening {
            formula: self.formula.formula.clone(),
            orbit,
            representative,
            folding: opening::folding(zobrist, &self.record.rules, &self.record.state),
            beyond_reach: self.is_beyond_reach(),
        }
    }
}
