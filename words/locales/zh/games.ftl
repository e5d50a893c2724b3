games-colour = { $side ->
        [X] 黑方
       *[O] 白方
    }
games-wins = { $moves ->
        [-1] { $side }有必胜策略。
        [0] { $side }已获胜。
       *[other] { $side }有必胜策略，{ $moves } 手内获胜。
    }
games-lives = { $side }能保住标记的棋子。
games-lives-in-region = 若只在标记的区域内落子，{ $side }能保住标记的棋子。
games-liberty-outside = 标记的棋子有气在区域之外，那里不能落子，所以提不掉。把它的气都加入区域，才能判断死活。
games-dies = { $moves ->
        [-1] { $side }能提掉标记的棋子。
        [0] { $side }已提掉标记的棋子。
       *[other] { $side }能在 { $moves } 手内提掉标记的棋子。
    }
games-neither = 双方都没有必胜策略。
games-endless-fight = 标记的棋子提不掉，但争夺可以永不结束。
games-drawn = 本局是和棋。
games-unknown = 胜负未知。
games-formula-is = { $truth ->
        [true] `{ $formula }` 在此局面为真。
        [false] `{ $formula }` 在此局面为假。
       *[unknown] `{ $formula }` 尚未判定。
    }
games-margin = 双方走最佳着法时，黑方净胜 { $least } 点。
games-margins = 黑方能保证净胜 { $least } 点，白方能把它限制在 { $most } 点。
games-stopped = { $cause ->
        [OutOfTime] 运行因超时或被停止而中断。
        [OutOfNodes] 博弈规模超出了内存上限。请改用更小的棋盘，或划定死活区域。
       *[Unsupported] 大棋盘需要用证明搜索，而它只能判定谁有必胜策略。
    }
games-beyond-reach = 这个博弈非常大，可能需要几分钟，也可能算不出结果。
games-persevere = 继续尝试
games-too-large = 棋盘太大，无法整盘求解。要判断某块棋的死活，请选其中一子：在页面里用“死活”，在命令行用 `--target`。
games-progress = { $warning }已遇到的状态数：{ $states }
games-confirmed = 两个引擎结论一致
games-best-line = 最佳着法：{ $moves }
games-states = 状态数：{ $count }
games-classes = 对称类数：{ $count }
games-legal-boards = 合法棋形数：{ $count }
games-searched = 搜索过的状态数：{ $count }

## Refusals

games-setup-bad-size = 不支持 { $width }x{ $height } 的棋盘：每边须在 1 到 { $most } 之间。
games-setup-bad-k = k 须在 1 到 { $most } 之间。
games-setup-bad-komi = 贴目必须是数字。
games-setup-row-count = 局面有 { $found } 行，而棋盘有 { $height } 行。各行之间请用“/”分隔。
games-setup-row-length = 局面第 { $row } 行有 { $found } 个点，而棋盘宽 { $width }。
games-setup-bad-stone = “{ $found }”不能出现在局面中。请使用字母 X、O，空点用“.”。
games-setup-unknown-point = 棋盘上没有“{ $name }”这个点。
games-setup-stone-counts = 这个局面不可能出现：X 有 { $x } 子，O 有 { $o } 子，但 X 先行且双方轮流落子。
games-setup-wrong-turn = 这个局面不可能轮到这一方：按子数应当轮到 { $due }。
games-setup-both-won = 这个局面不可能出现：双方都已连成一线，但一方连成后对局就结束了。
games-setup-played-on = 这个局面不可能出现：{ $winner } 获胜之后对方又落了子。
games-setup-two-wins = 这个局面不可能出现：{ $winner } 的几条连线不可能由同一手完成。
games-setup-no-liberty = 这个局面不可能出现：{ $point } 处的棋串没有气。
games-setup-no-target = { $point } 上没有可供攻防的棋子。
games-setup-illegal-move = 第 { $number } 手 { $name } 不合法：{ $why ->
        [GameOver] 对局已经结束
        [Occupied] 该点已有棋子
        [Suicide] 这是自杀
        [Ko] 不能立即提回劫
        [OutsideRegion] 该点在区域之外
       *[NoPassing] 这种棋不能停一手
    }。
games-setup-too-many-moves = 棋谱超过了 { $most } 手的上限。
games-setup-not-sgf = 这不是围棋的 SGF 棋谱：{ $detail }
games-setup-empty-sgf = 文件是空的。
games-setup-sgf-cut-short = 文件在棋谱中途就结束了：缺少右括号。
games-setup-no-such-game = 文件里只有 { $count } 局，没有第 { $number } 局。
games-illegal-game-over = 对局已经结束。
games-illegal-occupied = 该点已有棋子。
games-illegal-suicide = 禁入点：落子后棋串没有气。
games-illegal-ko = 打劫：不能立即提回。
games-illegal-outside-region = 该点在区域之外。
games-illegal-no-passing = 这种棋不能停一手。

