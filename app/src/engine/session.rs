//! One request's conversation with its worker, in bytes.

use super::worker::Loan;
use gloo_timers::callback::Timeout;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use stepcheck_protocol::Kind;
use stepcheck_protocol::wire::{Order, Reply};
use yew::Callback;

/// How long a worker gets to notice Stop before it is terminated.
const GRACE_MILLISECONDS: u32 = 300;

/// The time limit in the page.
fn seconds(kind: Kind) -> u32 {
    match kind {
        Kind::Loops | Kind::Proofs => 10,
        Kind::Bugs | Kind::Run | Kind::Bdds | Kind::Sat => 30,
        Kind::Models => 120,
        Kind::Games => 600,
    }
}

pub enum News {
    Events(Vec<u8>),
    Report(Vec<u8>),
    Refused(Vec<u8>),
    Stopped,
    Crashed(String),
}

pub struct Session {
    kind: Kind,
    request: Vec<u8>,
    tell: Callback<News>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    loan: Option<Loan>,
    running: bool,
    /// Set once the worker was terminated by Stop: how far a new one must replay.
    replay: Option<u32>,
    slices: u32,
    /// The first is with the worker; the rest wait, so that a newer one can replace them.
    questions: VecDeque<Question>,
    backstop: Option<Timeout>,
}

struct Question {
    asker: Option<u32>,
    query: Vec<u8>,
    answer: Callback<Vec<u8>>,
}

impl Session {
    pub fn start(kind: Kind, request: Vec<u8>, tell: Callback<News>) -> Rc<Self> {
        let session = Rc::new(Self { kind, request, tell, state: RefCell::default() });
        let loan = session.borrow_worker();
        loan.send(&Order::Start { kind, request: session.request.clone(), seconds: seconds(kind) });
        session.state.replace(State { loan: Some(loan), running: true, ..State::default() });
        session
    }

    /// Asks a query. One that the same `asker` still has waiting is dropped.
    pub fn ask(self: &Rc<Self>, asker: Option<u32>, query: Vec<u8>, answer: Callback<Vec<u8>>) {
        let mut state = self.state.borrow_mut();
        if let Some(slices) = state.replay.take() {
            let loan = self.borrow_worker();
            loan.send(&Order::Replay { kind: self.kind, request: self.request.clone(), slices });
            state.loan = Some(loan);
        }
        let question = Question { asker, query, answer };
        match state.questions.iter_mut().skip(1).find(|old| asker.is_some() && old.asker == asker) {
            Some(old) => *old = question,
            None => state.questions.push_back(question),
        }
        if state.questions.len() == 1 {
            state.send_question();
        }
    }

    pub fn stop(self: &Rc<Self>) {
        let mut state = self.state.borrow_mut();
        let Some(loan) = state.loan.as_ref().filter(|_| state.running) else { return };
        loan.send(&Order::Stop);
        let session = Rc::downgrade(self);
        state.backstop = Some(Timeout::new(GRACE_MILLISECONDS, move || {
            if let Some(session) = session.upgrade() {
                let slices = session.state.take().slices;
                session.state.borrow_mut().replay = Some(slices);
                session.tell.emit(News::Stopped);
            }
        }));
    }

    /// Ends the conversation; nothing more is told.
    pub fn close(&self) {
        let state = self.state.take();
        if let Some(loan) = state.loan.filter(|_| !state.running && state.questions.is_empty()) {
            loan.give_back();
        }
    }

    fn borrow_worker(self: &Rc<Self>) -> Loan {
        let session = Rc::downgrade(self);
        Loan::new(move |reply| {
            if let Some(session) = Weak::upgrade(&session) {
                session.hear(reply);
            }
        })
    }

    fn hear(&self, reply: Result<Reply, String>) {
        let mut state = self.state.borrow_mut();
        if matches!(reply, Ok(Reply::Report(_) | Reply::Refused(_))) {
            (state.running, state.backstop) = (false, None);
        }
        let news = match reply {
            Ok(Reply::Events { events, slices }) => {
                state.slices = slices;
                News::Events(events)
            }
            Ok(Reply::Report(report)) => News::Report(report),
            Ok(Reply::Refused(refusal)) => News::Refused(refusal),
            Ok(Reply::Answer(answer)) => {
                let question = state.questions.pop_front();
                state.send_question();
                drop(state);
                return question.into_iter().for_each(|asked| asked.answer.emit(answer.clone()));
            }
            Ok(Reply::Text(_) | Reply::Mark(_)) => return,
            Err(cause) => {
                *state = State::default();
                News::Crashed(cause)
            }
        };
        drop(state);
        self.tell.emit(news);
    }
}

impl State {
    fn send_question(&self) {
        if let (Some(loan), Some(question)) = (&self.loan, self.questions.front()) {
            loan.send(&Order::Query(question.query.clone()));
        }
    }
}
