life-attacks = { $fate ->
        [dead] { $attacker } to play kills.
        [seki] { $attacker } to play cannot kill, but makes it a seki.
        [alive] { $defender } lives, even with { $attacker } to play.
       *[ko] { $attacker } to play makes it a ko.
    }
life-defends = { $fate ->
        [dead] { $defender } is dead, even with the move.
        [seki] { $defender } to play lives in seki.
        [alive] { $defender } to play lives.
       *[ko] { $defender } to play makes it a ko.
    }
life-in-region = In the marked region, { $it }
life-if-closed = If the wall’s gaps are closed, { $it }
life-fate = { $fate ->
        [dead] { $defender } dies
        [ko-for-attacker] ko, { $defender } needs a threat
        [ko-for-defender] ko, { $attacker } needs a threat
        [seki] seki
        [alive] { $defender } lives
       *[unknown] not known
    }
life-fate-short = { $fate ->
        [dead] dies
        [seki] seki
        [alive] lives
        [unknown] ?
       *[ko] ko
    }
life-ko = { $fate ->
        [ko-for-attacker] { $attacker } wins it unless { $defender } has a ko threat.
       *[ko-for-defender] { $defender } wins it unless { $attacker } has a ko threat.
    }
life-comma = ,{" "}
life-right-one = The only right move is { $it }.
life-right-several = The right moves are { $it }.
life-right-so-far = Right, of the moves that are decided: { $it }.
life-settled = { $mover } can even play elsewhere.
life-last-right = { $other }’s { $it } was right.
life-last-idle = { $other }’s { $it } changes nothing.
life-last-wrong = { $other }’s { $it } was a mistake; with best play: { life-fate }.
life-proposed = No enclosed stone was marked, so { $defender }’s group at `{ $it }` was chosen.
life-taken-as-safe = Each chain at `{ $it }` has a liberty outside the region, so it is taken to be safe.
life-plugged = The wall has gaps. So that { $defender } cannot get out, { $attacker } is taken to hold `{ $it }`.

## The file's own solution

life-file = The file’s solution
life-file-agrees = The file’s solution agrees.
life-file-agrees-so-far = The file’s solution agrees, as far as it has been checked.
life-file-badge = { $count ->
        [0] the file agrees
       *[other] the file differs
    }
life-file-fails = The file calls { $it } right, but after that: { life-fate }.
life-file-works = The file calls { $it } wrong, but no move is better.
life-file-unlisted = { $it } is right too, and the file does not say so.
life-file-outside = The file’s line { $it } leaves the region, so it was not checked.
life-file-mark = { $right ->
        [true] In the file, this line is right.
       *[false] In the file, this line is wrong.
    }

## The Answer stage

games-stage-life = Answer
life-board = The problem
life-board-line = After { $it }
life-start = { $mover } is to play, and the stones with a triangle are at stake. Step through the line after each move, or try one on your own board.
life-try = { $kind ->
        [right] { $side } plays { $choice }, which is right: { $fate }.
        [idle] { $side } tries { $choice }, which changes nothing: { $fate }.
        [unknown] { $side } tries { $choice }, which was too hard to decide.
       *[wrong] { $side } tries { $choice }, which is wrong: { $fate }.
    }
life-reply = { $kind ->
        [wrong] { $side } refutes it with { $choice }.
       *[other] { $side } answers with { $choice }.
    }
life-goes-on = { $side }: { $choice }.
life-elsewhere = { $side } plays elsewhere.
life-ends = The result: { $fate }.
life-ask = What comes of { $side }’s { $choice }?

term-seki = seki
term-seki-means = Life without two eyes: whoever fills a shared liberty is captured, so neither side does.
term-ko-threat = ko threat
term-ko-threat-means = A move elsewhere that must be answered, after which a ko may be taken back.
