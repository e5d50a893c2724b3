//! Symmetry made visible: the position's orbit, and the first moves folding together.

use crate::explicit::{Table, Zobrist};
use crate::limits;
use stepcheck_board::{Points, Rules, State};
use stepcheck_protocol::games::{FoldNode, Image};

/// The state's images, and which of them represents the orbit.
pub fn orbit(zobrist: &Zobrist<Points>, state: &State) -> (Vec<Image>, usize) {
    let hashes = zobrist.hashes(state);
    let images = zobrist.transforms.iter().zip(hashes);
    let images: Vec<Image> = images
        .map(|(transform, hash)| Image {
            symmetry: transform.symmetry,
            state: transform.state(state),
            hash,
        })
        .collect();
    let (representative, _) = zobrist.representative(state, &hashes);
    let index = images.iter().position(|image| image.state == representative).unwrap_or(0);
    (images, index)
}

/// As many whole plies of the unreduced graph as fit, with each node's twin in the quotient.
pub fn folding(zobrist: Zobrist<Points>, rules: &Rules, start: &State) -> Vec<FoldNode> {
    let node = |state| FoldNode { state, successors: Vec::new(), twin: None };
    let (mut nodes, mut expanded) = (vec![node(*start)], 0);
    while expanded < nodes.len() {
        let mut deeper = nodes.clone();
        for parent in expanded..nodes.len() {
            for (_, next) in rules.moves(&nodes[parent].state) {
                let known = deeper.iter().position(|node| node.state == next);
                let index = known.unwrap_or(deeper.len());
                deeper.extend(known.is_none().then(|| node(next)));
                deeper[parent].successors.push(index);
            }
            if expanded > 0 && deeper.len() > limits::FOLD_NODES {
                return with_twins(zobrist, nodes);
            }
        }
        (expanded, nodes) = (nodes.len(), deeper);
    }
    with_twins(zobrist, nodes)
}

fn with_twins(zobrist: Zobrist<Points>, mut nodes: Vec<FoldNode>) -> Vec<FoldNode> {
    let (mut table, mut firsts) = (Table::new(zobrist), Vec::<usize>::new());
    for index in 0..nodes.len() {
        let state = nodes[index].state;
        let number = table.number(&state, &table.zobrist.hashes(&state)) as usize;
        if let Some(&first) = firsts.get(number) {
            let transform = table
                .zobrist
                .transforms
                .iter()
                .find(|transform| transform.state(&state) == nodes[first].state);
            nodes[index].twin = transform.map(|transform| (first, transform.symmetry));
        } else {
            firsts.push(index);
        }
    }
    nodes
}
