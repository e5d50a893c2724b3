//! Kills, lives, seki or ko: the fate of a group, and of each move.
//!
//! The attacker is asked to win four games, each easier than the one before: to capture although
//! the defender has ko threats; with none on either side; with threats of its own; and with those,
//! only to keep the group from two eyes. The first that it wins names the fate.

use super::Prover;
use super::contest::Terms;
use crate::limits;
use std::collections::VecDeque;
use stepcheck_board::{Illegal, Move, Record, Setup, Side, State, Variations};
use stepcheck_protocol::Deadline;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Difference, Dispute, Fate, Life, Try};

/// The game for each fate but the last.
const GAMES: [Terms; 4] = [
    Terms { threats: -Fate::THREATS, needs_eyes: false },
    Terms { threats: 0, needs_eyes: false },
    Terms { threats: Fate::THREATS, needs_eyes: false },
    Terms { threats: Fate::THREATS, needs_eyes: true },
];

impl Prover {
    fn fate(&mut self, state: &State, attacker: Side) -> Option<Fate> {
        // To a player a pass is a move elsewhere, which ends nothing.
        let state = State { passes: 0, ..*state };
        let mut wins = |fate: Fate| self.solver.decide(attacker, &state, GAMES[fate as usize]);
        Some(match wins(Fate::KoForAttacker)? {
            true if wins(Fate::Dead)? => Fate::Dead,
            true => Fate::KoForAttacker,
            false if wins(Fate::KoForDefender)? => Fate::KoForDefender,
            false if wins(Fate::Seki)? => Fate::Seki,
            false => Fate::Alive,
        })
    }

    /// Each side plays to keep the fate from getting worse for it, or resists if it cannot. The
    /// line ends when the result is plain, at a pass, or when the ko that decides it is taken.
    fn fate_line(&mut self, start: &State, attacker: Side, fate: Fate) -> Option<Vec<Move>> {
        let (mut seen, mut line) = (vec![State { passes: 0, ..*start }], Vec::new());
        let is_ko = matches!(fate, Fate::KoForAttacker | Fate::KoForDefender);
        let (attack, defence) = (GAMES.get(fate as usize), GAMES[..fate as usize].last());
        let shown = *attack.or(defence)?;
        while let Some(state) = seen.last().filter(|_| line.len() < limits::PROBLEM_MOVES) {
            let aim = if state.turn == attacker { attack } else { defence };
            let best = match aim {
                Some(&terms) => self.keeping(state, attacker, terms)?,
                None => self.resisting(state, attacker, shown),
            };
            let Some((choice, next)) = best.filter(|(_, next)| !seen.contains(next)) else { break };
            if choice == Move::Pass && (aim.is_none() || !line.is_empty()) {
                break;
            }
            line.push(choice);
            seen.push(next);
            let is_plain = !is_ko && self.solver.recall(attacker, &next, shown).height == 0;
            if is_plain || choice == Move::Pass || is_ko && next.ko.is_some() {
                break;
            }
        }
        Some(line)
    }
}

/// The study of a problem, one question after another.
pub struct LifeStudy {
    state: State,
    attacker: Side,
    questions: VecDeque<Question>,
    /// The file's first moves, with what it says of each.
    listed: Option<Vec<(Move, Option<bool>)>>,
    /// The prover's work at which the question in hand is given up.
    give_up_at: u64,
    patience: u64,
    has_given_up: bool,
    pub life: Option<Life>,
}

enum Question {
    Fate,
    Line,
    /// The fate of the state before the last move.
    Before(State),
    Try(Move, State),
    /// Whether the last move of one of the file's right lines, between these states, is right.
    Check(Vec<Move>, [State; 2]),
    /// The last move of such a line cannot be played.
    Outside(Vec<Move>),
}

