//! Seeded random models and formulas, as data for the oracle and as ISPL for the product.

use fastrand::Rng;

pub const AGENTS: [&str; 3] = ["Environment", "P", "Q"];
pub const ACTIONS: usize = 3;
/// Every variable ranges over 0..VALUES, which is no power of two.
pub const VALUES: i32 = 3;
/// The agent of each variable. Everyone sees the first.
pub const OWNERS: [usize; 4] = [0, 1, 1, 2];
pub const GROUPS: [&[usize]; 5] = [&[1], &[2], &[1, 2], &[0, 2], &[0, 1, 2]];
const PROPOSITIONS: usize = 3;

pub type Values = [i32; OWNERS.len()];
pub type Actions = [usize; AGENTS.len()];

pub enum Condition {
    Is(usize, i32),
    SumBelow(usize, usize, i32),
    Does(usize, usize),
    Not(Box<Condition>),
    And(Box<[Condition; 2]>),
    Or(Box<[Condition; 2]>),
}

/// The variable becomes the constant, plus another variable if there is one.
pub struct Assignment(pub usize, pub i32, pub Option<usize>);

pub struct Agent {
    pub protocol: Vec<(Condition, Vec<usize>)>,
    pub otherwise: Vec<usize>,
    pub evolution: Vec<(Vec<Assignment>, Condition)>,
}

