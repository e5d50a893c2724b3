//! Extends one test path by one branch, by symbolic execution, and decides whether it is feasible.
//!
//! Only the function under test is taken path by path. The code that runs before it, and the
//! functions that it calls, are executed with all their paths joined.

use super::inputs::{Giver, Inputs};
use super::nest::{Nest, Rounds};
use crate::explain::text::one_line;
use crate::limits;
use std::collections::BTreeMap;
use std::rc::Rc;
use stepcheck_c::ir::{BlockId, ExitKind, Function, Instr, InstrKind, Origin};
use stepcheck_check::{Frame, Unwinding, Walker};
use stepcheck_linear::{Decider, Effort, Outcome};
use stepcheck_protocol::Span;
use stepcheck_protocol::loops::{Condition, Ending, Node, NodeId};
use stepcheck_solver::{Model, Sort, Term};
use stepcheck_symex::{State, Trail};

pub struct Tester {
    pub nest: Nest,
    pub walker: Rc<Walker>,
}

/// A path up to the test at the end of `block`.
#[derive(Clone)]
pub struct Path {
    state: State,
    block: BlockId,
    conditions: Vec<Term>,
    rounds: Rounds,
    inputs: Inputs,
    /// The state at each visit to the head of a loop of the nest.
    visits: Vec<(BlockId, Rc<[Term]>)>,
}

/// A node in the making.
struct Leg {
    path: Path,
    node: Node,
    /// When a head that it reaches is in a state that it was in before.
    repeats: Term,
}

impl Leg {
    fn new(path: Path, way: bool) -> Self {
        let (conditions, blocks) = Default::default();
        let node = Node {
            id: NodeId(0),
            parent: None,
            way,
            conditions,
            blocks,
            rounds: 0,
            ending: Ending::Branches,
            example: None,
            repeats: false,
        };
        Self { path, node, repeats: Term::FALSE }
    }
}

impl Tester {
    pub fn root(&self, effort: &Effort) -> (Node, Option<Path>) {
        let (symex, function) = (&self.walker.symex, self.nest.tested().function);
        let mut before = Unwinding::new(&self.walker, self.walker.start());
        before.goal = Some(function);
        _ = before.run(limits::ROUNDS_ELSEWHERE, &effort.portion(effort.left() / 2));
        let is_called = !before.entries.is_empty();
        let mut state = before.entries.into_iter().next().unwrap_or_else(|| symex.initial());
        let (guard, mut inputs) =
            (std::mem::replace(&mut state.guard, Term::TRUE), Inputs::default());
        inputs.name_new(symex, &mut state, None, Giver::Caller);
        let rounds = vec![0; self.nest.function().loops.len()];
        let mut leg = Leg::new(
            Path {
                state,
                block: Function::ENTRY,
                conditions: Vec::new(),
                rounds,
                inputs,
                visits: Vec::new(),
            },
            true,
        );
        if !is_called {
            return (Node { ending: Ending::Misses, ..leg.node }, None);
        }
        self.require(&mut leg, guard, self.nest.function().span, false);
        self.run(&mut leg, effort);
        self.decide(leg, effort)
    }

    pub fn child(&self, from: &Path, way: bool, effort: &Effort) -> (Node, Option<Path>) {
        let (symex, exit, mut leg) = (
            &self.walker.symex,
            &self.nest.function()[from.block].exit,
            Leg::new(from.clone(), way),
        );
        let ExitKind::Branch { condition, then, otherwise } = exit.kind else {
            unreachable!("a path stops at a branch")
        };
        let holds = symex.condition(&mut leg.path.state, condition);
        self.require(&mut leg, if way { holds } else { symex.terms.not(holds) }, exit.span, true);
        if let Some(text) = from.inputs.as_written(symex, &from.state, condition, way) {
            leg.node.conditions[0].text = text;
        }
        if self.cross(&mut leg, if way { then } else { otherwise }, false) {
            self.run(&mut leg, effort);
        }
        self.decide(leg, effort)
    }

    fn require(&self, leg: &mut Leg, condition: Term, span: Span, is_branch: bool) {
        if is_branch || condition != Term::TRUE {
            leg.path.conditions.push(condition);
            leg.node.conditions.push(Condition {
                text: leg.path.inputs.show(&self.walker.symex.terms, condition),
                span,
                is_branch,
                is_constant: self.walker.symex.terms.is_const(condition),
            });
        }
    }

    /// Moves to the next block, and says whether the path goes on there.
    fn cross(&self, leg: &mut Leg, to: BlockId, forced: bool) -> bool {
        let ending = self.nest.cross(
            std::mem::replace(&mut leg.path.block, to),
            to,
            forced,
            &mut leg.path.rounds,
        );
        let Some(ending) = ending else { return true };
        leg.node.blocks.push(to.0);
        leg.node.ending = ending;
        false
    }

    /// Executes blocks up to the next branch that is a choice, or a test of the nest.
    fn run(&self, leg: &mut Leg, effort: &Effort) {
        let (symex, function) = (&self.walker.symex, self.nest.function());
        while leg.node.blocks.len() < limits::BLOCKS_PER_NODE {
            let id = leg.path.block;
            leg.node.blocks.push(id.0);
            if function.loops.iter().any(|each| each.header == id && self.nest.includes(each)) {
                self.visit_head(leg);
            }
            function[id].instrs.iter().for_each(|instr| self.execute(leg, instr, effort));
            let is_before = id < self.nest.outermost().header;
            let next = match function[id].exit.kind {
                ExitKind::Jump(next) => next,
                ExitKind::Branch { condition, then, otherwise } => {
                    match symex.condition(&mut leg.path.state, condition) {
                        Term::TRUE if is_before => then,
                        Term::FALSE if is_before => otherwise,
                        _ => return,
                    }
                }
                ExitKind::Return(_) | ExitKind::Halt(_) => break,
            };
            let is_forced = is_before && matches!(function[id].exit.kind, ExitKind::Branch { .. });
            if !self.cross(leg, next, is_forced) {
                return;
            }
        }
        leg.node.ending = self.nest.ending_at(leg.path.block);
    }

