//! The first stage: a formula's gates, or a puzzle's rules, become clauses one after the other.

use super::clauses::{self, Look, Paged};
use super::puzzle::Board;
use super::{Hover, Lights, Shown, lights};
use crate::draw::{Bar, Edge, Graph, Node, Shape, bars, clipped};
use crate::frame::{Choice, Pane, Question};
use std::rc::Rc;
use stepcheck_protocol::sat::{ClauseId, Gate, Group, Literal, Problem, Rule, Trail, Variable};
use stepcheck_words::{Words, grouped, say};
use yew::prelude::*;

/// A larger circuit is shown one gate at a time.
const DRAWN_WIRES: usize = 40;
const GATE_LETTERS: usize = 28;

/// Step 0 is the input, and then comes each group of clauses.
pub fn show(words: &Words, problem: &Rc<Problem>, step: usize, lights: &Lights) -> Shown {
    let group = step.checked_sub(1).map(|at| &problem.groups[at]);
    let new = group.map_or(0..0, |group| group.clauses.clone());
    let first = group.map(|_| ClauseId(new.start));
    let row = {
        let (problem, lights, new) = (problem.clone(), lights.clone(), new.clone());
        move |at: usize| {
            let class = classes!(new.contains(&(at as u32)).then_some("current"));
            let clause = (ClauseId(at as u32), &problem.clauses[at][..]);
            clauses::row(&problem, clause, |_| Look::default(), "", class, &lights)
        }
    };
    let list = html! { <Paged count={new.end as usize} focus={new.start as usize} {row} /> };
    let list = Pane::new(words.say("sat-pane-clauses"), list).kept().width(0.8);
    let pictures = match &problem.puzzle {
        Some(puzzle) => {
            let clause = match lights.hover {
                Some(Hover::Clause(hovered)) => Some(hovered),
                _ => first,
            };
            let marked = clause
                .and_then(|id| problem.clauses.get(id.index()))
                .map_or(&[][..], Vec::as_slice);
            let trail = &Trail::new(problem.variables.len());
            let board = Board {
                words,
                problem,
                puzzle,
                trail,
                lights,
                marked,
                is_conflict: false,
                on_decide: None,
            };
            vec![board.pane()]
        }
        None => vec![
            Pane::new(words.say("sat-pane-circuit"), circuit(words, problem, step, lights)).main(),
            Pane::new(words.say("sat-pane-size"), sizes(words, problem)).kept().height(0.0),
        ],
    };
    Shown {
        panes: vec![vec![list], pictures],
        caption: group
            .map_or_else(|| introduction(words, problem), |group| caption(words, problem, group)),
        highlights: lights
            .in_source(problem, first.and_then(|first| lights::origin(problem, first))),
        question: problem.groups.get(step).and_then(|next| question(words, problem, next)),
    }
}

fn gate_of<'a>(problem: &'a Problem, group: &Group) -> Option<&'a Gate> {
    if let Rule::Gate { index } = group.rule { problem.gates.get(index as usize) } else { None }
}

fn introduction(words: &Words, problem: &Problem) -> String {
    let example = problem.name(Variable(0));
    match &problem.puzzle {
        Some(puzzle) => say!(
            words,
            &format!("sat-about-{}", <&str>::from(puzzle)),
            example = example,
            count = problem.variables.len()
        ),
        None => words.say("sat-about-circuit"),
    }
}

/// Counts stop at the largest number that fits.
fn count(count: u64) -> String {
    if count == u64::MAX { "> 10¹⁹".into() } else { grouped(count) }
}

fn caption(words: &Words, problem: &Problem, group: &Group) -> String {
    let clauses = group.clauses.len();
    match (gate_of(problem, group), &group.rule) {
        (Some(gate), _) => say!(
            words,
            "sat-rule-gate",
            name = problem.name(gate.output),
            value = clipped(&problem.show_gate(gate), GATE_LETTERS),
            count = clauses,
            distributed = count(gate.distributed),
        ),
        (_, Rule::Root) => {
            say!(
                words,
                "sat-rule-root",
                clause = problem.show_clause(&problem.clauses[group.clauses.start as usize])
            )
        }
        (_, rule) => say!(words, "sat-rule", rule = words.fact(rule), count = clauses),
    }
}

