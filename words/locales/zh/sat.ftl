## The bench

sat-input = 公式
sat-open = 在 SAT 中打开
sat-to-bdds = 在 BDD 中打开
sat-export = 导出 DIMACS
sat-method = 方法
sat-watched = 监视文字
sat-activity = 活跃度
sat-restarts = 重启
sat-false-first = 先试假
sat-decisions = 决策
sat-unknown-decision = `{ $word }` 不是这个公式的文字，所以由求解器自己决策。
sat-help = 输入格式与谜题
sat-syntax = 每行一个公式或子句，如 `p -> q`、`p | !q` 或 `{"{"}p, ¬q{"}"}`，它们须同时成立。也可以输入 DIMACS，或从一个谜题开始修改：
sat-puzzle-pigeons = 鸽巢
sat-puzzle-colouring = 图着色
sat-puzzle-queens = 皇后
sat-puzzle-sudoku = 数独
sat-stage-clauses = 化为子句
sat-stage-search = 搜索
sat-stage-model = 模型
sat-stage-refutation = 归结反驳
sat-stage-answer = 答案
sat-pane-clauses = 子句
sat-pane-circuit = 电路
sat-pane-size = 子句个数
sat-pane-evidence = 证据
sat-pane-trail = 赋值序列
sat-pane-implications = 蕴涵图
sat-pane-tree = 搜索树
sat-pane-activity = 活跃度最高的变量
sat-pane-inputs = 输入的各个位
sat-page = { $first }–{ $last }，共 { $count } 个
sat-page-previous = 前面的子句
sat-page-next = 后面的子句
sat-more = 另有 { $count } 个

## The verdict

sat-headline-sat = 可满足：存在使它为真的赋值。
sat-headline-model = 可满足，例如 `{ $values }`。
sat-headline-unsat = 不可满足：任何赋值都不能使它为真。
sat-headline-unknown = 不知道它是否可满足。
sat-effort = 教科书式的 { $method } 求解器作了 { $decisions } 次决策，遇到 { $conflicts } 次冲突，查看子句 { $visits } 次。varisat 的结论相同。
sat-effort-varisat-sat = 这超出了教科书式求解器的能力，所以由 varisat 作答。它的模型满足每一个子句。
sat-effort-varisat-unsat = 这超出了教科书式求解器的能力，所以由 varisat 作答。
sat-doubt-stopped = varisat 还没得出答案就被停止了。
sat-doubt-rejected = 答案没有通过检查。这是 Stepcheck 的错误，请把这个公式报告给我们。
sat-too-large = { $variables } 个变量、{ $clauses } 个子句，规模太大，无法单步观看，所以只由 varisat 搜索。

## To clauses

sat-about-circuit = 求解器只读子句。Tseitin 编码把公式看作电路，给每个门引入一个新变量。
sat-about-pigeons = 共有 { $count } 个变量。`{ $example }` 表示 1 号鸽子在 1 号巢里。
sat-about-queens = 每格一个变量，共 { $count } 个。`{ $example }` 表示第 1 行第 1 列有皇后。
sat-about-colouring = 每个结点的每种颜色各一个变量，共 { $count } 个。`{ $example }` 表示该结点涂 1 号色。
sat-about-sudoku = 每格的每个数字各一个变量，共 { $count } 个。`{ $example }` 表示第 1 行第 1 列填 1。
sat-size-tseitin = Tseitin 编码
sat-size-distributed = 用分配律
sat-rule = { $rule }这需要 { $count } 个子句。
sat-rule-gate = { $count } 个子句表示 `{ $name } ↔ ({ $value })`。若用分配律展开这一整部分，会得到 { $distributed } 个。
sat-rule-root = 再加一个子句 `{ $clause }`，表示整个公式为真。
sat-rule-as-written = 已经是 CNF 的部分原样保留。
sat-rule-pigeon-somewhere = 每只鸽子都在某个巢里。
sat-rule-hole-once = 一个巢容不下两只鸽子：任意两只中，至少一只不在里面。
sat-rule-node-coloured = 每个结点都有颜色。
sat-rule-one-colour = 一个结点不能有两种颜色。
sat-rule-edge-differs = 一条边的两端不能同色。
sat-rule-row-has-queen = 每一行都有皇后。
sat-rule-queens-apart = 同行、同列或同一斜线上的两格，至少一格是空的。
sat-rule-given = 每个已知数字是一个单文字子句。
sat-rule-cell-filled = 每格都填有数字。
sat-rule-one-digit = 一格不能填两个数字。
sat-rule-digit-somewhere = 每个数字在每行、每列、每宫中都出现。
sat-rule-digit-once = 一个数字在一行、一列或一宫中不能出现两次。
sat-ask-gate = 哪些子句可以由 `{ $name } ↔ ({ $value })` 推出？请全部选出。
sat-why-gate = 它们各自排除了变量与门的值不一致的一种情形。

## The search

