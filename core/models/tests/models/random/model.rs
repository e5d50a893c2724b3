//! Random models, in flavours that reach each of the checker's shortcuts.

use super::expression::{Assignment, Condition, Domain, Domains, Number, Scope, Source};
use super::{ACTIONS, AGENTS, GROUPS, OWNERS, PROPOSITIONS, Values, joined, sees};
use fastrand::Rng;

pub struct Agent {
    pub red: Condition,
    pub protocol: Vec<(Condition, Vec<usize>)>,
    pub otherwise: Vec<usize>,
    pub evolution: Vec<(Vec<Assignment>, Condition)>,
}

pub struct Model {
    pub single_assignment: bool,
    pub domains: Domains,
    pub agents: Vec<Agent>,
    pub propositions: Vec<Condition>,
    pub initial: Condition,
    pub fairness: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Plain,
    DeadEnds,
    Fair,
    FairWithDeadEnds,
    /// P and Q move in turn, with one outcome a move.
    Turns,
    TurnsWithDeadEnds,
    /// Steps only raise values, so that the states lie in layers.
    Rising,
}

pub const FLAVOURS: [Flavour; 7] = {
    use Flavour::*;
    [Plain, DeadEnds, Fair, FairWithDeadEnds, Turns, TurnsWithDeadEnds, Rising]
};

fn both(one: Condition, other: Condition) -> Condition {
    Condition::Join("and", Box::new([one, other]))
}

fn agent(rng: &mut Rng, index: usize, domains: &Domains, single: bool, flavour: Flavour) -> Agent {
    let seen: Vec<usize> = (0..OWNERS.len()).filter(|&variable| sees(index, variable)).collect();
    let own: Vec<usize> = (0..OWNERS.len()).filter(|&variable| OWNERS[variable] == index).collect();
    let [local, acting] = [false, true].map(|actions| Scope { domains, variables: &seen, actions });
    let dead_ends = matches!(
        flavour,
        Flavour::DeadEnds | Flavour::FairWithDeadEnds | Flavour::TurnsWithDeadEnds
    );
    let actions = |rng: &mut Rng| {
        let mask = rng.usize(1..1 << ACTIONS);
        (0..ACTIONS).filter(|action| mask >> action & 1 == 1).collect::<Vec<_>>()
    };
    let line = |rng: &mut Rng| {
        let count = if single { 1 } else { rng.usize(1..=own.len()) };
        let assigned = rng.choose_multiple(own.iter().copied(), count);
        let assign = |variable| {
            let risky = dead_ends && rng.u32(..4) == 0;
            acting.assignment(rng, variable, risky)
        };
        (assigned.into_iter().map(assign).collect(), acting.condition(rng, 1))
    };
    let mut agent = Agent {
        red: local.condition(rng, 0),
        protocol: (0..rng.usize(1..3)).map(|_| (local.condition(rng, 1), actions(rng))).collect(),
        otherwise: if dead_ends && rng.u32(..4) == 0 { Vec::new() } else { actions(rng) },
        evolution: (0..rng.usize(2..6)).map(|_| line(rng)).collect(),
    };
    if matches!(flavour, Flavour::Turns | Flavour::TurnsWithDeadEnds) {
        let choices = if index == 0 { vec![0] } else { vec![0, 1, 2] };
        (agent.protocol, agent.otherwise) =
            (vec![(Condition::Is(0, index as i32), choices)], vec![0]);
        if dead_ends && index > 0 {
            agent.protocol.push((local.condition(rng, 1), vec![0]));
            agent.otherwise.retain(|_| rng.bool());
        }
        let line = |action| {
            let variable = own[rng.usize(..own.len())];
            let assignment = match index {
                0 => Assignment(0, Source::Code(1 + action as i32 % 2)),
                _ => {
                    let risky = dead_ends && rng.u32(..8) == 0;
                    acting.assignment(rng, variable, risky)
                }
            };
            (vec![assignment], Condition::Does(index.max(1), action))
        };
        agent.evolution = (0..ACTIONS).map(line).collect();
    } else if flavour == Flavour::Rising {
        // The environment names the one agent that may raise a value.
        for (assignments, guard) in &mut agent.evolution {
            let variable = assignments[0].0;
            let terms = Box::new([Number::Variable(variable), Number::Constant(1)]);
            *assignments = vec![Assignment(variable, Source::Number(Number::Apply('+', terms)))];
            let full = Box::new(Condition::Is(variable, 2));
            let room = both(Condition::Not(full), Condition::Does(0, index));
            let picked = Condition::Does(index.max(1), variable % ACTIONS);
            *guard = if single { both(room, picked) } else { room };
        }
        agent.otherwise = (0..ACTIONS).collect();
    }
    agent
}

