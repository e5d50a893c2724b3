## 结论

loops-headline-always-ends = 总会结束。
loops-headline-ends-under = 在{ $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}下总会结束；另一种整数模型下尚不确定。
loops-headline-never-ends = 死循环。
loops-headline-never-ends-on-input = 输入 `{ $input }` 时陷入死循环。
loops-headline-never-ends-when = 当 `{ $values }` 时陷入死循环。
loops-headline-ends-unless = 会结束，除非输入取极端值，如 `{ $values }`。
loops-headline-ends-unless-read-fails = 会结束，除非读入失败。
loops-headline-never-ends-if-read-fails = 读入失败时可能陷入死循环。
loops-headline-unknown = 未知：既没能证明它会结束，也没找到不结束的运行。
loops-headline-every-loop-ends = 只要内存不被破坏，每个循环都会结束。
loops-headline-never-ends-if = { $has-input ->
    [yes] 若{ $conditions }，给定 `{ $given }` 时陷入死循环。
   *[no] 若{ $conditions }，则陷入死循环。
}
loops-headline-goes-on-while = 只要 `{ $test }` 成立就一直循环。若{ $conditions }，则永不结束。
input-longer = 这只是输入的开头，完整的输入有 { $bytes } 个字节。
loops-verdict-and-caveat = { $verdict }{ $caveat }
loops-fault = 但第 { $line } 行可能出错，此后真实程序的行为不可预料：{ $fault }
loops-fault-on-input = 但输入 `{ $input }` 时第 { $line } 行会出错，此后真实程序的行为不可预料：{ $fault }
loops-fault-if = { $opening }第 { $line } 行会出错，此后真实程序的行为不可预料：{ $fault }
loops-faults-not-ruled-out = 没有发现内存错误，但也无法排除。
loops-seeking-faults = 每个循环都会结束。正在查找内存错误：一旦出现，真实程序就未必会结束。
loops-model-verdict = 在{ $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}下{ $verdict ->
    [diverges] 可能陷入死循环。
    [terminates] 总会结束。
   *[unknown] 尚不确定。
}
loops-model-badge = { $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}：{ $verdict ->
    [diverges] 死循环
    [terminates] 会结束
   *[unknown] 未知
}
loops-trying-harder = 暂未找到任何一方的简短证明，仍在继续搜索。你可以先逐步查看各条路径。
loops-under-assumptions = 此结论以你对输入所作的假设为前提。
loops-rule-out = 排除这种情况
loops-tried = 已尝试：{ $methods }。

loops-evidence-only-ideal = 这是理想整数下的结论；机器整数下尚不确定。
loops-evidence-ends-by-wrapping = 这是理想整数下的结论。在机器上它会因 `int` 范围有限而结束，但有符号溢出在 C 中是未定义行为。
loops-evidence-needs-wrapping = 这依赖有符号整数回绕，而它在 C 中是未定义行为。
loops-evidence-input = 标准输入为 `{ $input }`。
loops-evidence-no-input = 标准输入为空。
loops-evidence-values = 运行开始时 `{ $values }`。
loops-evidence-recurrent-set = `{ $condition }` 是常返集：它一旦在循环开头成立，就必有下一轮，且届时仍然成立。
loops-evidence-every-state = 无论循环开头各变量取何值，都必有下一轮。
loops-evidence-period = 每过 { $rounds } 轮，影响循环走向的变量就回到原来的值。
loops-evidence-choices = 前提是循环中的任意值（如 `rand()` 的结果）取得恰当，重放时可以看到这些值。
loops-evidence-replayed = 独立的检查器已确认这一点，解释器也已重放该输入。
loops-evidence-no-loops = 没有会重复执行的循环或递归。
loops-evidence-each-loop-proved = 每个循环都有证明，且已由独立的检查器确认。
loops-evidence-rank = `{ $function }` 是秩函数：它每轮都减小，且每轮开始时不为负。
loops-evidence-ranks = `{ $functions }` 是秩函数：每轮都有某个非负的分量减小，而排在它前面的分量不增大。
loops-evidence-long-rank = 一个关于 `{ $names }` 的较长的秩函数证明了这一点：{ $parts ->
    [1] 它每轮都减小，且每轮开始时都不为负。
   *[other] 它有 { $parts } 个分量，每轮都有某个非负的分量减小，而排在它前面的都不增大。
}
loops-evidence-spares-last = 最后一轮不在此列：那一轮之后循环本来就会退出。
loops-evidence-about-length = `length` 是从指针出发最多能经过的链接数。程序中没有任何赋值会形成环，所以它是有限的。
loops-evidence-about-offset = `offset` 是指针在所指对象中的字节偏移，`size` 是该对象的字节数。一旦越界读取，运行即告终止。
loops-evidence-about-supply = 输入是有限的，每次成功的读取都会用掉一部分剩余输入。
loops-evidence-invariant = 这用到了不变式 `{ $condition }`。
loops-evidence-unwound = 把所有运行都走到底可知，连续到达此处不超过 { $rounds } 次。

