//! Strongly connected components.

use petgraph::graph::{DiGraph, NodeIndex};

/// Numbers the component of each of `count` nodes, so that no edge leads to a higher number.
pub fn components(count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut graph = DiGraph::<(), (), usize>::default();
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(
        edges.into_iter().map(|(from, to)| (NodeIndex::new(from), NodeIndex::new(to))),
    );
    let mut numbers = vec![0; count];
    for (number, members) in petgraph::algo::kosaraju_scc(&graph).into_iter().enumerate() {
        members.into_iter().for_each(|member| numbers[member.index()] = number);
    }
    numbers
}
