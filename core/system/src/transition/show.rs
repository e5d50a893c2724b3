//! Terms as C.

use super::{LocationId, System, Variable, element_size, index_of};
use rustc_hash::FxHashSet;
use stepcheck_c::ir::{Program, Scalar};
use stepcheck_solver::{Op, Term, Terms};
use stepcheck_symex::{Part, State, Storage, Symex, Value};

/// What a term is called, if it has a name.
type Naming<'a> = &'a dyn Fn(Term) -> Option<String>;

/// For a value that no variable of the function holds any more.
const UNNAMED: &str = "earlier_value";

impl System {
    /// Writes a term over the variables of a location.
    pub fn show(&self, id: LocationId, term: Term) -> String {
        let is_variable = |term| matches!(self.terms().op(term), Op::Var(_));
        let name = |term| {
            let own = self.name(id, term).or_else(|| self.float_equation(id, term));
            let own = own.or_else(|| self.wrapped_sum(id, term));
            own.or_else(|| is_variable(term).then(|| UNNAMED.into()))
        };
        show_claim(self.terms(), term, &self.any_index, &name)
    }

    /// A machine's sum among unbounded integers. Without its cast it would read as exact.
    fn wrapped_sum(&self, id: LocationId, term: Term) -> Option<String> {
        let terms = self.terms();
        let [bits, ..] =
            terms.operands_of(Op::SignedToInt, term).filter(|_| !self.is_for_safety())?;
        (matches!(terms.op(bits), Op::Add | Op::Sub) && self.name(id, bits).is_none())
            .then(|| format!("(int{}_t)({})", terms.width(bits), self.show(id, bits)))
    }

    /// That a float has certain bits, as the number that they stand for.
    fn float_equation(&self, id: LocationId, term: Term) -> Option<String> {
        let [left, right, _] = self.terms().operands_of(Op::Eq, term)?;
        let (var, bits) =
            (self[id].vars.iter().find(|var| var.term == left)?, self.terms().value(right)?.bits());
        let number = match var.ty? {
            Scalar::F32 => format!("{:?}", f32::from_bits(bits as u32)),
            Scalar::F64 => format!("{:?}", f64::from_bits(bits as u64)),
            _ => return None,
        };
        Some(match &number[..] {
            "NaN" => format!("isnan({})", var.label()),
            _ => format!("{} == {}", var.label(), number.replace("inf", "INFINITY")),
        })
    }

    /// What a term is called at a location. `old(x)` is the value of `x` when the loop was entered.
    pub fn name(&self, id: LocationId, term: Term) -> Option<String> {
        let terms = self.terms();
        let vars =
            || self[id].vars.iter().chain(&self[id].constants).filter(|_| !terms.is_const(term));
        let is_widened = |wide| {
            matches!(terms.op(wide), Op::SignExtend | Op::ZeroExtend)
                && terms.node(wide).operands[0] == term
        };
        let old = || {
            let entered = vars()
                .filter(|_| self.is_for_safety())
                .find(|var| var.entry == term || is_widened(var.entry));
            entered.map(|var| format!("old({})", var.label()))
        };
        let symex = &self.walker.symex;
        let any = || self.any_index.contains(&term).then(|| index_name(&symex.program));
        let label = |var: &Variable| {
            let state = self[id].state.as_ref().filter(|_| self.is_for_safety());
            let own = state.and_then(|state| name_by_pointer(symex, state, &var.name, var.part));
            own.unwrap_or_else(|| var.label())
        };
        vars().find(|var| var.term == term).map(label).or_else(old).or_else(any)
    }
}

/// What "any index" is called: `k`, unless the user has a variable of that name.
pub fn index_name(program: &Program) -> String {
    let is_taken = |name: &str| {
        program.vars.iter().any(|var| {
            *var.name == *name
                && !var.is_temporary
                && !program.claims.binds(var)
                && var.owner.is_none_or(|owner| !program[owner].is_library)
        })
    };
    ["k", "j", "m", "t"].into_iter().find(|name| !is_taken(name)).unwrap_or("k_").into()
}

/// A block of memory, or a part of one, called after a pointer to its start: `a[2]` for `heap1[2]`.
pub fn name_by_pointer(symex: &Symex, state: &State, name: &str, part: Part) -> Option<String> {
    let program = &symex.program;
    let own = state.calls().rev().filter(|&function| !program[function].is_library);
    let locals = own.flat_map(|function| program[function].locals.iter().copied());
    let mut vars = locals.chain(program.statics.iter().map(|item| item.var));
    vars.find_map(|var| {
        let Value::Pointer(pointer) = symex.var_in_calls(state, var)? else { return None };
        let &[target] = pointer.targets() else { return None };
        let is_block =
            matches!(symex.object(target.object).storage, Storage::Heap(_) | Storage::Stack);
        if !is_block || program[var].is_temporary || symex.terms.as_signed(target.offset) != Some(0)
        {
            return None;
        }
        let (pointer, rest) =
            (&program[var].name, name.strip_prefix(&symex.object_name(target.object))?);
        match (part, rest.chars().next()) {
            (Part::Array, None) | (Part::Number, Some('[')) => Some(format!("{pointer}{rest}")),
            (Part::Number, Some('.')) => Some(format!("{pointer}->{}", &rest[1..])),
            (Part::Number, None) => Some(format!("*{pointer}")),
            _ => None,
        }
    })
}

