//! Opens up a step of the checker: its BDD, the stages of its Pre, and the fate of one state.

use super::moves::{self, indices};
use super::notes::Notes;
use super::outline::labels;
use super::play::Player;
use crate::ispl::model::VariableId;
use crate::limits;
use crate::symbolic::{Role, Structure};
use biodivine_lib_bdd::Bdd;
use stepcheck_bdd::view;
use stepcheck_fixpoint::checker::{self, Checker, Game, Mover};
use stepcheck_fixpoint::formula::Coalition;
use stepcheck_protocol::fixpoint::{Knowledge, Operator, Stop, Tense};
use stepcheck_protocol::models::{
    Answer, Choice, Outcome, Outline, Position, PreStage, Query, SetRef, Stage, State, StateGraph,
    Step, Why,
};

const SAMPLES: usize = 6;
const OUTCOMES: usize = 4;

pub fn answer(
    structure: &Structure,
    checker: Option<&Checker<Structure>>,
    notes: &Notes,
    outline: &Outline,
    query: &Query,
) -> Result<Answer, Stop> {
    let checker = checker.ok_or(Stop::Unsupported);
    let explainer = checker.map(|checker| Explainer { structure, checker, outline });
    let player = checker.map(|checker| Player { structure, checker, notes });
    Ok(match query {
        Query::View { set, from } => {
            Answer::View(view(explainer?.set(*set)?, &outline.labels, *from, limits::VIEW_NODES))
        }
        Query::Pre(set) => Answer::Pre(explainer?.pre(*set)?),
        Query::Why { set, state } => Answer::Why(explainer?.why(*set, state)?),
        Query::Starts { guided: true } => Answer::Starts(player?.starts(limits::LISTED)?),
        Query::Starts { guided: false } => {
            let system = &structure.system;
            Answer::Starts(
                system
                    .states(&system.initial, limits::LISTED)
                    .into_iter()
                    .map(Position::free)
                    .collect(),
            )
        }
        Query::Turn(position) if position.node.is_some() => Answer::Turn(player?.turn(position)?),
        Query::Turn(position) => Answer::Turn(super::turn::free_turn(structure, &position.state)?),
    })
}

#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    pub structure: &'a Structure,
    pub checker: &'a Checker<Structure>,
    pub outline: &'a Outline,
}

impl<'a> Explainer<'a> {
    /// The step just taken.
    pub fn step(self, step: checker::Step, graph: &StateGraph) -> Result<Step, Stop> {
        let system = &self.structure.system;
        let set = self.set(SetRef { node: step.node, round: step.round })?;
        let samples = match step.round.checked_sub(1) {
            _ if !graph.states.is_empty() => Vec::new(),
            None => system.states(set, SAMPLES),
            Some(round) => {
                let before = self.set(SetRef { node: step.node, round })?;
                system.states(
                    &system.guard.apply(set, before, biodivine_lib_bdd::op_function::xor)?,
                    SAMPLES,
                )
            }
        };
        Ok(Step {
            iteration: self.checker.describe(self.structure, step)?,
            view: view(set, &self.outline.labels, None, limits::VIEW_NODES),
            members: graph.states.iter().map(|facts| system.contains(set, &facts.state)).collect(),
            samples,
        })
    }

