## 结论

bugs-headline-fails = { $kind ->
        [assert] 第 { $line } 行的断言可能不成立。
        [bounds] 第 { $line } 行的数组下标可能越界。
        [pointer] 第 { $line } 行可能使用无效指针。
        [div-by-zero] 第 { $line } 行可能除以零。
        [signed-overflow] 第 { $line } 行的有符号运算可能溢出。
        [shift] 第 { $line } 行的移位位数可能无效。
        [shift-of-negative] 第 { $line } 行可能左移负数。
        [free] 第 { $line } 行的 `free` 可能无效。
        [leak] 第 { $line } 行分配的内存可能泄漏。
        [limits] 第 { $line } 行可能导致栈溢出。
        [conversion] 第 { $line } 行的浮点数可能超出整数的范围。
        [uninitialised] { $fault ->
            [value] 第 { $line } 行可能在 `{ $name }` 赋值之前就使用它。
            [result] 第 { $line } 行可能用到 `{ $name }` 并未返回的结果。
            [text] 第 { $line } 行读取的字符串可能从未赋值，或者没有以 `'\0'` 结尾。
           *[other] 第 { $line } 行可能使用从未赋值的内存。
        }
        [misuse] { $fault ->
            [overlap] 第 { $line } 行复制的目标可能与来源重叠。
           *[other] 第 { $line } 行的格式与参数不符。
        }
       *[library] { $fault ->
            [stream] 第 { $line } 行可能使用没有打开的文件。
           *[other] 第 { $line } 行的库函数调用可能访问无效内存。
        }
    }
bugs-headline-fails-only-if = { $opening }{ $kind ->
        [assert] 第 { $line } 行的断言不成立。
        [bounds] 第 { $line } 行的下标会越界。
        [pointer] 第 { $line } 行会使用无效指针。
        [div-by-zero] 第 { $line } 行会除以零。
        [signed-overflow] 第 { $line } 行会溢出。
        [limits] 第 { $line } 行会导致栈溢出。
        [leak] 第 { $line } 行分配的内存会泄漏。
        [conversion] 第 { $line } 行的浮点数会超出整数的范围。
        [uninitialised] 第 { $line } 行会使用未赋值的数据。
        [library] { $fault ->
            [stream] 第 { $line } 行会使用没有打开的文件。
           *[other] 第 { $line } 行的库函数调用会访问无效内存。
        }
       *[other] 第 { $line } 行会出错。
    }
bugs-headline-exhausted = 各项检查都不会失败：每一条执行都已检查到底。
bugs-headline-induction = 无论运行多久，各项检查都不会失败：已用归纳法证明。
bugs-headline-vacuous = 没有错误，但有一条假设永远不成立。
bugs-headline-maybe-vacuous = 没有错误，但界限以内没有任何执行能通过某条假设。
bugs-headline-nothing-to-check = 这里没有可检查的性质，所以什么也没有证明。
bugs-from-unset = { $headline }起因是第 { $line } 行用到了未赋值的数据。
bugs-headline-bounded = { $bound } 次迭代以内没有错误，但这不是证明。
bugs-headline-unknown = 无法对这个程序下结论。
bugs-cut = 有些执行会在第 { $line } 行继续下去，它们没有被检查。
bugs-exhausted-at = 证明用到了比所示更大的界限：每条执行都在 { $bound } 次迭代内结束。
bugs-with-input = 输入 { $input } 时就会发生。
bugs-with-empty-input = 输入为空时就会发生。
bugs-more-findings = 另有 { $count } 条性质不成立。
bugs-checked = { $count ->
        [0] 可以加一条 `assert`，写明什么应当成立。
       *[other] 共检查了 { $count } 处：{ $kinds }。输出是否正确并不在其中，除非有 `assert` 检查它。
    }
