//! Random formulas about states, and about paths.

use super::{AGENTS, GROUPS, PROPOSITIONS};
use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
pub enum Who {
    Some,
    Every,
    Group(usize),
}

pub enum Formula {
    Proposition(usize),
    Red(usize),
    Not(Box<Formula>),
    And(Box<[Formula; 2]>),
    Next(Who, Box<Formula>),
    Always(Who, Box<Formula>),
    /// Eventually, if there is nothing to hold meanwhile.
    Until(Who, Option<Box<Formula>>, Box<Formula>),
    Knows(&'static str, usize, Box<Formula>),
    Obliged(usize, Box<Formula>),
}

/// A formula of LTL, in prefix form.
pub enum Path {
    Proposition(usize),
    Apply(&'static str, Vec<Path>),
}

pub fn formula(rng: &mut Rng, depth: u32) -> Formula {
    let agent = rng.usize(..AGENTS.len());
    if depth == 0 {
        let atom = match rng.usize(..=3 * PROPOSITIONS) {
            0 => Formula::Red(agent),
            index => Formula::Proposition(index % PROPOSITIONS),
        };
        return if rng.bool() { atom } else { Formula::Not(Box::new(atom)) };
    }
    let (choice, group) = (rng.usize(..16), rng.usize(..GROUPS.len()));
    let who = [Who::Some, Who::Every].get(rng.usize(..5)).copied().unwrap_or(Who::Group(group));
    let mut operand = || {
        let depth = rng.u32(..depth);
        Box::new(formula(rng, depth))
    };
    match choice {
        0 => Formula::Not(operand()),
        1 => Formula::And(Box::new([*operand(), *operand()])),
        2 | 3 => Formula::Next(who, operand()),
        4 | 5 => Formula::Always(who, operand()),
        6..9 => Formula::Until(who, None, operand()),
        9..12 => Formula::Until(who, Some(operand()), operand()),
        12 => Formula::Obliged(agent, operand()),
        _ => Formula::Knows(["GK", "DK", "GCK"][choice - 13], group, operand()),
    }
}

pub fn path(rng: &mut Rng, depth: u32) -> Path {
    if depth == 0 {
        return Path::Proposition(rng.usize(..PROPOSITIONS));
    }
    let operator = rng.choice(["!", "X", "F", "G", "U", "and", "or", "->", "<->"]).unwrap();
    let mut operands = vec![path(rng, depth - 1)];
    if !"!XFG".contains(operator) {
        let depth = rng.u32(..depth);
        operands.push(path(rng, depth));
        rng.shuffle(&mut operands);
    }
    Path::Apply(operator, operands)
}

impl Formula {
    /// `prefix` is put before each path quantifier's tense, to send it through the tableau.
    pub fn text(&self, prefix: &str) -> String {
        let quantified = |who: &Who, path: String| match who {
            Who::Some => format!("E({prefix}({path}))"),
            Who::Every => format!("A({prefix}({path}))"),
            Who::Group(group) => format!("<g{group}>({path})"),
        };
        let inner = |operand: &Self| format!("({})", operand.text(prefix));
        match self {
            Self::Proposition(index) => format!("p{index}"),
            Self::Red(agent) => format!("{}.RedStates", AGENTS[*agent]),
            Self::Not(operand) => format!("!{}", inner(operand)),
            Self::And(parts) => format!("{} and {}", inner(&parts[0]), inner(&parts[1])),
            Self::Next(who, operand) => quantified(who, format!("X {}", inner(operand))),
            Self::Always(who, operand) => quantified(who, format!("G {}", inner(operand))),
            Self::Until(who, None, goal) => quantified(who, format!("F {}", inner(goal))),
            Self::Until(who, Some(hold), goal) => {
                quantified(who, format!("{} U {}", inner(hold), inner(goal)))
            }
            Self::Knows(kind, group, operand) => format!("{kind}(g{group}, {})", inner(operand)),
            Self::Obliged(agent, operand) => format!("O({}, {})", AGENTS[*agent], inner(operand)),
        }
    }
}

impl Path {
    pub fn text(&self) -> String {
        match self {
            Self::Proposition(index) => format!("p{index}"),
            Self::Apply(operator, operands) => match &operands[..] {
                [left, right] => format!("({} {operator} {})", left.text(), right.text()),
                _ => format!("({operator} {})", operands[0].text()),
            },
        }
    }

    /// Whether it holds from each step of a run, whose last step is followed by step `back`.
    /// A step is given by the propositions that hold in it.
    pub fn holds(&self, run: &[[bool; PROPOSITIONS]], back: usize) -> Vec<bool> {
        let (operator, operands) = match self {
            Self::Proposition(index) => return run.iter().map(|step| step[*index]).collect(),
            Self::Apply(operator, operands) => (*operator, operands),
        };
        let values: Vec<Vec<bool>> = operands.iter().map(|each| each.holds(run, back)).collect();
        let (left, right) = (&values[0], &values[values.len() - 1]);
        let at = |step: usize| {
            let mut future = (step..run.len()).chain(back..run.len());
            match operator {
                "!" => !left[step],
                "X" => left[future.nth(1).unwrap()],
                "F" => future.any(|later| left[later]),
                "G" => future.all(|later| left[later]),
                "U" => {
                    future.find(|&later| right[later] || !left[later]).is_some_and(|end| right[end])
                }
                "and" => left[step] && right[step],
                "or" => left[step] || right[step],
                "->" => !left[step] || right[step],
                _ => left[step] == right[step],
            }
        };
        (0..run.len()).map(at).collect()
    }
}
