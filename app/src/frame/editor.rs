//! The source editor: CodeMirror, with the page's highlights and errors in place.

use super::encoding::EncodingSelect;
use super::offsets::Offsets;
use super::transfer::open_file;
use super::warnings::Warnings;
use super::{FileButton, Icon, Mode, Opened, icon, use_words};
use crate::glue::{self, CodeEditor};
use crate::store;
use serde_json::json;
use stepcheck_protocol::c::Warning;
use stepcheck_protocol::{Decoded, Diagnostic, Encoding, Fact, Fix, Span};
use stepcheck_words::Words;
use wasm_bindgen::{JsCast, closure::Closure};
use yew::prelude::*;

/// What a phone's keyboard hides behind a second page.
const SYMBOLS: &str = "; = ( ) { } [ ] < > + - * / % & | ! \" #";

#[derive(Clone, Copy, PartialEq)]
pub struct Highlight {
    pub span: Span,
    /// `current` (kept in view), `path`, `hover`, `good`, `bad` or `struck`.
    pub class: &'static str,
}

#[derive(Clone, PartialEq)]
pub struct Problem {
    pub span: Option<Span>,
    pub message: String,
    pub fixes: Vec<Fix>,
    /// An error, as against a warning.
    pub fatal: bool,
    /// A likely slip, which is spelt out under the editor as well as underlined.
    pub is_listed: bool,
}

impl Problem {
    pub fn error(words: &Words, diagnostic: &Diagnostic<impl Fact>) -> Self {
        let Diagnostic { span, fact, fixes } = diagnostic;
        let is_listed = fact.parts().0 == Warning::TOPIC;
        Self {
            span: *span,
            message: words.fact(fact),
            fixes: fixes.clone(),
            fatal: true,
            is_listed,
        }
    }

    pub fn warning(words: &Words, diagnostic: &Diagnostic<impl Fact>) -> Self {
        Self { fatal: false, ..Self::error(words, diagnostic) }
    }
}

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub text: AttrValue,
    /// `c`, `ispl`, or empty for no colouring.
    pub language: &'static str,
    /// Without it the text is read-only.
    #[prop_or_default]
    pub on_text: Option<Callback<String>>,
    /// For a text whose meaning depends on its encoding: that, and what to call in place of
    /// `on_text` when a file or a choice may have changed both.
    #[prop_or_default]
    pub encoding: Option<(Encoding, Callback<Decoded>)>,
    #[prop_or_default]
    pub highlights: Vec<Highlight>,
    #[prop_or_default]
    pub problems: Vec<Problem>,
    /// The byte under the pointer.
    #[prop_or_default]
    pub on_hover: Callback<Option<u32>>,
}

