//! One bench's headline about a program, in a line that leads to that bench.

use super::{BenchProps, bugs, loops, proofs, run};
use crate::engine::{Phase, use_analysis};
use crate::frame::{Tone, Verdict, code_only, use_words};
use std::rc::Rc;
use stepcheck_protocol::link::Scene;
use stepcheck_protocol::{self as protocol, Analysis, Kind};
use stepcheck_words::Words;
use yew::prelude::*;

#[derive(Properties, Clone, PartialEq)]
pub struct HeadlineProps {
    pub bench: Kind,
    /// What that bench would open with. Without it, the line is only a link.
    pub scene: Option<Rc<Scene>>,
}

#[component]
pub fn Headline(props: &HeadlineProps) -> Html {
    let words = use_words();
    match (props.scene.clone(), props.bench) {
        (Some(scene), Kind::Loops) => html! { <Answered<protocol::loops::Loops> {scene} /> },
        (Some(scene), Kind::Bugs) => html! { <Answered<protocol::bugs::Bugs> {scene} /> },
        (Some(scene), Kind::Proofs) => html! { <Answered<protocol::proofs::Proofs> {scene} /> },
        (Some(scene), Kind::Run) => html! { <Answered<protocol::run::Run> {scene} /> },
        (_, bench) => line(&words, bench, None),
    }
}

trait HasVerdict: Analysis {
    fn verdict(words: &Words, props: &BenchProps<Self>, report: &Self::Report) -> Verdict;
}

impl HasVerdict for protocol::loops::Loops {
    fn verdict(words: &Words, props: &BenchProps<Self>, report: &Self::Report) -> Verdict {
        let verdict = loops::verdict::of(words, props, report);
        // This one has its own condition in it, and the fault that would follow is Bugs' news.
        match protocol::loops::Summary::new(report).headline {
            short @ protocol::loops::Headline::EveryLoopEnds => {
                Verdict { headline: words.fact(&short), ..verdict }
            }
            _ => verdict,
        }
    }
}

impl HasVerdict for protocol::bugs::Bugs {
    fn verdict(words: &Words, props: &BenchProps<Self>, report: &Self::Report) -> Verdict {
        bugs::verdict::of(words, props, report)
    }
}

impl HasVerdict for protocol::proofs::Proofs {
    fn verdict(words: &Words, props: &BenchProps<Self>, report: &Self::Report) -> Verdict {
        proofs::verdict::of(words, props, report)
    }
}

impl HasVerdict for protocol::run::Run {
    fn verdict(words: &Words, props: &BenchProps<Self>, report: &Self::Report) -> Verdict {
        run::wording::verdict(words, &props.request.program.source, report, Html::default())
    }
}

#[derive(Properties, PartialEq)]
struct AnsweredProps {
    scene: Rc<Scene>,
}

#[component]
fn Answered<A: HasVerdict>(AnsweredProps { scene }: &AnsweredProps) -> Html {
    let words = use_words();
    let request = use_memo(scene.clone(), |scene| scene.request::<A>().unwrap_or_default());
    let run = use_analysis::<A>(&request);
    let (view, on_request, on_view) = Default::default();
    let props = BenchProps { request, view, on_request, on_view };
    let verdict = match (&run.phase, &run.report) {
        (Phase::Running, _) => None,
        (Phase::Done, Some(report)) => Some(A::verdict(&words, &props, report)),
        _ => Some(Verdict {
            tone: Tone::Unknown,
            headline: words.say("others-no-answer"),
            ..Verdict::default()
        }),
    };
    line(&words, A::KIND, verdict)
}

/// Until there is an answer, it has the question.
fn line(words: &Words, bench: Kind, verdict: Option<Verdict>) -> Html {
    let is_waiting = verdict.is_none();
    let question =
        || Verdict { headline: words.say(&format!("bench-{bench}-title")), ..Verdict::default() };
    let Verdict { tone, headline, word, .. } = verdict.unwrap_or_else(question);
    html! {
        <a href={format!("#/{bench}")} class={tone.class()} data-answer={(!is_waiting).then_some(word)}>
            if is_waiting { <span /> } else { { tone.icon() } }
            <b>{ words.say(&format!("bench-{bench}")) }</b>
            <span>{ code_only(&headline) }</span>
        </a>
    }
}
