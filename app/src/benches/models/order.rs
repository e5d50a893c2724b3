//! The variable order, and what each order that was tried has cost.

use super::{Context, Shown};
use crate::engine::Run;
use crate::fixpoint::{BddDrawing, OrderList};
use crate::frame::{Pane, Segments};
use std::rc::Rc;
use stepcheck_protocol::models::{Cost, Models, Order, Request};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

const REMEMBERED: usize = 6;

#[derive(Clone)]
pub struct Trial {
    request: Rc<Request>,
    cost: Cost,
    finished: bool,
}

/// The runs that differ from this one in their order alone, oldest first.
#[hook]
pub fn use_costs(run: &Run<Models>) -> Vec<Trial> {
    let trials = use_mut_ref(Vec::<Trial>::new);
    use_memo(run.version, |_| {
        let (Some(report), mut trials) = (&run.report, trials.borrow_mut()) else { return };
        let reordered = |trial: &Trial| Request {
            order: run.request.order.clone(),
            ..(*trial.request).clone()
        };
        trials.retain(|trial| trial.request != run.request && reordered(trial) == *run.request);
        let finished =
            report.states.is_some() && report.verdicts.iter().all(|verdict| verdict.holds.is_ok());
        trials.push(Trial { request: run.request.clone(), cost: report.cost.clone(), finished });
        if trials.len() > REMEMBERED {
            trials.remove(0);
        }
    });
    trials.borrow().clone()
}

pub fn show(context: &Context, trials: &[Trial]) -> Shown {
    let Context { digest, words, props, .. } = context;
    let variables = digest
        .outline
        .order
        .iter()
        .filter_map(|&index| digest.outline.variables.get(index as usize));
    let names: Vec<String> =
        variables.filter(|each| each.domain.bits() > 0).map(|each| each.name.clone()).collect();
    let name = |order: &Order| {
        words.say(match order {
            Order::Derived => "models-order-derived",
            Order::Declared => "models-order-declared",
            Order::Custom(_) => "models-order-custom",
        })
    };
    let presets =
        [Order::Derived, Order::Declared].map(|order| (order.clone(), name(&order))).to_vec();
    let editor = html! {
        <div class="stack padded">
            <Segments<Order> label={words.say("fixpoint-order")} options={presets} value={props.request.order.clone()}
                on_change={props.edit(|request, order| request.order = order)} />
            <p class="soft">{ words.say("fixpoint-order-hint") }</p>
            <OrderList {names} on_order={props.edit(|request, names| request.order = Order::Custom(names))} />
        </div>
    };
    let row = |trial: &Trial| {
        let order = trial.request.order.clone();
        let more = if trial.finished { "" } else { "> " };
        html! {
            <tr class={classes!((trial.request == context.run.request).then_some("current"))}>
                <td><button type="button" class="quiet" onclick={props.edit(move |request, _| request.order = order.clone())}>{ name(&trial.request.order) }</button></td>
                <td>{ grouped(trial.cost.relation_nodes) }</td>
                <td>{ grouped(trial.cost.reachable_nodes) }</td>
                <td>{ more }{ grouped(trial.cost.work) }</td>
            </tr>
        }
    };
    let costs = html! {
        <table class="costs">
            <thead><tr>for column in ["order", "relation", "reachable", "work"] { <th>{ words.say(&format!("models-cost-{column}")) }</th> }</tr></thead>
            <tbody>{ for trials.iter().map(row) }</tbody>
        </table>
    };
    let answer = digest.steps.last().map(|step| {
        html! { <BddDrawing view={step.view.clone()} lit_group={context.variable} on_group={&context.on_variable} /> }
    });
    let caption = trials.last().map(|trial| {
        say!(
            words,
            "models-order-caption",
            nodes = grouped(trial.cost.relation_nodes),
            parts = trial.cost.relation_parts
        )
    });
    Shown {
        panes: vec![
            vec![
                Pane::new(words.say("fixpoint-order"), editor).main(),
                Pane::new(words.say("models-cost"), costs).kept(),
            ],
            vec![Pane::new(words.say("models-bdd-answer"), answer.unwrap_or_default()).width(0.85)],
        ],
        caption: caption.unwrap_or_default(),
        ..Shown::default()
    }
}
