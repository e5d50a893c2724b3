//! Workers on loan: one run has one worker, and one idle worker is kept ready for the next.

use crate::glue;
use gloo_events::EventListener;
use js_sys::Uint8Array;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use stepcheck_protocol::course::{Attempt, Mark};
use stepcheck_protocol::wire::{self, Order, Reply};
use stepcheck_protocol::{Decoded, Reading};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

thread_local! {
    static IDLE: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

/// Starts loading the engines before they are needed.
pub fn warm_up() {
    IDLE.with_borrow_mut(|idle| {
        idle.get_or_insert_with(glue::spawn_worker);
    });
}

/// A worker that is terminated when dropped, unless it is given back.
pub struct Loan {
    worker: Option<Worker>,
    bloated: Rc<Cell<bool>>,
    _listener: EventListener,
}

impl Loan {
    /// `hear` gets each reply, or the cause of the worker's death.
    pub fn new(hear: impl Fn(Result<Reply, String>) + 'static) -> Self {
        let worker = IDLE.take().unwrap_or_else(glue::spawn_worker);
        let bloated = Rc::new(Cell::new(false));
        let flag = bloated.clone();
        let listener = EventListener::new(&worker, "message", move |event| {
            let data = event.unchecked_ref::<MessageEvent>().data();
            match data.dyn_ref::<Uint8Array>() {
                Some(bytes) => hear(Ok(wire::decode(&bytes.to_vec()))),
                None if data.is_null() => flag.set(true),
                None => hear(Err(data.as_string().unwrap_or_default())),
            }
        });
        Self { worker: Some(worker), bloated, _listener: listener }
    }

    pub fn send(&self, order: &Order) {
        if let Some(worker) = &self.worker {
            let bytes = Uint8Array::from(wire::encode(order).as_slice());
            worker.post_message(&bytes).expect("bytes can be posted");
        }
    }

    /// Only for a worker that owes no reply.
    pub fn give_back(mut self) {
        if !self.bloated.get() {
            self.worker = IDLE.replace(self.worker.take());
        }
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(worker) = &self.worker {
            worker.terminate();
            warm_up();
        }
    }
}

/// Sends an order that has one reply; `None` if the worker dies instead.
fn errand(order: &Order, done: impl Fn(Option<Reply>) + 'static) {
    let slot: Rc<RefCell<Option<Loan>>> = Rc::default();
    let holder = slot.clone();
    let loan = Loan::new(move |reply| {
        holder.take();
        done(reply.ok());
    });
    loan.send(order);
    slot.replace(Some(loan));
}

/// Turns a file's bytes into text; `None` if they are not in the encoding that was chosen.
pub fn decode(bytes: &[u8], reading: Reading, done: impl Fn(Option<Decoded>) + 'static) {
    errand(&Order::Decode(bytes.to_vec(), reading), move |reply| {
        done(if let Some(Reply::Text(decoded)) = reply { decoded } else { None })
    });
}

pub fn mark(attempt: &Attempt, is_teacher: bool, done: Callback<Mark>) {
    let attempt = serde_json::to_string(attempt).expect("plain data");
    let order = Order::Mark { attempt, is_teacher };
    errand(&order, move |reply| {
        done.emit(if let Some(Reply::Mark(mark)) = reply { mark } else { Mark::Undecided })
    });
}
