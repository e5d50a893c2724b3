## The bench

sat-input = Formula
sat-open = Open in SAT
sat-to-bdds = Open in BDDs
sat-export = Export DIMACS
sat-method = Method
sat-watched = Watched literals
sat-activity = Activity
sat-restarts = Restarts
sat-false-first = False first
sat-decisions = Decisions
sat-unknown-decision = `{ $word }` is no literal of this formula, so the solver makes its own decisions.
sat-help = What to type, and puzzles
sat-syntax = One formula or clause a line, such as `p -> q`, `p | !q` or `{"{"}p, ¬q{"}"}`. All must hold. DIMACS is read too. Or start from a puzzle, and edit it:
sat-puzzle-pigeons = Pigeonhole
sat-puzzle-colouring = Colouring
sat-puzzle-queens = Queens
sat-puzzle-sudoku = Sudoku
sat-stage-clauses = To clauses
sat-stage-search = Search
sat-stage-model = Model
sat-stage-refutation = Refutation
sat-stage-answer = Answer
sat-pane-clauses = Clauses
sat-pane-circuit = Circuit
sat-pane-size = Number of clauses
sat-pane-evidence = The evidence
sat-pane-trail = Trail
sat-pane-implications = Implication graph
sat-pane-tree = Search tree
sat-pane-activity = Highest activities
sat-pane-inputs = The inputs, bit by bit
sat-page = { $first }–{ $last } of { $count }
sat-page-previous = Earlier clauses
sat-page-next = Later clauses
sat-more = +{ $count } more

## The verdict

sat-headline-sat = Satisfiable: some assignment makes it true.
sat-headline-model = Satisfiable, for example by `{ $values }`.
sat-headline-unsat = Unsatisfiable: no assignment makes it true.
sat-headline-unknown = It is not known whether this is satisfiable.
sat-effort = A textbook { $method } solver took { $decisions ->
        [one] 1 decision
       *[other] { $decisions } decisions
    }, { $conflicts ->
        [one] 1 conflict
       *[other] { $conflicts } conflicts
    } and { $count ->
        [one] 1 visit
       *[other] { $visits } visits
    } to clauses. varisat agrees.
sat-effort-varisat-sat = This is too much for the textbook solver, so varisat answered. Its model satisfies every clause.
sat-effort-varisat-unsat = This is too much for the textbook solver, so varisat answered.
sat-doubt-stopped = varisat was stopped before it had an answer.
sat-doubt-rejected = The answer did not pass its check. That is a fault of Stepcheck’s; please report this formula.
sat-too-large = { $variables } variables and { $clauses } clauses are too much to step through, so varisat searched alone.

## To clauses

sat-about-circuit = A solver reads only clauses. Tseitin’s encoding takes the formula as a circuit, and gives each gate a variable of its own.
sat-about-pigeons = There are { $count } variables. `{ $example }` says that pigeon 1 sits in hole 1.
sat-about-queens = There are { $count } variables, one for each square. `{ $example }` says that a queen stands in row 1, column 1.
sat-about-colouring = There are { $count } variables, one for each node and colour. `{ $example }` says that this node has colour 1.
sat-about-sudoku = There are { $count } variables, one for each cell and digit. `{ $example }` says that row 1, column 1 holds a 1.
sat-size-tseitin = By Tseitin
sat-size-distributed = By distributing
sat-rule = { $rule } That takes { $count ->
        [one] 1 clause.
       *[other] { $count } clauses.
    }
sat-rule-gate = { $count ->
        [one] 1 clause says
       *[other] { $count } clauses say
    } that `{ $name } ↔ ({ $value })`. Distributing this whole part would give { $distributed }.
sat-rule-root = One more clause, `{ $clause }`, says that the formula as a whole is true.
sat-rule-as-written = What is already in CNF stays as it is.
sat-rule-pigeon-somewhere = Each pigeon sits in some hole.
sat-rule-hole-once = No two pigeons share a hole: of each pair, one is not in it.
sat-rule-node-coloured = Each node has some colour.
sat-rule-one-colour = No node has two colours.
sat-rule-edge-differs = The two ends of an edge do not both have the same colour.
sat-rule-row-has-queen = Each row has a queen.
sat-rule-queens-apart = Of two squares in a row, column or diagonal, one is empty.
sat-rule-given = Each given digit is a clause of one literal.
sat-rule-cell-filled = Each cell holds some digit.
sat-rule-one-digit = No cell holds two digits.
sat-rule-digit-somewhere = Each digit stands somewhere in each row, column and block.
sat-rule-digit-once = No digit stands twice in a row, column or block.
sat-ask-gate = Which of these clauses follow from `{ $name } ↔ ({ $value })`? Pick them all.
sat-why-gate = Each of them forbids one way for the variable to differ from its gate.

