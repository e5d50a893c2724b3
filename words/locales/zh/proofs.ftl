## 结论

proofs-headline-nothing-to-prove = 这里没有断言，所以没有需要证明的内容。
proofs-headline-holds = { $may_fault ->
    [true] 只要此前不发生运行错误，所有断言都成立。
   *[false] 所有断言在每次运行中都成立。
}
proofs-headline-holds-under = 在{ $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}下，{ $may_fault ->
    [true] 只要此前不发生运行错误，所有断言都成立
   *[false] 所有断言在每次运行中都成立
}；在{ $ints ->
    [ideal] 机器整数
   *[machine] 理想整数
}下尚未得证。
proofs-headline-fails = 第 { $line } 行的断言可能不成立。
proofs-headline-fails-only-if = { $opening }第 { $line } 行的断言不成立。
proofs-headline-fails-under = 在{ $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}下，{ $unusual ->
    [yes] { $opening }第 { $line } 行的断言不成立
   *[no] 第 { $line } 行的断言可能不成立
}；在{ $ints ->
    [ideal] 机器整数
   *[machine] 理想整数
}下{ $other_holds ->
    [true] 所有断言都成立。
   *[false] 尚无结论。
}
proofs-headline-unknown = 未知：既没找到证明，也没找到使断言失败的运行。

proofs-obstacle-not-asked = 没有要求分析这种整数模型。
proofs-obstacle-out-of-time = 时间已用完。
proofs-obstacle-nothing-found = 各种方法都已试到上限。也许你能给出它们没找到的不变式。
proofs-obstacle-not-modelled = 程序用到了未建模的操作，例如把内存交给没有函数体的函数。
proofs-obstacle-recursion = 这种方法要把每次调用都展开，所以不能处理递归和通过指针的调用。
proofs-obstacle-too-big = 程序太大，这种方法处理不了。
proofs-obstacle-undecided = 有一个问题求解器未能判定。
proofs-obstacle-unbounded = 有的运行会循环 { $rounds } 轮以上。状态合并能减少状态，但仍须一轮一轮地执行。
proofs-obstacle-alarm = 抽象状态允许断言失败，所以给不出证明。没有找到真正失败的运行。
proofs-obstacle-climbs = 不用加宽，{ $steps } 步之后抽象值仍在增长。
proofs-obstacle-spurious = 这些谓词还不够：它们允许一条通向失败的路径，而任何运行都不会走这条路径。
proofs-obstacle-keeps-refining = 精化 { $refinements } 次之后仍有伪反例。每个新谓词只能多排除一条路径，永远排除不完。
proofs-obstacle-not-k-inductive = k 一直取到 { $k }，归纳步都不成立：它可以从任何运行都到不了的状态出发。仅凭断言，信息不够。
proofs-obstacle-unreadable = 有一个不变式无法解析。
proofs-obstacle-false-on-a-run = 这个不变式在一次真实的运行中不成立。
proofs-obstacle-true-but-not-inductive = 这个不变式在每次运行中都成立，但不是归纳的：它允许某个状态，从那里再执行一轮就不再成立。请加强它，排除这个状态。
proofs-obstacle-not-inductive = 这个不变式不是归纳的：它允许某个状态，从那里再执行一轮就不再成立。它是否在每次运行中都成立，尚无结论。
proofs-obstacle-too-weak-for-next = 这些不变式在每次运行中都成立，但有一个太弱：由它推不出下一个循环的不变式。
proofs-obstacle-too-weak = 这个不变式是归纳的，但太弱：它允许某个状态，从那里出发断言会失败。

proofs-model-badge = { $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}：{ $verdict ->
    [holds] 成立
    [fails] 不成立
   *[unknown] 未知
}
proofs-trying-harder = 仍在寻找证明。你可以先逐步查看各种方法。
proofs-add-an-assertion = 请用 `assert(…);` 或 `//@ assert …;` 写出应当成立的性质。
proofs-unreached = 试过的运行都没有到达第 { $line } 行的断言，它成立可能只是因为根本执行不到。
proofs-may-fault = 下标越界之类的运行错误会使运行终止，这类错误请用“查错”查找。
proofs-accepted = 独立的检查器已确认该证明。

## 工作台

