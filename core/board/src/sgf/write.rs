//! Writes a record with its moves, or a problem with its variations.
//!
//! A triangle marks the target, and squares the region. Plugs go in `XP`, a property of our own.

use super::read::{APPLICATION, MOVES};
use crate::{Bits, Point, Points, Setup, SetupError, Side, Variations};

pub fn write(setup: &Setup) -> Result<String, SetupError> {
    let ((grid, start), rules) = (setup.diagram()?, setup.record()?.rules);
    let place = |point: Point| {
        let (x, y) = grid.place(point);
        format!("[{}{}]", char::from(b'a' + x), char::from(b'a' + y))
    };
    let list = |name: &str, points: Points| match points.is_empty() {
        true => String::new(),
        false => format!("{name}{}", points.points().map(place).collect::<String>()),
    };
    let size = match grid.width == grid.height {
        true => grid.width.to_string(),
        false => format!("{}:{}", grid.width, grid.height),
    };
    let colour = |depth: usize| MOVES[(start.turn as usize + depth) % 2];
    let mut text = format!("(;GM[1]FF[4]CA[UTF-8]AP[{APPLICATION}]SZ[{size}]KM[{}]", setup.komi);
    text += &format!("PL[{}]{}\n", colour(0), comment(&setup.comment));
    text += &(list("AB", start.of(Side::X)) + &list("AW", start.of(Side::O)));
    let letters = setup.letters.iter().filter_map(|(name, letter)| {
        Some(place(grid.named(name)?).replace(']', &format!(":{}]", escaped(letter))))
    });
    let letters: String = letters.collect();
    text += &if letters.is_empty() { letters } else { format!("LB{letters}") };
    if let Some((target, _)) = rules.stake() {
        let region = if setup.region.is_empty() { grid.all } else { grid.all_named(&setup.region) };
        text += &list("TR", Points::only(target));
        text += &list("SQ", region & !Points::only(target));
        text += &list("XP", grid.all_named(&setup.plugs));
    }

    let mut record = Variations::default();
    record.add_line(&setup.moves, None);
    let is_solved = rules.stake().and(setup.variations.follow(start.turn, &[])).is_some();
    let tree = if is_solved { &setup.variations } else { &record };
    // The depth of the move with which each open variation starts.
    let mut open: Vec<usize> = Vec::new();
    for (at, branch) in tree.branches.iter().enumerate() {
        let mut later = tree.branches[at + 1..].iter().map(|later| later.depth);
        let is_last = later.clone().next().is_none_or(|next| next <= branch.depth);
        let mut has_sibling = later.find(|&depth| depth <= branch.depth) == Some(branch.depth);
        while let Some(depth) = open.pop_if(|depth| *depth >= branch.depth) {
            has_sibling |= depth == branch.depth;
            text += ")";
        }
        open.extend(has_sibling.then_some(branch.depth));
        text += if has_sibling { "\n(" } else { "" };
        let point = grid.named(&branch.name).map_or("[]".into(), place);
        let mark =
            branch.right.filter(|_| is_last).map(|right| if right { "TE[1]" } else { "BM[1]" });
        text += &format!(";{}{point}{}", colour(branch.depth), mark.unwrap_or(""));
        text += &comment(&branch.comment);
    }
    Ok(text + &")".repeat(open.len()) + ")\n")
}

fn comment(text: &str) -> String {
    match text.is_empty() {
        true => String::new(),
        false => format!("C[{}]", escaped(text)),
    }
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
