//! Accepts or rejects witnesses and termination proofs.
