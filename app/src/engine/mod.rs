//! Runs analyses in workers, and offers their results to components as hooks.

mod hooks;
mod session;
mod worker;

pub use hooks::{Asked, Phase, Run, use_analysis, use_answer};
pub use worker::{decode, mark, warm_up};