proofs-stage-merging = 状态合并
proofs-stage-data = 数据抽象
proofs-stage-predicates = 谓词抽象
proofs-stage-induction = 归纳法
proofs-stage-invariant = 你的不变式
proofs-stage-proof = 证明
proofs-preparing = 这种方法的计算过程将显示在这里。
proofs-stepped-ints = 单步时使用
proofs-ints-ideal = 理想整数
proofs-ints-machine = 机器整数
proofs-failure = 出错
proofs-place = 第 { $name } 行
proofs-place-end = 程序结尾
proofs-yes = 是
proofs-no = 否
proofs-judged-holds = 成立
proofs-judged-fails = 不成立
proofs-judged-unknown = 未判定

## 各方法的结果

proofs-outcome = 结果
proofs-under = 在{ $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}下
proofs-outcome-holds = 得证
proofs-outcome-fails = 找到反例
proofs-outcome-unknown = 不足以证明
proofs-outcome-nothing = 无需证明
proofs-outcome-none-given = 尚未给出
proofs-outcome-unreadable = 无法解析
proofs-outcome-false = 真实运行中不成立
proofs-outcome-true = 成立，但不是归纳的
proofs-outcome-not-inductive = 不是归纳的
proofs-outcome-weak = 太弱
proofs-proved-merging = 每次运行都已走到尽头，没有断言失败，证明完成。
proofs-proved-data = 抽象值涵盖了所有运行，并且蕴含每个断言，证明完成。
proofs-proved-predicates = 没有待展开的结点，也没有出错结点。这张图涵盖了所有运行，证明完成。
proofs-proved-induction = 基础情形和归纳步都成立，所以任何一轮都不会出错，证明完成。
proofs-proved-invariant = 每个验证条件都成立，所以断言在每次运行中都成立，证明完成。
proofs-refuted = 不可能有证明：第 { $line } 行的断言在一次真实的运行中不成立。
proofs-no-interpolant = 这是伪反例，但没有找到能带来新谓词的插值，精化只好到此为止。
proofs-advice-refused = 这种方法无法处理该程序。综合各种方法得到的结论见最后一个阶段。
proofs-advice-stuck = 这种方法在该程序上无法继续。综合各种方法得到的结论见最后一个阶段。
proofs-advice-merging = 循环若很长，或轮数由输入决定，怎样合并都走不到头。这时需要用一个状态代表所有轮次，见下一阶段。
proofs-advice-join = 只留范围的合并会忘掉变量之间的关系。精确合并不丢信息，但公式会越来越大。
proofs-advice-data = 换一个抽象域也许可以。但这里的抽象域都只能分别描述每个变量，说不出两个变量相等。谓词可以，见下一阶段。
proofs-advice-widening = 每绕循环一圈，区间的端点只前进一轮的距离。打开加宽，它就一步跳到尽头。
proofs-advice-predicates = 证明需要一个每轮都成立的谓词，而插值只须排除一条路径。请在上方添加你自己的谓词。
proofs-advice-interpolant = 插值只在线性的比较式中寻找，余数、乘积或整个数组可能需要更强的表达。可以添加你自己的谓词，或者看后面的阶段。
proofs-advice-refine = 请添加一个能说明这条路径为何走不通的谓词，或者打开“精化”让程序来找。
proofs-advice-induction = 不变式可以排除归纳步出发的那个状态。请在下一阶段给出一个。
proofs-fails-at = 解释器已重放一次运行，它使第 { $line } 行的断言失败。
proofs-by-paths = 没有运行会重复执行循环，求解器已排除每条路径上的失败。
proofs-by-unwinding = 循环的轮数和递归的层数都不超过 { $rounds }，求解器已排除所有这些路径上的失败。
proofs-by-invariants = { $has ->
    [yes] 下面的不变式在进入循环时成立，每一轮都保持成立；循环没有赋值的变量保持原值。这些合起来排除了所有失败。
   *[no] 不需要不变式：无论循环给它所赋值的变量留下什么值，断言都不会失败。
}
proofs-by-summaries = 只要下面的性质对内层的调用成立，它们对这次调用也成立；循环的不变式也每轮都保持。它们合起来排除了所有失败。
proofs-by-induction = 由 k = { $k } 的归纳法得证，{ $has ->
    [yes] 只考虑下列不变式允许的状态。
   *[no] 只用到断言本身。
}
proofs-found-by = 该证明由{ $method ->
    [merging] 完全展开
    [data] 数据抽象
    [predicates] 谓词抽象
    [induction] 归纳法
    [invariants] 你给出的不变式
   *[auto] 不变式搜索
}得到，已由独立的检查器确认。
proofs-no-verdict = 还没有结论。
proofs-methods = { $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}下各方法单独的结果
proofs-step-proof = { $ints ->
    [ideal] 在永不溢出的理想整数下，
   *[machine] 在会回绕的机器整数下，
}{ $verdict ->
    [holds] 没有运行会使断言失败。
    [fails] 有运行会使断言失败。
   *[unknown] 既没找到证明，也没找到反例。
}
proofs-ask-machine = 在机器整数下，断言成立吗？

