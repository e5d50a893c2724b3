//! What the names in a formula mean in a model, and suggestions for those that mean nothing.

use super::model::{Model, ModelAtom, VariableId};
use stepcheck_fixpoint::formula::{AgentId, Vocabulary};
use stepcheck_protocol::fixpoint::{Atom, Comparison, FormulaError};
use stepcheck_protocol::models::Domain;

const SUGGESTIONS: usize = 4;

/// The known names that are most like this one, best first.
pub fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Vec<String> {
    let name: String = name.to_lowercase().chars().take(64).collect();
    let mut known: Vec<String> = known.into_iter().map(|known| known.as_ref().into()).collect();
    known.sort_by_cached_key(|known| strsim::osa_distance(&name, &known.to_lowercase()));
    known.truncate(SUGGESTIONS);
    known
}

impl Model {
    pub fn agent_named(&self, name: &str) -> Option<AgentId> {
        self.agents.iter().position(|agent| agent.name == name).map(AgentId)
    }

    /// `Agent.variable`, or just `variable` where only one agent has it.
    fn variable_named(&self, name: &str) -> Option<VariableId> {
        let (owner, name) =
            name.split_once('.').map_or((None, name), |(owner, name)| (Some(owner), name));
        let is_owned =
            |id: VariableId| owner.is_none_or(|owner| self.agents[self[id].agent.0].name == owner);
        let mut matches = (self.variable_ids().take(self.state_variables()))
            .filter(|&id| self[id].name == name && is_owned(id));
        matches.next().filter(|_| matches.next().is_none())
    }

    fn test_of(&self, variable: VariableId, atom: &Atom) -> Option<ModelAtom> {
        let (comparison, value) = match &atom.comparison {
            Some((comparison, value)) => (*comparison, value.as_str()),
            None => (Comparison::Equal, "true"),
        };
        let code = match &self[variable].domain {
            Domain::Range { least, .. } => i64::from(value.parse::<i32>().ok()?) - least,
            _ if !matches!(comparison, Comparison::Equal | Comparison::Unequal) => return None,
            Domain::Boolean => value.parse::<bool>().ok()?.into(),
            Domain::Names(names) => names.iter().position(|name| name == value)? as i64,
        };
        atom.arguments.is_empty().then_some(ModelAtom::Code(variable, comparison, code))
    }
}

impl Vocabulary for Model {
    type Atom = ModelAtom;
    const KNOWLEDGE: bool = true;
    const PATH_FORMULAS: bool = true;

    fn atom(&self, atom: &Atom) -> Result<ModelAtom, FormulaError> {
        let name = atom.name.as_str();
        let bad = |example| FormulaError::BadAtom { atom: atom.to_string(), example };
        let colour =
            |suffix, red| Some(ModelAtom::Red(self.agent_named(name.strip_suffix(suffix)?)?, red));
        let declared = self.proposition_indices.get(name).copied();
        let plain = (declared.map(ModelAtom::Proposition))
            .or_else(|| colour(".RedStates", true))
            .or_else(|| colour(".GreenStates", false));
        if let Some(plain) =
            plain.filter(|_| atom.arguments.is_empty() && atom.comparison.is_none())
        {
            return Ok(plain);
        }
        match self.variable_named(name) {
            Some(variable) => self
                .test_of(variable, atom)
                .ok_or_else(|| bad(format!("{name} = {}", self[variable].domain.show(0)))),
            None if plain.is_some() => Err(bad(name.into())),
            None => {
                let propositions = self.propositions.iter().map(|known| known.name.clone());
                let variables = self.variable_ids().take(self.state_variables());
                let known =
                    nearest(name, propositions.chain(variables.map(|id| self.full_name(id))));
                Err(FormulaError::UnknownAtom { name: name.into(), known })
            }
        }
    }

    fn agents(&self, name: &str) -> Result<Vec<AgentId>, FormulaError> {
        let group = self.groups.iter().find(|(group, _)| group == name);
        let members = group.map(|(_, members)| members.clone());
        members.or_else(|| Some(vec![self.agent_named(name)?])).ok_or_else(|| {
            let agents = self.agents.iter().map(|agent| &agent.name);
            let known = nearest(name, self.groups.iter().map(|(group, _)| group).chain(agents));
            FormulaError::UnknownAgent { name: name.into(), known }
        })
    }
}