    fn set(self, SetRef { node, round }: SetRef) -> Result<&'a Bdd, Stop> {
        self.checker.iterates(node).get(round as usize).ok_or(Stop::Unsupported)
    }

    /// The set at which the one Pre of this round aimed, with its round if it is an iterate.
    fn target(self, set: SetRef) -> Option<(&'a Bdd, Option<u32>)> {
        let node = self.checker.resolved().formula.nodes.get(set.node.index())?;
        let Operator::Modal(_, tense) = node.operator else { return None };
        if !self.checker.is_plain(self.structure, set.node) {
            return None;
        }
        if tense == Tense::Next {
            return Some((self.checker.value(node.operands[0])?, None));
        }
        let round = set.round.checked_sub(1)?;
        Some((self.set(SetRef { round, ..set }).ok()?, Some(round)))
    }

    fn pre(self, set: SetRef) -> Result<Vec<PreStage>, Stop> {
        let (structure, system) = (self.structure, &self.structure.system);
        let (target, _) = self.target(set).ok_or(Stop::Unsupported)?;
        let mover = self.checker.mover(set.node);
        let movers = moves::movers(structure, mover);
        let possible = structure.and(&system.moves(&movers)?.enabled, &structure.all())?;
        let mut stages = vec![self.stage(Stage::Target, target, &Coalition::default())];
        if mover == Mover::Some {
            let entering =
                structure.and(&possible, &system.moves_into(&movers, None, target.clone())?)?;
            stages.push(self.stage(Stage::Forcing, &entering, &movers));
        } else {
            let spoiled = structure
                .and(&possible, &structure.spoiled(&movers, None, structure.not(target)?)?)?;
            stages.push(self.stage(Stage::Spoiled, &spoiled, &movers));
            if mover != Mover::Every {
                stages.push(self.stage(
                    Stage::Forcing,
                    &structure.minus(&possible, &spoiled)?,
                    &movers,
                ));
            }
        }
        stages.push(self.stage(Stage::Pre, &structure.pre(mover, target)?, &Coalition::default()));
        Ok(stages)
    }

    fn stage(self, stage: Stage, set: &Bdd, movers: &Coalition) -> PreStage {
        let system = &self.structure.system;
        let listed = |role| {
            role == Role::Now || matches!(role, Role::Action(agent) if movers.contains(agent))
        };
        let shown =
            |id: VariableId| !system.model.is_action(id) || movers.contains(system.model[id].agent);
        let labels = labels(&self.outline.variables, &system.layout, shown);
        let labels: Vec<_> = labels.into_iter().map(|(label, _)| label).collect();
        // Where there is a graph, all the members are needed to colour it.
        let drawn = self.structure.count(&self.structure.reachable) <= limits::GRAPH_STATES.into();
        let most = if drawn { limits::GRAPH_STATES * limits::LISTED } else { limits::LISTED };
        let members = system.members(set, listed, most);
        PreStage {
            stage,
            view: view(set, &labels, None, limits::VIEW_NODES),
            count: system.layout.count(set, listed).to_string(),
            members: members.iter().map(|member| system.decode(member, false)).collect(),
            movers: indices(movers),
        }
    }

    /// The states that somebody cannot tell from this one, and whether each is as it must be known to be.
    fn alike(
        self,
        knowledge: Knowledge,
        set: SetRef,
        state: &State,
    ) -> Result<Vec<(State, bool)>, Stop> {
        let (structure, resolved) = (self.structure, self.checker.resolved());
        let operand = resolved.formula[set.node].operands[0];
        let mut known = self.checker.value(operand).ok_or(Stop::Unsupported)?.clone();
        if let Some(round) = set.round.checked_sub(1) {
            known = structure.and(&known, self.set(SetRef { round, ..set })?)?;
        }
        let (group, elsewhere) =
            (&resolved.coalition(set.node).0, structure.not(&structure.system.singleton(state))?);
        let mut alike = structure.none();
        for agents in
            group.chunks(if knowledge == Knowledge::Distributed { group.len().max(1) } else { 1 })
        {
            alike = structure.or(&alike, &structure.not(&structure.knows(agents, &elsewhere)?)?)?;
        }
        let parts =
            [(structure.minus(&alike, &known)?, false), (structure.and(&alike, &known)?, true)];
        let listed = parts.into_iter().flat_map(|(part, holds)| {
            structure
                .system
                .states(&part, limits::LISTED)
                .into_iter()
                .map(move |state| (state, holds))
        });
        Ok(listed.take(limits::LISTED).collect())
    }

    fn why(self, set: SetRef, state: &State) -> Result<Why, Stop> {
        let (structure, system, checker) = (self.structure, &self.structure.system, self.checker);
        let inside = system.contains(self.set(set)?, state);
        let node = &checker.resolved().formula[set.node];
        let grows = matches!(node.operator, Operator::Modal(_, Tense::Eventually | Tense::Until));
        let changed_in =
            checker.round_of(set.node, |iterate| system.contains(iterate, state) == grows);
        let changed_in = changed_in.filter(|&round| round <= set.round);
        let holds = |&operand| Some(system.contains(checker.value(operand)?, state));
        let mover = checker.mover(set.node);
        let movers = moves::movers(structure, mover);
        let mut why = Why {
            inside,
            changed_in,
            operands: node.operands.iter().filter_map(holds).collect(),
            movers: indices(&movers),
            target_round: None,
            choices: None,
            alike: Vec::new(),
            abridged: false,
        };
        let deciding = SetRef { round: changed_in.unwrap_or(set.round), ..set };
        if let Operator::Knows(knowledge, _) = node.operator {
            why.alike = self.alike(knowledge, deciding, state)?;
            why.abridged = why.alike.len() >= limits::LISTED;
        }
        let Some((target, target_round)) = self.target(deciding) else { return Ok(why) };

        let departures = system.departures(state)?;
        let outside = structure.not(target)?;
        let enabled = moves::enabled_moves(structure, &movers, state)?;
        let forcing = moves::forcing_moves(structure, mover, &enabled, &departures, target)?;
        let mut choices = Vec::new();
        for (forces, moves) in
            [(true, forcing.clone()), (false, structure.minus(&enabled, &forcing)?)]
        {
            for actions in moves::list_moves(structure, &movers, &moves, limits::LISTED) {
                let departures = structure.and(&departures, &system.taking(&movers.0, &actions))?;
                let mut outcomes = Vec::new();
                for (inside, set) in [(false, &outside), (true, target)] {
                    let arrivals = system.arrivals(&departures, set, OUTCOMES + 1)?;
                    why.abridged |= arrivals.len() > OUTCOMES;
                    outcomes.extend(
                        arrivals
                            .into_iter()
                            .take(OUTCOMES)
                            .map(|transition| Outcome { transition, inside }),
                    );
                }
                choices.push(Choice { actions, forces, outcomes });
            }
        }
        why.abridged |= choices.len() >= limits::LISTED;
        Ok(Why { target_round, choices: Some(choices), ..why })
    }
}
