//! Puts typed facts into English or Chinese, from the Fluent files in `locales`.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use serde_json::Value;
use stepcheck_protocol::c::Files;
use stepcheck_protocol::course::{Mark, Text};
use stepcheck_protocol::{Fact, FactParts};

pub use fluent_bundle::FluentValue;

/// Words a message with named arguments: `say!(words, "step-of", step = 3, steps = 9)`.
#[macro_export]
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.say_with($id, &[$((stringify!($name), $crate::FluentValue::from($value))),*])
    };
}

pub mod games;
pub mod life;
pub mod programs;
pub mod sat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "zh")]
    Chinese,
}

impl Language {
    /// The language for a tag such as `zh-CN` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Self {
        if tag.starts_with("zh") { Self::Chinese } else { Self::English }
    }
}

pub struct Words {
    language: Language,
    bundle: FluentBundle<FluentResource>,
    /// If there are any, `$line` is a line of their joined text.
    files: Files,
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.language == other.language
    }
}

impl Words {
    /// `messages` is the language's Fluent files, joined.
    pub fn new(language: Language, messages: String) -> Self {
        let locale = language.to_string().parse().expect("language tags are well formed");
        let mut bundle = FluentBundle::new(vec![locale]);
        // Isolation marks would end up in inputs that students copy.
        bundle.set_use_isolating(false);
        // The tests reject a file with errors.
        let resource = FluentResource::try_new(messages).unwrap_or_else(|(partial, _)| partial);
        bundle.add_resource_overriding(resource);
        Self { language, bundle, files: Files::default() }
    }

    #[cfg(feature = "embedded")]
    pub fn embedded(language: Language) -> Self {
        static LOCALES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/locales");
        let folder = LOCALES.get_dir(language.to_string()).expect("every language has a folder");
        let files: Vec<&str> = folder.files().filter_map(|file| file.contents_utf8()).collect();
        Self::new(language, files.join("\n"))
    }

    /// Words that give each line its number in its own file, and name the file if there are several.
    pub fn about(self, files: Files) -> Self {
        Self { files, ..self }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }

    pub fn say(&self, id: &str) -> String {
        self.say_with(id, &[])
    }

    /// A missing message shows as `⟦id⟧`, which the browser tests look for.
    pub fn say_with(&self, id: &str, arguments: &[(&str, FluentValue)]) -> String {
        const GAP: &str = "\u{fffc}";
        let place = arguments.iter().find_map(|argument| match argument {
            ("line", FluentValue::Number(line)) => self.files.locate(line.value as u32),
            _ => None,
        });
        let Some((file, line)) = place else { return self.format(id, arguments) };
        // The message is worded around a gap, into which each language fits the file's name.
        let others = arguments.iter().filter(|argument| argument.0 != "line").cloned();
        let mut text = self.format(id, &others.chain([("line", GAP.into())]).collect::<Vec<_>>());
        if self.files.list.len() > 1 {
            let place = [("line", GAP.into()), ("file", file.name.as_str().into())];
            text =
                text.replace(&self.format("cli-line", &place), &self.format("cli-line-of", &place));
        }
        text.replace(GAP, &line.to_string())
    }

    fn format(&self, id: &str, arguments: &[(&str, FluentValue)]) -> String {
        let Some(pattern) = self.bundle.get_message(id).and_then(|message| message.value()) else {
            return format!("⟦{id}⟧");
        };
        let arguments: FluentArgs = arguments.iter().cloned().collect();
        self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
    }

    /// Words a fact; see [`Fact`] for how its message and arguments are named.
    pub fn fact<F: Fact>(&self, fact: &F) -> String {
        self.say_parts(fact.parts(), &[])
    }

    /// A mark, and after it the fault that it names, if any.
    pub fn mark(&self, mark: &Mark) -> String {
        match mark {
            Mark::Faults { fault, .. } => format!("{} {}", self.fact(mark), self.fact(fault)),
            _ => self.fact(mark),
        }
    }

    fn say_parts(&self, (topic, value): FactParts, more: &[(&str, FluentValue)]) -> String {
        let (variant, fields) = match value {
            Value::Object(tagged) => tagged.into_iter().next().unwrap_or_default(),
            unit => (plain(&unit), Value::Null),
        };
        let fields = fields.as_object().into_iter().flatten();
        let arguments: Vec<_> = fields
            .map(|(name, value)| (name.as_str(), argument(value)))
            .chain(more.iter().cloned())
            .collect();
        self.say_with(&message_id(topic, &variant), &arguments)
    }

    pub fn text<'a>(&self, text: &'a Text) -> &'a str {
        match (text, self.language) {
            (Text::Plain(text), _)
            | (Text::Bilingual { en: text, .. }, Language::English)
            | (Text::Bilingual { zh: text, .. }, Language::Chinese) => text,
        }
    }

    /// The messages that some variant of `F` needs and this language lacks.
    pub fn missing<F: Fact>(&self) -> Vec<String> {
        let ids = F::VARIANTS.iter().map(|variant| message_id(F::TOPIC, variant));
        ids.filter(|id| !self.has(id)).collect()
    }
}

/// A count's decimal digits in groups of three, as in 73,755.
pub fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

fn message_id(topic: &str, variant: &str) -> String {
    format!("{topic}-{}", heck::AsKebabCase(variant))
}

fn argument(value: &Value) -> FluentValue<'static> {
    // Fluent's numbers are floats; those that they would round are passed as text.
    match value.as_f64().filter(|number| number.abs() < 1e15) {
        Some(number) => number.into(),
        None => plain(value).into(),
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Null => "none".into(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(serde::Serialize, strum::VariantNames)]
    enum Finding {
        AllWell,
        TooMany { count: u64, names: Vec<String> },
    }

    impl Fact for Finding {
        const TOPIC: &'static str = "test";
    }

    #[test]
    fn a_fact_finds_its_message_and_arguments() {
        let messages =
            "test-too-many = { $count ->\n [one] One\n *[other] { $count }\n }: { $names }";
        let words = Words::new(Language::English, messages.into());
        let fact = |count| Finding::TooMany { count, names: vec!["a".into(), "b".into()] };
        assert_eq!(words.fact(&fact(1)), "One: a, b");
        assert_eq!(words.fact(&fact(u64::MAX)), "18446744073709551615: a, b");
        assert_eq!(words.fact(&Finding::AllWell), "⟦test-all-well⟧");
        assert_eq!(words.missing::<Finding>(), ["test-all-well"]);
    }

    #[test]
    fn digits_are_grouped_from_the_right() {
        assert_eq!([7, 765, 5478, 24318165].map(grouped), ["7", "765", "5,478", "24,318,165"]);
    }
}
