//! Tells an edit that replaces the user's text from one that only types on in it.
//!
//! The rule looks at plain JSON, so it also protects the fields of a bench that is added later.

use serde_json::Value;
use std::cell::Cell;

/// Taking back a move against the computer drops this many items of a list.
const FEW_ITEMS: usize = 2;

thread_local!(static ANNOUNCED: Cell<bool> = const { Cell::new(false) });

/// Makes the next edit count as a replacement, even if the new text is much like the old, as
/// when a file is opened again.
pub fn announce_replacement() {
    ANNOUNCED.set(true);
}

/// Whether `before` must be kept when it is edited into `after`.
pub fn replaces(before: &Value, after: &Value) -> bool {
    ANNOUNCED.take() || loses(before, after)
}

fn loses(before: &Value, after: &Value) -> bool {
    match before {
        Value::String(text) => loses_text(text, after.as_str().unwrap_or_default()),
        Value::Array(items) => {
            items.len() > after.as_array().map_or(0, Vec::len) + FEW_ITEMS
                || items.iter().enumerate().any(|(index, item)| loses(item, &after[index]))
        }
        Value::Object(fields) => fields.iter().any(|(name, field)| loses(field, &after[name])),
        _ => false,
    }
}

/// Most of the text has gone at once, or a part has given way to other text.
fn loses_text(before: &str, after: &str) -> bool {
    let (removed, inserted) = difference(before, after);
    let letters = |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).count();
    let is_made_of = |text: &str, others: &str| {
        text.chars().all(|letter| letter.is_ascii_lowercase() || others.contains(letter))
    };
    // Such as `depth-first`, `lp64` or `a1`.
    let is_option = is_made_of(before, "-0123456789");
    // An input method turns `xun huan` into `循环`.
    let is_composed = is_made_of(removed, " '") && !inserted.is_ascii();
    let is_large = 2 * letters(removed) > letters(before) || letters(inserted) > 1;
    letters(removed) > 1 && is_large && !is_option && !is_composed
}

/// What is left of each text without the start and the end that they share.
fn difference<'a>(one: &'a str, other: &'a str) -> (&'a str, &'a str) {
    fn shared_bytes(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(one, other)| one == other).map(|(letter, _)| letter.len_utf8()).sum()
    }
    let start = shared_bytes(one.chars().zip(other.chars()));
    let (one, other) = (&one[start..], &other[start..]);
    let end = shared_bytes(one.chars().rev().zip(other.chars().rev()));
    (&one[..one.len() - end], &other[..other.len() - end])
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    const PROGRAM: &str = "int main(void) {\n  int 个数 = 3;\n  while (个数) 个数--;\n}\n";

    #[test]
    fn typing_and_choosing_replace_nothing() {
        for (before, after) in [
            (json!(PROGRAM), json!(PROGRAM.replace('3', "34"))),
            (json!(PROGRAM), json!(PROGRAM.replace('3', ""))),
            (json!(PROGRAM), json!(PROGRAM.replace("  int 个数 = 3;\n", ""))),
            (json!("// si xun huan"), json!("// 死循环")),
            (json!({ "order": "depth-first" }), json!({ "order": "breadth-first" })),
            (json!({ "moves": ["a1", "b2", "c3"] }), json!({ "moves": ["a1"] })),
        ] {
            assert!(!replaces(&before, &after), "{before} to {after}");
        }
    }

    #[test]
    fn pasting_over_and_clearing_do() {
        for (before, after) in [
            (json!(PROGRAM), json!("x")),
            (json!(PROGRAM), json!(PROGRAM.replace("while (个数)", "for (;;)"))),
            (json!({ "headers": [{ "text": "int n;" }] }), json!({ "headers": [] })),
            (json!({ "position": "X.O/.O./..X" }), json!({ "position": "" })),
            (json!({ "moves": ["a1", "b2", "c3"] }), json!({})),
        ] {
            assert!(replaces(&before, &after), "{before} to {after}");
        }
    }

    #[test]
    fn an_announcement_holds_for_one_edit() {
        announce_replacement();
        assert!(replaces(&json!("int a;"), &json!("int b;")));
        assert!(!replaces(&json!("int b;"), &json!("int c;")));
    }
}
