fixpoint-states = { $one ->
        [true] 1 个状态
       *[false] { $count } 个状态
    }
fixpoint-figures = 状态：{ $states } · 结点：{ $nodes }
fixpoint-direct = 一步即可，不需要不动点
fixpoint-least = 最小不动点：集合不断扩大，直到不再变化
fixpoint-greatest = 最大不动点：集合不断缩小，直到不再变化
fixpoint-tree = 公式的语法树
fixpoint-chart = 每轮的状态数与结点数
fixpoint-chart-states = 状态
fixpoint-chart-nodes = BDD 结点
fixpoint-bdd = BDD
fixpoint-slice = 显示 { $shown } / { $total } 个结点。{ $explorable ->
        [true] 点击结点可往下看。
       *[false] {""}
    }
fixpoint-root = 回到顶部
fixpoint-profile = 每层结点数
fixpoint-order = 变量序
fixpoint-order-hint = 变量序，最上层的在前。拖动即可调整。
fixpoint-move-up = 上移 { $name }

fixpoint-step-direct = `{ $formula }` 在 { $states }中成立。
fixpoint-step-knows = `{ $formula }` 在 { $states }中成立：在所有与之无法区分的状态里，`{ $operand }` 都为真。
fixpoint-step-paths = `{ $formula }` 在 { $states }中成立，这是在模型与 tableau 的乘积中搜索公平环得到的。
fixpoint-step-next = `{ $formula }` 在 { $states }中成立：{ $mover ->
        [some] 存在一步进入
        [every] 无论怎样走，下一步都进入
       *[coalition] { $who }能迫使下一步进入
    } `{ $operand }`。
fixpoint-step-goal = 从目标出发：{ $now } 是 `{ $operand }` 已经成立的 { $states }。
fixpoint-step-safe = 从全部候选出发：{ $now } 是 `{ $operand }` 此刻成立的 { $states }。
fixpoint-step-everybody = { $now } 是人人都知道 `{ $operand }` 的 { $states }。
fixpoint-step-gain = { $now } 新增 { $changed }：从那里，{ $mover ->
        [some] 存在一步进入
        [every] 无论怎样走都进入
       *[coalition] { $who }能迫使下一步进入
    } { $before }。
fixpoint-step-lose = { $now } 去掉 { $changed }：从那里，{ $mover ->
        [some] 没有哪一步能留在
        [every] 不是每一步都留在
       *[coalition] { $who }无法保证下一步留在
    } { $before } 中。
fixpoint-step-fair-gain = { $now } 新增 { $changed }：从那里永远避开 { $before } 的运行都不公平。
fixpoint-step-fair-lose = { $now } 去掉 { $changed }：从那里无法在 { $before } 内再次满足某个公平性条件。
fixpoint-step-doubt = { $now } 去掉 { $changed }：在那里有人不知道当前状态属于 { $before }。
fixpoint-step-stable = { $now } = { $before }：不再变化，这就是不动点，共 { $states }。
fixpoint-step-true = { $sentence }初始状态在其中，公式成立。
fixpoint-step-false = { $sentence }有初始状态不在其中，公式不成立。

term-fixpoint = 不动点
term-fixpoint-means = 再迭代一轮也不会改变的集合。迭代一直进行到出现不动点为止。
term-least-fixpoint = 最小不动点
term-least-fixpoint-means = 满足方程的最小集合。它由小到大求得，每个成员都有一个有限步的理由，适合表达“终将”。
term-greatest-fixpoint = 最大不动点
term-greatest-fixpoint-means = 满足方程的最大集合。它由大到小求得，不断去掉留不住的状态，适合表达“永远”。
term-bdd = BDD
term-bdd-means = 二元决策图。从顶端出发，变量为真走实线，为假走虚线；最终到达 1 就表示“属于该集合”。
term-pre = Pre
term-pre-means = 向回退一步：Pre(Z) 是能迫使下一个状态进入 Z 的那些状态。
term-variable-order = 变量序
term-variable-order-means = BDD 的每条路径检验变量的先后次序。同一个集合，次序不同，BDD 可能很小，也可能极大。
