//! What the student has answered and read, as the browser keeps it.
//!
//! Every change starts from what is stored, never from what a tab last showed. An answer that
//! gives way to another is kept as an earlier one.

use crate::glue;
use crate::store::{self, NotSaved, Shelf};
use serde::{Deserialize, Serialize};
use stepcheck_protocol::course::{Attempt, Exercise, HandIn, Task};
use stepcheck_protocol::link::{FORMAT_VERSION, Scene};

const SHELF: Shelf = Shelf::Lasting;

/// One stored value, so that an answer is never saved without the one that it displaced.
#[derive(Clone, Serialize, Deserialize)]
pub struct Answers {
    #[serde(flatten)]
    pub attempt: Attempt,
    /// The oldest first.
    #[serde(default)]
    earlier: Vec<String>,
}

pub fn source(scene: &Scene) -> String {
    scene.request["source"].as_str().unwrap_or_default().to_owned()
}

/// What the answer field holds before anything is typed.
pub fn blank_answer(task: &Task, scene: &Scene) -> String {
    if let Task::Repair { .. } = task { source(scene) } else { String::new() }
}

fn load(fingerprint: &str) -> Option<Answers> {
    let mut answers: Answers = SHELF.load(&format!("attempt.{fingerprint}"))?;
    // Version 0.1 kept earlier answers under a key of their own.
    let apart: Vec<Attempt> =
        SHELF.load(&format!("attempt.{fingerprint}.earlier")).unwrap_or_default();
    apart.into_iter().for_each(|attempt| answers.keep(attempt.answer));
    Some(answers)
}

pub fn all() -> Vec<Answers> {
    SHELF.keys_after("attempt.").iter().filter_map(|fingerprint| load(fingerprint)).collect()
}

/// Changes what is stored about an exercise.
pub fn change(exercise: &Exercise, change: impl FnOnce(&mut Answers)) -> Result<(), NotSaved> {
    let mut answers = Answers::to(exercise);
    change(&mut answers);
    glue::ask_to_persist();
    SHELF.save(&format!("attempt.{}", exercise.fingerprint()), &answers)
}

impl Answers {
    pub fn to(exercise: &Exercise) -> Self {
        load(&exercise.fingerprint()).unwrap_or_else(|| {
            let answer = blank_answer(&exercise.task, &exercise.scene);
            Attempt { exercise: exercise.clone(), answer, right: false, hints: 0 }.into()
        })
    }

    /// The answers that the present one has displaced, the latest first.
    pub fn earlier(&self) -> impl Iterator<Item = &String> {
        self.earlier.iter().rev().filter(|answer| **answer != self.attempt.answer)
    }

    /// Takes a new answer from a field in which `typed_here` was the last.
    pub fn answer(&mut self, answer: String, typed_here: Option<&str>) {
        if answer == self.attempt.answer {
            return;
        }
        let before = std::mem::replace(&mut self.attempt.answer, answer.clone());
        let replaces = store::replaces(&before.as_str().into(), &answer.into());
        let was_right = std::mem::take(&mut self.attempt.right);
        if replaces || was_right || typed_here != Some(&before) {
            self.keep(before);
        }
    }

    fn is_blank(&self, answer: &str) -> bool {
        let Exercise { task, scene, .. } = &self.attempt.exercise;
        answer.trim().is_empty() || answer == blank_answer(task, scene)
    }

    fn keep(&mut self, answer: String) {
        if !self.is_blank(&answer) && !self.earlier.contains(&answer) {
            self.earlier.push(answer);
        }
    }

    /// Adds answers from elsewhere. Ours stays in front, unless it is blank or only theirs is right.
    pub fn merge(&mut self, Self { attempt, earlier }: Self) {
        earlier.into_iter().for_each(|answer| self.keep(answer));
        if self.is_blank(&self.attempt.answer) || attempt.right && !self.attempt.right {
            self.answer(attempt.answer, None);
            self.attempt.right = attempt.right;
        } else if attempt.answer != self.attempt.answer {
            self.keep(attempt.answer);
        }
        self.attempt.hints = self.attempt.hints.max(attempt.hints);
    }
}

impl From<Attempt> for Answers {
    fn from(attempt: Attempt) -> Self {
        Self { attempt, earlier: Vec::new() }
    }
}

pub fn has_read(lesson: &str) -> bool {
    SHELF.load(&format!("read.{lesson}")).unwrap_or(false)
}

pub fn mark_read(lesson: &str) -> Result<(), NotSaved> {
    SHELF.save(&format!("read.{lesson}"), &true)
}

pub fn set_name(name: &str) -> Result<(), NotSaved> {
    SHELF.save("name", &name)
}

fn name() -> String {
    SHELF.load("name").unwrap_or_default()
}

/// All of the student's progress, or one attempt `alone`.
pub fn hand_in(alone: Option<Attempt>) -> HandIn {
    let (attempts, lessons) = match alone {
        Some(attempt) => (vec![attempt], Vec::new()),
        None => (all().into_iter().map(|each| each.attempt).collect(), SHELF.keys_after("read.")),
    };
    HandIn { version: FORMAT_VERSION, name: name(), attempts, lessons }
}

/// Adds to what is here, and takes nothing away.
pub fn import(hand_in: &HandIn) -> Result<(), NotSaved> {
    import_answers(hand_in.attempts.iter().cloned().map(Answers::from))?;
    hand_in.lessons.iter().try_for_each(|lesson| mark_read(lesson))?;
    if name().is_empty() { set_name(&hand_in.name) } else { Ok(()) }
}

pub fn import_answers(theirs: impl IntoIterator<Item = Answers>) -> Result<(), NotSaved> {
    theirs
        .into_iter()
        .try_for_each(|theirs| change(&theirs.attempt.exercise.clone(), |ours| ours.merge(theirs)))
}
