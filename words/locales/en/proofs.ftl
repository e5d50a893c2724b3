## The verdict

proofs-headline-nothing-to-prove = There is no assertion here, so there is nothing to prove.
proofs-headline-holds = { $may_fault ->
    [true] No assertion can fail, unless a fault comes first.
   *[false] Every assertion holds on every run.
}
proofs-headline-holds-under = On { $ints } integers { $may_fault ->
    [true] no assertion can fail, unless a fault comes first.
   *[false] every assertion holds on every run.
} On { $ints ->
    [ideal] machine
   *[machine] ideal
} integers that is not proved.
proofs-headline-fails = The assertion on line { $line } can fail.
proofs-headline-fails-only-if = { $opening } the assertion on line { $line } fails.
proofs-headline-fails-under = { $unusual ->
    [yes] { $opening } the assertion on line { $line } fails
   *[no] The assertion on line { $line } can fail
} on { $ints } integers. On { $ints ->
    [ideal] machine
   *[machine] ideal
} integers { $other_holds ->
    [true] every assertion holds.
   *[false] that is not settled.
}
proofs-headline-unknown = Unknown: neither a proof nor a failing run was found.

proofs-obstacle-not-asked = This integer model was not asked about.
proofs-obstacle-out-of-time = Time ran out.
proofs-obstacle-nothing-found = Every method was tried to its limit. You may know an invariant that they missed.
proofs-obstacle-not-modelled = The program does something that is not modelled, such as handing memory to a function with no body.
proofs-obstacle-recursion = This method follows every call into its function, so it takes no recursion and no calls through pointers.
proofs-obstacle-too-big = The program is too large for this method.
proofs-obstacle-undecided = The solver could not settle one of the questions.
proofs-obstacle-unbounded = Some run goes round a loop more than { $rounds ->
    [1] once
   *[other] { $rounds } times
}. Merging keeps the states few, but it must still follow every round.
proofs-obstacle-alarm = The abstract states allow a failure, so they give no proof. No run was found that fails.
proofs-obstacle-climbs = Without widening, the values were still growing after { $steps } steps.
proofs-obstacle-spurious = These predicates are not enough: they allow a path to a failure that no run takes.
proofs-obstacle-keeps-refining = After { $refinements } refinements there is still a spurious counterexample. Each new predicate rules out one more path, but not all of them.
proofs-obstacle-not-k-inductive = The induction step fails for every k up to { $k }: it may start in a state that no run reaches. The assertions alone say too little.
proofs-obstacle-unreadable = An invariant cannot be read.
proofs-obstacle-false-on-a-run = The invariant is false on a real run.
proofs-obstacle-true-but-not-inductive = The invariant is true on every run, but it is not inductive: it allows a state from which a round breaks it. Say more, to rule that state out.
proofs-obstacle-not-inductive = The invariant is not inductive: one of its conditions has a counter-state. Whether it is true on every run was not settled.
proofs-obstacle-too-weak-for-next = The invariants are true on every run, but one is too weak: what it says of its own loop does not imply the invariant of the loop that comes next.
proofs-obstacle-too-weak = The invariant is inductive, but too weak: it allows a state from which an assertion fails.

proofs-model-badge = { $ints ->
    [ideal] Ideal
   *[machine] Machine
}: { $verdict ->
    [holds] holds
    [fails] fails
   *[unknown] unknown
}
proofs-trying-harder = The search for a proof goes on. You can step through the methods meanwhile.
proofs-add-an-assertion = Say what should be true with `assert(…);` or `//@ assert …;`.
proofs-unreached = No run that was tried got to the assertion on line { $line }, so it may hold only because none does.
proofs-may-fault = A fault, such as a bad index, ends a run. Bugs looks for those.
proofs-accepted = A separate checker accepted the proof.

## The bench