sat-step-start = 教科书式的 { $method } 求解器开始工作，所有变量都未赋值。它要让每个子句都有一个为真的文字。
sat-step-start-watched = 教科书式的 { $method } 求解器开始工作。每个子句监视两个文字（带下划线），其中之一变假时才查看该子句。
sat-step-decide = 刚才没有单元子句，于是对第一个未赋值的变量作决策：`{ $literal }`。由此进入决策层 { $level }。
sat-step-active = 刚才没有单元子句，于是对活跃度最高的未赋值变量作决策：`{ $literal }`。由此进入决策层 { $level }。
sat-step-listed = 刚才没有单元子句，于是按“决策”一栏所列，取 `{ $literal }`。由此进入决策层 { $level }。
sat-step-single = { $name } 只有一个文字，是单元子句，所以 `{ $literal }` 必须为真。
sat-step-propagate = { $name } 成了单元子句：其余文字都为假，所以 `{ $literal }` 必须为真。
sat-step-watch = { $name } 监视的 `{ $from }` 变假了，于是改为监视不为假的 `{ $to }`。
sat-step-conflict = 冲突：{ $name } 的每个文字都为假。
sat-step-analyse = 冲突：{ $name } 的每个文字都为假。其中 { $count } 个属于第 { $level } 层，要用归结消到只剩一个。
sat-step-resolve = `{ $literal }` 由 { $name } 推出，所以与 { $name } 归结。{ $count ->
        [1] 第 { $level } 层的文字只剩一个：`{ $uip }` 就是第一个 UIP。
       *[other] 第 { $level } 层的文字还剩 { $count } 个。
    }
sat-step-learn = 学到 { $name }：`{ $clause }`。它使割上的那些文字不能再同时为真。
sat-step-bump = 所有活跃度衰减十分之一，{ $name } 中的每个变量加 1。
sat-step-backjump = 回跳到第 { $level } 层，即 { $name } 中第二高的层。该子句在这一层成为单元子句。
sat-step-backjump-single = { $name } 只有一个文字，不依赖任何决策，所以回跳到第 0 层。
sat-step-flip = 回到最近一个还没试过另一取值的决策，把它翻转：在第 { $level } 层取 `{ $literal }`。
sat-step-restart = 重启：撤销全部决策，但保留学到的子句和活跃度。
sat-step-satisfied = 每个变量都有了值，且没有子句为假。这些子句可满足。
sat-step-refuted = 已经没有可撤销的决策，冲突无法避免。这些子句不可满足。
sat-step-gave-up = 步数太多，教科书式求解器到此为止，接下来交给 varisat。
sat-state-unit = 单元
sat-state-conflict = 冲突
sat-state-learnt = 学到
sat-flipped = 翻转
sat-trail-empty = 还没有变量被赋值。
sat-earlier-levels = 前面还有 { $count } 层
sat-no-activity = 第一次冲突之前都是 0。
sat-tree-restart = 重启
sat-key-graph = 方框是决策，`@2` 是所在的层。箭头表示谁使子句只剩一个文字。
sat-key-part = 只画出这一步的原因。`@2` 是所在的层。
sat-key-cut = 进入阴影的虚线箭头就是割。把它们的起点取反，就得到子句。
sat-decide = 你来决策…
sat-next-decision = 下一次决策
sat-next-conflict = 下一次冲突
sat-ask-next = 求解器接下来会发现什么？
sat-choice-forced = 某个子句推出
sat-choice-conflict = 某个子句为假
sat-choice-decide = 都没有，只好决策
sat-ask-learnt = 从这次冲突中会学到哪个子句？
sat-ask-level = 学到 { $name } 之后，求解器回跳到第几层？
sat-ask-flip = 接下来翻转哪个决策？

## The end

sat-check-start = 这是搜索找到的模型。下面逐个子句验证它。
sat-check-start-varisat = 这是 varisat 找到的模型。下面逐个子句验证它。
sat-check-clause = `{ $literal }` 为真，所以 { $name } 为真。
sat-check-done = 每个子句都有为真的文字，所以这确实是一个模型。
sat-model-unlisted = 这个模型满足每一个子句。子句太多，这里不再列出。
sat-ask-true = 在这个模型中，{ $name } 的哪个文字为真？
sat-no-refutation = varisat 判定不存在模型。只有教科书式求解器会保留归结反驳，而这个问题超出了它的能力。
sat-in-core = 核
sat-core = { $count } 个子句中，这 { $core } 个就已互相矛盾，构成一个不可满足核。下面用归结来说明。
sat-core-given = 子句中含有空子句 `□`，它没有任何可以为真的文字。
sat-resolved = { $left } 与 { $right } 关于 `{ $pivot }` 归结，得到 { $name }：`{ $clause }`。
sat-resolved-empty = { $left } 与 { $right } 关于 `{ $pivot }` 归结，得到任何赋值都无法满足的空子句 `□`。每一步都已检查过。
sat-ask-resolvent = `{ $left }` 与 `{ $right }` 归结得到什么？

