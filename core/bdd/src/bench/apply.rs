//! Bryant's Apply, call by call.
//!
//! It walks two diagrams together, splitting on whichever variable comes first, until the
//! terminals decide. Results are remembered by pair of nodes, and are reduced as they are made.
//! The library does the same without a word, and the tests hold the two to the same result.

use super::sketch::sketch;
use biodivine_lib_bdd::op_function;
use rustc_hash::FxHashMap;
use stepcheck_protocol::Watch;
use stepcheck_protocol::bdds::{Caption, Connective, Panel, Step};
use stepcheck_protocol::fixpoint::{BddNodeId, Branches, ViewNode};

type Pair = [BddNodeId; 2];

/// The operands' views must be whole.
pub fn steps(operands: [Panel; 2], connective: Connective, title: &str, watch: &mut Watch<Step>) {
    let roots = operands.each_ref().map(|panel| panel.view.nodes[0].id);
    Apply { operands, connective, title, made: Vec::new(), known: FxHashMap::default(), watch }
        .call(roots);
}

struct Apply<'a, 'w> {
    operands: [Panel; 2],
    connective: Connective,
    title: &'a str,
    made: Vec<ViewNode>,
    known: FxHashMap<Pair, BddNodeId>,
    watch: &'a mut Watch<'w, Step>,
}

impl Apply<'_, '_> {
    fn call(&mut self, pair: Pair) -> BddNodeId {
        let nodes =
            [0, 1].map(|side| *self.operands[side].view.node(pair[side]).expect("views are whole"));
        let labels = &self.operands[0].view.labels;
        let values = nodes.map(|node| match node.branches {
            Branches::Terminal(value) => Some(value),
            _ => None,
        });
        if let Some(value) = truth(self.connective)(values[0], values[1]) {
            let (result, _) = self.share(labels.len() as u32, Branches::Terminal(value));
            let [left, right] =
                values.map(|value| value.map_or("…".into(), |value| u8::from(value).to_string()));
            let connective = self.connective.to_string();
            return self.conclude(
                Caption::Decided { left, connective, right, value: value.into() },
                pair,
                result,
            );
        }
        if let Some(&result) = self.known.get(&pair) {
            return self.conclude(Caption::Remembered, pair, result);
        }
        let rank = nodes[0].rank.min(nodes[1].rank);
        let variable = labels[rank as usize].name.clone();
        self.show(Caption::Split { variable: variable.clone() }, pair, Vec::new());
        let [low, high] = [false, true].map(|value| {
            self.call(nodes.map(|node| match node.branches {
                Branches::Decision { low, high } if node.rank == rank => {
                    if value {
                        high
                    } else {
                        low
                    }
                }
                _ => node.id,
            }))
        });
        if low == high {
            return self.conclude(Caption::SameBranches { variable }, pair, low);
        }
        match self.share(rank, Branches::Decision { low, high }) {
            (result, true) => self.conclude(Caption::NewNode { variable }, pair, result),
            (result, false) => self.conclude(Caption::ExistingNode { variable }, pair, result),
        }
    }

    /// The node of the result, and whether it is new.
    fn share(&mut self, rank: u32, branches: Branches) -> (BddNodeId, bool) {
        if let Some(node) =
            self.made.iter().find(|node| (node.rank, node.branches) == (rank, branches))
        {
            return (node.id, false);
        }
        let id = BddNodeId(self.made.len() as u32);
        self.made.insert(0, ViewNode { id, rank, branches });
        (id, true)
    }

    fn conclude(&mut self, caption: Caption, pair: Pair, result: BddNodeId) -> BddNodeId {
        self.known.insert(pair, result);
        self.show(caption, pair, vec![result]);
        result
    }

    fn show(&mut self, caption: Caption, pair: Pair, marked: Vec<BddNodeId>) {
        let [left, right] =
            [0, 1].map(|side| Panel { marked: vec![pair[side]], ..self.operands[side].clone() });
        let result = sketch(self.title, &left.view.labels, &self.made, marked);
        self.watch.emit(|| Step { caption, panels: vec![left, right, result] });
    }
}

pub fn truth(connective: Connective) -> crate::Connective {
    match connective {
        Connective::And => op_function::and,
        Connective::Or => op_function::or,
        Connective::Xor => op_function::xor,
        Connective::Implies => op_function::imp,
        Connective::Iff => op_function::iff,
    }
}
