games-colour = { $side ->
        [X] Black
       *[O] White
    }
games-wins = { $moves ->
        [-1] { $side } can force a win.
        [0] { $side } has won.
        [1] { $side } can win in 1 move.
       *[other] { $side } can force a win in { $moves } moves.
    }
games-lives = { $side } can keep the marked stone alive.
games-lives-in-region = If only the marked region is played, { $side } can keep the marked stone alive.
games-liberty-outside = The marked stone has a liberty outside the region, where nobody may play, so it cannot be captured. Add its liberties to the region to see whether it lives.
games-dies = { $moves ->
        [-1] { $side } can capture the marked stone.
        [0] { $side } has captured the marked stone.
        [1] { $side } can capture the marked stone at once.
       *[other] { $side } can capture the marked stone in { $moves } moves.
    }
games-neither = Neither side can force a win.
games-endless-fight = The marked stone cannot be captured, but the fight need never end.
games-drawn = The game is drawn.
games-unknown = It is not known who wins.
games-formula-is = { $truth ->
        [true] `{ $formula }` is true here.
        [false] `{ $formula }` is false here.
       *[unknown] `{ $formula }` is undecided.
    }
games-margin = With best play Black’s margin is { $least }.
games-margins = Black can force a margin of { $least }, and White can hold it to { $most }.
games-stopped = { $cause ->
        [OutOfTime] The run was cut short by the time limit or by Stop.
        [OutOfNodes] The game outgrew the memory limit. Try a smaller board, or a life-and-death region.
       *[Unsupported] A proof search, as a board this large needs, decides only who can force a win.
    }
games-beyond-reach = This game is so large that an answer may take minutes, or never come.
games-persevere = Keep trying
games-too-large = This board is too large to solve whole. To ask whether a group lives, pick one of its stones: under Life in the page, or with `--target`.
games-progress = { $warning } States met so far: { $states }
games-confirmed = both engines agree
games-best-line = Best play: { $moves }
games-states = states: { $count }
games-classes = symmetry classes: { $count }
games-legal-boards = legal boards: { $count }
games-searched = states searched: { $count }

## Refusals

games-setup-bad-size = A board of { $width }x{ $height } is not possible: each side must be from 1 to { $most }.
games-setup-bad-k = k must be from 1 to { $most }.
games-setup-bad-komi = Komi must be a number.
games-setup-row-count = The position has { $found } rows, but the board has { $height }. Separate rows with “/”.
games-setup-row-length = Row { $row } of the position has { $found } points, but the board is { $width } wide.
games-setup-bad-stone = “{ $found }” has no meaning in a position. Use the letters X and O, and “.” for an empty point.
games-setup-unknown-point = There is no point “{ $name }” on this board.
games-setup-stone-counts = This position is impossible: X has { $x } and O has { $o }, but X moves first and they take turns.
games-setup-wrong-turn = This position is impossible with that side to move: by the count of stones it is { $due }’s turn.
games-setup-both-won = This position is impossible: both sides have a full line, but play stops at the first.
games-setup-played-on = This position is impossible: the other side has moved after { $winner } had won.
games-setup-two-wins = This position is impossible: no one move could have made all of { $winner }’s lines.
games-setup-no-liberty = This position is impossible: the chain at { $point } has no liberty.
games-setup-no-target = There is no stone on { $point } to capture or defend.
games-setup-illegal-move = Move { $number }, { $name }, is not allowed: { $why ->
        [GameOver] the game is already over
        [Occupied] the point is taken
        [Suicide] it would be suicide
        [Ko] it takes back a ko at once
        [OutsideRegion] it is outside the region
       *[NoPassing] there is no passing in this game
    }.
games-setup-too-many-moves = The game has more than the limit of { $most } moves.
games-setup-not-sgf = This is not an SGF record of a game of Go: { $detail }
games-setup-empty-sgf = The file is empty.
games-setup-sgf-cut-short = The file ends in the middle of a game: a closing bracket is missing.
games-setup-no-such-game = There is no number { $number } in this file, which holds { $count }.
games-illegal-game-over = The game is over.
games-illegal-occupied = That point is taken.
games-illegal-suicide = Suicide: the chain would have no liberty.
games-illegal-ko = Ko: you may not take back at once.
games-illegal-outside-region = That point is outside the region.
games-illegal-no-passing = There is no passing in this game.