bugs-checked-separator = 、
bugs-checked-assert = 断言
bugs-checked-bounds = 数组越界
bugs-checked-pointer = 指针
bugs-checked-div-by-zero = 除以零
bugs-checked-signed-overflow = 溢出
bugs-checked-shift = 移位
bugs-checked-shift-of-negative = 移位
bugs-checked-free = `free` 调用
bugs-checked-library = 库函数调用
bugs-checked-leak = 内存泄漏
bugs-checked-limits = 栈空间
bugs-checked-uninitialised = 未赋值的数据
bugs-show-run = 查看执行
bugs-show-proof = 查看证明
bugs-rule-out = 排除此情形
bugs-progress = 界限 { $bound }：{ $variables } 个变量，{ $clauses } 个子句，{ $conflicts } 次冲突
bugs-progress-induction = 归纳 k = { $bound }：{ $variables } 个变量，{ $clauses } 个子句，{ $conflicts } 次冲突
bugs-tally = 性质：{ $counts }
bugs-invariants = 第 { $line } 行循环的不变式：{ $invariants }
bugs-recursion-invariants = 第 { $line } 行函数的每次调用都满足：{ $invariants }
bugs-stdin = 标准输入：

bugs-stdin-longer = 这只是开头；`--input FILE` 会写出全部 { $bytes } 个字节。
bugs-inputs = 输入：
bugs-trace = 执行过程：
bugs-trace-sliced = 这次执行的输入，以及与出错有关的步骤：
bugs-trace-left-out = 与出错无关的赋值已略去。
bugs-arrays = 出错时的数组：
bugs-outside = 越界
bugs-is-input = 输入
bugs-in-round = 第 { $round } 轮
bugs-deed-sets = `{ $name } = { $value }`
bugs-deed-reads = `{ $name } = { $value }`
bugs-deed-read-fails = 读入失败。
bugs-deed-frees = `{ $name }` 被释放。
bugs-deed-rounds = ……这个循环的第 { $first } 至 { $last } 轮……
bugs-deed-gap = ……中间还有很多步……
bugs-status-fails = 不成立
bugs-status-exception = 个别情形不成立
bugs-status-holds = 成立
bugs-status-bounded = 界限内成立
bugs-status-unreachable = 不可达
bugs-status-unknown = 未知

bugs-kind-assert = 断言
bugs-kind-bounds = 数组越界
bugs-kind-pointer = 指针
bugs-kind-div-by-zero = 除以零
bugs-kind-signed-overflow = 溢出
bugs-kind-shift = 移位
bugs-kind-shift-of-negative = 左移负数
bugs-kind-free = 释放
bugs-kind-library = 库函数调用
bugs-kind-leak = 内存泄漏
bugs-kind-limits = 栈空间
bugs-kind-uninitialised = 未赋值
bugs-property = { $kind }，第 { $line } 行
bugs-note = 第 { $line } 行：{ $note }
bugs-line = { $line } 行

bugs-doubt-out-of-time = 时间用完了。可以降低界限或少选几项检查。
bugs-doubt-out-of-effort = 公式太难。可以降低界限或少选几项检查。
bugs-doubt-too-big = 展开后的程序太大。可以降低界限。
bugs-doubt-not-replayed = 公式给出的错误未能在实际执行中重现。它依赖于只作了粗略建模的内容，例如 `sqrt`、`printf` 的返回值或地址的数值。
bugs-doubt-unknown-function = 一个没有函数体的函数拿到了可写的内存。可以为它补上函数体。
bugs-doubt-host-function = 程序用到了未建模的功能，例如文件、三个以上的命令行参数、不是常量的格式串，或含有指针的参数。
bugs-doubt-long-block = 某次复制、填充或读入的字符串可能超出所跟踪的长度。可以用 `assume` 限定其长度。
bugs-doubt-address = 程序可能把指针的字节当作数来读，而地址在每次运行时都可能不同。
bugs-doubt-unknown-object = 某个指针可能指向未知的对象。

