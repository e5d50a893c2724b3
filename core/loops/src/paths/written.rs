//! A test as the user wrote it, or its opposite in the plainest form that is surely right.

const OPPOSITES: [(&str, &str); 6] =
    [("==", "!="), ("!=", "=="), ("<=", ">"), (">=", "<"), ("<", ">="), (">", "<=")];

/// Unless the operands are `ordered`, as floats are not, `!(a < b)` is not `a >= b`.
pub fn negated(test: &str, ordered: bool) -> String {
    let is_name = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let flipped =
        only_comparison(test).filter(|(_, (symbol, _))| ordered || matches!(*symbol, "==" | "!="));
    match (flipped, test.strip_prefix('!')) {
        (Some((at, (symbol, opposite))), _) => {
            format!("{}{opposite}{}", &test[..at], &test[at + symbol.len()..])
        }
        (_, Some(name)) if is_name(name) => name.into(),
        _ if is_name(test) => format!("!{test}"),
        _ => format!("!({test})"),
    }
}

/// Where the comparison stands, if it is the only operator outside brackets that binds so loosely.
fn only_comparison(test: &str) -> Option<(usize, (&'static str, &'static str))> {
    let (mut found, mut depth, mut skip_to) = (Vec::new(), 0, 0);
    for (at, letter) in test.char_indices() {
        let rest = &test[at..];
        match letter {
            _ if at < skip_to => {}
            '\'' | '"' => skip_to = at + literal_length(rest, letter)?,
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ if depth > 0 => {}
            _ if ["->", "<<", ">>"].iter().any(|pair| rest.starts_with(pair)) => skip_to = at + 2,
            _ => match OPPOSITES.into_iter().find(|(symbol, _)| rest.starts_with(symbol)) {
                Some(pair) => {
                    found.push((at, pair));
                    skip_to = at + pair.0.len();
                }
                None if "&|^?=,".contains(letter) => return None,
                None => {}
            },
        }
    }
    found.pop().filter(|_| found.is_empty())
}

/// Of the character or string literal that starts `text`, quotes included.
fn literal_length(text: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    let closes = |&(_, letter): &(usize, char)| {
        let closes = letter == quote && !escaped;
        escaped = letter == '\\' && !escaped;
        closes
    };
    text.char_indices().skip(1).find(closes).map(|(at, _)| at + 1)
}

#[test]
fn only_a_lone_comparison_is_flipped() {
    let cases = [
        ("n > 0", "n <= 0"),
        ("p->x << 1 <= a[i < j]", "p->x << 1 > a[i < j]"),
        ("(c = getchar()) != '<'", "(c = getchar()) == '<'"),
        ("x & 1 == 0", "!(x & 1 == 0)"),
        ("a < b < c", "!(a < b < c)"),
        ("!done", "done"),
        ("n", "!n"),
    ];
    for (test, opposite) in cases {
        assert_eq!(negated(test, true), opposite);
    }
    assert_eq!(negated("x < 1.0", false), "!(x < 1.0)");
}
