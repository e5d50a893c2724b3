//! The implication graph: an edge leads to each forced literal from those that made its clause unit.
//!
//! During the analysis of a conflict, the literals that have been resolved away are shaded. The
//! edges that enter the shade are the cut, and the clause so far negates the literals they leave.

use super::super::Hover;
use super::super::clauses::quoted;
use super::{Moment, View};
use crate::draw::{Edge, Graph, Node, Shape, clipped};
use crate::frame::Prose;
use std::collections::VecDeque;
use stepcheck_protocol::sat::{Clause, ClauseId, Reason, Step, Trail, Variable};
use yew::prelude::*;

/// A graph with more literals is drawn only around the step on show.
const MOST_NODES: usize = 18;
/// In a long analysis, this many of the last resolutions stay in the picture.
const RECENT_RESOLUTIONS: usize = 3;
/// Two premises must fit side by side under the graph.
const PREMISE_LETTERS: usize = 22;

/// What is drawn. The trail may run ahead of the moment, so that nothing moves as it grows.
struct Picture {
    trail: Trail,
    /// In the order of the trail.
    variables: Vec<Variable>,
    conflict: Option<ClauseId>,
    is_whole: bool,
}

impl Picture {
    fn of(moment: &Moment) -> Self {
        Self::whole(moment).unwrap_or_else(|| Self::nearby(moment))
    }

    /// All that there will be until the search next goes back, if that is little.
    fn whole(moment: &Moment) -> Option<Self> {
        let (mut trail, mut conflict) =
            (moment.trail.clone(), moment.analysis.as_ref().map(|each| each.conflict));
        for step in &moment.stepped.search.steps[moment.at + 1..] {
            match *step {
                Step::Backjump { .. } | Step::Flip { .. } | Step::Restart => break,
                _ if trail.assignments().len() > MOST_NODES => break,
                Step::Conflict { clause } => conflict = Some(clause),
                _ => trail.follow(step),
            }
        }
        let variables =
            Vec::from_iter(trail.assignments().iter().map(|each| each.literal.variable()));
        (variables.len() <= MOST_NODES).then_some(Self {
            trail,
            variables,
            conflict,
            is_whole: true,
        })
    }

    /// The causes of the conflict, or of the latest literal, as far back as there is room.
    fn nearby(moment: &Moment) -> Self {
        let trail = moment.trail.clone();
        let picture = |(mut variables, _): (Vec<Variable>, bool), conflict| {
            variables.sort_by_key(|&variable| trail.position(variable));
            Self { trail: trail.clone(), variables, conflict, is_whole: false }
        };
        let Some(analysis) = &moment.analysis else {
            let latest = trail.assignments().last().map(|last| last.literal.variable());
            return picture(causes(moment, latest, &[]), None);
        };
        // Whatever lies beyond the last cut would only crowd the picture.
        let later =
            moment.stepped.search.steps[moment.at + 1..].iter().map_while(|step| match step {
                Step::Resolve { pivot, .. } => Some(pivot.variable()),
                _ => None,
            });
        let resolved = Vec::from_iter(analysis.resolved.iter().copied().chain(later));
        let falsified = moment.clause(analysis.conflict).iter().map(|literal| literal.variable());
        let all = causes(moment, falsified, &resolved);
        if all.1 || analysis.resolved.len() <= RECENT_RESOLUTIONS {
            return picture(all, Some(analysis.conflict));
        }
        let recent = &analysis.resolved[analysis.resolved.len() - RECENT_RESOLUTIONS..];
        picture(causes(moment, recent.iter().rev().copied(), recent), None)
    }
}

/// These variables and what forced them at the current level, nearest first; and whether all fit.
/// If there are any `traced`, only those have their causes added.
fn causes(
    moment: &Moment,
    start: impl IntoIterator<Item = Variable>,
    traced: &[Variable],
) -> (Vec<Variable>, bool) {
    let (mut found, mut pending) = (Vec::new(), VecDeque::from_iter(start));
    while let Some(variable) = pending.pop_front() {
        if found.contains(&variable) {
            continue;
        }
        if found.len() == MOST_NODES {
            return (found, false);
        }
        found.push(variable);
        let current = moment.trail.of(variable).filter(|each| each.level == moment.trail.level());
        if let Some(Reason::Forced(clause)) = current.map(|each| each.reason)
            && (traced.is_empty() || traced.contains(&variable))
        {
            pending.extend(moment.clause(clause).iter().map(|literal| literal.variable()));
        }
    }
    (found, true)
}

