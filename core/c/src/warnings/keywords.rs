//! A misspelt keyword that leaves legal C: `defualt:` is a label, and `retrun(0);` a call.

use super::*;

pub fn check(context: &Context, node: &Node, item: &Node) -> Vec<Placed> {
    if node.kind == Kind::WhileStatement && node.token.is("switch") {
        let labels = node.last().children.iter().flat_map(|statement| {
            let labelled = |node: &&Node| is_case(node) || node.kind == Kind::LabeledStatement;
            std::iter::successors(Some(statement), |node| Some(node.last())).take_while(labelled)
        });
        let has_default = labels.clone().any(|label| label.token.is("default"));
        let labels = labels.filter(|label| !is_case(label) && context.is_typed(&label.token));
        return labels
            .filter_map(|label| misspelt_label(&label.token, has_default, item))
            .collect();
    }
    as_expression(node).and_then(|call| misspelt_call(context, call)).into_iter().collect()
}

fn misspelt_label(label: &Token, has_default: bool, item: &Node) -> Option<Placed> {
    let name = &*label.text;
    let number = name.strip_prefix("case").filter(|rest| rest.parse::<u64>().is_ok());
    let meant = match number {
        Some(number) => format!("case {number}"),
        None => crate::closest(name, ["default"].into_iter()).filter(|_| !has_default)?.into(),
    };
    let is_its_goto = |node: &Node| node.kind == Kind::GotoStatement && node.last().token.is(name);
    let fix = replace(label.span, &meant);
    (!item.descendants().any(is_its_goto))
        .then(|| warning(label.span, Warning::MisspeltLabel { name: name.into(), meant }, [fix]))
}

/// Only a function that the program neither declares nor defines is in doubt.
fn misspelt_call(context: &Context, call: &Node) -> Option<Placed> {
    let ((name, [_]), span) = (as_call(call)?, call.token.span) else { return None };
    let is_unknown = |notice: &Placed| matches!(&notice.fact, Notice::UnknownFunction { name: unknown } if unknown == name);
    context
        .program
        .notices
        .iter()
        .find(|notice| is_unknown(notice) && context.is_typed(&call.token))?;
    let found = crate::misspelling(name, span, ["return"].into_iter())?;
    let is_declared = context.source.match_indices(name).any(|(at, _)| {
        let before = context.source[..at].trim_end_matches([' ', '\t', '*']);
        ["void", "int"].iter().any(|ty| before.ends_with(ty))
    });
    let slip = Warning::MisspeltCall { name: name.into(), meant: "return".into() };
    (!is_declared).then(|| warning(span, slip, found.fixes))
}
