//! The Costs stage: the position, and empty boards of growing size, solved here and now by each method.

use super::{Context, Shown};
use crate::draw::{Chart, Series};
use crate::engine::{Phase, Run};
use crate::frame::{Pane, Segments, use_words};
use stepcheck_board::Game;
use stepcheck_protocol::games::{Answer, Games, Method, Query};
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
/// A position with more states than this is not solved four more times.
const MOST_STATES: f64 = 1e6;

fn sizes(game: Game) -> [(u8, u8); ROWS] {
    if game == Game::Go {
        [(2, 2), (3, 2), (3, 3), (4, 3)]
    } else {
        [(3, 2), (3, 3), (4, 3), (4, 4)]
    }
}

pub fn show(Context { words, run, digest, step, .. }: &Context) -> Shown {
    let game = run.request.setup.game;
    let (width, height) = sizes(game)[(*step).min(ROWS - 1)];
    let states = digest.arena.as_ref().and_then(|arena| arena.states.parse::<f64>().ok());
    let measurable = states.is_some_and(|states| states <= MOST_STATES);
    // Another position starts the table afresh.
    let key = format!("{:?}", run.request.setup);
    let body = html! { <>{ for [html! { <Costs {key} run={(*run).clone()} {measurable} rows={step + 2} /> }] }</> };
    Shown {
        panes: vec![vec![Pane::new(words.say("games-costs"), body)]],
        caption: say!(words, "games-costs-caption", width = width, height = height),
        ..Shown::default()
    }
}

#[derive(Properties, PartialEq)]
struct CostsProps {
    run: Run<Games>,
    /// Whether the position is small enough.
    measurable: bool,
    /// How many are on show. The first is the position's.
    rows: usize,
}

#[component]
fn Costs(&CostsProps { ref run, measurable, rows }: &CostsProps) -> Html {
    let game = run.request.setup.game;
    let (words, measure) = (use_words(), use_state_eq(|| 0));
    // States, kilobytes and milliseconds, row by row; `None` for a method that gave up.
    let cells = use_state(Vec::<Option<[f64; 3]>>::new);
    let next = Some(cells.len())
        .filter(|&next| next < rows.min(ROWS + 1) * METHODS.len() && run.phase == Phase::Done);
    let (asked, so_far) = (run.clone(), cells.clone());
    use_effect_with((next, run.version), move |&(next, _)| {
        if let Some(next) = next {
            let (method, symmetry, _) = METHODS[next % METHODS.len()];
            let size = (next / METHODS.len()).checked_sub(1).map(|row| sizes(game)[row]);
            if size.is_none() && !measurable {
                return so_far.set(vec![None; METHODS.len()]);
            }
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
            asked.ask(&Query::Cost { size, method, symmetry }, keep.into());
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
                .get((row + 1) * METHODS.len() + column)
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
                    for (row, name) in [words.say("games-this-position")].iter().chain(&names).enumerate() {
                        <tr class={(row == 0).then_some("own")}><th>{ name }</th>for column in 0..METHODS.len() { <td>{ cell(row, column) }</td> }</tr>
                    }
                </tbody>
            </table>
            <div class="padded">
                <Segments<usize> label={words.say("games-costs")} options={MEASURES.iter().map(|id| words.say(id)).enumerate().collect::<Vec<_>>()}
                    value={*measure} on_change={move |index| choose.set(index)} />
            </div>
            <Chart label={words.say(MEASURES[*measure])} series={METHODS.iter().enumerate().map(series).collect::<Vec<_>>()} names={names.clone()} current={rows - 2} logarithmic=true />
        </>
    }
}