## 状态合并

proofs-apart = 不合并
proofs-merged = 合并
proofs-apart-title = 不合并：{ $number } 个状态
proofs-apart-too-many = 不合并：状态太多，不再跟踪
proofs-merged-title = 合并：{ $number } 个状态
proofs-counts = 待处理的状态数
proofs-state = 完整的状态
proofs-values = 变量
proofs-lost = 多出的状态
proofs-join = 合并方式
proofs-join-exact = 精确
proofs-join-ranges = 只留范围
proofs-merging-start = 一个符号状态代表沿同一条路径的所有运行，`n₀` 这样的名字表示未知的输入。状态合并在路径汇合处把状态合而为一。
proofs-merging-branch = { $ways ->
    [2] `{ $test }` 可真可假，状态一分为二，各自往下执行。
    [1] `{ $test }` 在这里只有一种结果，状态不分裂，继续往下执行。
   *[other] 没有运行能通过 `{ $test }`。
}
proofs-merging-advance = 从 `{ $text }` 起顺序执行：变量的值变了，状态数不变。
proofs-merging-enter = 状态前进到下一个判断。
proofs-merging-join = 路径在{ $place }汇合，状态合而为一。{ $count ->
    [0] 它们的各个变量都相同。
   *[other] { $join ->
        [exact] 它们的 `{ $names }` 不同，用 `?:` 选出相应的值，不丢信息。
       *[ranges] 它们的 `{ $names }` 不同，合并后只保留取值范围。
    }
}
proofs-merging-loses = { $place }的合并只保留范围，于是允许了 `{ $lost }`，而原来的两个状态都不允许。
proofs-merging-holds = 合并后的状态蕴含 `{ $text }`。只问求解器一次，就判定了其中所有路径。
proofs-merging-alarm = 不合并时每个状态都蕴含 `{ $text }`，合并后的状态却不蕴含：合并丢掉了断言所需的信息。
proofs-merging-open = 合并后的状态不蕴含 `{ $text }`。
proofs-ask-count = 不合并时有 { $count } 个状态待处理。经过判断 `{ $test }` 之后有几个？
proofs-count-apart = 不合并的一边现在有 { $count } 个状态。
proofs-ask-differing = 状态将在{ $place }合并。它们的哪些变量不同？
proofs-ask-merged = 合并后的状态蕴含 `{ $text }` 吗？

## 数据抽象

