//! Recording what is checked, what is assumed, and where runs end.

use super::{Path, Recorder, Row, is_listed, renamed};
use crate::properties::PropertyId;
use stepcheck_c::ir::{CheckKind, Exit, Instr, InstrKind};
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::{Line, LineKind};
use stepcheck_solver::Term;
use stepcheck_symex::executor::Guards;
use stepcheck_symex::{ObjectId, Symex};

/// Something that is checked or assumed.
#[derive(Clone, Copy)]
pub struct Condition<'a> {
    pub property: Option<PropertyId>,
    pub is_check: bool,
    pub span: Span,
    pub holds: Term,
    pub cause: Cause<'a>,
}

/// Where a condition comes from.
#[derive(Clone, Copy)]
pub enum Cause<'a> {
    Instr(&'a Instr),
    Leak(ObjectId),
    Implicit,
}

impl Recorder {
    pub fn condition(&mut self, symex: &Symex, guards: &Guards, path: &Path, condition: Condition) {
        let (terms, Condition { property, is_check, span, holds, cause }) =
            (&*symex.terms, condition);
        let (kind, word) = if is_check {
            (LineKind::Assertion, "assert")
        } else {
            (LineKind::Assumption, "assume")
        };
        let written = match cause {
            Cause::Instr(
                instr @ &Instr {
                    kind: InstrKind::Check { holds, .. } | InstrKind::Assume(holds),
                    ..
                },
            ) if is_listed(symex, path) => Some((instr, holds)),
            _ => None,
        };
        let breaks = terms.and(guards[path.guard].term, terms.not(holds));
        if self.is_full() || written.is_none() && holds == Term::TRUE {
            return;
        }
        let implicit = Line { kind, span: Some(span), ..Line::default() };
        let (line, text) = match (written, cause, self.rows.last_mut()) {
            (Some((instr, expr)), ..) => {
                let line = self.source_line(
                    kind,
                    self.simplified.text_of(&symex.program, instr) + ";",
                    span,
                    instr.site,
                );
                let text = match instr.kind {
                    InstrKind::Check { kind, .. } if kind != CheckKind::Assert => {
                        renamed(symex, path, path.state.calls().len(), expr)
                    }
                    _ => self.renamed_reads(symex, path, expr, ("", &holds.into())),
                };
                (self.unwind(symex, guards, path, 0, line), text)
            }
            (_, Cause::Leak(object), _) => {
                (implicit, format!("freed({})", symex.object_name(object)))
            }
            // One row stands for all that a library function checks.
            (.., Some(last))
                if (last.line.kind, last.line.span, last.property)
                    == (kind, Some(span), property) =>
            {
                return last.terms.push(breaks);
            }
            _ => (implicit, self.names.show(symex, holds)),
        };
        let text = format!("{word}({})", self.guarded(symex, guards, path, text));
        self.rows.push(Row {
            line: Line { text, ..line },
            terms: vec![breaks],
            property,
            is_leak: matches!(cause, Cause::Leak(_)),
            ..Row::default()
        });
    }

    fn guarded(&self, symex: &Symex, guards: &Guards, path: &Path, text: String) -> String {
        match guards[path.guard].term {
            Term::TRUE => text,
            guard => format!("{} → {text}", self.names.show(symex, guard)),
        }
    }

    /// All the runs of a path end: at `exit`, or else at the bound.
    pub fn end(
        &mut self,
        symex: &Symex,
        guards: &Guards,
        path: &Path,
        span: Span,
        exit: Option<&Exit>,
    ) {
        if self.is_full() {
            return;
        }
        let mut line = match exit.filter(|_| is_listed(symex, path)) {
            Some(exit) => self.source_line(
                LineKind::Assumption,
                symex.program.show_exit(&exit.kind) + ";",
                span,
                exit.site,
            ),
            None => {
                let kind = if exit.is_some() { LineKind::Assumption } else { LineKind::Cut };
                let loops = symex.program.functions.iter().flat_map(|function| &function.loops);
                let span = loops
                    .filter(|each| each.span == span)
                    .find_map(|each| each.condition)
                    .unwrap_or(span);
                Line { kind, text: "assume(false);".into(), span: Some(span), ..Line::default() }
            }
        };
        if is_listed(symex, path) {
            line = self.unwind(symex, guards, path, 0, line);
        }
        let guard = guards[path.guard].term;
        let text = format!("assume({})", self.names.show(symex, symex.terms.not(guard)));
        self.rows.push(Row { line: Line { text, ..line }, terms: vec![guard], ..Row::default() });
    }
}