bugs-remark-unreachable-assertion = 没有任何执行能到达这条断言，所以它什么也没检查。
bugs-remark-contradictory-assumption = 没有任何执行能通过这条假设，其后的性质都只是空真。
bugs-remark-unchecked-faults = 以下检查已关闭，执行遇到这类错误会直接结束而不报告：{ $checks }。
bugs-remark-assumed-reads-succeed = 已假设每次读入都成功。
bugs-remark-assumed-ordinary-inputs = 已假设输入在 ±{ $limit } 以内，且每个单词不超过 { $line } 个字符。
bugs-remark-recursion-depth = 除了“递归会在栈用完之前停止”，其余都已用归纳法证明。递归是否停止可以用死循环工作台判断；关闭 `limits` 检查即可不考虑这一点。
bugs-remark-assumption-unmet = 界限 { $bound } 以内没有任何执行能通过这条假设，其后的性质可能只是空真。
bugs-remark-no-run-left = 各条假设合起来排除了全部执行，最后一批止于此处。所有性质都只是空真。
bugs-remark-unset-is-input = 程序调用了 `assume` 或 `nondet`，因此未赋值的变量被当作输入，不予报告。

## 选项

bugs-unwind = 界限
bugs-deepen = 自动
bugs-prove = 尝试证明
bugs-focus = 显示
bugs-all-properties = 全部性质
bugs-more-options = 检查项、假设与导出
bugs-data-model = 数据模型
bugs-checks = 检查项
bugs-assumptions = 假设
bugs-reads-succeed = 读入都成功
bugs-ordinary-inputs = 输入不取极端值
bugs-malloc-succeeds = malloc 都成功
bugs-exports = 导出
bugs-export-dimacs = DIMACS
bugs-export-smtlib = SMT-LIB
bugs-export-certificate = 证明义务
bugs-export-input = 出错的输入
bugs-export-harness = gcc 复现代码
bugs-simplify = 折叠与重写
bugs-slice = 切片

## 阶段与窗格

bugs-stage-simplify = 化简
bugs-stage-unwind = 展开
bugs-stage-rename = 重命名
bugs-stage-slice = 切片
bugs-stage-formula = 公式
bugs-stage-cnf = CNF
bugs-stage-solve = 求解
bugs-stage-counterexample = 反例
bugs-stage-induction = 归纳
bugs-pane-simplified = 化简后
bugs-pane-properties = 性质
bugs-pane-unwound = 展开后
bugs-pane-renamed = 静态单赋值
bugs-pane-sliced = 程序切片后
bugs-pane-saving = 子句数
bugs-pane-formula = 公式
bugs-pane-costs = 公式及每行的子句数
bugs-pane-clauses = CNF
bugs-pane-search = varisat 的搜索
bugs-pane-solution = 求解器给出的解
bugs-pane-inputs = 输入
bugs-pane-trace = 出错的执行
bugs-pane-base = 归纳基础
bugs-pane-step = 归纳步骤
bugs-preparing = 正在准备各个阶段…
bugs-no-stages = 无法显示各个阶段。{ $cause }
bugs-truncated = 其余部分太长，不再列出。降低界限即可看到全部。
bugs-round = 第 { $round } 轮
bugs-inlined = 内联 { $call }
bugs-folded = 已折叠
bugs-goal = { $ways ->
        [1] 并且性质被违反：
       *[other] 并且发生下列错误之一：
    }
