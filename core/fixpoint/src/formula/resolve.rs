//! Gives meaning to the names in a formula, before any set is computed.

use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::fixpoint::{
    Atom, Formula, FormulaError, Knowledge, Names, Node, NodeId, Operator, Quantifier,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub usize);

/// Agents in ascending order, each once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coalition(pub Vec<AgentId>);

impl Coalition {
    pub fn contains(&self, agent: AgentId) -> bool {
        self.0.binary_search(&agent).is_ok()
    }
}

/// The names that a game understands.
pub trait Vocabulary {
    type Atom;
    /// Whether the game implements `Game::knows` and `Game::green`.
    const KNOWLEDGE: bool = false;
    /// Whether the game implements `Game::paths`.
    const PATH_FORMULAS: bool = false;

    fn atom(&self, atom: &Atom) -> Result<Self::Atom, FormulaError>;

    /// The agent of this name, or the members of the group.
    fn agents(&self, name: &str) -> Result<Vec<AgentId>, FormulaError>;
}

/// A formula with the meaning of its atoms and coalitions.
#[derive(Clone)]
pub struct Resolved<A> {
    pub formula: Formula,
    atoms: Vec<Option<A>>,
    coalitions: Vec<Coalition>,
}

impl<A> Resolved<A> {
    pub fn atom(&self, node: NodeId) -> Option<&A> {
        self.atoms[node.index()].as_ref()
    }

    pub fn atoms(&self) -> impl Iterator<Item = &A> {
        self.atoms.iter().flatten()
    }

    /// Empty for an operator that names nobody.
    pub fn coalition(&self, node: NodeId) -> &Coalition {
        &self.coalitions[node.index()]
    }
}

pub fn resolve<V: Vocabulary>(
    formula: Formula,
    vocabulary: &V,
) -> Result<Resolved<V::Atom>, Diagnostic<FormulaError>> {
    let (mut atoms, mut coalitions) = (Vec::new(), Vec::new());
    for Node { operator, span, .. } in &formula.nodes {
        let refuse = |error| Diagnostic::at(*span, error);
        atoms.push(match operator {
            Operator::Atom(atom) => Some(vocabulary.atom(atom).map_err(refuse)?),
            _ => None,
        });
        let who = match operator {
            Operator::Knows(..) | Operator::Obliged(_) if !V::KNOWLEDGE => {
                return Err(refuse(FormulaError::NoKnowledge));
            }
            Operator::Paths { .. } if !V::PATH_FORMULAS => {
                return Err(refuse(FormulaError::NoPathFormulas));
            }
            Operator::Modal(Quantifier::Coalition(names), _)
            | Operator::Knows(_, names)
            | Operator::Obliged(names) => coalition(names, vocabulary)?,
            _ => Coalition::default(),
        };
        let single =
            matches!(operator, Operator::Knows(Knowledge::Individual, _) | Operator::Obliged(_));
        if single && who.0.len() != 1 {
            return Err(refuse(FormulaError::NeedsOneAgent));
        }
        coalitions.push(who);
    }
    Ok(Resolved { formula, atoms, coalitions })
}

fn coalition(
    names: &Names,
    vocabulary: &impl Vocabulary,
) -> Result<Coalition, Diagnostic<FormulaError>> {
    let mut agents = Vec::new();
    for (name, span) in &names.0 {
        agents.extend(vocabulary.agents(name).map_err(|error| Diagnostic::at(*span, error))?);
    }
    agents.sort();
    agents.dedup();
    Ok(Coalition(agents))
}
