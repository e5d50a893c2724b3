//! The board that the user plays on or sets up, the formula, and the options.

use super::board::Board;
use super::edits::{clear, mark, resize, restart, set_up};
use super::history::use_history;
use super::picture::{Picture, Style};
use super::{formulas, strategy};
use crate::fixpoint::FormulaInput;
use crate::frame::{
    FileButton, Icon, Mode, NumberField, Opened, Problem, Prose, Segments, Select, Switch, icon,
    use_words,
};
use crate::glue;
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use stepcheck_board::{Bits, Game, Grid, MAX_SIDE, Move, Point, Setup, Side, State, sgf};
use stepcheck_protocol::fixpoint::Formula;
use stepcheck_protocol::games::{Method, Request, Solution};
use stepcheck_words::say;
use strum::VariantArray;
use yew::prelude::*;

const REPLY_MILLISECONDS: u32 = 350;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Play,
    SetUp,
    /// Marks the target and the region of a life-and-death question.
    Life,
}

#[derive(Properties, PartialEq)]
pub struct DocumentProps {
    pub request: Rc<Request>,
    pub on_request: Callback<Request>,
    pub solution: Option<Solution>,
    pub formula: Option<Formula>,
    pub problem: Option<Problem>,
    pub lit: Option<Point>,
    pub on_hover: Callback<Option<Point>>,
}

