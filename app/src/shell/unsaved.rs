//! The warning that storage is refusing the user's work.

use crate::frame::{Tone, use_words};
use crate::store::use_storage;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct UnsavedProps {
    /// The id of a message that says how else to keep the work.
    #[prop_or("storage-failed")]
    pub message: &'static str,
}

#[component]
pub fn Unsaved(UnsavedProps { message }: &UnsavedProps) -> Html {
    let (words, saved) = (use_words(), use_storage());
    html! { if saved.is_err() { <div class="strip warn" role="alert">{ Tone::Warn.icon() }<p>{ words.say(message) }</p></div> } }
}