impl View<'_> {
    pub fn implications(&self) -> Html {
        let moment = &**self.moment;
        let Picture { trail, variables, conflict, is_whole } = Picture::of(moment);
        let analysis = moment.analysis.as_ref();
        // DPLL analyses nothing, and a conflict at level 0 needs no cut.
        let cut = analysis.filter(|each| {
            !each.resolved.is_empty() || matches!(moment.next(), Some(Step::Resolve { .. }))
        });
        let is_resolved = |variable| cut.is_some_and(|cut| cut.resolved.contains(&variable));
        let is_in_clause = |variable| {
            cut.is_some_and(|cut| cut.clause.iter().any(|each| each.variable() == variable))
        };
        let uip = cut
            .map(|cut| moment.of_this_level(&cut.clause))
            .filter(|left| left.len() == 1)
            .map(|left| left[0].variable());
        let current = moment.current_literal().map(|literal| literal.variable());
        let assignments =
            Vec::from_iter(variables.iter().filter_map(|&variable| trail.of(variable)));
        let mut nodes = Vec::new();
        // Each node that has causes: its clause, whether it is there yet, and whether it is shaded.
        let mut forced = Vec::new();
        for (at, assignment) in assignments.iter().enumerate() {
            let variable = assignment.literal.variable();
            let is_there = moment.trail.of(variable).is_some();
            if let Reason::Forced(clause) = assignment.reason {
                forced.push((at, clause, is_there, is_resolved(variable)));
            }
            let is_decision = !matches!(assignment.reason, Reason::Forced(_));
            nodes.push(Node {
                shape: if is_decision { Shape::Box } else { Shape::Pill },
                tag: if uip == Some(variable) { "UIP".into() } else { String::new() },
                class: classes!(
                    is_decision.then_some("decided"),
                    (!is_there).then_some("hidden"),
                    is_in_clause(variable).then_some("warn"),
                    (current == Some(variable)).then_some("current"),
                    self.lights.variable(variable),
                ),
                ..Node::text(format!(
                    "{} @{}",
                    moment.problem().show(assignment.literal),
                    assignment.level
                ))
            });
        }
        if let Some(clause) = conflict {
            forced.push((nodes.len(), clause, analysis.is_some(), cut.is_some()));
            let class = classes!("bad", analysis.is_none().then_some("hidden"));
            nodes.push(Node { class, ..Node::text(self.words.say("sat-state-conflict")) });
        }
        let mut edges = Vec::new();
        for &(to, clause, is_there, is_shaded) in &forced {
            let sources = moment
                .clause(clause)
                .iter()
                .filter_map(|each| variables.iter().position(|&drawn| drawn == each.variable()));
            for from in sources.filter(|&from| from != to) {
                let class = match () {
                    () if !is_there => Some("hidden"),
                    () if is_shaded && !is_resolved(variables[from]) => Some("warn cut"),
                    () => {
                        (cut.is_none() && moment.current_clause() == Some(clause)).then_some("path")
                    }
                };
                edges.push(Edge {
                    label: clause.to_string(),
                    class: classes!(class),
                    ..Edge::new(from, to)
                });
            }
        }
        let shaded = Vec::from_iter(forced.iter().filter(|each| each.3).map(|each| each.0));
        let place = |variable| variables.iter().position(|&drawn| drawn == variable);
        let focus =
            current.or(uip).and_then(place).or(analysis.and(conflict).map(|_| variables.len()));
        let focus = focus.or(moment
            .trail
            .assignments()
            .last()
            .and_then(|last| place(last.literal.variable())));
        let on_hover = self
            .lights
            .on_hover
            .reform(move |at: Option<usize>| Some(Hover::Variable(*variables.get(at?)?)));
        html! {
            <>
                <Graph label={self.words.say("sat-pane-implications")} {nodes} {edges} {shaded} {focus} {on_hover} />
                <div class="sat-resolution">{ self.resolution(cut.is_some(), is_whole) }</div>
            </>
        }
    }

    /// Under the graph: the resolution at hand, or else how to read the picture.
    fn resolution(&self, has_cut: bool, is_whole: bool) -> Html {
        let (moment, problem) = (self.moment, self.moment.problem());
        let key = |id: &str| html! { <p class="soft"><Prose text={self.words.say(id)} /></p> };
        let premise = |clause: &Clause| html! { <code>{ clipped(&problem.show_clause(clause), PREMISE_LETTERS) }</code> };
        match (moment.step(), &moment.analysis) {
            (&Step::Resolve { clause, .. }, Some(analysis)) => html! {
                <div class="sat-inference">
                    <p>{ for [&analysis.before, moment.clause(clause)].map(premise) }</p>
                    <p><code>{ quoted(problem, &analysis.clause) }</code></p>
                </div>
            },
            _ if has_cut => key("sat-key-cut"),
            _ => key(if is_whole { "sat-key-graph" } else { "sat-key-part" }),
        }
    }
}
