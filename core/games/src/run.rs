//! Takes a request from its opening to its report, one slice of one phase at a time.
//!
//! A game is searched, or built and then solved, or both. A listener is sent the winner as soon as
//! any method knows it, and the rounds of the arena that is on show.

use crate::explicit::Automaton;
use crate::plan::Plan;
use crate::search::{LifeStudy, Prover};
use crate::study::{Study, study};
use crate::symbolic::{Reach, Symbolic};
use crate::{atoms, count, limits};
use stepcheck_board::{Bits, Goal, Record};
use stepcheck_protocol::fixpoint::{Equation, Stop};
use stepcheck_protocol::games::{Event, Method, Report, Solution, Value, Winner};
use stepcheck_protocol::{Deadline, Watch};

/// A run whose width of board is forgotten.
pub trait Progress {
    fn advance(&mut self, watch: &mut Watch<Event>) -> Option<Report>;
    fn study(&self) -> Option<&dyn Study>;
}

pub struct Run<B> {
    plan: Plan,
    phase: Phase<B>,
    study: Option<Box<dyn Study>>,
    solved: bool,
    /// The game is to be built, whatever a search finds.
    builds: bool,
    report: Report,
}

enum Phase<B> {
    Open,
    Search(Prover),
    /// The winner is known, and a line of best play is wanted.
    Line(Prover),
    Life(Prover, Box<LifeStudy>),
    /// A short search for the value of each move. The one in hand is given up at this much work.
    Hints(Prover, u64),
    Begin,
    Build(Box<Automaton<B>>),
    Reach(Box<Reach>),
    Rounds,
    Solve,
    Margins,
    Count,
    Done,
}

impl<B: Bits> Progress for Run<B> {
    fn advance(&mut self, watch: &mut Watch<Event>) -> Option<Report> {
        let phase = std::mem::replace(&mut self.phase, Phase::Done);
        let (building, counting) =
            (matches!(phase, Phase::Build(_)), matches!(phase, Phase::Count));
        self.phase = self.work(phase, watch).unwrap_or_else(|stop| {
            self.report.stop = Some(stop);
            match stop {
                Stop::OutOfNodes if building && self.plan.is_explicit() => {
                    self.builds = false;
                    self.search()
                }
                _ if counting => Phase::Done,
                _ => Phase::Count,
            }
        });
        matches!(self.phase, Phase::Done).then(|| self.report.clone())
    }

    fn study(&self) -> Option<&dyn Study> {
        self.study.as_deref()
    }
}

impl<B: Bits> Run<B> {
    pub fn new(plan: Plan, may_search: bool) -> Self {
        let phase = if may_search { Phase::Open } else { Phase::Begin };
        Self { plan, phase, study: None, solved: false, builds: true, report: Report::default() }
    }

    fn work(&mut self, phase: Phase<B>, watch: &mut Watch<Event>) -> Result<Phase<B>, Stop> {
        let Plan { request, record, formula } = &self.plan;
        let (explain, deadline) =
            (request.explain || watch.is_listening(), &watch.deadline.clone());
        Ok(match phase {
            Phase::Open => self.open(explain, watch)?,
            Phase::Search(prover) => self.prove(prover, explain, watch)?,
            Phase::Line(prover) => self.line(prover, watch)?,
            Phase::Life(mut prover, mut study) => {
                let is_news = study.advance(&mut prover, deadline)?;
                self.report.life.clone_from(&study.life);
                match study.life.as_ref().filter(|_| is_news) {
                    Some(life) => watch.emit(|| Event::Life(life.clone().into())),
                    None => watch.emit(|| Event::Progress(prover.visited())),
                }
                if study.is_done() {
                    self.after_life(prover, explain)
                } else {
                    Phase::Life(prover, study)
                }
            }
            Phase::Hints(prover, limit) => self.hint(prover, limit, deadline)?,
            Phase::Begin if request.method == Method::Bdd => {
                Phase::Reach(Reach::new(record, deadline)?.into())
            }
            Phase::Begin => {
                let automaton =
                    self.plan.automaton(atoms::named_points(formula), &|_| request.symmetry);
                Phase::Build(automaton.into())
            }
            Phase::Build(mut automaton) => match automaton.grow(deadline)? {
                true => self.built(*automaton, watch)?,
                false => {
                    watch.emit(|| Event::Progress(automaton.len() as u64));
                    Phase::Build(automaton)
                }
            },
            Phase::Reach(mut reach) => match reach.grow(deadline)? {
                true => self.reached(*reach, watch)?,
                false => {
                    watch.emit(|| Event::Progress(reach.found()));
                    Phase::Reach(reach)
                }
            },
            Phase::Rounds => self.round(watch)?,
            Phase::Solve => self.solve(explain, watch)?,
            Phase::Margins => {
                let study = self.study.as_mut().ok_or(Stop::Unsupported)?;
                self.report.solution.margins = study.margins(deadline)?;
                if self.report.solution.margins.is_none() {
                    Phase::Margins
                } else {
                    self.confirm(watch)?
                }
            }
            Phase::Count if request.count => {
                // Counting may need the room, and only a listener asks about the rounds.
                self.study.take_if(|_| !watch.is_listening());
                count::complete::<B>(&self.plan, &mut self.report, deadline)
                    .map(|()| Phase::Done)?
            }
            Phase::Count | Phase::Done => Phase::Done,
        })
    }

