//! Changes to the game, and taking them back.

use std::cell::RefCell;
use std::rc::Rc;
use stepcheck_board::{Setup, Side};
use stepcheck_protocol::games::Request;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct History {
    pub request: Rc<Request>,
    on_request: Callback<Request>,
    /// The board before each of the user's changes, the latest last.
    earlier: Rc<RefCell<Vec<Setup>>>,
}

#[hook]
pub fn use_history(request: &Rc<Request>, on_request: &Callback<Request>) -> History {
    let earlier = use_mut_ref(Vec::new);
    History { request: request.clone(), on_request: on_request.clone(), earlier }
}

impl History {
    /// A callback for a change of the user's. Whatever it does to the board can be undone.
    pub fn edit<T: 'static>(&self, change: impl Fn(&mut Request, T) + 'static) -> Callback<T> {
        let earlier = self.earlier.clone();
        self.edit_unrecorded(move |request, value| {
            let before = request.setup.clone();
            change(request, value);
            if request.setup != before {
                earlier.borrow_mut().push(before);
            }
        })
    }

    /// A change that is undone together with the one before, such as the computer's reply.
    pub fn edit_unrecorded<T: 'static>(
        &self,
        change: impl Fn(&mut Request, T) + 'static,
    ) -> Callback<T> {
        let request = self.request.clone();
        self.on_request.reform(move |value| {
            let mut edited = Request { persevere: false, ..Request::clone(&request) };
            change(&mut edited, value);
            edited
        })
    }

    /// Takes back the last change, and after those the moves that the game was opened with.
    /// `None` if there is nothing to take back. `turn` is the side to move.
    pub fn undo(&self, turn: Side) -> Option<Callback<MouseEvent>> {
        let earlier = self.earlier.clone();
        let undo = self.edit_unrecorded(move |request, _| match earlier.borrow_mut().pop() {
            Some(setup) => request.setup = setup,
            None => {
                // Against the computer, its reply is taken back too.
                let count = if request.opponent == Some(turn.other()) { 2 } else { 1 };
                let left = request.setup.played_moves().len().saturating_sub(count);
                // A record that is being stepped through keeps its later moves.
                if request.setup.played.is_none() {
                    request.setup.moves.truncate(left);
                }
                request.setup.go_to(left);
            }
        });
        (!self.earlier.borrow().is_empty() || !self.request.setup.played_moves().is_empty())
            .then_some(undo)
    }
}
