//! The answer, first and in a plain sentence; or why there is none yet.

use super::{Icon, Problem, Prose, copy, icon, use_words};
use crate::engine::{Phase, Run};
use stepcheck_protocol::Analysis;
use stepcheck_words::{Words, say};
use web_sys::HtmlAnchorElement;
use yew::prelude::*;

/// Colour is never the only cue: each tone has its icon too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Tone {
    Good,
    Bad,
    /// True with an exception, or only up to a bound.
    Warn,
    Unknown,
    #[default]
    Info,
}

impl Tone {
    pub fn class(self) -> &'static str {
        self.into()
    }

    pub fn icon(self) -> Html {
        icon(match self {
            Self::Good => Icon::Check,
            Self::Bad => Icon::Cross,
            Self::Warn => Icon::Warning,
            Self::Unknown => Icon::Question,
            Self::Info => Icon::Info,
        })
    }
}

pub fn badge(tone: Tone, text: impl Into<AttrValue>) -> Html {
    html! { <span class={classes!("badge", tone.class())}>{ tone.icon() }{ text.into() }</span> }
}

#[derive(Clone, Default, PartialEq)]
pub struct Verdict {
    /// The command line's JSON word, for `data-verdict`.
    pub word: String,
    pub tone: Tone,
    /// Both are set as [`Prose`].
    pub headline: String,
    pub detail: String,
    /// Badges and buttons.
    pub extras: Html,
}

/// How a run stands, with its types put into words.
#[derive(Clone, PartialEq)]
pub struct Status {
    pub phase: Phase,
    pub stale: bool,
    pub refusal: Option<Problem>,
    line: Option<u32>,
    stop: Callback<()>,
    /// What the engine is doing, shown while it runs.
    pub progress: String,
}

impl Status {
    /// `source` is the text that a refusal's span points into.
    pub fn of<A: Analysis>(run: &Run<A>, words: &Words, source: &str) -> Self {
        let refusal = run.refusal.as_ref().map(|refusal| Problem::error(words, refusal));
        let span = refusal.as_ref().and_then(|refusal| refusal.span);
        let line = span.filter(|_| source.contains('\n')).map(|span| span.line(source));
        Self {
            phase: run.phase.clone(),
            stale: run.stale,
            refusal,
            line,
            stop: run.stop(),
            progress: String::new(),
        }
    }

    /// The refusal, if any, for the editor to underline.
    pub fn problems(&self) -> Vec<Problem> {
        self.refusal.iter().cloned().collect()
    }

    /// The bench's verdict, or what stands in for it.
    fn announce(&self, verdict: Option<&Verdict>, words: &Words) -> Verdict {
        let notice = |word: &str, tone, headline: String, detail: String| Verdict {
            word: word.into(),
            tone,
            headline,
            detail,
            extras: Html::default(),
        };
        let progress = self.progress.clone();
        match &self.phase {
            Phase::Running => {
                // The answer may be known while there are still steps to come.
                let early = verdict.filter(|verdict| !self.stale && !verdict.word.is_empty());
                let waiting = || notice("", Tone::Info, words.say("banner-running"), progress);
                let extras = html! { <button type="button" onclick={self.stop.reform(drop)}>{ words.say("banner-stop") }</button> };
                Verdict { extras, ..early.cloned().unwrap_or_else(waiting) }
            }
            Phase::Done => verdict.cloned().unwrap_or_default(),
            Phase::Refused => {
                let message = self.refusal.as_ref().map(|refusal| refusal.message.clone());
                let headline = self.line.map_or_else(
                    || words.say("banner-refused"),
                    |line| say!(words, "banner-refused-at", line = line),
                );
                notice("error", Tone::Bad, headline, message.unwrap_or_default())
            }
            Phase::Stopped => {
                notice("unknown", Tone::Unknown, words.say("banner-stopped"), progress)
            }
            Phase::Crashed { cause, link } => {
                let detail = say!(words, "banner-crashed-detail", cause = cause.as_str());
                let extras = html! { <a class="button" href={format!("#{link}")} onclick={copy_link}>{ words.say("banner-report") }</a> };
                Verdict {
                    extras,
                    ..notice("unknown", Tone::Warn, words.say("banner-crashed"), detail)
                }
            }
        }
    }
}

/// Where the clipboard is out of bounds the link is followed, which puts it in the address bar.
fn copy_link(event: MouseEvent) {
    event.prevent_default();
    let address = event.target_unchecked_into::<HtmlAnchorElement>().href();
    copy(&address.clone(), move |copied| {
        if !copied {
            let _ = gloo_utils::window().location().assign(&address);
        }
    });
}

#[derive(Properties, PartialEq)]
pub struct BannerProps {
    pub status: Status,
    pub verdict: Option<Verdict>,
    /// The class is to guess the answer first.
    pub concealed: bool,
    pub on_reveal: Callback<()>,
}

#[component]
pub fn Banner(BannerProps { status, verdict, concealed, on_reveal }: &BannerProps) -> Html {
    let words = use_words();
    let state: &str = (&status.phase).into();
    let mut shown = status.announce(verdict.as_ref(), &words);
    let answered = matches!(status.phase, Phase::Done | Phase::Running) && !shown.word.is_empty();
    if answered && *concealed {
        let extras = html! {
            <button type="button" class="primary" onclick={on_reveal.reform(drop)}>{ icon(Icon::Eye) }{ words.say("banner-reveal") }</button>
        };
        let headline = words.say("banner-hidden");
        shown = Verdict { tone: Tone::Unknown, headline, extras, ..Verdict::default() };
    }
    let Verdict { word, tone, headline, detail, extras } = shown;
    html! {
        <div class={classes!("banner", tone.class())} data-state={state} data-verdict={Some(word).filter(|word| !word.is_empty())}>
            <span class="banner-sign">
                if state == "running" { <span class="spinner" /> } else { { tone.icon() } }
            </span>
            <div class="banner-text" role="status">
                <h2><Prose text={headline} /></h2>
                <p><Prose text={detail} /></p>
            </div>
            <div class="banner-extras">{ extras }</div>
        </div>
    }
}
