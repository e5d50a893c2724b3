c-warning-assignment-as-condition = This `=` does not compare: it changes `{ $target }`, and the new value decides the test. To compare, write `==`.
c-warning-strings-compared = `{ $operator }` compares where two strings are stored, not their letters. To compare the letters, write `strcmp(a, b) { $operator } 0`.
c-warning-character-compared-with-string = Double quotes make a string, and this compares a character with its address. A character goes in single quotes, as in `'y'`.
c-warning-stray-semicolon = { $keyword ->
    [if] This `;` ends the `if`, so what follows runs whether or not the condition is true.
    [else] This `;` ends the `else`, so what follows always runs.
   *[loop] This `;` is the whole body of the `{ $keyword }` loop, so what follows is not repeated.
}
c-warning-missing-break = `{ $label }` has no `break`, so the statements of `{ $next }` run as well. If you mean that, end it with the comment `// fall through`.
c-warning-character-after-number = This `%c` gets the Enter or space that the read before it left behind, not the next letter typed. Put a space before `%c` to skip that.
c-warning-integer-division = `{ $code }` divides two integers, so its fraction is dropped before it becomes a floating-point number: `7 / 2` is 3, not 3.5.
c-warning-lost-change = This change is lost: `{ $name }` is a copy that belongs to `{ $function }`, and the caller's variable stays as it was. Pass a pointer to that variable, or return the new value.
c-warning-misspelt-label = `{ $name }:` is only a label for `goto`, so the `switch` never jumps here. Did you mean `{ $meant }:`?
c-warning-misspelt-call = `{ $name }` is taken for a function, and there is none of that name. Did you mean `{ $meant }`?

warnings-title = Warnings
warnings-line = Line { $line }
