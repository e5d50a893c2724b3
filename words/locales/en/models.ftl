## Refusals

models-error-empty = There is no model yet. Write one in ISPL, starting with “Agent”, or open an example.
models-error-stray-character = “{ $found }” has no meaning in ISPL. Is it a full-width or typographic form of an ordinary symbol?
models-error-expected = “{ $expected }” should come here, not “{ $found }”.
models-error-expected-at-end = The model ends where “{ $expected }” should follow.
models-error-expected-name = A name should come here, not “{ $found }”.
models-error-expected-value = A variable or a value should come here, not “{ $found }”.
models-error-missing-semicolon = A semicolon is missing after this.
models-error-missing-end = “end { $section }” is missing after this.
models-error-misspelt = “{ $found }” should probably be “{ $meant }”.
models-error-arrow-is-comment = In ISPL “--” starts a comment, so the rest of this line is not read. Implication is “->”.
models-error-text-after-end = Nothing may follow “end Formulae”, but “{ $found }” does.
models-error-number-too-large = This number is too large. Integers have at most 32 bits.
models-error-too-deep = This expression is nested more than { $limit } levels deep.
models-error-duplicate = “{ $name }” is declared twice.
models-error-empty-range = This variable has no values.
models-error-too-many-bits = The model needs more than { $limit } BDD variables.
models-error-arithmetic-too-wide = This arithmetic may need more than { $limit } bits.
models-error-unknown-agent = There is no agent called “{ $name }”. The nearest are: { $known }.
models-error-unknown-variable = There is no variable “{ $name }” here. The nearest are: { $known }.
models-error-unknown-value = “{ $name }” is not a value of { $variable }. The nearest are: { $known }.
models-error-not-observable = { $agent } cannot see { $variable }. An agent sees its own variables, the Environment’s Obsvars, and those in its Lobsvars.
models-error-action-outside-evolution = Actions can be tested only in an Evolution section.
models-error-not-a-condition = This must be true or false. Compare it with something.
models-error-not-a-number = This must be an integer.
models-error-incomparable = The two sides have no value in common.
models-error-not-an-assignment = Before “if” come assignments to the agent’s own variables, such as x = 1 and y = true.
models-error-assigned-twice = “{ $variable }” is assigned twice on this line.
models-error-one-assignment-only = Under SingleAssignment a line assigns one variable. Give each its own line.
models-error-out-of-range = “{ $variable }” holds only { $least } to { $most }.

## Warnings

models-hazard-no-initial-state = No state satisfies InitStates, so every formula holds for want of anything to check.
models-hazard-no-fair-initial-state = No run meets every fairness condition, so every formula holds for want of anything to check.
models-hazard-some-unfair-initial-states = Some initial states start no fair run. They are not checked.
models-hazard-deadlock = Deadlock: { $agent } has no action when { $state }. That state has no successor.
models-hazard-overflow = Overflow: this takes { $variable } out of its range when { $state }. That move has no successor.
models-hazard-unknown-in-order = The variable order names “{ $name }”, which the model lacks. Names look like Agent.variable or Agent.Action.
models-caveat-vacuous = It holds only because there is no fair initial state to check.
models-caveat-dead-end = A deadlock or an overflow decides this: if such states just stayed as they are, the answer would be the opposite.

## Verdicts

models-states = Reachable states: { $states }
models-states-unknown = The reachable states could not all be found.
models-holds = true
models-fails = false
models-unknown = unknown
models-stopped = Stopped after round { $round } of a fixpoint: { $reason }.
models-stopped-building = Stopped after round { $round } of the search for reachable states: { $reason }.
models-no-change = nothing changes
models-trace-witness = A run that shows it:
models-trace-counterexample = A counterexample:
models-trace-strategy = One play of the winning strategy:
models-trace-counter-strategy = One play of the opponents’ counter-strategy:
models-trace-loops = This is state { $step } again, and so on for ever.
models-trace-abridged = The run goes on.
models-headline-true = True: { $claim }.
models-headline-false = It is not true that { $claim }.
models-headline-unknown = Unknown whether { $claim }.
models-headline-unread = The formula that you are trying cannot be read.
models-formula-number = formula { $number } holds
models-detail = { $holds ->
        [true] The formula holds in every initial state.
       *[false] The formula fails in an initial state.
    } Reachable states: { $states }.
