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
            Ok(Page::Lecture(lecture)) => self.play(Some(Playing { lecture, slide: 0 })),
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

    fn play(&mut self, playing: Option<Playing>) {
        if let Some(scene) = playing.as_ref().and_then(Playing::scene) {
            route::replace(scene, None);
            self.show(Page::Bench(Rc::new(scene.clone())));
        }
        Playing::remember(playing.as_ref());
        self.lecture = playing;
    }
}
