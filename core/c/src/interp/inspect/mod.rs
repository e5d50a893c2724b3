//! Describes a machine for the Run view, by comparing it with itself one statement earlier.

mod blocks;
mod shapes;
mod transcript;

use super::memory::{Object, Owner};
use super::*;
use crate::ir::{ExitKind, TypeId, Var};
use stepcheck_protocol::run::{Area, AreaKind, Did, Moment, Shape, Variable};

const MOST_CALLS: usize = 8;
const MOST_VARIABLES: usize = 40;

pub struct Inspector<'a> {
    program: &'a Program,
    before: &'a Machine,
    now: &'a Machine,
    /// The live heap blocks, oldest first.
    blocks: Vec<&'a Object>,
    /// The element types of the blocks that were made with none.
    inferred: rustc_hash::FxHashMap<u32, TypeId>,
    /// Addresses and numbers held by variables in view, which say what part of an array to show.
    pointers: Vec<u64>,
    indices: Vec<u64>,
    /// How many more cells may be shown.
    room: std::cell::Cell<usize>,
}

impl<'a> Inspector<'a> {
    pub fn new(program: &'a Program, before: &'a Machine, now: &'a Machine) -> Self {
        let blocks = now
            .memory
            .live()
            .filter(|object| matches!(object.owner, Owner::Heap { .. } | Owner::Alloca { .. }));
        let (mut pointers, mut indices) = (Vec::new(), Vec::new());
        for &var in program[now.frame().function]
            .locals
            .iter()
            .filter(|&&var| !program[var].is_temporary)
            .take(MOST_VARIABLES)
        {
            match program[var].plain {
                Some(Scalar::Pointer) => pointers.extend(now.held(now.frame(), var)),
                Some(Scalar::Int(_)) => indices.extend(now.held(now.frame(), var)),
                _ => {}
            }
        }
        let mut blocks: Vec<_> = blocks.collect();
        blocks.sort_unstable_by_key(|block| block.number);
        let (inferred, room) = Default::default();
        let mut inspector =
            Self { program, before, now, blocks, inferred, pointers, indices, room };
        inspector.infer_types();
        inspector
    }

    pub fn moment(&self, step: u64, whole_output: bool) -> Moment {
        let (console, earlier_bytes) = self.transcript(whole_output);
        let statics = self.program.statics.iter().map(|each| each.var);
        let mut areas = vec![self.area(AreaKind::Statics, 0, statics)];
        areas.extend(self.calls());
        areas.push(self.heap());
        areas.retain(|area| {
            !area.variables.is_empty() || !matches!(area.kind, AreaKind::Statics | AreaKind::Heap)
        });
        Moment {
            step,
            next: self.now.outcome.is_none().then(|| self.now.statement()),
            last: (step > 0).then(|| self.before.statement()),
            did: if step == 0 { Did::Started } else { self.did() },
            areas,
            console,
            earlier_bytes: earlier_bytes as u64,
            is_output_cut: self.now.output().len() >= crate::limits::KEPT_OUTPUT_BYTES,
            input: self.input(),
        }
    }

    /// Follows the last statement an instruction at a time, for as long as it is in its own call.
    fn did(&self) -> Did {
        const MOST_INSTRUCTIONS: usize = 2000;
        let name = |machine: &Machine| self.program[machine.frame().function].name.to_string();
        if self.now.depth() > self.before.depth() && self.now.outcome.is_none() {
            return Did::Called { function: name(self.now) };
        }
        let (mut machine, mut did) = (self.before.clone(), Did::Ran);
        for _ in 0..MOST_INSTRUCTIONS {
            let Position { function, block, index, .. } = machine.position();
            let (block, op) = (&self.program[function][block], machine.code.ops[machine.next]);
            let is_own_exit = machine.depth() == self.before.depth() && index == block.instrs.len();
            if matches!(op, op::Op::Statement) || machine.step().is_some() && !is_own_exit {
                break;
            }
            match block.exit.kind {
                ExitKind::Return(value) if is_own_exit => {
                    let value = value
                        .map(|value| self.scalar_text(machine.returned, self.program[value].ty));
                    return Did::Returned { function: name(self.before), value };
                }
                ExitKind::Branch { then, .. }
                    if is_own_exit
                        && let Some(&verdict) = self.program.verdicts.get(&block.exit.site) =>
                {
                    did = Did::Tested { holds: (machine.position().block == then) == verdict };
                }
                _ => {}
            }
        }
        did
    }

