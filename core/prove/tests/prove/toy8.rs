//! Each method against a search of every state, on random programs over two 8-bit variables.

use crate::{report, request};
use fastrand::Rng;
use std::collections::BTreeSet;
use stepcheck_protocol::proofs::{Domain, Join, Method, Obstacle, Request, Verdict};
use stepcheck_protocol::{DataModel, IntModel};

type State = [i8; 2];
type States = BTreeSet<State>;

const NAMES: [&str; 2] = ["x", "y"];

#[derive(Clone)]
enum Expression {
    Number(i8),
    Variable(usize),
    Binary(Box<Expression>, &'static str, Box<Expression>),
}

enum Statement {
    Assign(usize, Expression),
    /// Gives a variable any value from 0 to 3.
    Choose(usize),
    If(Expression, Vec<Statement>, Vec<Statement>),
    /// With no condition, it goes round as often as it likes.
    While(Option<Expression>, Vec<Statement>),
}

use Expression::*;

fn binary(left: Expression, symbol: &'static str, right: Expression) -> Expression {
    Binary(left.into(), symbol, right.into())
}

impl Expression {
    fn text(&self) -> String {
        match self {
            Number(value) => format!("({value})"),
            Variable(at) => NAMES[*at].into(),
            Binary(left, symbol, right) => format!("({} {symbol} {})", left.text(), right.text()),
        }
    }

    fn value(&self, state: State) -> i8 {
        let (left, symbol, right) = match self {
            Number(value) => return *value,
            Variable(at) => return state[*at],
            Binary(left, symbol, right) => (left.value(state), *symbol, right.value(state)),
        };
        match symbol {
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left / right,
            "%" => left % right,
            "&" => left & right,
            "<" => (left < right).into(),
            ">=" => (left >= right).into(),
            "!=" => (left != right).into(),
            "==" => (left == right).into(),
            _ => (left != 0 || right != 0).into(),
        }
    }

