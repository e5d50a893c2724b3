//! A link, as text, as a QR code and as an embed.

use crate::frame::{Dialog, Icon, copy, icon, use_words};
use qrcode::{Color, EcLevel, QrCode};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The blank border that a QR reader needs, in modules.
const QUIET_ZONE: usize = 4;

#[derive(Properties, PartialEq)]
pub struct ShareProps {
    /// A whole address with no query.
    pub address: AttrValue,
    pub on_close: Callback<()>,
}

#[component]
pub fn ShareDialog(ShareProps { address, on_close }: &ShareProps) -> Html {
    let words = use_words();
    let embed = address.replacen('#', &format!("?embed&amp;lang={}#", words.language()), 1);
    let frame = format!(
        r#"<iframe src="{embed}" title="Stepcheck" width="960" height="600" style="border:0"></iframe>"#
    );
    let code = use_memo(address.clone(), |address| qr_code(address));
    html! {
        <Dialog title={words.say("share")} {on_close}>
            <p>{ words.say("share-about") }</p>
            <CopyField label={words.say("share-link")} text={address} />
            <CopyField label={words.say("share-embed")} text={frame} />
            if let Some((side, path)) = &*code {
                <svg class="qr" role="img" aria-label={words.say("share-qr")} viewBox={format!("0 0 {side} {side}")}><path d={path.clone()} /></svg>
            } else {
                <p class="note">{ words.say("share-qr-too-long") }</p>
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

#[derive(Properties, PartialEq)]
pub struct CopyProps {
    pub label: AttrValue,
    pub text: AttrValue,
}

#[component]
pub fn CopyField(CopyProps { label, text }: &CopyProps) -> Html {
    let (words, node, copied) = (use_words(), use_node_ref(), use_state_eq(|| None));
    let (field, setter, value) = (node.clone(), copied.setter(), text.clone());
    let onclick = move |_| {
        // Where the clipboard is out of bounds, the text is at least selected.
        field.cast::<HtmlInputElement>().iter().for_each(HtmlInputElement::select);
        setter.set(copy(&value).then(|| value.clone()));
    };
    html! {
        <div class="row">
            <label class="field wide"><span>{ label }</span><input ref={node} type="text" readonly=true value={text} /></label>
            <button type="button" {onclick}>
                if copied.as_ref() == Some(text) { { icon(Icon::Check) }{ words.say("copied") } } else { { words.say("copy") } }
            </button>
        </div>
    }
}
