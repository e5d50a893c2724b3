//! The unwound program as nested `if`s: each statement is put inside the branches of its guard.

use rustc_hash::FxHashMap;
use stepcheck_protocol::bugs::{Line, LineKind};
use stepcheck_solver::Term;
use stepcheck_symex::executor::{Guard, Guards};

#[derive(Default)]
pub struct Nesting {
    pub lines: Vec<Line>,
    /// The `if`s that are open, each with its test and its depth.
    open: Vec<(Guard, Option<usize>, u16)>,
    tests: Vec<Test>,
    /// The test that last had this condition, and whether it is its negation.
    by_condition: FxHashMap<Term, (usize, bool)>,
}

/// A branch that went both ways.
pub struct Test {
    /// Its text is the condition.
    pub line: Line,
    pub negation: String,
    /// Its row in single assignment, and the `if` that first showed it.
    pub row: usize,
    pub shown_at: Option<u32>,
}

impl Nesting {
    pub fn add_test(&mut self, [condition, negation]: [Term; 2], test: Test) {
        self.by_condition
            .extend([(condition, (self.tests.len(), false)), (negation, (self.tests.len(), true))]);
        self.tests.push(test);
    }

    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    pub fn is_negated_test(&self, condition: Term) -> bool {
        self.by_condition.get(&condition).is_some_and(|&(_, negated)| negated)
    }

    pub fn test_of(&self, condition: Term) -> Option<&Test> {
        Some(&self.tests[self.by_condition.get(&condition)?.0])
    }

    /// Adds a line under `guard`, inside `calls` inlined calls. `show` writes a condition that is
    /// no single test.
    pub fn push(
        &mut self,
        guards: &Guards,
        guard: Guard,
        calls: usize,
        line: Line,
        show: &dyn Fn(Term) -> String,
    ) -> u32 {
        let wanted = guards.between(Guard::ROOT, guard);
        let kept = self
            .open
            .iter()
            .zip(&wanted)
            .take_while(|((open, ..), wanted)| open == *wanted)
            .count();
        let last_closed = self.open.get(kept).copied();
        self.close_to(kept);
        for &node in &wanted[kept..] {
            let (found, depth) = (
                self.by_condition.get(&guards[node].condition).copied(),
                (self.open.len() + calls) as u16,
            );
            let mut opening = Line {
                kind: LineKind::Guard,
                text: format!("if ({}) {{", show(guards[node].condition)),
                ..Line::default()
            };
            if let Some((index, negated)) = found {
                let test = &mut self.tests[index];
                let text =
                    format!("if ({}) {{", if negated { &test.negation } else { &test.line.text });
                opening = Line { text, ..test.line.clone() };
                if self.open.len() == kept
                    && last_closed.is_some_and(|(closed, test, _)| {
                        test == Some(index) && guards[closed].condition != guards[node].condition
                    })
                {
                    self.lines.pop();
                    opening.text = "} else {".into();
                }
                test.shown_at.get_or_insert(self.lines.len() as u32);
            }
            self.lines.push(Line { depth, ..opening });
            self.open.push((node, found.map(|(index, _)| index), depth));
        }
        self.lines.push(Line { depth: (self.open.len() + calls) as u16, ..line });
        self.lines.len() as u32 - 1
    }

    pub fn close_to(&mut self, kept: usize) {
        for (.., depth) in self.open.drain(kept..).rev() {
            self.lines.push(Line {
                kind: LineKind::Structure,
                text: "}".into(),
                depth,
                ..Line::default()
            });
        }
    }
}
