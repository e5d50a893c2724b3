//! The frame that every bench shares: editor, verdict banner, panes, timeline and keys.

mod banner;
mod controls;
mod editor;
mod icon;
mod keys;
mod language;
mod offsets;
mod prose;
mod question;
mod stages;
mod timeline;
mod workbench;

pub use banner::{Status, Tone, Verdict, badge};
pub use controls::{
    Dialog, FileButton, Menu, NumberField, Segments, Select, Switch, TextField, copy,
};
pub use editor::{Editor, Highlight, Problem};
pub use icon::{Icon, icon};
pub use keys::is_typing;
pub use language::{Language, use_words};
pub use prose::Prose;
pub use question::{Choice, Question, QuestionCard};
pub use stages::{Cursor, Stage};
pub use workbench::{Mode, Pane, Workbench};