    fn visit_head(&self, Leg { path, repeats, .. }: &mut Leg) {
        let (symex, terms) = (&self.walker.symex, &self.walker.symex.terms);
        let live = symex
            .slots(&path.state)
            .into_iter()
            .filter(|slot| slot.var.is_none_or(|var| symex.is_live(var, path.block)));
        let now: Rc<[Term]> = live.map(|slot| symex.get(&mut path.state, &slot)).collect();
        let same = |(&old, &new): (&Term, &Term)| match terms.sort(old) {
            sort if matches!(sort, Sort::Array { .. }) || sort != terms.sort(new) => {
                (old == new).into()
            }
            _ => terms.eq(old, new),
        };
        for (_, then) in path
            .visits
            .iter()
            .filter(|(block, then)| *block == path.block && then.len() == now.len())
        {
            *repeats = terms.or(*repeats, terms.all(then.iter().zip(now.iter()).map(same)));
        }
        path.visits.push((path.block, now));
    }

    fn execute(&self, leg: &mut Leg, instr: &Instr, effort: &Effort) {
        let (symex, before) = (&self.walker.symex, leg.path.state.clone());
        let holds = match instr.kind {
            InstrKind::Call { .. } => self.call(&mut leg.path.state, instr, effort),
            _ => symex
                .execute(&mut leg.path.state, instr)
                .map_or(Term::TRUE, |requirement| requirement.holds),
        };
        let assumed = self.walker.assumed(before.trail, leg.path.state.trail);
        if before.trail != leg.path.state.trail {
            let call = one_line(instr.span.text(&self.nest.source.text));
            let is_declaration = matches!(
                instr.kind,
                InstrKind::Havoc { origin: Origin::Uninitialised, .. } | InstrKind::Declare { .. }
            );
            leg.path.inputs.name_new(
                symex,
                &mut leg.path.state,
                Some(before),
                if is_declaration { Giver::Declaration } else { Giver::Call(&call) },
            );
        }
        self.require(leg, symex.terms.and(holds, assumed), instr.span, false);
    }

    /// Executes a whole call, and returns the condition on which it returns.
    fn call(&self, state: &mut State, instr: &Instr, effort: &Effort) -> Term {
        let InstrKind::Call { result, callee, ref args } = instr.kind else { return Term::TRUE };
        let (symex, mut returned) = (&self.walker.symex, BTreeMap::new());
        for (function, when) in symex.callees(state, callee, args.len()) {
            let mut inside = State::clone(state);
            symex.assume(&mut inside, when);
            symex.enter(&mut inside, function, args);
            let mut unwinding =
                Unwinding::new(&self.walker, (vec![Frame::entry(function)], inside));
            _ = unwinding.run(limits::ROUNDS_ELSEWHERE, &effort.portion(effort.left() / 2));
            for (mut after, value) in unwinding.returns {
                symex.leave(&mut after, value, result);
                self.walker.join(&mut returned, (), after);
            }
        }
        match returned.remove(&()) {
            Some(after) => *state = after,
            None => {
                // The rest of the block still runs, on a path that is about to be pruned.
                self.walker.assign_placeholder(state, result);
                return Term::FALSE;
            }
        }
        std::mem::replace(&mut state.guard, Term::TRUE)
    }

    fn decide(
        &self,
        Leg { path, mut node, repeats }: Leg,
        effort: &Effort,
    ) -> (Node, Option<Path>) {
        let (symex, terms) = (&self.walker.symex, &*self.walker.symex.terms);
        let mut decider = Decider::new(terms);
        node.rounds = path.rounds[self.nest.tested().index];
        let model = match decider.check(&path.conditions, effort) {
            Outcome::Unsat(mut core) => {
                for spare in core.clone() {
                    let rest: Vec<_> = core
                        .iter()
                        .filter(|&&at| at != spare)
                        .map(|&at| path.conditions[at])
                        .collect();
                    if decider.refutes(&rest, effort) {
                        core.retain(|&at| at != spare);
                    }
                }
                node.blocks.truncate(1);
                node.ending = Ending::Pruned(core.into_iter().map(|at| at as u32).collect());
                return (node, None);
            }
            outcome => outcome.model(),
        };
        let draws = symex.draws(Trail::START, path.state.trail);
        let (succeeds, small) =
            (symex.reads_succeed(&draws), |limit| terms.all(symex.smallness(&draws, limit)));
        let mut with = |more: &[Term]| {
            decider
                .check(&[&path.conditions, more].concat(), &effort.portion(effort.left() / 4))
                .model()
        };
        let mut plainest = |model: Model, wish| {
            with(&[wish, succeeds, small(9)])
                .or_else(|| with(&[wish, succeeds, small(999)]))
                .or_else(|| with(&[wish, succeeds]))
                .unwrap_or(model)
        };
        let repeating = Decider::new(terms)
            .check(&[&path.conditions[..], &[repeats]].concat(), &effort.portion(effort.left() / 4))
            .model();
        node.repeats = repeating.is_some();
        let example = match repeating {
            Some(model) => Some(plainest(model, repeats)),
            None => model.map(|model| plainest(model, Term::TRUE)),
        };
        node.example = example.map(|model| path.inputs.values(terms, &model, &path.conditions));
        let goes_on = node.ending == Ending::Branches;
        (node, goes_on.then_some(path))
    }
}