proofs-stage-merging = Merging
proofs-stage-data = Data
proofs-stage-predicates = Predicates
proofs-stage-induction = Induction
proofs-stage-invariant = Your invariant
proofs-stage-proof = Proof
proofs-preparing = The method’s work appears here.
proofs-stepped-ints = Step with
proofs-ints-ideal = ideal integers
proofs-ints-machine = machine integers
proofs-failure = error
proofs-place = line { $name }
proofs-place-end = the end
proofs-yes = Yes
proofs-no = No
proofs-judged-holds = holds
proofs-judged-fails = fails
proofs-judged-unknown = undecided

## What came of a method

proofs-outcome = Outcome
proofs-under = on { $ints } integers
proofs-outcome-holds = Proved
proofs-outcome-fails = A run fails
proofs-outcome-unknown = Not enough
proofs-outcome-nothing = Nothing to prove
proofs-outcome-none-given = None given yet
proofs-outcome-unreadable = Cannot be read
proofs-outcome-false = False on a real run
proofs-outcome-true = True, but not inductive
proofs-outcome-not-inductive = Not inductive
proofs-outcome-weak = Too weak
proofs-proved-merging = Every run has been followed to its end, and no assertion fails. That is a proof.
proofs-proved-data = The abstract values cover every run, and they imply every assertion. That is a proof.
proofs-proved-predicates = No node is left to expand, and none is an error. The graph covers every run, so that is a proof.
proofs-proved-induction = The base case and the step both hold, so no round can fail. That is a proof.
proofs-proved-invariant = Every condition holds, so the assertions hold on every run. That is a proof.
proofs-refuted = There can be no proof: the assertion on line { $line } fails on a real run.
proofs-no-interpolant = The counterexample is spurious, but no interpolant was found that brings a new predicate. So refinement stops here.
proofs-advice-refused = This method did not get started on the program. The last stage has what all the methods together found.
proofs-advice-stuck = This method got no further on the program. The last stage has what all the methods together found.
proofs-advice-merging = No join gets to the end of a loop that is long, or that an input can keep going. For that, one state must stand for all rounds: see the next stage.
proofs-advice-join = A join by ranges forgets how the variables go together. The exact join loses nothing, but its formulas grow.
proofs-advice-data = Another domain may do. But each variable is described by itself, so no domain here can say that two are equal. Predicates can: see the next stage.
proofs-advice-widening = Each trip round the loop moves a bound by only one round’s worth. Turn on widening, and it jumps to the end at once.
proofs-advice-predicates = The proof needs a predicate that is true in every round, and an interpolant need only rule out one path. Add one of your own above.
proofs-advice-interpolant = Interpolants are sought among comparisons of sums. A remainder, a product or a whole array may need more. Add a predicate of your own, or see the next stages.
proofs-advice-refine = Add a predicate that tells why no run takes this path, or turn on Refine to have one found.
proofs-advice-induction = An invariant can rule out the state from which the step starts. Give one in the next stage.
proofs-fails-at = The interpreter replayed a run that fails the assertion on line { $line }.
proofs-by-paths = No run goes round a loop, and the solver ruled out a failure on every path.
proofs-by-unwinding = No run goes round a loop, or into a recursion, more than { $rounds ->
    [1] once
   *[other] { $rounds } times
}, and the solver ruled out a failure on all those paths.
proofs-by-invariants = { $has ->
    [yes] Each invariant below is true when its loop is entered, and every round keeps it. What a loop does not assign stays as it was. Together, that rules out every failure.
   *[no] No invariant is needed: no failure is possible, whatever values the loops leave in what they assign.
}
proofs-by-summaries = The facts below are true of every call, if they are true of the calls that it makes, and any loop keeps its own. Together they rule out every failure.
proofs-by-induction = By induction with k = { $k }, { $has ->
    [yes] among the states that these invariants allow.
   *[no] from the assertions alone.
}
proofs-found-by = It was found by { $method ->
    [merging] following every run to its end
    [data] data abstraction
    [predicates] predicate abstraction
    [induction] induction
    [invariants] checking your invariants
   *[auto] the search for invariants
}, and a separate checker accepted it.
proofs-no-verdict = There is no verdict yet.
proofs-methods = Each method alone, on { $ints } integers
proofs-step-proof = { $ints ->
    [ideal] On ideal integers, which never overflow,
   *[machine] On machine integers, which wrap around,
} { $verdict ->
    [holds] no run fails an assertion.
    [fails] some run fails an assertion.
   *[unknown] neither a proof nor a failing run was found.
}
proofs-ask-machine = Do the assertions hold on machine integers?

