//! What a formula may say about a state.

use stepcheck_board::{Bits, Outcome, Point, Points, Rules, Side, State};
use stepcheck_fixpoint::formula::{self, AgentId, Dialect, Resolved, Vocabulary};
use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::fixpoint::{
    self, Comparison, Formula, FormulaError, NodeId, Operator, Quantifier, Tense,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Atom {
    Ended(Outcome),
    Over,
    Turn(Side),
    Margin(Comparison, i32),
    Holds(Point, Option<Side>),
}

const COLOURS: [&str; 2] = ["Black", "White"];

impl Atom {
    pub fn holds<B: Bits>(self, rules: &Rules<B>, state: &State<B>) -> bool {
        match self {
            Self::Ended(outcome) => rules.outcome(state) == Some(outcome),
            Self::Over => rules.outcome(state).is_some(),
            Self::Turn(side) => state.turn == side,
            Self::Margin(comparison, margin) => comparison.holds(rules.margin(state), margin),
            Self::Holds(point, stone) => state.at(point) == stone,
        }
    }
}

pub fn read(text: &str, rules: &Rules) -> Result<Resolved<Atom>, Diagnostic<FormulaError>> {
    let mut formula = formula::parse(text, Dialect::Temporal)?;
    let root = formula.root();
    name_the_winner(&mut formula, root, None);
    if rules.is_go() {
        name_by_colour(&mut formula);
    }
    formula::resolve(formula, &Names(rules))
}

/// "The side can force the game to a state where `goal` holds."
pub fn can_force(side: Side, goal: &str, rules: &Rules) -> Resolved<Atom> {
    read(&format!("<<{side}>> F ({goal})"), rules).expect("our own formulas are well formed")
}

/// The side whose forced win is all that the formula asks about.
pub fn asks_for_win(resolved: &Resolved<Atom>) -> Option<Side> {
    let root = resolved.formula.root();
    let node = &resolved.formula[root];
    let Operator::Modal(Quantifier::Coalition(_), Tense::Eventually) = node.operator else {
        return None;
    };
    let Atom::Ended(Outcome::Won(side)) = *resolved.atom(node.operands[0])? else { return None };
    (resolved.coalition(root).0 == [agent(side)]).then_some(side)
}

/// The points that the formula names, which no symmetry may move.
pub fn named_points(resolved: &Resolved<Atom>) -> Points {
    Points::of(
        resolved
            .atoms()
            .filter_map(|atom| if let Atom::Holds(point, _) = atom { Some(*point) } else { None }),
    )
}

pub fn agent(side: Side) -> AgentId {
    AgentId(side as usize)
}

/// Under a coalition of one player, `win` and `lose` are that player's.
fn name_the_winner(formula: &mut Formula, id: NodeId, mut player: Option<Side>) {
    match (&mut formula.nodes[id.index()].operator, player) {
        (Operator::Modal(Quantifier::Coalition(names), _), _) => {
            player = if let [(name, _)] = &names.0[..] { side(name) } else { None };
        }
        (Operator::Atom(atom), Some(player)) if atom.name == "win" => {
            atom.name = format!("{player}.win")
        }
        (Operator::Atom(atom), Some(player)) if atom.name == "lose" => {
            atom.name = format!("{}.win", player.other())
        }
        _ => {}
    }
    for operand in formula[id].operands.clone() {
        name_the_winner(formula, operand, player);
    }
}

/// In Go the players are shown as Black and White, however they were typed.
fn name_by_colour(formula: &mut Formula) {
    let colour = |name: &str| side(name).map(|side| COLOURS[side as usize]);
    for node in &mut formula.nodes {
        match &mut node.operator {
            Operator::Modal(Quantifier::Coalition(names), _) => {
                for (name, _) in &mut names.0 {
                    *name = colour(name).unwrap_or(name).into();
                }
            }
            Operator::Atom(atom) => {
                if let Some((owner, rest)) = atom.name.split_once('.') {
                    atom.name = format!("{}.{rest}", colour(owner).unwrap_or(owner));
                }
            }
            _ => {}
        }
    }
}

fn side(name: &str) -> Option<Side> {
    match name.to_lowercase().as_str() {
        "x" | "black" => Some(Side::X),
        "o" | "white" => Some(Side::O),
        _ => None,
    }
}

struct Names<'a>(&'a Rules);

impl Names<'_> {
    fn players(&self) -> [&'static str; 2] {
        if self.0.is_go() { COLOURS } else { ["X", "O"] }
    }

    fn known(&self) -> Vec<String> {
        let owned = |name| self.players().map(|player| format!("{player}.{name}"));
        let others = ["draw", "over", "black(a1)", "white(a1)", "empty(a1)"].map(String::from);
        owned("win").into_iter().chain(owned("turn")).chain(others).collect()
    }
}

impl Vocabulary for Names<'_> {
    type Atom = Atom;

    fn atom(&self, atom: &fixpoint::Atom) -> Result<Atom, FormulaError> {
        let bad = |example: &str| FormulaError::BadAtom {
            atom: atom.to_string(),
            example: example.into(),
        };
        let plain = |meaning| {
            (atom.arguments.is_empty() && atom.comparison.is_none())
                .then_some(meaning)
                .ok_or_else(|| bad(&atom.name))
        };
        let (owner, name) = atom
            .name
            .split_once('.')
            .map_or((None, atom.name.as_str()), |(owner, name)| (Some(side(owner)), name));
        match (owner, name) {
            (Some(Some(side)), "win") => plain(Atom::Ended(Outcome::Won(side))),
            (Some(Some(side)), "lose") => plain(Atom::Ended(Outcome::Won(side.other()))),
            (Some(Some(side)), "turn") => plain(Atom::Turn(side)),
            (None, "draw") => plain(Atom::Ended(Outcome::Drawn)),
            (None, "over") => plain(Atom::Over),
            (None, "win" | "lose" | "turn") => Err(bad(&format!("{}.{name}", self.players()[0]))),
            (None, "margin") if self.0.is_go() => {
                let compared = atom.comparison.as_ref().filter(|_| atom.arguments.is_empty());
                compared
                    .and_then(|(how, number)| Some(Atom::Margin(*how, number.parse().ok()?)))
                    .ok_or_else(|| bad("margin >= 3"))
            }
            (None, "black" | "white" | "empty") => match (&atom.arguments[..], &atom.comparison) {
                ([point], None) => {
                    self.0.grid.named(point).map(|point| Atom::Holds(point, side(name)))
                }
                _ => None,
            }
            .ok_or_else(|| bad(&format!("{name}(a1)"))),
            _ => Err(FormulaError::UnknownAtom { name: atom.name.clone(), known: self.known() }),
        }
    }

    fn agents(&self, name: &str) -> Result<Vec<AgentId>, FormulaError> {
        let unknown = || FormulaError::UnknownAgent {
            name: name.into(),
            known: self.players().map(Into::into).to_vec(),
        };
        side(name).map(|side| vec![agent(side)]).ok_or_else(unknown)
    }
}
