use crate::{request, solve};
use stepcheck_protocol::Fix;
use stepcheck_protocol::fixpoint::FormulaError;
use stepcheck_protocol::sat::{Refusal, Verdict};
use stepcheck_sat::read;

fn clauses(text: &str) -> String {
    let problem = read(text).unwrap_or_else(|refusal| panic!("{text}: {refusal:?}"));
    Vec::from_iter(problem.clauses.iter().map(|clause| problem.show_clause(clause))).join("; ")
}

#[test]
fn clauses_are_read_as_textbooks_write_them() {
    for text in [
        "p ∨ ¬q\nq ∨ r\n¬r",
        "p | !q\r\n\r\nq | r // why\r\n!r\r\n",
        "(p ∨ ¬q) ∧ (q ∨ r) ∧ ¬r",
        "(p ∨ ¬q) ∧\n(q ∨ r)\n∧ ¬r",
        "(p or not q)\nand (q or r) and\nnot r",
        "(p + ~q)(q + r)(~r)",
        "p | -q, q | r, -r",
        "{p, ¬q}, {q, r}, {¬r}",
        "{p, ¬q} {q, r} ∧ {¬r}",
        "F = {{p, −q},\n {q, r, q}, {¬r}}",
        "{p, not q}, {¬ ¬q, r}, {¬(r)}",
        "{p ∨ ¬q, q ∨ r, ¬r}",
        "[[p, -q], [q, r], [-r]]",
        "c1 = (p ∨ ¬q)\nc₂ = q ∨ r\nlast: ¬r -- a comment",
        "# three clauses\n｛p，！q｝；｛q，r｝；！r",
    ] {
        assert_eq!(clauses(text), "p ∨ ¬q; q ∨ r; ¬r", "{text}");
    }
    assert_eq!(clauses("{1, -10}, {2}, {}, □"), "x1 ∨ ¬x10; x2; □; □");
    assert_eq!(read("x10 | x9 | a").unwrap().variables, ["a", "x9", "x10"]);
}

#[test]
fn a_formula_is_not_taken_for_another_notation() {
    assert_eq!(solve(&request("p & --q\n- q")).0.verdict.to_string(), "unsat");
    assert_eq!(clauses("c | p"), "c ∨ p");
    assert_eq!(clauses("p and sat"), "p; sat");
    assert_eq!(clauses("queens & kings"), "queens; kings");
    for text in ["p --> q", "p <--> q", "p\n-> q", "t1 -> t2"] {
        assert_eq!(read(text).unwrap().gates.len(), 1, "{text}");
    }
    assert_eq!(read("t1 -> t2").unwrap().variables, ["t1", "t2", "tt1"]);
}

#[test]
fn a_gate_gets_the_textbooks_clauses() {
    assert_eq!(clauses("!(a & b)"), "¬t1 ∨ a; ¬t1 ∨ b; t1 ∨ ¬a ∨ ¬b; ¬t1");
    let pairs = read("a & b | c & d | e & f").unwrap();
    assert_eq!((pairs.clauses.len(), pairs.distributed), (14, 8));
    assert_eq!(read("a ^ b ^ c ^ d").unwrap().distributed, 8);
    assert_eq!(read("(a & b) ^ (a & b)").unwrap().gates.len(), 2);
}

#[test]
fn dimacs_is_read_as_files_have_it() {
    for text in [
        "c made today\np cnf 3 2\n1 -2 0\n2 3 0\n",
        "p  cnf  3  2 \n 1 -2 0\n2 3 0\n%\n0\n\n",
        "p cnf 3 2\r\n1\r\nc between\r\n-2 0 2\t3\r\n0",
        "1 -2 0\n2 3 0",
    ] {
        assert_eq!(clauses(text), "x1 ∨ ¬x2; x2 ∨ x3", "{text}");
    }
    assert_eq!(clauses("c var 1 x9\nc var 2 n[0]\nc var 3 b|c\n1 2 3 0"), "x9 ∨ n[0] ∨ x3");
    assert_eq!(clauses("c var 1 x2\nc var 3 a\n1 2 3 0"), "x1 ∨ x2 ∨ x3");
    let named = read("n#1.0 | !b\nb").unwrap();
    assert_eq!(read(&named.to_dimacs()).unwrap().variables, named.variables);
    assert_eq!(solve(&request("p cnf 2 0")).0.verdict, Verdict::Sat(vec![true, true]));
}

