//! Random programs over two 8-bit variables, decided by following every one of their states.

use crate::{after_looks, report, request, rounds};
use fastrand::Rng;
use stepcheck_protocol::loops::Request;
use stepcheck_protocol::{DataModel, IntModel};

type State = [i8; 2];
/// As C, and as what it computes.
type Expression = (String, Box<dyn Fn(State) -> i8>);

enum Instruction {
    Assign(usize, Box<dyn Fn(State) -> i8>),
    /// Gives a variable 0 or 1, whichever.
    Choose(usize),
    JumpUnless(Box<dyn Fn(State) -> i8>, usize),
}

struct Generator {
    random: Rng,
    text: String,
    code: Vec<Instruction>,
}

const NAMES: [&str; 2] = ["x", "y"];

impl Generator {
    fn combine(
        symbol: &str,
        (left_text, left): Expression,
        (right_text, right): Expression,
    ) -> Expression {
        let apply: fn(i8, i8) -> i8 = match symbol {
            "+" => i8::wrapping_add,
            "-" => i8::wrapping_sub,
            "*" => i8::wrapping_mul,
            "/" => i8::wrapping_div,
            "%" => i8::wrapping_rem,
            "&" => |left, right| left & right,
            "^" => |left, right| left ^ right,
            ">>" => |left, right| left >> right,
            "<" => |left, right| (left < right).into(),
            ">=" => |left, right| (left >= right).into(),
            "!=" => |left, right| (left != right).into(),
            "==" => |left, right| (left == right).into(),
            "&&" => |left, right| (left != 0 && right != 0).into(),
            _ => |left, right| (left != 0 || right != 0).into(),
        };
        (
            format!("({left_text} {symbol} {right_text})"),
            Box::new(move |state| apply(left(state), right(state))),
        )
    }

    fn constant(value: i8) -> Expression {
        (format!("({value})"), Box::new(move |_| value))
    }

    fn variable(at: usize) -> Expression {
        (NAMES[at].into(), Box::new(move |state| state[at]))
    }

    fn operand(&mut self) -> Expression {
        match self.random.u8(..5) {
            0 | 1 => Self::variable(self.random.usize(..2)),
            2 => Self::constant(self.random.i8(-127..=127)),
            _ => Self::constant(self.random.i8(-2..=3)),
        }
    }

    fn update(&mut self, at: usize) -> Expression {
        let symbol = self
            .random
            .choice(["+", "+", "+", "-", "-", "-", "*", "/", "%", "&", "^", ">>"])
            .unwrap();
        let right = if "/%>>".contains(symbol) {
            Self::constant(self.random.i8(1..=4))
        } else {
            self.operand()
        };
        Self::combine(symbol, Self::variable(at), right)
    }

    fn condition(&mut self) -> Expression {
        let at = self.random.usize(..2);
        let left = if self.random.u8(..5) == 0 { self.update(at) } else { Self::variable(at) };
        let test = Self::combine(
            self.random.choice(["<", "<", ">=", ">=", "!=", "=="]).unwrap(),
            left,
            self.operand(),
        );
        match self.random.u8(..8) {
            0 | 1 => Self::combine("&&", test, self.condition()),
            2 => Self::combine("||", test, self.condition()),
            _ => test,
        }
    }

    fn guarded(&mut self, keyword: &str, depth: u32) {
        let ((text, condition), head) = (self.condition(), self.code.len());
        self.text += &format!("{keyword} {text} {{\n");
        self.code.push(Instruction::Choose(0));
        (0..self.random.u8(1..=2)).for_each(|_| self.statement(depth + 1));
        self.code
            .extend((keyword == "while").then(|| Instruction::JumpUnless(Box::new(|_| 0), head)));
        self.code[head] = Instruction::JumpUnless(condition, self.code.len());
        self.text += "}\n";
    }

    fn statement(&mut self, depth: u32) {
        let at = self.random.usize(..2);
        match self.random.u8(..12) {
            0 if depth < 2 => self.guarded("while", depth),
            1..=3 if depth < 3 => self.guarded("if", depth),
            4 => {
                self.text += &format!("{} = nondet_int() & 1;\n", NAMES[at]);
                self.code.push(Instruction::Choose(at));
            }
            _ => {
                let (text, value) = self.update(at);
                self.text += &format!("{} = {text};\n", NAMES[at]);
                self.code.push(Instruction::Assign(at, value));
            }
        }
    }
}

/// Depth-first search for a cycle, from every state in which `starts` is true.
fn diverges(code: &[Instruction], starts: impl Fn(State) -> i8) -> bool {
    let index = |(at, state): (usize, State)| {
        at << 16 | usize::from(u16::from_le_bytes(state.map(i8::cast_unsigned)))
    };
    let with = |mut state: State, at: usize, value| {
        state[at] = value;
        state
    };
    let (mut entered, mut left) =
        (vec![false; (code.len() + 1) << 16], vec![false; (code.len() + 1) << 16]);
    let states = (0..=u16::MAX)
        .map(|bits| bits.to_le_bytes().map(u8::cast_signed))
        .filter(|&state| starts(state) != 0);
    let mut stack: Vec<_> = states.map(|state| ((0, state), false)).collect();
    while let Some((node @ (at, state), is_leaving)) = stack.pop() {
        if is_leaving || left[index(node)] {
            left[index(node)] = true;
            continue;
        }
        if std::mem::replace(&mut entered[index(node)], true) {
            return true;
        }
        stack.push((node, true));
        match code.get(at) {
            Some(Instruction::Assign(var, value)) => {
                stack.push(((at + 1, with(state, *var, value(state))), false))
            }
            Some(Instruction::Choose(var)) => {
                stack.extend([0, 1].map(|value| ((at + 1, with(state, *var, value)), false)))
            }
            Some(Instruction::JumpUnless(test, target)) => {
                stack.push(((if test(state) != 0 { at + 1 } else { *target }, state), false))
            }
            None => {}
        }
    }
    false
}

#[test]
fn verdicts_agree_with_exhaustive_search() {
    let programs = 250 * rounds();
    let (mut settled, mut unsettled) = ([0u64; 2], 0);
    for seed in 0..programs {
        let mut generator =
            Generator { random: Rng::with_seed(seed), text: String::new(), code: Vec::new() };
        let (assumed, starts) = generator.condition();
        generator.guarded("while", 0);
        let source = format!(
            "int x = nondet_int(), y = nondet_int();\nif (!{assumed}) return 0;\n{}",
            generator.text
        );
        let mut request = Request { ints: Some(IntModel::Machine), ..request(&source) };
        request.program.data_model = DataModel::Toy8;
        let truth = diverges(&generator.code, starts);
        match report(&request, after_looks(400)).machine.word() {
            "unknown" => unsettled += 1,
            word => {
                assert_eq!(word == "diverges", truth, "seed {seed}:\n{source}");
                settled[usize::from(truth)] += 1;
            }
        }
    }
    println!("{settled:?} end and diverge, {unsettled} unknown");
    assert!(settled.iter().all(|&count| count > programs / 8) && unsettled < programs / 10);
}
