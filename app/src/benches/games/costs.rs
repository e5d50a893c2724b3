//! The Costs stage: empty boards of growing size, solved here and now by each method.

use super::{Context, Shown};
use crate::draw::{Chart, Series};
use crate::engine::{Phase, Run};
use crate::frame::{Pane, Segments, use_words};
use stepcheck_board::{Game, Setup};
use stepcheck_protocol::games::{Answer, Games, Method, Query, Request};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

pub const ROWS: usize = 4;
/// Each method, whether it uses symmetry, and its message.
const METHODS: [(Method, bool, &str); 4] = [
    (Method::Explicit, false, "games-cost-plain"),
    (Method::Explicit, true, "games-cost-reduced"),
    (Method::Bdd, false, "games-cost-bdd"),
    (Method::Quotient, true, "games-cost-quotient"),
];
const MEASURES: [&str; 3] = ["games-measure-states", "games-measure-memory", "games-measure-time"];

fn sizes(game: Game) -> [(u8, u8); ROWS] {
    if game == Game::Go {
        [(2, 2), (3, 2), (3, 3), (4, 3)]
    } else {
        [(3, 2), (3, 3), (4, 3), (4, 4)]
    }
}

pub fn show(Context { words, run, step, .. }: &Context) -> Shown {
    let game = run.request.setup.game;
    let (width, height) = sizes(game)[(*step).min(ROWS - 1)];
    let body =
        html! { <Costs key={game.to_string()} run={(*run).clone()} {game} rows={step + 1} /> };
    Shown {
        panes: vec![vec![Pane::new(words.say("games-costs"), body)]],
        caption: say!(words, "games-costs-caption", width = width, height = height),
        question: None,
    }
}

#[derive(Properties, PartialEq)]
struct CostsProps {
    run: Run<Games>,
    game: Game,
    rows: usize,
}

#[component]
fn Costs(&CostsProps { ref run, game, rows }: &CostsProps) -> Html {
    let (words, measure) = (use_words(), use_state_eq(|| 0));
    // States, kilobytes and milliseconds, row by row; `None` for a method that gave up.
    let cells = use_state(Vec::<Option<[f64; 3]>>::new);
    let next = Some(cells.len())
        .filter(|&next| next < rows.min(ROWS) * METHODS.len() && run.phase == Phase::Done);
    let (asked, so_far) = (run.clone(), cells.clone());
    use_effect_with((next, run.version), move |&(next, _)| {
        if let Some(next) = next {
            let ((width, height), (method, symmetry, _)) =
                (sizes(game)[next / METHODS.len()], METHODS[next % METHODS.len()]);
            let request = Request {
                setup: Setup { game, width, height, ..Setup::default() },
                method,
                symmetry,
                ..Request::default()
            };
            let now = || gloo_utils::window().performance().map_or(0.0, |clock| clock.now());
            let began = now();
            let keep = move |answer| {
                let cost = if let Answer::Cost(cost) = answer { Some(cost) } else { None };
                let cell = cost.map(|cost| {
                    [
                        cost.states.parse().unwrap_or(f64::NAN),
                        (cost.bytes as f64 / 1024.0).ceil(),
                        (now() - began).ceil(),
                    ]
                });
                so_far.set(so_far.iter().copied().chain([cell]).collect());
            };
            asked.ask(&Query::Cost(request.into()), keep.into());
        }
    });
    let names: Vec<String> =
        sizes(game).iter().map(|(width, height)| format!("{width}×{height}")).collect();
    let cell = |row: usize, column: usize| match cells
        .get(row * METHODS.len() + column)
        .filter(|_| row < rows)
    {
        Some(Some([states, kilobytes, milliseconds])) => {
            html! { <><b>{ grouped(states) }</b><small>{ format!("{} kB · {} ms", grouped(kilobytes), grouped(milliseconds)) }</small></> }
        }
        Some(None) => words.say("games-cost-none").into(),
        None if row < rows => "…".into(),
        None => Html::default(),
    };
    let series = |(column, (.., id)): (usize, &(Method, bool, &str))| {
        let value = |row: usize| {
            cells
                .get(row * METHODS.len() + column)
                .copied()
                .flatten()
                .map_or(f64::NAN, |cell| cell[*measure])
        };
        Series { name: words.say(id), values: (0..ROWS).map(value).collect() }
    };
    let choose = measure.setter();
    html! {
        <>
            <table class="game-costs">
                <thead><tr><td />for (.., id) in METHODS { <th>{ words.say(id) }</th> }</tr></thead>
                <tbody>
                    for (row, name) in names.iter().enumerate() {
                        <tr><th>{ name }</th>for column in 0..METHODS.len() { <td>{ cell(row, column) }</td> }</tr>
                    }
                </tbody>
            </table>
            <div class="padded">
                <Segments<usize> label={words.say("games-costs")} options={MEASURES.iter().map(|id| words.say(id)).enumerate().collect::<Vec<_>>()}
                    value={*measure} on_change={move |index| choose.set(index)} />
            </div>
            <Chart label={words.say(MEASURES[*measure])} series={METHODS.iter().enumerate().map(series).collect::<Vec<_>>()} names={names.clone()} current={rows - 1} logarithmic=true />
        </>
    }
}
