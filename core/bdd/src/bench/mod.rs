//! The BDDs analysis: builds the diagrams of Boolean formulas, and shows how they come about.

mod apply;
mod dot;
mod reduce;
mod sketch;

use crate::limits;
use crate::{Guard, node_count, view};
use apply::truth;
use biodivine_lib_bdd::{Bdd, BddValuation, BddVariable, BddVariableSet, op_function};
use num_bigint::BigUint;
use stepcheck_fixpoint::formula::{Dialect, parse};
use stepcheck_protocol::bdds::{
    Answer, Bdds, Caption, Connective, Finding, MOST_VARIABLES, Panel, Query, Refusal, Report,
    Request, Step, Summary, Task,
};
use stepcheck_protocol::fixpoint::{Formula, FormulaError, Label, NodeId, Operator, Stop};
use stepcheck_protocol::{Deadline, Diagnostic, Engine, Watch};

pub struct BddsEngine {
    request: Request,
    formulas: Vec<Formula>,
    variables: BddVariableSet,
    labels: Vec<Label>,
    guard: Guard,
    /// Every diagram that was made, the result last.
    diagrams: Vec<Bdd>,
    kept_nodes: usize,
    /// What an export holds.
    results: Vec<Named>,
}

impl Engine<Bdds> for BddsEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<Refusal>> {
        let read = |text, wrap: fn(FormulaError) -> Refusal| {
            let refuse =
                |Diagnostic { span, fact, fixes }| Diagnostic { span, fact: wrap(fact), fixes };
            parse(text, Dialect::Boolean).map_err(refuse)
        };
        let mut formulas = vec![read(&request.source, Refusal::First)?];
        if request.task.takes_two() {
            formulas.push(read(&request.other, Refusal::Second)?);
        }
        let mut names: Vec<&str> = Vec::new();
        for node in formulas.iter().flat_map(|formula| &formula.nodes) {
            match &node.operator {
                Operator::Atom(atom) if !names.contains(&atom.name.as_str()) => {
                    names.push(&atom.name)
                }
                _ => {}
            }
            if names.len() > MOST_VARIABLES as usize {
                return Err(Diagnostic::general(Refusal::TooManyVariables {
                    limit: MOST_VARIABLES,
                }));
            }
        }
        names.sort_by_key(|name| {
            request.order.iter().position(|placed| placed == name).unwrap_or(usize::MAX)
        });
        let label = |(level, name): (u16, &&str)| Label {
            level,
            name: name.to_string(),
            group: level.into(),
        };
        Ok(Self {
            labels: (0..).zip(&names).map(label).collect(),
            variables: BddVariableSet::new(&names),
            request: request.clone(),
            formulas,
            guard: Guard::default(),
            diagrams: Vec::new(),
            kept_nodes: 0,
            results: Vec::new(),
        })
    }

    fn advance(&mut self, watch: &mut Watch<Step>) -> Option<Report> {
        self.guard.set_deadline(&watch.deadline);
        Some(Report { result: self.run(watch), variables: self.variables.variable_names() })
    }

    fn answer(&mut self, query: &Query, _: &Deadline) -> Answer {
        let answer = match *query {
            Query::View { diagram, from } => (self.diagrams.get(diagram as usize))
                .map(|bdd| Answer::View(view(bdd, &self.labels, from, limits::VIEW_NODES))),
            Query::Dot => (!self.results.is_empty()).then(|| self.export()),
        };
        answer.unwrap_or(Answer::Unavailable)
    }
}

/// A diagram, and what to call it.
#[derive(Clone)]
struct Named {
    title: String,
    index: usize,
}

