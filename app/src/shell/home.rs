//! The home page: what this is, and the gallery.

use super::examples::{self, Example};
use crate::frame::{Icon, icon, use_words};
use stepcheck_protocol::Kind;
use stepcheck_words::say;
use strum::VariantArray;
use yew::prelude::*;

const CARDS_AT_FIRST: usize = 4;

#[component]
pub fn Home() -> Html {
    let words = use_words();
    html! {
        <div class="home">
            <section class="hero">
                <h1>{ words.say("home-title") }</h1>
                <p>{ words.say("home-about") }</p>
                <div class="row">
                    <a class="button primary" href={examples::of(Kind::Loops).next().map(Example::href)}>{ icon(Icon::Play) }{ words.say("home-try") }</a>
                    <a class="button" href="#/lessons">{ words.say("home-learn") }</a>
                </div>
            </section>
            for &bench in Kind::VARIANTS { <Shelf {bench} /> }
            <footer><p>{ words.say("home-privacy") }</p><a href="#/backup">{ words.say("backup") }</a><a href="#/about">{ words.say("nav-about") }</a></footer>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct ShelfProps {
    bench: Kind,
}

#[component]
fn Shelf(&ShelfProps { bench }: &ShelfProps) -> Html {
    let (words, all) = (use_words(), use_state_eq(|| false));
    let count = examples::of(bench).count();
    let card = |example: &Example| {
        html! {
            <a class="card" href={example.href()}>
                <div class="card-preview" aria-hidden="true">{ crate::benches::preview(&example.scene(), &example.preview) }</div>
                <h3>{ words.text(&example.title) }if example.heavy { <small class="badge">{ words.say("home-heavy") }</small> }</h3>
                <p>{ words.text(&example.about).replace('`', "") }</p>
            </a>
        }
    };
    let (shown, show_all) = (if *all { count } else { CARDS_AT_FIRST }, all.setter());
    html! {
        <section class="shelf">
            <header>
                <h2>{ words.say(&format!("bench-{bench}-title")) }</h2>
                <p>{ words.say(&format!("bench-{bench}-about")) }</p>
                if shown < count {
                    <button type="button" class="quiet" onclick={move |_| show_all.set(true)}>{ say!(words, "home-all", count = count) }{ icon(Icon::Down) }</button>
                }
            </header>
            <div class="cards">{ for examples::of(bench).take(shown).map(card) }</div>
        </section>
    }
}
