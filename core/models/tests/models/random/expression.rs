//! Conditions, numbers and assignments over every type of ISPL.

use super::{ACTIONS, AGENTS, Actions, OWNERS, Values};
use fastrand::Rng;

#[derive(Clone)]
pub enum Domain {
    Boolean,
    Names(Vec<char>),
    Range { least: i32, size: i32 },
}

pub type Domains = [Domain; OWNERS.len()];

pub enum Condition {
    Is(usize, i32),
    /// Two enumerations hold the same name.
    Same(usize, usize),
    Compare(&'static str, Box<[Number; 2]>),
    Does(usize, usize),
    Not(Box<Condition>),
    Join(&'static str, Box<[Condition; 2]>),
}

pub enum Number {
    Constant(i32),
    Variable(usize),
    Apply(char, Box<[Number; 2]>),
}

pub enum Source {
    Code(i32),
    Name(usize),
    Truth(Condition),
    Number(Number),
}

pub struct Assignment(pub usize, pub Source);

/// What a random expression may mention.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub domains: &'a Domains,
    pub variables: &'a [usize],
    pub actions: bool,
}

impl Domain {
    pub fn random(rng: &mut Rng) -> Self {
        match rng.u32(..4) {
            0 => Self::Boolean,
            // Any two share the name `u`, under different codes.
            1 => Self::Names(rng.choice(["uvw", "wuv", "xu", "vxu"]).unwrap().chars().collect()),
            _ => Self::Range { least: rng.i32(-2..=1), size: rng.i32(1..=4) },
        }
    }

    pub fn size(&self) -> i32 {
        match self {
            Self::Boolean => 2,
            Self::Names(names) => names.len() as i32,
            Self::Range { size, .. } => *size,
        }
    }

    fn value(&self, code: i32) -> String {
        match self {
            Self::Boolean => (code == 1).to_string(),
            Self::Names(names) => names[code as usize].to_string(),
            Self::Range { least, .. } => (least + code).to_string(),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Boolean => "boolean".into(),
            Self::Names(names) => format!("{{{}}}", super::joined(names, ", ", char::to_string)),
            Self::Range { least, size } => format!("{least}..{}", least + size - 1),
        }
    }
}

impl Scope<'_> {
    fn variable(self, rng: &mut Rng, wanted: fn(&Domain) -> bool) -> Option<usize> {
        let fitting = self.variables.iter().filter(|&&variable| wanted(&self.domains[variable]));
        rng.choice(fitting.copied().collect::<Vec<_>>())
    }

    fn enumeration(self, rng: &mut Rng) -> Option<usize> {
        self.variable(rng, |domain| matches!(domain, Domain::Names(_)))
    }

    pub fn condition(self, rng: &mut Rng, depth: u32) -> Condition {
        let variable = self.variables[rng.usize(..self.variables.len())];
        let choice = rng.u32(if depth == 0 { 4 } else { 0 }..if self.actions { 13 } else { 9 });
        match (choice, self.enumeration(rng).zip(self.enumeration(rng))) {
            (0..3, _) => Condition::Join(
                rng.choice(["and", "or", "and", "or", "&", "|", "^", "="]).unwrap(),
                Box::new([(); 2].map(|()| self.condition(rng, depth - 1))),
            ),
            (3, _) => Condition::Not(Box::new(self.condition(rng, depth - 1))),
            (4 | 5, _) => Condition::Compare(
                rng.choice(["=", "<>", "<", "<=", ">", ">="]).unwrap(),
                Box::new([2, 1].map(|depth| self.number(rng, depth))),
            ),
            (6, Some((one, other))) => Condition::Same(one, other),
            (..9, _) => Condition::Is(variable, rng.i32(0..self.domains[variable].size())),
            _ => Condition::Does(rng.usize(..AGENTS.len()), rng.usize(..ACTIONS)),
        }
    }

    fn number(self, rng: &mut Rng, depth: u32) -> Number {
        let integer = self.variable(rng, |domain| matches!(domain, Domain::Range { .. }));
        if depth == 0 || rng.bool() {
            let variable = integer.filter(|_| rng.u32(..4) > 0);
            return variable.map_or_else(|| Number::Constant(rng.i32(-2..=3)), Number::Variable);
        }
        let operator = rng.choice(['+', '-', '+', '-', '*', '/']).unwrap();
        // Quotients by powers of two are exact in floating point.
        let right = match operator {
            '/' => Number::Constant(rng.choice([-2, 2, 4]).unwrap()),
            _ => self.number(rng, depth - 1),
        };
        Number::Apply(operator, Box::new([self.number(rng, depth - 1), right]))
    }