## The board

games-board = 棋盘
games-board-keys = 棋盘 { $rows }，光标在 { $point }。方向键移动，回车落子。
games-tool = 点击的作用
games-play = 对弈
games-set-up = 摆棋
games-life = 死活
games-set-up-hint = 点击一个点，切换其上的棋子。
games-life-hint = 点击棋子，选定要判断死活的棋。点击空点，依次切换为：区域内、封住的缺口、区域外。
games-to-move = { $passes ->
        [0] 轮到{ $side }
       *[other] 轮到{ $side }；再停一手即终局
    }
games-over = 对局已经结束。
games-pass = 停一手
games-pass-move = 停一手
games-undo = 悔棋
games-clear = 清空
games-formula = 公式
games-pick = 或选用
games-opponent = 电脑执
games-nobody = 不参与
games-wait = 现在轮到电脑。想自己走这一手，请让电脑不参与。
games-thinking = 电脑正在思考……
games-gave-up = 电脑没有算出着法。请替它走一手，或者悔棋。
games-record-move = 手数
games-record-back = 后退一手
games-record-on = 前进一手
games-collection = 文件目录
games-collection-size = 文件里共有 { $count } 局棋谱或死活题，这是第 { $number } 局。可用 `--number` 另选。
games-build = 构造完整的博弈
games-hints = 显示胜负
games-hints-key = `胜3` 三手胜 · `负2` 两手负 · `和` 不分胜负 · `?` 未知
games-game = 棋种
games-mnk = k 子连线
games-go = 围棋
games-columns = 列数
games-rows = 行数
games-k = k
games-komi = 贴目
games-turn = 先手
games-open-sgf = 打开 SGF
games-save-sgf = 保存 SGF
games-engine = 引擎
games-method-auto = 自动
games-method-bdd = BDD
games-method-explicit = 显式
games-method-quotient = 商自动机上的 BDD
games-method-search = 证明搜索
games-use-symmetry = 对称约简
games-rules = 这里的规则
games-rules-mnk = X 先行。横、竖或斜向连成 k 子及以上，或棋盘下满时，对局结束。
games-rules-go = 采用数子法，终局不拿掉死子。禁止自杀，劫不能立即提回。连续两次停一手即终局；黑方净胜点数大于贴目则黑胜，小于则白胜。无限循环时双方都不算胜。公式中黑方写作 Black，白方写作 White。
games-rules-life = 只能下在浅色的点上；在区域外有气的棋串不会被提。攻方提掉带标记的棋子即获胜；守方停一手后攻方也停一手，则守方获胜。禁止自杀，劫不能立即提回。若一方有 { $threats } 个劫材时结果会改变，就判为打劫。

## Stages

games-stage-fixpoint = 不动点
games-stage-pre = 拆开 Pre
games-stage-strategy = 策略
games-stage-chains = 棋串
games-stage-orbit = 轨道
games-stage-folding = 折叠
games-stage-costs = 代价

games-bdd-of = { $set } 的 BDD
games-bdd-figures = { $states } · { $nodes } 个结点，新增 { $new }
games-key-new = 新增
games-key-shared = 共用
games-key-yes = 是
games-key-no = 否
games-key-chosen = 所选局面
games-key-missing = 未画的边通向 0
games-key-bars = 结点太多，只画每层的数量
games-leaf-in = 属于 { $set }
games-leaf-out = 不属于
games-orbit-number = 轨道的编号
games-node-asks = { $point } 是{ $side }？
games-node-below = { $one ->
       *[other] 其下有 { $count } 个状态
    }
games-patterns = 模式
games-patterns-of = { $kind ->
        [gained] 现已全部属于 { $set }
        [lost] 现已全部不属于 { $set }
       *[in] 全部属于 { $set }
    }
games-patterns-cover = 画斜线的点是无关项。覆盖的{ $kind ->
        [gained] 新增状态
        [lost] 被去掉的状态
       *[in] 状态
    }：{ $whole ->
        [true] 全部。
       *[false] { $wanted } 个中的 { $covered } 个。
    }
games-pattern-changed = ，{ $kind ->
        [lost] 本轮去掉
       *[gained] 新增
    } { $count } 个
