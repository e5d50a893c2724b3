## The verdict

bugs-headline-fails = { $kind ->
        [assert] The assertion on line { $line } can fail.
        [bounds] An array index on line { $line } can be out of bounds.
        [pointer] Line { $line } can use an invalid pointer.
        [div-by-zero] Line { $line } can divide by zero.
        [signed-overflow] Signed arithmetic on line { $line } can overflow.
        [shift] A shift on line { $line } can have an invalid count.
        [shift-of-negative] Line { $line } can shift a negative value left.
        [free] Line { $line } can make an invalid `free`.
        [leak] Memory allocated on line { $line } can leak.
        [limits] Line { $line } can overflow the stack.
        [conversion] On line { $line } a floating-point number can be too large for its integer.
        [uninitialised] { $fault ->
            [value] Line { $line } can use `{ $name }` before it is given a value.
            [result] Line { $line } can use a result that `{ $name }` never returned.
            [text] Line { $line } can read a string that was never set, or never ended with `'\0'`.
           *[other] Line { $line } can use memory that was never given a value.
        }
        [misuse] { $fault ->
            [overlap] The copy on line { $line } can overlap what it copies from.
           *[other] The format on line { $line } does not fit its arguments.
        }
       *[library] { $fault ->
            [stream] Line { $line } can use a file that is not open.
           *[other] The library call on line { $line } can touch invalid memory.
        }
    }
bugs-headline-fails-only-if = { $opening } { $kind ->
        [assert] the assertion on line { $line } fails.
        [bounds] an index on line { $line } is out of bounds.
        [pointer] line { $line } uses an invalid pointer.
        [div-by-zero] line { $line } divides by zero.
        [signed-overflow] line { $line } overflows.
        [limits] line { $line } overflows the stack.
        [leak] memory from line { $line } leaks.
        [conversion] a floating-point number on line { $line } is too large for its integer.
        [uninitialised] line { $line } uses a value that was never set.
        [library] { $fault ->
            [stream] line { $line } uses a file that is not open.
           *[other] the library call on line { $line } touches invalid memory.
        }
       *[other] line { $line } goes wrong.
    }
bugs-headline-exhausted = No run can fail a check: every one was followed to its end.
bugs-headline-induction = No run can fail a check, however long: proved by induction.
bugs-headline-vacuous = Nothing fails, but an assumption can never hold.
bugs-headline-maybe-vacuous = Nothing fails, but no run within the bound gets past an assumption.
bugs-headline-nothing-to-check = There is nothing here to check, so nothing is proved.
bugs-from-unset = { $headline } That comes from the unset value on line { $line }.
bugs-headline-bounded = No bug within { $bound ->
        [one] 1 iteration
       *[other] { $bound } iterations
    }. That is not a proof.
bugs-headline-unknown = There is no answer for this program.
bugs-cut = Some runs go further than that at line { $line }, and those were not checked.
bugs-exhausted-at = The proof needed a deeper bound than the one shown: every run ends within { $bound } iterations.
bugs-with-input = It happens with the input { $input }.
bugs-with-empty-input = It happens when the input is empty.
bugs-more-findings = { $count ->
        [one] One more property fails.
       *[other] { $count } more properties fail.
    }
bugs-checked = { $count ->
        [0] Add an `assert` that says what should be true.
        [one] Checked, in one place: { $kinds }. The output may still be wrong, unless an `assert` checks it.
       *[other] Checked, in { $count } places: { $kinds }. The output may still be wrong, unless an `assert` checks it.
    }
bugs-checked-separator = ,{" "}
bugs-checked-assert = assertions
bugs-checked-bounds = array bounds
bugs-checked-pointer = pointers
bugs-checked-div-by-zero = division by zero
bugs-checked-signed-overflow = overflow
bugs-checked-shift = shifts
bugs-checked-shift-of-negative = shifts
bugs-checked-free = calls of `free`
bugs-checked-library = library calls
bugs-checked-leak = leaks
bugs-checked-limits = the size of the stack
bugs-checked-uninitialised = unset values
bugs-show-run = Show the run
bugs-show-proof = Show the proof
bugs-rule-out = Assume not
bugs-progress = Bound { $bound }: { $variables } variables, { $clauses } clauses, { $conflicts } conflicts
bugs-progress-induction = Induction with k = { $bound }: { $variables } variables, { $clauses } clauses, { $conflicts } conflicts
bugs-tally = Properties: { $counts }
bugs-invariants = Invariants of the loop on line { $line }: { $invariants }
bugs-recursion-invariants = True of every call of the function on line { $line }: { $invariants }
bugs-stdin = Standard input:

