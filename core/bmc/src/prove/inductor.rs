//! Makes a loop's state arbitrary, and finds out by trial how much of it has to be.
//!
//! At first nothing is. Whatever comes back from a round as a different term is noted, and the
//! unrolling is done again, until every slot is either arbitrary or seen to be left alone.

use super::summary::Summary;
use crate::limits;
use rustc_hash::FxHashSet;
use stepcheck_c::ir::{Callee, Function, FunctionId, InstrKind, Program, Scalar, VarId};
use stepcheck_protocol::Span;
use stepcheck_solver::{Op, Sort, Term, Terms};
use stepcheck_symex::{ObjectId, Part, Slot, State, Symex};

/// What induction is over: the rounds of one of a function's loops, or the calls of a function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Repeated {
    Rounds(FunctionId, usize),
    Calls(FunctionId),
}

#[derive(Default)]
pub struct Inductor {
    pub k: u32,
    /// Whether this unrolling has shown itself to be too optimistic.
    pub has_learnt: bool,
    pub instances: Vec<Instance>,
    taken: FxHashSet<Repeated>,
    pub(super) changing: FxHashSet<(Repeated, SlotKey)>,
}

/// Names a slot from one unrolling to the next.
pub(super) type SlotKey = (Option<VarId>, String, std::mem::Discriminant<Part>);

pub(super) fn key(slot: &Slot) -> SlotKey {
    // Blocks are numbered afresh each time, so one stands for all.
    let name = if slot.var.is_some() {
        slot.name.clone()
    } else {
        slot.name.replace(|letter: char| letter.is_ascii_digit(), "")
    };
    (slot.var, name, std::mem::discriminant(&slot.part))
}

/// One time that a loop is entered, or a recursion begun.
pub struct Instance {
    pub(super) id: Repeated,
    pub span: Span,
    pub values: Vec<Tracked>,
    /// That a run enters the loop, and that it gets round from the arbitrary state.
    pub entered: Term,
    pub turned: Term,
    /// Assumed of the arbitrary state; the invariants will follow from it.
    pub invariant: Term,
    /// The variables made before this one are the same in every round.
    pub first_new: Term,
    first_new_object: ObjectId,
    pub summary: Option<Summary>,
}

/// A slot's term on entry, at the start of the arbitrary round, and at its end.
pub struct Tracked {
    pub slot: Slot,
    pub entry: Term,
    pub head: Term,
    pub next: Term,
    pub is_arbitrary: bool,
}

/// The unroller's hold on an instance.
pub struct Frame {
    pub(super) instance: usize,
    /// That the arbitrary state is the one in which the loop was entered.
    pub is_base: Term,
}

impl Instance {
    /// The variables of the arbitrary state that guesses may mention.
    pub fn heads(&self) -> Vec<Term> {
        let own = self
            .values
            .iter()
            .filter(|value| value.is_arbitrary && value.slot.part != Part::NextByte);
        own.map(|value| value.head).collect()
    }

    /// Whether a term is small, and mentions some of `variables` and otherwise only what is older than
    /// the instance.
    pub fn mentions_only(&self, terms: &Terms, term: Term, variables: &[Term]) -> bool {
        let mut size = 0;
        let parts = terms.subterms_until([term], |part| {
            size += 1;
            part < self.first_new || size > limits::GUESS_SIZE
        });
        let mut mentioned =
            parts.into_iter().filter(|&part| matches!(terms.op(part), Op::Var(_))).peekable();
        size <= limits::GUESS_SIZE
            && mentioned.peek().is_some()
            && mentioned.all(|variable| variables.contains(&variable))
    }

    /// That a block made since the arbitrary state is still allocated.
    pub(super) fn leaves_new_block(&self, symex: &Symex, state: &State) -> Term {
        let new = state.allocated().filter(|&(object, _)| object >= self.first_new_object);
        symex.terms.any(new.map(|(_, allocated)| allocated))
    }

    pub fn changed_names(&self, symex: &Symex) -> Vec<String> {
        let shown = |value: &&Tracked| {
            value.is_arbitrary
                && value.slot.part != Part::NextByte
                && value.slot.var.is_none_or(|var| !symex.program[var].is_temporary)
        };
        let mut names: Vec<String> =
            self.values.iter().filter(shown).map(|value| value.slot.name.clone()).collect();
        names.dedup();
        names
    }
}

/// Whether each loop is only ever entered at its header.
fn is_structured(function: &Function) -> bool {
    function.block_ids().all(|from| {
        function[from].exit.kind.successors().all(|to| {
            function.loops.iter().all(|each| {
                to <= each.header || to > each.latch || (each.header..=each.latch).contains(&from)
            })
        })
    })
}

