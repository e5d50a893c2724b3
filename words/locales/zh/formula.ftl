formula-error-empty = 请输入一个公式。
formula-error-stray-character = 公式中不能出现“{ $found }”。
formula-error-unfinished = 公式还没有写完。
formula-error-expected-formula = 这里应当是一个公式，而不是“{ $found }”。
formula-error-expected-name = 这里应当是一个名字，而不是“{ $found }”。
formula-error-expected-operator = “{ $found }”之前已经是完整的公式。是漏了 and 之类的运算符，还是多了括号？
formula-error-missing = 这之后缺少“{ $expected }”。
formula-error-too-deep = 公式的嵌套超过了 { $limit } 层。
formula-error-too-long = 公式的组成部分超过了 { $limit } 个。
formula-error-coalition-needs-tense = 联盟之后只能紧跟 X、F、G、U 中的一个，例如 <<A>> F goal。其余时序算子前要各加一个量词。
formula-error-unknown-atom = 没有名为“{ $name }”的命题。最接近的有：{ $known }。
formula-error-bad-atom = 无法理解“{ $atom }”。请这样写：{ $example }
formula-error-unknown-agent = 没有名为“{ $name }”的智能体或群体。最接近的有：{ $known }。
formula-error-needs-one-agent = K 和 O 只接受一个智能体。群体请用 GK、DK 或 GCK。
formula-error-no-knowledge = 双方都能看到整个棋盘，所以这里不提供知识算子。
formula-error-no-path-formulas = 这里的每个 X、F、G、U 都要有自己的量词：A、E 或一个联盟。
formula-error-no-dynamic-logic = 不支持 LDL 和 CDL 公式。可以使用 CTL、ATL、LTL 和 CTL*。

formula-reading-constant = { $value ->
        [true] 真
       *[false] 假
    }
formula-reading-atom = “{ $name }”成立
formula-reading-not-atom = “{ $name }”不成立
formula-reading-not = 并非{ $what }
formula-reading-and = { $left }且{ $right }
formula-reading-or = { $left }或{ $right }
formula-reading-xor = 要么{ $left }，要么{ $right }
formula-reading-implies = 若{ $left }，则{ $right }
formula-reading-iff = { $left }当且仅当{ $right }
formula-reading-next = 下一步{ $what }
formula-reading-eventually = 终将有{ $what }
formula-reading-always = 始终有{ $what }
formula-reading-until = 一直有{ $left }，直到终于{ $right }
formula-reading-some-path = 在某条运行上，{ $what }
formula-reading-every-path = 在每条运行上，{ $what }
formula-reading-can-force = { $who } 有办法保证{ $what }
formula-reading-knows = { $who } 知道{ $what }
formula-reading-everybody-knows = { $who } 中人人都知道{ $what }
formula-reading-distributed-knowledge = { $who } 汇总各自所见就能知道{ $what }
formula-reading-common-knowledge = { $what }是 { $who } 的公共知识
formula-reading-obliged = 只要 { $who } 行为正确，就有{ $what }

fixpoint-stop-out-of-time = 时间已用完
fixpoint-stop-out-of-nodes = BDD 超出了内存上限
fixpoint-stop-unsupported = 该公式超出了此引擎的能力
