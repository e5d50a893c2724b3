course-about = Four tracks of short lessons, from first-year C to the ideas inside research tools. Each asks you to predict before it shows.
course-glossary = Glossary
course-done = done
course-missing = This lesson or exercise cannot be found.
track-termination = Does it end?
track-termination-about = Paths, patterns and proofs for infinite loops.
track-bugs = Can it fail?
track-bugs-about = Bounded model checking, from C to SAT and back.
track-proofs = Is it always right?
track-proofs-about = Abstraction, refinement and loop invariants.
track-strategies = Who can win?
track-strategies-about = BDDs, fixpoints, ATL and symmetry.
lesson-predict-first = The lesson goes on once you have made your prediction.
lesson-next = Next: { $title }

exercise = Exercise
exercise-hint = Hint { $number } of { $count }
exercise-explore = Explore it on the bench
exercise-earlier = Your earlier answers ({ $count })
exercise-restore = Use this answer
answer-hang = Input
answer-fail = Input
answer-rank = Ranking function
answer-recur = Recurrent set
answer-least-bound = Bound
answer-invariant = Invariants
answer-invariant-lines = One line for each loop, in order
answer-predicates = Predicates
answer-predicates-lines = One to a line
answer-formula = Formula
answer-winning-move = Move
answer-life-and-death = Move
answer-order = Order
answer-satisfy = True variables
answer-learn = Learnt clause

mark-right = Right.
mark-right-as-tried = Right, as far as it was tried: it ends and does what it should on every one of hundreds of inputs. That it always ends was not proved.
mark-undecided = The engines could not settle this answer, so it is marked neither right nor wrong. A simpler one may do better.
mark-bad-exercise = The exercise itself is at fault, so no answer can be marked.
mark-no-answer = There is no answer yet.
mark-ends-normally = With this input the program ends normally.
mark-stops-at-fault = With this input the program stops at a fault; it does not run for ever.
mark-never-ends = The program can still run for ever.
mark-still-hangs = The program still never ends for the input `{ $input }`.
mark-differs = { mark-given } it should print `{ $expected }`, but it prints `{ $found }`.
mark-given = { $is_call ->
        [true] For the call `{ $input }`
       *[false] For the input `{ $input }`
    }
mark-returns-other = { mark-given } it should return `{ $expected }`, but it returns `{ $found }`.
mark-writes-other = After the call `{ $input }`, `{ $name }` should hold `{ $expected }`, but it holds `{ $found }`.
mark-faults = { mark-given } it stops at a fault on line { $line }.
mark-aborts = { mark-given } it stops early, at an `abort` or a false assumption.
mark-unset-variable = `{ $name }`, declared on line { $line }, is used before it has a value. The result depends on whatever was in memory.
mark-unset-value = Line { $line } leaves a value unset, which is then used: memory from `malloc`, or the result of a function with no `return`.
mark-cannot-compare = No answer can be marked, because `{ $name }` holds a union or pointers that make no simple list, or is too large. Set a program whose `main` builds the data and prints the result.
mark-unrepaired-passes = This exercise cannot be set: the program passes as it is, with nothing repaired.
mark-nothing-needed = This exercise cannot be set: the program is proved without any answer. If it has `loop invariant` comments, remove them.
mark-constant-passes = This exercise cannot be set: your answer gives the same result in every case that was tried, so a constant would pass.
mark-input-unreadable = The program could not read `{ $text }`: it expects something else there.
mark-input-too-short = The program could not read all that it expects: the input ran out.
mark-not-a-number = The answer should be a whole number.
mark-bound-too-low = No bug shows within this bound.
mark-bound-not-least = This bound shows the bug, but so does a smaller one.
mark-not-equivalent = There is a case in which this formula and the sentence disagree.
mark-told-apart = Your formula does not mean the same as the sentence. Keep this model’s kinds of state but change its moves, and there is a state s0 where { $first_holds ->
        [true] your formula is true and the sentence is false.
       *[false] your formula is false and the sentence is true.
    }
mark-case = A model that tells the two apart
mark-not-winning = After this move the win can no longer be forced.
mark-refuted = { $reply ->
        [pass] Your opponent need not even answer,
       *[other] Your opponent answers at `{ $reply }`,
    } and { $fate ->
        [Dead] the group is dead
        [KoForAttacker] it is a ko in which the defender needs a threat
        [KoForDefender] it is a ko in which the attacker needs a threat
        [Seki] it is a seki
       *[Alive] the group lives
    }. There is a better move.
mark-already-settled = This group’s fate does not depend on the next move, so there is nothing to find.
mark-not-an-order = Name each variable once, top first: { $variables }.
mark-too-many-nodes = This order gives { $nodes } nodes; at most { $most } are allowed.
mark-not-set = This is not one of the exercises that were set, or it has been altered.

