//! Shows the encoding of the editor's text, and lets the user choose another.

use super::{Opened, Select, use_words};
use crate::engine::decode;
use stepcheck_protocol::{Decoded, Encoding, Reading};
use stepcheck_words::say;
use strum::VariantArray;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct EncodingProps {
    pub text: AttrValue,
    /// `None` if it only matters for reading a file.
    pub encoding: Option<Encoding>,
    /// The last file that was opened.
    pub opened: Option<Opened>,
    /// That file, read again; or why it cannot be.
    pub on_file: Callback<Result<Opened, String>>,
    /// The same text, to be taken as saved in another encoding.
    pub on_decoded: Callback<Decoded>,
}

#[component]
pub fn EncodingSelect(props: &EncodingProps) -> Html {
    let words = use_words();
    // Reading the file again would undo the user's edits, so after one only the setting changes.
    let unedited = props.opened.clone().filter(|file| file.decoded.text == props.text.as_str());
    let of_file = unedited.as_ref().map(|file| file.decoded.encoding);
    // All encodings agree on ASCII, but not on what is typed into the program.
    let matters = |encoding: &Encoding| !props.text.is_ascii() || !encoding.is_utf8();
    let Some(value) = props.encoding.or(of_file).filter(matters) else { return Html::default() };
    let name = |encoding| match encoding {
        Encoding::Latin1 => "Latin-1".into(),
        _ => encoding.to_string(),
    };
    let options: Vec<_> = Encoding::VARIANTS.iter().map(|&each| (each, name(each))).collect();
    let on_change = {
        let (words, text) = (words.clone(), props.text.clone());
        let (on_file, on_decoded) = (props.on_file.clone(), props.on_decoded.clone());
        move |encoding: Encoding| {
            let Some(Opened { bytes, .. }) = unedited.clone() else {
                return on_decoded.emit(Decoded { text: text.to_string(), encoding });
            };
            let reading = Reading { chosen: Some(encoding), ..Reading::default() };
            let complaint = say!(words, "file-wrong-encoding", encoding = name(encoding));
            let on_file = on_file.clone();
            decode(&bytes.clone(), reading, move |decoded| {
                let opened = decoded.map(|decoded| Opened { bytes: bytes.clone(), decoded });
                on_file.emit(opened.ok_or_else(|| complaint.clone()))
            });
        }
    };
    html! {
        <span class="editor-encoding" title={words.say("editor-encoding-about")}>
            <Select<Encoding> label={words.say("editor-encoding")} {options} {value} {on_change} />
        </span>
    }
}