## The board

games-board = Board
games-board-keys = Board { $rows }, cursor on { $point }. Arrow keys move it, and Enter plays.
games-tool = What a click does
games-play = Play
games-set-up = Set up
games-life = Life
games-set-up-hint = Click a point to change what is on it.
games-life-hint = Click a stone to put it at stake. Click an empty point to add it to the region, again to plug it, and again to leave it out.
games-to-move = { $passes ->
        [0] { $side } to move
       *[other] { $side } to move; a pass now ends the game
    }
games-over = The game is over.
games-pass = Pass
games-pass-move = pass
games-undo = Undo
games-clear = Clear
games-formula = Formula
games-pick = Or pick
games-opponent = Computer
games-nobody = off
games-wait = It is the computer’s move. To play it yourself, turn the computer off.
games-thinking = The computer is thinking…
games-gave-up = The computer has found no move. Play one for it, or undo yours.
games-record-move = Move
games-record-back = One move back
games-record-on = One move on
games-collection = In this file
games-collection-size = The file holds { $count } games or problems, and this is number { $number }. Choose another with `--number`.
games-build = Build the whole game
games-hints = Values
games-hints-key = `W3` wins in 3 moves · `L2` loses in 2 · `=` nobody wins · `?` not known
games-game = Game
games-mnk = k in a row
games-go = Go
games-columns = Columns
games-rows = Rows
games-k = k
games-komi = Komi
games-turn = Turn
games-open-sgf = Open SGF
games-save-sgf = Save SGF
games-engine = Engine
games-method-auto = automatic
games-method-bdd = BDDs
games-method-explicit = explicit
games-method-quotient = BDDs on the quotient
games-method-search = proof search
games-use-symmetry = Merge symmetric states
games-rules = The rules here
games-rules-mnk = X moves first. Play stops at k or more in a row, across, down or diagonally, or on a full board.
games-rules-go = Area scoring, with no removal of dead stones. No suicide, and a ko may not be taken back at once. Two passes in a row end the game; Black wins if its margin exceeds komi, and White if it is below. Endless play wins for nobody.
games-rules-life = Only the lighter points may be played, and a chain with a liberty outside them is safe. The attacker wins by capturing the marked stone; the defender wins if it passes and the attacker passes too. No suicide, and a ko may not be taken back at once. It is a ko if the result changes when one side has { $threats } ko threats.

## Stages

games-stage-fixpoint = Fixpoint
games-stage-pre = Inside Pre
games-stage-strategy = Strategy
games-stage-chains = Chains
games-stage-orbit = Orbit
games-stage-folding = Folding
games-stage-costs = Costs

games-bdd-of = BDD of { $set }
games-bdd-figures = { $states } · { $nodes } nodes, { $new } new
games-key-new = new
games-key-shared = shared
games-key-yes = yes
games-key-no = no
games-key-chosen = chosen board
games-key-missing = no edge: 0
games-key-bars = Too many to draw: nodes per level
games-leaf-in = in { $set }
games-leaf-out = outside
games-orbit-number = number of the orbit
games-node-asks = { $side } on { $point }?
games-node-below = { $one ->
        [true] 1 state lies below
       *[false] { $count } states lie below
    }
games-patterns = Patterns
games-patterns-of = { $kind ->
        [gained] Now wholly in { $set }
        [lost] Now wholly outside { $set }
       *[in] Wholly in { $set }
    }
games-patterns-cover = A hatched point is a don’t-care. { $kind ->
        [gained] New states
        [lost] Dropped states
       *[in] States
    } covered: { $whole ->
        [true] all.
       *[false] { $covered } of { $wanted }.
    }
games-pattern-changed = , { $count } { $kind ->
        [lost] just dropped
       *[gained] new
    }