loops-cause-stray-semicolon = 循环头后面的 `;` 就是整个循环体，所以什么都不会改变。
loops-cause-failed-read = 读入失败后，不合格式的输入仍留在原处，之后每次读入都会失败。
loops-cause-typed-letter = 输入字母（如 `{ $letter }`）时，`scanf` 读入失败，并把它留在输入中。之后每次 `scanf` 都被同一个 `{ $letter }` 卡住，不再等待键盘输入。
loops-cause-end-of-input = 输入已经读完，而循环没有检查这一点。
loops-cause-no-way-out = 这个循环没有出口。
loops-cause-never-negative = `{ $name }` 是无符号数，永远不会小于 0，只会回绕。
loops-cause-never-changed = 能否退出取决于 `{ $names }`，而循环中没有任何语句改变它。
loops-cause-continue-skips = `continue` 跳过了对 `{ $name }` 的更新。
loops-cause-cannot-reach = `{ $name }` 不可能大于 { $limit }：还没越过边界就回绕了。
loops-cause-steps-over = `{ $name }` 每次变化 { $step }，正好跨过了能让循环停下的值。
loops-cause-wrong-way = `{ $name }` 离边界越来越远。
loops-cause-inexact-float = `{ $name }` 是浮点数，舍入误差使它永远不会恰好相等。
loops-cause-not-a-number = `{ $name }` 是 NaN（非数）。它会一直是 NaN，而且不等于、不小于也不大于任何值，包括它自己。
loops-cause-infinite = `{ $name }` 是无穷大，循环中的运算改变不了这一点。
loops-cause-no-progress = 当 `{ $state }` 时，循环一轮什么也没改变。
loops-cause-goes-in-circles = 每过 { $period } 轮，同样的值就再次出现。

loops-rank-linear = 线性秩函数
loops-rank-lexicographic = 字典序秩函数
loops-rank-multiphase = 多阶段秩函数
loops-rank-piecewise = 分段秩函数
loops-unwound = 完全展开

loops-obstacle-not-asked = 没有要求分析这种整数模型。
loops-obstacle-no-proof-found = 各种方法都已试到上限。也许你能给出它们没找到的秩函数或常返集。
loops-obstacle-out-of-time = 时间已用完。
loops-obstacle-too-large = 程序中的循环和调用太多，无法分析。
loops-obstacle-unknown-function = 有个没有函数体的函数拿到了指针，它可能写入任何内容。请给出它的函数体。
loops-obstacle-host-function = 程序用到了未精确建模的功能，如文件、重新定位或含有指针的参数。一边读文件一边写另一个文件的循环无法证明，因为两个名字可能指同一个文件。
loops-obstacle-long-block = 某次复制或读入的单词可能超出所跟踪的长度。
loops-obstacle-ideal-bytes = 程序用到了整数的字节表示，或在整数与浮点数之间转换，理想整数对此没有模型。
loops-obstacle-address = 程序把地址当作数来使用，而地址在每次运行时都可能不同。
loops-obstacle-unknown-object = 循环沿指针访问无法逐一区分的对象，如链表的结点。