    /// Unless it is `risky`, the value always fits.
    pub fn assignment(self, rng: &mut Rng, variable: usize, risky: bool) -> Assignment {
        let domain = &self.domains[variable];
        let source = match (domain, self.enumeration(rng)) {
            (Domain::Boolean, _) if rng.bool() => Source::Truth(self.condition(rng, 1)),
            (Domain::Names(_), Some(other)) if risky => Source::Name(other),
            (Domain::Range { .. }, _) if risky => {
                let terms = [self.number(rng, 1), Number::Constant(rng.i32(-1..=1))];
                Source::Number(Number::Apply('+', Box::new(terms)))
            }
            _ => Source::Code(rng.i32(0..domain.size())),
        };
        Assignment(variable, source)
    }
}

fn name(variable: usize) -> String {
    format!("{}.v{variable}", AGENTS[OWNERS[variable]])
}

impl Condition {
    pub fn holds(&self, domains: &Domains, values: &Values, actions: &Actions) -> bool {
        let value = |variable: &usize| domains[*variable].value(values[*variable]);
        match self {
            Self::Is(variable, code) => values[*variable] == *code,
            Self::Same(one, other) => value(one) == value(other),
            Self::Compare(sign, sides) => {
                let [left, right] = sides.each_ref().map(|side| side.value(domains, values));
                let signs = [(left < right, '<'), (left == right, '='), (left > right, '>')];
                signs.iter().any(|&(holds, letter)| holds && sign.contains(letter))
            }
            Self::Does(agent, action) => actions[*agent] == *action,
            Self::Not(inner) => !inner.holds(domains, values, actions),
            Self::Join(sign, parts) => {
                let [left, right] =
                    parts.each_ref().map(|part| part.holds(domains, values, actions));
                match *sign {
                    "and" | "&" => left && right,
                    "or" | "|" => left || right,
                    "^" => left != right,
                    _ => left == right,
                }
            }
        }
    }

    pub fn text(&self, domains: &Domains) -> String {
        match self {
            Self::Is(variable, code) => {
                format!("({} = {})", name(*variable), domains[*variable].value(*code))
            }
            Self::Same(one, other) => format!("({} = {})", name(*one), name(*other)),
            Self::Compare(sign, sides) => {
                format!("({} {sign} {})", sides[0].text(), sides[1].text())
            }
            Self::Does(agent, action) => format!("({}.Action = a{action})", AGENTS[*agent]),
            Self::Not(inner) if matches!(**inner, Self::Is(..)) => {
                format!("~{}", inner.text(domains))
            }
            Self::Not(inner) => format!("(!{})", inner.text(domains)),
            Self::Join(sign, parts) => {
                format!("({} {sign} {})", parts[0].text(domains), parts[1].text(domains))
            }
        }
    }
}

impl Number {
    fn value(&self, domains: &Domains, values: &Values) -> f64 {
        match self {
            Self::Constant(number) => f64::from(*number),
            Self::Variable(variable) => {
                domains[*variable].value(values[*variable]).parse().unwrap()
            }
            Self::Apply(operator, parts) => {
                let [left, right] = parts.each_ref().map(|part| part.value(domains, values));
                match operator {
                    '+' => left + right,
                    '-' => left - right,
                    '*' => left * right,
                    _ => left / right,
                }
            }
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Constant(number) => number.to_string(),
            Self::Variable(variable) => name(*variable),
            Self::Apply(operator, parts) => {
                format!("({} {operator} {})", parts[0].text(), parts[1].text())
            }
        }
    }
}

impl Assignment {
    /// The code that it assigns; `None` if the variable has no such value.
    pub fn code(&self, domains: &Domains, values: &Values, actions: &Actions) -> Option<i32> {
        let value = match &self.1 {
            Source::Code(code) => return Some(*code),
            Source::Name(other) => domains[*other].value(values[*other]),
            Source::Truth(condition) => condition.holds(domains, values, actions).to_string(),
            // Adding zero turns -0 into 0.
            Source::Number(number) => (number.value(domains, values) + 0.0).to_string(),
        };
        (0..domains[self.0].size()).find(|&code| domains[self.0].value(code) == value)
    }

    pub fn text(&self, domains: &Domains) -> String {
        let value = match &self.1 {
            Source::Code(code) => domains[self.0].value(*code),
            Source::Name(other) => name(*other),
            Source::Truth(condition) => condition.text(domains),
            Source::Number(number) => number.text(),
        };
        format!("v{} = {value}", self.0)
    }
}
