//! The board that the user plays on or sets up, the formula, and the options.

use super::board::Board;
use super::edits::{self, clear, mark, resize, set_up};
use super::files::{Files, Slider};
use super::history::use_history;
use super::picture::{Picture, Style};
use super::{answer, formulas, strategy};
use crate::fixpoint::FormulaInput;
use crate::frame::{
    Icon, Mode, NumberField, Problem, Prose, Segments, Select, Switch, icon, use_words,
};
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use stepcheck_board::{Bits, Game, Move, Point, Points, Record, Setup, Side, State};
use stepcheck_protocol::fixpoint::Formula;
use stepcheck_protocol::games::{Fate, Life, Method, Request, Solution};
use stepcheck_words::{Words, life, say};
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
    pub life: Option<Life>,
    pub is_thinking: bool,
    /// A file has been opened.
    pub on_open: Callback<()>,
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
    let record = Option::clone(&use_memo(request.clone(), |_| setup.record().ok()));
    let go = setup.game == Game::Go;
    let (grid, state) = match &record {
        Some(record) => (record.rules.grid.clone(), record.state),
        None => setup.diagram().unwrap_or_else(|_| (edits::grid(setup), State::default())),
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
    let is_problem = go && setup.target.is_some();
    // The computer does not play into a record that is being stepped through.
    let is_due = request.opponent == Some(state.turn) && setup.played.is_none() && !over;
    let replies = chosen == Tool::Play && !mode.frozen && is_due;
    let choice =
        *use_memo((props.solution.clone(), props.life.clone()), |(solution, life)| {
            match (solution.as_ref()?, life) {
                (solution, Some(life)) => strategy::choose_in(life, solution, state.turn),
                _ if is_problem && props.is_thinking => None,
                (solution, None) => strategy::choose(solution, state.turn),
            }
        });
    let has_given_up = replies && choice.is_none() && !props.is_thinking;
    let named = grid.clone();
    let push = move |request: &mut Request, choice: Move| request.setup.play(choice.name(&named));
    let (reply, push) = (history.edit_unrecorded(push.clone()), history.edit(push));
    let play = {
        let (record, words, complain) = (record.clone(), words.clone(), complain.clone());
        Callback::from(move |choice: Move| {
            match record.as_ref().map(|record| record.rules.play(&record.state, choice)) {
                Some(_) if replies && !has_given_up => complain.emit(words.say("games-wait")),
                Some(Ok(_)) => push.emit(choice),
                Some(Err(why)) => complain.emit(words.fact(&why)),
                None => {}
            }
        })
    };
    use_effect_with((choice.filter(|_| replies), request.clone()), move |&(choice, _)| {
        let timer =
            choice.map(|choice| Timeout::new(REPLY_MILLISECONDS, move || reply.emit(choice)));
        move || drop(timer)
    });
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
    let labels = match (&props.life, &props.solution) {
        _ if chosen != Tool::Play || !show_hints && !setup.played_moves().is_empty() => Vec::new(),
        _ if !show_hints => {
            let letter =
                |(name, text): (&String, &String)| Some((grid.named(name)?, text.clone(), "info"));
            setup.letters.iter().filter_map(letter).collect()
        }
        (Some(life), _) => answer::labels(&words, life),
        (None, solution) => {
            let moves = solution.iter().flat_map(|solution| &solution.moves);
            moves
                .filter_map(|&(choice, value)| strategy::label(&words, choice, value, state.turn))
                .collect()
        }
    };
    let style = Style::of(setup, &grid);
    // Any stone may be made the target, and any point may be set up.
    let is_enough = chosen == Tool::Life && !state.occupied().meets(!style.shown());
    let style = if chosen == Tool::Play || is_enough { style } else { style.uncropped() };
    let picture = Picture {
        labels,
        lit: Points::of(props.lit.filter(|&point| point < grid.size())),
        last_move: record
            .as_ref()
            .and_then(|record| record.history.last()?.1.point())
            .filter(|_| go),
        ..Picture::new(style.clone(), state)
    };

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
        _ if has_given_up => words.say("games-gave-up").into(),
        _ if replies => words.say("games-thinking").into(),
        (_, Tool::Play) => {
            say!(words, "games-to-move", side = side(state.turn), passes = state.passes).into()
        }
        (_, Tool::SetUp) => words.say("games-set-up-hint").into(),
        (_, Tool::Life) => words.say("games-life-hint").into(),
    };
    let number = |id: &str, value: u8, set: fn(&mut Setup, u8)| {
        let (grid, max) = (grid.clone(), f64::from(setup.game.longest_side()));
        let on_change = history.edit(move |request, value: f64| {
            resize(&mut request.setup, &grid, state, |setup| set(setup, value as u8));
        });
        html! { <NumberField label={words.say(id)} value={f64::from(value)} min=1.0 {max} {on_change} /> }
    };
    let (to_play, on_open) = (tool.setter(), props.on_open.clone());
    let on_open = move |()| {
        to_play.set(Tool::Play);
        on_open.emit(());
    };
    let (set_tool, set_hints, turned) = (tool.setter(), hints.setter(), grid.clone());
    let rules =
        if is_problem { "games-rules-life".into() } else { format!("games-rules-{}", setup.game) };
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
            <div class="game-board" style={format!("--rows: {}", style.window.rows.len())}><Board {picture} {on_point} on_hover={&props.on_hover} /></div>
            <p class="game-note" role="status">{ note }</p>
            if go && !is_problem && chosen == Tool::Play && !setup.moves.is_empty() { <Slider history={history.clone()} /> }
            if let Some(record) = &record { { remarks(&words, setup, record, mode.hide_verdict) } }
            <div class="game-files-room" hidden={!go && chosen == Tool::Play}>
                <Files is_playable={record.is_some()} history={history.clone()} life={props.life.clone()} {on_open} on_complaint={complain} />
            </div>
            <p class="game-key">if show_hints && chosen == Tool::Play && !is_problem { <Prose text={words.say("games-hints-key")} /> }</p>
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
                        on_change={history.edit(|request, game| if game != request.setup.game { request.setup.game = game; clear(&mut request.setup); request.source = formulas::reworded(&request.source, game); })} />
                    <button type="button" class="quiet" onclick={history.edit(|request, _| clear(&mut request.setup))}>{ words.say("games-clear") }</button>
                    { number("games-columns", setup.width, |setup, width| setup.width = width) }
                    { number("games-rows", setup.height, |setup, height| setup.height = height) }
                    if go {
                        <NumberField label={words.say("games-komi")} value={setup.komi} min={-81.0} max=81.0 step=0.5 on_change={history.edit(|request, komi| request.setup.komi = komi)} />
                        <Select<Side> label={words.say("games-turn")} value={state.turn} options={Side::BOTH.map(|who| (who, side(who))).to_vec()}
                            on_change={history.edit(move |request, turn| request.setup.restart(&turned, State { turn, ..state }))} />
                    } else if setup.game == Game::Mnk {
                        { number("games-k", setup.k, |setup, k| setup.k = k) }
                    }
                    <Select<Method> label={words.say("games-engine")} value={request.method} on_change={history.edit(|request, method| request.method = method)}
                        options={Method::VARIANTS.iter().map(|&method| (method, words.say(&format!("games-method-{method}")))).collect::<Vec<_>>()} />
                    <Switch label={words.say("games-use-symmetry")} value={request.symmetry} on_change={history.edit(|request, on| request.symmetry = on)} />
                </div>
            }
            <details><summary>{ words.say("games-rules") }</summary>{ say!(words, &rules, threats = Fate::THREATS) }</details>
        </div>
    }
}

/// What the file says of the position on show, and what was chosen or assumed for the user.
fn remarks(words: &Words, setup: &Setup, record: &Record, hides_verdict: bool) -> Html {
    let (tree, first) = (&setup.variations, record.history.first().map(|(start, _)| start.turn));
    let reached = first.and_then(|first| tree.follow(first, setup.played_moves())?);
    let reached = reached.filter(|_| !hides_verdict);
    let branch = reached.map(|at| &tree.branches[at]).filter(|it| !it.comment.is_empty());
    let comment = branch.map_or(&setup.comment, |branch| &branch.comment);
    let end = reached.filter(|&at| tree.children(Some(at)).next().is_none());
    let mark = end.and_then(|at| tree.branches[at].right);
    let mark = mark.map(|right| say!(words, "life-file-mark", right = right.to_string()));
    let assumptions = life::Problem::of(words, setup, record).map(|problem| problem.assumptions());
    html! {
        <>
            if !comment.is_empty() { <p class="game-comment" tabindex="0">{ comment }</p> }
            for text in mark.into_iter().chain(assumptions.into_iter().flatten()) { <p class="game-remark"><Prose {text} /></p> }
        </>
    }
}
