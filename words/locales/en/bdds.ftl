bdds-error-too-many-variables = The formulas have more than { $limit } variables.
bdds-formulas = Formulas
bdds-task = What to do
bdds-task-reduce = Reduce
bdds-task-apply = Apply
bdds-task-compare = Compare
bdds-task-exists = ∃
bdds-task-forall = ∀
bdds-connective = Connective
bdds-variable = Quantify
bdds-syntax = Use `! & | ^ -> <->` or `not and or xor`.
bdds-table = Truth table
bdds-nodes = nodes: { $nodes }
bdds-export = Export DOT
bdds-export-too-large = Too large to export: the limit is { $most } nodes. Another variable order may help.

bdds-satisfiable = { $task ->
        [reduce] In this order, f takes a BDD of { $nodes } nodes.
       *[other] The result is a BDD of { $nodes } nodes.
    }
bdds-satisfiable-detail = It is true under { $models } of the { $assignments } assignments.
bdds-valid = Always true: the BDD is the single node 1.
bdds-valid-detail = All { $assignments } assignments satisfy it, in any variable order.
bdds-unsatisfiable = Never true: the BDD is the single node 0.
bdds-unsatisfiable-detail = None of the { $assignments } assignments satisfies it.
bdds-equivalent = f and g are equivalent.
bdds-equivalent-detail = They reduce to the very same BDD, of { $nodes } nodes.
bdds-different = f and g are not equivalent.
bdds-different-detail = Their BDDs differ; the last step shows an assignment that tells them apart.
bdds-stopped = No answer: { $reason }.
bdds-stopped-detail = Try another variable order, with related variables side by side.

bdds-step-tree = The decision tree has a leaf for each of the { $rows } rows of the truth table. A dashed edge means 0, a solid one 1.
bdds-step-merge-leaves = Equal leaves say the same thing: keep one 0 and one 1.
bdds-step-remove-test = Both edges of this `{ $variable }` lead to the same node, so the test is needless: remove it.
bdds-step-merge-twins = These two `{ $variable }` nodes have the same dashed and the same solid branch: merge them.
bdds-step-reduced = Neither rule applies any more: this is the reduced BDD, with { $nodes } of the tree’s { $before } nodes.
bdds-step-built = The BDD of `{ $formula }` has { $nodes ->
        [one] one node
       *[other] { $nodes } nodes
    }.
bdds-step-cofactors = Fix `{ $variable }` to 0, and to 1. Joining these two cofactors with { $connective } gets rid of `{ $variable }`.
bdds-step-split = `{ $variable }` comes first in this pair of nodes: split on it, taking the dashed edges first.
bdds-step-decided = The leaves decide: { $left } { $connective } { $right } = { $value }.
bdds-step-remembered = This pair was met before, so its result is looked up, not worked out again.
bdds-step-new-node = Both halves are back, and they differ: make a new `{ $variable }` node over them.
bdds-step-same-branches = Both halves are the same node, so `{ $variable }` needs no test here.
bdds-step-existing-node = Both halves are back, and a `{ $variable }` node with just these branches exists: share it.
bdds-step-applied = Apply is done. The result has { $nodes ->
        [one] one node
       *[other] { $nodes } nodes
    }, and is already reduced.
bdds-step-identical = Under one variable order each function has just one reduced BDD. These two are the same, so f and g are equivalent.
bdds-step-different = With { $assignment } the two paths end in different leaves, so f and g are not equivalent.

bdds-ask-rule = After this step, going from the bottom rank up and from the left, what comes next?
bdds-ask-call = Apply now goes on to its next pair of nodes. What does it do there?
bdds-ask-return = Both halves of a split are now known. What does Apply do with them?
bdds-ask-equal = Are f and g equivalent?
bdds-ask-size = How many nodes will the BDD of `{ $formula }` have, leaves included?
bdds-answer-leaves = Merge equal leaves
bdds-answer-remove = Remove a needless test
bdds-answer-merge = Merge two equal nodes
bdds-answer-none = No rule applies
bdds-answer-split = Splits on a variable
bdds-answer-decided = Reads the answer off the leaves
bdds-answer-remembered = Looks up an earlier result
bdds-answer-new = Makes a new node
bdds-answer-same = Makes no node: they are the same
bdds-answer-existing = Shares a node that exists
bdds-answer-yes = Yes
bdds-answer-no = No

term-decision-tree = decision tree
term-decision-tree-means = A tree that tests every variable in turn, with one leaf for each assignment.
term-cofactor = cofactors
term-cofactor-means = What is left of a function when one variable is fixed to 0 or to 1.
