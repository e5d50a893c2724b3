//! The frame that every bench shares: editor, verdict banner, panes, timeline and keys.

mod banner;
mod controls;
mod editor;
mod encoding;
mod following;
mod icon;
mod keys;
mod language;
mod notes;
mod offsets;
mod panes;
mod popups;
mod prose;
mod question;
mod stages;
mod timeline;
mod transfer;
mod transport;
mod warnings;
mod workbench;

pub use banner::{Status, Tone, Verdict, badge};
pub use controls::{NumberField, Segments, Select, Switch, TextField, submit_button};
pub use editor::{Editor, Highlight, Problem};
pub use following::reveal;
pub use icon::{Icon, icon, icon_button};
pub use keys::is_typing;
pub use language::{Language, use_words};
pub use notes::{Notebook, Notes, use_note};
pub use panes::Pane;
pub use popups::{Dialog, Menu};
pub use prose::Prose;
pub use question::{Choice, Question, QuestionCard};
pub use stages::{Cursor, Stage};
pub use transfer::{FileButton, Opened, copy};
pub use workbench::{Mode, Workbench};