    fn calls(&self) -> Vec<Area> {
        let frames = &self.now.frames;
        let own: Vec<_> = (0..frames.len())
            .filter(|&depth| !self.program[frames[depth].function].is_library)
            .collect();
        let call = |&depth: &usize| {
            let function = &self.program[frames[depth].function];
            let at = match frames.get(depth + 1) {
                Some(callee) => self.now.code.sources[callee.call].span,
                None if self.now.outcome.is_some() => self.now.span(),
                None => self.now.statement(),
            };
            // A variable comes into view once its declaration has run.
            let is_visible = |&var: &VarId| {
                let Var { scope, span, .. } = self.program[var];
                span.start < at.start && at.start < scope.end || span == at
            };
            let kind = AreaKind::Call { function: function.name.to_string(), depth, at };
            self.area(kind, depth, function.locals.iter().copied().filter(is_visible))
        };
        let omitted = own.len().saturating_sub(MOST_CALLS);
        let (outer, inner) = own.split_at(own.len().min(2));
        let gap = (omitted > 0).then(|| Area {
            kind: AreaKind::OmittedCalls,
            variables: Vec::new(),
            omitted,
        });
        outer.iter().map(call).chain(gap).chain(inner[omitted..].iter().map(call)).collect()
    }

    fn area(&self, kind: AreaKind, depth: usize, vars: impl Iterator<Item = VarId>) -> Area {
        let mut named = vars.filter(|&var| !self.program[var].is_temporary);
        let variables = named.by_ref().take(MOST_VARIABLES).filter_map(|var| {
            let Var { ref name, ty, plain, span, .. } = self.program[var];
            let shape = match plain {
                Some(_) => Shape::Cell(self.register_cell(var, depth)),
                None => self.object_shape(
                    self.now.memory.object(self.now.held(self.now.frames[depth], var)?)?,
                    name,
                ),
            };
            Some(Variable {
                name: name.to_string(),
                ty: self.program.types.declaration(ty, ""),
                span,
                shape,
            })
        });
        Area { kind, variables: variables.collect(), omitted: named.count() }
    }

    fn heap(&self) -> Area {
        let is_in_use = |object: &Object| {
            self.pointers.iter().any(|&pointer| pointer::split(pointer).0 == object.id)
        };
        let shown = self
            .blocks
            .iter()
            .enumerate()
            .filter(|(index, object)| *index < MOST_VARIABLES || is_in_use(object));
        let variables: Vec<_> = shown
            .map(|(_, object)| {
                let name = self.name_of(object);
                let span = if let Owner::Heap { span, .. } = object.owner {
                    span
                } else {
                    Span::default()
                };
                let ty = self.program.types.declaration(self.layout(object).0, "");
                Variable { shape: self.object_shape(object, &name), name, ty, span }
            })
            .collect();
        Area { kind: AreaKind::Heap, omitted: self.blocks.len() - variables.len(), variables }
    }

    fn name_of(&self, object: &Object) -> String {
        match object.owner {
            Owner::Function(function) => self.program[function].name.to_string(),
            Owner::Variable(var) => self.program[var].name.chars().take(32).collect(),
            _ => format!("block{}", object.number),
        }
    }

    /// An object's type, or that of its elements if it is a block of several.
    fn layout(&self, object: &Object) -> (TypeId, Option<u64>) {
        let types = &self.program.types;
        let element = match object.owner {
            Owner::Variable(var) if types.size(self.program[var].ty).is_some() => {
                return (self.program[var].ty, None);
            }
            Owner::Variable(var) => types.innermost(self.program[var].ty),
            Owner::Heap { element, .. } | Owner::Alloca { element } => {
                element.or(self.inferred.get(&object.id).copied()).unwrap_or(TypeId::CHAR)
            }
            Owner::Function(_) => return (TypeId::VOID, None),
        };
        let count = object.size / types.size(element).unwrap_or(1).max(1);
        (element, Some(count).filter(|&count| count != 1))
    }
}

impl Machine {
    /// The statement that a watched machine has paused before.
    fn statement(&self) -> Span {
        self.code.sources[self.next.saturating_sub(1)].span
    }
}
