//! What symbolic execution works on. The operations, which need a [`crate::Symex`], are elsewhere.

mod cell;
mod draw;
mod object;
mod pages;
mod state;
mod value;

pub use cell::{Cell, Class, Shape, Stride};
pub use draw::{Draw, Link, Read, Token, Trail};
pub use object::{Addresses, Background, Contents, Encoding, Object, Presence, Storage, Unset};
pub use state::{Frame, Liveness, OpenFile, Requirement, State, Stream};
pub use value::{ObjectId, Pointer, Target, Value};
