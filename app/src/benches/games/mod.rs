//! The Games bench: a board in the editor's place, and eight ways to look at its game.

mod answer;
mod board;
mod chains;
mod costs;
mod diagram;
mod document;
mod edits;
mod fans;
mod files;
mod formulas;
mod history;
mod picture;
mod pre;
mod rounds;
mod sets;
mod sheet;
mod strategy;
mod symmetry;
mod verdict;

use super::BenchProps;
use crate::engine::{Phase, Run, use_analysis};
use crate::frame::{Cursor, Pane, Question, Stage, Status, Workbench, use_words};
use picture::{Picture, Style};
use stepcheck_board::{Bits, Move, Point, Points, Record, Side, State};
use stepcheck_protocol::fixpoint::Iteration;
use stepcheck_protocol::games::{
    Answer, Arena, Event, Games, Life, Opening, Part, Query, Solution,
};
use stepcheck_protocol::link::Scene;
use stepcheck_words::life::Problem;
use stepcheck_words::{Words, games, grouped, say};
use yew::prelude::*;

/// A run's events, sorted by kind.
#[derive(Default)]
struct Digest {
    record: Option<Record>,
    opening: Option<Opening>,
    solution: Option<Solution>,
    life: Option<Life>,
    arena: Option<Arena>,
    rounds: Vec<Iteration>,
    pre_steps: Vec<(usize, Part)>,
    progress: u64,
}

impl Digest {
    fn of(run: &Run<Games>) -> Self {
        let mut digest = Self { record: run.request.setup.record().ok(), ..Self::default() };
        for event in run.events.iter() {
            match Event::clone(event) {
                Event::Opening(opening) => digest.opening = Some(*opening),
                Event::Progress(states) => digest.progress = states,
                Event::Solved(solution) => digest.solution = Some(*solution),
                Event::Life(life) => digest.life = Some(*life),
                Event::Arena(arena) => digest.arena = Some(arena),
                Event::Round(round) => digest.rounds.push(round),
            }
        }
        digest.solution =
            run.report.as_ref().map(|report| report.solution.clone()).or(digest.solution);
        digest.life = run.report.as_ref().map_or(digest.life.take(), |report| report.life.clone());
        digest.pre_steps = pre::steps(&digest);
        digest
    }
}

/// What a stage is drawn from.
struct Context<'a> {
    props: &'a BenchProps<Games>,
    words: &'a Words,
    run: &'a Run<Games>,
    digest: &'a Digest,
    record: &'a Record,
    style: Style,
    step: usize,
    /// The point under the pointer, on any board or in the BDD.
    point: &'a UseStateHandle<Option<Point>>,
}

impl Context<'_> {
    fn picture(&self, state: State) -> Picture {
        Picture::new(self.style.clone(), state)
    }

    fn problem(&self) -> Option<Problem<'_>> {
        Problem::of(self.words, &self.run.request.setup, self.record)
    }

    fn side(&self, side: Side) -> String {
        games::side(self.words, &self.record.rules, side)
    }

    fn move_name(&self, choice: Move) -> String {
        games::choice(self.words, &self.record.rules, choice)
    }
}

#[derive(Default)]
struct Shown {
    panes: Vec<Vec<Pane>>,
    caption: String,
    question: Option<Question>,
    tools: Html,
}

