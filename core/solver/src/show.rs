//! Terms written in the syntax of C.

use crate::{FloatOp, Op, Sort, Term, Terms, Value, to_signed};

/// Past these, the rest of a term is written as an ellipsis.
const MAX_LENGTH: usize = 400;
const MAX_DEPTH: u32 = 40;
const UNARY: u8 = 12;

impl Terms {
    /// Writes `term` as C. `name` is asked about every subterm, and must know the variables.
    pub fn show(&self, term: Term, name: &dyn Fn(Term) -> Option<String>) -> String {
        let mut writer = Writer { terms: self, name, text: String::new(), depth: 0 };
        writer.term(term, 0, Reading::Signed);
        writer.text
    }
}

/// How to write a constant.
#[derive(Clone, Copy)]
enum Reading {
    Signed,
    Unsigned,
    Float,
}

struct Writer<'a> {
    terms: &'a Terms,
    name: &'a dyn Fn(Term) -> Option<String>,
    text: String,
    depth: u32,
}

impl Writer<'_> {
    /// `context` is the precedence below which the term needs brackets.
    fn term(&mut self, term: Term, context: u8, reading: Reading) {
        if self.text.len() > MAX_LENGTH || self.depth > MAX_DEPTH {
            self.text.push('…');
        } else if let Some(name) = (self.name)(term) {
            self.text += &name;
        } else {
            self.depth += 1;
            self.operation(term, context, reading);
            self.depth -= 1;
        }
    }

    fn operation(&mut self, term: Term, context: u8, reading: Reading) {
        let node = self.terms.node(term);
        let [first, second, third] = node.operands;
        match node.op {
            Op::Const(_) => self.constant(term, reading),
            Op::Var(number) => self.text += &format!("v{number}"),
            Op::Label(_)
            | Op::ZeroExtend
            | Op::SignExtend
            | Op::SignedToInt
            | Op::UnsignedToInt => {
                self.term(first, context, reading);
            }
            Op::Not => match self.terms.op(first) {
                Op::Eq | Op::Lt | Op::Ult | Op::Float(FloatOp::Eq)
                    if (self.name)(first).is_none() =>
                {
                    self.infix(first, true, context);
                }
                _ => self.prefix("!", first),
            },
            Op::Neg => self.prefix("-", first),
            Op::BitNot => self.prefix("~", first),
            Op::Extract(0) | Op::IntToBits | Op::Float(FloatOp::ToSigned) => {
                self.prefix(&format!("(int{}_t)", node.sort.width()), first);
            }
            Op::Float(FloatOp::Resize | FloatOp::FromSigned | FloatOp::FromUnsigned) => {
                self.prefix(
                    if node.sort == Sort::Bits(32) { "(float)" } else { "(double)" },
                    first,
                );
            }
            Op::Extract(low) => {
                self.term(first, UNARY + 1, reading);
                self.text += &format!("[{}:{low}]", u32::from(low) + node.sort.width() - 1);
            }
            Op::Select => {
                self.term(first, UNARY + 1, reading);
                self.list("[", &[second], "]");
            }
            Op::Ite => self.bracketed(context > 0, |writer| {
                writer.term(first, 1, reading);
                writer.text += " ? ";
                writer.term(second, 1, reading);
                writer.text += " : ";
                writer.term(third, 0, reading);
            }),
            Op::Store => self.list("store(", node.args(), ")"),
            Op::Fill => self.list("fill(", node.args(), ")"),
            Op::Concat => self.list("concat(", node.args(), ")"),
            Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => {
                self.text += "overflow(";
                self.infix(term, false, 0);
                self.text.push(')');
            }
            _ => self.infix(term, false, context),
        }
    }

    fn constant(&mut self, term: Term, reading: Reading) {
        let width = self.terms.width(term);
        self.text += &match (self.terms.value(term), reading) {
            (Some(Value::Bits(bits)), Reading::Float) if width == 32 => {
                format!("{:?}f", f32::from_bits(bits as u32))
            }
            (Some(Value::Bits(bits)), Reading::Float) => {
                format!("{:?}", f64::from_bits(bits as u64))
            }
            (Some(Value::Bits(bits)), Reading::Signed) if width > 1 => {
                to_signed(bits, width).to_string()
            }
            (Some(Value::Bits(bits)), _) => bits.to_string(),
            (Some(Value::Int(integer)), _) => integer.to_string(),
            _ => (term == Term::TRUE).to_string(),
        };
    }

    fn infix(&mut self, term: Term, negated: bool, context: u8) {
        let node = self.terms.node(term);
        let [mut left, mut right, _] = node.operands;
        let (mut symbol, precedence) = symbol(node.op);
        if symbol == "<" {
            let turned = self.terms.is_const(left) || negated && !self.terms.is_const(right);
            if turned {
                (left, right) = (right, left);
            }
            symbol = [["<", ">"], [">=", "<="]][usize::from(negated)][usize::from(turned)];
        } else if negated {
            symbol = "!=";
        } else if node.op == Op::Add && self.terms.as_signed(right).is_some_and(i128::is_negative) {
            (symbol, right) = ("-", self.terms.neg(right));
        }
        let reading = match node.op {
            Op::Float(_) => Reading::Float,
            Op::Ult | Op::Udiv | Op::Urem | Op::Ushr => Reading::Unsigned,
            _ => Reading::Signed,
        };
        let associates = matches!(node.op, Op::And | Op::Or)
            || symbol == "+" && node.op == Op::Add && self.terms.op(right) == Op::Add;
        self.bracketed(precedence < context, |writer| {
            writer.term(left, precedence, reading);
            writer.text += &format!(" {symbol} ");
            writer.term(right, precedence + u8::from(!associates), reading);
        });
    }

    fn prefix(&mut self, symbol: &str, operand: Term) {
        self.text += symbol;
        self.term(operand, UNARY, Reading::Signed);
    }

    fn list(&mut self, open: &str, items: &[Term], close: &str) {
        for (position, &item) in items.iter().enumerate() {
            self.text += if position == 0 { open } else { ", " };
            self.term(item, 0, Reading::Signed);
        }
        self.text += close;
    }

    fn bracketed(&mut self, needed: bool, write: impl FnOnce(&mut Self)) {
        self.text.extend(needed.then_some('('));
        write(self);
        self.text.extend(needed.then_some(')'));
    }
}

fn symbol(op: Op) -> (&'static str, u8) {
    match op {
        Op::Or => ("||", 1),
        Op::And => ("&&", 2),
        Op::BitOr => ("|", 3),
        Op::BitXor => ("^", 4),
        Op::BitAnd => ("&", 5),
        Op::Eq | Op::Float(FloatOp::Eq) => ("==", 6),
        Op::Lt | Op::Ult | Op::Float(FloatOp::Lt) => ("<", 7),
        Op::Shl => ("<<", 8),
        Op::Shr | Op::Ushr => (">>", 8),
        Op::Add | Op::AddOverflows | Op::Float(FloatOp::Add) => ("+", 9),
        Op::Sub | Op::SubOverflows => ("-", 9),
        Op::Mul | Op::MulOverflows | Op::Float(FloatOp::Mul) => ("*", 10),
        Op::Rem | Op::Urem => ("%", 10),
        _ => ("/", 10),
    }
}
