fixpoint-states = { $one ->
        [true] 1 state
       *[false] { $count } states
    }
fixpoint-figures = states: { $states } · nodes: { $nodes }
fixpoint-direct = One step, no fixpoint needed
fixpoint-least = Least fixpoint: the set grows until it stops
fixpoint-greatest = Greatest fixpoint: the set shrinks until it stops
fixpoint-tree = The formula’s tree
fixpoint-chart = States and nodes by round
fixpoint-chart-states = states
fixpoint-chart-nodes = BDD nodes
fixpoint-bdd = BDD
fixpoint-slice = { $shown } of { $total } nodes.{ $explorable ->
        [true] {" "}Click one to go down.
       *[false] {""}
    }
fixpoint-root = Top
fixpoint-profile = nodes per level
fixpoint-order = Variable order
fixpoint-order-hint = The order, top variable first. Drag to change it.
fixpoint-move-up = Move { $name } up

fixpoint-step-direct = `{ $formula }` holds in { $states }.
fixpoint-step-knows = `{ $formula }` holds in { $states }: there `{ $operand }` is true in every state that looks the same.
fixpoint-step-paths = `{ $formula }` holds in { $states }, found by a search for fair cycles in the model joined with a tableau.
fixpoint-step-next = `{ $formula }` holds in { $states }: { $mover ->
        [some] some move leads to
        [every] every move leads to
       *[coalition] { $who } can force the next state into
    } `{ $operand }`.
fixpoint-step-goal = Start from the goal: { $now } is the { $states } where `{ $operand }` already holds.
fixpoint-step-safe = Start from every candidate: { $now } is the { $states } where `{ $operand }` holds now.
fixpoint-step-everybody = { $now } is the { $states } where everybody knows `{ $operand }`.
fixpoint-step-gain = { $now } gains { $changed }, from which { $mover ->
        [some] some move leads
        [every] every move leads
       *[coalition] { $who } can force the next state
    } into { $before }.
fixpoint-step-lose = { $now } loses { $changed }, from which { $mover ->
        [some] no move stays in
        [every] some move leaves
       *[coalition] { $who } cannot keep the next state in
    } { $before }.
fixpoint-step-fair-gain = { $now } gains { $changed }, from which avoiding { $before } for ever would be unfair.
fixpoint-step-fair-lose = { $now } loses { $changed }, from which some fairness condition cannot be met again within { $before }.
fixpoint-step-doubt = { $now } loses { $changed }, where somebody does not know that the state is in { $before }.
fixpoint-step-stable = { $now } = { $before }: nothing changes, so this is the fixpoint, with { $states }.
fixpoint-step-true = { $sentence } The start is inside: the formula is true.
fixpoint-step-false = { $sentence } A starting state is outside: the formula is false.

term-fixpoint = fixpoint
term-fixpoint-means = A set that one more round leaves unchanged. Rounds are repeated until one is reached.
term-least-fixpoint = least fixpoint
term-least-fixpoint-means = The smallest set that satisfies the equation. It is reached from below, so each member has a finite reason to be in it: right for “sooner or later”.
term-greatest-fixpoint = greatest fixpoint
term-greatest-fixpoint-means = The largest set that satisfies the equation. It is reached from above, by dropping states that cannot stay: right for “for ever”.
term-bdd = BDD
term-bdd-means = Binary decision diagram. From the top, follow the solid edge where a variable is true and the dashed one where it is false; ending at 1 means “in the set”.
term-pre = Pre
term-pre-means = One step backwards: Pre(Z) is the set of states from which the next state can be forced into Z.
term-variable-order = variable order
term-variable-order-means = The order in which every path of a BDD tests its variables. It can make the same set tiny or enormous.
