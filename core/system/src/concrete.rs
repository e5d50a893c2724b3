//! Runs a walker's program in the interpreter, from one cut point to the next.

use crate::Walker;
use stepcheck_c::interp::{Machine, Outcome, Position, Settings};
use stepcheck_c::ir::Program;
use stepcheck_protocol::Budget;
use stepcheck_protocol::c::{Checks, Witness};

impl Walker {
    /// The interpreter, on the program as the user wrote it.
    pub fn machine(&self, witness: &Witness) -> Machine {
        self.machine_for(&self.original, witness)
    }

    pub fn machine_for(&self, program: &Program, witness: &Witness) -> Machine {
        let settings = Settings {
            ints: self.symex.settings.ints,
            checks: Checks::TERMINATION,
            witness: witness.clone(),
        };
        Machine::audited(program, &settings)
    }

    /// Runs to the next cut point, and gives the least depth of calls on the way. Fails with how
    /// the run ended, or with `None` if it is too far or may depend on the interpreter's addresses.
    pub fn next_cut(
        &self,
        machine: &mut Machine,
        budget: &Budget,
    ) -> Result<(Position, usize), Option<Outcome>> {
        let mut least_depth = machine.depth();
        while budget.spend(1).is_ok() {
            let outcome = machine.step();
            if machine.has_used_address() {
                return Err(None);
            } else if outcome.is_some() {
                return Err(outcome);
            }
            let position = machine.position();
            least_depth = least_depth.min(machine.depth());
            if position.index == 0
                && self.calls.is_cut(&self.symex.program, position.function, position.block)
            {
                return Ok((position, least_depth));
            }
        }
        Err(None)
    }
}