games-pattern-line = { $count } { $side } in a line, { $turn }
games-pattern-turn = { $passes ->
        [0] { $side } to move, no pass
       *[other] { $side }, after a pass
    }
games-pattern-images = + { $count } by symmetry
games-boards = Boards
games-chart = Chart
games-pre-tree = One move back
games-pre-needs-some = { $side } to move: some move into { $target }?
games-pre-needs-every = { $side } to move: every move into { $target }?
games-pre-target = The target is `{ $target }`, with { $states }. From where does each move lead into it?
games-pre-move = The preimage under `{ $subject }`: playing there leads into `{ $target }` from { $states }.
games-pre-pass = The preimage under a pass: passing leads into `{ $target }` from { $states }.
games-pre-some = “Some move”: where { $subject } is to move, one preimage is enough. Their union has { $states }.
games-pre-every = “Every reply”: where { $subject } is to move, each legal move must lead into `{ $target }`. That leaves { $states }.
games-pre-all = Pre(`{ $target }`) is those two sets, and the target’s finished games, which stay as they are: { $states }.
games-pre-onward = { games-pre-all } { $subject } is made from it.
games-ask-pre = Is the board on the left, with { $side } to move, in Pre?
games-answer-in = Yes
games-answer-out = No
games-pre-why-some = { $side } chooses, so one move into `{ $target }` is enough.
games-pre-why-every = { $side } may play anything, so every move must lead into `{ $target }`.
games-boards-in = Some boards in { $set }
games-boards-gained = Some boards new in { $set }
games-boards-lost = Some boards dropped from { $set }
games-boards-none = None.
games-this-position = your board
games-sample-over = game over
games-sample-turn = { $passes ->
        [0] { $side } to move
       *[other] { $side }, after a pass
    }
games-why-some = { $side } is to move, and `{ $moves }` leads { $way ->
        [into] into
       *[out] out of
    } { $before }.
games-why-every = { $side } is to move, and every move leads { $way ->
        [into] into
       *[out] out of
    } { $before }.
games-position-joins = { $sentence } Your board has just joined.
games-position-leaves = { $sentence } Your board has just dropped out.
games-explicit-sets = The explicit engine holds this set as one bit for each state.
games-use-bdds = Use BDDs instead
games-no-rounds = This game was not held whole, so there is no fixpoint to watch. What a proof search found is under Strategy.
games-ask-join = Which of these boards join { $set }?
games-ask-leave = Which of these boards are dropped from { $set }?

games-line = Best play
games-line-moves = Its moves
games-moves-of = What each of { $side }’s moves comes to
games-worth = { $kind ->
        [win] wins{ $moves ->
            [none] {""}
           *[other] {" "}in { $moves }
        }
        [lose] loses{ $moves ->
            [none] {""}
           *[other] {" "}in { $moves }
        }
        [neither] nobody wins
       *[unknown] not known
    }
games-worth-short = { $kind ->
        [win] W{ $count }
        [lose] L{ $count }
        [neither] =
       *[unknown] ?
    }
games-line-start = Step through best play by both sides, or play on the board yourself. { $ending }
games-line-move = { $side }: `{ $choice }`{ $role ->
        [winning] , the quickest way to win.
        [losing] , holding out as long as possible.
        [holding] , which does not lose.
       *[plain] .
    } { $ending }
games-line-over = { $winner ->
        [none] The game is drawn.
       *[other] { $winner } has won.
    }
games-line-scored = The game ends with a margin of { $margin } to Black: { $winner ->
        [none] a draw.
       *[other] { $winner } wins.
    }
games-line-cycle = This is the state of { $length } moves ago: the cycle can go on for ever, so nobody wins.
games-line-settled = From here the result can no longer change.
games-ask-move = Which move is as good as any for { $side }?

