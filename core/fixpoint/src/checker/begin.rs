//! What each operator means: its equation, and its first set, from the sets of its operands.

use super::fixpoint::everybody_knows;
use super::{Checker, Fixpoint, Game, Keep, Mover};
use stepcheck_protocol::fixpoint::{
    Equation, Knowledge, NodeId, Operator, Quantifier, Stop, Tense,
};

type Connective<'a, Set> = &'a dyn Fn(&Set, &Set) -> Result<Set, Stop>;

impl<G: Game> Checker<G> {
    /// A stand-in for an outermost `AG` or `EF` that gives the same verdict. Every state can be
    /// reached, so it is enough to know whether the operand holds everywhere, or anywhere.
    pub(super) fn at_the_start(&self, game: &G, node: NodeId) -> Result<Option<G::Set>, Stop> {
        let formula = &self.resolved.formula;
        let everywhere = match formula[node].operator {
            _ if self.keep == Keep::Iterates => return Ok(None),
            Operator::Modal(Quantifier::Every, Tense::Always) => true,
            Operator::Modal(Quantifier::Some, Tense::Eventually) => false,
            _ => return Ok(None),
        };
        let decides = everywhere && node == formula.root()
            || self.outermost[node.index()] && game.count(&game.initial()) == 1u8.into();
        let Some(operand) = self.value(formula[node].operands[0]).filter(|_| decides) else {
            return Ok(None);
        };
        let holds = if everywhere {
            game.is_subset(&game.all(), operand)?
        } else {
            !game.is_empty(operand)
        };
        Ok(Some(if holds { game.all() } else { game.none() }))
    }

    /// The equation of a node, and its Z(0).
    pub fn begin(&self, game: &G, node: NodeId) -> Result<(Fixpoint<G>, G::Set), Stop> {
        let formula = &self.resolved.formula;
        let who = self.resolved.coalition(node);
        let operands: Vec<&G::Set> =
            formula[node].operands.iter().filter_map(|&operand| self.value(operand)).collect();
        let fold = |join: Connective<G::Set>| {
            operands[1..].iter().try_fold(operands[0].clone(), |left, right| join(&left, right))
        };
        let xor = |left: &G::Set, right: &G::Set| {
            game.minus(&game.or(left, right)?, &game.and(left, right)?)
        };
        let set = match &formula[node].operator {
            Operator::Modal(_, tense) => return self.begin_modal(game, node, *tense, &operands),
            Operator::Knows(Knowledge::Common, _) => {
                let hold = Some(operands[0].clone());
                let first = everybody_knows(game, who, operands[0])?;
                return Ok((Fixpoint::new(Equation::CommonKnowledge, hold, None), first));
            }
            Operator::Knows(Knowledge::Everybody, _) => everybody_knows(game, who, operands[0])?,
            Operator::Knows(..) => game.knows(&who.0, operands[0])?,
            Operator::Obliged(_) if game.is_subset(&game.green(who.0[0])?, operands[0])? => {
                game.all()
            }
            Operator::Constant(true) => game.all(),
            Operator::Constant(false) | Operator::Obliged(_) => game.none(),
            Operator::Atom(_) => game.atom(self.resolved.atom(node).ok_or(Stop::Unsupported)?)?,
            Operator::Not => game.not(operands[0])?,
            Operator::And => fold(&|left, right| game.and(left, right))?,
            Operator::Or => fold(&|left, right| game.or(left, right))?,
            Operator::Xor => fold(&xor)?,
            Operator::Implies => game.or(&game.not(operands[0])?, operands[1])?,
            Operator::Iff => game.not(&fold(&xor)?)?,
            Operator::Paths { every } => {
                let found = game.paths(formula, formula[node].operands[0], !every, &self.values)?;
                if *every { game.not(&found)? } else { found }
            }
            Operator::Tense(_) => return Err(Stop::Unsupported),
        };
        Ok((Fixpoint::new(Equation::Direct, None, None), set))
    }

    fn begin_modal(
        &self,
        game: &G,
        node: NodeId,
        tense: Tense,
        operands: &[&G::Set],
    ) -> Result<(Fixpoint<G>, G::Set), Stop> {
        let mover = self.mover(node);
        let fair = !game.fairness().is_empty();
        let mut sets: Vec<G::Set> = operands.iter().map(|&set| set.clone()).collect();
        if fair
            && matches!(mover, Mover::Coalition(_))
            && matches!(tense, Tense::Next | Tense::Until)
        {
            // The first operand need not hold where the coalition can force an unfair run.
            let unfair = Fixpoint::new(Equation::FairReach, None, None);
            sets[0] = game.or(&sets[0], &unfair.fair_reach(game, mover, game.none())?)?;
        }
        let last = sets.pop().ok_or(Stop::Unsupported)?;
        Ok(match tense {
            Tense::Next => (Fixpoint::new(Equation::Direct, None, None), game.pre(mover, &last)?),
            Tense::Always => {
                let needs_path = fair && mover == Mover::Some;
                let equation = if needs_path { Equation::FairStay } else { Equation::Stay };
                (Fixpoint::new(equation, Some(last.clone()), None), last)
            }
            Tense::Eventually | Tense::Until => {
                let wins_unfair = fair && mover != Mover::Some;
                let equation = if wins_unfair { Equation::FairReach } else { Equation::Reach };
                (Fixpoint::new(equation, sets.pop(), Some(last.clone())), last)
            }
        })
    }
}
