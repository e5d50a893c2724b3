//! A run's events, sorted out once for all the stages.

use crate::engine::Run;
use std::rc::Rc;
use stepcheck_protocol::fixpoint::{Equation, Formula, Iteration, Operator, Quantifier, Tense};
use stepcheck_protocol::models::{
    Event, Models, Outline, Report, SetRef, Stage, State, StateGraph, Step, Trace, Verdict,
};
use stepcheck_words::{Words, grouped, say};

#[derive(Default)]
pub struct Digest {
    pub outline: Outline,
    pub graph: StateGraph,
    /// Whether the graph has a cycle of two or more states, and so no direction of flow.
    pub has_cycle: bool,
    pub steps: Vec<Step>,
    pub iterations: Vec<Iteration>,
    /// Each stage of each step that is one Pre.
    pub openings: Vec<(usize, Stage)>,
    /// By formula, as far as they are known.
    pub verdicts: Vec<Option<bool>>,
    pub report: Option<Rc<Report>>,
    reached: Option<(u32, String)>,
    /// For each variable, whether it has two values in the graph.
    varies: Vec<bool>,
}

impl Digest {
    pub fn of(run: &Run<Models>) -> Self {
        let mut digest = Self { report: run.report.clone(), ..Self::default() };
        for event in run.events.iter() {
            match &**event {
                Event::Outline(outline) => {
                    digest.verdicts = vec![None; outline.formulas.len()];
                    digest.outline = Outline::clone(outline);
                }
                Event::Reached { round, states } => digest.reached = Some((*round, states.clone())),
                Event::Graph(graph) => digest.graph = graph.clone(),
                Event::Step(step) => {
                    let stages = digest.pre_stages(&step.iteration);
                    digest.openings.extend(stages.iter().map(|&stage| (digest.steps.len(), stage)));
                    digest.iterations.push(step.iteration.clone());
                    digest.steps.push(Step::clone(step));
                }
                Event::Verdict { formula, holds } => {
                    if let Some(verdict) = digest.verdicts.get_mut(*formula as usize) {
                        *verdict = Some(*holds);
                    }
                }
            }
        }
        digest.has_cycle = has_cycle(&digest.graph);
        let states = &digest.graph.states;
        let varies = |index| {
            states.len() < 2
                || states.iter().any(|each| each.state.0.get(index) != states[0].state.0.get(index))
        };
        digest.varies = (0..digest.outline.variables.len()).map(varies).collect();
        digest
    }

    fn pre_stages(&self, iteration: &Iteration) -> &'static [Stage] {
        let operator = self.formula().and_then(|formula| formula.nodes.get(iteration.node.index()));
        let Some(Operator::Modal(quantifier, tense)) = operator.map(|node| &node.operator) else {
            return &[];
        };
        let is_plain =
            matches!(iteration.equation, Equation::Reach | Equation::Stay) && iteration.round > 0;
        match quantifier {
            _ if !is_plain && *tense != Tense::Next => &[],
            Quantifier::Some => &[Stage::Target, Stage::Forcing, Stage::Pre],
            Quantifier::Every => &[Stage::Target, Stage::Spoiled, Stage::Pre],
            Quantifier::Coalition(_)
                if !self.outline.fairness.is_empty() && *tense == Tense::Next =>
            {
                &[]
            }
            Quantifier::Coalition(_) => {
                &[Stage::Target, Stage::Spoiled, Stage::Forcing, Stage::Pre]
            }
        }
    }

    /// The watched formula.
    pub fn formula(&self) -> Option<&Formula> {
        self.outline.formulas.get(self.outline.watched as usize)
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.report.as_ref()?.verdicts.get(self.outline.watched as usize)
    }

    /// With whether the formula holds.
    pub fn trace(&self) -> Option<(&Trace, bool)> {
        let verdict = self.verdict()?;
        verdict.trace.as_ref().zip(verdict.holds.ok())
    }

    pub fn set(&self, step: usize) -> Option<SetRef> {
        self.iterations.get(step).map(|each| SetRef { node: each.node, round: each.round })
    }

    pub fn place(&self, state: &State) -> Option<usize> {
        self.graph.states.iter().position(|each| each.state == *state)
    }

    /// The names of the variables that tell states apart.
    pub fn legend(&self) -> Vec<&str> {
        let count = self.outline.variables.len() - self.outline.agents.len();
        let varying = self
            .outline
            .variables
            .iter()
            .zip(&self.varies)
            .take(count)
            .filter(|(_, varies)| **varies);
        varying.map(|(variable, _)| variable.short_name.as_str()).collect()
    }

    /// Their values in a state. A Boolean shows as its name, or that negated.
    pub fn values(&self, state: &State) -> Vec<String> {
        let varying = self.outline.values(state).zip(&self.varies).filter(|(_, varies)| **varies);
        let show = |((name, value), _): ((&str, String), _)| match value.as_str() {
            "true" => name.into(),
            "false" => format!("¬{name}"),
            _ => value,
        };
        varying.map(show).collect()
    }

    /// As the graph labels it if there is one, and otherwise in full.
    pub fn name(&self, state: &State) -> String {
        if self.graph.states.is_empty() {
            self.outline.show(state, None)
        } else {
            self.values(state).join(", ")
        }
    }

    /// A next state, briefly.
    pub fn name_after(&self, state: &State, before: &State, words: &Words) -> String {
        match self.graph.states.is_empty() {
            true if state == before => words.say("models-no-change"),
            true => self.outline.show(state, Some(before)),
            false => self.name(state),
        }
    }

    pub fn progress(&self, words: &Words) -> String {
        let done = self.verdicts.iter().flatten().count();
        match (self.iterations.last(), &self.reached) {
            (Some(_), _) if done > 0 => {
                say!(words, "models-progress-formulas", done = done, total = self.verdicts.len())
            }
            (Some(each), _) => say!(
                words,
                "models-progress-round",
                round = each.round,
                nodes = grouped(each.nodes)
            ),
            (None, Some((round, states))) => {
                say!(words, "models-progress-reach", round = *round, states = grouped(states))
            }
            (None, None) => String::new(),
        }
    }
}

/// Peels off the edges from states that nothing enters; only cycles withstand that.
fn has_cycle(graph: &StateGraph) -> bool {
    let mut edges: Vec<_> = graph.edges.iter().filter(|(from, to)| from != to).collect();
    for _ in &graph.states {
        let mut entered = vec![false; graph.states.len()];
        edges.iter().for_each(|(_, to)| entered[*to as usize] = true);
        edges.retain(|(from, _)| entered[*from as usize]);
    }
    !edges.is_empty()
}
