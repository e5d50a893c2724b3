//! What the expression of a claim means at a loop's head, as a term over the variables there.
//!
//! A name is first looked for among those that the page itself shows, such as `length(p)`. Anything
//! else is read from the symbolic state as C would read it, so `a[i]` and `p->count` work too.

use super::number::Number;
use super::parse::{Expr, Kind};
use std::cell::RefCell;
use stepcheck_c::ir::{IntKind, IntType, Scalar, Type, TypeId, Types, VarId};
use stepcheck_protocol::Span;
use stepcheck_protocol::loops::Judgement;
use stepcheck_solver::{Sort, Term, Terms};
use stepcheck_symex::{Part, Pointer, Symex, Value};
use stepcheck_system::{LocationId, Place, System, Variable};

#[derive(Clone, Copy, PartialEq)]
pub enum Arithmetic {
    Exact,
    /// Machine integers wrap around, as they do in the proofs that the page shows.
    Wrapping,
}

/// What an expression stands for.
enum Operand {
    Number(Number),
    /// A pointer or an array, with the type of its elements.
    Pointer(Pointer, TypeId),
    /// A struct, by its address.
    Record(Pointer, TypeId),
}

pub struct Meaning<'a> {
    pub system: &'a System,
    pub head: LocationId,
    /// If the system is of a slice, the variables that steer it. The slice may have dropped the
    /// assignments to any other static or object, so a claim must not speak of those.
    pub steering: Option<&'a [Variable]>,
    /// Where the loop's head is in the text, which decides what a name refers to.
    pub span: Span,
    pub arithmetic: Arithmetic,
    /// The integers that have been read from memory, each with the text that names it.
    pub elements: RefCell<Vec<(String, Term)>>,
}

