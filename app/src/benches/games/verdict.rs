//! Who wins, and whether the formula holds.

use super::{Context, formulas};
use crate::frame::{Tone, Verdict, badge};
use stepcheck_board::{Game, Outcome};
use stepcheck_protocol::games::{Fate, Winner};
use stepcheck_words::{games, grouped, say};
use yew::prelude::*;

pub fn of(context: &Context) -> Option<Verdict> {
    let Context { props, words, run, digest, record, .. } = context;
    let (solution, report, rules) =
        (digest.solution.as_ref()?, run.report.as_deref(), &record.rules);
    let winner = solution.value.winner;
    let (problem, stop) = (context.problem(), report.and_then(|report| report.stop));
    let life = problem.as_ref().zip(digest.life.as_ref());
    // Until the kos are counted, that the stone can be captured is only half the answer.
    if problem.is_some() && life.is_none() && report.is_none() {
        return None;
    }
    let answer =
        life.and_then(|(problem, life)| Some((problem.headline(life)?, problem.details(life))));
    let is_answered = answer.is_some();
    let (headline, mut sentences) = answer.unwrap_or_else(|| match rules.outcome(&record.state) {
        Some(Outcome::Drawn) => (words.say("games-drawn"), Vec::new()),
        _ => (games::value(words, rules, solution.value), Vec::new()),
    });
    let brief = winner == Winner::Unknown && stop.is_none();
    let is_usual =
        formulas::reworded(&run.request.source, Game::Go) == formulas::examples(Game::Go)[0];
    if brief {
        sentences.push(words.say("games-beyond-reach"));
    } else if !(is_answered && is_usual || record.is_too_large()) {
        sentences.push(games::formula(words, &run.request.source, solution.holds));
    }
    sentences.extend(solution.margins.map(|margins| games::margins(words, margins)));
    sentences.extend(stop.map(|stop| games::stop(words, record, stop)));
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
    let compared = digest.life.as_ref().filter(|life| life.differences.is_some());
    let disputes = compared.map(|life| (life.disputes().count(), life.is_partial));
    let extras = html! {
        <>
            if let Some((count, _)) = disputes.filter(|&disputes| disputes != (0, true)) {
                { badge(if count == 0 { Tone::Good } else { Tone::Warn }, say!(words, "life-file-badge", count = count)) }
            }
            if let Some(size) = size.filter(|_| disputes.is_none()) { <span class="badge">{ size }</span> }
            if report.is_some_and(|report| report.confirmed) { { badge(Tone::Good, words.say("games-confirmed")) } }
            if brief { <button type="button" onclick={props.edit(|request, _| request.persevere = true)}>{ words.say("games-persevere") }</button> }
        </>
    };
    let tone = match winner {
        _ if is_answered => match digest.life.as_ref()?.fate {
            Fate::KoForAttacker | Fate::KoForDefender => Tone::Warn,
            _ if digest.life.as_ref()?.is_hopeless() => Tone::Info,
            _ => Tone::Good,
        },
        Winner::Unknown => Tone::Unknown,
        Winner::Neither => Tone::Info,
        Winner::First | Winner::Second => Tone::Good,
    };
    Some(Verdict { word: winner.to_string(), tone, headline, detail: sentences.join(" "), extras })
}
