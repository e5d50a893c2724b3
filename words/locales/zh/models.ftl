## Refusals

models-error-empty = 还没有模型。请用 ISPL 写一个（从“Agent”开始），或打开一个示例。
models-error-stray-character = ISPL 中不能出现“{ $found }”。它是不是某个普通符号的全角或排版形式？
models-error-expected = 这里应当是“{ $expected }”，而不是“{ $found }”。
models-error-expected-at-end = 模型已经结束，但后面还应有“{ $expected }”。
models-error-expected-name = 这里应当是一个名字，而不是“{ $found }”。
models-error-expected-value = 这里应当是变量或值，而不是“{ $found }”。
models-error-missing-semicolon = 这之后缺少分号。
models-error-missing-end = 这之后缺少“end { $section }”。
models-error-misspelt = “{ $found }”可能应为“{ $meant }”。
models-error-arrow-is-comment = 在 ISPL 中“--”表示注释开始，这一行余下的部分不会被读取。蕴涵应写作“->”。
models-error-text-after-end = “end Formulae”之后不能再有内容，但这里还有“{ $found }”。
models-error-number-too-large = 这个数太大了。整数最多 32 位。
models-error-too-deep = 这个表达式的嵌套超过了 { $limit } 层。
models-error-duplicate = “{ $name }”声明了两次。
models-error-empty-range = 这个变量没有任何取值。
models-error-too-many-bits = 模型需要的 BDD 变量超过了 { $limit } 个。
models-error-arithmetic-too-wide = 这个算式可能需要超过 { $limit } 位。
models-error-unknown-agent = 没有名为“{ $name }”的智能体。最接近的有：{ $known }。
models-error-unknown-variable = 这里没有变量“{ $name }”。最接近的有：{ $known }。
models-error-unknown-value = “{ $name }”不是 { $variable } 的取值。最接近的有：{ $known }。
models-error-not-observable = { $agent } 看不到 { $variable }。智能体只能看到自己的变量、Environment 的 Obsvars，以及自己 Lobsvars 中的变量。
models-error-action-outside-evolution = 只有在 Evolution 中才能判断动作。
models-error-not-a-condition = 这里需要一个真假值。请把它和某个值作比较。
models-error-not-a-number = 这里需要一个整数。
models-error-incomparable = 两边没有共同的取值。
models-error-not-an-assignment = “if”之前应当是对本智能体变量的赋值，例如 x = 1 and y = true。
models-error-assigned-twice = 这一行对“{ $variable }”赋值了两次。
models-error-one-assignment-only = 在 SingleAssignment 语义下，每行只能给一个变量赋值。请分成几行来写。
models-error-out-of-range = “{ $variable }”的取值只能在 { $least } 到 { $most } 之间。

## Warnings

models-hazard-no-initial-state = 没有状态满足 InitStates，因此无可检查，所有公式都空洞地成立。
models-hazard-no-fair-initial-state = 没有一条运行满足全部公平性条件，因此无可检查，所有公式都空洞地成立。
models-hazard-some-unfair-initial-states = 从某些初始状态出发没有公平的运行，这些状态不参与检查。
models-hazard-deadlock = 死锁：当 { $state } 时，{ $agent } 没有可用的动作，该状态没有后继。
models-hazard-overflow = 溢出：当 { $state } 时，这条赋值使 { $variable } 超出范围，这一步没有后继。
models-hazard-unknown-in-order = 变量序中的“{ $name }”不在模型里。名字应写成 Agent.variable 或 Agent.Action 的形式。
models-caveat-vacuous = 它成立只是因为没有可检查的公平初始状态。
models-caveat-dead-end = 这个结论由死锁或溢出决定：如果让这些状态原地不动，答案会正好相反。

## Verdicts

models-states = 可达状态数：{ $states }
models-states-unknown = 未能求出全部可达状态。
models-holds = 成立
models-fails = 不成立
models-unknown = 未知
models-stopped = 在不动点迭代的第 { $round } 轮之后停止：{ $reason }。
models-stopped-building = 在搜索可达状态的第 { $round } 轮之后停止：{ $reason }。
models-no-change = 没有变化
models-trace-witness = 一条作为见证的运行：
models-trace-counterexample = 反例：
models-trace-strategy = 必胜策略的一局示例：
models-trace-counter-strategy = 对手反制策略的一局示例：
models-trace-loops = 此时回到状态 { $step }，并永远这样循环。
models-trace-abridged = 运行还在继续。
models-headline-true = 成立：{ $claim }。
models-headline-false = 不成立：并非{ $claim }。
models-headline-unknown = 尚不能确定是否{ $claim }。
models-headline-unread = 无法读懂你正在尝试的公式。
models-formula-number = 第 { $number } 条公式为真
models-detail = { $holds ->
        [true] 公式在每个初始状态都成立。
       *[false] 公式在某个初始状态不成立。
    }可达状态数：{ $states }。
