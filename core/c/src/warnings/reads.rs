//! `scanf("%c", …)` after a read of a number or a word, which gets the Enter that was left behind.
//!
//! The statements are followed in order, noting whether white space is surely waiting. A loop's
//! body is followed twice, since its end leads back to its start.

use super::*;
use crate::format::scan_directives;
use crate::ir::Conversion;

pub fn check(context: &Context, body: &[&Node]) -> Vec<Placed> {
    let nodes = || body.iter().flat_map(|statement| statement.descendants());
    if !nodes().any(|node| is_literal(node, TokenKind::Text) && node.token.text.starts_with("\"%c"))
    {
        return Vec::new();
    }
    let mut reader = Reader { context, nodes: nodes().collect(), found: Vec::new(), loops: 0 };
    body.iter().fold(false, |is_waiting, statement| reader.follow(statement, is_waiting));
    reader.found
}

struct Reader<'a> {
    context: &'a Context<'a>,
    nodes: Vec<&'a Node>,
    found: Vec<Placed>,
    /// How many loops are being followed, one within another.
    loops: usize,
}

impl Reader<'_> {
    /// Whether white space is waiting after `node`, given whether it `is_waiting` before.
    fn follow(&mut self, node: &Node, is_waiting: bool) -> bool {
        /// Each doubles the work.
        const MOST_LOOPS: usize = 6;
        let in_order = |this: &mut Self, is_waiting| {
            node.children
                .iter()
                .fold(is_waiting, |is_waiting, child| this.follow(child, is_waiting))
        };
        match node.kind {
            Kind::IfStatement => {
                let tested = self.follow(&node.children[0], is_waiting);
                let mut after = node.children.len() > 2 || tested;
                for branch in &node.children[1..] {
                    after &=
                        self.follow(branch, tested) || !switches::may_go_on(self.context, branch);
                }
                after
            }
            Kind::WhileStatement if node.token.is("switch") => {
                let tested = self.follow(&node.children[0], is_waiting);
                let (mut now, mut after) = (tested, true);
                for statement in &node.last().children {
                    now = self.follow(statement, if is_case(statement) { tested } else { now });
                    after &= now || statement.kind != Kind::BreakStatement;
                }
                after && now
            }
            _ if is_loop(node) && self.loops < MOST_LOOPS => {
                self.loops += 1;
                let after = in_order(self, is_waiting);
                if after && !is_waiting {
                    in_order(self, after);
                }
                self.loops -= 1;
                after
            }
            Kind::CallExpression => {
                let is_waiting = in_order(self, is_waiting);
                match as_call(node) {
                    Some(("scanf" | "scanf_s", [format, targets @ ..])) => {
                        self.scan(format, targets, is_waiting)
                    }
                    // On Linux `fflush(stdin)` discards nothing.
                    Some(("printf" | "puts" | "putchar" | "fflush", _)) => is_waiting,
                    _ => false,
                }
            }
            _ => in_order(self, is_waiting),
        }
    }

    fn scan(&mut self, format: &Node, targets: &[Node], is_waiting: bool) -> bool {
        let Some(text) = crate::lower::literal_text(format, self.context.program.encoding) else {
            return false;
        };
        let directives = scan_directives(&text, &self.context.program.types);
        let leaves_space = |conversion: &Conversion| {
            matches!(
                conversion,
                Conversion::Int { .. } | Conversion::Float { .. } | Conversion::Word
            )
        };
        if is_waiting
            && self.context.text(format).starts_with("\"%c")
            && !self.expects_space(targets.first())
        {
            let fix = insert(format.span.start + 1, " ");
            self.found.push(warning(format.span, Warning::CharacterAfterNumber, [fix]));
        }
        match directives.last().map(|last| &last.conversion) {
            // After `" %c"`, as after a number, the Enter is still to be read.
            Some(Conversion::Chars) => text == b" %c",
            last => last.is_some_and(leaves_space),
        }
    }

    /// The program throws the character away, or compares it with white space.
    fn expects_space(&self, target: Option<&Node>) -> bool {
        let Some(target) = target else { return true };
        let Some(place) = as_address(target) else { return false };
        let is_place = |node: &Node| self.context.text(node) == self.context.text(place);
        let is_space =
            |node: &Node| ["'\\n'", "' '", "10"].iter().any(|space| is_named(node, space));
        let is_compared = self.nodes.iter().any(|node| {
            (is_operation(node, &["==", "!="]) && node.children.iter().any(is_place)
                || is_case(node))
                && node.children.iter().any(|child| is_space(child.unparenthesized()))
        });
        // What comes next is another read into the same place, or nothing at all.
        let later = self.nodes.iter().filter(|node| node.span.start >= target.span.end);
        let next =
            later.into_iter().find(|node| is_place(node) || as_address(node).is_some_and(is_place));
        is_compared || place.name().is_some() && next.is_none_or(|next| as_address(next).is_some())
    }
}
