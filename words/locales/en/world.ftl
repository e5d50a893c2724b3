## What a run needs of the world outside the program. Each is a clause that follows "if".

c-exception-if = If { $clause },
c-exception-long-line = a line of input is overlong
c-exception-extreme-value = an input is extreme
c-exception-failed-read = a read fails
c-conditions-and = {" and "}

c-world-rand = { $times ->
    [once] `rand()` gives { $value }
   *[many] `rand()` keeps giving suitable values (first { $value })
}
c-world-function = { $times ->
    [once] `{ $name }()`, which has no body, returns { $value }
   *[many] `{ $name }()`, which has no body, keeps returning suitable values (first { $value })
}
c-world-file = { $choice ->
    [zero] a file does not exist
   *[other] { $named ->
        [yes] the file that is read holds `{ $name }`
       *[no] the file that is read is empty
    }
}
c-world-time = { $times ->
    [once] `time()` gives { $value }
   *[many] the clock never moves on as it should
}
c-world-clock = { $times ->
    [once] `clock()` gives { $value }
   *[many] the processor's clock never moves on as it should
}
c-world-unwritable = a file cannot be opened for writing
c-world-time-zone = the time zone is a suitable one
c-world-environment = { $choice ->
    [zero] the variable that `getenv` looks for is not set
   *[other] the variable that `getenv` looks for is set to a suitable text
}
c-world-system = { $times ->
    [once] `system` returns { $value }
   *[many] `system` keeps returning suitable values (first { $value })
}
c-world-locale = { $choice ->
    [zero] `setlocale` succeeds
   *[other] `setlocale` fails
}
c-world-seeking = standard input is a keyboard or a pipe, which cannot seek
c-world-literals = the compiler shares the storage of equal string literals as gcc does
c-world-addresses = objects happen to lie at suitable addresses
c-world-rounding = the `<math.h>` functions round their last digit as Stepcheck's do
c-world-caller = { $named ->
    [yes] the caller's `{ $name }` is shorter than the function expects
   *[no] the pointers in the function's arguments are not what it expects
}