models-badge-deadlock = deadlock
models-badge-overflow = overflow
models-badge-start = initial states
models-progress-reach = Finding the reachable states: { $states } after round { $round }.
models-progress-round = Round { $round }, with a BDD of { $nodes } nodes.
models-progress-formulas = { $done } of { $total } formulas checked.

## The page

models-model = Model
models-formulas = Formulas
models-formula = Formula
models-try = Try
models-stage-fixpoint = Fixpoint
models-stage-pre = Inside Pre
models-stage-trace = { $holds ->
        [true] Witness
       *[false] Counterexample
    }
models-stage-play = Play
models-stage-order = Variable order
models-no-steps = Add a formula to see how it is checked.
models-graph = States
models-legend = ({ $names })
models-state = Present state
models-run = The run so far
models-bdd-of = BDD of { $set }
models-bdd-answer = BDD of the formula’s states
models-samples-members = Some states of the set
models-samples-gained = Some states just gained
models-samples-lost = Some states just lost
models-samples-none = None.
models-abridged = There are more than are listed.
models-no-outcome = no next state
models-open-pre = Open Pre
models-close-pre = Back to the fixpoint

models-by-round = By round
models-why-hint = Click a state to ask why
models-why = Why?
models-guide = Point at a state to light its path in the BDD: solid where the test is true, dashed where it is false, ending in 1 if the state is in the set. Click a state to ask why.
models-why-alike = { $fate } { $all ->
        [true] Every state that looks the same to { $who } agrees:
       *[false] A state that looks the same to { $who } leaves room for doubt:
    }
models-why-holds = `{ $formula }` holds in `{ $state }`.
models-why-fails = `{ $formula }` does not hold in `{ $state }`.
models-why-goal = `{ $state }` is in Z₀, because `{ $last }` holds there.
models-why-unsafe = `{ $state }` was never in the set, because `{ $last }` fails there.
models-why-joined = `{ $state }` joined in { $set }.
models-why-left = `{ $state }` was dropped from { $set }.
models-why-blocked = `{ $state }` can never join: neither `{ $first }` nor `{ $last }` holds there.
models-why-outside = `{ $state }` is not in { $set }.
models-why-inside = `{ $state }` is still in { $set }.
models-why-deadlock = { $fate } It is a deadlock: there is no move at all.
models-why-forces = { $fate } { $mover ->
        [some] A move leads into `{ $target }`:
        [every] Every move leads into `{ $target }`:
       *[coalition] A move forces `{ $target }`, whatever the reply:
    }
models-why-cannot = { $fate } { $mover ->
        [some] No move leads into `{ $target }`:
        [every] A move leads outside `{ $target }`:
       *[coalition] Every move has a reply that leads outside `{ $target }`:
    }

models-pre-target = The target is `{ $target }`. { $mover ->
        [some] From which states does some move lead into it?
        [every] From which states does every move lead into it?
       *[coalition] Where has { $who } some move such that every reply leads into it?
    }
models-pre-target-title = The target: { $count }
models-pre-target-bdd = BDD of `{ $target }`
models-pre-spoiled = { $mover ->
        [coalition] “Every reply”: first find the spoiled moves of { $who }, after which some reply leads outside `{ $target }`.
       *[every] “Every move”: first find the spoiled states, from which some move leads outside `{ $target }`.
    }
models-pre-spoiled-title = Spoiled: { $count }
models-pre-spoiled-bdd = BDD of ∃ reply. next ∉ `{ $target }`
models-pre-forcing = { $mover ->
        [some] First find each state and move that can lead into `{ $target }`.
       *[coalition] The other legal moves of { $who } are forcing: after them, every reply leads into `{ $target }`.
    }
