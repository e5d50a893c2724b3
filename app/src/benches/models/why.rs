//! Why the chosen state is in the set or not: each move, with where the replies lead.

use super::{Context, states};
use crate::engine::Asked;
use crate::fixpoint::iterate_name;
use crate::frame::{Icon, Pane, Prose, Tone, icon};
use stepcheck_protocol::fixpoint::{Equation, Operator, Quantifier, Tense};
use stepcheck_protocol::models::{Answer, Choice, Models, Outcome, Query, State, Why};
use stepcheck_words::say;
use yew::prelude::*;

pub fn query(context: &Context) -> Option<Query> {
    Some(Query::Why { set: context.digest.set(context.step)?, state: context.selected.clone()? })
}

pub fn pane(context: &Context, asked: &Asked<Models>) -> Option<Pane> {
    let (words, state) = (context.words, context.selected.as_ref()?);
    let body = match asked.answer.as_deref() {
        Some(Answer::Why(why)) => html! {
            <div class={classes!("why", (!asked.fresh).then_some("soft"))}>
                <p><Prose text={sentence(context, state, why).unwrap_or_default()} /></p>
                <ul>{ for why.choices.iter().flatten().map(|each| choice(context, state, why, each)) }</ul>
                <div class="row">{ for why.alike.iter().map(|(other, holds)| marked(context, other, context.digest.name(other), *holds)) }</div>
                if why.abridged { <p class="soft">{ words.say("models-abridged") }</p> }
            </div>
        },
        _ => Html::default(),
    };
    let close = html! {
        <button type="button" class="quiet" aria-label={words.say("close")} onclick={context.on_select.reform(|_| None)}>{ icon(Icon::Cross) }</button>
    };
    Some(Pane::new(words.say("models-why"), body).tools(close).kept())
}

fn sentence(context: &Context, state: &State, why: &Why) -> Option<String> {
    let Context { digest, words, .. } = context;
    let (formula, iteration) = (digest.formula()?, digest.iterations.get(context.step)?);
    let node = formula.nodes.get(iteration.node.index())?;
    let operand = |index: usize| node.operands.get(index).map(|&operand| formula.show(operand));
    let grows = iteration.equation.grows();
    let blocked = matches!(node.operator, Operator::Modal(_, Tense::Until))
        && why.operands.iter().all(|holds| !holds);
    let id = match (iteration.equation, why.changed_in) {
        (Equation::Direct, _) if why.inside => "holds",
        (Equation::Direct, _) => "fails",
        (Equation::CommonKnowledge, Some(_)) => "left",
        (_, Some(0)) if grows => "goal",
        (_, Some(0)) => "unsafe",
        (_, Some(_)) if grows => "joined",
        (_, Some(_)) => "left",
        (_, None) if blocked => "blocked",
        (_, None) if grows => "outside",
        (_, None) => "inside",
    };
    let fate = say!(
        words,
        &format!("models-why-{id}"),
        state = digest.name(state),
        formula = formula.show(iteration.node),
        first = operand(0).unwrap_or_default(),
        last = operand(1).or(operand(0)).unwrap_or_default(),
        set = iterate_name(why.changed_in.unwrap_or(iteration.round)),
    );
    if let (Operator::Knows(_, who), Some((_, all_hold))) = (&node.operator, why.alike.first()) {
        return Some(say!(
            words,
            "models-why-alike",
            fate = fate,
            who = who.to_string(),
            all = all_hold.to_string()
        ));
    }
    let Some(choices) = why.choices.as_ref().filter(|_| !blocked) else { return Some(fate) };
    let mover = match node.operator {
        Operator::Modal(Quantifier::Some, _) => "some",
        _ if why.movers.is_empty() => "every",
        _ => "coalition",
    };
    let reason = match choices.first() {
        None => "models-why-deadlock",
        Some(first) if first.forces => "models-why-forces",
        Some(_) => "models-why-cannot",
    };
    let target = why.target_round.map(iterate_name).or(operand(0)).unwrap_or_default();
    Some(say!(words, reason, fate = fate, mover = mover, target = target))
}

fn marked(context: &Context, state: &State, name: String, inside: bool) -> Html {
    let (sign, tone) = if inside { ("✓", "good") } else { ("✗", "bad") };
    states::chip(context, state, format!("{name} {sign}"), Some(tone))
}

fn choice(context: &Context, state: &State, why: &Why, choice: &Choice) -> Html {
    let Context { digest, words, .. } = context;
    let is_mover = |agent| why.movers.contains(&agent);
    let own = digest.outline.show_actions(&choice.actions, is_mover);
    let tone = if choice.forces { Tone::Good } else { Tone::Bad };
    let outcome = |outcome: &Outcome| {
        let (next, actions) = (&outcome.transition.next, &outcome.transition.actions);
        let reply = digest.outline.show_actions(actions, |agent| !is_mover(agent));
        let next = marked(context, next, digest.name_after(next, state, words), outcome.inside);
        html! { <div><span class="soft">{ reply }{ " → " }</span>{ next }</div> }
    };
    html! {
        <li class={tone.class()}>
            <b>{ tone.icon() }{ own }</b>
            <div>
                { for choice.outcomes.iter().map(outcome) }
                if choice.outcomes.is_empty() { { words.say("models-no-outcome") } }
            </div>
        </li>
    }
}
