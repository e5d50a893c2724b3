//! Exercises, answers and their marks. Exercises and hand-ins are stored, as JSON.

use crate::link::{FORMAT_VERSION, LinkError, Scene};
use crate::{Fact, FactParts, IntModel, Kind, bdds, c, fixpoint, games, loops, proofs, sat};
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
    /// A program that always ends, and does what `model` does for numbers in this range.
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
    /// An invariant for each loop, one to a line, that together prove the assertions.
    Invariant {
        ints: IntModel,
    },
    /// Predicates, one to a line, with which abstraction proves the assertions and needs no refining.
    Predicates {
        ints: IntModel,
    },
    /// A formula that holds in the same states as `model`, whatever the moves between them.
    Formula {
        model: String,
    },
    WinningMove,
    /// A first move that gets the best fate that there is for the side to move.
    LifeAndDeath,
    /// A variable order with which the BDD has at most this many nodes.
    Order {
        nodes: u32,
    },
    /// An assignment that satisfies the formula.
    Satisfy,
    /// The clause that CDCL learns from this conflict, counted from 1.
    Learn {
        conflict: u32,
    },
}

impl Task {
    /// The tasks that suit what is on a bench, the likeliest first.
    pub fn for_scene(scene: &Scene) -> Vec<Self> {
        let is_problem = scene.bench == Kind::Games && !scene.request["setup"]["target"].is_null();
        is_problem
            .then_some(Self::LifeAndDeath)
            .into_iter()
            .chain(Self::for_bench(scene.bench))
            .collect()
    }

    /// The tasks that suit a bench, as a teacher's form starts them.
    pub fn for_bench(bench: Kind) -> Vec<Self> {
        let (ints, formula) = (IntModel::Ideal, Self::Formula { model: String::new() });
        let repair = Self::Repair { model: String::new(), least: 0, most: 20 };
        match bench {
            Kind::Loops => vec![Self::Hang, repair, Self::Rank { ints }, Self::Recur { ints }],
            Kind::Bugs => vec![Self::LeastBound, Self::Fail],
            Kind::Proofs => vec![Self::Invariant { ints }, Self::Predicates { ints }],
            Kind::Run => vec![Self::Fail, Self::Hang, repair],
            Kind::Games => vec![Self::WinningMove, formula],
            Kind::Models => vec![formula],
            Kind::Bdds => vec![Self::Order { nodes: 10 }, formula],
            Kind::Sat => vec![Self::Satisfy, Self::Learn { conflict: 1 }],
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
        if ["task", "bench", "slides"].iter().any(|field| content.get(field).is_some()) {
            return Err(LinkError::NotAHandIn { is_exercise: content.get("task").is_some() });
        }
        match Versioned::deserialize(&content)?.version {
            version if version > FORMAT_VERSION => Err(LinkError::Newer { version }),
            _ => Ok(Self::deserialize(content)?),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Mark {
    Right,
    /// A repair that ended and agreed on every input that was tried, but has no proof that it ends.
    RightAsTried,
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
    /// A read stopped at this word.
    InputUnreadable {
        text: String,
    },
    InputTooShort,
    /// Here and below, `input` is a call such as `gcd(4, 6)` if `is_call`, else standard input.
    Differs {
        input: String,
        is_call: bool,
        expected: String,
        found: String,
    },
    ReturnsOther {
        input: String,
        is_call: bool,
        expected: String,
        found: String,
    },
    /// A call leaves something else where the parameter `name` points.
    WritesOther {
        input: String,
        name: String,
        expected: String,
        found: String,
    },
    Faults {
        input: String,
        is_call: bool,
        line: u32,
        fault: c::Fault,
    },
    Aborts {
        input: String,
        is_call: bool,
    },
    UnsetVariable {
        name: String,
        line: u32,
    },
    /// Of a block from `malloc`, or of a function that returns nothing.
    UnsetValue {
        line: u32,
    },
    /// A parameter or a result is of a type that marking cannot fill in or compare.
    CannotCompare {
        name: String,
    },
    /// These three refuse to set an exercise.
    UnrepairedPasses,
    ConstantPasses,
    NothingNeeded,
    NotANumber,
    BoundTooLow,
    BoundNotLeast,
    NotEquivalent,
    ToldApart(Case),
    NotWinning,
    /// The move leads to this fate only, after `reply`; that is `pass` if none is needed.
    Refuted {
        reply: String,
        fate: games::Fate,
    },
    /// The first move makes no difference, so the problem cannot be set.
    AlreadySettled,
    NotAnOrder {
        variables: Vec<String>,
    },
    TooManyNodes {
        nodes: u32,
        most: u32,
    },
    Claim(loops::Judgement),
    Proof(proofs::Obstacle),
    C(c::Error),
    Formula(fixpoint::FormulaError),
    Game(games::Refusal),
    Bdd(bdds::Refusal),
    Sat(sat::Mistake),
}

/// A small model in whose first state two formulas disagree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// Whether it is the first formula, the answer, that holds there.
    pub first_holds: bool,
    /// What is true in each state, line by line.
    pub states: Vec<Vec<String>>,
    /// From a state to a state, with the actions that lead there.
    pub moves: Vec<(usize, usize, String)>,
}

/// The text with what a Chinese keyboard types, such as `（x－１）`, turned into ASCII.
pub fn narrowed(text: &str) -> String {
    const OTHERS: [(char, &str); 14] = [
        ('\u{3000}', " "),
        ('、', ","),
        ('。', "."),
        ('【', "["),
        ('】', "]"),
        ('−', "-"),
        ('–', "-"),
        ('—', "-"),
        ('×', "*"),
        ('÷', "/"),
        ('≤', "<="),
        ('≥', ">="),
        ('≠', "!="),
        ('\u{a0}', " "),
    ];
    // Unicode has the full-width forms of `!` to `~` in the same order.
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        _ => letter,
    };
    let text: String = text.chars().map(narrow).collect();
    OTHERS.iter().fold(text, |text, &(wide, ascii)| text.replace(wide, ascii))
}

impl Mark {
    /// `None` if it is neither right nor wrong.
    pub fn is_right(&self) -> Option<bool> {
        let is_open = matches!(
            self,
            Self::Undecided
                | Self::BadExercise
                | Self::AlreadySettled
                | Self::CannotCompare { .. }
                | Self::Sat(sat::Mistake::NoSuchConflict { .. })
        );
        (!is_open).then_some(matches!(self, Self::Right | Self::RightAsTried))
    }
}

impl Fact for Mark {
    const TOPIC: &'static str = "mark";

    fn parts(&self) -> FactParts {
        match self {
            Self::Claim(inner) => inner.parts(),
            Self::Proof(inner) => inner.parts(),
            Self::C(inner) => inner.parts(),
            Self::Game(inner) => inner.parts(),
            Self::Formula(inner) => inner.parts(),
            Self::Bdd(inner) => inner.parts(),
            Self::Sat(inner) => inner.parts(),
            _ => self.own_parts(),
        }
    }
}
