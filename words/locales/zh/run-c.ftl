c-error-no-code = 这里没有可以运行的函数或语句。
c-error-not-text = 这不是文本文件。请提供程序的源代码（如 `main.c`），而不是编译出来的文件。
c-error-no-such-function = 没有名为 `{ $name }` 的函数。
c-error-source-too-large = 程序超过了 { $limit } 字节的上限。
c-error-program-too-large = 程序编译后超过了 { $limit } 个操作的上限。
c-error-expansion-too-large = 宏和头文件在这里展开后超过了 { $limit } 个记号的上限。
c-error-nested-too-deeply = 这里的嵌套超过了 { $limit } 层的上限。
c-error-includes-too-deep = 头文件的嵌套包含超过了 { $limit } 层。是不是有头文件包含了自己？
c-error-object-too-large = 这个类型对当前的数据模型来说太大了。
c-error-list-too-long = 这里的参数或成员超过了 { $limit } 个的上限。
c-error-too-many-tokens = 程序超过了 { $limit } 个记号的上限。
c-error-lookalike = `{ $found }` 看起来像 `{ $plain }`，但 C 语言不认识它。这类字符通常来自幻灯片、聊天软件或中文输入法（本程序中共 { $count } 处）。
c-error-odd-space = 这个空白是字符 { $code }，不是普通空格。这类字符通常来自幻灯片或网页（本程序中共 { $count } 处）。
c-error-stray-character = `{ $found }` 只能出现在字符串或注释里。
c-error-unclosed-quote = 这一行缺少结尾的 { $quote }。
c-error-unclosed-comment = 这段注释没有用 `*/` 结束。
c-error-bad-number = `{ $text }` 不是合法的数字。
c-error-empty-character = 单引号之间必须有一个字符。
c-error-not-in-encoding = { $encoding } 编码中没有“{ $found }”。请选择文件保存时所用的编码，或 UTF-8。
c-error-cpp = 这是 C++（`{ $sign }`），而 Stepcheck 只支持 C 语言。请改用 `printf`、`scanf` 和 `malloc`。
c-error-cpp-reference = 引用（`&`）是 C++ 的写法，而 Stepcheck 只支持 C 语言。请改用指针。
c-error-unsupported = Stepcheck 不支持：{ $feature ->
    [assembly] 内联汇编
    [attribute] 这个会改变程序行为的属性
    [complex] 复数
    [computed-goto] 通过指针跳转的 `goto`
    [format] 格式串中的这种转换，如 `%2$d`、`%m` 或宽字符
    [library-function] 这个库函数
    [long-jump] `setjmp` 和 `longjmp`
    [packed-bit-field] 跨字的紧凑位域
    [qualified-generic] 对这个指针使用 `_Generic`（无法判断它所指的对象是否为 `const`）
    [threads] 线程和进程
    [variable-length-member] 变长结构体成员的这种用法
   *[wide-numbers] 超过 64 位的数
}。
c-error-not-modelled = Stepcheck 不支持此处的 `{ $name }`。
c-error-misplaced-annotation = `{ $keyword }` 不能写在这里。`loop invariant` 要紧挨在循环之前，`assert` 写在两条语句之间，`requires` 和 `ensures` 要紧挨在函数定义之前。
c-error-bad-quantifier = 量词只带一个变量，并写明它的范围，例如 `\forall int k; 0 <= k < n ==> a[k] == 0`。
c-error-misplaced-quantifier = `\forall` 不能写在这里：它不能出现在否定之下、`==>` 之前或谓词之中。一个不变式里若有多个量词，只能用 `&&` 并列。
c-error-impure-formula = 不变式和谓词只查看状态，不能赋值，也不能调用函数。比较相等请写 `==`。
c-error-unfinished-formula = 条件没有写完：运算符旁边缺少内容。
c-error-annotation-with-effect = 标注只是注释，不能修改变量、读取输入或结束程序。比较相等请写 `==`。
c-error-contract-without-body = `{ $name }` 只能写在函数定义中，位于参数表和左花括号之间。
c-error-unknown-directive = `#{ $name }` 不是预处理指令。
c-error-bad-directive = `#{ $name }` 后面的内容格式不对。
c-error-directive-without-if = 这个 `#{ $name }` 前面没有对应的 `#if`。
c-error-unclosed-conditional = 这个 `#if` 缺少对应的 `#endif`。
c-error-error-directive = 程序用 `#error` 中止了编译：{ $text }
c-error-header-not-found = 找不到头文件 `{ $name }`。请检查拼写，或把它的内容粘贴到这里。
c-error-bad-paste = `##` 在这里拼出了 `{ $text }`，它不是一个合法的记号。
c-error-expected = 这里缺少 `{ $token }`（在 `{ $found }` 之前）。
c-error-unexpected = 这里不应该出现 `{ $found }`。
c-error-unclosed = 这个 `{ $bracket }` 没有闭合。
c-error-ends-early = 程序在这条语句中途就结束了。是不是少了 `;`？
c-error-else-without-if = 这个 `else` 没有对应的 `if`。请检查条件后面是否多了 `;`，或者是否少了大括号。
c-error-statement-outside-function = 这条语句不在任何函数里。它前面是不是多了一个右大括号？
c-error-nested-function = 不能在函数里面定义函数。它前面是不是少了一个右大括号？
c-error-outside-loop = `{ $keyword }` 不在循环里。
c-error-outside-switch = `{ $keyword }` 不在 `switch` 里。
c-error-duplicate-case = 这个 `switch` 里已经有同样的分支了。
c-error-unknown-name = `{ $name }` 还没有声明。
c-error-unknown-type = `{ $name }` 不是类型名。
c-error-unknown-label = 这个函数里没有标号 `{ $name }`。
c-error-misspelt = `{ $name }` 还没有声明。你是想写 `{ $meant }` 吗？
c-error-bare-tag = 在 C 语言里，这个类型要写成 `{ $keyword } { $name }`。省略 `{ $keyword }` 是 C++ 的写法。
c-error-redefinition = `{ $name }` 重复定义了。
c-error-conflicting-types = `{ $name }` 之前的声明或调用与这里的类型不一致。请在第一次使用之前写上一致的声明。
c-error-cannot-convert = `{ $from }` 不能转换成 `{ $to }`。
c-error-bad-operand = `{ $operator }` 不能用于 `{ $ty }` 类型。
c-error-bad-operands = `{ $operator }` 不能用于 `{ $left }` 和 `{ $right }` 类型。
c-error-void-value = 这个表达式是 `void` 类型，没有值可用。
c-error-not-assignable = 不能给它赋值。如果是想比较，请写 `==`。
c-error-const-assignment = `{ $name }` 是 `const`，不能修改。
c-error-array-assignment = 数组不能整体赋值。请逐个复制元素；字符串可以用 `strcpy`。
c-error-no-address = 不能用 `&` 取它的地址。
c-error-not-an-array = 只有数组和指针才能用下标，而它是 `{ $ty }` 类型。
c-error-bad-index = 下标和数组长度必须是整数，而它是 `{ $ty }` 类型。
c-error-not-a-function = 只有函数才能调用，而它是 `{ $ty }` 类型。是不是少了 `*`？
c-error-argument-count = `{ $name }` 需要 { $expected } 个参数，这里给了 { $given } 个。
c-error-too-few-for-format = 格式串里的转换说明比参数多。
c-error-not-variadic = `va_start` 只能用在带 `...` 参数的函数里。
c-error-no-member = `{ $ty }` 没有成员 `{ $name }`。
c-error-wrong-member-operator = 它是 `{ $ty }` 类型，访问成员要用 `{ $meant }`。
c-error-incomplete-type = 在这里还不知道 `{ $ty }` 的大小。
c-error-not-constant = 这里必须是常量。
c-error-negative-length = 数组长度不能是负数。
c-error-bad-bit-field = 位域必须是整数类型，宽度也不能超过该类型。
c-error-bad-designator = 这个对象里没有可以这样初始化的部分。
c-error-static-assertion = 这个静态断言不成立。

