//! A bad target of `scanf` is a fault before the call reads, but the real program only goes wrong
//! once it has something to store. So the input of such a run must go on.

use super::{Machine, Outcome, Settings};
use crate::ir::{Conversion, InstrKind, Program, ScanItem};

impl Machine {
    /// The standard input of this run, which has failed within `fuel`, with what the `scanf` at
    /// which it failed would have read. `None` if it failed elsewhere.
    pub fn input_with_pending_read(&self, program: &Program, fuel: u64) -> Option<Vec<u8>> {
        let Some(Outcome::Failed(failure)) = &self.outcome else { return None };
        let at = self.position();
        let later = program[at.function][at.block].instrs.get(at.index + 1..)?;
        let items = later.iter().find_map(|instr| match &instr.kind {
            InstrKind::Scan { items, .. } if instr.span.contains(failure.span) => Some(items),
            _ => None,
        })?;
        let stdin = &self.settings.witness.stdin;
        let (read, unread) = stdin.split_at(stdin.len().saturating_sub(self.input_left()));
        let mut input = if unread.trim_ascii().is_empty() { stdin } else { read }.to_vec();
        items.iter().for_each(|item| satisfy(item, &mut input));
        // An earlier read may have needed the input to end where it did.
        let mut settings = Settings::clone(&self.settings);
        settings.witness.stdin = input;
        let outcome = Machine::new(program, &settings).run(fuel);
        matches!(outcome, Some(Outcome::Failed(again)) if again.span == failure.span)
            .then_some(settings.witness.stdin)
    }
}

/// Adds the least text that the item accepts.
fn satisfy(item: &ScanItem, input: &mut Vec<u8>) {
    let space = input.last().is_some_and(u8::is_ascii_alphanumeric).then_some(b' ');
    match &item.conversion {
        Conversion::Int { .. } | Conversion::Float { .. } => {
            input.extend(space.into_iter().chain(*b"0"))
        }
        Conversion::Word => input.extend(space.into_iter().chain(*b"a")),
        Conversion::Chars => input.extend((0..item.width.unwrap_or(1).min(4096)).map(|_| b'a')),
        Conversion::Set(belongs) => {
            input.extend((b'a'..=b'z').chain(1..=u8::MAX).find(|&byte| belongs[usize::from(byte)]));
        }
        Conversion::Literal(byte) => input.push(*byte),
        Conversion::Space => input.extend(space),
        Conversion::Count { .. } => {}
    }
}
