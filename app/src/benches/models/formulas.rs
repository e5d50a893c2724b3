//! The model's formulas with their verdicts, and a line for one more.

use super::Context;
use crate::fixpoint::FormulaInput;
use crate::frame::{Problem, Tone};
use stepcheck_protocol::fixpoint::Formula;
use yew::prelude::*;

pub fn list(context: &Context, hide_verdicts: bool) -> Html {
    let Context { digest, words, props, run, .. } = context;
    let outline = &digest.outline;
    let item = |(index, formula): (u32, &Formula)| {
        let caveat =
            digest.report.as_ref().and_then(|report| report.verdicts.get(index as usize)?.caveat);
        let (tone, word) =
            match digest.verdicts.get(index as usize).copied().flatten().filter(|_| !hide_verdicts)
            {
                Some(true) => (Tone::Good, "models-holds"),
                Some(false) => (Tone::Bad, "models-fails"),
                None => (Tone::Unknown, "models-unknown"),
            };
        html! {
            <li>
                <button type="button" class={tone.class()} aria-pressed={(index == outline.watched).to_string()}
                    onclick={props.edit(move |request, _| request.watched = index)}>
                    <span role="img" aria-label={words.say(word)} title={words.say(word)}>{ tone.icon() }</span>
                    <code>{ formula.show(formula.root()) }</code>
                    if let Some(caveat) = caveat {
                        <span class="warn" role="img" aria-label={words.fact(&caveat)} title={words.fact(&caveat)}>{ Tone::Warn.icon() }</span>
                    }
                </button>
            </li>
        }
    };
    let propositions = outline.propositions.iter().map(|(name, _)| name);
    let agents = outline.agents.iter().map(|agent| &agent.name);
    let variables = outline.variables.iter().take(outline.variables.len() - outline.agents.len());
    let names = propositions
        .chain(agents)
        .chain(&outline.groups)
        .chain(variables.map(|each| &each.short_name));
    let problem =
        outline.formula_error.as_ref().filter(|_| run.request.formula == props.request.formula);
    let in_file = outline.formulas_in_file;
    html! {
        <div class={classes!("formulas", run.stale.then_some("soft"))}>
            <ol aria-label={words.say("models-formulas")}>{ for (0..).zip(&outline.formulas).map(item) }</ol>
            <FormulaInput label={words.say("models-try")} text={props.request.formula.clone()} placeholder="<<A>> F goal"
                names={names.cloned().collect::<Vec<_>>()} problem={problem.map(|error| Problem::error(words, error))}
                formula={outline.formulas.get(in_file as usize).cloned()}
                on_text={props.edit(move |request, text| (request.formula, request.watched) = (text, in_file))} />
        </div>
    }
}