proofs-abstract-values = 抽象值
proofs-domain = 抽象域
proofs-domain-signs = 符号
proofs-domain-parity = 奇偶
proofs-domain-intervals = 区间
proofs-widening = 加宽
proofs-even = 偶
proofs-odd = 奇
proofs-just-before = 执行到此处之前
proofs-working = 本步的计算
proofs-worklist = 工作表：
proofs-worklist-empty = 空
proofs-row-from = 来自{ $place }
proofs-row-after = 经过 `{ $by }`
proofs-row-start = 初始
proofs-row-before = 原值
proofs-row-now = 新值
proofs-row-join = ⊔ 取并
proofs-row-widen = ∇ 加宽
proofs-row-narrow = Δ 收窄
proofs-row-stable = 保持不变
proofs-row-abstract = 抽象值
proofs-row-allowed = 允许，且断言失败
proofs-row-seen = 一次真实的运行
proofs-row-unseen = 试过的运行都没到这里
proofs-data-start = 每个变量只用一个抽象值来概括所有运行：{ $domain ->
    [signs] 它的符号，`⊤` 表示任意符号
    [parity] 它的奇偶性，`⊤` 表示可奇可偶
   *[intervals] 一个区间
}。`⊥` 表示还不知道有运行到达该处。
proofs-data-flow = 执行 `{ $by }` 之后，{ $place }处有 `{ $news }`。
proofs-data-test = 只有满足 `{ $by }` 的运行会走到这里，所以{ $place }处有 `{ $news }`。
proofs-data-reached = 抽象值传播到{ $place }。
proofs-data-bottom = 按目前的抽象值，没有运行能到达{ $place }，所以它是 `⊥`。
proofs-data-join = 几条路在{ $place }汇合，取能涵盖它们的最小抽象值：`{ $news }`。
proofs-data-widen = { $place }的抽象值变大了，而且可能一直变大。加宽直接跳到 `{ $news }`。
proofs-data-stable = { $place }没有得到新的值，所以不往工作表里添加任何位置。
proofs-data-narrow = 各处都已稳定，而流入{ $place }的值比加宽后的范围小。收窄把多出的部分收回：`{ $news }`。
proofs-data-tighter = 更精确的值继续传播：{ $place }处有 `{ $news }`。
proofs-data-proved = { $place }的抽象值蕴含 `{ $text }`，所以它在每次运行中都成立。
proofs-data-unreached = 没有运行能到达{ $place }，所以 `{ $text }` 不会失败。
proofs-data-alarm = 抽象值不蕴含 `{ $text }`。{ $alarm ->
    [false] 这是误报：抽象值允许了任何运行都不会出现的状态。
    [real] 这个警报是真的：确有运行在此失败。
   *[open] 这是一个警报，仅凭抽象值分不清真假。
}
proofs-ask-value = 下一个处理{ $place }。那里的 `{ $name }` 将是什么？
proofs-ask-implied = 抽象值蕴含 `{ $text }` 吗？

## 谓词抽象

proofs-graph = 抽象可达图
proofs-graph-number = 抽象可达图 { $number }
proofs-refine = 精化
proofs-predicates = 谓词
proofs-no-predicates = 还没有
proofs-own-predicate = 你的谓词
proofs-add = 添加
proofs-remove = 删除 { $predicate }
proofs-left-out = 未采用 `{ $predicate }`。{ $error }
proofs-covered = 已被覆盖
proofs-path = 路径
proofs-path-formula = 路径公式
proofs-column-code = 代码
proofs-column-formula = 公式
proofs-column-to = 到达
proofs-column-known = 已知
proofs-column-interpolant = 插值
proofs-boolean-program = 布尔程序
proofs-about-program = 每个谓词对应一个变量，`*` 表示可真可假。
proofs-program-too-large = 谓词太多，布尔程序大得无法列出。
proofs-abstraction-start = 结点只知道所在的行和各谓词的真假。{ $count ->
    [0] 现在还没有谓词，所以它只知道 `true`。
   *[other] 这张图从你给出的 { $count } 个谓词开始。
}
proofs-abstraction-again = 抽象已经精化。用 { $count } 个谓词重新建图。
proofs-abstraction-ends = 从{ $from }没有路可走。
proofs-abstraction-safe = 在{ $from }，`{ $before }` 排除了断言失败的可能。
proofs-abstraction-error = 在{ $from }只知道 `{ $before }`，排除不了断言失败。
proofs-abstraction-covered = { $place }的新结点已被覆盖：同一位置上较早的结点包含了它的所有状态，不必再展开。
proofs-abstraction-ruled-out = 在{ $from }，`{ $before }` 排除了 `{ $test }` 这条路。
proofs-abstraction-both = 在{ $from }，`{ $before }` 决定不了判断的结果，所以每条路各得一个结点。
proofs-abstraction-nothing = 执行到{ $place }，那里没有任何谓词的真假是确定的。
proofs-abstraction-known = 执行到{ $place }，那里已知 `{ $known }`。
proofs-abstraction-path = 图中有一条通向出错结点的路径。这只是抽象的反例：真实的运行能走这条路径吗？
proofs-abstraction-spurious = 路径公式描述沿这条路径的运行。标出的部分不能同时成立，所以这是伪反例。
proofs-abstraction-real = 路径公式有解，所以确有运行沿这条路径走向失败。
proofs-abstraction-interpolants = 每个插值都能由它上方的路径推出，又与下方的路径矛盾。{ $added ->
    [0] 它们没有带来新的谓词。
   *[other] `{ $fresh }` 成为新的谓词。
}
proofs-ask-real = 真实的运行能沿这条路径到达出错结点吗？
proofs-ask-ways = 在{ $place }已知 `{ $known }`。哪些路走得通？
proofs-ask-known = 经过 `{ $by }` 之后，`{ $predicate }` 是真是假？
proofs-known-true = 必为真
proofs-known-false = 必为假
proofs-known-either = 不确定

