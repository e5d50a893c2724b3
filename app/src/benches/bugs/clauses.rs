//! The clauses, grouped by the line that they come from, and the solver's search.

use super::following::Following;
use super::lights::{Hover, Sheet};
use super::panes::Scene;
use crate::frame::Code;
use crate::frame::{Prose, Tone, badge};
use stepcheck_protocol::bugs::{Caption, Clause, Literal};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
struct ClausesProps {
    clauses: Vec<Clause>,
}

/// A component, so that hovering does not draw thousands of literals again.
#[component]
fn Clauses(ClausesProps { clauses }: &ClausesProps) -> Html {
    html! { for each in clauses { <p class="bugs-clause">{ clause(each) }</p> } }
}

fn clause(literals: &[Literal]) -> Html {
    let literal = |(position, Literal { positive, name, index, line }): (usize, &Literal)| {
        let (sign, index) = (
            if *positive { "" } else { "¬" },
            index.map(|index| index.to_string()).unwrap_or_default(),
        );
        let (class, text) = match line {
            Some(_) if !index.is_empty() => ("bugs-bit", format!("{sign}{name}[{index}]")),
            Some(_) => ("bugs-bit", format!("{sign}{name}")),
            None => ("soft", format!("{sign}{name}{index}")),
        };
        html! { <>{ if position > 0 { " ∨ " } else { "" } }<span {class}>{ text }</span></> }
    };
    if literals.is_empty() {
        "false".into()
    } else {
        literals.iter().enumerate().map(literal).collect()
    }
}

impl Scene<'_> {
    pub fn clauses(&self) -> Html {
        let (cnf, words) = (&self.pipeline.cnf, self.words);
        let group = |index: u32| {
            let at = index as usize;
            let (line, cost, clauses) =
                (&self.pipeline.formula[at], cnf.costs[at], &cnf.clauses[at]);
            if cost == 0 {
                return Html::default();
            }
            let more = cost.saturating_sub(clauses.len() as u64);
            html! {
                <li class={self.lights.class(Sheet::Formula, index)} onmouseenter={self.on_hover.reform(move |_| Some(Hover::Clauses(index)))}>
                    <h4><span><Code text={line.text.clone()} /></span><small>{ say!(words, "bugs-clause-count", count = cost) }</small></h4>
                    <Clauses clauses={clauses.clone()} />
                    if more > 0 { <p class="soft bugs-more">{ say!(words, "bugs-more-clauses", count = grouped(more)) }</p> }
                </li>
            }
        };
        let heights =
            cnf.clauses.iter().map(|clauses| clauses.len() + usize::from(!clauses.is_empty()));
        html! {
            <Following class={classes!("bugs-groups")} on_hover={&self.on_hover} on_seen={&self.on_seen} still={matches!(self.lights.hover, Some(Hover::Clauses(_)))}>
                if cnf.clause_count == 0 { <li class="empty">{ words.say("bugs-no-clauses") }</li> }
                { self.in_parts("clauses", heights, self.lights.first(Sheet::Formula), group) }
            </Following>
        }
    }

    pub fn search(&self) -> Html {
        let (cnf, solving, words) = (&self.pipeline.cnf, &self.pipeline.solving, self.words);
        let figure = |id: &str, count: u64| html! { <div><dd>{ grouped(count) }</dd><dt><Prose text={say!(words, id, count = count)} /></dt></div> };
        let learnt = solving.learnt.iter().enumerate().map(|(index, learnt)| {
            let line = learnt.iter().find_map(|literal| literal.line);
            let class = (index == 0 && self.step.caption == Caption::Learnt).then_some("current");
            html! { <li {class} onmouseenter={self.on_hover.reform(move |_| line.map(|line| Hover::Line(Sheet::Formula, line)))}>{ clause(learnt) }</li> }
        });
        html! {
            <>
                <dl class="bugs-figures">
                    { figure("bugs-variables", cnf.variable_count) }
                    { figure("bugs-clauses", cnf.clause_count) }
                    { figure("bugs-conflicts", solving.conflicts) }
                </dl>
                <h4 class="bugs-heading"><Prose text={words.say(if solving.learnt.is_empty() { "bugs-nothing-learnt" } else { "bugs-learnt" })} /></h4>
                <ol class="lines bugs-learnt" onmouseleave={self.on_hover.reform(|_| None)}>{ for learnt }</ol>
            </>
        }
    }

    /// The solver's answer, once the steps have got to it.
    pub fn outcome(&self) -> Html {
        match self.step.caption {
            Caption::Satisfiable { .. } => badge(Tone::Bad, self.words.say("bugs-satisfiable")),
            Caption::Unsatisfiable { .. } => {
                badge(Tone::Good, self.words.say("bugs-unsatisfiable"))
            }
            Caption::Unsolved => badge(Tone::Unknown, self.words.say("bugs-status-unknown")),
            _ => Html::default(),
        }
    }
}