progress = Your progress
progress-hand-in = Hand it in
progress-about = Your answers are kept in this browser only. To hand them in, or to move them to another device, use the file or the link.
progress-name = Your name
progress-export = Save as a file
progress-import = Import
progress-link = Hand-in link
progress-imported = Answers imported: { $count }.
progress-unsaved = This browser's storage is full or blocked, so your answers are not being saved. Keep the file or the hand-in link.
progress-of = Handed in by: { $name }
progress-adopt = Add these to my own progress

backup = Back up your work
backup-about = Your drafts, answers and lecture are kept in this browser only. A backup is one file that holds them all. Restoring it adds to what is here, and replaces nothing.
backup-contents = Drafts: { $drafts }. Answers: { $answers }. Lecture bookmarks: { $bookmarks }.
backup-save = Save a backup
backup-restore = Restore a backup
backup-imported = Imported. { $contents }
backup-persistent = This browser has agreed to keep your work until you clear its data yourself.
backup-not-persistent = This browser has not promised to keep your work. It may clear it when space runs short; Safari does so after seven days without a visit.

teacher = Set as exercise
teacher-task = Task
teacher-title = Title
teacher-prompt = Question
teacher-hint = Hint { $number }
teacher-least = Inputs from
teacher-most = to
teacher-nodes = Most nodes
teacher-ints = Integers
teacher-ideal = ideal
teacher-machine = machine
teacher-answer = Give an answer of your own. Once it is marked right, you get the link.
teacher-check = Check and make the link
teacher-no-secret = A link cannot keep an answer secret. It holds the whole exercise, with your answer where marking needs it, and the engines that mark it can also solve it.
task-hang = Make it hang
task-hang-prompt = Give an input on which this program never ends.
task-fail = Make it fail
task-fail-prompt = Give an input on which this program fails.
task-repair = Repair it
task-repair-prompt = Change this program so that it always ends, and still prints the right answer.
task-rank = Give a ranking function
task-rank-prompt = Give a ranking function for this loop.
task-recur = Give a recurrent set
task-recur-prompt = Give a condition that is reached, and from which this loop never ends.
task-least-bound = Find the least bound
task-least-bound-prompt = What is the least bound that shows a bug?
task-invariant = Give an invariant
task-invariant-prompt = Give an invariant for each loop, so that together they prove the assertions.
task-predicates = Choose predicates
task-predicates-prompt = Give predicates with which the abstraction proves the assertions, with no refinement.
task-formula = Write a formula
task-formula-prompt = Write a formula that says what the title does.
task-winning-move = Find a winning move
task-winning-move-prompt = Find a move that forces a win for the side to move.
task-life-and-death = Life and death
task-life-and-death-prompt = Find the best first move for the side to move: kill the marked group, or make it live. Only the lighter points may be played.
task-order = Find a variable order
task-order-prompt = Find a variable order that makes this BDD small enough.
task-satisfy = Give a model
task-satisfy-prompt = Make this true. List the variables that are true, as in `p, r`; the others are false.
task-learn = Give the learnt clause
task-learn-prompt = CDCL has met a conflict. Which clause does it learn, if it stops at the first UIP? Write it as in `!p | q`.
teacher-conflict = Conflict number

about-title = About Stepcheck
about-what = Stepcheck is model checking that you can step through. What you watch is the real computation: the same engines run on the command line, and a verdict is shown only with its evidence. Everything happens in this tab.
about-methods = The methods
about-loops = Loops follows the path analysis of Ruan, Yan and Zhang (LoopAnalyzer, Chinese Journal of Computers, 2009), as we reconstruct it, and adds proofs either way.
about-bugs = Bugs follows the SAT-based checking of C in Li Wuping’s thesis (Jilin University, 2008), in the tradition of CBMC.
about-proofs = Proofs follows the abstract interpretation of Cousot and Cousot, the predicate abstraction of Graf and Saïdi with refinement by interpolants, k-induction, and Dijkstra’s weakest preconditions.
about-games = Games follows the published work on checking games in ATL after symmetry reduction. ATL is due to Alur, Henzinger and Kupferman, and ordered BDDs to Bryant.
about-models = Models reads ISPL, the language of MCMAS, by Lomuscio, Qu and Raimondi.
about-sat = SAT follows Tseitin’s encoding, the search of Davis, Putnam, Logemann and Loveland, and clause learning as in the solvers GRASP and Chaff.
about-built = Built on
about-libraries = varisat, biodivine-lib-bdd, tree-sitter, Yew, CodeMirror, dagre and Fluent. The fonts are Inter and JetBrains Mono, under the SIL Open Font License.
about-licence = Stepcheck is free software, under the MIT or the Apache 2.0 licence, as you prefer. Its code, lessons and exercises were written by language models.
