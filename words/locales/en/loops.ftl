## The verdict

loops-headline-always-ends = Always ends.
loops-headline-ends-under = Always ends on { $ints } integers; on the others it is not known.
loops-headline-never-ends = Never ends.
loops-headline-never-ends-on-input = Never ends for input `{ $input }`.
loops-headline-never-ends-when = Never ends when `{ $values }`.
loops-headline-ends-unless = Ends, unless an input is extreme, such as `{ $values }`.
loops-headline-ends-unless-read-fails = Ends, unless a read fails.
loops-headline-never-ends-if-read-fails = May never end if a read fails.
loops-headline-unknown = Unknown: neither a proof that it ends nor a run that does not was found.
loops-headline-every-loop-ends = Every loop ends, if no memory is corrupted.
loops-headline-never-ends-if = { $has-input ->
    [yes] Never ends for `{ $given }`, if { $conditions }.
   *[no] Never ends if { $conditions }.
}
loops-headline-goes-on-while = Goes on for as long as `{ $test }`. That is for ever if { $conditions }.
input-longer = That is only the start of the input, which has { $bytes } bytes.
loops-verdict-and-caveat = { $verdict } { $caveat }
loops-fault = But line { $line } can go wrong, and then the real program may do anything: { $fault }
loops-fault-on-input = But for input `{ $input }` line { $line } goes wrong, and then the real program may do anything: { $fault }
loops-fault-if = { $opening } line { $line } goes wrong, and then the real program may do anything: { $fault }
loops-faults-not-ruled-out = No memory fault was found, but one could not be ruled out.
loops-seeking-faults = Every loop ends. Looking for memory faults, after which the real program might not.
loops-model-verdict = On { $ints } integers { $verdict ->
    [diverges] it may never end.
    [terminates] it always ends.
   *[unknown] it is not known.
}
loops-model-badge = { $ints ->
    [ideal] Ideal
   *[machine] Machine
}: { $verdict ->
    [diverges] never ends
    [terminates] ends
   *[unknown] unknown
}
loops-trying-harder = No quick proof was found either way, so the search goes on. You can step through the paths meanwhile.
loops-under-assumptions = This is under your assumptions about the input.
loops-rule-out = Rule that out
loops-tried = Tried: { $methods }.

loops-evidence-only-ideal = That is on ideal integers; on machine integers it is not known.
loops-evidence-ends-by-wrapping = That is on ideal integers. On a machine it ends because `int` is finite, and C leaves signed overflow undefined.
loops-evidence-needs-wrapping = This rests on signed wrap-around, which C leaves undefined.
loops-evidence-input = Standard input is `{ $input }`.
loops-evidence-no-input = Standard input is empty.
loops-evidence-values = The run starts with `{ $values }`.
loops-evidence-recurrent-set = `{ $condition }` is a recurrent set: once it holds at the top, the next round comes and it holds again.
loops-evidence-every-state = Whatever the variables hold at the top, another round follows.
loops-evidence-period = { $rounds ->
    [1] After one round
   *[other] After { $rounds } rounds
} everything that steers the loop is as it was before.
loops-evidence-choices = That is with suitable arbitrary values inside the loop, such as the results of `rand()`. The replay shows them.
loops-evidence-replayed = A separate checker accepted this, and the interpreter replayed the input.
loops-evidence-no-loops = No loop or recursion can repeat.
loops-evidence-each-loop-proved = Every loop has a proof that a separate checker accepted.
loops-evidence-rank = `{ $function }` is a ranking function: it falls with every round, and is never negative when one starts.
loops-evidence-ranks = `{ $functions }` is a ranking function: in every round some part that is not negative falls, and none before it rises.
loops-evidence-long-rank = A long ranking function of `{ $names }` shows it: { $parts ->
    [1] it falls with every round, and is never negative when one starts.
   *[other] in every round one of its { $parts } parts that is not negative falls, and none before it rises.
}
loops-evidence-spares-last = That leaves aside the last round, after which the loop is left anyway.
loops-evidence-about-length = `length` is the most links that can be followed from a pointer. It is finite, since no assignment in the program can close a circle.
loops-evidence-about-offset = `offset` is how many bytes into its object a pointer is, and `size` is how many the object has. A run that reads past the end stops there.
loops-evidence-about-supply = Input is finite, and each read that succeeds uses up some of what is left.
loops-evidence-invariant = It relies on the invariant `{ $condition }`.
loops-evidence-unwound = Following every run to its end shows that none comes here more than { $rounds ->
    [1] once
   *[other] { $rounds } times in a row
}.

