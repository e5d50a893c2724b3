//! Which page is on show, and how that changes.

use super::later::Later;
use super::lecture::Playing;
use super::route::{self, Page};
use std::rc::Rc;
use stepcheck_protocol::link::{LinkError, Scene};
use yew::Reducible;

#[derive(Clone, Default)]
pub struct Visit {
    /// Counts arrivals, so that each gets a fresh page.
    pub number: u32,
    pub page: Page,
    /// Why the address just asked for was not opened. The page before stays.
    pub trouble: Option<Trouble>,
    pub lecture: Option<Playing>,
    pub later: Option<Later>,
}

#[derive(Clone)]
pub enum Trouble {
    Link(LinkError),
    Download,
}

pub enum Action {
    /// The address has changed.
    Depart,
    /// The code that opens an address is here, or cannot be had.
    Arrive(Option<Later>),
    Edit(Scene),
    Lecture(Option<Playing>),
    Dismiss,
}

impl Reducible for Visit {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut visit = Rc::unwrap_or_clone(self);
        match action {
            Action::Depart if visit.later.is_none() => visit.page = Page::while_loading(),
            Action::Depart => {}
            Action::Arrive(later) => visit.arrive(later),
            Action::Edit(scene) => visit.page = Page::Bench(Rc::new(scene)),
            Action::Lecture(playing) => visit.play(playing),
            Action::Dismiss => visit.trouble = None,
        }
        Rc::new(visit)
    }
}

impl Visit {
    pub fn new() -> Self {
        Self { page: Page::while_loading(), lecture: Playing::recall(), ..Self::default() }
    }

    fn arrive(&mut self, later: Option<Later>) {
        self.later = later;
        let opened = later
            .ok_or(Trouble::Download)
            .and_then(|later| (later.open)(self.page.scene()).map_err(Trouble::Link));
        match opened {
            // The home page is in use before the rest arrives, and must not start afresh then.
            Ok(Page::Home) if self.page == Page::Home => self.trouble = None,
            Ok(Page::Lecture(playing, detour)) => self.open_lecture(playing, detour),
            Ok(page) => self.show(page),
            Err(trouble) => self.trouble = Some(trouble),
        }
        if self.page == Page::Loading {
            self.page = Page::Home;
        }
    }

    fn show(&mut self, page: Page) {
        (self.number, self.page, self.trouble) = (self.number + 1, page, None);
    }

    fn open_lecture(&mut self, playing: Playing, detour: Option<Rc<Scene>>) {
        if let Some(scene) = detour.or_else(|| playing.scene().cloned().map(Rc::new)) {
            self.show(Page::Bench(scene));
        }
        self.lecture = Some(playing);
        Playing::remember(self.lecture.as_ref());
    }

    /// Goes to a bookmark, or ends the lecture.
    fn play(&mut self, playing: Option<Playing>) {
        let Some(playing) = playing else {
            self.lecture = None;
            return Playing::remember(None);
        };
        playing.scene().inspect(|scene| route::replace(scene, Some(&playing), None));
        self.open_lecture(playing, None);
    }
}
