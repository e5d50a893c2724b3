//! Terms written as an SMT-LIB script, for any other solver to check.

use crate::{FloatOp, Node, Op, Sort, Term, Terms, Value};
use num_bigint::{BigInt, Sign};
use rustc_hash::FxHashMap;

/// Integers have no operators for bits. These two stand in, and `truths` says what is known of them.
const INTEGER_FUNCTIONS: &str =
    "(declare-fun bitand (Int Int) Int)\n(declare-fun pow2 (Int) Int)\n";

impl Terms {
    /// A script that asks whether all the `roots` can be true. Subterms with a `name` keep it.
    pub fn to_smtlib(&self, roots: &[Term], name: &dyn Fn(Term) -> Option<String>) -> String {
        let symbol = |term: Term| match self.value(term) {
            Some(Value::Bool(truth)) => truth.to_string(),
            Some(Value::Int(integer)) => numeral(&integer),
            Some(value) => format!("(_ bv{} {})", value.bits(), self.width(term)),
            None => match name(term) {
                Some(name) => {
                    let is_unquotable = |letter: char| "|\\".contains(letter) || !letter.is_ascii();
                    format!("|{}@{}|", name.replace(is_unquotable, "_"), term.index())
                }
                None => format!("t{}", term.index()),
            },
        };
        let mut script = String::new();
        // The standard has no array that is filled with one value. Ours is said to hold it wherever
        // it, or an array that is made from it, is read.
        let mut fills = FxHashMap::<Term, Vec<Term>>::default();
        for term in self.subterms_until(roots.iter().copied(), |term| self.is_const(term)) {
            let (node, own) = (self.node(term), symbol(term));
            let args: Vec<String> = node.args().iter().map(|&arg| symbol(arg)).collect();
            let (sort, width) = (sort_name(node.sort), self.width(node.operands[0]));
            let mut beneath: Vec<Term> =
                node.args().iter().filter_map(|arg| fills.get(arg)).flatten().copied().collect();
            beneath.extend((node.op == Op::Fill).then_some(term));
            beneath.sort_unstable();
            beneath.dedup();
            if let Sort::Array { .. } = node.sort {
                fills.insert(term, std::mem::take(&mut beneath));
            }
            script += &format!("(declare-const {own} {sort})\n");
            let mut assert = |claim: String| script += &format!("(assert {claim})\n");
            for fill in beneath {
                let element = symbol(self.node(fill).operands[0]);
                assert(format!("(= (select {} {}) {element})", symbol(fill), args[1]));
            }
            match node.op {
                Op::Var(_) | Op::Fill => {}
                Op::Float(op) => {
                    assert(float_constraint(op, &own, &args, width, node.sort.width()))
                }
                _ => match self.integer_expression(&node, &args) {
                    Some(value) => {
                        value
                            .contains("(bitand ")
                            .then(|| assert(bitand_truths(&args[0], &args[1])));
                        value.contains("(pow2 ").then(|| assert(pow2_truths(&args[1])));
                        assert(format!("(= {own} {value})"));
                    }

                    None => assert(format!("(= {own} {})", expression(&node, &args, width))),
                },
            }
        }
        let has_stand_ins = script.contains("(bitand ") || script.contains("(pow2 ");
        let functions = if has_stand_ins { INTEGER_FUNCTIONS } else { "" };
        let claims: String =
            roots.iter().map(|&root| format!("(assert {})\n", symbol(root))).collect();
        format!("(set-logic ALL)\n{functions}{script}{claims}(check-sat)\n")
    }

    /// `None` if the operator is the same for integers and bit-vectors, or it has no integers.
    fn integer_expression(&self, node: &Node, args: &[String]) -> Option<String> {
        let [first, second, _] = node.operands;
        if self.sort(first) != Sort::Int && !matches!(node.op, Op::SignedToInt | Op::UnsignedToInt)
        {
            return None;
        }
        let (left, right) = (&args[0], &args[args.len() - 1]);
        let constant = self.as_signed(second);
        let power = match constant.and_then(|count| u16::try_from(count).ok()) {
            Some(count) => (BigInt::from(1) << count).to_string(),
            None => format!("(pow2 {right})"),
        };
        let and =
            constant.map_or_else(|| format!("(bitand {left} {right})"), |mask| masked(left, mask));
        // SMT-LIB's division rounds so that the remainder is never negative; C's rounds towards zero.
        let truncated = |operator: &str, by_zero: &str| {
            let [plain, mirrored] = [
                format!("({operator} {left} {right})"),
                format!("(- ({operator} (- {left}) {right}))"),
            ];
            format!("(ite (= {right} 0) {by_zero} (ite (>= {left} 0) {plain} {mirrored}))")
        };
        Some(match node.op {
            Op::Lt => format!("(< {left} {right})"),
            Op::Neg => format!("(- {left})"),
            Op::Add => format!("(+ {left} {right})"),
            Op::Sub => format!("(- {left} {right})"),
            Op::Mul => format!("(* {left} {right})"),
            Op::Div => truncated("div", "0"),
            Op::Rem => truncated("mod", left),
            Op::BitNot => format!("(- (- {left}) 1)"),
            Op::BitAnd => and,
            Op::BitOr => format!("(- (+ {left} {right}) {and})"),
            Op::BitXor => format!("(- (+ {left} {right}) (* 2 {and}))"),
            Op::Shl => format!("(* {left} {power})"),
            Op::Shr => format!("(div {left} {power})"),
            Op::UnsignedToInt => format!("(bv2nat {left})"),
            Op::SignedToInt => {
                let (width, number) = (self.width(first), format!("(bv2nat {left})"));
                let range = BigInt::from(1) << width;
                format!("(ite (bvslt {left} (_ bv0 {width})) (- {number} {range}) {number})")
            }
            Op::IntToBits => format!("((_ int2bv {}) {left})", node.sort.width()),
            _ => return None,
        })
    }
}

