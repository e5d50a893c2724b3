//! Random programs. Their text is drawn from templates, in which `$name` stands for one of the
//! choices listed under that name.

pub mod bounded;
pub mod unbounded;
pub mod unset;

use fastrand::Rng;

/// Each name with its choices, separated by ` | `. Past the depth limit the first is taken.
type Grammar = [(&'static str, &'static str)];

const DEEPEST: u32 = 7;

fn expand(grammar: &Grammar, template: &str, rng: &mut Rng, depth: u32) -> String {
    let mut parts = template.split('$');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part
            .split_at(part.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(part.len()));
        let (_, choices) = grammar.iter().find(|rule| rule.0 == name).expect(name);
        let choices: Vec<&str> = choices.split(" | ").collect();
        let choice = choices[if depth < DEEPEST { rng.usize(..choices.len()) } else { 0 }];
        text += &expand(grammar, choice.trim(), rng, depth + 1);
        text += rest;
    }
    text
}
