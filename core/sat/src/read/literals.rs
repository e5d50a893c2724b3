//! A typed list of literals: decisions, a model or a clause.
//!
//! `¬p`, `!p`, `-p`, `not p`, `p = 0` and `p = false` all mean the same, and `-3` is as in DIMACS.

use super::quoted;
use rustc_hash::FxHashMap;
use stepcheck_protocol::course::narrowed;
use stepcheck_protocol::sat::{Literal, Problem, Variable};

/// The error is the first word that is no literal.
pub fn literals(text: &str, problem: &Problem) -> Result<Vec<Literal>, String> {
    let spaced =
        narrowed(text).replace(":=", "=").replace('=', " = ").replace(['!', '¬', '~', '-'], " ¬ ");
    if spaced.split('¬').skip(1).any(|negated| negated.trim_start().starts_with(['(', '{'])) {
        return Err("¬(".into());
    }
    let is_gap = |letter: char| letter.is_whitespace() || ",;{}()|∨&∧+".contains(letter);
    let mut words = spaced.split(is_gap).filter(|word| !word.is_empty()).peekable();
    let all = (0..problem.variables.len() as u32).map(Variable).filter(|_| !text.trim().is_empty());
    let named: FxHashMap<String, Variable> =
        all.map(|variable| (problem.name(variable), variable)).collect();
    let (mut literals, mut value) = (Vec::new(), true);
    while let Some(word) = words.next() {
        let variable = match named.get(word).or_else(|| named.get(&format!("x{word}"))) {
            Some(variable) => variable,
            None if matches!(word, "¬" | "not") => {
                value = !value;
                continue;
            }
            // A solver's `v` line can be pasted whole.
            None if matches!(word, "v" | "0" | "or" | "and") && value => continue,
            None => return Err(quoted(word)),
        };
        if words.next_if_eq(&"=").is_some() {
            match words.next().unwrap_or("=") {
                "1" | "true" | "T" | "⊤" => {}
                "0" | "false" | "F" | "⊥" => value = !value,
                other => return Err(quoted(other)),
            }
        }
        literals.push(variable.literal(std::mem::replace(&mut value, true)));
    }
    if value { Ok(literals) } else { Err("¬".into()) }
}
