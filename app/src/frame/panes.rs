//! A stage's panes, and how they share the room.
//!
//! Panes stand in columns. Several may share one place, with their titles as its tabs: those that
//! a bench puts [`Pane::behind`] another, in Present all that are not [`Pane::kept`] beside the
//! main one, and all of them while one fills the bench.

use super::following::PaneBody;
use super::{Icon, Prose, icon, use_words};
use yew::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub struct Pane {
    pub(super) title: String,
    body: Html,
    tools: Html,
    width: f64,
    height: f64,
    role: Role,
    behind: bool,
    spoiler: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    Main,
    Kept,
    #[default]
    Minor,
}

impl Pane {
    pub fn new(title: String, body: Html) -> Self {
        Self { title, body, width: 1.0, height: 1.0, ..Self::default() }
    }

    /// Controls or figures beside the title.
    pub fn tools(self, tools: Html) -> Self {
        Self { tools, ..self }
    }

    /// The share of its row that this pane's column takes; 1 by default.
    pub fn width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    /// The share of its column that it takes; 1 by default, and 0 for just what it needs.
    pub fn height(self, height: f64) -> Self {
        Self { height, ..self }
    }

    /// The stage's main picture, which is on show wherever only one pane can be. By default that
    /// is the first of the last column.
    pub fn main(self) -> Self {
        Self { role: Role::Main, ..self }
    }

    /// In Present it keeps a place of its own.
    pub fn kept(self) -> Self {
        Self { role: Role::Kept, ..self }
    }

    /// It shares the place of the pane before it.
    pub fn behind(self) -> Self {
        Self { behind: true, ..self }
    }

    /// It would give a hidden verdict away.
    pub fn spoiler(self) -> Self {
        Self { spoiler: true, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    Desk,
    Hall,
    Filled,
}

/// Panes are numbered from 1, column by column; 0 is the document.
fn numbered(columns: &[Vec<Pane>]) -> impl Iterator<Item = (u32, (usize, &Pane))> {
    let panes = columns.iter().enumerate();
    (1..).zip(panes.flat_map(|(column, panes)| panes.iter().map(move |pane| (column, pane))))
}

pub fn main_pane(columns: &[Vec<Pane>]) -> u32 {
    let marked = numbered(columns).find(|(_, (_, pane))| pane.role == Role::Main);
    let last = || numbered(columns).find(|&(_, (column, _))| column + 1 == columns.len());
    marked.or_else(last).map_or(0, |(number, _)| number)
}

/// For each column, the panes of each place in it. The first of a place is its owner.
fn places(columns: &[Vec<Pane>], sharing: Sharing) -> Vec<Vec<Vec<u32>>> {
    let (main, mut owners) = (main_pane(columns), Vec::<u32>::new());
    for (number, (_, pane)) in numbered(columns) {
        owners.push(match (sharing, owners.last()) {
            (Sharing::Filled, _) => main,
            (_, Some(&owner)) if pane.behind && number != main => owner,
            (Sharing::Hall, _) if pane.role == Role::Minor => main,
            _ => number,
        });
    }
    let mut places = vec![Vec::new(); columns.len()];
    for (number, (column, _)) in
        numbered(columns).filter(|&(number, _)| owners[number as usize - 1] == number)
    {
        let guests =
            (1..).zip(&owners).filter(|&(guest, &owner)| owner == number && guest != number);
        places[column].push([number].into_iter().chain(guests.map(|(guest, _)| guest)).collect());
    }
    places.retain(|column| !column.is_empty());
    places
}

#[derive(Properties, PartialEq)]
pub struct PanesProps {
    pub columns: Vec<Vec<Pane>>,
    pub sharing: Sharing,
    /// The pane that is in front of any others in its place.
    pub chosen: u32,
    pub concealed: bool,
    pub on_choose: Callback<u32>,
    /// Makes a pane fill the bench, or the others come back.
    pub on_fill: Callback<u32>,
}

#[component]
pub fn Panes(props: &PanesProps) -> Html {
    let (words, main) = (use_words(), main_pane(&props.columns));
    let panes: Vec<&Pane> = props.columns.iter().flatten().collect();
    let pane = |number: u32| panes[number as usize - 1];
    let (fill_sign, fill_name) = match props.sharing {
        Sharing::Filled => (Icon::Shrink, words.say("pane-restore")),
        _ => (Icon::Grow, words.say("pane-fill")),
    };
    let place = |members: &Vec<u32>, alone: bool| {
        let front = if members.contains(&props.chosen) { props.chosen } else { members[0] };
        let (height, Pane { body, tools, spoiler, .. }) = (pane(members[0]).height, pane(front));
        let style = match height > 0.0 || alone {
            true => format!("flex: {} 1 0", height.max(0.1) * 10.0),
            false => "flex: 0 1 auto".into(),
        };
        let title = |&number: &u32| match number == front {
            true => html! { <h3><Prose text={pane(number).title.clone()} /></h3> },
            false => html! {
                <button type="button" class="quiet" onclick={props.on_choose.reform(move |_| number)}>{ pane(number).title.replace('`', "") }</button>
            },
        };
        let hidden = *spoiler && props.concealed;
        html! {
            <section key={members[0]} class={classes!("pane", (front == props.chosen).then_some("open"), (front == main).then_some("main"))} {style}>
                <header>
                    <div class={classes!("pane-titles", (members.len() > 1).then_some("several"))}>{ for members.iter().map(title) }</div>
                    <div class="pane-tools">if !hidden { { tools.clone() } }</div>
                    <button type="button" class="quiet pane-fill" aria-label={fill_name.clone()} title={fill_name.clone()} onclick={props.on_fill.reform(move |_| front)}>{ icon(fill_sign) }</button>
                </header>
                <PaneBody>
                    if hidden { <p class="empty">{ words.say("pane-concealed") }</p> } else { { body.clone() } }
                </PaneBody>
            </section>
        }
    };
    let column = |places: &Vec<Vec<u32>>| {
        let width = pane(places[0][0]).width;
        html! { <div class="column" style={format!("flex: {} 1 0", width * 10.0)}>{ for places.iter().map(|members| place(members, places.len() == 1)) }</div> }
    };
    html! { <div class="panes">{ for places(&props.columns, props.sharing).iter().map(column) }</div> }
}

#[test]
fn panes_that_lose_their_place_become_tabs_of_the_main_one() {
    let pane = || Pane::new(String::new(), Html::default());
    let columns = [vec![pane(), pane().main()], vec![pane().kept(), pane().behind(), pane()]];
    assert_eq!(
        places(&columns, Sharing::Desk),
        [vec![vec![1], vec![2]], vec![vec![3, 4], vec![5]]]
    );
    assert_eq!(places(&columns, Sharing::Hall), [[vec![2, 1, 5]], [vec![3, 4]]]);
    assert_eq!(places(&columns, Sharing::Filled), [[[2, 1, 3, 4, 5]]]);
    assert_eq!(main_pane(&[vec![pane()], vec![pane(), pane()]]), 2);
}
