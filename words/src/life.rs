//! The sentences about a life-and-death problem that both the page and the command line say.

use crate::{Words, games};
use stepcheck_board::{Bits, Move, Record, Setup, Side, enclosure};
use stepcheck_protocol::games::{Difference, Dispute, Fate, Life};

/// A problem, and the language to speak of it in.
pub struct Problem<'a> {
    words: &'a Words,
    setup: &'a Setup,
    record: &'a Record,
    defender: Side,
}

impl<'a> Problem<'a> {
    pub fn of(words: &'a Words, setup: &'a Setup, record: &'a Record) -> Option<Self> {
        record.rules.stake().map(|(_, defender)| Self { words, setup, record, defender })
    }

    /// Any of these messages may name the two sides, and one more thing.
    fn say(&self, id: &str, fate: Option<Fate>, it: &str) -> String {
        let side = |side| games::side(self.words, &self.record.rules, side);
        say!(
            self.words,
            id,
            attacker = side(self.defender.other()),
            defender = side(self.defender),
            mover = side(self.record.state.turn),
            other = side(self.record.state.turn.other()),
            fate = fate.map(|fate| fate.to_string()).unwrap_or_default(),
            it = it
        )
    }

    /// `None` where the fight is over, or cannot begin.
    pub fn headline(&self, life: &Life) -> Option<String> {
        let Record { rules, state, .. } = self.record;
        rules
            .stake()
            .filter(|&(target, _)| rules.playable.has(target) && rules.outcome(state).is_none())?;
        let outcome = self.say(
            if life.defends { "life-defends" } else { "life-attacks" },
            Some(life.fate),
            "",
        );
        Some(match rules.playable == rules.grid.all {
            true => outcome,
            false if self.setup.plugs.is_empty() => self.say("life-in-region", None, &outcome),
            false => self.say("life-if-closed", None, &outcome),
        })
    }

    /// What the last move did, the right moves, and who needs a threat in a ko.
    pub fn details(&self, life: &Life) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some((before, &(_, last))) = life.before.zip(self.record.history.last()) {
            let id = match before.appeal(!life.defends) {
                _ if before != life.fate => "life-last-wrong",
                0 => "life-last-idle",
                _ => "life-last-right",
            };
            sentences.push(self.say(id, Some(before), &self.moves(&[last])));
        }
        let right: Vec<Move> =
            life.ranked().iter().filter(|it| life.is_right(it)).map(|it| it.choice).collect();
        let known = if right.is_empty() { &life.line[..life.line.len().min(1)] } else { &right };
        let id = match known.len() {
            _ if life.is_hopeless() => None,
            _ if life.is_settled() => Some("life-settled"),
            0 => None,
            _ if life.is_partial => Some("life-right-so-far"),
            1 => Some("life-right-one"),
            _ => Some("life-right-several"),
        };
        let names: Vec<String> = known.iter().map(|&choice| self.moves(&[choice])).collect();
        sentences
            .extend(id.map(|id| self.say(id, None, &names.join(&self.words.say("life-comma")))));
        if matches!(life.fate, Fate::KoForAttacker | Fate::KoForDefender) {
            sentences.push(self.say("life-ko", Some(life.fate), ""));
        }
        sentences
    }

    /// What was chosen or assumed for the user.
    pub fn assumptions(&self) -> Vec<String> {
        let Setup { target, proposed, plugs, .. } = self.setup;
        let chosen = target.iter().filter(|_| *proposed);
        let chosen = chosen.map(|target| self.say("life-proposed", None, target));
        let closed = (!plugs.is_empty()).then(|| self.say("life-plugged", None, &plugs.join(" ")));
        let safe = self.record.rules.grid.names(enclosure::taken_as_safe(self.record));
        let safe =
            (!safe.is_empty()).then(|| self.say("life-taken-as-safe", None, &safe.join(" ")));
        chosen.chain(closed).chain(safe).collect()
    }

    pub fn fate(&self, fate: Option<Fate>) -> String {
        self.say("life-fate", fate, "")
    }

    /// As code, unless it is a lone pass.
    pub fn moves(&self, line: &[Move]) -> String {
        let name = |&choice: &Move| games::choice(self.words, &self.record.rules, choice);
        let names = line.iter().map(name).collect::<Vec<_>>().join(" ");
        if line.iter().all(|&choice| choice == Move::Pass) { names } else { format!("`{names}`") }
    }

    /// Where the file's solution differs.
    pub fn differences(&self, life: &Life) -> Vec<String> {
        let sentence = |difference: &Difference| {
            let (id, fate) = match difference.dispute {
                Dispute::Fails(fate) => ("life-file-fails", Some(fate)),
                Dispute::Works => ("life-file-works", None),
                Dispute::Unlisted => ("life-file-unlisted", None),
                Dispute::Outside => ("life-file-outside", None),
            };
            self.say(id, fate, &self.moves(&difference.line))
        };
        life.disputes().map(sentence).collect()
    }

    pub fn agreement(&self, life: &Life) -> String {
        self.words.say(if life.is_partial { "life-file-agrees-so-far" } else { "life-file-agrees" })
    }

    /// The position with its solution, to be saved.
    pub fn solved(&self, life: &Life) -> Setup {
        life.solved(self.setup, self.record, |fate| self.fate(Some(fate)))
    }
}
