//! The sentences that a report comes down to, for the page and the command line alike.

use super::{Binding, Divergence, LoopProof, Proof, ReachedFault, Report, Verdict};
use crate::c::{Exception, Witness};
use crate::{Fact, IntModel};
use serde::Serialize;
use strum::VariantNames;

/// The most characters of standard input that a sentence quotes.
const INPUT_QUOTED: usize = 60;
const CONDITION_QUOTED: usize = 70;
const RANK_QUOTED: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, VariantNames)]
pub enum Headline {
    AlwaysEnds,
    /// Only counting a fault as an end: there is one, or one could not be ruled out.
    EveryLoopEnds,
    /// The other model is not settled.
    EndsUnder {
        ints: IntModel,
    },
    NeverEnds,
    NeverEndsOnInput {
        input: String,
    },
    NeverEndsWhen {
        values: String,
    },
    /// These two have the run's conditions too. `given` is its input, or empty.
    NeverEndsIf {
        given: String,
    },
    GoesOnWhile {
        test: String,
    },
    EndsUnless {
        values: String,
    },
    EndsUnlessReadFails,
    NeverEndsIfReadFails,
    Unknown,
}

impl Fact for Headline {
    const TOPIC: &'static str = "loops-headline";
}

/// One part of the evidence for a verdict.
#[derive(Clone, Debug, PartialEq, Serialize, VariantNames)]
pub enum Evidence {
    OnlyIdeal,
    EndsByWrapping,
    NeedsWrapping,
    Input {
        input: String,
    },
    NoInput,
    Values {
        values: String,
    },
    RecurrentSet {
        condition: String,
    },
    EveryState,
    Period {
        rounds: u32,
    },
    Choices,
    Replayed,
    NoLoops,
    EachLoopProved,
    Rank {
        function: String,
    },
    Ranks {
        functions: String,
    },
    /// One that is too long to read: how many parts it has, and the names that it mentions.
    LongRank {
        parts: usize,
        names: String,
    },
    SparesLast,
    AboutLength,
    AboutOffset,
    AboutSupply,
    Invariant {
        condition: String,
    },
    Unwound {
        rounds: u32,
    },
}

impl Fact for Evidence {
    const TOPIC: &'static str = "loops-evidence";
}

pub struct Summary<'a> {
    pub headline: Headline,
    /// The run that the headline is about: a real machine's if there is one.
    pub divergence: Option<(IntModel, &'a Divergence)>,
    /// How the two models differ, and what rests on wrap-around.
    pub caveats: Vec<Evidence>,
    /// The heart of the proof, if that fits in a sentence.
    pub reason: Option<Evidence>,
}

impl<'a> Summary<'a> {
    pub fn new(report: &'a Report) -> Self {
        let (ideal, machine) = (Some(&report.ideal), Some(&report.machine));
        let ends = |verdict| matches!(verdict, Some(&Verdict::Terminates(_)));
        let runs = [(IntModel::Machine, machine), (IntModel::Ideal, ideal)];
        let divergence =
            runs.into_iter().find_map(|(ints, verdict)| Some((ints, verdict?.divergence()?)));
        let headline = match (divergence, ends(ideal), ends(machine)) {
            (Some((_, divergence)), ..) => divergence.headline(),
            (None, true, true) if report.is_memory_safe => Headline::AlwaysEnds,
            (None, true, true) => Headline::EveryLoopEnds,
            (None, true, false) => Headline::EndsUnder { ints: IntModel::Ideal },
            (None, false, true) => Headline::EndsUnder { ints: IntModel::Machine },
            (None, false, false) => Headline::Unknown,
        };
        let caveat = match divergence {
            Some((IntModel::Ideal, _)) if ends(machine) => Some(Evidence::EndsByWrapping),
            Some((IntModel::Ideal, _)) => Some(Evidence::OnlyIdeal),
            Some((_, run)) if ends(ideal) || run.wraps => Some(Evidence::NeedsWrapping),
            _ => None,
        };
        let reason = match (divergence, machine.filter(|_| ends(ideal))) {
            (Some((_, run)), _) => run.evidence().into_iter().find(|part| {
                matches!(part, Evidence::RecurrentSet { .. } | Evidence::Period { .. })
            }),
            (_, Some(Verdict::Terminates(proofs))) => match &proofs[..] {
                [] => Some(Evidence::NoLoops),
                [
                    only @ LoopProof {
                        proof: Proof::Ranking { parts, spares_last: false, .. }, ..
                    },
                ] if parts.concat().len() <= CONDITION_QUOTED => only.evidence().into_iter().next(),
                [only @ LoopProof { proof: Proof::Unwound { .. }, .. }] => {
                    only.evidence().into_iter().next()
                }
                _ => Some(Evidence::EachLoopProved),
            },
            _ => None,
        };
        Self { headline, divergence, caveats: caveat.into_iter().collect(), reason }
    }
}

impl Report {
    /// The fault that the headline names. Beside a run that never ends, one that is only an
    /// exception would be a distraction.
    pub fn named_fault(&self) -> Option<&ReachedFault> {
        self.fault.as_ref().filter(|found| found.exception.is_none() || self.reassures())
    }

