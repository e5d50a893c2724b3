course-about = 四条路线的短课，从大一的 C 语言讲到研究工具背后的思想。每一课都先请你预测，再揭晓答案。
course-glossary = 术语表
course-done = 已完成
course-missing = 找不到这节课或这道练习。
track-termination = 会结束吗？
track-termination-about = 死循环的路径、模式与证明。
track-bugs = 会出错吗？
track-bugs-about = 有界模型检测：从 C 到 SAT，再回到 C。
track-proofs = 它总是对的吗？
track-proofs-about = 抽象、精化与循环不变式。
track-strategies = 谁能获胜？
track-strategies-about = BDD、不动点、交互时序逻辑与对称约简。
lesson-predict-first = 做出预测后，课程继续。
lesson-next = 下一课：{ $title }

exercise = 练习
exercise-hint = 提示 { $number }/{ $count }
exercise-explore = 在实验台上探索
exercise-earlier = 你以前的答案（{ $count }）
exercise-restore = 改用这个答案
answer-hang = 输入
answer-fail = 输入
answer-rank = 秩函数
answer-recur = 常返集
answer-least-bound = 界限
answer-invariant = 不变式
answer-invariant-lines = 每个循环一行，按先后顺序
answer-predicates = 谓词
answer-predicates-lines = 每行一个
answer-formula = 公式
answer-winning-move = 着法
answer-life-and-death = 着法
answer-order = 顺序
answer-satisfy = 为真的变量
answer-learn = 学到的子句

mark-right = 正确。
mark-right-as-tried = 就测试所及是正确的：在试过的几百个输入上它都能结束，结果也对。但没有证明它总会结束。
mark-undecided = 引擎无法判定这个答案，所以既不算对也不算错。可以试试更简单的答案。
mark-bad-exercise = 练习本身有误，无法评判任何答案。
mark-no-answer = 还没有作答。
mark-ends-normally = 在这个输入下，程序正常结束。
mark-stops-at-fault = 在这个输入下，程序因出错而停止，并不是死循环。
mark-never-ends = 程序仍然可能永不结束。
mark-still-hangs = 输入 `{ $input }` 时，程序仍然永不结束。
mark-differs = { mark-given }应当输出 `{ $expected }`，实际输出 `{ $found }`。
mark-given = { $is_call ->
        [true] 调用 `{ $input }` 时
       *[false] 输入 `{ $input }` 时
    }
mark-returns-other = { mark-given }应当返回 `{ $expected }`，实际返回 `{ $found }`。
mark-writes-other = 调用 `{ $input }` 之后，`{ $name }` 的内容应当是 `{ $expected }`，实际是 `{ $found }`。
mark-faults = { mark-given }，程序在第 { $line } 行出错停止。
mark-aborts = { mark-given }，程序因 `abort` 或不成立的假设而提前停止。
mark-unset-variable = 第 { $line } 行声明的 `{ $name }` 还没有赋值就被使用了，结果取决于内存里原有的内容。
mark-unset-value = 第 { $line } 行留下了一个未赋值却被使用的值：`malloc` 得到的内存，或者缺少 `return` 的函数的结果。
mark-cannot-compare = 无法评判任何答案，因为 `{ $name }` 含有联合体或不构成简单链表的指针，或者太大。请改用由 `main` 构造数据并输出结果的程序。
mark-unrepaired-passes = 不能布置这道练习：程序不作任何修复就能通过。
mark-nothing-needed = 不能布置这道练习：不给任何答案，程序也能得证。如果其中有 `loop invariant` 注释，请先删去。
mark-constant-passes = 不能布置这道练习：在试过的所有情形下，你的答案都给出同一个结果，所以一个常量就能通过。
mark-input-unreadable = 程序无法读入 `{ $text }`：它在这里需要别的内容。
mark-input-too-short = 程序没能读到所需的全部内容：输入不够。
mark-not-a-number = 答案应当是一个整数。
mark-bound-too-low = 在这个界限之内看不到错误。
mark-bound-not-least = 这个界限能暴露错误，但更小的界限也能。
mark-not-equivalent = 在某种情形下，这个公式与题意不一致。
mark-told-apart = 你的公式与题意不同。保留这个模型的各种状态而改变其间的迁移，就有一个状态 s0，在那里{ $first_holds ->
        [true] 你的公式为真，而题意为假。
       *[false] 你的公式为假，而题意为真。
    }
mark-case = 能区分两者的模型
mark-not-winning = 走了这一手，就不再有必胜策略。
mark-refuted = { $reply ->
        [pass] 对方脱先即可，
       *[other] 对方应在 `{ $reply }`，
    }结果是{ $fate ->
        [Dead] 净死
        [KoForAttacker] 打劫，守方需要劫材
        [KoForDefender] 打劫，攻方需要劫材
        [Seki] 双活
       *[Alive] 净活
    }。还有更好的下法。
mark-already-settled = 这块棋的死活与下一手无关，没有要找的着法。
mark-not-an-order = 请从上到下把每个变量写一次：{ $variables }。
mark-too-many-nodes = 这个顺序得到 { $nodes } 个结点，最多允许 { $most } 个。
mark-not-set = 这不是布置的练习，或者已被改动。