#[component]
pub fn Document(props: &DocumentProps) -> Html {
    let (words, mode) = (use_words(), use_context::<Mode>().unwrap_or_default());
    let (tool, hints, complaint) = (
        use_state_eq(|| Tool::Play),
        use_state_eq(|| false),
        use_state_eq(|| None::<(Setup, String)>),
    );
    let history = use_history(&props.request, &props.on_request);
    let (request, setup) = (&props.request, &props.request.setup);
    let (record, go) = (setup.record().ok(), setup.game == Game::Go);
    let (grid, state) = match &record {
        Some(record) => (record.rules.grid.clone(), record.state),
        None => setup.diagram().unwrap_or_else(|_| {
            (
                Grid::new(setup.width.clamp(1, MAX_SIDE), setup.height.clamp(1, MAX_SIDE)),
                State::default(),
            )
        }),
    };
    // An impossible position can only be mended.
    let chosen = if record.is_none() && *tool == Tool::Play || !go && *tool == Tool::Life {
        Tool::SetUp
    } else {
        *tool
    };
    let complain = {
        let (complaint, setup) = (complaint.setter(), setup.clone());
        Callback::from(move |text| complaint.set(Some((setup.clone(), text))))
    };
    let over = record.as_ref().is_some_and(|record| record.rules.outcome(&state).is_some());
    let replies = chosen == Tool::Play && !mode.frozen && request.opponent == Some(state.turn);
    let named = grid.clone();
    let push =
        move |request: &mut Request, choice: Move| request.setup.moves.push(choice.name(&named));
    let (reply, push) = (history.edit_unrecorded(push.clone()), history.edit(push));
    let play = {
        let (record, words, complain) = (record.clone(), words.clone(), complain.clone());
        Callback::from(move |choice: Move| {
            match record.as_ref().map(|record| record.rules.play(&record.state, choice)) {
                Some(_) if replies && !over => complain.emit(words.say("games-wait")),
                Some(Ok(_)) => push.emit(choice),
                Some(Err(why)) => complain.emit(words.fact(&why)),
                None => {}
            }
        })
    };
    use_effect_with(
        (props.solution.clone().filter(|_| replies), request.clone()),
        move |(solution, _)| {
            let choice =
                solution.as_ref().and_then(|solution| strategy::choose(solution, state.turn));
            let timer =
                choice.map(|choice| Timeout::new(REPLY_MILLISECONDS, move || reply.emit(choice)));
            move || drop(timer)
        },
    );
    let board = grid.clone();
    let on_point = match chosen {
        Tool::Play => play.reform(Move::Place),
        Tool::SetUp => {
            history.edit(move |request, point| set_up(&mut request.setup, &board, state, point))
        }
        Tool::Life => {
            history.edit(move |request, point| mark(&mut request.setup, &board, state, point))
        }
    };
    let show_hints = *hints;
    let moves = props
        .solution
        .iter()
        .filter(|_| show_hints && chosen == Tool::Play)
        .flat_map(|solution| &solution.moves);
    let picture = Picture {
        labels: moves
            .filter_map(|&(choice, value)| strategy::label(&words, choice, value, state.turn))
            .collect(),
        lit: u128::of(props.lit.filter(|&point| point < grid.size())),
        last_move: record
            .as_ref()
            .and_then(|record| record.history.last()?.1.point())
            .filter(|_| go),
        ..Picture::new(Style::of(setup, &grid), state)
    };

    let style = picture.style.clone();
    let side = |side| style.side(&words, side);
    let tools =
        [(Tool::Play, "games-play"), (Tool::SetUp, "games-set-up"), (Tool::Life, "games-life")];
    let tools: Vec<_> = tools
        .into_iter()
        .take(2 + usize::from(go))
        .map(|(tool, id)| (tool, words.say(id)))
        .collect();
    let undo = history.undo(state.turn);
    let note = match (complaint.as_ref().filter(|(about, _)| about == setup), chosen) {
        (Some((_, complaint)), _) => html! { <b class="complaint">{ complaint }</b> },
        (_, Tool::Play) if over => words.say("games-over").into(),
        (_, Tool::Play) => {
            say!(words, "games-to-move", side = side(state.turn), passes = state.passes).into()
        }
        (_, Tool::SetUp) => words.say("games-set-up-hint").into(),
        (_, Tool::Life) => words.say("games-life-hint").into(),
    };
    let number = |id: &str, value: u8, set: fn(&mut Setup, u8)| {
        let (grid, max) = (grid.clone(), f64::from(MAX_SIDE));
        let on_change = history.edit(move |request, value: f64| {
            set(&mut request.setup, value as u8);
            resize(&mut request.setup, &grid, state);
        });
        html! { <NumberField label={words.say(id)} value={f64::from(value)} min=1.0 {max} {on_change} /> }
    };
    let open = {
        let (words, complain, adopt) = (
            words.clone(),
            complain.clone(),
            history.edit(|request, setup: Setup| {
                request.source = formulas::reworded(&request.source, setup.game);
                request.setup = setup;
            }),
        );
        move |file: Result<Opened, String>| match file
            .and_then(|file| sgf::read(&file.decoded.text).map_err(|error| words.fact(&error)))
        {
            Ok(setup) => adopt.emit(setup),
            Err(complaint) => complain.emit(complaint),
        }
    };
    let saved = setup.clone();
    let save =
        move |_| sgf::write(&saved).iter().for_each(|text| glue::save("stepcheck.sgf", text));
    let (set_tool, set_hints, turned) = (tool.setter(), hints.setter(), grid.clone());
    let opponents: Vec<_> = [(None, words.say("games-nobody"))]
        .into_iter()
        .chain(Side::BOTH.map(|who| (Some(who), side(who))))
        .collect();
    html! {
        <div class="game-document" inert={mode.frozen}>
            <div class="row spread">
                <Segments<Tool> label={words.say("games-tool")} options={tools} value={chosen} on_change={move |tool| set_tool.set(tool)} />
                <div class="row">
                    if go && chosen == Tool::Play { <button type="button" onclick={play.reform(|_| Move::Pass)}>{ words.say("games-pass") }</button> }
                    <button type="button" class="quiet" aria-label={words.say("games-undo")} title={words.say("games-undo")} disabled={undo.is_none()} onclick={undo}>{ icon(Icon::Undo) }</button>
                </div>
            </div>
            <div class="game-board"><Board {picture} {on_point} on_hover={&props.on_hover} /></div>
            <p class="game-note" role="status">{ note }</p>
            <p class="game-key">if show_hints && chosen == Tool::Play { <Prose text={words.say("games-hints-key")} /> }</p>
            if chosen == Tool::Play {
                <div><FormulaInput label={words.say("games-formula")} text={request.source.clone()} on_text={history.edit(|request, text| request.source = text)}
                    names={formulas::names(setup.game)} problem={props.problem.clone()} formula={props.formula.clone()} /></div>
                <div class="row">
                    <Select<String> label={words.say("games-pick")} value={formulas::reworded(&request.source, setup.game)} on_change={history.edit(|request, text| request.source = text)}
                        options={formulas::examples(setup.game).map(|formula| (formula.clone(), formula)).to_vec()} />
                    <Select<Option<Side>> label={words.say("games-opponent")} options={opponents} value={request.opponent} on_change={history.edit(|request, side| request.opponent = side)} />
                    <Switch label={words.say("games-hints")} value={show_hints} on_change={move |on| set_hints.set(on)} />
                </div>
            } else {
                <div class="row">
                    <Segments<Game> label={words.say("games-game")} value={setup.game} options={Game::VARIANTS.iter().map(|&game| (game, words.say(&format!("games-{game}")))).collect::<Vec<_>>()}
                        on_change={history.edit(|request, game| if game != request.setup.game { clear(&mut request.setup); request.setup.game = game; request.source = formulas::reworded(&request.source, game); })} />
                    <button type="button" class="quiet" onclick={history.edit(|request, _| clear(&mut request.setup))}>{ words.say("games-clear") }</button>
                    { number("games-columns", setup.width, |setup, width| setup.width = width) }
                    { number("games-rows", setup.height, |setup, height| setup.height = height) }
                    if go {
                        <NumberField label={words.say("games-komi")} value={setup.komi} min={-81.0} max=81.0 step=0.5 on_change={history.edit(|request, komi| request.setup.komi = komi)} />
                        <Select<Side> label={words.say("games-turn")} value={state.turn} options={Side::BOTH.map(|who| (who, side(who))).to_vec()}
                            on_change={history.edit(move |request, turn| restart(&mut request.setup, &turned, State { turn, ..state }))} />
                        <FileButton label={words.say("games-open-sgf")} on_file={open} is_sgf=true />
                        <button type="button" class="quiet" disabled={record.is_none()} onclick={save}>{ icon(Icon::Download) }{ words.say("games-save-sgf") }</button>
                    } else if setup.game == Game::Mnk {
                        { number("games-k", setup.k, |setup, k| setup.k = k) }
                    }
                    <Select<Method> label={words.say("games-engine")} value={request.method} on_change={history.edit(|request, method| request.method = method)}
                        options={Method::VARIANTS.iter().map(|&method| (method, words.say(&format!("games-method-{method}")))).collect::<Vec<_>>()} />
                    <Switch label={words.say("games-use-symmetry")} value={request.symmetry} on_change={history.edit(|request, on| request.symmetry = on)} />
                </div>
            }
            <details><summary>{ words.say("games-rules") }</summary>{ words.say(&format!("games-rules-{}", setup.game)) }</details>
        </div>
    }
}
