//! Terms written as an SMT-LIB script, for any other solver to check.

use crate::{FloatOp, Node, Op, Sort, Term, Terms, Value};

impl Terms {
    /// A script that asks whether `root`, which holds no unbounded integers, can be true. Subterms
    /// with a `name` keep it.
    pub fn to_smtlib(&self, root: Term, name: &dyn Fn(Term) -> Option<String>) -> String {
        let symbol = |term: Term| match self.value(term) {
            Some(Value::Bool(truth)) => truth.to_string(),
            Some(value) => format!("(_ bv{} {})", value.bits(), self.width(term)),
            None => match name(term) {
                Some(name) => format!("|{}@{}|", name.replace(['|', '\\'], "_"), term.index()),
                None => format!("t{}", term.index()),
            },
        };
        let mut script = String::from("(set-logic ALL)\n");
        for term in self.subterms_until([root], |term| self.is_const(term)) {
            let (node, own) = (self.node(term), symbol(term));
            script += &format!("(declare-const {own} {})\n", sort_name(node.sort));
            let args: Vec<String> = node.args().iter().map(|&arg| symbol(arg)).collect();
            let width = self.width(node.operands[0]);
            script += &match node.op {
                Op::Var(_) => continue,
                Op::Float(op) => format!(
                    "(assert {})\n",
                    float_constraint(op, &own, &args, width, node.sort.width())
                ),
                _ => format!("(assert (= {own} {}))\n", expression(&node, &args, width)),
            };
        }
        script + &format!("(assert {})\n(check-sat)\n", symbol(root))
    }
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
        Op::Fill => &format!("(as const {})", sort_name(node.sort)),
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
