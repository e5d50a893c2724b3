//! The user's invariants as terms.

use stepcheck_c::ir::Loop;
use stepcheck_solver::{Op, Term, Terms};
use stepcheck_symex::{State, Symex};
use stepcheck_system::{Place, System};

/// The conjuncts of what is claimed of a loop, in `state`. `any_index` stands for every index.
pub fn invariants(symex: &Symex, state: &State, each: &Loop, any_index: Term) -> Vec<Term> {
    let (program, terms, mut state) = (&symex.program, &symex.terms, state.clone());
    let mut all = Vec::new();
    for invariant in program.claims.invariants(each) {
        for (var, ty) in invariant.bound.iter().filter_map(|&var| Some((var, program[var].plain?)))
        {
            symex.bind(
                &mut state,
                var,
                Some(terms.convert(any_index, true, symex.sort(ty)).into()),
            );
        }
        all.extend(conjuncts(terms, symex.condition(&mut state, invariant.holds)));
    }
    all
}

/// What is claimed at each location.
pub fn at_locations(system: &System) -> Vec<Vec<Term>> {
    let symex = &system.walker.symex;
    let int = symex.program.types.scalar(stepcheck_c::ir::TypeId::INT).map(|int| symex.sort(int));
    let fits = |&any: &Term| Some(system.terms().sort(any)) == int;
    let any_index = system.any_index.into_iter().find(fits).unwrap_or(system.any_index[0]);
    let at = |id| {
        let (Place::Loop(function, header), Some(state)) = (system[id].place, &system[id].state)
        else {
            return Vec::new();
        };
        let loops = symex.program[function].loops.iter().filter(|each| each.header == header);
        let claimed = loops.flat_map(|each| invariants(symex, state, each, any_index));
        claimed.filter(|&fact| system.may_assume(id, fact)).collect()
    };
    system.ids().map(at).collect()
}

/// In the order of the text, and without `true`.
pub fn conjuncts(terms: &Terms, whole: Term) -> Vec<Term> {
    let mut parts = Vec::new();
    let mut pending = vec![whole];
    while let Some(part) = pending.pop() {
        match terms.operands_of(Op::And, part) {
            Some([left, right, _]) => pending.extend([right, left]),
            None if part == Term::TRUE || parts.contains(&part) => {}
            None => parts.push(part),
        }
    }
    parts
}
