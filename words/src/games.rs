//! The sentences about a board game that both the page and the command line say.

use crate::Words;
use stepcheck_board::{Bits, Goal, Move, Record, Rules, Side};
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Value, Winner};

/// Black and White in Go; otherwise X and O.
pub fn side(words: &Words, rules: &Rules, side: Side) -> String {
    if rules.is_go() {
        say!(words, "games-colour", side = side.to_string())
    } else {
        side.to_string()
    }
}

pub fn choice(words: &Words, rules: &Rules, choice: Move) -> String {
    choice.point().map_or_else(|| words.say("games-pass-move"), |point| rules.grid.name(point))
}

pub fn value(words: &Words, rules: &Rules, Value { winner, moves }: Value) -> String {
    let id = match (winner.side(), &rules.goal) {
        _ if winner == Winner::Unknown => "games-unknown",
        (None, Goal::Capture { .. }) => "games-endless-fight",
        (None, _) => "games-neither",
        (Some(winner), &Goal::Capture { defender, target }) if winner == defender => {
            if !rules.playable.has(target) {
                "games-liberty-outside"
            } else if rules.playable != rules.grid.all {
                "games-lives-in-region"
            } else {
                "games-lives"
            }
        }
        (Some(_), Goal::Capture { .. }) => "games-dies",
        (Some(_), _) => "games-wins",
    };
    let name = side(words, rules, winner.side().unwrap_or_default());
    say!(words, id, side = name, moves = moves.map_or(-1, i64::from))
}

pub fn formula(words: &Words, text: &str, holds: Option<bool>) -> String {
    let truth = holds.map_or_else(|| "unknown".into(), |holds| holds.to_string());
    say!(words, "games-formula-is", formula = text, truth = truth)
}

pub fn margins(words: &Words, (least, most): (i32, i32)) -> String {
    let id = if least == most { "games-margin" } else { "games-margins" };
    say!(words, id, least = least, most = most)
}

pub fn stop(words: &Words, record: &Record, stop: Stop) -> String {
    if record.is_too_large() {
        return words.say("games-too-large");
    }
    say!(words, "games-stopped", cause = format!("{stop:?}"))
}
