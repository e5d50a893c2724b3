//! Line icons on a 24-unit grid.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    First,
    Previous,
    Play,
    Pause,
    Next,
    Last,
    Check,
    Cross,
    Question,
    Info,
    Warning,
    Plus,
    Minus,
    Fit,
    Download,
    Open,
    Share,
    Present,
    Theme,
    Down,
    Eye,
    Undo,
    Pin,
    Bookmark,
    Grow,
    Shrink,
    Sidebar,
    Sliders,
}

pub fn icon(icon: Icon) -> Html {
    let path = match icon {
        Icon::First => "M6 5v14M18 6l-7 6 7 6",
        Icon::Previous => "M15 6l-7 6 7 6",
        Icon::Play => "M8 5l11 7-11 7z",
        Icon::Pause => "M8 5v14M16 5v14",
        Icon::Next => "M9 6l7 6-7 6",
        Icon::Last => "M18 5v14M6 6l7 6-7 6",
        Icon::Check => "M5 12.5l5 5 9-11",
        Icon::Cross => "M6 6l12 12M18 6L6 18",
        Icon::Question => "M8 9a4 4 0 1 1 6 3.5c-1.3.8-2 1.3-2 2.5M12 19v.01",
        Icon::Info => "M12 11v7M12 6v.01",
        Icon::Warning => "M12 5v9M12 19v.01",
        Icon::Plus => "M12 5v14M5 12h14",
        Icon::Minus => "M5 12h14",
        Icon::Fit => "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
        Icon::Download => "M12 4v11M7 11l5 5 5-5M5 20h14",
        Icon::Open => "M3 19V5h6l2 3h10v11z",
        Icon::Share => "M12 15V4M8 7l4-4 4 4M5 12v8h14v-8",
        Icon::Present => "M3 4h18v12H3zM12 16v4M8 20h8",
        Icon::Theme => "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
        Icon::Down => "M6 9l6 6 6-6",
        Icon::Eye => "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
        Icon::Undo => "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
        Icon::Pin => "M8 4h8M9 4v6l-3 5h12l-3-5V4M12 15v6",
        Icon::Grow => "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
        Icon::Shrink => "M20 10h-6V4M14 10l6-6M4 14h6v6M10 14l-6 6",
        Icon::Sidebar => "M3 5h18v14H3zM9 5v14",
        Icon::Sliders => "M4 8h16M4 16h16M9 5v6M15 13v6",
        Icon::Bookmark => "M6 4h12v17l-6-5-6 5z",
    };
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}

/// A button that shows only an icon; `name` is its tooltip, and what a screen reader says.
pub fn icon_button(sign: Icon, name: String, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="quiet" aria-label={name.clone()} title={name} {onclick}>{ icon(sign) }</button> }
}
