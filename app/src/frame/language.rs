//! The current language's messages and glossary, as context for every component.

use std::rc::Rc;
use stepcheck_words::Words;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Language {
    pub words: Rc<Words>,
    /// Each term of art as (id, name), the longest name first. Its meaning is `term-ID-means`.
    pub terms: Rc<[(String, String)]>,
}

impl Language {
    pub fn new(language: stepcheck_words::Language, messages: &str) -> Self {
        let words = Words::new(language, messages.to_owned());
        let mut terms: Vec<(String, String)> = messages
            .lines()
            .filter_map(|line| line.strip_prefix("term-")?.split_once("-means ="))
            .map(|(id, _)| (id.to_owned(), words.say(&format!("term-{id}"))))
            .collect();
        terms.sort_by_key(|(_, name)| std::cmp::Reverse(name.len()));
        Self { words: Rc::new(words), terms: terms.into() }
    }
}

#[hook]
pub fn use_words() -> Rc<Words> {
    use_context::<Language>().expect("the shell provides the language").words
}
