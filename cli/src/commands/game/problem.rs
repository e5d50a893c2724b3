//! A life-and-death problem and its answer, as text and as JSON.

use crate::console::Console;
use serde_json::{Value, json};
use stepcheck_board::{Bits, Move, Record, Setup, Side};
use stepcheck_protocol::games::{Dispute, Life, Report, Request};
use stepcheck_words::life::Problem;

/// The part of the board that matters. `(O)` is the target, `x` a plug, and `,` outside the region.
pub fn diagram(setup: &Setup, Record { rules, state, .. }: &Record) -> String {
    let (grid, plugs) = (&rules.grid, rules.grid.all_named(&setup.plugs));
    let window = setup.window(grid);
    let cell = |point| match state.at(point) {
        Some(side) if rules.stake() == Some((point, side)) => format!("({side})"),
        Some(side) if plugs.has(point) => format!(" {} ", if side == Side::X { 'x' } else { 'o' }),
        Some(side) => format!(" {side} "),
        None => if rules.playable.has(point) { " . " } else { " , " }.into(),
    };
    let row = |y: u8| {
        let cells: String = window.columns.clone().map(|x| cell(grid.point(x, y))).collect();
        format!("{:2} {}\n", grid.height - y, cells.trim_end())
    };
    let letters: String =
        window.columns.clone().map(|x| format!("  {}", grid.column_name(x))).collect();
    window.rows.clone().map(row).collect::<String>() + "  " + &letters
}

/// False if there is no answer to give in a player's terms.
pub fn print(problem: &Problem, request: &Request, report: &Report, console: &Console) -> bool {
    // A file's text must not steer the terminal.
    let comment = request.setup.comment.lines().map(|line| line.replace(char::is_control, " "));
    comment.chain(problem.assumptions()).for_each(|line| console.line(line));
    let Some((life, headline)) =
        report.life.as_ref().and_then(|life| Some((life, problem.headline(life)?)))
    else {
        return false;
    };
    console.line(headline);
    problem.details(life).iter().for_each(|sentence| console.line(sentence));
    for tried in life.ranked() {
        let line = [&[tried.choice], &tried.line[..]].concat();
        let sign = if life.is_right(tried) { '*' } else { ' ' };
        console.line(format!(
            "{sign} {}: {}",
            problem.moves(&line).replace('`', ""),
            problem.fate(tried.fate)
        ));
    }
    let differences = problem.differences(life);
    differences.iter().for_each(|sentence| console.line(sentence));
    if life.differences.is_some() && differences.is_empty() {
        console.line(problem.agreement(life));
    }
    true
}

pub fn json(request: &Request, record: &Record, life: Option<&Life>) -> Value {
    let Setup { target, proposed, region, plugs, .. } = &request.setup;
    let names =
        |line: &[Move]| line.iter().map(|it| it.name(&record.rules.grid)).collect::<Vec<_>>();
    let mut object = json!({
        "target": target, "proposed": proposed, "region": region, "plugs": plugs,
        "to_move": record.state.turn, "fate": life.map(|life| life.fate.to_string()),
    });
    let Some(life) = life.filter(|_| request.explain) else { return object };
    let tries = life.ranked().into_iter().map(|tried| {
        json!({
            "move": tried.choice.name(&record.rules.grid), "right": tried.fate.map(|_| life.is_right(tried)),
            "fate": tried.fate.map(|fate| fate.to_string()), "line": names(&tried.line),
        })
    });
    let differences = life.differences.as_ref().map(|_| {
        life.disputes()
            .map(|difference| {
                let (kind, fate) = match difference.dispute {
                    Dispute::Fails(fate) => ("fails", Some(fate.to_string())),
                    Dispute::Works => ("works", None),
                    Dispute::Unlisted => ("unlisted", None),
                    Dispute::Outside => ("outside", None),
                };
                json!({ "line": names(&difference.line), "kind": kind, "fate": fate })
            })
            .collect::<Value>()
    });
    (object["moves"], object["differences"]) = (tries.collect(), json!(differences));
    object
}