#[component]
pub fn Bench(props: &BenchProps<Games>) -> Html {
    let (words, point) = (use_words(), use_state_eq(|| None));
    let run = use_analysis::<Games>(&props.request);
    let digest = use_memo(run.version, |_| Digest::of(&run));
    let mut status = Status::of(&run, &words, "");
    let warning = digest
        .opening
        .as_ref()
        .filter(|opening| opening.beyond_reach)
        .map(|_| words.say("games-beyond-reach"));
    if !run.stale {
        status.progress = say!(
            words,
            "games-progress",
            warning = warning.unwrap_or_default(),
            states = grouped(digest.progress)
        );
    }
    let stages = stages(&words, &digest);
    let Cursor { stage, step } = Cursor::of(&stages, &props.view);
    let id = stages.get(stage).map_or("", |stage| stage.id);
    let opened = digest.pre_steps.get(step).filter(|_| id == "pre");
    let (shown_round, part) = opened.map_or((step, None), |&(round, part)| (round, Some(part)));
    let iteration = digest.rounds.get(shown_round).filter(|_| id == "fixpoint" || opened.is_some());
    let place = iteration.map(|iteration| (iteration.node, iteration.round));
    let set = sets::use_about(&run, place.map(|(node, round)| Query::Set { node, round, part }));
    let set = if let Some(Answer::Set(view)) = set.as_deref() { Some(&**view) } else { None };
    let turns =
        sets::use_about(&run, opened.and(place).map(|(node, round)| Query::Pre { node, round }));
    let turns = if let Some(Answer::Pre(turns)) = turns.as_deref() { Some(&**turns) } else { None };
    let round = rounds::use_round(&run, digest.rounds.get(step).filter(|_| id == "fixpoint"));
    let context = digest.record.as_ref().map(|record| Context {
        props,
        words: &words,
        run: &run,
        digest: &digest,
        record,
        style: Style::of(&run.request.setup, &record.rules.grid),
        step,
        point: &point,
    });
    let shown = context.as_ref().and_then(|context| match id {
        "life" => answer::show(context),
        "fixpoint" => rounds::show(context, set, &round),
        "pre" => pre::show(context, set, turns),
        "strategy" => strategy::show(context),
        "chains" => chains::show(context),
        "orbit" => symmetry::orbit(context),
        "folding" => symmetry::folding(context),
        _ => Some(costs::show(context)),
    });
    let Shown { panes, caption, question, tools } = shown.unwrap_or_default();
    let solution = digest.solution.clone().filter(|_| !run.stale);
    let formula =
        digest.opening.as_ref().filter(|_| !run.stale).map(|opening| opening.formula.clone());
    let (set_point, life) = (point.setter(), digest.life.clone().filter(|_| !run.stale));
    let view = props.view.at("", 0);
    let on_open = props.on_view.reform(move |()| view.clone());
    let document = html! {
        <document::Document request={&props.request} on_request={&props.on_request} {solution} {life} {formula} {on_open} is_thinking={run.phase == Phase::Running}
            problem={status.refusal.clone().filter(|refusal| refusal.span.is_some())} lit={*point} on_hover={move |point| set_point.set(point)} />
    };
    html! {
        <Workbench {document} document_title={words.say("games-board")} {status} verdict={context.as_ref().and_then(verdict::of)}
            {panes} {stages} view={props.view.clone()} on_view={&props.on_view} {caption} {question} {tools} />
    }
}

fn stages(words: &Words, digest: &Digest) -> Vec<Stage> {
    let stage = |id, steps| Stage::new(id, words.say(&format!("games-stage-{id}")), steps);
    let opening = digest.opening.as_ref();
    let chains = digest.record.as_ref().filter(|record| record.rules.is_go());
    let chains = chains.map(|record| stage("chains", chains::frames(record).len()));
    if digest.record.as_ref().is_some_and(Record::is_too_large) {
        return chains.into_iter().collect();
    }
    let mut stages = Vec::new();
    if digest.record.as_ref().is_some_and(|record| record.rules.stake().is_some()) {
        let life = digest.life.as_ref();
        stages.push(Stage {
            marks: life.map(answer::marks).unwrap_or_default(),
            ..stage("life", life.map_or(0, |life| answer::steps(life).len() + 1))
        });
    }
    stages.push(Stage {
        marks: rounds::marks(&digest.rounds),
        ..stage("fixpoint", digest.rounds.len())
    });
    if !digest.pre_steps.is_empty() {
        stages.push(stage("pre", digest.pre_steps.len()));
    }
    let line = digest.solution.as_ref().map_or(0, |solution| solution.line.len() + 1);
    stages.push(stage("strategy", line));
    stages.extend(chains);
    stages.extend([
        stage("orbit", opening.map_or(0, |opening| opening.orbit.len() + 1)),
        stage("folding", opening.map_or(0, symmetry::folding_steps)),
        stage("costs", digest.solution.as_ref().map_or(0, |_| costs::ROWS)),
    ]);
    stages
}

#[derive(Properties, PartialEq)]
pub struct PositionProps {
    pub scene: Scene,
    /// The name of the point to light.
    pub chosen: AttrValue,
    pub on_point: Callback<String>,
}

/// A scene's board alone, on which a point can be chosen.
#[component]
pub fn Position(PositionProps { scene, chosen, on_point }: &PositionProps) -> Html {
    let Some(picture) = picture(scene) else { return Html::default() };
    let grid = picture.style.grid.clone();
    let picture = Picture { lit: Points::of(grid.named(chosen)), ..picture };
    html! { <board::Board {picture} on_point={on_point.reform(move |point| grid.name(point))} /> }
}

/// The board on a gallery card.
pub fn preview(scene: &Scene) -> Option<Html> {
    picture(scene).map(|picture| picture.small())
}

fn picture(scene: &Scene) -> Option<Picture> {
    let setup = scene.request::<Games>().ok()?.setup;
    let Record { rules, state, .. } = setup.record().ok()?;
    Some(Picture::new(Style::of(&setup, &rules.grid), state))
}
