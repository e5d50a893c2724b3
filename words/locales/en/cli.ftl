cli-error-unreadable = Cannot read { $path }: { $cause }
cli-error-unwritable = Cannot write { $path }: { $cause }
cli-error-too-large = { $path } is larger than the limit of { $megabytes } MB.
cli-error-wrong-encoding = { $path } is not a { $encoding } file.
cli-error-mixed-encodings = The literals of { $path } seem to be in { $other }, but the others in { $encoding }. Save all the files in one encoding, or name it with --encoding.
cli-read-as = { $path } was read as { $encoding }; --encoding names another.
cli-error-bad-option = { $option } cannot be “{ $value }”; expected { $expected }.
cli-error-out-of-time = Time ran out before there was an answer.
cli-working = Working
cli-of-time = of the time limit
cli-of-effort = of the effort limit
cli-stopped-timeout = Time ran out before the analysis was complete. A longer --timeout may settle more.
cli-stopped-effort = The analysis used up its effort before it was complete. With --timeout SECONDS it goes on for that long.
# In a program of several files, the second takes the place of the first in every message.
cli-line = { $line }
cli-line-of = { $line } of { $file }
cli-prove-verdict = { $ints ->
    [ideal] Ideal integers
   *[machine] Machine integers
}: { $verdict ->
    [holds] every assertion holds
    [fails] an assertion fails
   *[unknown] unknown
}
cli-prove-unwound = No run goes round a loop more than { $bound } times, and none fails. The checker has accepted this.
cli-prove-inductive = { $k ->
    [0] The invariants hold on every run, and rule out a failure.
   *[other] The invariants hold on every run, and with them { $k }-induction rules out a failure.
} The checker has accepted this.
cli-prove-unreached = None of the runs that were tried gets to the assertion on line { $line }.
cli-prove-flaw = { $duty } fails: { $before } leads to { $after }, where `{ $goal }` is false
cli-prove-only-hints = Your invariants were only hints to this search. `--method invariants` checks them.
