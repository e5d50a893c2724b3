//! The Models bench: an ISPL model, the fixpoints of one of its formulas, and play against them.

mod digest;
mod formulas;
mod order;
mod play;
mod pre;
mod states;
mod stepping;
mod trace;
mod verdict;
mod why;

use super::BenchProps;
use crate::engine::{Run, use_analysis, use_answer};
use crate::frame::{
    Cursor, Editor, Highlight, Mode, Pane, Problem, Question, Stage, Status, Tone, Workbench,
    use_words,
};
use digest::Digest;
use stepcheck_protocol::Span;
use stepcheck_protocol::fixpoint::{NodeId, Operator};
use stepcheck_protocol::models::{Models, State};
use stepcheck_words::{Words, say};
use yew::prelude::*;

/// What every stage is drawn from.
struct Context<'a> {
    props: &'a BenchProps<Models>,
    run: &'a Run<Models>,
    digest: &'a Digest,
    words: &'a Words,
    stage: &'static str,
    step: usize,
    /// The state that was clicked, and the one under the pointer.
    selected: Option<State>,
    hovered: Option<State>,
    on_select: Callback<Option<State>>,
    on_hover: Callback<Option<State>>,
    /// The variable under the pointer, in the source or in a BDD.
    variable: Option<u32>,
    on_variable: Callback<Option<u32>>,
    on_node: Callback<Option<NodeId>>,
}

/// What one stage puts on the workbench.
#[derive(Default)]
struct Shown {
    panes: Vec<Vec<Pane>>,
    caption: String,
    question: Option<Question>,
    tools: Html,
    /// The sub-formula at work.
    node: Option<NodeId>,
}

impl Context<'_> {
    fn focus(&self) -> Option<&State> {
        self.hovered.as_ref().or(self.selected.as_ref())
    }

    fn go_to(&self, stage: &'static str) -> Callback<usize> {
        self.props.on_step(stage)
    }
}

fn setter<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let setter = state.setter();
    Callback::from(move |value| setter.set(value))
}

#[component]
pub fn Bench(props: &BenchProps<Models>) -> Html {
    let (words, mode) = (use_words(), use_context::<Mode>().unwrap_or_default());
    let run = use_analysis::<Models>(&props.request);
    let digest = use_memo(run.version, |_| Digest::of(&run));
    let (selected, hovered) = (use_state_eq(|| None), use_state_eq(|| None));
    let (variable, node) = (use_state_eq(|| None), use_state_eq(|| None));
    // A state of another model would mean nothing here.
    use_effect_with(run.request.source.clone(), {
        let forget = [setter(&selected), setter(&hovered)];
        move |_| forget.iter().for_each(|forget| forget.emit(None))
    });
    let known = |state: &Option<State>| state.clone().filter(|state| digest.outline.fits(state));

    let stages = stages(&digest, &words);
    let cursor = Cursor::of(&stages, &props.view);
    let context = Context {
        props,
        run: &run,
        digest: &digest,
        words: &words,
        stage: stages.get(cursor.stage).map_or("", |stage| stage.id),
        step: cursor.step,
        selected: known(&selected),
        hovered: known(&hovered),
        on_select: setter(&selected),
        on_hover: setter(&hovered),
        variable: *variable,
        on_variable: setter(&variable),
        on_node: setter(&node),
    };
    // Hooks must run on every render, whichever stage is on show.
    let view =
        stepping::use_view(&run, digest.set(cursor.step).filter(|_| context.stage == "fixpoint"));
    let asked = use_answer(
        &run,
        match context.stage {
            "fixpoint" => why::query(&context),
            "pre" => pre::query(&context),
            _ => None,
        },
    );
    let game = play::use_game(&run, context.stage == "play");
    let costs = order::use_costs(&run);
    let shown = match context.stage {
        "pre" => pre::show(&context, &asked),
        "trace" => trace::show(&context),
        "play" => Some(play::show(&context, &game)),
        "order" => Some(order::show(&context, &costs)),
        _ => stepping::show(&context, view, &asked),
    };
    let shown = shown.unwrap_or_else(|| stepping::idle(&context));

    let mut status = Status::of(&run, &words, &props.request.source);
    status.progress = digest.progress(&words);
    let mut problems = status.problems();
    let hazards = run.report.iter().flat_map(|report| &report.hazards).filter(|_| !run.stale);
    problems.extend(hazards.map(|hazard| Problem::warning(&words, hazard)));
    let highlights =
        if run.stale { Vec::new() } else { highlights(&digest, shown.node, *node, *variable) };
    let on_hover = {
        let digest = digest.clone();
        setter(&variable).reform(move |byte: Option<u32>| {
            let at = byte.map(|byte| Span { start: byte, end: byte })?;
            digest
                .outline
                .variables
                .iter()
                .position(|each| each.span.contains(at))
                .map(|index| index as u32)
        })
    };
    let document = html! {
        <Editor language="ispl" text={props.request.source.clone()} {problems} {highlights} {on_hover}
            on_text={props.edit(|request, text| request.source = text)} />
    };
    html! {
        <Workbench {document} document_title={words.say("models-model")} options={formulas::list(&context, mode.hide_verdict)}
            {status} verdict={verdict::banner(&context)} panes={shown.panes} {stages}
            view={props.view.clone()} on_view={&props.on_view} caption={shown.caption} question={shown.question} tools={shown.tools} />
    }
}

fn stages(digest: &Digest, words: &Words) -> Vec<Stage> {
    let stage = |id, steps| Stage::new(id, words.say(&format!("models-stage-{id}")), steps);
    let finished =
        digest.iterations.iter().enumerate().filter(|(_, each)| each.last && each.round > 0);
    let marks = finished.map(|(step, _)| (step, Tone::Info)).collect();
    let mut stages = vec![Stage { marks, ..stage("fixpoint", digest.steps.len()) }];
    if !digest.openings.is_empty() {
        stages.push(stage("pre", digest.openings.len()));
    }
    if let Some((trace, holds)) = digest.trace() {
        let label = say!(words, "models-stage-trace", holds = holds.to_string());
        stages.push(Stage { spoiler: true, ..Stage::new("trace", label, trace.steps.len() + 1) });
    }
    // Until there is something to step through, a key must not run on into these.
    let ready = usize::from(digest.report.is_some() || !digest.steps.is_empty());
    stages.extend([stage("play", ready), stage("order", ready)]);
    stages
}

/// The sub-formula at work with the line that defines it, and whatever the pointer is on.
fn highlights(
    digest: &Digest,
    current: Option<NodeId>,
    hovered: Option<NodeId>,
    variable: Option<u32>,
) -> Vec<Highlight> {
    let outline = &digest.outline;
    let mut highlights = Vec::new();
    for (id, class) in [(current, "path"), (hovered, "hover")] {
        let Some(node) = id.and_then(|id| digest.formula()?.nodes.get(id.index())) else {
            continue;
        };
        if outline.watched < outline.formulas_in_file {
            highlights.push(Highlight { span: node.span, class });
        }
        if let Operator::Atom(atom) = &node.operator {
            let definition = outline.propositions.iter().find(|(name, _)| *name == atom.name);
            highlights.extend(definition.map(|&(_, span)| Highlight { span, class }));
        }
    }
    let declared = variable.and_then(|index| outline.variables.get(index as usize));
    highlights.extend(declared.map(|variable| Highlight { span: variable.span, class: "hover" }));
    highlights
}
