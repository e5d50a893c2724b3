## 一次执行对程序之外的世界的要求。每一条都是“若”后面的分句。

c-exception-if = 若{ $clause }，
c-exception-long-line = 输入的某一行过长
c-exception-extreme-value = 某个输入取极端值
c-exception-failed-read = 读入失败
c-conditions-and = ，且

c-world-rand = { $times ->
    [once] 随机数 `rand()` 为 { $value }
   *[many] 随机数 `rand()` 一直取合适的值（第一次为 { $value }）
}
c-world-function = { $times ->
    [once] 没有函数体的 `{ $name }()` 返回 { $value }
   *[many] 没有函数体的 `{ $name }()` 一直返回合适的值（第一次为 { $value }）
}
c-world-file = { $choice ->
    [zero] 某个文件不存在
   *[other] { $named ->
        [yes] 所读文件的内容为 `{ $name }`
       *[no] 所读文件为空
    }
}
c-world-time = { $times ->
    [once] 时间 `time()` 为 { $value }
   *[many] 时钟一直不正常前进
}
c-world-clock = { $times ->
    [once] 时钟 `clock()` 为 { $value }
   *[many] 处理器时钟一直不正常前进
}
c-world-unwritable = 某个文件无法以写方式打开
c-world-time-zone = 处于某个特定时区
c-world-environment = { $choice ->
    [zero] 函数 `getenv` 查找的环境变量未设置
   *[other] 函数 `getenv` 查找的环境变量被设为某个特定文本
}
c-world-system = { $times ->
    [once] 函数 `system` 返回 { $value }
   *[many] 函数 `system` 一直返回合适的值（第一次为 { $value }）
}
c-world-locale = { $choice ->
    [zero] 函数 `setlocale` 成功
   *[other] 函数 `setlocale` 失败
}
c-world-seeking = 标准输入是键盘或管道，不能重新定位
c-world-literals = 编译器像 gcc 那样让相同的字符串字面量共用存储
c-world-addresses = 对象恰好位于某些特定地址
c-world-rounding = 数学函数的最后一位舍入与 Stepcheck 相同
c-world-caller = { $named ->
    [yes] 调用者传入的 `{ $name }` 比函数预期的短
   *[no] 函数参数中的指针与其预期不符
}
