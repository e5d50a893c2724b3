//! The clauses of four puzzles. All are made of two rules: "at least one of these" is one clause, and
//! "at most one of these" is a clause `¬a ∨ ¬b` for each pair.

use crate::clauses;
use stepcheck_protocol::Span;
use stepcheck_protocol::sat::{Literal, Problem, Puzzle, Rule};

/// `whole` is the puzzle's first line, and `parts` has the text of each edge or cell.
pub fn encode(puzzle: Puzzle, whole: Span, parts: &[Span]) -> Problem {
    let mut encoder = Encoder { problem: Problem::default(), puzzle: &puzzle, whole };
    match &puzzle {
        &Puzzle::Pigeons { pigeons, holes } => encoder.pigeons(pigeons, holes),
        &Puzzle::Queens { side } => encoder.queens(side),
        Puzzle::Colouring { nodes, edges, .. } => encoder.colouring(nodes, edges, parts),
        Puzzle::Sudoku { side, givens } => encoder.sudoku(*side, givens, parts),
    }
    let problem = encoder.problem;
    Problem { puzzle: Some(puzzle), ..problem }
}

struct Encoder<'a> {
    problem: Problem,
    puzzle: &'a Puzzle,
    whole: Span,
}

impl Encoder<'_> {
    fn pigeons(&mut self, pigeons: u32, holes: u32) {
        self.name(pigeons, |pigeon, hole| format!("p{}h{hole}", pigeon + 1));
        self.at_least_one(&self.choices(pigeons), Rule::PigeonSomewhere);
        let sharing = |hole| (0..pigeons).map(|pigeon| self.puzzle.literal(pigeon, hole)).collect();
        self.at_most_one(&Vec::from_iter((0..holes).map(sharing)), Rule::HoleOnce);
    }

    fn queens(&mut self, side: u32) {
        self.name(side, |row, column| format!("r{}c{column}", row + 1));
        self.at_least_one(&self.choices(side), Rule::RowHasQueen);
        let squares =
            Vec::from_iter((0..side).flat_map(|row| (0..side).map(move |column| (row, column))));
        for (&(row, column), &(other_row, other_column)) in pairs(&squares) {
            let (down, across) = (row.abs_diff(other_row), column.abs_diff(other_column));
            if down == 0 || across == 0 || down == across {
                let both = [(row, column), (other_row, other_column)];
                self.add(both.map(|(row, column)| !self.puzzle.literal(row, column)), self.whole);
            }
        }
        clauses::close_group(&mut self.problem, Rule::QueensApart);
    }

    fn colouring(&mut self, nodes: &[String], edges: &[(u32, u32)], spans: &[Span]) {
        self.name(nodes.len() as u32, |node, colour| {
            let name = &nodes[node as usize];
            let start = if name.starts_with(char::is_numeric) { "v" } else { "" };
            format!("{start}{name}.{colour}")
        });
        let colours = self.choices(nodes.len() as u32);
        self.at_least_one(&colours, Rule::NodeColoured);
        self.at_most_one(&colours, Rule::OneColour);
        for (&(one, other), &span) in edges.iter().zip(spans) {
            for colour in 0..self.puzzle.choices() {
                self.add([one, other].map(|node| !self.puzzle.literal(node, colour)), span);
            }
        }
        clauses::close_group(&mut self.problem, Rule::EdgeDiffers);
    }

    fn sudoku(&mut self, side: u32, givens: &[u32], spans: &[Span]) {
        let (cells, block, puzzle) = (side * side, side.isqrt(), self.puzzle);
        self.name(cells, |cell, digit| format!("r{}c{}.{digit}", cell / side + 1, cell % side + 1));
        for ((cell, &digit), &span) in
            (0..).zip(givens).zip(spans).filter(|((_, digit), _)| **digit > 0)
        {
            self.add([puzzle.literal(cell, digit - 1)], span);
        }
        clauses::close_group(&mut self.problem, Rule::Given);
        self.at_least_one(&self.choices(cells), Rule::CellFilled);
        self.at_most_one(&self.choices(cells), Rule::OneDigit);
        let units_of = |cell: u32| {
            [cell / side, cell % side, cell / side / block * block + cell % side / block]
        };
        let mut places = Vec::new();
        for kind in 0..3 {
            for unit in 0..side {
                let own = || (0..cells).filter(|&cell| units_of(cell)[kind] == unit);
                places.extend(
                    (0..side).map(|digit| own().map(|cell| puzzle.literal(cell, digit)).collect()),
                );
            }
        }
        self.at_least_one(&places, Rule::DigitSomewhere);
        self.at_most_one(&places, Rule::DigitOnce);
    }

    /// `name` is given an item counted from 0, and a choice counted from 1.
    fn name(&mut self, items: u32, name: impl Fn(u32, u32) -> String) {
        for item in 0..items {
            self.problem
                .variables
                .extend((1..=self.puzzle.choices()).map(|choice| name(item, choice)));
        }
    }

    /// For each item, the literals of its choices.
    fn choices(&self, items: u32) -> Vec<Vec<Literal>> {
        let own = |item| {
            (0..self.puzzle.choices()).map(|choice| self.puzzle.literal(item, choice)).collect()
        };
        (0..items).map(own).collect()
    }

    fn at_least_one(&mut self, sets: &[Vec<Literal>], rule: Rule) {
        sets.iter().for_each(|set| self.add(set.clone(), self.whole));
        clauses::close_group(&mut self.problem, rule);
    }

    fn at_most_one(&mut self, sets: &[Vec<Literal>], rule: Rule) {
        for (&one, &other) in sets.iter().flat_map(|set| pairs(set)) {
            self.add([!one, !other], self.whole);
        }
        clauses::close_group(&mut self.problem, rule);
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Literal>, origin: Span) {
        clauses::add(&mut self.problem, literals, Some(origin));
    }
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items
        .iter()
        .enumerate()
        .flat_map(move |(at, one)| items[at + 1..].iter().map(move |other| (one, other)))
}