models-pre-forcing-title = Forcing: { $count }
models-pre-forcing-bdd = BDD of the forcing moves
models-pre-pre = { $mover ->
        [every] Pre is what is left: the states that are not spoiled, { $count } in all.
       *[other] “Some move”: forget which move it was. Pre is the states that have a forcing one, { $count } in all.
    }
models-pre-pre-title = Pre(`{ $target }`): { $count }
models-pre-pre-bdd = BDD of Pre(`{ $target }`)

models-trace-start = { $title } it starts in `{ $state }`.
models-trace-end = { $holds ->
        [true] That shows the formula to be true.
       *[false] That shows the formula to be false.
    }
models-move = With { $actions }, the model goes to `{ $state }`.
models-move-forced = The model goes to `{ $state }`.

models-play-guided = Against the checker
models-play-free = Simulate
models-play-start = Start in
models-play-move = Your move
models-play-undo = Undo
models-play-engine = The strategy plays `{ $actions }`. Your reply:
models-play-stuck = No move leads anywhere from here.
models-play-simulate = You choose for every agent. The badges are the propositions that hold now.
models-play-nothing = The first state already settles the formula, so there is nothing to play for. You can still move freely.
models-play-decided = The checker has made its point: this state settles it. Undo to try another line, or move on freely.
models-play-distance = { $role } It needs at most { $moves ->
        [one] one more move
       *[other] { $moves } more moves
    }.
models-play-avoids = { $role } You can put it off only by never meeting `{ $condition }`, and such a run is unfair.
models-play-stalls = { $role } It now keeps `{ $condition }` from holding again and again: an unfair run does not count against it.
models-play-meets = { $role } To keep the run fair, it heads next for `{ $condition }`.
models-role-strategy = The checker plays a strategy for { $who } to achieve `{ $formula }`; you play everyone else.
models-role-counter = You play { $who } and try for `{ $formula }`; the checker replies so as to stop you.
models-role-path = The checker follows a run that shows `{ $formula }` to be { $holds }.
models-role-free = `{ $formula }` is { $holds } here. The checker makes no choices: move as you like, and try to catch it out.

models-order-derived = Derived
models-order-declared = As declared
models-order-custom = Yours
models-order-caption = The variable order never changes a verdict, only its cost. Under this one the transition relation takes { $nodes } nodes{ $parts ->
        [one] {""}
       *[other] , in { $parts } parts
    }.
models-cost = Cost of the orders tried
models-cost-order = Order
models-cost-relation = Relation nodes
models-cost-reachable = Reachable nodes
models-cost-work = Work

models-ask-holds = In which of these states does `{ $formula }` hold?
models-ask-start = Which of these states are in Z₀, the first set for `{ $formula }`?
models-ask-join = Which of these states join { $now }? Perhaps none does.
models-ask-leave = Which of these states are dropped from { $now }? Perhaps none is.
models-ask-stable = Will { $now } differ from this set?
models-ask-pre = Which of these states are in Pre(`{ $target }`)?
models-ask-move = Where does the run go next? { $actions }
models-answer-changes = Yes, it changes
models-answer-same = No, this is the fixpoint

term-deadlock = deadlock
term-deadlock-means = A state in which some agent has no action, so that it has no successor. There AX and AF hold of anything, and EX and EG of nothing.
term-fairness = fairness
term-fairness-means = An assumption that certain conditions hold again and again. Runs on which one of them stops for good are not counted.
term-strategy = strategy
term-strategy-means = A rule that says which action to take in each state.
term-transition-relation = transition relation
term-transition-relation-means = The set of all (state, actions, next state) that the model allows, itself held as BDDs.
term-tableau = tableau
term-tableau-means = Extra bits that guess what the rest of the run will satisfy. A fair run is one on which the guesses come true.
term-common-knowledge = common knowledge
term-common-knowledge-means = Everybody knows it, everybody knows that everybody knows it, and so on without end.