games-pattern-line = { $count } 个 { $side } 在一条线上，{ $turn }
games-pattern-turn = { $passes ->
        [0] 轮到{ $side }，未停手
       *[other] 停后轮到{ $side }
    }
games-pattern-images = 对称的另有 { $count } 个
games-boards = 局面
games-chart = 图表
games-pre-tree = 倒推一手
games-pre-needs-some = 轮到{ $side }：有一手进入 { $target } 吗？
games-pre-needs-every = 轮到{ $side }：每一手都进入 { $target } 吗？
games-pre-target = 目标是 `{ $target }`，共 { $states }。每种着法从哪些状态进入它？
games-pre-move = `{ $subject }` 的原像：有 { $states }下在这里就进入 `{ $target }`。
games-pre-pass = 停一手的原像：有 { $states }停一手就进入 `{ $target }`。
games-pre-some = “某种走法”：轮到{ $subject }时，属于某一个原像就够了。它们的并集有 { $states }。
games-pre-every = “每个应对”：轮到{ $subject }时，每种合法着法都必须进入 `{ $target }`。这样的有 { $states }。
games-pre-all = Pre(`{ $target }`) 就是这两个集合，加上目标中已终局、不再变化的状态：共 { $states }。
games-pre-onward = { games-pre-all }{ $subject } 由它得出。
games-ask-pre = 左边轮到{ $side }的那个局面属于 Pre 吗？
games-answer-in = 属于
games-answer-out = 不属于
games-pre-why-some = 由{ $side }选择，所以有一手进入 `{ $target }` 就够了。
games-pre-why-every = { $side }可以任意走，所以每一手都必须进入 `{ $target }`。
games-boards-in = { $set } 中的一些局面
games-boards-gained = 新加入 { $set } 的一些局面
games-boards-lost = 从 { $set } 中去掉的一些局面
games-boards-none = 没有。
games-this-position = 你的局面
games-sample-over = 已终局
games-sample-turn = { $passes ->
        [0] 轮到{ $side }
       *[other] 停后轮到{ $side }
    }
games-why-some = 轮到{ $side }，走 `{ $moves }` 就会{ $way ->
        [into] 进入
       *[out] 离开
    } { $before }。
games-why-every = 轮到{ $side }，无论怎么走都会{ $way ->
        [into] 进入
       *[out] 离开
    } { $before }。
games-position-joins = { $sentence }你的局面就在这一轮加入。
games-position-leaves = { $sentence }你的局面就在这一轮被去掉。
games-explicit-sets = 显式引擎用每个状态一个比特来表示这个集合。
games-use-bdds = 改用 BDD
games-no-rounds = 这个博弈没有被完整保存，因此没有不动点迭代可看。证明搜索的结果见“策略”。
games-ask-join = 下面哪些局面会加入 { $set }？
games-ask-leave = 下面哪些局面会从 { $set } 中去掉？

games-line = 最佳着法
games-line-moves = 着法序列
games-moves-of = { $side }每种着法的结果
games-worth = { $kind ->
        [win] { $moves ->
            [none] 胜
           *[other] { $moves } 手胜
        }
        [lose] { $moves ->
            [none] 负
           *[other] { $moves } 手负
        }
        [neither] 不分胜负
       *[unknown] 未知
    }
games-worth-short = { $kind ->
        [win] 胜{ $count }
        [lose] 负{ $count }
        [neither] 和
       *[unknown] ?
    }
games-line-start = 单步观看双方的最佳着法，或者自己在棋盘上落子。{ $ending }
games-line-move = { $side }：`{ $choice }`{ $role ->
        [winning] ，这是最快的胜法。
        [losing] ，尽量拖延。
        [holding] ，这样不会输。
       *[plain] 。
    }{ $ending }
games-line-over = { $winner ->
        [none] 和棋。
       *[other] { $winner }获胜。
    }
games-line-scored = 终局，黑方净胜 { $margin } 点：{ $winner ->
        [none] 和棋。
       *[other] { $winner }获胜。
    }
games-line-cycle = 这正是 { $length } 手之前的状态：循环可以永远持续，所以谁也赢不了。
games-line-settled = 到这里，胜负已无法改变。
games-ask-move = 对{ $side }来说，哪一手不比别的差？