games-union-find = Union-find: each root holds its count
games-chain = Chain
games-pseudo = Pseudo-liberties
games-liberties = Liberties
games-chains-still = Each chain is a tree whose root counts its pseudo-liberties. Play a stone to step through what it does to them.
games-chains-before = Before `{ $point }` is played. Each root counts pseudo-liberties: an empty point counts once for every stone of the chain beside it.
games-chains-put = The stone on `{ $point }` starts as its own chain, with count { $count }. Each stone beside it takes 1 from its chain’s count.
games-chains-merged = It touches the chain rooted at `{ $root }`, so they merge, and the counts simply add: { $one } + { $other } = { $sum }.
games-chains-captured = The count of `{ $stones }` is 0, so it is captured. Each freed point gives 1 back for every stone beside it.
games-ask-pseudo = After the next step, how many pseudo-liberties has the chain with `{ $point }`?

games-orbit = The orbit, with each image’s Zobrist hash
games-symmetry-identity = as it is
games-symmetry-quarter-turn = turned 90°
games-symmetry-half-turn = turned 180°
games-symmetry-three-quarter-turn = turned 270°
games-symmetry-mirror = flipped ↔
games-symmetry-flip = flipped ↕
games-symmetry-diagonal = flipped about ╲
games-symmetry-anti-diagonal = flipped about ╱
games-orbit-start = The position’s Zobrist hash, `{ $hash }`, is the XOR of a random key for each stone. One is kept for each symmetry, too.
games-orbit-new = The board { $symmetry } is a new image, with hash `{ $hash }`. It plays exactly like the first.
games-orbit-same = The board { $symmetry } is the same as the board { $twin }, so its hash is too.
games-orbit-least = { $size ->
        [one] The orbit is this one board, which is its own representative.
       *[other] The orbit has { $size } boards. The one with the least hash, `{ $hash }`, is the representative: the only one stored.
    }
games-ask-image = Is the board { $symmetry } one that we have seen?
games-answer-new = No, it is new
games-answer-seen = Yes

games-game-graph = The first moves of the game graph
games-fold-start = Without symmetry these first moves make { $count } states. Some are just rotations or reflections of others.
games-fold-none = Nothing merges here: of these { $count } states, none is a rotation or reflection of another.
games-fold-merge = The amber board, { $symmetry }, is the outlined one, so the two merge. { $left } states are left.
games-fold-done = The quotient: { $count } states have folded into { $classes }, and who wins is unchanged.
games-ask-twin = Which board does `{ $rows }` merge into?

games-costs = States, memory and time, measured in this browser
games-costs-caption = The empty { $width }×{ $height } board, solved four ways. Symmetry divides the states; BDDs gain from the board’s regularity instead.
games-cost-plain = explicit
games-cost-reduced = + symmetry
games-cost-bdd = BDD
games-cost-quotient = quotient BDD
games-cost-none = too large
games-measure-states = States
games-measure-memory = Memory (kB)
games-measure-time = Time (ms)

term-preimage = preimage
term-preimage-means = Of a set, under a move: the states from which that move leads into the set.
term-dont-care = don’t-care
term-dont-care-means = A point that may hold anything. One pattern stands for every reachable state that agrees with the rest, much as one node of a BDD serves many boards.
term-komi = komi
term-komi-means = Points given to White to make up for moving second. Black wins only if its margin is greater.
term-margin = margin
term-margin-means = Black’s area less White’s. A side’s area is its stones, and the empty points that reach only them.
term-pseudo-liberties = pseudo-liberties
term-pseudo-liberties-means = The empty points beside each stone of a chain, added up, so that one point may count several times. The sum is 0 exactly when the chain has no liberty.
term-union-find = union-find
term-union-find-means = Keeps disjoint sets as trees. Two items are in one set if they have the same root, and two sets merge by pointing one root at the other.
term-orbit = orbit
term-orbit-means = All the positions that rotations and reflections make of one position. The same side wins in all of them.
term-zobrist-hash = Zobrist hash
term-zobrist-hash-means = The XOR of a fixed random number for each stone on its point. A move updates it with a few XORs.
term-quotient = quotient
term-quotient-means = The game graph with each orbit merged into one state.
term-proof-search = proof search
term-proof-search-means = Looks only at the part of a game that a proof needs: one good move of the winner’s, and every reply.