pub fn model(rng: &mut Rng, flavour: Flavour) -> Model {
    let domains: Domains = std::array::from_fn(|variable| match flavour {
        Flavour::Rising => Domain::Range { least: 0, size: 3 },
        Flavour::Turns | Flavour::TurnsWithDeadEnds if variable == 0 => {
            Domain::Range { least: 0, size: 3 }
        }
        _ => Domain::random(rng),
    });
    let single = rng.bool();
    let everything: Vec<usize> = (0..OWNERS.len()).collect();
    let global = Scope { domains: &domains, variables: &everything, actions: false };
    let fixed = OWNERS.len() - usize::from(flavour != Flavour::Rising && rng.bool());
    let fair = matches!(flavour, Flavour::Fair | Flavour::FairWithDeadEnds);
    Model {
        single_assignment: single,
        agents: (0..AGENTS.len())
            .map(|index| agent(rng, index, &domains, single, flavour))
            .collect(),
        propositions: (0..PROPOSITIONS).map(|_| global.condition(rng, 1)).collect(),
        initial: (0..fixed).map(|variable| Condition::Is(variable, 0)).reduce(both).unwrap(),
        fairness: (0..if fair { rng.usize(1..3) } else { 0 }).collect(),
        domains,
    }
}

impl Model {
    pub fn holds(&self, condition: &Condition, state: &Values) -> bool {
        condition.holds(&self.domains, state, &[0; AGENTS.len()])
    }

    pub fn text(&self, formulas: &[String]) -> String {
        let semantics = if self.single_assignment { "SA" } else { "MA" };
        let agents = joined(0..AGENTS.len(), "", |index| self.agent_text(index));
        let propositions = joined((0..).zip(&self.propositions), "\n", |(index, condition)| {
            format!("p{index} if {};", condition.text(&self.domains))
        });
        let initial = self.initial.text(&self.domains);
        let groups = joined((0..).zip(GROUPS), " ", |(index, group)| {
            format!("g{index} = {{{}}};", joined(group, ", ", |&agent| AGENTS[agent].into()))
        });
        let fairness = joined(&self.fairness, " ", |index| format!("p{index};"));
        let formulas = joined(formulas, "\n", |formula| format!("{formula};"));
        format!(
            "Semantics = {semantics};\n{agents}Evaluation\n{propositions}\nend Evaluation\n\
             InitStates {initial}; end InitStates\nGroups {groups} end Groups\n\
             Fairness {fairness} end Fairness\nFormulae\n{formulas}\nend Formulae\n"
        )
    }

    fn agent_text(&self, index: usize) -> String {
        let (agent, domains) = (&self.agents[index], &self.domains);
        let set = |actions: &[usize]| joined(actions, ", ", |action| format!("a{action}"));
        let declared = |variable: usize| format!("v{variable} : {};", domains[variable].text());
        let observed = match index {
            0 => format!("Obsvars: {} end Obsvars", declared(0)),
            1 => "Lobsvars = {v1};".into(),
            _ => String::new(),
        };
        let own = (1..OWNERS.len()).filter(|&variable| OWNERS[variable] == index);
        let protocol = joined(&agent.protocol, "\n", |(guard, actions)| {
            format!("{} : {{{}}};", guard.text(domains), set(actions))
        });
        let evolution = joined(&agent.evolution, "\n", |(assignments, guard)| {
            let assignments = joined(assignments, " and ", |each| each.text(domains));
            format!("{assignments} if {};", guard.text(domains))
        });
        format!(
            "Agent {}\n{observed} Vars: {} end Vars RedStates: {}; end RedStates\n\
             Actions = {{a0, a1, a2}};\nProtocol:\n{protocol}\nOther : {{{}}};\nend Protocol\n\
             Evolution:\n{evolution}\nend Evolution\nend Agent\n",
            AGENTS[index],
            joined(own, " ", declared),
            agent.red.text(domains),
            set(&agent.otherwise),
        )
    }
}