    fn holds(&self, state: &State) -> bool {
        self.value(*state) != 0
    }
}

fn operand(random: &mut Rng) -> Expression {
    match random.u8(..8) {
        0..=2 => Variable(random.usize(..2)),
        3 => Number(random.i8(-127..=127)),
        _ => Number(random.i8(-2..=6)),
    }
}

fn update(random: &mut Rng, at: usize) -> Expression {
    let symbol = random.choice(["+", "+", "+", "+", "-", "-", "*", "/", "%", "&"]).unwrap();
    let right = if "*/%".contains(symbol) { Number(random.i8(2..=4)) } else { operand(random) };
    binary(Variable(at), symbol, right)
}

fn condition(random: &mut Rng) -> Expression {
    let at = random.usize(..2);
    let left = if random.u8(..4) == 0 { update(random, at) } else { Variable(at) };
    let test = binary(left, random.choice(["<", "<", ">=", "!=", "=="]).unwrap(), operand(random));
    if random.u8(..6) == 0 { binary(test, "||", condition(random)) } else { test }
}

fn repetition(random: &mut Rng, depth: u32) -> Statement {
    Statement::While(random.bool().then(|| condition(random)), block(random, depth + 1))
}

fn block(random: &mut Rng, depth: u32) -> Vec<Statement> {
    let statement = |_| {
        let at = random.usize(..2);
        match random.u8(..12) {
            0 if depth < 2 => repetition(random, depth),
            1..=3 if depth < 3 => {
                Statement::If(condition(random), block(random, depth + 1), block(random, 3))
            }
            4 => Statement::Choose(at),
            _ => Statement::Assign(at, update(random, at)),
        }
    };
    (0..if depth < 3 { 2 } else { 1 }).map(statement).collect()
}

fn text(statements: &[Statement]) -> String {
    let one = |statement: &Statement| match statement {
        Statement::Assign(at, value) => format!("{} = {};\n", NAMES[*at], value.text()),
        Statement::Choose(at) => format!("{} = nondet_int() & 3;\n", NAMES[*at]),
        Statement::If(test, then, otherwise) => {
            format!("if ({}) {{\n{}}} else {{\n{}}}\n", test.text(), text(then), text(otherwise))
        }
        Statement::While(test, body) => {
            let test = test.as_ref().map_or("nondet_int()".into(), Expression::text);
            format!("while ({test}) {{\n{}}}\n", text(body))
        }
    };
    statements.iter().map(one).collect()
}

/// The states in which the statements can end.
fn run(statements: &[Statement], states: States) -> States {
    let with = |mut state: State, at: usize, value| {
        state[at] = value;
        state
    };
    statements.iter().fold(states, |states, statement| match statement {
        Statement::Assign(at, value) => {
            states.into_iter().map(|state| with(state, *at, value.value(state))).collect()
        }
        Statement::Choose(at) => {
            states.into_iter().flat_map(|state| (0..4).map(move |n| with(state, *at, n))).collect()
        }
        Statement::If(test, then, otherwise) => {
            let (yes, no) = states.into_iter().partition(|state| test.holds(state));
            &run(then, yes) | &run(otherwise, no)
        }
        Statement::While(test, body) => {
            let (mut seen, mut new) = (states.clone(), states);
            while !new.is_empty() {
                new.retain(|state| test.as_ref().is_none_or(|test| test.holds(state)));
                new = run(body, new);
                new.retain(|&state| seen.insert(state));
            }
            seen.retain(|state| test.as_ref().is_none_or(|test| !test.holds(state)));
            seen
        }
    })
}

fn variants(source: &str, invariant: String) -> [Request; 9] {
    let of = |method| {
        let mut request = Request { ints: Some(IntModel::Machine), ..request(source, method) };
        request.program.data_model = DataModel::Toy8;
        request
    };
    [
        of(Method::Auto),
        of(Method::Merging),
        Request { join: Join::Ranges, ..of(Method::Merging) },
        Request { domain: Domain::Signs, ..of(Method::Data) },
        Request { domain: Domain::Parity, ..of(Method::Data) },
        Request { domain: Domain::Intervals, ..of(Method::Data) },
        of(Method::Predicates),
        of(Method::Induction),
        Request { invariants: vec![invariant], ..of(Method::Invariants) },
    ]
}

#[test]
fn no_method_contradicts_a_search_of_every_state() {
    let times = std::env::var("STEPCHECK_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let (mut proofs, mut failures, mut open) = ([0; 9], [0; 9], 0);
    for seed in 0..40 * times {
        let random = &mut Rng::with_seed(seed);
        let start = [random.i8(-1..=3), random.i8(-1..=3)];
        let mut statements = block(random, 2);
        statements.extend((seed % 4 != 0).then(|| repetition(random, 0)));
        let ends = run(&statements, [start].into());
        // Most conditions are false of some state, so two times in three a true one is looked for.
        let tries = if seed % 3 == 0 { 0 } else { 30 };
        let is_true = |claim: &Expression| ends.iter().all(|state| claim.holds(state));
        let found = (0..tries).map(|_| condition(random)).find(is_true);
        let claim = found.unwrap_or_else(|| condition(random));
        let source = format!(
            "int main() {{\nint x = {}, y = {};\n{}assert({});\n}}",
            start[0],
            start[1],
            text(&statements),
            claim.text()
        );
        for (at, request) in variants(&source, claim.text()).iter().enumerate() {
            let verdict = report(request).machine;
            let is_right = match verdict {
                Verdict::Holds(_) => is_true(&claim),
                Verdict::Fails(_) => !is_true(&claim),
                Verdict::Unknown(obstacle) => obstacle != Obstacle::Unreadable,
            };
            assert!(is_right, "seed {seed}, method {at}: {verdict:?}\n{source}");
            proofs[at] += u64::from(verdict.is_proof());
            failures[at] += u64::from(verdict.failure().is_some());
            open += u64::from(at == 0 && verdict.word() == "unknown");
        }
    }
    assert!(proofs.iter().all(|&count| count >= 5 * times), "proofs: {proofs:?}");
    assert!(failures.iter().all(|&count| count >= 3 * times), "failures: {failures:?}");
    assert!(open <= 2 * times, "`auto` leaves {open} open");
}
