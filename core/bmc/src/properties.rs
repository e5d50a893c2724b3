//! The properties of a program: one for each kind of fault at each place in the user's text.

use rustc_hash::FxHashMap;
use stepcheck_c::ir::{Callee, CheckKind, ExprKind, Instr, InstrKind, Program, Region};
use stepcheck_protocol::{Span, c::Checks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PropertyId(pub u32);

impl PropertyId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub kind: CheckKind,
    pub span: Span,
    /// Like `reach_error()`, it fails whenever it is reached, so being unreachable is its point.
    pub is_trap: bool,
}

/// In the order of the source.
pub struct Properties {
    pub places: Vec<Place>,
    ids: FxHashMap<(Span, CheckKind), PropertyId>,
}

impl Properties {
    pub fn of(program: &Program, checks: Checks) -> Self {
        let inherited = library_faults(program);
        let mut places = Vec::new();
        for function in program.functions.iter().filter(|function| !function.is_library) {
            for instr in function.instructions() {
                let is_trap = matches!(instr.kind, InstrKind::Check { holds, .. } if program[holds].kind == ExprKind::Int(0));
                let kinds = faults(program, instr, &inherited)
                    .into_iter()
                    .filter(|&kind| checks.reports(kind));
                places.extend(kinds.map(|kind| Place { kind, span: instr.span, is_trap }));
            }
        }
        places.sort_by_key(|place| (place.span, place.kind));
        places.dedup_by_key(|place| (place.span, place.kind));
        let ids = places
            .iter()
            .zip(0..)
            .map(|(place, id)| ((place.span, place.kind), PropertyId(id)))
            .collect();
        Self { places, ids }
    }

    /// A fault in library code that the user did not call has no property.
    pub fn find(&self, span: Span, kind: CheckKind) -> Option<PropertyId> {
        self.ids.get(&(span, kind)).copied()
    }

    pub fn ids(&self) -> impl Iterator<Item = PropertyId> + use<> {
        (0..self.places.len() as u32).map(PropertyId)
    }
}

impl std::ops::Index<PropertyId> for Properties {
    type Output = Place;

    fn index(&self, id: PropertyId) -> &Place {
        &self.places[id.index()]
    }
}

/// The ways in which an instruction may fail, itself or in the library code that it calls.
fn faults(program: &Program, instr: &Instr, inherited: &[Vec<CheckKind>]) -> Vec<CheckKind> {
    match &instr.kind {
        InstrKind::Check { kind, .. } => vec![*kind],
        InstrKind::Allocate { region: Region::Heap, .. } => vec![CheckKind::Leak],
        kind if stepcheck_symex::may_misuse_library(program, kind) => vec![CheckKind::Library],
        InstrKind::Call { callee: Callee::Direct(function), args, .. } => {
            // The library's own check for a misuse is that its first two arguments do not overlap.
            let are_apart = matches!(args[..], [to, from, ..] if program.are_apart(to, from));
            let kinds = inherited[function.index()].iter().copied();
            kinds.filter(|&kind| kind != CheckKind::Misuse || !are_apart).collect()
        }
        InstrKind::Call { .. } => {
            let callees =
                program.function_ids().filter(|&function| program[function].address_taken);
            callees
                .flat_map(|function| inherited[function.index()].clone())
                .chain([CheckKind::Pointer])
                .collect()
        }
        _ => Vec::new(),
    }
}

/// For each library function, the ways in which a call of it may fail.
fn library_faults(program: &Program) -> Vec<Vec<CheckKind>> {
    let mut inherited = vec![Vec::new(); program.functions.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for id in program.function_ids().filter(|&id| program[id].is_library) {
            let instrs = program[id].instructions();
            let mut kinds: Vec<CheckKind> =
                instrs.flat_map(|instr| faults(program, instr, &inherited)).collect();
            kinds.sort_unstable();
            kinds.dedup();
            changed |= kinds != inherited[id.index()];
            inherited[id.index()] = kinds;
        }
    }
    inherited
}