games-union-find = 并查集：箭头指向根，根保存计数
games-chain = 棋串
games-pseudo = 伪气
games-liberties = 气
games-chains-still = 每个棋串是一棵树，树根记录它的伪气。落一子，就能单步观看棋串如何变化。
games-chains-before = 在 `{ $point }` 落子之前。每个根记录伪气：一个空点与棋串的几颗子相邻，就算几次。
games-chains-put = `{ $point }` 上的棋子先自成一串，计数为 { $count }。与它相邻的每颗子使所在棋串的计数减 1。
games-chains-merged = 它与以 `{ $root }` 为根的棋串相连，于是合并，计数直接相加：{ $one } + { $other } = { $sum }。
games-chains-captured = `{ $stones }` 的计数为 0，于是提子。每个空出的点给相邻的每颗子加回 1。
games-ask-pseudo = 下一步之后，`{ $point }` 所在的棋串有多少伪气？

games-orbit = 轨道，以及每个像的 Zobrist 哈希
games-symmetry-identity = 原样
games-symmetry-quarter-turn = 旋转 90°
games-symmetry-half-turn = 旋转 180°
games-symmetry-three-quarter-turn = 旋转 270°
games-symmetry-mirror = 左右翻转
games-symmetry-flip = 上下翻转
games-symmetry-diagonal = 沿 ╲ 翻转
games-symmetry-anti-diagonal = 沿 ╱ 翻转
games-orbit-start = 局面的 Zobrist 哈希 `{ $hash }` 是每颗棋子对应随机数的异或。每种对称变换也各保存一个哈希。
games-orbit-new = 棋盘{ $symmetry }得到一个新的像，哈希为 `{ $hash }`。它的胜负与原局面完全相同。
games-orbit-same = 棋盘{ $symmetry }与{ $twin }的结果一样，所以哈希也一样。
games-orbit-least = { $size ->
        [1] 轨道里只有这一个局面，它就是自己的代表元。
       *[other] 轨道里有 { $size } 个局面。哈希最小的 `{ $hash }` 是代表元，只需保存它。
    }
games-ask-image = 棋盘{ $symmetry }之后的样子，前面出现过吗？
games-answer-new = 没有，是新的
games-answer-seen = 出现过

games-game-graph = 博弈图的最初几手
games-fold-start = 不用对称性时，最初这几手共有 { $count } 个状态，其中一些只是另一些的旋转或翻转。
games-fold-none = 这里没有可合并的状态：这 { $count } 个状态中，没有哪个是另一个的旋转或翻转。
games-fold-merge = 琥珀色的局面{ $symmetry }就是加框的局面，于是二者合并，还剩 { $left } 个状态。
games-fold-done = 商自动机：{ $count } 个状态折叠成了 { $classes } 个，胜负不变。
games-ask-twin = `{ $rows }` 会并入哪个局面？

games-costs = 状态数、内存与时间（在本浏览器中实测）
games-costs-caption = 用四种方法求解 { $width }×{ $height } 的空棋盘。对称约简成倍减少状态；BDD 则得益于棋盘的规则结构。
games-cost-plain = 显式
games-cost-reduced = + 对称约简
games-cost-bdd = BDD
games-cost-quotient = 商上的 BDD
games-cost-none = 太大
games-measure-states = 状态数
games-measure-memory = 内存（kB）
games-measure-time = 时间（ms）

term-preimage = 原像
term-preimage-means = 一个集合在某种着法下的原像，是走这一手就进入该集合的所有状态。
term-dont-care = 无关项
term-dont-care-means = 放什么都可以的点。一个模式代表其余各点与它相同的所有可达状态，正如 BDD 的一个结点可供许多局面共用。
term-komi = 贴目
term-komi-means = 为补偿后行而给白方的点数。黑方净胜点数超过它才算胜。
term-margin = 净胜
term-margin-means = 黑方的子空总数减去白方的。一方的子空是它的棋子，加上只与它相连的空点。
term-pseudo-liberties = 伪气
term-pseudo-liberties-means = 把棋串中每颗子相邻的空点数加起来，同一个点可能算多次。当且仅当棋串没有气时，它等于 0。
term-union-find = 并查集
term-union-find-means = 用树保存互不相交的集合。根相同即属于同一集合；把一个根指向另一个根就完成合并。
term-orbit = 轨道
term-orbit-means = 一个局面经旋转和翻转得到的所有局面。它们的胜负都相同。
term-zobrist-hash = Zobrist 哈希
term-zobrist-hash-means = 每颗棋子按位置取一个固定的随机数，再全部异或。每走一手只需几次异或即可更新。
term-quotient = 商自动机
term-quotient-means = 把每个轨道合并为一个状态之后的博弈图。
term-proof-search = 证明搜索
term-proof-search-means = 只考察证明所需的那部分博弈：胜方的一手好棋，以及对方的所有应手。
