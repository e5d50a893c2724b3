//! Keeps what the unroller does as two listings: the unwound program, and its single assignments.
//! Library code is stepped over.

mod conditions;
mod flow;

pub use conditions::{Cause, Condition};

use super::names::Names;
use super::nesting::Nesting;
use super::simplified::{Simplified, kind_of};
use super::wording::struct_copy;
use crate::limits;
use crate::properties::PropertyId;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use stepcheck_c::ir::*;
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::{Line, LineKind};
use stepcheck_protocol::c::Checks;
use stepcheck_solver::{Op, Term};
use stepcheck_symex::executor::Guards;
use stepcheck_symex::{Symex, Trail, Value, Write, Written};

type Path = stepcheck_symex::executor::Path<Versions>;

/// A path's present name for each variable, by the depth of its call.
#[derive(Clone, Default)]
pub struct Versions(Option<Rc<FxHashMap<(usize, VarId), String>>>);

impl Versions {
    fn get(&self, key: (usize, VarId)) -> Option<&String> {
        self.0.as_ref()?.get(&key)
    }
}

/// One line of single assignment.
#[derive(Default)]
pub struct Row {
    pub line: Line,
    /// The name that it defines, with its value and type.
    pub defines: Option<(String, Value, Option<Scalar>)>,
    /// The terms that stand for it in the formula; for a condition, those that say it is broken.
    pub terms: Vec<Term>,
    pub property: Option<PropertyId>,
    /// Whether it writes through a pointer or an unknown index.
    pub has_cases: bool,
    /// Whether it gives a variable whatever that holds before it is set.
    pub is_unset: bool,
    /// Whether it defines the index of an unset element.
    pub is_unset_index: bool,
    /// A leak ends no run, so it bears on no other property.
    pub is_leak: bool,
}

#[derive(Default)]
pub struct Recorder {
    pub simplified: Simplified,
    pub unwound: Nesting,
    pub rows: Vec<Row>,
    pub names: Names,
    /// The user's last call, which the library's doings are put down to.
    call: Line,
    /// For each struct parameter, its latest argument as written.
    arguments: FxHashMap<VarId, String>,
}

fn is_listed(symex: &Symex, path: &Path) -> bool {
    path.state.calls().next_back().is_some_and(|function| !symex.program[function].is_library)
}

fn version_key(symex: &Symex, calls: usize, var: VarId) -> (usize, VarId) {
    (if symex.program[var].owner.is_some() { calls } else { 0 }, var)
}

/// An expression of the call at depth `calls`, with each variable's present name.
fn renamed(symex: &Symex, path: &Path, calls: usize, expr: ExprId) -> String {
    let version = |var| path.notes.get(version_key(symex, calls, var)).cloned();
    symex
        .program
        .show_with(expr, &|var| version(var).unwrap_or_else(|| symex.program[var].name.to_string()))
}

