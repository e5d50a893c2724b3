cli-error-unreadable = 无法读取 { $path }：{ $cause }
cli-error-unwritable = 无法写入 { $path }：{ $cause }
cli-error-too-large = { $path } 超过了 { $megabytes } MB 的上限。
cli-error-bad-option = { $option } 不能是“{ $value }”，应为 { $expected }。
cli-error-out-of-time = 时间已到，还没有得出结果。
cli-working = 正在分析