## State merging

proofs-apart = Apart
proofs-merged = Merged
proofs-apart-title = Paths apart: { $number } { $count ->
    [1] state
   *[other] states
}
proofs-apart-too-many = Paths apart: too many to follow
proofs-merged-title = Merged: { $number } { $count ->
    [1] state
   *[other] states
}
proofs-counts = States waiting
proofs-state = The state in full
proofs-values = Values
proofs-lost = Wrongly allowed
proofs-join = Join
proofs-join-exact = Exact
proofs-join-ranges = Ranges
proofs-merging-start = A symbolic state stands for all the runs along one path; a name such as `n₀` is an unknown input. State merging joins states where their paths meet.
proofs-merging-branch = { $ways ->
    [2] `{ $test }` can go either way, so the state splits in two, and each half runs on.
    [1] `{ $test }` can go only one way here, so the state runs on without splitting.
   *[other] No run gets past `{ $test }`.
}
proofs-merging-advance = The straight-line code from `{ $text }` on is run. That changes the values, but not the number of states.
proofs-merging-enter = The state moves on to the next test.
proofs-merging-join = The paths meet at { $place }, and their states become one. { $count ->
    [0] They agree on every variable.
   *[other] { $join ->
        [exact] They differ on `{ $names }`, so a `?:` picks the right value and nothing is lost.
       *[ranges] They differ on `{ $names }`, of which only the range is kept.
    }
}
proofs-merging-loses = The join at { $place } keeps only ranges, so it allows `{ $lost }`, which neither of the two states did.
proofs-merging-holds = The merged state implies `{ $text }`. One question to the solver settles it for all the paths in it.
proofs-merging-alarm = Every state apart implies `{ $text }`, but the merged one does not: a join has lost what the assertion needs.
proofs-merging-open = The merged state does not imply `{ $text }`.
proofs-ask-count = With paths apart, { $count ->
    [1] one state waits
   *[other] { $count } states wait
}. How many wait after the test `{ $test }`?
proofs-count-apart = With paths apart there are now { $count } states.
proofs-ask-differing = States are joined at { $place }. On which variables do they differ?
proofs-ask-merged = Does the merged state imply `{ $text }`?

## Data abstraction