## The search

sat-step-start = A textbook { $method } solver starts, with no variable assigned. It must give every clause a true literal.
sat-step-start-watched = A textbook { $method } solver starts. Each clause watches two literals, underlined, and is visited only when one becomes false.
sat-step-decide = No clause was unit, so decide the first free variable: `{ $literal }`. This opens decision level { $level }.
sat-step-active = No clause was unit, so decide the free variable of highest activity: `{ $literal }`. This opens decision level { $level }.
sat-step-listed = No clause was unit, so decide `{ $literal }`, as listed under Decisions. This opens decision level { $level }.
sat-step-single = { $name } has just one literal, so it is a unit clause and forces `{ $literal }`.
sat-step-propagate = { $name } is a unit clause: its other literals are false, so it forces `{ $literal }`.
sat-step-watch = { $name } was watching `{ $from }`, which is now false. It watches `{ $to }` instead, which is not.
sat-step-conflict = A conflict: every literal of { $name } is false.
sat-step-analyse = A conflict: every literal of { $name } is false. { $count } of them belong to level { $level }; resolution will leave just one.
sat-step-resolve = Resolve with { $name }, which forced `{ $literal }`. { $count ->
        [one] Just one literal of level { $level } is left: `{ $uip }` is the first UIP.
       *[other] { $count } literals of level { $level } are still left.
    }
sat-step-learn = Learn { $name }: `{ $clause }`. It forbids the literals at the cut from being true together again.
sat-step-bump = Every activity fades by a tenth, and each variable of { $name } gains 1.
sat-step-backjump = Backjump to level { $level }, the second highest in { $name }. That makes it a unit clause.
sat-step-backjump-single = { $name } has one literal, which depends on no decision. Backjump to level 0.
sat-step-flip = Go back to the last decision whose other value is untried, and flip it: `{ $literal }`, at level { $level }.
sat-step-restart = Restart: undo every decision, but keep the learnt clauses and the activities.
sat-step-satisfied = Every variable has a value and no clause is false. The clauses are satisfiable.
sat-step-refuted = No decision is left to undo, so the conflict cannot be avoided. The clauses are unsatisfiable.
sat-step-gave-up = The textbook solver stops here, as there would be too many steps. varisat takes over.
sat-state-unit = unit
sat-state-conflict = conflict
sat-state-learnt = learnt
sat-flipped = flipped
sat-trail-empty = No variable has a value.
sat-earlier-levels = { $count ->
        [one] 1 earlier level
       *[other] { $count } earlier levels
    }
sat-no-activity = All are 0 until the first conflict.
sat-tree-restart = restart
sat-key-graph = A box is a decision, and `@2` a level. Arrows show what made a clause unit.
sat-key-part = Only the causes of this step are drawn. `@2` is a level.
sat-key-cut = The dashed arrows into the shade are the cut. The clause negates their sources.
sat-decide = You decide…
sat-next-decision = Next decision
sat-next-conflict = Next conflict
sat-ask-next = What does the solver find next?
sat-choice-forced = A clause forces
sat-choice-conflict = A clause is false
sat-choice-decide = Nothing, so it decides
sat-ask-learnt = Which clause will be learnt from this conflict?
sat-ask-level = To which level does the solver jump back, having learnt { $name }?
sat-ask-flip = Which decision is flipped next?

## The end

sat-check-start = This is the model that the search found. It is checked against each clause in turn.
sat-check-start-varisat = This is the model that varisat found. It is checked against each clause in turn.
sat-check-clause = { $name } is true, since `{ $literal }` is.
sat-check-done = Every clause has a true literal, so this is a model.
sat-model-unlisted = This model satisfies every clause. The clauses are too many to list here.
sat-ask-true = Which literal of { $name } does the model make true?
sat-no-refutation = varisat found that there is no model. Only the textbook solver keeps a refutation, and this was too much for it.
sat-in-core = core
sat-core = { $core } of the { $count } clauses already contradict each other: an unsatisfiable core. Resolution shows why.
sat-core-given = The empty clause `□` is among the clauses. It has no literal that could be true.
sat-resolved = Resolving { $left } and { $right } on `{ $pivot }` gives { $name }: `{ $clause }`.
sat-resolved-empty = Resolving { $left } and { $right } on `{ $pivot }` gives the empty clause `□`, which nothing satisfies. Every step has been checked.
sat-ask-resolvent = What does resolution make of `{ $left }` and `{ $right }`?

