//! Exercises, answers and their marks. Exercises and hand-ins are stored, as JSON.

use crate::link::{FORMAT_VERSION, LinkError, Scene};
use crate::{Fact, FactParts, IntModel, Kind, bdds, c, games, loops, models};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub title: Text,
    pub prompt: Text,
    #[serde(default)]
    pub hints: Vec<Text>,
    pub scene: Scene,
    pub task: Task,
}

/// A teacher's words, or ours in both languages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Text {
    Plain(String),
    Bilingual { en: String, zh: String },
}

/// What an answer must do. Every answer that does it is right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case", tag = "kind")]
#[strum(serialize_all = "kebab-case")]
pub enum Task {
    /// An input on which the program comes back to an earlier state.
    Hang,
    /// An input on which it fails a check.
    Fail,
    /// A program that always ends, and prints what `model` does for numbers in this range.
    Repair {
        model: String,
        least: i32,
        most: i32,
    },
    Rank {
        ints: IntModel,
    },
    Recur {
        ints: IntModel,
    },
    /// The least bound at which the Bugs bench finds a bug.
    LeastBound,
    /// A formula that holds in the same states as `model`.
    Formula {
        model: String,
    },
    WinningMove,
    /// A variable order with which the BDD has at most this many nodes.
    Order {
        nodes: u32,
    },
}

impl Task {
    /// The tasks that suit a bench, as a teacher's form starts them.
    pub fn for_bench(bench: Kind) -> Vec<Self> {
        let (ints, formula) = (IntModel::Ideal, Self::Formula { model: String::new() });
        let repair = Self::Repair { model: String::new(), least: 0, most: 20 };
        match bench {
            Kind::Loops => vec![Self::Hang, repair, Self::Rank { ints }, Self::Recur { ints }],
            Kind::Bugs => vec![Self::LeastBound, Self::Fail],
            Kind::Run => vec![Self::Fail, Self::Hang, repair],
            Kind::Games => vec![Self::WinningMove, formula],
            Kind::Models => vec![formula],
            Kind::Bdds => vec![Self::Order { nodes: 10 }, formula],
        }
    }
}

impl Exercise {
    /// Names what is asked, whatever its wording.
    pub fn fingerprint(&self) -> String {
        let asked = serde_json::to_vec(&(self.scene.bench, &self.scene.request, &self.task))
            .expect("plain data");
        Sha256::digest(asked).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub exercise: Exercise,
    pub answer: String,
    /// How the page marked this answer. Grading marks it afresh.
    #[serde(default)]
    pub right: bool,
    #[serde(default)]
    pub hints: usize,
}

/// A student's progress, which is also what they hand in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub version: u32,
    pub name: String,
    pub attempts: Vec<Attempt>,
    /// The lessons that have been read to the end.
    #[serde(default)]
    pub lessons: Vec<String>,
}

impl HandIn {
    /// Reads a progress file, or a text that has a hand-in link in it.
    pub fn read(text: &str) -> Result<Self, LinkError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let content: serde_json::Value = if text.trim_start().starts_with('{') {
            serde_json::from_str(text)?
        } else {
            crate::link::unpack(text)?
        };
        match Versioned::deserialize(&content)?.version {
            version if version > FORMAT_VERSION => Err(LinkError::Newer { version }),
            _ => Ok(Self::deserialize(content)?),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Mark {
    Right,
    /// The engines could not tell, so it is neither right nor wrong.
    Undecided,
    BadExercise,
    NoAnswer,
    EndsNormally,
    StopsAtFault,
    NeverEnds,
    StillHangs {
        input: String,
    },
    Differs {
        input: String,
        expected: String,
        found: String,
    },
    NotANumber,
    BoundTooLow,
    BoundNotLeast,
    NotEquivalent,
    NotWinning,
    NotAnOrder {
        variables: Vec<String>,
    },
    TooManyNodes {
        nodes: u32,
        most: u32,
    },
    Claim(loops::Judgement),
    C(c::Error),
    Game(games::Refusal),
    Model(models::Refusal),
    Bdd(bdds::Refusal),
}

impl Mark {
    /// `None` if it is neither right nor wrong.
    pub fn is_right(&self) -> Option<bool> {
        (!matches!(self, Self::Undecided | Self::BadExercise)).then_some(*self == Self::Right)
    }
}

impl Fact for Mark {
    const TOPIC: &'static str = "mark";

    fn parts(&self) -> FactParts {
        match self {
            Self::Claim(inner) => inner.parts(),
            Self::C(inner) => inner.parts(),
            Self::Game(inner) => inner.parts(),
            Self::Model(inner) => inner.parts(),
            Self::Bdd(inner) => inner.parts(),
            _ => self.own_parts(),
        }
    }
}