fn numeral(integer: &BigInt) -> String {
    if integer.sign() == Sign::Minus { format!("(- {})", -integer) } else { integer.to_string() }
}

/// `value & mask`: each run of ones in the mask is the difference of two remainders.
fn masked(value: &str, mask: i128) -> String {
    let mut sum = if mask < 0 { value.to_string() } else { "0".into() };
    for bit in (1..128).filter(|bit| (mask >> bit ^ mask >> (bit - 1)) & 1 == 1) {
        let sign = if mask >> bit & 1 == 1 { '-' } else { '+' };
        sum = format!("({sign} {sum} (mod {value} {}))", 1u128 << bit);
    }
    sum
}

fn bitand_truths(left: &str, right: &str) -> String {
    let and = format!("(bitand {left} {right})");
    let within = |own: &str, other: &str| {
        format!(
            "(=> (>= {own} 0) (<= 0 {and} {own})) (=> (< {other} 0) (<= (+ {own} {other} 1) {and} {own}))"
        )
    };
    let same = format!("(=> (= {left} {right}) (= {and} {left}))");
    format!("(and {} {} {same})", within(left, right), within(right, left))
}

fn pow2_truths(count: &str) -> String {
    format!("(and (= (pow2 0) 1) (> (pow2 {count}) 0) (> (pow2 {count}) {count}))")
}

fn sort_name(sort: Sort) -> String {
    match sort {
        Sort::Bool => "Bool".into(),
        Sort::Int => "Int".into(),
        Sort::Bits(width) => format!("(_ BitVec {width})"),
        Sort::Array { index, element } => {
            format!("(Array {} {})", sort_name(index.into()), sort_name(element.into()))
        }
    }
}

/// `width` is that of the first operand.
fn expression(node: &Node, args: &[String], width: u32) -> String {
    let overflows = |operator: &str| {
        let widen = |text: &str| format!("((_ sign_extend {width}) {text})");
        let wrapped = widen(&format!("({operator} {})", args.join(" ")));
        format!("(distinct {wrapped} ({operator} {} {}))", widen(&args[0]), widen(&args[1]))
    };
    let result_width = node.sort.width();
    let operator = match node.op {
        Op::AddOverflows => return overflows("bvadd"),
        Op::SubOverflows => return overflows("bvsub"),
        Op::MulOverflows => return overflows("bvmul"),
        Op::Extract(low) => &format!("(_ extract {} {low})", u32::from(low) + result_width - 1),
        Op::ZeroExtend => &format!("(_ zero_extend {})", result_width - width),
        Op::SignExtend => &format!("(_ sign_extend {})", result_width - width),

        Op::Not => "not",
        Op::And => "and",
        Op::Or => "or",
        Op::Ite => "ite",
        Op::Eq => "=",
        Op::Lt => "bvslt",
        Op::Ult => "bvult",
        Op::Neg => "bvneg",
        Op::Add => "bvadd",
        Op::Sub => "bvsub",
        Op::Mul => "bvmul",
        Op::Div => "bvsdiv",
        Op::Rem => "bvsrem",
        Op::Udiv => "bvudiv",
        Op::Urem => "bvurem",
        Op::BitNot => "bvnot",
        Op::BitAnd => "bvand",
        Op::BitOr => "bvor",
        Op::BitXor => "bvxor",
        Op::Shl => "bvshl",
        Op::Shr => "bvashr",
        Op::Ushr => "bvlshr",
        Op::Concat => "concat",
        Op::Select => "select",
        Op::Store => "store",
        _ => return args.join(" "),
    };
    format!("({operator} {})", args.join(" "))
}

/// SMT-LIB cannot take a float's bits, so the result `own` is described rather than defined.
fn float_constraint(
    op: FloatOp,
    own: &str,
    args: &[String],
    width: u32,
    result_width: u32,
) -> String {
    let format = |width| if width == 32 { "8 24" } else { "11 53" };
    let float = |bits: &str, width| format!("((_ to_fp {}) {bits})", format(width));
    let floats = args.iter().map(|arg| float(arg, width)).collect::<Vec<_>>().join(" ");
    let result = match op {
        FloatOp::Eq => return format!("(= {own} (fp.eq {floats}))"),
        FloatOp::Lt => return format!("(= {own} (fp.lt {floats}))"),
        FloatOp::ToSigned => {
            let least = 1u128 << (result_width - 1);
            let fits =
                format!("(fp.lt (fp.abs {floats}) ((_ to_fp {}) RNE {least}.0))", format(width));
            let whole = format!("((_ fp.to_sbv {result_width}) RTZ {floats})");
            return format!("(= {own} (ite {fits} {whole} (_ bv{least} {result_width})))");
        }
        FloatOp::Add => format!("(fp.add RNE {floats})"),
        FloatOp::Mul => format!("(fp.mul RNE {floats})"),
        FloatOp::Div => format!("(fp.div RNE {floats})"),
        FloatOp::Resize => format!("((_ to_fp {}) RNE {floats})", format(result_width)),
        FloatOp::FromSigned => format!("((_ to_fp {}) RNE {})", format(result_width), args[0]),
        FloatOp::FromUnsigned => {
            format!("((_ to_fp_unsigned {}) RNE {})", format(result_width), args[0])
        }
    };
    let quiet = if result_width == 32 { "#x7fc00000" } else { "#x7ff8000000000000" };
    format!("(ite (fp.isNaN {result}) (= {own} {quiet}) (= {} {result}))", float(own, result_width))
}