loops-method-ranking = 秩函数
loops-method-invariants = 不变式
loops-method-piecewise-ranking = 分段秩函数
loops-method-unwinding = 完全展开
loops-method-repeated-states = 重复状态
loops-method-recurrent-sets = 常返集

## 自己来证明

loops-claim-ranks = 它每轮（最后一轮可以例外）都减小，且每轮开始时不为负，所以这个循环的轮数有限。它里面的循环需要另行证明。
loops-claim-recurs = 有一次运行会进入该集合（此时 `{ $state }`），并且再也出不来。
loops-claim-negative = 当 `{ $state }` 时循环还会继续，而你的函数已是 { $value }。它不能为负。
loops-claim-does-not-fall = 当 `{ $state }` 时，一轮之后你的函数从 { $before } 变为 { $after }。它必须减小。
loops-claim-leaves-loop = `{ $state }` 属于你的集合，但从这里出发不会再有下一轮。
loops-claim-leaves-set = `{ $state }` 属于你的集合，但下一轮的 `{ $next }` 不属于。
loops-claim-not-reached = 没有找到能到达那里的运行。
loops-claim-syntax = 这不是 C 表达式。出错位置：`{ $rest }…`
loops-claim-unknown-name = `{ $name }` 不是在这个循环开头起作用的变量，也不是这些变量的元素。可用的有：`{ $known }`。
loops-claim-not-an-integer = `{ $text }` 不是整数，而这里需要一个整数。
loops-claim-undecided = 求解器既不能证明也不能反驳它。
loops-own-proof = 自己来证明
loops-own-ranking = 秩函数
loops-own-set = 常返集
loops-own-about-ranking = 要证明第 { $line } 行的循环会结束，请给出一个每轮都减小、且每轮开始时不为负的量。也可以用 `abs`、`min`、`max`，或 `x, y` 这样的列表。
loops-own-about-set = 要证明第 { $line } 行的循环可能不结束，请给出一个某次运行能达到、且每轮之后仍然成立的条件。
loops-own-expression = 表达式
loops-own-condition = 条件
loops-own-accepted = 已证明
loops-own-rejected = 不成立

## 工作台

loops-stage-graph = 控制流图
loops-stage-paths = 检验路径
loops-stage-feasibility = 可行性
loops-stage-classes = 输入分类
loops-stage-patterns = 模式匹配
loops-stage-proof = 证明
loops-preparing = 控制流图将显示在这里。
loops-graph = 控制流图
loops-loops = 循环
loops-candidates = 检验路径
loops-tree = 路径树
loops-tree-part = 第 { $first }–{ $last } 个分支
loops-condition = 路径条件
loops-frontier = 待处理的分支
loops-classes = 输入的分类
loops-patterns = 死循环模式

loops-focus = 循环
loops-loop-name = 第 { $line } 行：{ $head }
loops-max-times = 轮数
loops-order = 搜索顺序
loops-depth-first = 深度优先
loops-breadth-first = 广度优先
loops-more-options = 假设、数据模型与导出
loops-reads-succeed = 每次读入都成功
loops-moderate-values = 输入在 ±30,000 以内
loops-data-model = 数据模型
loops-ints = 整数模型
loops-ints-ideal = 理想整数
loops-ints-machine = 机器整数
loops-next-pruned = 下一处剪枝
loops-next-suspect = 下一处可疑
loops-own-true = 沿真分支继续
loops-own-false = 沿假分支继续
loops-own-back = 返回

