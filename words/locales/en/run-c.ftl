c-error-no-code = There is no function or statement here to run.
c-error-not-text = This is not a text file. Give the source of the program, such as `main.c`, rather than what it was compiled to.
c-error-no-such-function = There is no function called `{ $name }`.
c-error-source-too-large = The program is longer than { $limit } bytes, which is the limit.
c-error-program-too-large = The program compiles to more than { $limit } operations, which is the limit.
c-error-expansion-too-large = Macros and headers expand to more than { $limit } tokens here, which is the limit.
c-error-nested-too-deeply = This is nested more than { $limit } levels deep, which is the limit.
c-error-includes-too-deep = Headers include one another more than { $limit } levels deep. Does one include itself?
c-error-object-too-large = This type is too large for the data model.
c-error-list-too-long = This has more than { $limit } parameters or members, which is the limit.
c-error-too-many-tokens = The program has more than { $limit } tokens, which is the limit.
c-error-lookalike = `{ $found }` looks like `{ $plain }`, but C does not accept it. Such characters come from slides, chats and Chinese input methods ({ $count } in this program).
c-error-odd-space = This blank is the character { $code }, not an ordinary space. Such characters come with text copied from slides and web pages ({ $count } in this program).
c-error-stray-character = `{ $found }` cannot stand outside a string or a comment.
c-error-unclosed-quote = The closing { $quote } is missing from this line.
c-error-unclosed-comment = This comment is never closed with `*/`.
c-error-bad-number = `{ $text }` is not a number that C can read.
c-error-empty-character = There must be a character between these quotes.
c-error-not-in-encoding = { $encoding } has no bytes for “{ $found }”. Choose the encoding in which the file is saved, or UTF-8.
c-error-cpp = This is C++ (`{ $sign }`), and Stepcheck reads only C. Use `printf`, `scanf` and `malloc`.
c-error-cpp-reference = A reference (`&`) is C++, and Stepcheck reads only C. Pass a pointer instead.
c-error-unsupported = Stepcheck does not model { $feature ->
    [assembly] inline assembly
    [attribute] this attribute, which changes what the program does
    [complex] complex numbers
    [computed-goto] `goto` through a pointer
    [format] this conversion in a format, such as `%2$d`, `%m` or a wide character
    [library-function] this library function
    [long-jump] `setjmp` and `longjmp`
    [packed-bit-field] a packed bit-field that crosses a word
    [qualified-generic] `_Generic` on this pointer, since it cannot tell whether its target is `const`
    [threads] threads and processes
    [variable-length-member] this use of a struct member of variable length
   *[wide-numbers] numbers wider than 64 bits
}.
c-error-not-modelled = Stepcheck does not model `{ $name }` here.
c-error-misplaced-annotation = `{ $keyword }` cannot stand here. `loop invariant` goes just before a loop, `assert` between two statements, and `requires` and `ensures` just before a function's definition.
c-error-bad-quantifier = Write a quantifier with one variable and its range, as in `\forall int k; 0 <= k < n ==> a[k] == 0`.
c-error-misplaced-quantifier = A `\forall` cannot stand here: not under a negation, before `==>`, or in a predicate. An invariant may have several only side by side, with `&&` between.
c-error-impure-formula = An invariant or a predicate only looks at the state, so it cannot assign or call a function. To compare, write `==`.
c-error-unfinished-formula = The condition is not finished: something is missing beside an operator.
c-error-annotation-with-effect = An annotation is a comment, so it must not change a variable, read input or end the program. To compare, write `==`.
c-error-contract-without-body = `{ $name }` is modelled only on a function's definition, between its parameters and its opening brace.
c-error-unknown-directive = `#{ $name }` is not a preprocessor directive.
c-error-bad-directive = What follows `#{ $name }` is not in the form that it needs.
c-error-directive-without-if = This `#{ $name }` has no `#if` before it.
c-error-unclosed-conditional = This `#if` is never closed with `#endif`.
c-error-error-directive = The program stops its own compilation: { $text }
c-error-header-not-found = There is no header `{ $name }`. Check its spelling, or paste its text here.
c-error-bad-paste = `##` makes `{ $text }` here, which is not one token.
c-error-expected = Expected `{ $token }` here, before `{ $found }`.
c-error-unexpected = `{ $found }` cannot come here.
c-error-unclosed = This `{ $bracket }` is never closed.
c-error-ends-early = The program ends in the middle of this statement. Is a `;` missing?
c-error-else-without-if = This `else` has no `if`. Look for a `;` after the condition, or for missing braces.
c-error-statement-outside-function = This statement is outside every function. Is there one closing brace too many before it?
c-error-nested-function = A function cannot be defined inside another. Is a closing brace missing before it?
c-error-outside-loop = `{ $keyword }` is not inside a loop.
c-error-outside-switch = `{ $keyword }` is not inside a `switch`.
c-error-duplicate-case = This `switch` already has this case.
c-error-unknown-name = `{ $name }` has not been declared.
c-error-unknown-type = `{ $name }` is not a type.
c-error-unknown-label = This function has no label `{ $name }`.
c-error-misspelt = `{ $name }` has not been declared. Did you mean `{ $meant }`?
c-error-bare-tag = In C this type is written `{ $keyword } { $name }`. Leaving out `{ $keyword }` is C++.
c-error-redefinition = `{ $name }` is already defined.
c-error-conflicting-types = `{ $name }` was declared or called with another type before. Put a matching declaration above its first use.
c-error-cannot-convert = `{ $from }` cannot be converted to `{ $to }`.
c-error-bad-operand = `{ $operator }` cannot be used with `{ $ty }`.
c-error-bad-operands = `{ $operator }` cannot be used with `{ $left }` and `{ $right }`.
c-error-void-value = This is `void`, so it has no value to use.
c-error-not-assignable = This cannot be assigned to. To compare, write `==`.
c-error-const-assignment = `{ $name }` is `const`, so it cannot be changed.
c-error-array-assignment = A whole array cannot be assigned. Copy its elements, or use `strcpy` for a string.
c-error-no-address = This has no address for `&` to take.
c-error-not-an-array = Only an array or a pointer can be indexed, and this is `{ $ty }`.
c-error-bad-index = An index or a length must be an integer, and this is `{ $ty }`.
c-error-not-a-function = Only a function can be called, and this is `{ $ty }`. Is a `*` missing?
c-error-argument-count = `{ $name }` is given the wrong number of arguments: { $given } instead of { $expected }.
c-error-too-few-for-format = The format has more conversions than there are arguments.
c-error-not-variadic = `va_start` needs a function with `...` among its parameters.
c-error-no-member = `{ $ty }` has no member `{ $name }`.
c-error-wrong-member-operator = This is `{ $ty }`, so write `{ $meant }` to reach its member.
c-error-incomplete-type = The size of `{ $ty }` is not known here.
c-error-not-constant = This must be a constant.
c-error-negative-length = An array's length cannot be negative.
c-error-bad-bit-field = A bit-field must be an integer, and no wider than its type.
c-error-bad-designator = The object has no such part to initialise.
c-error-static-assertion = This static assertion is false.