## 归纳法

proofs-induction-plan = 要证的两件事
proofs-cases = 已检查的情形
proofs-case = { $kind ->
    [base] 基础情形
   *[step] 归纳步
}，k = { $k }
proofs-chain-base = 基础情形
proofs-chain-step = 归纳步
proofs-chain-start = 程序开始
proofs-chain-any = 任意状态
proofs-chain-first-rounds = 前 k 轮都通过？
proofs-chain-good-rounds = 连续通过 k 轮
proofs-chain-next-round = 下一轮也通过？
proofs-chain-assumed = 通过
proofs-chain-end = { $outcome ->
    [holds] 不会失败
    [fails] 第 { $line } 行失败
   *[unknown] 未判定
}
proofs-about-example = 这是所涵盖的运行之一，图中是每轮开始时的状态。
proofs-about-cti = 这是一个归纳反例，它未必出现在任何真实的运行中。
proofs-about-base-fails = 这次运行从程序开头出发，所以是真实的。
proofs-induction-start = 归纳法要证两件事：前 k 轮没有断言失败；连续 k 轮没有失败，下一轮也不会失败。
proofs-induction-base-holds = 基础情形成立：从程序开头起，前 { $k } 轮没有断言失败。
proofs-induction-base-no-loop = 没有循环，基础情形就涵盖了整个程序。它成立：没有断言失败。
proofs-induction-base-fails = 基础情形不成立：有一次真实的运行使第 { $line } 行的断言失败。
proofs-induction-step-holds = 归纳步成立：从任意状态出发，只要连续通过 { $k } 轮，下一轮也一定通过。
proofs-induction-step-no-loop = 没有循环就没有下一轮，归纳步无需证明。
proofs-induction-step-fails = 归纳步不成立：从这个状态出发通过了 { $k } 轮，随后第 { $line } 行失败。除非有运行能到达该状态，否则这不是程序的错误。
proofs-ask-base = 从程序开头起，每次运行的前 { $k } 轮都能通过吗？
proofs-ask-step = 从任意状态出发，若连续通过 { $k } 轮，下一轮一定也通过吗？

## 自己的不变式

