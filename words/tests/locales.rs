use fluent_syntax::ast::Entry;
use std::collections::BTreeSet;

fn message_ids(language: &str) -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    for file in std::fs::read_dir(format!("locales/{language}")).unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let resource = fluent_syntax::parser::parse(text.as_str())
            .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", path.display()));
        for entry in resource.body {
            if let Entry::Message(message) = entry {
                assert!(ids.insert(message.id.name.to_owned()), "twice: {}", message.id.name);
            }
        }
    }
    ids
}

#[test]
fn both_languages_have_every_message_once() {
    let (english, chinese) = (message_ids("en"), message_ids("zh"));
    let unmatched: Vec<_> = english.symmetric_difference(&chinese).collect();
    assert!(unmatched.is_empty(), "in one language only: {unmatched:?}");
}