    /// The run of whose input the headline quotes only the start.
    pub fn cut_input(&self) -> Option<&Witness> {
        let Summary { headline, divergence, .. } = Summary::new(self);
        let quotes =
            matches!(headline, Headline::NeverEndsOnInput { .. } | Headline::NeverEndsIf { .. });
        let stuck = divergence.filter(|_| quotes).map(|(_, run)| &run.witness);
        let faulty = self.named_fault().filter(|found| found.exception.is_none());
        stuck.into_iter().chain(faulty.map(|found| &found.witness)).find(|run| run.is_input_cut())
    }

    /// Whether it says that some runs end, which a memory fault would undo.
    pub fn reassures(&self) -> bool {
        [&self.ideal, &self.machine].into_iter().any(|verdict| match verdict {
            Verdict::Terminates(_) => {
                self.machine.divergence().is_none() && self.ideal.divergence().is_none()
            }
            Verdict::Diverges(run) => run.ends_otherwise,
            Verdict::Unknown(_) => false,
        })
    }
}

impl Witness {
    /// The start of standard input on one line, with C's escapes.
    pub fn quoted_input(&self) -> String {
        match self.is_input_cut() {
            true => quoted(&self.stdin[..INPUT_QUOTED]) + "…",
            false => quoted(self.stdin.trim_ascii_end()),
        }
    }

    /// Whether [`Self::quoted_input`] leaves some of it out.
    pub fn is_input_cut(&self) -> bool {
        self.stdin.trim_ascii_end().len() > INPUT_QUOTED
    }
}

fn quoted(text: &[u8]) -> String {
    text.escape_ascii().to_string().replace('`', "\\x60")
}

impl Divergence {
    fn headline(&self) -> Headline {
        let (values, input) = (Binding::list(&self.inputs), self.witness.quoted_input());
        match self.exception {
            Some(Exception::World) => match self.goes_on_while.clone() {
                Some(test) => Headline::GoesOnWhile { test },
                None => {
                    Headline::NeverEndsIf { given: if input.is_empty() { values } else { input } }
                }
            },
            Some(Exception::FailedRead) if self.ends_otherwise => Headline::EndsUnlessReadFails,
            Some(Exception::FailedRead) => Headline::NeverEndsIfReadFails,
            Some(Exception::ExtremeValue) if self.ends_otherwise => Headline::EndsUnless { values },
            _ if !input.is_empty() && !self.needs_choices => Headline::NeverEndsOnInput { input },
            _ if !values.is_empty() => Headline::NeverEndsWhen { values },
            _ => Headline::NeverEnds,
        }
    }

    pub fn evidence(&self) -> Vec<Evidence> {
        let (input, mut evidence) = (quoted(self.witness.stdin.trim_ascii_end()), Vec::new());
        if self.reads_input {
            evidence.push(if input.is_empty() {
                Evidence::NoInput
            } else {
                Evidence::Input { input }
            });
        }
        evidence.extend(
            (!self.inputs.is_empty())
                .then(|| Evidence::Values { values: Binding::list(&self.inputs) }),
        );
        // Where a state comes back, that says more than a long condition does.
        let is_worth_reading =
            |condition: &String| self.period.is_none() || condition.len() <= CONDITION_QUOTED;
        evidence.extend(self.recurrent_set.clone().filter(is_worth_reading).map(|condition| {
            match &condition[..] {
                "true" => Evidence::EveryState,
                _ => Evidence::RecurrentSet { condition },
            }
        }));
        evidence.extend(self.period.map(|rounds| Evidence::Period { rounds }));
        evidence.extend(self.chooses_in_loop.then_some(Evidence::Choices));
        evidence.push(Evidence::Replayed);
        evidence
    }
}

/// The variables of an expression, each once.
fn names_in(expression: &str) -> Vec<&str> {
    let is_inside = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.' | '(');
    let words =
        expression.split(|letter| !is_inside(letter)).filter_map(|word| word.rsplit('(').next());
    let mut names: Vec<&str> = words
        .filter(|word| word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_'))
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

impl LoopProof {
    pub fn evidence(&self) -> Vec<Evidence> {
        let argument = match &self.proof {
            Proof::Ranking { parts, .. } if parts.concat().len() > RANK_QUOTED => {
                Evidence::LongRank {
                    parts: parts.len(),
                    names: names_in(&parts.join(" ")).join(", "),
                }
            }
            Proof::Ranking { parts, .. } if parts.len() == 1 => {
                Evidence::Rank { function: parts.concat() }
            }
            Proof::Ranking { parts, .. } => {
                Evidence::Ranks { functions: format!("({})", parts.join(", ")) }
            }
            &Proof::Unwound { rounds } => Evidence::Unwound { rounds },
        };
        let invariant = (!self.invariants.is_empty())
            .then(|| Evidence::Invariant { condition: self.invariants.join(" && ") });
        let proviso = matches!(self.proof, Proof::Ranking { spares_last: true, .. })
            .then_some(Evidence::SparesLast);
        let parts = if let Proof::Ranking { parts, .. } = &self.proof { &parts[..] } else { &[] };
        let glossary = [
            (&["length("][..], Evidence::AboutLength),
            (&["offset(", "size("], Evidence::AboutOffset),
            (&["input_left", "file_left", "tokens_left"], Evidence::AboutSupply),
        ];
        let is_used = |name: &&str| parts.iter().any(|part| part.contains(name));
        let glosses =
            glossary.into_iter().filter(|entry| entry.0.iter().any(is_used)).map(|entry| entry.1);
        [argument].into_iter().chain(proviso).chain(invariant).chain(glosses).collect()
    }
}
