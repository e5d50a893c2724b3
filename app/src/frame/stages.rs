//! A bench's timeline is a row of stages, each with its steps; stepping runs on through them.

use super::Tone;
use stepcheck_protocol::link::View;

#[derive(Clone, Default, PartialEq)]
pub struct Stage {
    /// Stored in permalinks, so it never changes.
    pub id: &'static str,
    pub label: String,
    pub steps: usize,
    /// Steps worth seeing, marked on the slider.
    pub marks: Vec<(usize, Tone)>,
    /// Its label would give a hidden verdict away.
    pub spoiler: bool,
}

impl Stage {
    pub fn new(id: &'static str, label: String, steps: usize) -> Self {
        Self { id, label, steps, ..Self::default() }
    }

    pub fn last(&self) -> usize {
        self.steps.saturating_sub(1)
    }
}

/// The stage and step on show, both counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub stage: usize,
    pub step: usize,
}

impl Cursor {
    /// The nearest to `view` that exists so far; a link may be ahead of a running engine.
    pub fn of(stages: &[Stage], view: &View) -> Self {
        let stage = stages.iter().position(|stage| stage.id == view.stage).unwrap_or(0);
        Self { stage, step: (view.step as usize).min(stages.get(stage).map_or(0, Stage::last)) }
    }

    pub fn view(self, stages: &[Stage], from: &View) -> View {
        from.at(stages.get(self.stage).map_or("", |stage| stage.id), self.step)
    }

    pub fn next(self, stages: &[Stage]) -> Option<Self> {
        if self.step < stages.get(self.stage)?.last() {
            return Some(Self { step: self.step + 1, ..self });
        }
        let stage = (self.stage + 1..stages.len()).find(|&stage| stages[stage].steps > 0)?;
        Some(Self { stage, step: 0 })
    }

    pub fn previous(self, stages: &[Stage]) -> Option<Self> {
        if self.step > 0 {
            return Some(Self { step: self.step - 1, ..self });
        }
        let stage = (0..self.stage).rfind(|&stage| stages[stage].steps > 0)?;
        Some(Self { stage, step: stages[stage].last() })
    }
}

#[test]
fn stepping_crosses_stages_and_skips_empty_ones() {
    let stages =
        [("a", 2), ("b", 0), ("c", 1)].map(|(id, steps)| Stage::new(id, String::new(), steps));
    let end_of_first = Cursor::of(&stages, &View::default().at("gone", 99));
    assert_eq!(end_of_first, Cursor { stage: 0, step: 1 });
    let last = end_of_first.next(&stages).unwrap();
    assert_eq!(last.view(&stages, &View::default()), View::default().at("c", 0));
    assert_eq!((last.next(&stages), last.previous(&stages)), (None, Some(end_of_first)));
}