models-badge-deadlock = 死锁
models-badge-overflow = 溢出
models-badge-start = 初始状态
models-progress-reach = 正在搜索可达状态：第 { $round } 轮后已有 { $states } 个。
models-progress-round = 第 { $round } 轮，BDD 有 { $nodes } 个结点。
models-progress-formulas = 已检查 { $total } 条公式中的 { $done } 条。

## The page

models-model = 模型
models-formulas = 公式列表
models-formula = 公式
models-try = 试一试
models-stage-fixpoint = 不动点
models-stage-pre = 拆开 Pre
models-stage-trace = { $holds ->
        [true] 见证
       *[false] 反例
    }
models-stage-play = 对弈
models-stage-order = 变量序
models-no-steps = 添加一条公式，就能看到它的检测过程。
models-graph = 状态
models-legend = ({ $names })
models-state = 当前状态
models-run = 到目前为止的运行
models-bdd-of = { $set } 的 BDD
models-bdd-answer = 满足公式的状态的 BDD
models-samples-members = 集合中的部分状态
models-samples-gained = 刚加入的部分状态
models-samples-lost = 刚去掉的部分状态
models-samples-none = 没有。
models-abridged = 还有更多没有列出。
models-no-outcome = 没有下一个状态
models-open-pre = 拆开 Pre
models-close-pre = 回到不动点

models-by-round = 逐轮变化
models-why-hint = 点击状态，可问为什么
models-why = 为什么？
models-guide = 把指针移到一个状态上，就能看到它在 BDD 中的路径：条件为真走实线，为假走虚线，到达 1 表示它属于该集合。点击状态，可以问为什么。
models-why-alike = { $fate }{ $all ->
        [true] 在 { $who } 看来与它无法区分的状态都符合：
       *[false] 在 { $who } 看来与它无法区分的状态中，有的并不符合：
    }
models-why-holds = `{ $formula }` 在 `{ $state }` 成立。
models-why-fails = `{ $formula }` 在 `{ $state }` 不成立。
models-why-goal = `{ $state }` 属于 Z₀，因为 `{ $last }` 在那里成立。
models-why-unsafe = `{ $state }` 从未进入集合，因为 `{ $last }` 在那里不成立。
models-why-joined = `{ $state }` 是在 { $set } 加入的。
models-why-left = `{ $state }` 是在 { $set } 被去掉的。
models-why-blocked = `{ $state }` 永远不会加入：`{ $first }` 和 `{ $last }` 在那里都不成立。
models-why-outside = `{ $state }` 不属于 { $set }。
models-why-inside = `{ $state }` 仍属于 { $set }。
models-why-deadlock = { $fate }它是死锁状态，无路可走。
models-why-forces = { $fate }{ $mover ->
        [some] 有一步能进入 `{ $target }`：
        [every] 每一步都进入 `{ $target }`：
       *[coalition] 有一种走法，无论对方如何应对都进入 `{ $target }`：
    }
models-why-cannot = { $fate }{ $mover ->
        [some] 没有哪一步能进入 `{ $target }`：
        [every] 有一步会走到 `{ $target }` 之外：
       *[coalition] 每种走法都有某个应对会走到 `{ $target }` 之外：
    }

models-pre-target = 目标是 `{ $target }`。{ $mover ->
        [some] 从哪些状态存在一步进入它？
        [every] 从哪些状态每一步都进入它？
       *[coalition] 在哪些状态，{ $who } 有某种走法，使对方的每个应对都进入它？
    }
models-pre-target-title = 目标：{ $count }
models-pre-target-bdd = `{ $target }` 的 BDD
models-pre-spoiled = { $mover ->
        [coalition] “每个应对”：先找出 { $who } 会被破解的走法，即对方有某个应对能走到 `{ $target }` 之外。
       *[every] “每一步”：先找出会被破解的状态，即有某一步能走到 `{ $target }` 之外。
    }
models-pre-spoiled-title = 会被破解：{ $count }
models-pre-spoiled-bdd = “∃ 应对，后继 ∉ `{ $target }`”的 BDD
models-pre-forcing = { $mover ->
        [some] 先找出所有能进入 `{ $target }` 的状态和走法。
       *[coalition] { $who } 其余的合法走法都能奏效：走完之后，每个应对都进入 `{ $target }`。
    }