impl Meaning<'_> {
    fn terms(&self) -> &Terms {
        self.system.terms()
    }

    fn symex(&self) -> &Symex {
        &self.system.walker.symex
    }

    fn types(&self) -> &Types {
        &self.symex().program.types
    }

    fn variables(&self) -> impl Iterator<Item = &Variable> {
        let location = &self.system[self.head];
        let is_kept = |var: &&Variable| {
            let is_local = var.source.is_some_and(|var| self.symex().program[var].owner.is_some());
            let steers = |all: &[Variable]| all.iter().any(|each| each.term == var.term);
            var.part != Part::NextByte && (is_local || self.steering.is_none_or(steers))
        };
        location.vars.iter().chain(&location.constants).filter(is_kept)
    }

    fn unknown(&self, expr: &Expr) -> Judgement {
        let known = self.variables().filter(|var| var.source.is_some() && var.part == Part::Number);
        let arrays =
            self.variables().filter(|var| var.source.is_none() && var.part != Part::InputLeft);
        let arrays = arrays.filter_map(|var| var.name.split(['[', '.', '@']).next());
        let mut names: Vec<_> = known.map(|var| &var.name[..]).collect();
        for name in arrays.filter(|name| self.declared(name).is_some()) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let known = names.into_iter().filter(|name| !name.is_empty()).map(Into::into).collect();
        Judgement::UnknownName { name: expr.text.into(), known }
    }

    pub fn integer(&self, expr: &Expr) -> Result<Term, Judgement> {
        self.number(expr)?.integer(self.terms()).ok_or_else(|| not_an_integer(expr))
    }

    pub fn truth(&self, expr: &Expr) -> Result<Term, Judgement> {
        self.is_true(self.operand(expr)?).ok_or_else(|| not_an_integer(expr))
    }

    fn is_true(&self, operand: Operand) -> Option<Term> {
        let terms = self.terms();
        match operand {
            Operand::Number(number) => Some(number.truth(terms)),
            Operand::Pointer(pointer, _) => {
                let is_zero =
                    self.symex().object_and_offset(&pointer).map(|part| terms.is_zero(part));
                Some(terms.not(terms.all(is_zero)))
            }
            Operand::Record(..) => None,
        }
    }

    fn number(&self, expr: &Expr) -> Result<Number, Judgement> {
        match self.operand(expr)? {
            Operand::Number(number) => Ok(number),
            _ => Err(not_an_integer(expr)),
        }
    }

    /// A value of the program's, as the claim computes with it.
    fn promoted(&self, number: Number) -> Operand {
        let (terms, int) = (self.terms(), self.types().int_type(IntKind::Int).bits.into());
        Operand::Number(match number {
            Number::Machine { .. } if self.arithmetic == Arithmetic::Exact => {
                number.integer(terms).map_or(number, Number::Exact)
            }
            Number::Machine { bits, .. } if terms.width(bits) < int => {
                number.to_machine(terms, int, true)
            }
            _ => number,
        })
    }

    fn operand(&self, expr: &Expr) -> Result<Operand, Judgement> {
        if let Some(shown) = self.shown(expr) {
            return Ok(shown);
        }
        let terms = self.terms();
        let number = match &expr.kind {
            &Kind::Integer(value) => Some(Number::Exact(terms.int(value))),
            &Kind::Float(value, width) => Some(Number::from_float(terms, value, width)),
            Kind::Name => {
                let constant = || self.constant(expr.text).map(Operand::Number);
                return self
                    .variable(expr.text)
                    .or_else(constant)
                    .ok_or_else(|| self.unknown(expr));
            }
            Kind::Index(_) | Kind::Member(..) | Kind::Unary('*', _) => return self.element(expr),
            Kind::Call(name, arguments) => self.call(expr, name, arguments)?,
            Kind::Cast(ty, operand) => {
                let cast = self.cast(ty, self.number(operand)?);
                return cast.map(|number| self.promoted(number)).ok_or_else(|| self.unknown(expr));
            }
            Kind::Unary('!', operand) => {
                Some(Number::from_truth(terms, terms.not(self.truth(operand)?)))
            }
            Kind::Unary(symbol, operand) => self.number(operand)?.unary(terms, *symbol),
            Kind::Conditional(parts) => {
                let (then, otherwise) = (self.number(&parts[1])?, self.number(&parts[2])?);
                Some(Number::choose(terms, self.truth(&parts[0])?, then, otherwise))
            }
            Kind::Chain(first, rest) => {
                return rest.iter().try_fold(self.operand(first)?, |left, (symbol, right)| {
                    self.binary(left, symbol, self.operand(right)?)
                        .ok_or_else(|| not_an_integer(expr))
                });
            }
        };
        number.map(Operand::Number).ok_or_else(|| not_an_integer(expr))
    }

    /// A variable of the system, by the name under which the page shows it.
    fn shown(&self, expr: &Expr) -> Option<Operand> {
        let label: String = expr.text.split_whitespace().collect();
        let named = self.variables().filter(|var| var.ty.is_some() && var.label() == label);
        let var =
            named.min_by_key(|var| var.source.is_none() || var.source != self.declared(&label))?;
        Some(self.promoted(Number::of(self.terms(), var.term, var.ty?)))
    }

    fn constant(&self, name: &str) -> Option<Number> {
        let (terms, int) = (self.terms(), self.types().int_type(IntKind::Int));
        Some(match name {
            "INT_MAX" => Number::Exact(terms.int(int.max())),
            "INT_MIN" => Number::Exact(terms.int(int.min())),
            "true" => Number::Exact(terms.int(1)),
            "false" | "NULL" => Number::Exact(terms.int(0)),
            "inf" => Number::from_float(terms, f64::INFINITY, 64),
            "inff" => Number::from_float(terms, f64::INFINITY, 32),
            _ => return None,
        })
    }

    /// The variable that a name refers to at the head: the innermost of those in scope.
    fn declared(&self, name: &str) -> Option<VarId> {
        let Place::Loop(function, _) = self.system[self.head].place else { return None };
        let (program, at) = (&self.symex().program, self.span.end);
        let vars = program.statics.iter().map(|each| each.var);
        let named = vars.chain(program[function].locals.iter().copied()).filter(|&var| {
            let scope = program[var].scope;
            *program[var].name == *name && (scope.start..=scope.end).contains(&at)
        });
        named.max_by_key(|&var| program[var].scope.start)
    }

    fn variable(&self, name: &str) -> Option<Operand> {
        let (symex, location, var) = (self.symex(), &self.system[self.head], self.declared(name)?);
        let Place::Loop(_, block) = location.place else { return None };
        // The state still has the old value of a variable that nothing will read.
        let is_current = self.steering.is_none() && symex.is_live(var, block);
        let value = symex.var(location.state.as_ref()?, var).filter(|_| is_current)?;
        match symex.program[var].plain {
            Some(_) => self.scalar(value.clone(), symex.program[var].ty),
            None => self.load(value.pointer().clone(), symex.program[var].ty),
        }
    }

    fn scalar(&self, value: Value, ty: TypeId) -> Option<Operand> {
        let (operand, parts) = match value {
            Value::Term(term) => {
                (self.promoted(Number::of(self.terms(), term, self.types().scalar(ty)?)), [term; 2])
            }
            Value::Pointer(pointer) => {
                let parts = self.symex().object_and_offset(&pointer);
                (Operand::Pointer(pointer, self.types().element(ty)?), parts)
            }
        };
        parts.into_iter().all(|part| self.system.is_over(self.head, part)).then_some(operand)
    }

    fn load(&self, address: Pointer, ty: TypeId) -> Option<Operand> {
        match self.types()[ty] {
            Type::Array(element, _) => Some(Operand::Pointer(address, element)),
            Type::Record(_) => Some(Operand::Record(address, ty)),
            _ => {
                let state = self.system[self.head].state.as_ref()?;
                self.scalar(self.symex().peek(state, &address, self.types().scalar(ty)?), ty)
            }
        }
    }

    /// `a[i]`, `s.x`, `p->x` or `*p`.
    fn element(&self, expr: &Expr) -> Result<Operand, Judgement> {
        let (terms, symex, types) = (self.terms(), self.symex(), self.types());
        let (base, index, member) = match &expr.kind {
            Kind::Index(parts) => (&parts[0], self.integer(&parts[1])?, None),
            Kind::Member(base, name) => (&**base, terms.int(0), Some(*name)),
            Kind::Unary(_, base) => (&**base, terms.int(0), None),
            _ => return Err(self.unknown(expr)),
        };
        let read = |base| {
            let (Operand::Pointer(start, ty) | Operand::Record(start, ty)) = base else {
                return None;
            };
            let Some(name) = member else {
                return self.load(symex.advanced(&start, index, types.size(ty)?), ty);
            };
            let Type::Record(record) = types[ty] else { return None };
            let mut fields = types[record].fields.iter().filter(|field| field.bits.is_none());
            let field = fields.find(|field| field.name.as_deref() == Some(name))?;
            self.load(symex.advanced(&start, terms.int(field.offset), 1), field.ty)
        };
        let operand = read(self.operand(base)?).ok_or_else(|| self.unknown(expr))?;
        if let Operand::Number(number) = operand {
            let named = number.integer(terms).map(|term| (expr.text.into(), term));
            let mut elements = self.elements.borrow_mut();
            let new = named.filter(|named| !elements.contains(named));
            elements.extend(new);
        }
        Ok(operand)
    }

    fn call(
        &self,
        expr: &Expr,
        name: &str,
        arguments: &[Expr],
    ) -> Result<Option<Number>, Judgement> {
        let terms = self.terms();
        let (left, right) = match (name, arguments) {
            ("abs", [value]) => (self.number(value)?.unary(terms, '-'), self.number(value)?),
            ("max" | "min", [left, right]) => (Some(self.number(left)?), self.number(right)?),
            _ => return Err(self.unknown(expr)),
        };
        let extreme = |left: Number| {
            let is_left = left.binary(terms, if name == "min" { "<" } else { ">" }, right)?;
            Some(Number::choose(terms, is_left.truth(terms), left, right))
        };
        Ok(left.and_then(extreme))
    }

    fn cast(&self, ty: &str, number: Number) -> Option<Number> {
        let (terms, has) = (self.terms(), |word| ty.split_whitespace().any(|each| each == word));
        if has("float") || has("double") {
            return Some(number.to_float(terms, if has("float") { 32 } else { 64 }));
        }
        let sized = ty.trim().trim_start_matches('u').strip_prefix("int");
        let int = match sized.and_then(|rest| rest.strip_suffix("_t")) {
            Some(bits) => IntType {
                bits: bits.parse().ok().filter(|bits| (1..=64).contains(bits))?,
                signed: !ty.trim().starts_with('u'),
                ideal: false,
            },
            None if ty.contains("_t") => return None,
            None => {
                let kinds =
                    [("char", IntKind::Char), ("short", IntKind::Short), ("long", IntKind::Long)];
                let kind =
                    kinds.into_iter().find(|kind| has(kind.0)).map_or(IntKind::Int, |kind| kind.1);
                let int = self.types().int_type(kind);
                IntType { signed: !has("unsigned"), ideal: int.ideal && !has("unsigned"), ..int }
            }
        };
        let wrapped = number.to_machine(terms, int.bits.into(), int.signed);
        Some(match self.symex().sort(Scalar::Int(int)) {
            Sort::Int => Number::Exact(number.integer(terms).or(wrapped.integer(terms))?),
            _ => wrapped,
        })
    }

    fn binary(&self, left: Operand, symbol: &str, right: Operand) -> Option<Operand> {
        let (terms, symex) = (self.terms(), self.symex());
        let truth = |truth| Some(Number::from_truth(terms, truth));
        let number = match (left, symbol, right) {
            (Operand::Number(left), _, Operand::Number(right)) => left.binary(terms, symbol, right),
            (left, "&&", right) => truth(terms.and(self.is_true(left)?, self.is_true(right)?)),
            (left, "||", right) => truth(terms.or(self.is_true(left)?, self.is_true(right)?)),
            (Operand::Pointer(start, ty), "+" | "-", Operand::Number(count)) => {
                let count = count.unary(terms, symbol.chars().next()?)?.integer(terms)?;
                let moved = symex.advanced(&start, count, self.types().size(ty)?);
                return Some(Operand::Pointer(moved, ty));
            }
            (Operand::Pointer(left, ty), _, Operand::Pointer(right, _)) => {
                let [[this, here], [that, there]] =
                    [left, right].map(|each| symex.object_and_offset(&each));
                let is_same = terms.and(terms.eq(this, that), terms.eq(here, there));
                match symbol {
                    "==" => truth(is_same),
                    "!=" => truth(terms.not(is_same)),
                    "-" => {
                        let size = terms.int(self.types().size(ty).filter(|&size| size > 0)?);
                        Some(Number::Exact(terms.div(terms.sub(here, there), size)))
                    }
                    "<" | "<=" | ">" | ">=" => {
                        Number::Exact(here).binary(terms, symbol, Number::Exact(there))
                    }
                    _ => None,
                }
            }
            (pointer, "==" | "!=", Operand::Number(Number::Exact(null)))
            | (Operand::Number(Number::Exact(null)), "==" | "!=", pointer)
                if null == terms.int(0) =>
            {
                truth(self.is_true(pointer)?)?.binary(terms, symbol, Number::Exact(null))
            }
            _ => None,
        };
        number.map(Operand::Number)
    }
}

fn not_an_integer(expr: &Expr) -> Judgement {
    Judgement::NotAnInteger { text: expr.text.into() }
}
