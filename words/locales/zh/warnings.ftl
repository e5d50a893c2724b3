c-warning-assignment-as-condition = 这个 `=` 不是比较，而是给 `{ $target }` 赋值，再用新值决定条件的真假。要比较，请写 `==`。
c-warning-strings-compared = `{ $operator }` 比较的是两个字符串的地址，而不是内容。要比较内容，请写 `strcmp(a, b) { $operator } 0`。
c-warning-character-compared-with-string = 双引号表示字符串，这里是拿一个字符和字符串的地址比较。字符要用单引号，例如 `'y'`。
c-warning-stray-semicolon = { $keyword ->
    [if] 这个 `;` 结束了 `if`，所以无论条件是否成立，后面的语句都会执行。
    [else] 这个 `;` 结束了 `else`，所以后面的语句总会执行。
   *[loop] 这个 `;` 就是 `{ $keyword }` 的整个循环体，所以后面的语句不会重复执行。
}
c-warning-missing-break = `{ $label }` 没有 `break`，所以 `{ $next }` 的语句也会接着执行。如果是有意的，请在末尾加上注释 `// fall through`。
c-warning-character-after-number = 这个 `%c` 读到的是上一次读入留下的回车或空格，而不是接下来输入的字符。在 `%c` 前加一个空格就能跳过它。
c-warning-integer-division = `{ $code }` 是两个整数相除，小数部分在转换成浮点数之前就被舍去了：`7 / 2` 等于 3，而不是 3.5。
c-warning-lost-change = 这次修改不会保留：形参 `{ $name }` 只是 `{ $function }` 自己的副本，调用者的变量不会改变。请传入指向那个变量的指针，或者返回新值。
c-warning-misspelt-label = `{ $name }:` 只是供 `goto` 使用的标号，`switch` 永远不会跳到这里。是不是想写 `{ $meant }:`？
c-warning-misspelt-call = `{ $name }` 被当成了函数，但并没有这个函数。是不是想写 `{ $meant }`？

warnings-title = 警告
warnings-line = 第 { $line } 行
