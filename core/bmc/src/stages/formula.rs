//! Slicing, and the formula that is left. A row is kept just if the goal's term is made from it.

use super::Staged;
use super::names::show_constant;
use super::recorder::Row;
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_protocol::bugs::{Fate, Line, LineKind};
use stepcheck_solver::{Model, Op, Sort, Term};
use stepcheck_symex::Value;

pub struct Listing {
    pub renamed: Vec<Line>,
    /// It ends with the negated property.
    pub formula: Vec<Line>,
    /// The line of the formula that first uses each term.
    owners: FxHashMap<Term, u32>,
}

pub fn list(staged: &Staged) -> Listing {
    let (symex, names, terms) = (&staged.symex, &staged.recorder.names, &*staged.symex.terms);
    let cone: FxHashSet<Term> = terms.subterms([staged.goal]).into_iter().collect();
    let mut listing =
        Listing { renamed: Vec::new(), formula: Vec::new(), owners: FxHashMap::default() };
    let is_goal =
        |row: &Row| row.line.kind == LineKind::Assertion && staged.is_chosen(row.property);
    let last_goal =
        staged.recorder.rows.iter().rposition(is_goal).filter(|_| !staged.recorder.is_full());
    let mut goals = Vec::new();
    for (index, row) in (0..).zip(&staged.recorder.rows) {
        let is_goal = is_goal(row);
        // A condition can share its term with a guard, and yet play no part.
        let is_idle = row.line.kind == LineKind::Assertion && (staged.is_alone || row.is_leak)
            || last_goal.is_some_and(|last| index as usize > last);
        let fate = fate(staged, &cone, row, is_goal, is_idle);
        let value = row.defines.as_ref().and_then(|(_, value, ty)| {
            let &Value::Term(term) = value else { return None };
            let constant = show_constant(&terms.value(term)?, terms.width(term), *ty);
            (!row.line.text.ends_with(&format!("= {constant}"))).then_some(constant)
        });
        listing.renamed.push(Line { fate, value, depth: 0, ..row.line.clone() });
        if fate != Fate::Kept {
            continue;
        }
        let broken = terms.any(row.terms.iter().copied().filter(|_| row.defines.is_none()));
        let text = match &row.defines {
            Some((name, value, _)) => match names.definition(symex, name, value) {
                _ if is_free(staged, name, value) => name.clone(),
                definition if definition.contains([' ']) && needs_brackets(&definition) => {
                    format!("{name} == ({definition})")
                }
                definition => format!("{name} == {definition}"),
            },
            None => names.show(symex, if is_goal { broken } else { terms.not(broken) }),
        };
        let kind = match (row.line.kind, &row.defines) {
            (LineKind::Assertion, _) => {
                if is_goal {
                    LineKind::Goal
                } else {
                    LineKind::Assumption
                }
            }
            (LineKind::Input, Some((name, ..))) if *name != text => LineKind::Statement,
            (kind, _) => kind,
        };
        let line = Line { kind, text, span: row.line.span, parent: Some(index), ..Line::default() };
        if is_goal { goals.push((line, row)) } else { listing.add(staged, line, row) }
    }
    if goals.is_empty() || staged.recorder.is_full() {
        let text = if staged.recorder.is_full() { "…" } else { "false" };
        listing.formula.push(Line { kind: LineKind::Goal, text: text.into(), ..Line::default() });
        let last = listing.formula.len() - 1;
        goals.into_iter().for_each(|(line, _)| listing.formula.insert(last, line));
    } else {
        goals.into_iter().for_each(|(line, row)| listing.add(staged, line, row));
    }
    listing
}

impl Listing {
    /// What no line owns joins the lines together, and goes with the last.
    pub fn line_of(&self, term: Term) -> usize {
        self.owners.get(&term).map_or(self.formula.len() - 1, |&line| line as usize)
    }

    fn add(&mut self, staged: &Staged, line: Line, row: &Row) {
        let own = staged
            .symex
            .terms
            .subterms_until(row.terms.iter().copied(), |term| self.owners.contains_key(&term));
        self.owners.extend(own.into_iter().map(|term| (term, self.formula.len() as u32)));
        self.formula.push(line);
    }
}

fn needs_brackets(definition: &str) -> bool {
    definition.split(' ').any(|word| {
        ["?", "<", ">", "<=", ">=", "==", "!=", "&&", "||", "&", "|", "^"].contains(&word)
    })
}

/// Whether nothing constrains the value.
fn is_free(staged: &Staged, name: &str, value: &Value) -> bool {
    let (terms, &Value::Term(mut term)) = (&*staged.symex.terms, value) else { return false };
    while let Op::Label(_) = terms.op(term) {
        term = terms.node(term).operands[0];
    }
    matches!(terms.op(term), Op::Var(_))
        && staged.recorder.names.of(term).is_none_or(|known| known == name)
}

fn fate(staged: &Staged, cone: &FxHashSet<Term>, row: &Row, is_goal: bool, is_idle: bool) -> Fate {
    let terms = &*staged.symex.terms;
    let positive = |term| terms.operands_of(Op::Not, term).map_or(term, |[inner, ..]| inner);
    let used =
        row.terms.iter().any(|&term| !terms.is_const(term) && cone.contains(&positive(term)));
    let folded = match &row.defines {
        // A copy has the term of its original, and so the original's name.
        Some((name, Value::Term(term), _)) => {
            staged.recorder.names.of(*term).is_none_or(|first| first != *name)
        }
        Some(_) => row.terms.iter().all(|&term| terms.is_const(term)),
        None => row.terms.iter().all(|&term| term == Term::FALSE),
    };
    match () {
        () if folded => Fate::Folded,
        () if used && !is_idle || is_goal || !staged.focus.slice => Fate::Kept,
        () => Fate::Sliced,
    }
}

/// The value of each line of the formula in a model.
pub fn values(staged: &Staged, listing: &Listing, model: &Model) -> Vec<Option<String>> {
    let terms = &*staged.symex.terms;
    let mut values = model.evaluator(terms);
    let value = |line: &Line| {
        let row = &staged.recorder.rows[line.parent? as usize];
        match row.defines {
            Some((_, Value::Term(term), ty)) if !matches!(terms.sort(term), Sort::Array { .. }) => {
                Some(show_constant(&values.value(term), terms.width(term), ty))
            }
            None if line.kind == LineKind::Goal => {
                Some(row.terms.iter().any(|&term| values.holds(term)).to_string())
            }
            _ => None,
        }
    };
    listing.formula.iter().map(value).collect()
}