models-pre-forcing-title = 能奏效：{ $count }
models-pre-forcing-bdd = 奏效走法的 BDD
models-pre-pre = { $mover ->
        [every] 剩下的就是 Pre：不会被破解的状态，共 { $count } 个。
       *[other] “某种走法”：不再关心是哪一种。Pre 就是有奏效走法的状态，共 { $count } 个。
    }
models-pre-pre-title = Pre(`{ $target }`)：{ $count }
models-pre-pre-bdd = Pre(`{ $target }`) 的 BDD

models-trace-start = { $title }从 `{ $state }` 出发。
models-trace-end = { $holds ->
        [true] 这说明公式成立。
       *[false] 这说明公式不成立。
    }
models-move = 动作为 { $actions }，模型转到 `{ $state }`。
models-move-forced = 模型转到 `{ $state }`。

models-play-guided = 与检测器对弈
models-play-free = 自由模拟
models-play-start = 起点
models-play-move = 轮到你走
models-play-undo = 悔一步
models-play-engine = 策略选择了 `{ $actions }`。你的应对是：
models-play-stuck = 从这里已经无路可走。
models-play-simulate = 每个智能体的动作都由你选择。标签是此刻成立的命题。
models-play-nothing = 第一个状态就已决定公式的真假，没有可争的了。你仍可以自由地走。
models-play-decided = 检测器已经达到目的：这个状态决定了结果。可以悔一步试试别的走法，也可以继续自由地走。
models-play-distance = { $role }它最多还需要 { $moves } 步。
models-play-avoids = { $role }你要一直拖下去，就只能永远不满足 `{ $condition }`，而这样的运行不公平。
models-play-stalls = { $role }它现在不让 `{ $condition }` 反复成立：不公平的运行不算它输。
models-play-meets = { $role }为使运行保持公平，它接下来要让 `{ $condition }` 成立。
models-role-strategy = 检测器替 { $who } 执行策略，以实现 `{ $formula }`；其余各方由你来走。
models-role-counter = 你替 { $who } 来走，争取实现 `{ $formula }`；检测器会设法阻止你。
models-role-path = 检测器沿着一条运行前进，说明 `{ $formula }` { $holds ->
        [true] 成立
       *[false] 不成立
    }。
models-role-free = `{ $formula }` 在这里{ $holds ->
        [true] 成立
       *[false] 不成立
    }。检测器不作任何选择：随你怎么走，看能否推翻它。

models-order-derived = 自动推导
models-order-declared = 按声明顺序
models-order-custom = 自定义
models-order-caption = 变量序不会改变结论，只会改变代价。在当前次序下，迁移关系共 { $nodes } 个结点，分成 { $parts } 块。
models-cost = 各次序的代价
models-cost-order = 次序
models-cost-relation = 迁移关系结点
models-cost-reachable = 可达集结点
models-cost-work = 工作量

models-ask-holds = `{ $formula }` 在下列哪些状态中成立？
models-ask-start = 下列哪些状态属于 `{ $formula }` 的第一个集合 Z₀？
models-ask-join = 下列哪些状态会加入 { $now }？也可能一个都没有。
models-ask-leave = 下列哪些状态会从 { $now } 中去掉？也可能一个都没有。
models-ask-stable = { $now } 会和这个集合不同吗？
models-ask-pre = 下列哪些状态属于 Pre(`{ $target }`)？
models-ask-move = 这条运行接下来到哪里？{ $actions }
models-answer-changes = 会，还有变化
models-answer-same = 不会，这就是不动点

term-deadlock = 死锁
term-deadlock-means = 某个智能体没有可用动作的状态，它没有后继。在那里，任何 AX、AF 公式都成立，任何 EX、EG 公式都不成立。
term-fairness = 公平性
term-fairness-means = 假定某些条件会一次又一次地成立。如果某个条件从此不再成立，这样的运行就不予考虑。
term-strategy = 策略
term-strategy-means = 规定在每个状态该采取哪个动作的规则。
term-transition-relation = 迁移关系
term-transition-relation-means = 模型允许的全部（状态，动作，下一状态）构成的集合，它本身也用 BDD 表示。
term-tableau = tableau
term-tableau-means = 用来猜测后续运行会满足什么的附加位。公平的运行就是这些猜测都应验的运行。
term-common-knowledge = 公共知识
term-common-knowledge-means = 人人都知道，人人都知道人人都知道，如此无穷下去。
