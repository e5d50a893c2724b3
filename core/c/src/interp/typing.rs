//! Input that is typed while the program runs: at a console, or by a typist who makes it up to
//! suit whatever is asked for next.

use super::console::Console;
use super::op::Op;
use super::*;
use crate::ir::{Conversion, InstrKind};

impl Machine {
    pub(crate) fn attach_console(&mut self, is_open: bool) {
        self.streams.console = Some(Console::new(is_open));
    }

    /// Whether the run has stopped in a read, for want of a line that is still to be typed.
    pub(crate) fn is_waiting(&self) -> bool {
        self.streams.console.as_ref().is_some_and(|console| console.is_waiting)
    }

    /// The second typist writes the first file that the run finds already there.
    pub fn set_typists(&mut self, typists: [Rc<RefCell<dyn Typist>>; 2]) {
        self.streams.typists = typists.map(Some);
    }

    /// Whether a read has failed whose result the program ignores.
    pub fn has_ignored_failed_read(&self) -> bool {
        self.streams.has_ignored_failure
    }

    /// `item` counts those that the call has read. With none, it reads a whole line.
    pub(super) fn prompt(&mut self, stream: u64, conversion: &Conversion, item: Option<usize>) {
        let Some(index) = self.streams.typist_of(stream) else { return };
        let (typist, place) =
            (self.streams.typists[index].clone(), (self.span(), item.unwrap_or(0)));
        let prompt = Prompt {
            conversion,
            place,
            is_checked: !self.ignores_result(),
            is_line: item.is_none(),
        };
        let (text, position) = self.streams.source(stream);
        let unread = text.get(position..).unwrap_or_default();
        let skips_space =
            matches!(conversion, Conversion::Word) || conversion.stored_type().is_some();
        let is_wanted = if skips_space { unread.trim_ascii_start() } else { unread }.is_empty();
        if is_wanted && typist.is_some_and(|typist| !typist.borrow_mut().answer(&prompt, text)) {
            self.streams.typists[index] = None;
        }
    }

    /// Whether the user's code throws away the result of the read in hand.
    pub(super) fn ignores_result(&self) -> bool {
        let calls = self.frames.iter().rev().map(|frame| frame.call);
        let mut places = [self.next].into_iter().chain(calls);
        let own = places.find(|&at| self.code.sources[at].span != Span::default());
        own.is_some_and(|at| match self.code.ops[at] {
            Op::Instruction(index) => matches!(
                self.code.instructions[index as usize].kind,
                InstrKind::Scan { result: None, .. }
            ),
            _ => self.code.sources[at].ignores_result,
        })
    }
}