    fn open(&mut self, explain: bool, watch: &mut Watch<Event>) -> Result<Phase<B>, Stop> {
        let Plan { request, record, .. } = &self.plan;
        watch.emit(|| Event::Opening(self.plan.opening().into()));
        if record.is_too_large() {
            return Err(Stop::OutOfNodes);
        }
        self.builds = self.plan.is_worth_building(explain);
        let is_urgent = watch.is_listening() || !request.explain && !request.count;
        let is_auto = request.method == Method::Auto && self.plan.is_searchable();
        let glances = is_auto && is_urgent && self.plan.estimate() > limits::GLANCE_STATES;
        // Only the search tells a ko or a seki.
        let is_problem = record.rules.stake().is_some() && (explain || is_auto);
        Ok(match self.builds {
            _ if glances || is_problem => self.search(),
            true => Phase::Begin,
            false if self.plan.is_explicit() => self.search(),
            false => Phase::Done,
        })
    }

    fn search(&self) -> Phase<B> {
        Phase::Search(Prover::new::<B>(&self.plan.record))
    }

    /// Gives out the winner, ahead of the rest of the solution.
    fn announce(&mut self, value: Value, searched: bool, watch: &mut Watch<Event>) {
        let claimant = self.plan.claimant().filter(|_| value.winner != Winner::Unknown);
        let holds = claimant.map(|side| value.winner == Winner::of(side));
        self.report.solution = Solution { value, holds, searched, ..Solution::default() };
        if value.winner != Winner::Unknown {
            watch.emit(|| Event::Solved(self.report.solution.clone().into()));
        }
    }

    fn prove(
        &mut self,
        mut prover: Prover,
        explain: bool,
        watch: &mut Watch<Event>,
    ) -> Result<Phase<B>, Stop> {
        let found = prover.slice(&watch.deadline, |prover| prover.winner(&self.plan.record.state));
        (self.report.cost, self.report.solution.searched) = (prover.cost(), true);
        let Some(winner) = found? else {
            watch.emit(|| Event::Progress(prover.visited()));
            let is_over = self.plan.is_brief() && prover.work() > limits::BRIEF_WORK;
            return Ok(if is_over { Phase::Count } else { Phase::Search(prover) });
        };
        self.announce(Value { winner, moves: None }, true, watch);
        if !self.builds {
            self.report.stop = self.plan.claimant().is_none().then_some(Stop::Unsupported);
        }
        Ok(if explain { Phase::Line(prover) } else { self.after_line(prover, false) })
    }

    /// Gives out a move to play, ahead of the values of the others.
    fn line(&mut self, mut prover: Prover, watch: &mut Watch<Event>) -> Result<Phase<B>, Stop> {
        let (state, solution) = (&self.plan.record.state, &mut self.report.solution);
        let found = prover.slice(&watch.deadline, |it| it.line(state, solution.value.winner))?;
        let Some(line) = found else { return Ok(Phase::Line(prover)) };
        solution.line = line;
        watch.emit(|| Event::Solved(solution.clone().into()));
        Ok(self.after_line(prover, true))
    }

    fn after_line(&self, prover: Prover, explain: bool) -> Phase<B> {
        let Plan { request, record, .. } = &self.plan;
        match record.rules.stake() {
            Some((_, defender)) => Phase::Life(
                prover,
                LifeStudy::new(&request.setup, record, defender, explain).into(),
            ),
            None => self.after_life(prover, explain),
        }
    }

    fn after_life(&self, prover: Prover, explain: bool) -> Phase<B> {
        let is_answered = self.plan.is_searchable() && !self.plan.request.count;
        match (self.builds, explain) {
            (true, false) if is_answered => Phase::Count,
            (true, _) => Phase::Begin,
            (false, true) => {
                let limit = prover.work() + limits::HINT_WORK;
                Phase::Hints(prover, limit)
            }
            (false, false) => Phase::Count,
        }
    }