c-notice-unknown-function = `{ $name }` 没有函数体，因此视为只返回一个任意值，不做别的事。
c-notice-misspelt-function = `{ $name }` 没有函数体，不会做任何事。你是想写 `{ $meant }` 吗？
c-notice-separate-arrays = 每个指针参数都被当作一个独立的数组。要检查 `{ $one }` 与 `{ $other }` 重叠的调用，请写一个这样调用的 `main`。
c-in-call = { $text }（在第 { $line } 行的调用 { $call } 中）
c-if-separate = 前提是 `{ $one }` 与 `{ $other }` 不重叠。
c-notice-no-main = 程序没有 `main`，因此从 `{ $name }` 开始运行，它的参数就是输入。
c-notice-scan-without-address = `scanf` 需要的是地址。是不是少了 `&`？
c-notice-missing-return = `{ $name }` 可能在这里结束却没有返回值，而它的结果又被用到了。是不是少了 `return`？
c-notice-unchecked-clause = `{ $keyword }` 既不会被检查，也不会被当作假设。
c-notice-long-double = 这里的 `long double` 按 `double` 的精度计算，末尾几位可能不同；经过这里之后的执行不作证明，也不作反驳。

c-fault-assertion = 断言不成立。
c-fault-out-of-bounds = 数组越界：下标是 { $index }，而数组长度是 { $length }。
c-fault-outside-object = 访问越界：对象只有 { $size } 字节，却在偏移 { $offset } 处访问 { $bytes } 字节。
c-fault-null-pointer = 对空指针解引用。
c-fault-use-after-free = 使用了已经释放的内存。
c-fault-out-of-scope = 指针指向的变量已经不存在了。
c-fault-read-only = 修改了字符串字面量或 `const` 对象。
c-fault-invalid-access = 这个指针没有指向任何对象。
c-fault-bad-call = 这个指针没有指向能接受这些参数的函数。
c-fault-division-by-zero = 除数为零。
c-fault-overflow = 有符号整数溢出：`{ $operation }` 的结果超出了 { $bits } 位的范围。
c-fault-shift-count = 把 { $width } 位的值移动了 { $count } 位。
c-fault-shift-of-negative = 对负数做了左移。
c-fault-invalid-free = 传给 `free` 的指针不是 `malloc` 返回的。
c-fault-double-free = 同一块内存释放了两次。
c-fault-leak = 这里分配的 { $bytes } 字节内存始终没有释放。
c-fault-bad-stream = 这不是已打开的文件。文件不存在时 `fopen` 返回 `NULL`，而普通运行开始时没有任何文件。
c-fault-past-array = 字符串越过了所在数组的末尾，进入了同一对象中紧随其后的部分。
c-fault-library-argument = 库函数的参数超出了允许的范围，例如长度超过了数组末尾，或者数值不是字符。
c-fault-stack-overflow = 栈溢出：进行中的调用及其变量需要的空间超过 8 MB。
c-fault-unset = `{ $name }` 还没有赋值就被使用，它的内容只是内存里残留的数据。
c-fault-unset-in-text = 字符串一直读到了从未赋值的 `{ $name }`。是不是少了 `'\0'`？
c-fault-unset-in-block = 这次调用读取了从未赋值的内存。
c-fault-no-result = `{ $name }` 没有返回值就结束了，它的结果却被使用。
c-fault-wrong-argument = `{ $conversion }` 需要 `{ $wanted }`，传入的却是 `{ $given }`。
c-fault-bad-conversion = `scanf` 不认识 `{ $conversion }`，读到这里就停下了。与 `printf` 不同，它不能指定精度。
c-fault-overlap = 复制的目标与来源重叠，结果未定义。可以改用 `memmove`。
c-fault-float-too-large = 这个浮点数超出了 { $bits } 位整数的范围。
c-fault-format-mismatch = 参数与格式串不匹配：`%d` 需要整数，`%f` 需要浮点数。

c-limit-memory = 运行所需的内存超过了解释器的上限。
c-limit-call-depth = 函数调用嵌套太深，无法继续。递归是不是停不下来？
c-limit-huge-integer = 无界整数已经大到无法继续计算。
c-limit-bytes-of-ideal-integer = 程序读取了无界整数的字节，而无界整数没有字节表示。
c-limit-approximate = 这次执行用到了 Stepcheck 只能近似建模的内容，例如 `long double` 的完整精度。
c-limit-format = 格式串中有 Stepcheck 不支持的转换，例如 `%2$d` 或过宽的域。
c-limit-file-name = 这个文件名的含义取决于真实机器上的目录或设备。请使用 `data.txt` 这样的普通名字。
