//! The names and formulas that are offered, in each game's own words.

use stepcheck_board::Game;

pub fn players(game: Game) -> [&'static str; 2] {
    if game == Game::Go { ["Black", "White"] } else { ["X", "O"] }
}

pub fn names(game: Game) -> Vec<String> {
    let owned = ["win", "turn"]
        .into_iter()
        .flat_map(|name| players(game).map(|player| format!("{player}.{name}")));
    let others = ["win", "lose", "draw", "over", "margin", "black(a1)", "white(a1)", "empty(a1)"];
    others.map(String::from).into_iter().chain(owned).collect()
}

pub fn examples(game: Game) -> [String; 6] {
    let [first, second] = players(game);
    [
        format!("<<{first}>> F win"),
        format!("<<{second}>> F win"),
        format!("<<{first}>> G not lose"),
        format!("<<{second}>> G not lose"),
        format!("<<{first}, {second}>> F draw"),
        "AF over".into(),
    ]
}

/// One of the examples, reworded for a game. The user's own formula stays as it was typed.
pub fn reworded(formula: &str, game: Game) -> String {
    let mut pairs = [Game::Mnk, Game::Go]
        .into_iter()
        .flat_map(|any| examples(any).into_iter().zip(examples(game)));
    pairs.find(|(old, _)| old == formula).map_or_else(|| formula.into(), |(_, new)| new)
}