loops-cause-stray-semicolon = The `;` after the loop's head is its whole body, so nothing ever changes.
loops-cause-failed-read = A read that fails leaves the bad input in place, so every later read fails too.
loops-cause-typed-letter = Type a letter such as `{ $letter }`, and `scanf` fails and leaves it in the input. Every later `scanf` trips over the same `{ $letter }`, without waiting for the keyboard.
loops-cause-end-of-input = Input has run out, and the loop does not test for that.
loops-cause-no-way-out = The loop has no way out.
loops-cause-never-negative = `{ $name }` is unsigned, so it is never below 0: it wraps round instead.
loops-cause-never-changed = Nothing in the loop changes `{ $names }`, on which leaving it depends.
loops-cause-continue-skips = A `continue` skips the update of `{ $name }`.
loops-cause-cannot-reach = `{ $name }` cannot go above { $limit }: it wraps round before it passes the bound.
loops-cause-steps-over = `{ $name }` moves in steps of { $step }, so it steps over the value that would stop the loop.
loops-cause-wrong-way = `{ $name }` moves away from the bound.
loops-cause-inexact-float = `{ $name }` is a floating-point number, and rounding keeps it from being exactly equal.
loops-cause-not-a-number = `{ $name }` is NaN, "not a number". It stays so, and is never equal to, less than or greater than anything, even itself.
loops-cause-infinite = `{ $name }` is infinite, and the loop's arithmetic leaves it so.
loops-cause-no-progress = Every round leaves `{ $state }`.
loops-cause-goes-in-circles = The same values come back every { $period } rounds.

loops-rank-linear = linear ranking function
loops-rank-lexicographic = lexicographic ranking function
loops-rank-multiphase = multiphase ranking function
loops-rank-piecewise = piecewise ranking function
loops-unwound = complete unwinding

loops-obstacle-not-asked = This integer model was not asked about.
loops-obstacle-no-proof-found = Every method was tried to its limit. You may know a ranking function or a recurrent set that they missed.
loops-obstacle-out-of-time = Time ran out.
loops-obstacle-too-large = The program has too many loops and calls to analyse.
loops-obstacle-unknown-function = A function with no body is handed a pointer, and might write anything. Give it a body.
loops-obstacle-host-function = The program uses something that is not modelled exactly, such as files, seeking, or parameters that hold pointers. A loop that writes one file as it reads another has no proof, since two names can mean the same file.
loops-obstacle-long-block = A copy or a word of input may be longer than is followed.
loops-obstacle-ideal-bytes = The program needs the bytes of an integer, or converts one to or from a float. Ideal integers have no model of that.
loops-obstacle-address = The program uses an address as a number, and addresses differ from one run to the next.
loops-obstacle-unknown-object = A loop follows pointers among objects that are not told apart, as in a linked list.

loops-method-ranking = ranking functions
loops-method-invariants = invariants
loops-method-piecewise-ranking = piecewise ranking functions
loops-method-unwinding = complete unwinding
loops-method-repeated-states = repeated states
loops-method-recurrent-sets = recurrent sets

## A proof of one's own

loops-claim-ranks = It falls with every round, except perhaps the last, and is never negative when one starts. So this loop cannot go round for ever. A loop inside it needs a proof of its own.
loops-claim-recurs = A run gets there, with `{ $state }`, and can never get out.
loops-claim-negative = With `{ $state }` the loop goes round, but your function is already { $value }. It must not be negative.
loops-claim-does-not-fall = With `{ $state }` a round takes your function from { $before } to { $after }. It must fall.
loops-claim-leaves-loop = `{ $state }` is in your set, but from there the loop does not come round again.
loops-claim-leaves-set = `{ $state }` is in your set, but the next round has `{ $next }`, which is not.
loops-claim-not-reached = No run was found that gets there.
loops-claim-syntax = This is not a C expression. It goes wrong at: `{ $rest }…`
loops-claim-unknown-name = `{ $name }` is not a variable that matters at the top of this loop, or an element of one. Those are: `{ $known }`.
loops-claim-not-an-integer = `{ $text }` is not a whole number, and one is needed here.
loops-claim-undecided = The solver could neither prove nor refute it.
loops-own-proof = Prove it yourself
loops-own-ranking = Ranking function
loops-own-set = Recurrent set
loops-own-about-ranking = To show that the loop on line { $line } ends, give a number that falls with every round and is not negative when one starts. `abs`, `min`, `max` and lists such as `x, y` work too.
loops-own-about-set = To show that the loop on line { $line } may never end, give a condition that some run reaches, and that each round keeps true.
loops-own-expression = Expression
loops-own-condition = Condition
loops-own-accepted = Proved
loops-own-rejected = Not a proof

## The bench

