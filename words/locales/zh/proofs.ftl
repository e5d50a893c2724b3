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
proofs-obstacle-alarm = 抽象状态允许断言失败，却没找到真正失败的运行。抽象可能丢掉了证明所需的信息。
proofs-obstacle-climbs = 不用加宽，{ $steps } 步之后抽象值仍在增长。
proofs-obstacle-spurious = 这些谓词还不够：它们允许一条通向失败的路径，而任何运行都不会走这条路径。
proofs-obstacle-keeps-refining = 精化 { $refinements } 次之后仍有伪反例。每个新谓词只能多排除一条路径，永远排除不完。
proofs-obstacle-not-k-inductive = k 一直取到 { $k }，归纳步都不成立：它可以从任何运行都到不了的状态出发。仅凭断言，信息不够。
proofs-obstacle-unreadable = 有一个不变式无法解析。
proofs-obstacle-false-on-a-run = 这个不变式在一次真实的运行中不成立。
proofs-obstacle-true-but-not-inductive = 这个不变式在每次运行中都成立，但不是归纳的：它允许某个状态，从那里再执行一轮就不再成立。请加强它，排除这个状态。
proofs-obstacle-not-inductive = 这个不变式不是归纳的：它允许某个状态，从那里再执行一轮就不再成立。它是否在每次运行中都成立，尚无结论。
proofs-obstacle-too-weak = 这个不变式是归纳的，但太弱：它允许某个状态，从那里出发断言会失败。
