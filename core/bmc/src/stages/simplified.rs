//! The user's functions as the front end lowered them: assignments, `if`, `goto`, assumptions and
//! assertions.

use super::wording;
use crate::limits;
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_c::ir::{
    BlockId, CheckKind, ExitKind, Function, Instr, InstrKind, Origin, Program, Site,
};
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::{Line, LineKind};

#[derive(Default)]
pub struct Simplified {
    pub lines: Vec<Line>,
    /// For each line, the statement that it is part of.
    pub statements: Vec<Option<Span>>,
    /// The lines that check for a fault, and those that jump back with the loop's span.
    pub added_checks: Vec<u32>,
    pub back_jumps: Vec<(u32, Span)>,
    by_site: FxHashMap<Site, u32>,
}

/// How an instruction is listed, if it is.
pub fn kind_of(instr: &Instr) -> Option<LineKind> {
    Some(match instr.kind {
        InstrKind::Release(_)
        | InstrKind::Skip
        | InstrKind::Havoc { origin: Origin::MissingReturn, .. } => return None,
        InstrKind::Check { .. } => LineKind::Assertion,
        InstrKind::Assume(_) => LineKind::Assumption,
        InstrKind::Havoc { .. } | InstrKind::Scan { .. } | InstrKind::ReadChar { .. } => {
            LineKind::Input
        }
        _ => LineKind::Statement,
    })
}

impl Simplified {
    /// Lists the instructions that `is_active` accepts.
    pub fn of(program: &Program, source: &str, is_active: &dyn Fn(CheckKind) -> bool) -> Self {
        let mut listing = Self::default();
        let mut functions: Vec<&Function> =
            program.functions.iter().filter(|function| !function.is_library).collect();
        functions.sort_by_key(|function| function.span);
        functions
            .into_iter()
            .for_each(|function| listing.function(program, source, function, is_active));
        listing
    }

    /// An instruction as it is listed, with no semicolon.
    pub fn text_of(&self, program: &Program, instr: &Instr) -> String {
        let listed =
            self.line_of(instr.site).filter(|&line| (line as usize) < limits::LISTED_LINES - 1);
        let listed = listed.and_then(|line| self.lines[line as usize].text.strip_suffix(';'));
        listed.map_or_else(|| program.show_instr(&instr.kind), Into::into)
    }

    pub fn line_of(&self, site: Site) -> Option<u32> {
        self.by_site.get(&site).copied()
    }

    fn push(
        &mut self,
        kind: LineKind,
        text: String,
        span: Option<Span>,
        statement: Option<Span>,
    ) -> u32 {
        if self.lines.len() < limits::LISTED_LINES {
            let depth = u16::from(kind != LineKind::Structure);
            self.lines.push(Line { kind, text, depth, span, ..Line::default() });
            self.statements.push(statement);
        }
        self.lines.len() as u32 - 1
    }

    fn function(
        &mut self,
        program: &Program,
        source: &str,
        function: &Function,
        is_active: &dyn Fn(CheckKind) -> bool,
    ) {
        let head = self.push(LineKind::Structure, wording::head(program, function), None, None);
        let copies = function[Function::ENTRY].instrs.iter();
        let passed: Vec<_> =
            copies.filter_map(|instr| Some(wording::struct_copy(program, instr)?.0)).collect();
        let jumps = |id: BlockId| {
            function[id].exit.kind.successors().filter(move |target| target.0 != id.0 + 1)
        };
        let mut targets: Vec<BlockId> =
            function.block_ids().flat_map(jumps).collect::<FxHashSet<_>>().into_iter().collect();
        targets.sort_unstable();
        let label = |block: BlockId| {
            targets.binary_search(&block).ok().map(|index| format!("L{}", index + 1))
        };
        let mut statement = None;
        for id in function.block_ids() {
            if self.lines.len() >= limits::LISTED_LINES {
                return;
            }
            if let Some(label) = label(id) {
                self.push(LineKind::Structure, format!("{label}:"), None, None);
            }
            for instr in &function[id].instrs {
                statement = instr.starts.or(statement);
                // To the student, making a struct that was passed in is part of the head.
                let is_made =
                    matches!(instr.kind, InstrKind::Declare { var, .. } if passed.contains(&var));
                if is_made || wording::struct_copy(program, instr).is_some() {
                    self.by_site.insert(instr.site, head);
                    continue;
                }
                let check =
                    if let InstrKind::Check { kind, .. } = instr.kind { Some(kind) } else { None };
                if let Some(kind) = kind_of(instr).filter(|_| check.is_none_or(is_active)) {
                    let line = self.push(
                        kind,
                        wording::instr(program, instr, source, statement) + ";",
                        Some(instr.span),
                        statement,
                    );
                    self.by_site.insert(instr.site, line);
                    self.added_checks
                        .extend(check.filter(|&kind| kind != CheckKind::Assert).map(|_| line));
                }
            }
            let exit = &function[id].exit;
            statement = exit.starts.or(statement);
            let goto = |target: BlockId| {
                Some(format!("goto {};", label(target).filter(|_| target.0 != id.0 + 1)?))
            };
            let texts = match exit.kind {
                ExitKind::Jump(target) => [goto(target), None],
                ExitKind::Branch { condition, then, otherwise } => match goto(then) {
                    Some(jump) => {
                        [Some(format!("if ({}) {jump}", program.show(condition))), goto(otherwise)]
                    }
                    None => [
                        goto(otherwise)
                            .map(|jump| format!("if ({}) {jump}", program.show_negated(condition))),
                        None,
                    ],
                },
                _ => [Some(program.show_exit(&exit.kind) + ";"), None],
            };
            let turning = function.loops.iter().rfind(|each| each.latch == id);
            for text in texts.into_iter().flatten() {
                let branches = text.starts_with("if");
                let span = if matches!(exit.kind, ExitKind::Jump(_)) {
                    turning.and_then(|each| each.condition).unwrap_or(exit.span)
                } else {
                    exit.span
                };
                let kind = if branches { LineKind::Guard } else { LineKind::Statement };
                let line = self.push(
                    kind,
                    wording::with_characters(&text, exit.span.text(source)),
                    Some(span).filter(|span| span.start < span.end),
                    statement.filter(|_| branches),
                );
                self.by_site.entry(exit.site).or_insert(line);
            }
            self.back_jumps.extend(turning.map(|each| (self.lines.len() as u32 - 1, each.span)));
        }
        self.push(LineKind::Structure, "}".into(), None, None);
    }
}
