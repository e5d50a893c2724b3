//! The code that the home page does without, and so is downloaded after it.
//!
//! `static/build/wasm.ts` moves whatever only [`load`] can reach into a module of its own. For
//! that to be most of the page, the shell calls the benches and the course through here alone.

use super::bench_page::{BenchPage, BenchPageProps};
use super::lecture::{DialogProps, LectureDialog};
use super::route::{self, Page};
use super::share::{ShareDialog, ShareProps};
use crate::course::{Course, CourseProps};
use std::rc::Rc;
use stepcheck_protocol::link::{LinkError, Scene};
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use yew::prelude::*;

#[derive(Clone, Copy)]
pub struct Later {
    pub open: fn(Option<&Rc<Scene>>) -> Result<Page, LinkError>,
    pub bench: fn(BenchPageProps) -> Html,
    pub course: fn(CourseProps) -> Html,
    pub share: fn(ShareProps) -> Html,
    pub lecture: fn(DialogProps) -> Html,
}

/// There is only the one.
impl PartialEq for Later {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[wasm_split(later, fallible)]
pub fn load() -> Result<Later, SplitLoaderError> {
    Ok(Later {
        open: route::current,
        bench: show::<BenchPage>,
        course: show::<Course>,
        share: show::<ShareDialog>,
        lecture: show::<LectureDialog>,
    })
}

fn show<C: BaseComponent>(props: C::Properties) -> Html {
    yew::virtual_dom::VChild::<C>::new(props, None).into()
}