loops-stage-graph = Graph
loops-stage-paths = Test paths
loops-stage-feasibility = Feasibility
loops-stage-classes = Classes
loops-stage-patterns = Patterns
loops-stage-proof = Proof
loops-preparing = The graph appears here.
loops-graph = Control-flow graph
loops-loops = Loops
loops-candidates = Test paths
loops-tree = Tree of paths
loops-tree-part = Branches { $first }–{ $last }
loops-condition = Path condition
loops-frontier = Branches waiting
loops-classes = Classes of input
loops-patterns = Infinite-loop patterns

loops-focus = Loop
loops-loop-name = line { $line }: { $head }
loops-max-times = Rounds
loops-order = Search order
loops-depth-first = Depth first
loops-breadth-first = Breadth first
loops-more-options = Assumptions, data model and export
loops-reads-succeed = Every read succeeds
loops-moderate-values = Inputs are within ±30,000
loops-data-model = Data model
loops-ints = Integer model
loops-ints-ideal = Ideal
loops-ints-machine = Machine
loops-next-pruned = Next pruned
loops-next-suspect = Next suspect
loops-own-true = Go on by the true branch
loops-own-false = Go on by the false branch
loops-own-back = Back

loops-start = start
loops-end = end
loops-way-true = T
loops-way-false = F
loops-legend-leaves = leaves
loops-legend-pruned = pruned
loops-legend-bound = goes on
loops-class-simple = simple loop
loops-class-concatenated = concatenated loop
loops-class-nested = nested loop
loops-under-test = Under test
loops-feasible = Feasible
loops-infeasible = Infeasible
loops-clash-too-large = Too many clauses to step through
loops-undecided = Undecided
loops-example = e.g. `{ $values }`
loops-as-written = As written
loops-over-inputs = Over the inputs
loops-list-all = Show all { $count }
loops-store = Symbolic store
loops-no-path = No path is on show.
loops-any-input = any input
loops-candidate-count = { $rounds ->
    [1] 1 round
   *[other] { $rounds } rounds
}: { $number ->
    [1] 1 path
   *[other] { $count } paths, such as
}
loops-class-title = Class { $number }: { $inputs }
loops-suspicion = Suspicion
loops-pattern-simple = The body repeats
loops-pattern-concatenated = The later loop repeats
loops-pattern-inner = The inner loop is stuck
loops-pattern-outer = The outer loop repeats
loops-pattern-inputs = For { $inputs }
loops-round = Round
loops-plot = The ranking function along one run
loops-proof-title = Line { $line }, by { $shape }
loops-verdict-place = { $kind ->
    [loop] The loop on line { $line } sticks.
    [recursion] The function on line { $line } keeps calling itself.
   *[open] The open question is on line { $line }.
}
loops-rank-whole = The whole function
loops-rank-part = part { $number }
loops-tried-title = What was tried
loops-yes = Yes
loops-no = No

loops-about-graph = Each block runs from top to bottom. A back edge, drawn dashed, goes up to an earlier block and so makes a loop.
loops-about-paths = A test path starts at the entry, goes round the loop up to { $times ->
    [1] once
   *[other] { $times } times
}, and leaves. So far nobody has asked whether any input takes it.
loops-about-entries = A path may enter this inner loop once in each outer round. It is counted by the entry with the most rounds.
loops-about-classes = Feasible paths that reach the loop and go through its first round in the same way make one class. Faded blocks are left out.
loops-about-patterns = A pattern is a class that can keep going round up to the bound, while every way out is infeasible.
loops-outcome-some-diverges = A pattern proves nothing by itself. Here the suspicion is right: see the proof.
loops-outcome-some-terminates = A false alarm: the loop only needs more rounds than the bound, and the proof shows that it ends.
loops-outcome-some-unknown = A pattern proves nothing by itself: a loop to a million fits it too.
loops-outcome-none-diverges = A miss: the loop can run for ever all the same, as the proof shows. Within the bound its endless runs share their paths with runs that end.
loops-outcome-none-terminates = No pattern is no proof, but here there is one: see the next stage.
loops-outcome-none-unknown = No pattern is no proof: an endless run may share its path with one that ends.

## Captions

