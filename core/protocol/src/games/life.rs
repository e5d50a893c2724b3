//! The answer to a life-and-death problem, in a player's terms.

use serde::{Deserialize, Serialize};
use stepcheck_board::{Move, Record, Setup, Variations};

/// What becomes of the group, from the attacker's best to the defender's.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Fate {
    /// It is captured, although the defender has ko threats.
    Dead,
    /// It is captured, unless the defender has ko threats.
    KoForAttacker,
    /// It is captured only if the attacker has ko threats.
    KoForDefender,
    /// It is not captured, but the attacker can keep it from making two eyes.
    Seki,
    Alive,
}

impl Fate {
    /// How many ko threats a side has, when it has any.
    pub const THREATS: i8 = 4;

    /// 0 for the side's worst, and 4 for its best.
    pub fn appeal(self, defends: bool) -> u8 {
        if defends { self as u8 } else { Self::Alive as u8 - self as u8 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Life {
    pub fate: Fate,
    /// Whether it is the defender who is to move.
    pub defends: bool,
    /// Best play by both sides, until the fate is plain.
    pub line: Vec<Move>,
    /// The legal moves, as far as they have been studied.
    pub tries: Vec<Try>,
    /// The fate before the last move, if there was one.
    pub before: Option<Fate>,
    /// Where the file's own solution differs; `None` if it has none for this position.
    pub differences: Option<Vec<Difference>>,
    /// Some move is still to be studied, or was too hard.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    pub choice: Move,
    /// `None` if it was too hard to tell.
    pub fate: Option<Fate>,
    /// Best play after it. For a wrong move, that is its refutation.
    pub line: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// From the position up to the move in dispute.
    pub line: Vec<Move>,
    pub dispute: Dispute,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dispute {
    /// The file calls it right, but it leads to this.
    Fails(Fate),
    /// The file calls it wrong, but it is as good as any.
    Works,
    /// It is right, and the file does not say so.
    Unlisted,
    /// The file plays it, but it is outside the region.
    Outside,
}

impl Life {
    /// No move gains anything for the side to move.
    pub fn is_hopeless(&self) -> bool {
        self.fate.appeal(self.defends) == 0
    }

    /// The side to move gets as much by playing elsewhere.
    pub fn is_settled(&self) -> bool {
        self.right_tries().any(|tried| tried.choice == Move::Pass)
    }

    pub fn is_right(&self, tried: &Try) -> bool {
        tried.fate == Some(self.fate) && !self.is_hopeless()
    }

    pub fn right_tries(&self) -> impl Iterator<Item = &Try> {
        self.tries.iter().filter(|tried| self.is_right(tried))
    }

    /// The differences worth telling: where no move is needed, the file need not list them all.
    pub fn disputes(&self) -> impl Iterator<Item = &Difference> {
        let is_told = |it: &&Difference| it.dispute != Dispute::Unlisted || !self.is_settled();
        self.differences.iter().flatten().filter(is_told)
    }

    /// The best for the side to move first, and among equals the main line's.
    pub fn ranked(&self) -> Vec<&Try> {
        let mut tries: Vec<&Try> = self.tries.iter().collect();
        tries.sort_by_key(|tried| {
            let appeal = tried.fate.map(|fate| fate.appeal(self.defends));
            std::cmp::Reverse((appeal, self.line.first() == Some(&tried.choice)))
        });
        tries
    }

    /// The position on show as a problem of its own, with this as its solution. `comment` words a
    /// fate, for the end of a line.
    pub fn solved(
        &self,
        setup: &Setup,
        record: &Record,
        comment: impl Fn(Fate) -> String,
    ) -> Setup {
        let Record { rules, history, state } = record;
        // A ko ban cannot be set up, so the move that made it is played.
        let taken = history.last().filter(|_| state.ko.is_some());
        let start = taken.map_or(*state, |&(before, _)| before);
        let mut variations = Variations { first: start.turn, branches: Vec::new() };
        for tried in self.ranked() {
            let moves = taken.map(|(_, choice)| choice).into_iter().chain([&tried.choice]);
            let names: Vec<_> = moves.chain(&tried.line).map(|it| it.name(&rules.grid)).collect();
            let Some(fate) = tried.fate else { continue };
            variations.add_line(&names, taken.is_none().then(|| self.is_right(tried)));
            variations.branches.last_mut().into_iter().for_each(|end| end.comment = comment(fate));
        }
        let mut solved = setup.clone();
        solved.restart(&rules.grid, start);
        Setup { variations, ..solved }
    }
}