c-notice-unknown-function = `{ $name }` has no body, so it is taken to return an arbitrary value and do nothing else.
c-notice-misspelt-function = `{ $name }` has no body, so it does nothing. Did you mean `{ $meant }`?
c-notice-separate-arrays = Each pointer parameter is taken to be an array of its own. To check a call in which `{ $one }` and `{ $other }` overlap, write a `main` that makes it.
c-in-call = { $text } (in the call { $call } on line { $line })
c-if-separate = That assumes `{ $one }` and `{ $other }` do not overlap.
c-notice-no-main = There is no `main`, so the run starts in `{ $name }`, whose parameters are the inputs.
c-notice-scan-without-address = `scanf` needs an address. Is a `&` missing?
c-notice-missing-return = `{ $name }` can end here without returning a value, and its result is used. Is a `return` missing?
c-notice-unchecked-clause = `{ $keyword }` is neither checked nor assumed.
c-notice-long-double = This `long double` is computed with the precision of `double`, so its last digits may differ, and nothing is proved or refuted past it.

c-fault-assertion = The assertion fails.
c-fault-out-of-bounds = Index { $index } is outside an array of length { $length }.
c-fault-outside-object = This access is outside its object: { $bytes }-byte access at offset { $offset } of a { $size }-byte object.
c-fault-null-pointer = A null pointer is followed.
c-fault-use-after-free = Memory is used after it was freed.
c-fault-out-of-scope = A pointer is followed to a variable that no longer exists.
c-fault-read-only = A string literal or a `const` object is written to.
c-fault-invalid-access = A pointer is followed that points to no object.
c-fault-bad-call = This pointer does not point to a function that takes these arguments.
c-fault-division-by-zero = Division by zero.
c-fault-overflow = Signed overflow: `{ $operation }` does not fit in { $bits } bits.
c-fault-shift-count = A { $width }-bit value is shifted by { $count }.
c-fault-shift-of-negative = A negative value is shifted left.
c-fault-invalid-free = `free` is given a pointer that did not come from `malloc`.
c-fault-double-free = The same block is freed twice.
c-fault-leak = The { $bytes }-byte block allocated here is never freed.
c-fault-bad-stream = This is not an open file. `fopen` gives `NULL` if the file does not exist, and a plain run starts with no files.
c-fault-past-array = The text runs past the end of the array that it is in, into whatever comes next in the same object.
c-fault-library-argument = A library function is given an argument outside its range, such as a size past the end of an array, or a number that is not a character.
c-fault-stack-overflow = The stack overflows: the calls in progress and their variables need more than 8 MB.
c-fault-unset = `{ $name }` is used before it is given a value, so it holds whatever was left in memory.
c-fault-unset-in-text = The string is read as far as `{ $name }`, which was never set. Is its `'\0'` missing?
c-fault-unset-in-block = This call reads memory that was never given a value.
c-fault-no-result = `{ $name }` ended without returning a value, yet its result is used.
c-fault-wrong-argument = `{ $conversion }` takes `{ $wanted }`, but it is given `{ $given }`.
c-fault-bad-conversion = `scanf` has no conversion `{ $conversion }`, so it stops there and reads nothing more. Unlike `printf`, it takes no precision.
c-fault-overlap = The copy overlaps what it copies from, so its result is undefined. `memmove` allows that.
c-fault-float-too-large = This floating-point number does not fit in an integer of { $bits } bits.
c-fault-format-mismatch = The arguments do not match the format: `%d` needs an integer, and `%f` a floating-point number.

c-limit-memory = The run needs more memory than the interpreter allows.
c-limit-call-depth = Calls are nested too deeply to go on. Does the recursion ever stop?
c-limit-huge-integer = The unbounded integers have grown too large to go on.
c-limit-bytes-of-ideal-integer = The program reads the bytes of an unbounded integer, which has none.
c-limit-approximate = The run needs something that Stepcheck models only roughly, such as the full precision of `long double`.
c-limit-format = The format has a conversion that Stepcheck does not model, such as `%2$d` or a very wide field.
c-limit-file-name = This file's name depends on the folders or devices of a real machine. Use a plain name, such as `data.txt`.
