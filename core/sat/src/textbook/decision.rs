//! Picks the next decision: the user's, else the first free variable, or the most active one.
//!
//! *Activity* (VSIDS) favours the variables of recent conflicts. At each conflict every score
//! fades a little, and the variables of the clause at hand gain 1.

use stepcheck_protocol::sat::{Choice, Literal, Score, Settings, Trail, Variable};

const FADE: f32 = 0.9;
/// How many scores a step shows.
const LEADERS: usize = 6;

pub struct Decider<'a> {
    settings: Settings,
    /// The user's decisions that are still to come.
    listed: std::slice::Iter<'a, Literal>,
    activities: Vec<f32>,
}

impl<'a> Decider<'a> {
    pub fn new(variables: usize, settings: Settings, listed: &'a [Literal]) -> Self {
        Self { settings, listed: listed.iter(), activities: vec![0.0; variables] }
    }

    /// Some variable must be free. A listed decision whose variable is not is passed over.
    pub fn pick(&mut self, trail: &Trail) -> (Literal, Choice) {
        if let Some(&listed) = self.listed.find(|&&listed| trail.value(listed).is_none()) {
            return (listed, Choice::Listed);
        }
        let value = !self.settings.false_first;
        let leaders = if self.settings.activity { self.leaders(trail.free()) } else { [].into() };
        match leaders.first() {
            Some(best) => (best.variable.literal(value), Choice::MostActive(leaders)),
            None => (trail.free().next().expect("a free variable").literal(value), Choice::First),
        }
    }

    /// Returns the highest scores.
    pub fn bump(&mut self, clause: &[Literal]) -> Box<[Score]> {
        self.activities.iter_mut().for_each(|activity| *activity *= FADE);
        clause.iter().for_each(|literal| self.activities[literal.variable().index()] += 1.0);
        self.leaders((0..self.activities.len() as u32).map(Variable))
    }

    /// The most active of these, if any are active at all. The earlier variable wins a tie.
    fn leaders(&self, variables: impl Iterator<Item = Variable>) -> Box<[Score]> {
        let score =
            |variable: Variable| Score { variable, activity: self.activities[variable.index()] };
        let mut scores: Vec<Score> =
            variables.map(score).filter(|score| score.activity > 0.0).collect();
        scores.sort_by(|one, other| other.activity.total_cmp(&one.activity));
        scores.into_iter().take(LEADERS).collect()
    }
}