bugs-stdin-longer = That is only its start; `--input FILE` writes all { $bytes } bytes.
bugs-inputs = Inputs:
bugs-trace = The run:
bugs-trace-sliced = The run's inputs, and what bears on the failure:
bugs-trace-left-out = Assignments with no bearing on the failure are left out.
bugs-arrays = Arrays when it fails:
bugs-outside = outside
bugs-is-input = input
bugs-in-round = round { $round }
bugs-deed-sets = `{ $name } = { $value }`
bugs-deed-reads = `{ $name } = { $value }`
bugs-deed-read-fails = The read fails.
bugs-deed-frees = `{ $name }` is freed.
bugs-deed-rounds = … rounds { $first } to { $last } of this loop …
bugs-deed-gap = … many more steps …
bugs-status-fails = fails
bugs-status-exception = fails on a condition
bugs-status-holds = holds
bugs-status-bounded = up to the bound
bugs-status-unreachable = unreachable
bugs-status-unknown = unknown

bugs-kind-assert = Assertion
bugs-kind-bounds = Array bounds
bugs-kind-pointer = Pointer
bugs-kind-div-by-zero = Division by zero
bugs-kind-signed-overflow = Overflow
bugs-kind-shift = Shift
bugs-kind-shift-of-negative = Shift of a negative
bugs-kind-free = Free
bugs-kind-library = Library call
bugs-kind-leak = Leak
bugs-kind-limits = Stack size
bugs-kind-uninitialised = Unset value
bugs-property = { $kind }, line { $line }
bugs-note = Line { $line }: { $note }
bugs-line = line { $line }

bugs-doubt-out-of-time = Time ran out. A lower bound or fewer checks would help.
bugs-doubt-out-of-effort = The formula was too hard. A lower bound or fewer checks would help.
bugs-doubt-too-big = The unwound program is too large. A lower bound would help.
bugs-doubt-not-replayed = The formula suggests a failure that a real run did not confirm. It rests on something modelled loosely, such as `sqrt`, the result of `printf`, or an address.
bugs-doubt-unknown-function = A function with no body is handed memory that it could change. Giving it a body would help.
bugs-doubt-host-function = The program uses something that is not modelled, such as files, more than three command-line arguments, a format that is not constant, or parameters that hold pointers.
bugs-doubt-long-block = A copy, a fill or a word of input may be longer than is followed. An `assume` on its length would help.
bugs-doubt-address = The program may read the bytes of a pointer as a number, and addresses differ from one run to the next.
bugs-doubt-unknown-object = A pointer may reach an object that is not known.

bugs-remark-unreachable-assertion = No run reaches this assertion, so it checks nothing.
bugs-remark-contradictory-assumption = No run gets past this assumption, so everything after it holds only vacuously.
bugs-remark-unchecked-faults = These checks are off, and a run that fails one ends there with no finding: { $checks }.
bugs-remark-assumed-reads-succeed = Every read is assumed to succeed.
bugs-remark-assumed-ordinary-inputs = Inputs are assumed to lie within ±{ $limit }, and words to have at most { $line } characters.
bugs-remark-recursion-depth = Induction proved everything but that the recursion stops before the stack is full. Loops can tell whether it stops; switch off the `limits` check to leave that aside.
bugs-remark-assumption-unmet = No run within the bound of { $bound } gets past this assumption, so what follows it may hold only vacuously.
bugs-remark-no-run-left = Together the assumptions rule out every run, the last ones here. So everything holds only vacuously.
bugs-remark-unset-is-input = The program calls `assume` or `nondet`, so a variable with no value counts as an input and is not reported.

## Options

bugs-unwind = Bound
bugs-deepen = automatic
bugs-prove = Try to prove
bugs-focus = Show
bugs-all-properties = All properties
bugs-more-options = Checks, assumptions and exports
bugs-data-model = Data model
bugs-checks = Checks
bugs-assumptions = Assume that
bugs-reads-succeed = reads succeed
bugs-ordinary-inputs = inputs are not extreme
bugs-malloc-succeeds = malloc succeeds
bugs-exports = Export
bugs-export-dimacs = DIMACS
bugs-export-smtlib = SMT-LIB
bugs-export-certificate = Proof obligations
bugs-export-input = Failing input
bugs-export-harness = Harness for gcc
bugs-simplify = Fold and rewrite
bugs-slice = Slice

## Stages and panes