proofs-abstract-values = Abstract values
proofs-domain = Domain
proofs-domain-signs = Signs
proofs-domain-parity = Parity
proofs-domain-intervals = Intervals
proofs-widening = Widening
proofs-even = even
proofs-odd = odd
proofs-just-before = Just before
proofs-working = This step
proofs-worklist = Worklist:
proofs-worklist-empty = empty
proofs-row-from = from { $place }
proofs-row-after = after `{ $by }`
proofs-row-start = at the start
proofs-row-before = it was
proofs-row-now = it becomes
proofs-row-join = ⊔ joined
proofs-row-widen = ∇ widened
proofs-row-narrow = Δ narrowed
proofs-row-stable = it stays
proofs-row-abstract = abstract
proofs-row-allowed = allowed, and fails
proofs-row-seen = on a real run
proofs-row-unseen = no run that was tried got here
proofs-data-start = Each variable gets one abstract value for all runs: { $domain ->
    [signs] its sign, or `⊤` for any.
    [parity] even, odd, or `⊤` for either.
   *[intervals] an interval.
} `⊥` means that no run is known to get there yet.
proofs-data-flow = After `{ $by }`, { $place } has `{ $news }`.
proofs-data-test = Only runs with `{ $by }` come this way, so { $place } has `{ $news }`.
proofs-data-reached = The values flow on to { $place }.
proofs-data-bottom = Nothing gets to { $place } with these values, so it has `⊥`.
proofs-data-join = Ways meet at { $place }. The join is the least value that covers them all: `{ $news }`.
proofs-data-widen = The values at { $place } have grown, and might go on growing. Widening jumps ahead, to `{ $news }`.
proofs-data-stable = Nothing new comes to { $place }, so nothing is added to the worklist.
proofs-data-narrow = All is stable, and less comes into { $place } than widening allowed. Narrowing takes that back: `{ $news }`.
proofs-data-tighter = The tighter values flow on: { $place } has `{ $news }`.
proofs-data-proved = The abstract values at { $place } imply `{ $text }`, so it holds on every run.
proofs-data-unreached = No run gets to { $place }, so `{ $text }` cannot fail.
proofs-data-alarm = The abstract values do not imply `{ $text }`. { $alarm ->
    [false] It is a false alarm: they allow states that no run has.
    [real] The alarm is real: some run fails here.
   *[open] That is an alarm, and they cannot tell whether it is real.
}
proofs-ask-value = Next comes { $place }. What will `{ $name }` be there?
proofs-ask-implied = Do the abstract values imply `{ $text }`?

## Predicate abstraction

proofs-graph = Abstract reachability graph
proofs-graph-number = Abstract reachability graph { $number }
proofs-refine = Refine
proofs-predicates = Predicates
proofs-no-predicates = None yet
proofs-own-predicate = Your own
proofs-add = Add
proofs-remove = Remove { $predicate }
proofs-left-out = `{ $predicate }` is left out. { $error }
proofs-covered = covered
proofs-path = Path
proofs-path-formula = Path formula
proofs-column-code = Code
proofs-column-formula = Formula
proofs-column-to = To
proofs-column-known = Known
proofs-column-interpolant = Interpolant
proofs-boolean-program = Boolean program
proofs-about-program = Each predicate is a variable, and `*` is either value.
proofs-program-too-large = With this many predicates, the Boolean program is too large to write out.
proofs-abstraction-start = A node knows only its line and what is true of each predicate. { $count ->
    [0] There are none yet, so all that it knows is `true`.
    [1] The graph starts with yours.
   *[other] The graph starts with your { $count }.
}
proofs-abstraction-again = The abstraction is refined. A new graph starts, with { $count ->
    [1] one predicate.
   *[other] { $count } predicates.
}
proofs-abstraction-ends = No way leads on from { $from }.
proofs-abstraction-safe = At { $from }, `{ $before }` rules out a failure of the assertion.
proofs-abstraction-error = At { $from } all that is known is `{ $before }`, which does not rule out a failure.
proofs-abstraction-covered = The new node at { $place } is covered: an earlier one there allows all that it does, so it need not be expanded.
proofs-abstraction-ruled-out = At { $from }, `{ $before }` rules out the way with `{ $test }`.
proofs-abstraction-both = At { $from }, `{ $before }` does not decide the test, so each way gets a node.
proofs-abstraction-nothing = The code leads on to { $place }, where no predicate is known to be true or false.
proofs-abstraction-known = The code leads on to { $place }, where `{ $known }` is known.
proofs-abstraction-path = The graph has a path to an error. It is only an abstract counterexample: can a real run take it?
proofs-abstraction-spurious = The path formula says what a run along it must do. The marked parts cannot all hold, so the counterexample is spurious.
proofs-abstraction-real = The path formula has a solution, so a real run takes this path and fails.
proofs-abstraction-interpolants = Each interpolant follows from the path above it and contradicts the path below. { $added ->
    [0] They bring no new predicate.
    [1] `{ $fresh }` becomes a predicate.
   *[other] `{ $fresh }` become predicates.
}
proofs-ask-real = Can a real run take this path to the error?
proofs-ask-ways = At { $place }, `{ $known }` is known. Which ways on does that allow?
proofs-ask-known = After `{ $by }`, what is known of `{ $predicate }`?
proofs-known-true = It is true
proofs-known-false = It is false
proofs-known-either = It may be either

