//! One file a command.

pub mod atl;
pub mod bmc;
pub mod game;
pub mod grade;
pub mod loops;
pub mod prove;
pub mod run;
pub mod sat;
