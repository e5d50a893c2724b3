//! Keeps what the unroller does as two listings: the unwound program, and its single assignments.
//! Library code is stepped over.

use super::names::Names;
use super::nesting::{Nesting, Test};
use super::simplified::{Simplified, kind_of};
use crate::limits;
use crate::properties::PropertyId;
use crate::unroll::{Guards, Path};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use stepcheck_c::ir::*;
use stepcheck_protocol::Span;
use stepcheck_protocol::bugs::{Line, LineKind};
use stepcheck_protocol::c::Checks;
use stepcheck_solver::{Op, Term};
use stepcheck_symex::{ObjectId, Symex, Trail, Value, Write, Written};

/// A path's present name for each variable, by the depth of its call.
#[derive(Clone, Default)]
pub struct Versions(Option<Rc<FxHashMap<(usize, VarId), String>>>);

impl Versions {
    fn get(&self, key: (usize, VarId)) -> Option<&String> {
        self.0.as_ref()?.get(&key)
    }
}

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
    /// A leak ends no run, so it bears on no other property.
    pub is_leak: bool,
}

pub struct Recorder {
    pub simplified: Simplified,
    pub unwound: Nesting,
    pub rows: Vec<Row>,
    pub names: Names,
    /// The user's last call, which the library's doings are put down to.
    call: Line,
}

fn is_listed(symex: &Symex, path: &Path) -> bool {
    path.state.calls().next_back().is_some_and(|function| !symex.program[function].is_library)
}

fn version_key(symex: &Symex, calls: usize, var: VarId) -> (usize, VarId) {
    (if symex.program[var].owner.is_some() { calls } else { 0 }, var)
}

/// An expression of the call at depth `calls`, with each variable's present name.
fn renamed(symex: &Symex, path: &Path, calls: usize, expr: ExprId) -> String {
    let version = |var| path.versions.get(version_key(symex, calls, var)).cloned();
    symex
        .program
        .show_with(expr, &|var| version(var).unwrap_or_else(|| symex.program[var].name.to_string()))
}

impl Recorder {
    pub fn new(program: &Program, checks: Checks) -> Self {
        let simplified = Simplified::of(program, &|kind| kind.is_fatal() || checks.reports(kind));
        Self {
            simplified,
            unwound: Nesting::default(),
            rows: Vec::new(),
            names: Names::default(),
            call: Line::default(),
        }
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
        };
        let name = self.names.fresh(stem + "#");
        if let Written::Var(var) = write.place {
            let key = version_key(symex, path.state.calls().len(), var);
            Rc::make_mut(path.versions.0.get_or_insert_default()).insert(key, name.clone());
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
            && !matches!(write.place, Written::Var(_));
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
        let text = symex.program.show_instr(&instr.kind);
        let line = self.unwind(
            symex,
            guards,
            path,
            0,
            self.source_line(kind, format!("{text};"), instr.span, instr.site),
        );
        let mut right = match instr.kind {
            InstrKind::Assign { value, .. } | InstrKind::Store { value, .. }
                if writes.len() == 1 =>
            {
                Some(self.renamed_reads(symex, path, value, ("", &writes[0].value)))
            }
            InstrKind::Havoc { origin: Origin::Uninitialised, .. } => Some("nondet()".into()),
            InstrKind::Havoc { .. } | InstrKind::Allocate { .. } => {
                text.split_once(" = ").map(|(_, right)| right.into())
            }
            _ => None,
        };
        for write in writes {
            self.define(symex, path, write, &line, right.take());
        }
    }

    /// Returns the term to branch on.
    pub fn branch(&mut self, symex: &Symex, path: &Path, exit: &Exit, mut test: Term) -> Term {
        let (terms, program) = (&*symex.terms, &*symex.program);
        let Some(condition) = exit
            .kind
            .operand()
            .filter(|_| is_listed(symex, path) && !self.is_full() && !terms.is_const(test))
        else {
            return test;
        };
        if !terms.is_rewriting() {
            test = terms.label(test);
        }
        let name = self.names.fresh("g".into());
        self.names.give(symex, test, &name);
        self.names.give(symex, terms.not(test), &format!("!{name}"));
        let line = self.source_line(LineKind::Guard, program.show(condition), exit.span, exit.site);
        let text = format!(
            "{name} = {}",
            self.renamed_reads(symex, path, condition, (&name, &test.into()))
        );
        let row = Row {
            line: Line { text, ..line.clone() },
            defines: Some((name, test.into(), None)),
            terms: vec![test],
            ..Row::default()
        };
        self.unwound.add_test(
            [test, terms.not(test)],
            Test {
                line,
                negation: program.show_negated(condition),
                row: self.rows.len(),
                shown_at: None,
            },
        );
        self.rows.push(row);
        test
    }

