//! A program and what is asked of it.

use crate::properties::Properties;
use std::rc::Rc;
use stepcheck_c::ir::Program;
use stepcheck_protocol::{IntModel, bugs::Request};
use stepcheck_solver::Terms;
use stepcheck_symex::{Settings, Symex};

pub struct Task {
    pub request: Request,
    pub program: Rc<Program>,
    pub properties: Properties,
}

impl Task {
    pub fn symex(&self, rewriting: bool) -> Symex {
        let terms = Terms::new();
        terms.set_rewriting(rewriting);
        let settings = Settings {
            ints: IntModel::Machine,
            checks: self.request.checks,
            ..Settings::default()
        };
        Symex::new(self.program.clone(), terms.into(), settings)
    }
}