impl Inductor {
    pub fn restart(&mut self, k: u32) {
        (self.k, self.has_learnt) = (k, false);
        self.instances.clear();
    }

    /// Takes on the loops and the recursive calls at these places; for a call, also the library's loops.
    pub fn take(&mut self, program: &Program, places: &[Span]) {
        let places: FxHashSet<Span> = places.iter().copied().collect();
        let loops = program.functions.iter().flat_map(|function| &function.loops);
        let in_library = loops.filter(|each| places.contains(&each.span)).count() < places.len();
        for id in program.function_ids() {
            let function = &program[id];
            for instr in function.blocks.iter().flat_map(|block| &block.instrs) {
                // A summary cannot speak of an object that the call makes.
                if let InstrKind::Call { callee: Callee::Direct(callee), .. } = instr.kind
                    && places.contains(&instr.span)
                    && !program[callee].is_library
                    && program[callee].returns != Some(Scalar::Pointer)
                {
                    self.has_learnt |= self.taken.insert(Repeated::Calls(callee));
                }
            }
            let wanted = |&index: &usize| {
                if function.is_library {
                    in_library
                } else {
                    places.contains(&function.loops[index].span)
                }
            };
            let new: Vec<usize> = (0..function.loops.len())
                .filter(wanted)
                .filter(|&index| !self.takes(Repeated::Rounds(id, index)))
                .collect();
            if !new.is_empty() && is_structured(function) {
                self.taken.extend(new.into_iter().map(|index| Repeated::Rounds(id, index)));
                self.has_learnt = true;
            }
        }
    }

    pub fn takes(&self, id: Repeated) -> bool {
        self.taken.contains(&id)
    }

    /// Makes `state` arbitrary. Returns its frame, and what to assume of it.
    pub fn generalise(
        &mut self,
        symex: &Symex,
        state: &mut State,
        id: Repeated,
        entered: Term,
    ) -> (Frame, Term) {
        let (program, terms) = (&*symex.program, &*symex.terms);
        let (start, span, k) = match id {
            Repeated::Rounds(function, index) => {
                let each = &program[function].loops[index];
                (each.header, each.condition.unwrap_or(each.span), self.k)
            }
            Repeated::Calls(function) => (Function::ENTRY, program[function].span, 0),
        };
        let mut slots = symex.slots(state);
        slots.retain(|slot| slot.var.is_none_or(|var| symex.is_live(var, start)));
        let mut before = state.clone();
        let entries: Vec<Term> = slots.iter().map(|slot| symex.get(&mut before, slot)).collect();
        let invariant = terms.var(Sort::Bool);
        let is_base = if k == 0 { Term::FALSE } else { terms.var(Sort::Bool) };
        let (mut assumed, mut values) = (invariant, Vec::new());
        for (slot, entry) in slots.into_iter().zip(entries) {
            let is_arbitrary = self.changing.contains(&(id, key(&slot)));
            let head = if is_arbitrary { terms.var(terms.sort(entry)) } else { entry };
            if is_arbitrary && slot.part == Part::Array {
                symex.set(state, &slot, terms.ite(is_base, entry, head));
            } else if is_arbitrary {
                symex.set(state, &slot, head);
                assumed = terms.and(assumed, terms.implies(is_base, terms.eq(head, entry)));
            }
            values.push(Tracked { slot, entry, head, next: head, is_arbitrary });
        }
        // Setting one part of a pointer may restate the other.
        let mut after = state.clone();
        for value in values.iter_mut().filter(|value| !value.is_arbitrary) {
            value.head = symex.get(&mut after, &value.slot);
        }
        state.inexact = terms.or(state.inexact, before.inexact);
        let first_new_object = ObjectId(symex.object_count() as u32);
        let instance = Instance {
            id,
            span,
            values,
            entered,
            turned: Term::FALSE,
            invariant,
            first_new: invariant,
            first_new_object,
            summary: None,
        };
        self.instances.push(instance);
        (Frame { instance: self.instances.len() - 1, is_base }, assumed)
    }

    /// Takes in the state after one round. Returns whether the round left a new block allocated.
    pub fn compare(
        &mut self,
        symex: &Symex,
        state: &mut State,
        frame: &Frame,
        turned: Term,
    ) -> Term {
        let (instance, mut after) = (&mut self.instances[frame.instance], state.clone());
        for value in &mut instance.values {
            value.next = symex.get(&mut after, &value.slot);
            if !value.is_arbitrary && value.next != value.head {
                self.changing.insert((instance.id, key(&value.slot)));
                self.has_learnt = true;
            }
        }
        (instance.turned, state.inexact) = (turned, after.inexact);
        instance.leaves_new_block(symex, state)
    }
}