progress = 我的进度
progress-hand-in = 提交
progress-about = 你的答案只保存在这个浏览器里。要提交或转到其他设备，请使用文件或链接。
progress-name = 姓名
progress-export = 保存为文件
progress-import = 导入
progress-link = 提交链接
progress-imported = 已导入 { $count } 个答案。
progress-unsaved = 浏览器的存储空间已满或被禁用，你的答案没有保存。请保留文件或提交链接。
progress-of = 提交人：{ $name }
progress-adopt = 加入我的进度

backup = 备份我的内容
backup-about = 你的草稿、答案和讲稿只保存在这个浏览器里。备份把它们全部存入一个文件。恢复备份只会添加，不会覆盖已有的内容。
backup-contents = 草稿 { $drafts } 份，答案 { $answers } 个，讲稿书签 { $bookmarks } 个。
backup-save = 保存备份
backup-restore = 恢复备份
backup-imported = 已导入：{ $contents }
backup-persistent = 浏览器已同意保留你的内容，除非你自己清除它的数据。
backup-not-persistent = 浏览器没有承诺保留你的内容。空间不足时它可能清除这些内容；Safari 在七天没有访问之后就会清除。

teacher = 布置为练习
teacher-task = 题型
teacher-title = 标题
teacher-prompt = 题目
teacher-hint = 提示 { $number }
teacher-least = 输入范围从
teacher-most = 到
teacher-nodes = 结点数上限
teacher-ints = 整数模型
teacher-ideal = 理想
teacher-machine = 机器
teacher-answer = 请给出你自己的答案。评判正确后即可得到链接。
teacher-check = 核对并生成链接
teacher-no-secret = 链接无法为答案保密：它包含整道练习，评判需要时也包含你的答案；而且用来评判的引擎本身就能解题。
task-hang = 让它死循环
task-hang-prompt = 给出一个使程序永不结束的输入。
task-fail = 让它出错
task-fail-prompt = 给出一个使程序出错的输入。
task-repair = 修复程序
task-repair-prompt = 修改程序，使它总能结束，并且仍然输出正确的结果。
task-rank = 给出秩函数
task-rank-prompt = 给出这个循环的一个秩函数。
task-recur = 给出常返集
task-recur-prompt = 给出一个可以到达的条件，使循环从此永不结束。
task-least-bound = 找出最小的界限
task-least-bound-prompt = 能暴露错误的最小的界限是多少？
task-invariant = 给出循环不变式
task-invariant-prompt = 为每个循环给出一个不变式，使它们合起来能证明所有断言。
task-predicates = 选择谓词
task-predicates-prompt = 给出一组谓词，使谓词抽象不经精化就能证明所有断言。
task-formula = 写出公式
task-formula-prompt = 写出一个与标题意思相同的公式。
task-winning-move = 找出制胜着法
task-winning-move-prompt = 为行棋方找出一手必胜的棋。
task-life-and-death = 死活题
task-life-and-death-prompt = 为行棋方找出最好的第一手：杀死带标记的棋，或把它做活。只能下在浅色的点上。
task-order = 找出变量顺序
task-order-prompt = 找出一个使 BDD 足够小的变量顺序。
task-satisfy = 给出一个模型
task-satisfy-prompt = 请使它为真。列出为真的变量，如 `p, r`；其余变量取假。
task-learn = 写出学到的子句
task-learn-prompt = CDCL 遇到了冲突。若归结到第一个 UIP 为止，它会学到哪个子句？写法如 `!p | q`。
teacher-conflict = 第几次冲突

about-title = 关于 Stepcheck
about-what = Stepcheck 是可以单步观看的模型检测。你看到的是真实的计算：命令行运行的是同样的引擎，每个结论都附有证据。一切都在这个标签页里完成。
about-methods = 方法来源
about-loops = “循环”依据 Ruan、Yan、Zhang 的路径分析方法（LoopAnalyzer，《计算机学报》，2009），是我们对它的重构，并补充了正反两方面的证明。
about-bugs = “查错”依据 Li Wuping 学位论文中基于 SAT 的 C 程序检测方法（吉林大学，2008），与 CBMC 一脉相承。
about-proofs = “证明”依据 Cousot 夫妇的抽象解释、Graf 和 Saïdi 的谓词抽象及基于插值的精化、k-归纳，以及 Dijkstra 的最弱前置条件。
about-games = “博弈”依据已发表的、先做对称约简再用交互时序逻辑（ATL）检测博弈的工作。ATL 由 Alur、Henzinger 和 Kupferman 提出，有序 BDD 由 Bryant 提出。
about-models = “模型”使用 ISPL，即 Lomuscio、Qu 和 Raimondi 的 MCMAS 的建模语言。
about-sat = “SAT”依据 Tseitin 编码，Davis、Putnam、Logemann 和 Loveland 的搜索方法，以及 GRASP 和 Chaff 求解器中的子句学习。
about-built = 基础软件
about-libraries = varisat、biodivine-lib-bdd、tree-sitter、Yew、CodeMirror、dagre 和 Fluent。字体为 Inter 和 JetBrains Mono，采用 SIL 开放字体许可证。
about-licence = Stepcheck 是自由软件，可任选 MIT 或 Apache 2.0 许可证。其代码、课程和练习由语言模型编写。
