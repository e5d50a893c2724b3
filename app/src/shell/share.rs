//! A link, as text, as a QR code and as an embed.

use super::route;
use crate::frame::{Dialog, Icon, Prose, TextField, copy, icon, use_words};
use crate::store::{Shelf, use_storage};
use qrcode::{Color, EcLevel, QrCode};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The blank border that a QR reader needs, in modules.
const QUIET_ZONE: usize = 4;

#[derive(Properties, PartialEq)]
pub struct ShareProps {
    /// Without its `#`.
    pub fragment: AttrValue,
    /// The fragment for the step on show alone, when `fragment` holds a whole lecture.
    #[prop_or_default]
    pub alone: Option<AttrValue>,
    pub on_close: Callback<()>,
}

#[component]
pub fn ShareDialog(ShareProps { fragment, alone, on_close }: &ShareProps) -> Html {
    let (words, site) = (use_words(), use_site());
    let code = use_memo((site.clone(), fragment.clone()), |(site, fragment)| {
        qr_code(&format!("{}#{fragment}", site.as_ref()?))
    });
    let frame = site.as_ref().map(|site| {
        let address = format!("{site}?embed&amp;lang={}#{fragment}", words.language());
        format!(
            r#"<iframe src="{address}" title="Stepcheck" width="960" height="600" style="border:0" allow="clipboard-write"></iframe>"#
        )
    });
    html! {
        <Dialog title={words.say("share")} {on_close}>
            <p>{ words.say(if alone.is_some() { "share-about-lecture" } else { "share-about" }) }</p>
            <LinkField label={words.say("share-link")} {fragment} />
            if let Some(alone) = alone {
                <CopyField label={words.say("share-alone")} text={format!("{}#{alone}", site.unwrap_or_default())} />
            }
            if let Some(frame) = frame {
                <CopyField label={words.say("share-embed")} text={frame} />
                if let Some((side, path)) = &*code {
                    <svg class="qr" role="img" aria-label={words.say("share-qr")} viewBox={format!("0 0 {side} {side}")}><path d={path.clone()} /></svg>
                } else {
                    <p class="note">{ words.say("share-qr-too-long") }</p>
                }
            }
        </Dialog>
    }
}

/// The code's side in modules, and its dark ones as an SVG path.
fn qr_code(text: &str) -> Option<(usize, String)> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let side = code.width();
    let dark =
        code.into_colors().into_iter().enumerate().filter(|(_, colour)| *colour == Color::Dark);
    let squares = dark.map(|(index, _)| {
        format!("M{} {}h1v1h-1z", index % side + QUIET_ZONE, index / side + QUIET_ZONE)
    });
    Some((side + 2 * QUIET_ZONE, squares.collect()))
}

/// `address` without its query and fragment, if it is one on the web.
fn web_page(address: &str) -> Option<String> {
    let page = address.trim().split(['?', '#']).next()?;
    let host = page.strip_prefix("https://").or(page.strip_prefix("http://"))?;
    (!host.is_empty() && !host.contains([' ', '"', '<', '>'])).then(|| page.to_owned())
}

fn named_site() -> String {
    Shelf::Lasting.load("site").unwrap_or_default()
}

/// Where links lead: to this page, or if that is a file, to the site that the user has named.
#[hook]
fn use_site() -> Option<String> {
    let _ = use_storage();
    web_page(&route::page()).or_else(|| web_page(&named_site()))
}

#[derive(Properties, PartialEq)]
pub struct LinkProps {
    pub label: AttrValue,
    /// Without its `#`.
    pub fragment: AttrValue,
}

/// A link for someone else to open. With no site to lead to, it is the fragment alone.
#[component]
pub fn LinkField(LinkProps { label, fragment }: &LinkProps) -> Html {
    let (words, site) = (use_words(), use_site());
    let on_change = |site: AttrValue| drop(Shelf::Lasting.save("site", &site.as_str()));
    let host = gloo_utils::window().location().hostname().unwrap_or_default();
    html! {
        <div class="stack">
            if web_page(&route::page()).is_none() {
                <p class="note info"><Prose text={words.say("share-from-file")} /></p>
                <TextField label={words.say("share-site")} value={named_site()} placeholder="https://example.org/stepcheck/" {on_change} />
            }
            <CopyField {label} text={format!("{}#{fragment}", site.unwrap_or_default())} />
            if ["localhost", "127.0.0.1", "[::1]"].contains(&host.as_str()) { <p class="soft">{ words.say("share-local") }</p> }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct CopyProps {
    label: AttrValue,
    text: AttrValue,
}

#[component]
fn CopyField(CopyProps { label, text }: &CopyProps) -> Html {
    let (words, node, tried) = (use_words(), use_node_ref(), use_state_eq(|| None));
    let (field, setter, value) = (node.clone(), tried.setter(), text.clone());
    let onclick = move |_| {
        // If the clipboard refuses, the text is at least ready for the user to copy.
        if let Some(field) = field.cast::<HtmlInputElement>() {
            let _ = field.focus();
            field.select();
        }
        let (setter, about) = (setter.clone(), value.clone());
        copy(&value, move |copied| setter.set(Some((about, copied))));
    };
    let copied = tried.as_ref().filter(|(about, _)| about == text).map(|&(_, copied)| copied);
    html! {
        <div class="stack">
            <div class="row">
                <label class="field wide"><span>{ label }</span><input ref={node} type="text" readonly=true value={text} /></label>
                <button type="button" {onclick}>
                    if copied == Some(true) { { icon(Icon::Check) }{ words.say("copied") } } else { { words.say("copy") } }
                </button>
            </div>
            if copied == Some(false) { <p class="note warn" role="alert">{ words.say("copy-refused") }</p> }
        </div>
    }
}
