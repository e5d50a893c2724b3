## Refusals

models-error-empty = 还没有模型。请用 ISPL 写一个（从“Agent”开始），或打开一个示例。
models-error-stray-character = ISPL 中不能出现“{ $found }”。它是不是某个普通符号的全角或排版形式？
models-error-expected = 这里应当是“{ $expected }”，而不是“{ $found }”。
models-error-expected-at-end = 模型已经结束，但后面还应有“{ $expected }”。
models-error-expected-name = 这里应当是一个名字，而不是“{ $found }”。
models-error-expected-value = 这里应当是变量或值，而不是“{ $found }”。
models-error-missing-semicolon = 这之后缺少分号。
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