loops-start = 开始
loops-end = 结束
loops-way-true = 真
loops-way-false = 假
loops-legend-leaves = 退出
loops-legend-pruned = 剪枝
loops-legend-bound = 仍在循环
loops-class-simple = 简单循环
loops-class-concatenated = 串接循环
loops-class-nested = 嵌套循环
loops-under-test = 被测循环
loops-feasible = 可行
loops-infeasible = 不可行
loops-clash-too-large = 子句太多，无法单步观看
loops-undecided = 未能判定
loops-example = 例如 `{ $values }`
loops-as-written = 源码中的写法
loops-over-inputs = 用输入表示
loops-list-all = 显示全部 { $count } 条
loops-store = 符号状态
loops-no-path = 当前没有显示路径。
loops-any-input = 任意输入
loops-candidate-count = { $rounds } 轮：{ $number ->
    [1] 1 条路径
   *[other] { $count } 条路径，例如
}
loops-class-title = 第 { $number } 类：{ $inputs }
loops-suspicion = 可疑
loops-pattern-simple = 循环体不断重复
loops-pattern-concatenated = 后一个循环不断重复
loops-pattern-inner = 内层循环出不来
loops-pattern-outer = 外层循环不断重复
loops-pattern-inputs = 对于 { $inputs }
loops-round = 轮次
loops-plot = 秩函数在一次运行中的变化
loops-proof-title = 第 { $line } 行，用{ $shape }证明
loops-verdict-place = { $kind ->
    [loop] 卡在第 { $line } 行的循环里。
    [recursion] 第 { $line } 行的函数不断调用自己。
   *[open] 未能判定的是第 { $line } 行。
}
loops-rank-whole = 完整的函数
loops-rank-part = 分量 { $number }
loops-tried-title = 已尝试的方法
loops-yes = 有
loops-no = 没有

loops-about-graph = 每个基本块都自上而下执行。虚线是回边，它指向前面的块，从而构成循环。
loops-about-paths = 检验路径从入口出发，绕循环至多 { $times } 轮后退出。此时还没有考虑是否真有输入会走这条路。
loops-about-entries = 外层每转一轮，路径都可能进入这个内层循环一次。按轮数最多的那一次计数。
loops-about-classes = 以同样方式到达循环并走完第一轮的可行路径归为一类。变淡的块被略去。
loops-about-patterns = 若某类输入直到轮数上限都能继续循环，而所有出口都不可行，它就符合死循环模式。
loops-outcome-some-diverges = 模式本身不是证明。这一次怀疑是对的：请看证明。
loops-outcome-some-terminates = 这是误报：循环只是需要比上限更多的轮数，证明表明它会结束。
loops-outcome-some-unknown = 模式本身不是证明：数到一百万的循环也符合它。
loops-outcome-none-diverges = 这是漏报：证明表明循环仍可能永不结束。在轮数上限之内，不结束的运行与会结束的运行走的是同一条路径。
loops-outcome-none-terminates = 没有匹配到模式并不算证明，不过这里确有证明：请看下一阶段。
loops-outcome-none-unknown = 没有匹配到模式并不算证明：不结束的运行可能与会结束的运行走同一条路径。

## 每一步的说明

