//! One step of the checker as an equation, a sentence and a chart.

use crate::draw::{Chart, Series};
use crate::frame::{Prose, use_words};
use stepcheck_protocol::fixpoint::{
    Equation, Formula, Iteration, NodeId, Operator, Quantifier, Tense,
};
use stepcheck_words::{Words, grouped, say};
use yew::prelude::*;

const LONGEST_FORMULA: usize = 48;
/// Words would make a formula of more parts than this no clearer.
const MOST_READ: usize = 60;

/// `Z₃`
pub fn iterate_name(round: u32) -> String {
    stepcheck_protocol::subscripted("Z", round as usize)
}

/// The formula in plain words.
pub fn reading(words: &Words, formula: &Formula) -> String {
    if formula.nodes.len() > MOST_READ {
        return brief(formula.show(formula.root()));
    }
    formula.read(formula.root(), &|part| words.fact(part))
}

/// The exact counts of a step, for a pane's header.
pub fn figures(words: &Words, iteration: &Iteration) -> String {
    say!(
        words,
        "fixpoint-figures",
        states = grouped(&iteration.states),
        nodes = grouped(iteration.nodes)
    )
}

fn brief(text: String) -> String {
    if text.chars().count() <= LONGEST_FORMULA {
        return text;
    }
    text.chars().take(LONGEST_FORMULA - 1).chain(['…']).collect()
}

/// What happened in a step, in one line.
pub fn caption(words: &Words, formula: &Formula, iteration: &Iteration) -> String {
    caption_naming(words, formula, iteration, |names| names)
}

/// As [`caption`], where `name` gives the reader's own word for a coalition.
pub fn caption_naming(
    words: &Words,
    formula: &Formula,
    iteration: &Iteration,
    name: impl Fn(String) -> String,
) -> String {
    let Iteration { node, equation, round, last, .. } = *iteration;
    let Some(syntax) = formula.nodes.get(node.index()) else { return String::new() };
    let (mover, who) = match &syntax.operator {
        Operator::Modal(Quantifier::Some, _) => ("some", String::new()),
        Operator::Modal(Quantifier::Coalition(names), _) if !names.0.is_empty() => {
            ("coalition", name(names.to_string()))
        }
        _ => ("every", String::new()),
    };
    let id = match (equation, round) {
        (Equation::Direct, _) => match syntax.operator {
            Operator::Modal(..) => "fixpoint-step-next",
            Operator::Knows(..) => "fixpoint-step-knows",
            Operator::Paths { .. } => "fixpoint-step-paths",
            _ => "fixpoint-step-direct",
        },
        (Equation::CommonKnowledge, 0) => "fixpoint-step-everybody",
        (_, 0) if equation.grows() => "fixpoint-step-goal",
        (_, 0) => "fixpoint-step-safe",
        _ if last && iteration.changed == "0" => "fixpoint-step-stable",
        (Equation::Reach, _) => "fixpoint-step-gain",
        (Equation::Stay, _) => "fixpoint-step-lose",
        (Equation::FairReach, _) => "fixpoint-step-fair-gain",
        (Equation::FairStay, _) => "fixpoint-step-fair-lose",
        (Equation::CommonKnowledge, _) => "fixpoint-step-doubt",
    };
    let count = |digits: &str| {
        say!(words, "fixpoint-states", count = grouped(digits), one = (digits == "1").to_string())
    };
    let sentence = say!(
        words,
        id,
        formula = brief(formula.show(node)),
        operand =
            brief(syntax.operands.last().map(|&operand| formula.show(operand)).unwrap_or_default()),
        states = count(&iteration.states),
        changed = count(&iteration.changed),
        now = iterate_name(round),
        before = iterate_name(round.saturating_sub(1)),
        mover = mover,
        who = who,
    );
    if !last || node != formula.root() {
        return sentence;
    }
    let ending =
        if iteration.covers_initial { "fixpoint-step-true" } else { "fixpoint-step-false" };
    say!(words, ending, sentence = sentence)
}

