bdds-error-too-many-variables = 公式中的变量超过了 { $limit } 个。
bdds-formulas = 公式
bdds-task = 要做的事
bdds-task-reduce = 化简
bdds-task-apply = Apply
bdds-task-compare = 比较
bdds-task-exists = ∃
bdds-task-forall = ∀
bdds-connective = 联结词
bdds-variable = 量化的变量
bdds-syntax = 可用 `! & | ^ -> <->` 或 `not and or xor`。
bdds-table = 真值表
bdds-nodes = 结点：{ $nodes }
bdds-export = 导出 DOT
bdds-export-too-large = 太大，无法导出：上限是 { $most } 个结点。换一个变量顺序也许可以。

bdds-satisfiable = { $task ->
        [reduce] 在这个变量序下，f 的 BDD 有 { $nodes } 个结点。
       *[other] 结果是一个有 { $nodes } 个结点的 BDD。
    }
bdds-satisfiable-detail = 在 { $assignments } 种赋值中，有 { $models } 种使它为真。
bdds-valid = 永真：BDD 只有一个结点 1。
bdds-valid-detail = 全部 { $assignments } 种赋值都使它为真，与变量序无关。
bdds-unsatisfiable = 永假：BDD 只有一个结点 0。
bdds-unsatisfiable-detail = { $assignments } 种赋值中没有一种使它为真。
bdds-equivalent = f 与 g 等价。
bdds-equivalent-detail = 它们化简后是同一个 BDD，共 { $nodes } 个结点。
bdds-different = f 与 g 不等价。
bdds-different-detail = 它们的 BDD 不同；最后一步给出了能区分二者的赋值。
bdds-stopped = 没有结果：{ $reason }。
bdds-stopped-detail = 请换一个变量序，把相关的变量排在一起。

bdds-step-tree = 真值表的 { $rows } 行各对应决策树的一片叶子。虚线表示 0，实线表示 1。
bdds-step-merge-leaves = 相同的叶子含义相同：只保留一个 0 和一个 1。
bdds-step-remove-test = 这个 `{ $variable }` 的两条边指向同一个结点，这次检验是多余的：删去它。
bdds-step-merge-twins = 这两个 `{ $variable }` 结点的虚线分支和实线分支都相同：合并它们。
bdds-step-reduced = 两条规则都用不上了：这就是化简后的 BDD，原来的 { $before } 个结点只剩 { $nodes } 个。
bdds-step-built = `{ $formula }` 的 BDD 有 { $nodes } 个结点。
bdds-step-cofactors = 把 `{ $variable }` 分别固定为 0 和 1，再用 { $connective } 连接这两个余因子，就消去了 `{ $variable }`。
bdds-step-split = 在这对结点中 `{ $variable }` 排在最前：按它分成两半，先走虚线。
bdds-step-decided = 叶子已能决定结果：{ $left } { $connective } { $right } = { $value }。
bdds-step-remembered = 这对结点之前遇到过，直接查表，不必重算。
bdds-step-new-node = 两半都算好了，而且不同：在它们上面新建一个 `{ $variable }` 结点。
bdds-step-same-branches = 两半是同一个结点，这里不需要检验 `{ $variable }`。
bdds-step-existing-node = 两半都算好了，而分支正好如此的 `{ $variable }` 结点已经存在：共用它。
bdds-step-applied = Apply 结束。结果有 { $nodes } 个结点，而且已经是化简的。
bdds-step-identical = 变量序固定后，每个函数只有一个化简的 BDD。这两个完全相同，所以 f 与 g 等价。
bdds-step-different = 当 { $assignment } 时，两条路径到达不同的叶子，所以 f 与 g 不等价。

bdds-ask-rule = 这一步做完之后，按自下而上、从左到右的顺序，接下来做什么？
bdds-ask-call = Apply 现在转到下一对结点。它在那里会做什么？
bdds-ask-return = 分出的两半都已算好。Apply 会怎样处理它们？
bdds-ask-equal = f 与 g 等价吗？
bdds-ask-size = `{ $formula }` 的 BDD 会有多少个结点（含叶子）？
bdds-answer-leaves = 合并相同的叶子
bdds-answer-remove = 删去多余的检验
bdds-answer-merge = 合并两个相同的结点
bdds-answer-none = 没有规则可用
bdds-answer-split = 按某个变量分成两半
bdds-answer-decided = 由叶子直接得出结果
bdds-answer-remembered = 查出先前的结果
bdds-answer-new = 新建一个结点
bdds-answer-same = 不建结点：两半相同
bdds-answer-existing = 共用已有的结点
bdds-answer-yes = 等价
bdds-answer-no = 不等价

term-decision-tree = 决策树
term-decision-tree-means = 依次检验每个变量的树，每种赋值对应一片叶子。
term-cofactor = 余因子
term-cofactor-means = 把某个变量固定为 0 或 1 之后剩下的函数。
