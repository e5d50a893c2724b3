//! What a file says in words: who is to play, and whether a line is right.

use super::syntax::Node;
use crate::Side;

/// Each is looked for at the start of a word.
const WRONG: &str = "wrong|incorrect|not correct|fail|mistake|the correct move is|the right move is|\
    失败|失敗|错误|錯誤|不正|正解是|正解在|오답|실패";
const RIGHT: &str = "correct|succe|solved|well done|good!|good job|正解|正确|正確|成功|정답";
const NAMES: [&str; 2] = ["black |b |黑|黑棋|黑方|黒|흑", "white |w |白|白棋|白方|백"];
/// What follows the name of the side to play, the plainest first.
const TURNS: [&str; 2] = ["to |first|turn|先|番|선", "plays|moves|move|走|行"];

fn text(node: &Node, properties: &[&'static str]) -> String {
    properties.iter().flat_map(|name| node.values(name)).collect::<Vec<_>>().join(". ")
}

/// Where the first of the phrases stands. They have `|` between.
fn find(text: &str, phrases: &str) -> Option<usize> {
    let starts_word = |&at: &usize| {
        !text[at..].starts_with(|it: char| it.is_ascii())
            || !text[..at].ends_with(|it: char| it.is_ascii_alphanumeric())
    };
    let places = phrases.split('|').flat_map(|phrase| text.match_indices(phrase));
    places.map(|(at, _)| at).filter(starts_word).min()
}

/// The side that a comment or a title such as "White to live" puts on move.
pub fn to_play(node: &Node) -> Option<Side> {
    let text = text(node, &["C", "N", "GN"]).to_lowercase().replace("'s ", " ").replace("’s ", " ");
    TURNS.iter().find_map(|turns| {
        let place = |side: Side| {
            let names = NAMES[side as usize].split('|');
            let phrases =
                names.flat_map(|name| turns.split('|').map(move |it| [name, it].concat()));
            Some((phrases.filter_map(|phrase| find(&text, &phrase)).min()?, side))
        };
        Side::BOTH.into_iter().filter_map(place).min().map(|(_, side)| side)
    })
}

/// Whether a node calls its line right for the `solver`. The first word of that kind decides.
pub fn mark(node: &Node, solver: Side) -> Option<bool> {
    let text = text(node, &["C", "N"]);
    let lower = text.to_lowercase();
    // In the midst of a sentence, "right" is more often a side of the board.
    let begins_right = lower.split(['.', '!', ',', '\n']).next() == Some("right");
    if text.contains("RIGHT") || begins_right || node.has_any(&["TE"]) {
        return Some(true);
    } else if node.has_any(&["BM", "WV"]) {
        return Some(false);
    }
    let said =
        [(WRONG, false), (RIGHT, true)].map(|(words, right)| Some((find(&lower, words)?, right)));
    let (at, right) = said.into_iter().flatten().min()?;
    // "White fails" is Black's success.
    let mut others = NAMES[solver.other() as usize].split('|').filter(|name| name.len() > 2);
    Some(right != others.any(|name| lower[..at].ends_with(name)))
}