    /// The path has just been joined with one that had the versions `others`.
    pub fn merge(&mut self, symex: &Symex, path: &mut Path, others: &Versions, condition: Term) {
        let test = self.unwound.test_of(condition);
        let line = Line {
            kind: LineKind::Merge,
            span: test.and_then(|test| test.line.span),
            parent: test.and_then(|test| test.shown_at),
            ..Line::default()
        };
        for write in
            self.writes(symex).into_iter().filter(|_| is_listed(symex, path)).collect::<Vec<_>>()
        {
            let arms = |var| {
                let key = version_key(symex, path.state.calls().len(), var);
                Some(format!(
                    "{} ? {} : {}",
                    self.names.show(symex, condition),
                    path.versions.get(key)?,
                    others.get(key)?
                ))
            };
            let text = if let Written::Var(var) = write.place { arms(var) } else { None };
            self.define(symex, path, write, &line, text);
        }
    }

    pub fn round(&mut self, symex: &Symex, guards: &Guards, path: &Path, each: &Loop, number: u32) {
        if !self.is_full() {
            let span = Some(each.condition.unwrap_or(each.span));
            self.unwind(
                symex,
                guards,
                path,
                0,
                Line { kind: LineKind::Round, text: number.to_string(), span, ..Line::default() },
            );
        }
    }

    /// The path has just entered `function`.
    pub fn call(
        &mut self,
        symex: &Symex,
        guards: &Guards,
        path: &mut Path,
        instr: &Instr,
        function: FunctionId,
    ) {
        let (program, writes, calls) =
            (&*symex.program, self.writes(symex), path.state.calls().len());
        let by_user =
            path.state.calls().nth_back(1).is_some_and(|caller| !program[caller].is_library);
        if self.is_full() || !by_user && program[function].is_library {
            return;
        }
        let text = program.show_instr(&instr.kind);
        if program[function].is_library {
            self.call = self.unwind(
                symex,
                guards,
                path,
                0,
                self.source_line(LineKind::Statement, format!("{text};"), instr.span, instr.site),
            );
            return;
        }
        let span = if by_user { instr.span } else { program[function].span };
        if by_user {
            let text = text.split_once(" = ").map_or(&*text, |(_, call)| call).into();
            self.unwind(
                symex,
                guards,
                path,
                -1,
                self.source_line(LineKind::Call, text, span, instr.site),
            );
        }
        for (write, arg) in writes.into_iter().zip(instr.kind.operands()) {
            let Written::Var(param) = write.place else { continue };
            let (kind, right) = if by_user {
                (LineKind::Statement, program.show(arg))
            } else {
                (LineKind::Input, "nondet()".into())
            };
            let span = if by_user { span } else { program[param].span };
            let line = self.unwind(
                symex,
                guards,
                path,
                0,
                self.source_line(
                    kind,
                    format!("{} = {right};", program[param].name),
                    span,
                    instr.site,
                ),
            );
            let right = if by_user { renamed(symex, path, calls - 1, arg) } else { right };
            self.define(symex, path, write, &line, Some(right));
        }
    }

    /// The path has just returned from `callee`.
    pub fn leave(
        &mut self,
        symex: &Symex,
        guards: &Guards,
        path: &mut Path,
        exit: &Exit,
        callee: FunctionId,
    ) {
        let (program, write) = (&*symex.program, self.writes(symex).pop());
        let Some((write, value)) =
            write.zip(exit.kind.operand()).filter(|_| is_listed(symex, path))
        else {
            return;
        };
        let Written::Var(result) = write.place else { return };
        if program[callee].is_library {
            let call = self.call.clone();
            let text =
                call.text.split_once(" = ").map(|(_, right)| right.trim_end_matches(';').into());
            return self.define(symex, path, write, &call, text);
        }
        let text = format!("{} = {};", program[result].name, program.show(value));
        let line = self.unwind(
            symex,
            guards,
            path,
            1,
            self.source_line(LineKind::Statement, text, exit.span, exit.site),
        );
        let right = renamed(symex, path, path.state.calls().len() + 1, value);
        self.define(symex, path, write, &line, Some(right));
    }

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
                    symex.program.show_instr(&instr.kind) + ";",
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
