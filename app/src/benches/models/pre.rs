//! One Pre, opened up: some move of mine, every reply of yours.

use super::states::{self, Look};
use super::stepping::choices_among;
use super::{Context, Shown};
use crate::engine::Asked;
use crate::fixpoint::{BddDrawing, iterate_name};
use crate::frame::{Pane, Question};
use stepcheck_protocol::fixpoint::{Operator, Quantifier, Tense};
use stepcheck_protocol::models::{Answer, Models, PreStage, Query, Stage, State};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

pub fn query(context: &Context) -> Option<Query> {
    context.digest.set(context.digest.openings.get(context.step)?.0).map(Query::Pre)
}

pub fn show(context: &Context, asked: &Asked<Models>) -> Option<Shown> {
    let Context { digest, words, .. } = context;
    let &(step, stage) = digest.openings.get(context.step)?;
    let (formula, iteration) = (digest.formula()?, digest.iterations.get(step)?);
    let node = formula.nodes.get(iteration.node.index())?;
    let Operator::Modal(quantifier, tense) = &node.operator else { return None };
    let stages: &[PreStage] = match asked.answer.as_deref() {
        Some(Answer::Pre(stages)) if asked.fresh => stages,
        _ => &[],
    };
    let find = |wanted| stages.iter().find(|each| each.stage == wanted);
    let target = match tense {
        Tense::Next => formula.show(*node.operands.first()?),
        _ => iterate_name(iteration.round.saturating_sub(1)),
    };
    let (mover, who) = match quantifier {
        Quantifier::Some => ("some", String::new()),
        Quantifier::Coalition(names) if !names.0.is_empty() => ("coalition", names.to_string()),
        _ => ("every", String::new()),
    };
    let say = |part: &str, stage: Stage| {
        let count = find(stage).map_or("…".into(), |found| grouped(&found.count));
        let id = format!("models-pre-{stage}{part}");
        say!(words, &id, mover = mover, who = who.as_str(), target = target.as_str(), count = count)
    };

    let lists = |stage, state: &State| {
        find(stage).is_some_and(|found| found.members.iter().any(|member| member.next == *state))
    };
    let in_target = |index: usize| {
        digest.graph.states.get(index).is_some_and(|facts| lists(Stage::Target, &facts.state))
    };
    let listed = |index: usize| {
        digest.graph.states.get(index).is_some_and(|facts| lists(stage, &facts.state))
    };
    let look = |index, _: &_| {
        let lit = listed(index) && stage != Stage::Target;
        let tag = if in_target(index) { "✓".into() } else { String::new() };
        Look { class: classes!(in_target(index).then_some("good"), lit.then_some("current")), tag }
    };
    let edge = |from, to| match stage {
        Stage::Target => None,
        Stage::Spoiled => (listed(from) && !in_target(to)).then_some("bad"),
        _ => (listed(from) && in_target(to)).then_some("good"),
    };
    let members = find(stage).map(|found| members(context, found));
    let members = Pane::new(say("-title", stage), members.unwrap_or_default());
    let diagram = find(stage).map(|found| {
        let bits = context.focus().filter(|_| found.movers.is_empty()).map(|state| digest.outline.bits(state));
        html! { <BddDrawing view={found.view.clone()} {bits} lit_group={context.variable} on_group={&context.on_variable} /> }
    });
    let nodes =
        find(stage).map(|found| say!(words, "bdds-nodes", nodes = grouped(found.view.total)));
    let diagram = Pane::new(say("-bdd", stage), diagram.unwrap_or_default())
        .tools(nodes.into_iter().collect());

    let next = digest.openings.get(context.step + 1).map(|&(_, next)| next);
    let question = (next == Some(Stage::Pre)
        && !stages.is_empty()
        && !digest.graph.states.is_empty())
    .then(|| {
        let states =
            digest.graph.states.iter().map(|facts| (&facts.state, lists(Stage::Pre, &facts.state)));
        let prompt = say!(words, "models-ask-pre", target = target.as_str());
        Question {
            prompt,
            choices: choices_among(context, states),
            several: true,
            why: say("", Stage::Pre),
        }
    });
    let graph = states::graph(context, look, edge, None).map(|pane| pane.height(1.9).main());
    Some(Shown {
        panes: vec![graph.into_iter().chain([members.kept()]).collect(), vec![diagram]],
        caption: say("", stage),
        question,
        tools: html! { <button type="button" onclick={context.props.go_to("fixpoint", step)}>{ words.say("models-close-pre") }</button> },
        node: Some(iteration.node),
    })
}

fn members(context: &Context, stage: &PreStage) -> Html {
    let Context { digest, words, .. } = context;
    let is_mover = |agent| stage.movers.contains(&agent);
    html! {
        <div class="row padded members">
            for member in &stage.members {
                <span>
                    { states::chip(context, &member.next, digest.name(&member.next), None) }
                    <span class="soft">{ digest.outline.show_actions(&member.actions, is_mover) }</span>
                </span>
            }
            if stage.members.is_empty() { <p class="empty">{ words.say("models-samples-none") }</p> }
            else if stage.members.len().to_string() != stage.count { <p class="soft">{ words.say("models-abridged") }</p> }
        </div>
    }
}
