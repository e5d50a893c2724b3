//! The strongest facts, of a few fixed shapes, that fit all the states seen at a location.
//!
//! Each new state can only weaken them: a predicate that it breaks is dropped, a bound gives way to
//! the next constant of the program, a modulus shrinks to a divisor, and the equations lose a
//! dimension. None of these can go on for long, so neither can the search for an invariant.

use crate::guesses::{self, Guess};
use crate::limits;
use crate::splits::{rows, splits, trends};
use crate::vocabulary::{Vocabularies, Vocabulary, comparison, number, push_new};
use rustc_hash::FxHashSet;
use stepcheck_linear::{Rational, Sum, Var};
use stepcheck_solver::{Evaluator, Op, Term, Terms};
use stepcheck_system::{LocationId, System};

/// From `Signs` to `Products`, each level has the shapes of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// What the text of a loop suggests, in the machine's own arithmetic. See `guesses`.
    Guesses,
    /// Guesses about which parts of arrays have been set.
    Unset,
    /// Guesses that are fitted to sample runs.
    Fitted,
    /// What the callers of a recursive function assert, word for word. It is hard to read.
    Asserted,
    /// The program's tests, signs and remainders.
    Signs,
    /// The same, said only of the states that can go round again.
    Staying,
    /// Bounds on variables and on what the program compares.
    Bounds,
    /// Bounds on sums and differences, linear equations, and which way things move.
    Relations,
    /// All of these separately where each test holds and where it fails.
    Cases,
    /// Equations of the second degree, instead of cases.
    Products,
    /// Only linear equations, for a recursive function with an argument at 0, 1, 2 and so on.
    Tables,
}

impl Level {
    pub(crate) fn is_guessing(self) -> bool {
        self < Self::Signs
    }
}

pub struct Facts {
    guesses: Vec<Guess>,
    features: Vec<Term>,
    /// How many of the features are not products.
    linear: usize,
    predicates: Vec<Term>,
    templates: Vec<Sum>,
    thresholds: Vec<Rational>,
    level: Level,
    /// Each under a condition, which for the first is the weakest. `None` until a state is seen.
    cells: Vec<(Term, Option<Cell>)>,
    /// Facts that the solver could not confirm.
    banned: FxHashSet<Term>,
}

#[derive(Clone, PartialEq)]
struct Cell {
    truths: Vec<Option<bool>>,
    /// For each template its least value, and how often that has given way.
    bounds: Vec<Option<(Rational, u8)>>,
    /// For each feature a value, and the modulus by which all others agree with it.
    remainders: Vec<(Rational, Rational)>,
    equations: Vec<Sum>,
}

impl Facts {
    pub fn new(system: &System, vocabularies: &Vocabularies, id: LocationId, level: Level) -> Self {
        let (is_guessing, nothing) = (level.is_guessing(), Vocabulary::default());
        let (terms, vocabulary) =
            (system.terms(), if is_guessing { &nothing } else { &vocabularies[id] });
        let (mut features, mut predicates) =
            (vocabulary.features.clone(), vocabulary.predicates.clone());
        let singles = || (0..vocabulary.features.len() as u32).map(|at| Sum::from(Var(at)));
        for sum in vocabulary.forms.iter().cloned().chain(singles()) {
            for sum in [sum.plus(-1), (-&sum).plus(-1)] {
                push_new(&mut predicates, comparison(terms, &features, &sum, false));
            }
        }
        let related = vocabulary.quantities.min(limits::RELATED_FEATURES);
        let pairs =
            || (0..related).flat_map(|second| (0..=second).map(move |first| (first, second)));
        let mut forms = Vec::new();
        if level >= Level::Bounds {
            forms.extend(singles().chain(vocabulary.forms.iter().map(|form| form.primitive().1)));
        }
        if level == Level::Relations {
            // A number that is not at the end of its type can take a step without wrapping around.
            for &feature in &vocabulary.features[..related] {
                if let Some([bits, ..]) = terms.operands_of(Op::SignedToInt, feature) {
                    predicates
                        .push(terms.lt(feature, terms.int((1i128 << (terms.width(bits) - 1)) - 1)));
                }
            }
        }
        if level >= Level::Relations {
            for (first, second) in pairs().filter(|pair| pair.0 != pair.1) {
                let [first, second] = [first, second].map(|at| Sum::from(Var(at as u32)));
                forms.extend([&first - &second, &first + &second]);
            }
            trends(system, vocabularies, id)
                .into_iter()
                .for_each(|trend| push_new(&mut predicates, trend));
        }
        if level == Level::Products {
            features.extend(pairs().map(|(first, second)| {
                terms.mul(vocabulary.features[first], vocabulary.features[second])
            }));
        }
        let mut templates = Vec::new();
        forms
            .into_iter()
            .flat_map(|form| [-&form, form])
            .for_each(|form| push_new(&mut templates, form));
        let near = |constant: &Rational| [-1, 0, 1].map(|offset| constant + &offset.into());
        let mut thresholds: Vec<_> = vocabularies
            .constants
            .iter()
            .flat_map(near)
            .flat_map(|value| [-&value, value])
            .collect();
        thresholds.sort();
        thresholds.dedup();
        let splits =
            if level == Level::Cases { splits(system, vocabularies, id) } else { Vec::new() };
        let own_cycle = system.cycles.iter().find(|cycle| cycle.head == id);
        let staying = own_cycle.filter(|_| level == Level::Staying);
        let conditions = [staying.map_or(Term::TRUE, |cycle| system.may_stay(id, cycle))]
            .into_iter()
            .chain(splits.into_iter().flat_map(|split| [split, terms.not(split)]));
        let cells = conditions.map(|condition| (condition, None)).collect();
        Self {
            guesses: match level {
                Level::Guesses => guesses::at(system, vocabularies, id),
                Level::Unset => guesses::about_unset(system, vocabularies, id),
                Level::Asserted => guesses::asserted(system, id),
                _ => Vec::new(),
            },
            features,
            linear: vocabulary.features.len(),
            predicates,
            templates,
            thresholds,
            level,
            cells,
            banned: FxHashSet::default(),
        }
    }

