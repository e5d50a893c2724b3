//! From the nodes of a file to a game record or a problem.
//!
//! The nodes before the first move set the position up. It is a problem if they mark a stone, or
//! place stones of both colours on a board that is too large to solve whole.

use super::syntax::{self, Node, not_sgf};
use super::{comments, solution};
use crate::enclosure::{self, WHOLE_BOARD};
use crate::{Bits, Game, Grid, Move, Points, Setup, SetupError, Side, State};
use std::collections::BTreeMap;

pub(super) const SET_UP: [&str; 3] = ["AB", "AW", "AE"];
pub(super) const MOVES: [&str; 2] = ["B", "W"];
/// Our own name, in `AP`. We mark the target of every problem that we write.
pub(super) const APPLICATION: &str = "Stepcheck";

/// The games and problems of one file.
pub struct Collection {
    nodes: Vec<Node>,
    /// For each, the nodes that come before its first move.
    openings: Vec<Vec<usize>>,
}

impl Collection {
    pub fn parse(text: &str) -> Result<Self, SetupError> {
        let nodes = syntax::parse(text)?.nodes;
        let is_quiet = |at: &usize| !nodes[*at].has_any(&MOVES);
        let chain = |start: usize| {
            let only_child = |&at: &usize| match nodes[at].children[..] {
                [child] if is_quiet(&at) => Some(child).filter(is_quiet),
                _ => None,
            };
            std::iter::successors(Some(start), only_child).collect::<Vec<_>>()
        };
        let sets_up = |chain: &[usize]| chain.iter().any(|&at| nodes[at].has_any(&SET_UP));
        let mut openings = Vec::new();
        for &root in &nodes[0].children {
            // Some editors keep a book of problems as the variations of an empty board.
            let trunk = chain(root);
            let forks = &nodes[trunk[trunk.len() - 1]].children;
            let problems: Vec<_> =
                forks.iter().map(|&at| chain(at)).filter(|it| sets_up(it)).collect();
            if sets_up(&trunk) || problems.is_empty() || !is_quiet(&root) {
                openings.push(trunk);
            } else {
                let start = [root].into_iter();
                openings.extend(problems.into_iter().map(|own| start.clone().chain(own).collect()));
            }
        }
        Ok(Self { nodes, openings })
    }

    /// What each is called: its name, its players, or the start of its comment. It may be empty.
    pub fn titles(&self) -> Vec<String> {
        let title = |opening: &Vec<usize>| {
            let name = |node: &Node| {
                let players = node.get("PB").zip(node.get("PW"));
                let name = node.get("N").or(node.get("GN")).or(node.get("C")).map(String::from);
                name.or(players.map(|(black, white)| format!("{black} – {white}")))
            };
            let name =
                opening.iter().rev().find_map(|&at| name(&self.nodes[at])).unwrap_or_default();
            name.chars().take_while(|&letter| letter != '\n').take(40).collect()
        };
        self.openings.iter().map(title).collect()
    }

    /// The main line from a node on.
    fn line(&self, first: Option<usize>) -> impl Iterator<Item = &Node> {
        let next = |&at: &usize| self.nodes[at].children.first().copied();
        std::iter::successors(first, next).map(|at| &self.nodes[at])
    }

