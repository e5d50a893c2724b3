//! The controls under the editor, and each method's own.

use super::record::MODELS;
use super::scene::Scene;
use crate::benches::BenchProps;
use crate::frame::{Segments, Select, Switch};
use stepcheck_protocol::proofs::{Domain, Join, Proofs};
use stepcheck_protocol::{DataModel, IntModel};
use stepcheck_words::Words;
use strum::VariantArray;
use yew::prelude::*;

/// Each choice with its message, `PREFIX-choice`.
pub fn named<T: Copy + ToString>(words: &Words, prefix: &str, choices: &[T]) -> Vec<(T, String)> {
    let name = |choice: &T| words.say(&format!("{prefix}-{}", choice.to_string()));
    choices.iter().map(|choice| (*choice, name(choice))).collect()
}

pub fn view(words: &Words, props: &BenchProps<Proofs>) -> Html {
    let models: Vec<_> =
        DataModel::VARIANTS.iter().map(|&model| (model, model.to_string())).collect();
    html! {
        <>
            <Select<IntModel> label={words.say("proofs-stepped-ints")} options={named(words, "proofs-ints", &MODELS)}
                value={props.request.stepped_ints} on_change={props.edit(|request, ints| request.stepped_ints = ints)} />
            <Select<DataModel> label={words.say("loops-data-model")} options={models} value={props.request.program.data_model}
                on_change={props.edit(|request, model| request.program.data_model = model)} />
        </>
    }
}

impl Scene<'_> {
    /// They stand over the stage's main picture, where Present has them too.
    pub fn controls(&self) -> Html {
        let (words, props, request) = (self.words, self.props, &self.props.request);
        let controls = match self.stage {
            "merging" => html! {
                <Segments<Join> label={words.say("proofs-join")} options={named(words, "proofs-join", Join::VARIANTS)}
                    value={request.join} on_change={props.edit(|request, join| request.join = join)} />
            },
            "data" => html! {
                <>
                    if request.domain == Domain::Intervals {
                        <Switch label={words.say("proofs-widening")} value={request.widening} on_change={props.edit(|request, on| request.widening = on)} />
                    }
                    <Segments<Domain> label={words.say("proofs-domain")} options={named(words, "proofs-domain", Domain::VARIANTS)}
                        value={request.domain} on_change={props.edit(|request, domain| request.domain = domain)} />
                </>
            },
            "predicates" => html! {
                <Switch label={words.say("proofs-refine")} value={request.refine} on_change={props.edit(|request, on| request.refine = on)} />
            },
            _ => return Html::default(),
        };
        html! { <span class="row" inert={self.mode.frozen}>{ controls }</span> }
    }
}
