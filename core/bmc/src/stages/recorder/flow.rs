//! Recording branches, merges, rounds and calls.

use super::{Path, Recorder, Row, Versions, is_listed, renamed, version_key};
use crate::stages::nesting::Test;
use crate::stages::wording::Parameter;
use stepcheck_c::ir::{Exit, FunctionId, Instr, Loop};
use stepcheck_protocol::bugs::{Line, LineKind};
use stepcheck_solver::Term;
use stepcheck_symex::executor::Guards;
use stepcheck_symex::{Symex, Written};

impl Recorder {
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
                    path.notes.get(key)?,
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
        let text = self.simplified.text_of(program, instr);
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
            match Parameter::of(program, &program[function], param) {
                Parameter::Plain => {}
                Parameter::Result => continue,
                Parameter::Struct(own) => {
                    self.arguments.insert(
                        own,
                        if by_user { program.show_whole(arg) } else { "nondet()".into() },
                    );
                    continue;
                }
            }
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
}