bugs-free = 可任取
bugs-unsliced = 整个程序
bugs-with-slicing = 当前切片
bugs-clause-count = { $count } 个子句
bugs-more-clauses = 还有 { $count } 个，见 DIMACS 导出
bugs-more-properties = 还有 { $count } 条
bugs-no-clauses = 不需要任何子句。
bugs-variables = 变量
bugs-clauses = 子句
bugs-conflicts = 冲突
bugs-learnt = varisat 最先学到的短子句
bugs-nothing-learnt = 没有学到短子句。
bugs-satisfiable = 可满足
bugs-unsatisfiable = 不可满足
bugs-no-input = 不需要输入。
bugs-loop = 第 { $line } 行的循环
bugs-loop-changes = 第 { $line } 行的循环：任取 { $changed }，只要
bugs-recursion = 第 { $line } 行的函数
bugs-recursion-changes = 第 { $line } 行函数的任意一次调用：任取 { $changed }
bugs-recursion-base = 对递归函数来说，这里只看第一次调用的实参。返回结果留给归纳步骤，其中也包括不再继续递归的那些调用。
bugs-recursion-explained = 对递归函数来说，一轮就是一次调用。函数体内的递归调用不再展开：实参必须满足不变式，并假设返回结果符合不变式；函数体自己的返回结果也必须符合。
bugs-round-entry = 真实起点
bugs-round-any = 任意状态
bugs-round-assumed = 假设一轮
bugs-round-checked = 检查一轮
bugs-base = { $k ->
        [0] 第一次到达循环时，各条不变式都成立。
       *[other] 从真实起点出发，前 { $k } 轮都不出错，且进入循环时各条不变式都成立。
    }
bugs-inductive-step = 忘掉循环会改变的值，只保留不变式。{ $k ->
        [0] 再执行一轮
       *[other] 若连续 { $k } 轮都不出错，则下一轮
    }必须保持不变式且不出错，循环之后的代码也不能出错。
bugs-step-open = 从某个状态出发，归纳步骤不成立。该状态未必可达，所以这既不是错误，也不是证明。
bugs-not-proved = 未证明
bugs-unset-explained = `unset(a)` 是 `a` 中任意一个尚未赋值的元素的下标。所以 `i <= unset(a)` 的意思是：`a[i]` 之前的元素都已赋值。

## 步骤

bugs-step-simplified = 先化简程序：只留下赋值、`if`、`goto`、假设和断言。
bugs-step-loop-to-goto = 第 { $line } 行的循环变成一个判断和一条跳回它的 `goto`。
bugs-step-split = 第 { $line } 行做了好几件事，于是拆成 { $count } 条简单语句。
bugs-step-check-added = 第 { $line } 行可能出错，于是在它前面加上断言。
bugs-step-nothing-to-unwind = 没有要展开的循环，也没有要内联的调用。
bugs-step-round = 第 { $line } 行循环的第 { $round } 轮：把循环体{ $round ->
        [1] 复制出来。
       *[other] 再复制一遍。
    }
bugs-step-inline = 第 { $line } 行的调用被替换为 `{ $name }` 的函数体。
bugs-step-cut = 界限是 { $bound }，所以在第 { $line } 行还要继续的执行被截断。
bugs-step-cut-short = 为便于阅读，这里只展开到界限 { $bound }；实际搜索到了 { $checked }。
bugs-step-input = `{ $name }` 来自外部：求解器可以任意选取。
bugs-step-version = 每次赋值都产生一个新版本，所以 `{ $name }` 的值不会再变。
bugs-step-unset-index = `{ $name }` 是某个尚未赋值的元素的下标，由求解器任选。给该元素赋值后，它变为 2147483647，表示“没有”。
bugs-step-store = 第 { $line } 行可能写到几个位置，于是每个位置都得到一个带条件的新版本。
bugs-step-guard = 卫式 `{ $name }` 记录这次判断走了哪一边。
bugs-step-merge = 分支汇合：{ $count } 条合并语句按实际所走的分支选取版本。
bugs-step-assumption = 第 { $line } 行会让一些执行正常停下，于是用假设把它们排除。
bugs-step-cut-assumption = 超出界限的执行被假设排除，对它们不下任何结论。
bugs-step-assertion = 第 { $line } 行的断言现在针对各变量的最新版本。
bugs-step-nothing-to-rename = 程序没有赋值，所以无需重命名。
bugs-step-sliced = { $struck ->
        [0] 程序切片没有可删的行：每一行都可能影响该性质。
       *[other] 程序切片删去 { $total } 行中的 { $struck } 行：它们不会影响该性质。
    }