impl BddsEngine {
    fn run(&mut self, watch: &mut Watch<Step>) -> Result<Summary, Stop> {
        let task = self.request.task;
        let has_tree = self.labels.len() <= limits::TREE_VARIABLES;
        let first = self.build(0, task == Task::Reduce && !has_tree, watch)?;
        let mut columns = vec![first.clone()];
        let mut compared = None;
        match task {
            Task::Reduce if has_tree => reduce::steps(&self.column(&first), &self.labels, watch),
            Task::Reduce => {}
            Task::Apply => {
                let (second, connective) = (self.build(1, false, watch)?, self.request.connective);
                let result =
                    self.apply(&first, connective, &second, format!("f {connective} g"), watch)?;
                columns.extend([second, result]);
            }
            Task::Compare => {
                let second = self.build(1, false, watch)?;
                compared = Some(self.compare(&first, &second, watch)?);
                columns.push(second);
            }
            Task::Exists | Task::Forall => columns.extend(self.quantify(&first, watch)?),
        }
        let operands = if task == Task::Compare { 0 } else { columns.len() - 1 };
        self.results = columns[operands..].to_vec();
        let result = &self.diagrams[columns[columns.len() - 1].index];
        let has_table = self.labels.len() <= limits::TABLE_VARIABLES;
        let table = columns
            .iter()
            .filter(|_| has_table)
            .map(|named| (named.title.clone(), self.column(named)));
        Ok(Summary {
            finding: compared.unwrap_or(match result.as_bool() {
                Some(true) => Finding::Valid,
                Some(false) => Finding::Unsatisfiable,
                None => Finding::Satisfiable,
            }),
            nodes: node_count(result) as u32,
            models: crate::count(result, self.labels.len()).to_string(),
            assignments: (BigUint::from(1u8) << self.labels.len()).to_string(),
            table: table.collect(),
        })
    }

    /// The diagram of a formula, from those of its parts. Each compound part is a step if `shown`.
    fn build(&mut self, which: usize, shown: bool, watch: &mut Watch<Step>) -> Result<Named, Stop> {
        let (formula, base) = (self.formulas[which].clone(), self.diagrams.len());
        let name = ["f", "g"][which];
        for (id, node) in (0..).map(NodeId).zip(&formula.nodes) {
            let operand = |operand: &NodeId| &self.diagrams[base + operand.index()];
            let join = |connective| {
                let operands = node.operands.iter().map(|id| operand(id).clone()).collect();
                self.guard.reduce(operands, truth(connective))?.ok_or(Stop::Unsupported)
            };
            self.keep(match &node.operator {
                Operator::Constant(true) => self.variables.mk_true(),
                Operator::Atom(atom) => self.variables.mk_var_by_name(&atom.name),
                Operator::Not => operand(&node.operands[0]).not(),
                Operator::And => join(Connective::And)?,
                Operator::Or => join(Connective::Or)?,
                Operator::Xor => join(Connective::Xor)?,
                Operator::Implies => join(Connective::Implies)?,
                Operator::Iff => join(Connective::Iff)?,
                _ => self.variables.mk_false(),
            })?;
            let is_root = id == formula.root();
            if is_root && (shown || self.request.task != Task::Reduce)
                || shown && node.operands.len() > 1 && id.0 < limits::STEPS
            {
                let named = Named {
                    title: if is_root { name.into() } else { formula.show(id) },
                    index: base + id.index(),
                };
                let nodes = node_count(&self.diagrams[named.index]) as u32;
                self.show(Caption::Built { formula: named.title.clone(), nodes }, &[&named], watch);
            }
        }
        Ok(Named { title: name.into(), index: self.diagrams.len() - 1 })
    }

    fn apply(
        &mut self,
        left: &Named,
        connective: Connective,
        right: &Named,
        title: String,
        watch: &mut Watch<Step>,
    ) -> Result<Named, Stop> {
        let operands = [left, right].map(|named| self.panel(named));
        let result = self.guard.apply(
            &self.diagrams[left.index],
            &self.diagrams[right.index],
            truth(connective),
        )?;
        if watch.is_listening()
            && operands.iter().all(|panel| panel.view.total as usize <= limits::APPLY_NODES)
        {
            apply::steps(operands, connective, &title, watch);
        }
        let nodes = node_count(&result) as u32;
        let result = Named { title, index: self.keep(result)? };
        self.show(Caption::Applied { nodes }, &[left, right, &result], watch);
        Ok(result)
    }

