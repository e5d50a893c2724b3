//! A request, read and sized up: which methods can answer it, and what they start from.

use crate::atoms::{self, Atom};
use crate::explicit::{Automaton, Zobrist};
use crate::{limits, opening};
use stepcheck_board::{Bits, Goal, Points, Record, Side, Transform};
use stepcheck_fixpoint::formula::Resolved;
use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::games::{Method, Opening, Refusal, Request};

pub struct Plan {
    pub request: Request,
    pub record: Record,
    pub formula: Resolved<Atom>,
}

impl Plan {
    pub fn read(request: &Request) -> Result<Self, Diagnostic<Refusal>> {
        let record =
            request.setup.record().map_err(|error| Diagnostic::general(Refusal::Setup(error)))?;
        let refuse = |Diagnostic { span, fact, fixes }| Diagnostic {
            span,
            fact: Refusal::Formula(fact),
            fixes,
        };
        let formula = atoms::read(&request.source, &record.rules).map_err(refuse)?;
        Ok(Self { request: request.clone(), record, formula })
    }

    pub fn is_explicit(&self) -> bool {
        matches!(self.request.method, Method::Auto | Method::Explicit | Method::Search)
    }

    /// The side whose forced win is all that is asked about, which is all that a search can tell.
    pub fn claimant(&self) -> Option<Side> {
        atoms::asks_for_win(&self.formula)
    }

    /// Whether the proof search can answer all that is asked.
    pub fn is_searchable(&self) -> bool {
        self.is_explicit() && self.claimant().is_some() && self.request.symmetry
    }

    fn is_beyond_reach(&self) -> bool {
        let most = match self.record.rules.stake() {
            Some(_) if self.is_searchable() => limits::SEARCH_STATES,
            _ if self.is_explicit() => limits::REACH_STATES,
            _ => limits::AUTOMATON_STATES,
        };
        self.estimate() > most
    }

    /// Whether to stop soon, and ask before going on.
    pub fn is_brief(&self) -> bool {
        let is_problem = self.record.rules.stake().is_some();
        let may_answer = self.is_searchable()
            && (is_problem
                || self.record.rules.is_go() && self.estimate() <= limits::SEARCH_STATES);
        self.is_beyond_reach() && !may_answer && !self.request.persevere
    }

    /// Whether to build the whole game, where a search could give the winner.
    pub fn is_worth_building(&self, explain: bool) -> bool {
        let most = if explain { limits::AUTOMATON_STATES } else { limits::SILENT_AUTOMATON_STATES };
        match self.request.method {
            Method::Search => false,
            Method::Bdd | Method::Quotient => !self.is_brief(),
            _ if !self.is_searchable() => !self.is_brief(),
            Method::Auto if !self.request.count => self.orbits() <= limits::SHOWN_ORBITS,
            Method::Auto | Method::Explicit => self.estimate() <= most,
        }
    }

    /// Roughly how many orbits can be reached. Stones that stay break a board's symmetry, but leave
    /// no more orbits than the empty board has.
    fn orbits(&self) -> f64 {
        let Record { rules, state, .. } = &self.record;
        let all = Transform::all(rules, Points::none());
        if rules.is_go() {
            return self.estimate() / all.len() as f64;
        }
        let own = all.iter().filter(|transform| transform.state(state) == *state).count();
        let empty = self.estimate() * 3f64.powi(state.occupied().count() as i32);
        (self.estimate() / own as f64).min(empty / all.len() as f64)
    }

    /// Roughly how many states can be reached.
    pub fn estimate(&self) -> f64 {
        let Record { rules, state, .. } = &self.record;
        let (open, share) = match rules.goal {
            _ if rules.outcome(state).is_some() => return 1.0,
            Goal::Line(_) => (rules.playable & !state.occupied(), 0.25),
            Goal::Area { .. } => (rules.playable, 4.0),
            // The game is over before the target's own points can be played on.
            Goal::Capture { target, defender } => {
                (rules.playable & !rules.grid.flood(Points::only(target), state.of(defender)), 4.0)
            }
        };
        share * 3f64.powi(open.count() as i32)
    }

    /// Hashing under the symmetries that leave `pinned` in place and that `wanted` keeps.
    fn zobrist<B: Bits>(
        &self,
        pinned: Points,
        wanted: &dyn Fn(&Transform<B>) -> bool,
    ) -> Zobrist<B> {
        let mut transforms = Transform::all(&self.record.rules.cast(), pinned.cast());
        let identity = transforms[0].symmetry;
        transforms.retain(|transform| transform.symmetry == identity || wanted(transform));
        Zobrist::new(transforms, self.record.rules.grid.size())
    }

    /// The first state of an automaton that is reduced by those symmetries.
    pub fn automaton<B: Bits>(
        &self,
        pinned: Points,
        wanted: &dyn Fn(&Transform<B>) -> bool,
    ) -> Automaton<B> {
        let Record { rules, state, .. } = &self.record;
        Automaton::new(rules.cast(), &state.cast(), self.zobrist(pinned, wanted))
    }

    pub fn opening(&self) -> Opening {
        let zobrist = self.zobrist::<Points>(atoms::named_points(&self.formula), &|_| true);
        let (orbit, representative) = opening::orbit(&zobrist, &self.record.state);
        Opening {
            formula: self.formula.formula.clone(),
            orbit,
            representative,
            folding: match self.record.is_too_large() {
                true => Vec::new(),
                false => opening::folding(zobrist, &self.record.rules, &self.record.state),
            },
            beyond_reach: self.is_beyond_reach(),
            buildable: self.estimate() <= limits::AUTOMATON_STATES,
        }
    }
}