bugs-step-not-sliced = 程序切片已关闭，所以每一行都进入公式。
bugs-step-constraints = { $count ->
        [0] 没有剩下任何约束：全都被折叠或切掉了。
       *[other] 把剩下的行看作 { $count } 条约束，它们的解就是程序的执行。
    }
bugs-step-cases = 第 { $line } 行的访问变成对它可能到达的各个位置的分情况选择。
bugs-step-goal = 把性质取反，这样公式的解就是一条违反它的执行。
bugs-step-bits = 每一位成为一个变量：`{ $name }[0]` 是 `{ $name }` 的最低位。`t7` 之类的名字是运算之间的连线。
bugs-step-clauses = 每个运算成为一个电路，并写成子句：共 { $variables } 个变量、{ $clauses } 个子句。高亮的一行最多，占 { $most } 个。
bugs-step-learnt = varisat 逐位猜测。猜测导致冲突时，它就学到一个子句来排除冲突的原因。
bugs-step-searching = varisat 不报告自己的每一步，所以这里由教科书式的 CDCL 求解器来搜索。它决策输入的各个位，其余由子句推出。
bugs-step-propagated = 单元子句接连推出了 { $count } 个文字，最后一个是 `{ $literal }`。
bugs-step-satisfiable = varisat 自己另行搜索，判定可满足。解可能有很多个，这里显示的是所报告的那条执行的取值。
bugs-step-unsatisfiable = varisat 判定不可满足：任何取值都不行，所以界限内没有执行会违反该性质。
bugs-step-unsolved = varisat 没能解完这个公式。打开“折叠与重写”可以让它变小。
bugs-step-replayed = 求解器再寻找更小的输入，得到的反例交给解释器重放，它在第 { $line } 行出错。
bugs-step-guided = 这个错误需要的迭代次数太多，公式容纳不下。它是用专门构造的输入运行程序找到的，出在第 { $line } 行。
bugs-step-no-counterexample = 这条性质没有反例可看。
bugs-step-base = 展开无法覆盖所有执行，于是改用归纳法。先看归纳基础：真实的起点没有问题。
bugs-step-step-holds = 归纳步骤成立：从满足不变式的任何状态出发都不会出错，所以永远不会出错。
bugs-step-step-fails = 用已找到的不变式，归纳步骤不成立，所以结论仍只限于界限以内。

## 轮到你了

bugs-ask-round = 第 { $line } 行还可能再重复一次。展开时会怎么做？
bugs-ask-another = 再复制一遍
bugs-ask-cut = 截断执行
bugs-ask-rename = 静态单赋值的下一行是什么？
bugs-ask-slice = 程序切片会删去下面哪些行？
bugs-ask-solve = 这个公式有解吗？

## 术语

term-bound = 界限
term-bound-means = 循环体最多执行几次、函数最多递归几层；超过之后执行就被截断。
term-single-assignment = 静态单赋值
term-single-assignment-means = 每个变量只赋值一次的程序形式（SSA），这样赋值就可以当作等式来读。
term-guard = 卫式
term-guard-means = 记录某个分支是否被选中的布尔值。
term-slicing = 程序切片
term-slicing-means = 删去所有与性质无关的语句。
term-cnf = CNF
term-cnf-means = 合取范式：一组必须同时为真的子句。SAT 求解器读入的就是这种形式。
term-clause = 子句
term-clause-means = 若干个位或其否定，其中至少要有一个为真。
term-conflict = 冲突
term-conflict-means = 搜索中已有的猜测使某个子句为假的时刻。
term-counterexample = 反例
term-counterexample-means = 一条违反性质的具体执行。
term-induction = 归纳法
term-induction-means = k-归纳：若前 k 轮不出错，且任意连续 k 轮不出错就能保证下一轮不出错，则每一轮都不出错。