    /// Just these guesses.
    pub fn of_guesses(guesses: Vec<Guess>) -> Self {
        let (features, predicates, templates, thresholds, banned) = Default::default();
        let (level, cells) = (Level::Guesses, vec![(Term::TRUE, None)]);
        Self {
            guesses,
            features,
            linear: 0,
            predicates,
            templates,
            thresholds,
            level,
            cells,
            banned,
        }
    }

    /// A row of equations for each small value of an argument. Each row is worked out from those
    /// before it, so `fib(25)` takes 26 steps, not 250,000 calls. `None` if `id` is not a return.
    pub fn of_table(system: &System, vocabularies: &Vocabularies, id: LocationId) -> Option<Self> {
        let rows = rows(system, vocabularies, id);
        let numbers = system[id].vars.iter().filter_map(|var| var.number(system.terms()));
        (!rows.is_empty()).then(|| Self {
            features: numbers.collect(),
            level: Level::Tables,
            cells: [Term::TRUE].into_iter().chain(rows).map(|row| (row, None)).collect(),
            ..Self::of_guesses(Vec::new())
        })
    }

    /// Takes in a state, in which a term has the value of `seen(term)`. Bounds fit a sample
    /// exactly, and give way by more to a counterexample. Says whether anything changed.
    pub fn observe(
        &mut self,
        values: &mut Evaluator,
        seen: impl Fn(Term) -> Term,
        is_sample: bool,
    ) -> bool {
        let numbers: Vec<_> =
            self.features.iter().map(|&feature| number(values, seen(feature))).collect();
        let value = |sum: &Sum| sum.value(|var| numbers[var.index()].clone());
        let mut changed = false;
        self.guesses.retain_mut(|guess| {
            if values.holds(seen(guess.fact)) {
                return true;
            }
            changed = true;
            let weaker = guess.weaker.take().filter(|&weaker| values.holds(seen(weaker)));
            weaker.inspect(|&weaker| guess.fact = weaker).is_some()
        });
        for (condition, cell) in &mut self.cells {
            if !values.holds(seen(*condition)) {
                continue;
            }
            let Some(cell) = cell else {
                let equations =
                    numbers.iter().zip(0..).map(|(number, at)| Sum::from(Var(at)).plus(-number));
                *cell = Some(Cell {
                    truths: self
                        .predicates
                        .iter()
                        .map(|&predicate| Some(values.holds(seen(predicate))))
                        .collect(),
                    bounds: self
                        .templates
                        .iter()
                        .map(|template| Some((value(template), 0)))
                        .collect(),
                    remainders: numbers[..self.linear]
                        .iter()
                        .map(|number| (number.clone(), Rational::ZERO))
                        .collect(),
                    equations: equations.filter(|_| self.level >= Level::Relations).collect(),
                });
                changed = true;
                continue;
            };
            for (truth, &predicate) in cell.truths.iter_mut().zip(&self.predicates) {
                changed |= truth.take_if(|truth| *truth != values.holds(seen(predicate))).is_some();
            }
            for (bound, template) in cell.bounds.iter_mut().zip(&self.templates) {
                let Some((least, moves)) = bound else { continue };
                let value = value(template);
                if value < *least {
                    changed = true;
                    *bound = if is_sample {
                        Some((value, 0))
                    } else {
                        give_way(&self.thresholds, &value, *moves)
                    };
                }
            }
            for ((first, modulus), number) in
                cell.remainders.iter_mut().zip(&numbers).filter(|pair| !pair.0.1.is_unit())
            {
                let smaller = modulus.gcd(&(number - first));
                changed |= std::mem::replace(modulus, smaller) != *modulus;
            }
            if let Some(broken) =
                cell.equations.iter().position(|equation| !value(equation).is_zero())
            {
                let pivot = cell.equations.remove(broken);
                let pivot = pivot.scaled(&(&Rational::ONE / &value(&pivot)));
                cell.equations
                    .iter_mut()
                    .for_each(|equation| equation.add_scaled(&-&value(equation), &pivot));
                cell.equations.retain(|equation| equation.constant.bits() < 4_000);
                changed = true;
            }
        }
        changed
    }