loops-step-blocks = 把 `{ $function }` 切分为 { $count } 个基本块，块与块之间每种走法画一条边。
loops-step-loop = 从 { $from } 到 { $to } 的回边构成一个{ $class }。
loops-step-candidates = 有 { $count } 条检验路径{ $rounds ->
    [0] 不进入循环
   *[other] 绕循环 { $rounds } 轮
}{ $number ->
    [1] 。
   *[other] ，图中标出了其中一条。
}
loops-step-inner-candidates = 有 { $count } 条检验路径{ $rounds ->
    [0] 一次也不进入内层循环体
   *[other] 在最长的一次进入中绕内层循环 { $rounds } 轮
}{ $number ->
    [1] 。
   *[other] ，图中标出了其中一条。
}
loops-step-branch = 取 `{ $test }` 为{ $way ->
    [true] 真
   *[false] 假
}：{ $outcome }
loops-step-own = 你自己选的路径。{ $step }
loops-branch-goes-on = 可行，继续往下走。
loops-branch-round = 可行，第 { $round } 轮开始。
loops-branch-leaves = 可行，路径在 { $rounds } 轮后退出。
loops-branch-round-inner = 可行，第 { $entry } 次进入内层循环的第 { $round } 轮开始。
loops-branch-leaves-inner = 可行，路径{ $entries ->
    [0] 未到达内层循环就退出了。
   *[other] 最后一次（第 { $entries } 次）进入内层循环时转了 { $rounds } 轮，随后退出。
}
loops-branch-misses = 可行，但这条路径到不了该循环。
loops-branch-bound = 仍然可行，但已达 { $times } 轮的上限，就此停下。
loops-branch-pruned = 不可行，因为 { $count ->
    [0] { $last } 不可能成立
   *[other] { $last } 与 { $others } 矛盾
}。剪枝。
loops-branch-repeats = 可行，而且{ $count ->
    [0] 循环
   *[other] 当 `{ $values }` 时循环
}回到了先前出现过的状态。
loops-branch-undecided = 求解器无法判定是否可行，先保留。
loops-step-stopped = 路径爆炸：搜索在 { $tried } 个分支后停止，还有 { $waiting } 个在等待。
loops-step-abstraction = { $count ->
    [0] 每个块都与循环有关，没有可以略去的。
   *[other] 有 { $count } 个块不影响循环的轮数，将其略去：{ $blocks }。
}
loops-step-class = { $inputs } 这一类有 { $count ->
    [1] 1 条路径。
   *[other] { $count } 条路径，去重后剩 { $distinct } 条。
}
loops-step-pattern = 对于 { $inputs }，{ $kind ->
    [concatenated] 以这种方式离开前一个循环后，后一个循环一直能继续
    [inner] 内层循环在外层的某一轮中一直能继续
    [outer] 不论内层如何，外层循环一直能继续
   *[simple] 循环一直能继续
}，而所有出口都不可行。
loops-step-no-pattern = 没有匹配的模式：凡是循环能继续的地方，也都有可行的出口。
loops-step-proof = { $ints ->
    [ideal] 在没有上下界的理想整数下，
   *[machine] 在会回绕的机器整数下，
}{ $verdict ->
    [diverges] 存在永不结束的运行。
    [terminates] 每次运行都会结束。
   *[unknown] 没能证明任何结论。
}

loops-ask-class = 第 { $line } 行的循环属于哪一种？
loops-ask-feasible = `{ $condition }` 能成立吗？
loops-ask-pattern = 有没有哪一类符合死循环模式？

## 术语

term-back-edge = 回边
term-back-edge-means = 指回循环开头的边。每个循环都有回边，用 `goto` 构成的循环也不例外。
term-test-path = 检验路径
term-test-path-means = 从入口出发，绕循环指定的轮数后退出的路径。
term-path-condition = 路径条件
term-path-condition-means = 运行要走这条路径，输入必须满足的条件：把沿途每个分支的结果用输入表示出来。
term-store = 符号状态
term-store-means = 路径末端各变量的值，用输入表示。n₀ 是 n 得到的第一个值，n₁ 是下一次读入的值。
term-infeasible = 不可行
term-infeasible-means = 路径上的条件互相矛盾，因此没有任何输入会走这条路径。
term-concatenated-loop = 串接循环
term-concatenated-loop-means = 前后相继的几个循环之一，后面的循环从前面的循环留下的状态开始。
term-ranking-function = 秩函数
term-ranking-function-means = 每轮都减小、且每轮开始时不为负的整数。它不可能永远这样下去，所以循环会结束。
term-recurrent-set = 常返集
term-recurrent-set-means = 这样一组状态：从其中任一状态出发，循环都会再走一轮并回到这组状态中。运行一旦进入就永不结束。
term-loop-invariant = 不变式
term-loop-invariant-means = 每次运行到循环开头时都成立的条件。
term-ideal-integers = 理想整数
term-ideal-integers-means = 教科书里的整数：`int` 和 `long` 没有最大值，永不溢出。
term-machine-integers = 机器整数
term-machine-integers-means = 真实计算机里的整数：最大的 `int` 再加一就成了最小的，如同 `gcc -fwrapv`。
