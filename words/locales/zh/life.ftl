life-attacks = { $fate ->
        [dead] { $attacker }先走，可以净杀。
        [seki] { $attacker }先走杀不死，但可以做成双活。
        [alive] 即使{ $attacker }先走，{ $defender }也是活棋。
       *[ko] { $attacker }先走，成为打劫。
    }
life-defends = { $fate ->
        [dead] { $defender }即使先走也是死棋。
        [seki] { $defender }先走，可以做成双活。
        [alive] { $defender }先走，可以净活。
       *[ko] { $defender }先走，成为打劫。
    }
life-in-region = 在标记的区域内，{ $it }
life-if-closed = 假定包围圈的缺口已封住，{ $it }
life-fate = { $fate ->
        [dead] { $defender }净死
        [ko-for-attacker] 打劫，{ $defender }需要劫材
        [ko-for-defender] 打劫，{ $attacker }需要劫材
        [seki] 双活
        [alive] { $defender }净活
       *[unknown] 未知
    }
life-fate-short = { $fate ->
        [dead] 死
        [seki] 双活
        [alive] 活
        [unknown] ?
       *[ko] 劫
    }
life-ko = { $fate ->
        [ko-for-attacker] { $defender }若没有劫材，则{ $attacker }劫胜。
       *[ko-for-defender] { $attacker }若没有劫材，则{ $defender }劫胜。
    }
life-comma = 、
life-right-one = 唯一的正解是 { $it }。
life-right-several = 正解有 { $it }。
life-right-so-far = 已算清的着法中，正解有 { $it }。
life-settled = { $mover }脱先也无妨。
life-last-right = { $other }的 { $it } 是正着。
life-last-idle = { $other }的 { $it } 改变不了结果。
life-last-wrong = { $other }的 { $it } 是错着，正确的结果是{ life-fate }。
life-proposed = 被包围的棋子都没有标记，因此选了{ $defender }在 `{ $it }` 的这块棋。
life-taken-as-safe = `{ $it }` 处的棋串在区域之外还有气，因此被当作不会被吃。
life-plugged = 包围圈有缺口。为使{ $defender }不能出逃，假定 `{ $it }` 已有{ $attacker }的棋子。

## The file's own solution

life-file = 棋谱自带的答案
life-file-agrees = 棋谱自带的答案与此一致。
life-file-agrees-so-far = 就已核对的部分而言，棋谱自带的答案与此一致。
life-file-badge = { $count ->
        [0] 与棋谱答案一致
       *[other] 与棋谱答案不同
    }
life-file-fails = 棋谱把 { $it } 列为正解，但其结果是{ life-fate }。
life-file-works = 棋谱把 { $it } 列为失败，但它同样成立。
life-file-unlisted = { $it } 也是正解，棋谱没有列出。
life-file-outside = 棋谱的变化 { $it } 下到了区域之外，未予核对。
life-file-mark = { $right ->
        [true] 棋谱把这个变化列为正解。
       *[false] 棋谱把这个变化列为失败。
    }

## The Answer stage

games-stage-life = 答案
life-board = 题图
life-board-line = { $it } 之后的变化
life-start = 轮到{ $mover }，要判断带三角的棋子的死活。可以逐步查看每一手之后的变化，也可以在自己的棋盘上试下。
life-try = { $kind ->
        [right] { $side }下 { $choice }，是正解：{ $fate }。
        [idle] { $side }试下 { $choice }，改变不了结果：{ $fate }。
        [unknown] { $side }试下 { $choice }，变化太多，未能算清。
       *[wrong] { $side }试下 { $choice }，是失败：{ $fate }。
    }
life-reply = { $kind ->
        [wrong] { $side }以 { $choice } 反击。
       *[other] { $side }应以 { $choice }。
    }
life-goes-on = { $side }：{ $choice }。
life-elsewhere = { $side }脱先。
life-ends = 结果：{ $fate }。
life-ask = { $side }下 { $choice }，结果如何？

term-seki = 双活
term-seki-means = 没有两只眼的活棋：谁先紧公气谁就被提，所以双方都不下。
term-ko-threat = 劫材
term-ko-threat-means = 下在别处、对方必须应的一手；之后便可以把劫提回。
