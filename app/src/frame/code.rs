//! A line of C or of a formula, coloured as in the editor, with versions such as `#2` set small.

use yew::prelude::*;

const KEYWORDS: [&str; 7] = ["if", "else", "goto", "return", "assert", "assume", "overflow"];

#[derive(Properties, PartialEq)]
pub struct CodeProps {
    pub text: AttrValue,
}

#[component]
pub fn Code(CodeProps { text }: &CodeProps) -> Html {
    let token = |(class, text): (Option<&'static str>, &str)| match class {
        Some(class) => html! { <span {class}>{ text }</span> },
        None => text.into(),
    };
    tokens(text).into_iter().map(token).collect()
}

fn tokens(mut rest: &str) -> Vec<(Option<&'static str>, &str)> {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let is_word = in_word(first) || first == '#';
        let mut later = rest.char_indices().skip(1);
        let end = later.find(|&(_, letter)| letter == '#' || in_word(letter) != is_word);
        let token;
        (token, rest) = rest.split_at(end.map_or(rest.len(), |(end, _)| end));
        let class = match first {
            '#' => Some("code-version"),
            '0'..='9' => Some("code-literal"),
            _ => KEYWORDS.contains(&token).then_some("code-keyword"),
        };
        tokens.push((class, token));
    }
    tokens
}

#[test]
fn versions_numbers_and_keywords_are_told_apart() {
    let classed: Vec<_> = tokens("if (n1#12 < 3) iffy")
        .into_iter()
        .filter_map(|(class, text)| class.map(|_| text))
        .collect();
    assert_eq!(classed, ["if", "#12", "3"]);
}