/// As [`show`], but a claim about `any_index` reads as in a textbook: `∀k: 0 <= k < n ⟹ a[k] == 0`.
pub fn show_claim(terms: &Terms, term: Term, any_index: &[Term], name: Naming) -> String {
    let index_in = |term| terms.variables([term]).into_iter().find(|var| any_index.contains(var));
    let write = |term| show(terms, with_inequations(terms, term), name);
    let Some(index) = index_in(term).map(write) else { return write(term) };
    let is_about_range = |&part: &Term| {
        let reads = |each| terms.op(each) == Op::Select;
        index_in(part).is_some() && !terms.subterms([part]).into_iter().any(reads)
    };
    let denied = |part| operands(terms, Op::And, terms.not(part));
    let cases = operands(terms, Op::Or, term).into_iter().flat_map(|part| match denied(part) {
        parts if parts.iter().any(is_about_range) => {
            parts.iter().map(|&it| terms.not(it)).collect()
        }
        _ => vec![part],
    });
    let (mut outside, mut claims): (Vec<_>, Vec<_>) = cases.partition(is_about_range);
    // The claim may itself be about the index, such as that it is within an array.
    if claims.is_empty() {
        claims.extend(outside.pop());
    }
    if outside.is_empty() || claims.is_empty() {
        return format!("∀{index}: {}", write(term));
    }
    let mut range: Vec<_> = outside.into_iter().map(|part| terms.not(part)).collect();
    // Takes out a comparison that has the index on one side, and gives the other with its sign.
    let mut bound = |side: usize| {
        let found = range.iter().enumerate().find_map(|(at, &part)| {
            let (sides, sign) = match terms.operands_of(Op::Lt, part) {
                Some([less, more, _]) => ([less, more], "<"),
                None => terms
                    .operands_of(Op::Lt, terms.not(part))
                    .map(|[more, less, _]| ([less, more], "<="))?,
            };
            let other = write(sides[1 - side]);
            let is_plain = !other.contains(['?', '&', '|', '^']);
            (write(sides[side]) == index && is_plain).then_some((at, other, sign))
        });
        let (at, other, sign) = found?;
        range.remove(at);
        Some((other, sign))
    };
    let (low, high) = (bound(1), bound(0));
    let chain = (low.is_some() || high.is_some()).then(|| {
        let low = low.map(|(low, sign)| format!("{low} {sign} ")).unwrap_or_default();
        let high = high.map(|(high, sign)| format!(" {sign} {high}")).unwrap_or_default();
        format!("{low}{index}{high}")
    });
    let conjunct = |part| match terms.op(part) {
        Op::Or | Op::Ite => format!("({})", write(part)),
        _ => write(part),
    };
    let premise: Vec<_> = chain.into_iter().chain(range.into_iter().map(conjunct)).collect();
    let claim = terms.any(claims);
    let claim = if terms.op(claim) == Op::Ite { conjunct(claim) } else { write(claim) };
    format!("∀{index}: {} ⟹ {claim}", premise.join(" && "))
}

/// The parts of a chain of `&&`, or of `||`.
pub fn operands(terms: &Terms, op: Op, term: Term) -> Vec<Term> {
    let (mut parts, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![term]);
    while let Some(part) = pending.pop() {
        match terms.operands_of(op, part) {
            _ if !seen.insert(part) => {}
            Some([left, right, _]) => pending.extend([right, left]),
            None => parts.push(part),
        }
    }
    parts
}

/// With `a != b` for `a < b || b < a`, and `a == b` for `a <= b && b <= a`.
fn with_inequations(terms: &Terms, term: Term) -> Term {
    let plainer = |whole: Term| {
        let op = Some(terms.op(whole)).filter(|op| matches!(op, Op::And | Op::Or))?;
        // A conjunction is treated as the disjunction that it denies.
        let signed = |part| if op == Op::And { terms.not(part) } else { part };
        let parts: Vec<_> = operands(terms, op, whole).into_iter().map(signed).collect();
        let paired = |&part: &Term| match terms.operands_of(Op::Lt, part) {
            Some([left, right, _]) if parts.contains(&terms.lt(right, left)) => {
                (left < right).then(|| terms.not(terms.eq(left, right)))
            }
            _ => Some(part),
        };
        let fewer: Vec<_> = parts.iter().filter_map(paired).map(signed).collect();
        let join = |fewer| if op == Op::And { terms.all(fewer) } else { terms.any(fewer) };
        (fewer.len() < parts.len()).then(|| (whole, join(fewer)))
    };
    let found: Vec<_> = terms.subterms([term]).into_iter().filter_map(plainer).collect();
    if found.is_empty() { term } else { terms.substitute(term, &mut found.into_iter().collect()) }
}

/// Writes `term`, with the elements of arrays numbered as in C rather than by their bytes.
pub fn show(terms: &Terms, term: Term, name: Naming) -> String {
    let element = |term| {
        let [array, offset, _] = terms.operands_of(Op::Select, term)?;
        let size = element_size(terms.sort(term));
        let index = match index_of(terms, offset, size) {
            Some(index) => show(terms, index, name),
            None => format!("({}) / {size}", terms.show(offset, name)),
        };
        Some(format!("{}[{index}]", name(array)?))
    };
    terms.show(term, &|term| name(term).or_else(|| element(term)))
}

impl Variable {
    /// Its name, with the part of the C variable that it is.
    pub fn label(&self) -> String {
        match self.part {
            _ if self.name.is_empty() => UNNAMED.into(),
            Part::Index { .. } => format!("index({})", self.name),
            Part::Object => format!("object({})", self.name),
            Part::Lifetime => format!("live({})", self.name),
            _ => self.name.clone(),
        }
    }
}