pub struct Model {
    pub single_assignment: bool,
    pub agents: Vec<Agent>,
    pub propositions: Vec<Condition>,
    pub initial: Condition,
    pub fairness: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Who {
    Some,
    Every,
    Group(usize),
}

pub enum Formula {
    Proposition(usize),
    Not(Box<Formula>),
    And(Box<[Formula; 2]>),
    Next(Who, Box<Formula>),
    Always(Who, Box<Formula>),
    /// Eventually, if there is nothing to hold meanwhile.
    Until(Who, Option<Box<Formula>>, Box<Formula>),
    Knows(&'static str, usize, Box<Formula>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Plain,
    DeadEnds,
    Fair,
    /// P and Q move in turn, with one outcome a move.
    Turns,
    /// Steps only raise values, so that the states lie in layers.
    Rising,
}

pub const FLAVOURS: [Flavour; 5] =
    [Flavour::Plain, Flavour::DeadEnds, Flavour::Fair, Flavour::Turns, Flavour::Rising];

pub fn sees(agent: usize, variable: usize) -> bool {
    variable == 0 || OWNERS[variable] == agent
}

fn condition(rng: &mut Rng, variables: &[usize], actions: bool, depth: u32) -> Condition {
    let pair =
        |rng: &mut Rng| Box::new([(); 2].map(|()| condition(rng, variables, actions, depth - 1)));
    let mut variable = || variables[rng.usize(..variables.len())];
    let (one, other) = (variable(), variable());
    match rng.u32(if depth == 0 { 3 } else { 0 }..if actions { 9 } else { 6 }) {
        0 => Condition::And(pair(rng)),
        1 => Condition::Or(pair(rng)),
        2 => Condition::Not(Box::new(condition(rng, variables, actions, depth - 1))),
        3 => Condition::SumBelow(one, other, rng.i32(1..4)),
        4 | 5 => Condition::Is(one, rng.i32(0..VALUES)),
        _ => Condition::Does(rng.usize(..AGENTS.len()), rng.usize(..ACTIONS)),
    }
}

fn both(one: Condition, other: Condition) -> Condition {
    Condition::And(Box::new([one, other]))
}

fn agent(rng: &mut Rng, index: usize, single: bool, flavour: Flavour) -> Agent {
    let seen: Vec<usize> = (0..OWNERS.len()).filter(|&variable| sees(index, variable)).collect();
    let own: Vec<usize> = (0..OWNERS.len()).filter(|&variable| OWNERS[variable] == index).collect();
    let actions = |rng: &mut Rng| {
        let mask = rng.usize(1..1 << ACTIONS);
        (0..ACTIONS).filter(|action| mask >> action & 1 == 1).collect::<Vec<_>>()
    };
    let line = |rng: &mut Rng| {
        let count = if single { 1 } else { rng.usize(1..=own.len()) };
        let assignments = rng.choose_multiple(own.iter().copied(), count).into_iter().map(
            |variable| match flavour == Flavour::DeadEnds && rng.u32(..3) == 0 {
                true => Assignment(variable, rng.i32(-1..=1), Some(seen[rng.usize(..seen.len())])),
                false => Assignment(variable, rng.i32(0..VALUES), None),
            },
        );
        (assignments.collect(), condition(rng, &seen, true, 1))
    };
    let mut agent = Agent {
        protocol: (0..rng.usize(1..3))
            .map(|_| (condition(rng, &seen, false, 1), actions(rng)))
            .collect(),
        otherwise: if flavour == Flavour::DeadEnds && rng.u32(..4) == 0 {
            Vec::new()
        } else {
            actions(rng)
        },
        evolution: (0..rng.usize(2..6)).map(|_| line(rng)).collect(),
    };
    if flavour == Flavour::Turns {
        agent.protocol = vec![(
            Condition::Is(0, index as i32),
            if index == 0 { vec![0] } else { vec![0, 1, 2] },
        )];
        agent.otherwise = vec![0];
        let mover = index.max(1);
        let line = |action| {
            let value = if index == 0 { 1 + action as i32 % 2 } else { rng.i32(0..VALUES) };
            (
                vec![Assignment(own[rng.usize(..own.len())], value, None)],
                Condition::Does(mover, action),
            )
        };
        agent.evolution = (0..ACTIONS).map(line).collect();
    } else if flavour == Flavour::Rising {
        // The environment names the one agent that may raise a value.
        for (assignments, guard) in &mut agent.evolution {
            let variable = assignments[0].0;
            *assignments = vec![Assignment(variable, 1, Some(variable))];
            let room = both(Condition::SumBelow(variable, variable, 4), Condition::Does(0, index));
            *guard =
                if single { both(room, Condition::Does(index, variable % ACTIONS)) } else { room };
        }
        agent.otherwise = (0..ACTIONS).collect();
    }
    agent
}

pub fn model(rng: &mut Rng, flavour: Flavour) -> Model {
    let single_assignment = rng.bool();
    let everything: Vec<usize> = (0..OWNERS.len()).collect();
    let fixed = if flavour == Flavour::Rising { 4 } else { rng.usize(3..=4) };
    Model {
        single_assignment,
        agents: (0..AGENTS.len())
            .map(|index| agent(rng, index, single_assignment, flavour))
            .collect(),
        propositions: (0..PROPOSITIONS).map(|_| condition(rng, &everything, false, 1)).collect(),
        initial: (0..fixed).map(|variable| Condition::Is(variable, 0)).reduce(both).unwrap(),
        fairness: (0..if flavour == Flavour::Fair { rng.usize(1..3) } else { 0 }).collect(),
    }
}

/// Coalitions are left out under fairness, for which the oracle has no game.
pub fn formula(rng: &mut Rng, coalitions: bool, depth: u32) -> Formula {
    if depth == 0 {
        let proposition = Formula::Proposition(rng.usize(..PROPOSITIONS));
        return if rng.bool() { proposition } else { Formula::Not(Box::new(proposition)) };
    }
    let who = match rng.u32(..if coalitions { 5 } else { 2 }) {
        0 => Who::Some,
        1 => Who::Every,
        _ => Who::Group(rng.usize(..GROUPS.len())),
    };
    let (choice, group) = (rng.usize(..12), rng.usize(..GROUPS.len()));
    let mut operand = || {
        let depth = rng.u32(..depth);
        Box::new(formula(rng, coalitions, depth))
    };
    match choice {
        0 => Formula::Not(operand()),
        1 => Formula::And(Box::new([*operand(), *operand()])),
        2 => Formula::Next(who, operand()),
        3 | 4 => Formula::Always(who, operand()),
        5 | 6 => Formula::Until(who, None, operand()),
        7 | 8 => Formula::Until(who, Some(operand()), operand()),
        _ => Formula::Knows(["GK", "DK", "GCK"][choice - 9], group, operand()),
    }
}

impl Condition {
    pub fn holds(&self, values: &Values, actions: &Actions) -> bool {
        match self {
            Self::Is(variable, value) => values[*variable] == *value,
            Self::SumBelow(one, other, bound) => values[*one] + values[*other] < *bound,
            Self::Does(agent, action) => actions[*agent] == *action,
            Self::Not(inner) => !inner.holds(values, actions),
            Self::And(parts) => parts.iter().all(|part| part.holds(values, actions)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(values, actions)),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Is(variable, value) => format!("{} = {value}", name(*variable)),
            Self::SumBelow(one, other, bound) => {
                format!("{} + {} < {bound}", name(*one), name(*other))
            }
            Self::Does(agent, action) => format!("{}.Action = a{action}", AGENTS[*agent]),
            Self::Not(inner) => format!("!({})", inner.text()),
            Self::And(parts) => format!("({} and {})", parts[0].text(), parts[1].text()),
            Self::Or(parts) => format!("({} or {})", parts[0].text(), parts[1].text()),
        }
    }
}

fn name(variable: usize) -> String {
    format!("{}.v{variable}", AGENTS[OWNERS[variable]])
}

fn joined<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    text: impl Fn(T) -> String,
) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(separator)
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
            Self::Not(operand) => format!("!{}", inner(operand)),
            Self::And(parts) => format!("{} and {}", inner(&parts[0]), inner(&parts[1])),
            Self::Next(who, operand) => quantified(who, format!("X {}", inner(operand))),
            Self::Always(who, operand) => quantified(who, format!("G {}", inner(operand))),
            Self::Until(who, None, goal) => quantified(who, format!("F {}", inner(goal))),
            Self::Until(who, Some(hold), goal) => {
                quantified(who, format!("{} U {}", inner(hold), inner(goal)))
            }
            Self::Knows(kind, group, operand) => format!("{kind}(g{group}, {})", inner(operand)),
        }
    }
}

