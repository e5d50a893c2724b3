//! What C instructions and memory mean as terms.
