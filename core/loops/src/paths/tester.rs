//! Extends one test path by one branch, by symbolic execution, and decides whether it is feasible.
//!
//! Only the function under test is taken path by path. The code that runs before it, and the
//! functions that it calls, are executed with all their paths joined.

use super::examples::{Answer, Examples};
use super::inputs::{Giver, Inputs};
use super::nest::{Nest, Rounds};
use super::written;
use crate::explain::text::one_line;
use crate::limits;
use std::cell::RefCell;

use std::rc::Rc;
use stepcheck_c::ir::{BlockId, ExitKind, Function, Instr, InstrKind, Origin};
use stepcheck_protocol::loops::{Condition, Ending, Node, NodeId};
use stepcheck_protocol::sat::Problem;
use stepcheck_protocol::{Budget, Span};
use stepcheck_solver::{Model, Solver, Sort, Term};
use stepcheck_symex::{State, Trail, executor::Frame};
use stepcheck_system::{Unwinding, Walker};

pub struct Tester {
    pub nest: Nest,
    pub walker: Walker,
    pub examples: RefCell<Examples>,
}

/// A path up to the test at the end of `block`.
#[derive(Clone)]
pub struct Path {
    state: State,
    block: BlockId,
    conditions: Vec<Term>,
    /// The last input found, for it or for a path that it extends.
    example: Rc<Model>,
    entries: u32,
    rounds: Rounds,
    inputs: Inputs,
    /// The value of each variable that the nodes so far have reported.
    store: Vec<(String, Term)>,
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
        let (conditions, blocks, assigned) = Default::default();
        let node = Node {
            id: NodeId(0),
            parent: None,
            way,
            conditions,
            blocks,
            assigned,
            entries: 0,
            rounds: 0,
            ending: Ending::Branches,
            example: None,
            repeats: false,
        };
        Self { path, node, repeats: Term::FALSE }
    }
}