## Refusals

sat-error-empty = Type a formula, some clauses or a puzzle.
sat-error-unclosed = This `{ $bracket }` is never closed.
sat-error-not-a-literal = `{ $found }` is not a literal. A clause holds variables and their negations.
sat-error-bare-commas = This could be one clause or several. Write one clause as `{"{"}p, q{"}"}` or `p | q`, and several on a line each.
sat-error-label-is-variable = `{ $name }` names this line, and is also a variable. To say that the variable has this value, write `<->` for `=`.
sat-error-capital-constant = `{ $name }` would be a variable. The constants are `true` and `false`, in small letters.
sat-error-not-an-edge = Write an edge with one dash, as in `a-b`. A node with no edge goes on a line of its own, and a comment starts with `#`.
sat-error-bad-header = The header must be `p cnf`, the number of variables, and the number of clauses.
sat-error-other-format = This file is in the format `{ $format }`. Only `cnf` is read.
sat-error-second-header = There can be only one header, before the first clause.
sat-error-not-a-number = `{ $found }` is not a whole number. A DIMACS clause is numbers, and ends with 0.
sat-error-undeclared-variable = This is variable { $variable }, but the header says that there are only { $declared }.
sat-error-clause-count = The header’s number of clauses is { $declared }, but the file has { $found }. If it was not cut short, correct the header.
sat-error-unterminated = The last clause does not end with 0. The file may have been cut short.
sat-error-too-many-variables = There can be at most { $limit } variables.
sat-error-bad-puzzle = This puzzle is written like `{ $example }`.
sat-error-puzzle-size = This size must be from 1 to { $most }.
sat-error-too-many-nodes = The graph can have at most { $limit } nodes.
sat-error-sudoku-cells = A sudoku has 16 or 81 cells, and this one has { $found }. Write a dot for an empty cell.
sat-error-sudoku-digit = `{ $found }` is neither a dot nor a digit from 1 to { $most }.

## Exercises

sat-mistake-unknown-variable = `{ $name }` is not a literal of this formula.
sat-mistake-both-values = `{ $name }` cannot be both true and false.
sat-mistake-clause-false = This leaves { $name } false: `{ $clause }`. A variable that you do not name is false.
sat-mistake-formula-false = This makes the formula false. A variable that you do not name is false.
sat-mistake-no-such-conflict = The number of clauses that this search learns is only { $conflicts }.
sat-mistake-not-a-clause = That is not written as a clause. Join literals with “or”, as in `!p | q`.
sat-mistake-not-false = `{ $literal }` is not false on this trail. Every literal of a learnt clause is.
sat-mistake-several-at-level = { $count } of these literals belong to level { $level }. Go on resolving until just one does.
sat-mistake-not-first-uip = This does not negate the first UIP. Resolve on the latest literal each time, and stop as soon as one of the last level is left.
sat-mistake-other-literals = The first UIP is right. But resolution leaves other literals from the earlier levels.

## Terms

term-dpll = DPLL
term-dpll-means = The search of Davis, Putnam, Logemann and Loveland: decide, propagate, and on a conflict flip the last decision.
term-cdcl = CDCL
term-cdcl-means = Conflict-driven clause learning: on a conflict, learn a clause that rules out its cause, and jump back.
term-tseitin = Tseitin
term-tseitin-means = An encoding into CNF that adds a variable for each gate. Its size grows only as fast as the formula’s.
term-unit-clause = unit clause
term-unit-clause-means = A clause with one free literal, whose others are all false. That one must be made true.
term-decision-level = decision level
term-decision-level-means = A decision and all that it forces. Level 0 is what is forced before any decision.
term-implication-graph = implication graph
term-implication-graph-means = The true literals, with arrows to each forced one from those that forced it.
term-uip = UIP
term-uip-means = Unique implication point: a literal on every path from the last decision to the conflict. The first is the one nearest the conflict.
term-resolution = resolution
term-resolution-means = From the clauses `A ∨ p` and `B ∨ ¬p` follows `A ∨ B`.
term-backjump = backjump
term-backjump-means = Undoing several levels at once, past decisions that had no part in the conflict.
term-unsatisfiable-core = unsatisfiable core
term-unsatisfiable-core-means = Some of the clauses, which have no model even without the others. It need not be the smallest such set.
term-varisat = varisat
term-varisat-means = The full-scale SAT solver that Stepcheck uses. It does not report its steps.
