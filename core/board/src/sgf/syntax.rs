//! The tree of an SGF file, read as leniently as editors write it, and without recursion.
//!
//! ```text
//! tree = "(" node+ tree* ")"      node = ";" property*      property = NAME ("[" value "]")+
//! ```

use crate::SetupError;

/// Nodes refer to each other by their index, which is their order in the text.
#[derive(Default)]
pub struct Node {
    properties: Vec<(String, String)>,
    pub children: Vec<usize>,
}

impl Node {
    pub fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let named = self.properties.iter().filter(move |(other, _)| other == name);
        named.map(|(_, value)| value.trim())
    }

    /// The first value of the property, unless it is blank.
    pub fn get(&self, name: &'static str) -> Option<&str> {
        self.values(name).find(|value| !value.is_empty())
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        self.properties.iter().any(|(name, _)| names.contains(&name.as_str()))
    }
}

pub struct Tree {
    /// Node 0 stands for the file, and its children are the roots of the games.
    pub nodes: Vec<Node>,
    /// A game has text that is no part of the syntax.
    has_stray_text: bool,
}

pub fn parse(text: &str) -> Result<Tree, SetupError> {
    let mut tree = Tree { nodes: vec![Node::default()], has_stray_text: false };
    // The node from which each open bracket branches, and the latest node.
    let (mut forks, mut latest) = (Vec::new(), 0);
    let (mut name, mut follows_value, mut letters) = (String::new(), false, text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            // Mail headers and the like may stand around the games, with brackets of their own.
            '(' if !forks.is_empty() || starts_game(letters.as_str()) => forks.push(latest),
            _ if forks.is_empty() => {}
            ')' => latest = forks.pop().unwrap_or(0),
            ';' => latest = tree.add(latest),
            '[' => {
                if forks.last() == Some(&latest) {
                    latest = tree.add(latest);
                }
                let value = value(&mut letters).ok_or(SetupError::SgfCutShort)?;
                tree.nodes[latest].properties.push((name.clone(), value));
                follows_value = true;
            }
            'A'..='Z' if std::mem::take(&mut follows_value) => name = letter.into(),
            'A'..='Z' => name.push(letter),
            // Old files spell `AB` as `AddBlack`.
            _ if letter.is_ascii_lowercase() || letter.is_whitespace() => {}
            // The `[` of a terminal's colour code would swallow the stone that follows it.
            _ if letter.is_control() => return Err(not_sgf(&letter.escape_debug().to_string())),
            _ => tree.has_stray_text = true,
        }
        if matches!(letter, '(' | ')' | ';') {
            name.clear();
        }
    }
    match (forks.is_empty(), tree.nodes.len()) {
        (false, _) => Err(SetupError::SgfCutShort),
        (_, 1) if text.trim().is_empty() => Err(SetupError::EmptySgf),
        (_, 1) => Err(not_sgf(&text.trim().chars().take(20).collect::<String>())),
        _ => Ok(tree),
    }
}

pub fn not_sgf(detail: &str) -> SetupError {
    SetupError::NotSgf { detail: detail.into() }
}

impl Tree {
    fn add(&mut self, parent: usize) -> usize {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        self.nodes[parent].children.push(index);
        index
    }
}

/// Whether a node follows, with or without its `;`.
fn starts_game(text: &str) -> bool {
    let text = text.trim_start();
    let name = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    text.starts_with(';') || name.len() < text.len() && name.starts_with('[')
}

/// Reads up to the closing `]`. A backslash escapes the next letter, or hides a line break.
fn value(letters: &mut std::str::Chars) -> Option<String> {
    let mut value = String::new();
    loop {
        match letters.next()? {
            ']' => return Some(value),
            '\\' => {
                value.extend(letters.find(|&letter| letter != '\r').filter(|&next| next != '\n'))
            }
            '\r' => {}
            letter => value.push(letter),
        }
    }
}

/// The name of the encoding that a file declares. Read byte by byte, any file shows it.
pub fn charset(text: &str) -> Option<&str> {
    text.match_indices("CA").find_map(|(at, _)| {
        let is_property = text[..at].trim_end().ends_with(['(', ';', ']']);
        let value = text[at + 2..].trim_start().strip_prefix('[').filter(|_| is_property)?;
        Some(value.split_once(']')?.0)
    })
}

/// How many `[values]` a file has; `None` if there is stray text between them.
pub fn count_values(text: &str) -> Option<usize> {
    let tree = parse(text).ok().filter(|tree| !tree.has_stray_text)?;
    Some(tree.nodes.iter().map(|node| node.properties.len()).sum())
}
