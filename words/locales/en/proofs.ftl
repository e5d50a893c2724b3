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
proofs-obstacle-alarm = The abstract states allow a failure, but no run was found that fails. They may have lost what the proof needs.
proofs-obstacle-climbs = Without widening, the values were still growing after { $steps } steps.
proofs-obstacle-spurious = These predicates are not enough: they allow a path to a failure that no run takes.
proofs-obstacle-keeps-refining = After { $refinements } refinements there is still a spurious counterexample. Each new predicate rules out one more path, but not all of them.
proofs-obstacle-not-k-inductive = The induction step fails for every k up to { $k }: it may start in a state that no run reaches. The assertions alone say too little.
proofs-obstacle-unreadable = An invariant cannot be read.
proofs-obstacle-false-on-a-run = The invariant is false on a real run.
proofs-obstacle-true-but-not-inductive = The invariant is true on every run, but it is not inductive: it allows a state from which a round breaks it. Say more, to rule that state out.
proofs-obstacle-not-inductive = The invariant is not inductive: it allows a state from which a round breaks it. Whether it is true on every run was not settled.
proofs-obstacle-too-weak = The invariant is inductive, but too weak: it allows a state from which an assertion fails.
