//! Diagrams side by side in Graphviz's language. The library's own export holds only one.

use biodivine_lib_bdd::{Bdd, BddVariableSet};

/// Each diagram is a cluster under its title. As in the page, the edge for 0 is dashed.
pub fn write<'a>(
    diagrams: impl Iterator<Item = (&'a str, &'a Bdd)>,
    variables: &BddVariableSet,
) -> String {
    let mut dot = String::from("digraph G {\n");
    for (index, (title, bdd)) in diagrams.enumerate() {
        dot += &format!("  subgraph cluster_{index} {{\n    label={title:?};\n");
        for node in bdd.pointers() {
            let name = |node| format!("n{index}_{node}");
            let from = name(node);
            if let Some(value) = node.as_bool() {
                // The library lists the terminal 0 even in the diagram of "true".
                if !bdd.is_true() || value {
                    dot += &format!("    {from} [shape=box, label=\"{}\"];\n", u8::from(value));
                }
                continue;
            }
            let (low, high) = (name(bdd.low_link_of(node)), name(bdd.high_link_of(node)));
            dot += &format!("    {from} [label={:?}];\n", variables.name_of(bdd.var_of(node)));
            dot += &format!("    {from} -> {low} [style=dashed];\n    {from} -> {high};\n");
        }
        dot += "  }\n";
    }
    dot + "}\n"
}