proofs-your-invariants = 不变式与验证条件
proofs-type-invariant = 每轮都成立的条件，如 i <= n
proofs-type-more = 还可以在下列标注之外补充
proofs-no-loops = 这个程序没有循环，不需要不变式。
proofs-no-invariant = 没有不变式，在循环开头就一无所知，不足以证明断言。
proofs-about-invariants = 请写一个 C 条件，也可以用 `0 <= i <= n`、`==>` 和 `\forall int k; 0 <= k < i ==> …`。即使是循环不改动的变量，需要的性质也要写出来。
proofs-duty-initiation = 初始化
proofs-duty-preservation = 保持
proofs-duty-exit = 推出断言
proofs-about-initiation = 进入循环时，它成立。
proofs-about-preservation = 它若在一轮之前成立，这一轮之后也成立。
proofs-about-exit = 它蕴含循环之中和之后的断言。
proofs-condition-name = { $duty }：{ $from } → 第 { $to } 行
proofs-unlisted = 另有 { $count } 个，均已得证
proofs-show-condition = 查看不成立的条件
proofs-refutation = 一次真实的运行{ $rounds ->
    [0] 首次
   *[other] 在 { $rounds } 轮之后
}到达第 { $line } 行，此时：
proofs-given = 已知
proofs-goal = 目标
proofs-must-imply = ⇓ 须蕴含
proofs-state-start = 开始时
proofs-state-from = 从第 { $line } 行出发时
proofs-state-to = 到达第 { $line } 行时
proofs-state-at = 到达第 { $line } 行时
proofs-state-broken = 不成立的是
proofs-own-start = { $loops ->
    [0] 没有循环时，每条通向断言的路径给出一个验证条件。
   *[other] 不变式把循环切开，剩下的每条路径给出一个验证条件。单步执行可以看到它们的推导。
}
proofs-own-initiation = 初始化：沿这条路径进入第 { $line } 行的循环时，不变式必须成立。从这个目标往回推。
proofs-own-preservation = 保持：沿这条路径回到第 { $line } 行时，不变式必须仍然成立。从这个目标往回推。
proofs-own-exit = 推出断言：沿这条路径到达第 { $line } 行时，断言必须成立。从这个目标往回推。
proofs-own-assignment = 求 `{ $text }` 的最弱前置条件：把被赋值的对象换成它的新值。
proofs-own-element = `{ $text }` 改变了一个元素。把原数组换成改变后的数组：`a[i := v]` 表示把 `a` 的第 `i` 个元素换成 `v`。
proofs-own-input = `{ $text }` 引入了一个任意的值，用带 `′` 的名字表示。无论它取什么值，公式都必须成立。
proofs-own-test = 只有 `{ $text }` 成立才会走这条路径，所以其余部分只须在此前提下成立。
proofs-own-unchanged = `{ $text }` 不涉及公式中的变量，公式保持不变。
proofs-own-holds = { $origin ->
    [loop] 不变式蕴含最弱前置条件，这个验证条件得证。
   *[start] 最弱前置条件在任何状态下都成立，这个验证条件得证。
}
proofs-own-fails = { $origin ->
    [loop] 不变式不蕴含最弱前置条件：它允许某个状态，从那里沿这条路径达不到目标。
   *[start] 最弱前置条件并非总成立：程序从某个状态开始，沿这条路径达不到目标。
}
proofs-ask-before = `{ $text }` 之前的最弱前置条件是什么？
proofs-ask-condition = `{ $given }` 蕴含路径最上方的公式吗？

## 术语

term-state-merging = 状态合并
term-state-merging-means = 在几条路径的汇合处，用一个能代表它们全体的状态取代各自的状态。
term-abstract-value = 抽象值
term-abstract-value-means = 对一组数的简短描述，如“正”“偶”或 [0, 9]。它包含的数可以比实际出现的多，但绝不会少。
term-worklist = 工作表
term-worklist-means = 因前面的值有变化而需要重新计算的位置。
term-widening = 加宽
term-widening-means = 区间的某一端只要移动，就直接推到无穷：先是 [0, 0]、再是 [0, 1]，就得到 [0, +∞)。这样对循环的分析总会停止。
term-narrowing = 收窄
term-narrowing-means = 加宽之后再算一遍，把区间无穷的一端换成循环条件所允许的值。
term-false-alarm = 误报
term-false-alarm-means = 警告的情形在任何真实的运行中都不会发生。
term-predicate = 谓词
term-predicate-means = 关于变量的一个条件，如 x == y。谓词抽象不记变量的值，只记各谓词的真假。
term-reachability-graph = 抽象可达图
term-reachability-graph-means = 从程序开头可以到达的所有抽象状态。每次真实的运行都对应图中一条路径，反之则不然。
term-spurious = 伪反例
term-spurious-means = 抽象所允许的、通向失败的路径，但任何真实的运行都不会走它。
term-path-formula = 路径公式
term-path-formula-means = 把一条路径上的赋值和判断写成公式，每个新值用一个新名字。当且仅当有运行走这条路径时，它才有解。
term-interpolant = 插值
term-interpolant-means = 不可行路径上某一点的一个性质：前半段能推出它，后半段与它矛盾，而且它只涉及两段共有的变量。
term-boolean-program = 布尔程序
term-boolean-program-means = 每个谓词对应一个布尔变量、此外没有别的变量的程序。它的状态有限，而原程序的行为它都有。
term-cti = 归纳反例
term-cti-means = 连续通过 k 轮、随后失败的一串状态。它只说明归纳步照这样证不出来，并不说明程序有错。
term-inductive = 归纳的
term-inductive-means = 进入循环时成立，并且从任何使它成立的状态（哪怕运行到不了）执行一轮后仍然成立。
term-weakest-precondition = 最弱前置条件
term-weakest-precondition-means = 为使目标在一段代码之后成立，在它之前至少要成立的条件。对 x = x + 1 和目标 x > 0，它是 x + 1 > 0。
