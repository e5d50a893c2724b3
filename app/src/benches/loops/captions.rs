//! The sentence for each step, and the question that "Your turn" asks about the next.

use super::lists::count_text;
use super::scene::{Scene, block_name};
use crate::frame::{Choice, Question};
use stepcheck_protocol::loops::{Binding, Ending, LoopClass, Node, Step};
use stepcheck_words::{grouped, say};

impl Scene<'_> {
    pub fn caption(&self) -> String {
        match self.own_path {
            Some([.., node]) => {
                say!(self.words, "loops-step-own", step = self.branch(&self.path(), node))
            }
            _ => self.describe(self.step),
        }
    }

    fn describe(&self, step: &Step) -> String {
        let (words, graph) = (self.words, self.graph);
        match step {
            Step::Blocks => say!(
                words,
                "loops-step-blocks",
                function = &graph.function[..],
                count = graph.blocks.len()
            ),
            Step::Loop(at) => {
                let each = &graph.loops[*at as usize];
                let header = each.blocks.map_or(0, |blocks| blocks.0);
                let latch = graph
                    .links
                    .iter()
                    .rfind(|link| link.is_back() && link.to == header)
                    .map_or(header, |link| link.from);
                say!(
                    words,
                    "loops-step-loop",
                    from = block_name(latch),
                    to = block_name(header),
                    class = words.say(&format!("loops-class-{}", each.class))
                )
            }
            Step::Candidates { rounds, count, .. } => say!(
                words,
                if graph.is_inner {
                    "loops-step-inner-candidates"
                } else {
                    "loops-step-candidates"
                },
                rounds = *rounds,
                count = count_text(*count),
                number = *count
            ),
            Step::Branch { node, .. } => self.branch(&self.record.path_to(node.id), node),
            Step::Stopped { frontier } => say!(
                words,
                "loops-step-stopped",
                tried = grouped(self.record.nodes.len() - 1),
                waiting = grouped(frontier)
            ),
            Step::Abstraction => {
                let dropped: Vec<_> = (0..)
                    .zip(&graph.blocks)
                    .filter(|(_, block)| !block.is_relevant)
                    .map(|(at, _)| block_name(at))
                    .collect();
                say!(
                    words,
                    "loops-step-abstraction",
                    count = dropped.len(),
                    blocks = dropped[..dropped.len().min(8)].join(", ")
                )
            }
            Step::Class(class) => {
                say!(
                    words,
                    "loops-step-class",
                    inputs = self.inputs_of(class.node),
                    count = class.count,
                    distinct = class.paths.len()
                )
            }
            Step::Pattern(pattern) => say!(
                words,
                "loops-step-pattern",
                kind = pattern.kind.to_string(),
                inputs = self.inputs_of(pattern.node)
            ),
            Step::NoPattern => words.say("loops-step-no-pattern"),
        }
    }

    /// The test that a node answers, as the user wrote it.
    fn test_of(&self, path: &[&Node]) -> &str {
        let branch = path.len().checked_sub(2).and_then(|parent| path[parent].blocks.last());
        branch
            .and_then(|&block| self.graph.blocks[block as usize].test.as_deref())
            .unwrap_or_default()
    }

    fn branch(&self, path: &[&Node], node: &Node) -> String {
        let words = self.words;
        let began =
            path.len().checked_sub(2).is_some_and(|parent| path[parent].rounds != node.rounds)
                && node.rounds > 0;
        let clashing: Vec<_> = Self::conditions(path)
            .into_iter()
            .filter(|part| part.1)
            .map(|part| format!("`{}`", part.0.text))
            .collect();
        let outcome = match (&node.ending, &node.example) {
            (Ending::Pruned(_), _) => {
                let (last, others) =
                    clashing.split_last().map_or(("", &[][..]), |(last, others)| (last, others));
                say!(
                    words,
                    "loops-branch-pruned",
                    others = others.join(", "),
                    count = others.len(),
                    last = last
                )
            }
            (_, None) => words.say("loops-branch-undecided"),
            (_, Some(example)) if node.repeats => say!(
                words,
                "loops-branch-repeats",
                values = Binding::list(example),
                count = example.len()
            ),
            (Ending::Leaves, _) if self.graph.is_inner => {
                say!(
                    words,
                    "loops-branch-leaves-inner",
                    entries = node.entries,
                    rounds = node.rounds
                )
            }
            (Ending::Leaves, _) => say!(words, "loops-branch-leaves", rounds = node.rounds),
            (Ending::Misses, _) => words.say("loops-branch-misses"),
            (Ending::AtBound(_), _) => {
                say!(words, "loops-branch-bound", times = self.graph.max_times)
            }
            _ if began && self.graph.is_inner => {
                say!(words, "loops-branch-round-inner", entry = node.entries, round = node.rounds)
            }
            _ if began => say!(words, "loops-branch-round", round = node.rounds),
            _ => words.say("loops-branch-goes-on"),
        };
        say!(
            words,
            "loops-step-branch",
            test = self.test_of(path),
            way = node.way.to_string(),
            outcome = outcome
        )
    }

    pub fn question(&self) -> Option<Question> {
        let (words, next) = (self.words, self.record.steps.get(self.position + 1)?);
        let yes_or_no = |truth: bool, [yes, no]: [&str; 2]| {
            vec![Choice::new(words.say(yes), truth), Choice::new(words.say(no), !truth)]
        };
        let (prompt, choices) = match next {
            Step::Loop(at) => {
                let each = &self.graph.loops[*at as usize];
                let choice = |class| {
                    Choice::new(words.say(&format!("loops-class-{class}")), class == each.class)
                };
                let choices =
                    [LoopClass::Simple, LoopClass::Concatenated, LoopClass::Nested].map(choice);
                (say!(words, "loops-ask-class", line = each.head.line(self.source)), choices.into())
            }
            Step::Branch { node, .. }
                if node.example.is_some() || matches!(node.ending, Ending::Pruned(_)) =>
            {
                let path = self.record.path_to(node.id);
                let parts: Vec<_> = path
                    .iter()
                    .flat_map(|node| &node.conditions)
                    .filter(|part| part.is_branch)
                    .map(|part| &part.text[..])
                    .collect();
                let prompt = say!(words, "loops-ask-feasible", condition = parts.join(" && "));
                (prompt, yes_or_no(node.example.is_some(), ["loops-feasible", "loops-infeasible"]))
            }
            Step::Pattern(_) | Step::NoPattern if self.step.stage() < 5 => (
                words.say("loops-ask-pattern"),
                yes_or_no(*next != Step::NoPattern, ["loops-yes", "loops-no"]),
            ),
            _ => return None,
        };
        Some(Question { prompt, choices, several: false, why: self.describe(next) })
    }
}
