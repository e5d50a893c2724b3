//! Unwinds a program up to a bound. The executor follows all paths at once; this notes where each
//! property may fail, and tells the recorder of the stages what happens.

mod unrolled;

pub use unrolled::{Assumption, Failure, Unrolled};

use crate::stages::{Cause, Condition, Recorder, Versions};
use crate::task::Task;
use rustc_hash::FxHashMap;
use stepcheck_c::ir::{CheckKind, Exit, ExprId, Instr, InstrKind, Region, Site};
use stepcheck_protocol::bugs::Doubt;
use stepcheck_protocol::c::ORDINARY_INPUT;
use stepcheck_protocol::{Budget, Span, Stop, c::Check};
use stepcheck_solver::Term;
use stepcheck_symex::executor::{self, Client, Endings, Event, Frame, Guard};
use stepcheck_symex::{Draw, Gap, ObjectId, Requirement, Symex, Trail};

type Executor<'a> = executor::Executor<'a, Versions>;
type Path = executor::Path<Versions>;

pub fn unroll(
    task: &Task,
    symex: &Symex,
    bound: u32,
    mut recorder: Option<&mut Recorder>,
    budget: &Budget,
) -> Result<Unrolled, Stop> {
    symex.follow_files();
    let mut executor = Executor::new(symex, bound, Endings::Shared, budget);
    let mut path = Path { state: symex.initial(), guard: Guard::ROOT, notes: Versions::default() };
    if let Some(recorder) = &mut recorder {
        recorder.start(symex, &mut path);
    }
    let count = task.properties.places.len();
    let unrolled = Unrolled {
        bound,
        failures: vec![Vec::new(); count],
        reached: vec![Term::FALSE; count],
        cuts: Vec::new(),
        unfinished: Vec::new(),
        gaps: Vec::new(),
        assumptions: Vec::new(),
        is_dropped: Term::FALSE,
        reads_succeed: Term::TRUE,
        unchecked: Default::default(),
    };
    let (allocations, assumption_sites) = Default::default();
    let mut collector =
        Collector { task, recorder, unrolled, assumed: Term::TRUE, allocations, assumption_sites };
    executor.run(&mut collector, &[Frame::entry(symex.program.entry)], path.state, path.notes)?;
    let Collector { mut unrolled, recorder, .. } = collector;
    recorder.into_iter().for_each(Recorder::close);
    (unrolled.cuts, unrolled.unfinished) =
        executor.cuts.iter().map(|cut| ((cut.span, cut.when), cut.point)).unzip();
    let gaps = executor.gaps.into_iter().map(|(span, gap, when)| (span, doubt(gap), when));
    unrolled.gaps.splice(..0, gaps);
    Ok(unrolled)
}

fn doubt(gap: Option<Gap>) -> Doubt {
    match gap {
        Some(Gap::UnknownFunction) => Doubt::UnknownFunction,
        Some(Gap::HostFunction) => Doubt::HostFunction,
        Some(Gap::LongBlock) => Doubt::LongBlock,
        Some(Gap::Address) => Doubt::Address,
        _ => Doubt::UnknownObject,
    }
}

struct Collector<'a> {
    task: &'a Task,
    recorder: Option<&'a mut Recorder>,
    unrolled: Unrolled,
    /// That the run has not ended, unless at a check. Only kept for a recorder.
    assumed: Term,
    /// The place in the user's code that has allocated each block.
    allocations: FxHashMap<ObjectId, Span>,
    assumption_sites: FxHashMap<Site, usize>,
}

