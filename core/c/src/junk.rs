//! Values for what a program never sets.
//!
//! The interpreter gives an unset variable 0, which hides `int sum;` where `int sum = 0;` was meant.
//! So a run is repeated with junk in its place, as real memory would hold. A program that then
//! behaves differently depends on an unset value.

use crate::ir::{Function, InstrKind, Origin, Program, Site, VarId};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::{Cell, Choices, Witness};

/// Every byte of the junk. As an integer or a float, one is large and one is large and negative.
pub const JUNK: [u8; 2] = [0x4d, 0xcd];
/// Junk fills at most this much of an object.
const OBJECT_BYTES: u64 = 1024;

/// An instruction that makes something without a value.
pub struct Unset {
    site: Site,
    pub span: Span,
    /// `None` for a block from `malloc`, or a missing return value.
    pub variable: Option<VarId>,
    /// The bytes to fill, if it is an object.
    bytes: Option<u64>,
}

pub fn all(program: &Program) -> Vec<Unset> {
    let own = program.functions.iter().filter(|function| !function.is_library);
    let found = own.flat_map(Function::instructions).filter_map(|instr| {
        let (variable, bytes) = match instr.kind {
            InstrKind::Havoc { var, origin: Origin::Uninitialised } => (Some(var), None),
            InstrKind::Havoc { origin: Origin::MissingReturn, .. } => (None, None),
            InstrKind::Declare { var, zeroed: false, .. } => {
                (Some(var), Some(program.types.size(program[var].ty).unwrap_or(OBJECT_BYTES)))
            }
            InstrKind::Allocate { zeroed: false, .. } => (None, Some(OBJECT_BYTES)),
            _ => return None,
        };
        Some(Unset { site: instr.site, span: instr.span, variable, bytes })
    });
    found.collect()
}

/// Choices that fill each of these with `junk`.
pub fn filled(unset: &[Unset], junk: u8) -> Witness {
    fn always<T>(choice: T) -> Choices<T> {
        Choices { first: Vec::new(), repeat: vec![choice] }
    }
    let (mut witness, value) = (Witness::default(), i64::from_le_bytes([junk; 8]).into());
    for &Unset { site, bytes, .. } in unset {
        if let Some(bytes) = bytes.map(|bytes| bytes.min(OBJECT_BYTES)) {
            let size = if bytes % 4 == 0 { 4 } else { 1 };
            let cells = (0..bytes).step_by(size.into()).map(|offset| Cell { offset, size, value });
            witness.contents.insert(site, always(cells.collect()));
        } else {
            witness.values.insert(site, always(value));
        }
    }
    witness
}