    /// Values one more move, as far as a little work can.
    fn hint(
        &mut self,
        mut prover: Prover,
        limit: u64,
        deadline: &Deadline,
    ) -> Result<Phase<B>, Stop> {
        let (Record { rules, state, .. }, solution) =
            (&self.plan.record, &mut self.report.solution);
        let Some(&(choice, next)) = rules.moves(state).get(solution.moves.len()) else {
            return Ok(Phase::Count);
        };
        let winner = prover.slice(deadline, |prover| prover.winner(&next))?;
        if winner.is_none() && prover.work() < limit {
            return Ok(Phase::Hints(prover, limit));
        }
        solution.moves.push((choice, Value { winner: winner.unwrap_or_default(), moves: None }));
        Ok(self.after_life(prover, true))
    }

    fn built(
        &mut self,
        automaton: Automaton<B>,
        watch: &mut Watch<Event>,
    ) -> Result<Phase<B>, Stop> {
        let Plan { request, record, formula } = &self.plan;
        if request.count {
            count::from_automaton(&self.plan, &automaton, &mut self.report);
        }
        let study = match request.method {
            Method::Quotient => {
                study(Symbolic::of_automaton(automaton, &watch.deadline)?, record, formula)
            }
            _ => study(automaton, record, formula),
        };
        Ok(self.take_up(study, watch.is_listening() && !self.shows_bdds_instead(), watch))
    }

    fn reached(&mut self, reach: Reach, watch: &mut Watch<Event>) -> Result<Phase<B>, Stop> {
        let Plan { request, record, formula } = &self.plan;
        let game = reach.into_game(&record.state)?;
        if request.count && !self.solved {
            self.report.states = Some(game.states().to_string());
            self.report.classes = game.classes(record)?.map(|count| count.to_string());
        }
        Ok(self.take_up(study(game, record, formula), watch.is_listening(), watch))
    }

    fn take_up(
        &mut self,
        study: Box<dyn Study>,
        shown: bool,
        watch: &mut Watch<Event>,
    ) -> Phase<B> {
        let study = self.study.insert(study);
        if shown {
            watch.emit(|| Event::Arena(study.describe()));
        }
        if shown { Phase::Rounds } else { Phase::Solve }
    }

    /// On a small board the automaton gives the answer, and BDDs then confirm it in view.
    fn shows_bdds_instead(&self) -> bool {
        self.plan.request.method == Method::Auto && self.plan.estimate() <= limits::BDD_STATES
    }

    fn confirm(&self, watch: &Watch<Event>) -> Result<Phase<B>, Stop> {
        Ok(match watch.is_listening() && self.shows_bdds_instead() {
            true => Phase::Reach(Reach::new(&self.plan.record, &watch.deadline)?.into()),
            false => Phase::Count,
        })
    }

    fn round(&mut self, watch: &mut Watch<Event>) -> Result<Phase<B>, Stop> {
        let study = self.study.as_mut().ok_or(Stop::Unsupported)?;
        let Some(round) = study.round(&watch.deadline)? else {
            if !self.solved {
                self.report.solution.holds = study.holds();
                return Ok(Phase::Solve);
            }
            self.report.confirmed = study.holds() == self.report.solution.holds;
            return if self.report.confirmed { Ok(Phase::Count) } else { Err(self.disagreement()) };
        };
        let is_news = self.report.solution.value.winner == Winner::Unknown;
        let joined = is_news && round.equation == Equation::Reach && round.covers_initial;
        let won = self.plan.claimant().filter(|_| joined).map(|side| (side, round.round));
        watch.emit(|| Event::Round(round));
        if let Some((side, moves)) = won {
            self.announce(Value { winner: Winner::of(side), moves: Some(moves) }, false, watch);
        }
        Ok(Phase::Rounds)
    }

    fn solve(&mut self, explain: bool, watch: &mut Watch<Event>) -> Result<Phase<B>, Stop> {
        let study = self.study.as_mut().ok_or(Stop::Unsupported)?;
        let solution = study.solve(explain, &watch.deadline);
        if solution != Ok(None) {
            self.report.cost = study.cost();
        }
        let Some(solution) = solution? else { return Ok(Phase::Solve) };
        if ![Winner::Unknown, solution.value.winner].contains(&self.report.solution.value.winner) {
            return Err(self.disagreement());
        }
        watch.emit(|| Event::Solved(solution.clone().into()));
        (self.report.solution, self.solved) = (solution, true);
        // These take several fixpoints more, so the answer does not wait for them.
        let has_margins = explain && matches!(self.plan.record.rules.goal, Goal::Area { .. });
        if has_margins { Ok(Phase::Margins) } else { self.confirm(watch) }
    }

    /// One method is wrong, and we cannot tell which.
    fn disagreement(&mut self) -> Stop {
        (self.report.solution, self.report.life) = (Solution::default(), None);
        Stop::Unsupported
    }
}
