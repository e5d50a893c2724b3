//! Names for terms: `x#2` for the second value of `x`, `g1` for a guard.

use rustc_hash::FxHashMap;
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{Op, Term, Value as Constant};
use stepcheck_symex::{Draw, ObjectId, Pointer, Symex, Target, Token, Value};

#[derive(Default)]
pub struct Names {
    by_term: FxHashMap<Term, String>,
    /// The object whose first contents each array variable is.
    arrays: FxHashMap<Term, ObjectId>,
    counts: FxHashMap<String, u32>,
}

impl Names {
    pub fn of(&self, term: Term) -> Option<String> {
        self.by_term.get(&term).cloned()
    }

    /// `stem` with the next number that it has not had.
    pub fn fresh(&mut self, stem: String) -> String {
        let count = self.counts.entry(stem.clone()).or_default();
        *count += 1;
        format!("{stem}{count}")
    }

    /// Gives a term a name, unless it is a constant or has one.
    pub fn give(&mut self, symex: &Symex, term: Term, name: &str) {
        if !symex.terms.is_const(term) {
            self.by_term.entry(term).or_insert_with(|| name.into());
        }
    }

    pub fn name_draw(&mut self, symex: &Symex, draw: &Draw) {
        let mut name = |term: Term, stem: &str| {
            if !symex.terms.is_const(term) {
                let name = self.fresh(stem.into());
                self.give(symex, term, &name);
            }
        };
        match draw {
            Draw::Value { .. } => {}
            Draw::Contents { object, .. } => {
                self.arrays.insert(symex.object(*object).initial_contents(), *object);
            }
            Draw::Read(read) => match read.token {
                Token::Space => {}
                Token::Byte(value)
                | Token::Number { value, .. }
                | Token::Text { length: value, .. } => {
                    name(read.ok, "read_ok");
                    name(value, "input");
                }
            },
        }
    }

    fn describe(&self, symex: &Symex, term: Term) -> Option<String> {
        let element = || {
            let [array, offset, _] = symex.terms.operands_of(Op::Select, term)?;
            Some(
                symex.cell_name(*self.arrays.get(&array)?, symex.terms.as_signed(offset)? as i64).0
                    + "#0",
            )
        };
        let array = || Some(format!("bytes({}#0)", symex.object_name(*self.arrays.get(&term)?)));
        self.of(term).or_else(element).or_else(array)
    }

    pub fn show(&self, symex: &Symex, term: Term) -> String {
        symex.terms.show(term, &|term| self.describe(symex, term))
    }

    /// What the value called `name` is made of.
    pub fn definition(&self, symex: &Symex, name: &str, value: &Value) -> String {
        match value {
            Value::Term(term) => symex.terms.show(*term, &|term| {
                self.describe(symex, term).filter(|found| found.trim_start_matches('!') != name)
            }),
            Value::Pointer(pointer) => self.cases(symex, pointer),
        }
    }

    fn cases(&self, symex: &Symex, pointer: &Pointer) -> String {
        let address =
            |&Target { object, offset, .. }: &Target| match (object, symex.terms.as_signed(offset))
            {
                (_, Some(offset)) => symex.address_name(object, offset as i64),
                (ObjectId::NONE, _) => format!("(void *)({})", self.show(symex, offset)),
                _ => {
                    format!("(char *)&{} + {}", symex.object_name(object), self.show(symex, offset))
                }
            };
        let (last, others) = pointer.targets().split_last().expect("a pointer has a target");
        let cases = others
            .iter()
            .take(8)
            .map(|target| format!("{} ? {} : ", self.show(symex, target.when), address(target)));
        cases.chain([if others.len() > 8 { "…".into() } else { address(last) }]).collect()
    }
}

/// A constant as C would print it.
pub fn show_constant(value: &Constant, width: u32, ty: Option<Scalar>) -> String {
    match (value, ty) {
        (Constant::Bool(truth), _) => truth.to_string(),
        (_, Some(Scalar::F32)) if width == 32 => {
            format!("{:?}", f32::from_bits(value.bits() as u32))
        }
        (_, Some(Scalar::F64)) if width == 64 => {
            format!("{:?}", f64::from_bits(value.bits() as u64))
        }
        _ => {
            value.integer(width, ty.and_then(Scalar::int).is_none_or(|int| int.signed)).to_string()
        }
    }
}