    pub fn ban(&mut self, fact: Term) {
        self.banned.insert(fact);
    }

    /// The plainest come first.
    pub fn terms(&self, terms: &Terms) -> Vec<Term> {
        let (mut facts, mut seen) = (Vec::new(), FxHashSet::default());
        for (condition, cell) in &self.cells {
            let own = cell.as_ref().map_or(vec![Term::FALSE], |cell| self.terms_of(terms, cell));
            let fresh: Vec<_> =
                own.into_iter().filter(|fact| !seen.contains(fact) && fact != condition).collect();
            if *condition == Term::TRUE {
                seen.extend(fresh.iter().copied());
            }
            facts.extend(fresh.into_iter().map(|fact| terms.implies(*condition, fact)));
            if self.cells[0].1.is_none() {
                break;
            }
        }
        let mut listed = self.banned.clone();
        facts.retain(|&fact| fact != Term::TRUE && listed.insert(fact));
        facts
    }

    fn terms_of(&self, terms: &Terms, cell: &Cell) -> Vec<Term> {
        let literal = |(truth, &predicate): (&Option<bool>, &Term)| {
            Some(if (*truth)? { predicate } else { terms.not(predicate) })
        };
        let mut facts: Vec<_> =
            cell.truths.iter().zip(&self.predicates).filter_map(literal).collect();
        facts.extend(self.guesses.iter().map(|guess| guess.fact));
        let mut values = Vec::new();
        for ((first, modulus), &feature) in cell.remainders.iter().zip(&self.features) {
            let remainder =
                |value| terms.is_zero(terms.rem(value, terms.int(modulus.to_integer())));
            if modulus.is_zero() {
                // A bound says more than a value does, unless the value is an extreme one.
                let is_extreme = first.abs() > i64::from(i16::MAX).into();
                let list = if is_extreme { &mut facts } else { &mut values };
                list.extend(
                    (is_extreme || self.level >= Level::Bounds)
                        .then(|| terms.eq(feature, terms.int(first.to_integer()))),
                );
            } else if !modulus.is_unit() && modulus.bits() <= 64 {
                let offset = first - &(&(first / modulus).floor() * modulus);
                let is_odd = *modulus == 2.into() && offset.is_unit();
                facts.push(if is_odd {
                    terms.not(remainder(feature))
                } else {
                    remainder(terms.sub(feature, terms.int(offset.to_integer())))
                });
            }
        }
        for (bound, template) in cell.bounds.iter().zip(&self.templates) {
            facts.extend(bound.as_ref().map(|(least, _)| {
                comparison(terms, &self.features, &template.plus(-least), false)
            }));
        }
        facts.extend(values);
        for equation in &cell.equations {
            let common = equation
                .parts()
                .iter()
                .fold(equation.constant.clone(), |common, part| common.gcd(&part.1));
            let whole = equation.scaled(&(&Rational::ONE / &common));
            if whole.parts().iter().all(|part| part.1.bits() <= 64) {
                facts.push(comparison(terms, &self.features, &whole, true));
            }
        }
        facts
    }
}

/// The next bound at or below `value`. The last moves are to the small numbers, which matter most.
fn give_way(thresholds: &[Rational], value: &Rational, moves: u8) -> Option<(Rational, u8)> {
    let ceiling = if moves + 2 >= limits::BOUND_MOVES {
        value.clone().min(Rational::ONE)
    } else {
        value.clone()
    };
    let below = thresholds.partition_point(|threshold| *threshold <= ceiling).checked_sub(1)?;
    (moves < limits::BOUND_MOVES || ceiling >= (-1).into())
        .then(|| (thresholds[below].clone(), moves + 1))
}