impl Model {
    pub fn text(&self, formulas: &[String]) -> String {
        let set = |actions: &[usize]| {
            format!("{{{}}}", joined(actions, ", ", |action| format!("a{action}")))
        };
        let mut text =
            format!("Semantics = {};\n", if self.single_assignment { "SA" } else { "MA" });
        for (index, agent) in self.agents.iter().enumerate() {
            let section = if index == 0 { "Obsvars" } else { "Vars" };
            let own = (0..OWNERS.len()).filter(|&variable| OWNERS[variable] == index);
            let variables =
                joined(own, " ", |variable| format!("v{variable} : 0..{};", VALUES - 1));
            let protocol = joined(&agent.protocol, "\n", |(guard, actions)| {
                format!("{} : {};", guard.text(), set(actions))
            });
            let assignment = |Assignment(variable, constant, source): &Assignment| match source {
                Some(source) => format!("v{variable} = {} + {constant}", name(*source)),
                None => format!("v{variable} = {constant}"),
            };
            let evolution = joined(&agent.evolution, "\n", |(assignments, guard)| {
                format!("{} if {};", joined(assignments, " and ", assignment), guard.text())
            });
            text += &format!(
                "Agent {}\n{section}: {variables} end {section}\nActions = {};\nProtocol:\n{protocol}\nOther : {};\nend Protocol\n",
                AGENTS[index],
                set(&[0, 1, 2]),
                set(&agent.otherwise),
            );
            text += &format!("Evolution:\n{evolution}\nend Evolution\nend Agent\n");
        }
        let propositions = joined((0..).zip(&self.propositions), "\n", |(index, condition)| {
            format!("p{index} if {};", condition.text())
        });
        let members = |group: &[usize]| joined(group, ", ", |&agent| AGENTS[agent].into());
        let groups = joined((0..).zip(GROUPS), " ", |(index, group)| {
            format!("g{index} = {{{}}};", members(group))
        });
        let fairness = joined(&self.fairness, " ", |index| format!("p{index};"));
        let formulas = joined(formulas, "\n", |formula| format!("{formula};"));
        text += &format!(
            "Evaluation\n{propositions}\nend Evaluation\nInitStates {}; end InitStates\n",
            self.initial.text()
        );
        text + &format!(
            "Groups {groups} end Groups\nFairness {fairness} end Fairness\nFormulae\n{formulas}\nend Formulae\n"
        )
    }
}
