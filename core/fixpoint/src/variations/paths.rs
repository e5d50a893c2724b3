//! Path formulas on a graph of a few states, by the tableau of Clarke, Grumberg and Hamaguchi.
//!
//! A node of the tableau is a state with a guess, for each tense in the formula, of whether it
//! holds from the next state on. An edge must bear the guesses out, and a fair path may not put
//! off an "eventually" for ever.

use stepcheck_protocol::fixpoint::{Formula, NodeId, Operator, Stop, Tense};

const MOST_TENSES: usize = 6;

#[derive(Clone, Copy)]
struct Node {
    state: usize,
    /// One bit for each tense.
    guesses: usize,
}

struct Tableau<'a> {
    formula: &'a Formula,
    /// The set of each state sub-formula.
    values: &'a [Option<u8>],
    tenses: Vec<(NodeId, Tense)>,
}

impl Tableau<'_> {
    fn set(&self, id: NodeId) -> Option<u8> {
        *self.values.get(id.index())?
    }

    fn collect_tenses(&mut self, id: NodeId) {
        if self.set(id).is_none() {
            if let Operator::Tense(tense) = self.formula[id].operator {
                self.tenses.push((id, tense));
            }
            self.formula[id].operands.iter().for_each(|&operand| self.collect_tenses(operand));
        }
    }

    fn holds(&self, id: NodeId, node: Node) -> bool {
        if let Some(set) = self.set(id) {
            return set >> node.state & 1 == 1;
        }
        let operands = self.formula[id].operands.iter();
        let operands: Vec<bool> = operands.map(|&operand| self.holds(operand, node)).collect();
        let bit = self.tenses.iter().position(|&(tense, _)| tense == id);
        let later = bit.is_some_and(|bit| node.guesses >> bit & 1 == 1);
        match (&self.formula[id].operator, &operands[..]) {
            (Operator::Tense(Tense::Next), _) => later,
            (Operator::Tense(Tense::Eventually), &[goal]) => goal || later,
            (Operator::Tense(Tense::Always), &[hold]) => hold && later,
            (Operator::Tense(Tense::Until), &[hold, goal]) => goal || hold && later,
            (Operator::Not, &[operand]) => !operand,
            (Operator::Implies, &[premise, conclusion]) => !premise || conclusion,
            (Operator::Iff, &[left, right]) => left == right,
            (Operator::And, _) => !operands.contains(&false),
            (Operator::Xor, _) => operands.iter().fold(false, |odd, operand| odd ^ operand),
            _ => operands.contains(&true),
        }
    }

    /// The guesses that a predecessor of the node must have made.
    fn guesses_before(&self, node: Node) -> usize {
        let guess = |(bit, &(id, tense)): (usize, &(NodeId, Tense))| {
            let guessed = if tense == Tense::Next { self.formula[id].operands[0] } else { id };
            usize::from(self.holds(guessed, node)) << bit
        };
        self.tenses.iter().enumerate().map(guess).sum()
    }

    /// Whether the tense owes nothing here: its goal is met, or an "always" is broken.
    fn is_settled(&self, (id, tense): (NodeId, Tense), node: Node) -> bool {
        let last = self.formula[id].operands.last().is_some_and(|&last| self.holds(last, node));
        match tense {
            Tense::Next => true,
            Tense::Always => self.holds(id, node) || !last,
            Tense::Eventually | Tense::Until => !self.holds(id, node) || last,
        }
    }
}

/// The states that start a fair path on which `path` has the given truth value.
pub fn starts(
    successors: &[&[usize]],
    fairness: &[u8],
    formula: &Formula,
    path: NodeId,
    truth: bool,
    values: &[Option<u8>],
) -> Result<u8, Stop> {
    let mut tableau = Tableau { formula, values, tenses: Vec::new() };
    tableau.collect_tenses(path);
    if tableau.tenses.len() > MOST_TENSES {
        return Err(Stop::Unsupported);
    }
    let width = 1 << tableau.tenses.len();
    let node = |index: usize| Node { state: index / width, guesses: index % width };
    let nodes: Vec<Node> = (0..successors.len() * width).map(node).collect();
    let predecessors = |&to: &Node| -> Vec<usize> {
        let guesses = tableau.guesses_before(to);
        let states = (0..successors.len()).filter(|&from| successors[from].contains(&to.state));
        states.map(|from| from * width + guesses).collect()
    };
    let predecessors: Vec<_> = nodes.iter().map(predecessors).collect();
    let set = |wanted: &dyn Fn(Node) -> bool| nodes.iter().copied().map(wanted).collect();
    let mut conditions: Vec<Vec<bool>> = vec![set(&|_| true)];
    conditions.extend(fairness.iter().map(|fair| set(&|node| fair >> node.state & 1 == 1)));
    let settled = |&tense| set(&|node| tableau.is_settled(tense, node));
    conditions.extend(tableau.tenses.iter().map(settled));
    let fair = fair_nodes(&predecessors, &conditions);
    let is_start = |&(&node, fair): &(&Node, bool)| fair && tableau.holds(path, node) == truth;
    Ok(nodes.iter().zip(fair).filter(is_start).fold(0, |set, (node, _)| set | 1 << node.state))
}

/// Emerson and Lei's fixpoint: keeps the nodes that can go on to meet each condition once more.
fn fair_nodes(predecessors: &[Vec<usize>], conditions: &[Vec<bool>]) -> Vec<bool> {
    let mut kept = vec![true; predecessors.len()];
    loop {
        let before = kept.clone();
        for condition in conditions {
            let mut reaches = vec![false; kept.len()];
            let mut waiting: Vec<_> =
                (0..kept.len()).filter(|&node| kept[node] && condition[node]).collect();
            while let Some(node) = waiting.pop() {
                for &from in &predecessors[node] {
                    if kept[from] && !std::mem::replace(&mut reaches[from], true) {
                        waiting.push(from);
                    }
                }
            }
            kept = reaches;
        }
        if kept == before {
            return kept;
        }
    }
}
