//! A division of integers whose result goes into a `float` or a `double`, with its fraction lost.

use super::*;

pub fn check(context: &Context, node: &Node, item: &Node) -> Vec<Placed> {
    if node.children.is_empty() || !receives_float(context, node, item) {
        return Vec::new();
    }
    let mut found = Vec::new();
    // Each part, and whether a floating-point factor multiplies it.
    let mut parts = vec![(node.last(), false)];
    while let Some((part, is_scaled)) = parts.pop() {
        let part = part.unparenthesized();
        let is_integer = |operand| context.scalar_of(operand).is_some_and(|ty| ty.int().is_some());
        let of_integers = part.children.iter().all(is_integer);
        if is_operation(part, &["/"]) && of_integers {
            found.extend(division(context, part, is_scaled));
        } else if is_operation(part, &["+", "-", "*", "/"]) {
            // A share that is made a percentage is no count of whole things.
            let is_percentage =
                part.children.iter().any(|factor| factor.token.text.starts_with("100."));
            let scales = is_operation(part, &["*", "/"]) && !of_integers && !is_percentage;
            // `n / 10 * 10` rounds on purpose.
            if !rounds_down(context, part) {
                parts.extend(part.children.iter().map(|operand| (operand, is_scaled || scales)));
            }
        } else if part.kind == Kind::UnaryExpression && part.token.is("-") {
            parts.push((part.last(), is_scaled));
        }
    }
    found
}

/// Whether this node makes a floating-point number of its last child.
fn receives_float(context: &Context, node: &Node, item: &Node) -> bool {
    let has_division = || node.last().descendants().any(|part| is_operation(part, &["/"]));
    let is_float = |ty: Option<Scalar>| ty.is_some_and(Scalar::is_float);
    let program = context.program;
    match node.kind {
        Kind::AssignmentExpression => is_float(context.scalar_of(&node.children[0])),
        Kind::CastExpression => {
            let words = node.children[0].specifiers.iter().flat_map(|each| &each.words);
            node.children[0].children.len() == 1
                && words.into_iter().any(|word| matches!(&**word, "float" | "double"))
        }
        Kind::InitDeclarator if has_division() => {
            let var = program.vars.iter().find(|var| var.span == node.children[0].span);
            is_float(var.and_then(|var| program.types.scalar(var.ty)))
        }
        Kind::ReturnStatement if has_division() => {
            let function = program.functions.iter().find(|function| function.span == item.span);
            is_float(function.and_then(|function| function.returns))
        }
        _ => false,
    }
}

fn division(context: &Context, node: &Node, is_scaled: bool) -> Option<Placed> {
    let [left, right] = [&node.children[0], node.last()];
    let number = |operand: &Node| {
        let operand = operand.unparenthesized();
        operand.token.text.parse::<u64>().ok().filter(|_| operand.kind == Kind::Leaf)
    };
    let loses_fraction = match (number(left), number(right)) {
        (Some(left), Some(right)) => left.checked_rem(right).is_some_and(|rest| rest != 0),
        (Some(1), _) => true,
        (_, Some(1)) => false,
        // `eggs / 12 * 3.5` counts whole dozens.
        _ if is_scaled => false,
        (_, Some(2)) => !has_consecutive_factors(left),
        _ => true,
    };
    if !loses_fraction || !context.is_typed(&node.token) {
        return None;
    }
    // The cast binds to the first operand, and `%` takes no `double`.
    let mut spine = std::iter::successors(Some(left), |part| part.children.first())
        .take_while(|part| part.kind == Kind::BinaryExpression);
    let is_decimal = |operand: &&Node| {
        let text = context.text(operand);
        text.parse::<u64>().is_ok() && !text.starts_with('0')
    };
    let fix = match [left, right].into_iter().find(is_decimal) {
        Some(literal) => Some(insert(literal.span.end, ".0")),
        None if spine.any(|part| part.token.is("%")) => Some(insert(right.span.start, "(double)")),
        None => Some(insert(left.span.start, "(double)")),
    };
    Some(warning(node.span, Warning::IntegerDivision { code: context.quote(node.span) }, fix))
}

/// `n * (n + 1)` is even, so halving it loses nothing.
fn has_consecutive_factors(product: &Node) -> bool {
    let is_neighbour = |factor: &Node| {
        let factor = factor.unparenthesized();
        is_operation(factor, &["+", "-"]) && is_named(factor.last(), "1")
    };
    let product = product.unparenthesized();
    is_operation(product, &["*"]) && product.children.iter().any(is_neighbour)
}

fn rounds_down(context: &Context, product: &Node) -> bool {
    let is_undone = |quotient: &Node, factor: &Node| {
        let quotient = quotient.unparenthesized();
        is_operation(quotient, &["/"]) && context.text(quotient.last()) == context.text(factor)
    };
    let [left, right] = [&product.children[0], product.last()];
    product.token.is("*") && (is_undone(left, right) || is_undone(right, left))
}
