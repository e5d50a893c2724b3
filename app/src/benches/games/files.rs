//! SGF in and out: the buttons, the list of a collection, and the slider over a record.

use super::formulas;
use super::history::History;
use crate::frame::{FileButton, Icon, Opened, Select, icon, use_words};
use crate::glue;
use crate::store::{self, Shelf};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use stepcheck_board::sgf::{self, Collection};
use stepcheck_board::{Game, Setup};
use stepcheck_protocol::games::{Life, Method};
use stepcheck_words::life::Problem;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A collection can be large, and is still on the user's disk. So only the problem that is open
/// goes into links and drafts, and the tab keeps the rest.
const KEY: &str = "collection";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Book {
    text: Rc<str>,
    titles: Rc<[String]>,
    index: usize,
    /// The position on the board when that one was chosen. The list goes when another takes its place.
    position: String,
}

#[derive(Properties, PartialEq)]
pub struct FilesProps {
    pub history: History,
    pub is_playable: bool,
    pub life: Option<Life>,
    pub on_open: Callback<()>,
    pub on_complaint: Callback<String>,
}

#[component]
pub fn Files(
    FilesProps { history, is_playable, life, on_open, on_complaint }: &FilesProps,
) -> Html {
    let (words, setup) = (use_words(), &history.request.setup);
    let book = use_state(|| Shelf::ThisTab.load::<Book>(KEY).unwrap_or_default());
    let adopt = history.edit(|request, setup: Setup| {
        request.source = formulas::examples(Game::Go)[0].clone();
        (request.setup, request.method, request.symmetry) = (setup, Method::Auto, true);
        request.opponent = None;
    });
    let open = {
        let (words, book, position) = (words.clone(), book.setter(), setup.position.clone());
        let (on_open, on_complaint) = (on_open.clone(), on_complaint.clone());
        Callback::from(move |(text, index): (Rc<str>, usize)| {
            let collection = Collection::parse(&text);
            let titles: Rc<[String]> = collection.iter().flat_map(Collection::titles).collect();
            let opened = collection.and_then(|collection| collection.open(index));
            if !titles.is_empty() {
                let position = opened.as_ref().map_or(&position, |setup| &setup.position).clone();
                let kept = if titles.len() > 1 {
                    Book { text, titles, index, position }
                } else {
                    Book::default()
                };
                // If it is too large to keep, the list just does not outlast a reload.
                if Shelf::ThisTab.save(KEY, &kept).is_err() {
                    Shelf::ThisTab.remove(KEY);
                }
                book.set(kept);
            }
            match opened {
                Ok(setup) => {
                    store::announce_replacement();
                    adopt.emit(setup);
                    on_open.emit(());
                }
                Err(error) => on_complaint.emit(words.fact(&error)),
            }
        })
    };
    let (read, complain) = (open.clone(), on_complaint.clone());
    let on_file = move |file: Result<Opened, String>| match file {
        Ok(file) => read.emit((file.decoded.text.into(), 0)),
        Err(complaint) => complain.emit(complaint),
    };
    let save = {
        let (words, setup, life) = (words.clone(), setup.clone(), life.clone());
        move |_| {
            let Ok(record) = setup.record() else { return };
            let problem = Problem::of(&words, &setup, &record);
            let answer = life.as_ref().filter(|life| !life.tries.is_empty());
            let solved = problem.zip(answer).map(|(problem, life)| problem.solved(life));
            let text = sgf::write(solved.as_ref().unwrap_or(&setup));
            text.iter().for_each(|text| glue::save("stepcheck.sgf", text));
        }
    };
    let entries =
        book.titles.iter().enumerate().map(|(at, title)| (at, format!("{}. {title}", at + 1)));
    let text = book.text.clone();
    html! {
        <div class="row game-files">
            <FileButton label={words.say("games-open-sgf")} {on_file} is_sgf=true />
            if setup.game == Game::Go {
                <button type="button" class="quiet" disabled={!is_playable} onclick={save}>{ icon(Icon::Download) }{ words.say("games-save-sgf") }</button>
            }
            if !book.titles.is_empty() && book.position == setup.position {
                <Select<usize> label={words.say("games-collection")} options={entries.collect::<Vec<_>>()} value={book.index}
                    on_change={open.reform(move |index| (text.clone(), index))} />
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct SliderProps {
    pub history: History,
}

/// Goes to and fro in the moves, and loses none.
#[component]
pub fn Slider(SliderProps { history }: &SliderProps) -> Html {
    let (words, setup) = (use_words(), &history.request.setup);
    let (played, all) = (setup.played_moves().len(), setup.moves.len());
    let go_to = history.edit_unrecorded(|request, count| request.setup.go_to(count));
    let oninput = go_to.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize
    });
    let step = |id, sign, to: Option<usize>| {
        let onclick = to.map(|to| go_to.reform(move |_| to));
        html! { <button type="button" class="quiet" aria-label={words.say(id)} title={words.say(id)} disabled={to.is_none()} {onclick}>{ icon(sign) }</button> }
    };
    html! {
        <div class="game-record">
            { step("games-record-back", Icon::Previous, played.checked_sub(1)) }
            <input type="range" min="0" max={all.to_string()} value={played.to_string()} disabled={all == 0} {oninput} aria-label={words.say("games-record-move")} />
            { step("games-record-on", Icon::Next, (played < all).then_some(played + 1)) }
            <span class="soft">{ format!("{played} / {all}") }</span>
        </div>
    }
}