    fn compare(
        &self,
        left: &Named,
        right: &Named,
        watch: &mut Watch<Step>,
    ) -> Result<Finding, Stop> {
        let difference = self.guard.apply(
            &self.diagrams[left.index],
            &self.diagrams[right.index],
            op_function::xor,
        )?;
        let Some(values) = difference.first_valuation().map(BddValuation::into_vector) else {
            self.show(Caption::Identical, &[left, right], watch);
            return Ok(Finding::Equivalent);
        };
        let pairs = self
            .labels
            .iter()
            .zip(&values)
            .map(|(label, &value)| format!("{} = {}", label.name, u8::from(value)));
        let caption = Caption::Different { assignment: pairs.collect::<Vec<_>>().join(", ") };
        self.show(caption, &[left, right], watch);
        Ok(Finding::Different(values))
    }

    /// Shannon's expansion: the two cofactors, joined. `None` for a constant.
    fn quantify(&mut self, whole: &Named, watch: &mut Watch<Step>) -> Result<Option<Named>, Stop> {
        let named = self.labels.iter().find(|label| label.name == self.request.variable);
        let Some(Label { level, name, .. }) = named.or(self.labels.first()).cloned() else {
            return Ok(None);
        };
        let mut cofactor = |value: bool| {
            let bdd = self.diagrams[whole.index]
                .var_restrict(BddVariable::from_index(level.into()), value);
            let index = self.keep(bdd)?;
            Ok(Named { title: format!("f[{name} := {}]", u8::from(value)), index })
        };
        let (low, high) = (cofactor(false)?, cofactor(true)?);
        let (sign, connective) = if self.request.task == Task::Exists {
            ('∃', Connective::Or)
        } else {
            ('∀', Connective::And)
        };
        let caption =
            Caption::Cofactors { variable: name.clone(), connective: connective.to_string() };
        self.show(caption, &[whole, &low, &high], watch);
        self.apply(&low, connective, &high, format!("{sign}{name}. f"), watch).map(Some)
    }

    fn export(&self) -> Answer {
        let titled = self.results.iter().map(|named| (&*named.title, &self.diagrams[named.index]));
        if titled.clone().any(|(_, bdd)| bdd.size() > limits::EXPORT_NODES) {
            return Answer::TooLarge { most: limits::EXPORT_NODES as u32 };
        }
        Answer::Dot(dot::write(titled, &self.variables))
    }

    fn keep(&mut self, bdd: Bdd) -> Result<usize, Stop> {
        self.kept_nodes += bdd.size();
        self.diagrams.push(bdd);
        if self.kept_nodes > limits::KEPT_NODES {
            Err(Stop::OutOfNodes)
        } else {
            Ok(self.diagrams.len() - 1)
        }
    }

    fn show(&self, caption: Caption, diagrams: &[&Named], watch: &mut Watch<Step>) {
        watch.emit(|| Step {
            caption,
            panels: diagrams.iter().map(|named| self.panel(named)).collect(),
        });
    }

    fn panel(&self, named: &Named) -> Panel {
        let view = view(&self.diagrams[named.index], &self.labels, None, limits::VIEW_NODES);
        Panel {
            title: named.title.clone(),
            view,
            marked: Vec::new(),
            diagram: Some(named.index as u32),
        }
    }

    /// Its column of the truth table.
    fn column(&self, named: &Named) -> Vec<bool> {
        let width = self.labels.len();
        let row = |row: usize| {
            BddValuation::new((0..width).rev().map(|bit| row >> bit & 1 == 1).collect())
        };
        (0..1 << width).map(|index| self.diagrams[named.index].eval_in(&row(index))).collect()
    }
}
