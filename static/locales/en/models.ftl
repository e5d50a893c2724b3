## Refusals

models-error-empty = There is no model yet. Write one in ISPL, starting with “Agent”, or open an example.
models-error-stray-character = “{ $found }” has no meaning in ISPL. Is it a full-width or typographic form of an ordinary symbol?
models-error-expected = “{ $expected }” should come here, not “{ $found }”.
models-error-expected-at-end = The model ends where “{ $expected }” should follow.
models-error-expected-name = A name should come here, not “{ $found }”.
models-error-expected-value = A variable or a value should come here, not “{ $found }”.
models-error-missing-semicolon = A semicolon is missing after this.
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
