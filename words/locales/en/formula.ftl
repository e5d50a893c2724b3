formula-error-empty = Type a formula.
formula-error-stray-character = “{ $found }” has no meaning in a formula.
formula-error-unfinished = The formula stops too soon.
formula-error-expected-formula = A formula should start here, not “{ $found }”.
formula-error-expected-name = A name should come here, not “{ $found }”.
formula-error-expected-operator = “{ $found }” follows a complete formula. Is an operator such as “and” missing, or a bracket left over?
formula-error-missing = “{ $expected }” is missing after this.
formula-error-too-deep = The formula is nested more than { $limit } levels deep.
formula-error-too-long = The formula has more than { $limit } parts.
formula-error-coalition-needs-tense = A coalition takes exactly one of X, F, G and U, as in <<A>> F goal. Put a quantifier before each further one.
formula-error-unknown-atom = There is no proposition called “{ $name }”. The nearest are: { $known }.
formula-error-bad-atom = “{ $atom }” is not understood. Write it like this: { $example }
formula-error-unknown-agent = There is no agent or group called “{ $name }”. The nearest are: { $known }.
formula-error-needs-one-agent = K and O take one agent. For a group use GK, DK or GCK.
formula-error-no-knowledge = Both players see the whole board, so the knowledge operators are not offered here.
formula-error-no-path-formulas = Here each of X, F, G and U needs its own quantifier: A, E or a coalition.
formula-error-no-dynamic-logic = LDL and CDL formulas are not supported. CTL, ATL, LTL and CTL* are.

formula-reading-constant = { $value ->
        [true] true
       *[false] false
    }
formula-reading-atom = “{ $name }”
formula-reading-not-atom = not “{ $name }”
formula-reading-not = it is not so that { $what }
formula-reading-and = { $left } and { $right }
formula-reading-or = { $left } or { $right }
formula-reading-xor = either { $left } or { $right }, not both
formula-reading-implies = if { $left }, then { $right }
formula-reading-iff = { $left } exactly when { $right }
formula-reading-next = after the next step { $what }
formula-reading-eventually = sooner or later { $what }
formula-reading-always = at every moment { $what }
formula-reading-until = { $left } until, sooner or later, { $right }
formula-reading-some-path = on some run, { $what }
formula-reading-every-path = on every run, { $what }
formula-reading-can-force = { $who } can make sure that { $what }
formula-reading-knows = { $who } knows that { $what }
formula-reading-everybody-knows = everybody in { $who } knows that { $what }
formula-reading-distributed-knowledge = by pooling what they see, { $who } would know that { $what }
formula-reading-common-knowledge = it is common knowledge in { $who } that { $what }
formula-reading-obliged = wherever { $who } behaves correctly, { $what }

fixpoint-stop-out-of-time = time ran out
fixpoint-stop-out-of-nodes = the BDDs outgrew the memory limit
fixpoint-stop-unsupported = the formula needs more than this engine offers
