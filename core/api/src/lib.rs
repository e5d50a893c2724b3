//! Runs any request: the one door to the engines, for the worker and the command line.

mod marking;
mod server;
mod text;

pub use marking::{mark, vet};
pub use server::Server;
pub use text::decode_text;

use stepcheck_protocol::{Analysis, Engine, bdds, bugs, games, loops, models, proofs, run, sat};

/// An analysis together with the engine that performs it.
pub trait Runnable: Analysis {
    type Engine: Engine<Self>;
}

impl Runnable for loops::Loops {
    type Engine = stepcheck_loops::LoopsEngine;
}

impl Runnable for bugs::Bugs {
    type Engine = stepcheck_bmc::BugsEngine;
}

impl Runnable for proofs::Proofs {
    type Engine = stepcheck_prove::ProofsEngine;
}

impl Runnable for run::Run {
    type Engine = stepcheck_c::RunEngine;
}

impl Runnable for games::Games {
    type Engine = stepcheck_games::GamesEngine;
}

impl Runnable for models::Models {
    type Engine = stepcheck_models::ModelsEngine;
}

impl Runnable for bdds::Bdds {
    type Engine = stepcheck_bdd::BddsEngine;
}

impl Runnable for sat::Sat {
    type Engine = stepcheck_sat::SatEngine;
}