bugs-stage-simplify = Simplify
bugs-stage-unwind = Unwind
bugs-stage-rename = Rename
bugs-stage-slice = Slice
bugs-stage-formula = Formula
bugs-stage-cnf = CNF
bugs-stage-solve = Solve
bugs-stage-counterexample = Counterexample
bugs-stage-induction = Induction
bugs-pane-simplified = Simplified
bugs-pane-properties = Properties
bugs-pane-unwound = Unwound
bugs-pane-renamed = Single assignment
bugs-pane-sliced = After slicing
bugs-pane-saving = Clauses
bugs-pane-formula = Formula
bugs-pane-costs = Formula, with clauses per line
bugs-pane-clauses = CNF
bugs-pane-search = varisat’s search
bugs-pane-solution = The solver's solution
bugs-pane-inputs = Input
bugs-pane-trace = The failing run
bugs-pane-base = Base case
bugs-pane-step = Inductive step
bugs-preparing = Preparing the stages…
bugs-no-stages = The stages cannot be shown. { $cause }
bugs-truncated = The rest is too long to list. A lower bound shows all of it.
bugs-round = round { $round }
bugs-inlined = { $call }, inlined
bugs-folded = folded
bugs-goal = { $ways ->
        [one] and the property is broken:
       *[other] and one of these failures happens:
    }
bugs-free = is free
bugs-unsliced = Whole program
bugs-with-slicing = This slice
bugs-clause-count = { $count ->
        [one] 1 clause
       *[other] { $count } clauses
    }
bugs-more-clauses = and { $count } more, which the DIMACS export has
bugs-more-properties = and { $count } more
bugs-no-clauses = No clauses are needed.
bugs-variables = variables
bugs-clauses = clauses
bugs-conflicts = { $count ->
        [one] conflict
       *[other] conflicts
    }
bugs-learnt = The first short clauses that varisat learnt
bugs-nothing-learnt = No short clause had to be learnt.
bugs-satisfiable = Satisfiable
bugs-unsatisfiable = Unsatisfiable
bugs-no-input = None is needed.
bugs-loop = Loop on line { $line }
bugs-loop-changes = Loop on line { $line }, with any { $changed } such that
bugs-recursion = Function on line { $line }
bugs-recursion-changes = Any call of the function on line { $line }, with any { $changed }
bugs-recursion-base = For a recursive function, that is about the arguments of the first call. What it returns is left to the step, which includes the calls that recurse no further.
bugs-recursion-explained = For a recursive function a round is a call. The calls that its body makes are not followed: their arguments must fit the invariants, and they are assumed to return what the invariants say. The body must then return the same.
bugs-round-entry = real start
bugs-round-any = any state
bugs-round-assumed = round assumed
bugs-round-checked = round checked
bugs-base = { $k ->
        [0] Each invariant is true when its loop is first reached.
        [one] From the real start, the first round goes well, and each invariant is true on entry.
       *[other] From the real start, the first { $k } rounds go well, and each invariant is true on entry.
    }
bugs-inductive-step = Forget the values that the loop changes, and keep only the invariants. { $k ->
        [0] One round
        [one] If one round goes well, the next
       *[other] If { $k } rounds go well, the next
    } must keep them true and fail nothing, and so must the code after the loop.
bugs-step-open = The step fails from some state. It may be one that no run reaches, so this is neither a bug nor a proof.
bugs-not-proved = not proved
bugs-unset-explained = `unset(a)` is the index of any element of `a` that has no value yet. So `i <= unset(a)` says that every element before `a[i]` has one.

## Steps

bugs-step-simplified = First the program is simplified: only assignments, `if`, `goto`, assumptions and assertions remain.
bugs-step-loop-to-goto = The loop on line { $line } becomes a test and a `goto` that jumps back to it.
bugs-step-split = Line { $line } does several things, so it is split into { $count } simple ones.
bugs-step-check-added = Line { $line } could fault, so an assertion goes in front of it.
bugs-step-nothing-to-unwind = There is no loop to unwind and no call to inline.
bugs-step-round = Round { $round } of the loop on line { $line }: its body is copied out{ $round ->
        [1] .
       *[other] {" "}once more.
    }
bugs-step-inline = The call on line { $line } is replaced by the body of `{ $name }`.
bugs-step-cut = The bound is { $bound }, so runs that would go further at line { $line } are cut off.
bugs-step-cut-short = To stay readable, this listing is cut off at the bound { $bound }. The search itself went to { $checked }.
bugs-step-input = `{ $name }` comes from outside: the solver may choose it.
bugs-step-version = Each assignment makes a new version, so `{ $name }` has this one value for good.
bugs-step-unset-index = `{ $name }` is the index of some element with no value yet: the solver picks which. A store to that element makes it 2147483647, for “none”.
bugs-step-store = Line { $line } may write to several places, so each gets a new version with its own condition.
bugs-step-guard = The guard `{ $name }` records which way this test goes.
bugs-step-merge = The branches meet: { $count ->
        [one] a merge picks
       *[other] { $count } merges pick
    } the version from the branch that was taken.
