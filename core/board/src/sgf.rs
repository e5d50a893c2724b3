//! Smart Game Format: the set-up stones and the main line of a game of Go.
//!
//! A triangle marks the target of a life-and-death question, and squares mark its region.

use crate::{Bits, Game, Grid, MAX_SIDE, Move, Point, Setup, SetupError, Side, State};
use sgf_parse::Color;
use sgf_parse::go::{self, Prop};

/// The parser recurses through nodes and variations.
const MAX_NODES: usize = 1500;

pub fn read(text: &str) -> Result<Setup, SetupError> {
    let not_sgf = |detail: String| SetupError::NotSgf { detail };
    if text.matches(';').count() > MAX_NODES {
        return Err(SetupError::TooManyMoves { most: MAX_NODES });
    }
    let games = go::parse(&text[text.find('(').unwrap_or(0)..])
        .map_err(|error| not_sgf(error.to_string()))?;
    let root = games.first().ok_or_else(|| not_sgf("()".into()))?;
    let (width, height) = match root.get_property("SZ") {
        Some(&Prop::SZ(size)) => size,
        _ => (19, 19),
    };
    if width.min(height) == 0 || width.max(height) > MAX_SIDE {
        return Err(SetupError::BadSize { width, height, most: MAX_SIDE });
    }
    let grid = Grid::new(width, height);
    let mut setup = Setup { game: Game::Go, width, height, komi: 0.0, ..Setup::default() };
    let point = |&go::Point { x, y }: &go::Point| {
        let name = || format!("[{}{}]", letter(x), letter(y));
        (x < width && y < height)
            .then(|| y * width + x)
            .ok_or_else(|| SetupError::UnknownPoint { name: name() })
    };
    for node in root.main_variation() {
        for property in node.properties() {
            match property {
                Prop::KM(komi) => setup.komi = *komi,
                Prop::PL(colour) => restart(&mut setup, |state| {
                    state.turn = if *colour == Color::Black { Side::X } else { Side::O }
                })?,
                Prop::AB(points) | Prop::AW(points) | Prop::AE(points) => {
                    let stone = match property {
                        Prop::AB(_) => Some(Side::X),
                        Prop::AW(_) => Some(Side::O),
                        _ => None,
                    };
                    let points: Vec<Point> = points.iter().map(point).collect::<Result<_, _>>()?;
                    restart(&mut setup, |state| {
                        points.iter().for_each(|&point| state.set(point, stone))
                    })?;
                }
                Prop::B(choice) | Prop::W(choice) => {
                    let side = if matches!(property, Prop::B(_)) { Side::X } else { Side::O };
                    let first = setup.to_move.unwrap_or_default();
                    if (side == first) != setup.moves.len().is_multiple_of(2) {
                        restart(&mut setup, |state| state.turn = side)?;
                    }
                    let choice = match choice {
                        // `tt` is the older way to write a pass.
                        go::Move::Pass | go::Move::Move(go::Point { x: 19, y: 19 }) => Move::Pass,
                        go::Move::Move(at) => Move::Place(point(at)?),
                    };
                    setup.moves.push(choice.name(&grid));
                }
                Prop::Invalid(name, _)
                    if ["B", "W", "AB", "AW", "AE", "SZ", "KM"].contains(&name.as_str()) =>
                {
                    return Err(not_sgf(property.to_string()));
                }
                _ => {}
            }
        }
    }
    if let (Some(Prop::TR(target)), Some(Prop::SQ(region))) =
        (root.get_property("TR"), root.get_property("SQ"))
    {
        let set = |points: &std::collections::HashSet<go::Point>| {
            points.iter().map(point).collect::<Result<Vec<_>, _>>().map(u128::of)
        };
        setup.target = set(target)?.first().map(|point| grid.name(point));
        setup.region = set(region)?.points().map(|point| grid.name(point)).collect();
    }
    setup.record().map(|_| setup)
}

/// The name of the encoding that a file declares. Read byte by byte, any file shows it.
pub fn charset(text: &str) -> Option<&str> {
    text.match_indices("CA").find_map(|(at, _)| {
        let is_property = text[..at].trim_end().ends_with([';', ']']);
        let value = text[at + 2..].trim_start().strip_prefix('[').filter(|_| is_property)?;
        Some(value.split_once(']')?.0)
    })
}

/// How many `[values]` the first game has; `None` if there is stray text between them.
pub fn count_values(text: &str) -> Option<usize> {
    let (mut letters, mut depth, mut count) = (text[text.find('(')?..].chars(), 0, 0);
    loop {
        match letters.next()? {
            '(' => depth += 1,
            ')' if depth == 1 => return Some(count),
            ')' => depth -= 1,
            '[' => {
                count += 1;
                while let letter = letters.next()?
                    && letter != ']'
                {
                    if letter == '\\' {
                        letters.next();
                    }
                }
            }
            letter if letter == ';' || letter.is_ascii_alphabetic() || letter.is_whitespace() => {}
            _ => return None,
        }
    }
}

/// Makes the position so far the starting one, and changes it. If nothing changes, the moves stay,
/// and with them a ko ban or a pass.
fn restart(setup: &mut Setup, change: impl FnOnce(&mut State)) -> Result<(), SetupError> {
    let (grid, mut state) = setup.diagram()?;
    if !setup.moves.is_empty() {
        state = setup.record()?.state;
    }
    let before = state;
    change(&mut state);
    if state == before && !setup.moves.is_empty() {
        return Ok(());
    }
    (setup.position, setup.to_move, setup.moves) =
        (state.rows(&grid), Some(state.turn), Vec::new());
    Ok(())
}

pub fn write(setup: &Setup) -> Result<String, SetupError> {
    let ((grid, start), record) = (setup.diagram()?, setup.record()?);
    let place = |point| {
        let (x, y) = grid.place(point);
        format!("[{}{}]", letter(x), letter(y))
    };
    let list = |name: &str, points: u128| {
        if points == 0 {
            String::new()
        } else {
            format!("{name}{}", points.points().map(place).collect::<String>())
        }
    };
    let colour = |side| if side == Side::X { 'B' } else { 'W' };
    let size = if grid.width == grid.height {
        grid.width.to_string()
    } else {
        format!("{}:{}", grid.width, grid.height)
    };
    let mut text =
        format!("(;GM[1]FF[4]CA[UTF-8]SZ[{size}]KM[{}]PL[{}]", setup.komi, colour(start.turn));
    text += &(list("AB", start.of(Side::X)) + &list("AW", start.of(Side::O)));
    if let Some(target) = setup.target.as_ref().and_then(|name| grid.named(name)) {
        let region = u128::of(setup.region.iter().filter_map(|name| grid.named(name)));
        text += &(list("TR", u128::only(target))
            + &list("SQ", if region == 0 { grid.all } else { region } & !u128::only(target)));
    }
    for (before, choice) in record.history {
        text += &format!(
            "\n;{}{}",
            colour(before.turn),
            choice.point().map_or_else(|| "[]".into(), place)
        );
    }
    Ok(text + ")\n")
}

fn letter(coordinate: u8) -> char {
    char::from(b'a'.saturating_add(coordinate))
}