impl LifeStudy {
    /// Unless it is to `explain`, it finds just the fate.
    pub fn new(setup: &Setup, record: &Record, defender: Side, explain: bool) -> Self {
        let (Record { rules, history, state }, tree) = (record, &setup.variations);
        let mut questions = VecDeque::from([Question::Fate]);
        let is_solved = explain && history.is_empty() && tree.follow(state.turn, &[]).is_some();
        if explain {
            questions.push_back(Question::Line);
            questions.extend(history.last().map(|&(before, _)| Question::Before(before)));
            let moves = rules.moves(state).into_iter();
            questions.extend(moves.map(|(choice, next)| Question::Try(choice, next)));
        }
        if is_solved {
            questions.extend(checks(tree, record));
        }
        let firsts = tree.children(None).map(|at| &tree.branches[at]);
        let listed = firsts.filter_map(|first| Some((rules.named(&first.name)?, first.right)));
        Self {
            state: *state,
            attacker: defender.other(),
            questions,
            listed: is_solved.then(|| listed.collect()),
            give_up_at: u64::MAX,
            patience: 0,
            has_given_up: false,
            life: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.questions.is_empty()
    }

    /// One slice of work; true if it has finished a question.
    pub fn advance(&mut self, prover: &mut Prover, deadline: &Deadline) -> Result<bool, Stop> {
        if prover.slice(deadline, |prover| self.answer(prover))?.is_none() {
            if prover.work() < self.give_up_at {
                return Ok(false);
            }
            if let (Some(&Question::Try(choice, _)), Some(life)) =
                (self.questions.front(), &mut self.life)
            {
                life.tries.push(Try { choice, fate: None, line: Vec::new() });
            }
            self.has_given_up = true;
        }
        if let Some(Question::Fate) = self.questions.pop_front() {
            self.patience = limits::TRY_WORK + 2 * prover.work();
        }
        self.give_up_at = prover.work() + self.patience;
        let is_partial = self.has_given_up || !self.is_done();
        self.life.iter_mut().for_each(|life| life.is_partial = is_partial);
        Ok(true)
    }

    fn answer(&mut self, prover: &mut Prover) -> Option<()> {
        let (state, attacker) = (&self.state, self.attacker);
        let Some(life) = &mut self.life else {
            self.life = Some(Life {
                fate: prover.fate(state, attacker)?,
                defends: state.turn != attacker,
                line: Vec::new(),
                tries: Vec::new(),
                before: None,
                differences: self.listed.as_ref().map(|_| Vec::new()),
                is_partial: true,
            });
            return Some(());
        };
        let mut difference = None;
        match self.questions.front()? {
            Question::Fate => {}
            Question::Line => life.line = prover.fate_line(state, attacker, life.fate)?,
            Question::Before(before) => life.before = Some(prover.fate(before, attacker)?),
            &Question::Try(choice, next) => {
                let fate = prover.fate(&next, attacker)?;
                let line = match life.line.split_first() {
                    Some((&first, rest)) if first == choice && choice != Move::Pass => {
                        rest.to_vec()
                    }
                    _ => prover.fate_line(&next, attacker, fate)?,
                };
                let tried = Try { choice, fate: Some(fate), line };
                let listed = self.listed.iter().flatten().filter(|(it, _)| *it == choice);
                let dispute = match (listed.map(|&(_, right)| right).max(), life.is_right(&tried)) {
                    (Some(Some(true)), true) => None,
                    (Some(Some(true)), false) => Some(Dispute::Fails(fate)),
                    (Some(Some(false)), true) => Some(Dispute::Works),
                    (_, is_right) => is_right.then_some(Dispute::Unlisted),
                };
                difference = dispute.map(|dispute| Difference { line: vec![choice], dispute });
                life.tries.push(tried);
            }
            Question::Check(line, [before, after]) => {
                let (before, after) =
                    (prover.fate(before, attacker)?, prover.fate(after, attacker)?);
                // A move that still gets what the problem asks for is right, if not the best.
                let wanted = before.appeal(life.defends).min(life.fate.appeal(life.defends));
                let fails = after.appeal(life.defends) < wanted;
                difference = fails
                    .then(|| Difference { line: line.clone(), dispute: Dispute::Fails(after) });
            }
            Question::Outside(line) => {
                difference = Some(Difference { line: line.clone(), dispute: Dispute::Outside });
            }
        }
        life.differences.iter_mut().for_each(|all| all.extend(difference.take()));
        Some(())
    }
}

/// The questions about the file's right lines, beyond their first moves.
fn checks(tree: &Variations, Record { rules, state, .. }: &Record) -> Vec<Question> {
    let (mut questions, mut waiting) = (Vec::new(), VecDeque::from([(None, *state, Vec::new())]));
    while let Some((parent, before, line)) =
        waiting.pop_front().filter(|_| questions.len() < limits::CHECKS)
    {
        for at in tree.children(parent).filter(|&at| tree.branches[at].right == Some(true)) {
            let Some(choice) = rules.named(&tree.branches[at].name) else { continue };
            let line = [&line[..], &[choice]].concat();
            match rules.play(&before, choice) {
                Ok(after) => {
                    if parent.is_some() && before.turn == state.turn {
                        questions.push(Question::Check(line.clone(), [before, after]));
                    }
                    waiting.push_back((Some(at), after, line));
                }
                Err(Illegal::OutsideRegion) => questions.push(Question::Outside(line)),
                Err(_) => {}
            }
        }
    }
    questions
}