impl Tester {
    pub fn root(&self, budget: &Budget) -> (Node, Option<Path>) {
        let (symex, function) = (&self.walker.symex, self.nest.tested().function);
        let mut before = Unwinding::new(&self.walker, limits::ROUNDS_ELSEWHERE);
        before.goal = Some(function);
        _ = before.run(self.walker.start(), &budget.portion(budget.left() / 2));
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
                example: Rc::default(),
                entries: 0,
                rounds,
                inputs,
                store: Vec::new(),
                visits: Vec::new(),
            },
            true,
        );
        if !is_called {
            return (Node { ending: Ending::Misses, ..leg.node }, None);
        }
        self.require(&mut leg, guard, self.nest.function().span, false);
        // The condition on which the function is called has no words of its own.
        leg.node
            .conditions
            .iter_mut()
            .for_each(|called| called.written = format!("{}(…)", self.nest.function().name));
        self.run(&mut leg, budget);
        self.decide(leg, budget)
    }

    pub fn child(&self, from: &Path, way: bool, budget: &Budget) -> (Node, Option<Path>) {
        self.decide(self.extend(from, way, budget), budget)
    }

    /// If the path is pruned when it goes this way, the conditions that clash, bit by bit.
    pub fn clash(&self, from: &Path, way: bool, budget: &Budget) -> Option<Problem> {
        let leg = self.extend(from, way, budget);
        let (conditions, named) = (leg.path.conditions.clone(), leg.path.inputs.named());
        let Ending::Pruned(core) = self.decide(leg, budget).0.ending else { return None };
        let mut solver = Solver::plain();
        core.iter().for_each(|&at| solver.assert(conditions[at as usize]));
        let budget = budget.afresh(limits::UNITS_PER_BRANCH);
        stepcheck_sat::problem_of(solver, &self.walker.symex.terms, &named, |_| None, &budget)
    }

    fn extend(&self, from: &Path, way: bool, budget: &Budget) -> Leg {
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
        let (comparison, test) = (
            from.inputs.as_written(symex, &from.state, condition, way),
            &mut leg.node.conditions[0],
        );
        if !way {
            test.written = written::negated(&test.written, comparison.is_some());
        }
        if let Some(text) = comparison {
            test.text = text;
        }
        if self.cross(&mut leg, if way { then } else { otherwise }, false) {
            self.run(&mut leg, budget);
        }
        leg
    }

    fn require(&self, leg: &mut Leg, condition: Term, span: Span, is_branch: bool) {
        if is_branch || condition != Term::TRUE {
            leg.path.conditions.push(condition);
            leg.node.conditions.push(Condition {
                written: one_line(span.text(&self.nest.source.text)),
                text: leg.path.inputs.show(&self.walker.symex.terms, condition),
                span,
                is_branch,
                is_constant: self.walker.symex.terms.is_const(condition),
            });
        }
    }

    /// Moves to the next block, and says whether the path goes on there.
    fn cross(&self, leg: &mut Leg, to: BlockId, forced: bool) -> bool {
        leg.path.entries += u32::from(self.nest.enters(leg.path.block, to));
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
    fn run(&self, leg: &mut Leg, budget: &Budget) {
        let (symex, function) = (&self.walker.symex, self.nest.function());
        while leg.node.blocks.len() < limits::BLOCKS_PER_NODE {
            let id = leg.path.block;
            leg.node.blocks.push(id.0);
            if function.loops.iter().any(|each| each.header == id && self.nest.includes(each)) {
                self.visit_head(leg);
            }
            function[id].instrs.iter().for_each(|instr| self.execute(leg, instr, budget));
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

    fn execute(&self, leg: &mut Leg, instr: &Instr, budget: &Budget) {
        let (symex, before) = (&self.walker.symex, leg.path.state.clone());
        let holds = match instr.kind {
            InstrKind::Call { .. } => self.call(&mut leg.path.state, instr, budget),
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
    fn call(&self, state: &mut State, instr: &Instr, budget: &Budget) -> Term {
        let InstrKind::Call { result, callee, ref args } = instr.kind else { return Term::TRUE };
        let (symex, mut returned) = (&self.walker.symex, None);
        for (function, when) in symex.callees(state, callee, args.len()) {
            let mut inside = State::clone(state);
            symex.assume(&mut inside, when);
            symex.enter(&mut inside, function, args);
            let mut unwinding = Unwinding::new(&self.walker, limits::ROUNDS_ELSEWHERE);
            let start = (vec![Frame::entry(function)], inside);
            _ = unwinding.run(start, &budget.portion(budget.left() / 2));
            for (mut after, value) in unwinding.returns {
                symex.leave(&mut after, value, result);
                returned = Some(match returned {
                    Some(others) => symex.join(others, &after),
                    None => after,
                });
            }
        }
        match returned {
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
        Leg { mut path, mut node, repeats }: Leg,
        budget: &Budget,
    ) -> (Node, Option<Path>) {
        let (symex, terms) = (&self.walker.symex, &*self.walker.symex.terms);
        let find = |conditions: &[Term], near: &Rc<Model>, budget: &Budget| {
            self.examples.borrow_mut().find(terms, conditions, near, budget)
        };
        (node.entries, node.rounds) = (path.entries, path.rounds[self.nest.tested().index]);
        let model = match find(&path.conditions, &path.example, budget) {
            Answer::Clash(mut core) => {
                for spare in core.clone() {
                    let others = core.iter().filter(|&&at| at != spare);
                    let rest: Vec<_> = others.map(|&at| path.conditions[at]).collect();
                    if matches!(find(&rest, &path.example, budget), Answer::Clash(_)) {
                        core.retain(|&at| at != spare);
                    }
                }
                node.blocks.truncate(1);
                node.ending = Ending::Pruned(core.into_iter().map(|at| at as u32).collect());
                return (node, None);
            }
            answer => answer.example(),
        };
        if let Some(model) = model {
            let with = |more: &[&[Term]], near: &Rc<Model>| {
                let conditions = [&path.conditions[..], &more.concat()].concat();
                find(&conditions, near, &budget.portion(budget.left() / 4)).example()
            };
            let repeating = (repeats != Term::FALSE).then(|| with(&[&[repeats]], &model)).flatten();
            node.repeats = repeating.is_some();
            let (model, draws) =
                (repeating.unwrap_or(model), symex.draws(Trail::START, path.state.trail));
            let wishes =
                [if node.repeats { repeats } else { Term::TRUE }, symex.reads_succeed(&draws)];
            let small = [9, 999].into_iter().map(|limit| symex.smallness(&draws, limit));
            let plainest =
                small.chain([Vec::new()]).find_map(|small| with(&[&wishes, &small], &model));
            path.example = plainest.unwrap_or(model);
            node.example = Some(path.inputs.values(terms, &path.example, &path.conditions));
        }
        node.assigned = path.inputs.changes(symex, &mut path.state, &mut path.store);
        let goes_on = node.ending == Ending::Branches;
        (node, goes_on.then_some(path))
    }
}
