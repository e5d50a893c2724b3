//! Lets the student try a ranking function or a recurrent set of their own.

use crate::engine::{Run, use_answer};
use crate::frame::{Prose, Segments, TextField, Tone, badge, submit_button, use_note, use_words};
use serde::{Deserialize, Serialize};
use stepcheck_protocol::IntModel;
use stepcheck_protocol::course::narrowed;
use stepcheck_protocol::loops::{Answer, Claim, ClaimKind, Judgement, Loops, Query};
use stepcheck_words::say;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct OwnProofProps {
    pub run: Run<Loops>,
    pub ints: IntModel,
    pub focus: u32,
    pub line: u32,
    pub suggested: ClaimKind,
}

/// A note of the program's draft, so that it outlasts a visit to another stage.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Typed {
    kind: Option<ClaimKind>,
    text: String,
}

#[component]
pub fn OwnProof(props: &OwnProofProps) -> Html {
    let words = use_words();
    let (note, submitted) = (use_note::<Typed>("proof"), use_state_eq(|| false));
    let (kind, text) = (note.value.kind.unwrap_or(props.suggested), &note.value.text);
    let claim = Claim { kind, text: narrowed(text), ints: props.ints, focus: props.focus };
    let is_asked = *submitted && !text.trim().is_empty();
    let asked = use_answer(&props.run, is_asked.then_some(Query::Check(claim)));
    let outcome = match asked.answer.as_deref() {
        Some(Answer::Check(judgement)) if is_asked && asked.fresh => {
            let (tone, id) = match judgement {
                _ if judgement.is_proof() => (Tone::Good, "loops-own-accepted"),
                Judgement::Undecided | Judgement::NotReached => (Tone::Unknown, "loops-undecided"),
                _ => (Tone::Bad, "loops-own-rejected"),
            };
            html! { <><p>{ badge(tone, words.say(id)) }</p><p><Prose text={words.fact(judgement)} /></p></> }
        }
        _ => Html::default(),
    };
    let is_ranking = kind == ClaimKind::Ranking;
    let kinds = vec![
        (ClaimKind::Ranking, words.say("loops-own-ranking")),
        (ClaimKind::RecurrentSet, words.say("loops-own-set")),
    ];
    let (submit, retract) = (submitted.setter(), submitted.setter());
    let on_submit = Callback::from(move |()| submit.set(true));
    let on_text = note.edit(move |note, typed: AttrValue| {
        retract.set(false);
        note.text = typed.to_string();
    });
    html! {
        <form class="stack padded">
            <div><Segments<ClaimKind> label={words.say("loops-own-proof")} options={kinds} value={kind} on_change={note.edit(|note, kind| note.kind = Some(kind))} /></div>
            <p class="soft"><Prose text={say!(words, if is_ranking { "loops-own-about-ranking" } else { "loops-own-about-set" }, line = props.line)} /></p>
            <div class="row">
                <TextField label={words.say(if is_ranking { "loops-own-expression" } else { "loops-own-condition" })} value={text.clone()}
                    placeholder={if is_ranking { "n - i" } else { "x % 2 != 0" }} on_change={on_text} />
                { submit_button(words.say("turn-check"), &on_submit) }
            </div>
            <div class="stack loops-judgement" aria-live="polite">{ outcome }</div>
        </form>
    }
}
