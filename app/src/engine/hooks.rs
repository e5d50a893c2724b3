//! A request in, its events and report out; and answers to queries about that run.

use super::session::{News, Session};
use gloo_timers::callback::Timeout;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use stepcheck_protocol::link::{self, Scene};
use stepcheck_protocol::{Analysis, Diagnostic, wire};
use yew::prelude::*;

/// Changes closer together than this are typing, and wait for a pause.
const TYPING_MILLISECONDS: f64 = 500.0;
const PAUSE_MILLISECONDS: u32 = 160;

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    Running,
    Done,
    Refused,
    /// Terminated before it could report.
    Stopped,
    Crashed {
        cause: String,
        /// The fragment of a link to the request that did it.
        link: String,
    },
}

/// The latest results. They belong to `request`, which is an older one while they are `stale`.
#[derive(Clone)]
pub struct Run<A: Analysis> {
    pub request: Rc<A::Request>,
    pub events: Rc<Vec<Rc<A::Event>>>,
    pub report: Option<Rc<A::Report>>,
    pub stale: bool,
    /// Of the current request, like `refusal`.
    pub phase: Phase,
    pub refusal: Option<Rc<Diagnostic<A::Refusal>>>,
    /// Changes whenever `events` or `report` does: the key for `use_memo`.
    pub version: u32,
    session: Option<Rc<Session>>,
}

impl<A: Analysis> PartialEq for Run<A> {
    fn eq(&self, other: &Self) -> bool {
        (self.version, self.stale, &self.phase) == (other.version, other.stale, &other.phase)
    }
}

fn fresh_number() -> u32 {
    thread_local!(static LAST: Cell<u32> = const { Cell::new(0) });
    LAST.set(LAST.get() + 1);
    LAST.get()
}

impl<A: Analysis> Run<A> {
    /// Asks once, as for an export. Stale results cannot be asked about.
    pub fn ask(&self, query: &A::Query, answer: Callback<A::Answer>) {
        self.ask_as(None, query, answer);
    }

    pub fn stop(&self) -> Callback<()> {
        let session = self.session.clone();
        Callback::from(move |()| session.iter().for_each(Session::stop))
    }

    fn ask_as(&self, asker: Option<u32>, query: &A::Query, answer: Callback<A::Answer>) {
        if let Some(session) = self.session.as_ref().filter(|_| !self.stale) {
            let decode = answer.reform(|bytes: Vec<u8>| wire::decode(&bytes));
            session.ask(asker, wire::encode(query), decode);
        }
    }

    fn hear(&mut self, request: &Rc<A::Request>, news: News) {
        if self.stale && matches!(news, News::Events(_) | News::Report(_)) {
            (self.request, self.stale) = (request.clone(), false);
            (self.events, self.report) = Default::default();
        }
        match news {
            News::Events(bytes) => {
                Rc::make_mut(&mut self.events).extend(wire::decode_all(&bytes).map(Rc::new));
                self.version = fresh_number();
            }
            News::Report(bytes) => {
                (self.report, self.phase) = (Some(Rc::new(wire::decode(&bytes))), Phase::Done);
                self.version = fresh_number();
            }
            News::Refused(bytes) => {
                (self.refusal, self.phase) = (Some(Rc::new(wire::decode(&bytes))), Phase::Refused);
            }
            News::Stopped => self.phase = Phase::Stopped,
            News::Crashed(cause) => {
                self.phase = Phase::Crashed { cause, link: link::pack(&Scene::of::<A>(request)) }
            }
        }
    }
}

/// Runs `request` in a worker, again whenever it changes, and cancels the run before.
#[hook]
pub fn use_analysis<A: Analysis>(request: &Rc<A::Request>) -> Run<A> {
    let redraw = use_force_update();
    let run = use_memo((), |()| {
        RefCell::new(Run::<A> {
            request: request.clone(),
            events: Rc::default(),
            report: None,
            stale: true,
            phase: Phase::Running,
            refusal: None,
            version: fresh_number(),
            session: None,
        })
    });
    // Marked during this render, so that old results are never painted as current.
    let wanted = use_mut_ref(|| 0);
    let number = *use_memo(request.clone(), |_| {
        let mut run = run.borrow_mut();
        (run.stale, run.phase, run.refusal) = (true, Phase::Running, None);
        wanted.replace(fresh_number());
        *wanted.borrow()
    });
    let changed_at = use_mut_ref(|| f64::MIN);
    let (shared, request) = (run.clone(), request.clone());
    use_effect_with(number, move |&number| {
        let run = shared.clone();
        let start = move || {
            let (bytes, listener, started) =
                (wire::encode_request(&*request), run.clone(), redraw.clone());
            let tell = Callback::from(move |news| {
                // The run before is closed only some time after the render, and may speak meanwhile.
                if *wanted.borrow() == number {
                    listener.borrow_mut().hear(&request, news);
                    redraw.force_update();
                }
            });
            run.borrow_mut().session = Some(Session::start(A::KIND, bytes, tell));
            started.force_update();
        };
        let now = js_sys::Date::now();
        let typing = now - changed_at.replace(now) < TYPING_MILLISECONDS;
        let timer = Timeout::new(if typing { PAUSE_MILLISECONDS } else { 0 }, start);
        move || {
            drop(timer);
            let session = shared.borrow_mut().session.take();
            session.inspect(|session| session.close());
        }
    });
    run.borrow().clone()
}

/// An answer. The one before stays until the next arrives, so that nothing jumps.
#[derive(Clone, PartialEq)]
pub struct Asked<A: Analysis> {
    pub answer: Option<Rc<A::Answer>>,
    /// Whether `answer` is to the present query about the present results.
    pub fresh: bool,
}

/// Asks `query` whenever it or the results change.
#[hook]
pub fn use_answer<A: Analysis>(run: &Run<A>, query: Option<A::Query>) -> Asked<A> {
    let asker = *use_memo((), |()| fresh_number());
    let latest = use_state(|| None);
    let key = (query, run.version, run.stale);
    let (setter, asked) = (latest.setter(), run.clone());
    use_effect_with(key.clone(), move |(query, version, _)| {
        if let Some(query) = query {
            let about = (query.clone(), *version);
            let keep = move |answer| setter.set(Some((about.clone(), Rc::new(answer))));
            asked.ask_as(Some(asker), query, keep.into());
        }
    });
    let latest = latest.as_ref().filter(|_| key.0.is_some());
    Asked {
        answer: latest.map(|(_, answer)| Rc::clone(answer)),
        fresh: latest.is_some_and(|((query, version), _)| {
            Some(query) == key.0.as_ref() && *version == key.1
        }),
    }
}