    /// A problem opens at its set-up position, and a record at its end.
    pub fn open(&self, index: usize) -> Result<Setup, SetupError> {
        let missing = SetupError::NoSuchGame { number: index + 1, count: self.openings.len() };
        let indices = self.openings.get(index).ok_or(missing)?;
        let mut opening: Vec<&Node> = indices.iter().map(|&at| &self.nodes[at]).collect();
        let mut setup = header(&opening)?;
        let (grid, mut state) = setup.diagram()?;
        for node in &opening {
            place_stones(&grid, node, &mut state)?;
        }
        // The last node of the opening has a move only if it is the one in which all is written.
        let last = indices[indices.len() - 1];
        let moves_too = self.nodes[last].has_any(&MOVES);
        let mut firsts = if moves_too { vec![last] } else { self.nodes[last].children.clone() };
        let mover = |&first: &usize| {
            self.line(Some(first)).find_map(|node| Some(choice(&grid, node).ok()??.0))
        };
        let movers: Vec<Side> = firsts.iter().filter_map(mover).collect();
        let named = opening.iter().rev().find_map(|node| player(node));
        let told = opening.iter().find_map(|node| comments::to_play(node));
        state.turn = (named.filter(|side| movers.contains(side)).or(movers.first().copied()))
            .or(named)
            .or(told)
            .unwrap_or_default();
        setup.restart(&grid, state);
        let rules = setup.record()?.rules;

        // A problem may be posed by a move, whose comment asks the other side for the answer.
        if let [first] = firsts[..]
            && let node = &self.nodes[first]
            && told.is_none()
            && !state.stones.contains(&Points::none())
            && comments::to_play(node) == Some(state.turn.other())
            && comments::mark(node, state.turn).is_none()
            && let Some((_, played)) = choice(&grid, node)?
            && let Ok(after @ State { ko: None, passes: 0, .. }) = rules.play(&state, played)
        {
            (state, firsts) = (after, node.children.clone());
            setup.restart(&grid, state);
            setup.comment = [&setup.comment, node.get("C").unwrap_or("")].join("\n").trim().into();
            opening.push(node);
        }
        setup.letters = letters(&grid, &opening);
        let line = self.line(firsts.first().copied());

        let is_ours = opening[0].get("AP") == Some(APPLICATION);
        let is_posed =
            grid.size() > WHOLE_BOARD && !is_ours && !state.stones.contains(&Points::none());
        let is_marked = aim(&mut setup, &grid, &state, &opening)?;
        if !is_marked && !is_posed {
            play_out(&mut setup, &grid, line)?;
            return setup.record().map(|_| setup);
        }
        setup.variations = solution::read(&self.nodes, &firsts, &grid, state.turn);
        if is_marked {
            return setup.record().map(|_| setup);
        }
        if let Some(target) = enclosure::propose(&grid, &state) {
            setup.aim_at(&grid.name(target))?;
            setup.proposed = true;
        } else {
            // No group is shut in, so all that can be offered is to step through the main line.
            let mut record = setup.clone();
            let is_played = play_out(&mut record, &grid, line).is_ok() && record.record().is_ok();
            if is_played && record.position == setup.position {
                setup = record;
                setup.go_to(0);
            }
        }
        setup.record().map(|_| setup)
    }
}

/// The board, the komi and the comment.
fn header(opening: &[&Node]) -> Result<Setup, SetupError> {
    let get = |name| opening.iter().find_map(|node| node.get(name));
    let bad = |name| not_sgf(&format!("{name}[{}]", get(name).unwrap_or("")));
    if get("GM").is_some_and(|game| game != "1") {
        return Err(bad("GM"));
    }
    let size = get("SZ").unwrap_or("19");
    let (width, height) = size.split_once(':').unwrap_or((size, size));
    let [width, height] = [width, height].map(|side| side.trim().parse().map_err(|_| bad("SZ")));
    let (width, height): (u8, u8) = (width?, height?);
    let komi = get("KM").map_or(Ok(0.0), |komi| komi.replace(',', ".").parse());
    // Komi decides nothing on a large board, so there it may be written in words.
    let is_large = u16::from(width) * u16::from(height) > 81;
    let komi = komi.or_else(|_| if is_large { Ok(0.0) } else { Err(bad("KM")) })?;
    let comments: Vec<&str> = opening.iter().filter_map(|node| node.get("C")).collect();
    Ok(Setup {
        game: Game::Go,
        width,
        height,
        komi,
        comment: comments.join("\n"),
        ..Setup::default()
    })
}

/// Takes the target that is marked, with any region and plugs; false if no stone is marked.
fn aim(
    setup: &mut Setup,
    grid: &Grid,
    state: &State,
    opening: &[&Node],
) -> Result<bool, SetupError> {
    let marked = |name| {
        let sets = opening.iter().flat_map(|node| node.values(name));
        Points::union(sets.filter_map(|value| rectangle(grid, value).ok()))
    };
    let [crosses, triangles] = ["MA", "TR"].map(|name| marked(name) & state.occupied());
    let stones = if crosses.is_empty() { triangles } else { crosses };
    let Some(main) = enclosure::main_stone(grid, state, stones) else { return Ok(false) };
    // Editors put squares to other uses too.
    let chain = grid.flood(Points::only(main), state.of(state.at(main).unwrap_or_default()));
    let (squares, liberties) = (marked("SQ"), grid.beside(chain) & !state.occupied());
    let is_ours = opening[0].get("AP") == Some(APPLICATION) && !squares.is_empty();
    let is_mostly_covered = 2 * (liberties & squares).count() >= liberties.count();
    if is_ours || !liberties.meets(!squares) || crosses.is_empty() && is_mostly_covered {
        setup.aim_at(&grid.name(main))?;
        (setup.region, setup.plugs) = (grid.names(squares), grid.names(marked("XP")));
        return Ok(true);
    }
    let is_only_guess = || !crosses.is_empty() && enclosure::propose(grid, state).is_none();
    let target =
        enclosure::at_stake(grid, state, stones).or_else(|| is_only_guess().then_some(main));
    target.map_or(Ok(false), |target| setup.aim_at(&grid.name(target)).map(|()| true))
}