#[derive(Properties, PartialEq)]
pub struct EquationProps {
    pub formula: Formula,
    pub iteration: Iteration,
}

/// The kind of fixpoint, and its two equations with the one in use lit.
#[component]
pub fn Equations(EquationProps { formula, iteration }: &EquationProps) -> Html {
    let words = use_words();
    let Iteration { node, equation, round, .. } = *iteration;
    let Some(syntax) = formula.nodes.get(node.index()) else { return Html::default() };
    let show = |&operand: &NodeId| brief(formula.show_operand(operand));
    let last = syntax.operands.last().map(show).unwrap_or_default();
    let hold = syntax.operands.first().filter(|_| syntax.operands.len() == 2).map(show);
    let (now, before) = match round {
        0 => ("Zᵢ₊₁".into(), "Zᵢ".into()),
        _ => (iterate_name(round), iterate_name(round - 1)),
    };
    let pre = |target: String| match &syntax.operator {
        Operator::Modal(Quantifier::Some, _) => format!("Pre∃({target})"),
        Operator::Modal(Quantifier::Coalition(names), _) => format!("Pre⟨{names}⟩({target})"),
        _ => format!("Pre∀({target})"),
    };
    let framed = |inner: String| match &hold {
        Some(hold) => format!("{last} ∨ ({hold} ∧ {inner})"),
        None => format!("{last} ∨ {inner}"),
    };
    let (start, next) = match equation {
        Equation::Direct => {
            let line = match syntax.operator {
                Operator::Modal(_, Tense::Next) => format!("Z = {}", pre(last.clone())),
                _ => format!("Z = {}", brief(formula.show(node))),
            };
            return html! {
                <div class="equations"><p>{ words.say("fixpoint-direct") }</p><code class="current">{ line }</code></div>
            };
        }
        Equation::Reach => (last.clone(), framed(pre(before))),
        Equation::Stay => (last.clone(), format!("{last} ∧ {}", pre(before))),
        Equation::CommonKnowledge => (format!("GK({last})"), format!("GK({last} ∧ {before})")),
        Equation::FairStay => {
            (last.clone(), format!("{before} ∧ ⋀c {}", pre(format!("E({last} U {before} ∧ c)"))))
        }
        Equation::FairReach => {
            let stay = format!("νY. {last} ∨ (({before} ∨ ¬c) ∧ {})", pre("Y".into()));
            (last.clone(), framed(format!("⋁c {}", pre(stay))))
        }
    };
    html! {
        <div class="equations">
            <p><Prose text={words.say(if equation.grows() { "fixpoint-least" } else { "fixpoint-greatest" })} /></p>
            <code class={classes!((round == 0).then_some("current"))}>{ format!("Z₀ = {start}") }</code>
            <code class={classes!((round > 0).then_some("current"))}>{ format!("{now} = {next}") }</code>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct ChartProps {
    /// Every step of the run, later ones too, so that the axes stay put.
    pub iterations: Vec<Iteration>,
    /// The index of the step on show. The chart is of its sub-formula.
    pub current: usize,
}

/// States against BDD nodes, round by round.
#[component]
pub fn IterationChart(ChartProps { iterations, current }: &ChartProps) -> Html {
    let words = use_words();
    let Some(shown) = iterations.get(*current) else { return Html::default() };
    let rounds = || iterations.iter().filter(|iteration| iteration.node == shown.node);
    let states: Vec<f64> =
        rounds().map(|iteration| iteration.states.parse().unwrap_or(f64::NAN)).collect();
    let logarithmic = states.iter().any(|&count| count > 1000.0);
    let series = vec![
        Series { name: words.say("fixpoint-chart-states"), values: states },
        Series {
            name: words.say("fixpoint-chart-nodes"),
            values: rounds().map(|each| each.nodes.into()).collect(),
        },
    ];
    let names: Vec<String> = rounds().map(|iteration| iterate_name(iteration.round)).collect();
    let current = rounds().position(|iteration| iteration.round == shown.round);
    html! { <Chart label={words.say("fixpoint-chart")} {series} {current} {logarithmic} {names} /> }
}
