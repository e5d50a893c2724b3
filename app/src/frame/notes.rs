//! What the user types beside a document, such as a proof of their own. It is no part of the
//! request or of a link, but is kept in the document's draft.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use yew::prelude::*;

/// Every note, by its name.
pub type Notes = Map<String, Value>;
type Edit = Box<dyn FnOnce(&mut Notes)>;

/// The context in which a page offers its notes.
#[derive(Clone, Default, PartialEq)]
pub struct Notebook {
    pub notes: Notes,
    pub on_edit: Callback<Edit>,
}

pub struct Note<T> {
    pub value: T,
    name: &'static str,
    on_edit: Callback<Edit>,
}

/// Like `use_state`, but the value outlasts the component, and a reload.
#[hook]
pub fn use_note<T>(name: &'static str) -> Note<T>
where
    T: Default + DeserializeOwned,
{
    let Notebook { notes, on_edit } = use_context().unwrap_or_default();
    Note { value: read(&notes, name), name, on_edit }
}

fn read<T: Default + DeserializeOwned>(notes: &Notes, name: &str) -> T {
    notes.get(name).and_then(|note| T::deserialize(note).ok()).unwrap_or_default()
}

impl<T: Default + Serialize + DeserializeOwned> Note<T> {
    /// A callback that changes one thing in the note.
    pub fn edit<V: 'static>(&self, change: impl Fn(&mut T, V) + Clone + 'static) -> Callback<V> {
        let name = self.name;
        self.on_edit.reform(move |value| {
            let change = change.clone();
            Box::new(move |notes| {
                let mut note = read(notes, name);
                change(&mut note, value);
                notes.insert(name.into(), serde_json::to_value(note).expect("plain data"));
            })
        })
    }
}