impl Recorder {
    pub fn new(program: &Program, source: &str, checks: Checks) -> Self {
        let simplified =
            Simplified::of(program, source, &|kind| kind.is_fatal() || checks.reports(kind));
        Self { simplified, ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.rows.len().max(self.unwound.lines.len()) >= limits::LISTED_LINES
    }

    pub fn close(&mut self) {
        self.unwound.close_to(0);
        for test in self.unwound.tests() {
            self.rows[test.row].line.parent = test.shown_at;
        }
    }

    /// Adds a line to the unwound program, and returns the line for the rows that come of it.
    fn unwind(
        &mut self,
        symex: &Symex,
        guards: &Guards,
        path: &Path,
        extra_calls: isize,
        line: Line,
    ) -> Line {
        let calls =
            path.state.calls().filter(|&function| !symex.program[function].is_library).count();
        let depth = calls.saturating_add_signed(extra_calls - 1);
        let index = self
            .unwound
            .push(guards, path.guard, depth, line.clone(), &|term| self.names.show(symex, term));
        Line { parent: Some(index), ..line }
    }

    fn source_line(&self, kind: LineKind, text: String, span: Span, site: Site) -> Line {
        Line {
            kind,
            text,
            span: Some(span),
            parent: self.simplified.line_of(site),
            ..Line::default()
        }
    }

    /// As `renamed`, but where the expression reads memory that resolves to single cells, with their
    /// versions. Its value is known, under the given name if it has one.
    fn renamed_reads(
        &self,
        symex: &Symex,
        path: &Path,
        expr: ExprId,
        (name, value): (&str, &Value),
    ) -> String {
        let mut reads = false;
        symex.program.walk(expr, &mut |expr| reads |= matches!(expr.kind, ExprKind::Load(_)));
        let resolved = reads.then(|| self.names.definition(symex, name, value));
        let is_plain =
            |text: &String| text.contains('#') && !text.contains(" ? ") && !text.contains("bytes(");
        resolved
            .filter(is_plain)
            .unwrap_or_else(|| renamed(symex, path, path.state.calls().len(), expr))
    }

    /// Adds a row for a write. Its right side is `text`, or else is made from its term.
    fn define(
        &mut self,
        symex: &Symex,
        path: &mut Path,
        write: Write,
        line: &Line,
        text: Option<String>,
    ) {
        let (stem, ty) = match write.place {
            Written::Var(var) => (symex.program[var].name.to_string(), symex.program[var].plain),
            Written::Cell { object, offset, .. } => symex.cell_name(object, offset),
            Written::Object(object) => (symex.object_name(object), None),
            Written::Unset(object) => (format!("unset({})", symex.object_name(object)), None),
        };
        let name = self.names.fresh(stem + "#");
        if let Written::Var(var) = write.place {
            let key = version_key(symex, path.state.calls().len(), var);
            Rc::make_mut(path.notes.0.get_or_insert_default()).insert(key, name.clone());
        }
        let terms: Vec<Term> = match &write.value {
            Value::Term(term) => vec![*term],
            Value::Pointer(pointer) => {
                pointer.targets().iter().flat_map(|target| [target.when, target.offset]).collect()
            }
        };
        if let [term] = terms[..] {
            self.names.give(symex, term, &name);
            let inner = symex.terms.node(term).operands[0];
            if matches!((symex.terms.op(term), symex.terms.op(inner)), (Op::Label(_), Op::Var(_))) {
                self.names.give(symex, inner, &name);
            }
        }
        let has_cases = text.is_none()
            && line.kind == LineKind::Statement
            && !matches!(write.place, Written::Var(_) | Written::Unset(_));
        let text = format!(
            "{name} = {}",
            text.unwrap_or_else(|| self.names.definition(symex, &name, &write.value))
        );
        let line = Line { text, ..line.clone() };
        self.rows.push(Row {
            line,
            defines: Some((name, write.value, ty)),
            terms,
            has_cases,
            is_unset_index: matches!(write.place, Written::Unset(_)),
            ..Row::default()
        });
    }

    /// The writes since last asked, as many as there is room for.
    fn writes(&self, symex: &Symex) -> Vec<Write> {
        let mut writes = symex.take_journal();
        writes.truncate(if self.is_full() { 0 } else { limits::LISTED_LINES - self.rows.len() });
        writes
    }

    pub fn start(&mut self, symex: &Symex, path: &mut Path) {
        for write in self.writes(symex) {
            let var = match write.place {
                Written::Var(var) => var,
                Written::Unset(_) => continue,
                Written::Cell { object, .. } | Written::Object(object) => {
                    match symex.object(object).storage {
                        stepcheck_symex::Storage::Var(var) => var,
                        _ => continue,
                    }
                }
            };
            if !symex.program[var].is_temporary {
                let text = self.names.definition(symex, "", &write.value);
                self.define(
                    symex,
                    path,
                    write,
                    &Line { span: Some(symex.program[var].span), ..Line::default() },
                    Some(text),
                );
            }
        }
    }

    pub fn instr(
        &mut self,
        symex: &Symex,
        guards: &Guards,
        path: &mut Path,
        instr: &Instr,
        since: Trail,
    ) {
        let writes = self.writes(symex);
        symex
            .draws(since, path.state.trail)
            .iter()
            .for_each(|draw| self.names.name_draw(symex, draw));
        let is_condition = matches!(instr.kind, InstrKind::Check { .. } | InstrKind::Assume(_));
        let Some(kind) =
            kind_of(instr).filter(|_| !is_condition && is_listed(symex, path) && !self.is_full())
        else {
            return;
        };
        let passed = struct_copy(&symex.program, instr).and_then(|(own, _)| {
            Some(format!("{} = {}", symex.program[own].name, self.arguments.get(&own)?))
        });
        let text = passed.unwrap_or_else(|| self.simplified.text_of(&symex.program, instr));
        let line = self.unwind(
            symex,
            guards,
            path,
            0,
            self.source_line(kind, format!("{text};"), instr.span, instr.site),
        );
        let is_index = |write: &Write| matches!(write.place, Written::Unset(_));
        let is_new = matches!(instr.kind, InstrKind::Declare { .. } | InstrKind::Allocate { .. });
        let mut right = match instr.kind {
            InstrKind::Assign { value, .. } | InstrKind::Store { value, .. }
                if writes.iter().filter(|write| !is_index(write)).count() == 1 =>
            {
                Some(self.renamed_reads(symex, path, value, ("", &writes[0].value)))
            }
            InstrKind::Havoc { origin: Origin::Uninitialised, .. } => Some("nondet()".into()),
            InstrKind::Havoc { .. } | InstrKind::Allocate { .. } => {
                text.split_once(" = ").map(|(_, right)| right.into())
            }
            _ => None,
        };
        let first_row = self.rows.len();
        for write in writes {
            let text =
                if is_index(&write) { is_new.then(|| "nondet()".into()) } else { right.take() };
            self.define(symex, path, write, &line, text);
        }
        let is_unset = matches!(instr.kind, InstrKind::Havoc { origin: Origin::Uninitialised, .. });
        self.rows[first_row..].iter_mut().for_each(|row| row.is_unset = is_unset);
    }
}
