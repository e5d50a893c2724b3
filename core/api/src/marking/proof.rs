//! The answers that are invariants or predicates, one to a line.

use super::{Marked, Marker};
use crate::Runnable;
use stepcheck_protocol::course::Mark;
use stepcheck_protocol::proofs::{Method, Obstacle, Proofs, Request, Verdict};
use stepcheck_protocol::{Engine, IntModel, Watch};

impl Marker<'_> {
    pub(super) fn proof(&self, answer: &str, method: Method, ints: IntModel) -> Marked {
        let lines: Vec<String> =
            answer.lines().filter(|line| !line.trim().is_empty()).map(Into::into).collect();
        let mut request = Request {
            program: self.program()?,
            ints: Some(ints),
            method,
            refine: false,
            ..Request::default()
        };
        *if method == Method::Invariants {
            &mut request.invariants
        } else {
            &mut request.predicates
        } = lines;
        let mut engine =
            <Proofs as Runnable>::Engine::start(&request).map_err(|_| Mark::BadExercise)?;
        // Lines beyond the last loop are more of its invariant.
        let loops = engine.loop_count();
        if loops > 0 && request.invariants.len() > loops {
            let last = request.invariants.split_off(loops - 1).join(";");
            request.invariants.push(last);
            engine = Engine::start(&request).map_err(|_| Mark::BadExercise)?;
        }
        if let Some(error) = engine.unreadable() {
            return Err(Mark::C(error));
        }
        match *engine.finish(&mut Watch::silent(self.deadline.clone())).verdict(ints) {
            Verdict::Holds(_) => Ok(()),
            Verdict::Fails(_) | Verdict::Unknown(Obstacle::Recursion | Obstacle::NotModelled) => {
                Err(Mark::BadExercise)
            }
            Verdict::Unknown(Obstacle::OutOfTime | Obstacle::TooBig | Obstacle::Undecided) => {
                Err(Mark::Undecided)
            }
            Verdict::Unknown(obstacle) => Err(Mark::Proof(obstacle)),
        }
    }
}