#[test]
fn what_is_malformed_or_ambiguous_is_refused_by_line() {
    let found = |text: &str| text.to_owned();
    for (text, line, refusal) in [
        ("p cnf 2\n1 0", 1, Refusal::BadHeader),
        ("c\np wcnf 2 1\n3 1 0", 2, Refusal::OtherFormat { format: found("wcnf") }),
        ("p cnf 2 2\n1 0\np cnf 2 2\n2 0", 3, Refusal::SecondHeader),
        ("p cnf 2 1\n\n1 x 0", 3, Refusal::NotANumber { found: found("x") }),
        ("p cnf 2 1\n1\n-3 0", 3, Refusal::UndeclaredVariable { variable: 3, declared: 2 }),
        ("p cnf 2 3\n1 0\n2 0", 1, Refusal::ClauseCount { declared: 3, found: 2 }),
        ("p cnf 2 2\n1 0\n2 -1", 3, Refusal::Unterminated),
        ("p cnf 2000000000 1\n1 0", 1, Refusal::TooManyVariables { limit: 1_000_000 }),
        ("1 0\n-9223372036854775808 0", 2, Refusal::TooManyVariables { limit: 1_000_000 }),
        ("p | q\n{p, q\nr", 2, Refusal::Unclosed { bracket: found("{") }),
        ("p | q\n!p, r", 2, Refusal::BareCommas),
        ("{p}\n{p, 0}", 2, Refusal::NotALiteral { found: found("0") }),
        ("p\nq r", 2, Refusal::Formula(FormulaError::ExpectedOperator { found: found("r") })),
        (
            "p\nc1 = a & b",
            2,
            Refusal::Formula(FormulaError::ExpectedOperator { found: found("=") }),
        ),
        ("p\nc1 = a | b\n!c1", 2, Refusal::LabelIsVariable { name: found("c1") }),
        ("p\nq & False", 2, Refusal::CapitalConstant { name: found("False") }),
        ("p\n{q, ⊥}", 2, Refusal::NotALiteral { found: found("⊥") }),
        ("colours 2\n1 2\n2 3", 2, Refusal::NotAnEdge),
        ("colours 2\nab\nbc", 1, Refusal::NotAnEdge),
        ("colours 2\na-b -- a path", 2, Refusal::NotAnEdge),
        ("queens 40", 1, Refusal::PuzzleSize { most: 16 }),
        ("pigeons 4", 1, Refusal::BadPuzzle { example: found("pigeons 4 3") }),
        ("colours 3\na-b\nb-=c", 3, Refusal::BadPuzzle { example: found("colours 3 a-b b-c c-a") }),
        ("sudoku\n1...\n....", 1, Refusal::SudokuCells { found: 8 }),
        ("sudoku\n....\n..7.\n....\n....", 3, Refusal::SudokuDigit { found: found("7"), most: 4 }),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!((error.span.unwrap().line(text), &error.fact), (line, &refusal), "{text}");
        assert!(
            error.fixes.is_empty() || read(&Fix::apply_all(&error.fixes, text)).is_ok(),
            "{text}"
        );
    }
}

/// Counts models, by ruling out each that is found.
fn count_models(text: &str) -> usize {
    let mut problem = read(text).unwrap();
    let given = problem.clauses.len();
    while let Verdict::Sat(model) = solve(&request(&problem.to_dimacs())).0.verdict {
        let other =
            |(index, value): (u32, bool)| stepcheck_protocol::sat::Variable(index).literal(!value);
        problem.clauses.push((0..).zip(model).map(other).collect());
    }
    problem.clauses.len() - given
}

#[test]
fn puzzles_have_their_known_numbers_of_solutions() {
    for (text, count) in [
        ("queens 3", 0),
        ("queens 5", 10),
        ("queens 6", 4),
        ("pigeons 3 3", 6),
        ("pigeons 4 3", 0),
        ("colours 3\na-b-c-d-a", 18),
        ("colors 2\n1 - 2, 2-3 # a path\nalone", 4),
        ("colours 3\na-a", 0),
        ("sudoku\n12|34\n..|..\n--+--\n..|..\n..|..", 12),
    ] {
        assert_eq!(count_models(text), count, "{text}");
    }
}
