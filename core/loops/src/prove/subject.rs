//! What the provers work on.

use stepcheck_invariants::Vocabularies;
use stepcheck_system::System;

/// One view of a program, under one integer model.
pub struct Subject {
    /// What the checker is given.
    pub whole: System,
    /// What the provers work on: only the variables that steer the run.
    pub system: System,
    pub vocabularies: Vocabularies,
}

impl Subject {
    pub fn new(whole: System) -> Self {
        let system = whole.sliced();
        Self { vocabularies: Vocabularies::new(&system), whole, system }
    }

    /// For claims of the user's, which may speak of any variable.
    pub fn unsliced(system: System) -> Self {
        Self { vocabularies: Vocabularies::new(&system), whole: system.clone(), system }
    }
}