fn sizes(words: &Words, problem: &Problem) -> Html {
    let bar =
        |id: &str, size: u64| Bar { label: words.say(id), value: size as f64, text: count(size) };
    bars(&[
        bar("sat-size-tseitin", problem.clauses.len() as u64),
        bar("sat-size-distributed", problem.distributed),
    ])
}

fn circuit(words: &Words, problem: &Problem, step: usize, lights: &Lights) -> Html {
    let reached = problem.groups[..step].iter().rev().find_map(|group| gate_of(problem, group));
    let edge_count: usize = problem.gates.iter().map(|gate| gate.inputs.len()).sum();
    let gates = match edge_count <= DRAWN_WIRES {
        true => &problem.gates[..],
        false => std::slice::from_ref(reached.unwrap_or(&problem.gates[0])),
    };
    let inputs = |gate: &Gate| Vec::from_iter(gate.inputs.iter().copied().take(DRAWN_WIRES));
    let wires = |gate: &Gate| inputs(gate).into_iter().map(Literal::variable).chain([gate.output]);
    let mut variables: Vec<Variable> = gates.iter().flat_map(wires).collect();
    variables.sort();
    variables.dedup();
    let place = |variable| variables.partition_point(|&other| other < variable);
    let last = reached.map(|gate| gate.output);
    let node = |&variable: &Variable| match variable.index().checked_sub(problem.input_count()) {
        None => Node {
            shape: Shape::Pill,
            class: classes!(lights.variable(variable)),
            ..Node::text(problem.name(variable))
        },
        Some(index) => {
            let gate = &problem.gates[index];
            let state = if Some(variable) == last {
                Some("current")
            } else {
                (Some(variable) < last).then_some("path")
            };
            Node {
                class: classes!(state, lights.variable(variable)),
                ..Node::text(format!(
                    "{}: {}",
                    problem.name(variable),
                    clipped(&problem.show_gate(gate), GATE_LETTERS)
                ))
            }
        }
    };
    let edges = gates.iter().flat_map(|gate| {
        inputs(gate).into_iter().map(move |input| Edge {
            class: classes!((Some(gate.output) == last).then_some("path")),
            ..Edge::new(place(input.variable()), place(gate.output))
        })
    });
    let (edges, nodes) =
        (edges.collect::<Vec<_>>(), variables.iter().map(node).collect::<Vec<_>>());
    let focus = last.map(place);
    let on_hover = lights
        .on_hover
        .reform(move |at: Option<usize>| Some(Hover::Variable(*variables.get(at?)?)));
    html! { <Graph label={words.say("sat-pane-circuit")} {nodes} {edges} {focus} {on_hover} /> }
}

/// The gate's clauses, among as many that have its own literal the wrong way round.
fn question(words: &Words, problem: &Problem, next: &Group) -> Option<Question> {
    let gate = gate_of(problem, next).filter(|gate| (2..=3).contains(&gate.inputs.len()))?;
    let own = &problem.clauses[next.clauses.start as usize..next.clauses.end as usize];
    // With a repeated input, a clause that looks wrong may follow all the same.
    let mut inputs: Vec<Variable> = gate.inputs.iter().map(|input| input.variable()).collect();
    inputs.sort();
    inputs.windows(2).all(|pair| pair[0] != pair[1]).then_some(())?;
    let turned =
        |literal: &Literal| if literal.variable() == gate.output { !*literal } else { *literal };
    let pairs = own
        .iter()
        .flat_map(|clause| [(clause.clone(), true), (clause.iter().map(turned).collect(), false)]);
    let mut offered: Vec<(Vec<Literal>, bool)> = pairs.collect();
    offered.sort();
    let choice = |(clause, right): &(Vec<Literal>, bool)| {
        Choice::new(html! { <code>{ problem.show_clause(clause) }</code> }, *right)
    };
    Some(Question {
        prompt: say!(
            words,
            "sat-ask-gate",
            name = problem.name(gate.output),
            value = problem.show_gate(gate)
        ),
        choices: offered.iter().map(choice).collect(),
        several: true,
        why: words.say("sat-why-gate"),
    })
}
