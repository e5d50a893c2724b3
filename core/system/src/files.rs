//! What a program's text says of the files that it opens.

use crate::calls::CallGraph;
use stepcheck_c::ir::{ExprId, ExprKind, HostFn, InstrKind, Program, Site};

#[derive(Default)]
pub struct Files {
    /// The calls of `fopen` whose stream can only fail to read because it is at its end.
    pub readable: Vec<Site>,
    /// The calls of `fopen` with the mode "r", and those with "w", which empties the file.
    pub only_reading: Vec<Site>,
    pub emptying: Vec<Site>,
    /// Whether a stream may be given another file by `freopen`, and whether one for writing.
    pub reopens: bool,
    pub reopens_to_write: bool,
    /// Whether it names a device, such as `/dev/zero`, which need have no end.
    pub has_device: bool,
}

impl Files {
    pub fn of(program: &Program, calls: &CallGraph) -> Self {
        let text = |expr: Option<&ExprId>| {
            let ExprKind::AddressOf(var) = program[*expr?].kind else { return None };
            program.literals().find(|item| item.var == var)?.bytes.strip_suffix(&[0])
        };
        let is_device = |name: &[u8]| name.starts_with(b"/dev/") || name.starts_with(b"/proc/");
        let has_device = program.literals().any(|item| is_device(&item.bytes));
        let mut files = Self { has_device, ..Self::default() };
        let own = program.functions.iter().filter(|each| !each.is_library);
        for instr in own.flat_map(stepcheck_c::ir::Function::instructions) {
            let InstrKind::Call { ref args, .. } = instr.kind else { continue };
            for id in
                calls.targets(program, &instr.kind).into_iter().filter(|&id| program[id].is_library)
            {
                let (name, mode) = (text(args.first()), text(args.get(1)));
                let reopens = |kind: &InstrKind| {
                    matches!(kind, InstrKind::Host { function: HostFn::Reopen, .. })
                };
                if calls.run_by(program, id).any(reopens) {
                    files.reopens = true;
                    files.reopens_to_write |= !matches!(mode, Some(b"r" | b"rb" | b"rt"));
                }
                match mode.filter(|_| &*program[id].name == "fopen") {
                    Some(b"r" | b"rb" | b"rt") => files.only_reading.push(instr.site),
                    Some(b"w" | b"wb" | b"wt") => files.emptying.push(instr.site),
                    _ => {}
                }
                // A folder opens too, and then every read fails short of the end.
                let is_file = name.is_some_and(|name| {
                    !name.starts_with(b"/") && !matches!(name.last(), Some(b'/' | b'.'))
                });
                let reads = mode.is_some_and(|mode| mode.starts_with(b"r") || mode.contains(&b'+'));
                files.readable.extend(
                    (&*program[id].name == "fopen" && is_file && reads).then_some(instr.site),
                );
            }
        }
        files
    }
}