impl Client<Versions> for Collector<'_> {
    fn execute(
        &mut self,
        executor: &mut Executor,
        path: &mut Path,
        instr: &Instr,
    ) -> Option<Requirement> {
        let (symex, trail) = (executor.symex, path.state.trail);
        let requirement = symex.execute(&mut path.state, instr);
        if let Some(recorder) = &mut self.recorder {
            recorder.instr(symex, &executor.guards, path, instr, trail);
        }
        if let InstrKind::Allocate { region: Region::Heap, .. } = instr.kind {
            let span = executor.user_span(instr.span);
            self.allocations.insert(ObjectId(symex.object_count() as u32 - 1), span);
            if let Some(property) = self.task.properties.find(span, CheckKind::Leak) {
                self.unrolled.reached[property.index()] = Term::TRUE;
            }
        }
        if path.state.trail != trail {
            executor.settle(path, instr.span);
            self.note_choices(executor, path, trail, instr);
        }
        requirement
    }

    fn require(
        &mut self,
        executor: &mut Executor,
        path: &mut Path,
        Requirement { kind, holds }: Requirement,
        instr: &Instr,
    ) {
        let span = executor.user_span(instr.span);
        let is_call = matches!(instr.kind, InstrKind::Call { .. });
        let cause = if is_call { Cause::Implicit } else { Cause::Instr(instr) };
        if let Some(kind) = kind {
            self.check(executor, path, kind, holds, span, cause);
            if !kind.is_slip() {
                executor.assume(path, holds);
            }
            return;
        }
        let (terms, here) = (&executor.symex.terms, executor.is_on(path));
        self.assume(executor, path, holds, span, cause);
        if !executor.function().is_library {
            let assumptions = &mut self.unrolled.assumptions;
            let index = *self.assumption_sites.entry(instr.site).or_insert_with(|| {
                let [reached, passed, drops] = [Term::FALSE; 3];
                assumptions.push(Assumption { span, reached, passed, drops });
                assumptions.len() - 1
            });
            let Assumption { reached, passed, drops, .. } = &mut assumptions[index];
            *drops = terms.or(*drops, terms.and(here, terms.not(holds)));
            (*reached, *passed) =
                (terms.or(*reached, here), terms.or(*passed, terms.and(here, holds)));
        }
    }

    /// The guards of other paths are left as they are, so this one need not be said to end.
    fn finish(
        &mut self,
        executor: &mut Executor,
        mut path: Path,
        value: Option<ExprId>,
        exit: &Exit,
    ) {
        executor.symex.leave(&mut path.state, value, None);
        executor.settle(&mut path, exit.span);
        self.notice(executor, &mut path, Event::Left(executor.function_id(), exit));
        if self.task.request.checks.has(Check::Leak) {
            for (object, allocated) in path.state.allocated() {
                let (is_freed, span) =
                    (executor.symex.terms.not(allocated), self.allocations[&object]);
                self.check(executor, &path, CheckKind::Leak, is_freed, span, Cause::Leak(object));
            }
        }
    }

    fn branch(&mut self, executor: &Executor, path: &Path, exit: &Exit, test: Term) -> Term {
        self.recorder
            .as_mut()
            .map_or(test, |recorder| recorder.branch(executor.symex, path, exit, test))
    }

    fn prefers_negation(&self, condition: Term) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.unwound.is_negated_test(condition))
    }

    fn notice(&mut self, executor: &Executor, path: &mut Path, event: Event<Versions>) {
        let Some(recorder) = &mut self.recorder else { return };
        let (symex, guards) = (executor.symex, &executor.guards);
        match event {
            Event::Joined(others, condition) => recorder.merge(symex, path, others, condition),
            Event::Round(..) if executor.function().is_library => {}
            Event::Round(each, number) => recorder.round(symex, guards, path, each, number),
            Event::Entered(callee, instr) => recorder.call(symex, guards, path, instr, callee),
            Event::Left(callee, exit) => recorder.leave(symex, guards, path, exit, callee),
            Event::Ended(span, exit) => {
                recorder.end(symex, guards, path, span, exit);
                let is_elsewhere = symex.terms.not(guards[path.guard].term);
                self.assumed = symex.terms.and(self.assumed, is_elsewhere);
            }
        }
    }
}

impl Collector<'_> {
    fn check(
        &mut self,
        executor: &Executor,
        path: &Path,
        kind: CheckKind,
        holds: Term,
        span: Span,
        cause: Cause,
    ) {
        let (symex, terms) = (executor.symex, &*executor.symex.terms);
        let property = self.task.properties.find(span, kind);
        let breaks = terms.and(executor.guards[path.guard].term, terms.not(holds));
        if let Some(recorder) = &mut self.recorder {
            let condition = Condition { property, is_check: true, span, holds, cause };
            recorder.condition(symex, &executor.guards, path, condition);
        }
        if let Some(property) = property {
            // Only of an assertion is it worth asking the solver whether it is reached.
            let here = if kind == CheckKind::Assert { executor.is_on(path) } else { Term::TRUE };
            let reached = &mut self.unrolled.reached[property.index()];
            *reached = terms.or(*reached, here);
        }
        if breaks == Term::FALSE {
            return;
        }
        let happens = terms.and(executor.alive, breaks);
        match (property, kind.check().filter(|&check| !self.task.request.checks.has(check))) {
            (Some(property), _) => {
                let happens_alone =
                    if self.recorder.is_some() { terms.and(self.assumed, breaks) } else { happens };
                let failure = Failure { happens, happens_alone, trail: path.state.trail };
                self.unrolled.failures[property.index()].push(failure);
            }
            (None, Some(check)) => drop(self.unrolled.unchecked.insert(check)),
            (None, None) => self.unrolled.gaps.push((span, Doubt::NotReplayed, happens)),
        }
    }

    fn assume(
        &mut self,
        executor: &mut Executor,
        path: &mut Path,
        holds: Term,
        span: Span,
        cause: Cause,
    ) {
        let (symex, terms, guards) = (executor.symex, &executor.symex.terms, &executor.guards);
        let drops = terms.and(executor.is_on(path), terms.not(holds));
        self.unrolled.is_dropped = terms.or(self.unrolled.is_dropped, drops);
        if let Some(recorder) = &mut self.recorder {
            let condition = Condition { property: None, is_check: false, span, holds, cause };
            recorder.condition(symex, guards, path, condition);
            let breaks = terms.and(guards[path.guard].term, terms.not(holds));
            self.assumed = terms.and(self.assumed, terms.not(breaks));
        }
        executor.assume(path, holds);
    }

    /// Notes what would be exceptional about the choices since `trail`, and rules it out if the user
    /// asked to.
    fn note_choices(
        &mut self,
        executor: &mut Executor,
        path: &mut Path,
        trail: Trail,
        instr: &Instr,
    ) {
        let (symex, terms, request) = (executor.symex, &*executor.symex.terms, &self.task.request);
        let mut draws = symex.draws(trail, path.state.trail);
        let succeed = executor.ignored_reads_succeed(instr, &draws);
        let succeed_here = terms.implies(executor.guards[path.guard].term, succeed);
        self.unrolled.reads_succeed = terms.and(self.unrolled.reads_succeed, succeed_here);
        draws.retain(|draw: &Draw| request.ordinary_inputs && draw.has_size());
        let small = terms.all(symex.smallness(&draws, ORDINARY_INPUT));
        let small = terms.and(small, symex.words_are_short(&draws));
        let holds = terms.and(small, terms.implies(request.reads_succeed.into(), succeed));
        if holds != Term::TRUE {
            self.assume(executor, path, holds, executor.user_span(instr.span), Cause::Implicit);
        }
    }
}