## Induction

proofs-induction-plan = The two claims
proofs-cases = Cases so far
proofs-case = { $kind ->
    [base] Base case
   *[step] Step
}, k = { $k }
proofs-chain-base = Base case
proofs-chain-step = Step
proofs-chain-start = the start
proofs-chain-any = any state
proofs-chain-first-rounds = k rounds pass?
proofs-chain-good-rounds = k rounds that pass
proofs-chain-next-round = the next passes?
proofs-chain-assumed = passes
proofs-chain-end = { $outcome ->
    [holds] no failure
    [fails] line { $line } fails
   *[unknown] undecided
}
proofs-about-example = One of the runs that this covers, with its state at the start of each round.
proofs-about-cti = A counterexample to induction. It need not be part of any real run.
proofs-about-base-fails = This run begins at the start of the program, so it is real.
proofs-induction-start = Induction asks two things: that no assertion fails in the first k rounds, and that k rounds without a failure are always followed by another.
proofs-induction-base-holds = The base case holds: from the start of the program, no assertion fails in the first { $k ->
    [1] round.
   *[other] { $k } rounds.
}
proofs-induction-base-no-loop = With no loop, the base case covers the whole program, and it holds: no assertion fails.
proofs-induction-base-fails = The base case fails: a real run breaks the assertion on line { $line }.
proofs-induction-step-holds = The step holds: from any state at all, if { $k ->
    [1] one round passes
   *[other] { $k } rounds pass
} then so does the next.
proofs-induction-step-no-loop = With no loop there is no next round, so the step has nothing to prove.
proofs-induction-step-fails = The step fails: from this state { $k ->
    [1] one round passes
   *[other] { $k } rounds pass
}, and then line { $line } fails. That is no bug unless some run gets to that state.
proofs-ask-base = From the start of the program, does every run get through { $k ->
    [1] its first round
   *[other] its first { $k } rounds
} without a failure?
proofs-ask-step = Start in any state at all. If { $k ->
    [1] one round passes
   *[other] { $k } rounds pass
}, must the next pass too?

## An invariant of one's own

