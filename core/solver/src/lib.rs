//! Terms, rewriting, bit-blasting and exact linear arithmetic on varisat.
