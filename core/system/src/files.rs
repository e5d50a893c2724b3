//! The files that a program opens.

use crate::calls::{CallGraph, instructions};
use stepcheck_c::ir::{ExprId, ExprKind, HostFn, InstrKind, Program, Site};

/// A call by which the user's code opens a file. Its name and mode are known if they are literals.
pub struct Opening<'p> {
    pub site: Site,
    name: Option<&'p [u8]>,
    mode: Option<&'p [u8]>,
    /// Whether the file may take the place of a standard stream.
    pub redirects: bool,
}

impl Opening<'_> {
    fn may_be_opened_with(&self, letters: &[u8]) -> bool {
        self.mode.is_none_or(|mode| mode.iter().any(|letter| letters.contains(letter)))
    }

    /// Whether what is written to it may be read from one of `files`. Different names are taken
    /// to be different files.
    pub fn may_feed(&self, files: &[Self]) -> bool {
        let is_same =
            |other: &Self| self.name.zip(other.name).is_none_or(|(own, other)| own == other);
        self.may_be_opened_with(b"wa+")
            && files.iter().any(|other| other.may_be_opened_with(b"r+") && is_same(other))
    }
}

pub fn openings<'p>(program: &'p Program, calls: &CallGraph) -> Vec<Opening<'p>> {
    let opens = |kind: &InstrKind| matches!(kind, InstrKind::Host { function: HostFn::Open, .. });
    let text = |expr: Option<&ExprId>| {
        let ExprKind::AddressOf(var) = program[*expr?].kind else { return None };
        program
            .statics
            .iter()
            .find(|item| item.var == var && item.read_only)
            .map(|item| &item.bytes[..])
    };
    let mut openings = Vec::new();
    for instr in program.functions.iter().filter(|each| !each.is_library).flat_map(instructions) {
        for id in calls.targets(program, &instr.kind) {
            if program[id].is_library && calls.run_by(program, id).any(opens) {
                let (name, args) = (&*program[id].name, instr.kind.operands());
                let args = if matches!(name, "fopen" | "freopen") { &args[..] } else { &[] };
                let redirects = !name.starts_with("fopen");
                openings.push(Opening {
                    site: instr.site,
                    name: text(args.first()),
                    mode: text(args.get(1)),
                    redirects,
                });
            }
        }
    }
    openings
}