## Refusals

sat-error-empty = 请输入公式、子句或谜题。
sat-error-unclosed = 这个 `{ $bracket }` 没有配对的右括号。
sat-error-not-a-literal = `{ $found }` 不是文字。子句里只能有变量及其否定。
sat-error-bare-commas = 这既可以是一个子句，也可以是几个。一个子句请写成 `{"{"}p, q{"}"}` 或 `p | q`；几个子句请各写一行。
sat-error-label-is-variable = `{ $name }` 既是这一行的标号，又是变量。如果想表示该变量等于右边，请把 `=` 改成 `<->`。
sat-error-capital-constant = `{ $name }` 会被当作变量。常量要写成小写的 `true` 和 `false`。
sat-error-not-an-edge = 边要用一条短线来写，如 `a-b`。孤立结点请单独写一行；注释以 `#` 开头。
sat-error-bad-header = 文件头应为 `p cnf`，后接变量个数和子句个数。
sat-error-other-format = 这个文件的格式是 `{ $format }`，而这里只能读 `cnf`。
sat-error-second-header = 文件头只能有一个，并且要写在第一个子句之前。
sat-error-not-a-number = `{ $found }` 不是整数。DIMACS 的子句由整数组成，以 0 结束。
sat-error-undeclared-variable = 这是第 { $variable } 个变量，但文件头说只有 { $declared } 个。
sat-error-clause-count = 文件头说有 { $declared } 个子句，实际却有 { $found } 个。如果文件没有被截断，请改正文件头。
sat-error-unterminated = 最后一个子句没有以 0 结束，文件可能被截断了。
sat-error-too-many-variables = 变量最多只能有 { $limit } 个。
sat-error-bad-puzzle = 这种谜题的写法形如 `{ $example }`。
sat-error-puzzle-size = 这个数必须在 1 到 { $most } 之间。
sat-error-too-many-nodes = 图最多只能有 { $limit } 个结点。
sat-error-sudoku-cells = 数独应有 16 格或 81 格，这里却有 { $found } 格。空白格请用 `.` 表示。
sat-error-sudoku-digit = `{ $found }` 既不是句点，也不是 1 到 { $most } 的数字。

## Exercises

sat-mistake-unknown-variable = `{ $name }` 不是这个公式的文字。
sat-mistake-both-values = `{ $name }` 不能既真又假。
sat-mistake-clause-false = 这样 { $name } 为假：`{ $clause }`。没有写出的变量取假。
sat-mistake-formula-false = 这样公式为假。没有写出的变量取假。
sat-mistake-no-such-conflict = 这次搜索只学到 { $conflicts } 个子句。
sat-mistake-not-a-clause = 这不是子句的写法。请用“或”连接文字，如 `!p | q`。
sat-mistake-not-false = 在这个赋值序列下 `{ $literal }` 不为假，而学到的子句中每个文字都为假。
sat-mistake-several-at-level = 其中有 { $count } 个文字属于第 { $level } 层。请继续归结，直到只剩一个。
sat-mistake-not-first-uip = 其中没有第一个 UIP 的否定。每次都消去最晚赋值的文字，最后一层只剩一个文字时就停下。
sat-mistake-other-literals = 第一个 UIP 找对了，但归结留下的前几层的文字与此不同。

## Terms

term-dpll = DPLL
term-dpll-means = Davis、Putnam、Logemann 和 Loveland 的搜索方法：决策、传播，遇到冲突就翻转最近的决策。
term-cdcl = CDCL
term-cdcl-means = 冲突驱动的子句学习：遇到冲突就学一个排除其原因的子句，然后回跳。
term-tseitin = Tseitin
term-tseitin-means = 一种化为 CNF 的编码，给每个门引入一个变量。结果的大小只随公式线性增长。
term-unit-clause = 单元子句
term-unit-clause-means = 只有一个文字未赋值、其余文字都为假的子句。剩下的那个文字必须为真。
term-decision-level = 决策层
term-decision-level-means = 一次决策以及由它推出的全部文字。第 0 层是不需任何决策就能推出的文字。
term-implication-graph = 蕴涵图
term-implication-graph-means = 以为真的文字为结点；每个被推出的文字，都有箭头从推出它的那些文字指来。
term-uip = UIP
term-uip-means = 唯一蕴涵点：从最近的决策到冲突的每条路径都要经过的文字。离冲突最近的称为第一个 UIP。
term-resolution = 归结
term-resolution-means = 由子句 `A ∨ p` 和 `B ∨ ¬p` 推出 `A ∨ B`。
term-backjump = 回跳
term-backjump-means = 一次撤销好几层，越过与冲突无关的决策。
term-unsatisfiable-core = 不可满足核
term-unsatisfiable-core-means = 一部分子句，即使不要其余子句也没有模型。它不一定是最小的。
term-varisat = varisat
term-varisat-means = Stepcheck 使用的实用 SAT 求解器。它不报告自己的每一步。
