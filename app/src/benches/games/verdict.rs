//! Who wins, and whether the formula holds.

use super::Context;
use crate::frame::{Tone, Verdict, badge};
use stepcheck_board::Outcome;
use stepcheck_protocol::games::Winner;
use stepcheck_words::{games, grouped, say};
use yew::prelude::*;

pub fn of(Context { props, words, run, digest, record, .. }: &Context) -> Option<Verdict> {
    let (solution, report, rules) =
        (digest.solution.as_ref()?, run.report.as_deref(), &record.rules);
    let winner = solution.value.winner;
    let headline = match rules.outcome(&record.state) {
        Some(Outcome::Drawn) => words.say("games-drawn"),
        _ => games::value(words, rules, solution.value),
    };
    let stop = report.and_then(|report| report.stop);
    let brief = winner == Winner::Unknown && stop.is_none();
    let mut sentences = Vec::new();
    if brief {
        sentences.push(words.say("games-beyond-reach"));
    } else {
        sentences.push(games::formula(words, &run.request.source, solution.holds));
    }
    sentences.extend(solution.margins.map(|margins| games::margins(words, margins)));
    sentences.extend(stop.map(|stop| games::stop(words, stop)));
    let size = match (&digest.arena, report) {
        (Some(arena), _) => Some(say!(
            words,
            if arena.reduced { "games-classes" } else { "games-states" },
            count = grouped(&arena.states)
        )),
        (_, Some(report)) if solution.searched => {
            Some(say!(words, "games-searched", count = grouped(&report.cost.states)))
        }
        _ => None,
    };
    let extras = html! {
        <>
            if let Some(size) = size { <span class="badge">{ size }</span> }
            if report.is_some_and(|report| report.confirmed) { { badge(Tone::Good, words.say("games-confirmed")) } }
            if brief { <button type="button" onclick={props.edit(|request, _| request.persevere = true)}>{ words.say("games-persevere") }</button> }
        </>
    };
    let tone = match winner {
        Winner::Unknown => Tone::Unknown,
        Winner::Neither => Tone::Info,
        Winner::First | Winner::Second => Tone::Good,
    };
    Some(Verdict { word: winner.to_string(), tone, headline, detail: sentences.join(" "), extras })
}