#[component]
pub fn Editor(props: &EditorProps) -> Html {
    let words = use_words();
    let (node, editor, complaint) =
        (use_node_ref(), use_state(|| None::<CodeEditor>), use_state_eq(|| None));
    let offsets = use_memo(props.text.clone(), |text| Offsets::new(text));
    let read_only =
        use_context::<Mode>().is_some_and(|mode| mode.frozen) || props.on_text.is_none();
    let on_text = props.on_text.clone().unwrap_or_default();
    // The editor outlives this render's callbacks, so it calls whichever are the latest.
    let latest = use_mut_ref(|| None);
    latest.replace(Some((on_text.clone(), props.on_hover.clone(), offsets.clone())));

    let options = json!({ "language": props.language, "label": words.say("editor-label"), "readOnly": read_only });
    let (parent, created) = (node.clone(), editor.setter());
    let (failed, failure) = (complaint.setter(), words.say("download-failed"));
    use_effect_with((), move |()| {
        let current = move || latest.borrow().clone().expect("set on every render");
        let typed = current.clone();
        let on_text = Closure::<dyn Fn(String, bool)>::new(move |text, replaced_most: bool| {
            replaced_most.then(store::announce_replacement);
            typed().0.emit(text);
        });
        let on_hover = Closure::<dyn Fn(Option<u32>)>::new(move |unit: Option<u32>| {
            let (_, on_hover, offsets) = current();
            on_hover.emit(unit.map(|unit| offsets.to_bytes(unit)));
        });
        let parent = parent.cast().expect("the editor's element is mounted");
        wasm_bindgen_futures::spawn_local(async move {
            let hooks = (on_text.into_js_value(), on_hover.into_js_value());
            match glue::create_editor(&parent, &options.to_string(), &hooks.0, &hooks.1).await {
                Ok(editor) => created.set(Some(editor.unchecked_into())),
                Err(_) => failed.set(Some(failure)),
            }
        });
    });
    use_effect_with((*editor).clone(), |editor| {
        let editor = editor.clone();
        move || editor.iter().for_each(CodeEditor::destroy)
    });
    use_effect_with(((*editor).clone(), props.text.clone()), |(editor, text)| {
        editor.iter().for_each(|editor| editor.set_text(text));
    });
    use_effect_with(((*editor).clone(), annotations(props, &offsets)), |(editor, annotations)| {
        editor.iter().for_each(|editor| editor.annotate(annotations));
    });

    let opened = use_state(|| None::<Opened>);
    let (encoding, on_decoded) = props.encoding.clone().unzip();
    let on_decoded = on_decoded.unwrap_or_else(|| on_text.reform(|decoded: Decoded| decoded.text));
    let on_file = {
        let (on_decoded, opened, complaint) =
            (on_decoded.clone(), opened.setter(), complaint.setter());
        Callback::from(move |file: Result<Opened, String>| {
            let adopt = |file: Opened| {
                on_decoded.emit(file.decoded.clone());
                opened.set(Some(file));
            };
            complaint.set(file.map(adopt).err())
        })
    };
    let ondrop = {
        let (words, on_file) = (words.clone(), on_file.clone());
        move |event: DragEvent| {
            if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
                event.prevent_default();
                open_file(file, false, &words, &on_file);
            }
        }
    };
    let text = props.text.clone();
    let on_fix = on_text.reform(move |fixes: Vec<Fix>| {
        store::announce_replacement();
        Fix::apply_all(&fixes, &text)
    });
    let mendable = props.problems.iter().find(|each| !each.fixes.is_empty() && !each.is_listed);
    let fix = mendable.cloned().map(|problem| {
        html! {
            <button type="button" class="primary" onclick={on_fix.reform(move |_| problem.fixes.clone())}>
                { icon(Icon::Check) }{ words.say("editor-fix") }
            </button>
        }
    });
    let symbol = |symbol: &'static str| {
        let editor = (*editor).clone();
        // Acting on the press keeps the focus, and so the keyboard, in the editor.
        let onmousedown = move |event: MouseEvent| {
            event.prevent_default();
            editor.iter().for_each(|editor| editor.insert(symbol));
        };
        html! { <button type="button" tabindex="-1" {onmousedown}>{ symbol }</button> }
    };
    html! {
        <div class="editor" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            <div ref={node} class="editor-text" />
            if let Some(complaint) = &*complaint { <p class="note bad" role="alert">{ complaint }</p> }
            if !read_only {
                <Warnings text={&props.text} problems={props.problems.clone()} {on_fix} />
                <div class="editor-tools">
                    { fix }
                    <EncodingSelect text={&props.text} {encoding} opened={(*opened).clone()} on_file={&on_file} {on_decoded} />
                    <FileButton label={words.say("editor-open")} {on_file} />
                </div>
                <div class="editor-symbols" aria-hidden="true">{ for SYMBOLS.split(' ').map(symbol) }</div>
            }
        </div>
    }
}

fn annotations(props: &EditorProps, offsets: &Offsets) -> String {
    let highlights = props.highlights.iter().map(|Highlight { span, class }| {
        json!({ "from": offsets.to_units(span.start), "to": offsets.to_units(span.end), "class": class, "line": *class == "current" })
    });
    let problems = props.problems.iter().filter_map(|Problem { span, message, fatal, .. }| {
        let (from, to) = (offsets.to_units((*span)?.start), offsets.to_units((*span)?.end));
        let severity = if *fatal { "error" } else { "warning" };
        Some(json!({ "from": from, "to": to, "message": message, "severity": severity }))
    });
    let error =
        props.problems.iter().find(|problem| problem.fatal).and_then(|problem| problem.span);
    let current = props.highlights.iter().find(|highlight| highlight.class == "current");
    let reveal =
        error.or(current.map(|highlight| highlight.span)).map(|span| offsets.to_units(span.start));
    let (highlights, problems): (Vec<_>, Vec<_>) = (highlights.collect(), problems.collect());
    json!({ "highlights": highlights, "problems": problems, "reveal": reveal }).to_string()
}