loops-step-blocks = `{ $function }` is cut into { $count } blocks, with an edge for each way from one to the next.
loops-step-loop = The back edge from { $from } to { $to } makes a { $class }.
loops-step-candidates = { $number ->
    [1] One test path goes
   *[other] { $count } test paths go
} { $rounds ->
    [0] past the loop without entering it
    [1] round once
    [2] round twice
   *[other] round { $rounds } times
}{ $number ->
    [1] .
   *[other] . One is lit.
}
loops-step-inner-candidates = { $number ->
    [1] One test path goes
   *[other] { $count } test paths go
} { $rounds ->
    [0] round the inner loop at no entry
    [1] round the inner loop once at the longest entry
    [2] round the inner loop twice at the longest entry
   *[other] round the inner loop { $rounds } times at the longest entry
}{ $number ->
    [1] .
   *[other] . One is lit.
}
loops-step-branch = Take `{ $test }` as { $way }: { $outcome }
loops-step-own = Your own path. { $step }
loops-branch-goes-on = feasible, so go on.
loops-branch-round = feasible, and round { $round } begins.
loops-branch-leaves = feasible, and the path leaves after { $rounds ->
    [1] 1 round
   *[other] { $rounds } rounds
}.
loops-branch-round-inner = feasible, and round { $round } of entry { $entry } to the inner loop begins.
loops-branch-leaves-inner = feasible, and the path leaves { $entries ->
    [0] without coming to the inner loop.
   *[other] after { $rounds ->
        [1] 1 round
       *[other] { $rounds } rounds
    } in entry { $entries }, its last, to the inner loop.
}
loops-branch-misses = feasible, but the path never gets to the loop.
loops-branch-bound = still feasible, but the bound is { $times ->
    [1] 1 round
   *[other] { $times } rounds
}, so stop here.
loops-branch-pruned = infeasible, since { $count ->
    [0] { $last } cannot hold
   *[other] { $last } clashes with { $others }
}. Prune it.
loops-branch-repeats = feasible, and { $count ->
    [0] the loop
   *[other] with `{ $values }` the loop
} is back in a state it was in before.
loops-branch-undecided = the solver cannot tell if that is feasible, so keep it.
loops-step-stopped = Path explosion: the search stops after { $tried } branches, with { $waiting } still waiting.
loops-step-abstraction = { $count ->
    [0] Every block bears on the loop, so none is left out.
    [1] { $blocks } cannot affect how often the loop goes round, so leave it out.
   *[other] { $count } blocks cannot affect how often the loop goes round, so leave them out: { $blocks }.
}
loops-step-class = The class for { $inputs } has { $count ->
    [1] one path.
   *[other] { $count } paths, { $distinct } without duplicates.
}
loops-step-pattern = For { $inputs }, { $kind ->
    [concatenated] after this way out of the earlier loop, the later one keeps going round
    [inner] the inner loop keeps going round within one outer round
    [outer] the outer loop keeps going round, whatever the inner one does,
   *[simple] the loop keeps going round
} and every way out is infeasible.
loops-step-no-pattern = No pattern matches: wherever the loop can keep going round, a way out is feasible too.
loops-step-proof = { $ints ->
    [ideal] On ideal integers, which have no bounds,
   *[machine] On machine integers, which wrap around,
} { $verdict ->
    [diverges] some run never ends.
    [terminates] every run ends.
   *[unknown] nothing was proved.
}

loops-ask-class = What kind of loop is the one on line { $line }?
loops-ask-feasible = Can `{ $condition }` hold?
loops-ask-pattern = Does any class match an infinite-loop pattern?

## Terms of art

term-back-edge = back edge
term-back-edge-means = An edge that leads back to the head of a loop. Every loop has one, also a loop made with `goto`.
term-test-path = test path
term-test-path-means = A path from the entry that goes round the loop a chosen number of times and then leaves it.
term-path-condition = path condition
term-path-condition-means = What the inputs must satisfy for a run to take this path: the outcome of each of its branches, in terms of the inputs.
term-store = symbolic store
term-store-means = Each variable's value where the path ends, in terms of the inputs. n₀ is the first value that n was given, and n₁ the next that was read into it.
term-infeasible = infeasible
term-infeasible-means = No input takes this path, because its conditions contradict each other.
term-concatenated-loop = concatenated loop
term-concatenated-loop-means = One of several loops that follow each other, so that a later one starts with what an earlier one left.
term-ranking-function = ranking function
term-ranking-function-means = A whole number that falls with every round and is never negative when one starts. It cannot do that for ever, so the loop ends.
term-recurrent-set = recurrent set
term-recurrent-set-means = A set of states from each of which the loop goes round once more and is in the set again. A run that gets in never ends.
term-loop-invariant = invariant
term-loop-invariant-means = A condition that holds every time a run comes to the top of the loop.
term-ideal-integers = ideal integers
term-ideal-integers-means = The integers of textbooks: `int` and `long` have no largest value and never overflow.
term-machine-integers = machine integers
term-machine-integers-means = The integers of a real computer: after the largest `int` comes the smallest, as with `gcc -fwrapv`.
