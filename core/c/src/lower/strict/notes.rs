//! What lowering notes for the strict checks.

use crate::ir::{ExprId, VarId};
use crate::preprocess::Token;
use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_protocol::c::Fault;

#[derive(Default)]
pub struct Notes {
    /// It calls `assume` or `nondet`, so an unset variable is the idiom for an input.
    pub is_for_verifier: bool,
    /// Loads whose bits are only put back, as around a bit-field that is written.
    pub idle_loads: FxHashSet<ExprId>,
    /// What it is to fail a check, by the check's condition.
    pub faults: FxHashMap<ExprId, (Fault, Option<VarId>)>,
}

impl Notes {
    pub fn new(units: &[Vec<Token>]) -> Self {
        let is_of_verifier = |name: &str| {
            let name = name.trim_start_matches("__VERIFIER_").trim_start_matches("__CPROVER_");
            name == "assume" || name.starts_with("nondet")
        };
        let is_call = |pair: &[Token]| pair[1].is("(") && is_of_verifier(&pair[0].text);
        let is_for_verifier = units.iter().any(|tokens| tokens.windows(2).any(is_call));
        Self { is_for_verifier, ..Self::default() }
    }
}
