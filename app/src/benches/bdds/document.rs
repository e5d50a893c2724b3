//! The formulas, the task and the variable order.

use crate::benches::BenchProps;
use crate::engine::Run;
use crate::fixpoint::{FormulaInput, OrderList};
use crate::frame::{Prose, Segments, Select, Status};
use stepcheck_protocol::bdds::{Bdds, Connective, Refusal, Task};
use stepcheck_words::Words;
use strum::VariantArray;
use yew::prelude::*;

pub fn inputs(
    props: &BenchProps<Bdds>,
    run: &Run<Bdds>,
    status: &Status,
    variables: &[String],
    words: &Words,
) -> Html {
    let request = &props.request;
    let in_second =
        run.refusal.as_ref().is_some_and(|refusal| matches!(refusal.fact, Refusal::Second(_)));
    let problem = |second: bool| status.refusal.clone().filter(|_| second == in_second);
    let tasks: Vec<_> = Task::VARIANTS
        .iter()
        .map(|&task| (task, words.say(&format!("bdds-task-{task}"))))
        .collect();
    let connectives: Vec<_> =
        Connective::VARIANTS.iter().map(|&each| (each, each.to_string())).collect();
    let quantifiable: Vec<_> = variables.iter().map(|name| (name.clone(), name.clone())).collect();
    let quantified = variables.iter().find(|name| **name == request.variable).or(variables.first());
    html! {
        <div class="bdds-inputs stack padded">
            <Segments<Task> label={words.say("bdds-task")} options={tasks} value={request.task}
                on_change={props.edit(|request, task| request.task = task)} />
            <FormulaInput label="f =" text={request.source.clone()} placeholder="(a & b) | !c" problem={problem(false)}
                on_text={props.edit(|request, text| request.source = text)} />
            if request.task == Task::Apply {
                <Segments<Connective> label={words.say("bdds-connective")} options={connectives} value={request.connective}
                    on_change={props.edit(|request, connective| request.connective = connective)} />
            }
            if request.task.takes_two() {
                <FormulaInput label="g =" text={request.other.clone()} placeholder="a -> c" problem={problem(true)}
                    on_text={props.edit(|request, text| request.other = text)} />
            }
            if let (Task::Exists | Task::Forall, Some(quantified)) = (request.task, quantified) {
                <Select<String> label={words.say("bdds-variable")} options={quantifiable} value={quantified.clone()}
                    on_change={props.edit(|request, name| request.variable = name)} />
            }
            <p class="bdds-hint"><Prose text={words.say("bdds-syntax")} /></p>
            if variables.len() > 1 {
                <p class="bdds-hint">{ words.say("fixpoint-order-hint") }</p>
                <OrderList names={variables.to_vec()} on_order={props.edit(|request, order| request.order = order)} />
            }
        </div>
    }
}