bugs-step-assumption = Line { $line } stops some runs without a failure, so an assumption leaves them out.
bugs-step-cut-assumption = Runs that go past the bound are assumed away, so nothing is claimed about them.
bugs-step-assertion = The assertion from line { $line } now speaks of the latest versions.
bugs-step-nothing-to-rename = The program assigns nothing, so there is nothing to rename.
bugs-step-sliced = { $struck ->
        [0] Slicing finds nothing to strike out: every line can affect the property.
        [one] Slicing strikes out 1 of the { $total } lines: it cannot affect the property.
       *[other] Slicing strikes out { $struck } of the { $total } lines: they cannot affect the property.
    }
bugs-step-not-sliced = Slicing is off, so every line goes into the formula.
bugs-step-constraints = { $count ->
        [0] No constraint is left: all was folded or sliced away.
        [one] What is left is one constraint, which every run within the bound satisfies.
       *[other] What is left is read as { $count } constraints. Their solutions are the program's runs.
    }
bugs-step-cases = The access on line { $line } becomes a choice among the places that it may reach.
bugs-step-goal = The property is negated, so a solution is a run that breaks it.
bugs-step-bits = Each bit becomes a variable: `{ $name }[0]` is the lowest bit of `{ $name }`. Names like `t7` are wires between operators.
bugs-step-clauses = Each operator becomes a circuit, written as clauses: in all { $variables } variables and { $clauses ->
        [one] 1 clause.
       *[other] { $clauses } clauses. The lit line costs most, { $most }.
    }
bugs-step-learnt = varisat guesses bits. When a guess ends in a conflict, it learns a clause that rules out the cause.
bugs-step-searching = varisat does not report its steps, so a textbook CDCL solver searches here. It decides the inputs’ bits, and the clauses force the rest.
bugs-step-propagated = One unit clause after another forces { $count } more literals, the last of them `{ $literal }`.
bugs-step-satisfiable = Satisfiable, says varisat after a search of its own. There may be many solutions; the values shown are those of the reported run.
bugs-step-unsatisfiable = Unsatisfiable, says varisat: no choice of bits works, so no run within the bound breaks the property.
bugs-step-unsolved = varisat did not finish on this formula. Turning on “Fold and rewrite” makes it smaller.
bugs-step-replayed = The solver then looks for smaller inputs. The interpreter replays that counterexample, and it fails on line { $line }.
bugs-step-guided = This failure takes too many rounds for a formula to show. It was found by running the program on inputs made to suit it, and it is on line { $line }.
bugs-step-no-counterexample = There is no counterexample to show for this property.
bugs-step-base = Unwinding cannot cover every run, so try induction. First the base case: the real start is sound.
bugs-step-step-holds = The step holds: from any state that fits the invariants, nothing can fail. So no run ever does.
bugs-step-step-fails = The step does not hold with the invariants that were found, so the answer stays bounded.

## Your turn

bugs-ask-round = Line { $line } could be repeated once more. What does unwinding do?
bugs-ask-another = Copies it again
bugs-ask-cut = Cuts the run off
bugs-ask-rename = What is the next line in single assignment?
bugs-ask-slice = Which of these lines will slicing strike out?
bugs-ask-solve = Does this formula have a solution?

## Terms of art

term-bound = bound
term-bound-means = How many times a loop's body may run, or a function call itself, before the run is cut off.
term-single-assignment = single assignment
term-single-assignment-means = A form of a program (SSA) in which each variable is assigned once, so that assignments can be read as equations.
term-guard = guard
term-guard-means = A Boolean that records whether a branch is taken.
term-slicing = slicing
term-slicing-means = Dropping every line whose value the property does not depend on.
term-cnf = CNF
term-cnf-means = Conjunctive normal form: a list of clauses that must all be true. SAT solvers read this form.
term-clause = clause
term-clause-means = Bits or their negations, of which at least one must be true.
term-conflict = conflict
term-conflict-means = A point in the search at which the guesses so far make some clause false.
term-counterexample = counterexample
term-counterexample-means = One concrete run that breaks a property.
term-induction = induction
term-induction-means = k-induction: if the first k rounds go well, and any k good rounds are followed by another, then all do.