proofs-your-invariants = Invariants and conditions
proofs-type-invariant = true in every round, such as i <= n
proofs-type-more = more to add to these, if any
proofs-no-loops = This program has no loop, so it needs no invariant.
proofs-no-invariant = With no invariant, nothing at all is known at the top of a loop. That is too little to prove the assertions.
proofs-about-invariants = Write a C condition. `0 <= i <= n`, `==>` and `\forall int k; 0 <= k < i ==> …` work too. Say what is needed even of variables that the loop leaves alone.
proofs-duty-initiation = Initiation
proofs-duty-preservation = Preservation
proofs-duty-exit = Exit
proofs-about-initiation = It is true when the loop is entered.
proofs-about-preservation = If it is true before a round, it is true after.
proofs-about-exit = It implies the assertions, in the loop and after it.
proofs-condition-name = { $duty }: { $from } → line { $to }
proofs-unlisted = { $count } more, all proved
proofs-show-condition = Show the condition that fails
proofs-refutation = A real run comes to line { $line } { $rounds ->
    [0] for the first time
    [1] after one round
   *[other] after { $rounds } rounds
}, with:
proofs-given = Given
proofs-goal = Goal
proofs-must-imply = ⇓ must imply
proofs-state-start = At the start
proofs-state-from = From line { $line } with
proofs-state-to = to line { $line } with
proofs-state-at = At line { $line } with
proofs-state-broken = this is false:
proofs-own-start = { $loops ->
    [0] With no loop, each path to an assertion gives one condition to prove.
   *[other] An invariant cuts its loop open. Each path that is left gives one condition to prove, and stepping derives them one by one.
}
proofs-own-initiation = Initiation: the invariant must be true when this path enters the loop on line { $line }. Work backwards from that goal.
proofs-own-preservation = Preservation: the invariant must be true again when this path comes back to line { $line }. Work backwards from that goal.
proofs-own-exit = Exit: the assertion on line { $line } must be true when this path gets there. Work backwards from that goal.
proofs-own-assignment = For the weakest precondition of `{ $text }`, put the new value in place of what is assigned to.
proofs-own-element = `{ $text }` changes one element. Put the changed array in place of the old one: `a[i := v]` is `a` with `v` at index `i`.
proofs-own-input = `{ $text }` brings in a value that may be anything. A name with `′` stands for it, and the formula must hold whatever it is.
proofs-own-test = The path is taken only if `{ $text }`, so the rest need only hold in that case.
proofs-own-unchanged = `{ $text }` changes nothing that the formula mentions, so it stays as it is.
proofs-own-holds = { $origin ->
    [loop] The invariant implies the weakest precondition, so this condition is proved.
   *[start] The weakest precondition is true in every state, so this condition is proved.
}
proofs-own-fails = { $origin ->
    [loop] The invariant does not imply the weakest precondition: it allows a state from which this path misses the goal.
   *[start] The weakest precondition is not always true: the program can start so that this path misses the goal.
}
proofs-ask-before = What is the weakest precondition just before `{ $text }`?
proofs-ask-condition = Does `{ $given }` imply the formula at the top of the path?

## Terms of art

term-state-merging = state merging
term-state-merging-means = Replacing the states of several paths, where those meet, by one state that stands for them all.
term-abstract-value = abstract value
term-abstract-value-means = A short description of a set of numbers, such as “positive”, “even” or [0, 9]. It may allow more numbers than really occur, but never fewer.
term-worklist = worklist
term-worklist-means = The points whose values must be worked out again, because something before them has changed.
term-widening = widening
term-widening-means = When an end of an interval moves, it is sent straight to infinity: [0, 0] and then [0, 1] give [0, +∞). So the analysis of a loop always stops.
term-narrowing = narrowing
term-narrowing-means = After widening, going round once more to replace an infinite end of an interval by the one that the loop’s test allows.
term-false-alarm = false alarm
term-false-alarm-means = A warning about something that no real run does.
term-predicate = predicate
term-predicate-means = A condition on the variables, such as x == y. Predicate abstraction forgets the values, and keeps only which predicates are true.
term-reachability-graph = abstract reachability graph
term-reachability-graph-means = The abstract states that can be reached from the start. Every real run follows one of its paths, but not every path is a real run.
term-spurious = spurious
term-spurious-means = A path to a failure that the abstraction allows, but that no real run takes.
term-path-formula = path formula
term-path-formula-means = The assignments and tests of one path as a formula, with a new name for each new value. It has a solution just if some run takes the path.
term-interpolant = interpolant
term-interpolant-means = A fact at one point of an impossible path. The part before implies it, the part after contradicts it, and it mentions only values that both parts share.
term-boolean-program = Boolean program
term-boolean-program-means = The program with one true-or-false variable for each predicate, and no others. It has finitely many states, and can do all that the real program can.
term-cti = counterexample to induction
term-cti-means = States that pass for k rounds and then fail. They show that the step cannot be proved as it stands, and not that the program is wrong.
term-inductive = inductive
term-inductive-means = True on entry, and kept true by a round from any state in which it is true, even one that no run reaches.
term-weakest-precondition = weakest precondition
term-weakest-precondition-means = The least that must be true before some code for a goal to be true after it. For x = x + 1 and the goal x > 0, it is x + 1 > 0.