/// The letters by which a comment names points, as in `LB[ab:A]`.
fn letters(grid: &Grid, opening: &[&Node]) -> BTreeMap<String, String> {
    let letter = |value: &str| {
        let (place, text) = value.split_once(':')?;
        Some((grid.name(rectangle(grid, place).ok()?.first()?), text.chars().take(3).collect()))
    };
    opening.iter().flat_map(|node| node.values("LB")).filter_map(letter).collect()
}

/// Adds the moves of the main line. Stones that are set up on the way start the record afresh.
fn play_out<'a>(
    setup: &mut Setup,
    grid: &Grid,
    line: impl Iterator<Item = &'a Node>,
) -> Result<(), SetupError> {
    let due = |setup: &Setup| {
        let first = setup.to_move.unwrap_or_default();
        if setup.moves.len().is_multiple_of(2) { first } else { first.other() }
    };
    let pass = Move::Pass.name(grid);
    for node in line {
        // A `PL` that changes nothing leaves the moves, and with them a ko ban or a pass.
        if node.has_any(&SET_UP) || player(node).is_some_and(|side| side != due(setup)) {
            let before = setup.record()?.state;
            let mut state = State { turn: player(node).unwrap_or(before.turn), ..before };
            place_stones(grid, node, &mut state)?;
            if state != before {
                setup.restart(grid, state);
            }
        }
        let Some((side, choice)) = choice(grid, node)? else { continue };
        let skipped = (side != due(setup)).then_some(Move::Pass);
        if skipped.is_some() && setup.moves.is_empty() {
            setup.to_move = Some(side);
        }
        for choice in skipped.filter(|_| side != due(setup)).into_iter().chain([choice]) {
            // The players have gone on after all.
            if matches!(&setup.moves[..], [.., one, other] if *one == pass && *other == pass) {
                setup.moves.truncate(setup.moves.len() - 2);
            }
            setup.moves.push(choice.name(grid));
        }
    }
    Ok(())
}

fn place_stones(grid: &Grid, node: &Node, state: &mut State) -> Result<(), SetupError> {
    for (name, stone) in [("AE", None), ("AB", Some(Side::X)), ("AW", Some(Side::O))] {
        for value in node.values(name).filter(|value| !value.is_empty()) {
            rectangle(grid, value)?.points().for_each(|point| state.set(point, stone));
        }
    }
    Ok(())
}

/// The move of a node, and who makes it.
pub(super) fn choice(grid: &Grid, node: &Node) -> Result<Option<(Side, Move)>, SetupError> {
    let mut moves = Side::BOTH.into_iter().zip(MOVES);
    let Some((side, value)) =
        moves.find_map(|(side, name)| Some((side, node.values(name).next()?)))
    else {
        return Ok(None);
    };
    // `tt` is the older way to write a pass.
    let point =
        if ["", "tt", "pass"].contains(&value) { None } else { rectangle(grid, value)?.first() };
    Ok(Some((side, point.map_or(Move::Pass, Move::Place))))
}

/// A point such as `ab`, or all those between two corners, as in `aa:cd`.
fn rectangle(grid: &Grid, value: &str) -> Result<Points, SetupError> {
    let corner = |name: &str| match *name.trim().as_bytes() {
        [x, y] => Some((x.checked_sub(b'a')?, y.checked_sub(b'a')?))
            .filter(|&(x, y)| x < grid.width && y < grid.height),
        _ => None,
    };
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let unknown = || SetupError::UnknownPoint { name: format!("[{value}]") };
    let corners = [corner(from).ok_or_else(unknown)?, corner(to).ok_or_else(unknown)?];
    let [from, to] = corners.map(|(x, y)| grid.point(x, y));
    Ok(match from == to {
        true => Points::only(from),
        false => Points::of(grid.window(Points::of([from, to]), 0).points(grid)),
    })
}

fn player(node: &Node) -> Option<Side> {
    match node.get("PL")?.chars().next()? {
        'B' | 'b' | '1' => Some(Side::X),
        'W' | 'w' | '2' => Some(Side::O),
        _ => None,
    }
}
