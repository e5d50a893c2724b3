//! A `case` that runs on into the next for want of a `break`.
//!
//! Falling through is also a technique. It counts as a slip if no comment owns up to it, and either
//! most other cases do stop, or the two cases are plainly alternatives: both print, say.

use super::*;
use crate::ir::ExitKind;
use crate::syntax::Role;

/// Labels that stand together, and the statements after them.
struct Case<'a> {
    labels: Vec<&'a Node>,
    statements: Vec<&'a Node>,
}

pub fn check(context: &Context, node: &Node) -> Vec<Placed> {
    if node.kind != Kind::WhileStatement || !node.token.is("switch") {
        return Vec::new();
    }
    let cases = cases_of(node.last());
    let falls = |case: &Case| case.statements.iter().all(|statement| may_go_on(context, statement));
    let falling: Vec<_> = cases.windows(2).filter(|pair| falls(&pair[0])).collect();
    let stopping = cases.len().saturating_sub(1 + falling.len());
    // Each stage of `case 3: … case 2: … case 1: …` is meant to lead to the next.
    let numbers: Vec<i64> = cases
        .iter()
        .filter_map(|case| context.text(case.labels[0].children[0].unparenthesized()).parse().ok())
        .collect();
    let counts_down = stopping == 0 && numbers.len() > 1 && numbers.is_sorted_by(|a, b| a > b);
    let warn = |pair: &&[Case]| {
        let (case, next) = (&pair[0], &pair[1]);
        let (label, last) = (case.labels.last()?, case.statements.last()?);
        let span = Span { start: label.span.start, end: next.labels[0].span.start };
        let are_alternatives = !counts_down && are_alternatives(context, case, next);
        let has_effect =
            next.statements.first().is_some_and(|first| first.kind != Kind::BreakStatement);
        let is_slip = (are_alternatives || stopping > falling.len())
            && has_effect
            && context.is_typed(&label.token)
            && !owns_up(span.text(context.source));
        let names = [label, next.labels[0]].map(|label| context.quote(head_of(label)));
        let [label_text, next] = names;
        let gap = match last.token.starts_line {
            true => format!("\n{}", context.indent(last.span)),
            false => " ".into(),
        };
        let fix = are_alternatives.then(|| insert(last.span.end, &format!("{gap}break;")));
        is_slip.then(|| {
            warning(head_of(label), Warning::MissingBreak { label: label_text, next }, fix)
        })
    };
    falling.iter().filter_map(warn).collect()
}

fn cases_of(body: &Node) -> Vec<Case<'_>> {
    let mut cases: Vec<Case> = Vec::new();
    for mut statement in &body.children {
        while is_case(statement) {
            match cases.last_mut().filter(|case| case.statements.is_empty()) {
                Some(case) => case.labels.push(statement),
                None => cases.push(Case { labels: vec![statement], statements: Vec::new() }),
            }
            statement = statement.last();
        }
        let is_empty = statement.kind == Kind::ExpressionStatement && statement.children.is_empty();
        if let Some(case) = cases.last_mut().filter(|_| !is_empty) {
            case.statements.push(statement);
        }
    }
    cases
}

/// `case 1` or `default`.
fn head_of(label: &Node) -> Span {
    label.token.span.cover(label.children[0].unparenthesized().span)
}

fn owns_up(text: &str) -> bool {
    const SIGNS: &str = "fallthr fallsthr fallingthr fallinto fallsinto nobreak intentional \
        deliberate onpurpose 穿透 贯穿 直落 故意 不加break 不写break 没有break 不需要break";
    let letters: String = text.to_lowercase().matches(char::is_alphabetic).collect();
    SIGNS.split(' ').any(|sign| letters.contains(sign))
}

/// Whether the next statement surely can be reached from this one.
pub fn may_go_on(context: &Context, statement: &Node) -> bool {
    use Kind::*;
    let goes_on = |inner| may_go_on(context, inner);
    let breaks = || statement.descendants().any(|node| node.kind == BreakStatement);
    match statement.kind {
        BreakStatement | ContinueStatement | ReturnStatement | GotoStatement => false,
        CompoundStatement => statement.children.iter().all(goes_on),
        LabeledStatement | ElseClause => goes_on(statement.last()),
        IfStatement => statement.children.len() == 2 || statement.children[1..].iter().any(goes_on),
        DoStatement => breaks() || goes_on(&statement.children[0]),
        WhileStatement if statement.token.is("switch") => breaks(),
        WhileStatement | ForStatement => {
            let is_endless = |test: &Node| {
                is_literal(test, TokenKind::Number) || is_named(test.unparenthesized(), "true")
            };
            breaks() || !statement.child(Role::Condition).is_none_or(is_endless)
        }
        _ => as_expression(statement).and_then(as_call).is_none_or(|call| returns(context, call)),
    }
}

fn returns(context: &Context, (name, args): (&str, &[Node])) -> bool {
    let is_return = |exit: ExitKind| matches!(exit, ExitKind::Return(_));
    let mut own = context.program.functions.iter().filter(|function| &*function.name == name);
    match (name, args) {
        ("exit" | "_Exit" | "abort" | "reach_error" | "__builtin_unreachable", _) => false,
        ("assert", [claim]) => !is_named(claim, "0") && !is_named(claim, "false"),
        _ => own.all(|function| function.blocks.iter().any(|block| is_return(block.exit.kind))),
    }
}

/// Both call the same function, or the second undoes or contradicts what the first assigns.
fn are_alternatives<'a>(context: &Context, case: &Case<'a>, next: &Case<'a>) -> bool {
    let deeds = |case: &Case<'a>| {
        let flat = case.statements.iter().flat_map(|&statement| match statement.kind {
            Kind::CompoundStatement => &statement.children[..],
            _ => std::slice::from_ref(statement),
        });
        flat.filter_map(as_expression).collect::<Vec<_>>()
    };
    let Some(&first) = deeds(case).last() else { return false };
    deeds(next).into_iter().take(8).any(|second| match (target_of(first), target_of(second)) {
        (Some(one), Some(other)) if context.text(one) == context.text(other) => {
            let rereads =
                second.last().descendants().any(|node| context.text(node) == context.text(one));
            let signs = [first, second].map(|change| change.token.text.chars().next());
            if second.token.is("=") {
                !rereads
            } else {
                signs[0] != signs[1] && !first.token.is("=")
            }
        }
        _ => as_call(first).zip(as_call(second)).is_some_and(|(one, other)| one.0 == other.0),
    })
}
