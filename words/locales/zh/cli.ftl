cli-error-unreadable = 无法读取 { $path }：{ $cause }
cli-error-unwritable = 无法写入 { $path }：{ $cause }
cli-error-too-large = { $path } 超过了 { $megabytes } MB 的上限。
cli-error-wrong-encoding = { $path } 不是 { $encoding } 编码的文件。
cli-error-mixed-encodings = { $path } 中的字面量似乎是 { $other } 编码，而其余的是 { $encoding } 编码。请用同一种编码保存所有文件，或用 --encoding 指定编码。
cli-read-as = 已按 { $encoding } 编码读取 { $path }；可用 --encoding 指定其他编码。
cli-error-bad-option = { $option } 不能是“{ $value }”，应为 { $expected }。
cli-error-out-of-time = 时间已到，还没有得出结果。
cli-working = 正在分析
cli-of-time = 的时限已用
cli-of-effort = 的工作量已用
cli-stopped-timeout = 分析尚未完成，时间已到。加长 --timeout 也许能得出更多结论。
cli-stopped-effort = 分析尚未完成，工作量已用尽。用 --timeout SECONDS 可以让它继续运行指定的秒数。
# In a program of several files, the second takes the place of the first in every message.
cli-line = 第 { $line } 行
cli-line-of = { $file } 第 { $line } 行
cli-prove-verdict = { $ints ->
    [ideal] 理想整数
   *[machine] 机器整数
}：{ $verdict ->
    [holds] 所有断言都成立
    [fails] 有断言不成立
   *[unknown] 未知
}
cli-prove-unwound = 任何执行中，循环都不超过 { $bound } 轮，且没有断言失败。检查器已确认。
cli-prove-inductive = { $k ->
    [0] 这些不变式在所有执行中都成立，并且排除了断言失败。
   *[other] 这些不变式在所有执行中都成立，借助它们，{ $k }-归纳排除了断言失败。
}检查器已确认。
cli-prove-unreached = 试过的执行都没有到达第 { $line } 行的断言。
cli-prove-flaw = { $duty }不成立：从 { $before } 走到 { $after }，此时 `{ $goal }` 为假
cli-prove-only-hints = 你写的不变式在这次搜索中只作提示。用 `--method invariants` 可以检查它们。
