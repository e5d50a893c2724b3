cli-error-unreadable = Cannot read { $path }: { $cause }
cli-error-unwritable = Cannot write { $path }: { $cause }
cli-error-too-large = { $path } is larger than the limit of { $megabytes } MB.
cli-error-bad-option = { $option } cannot be “{ $value }”; expected { $expected }.
cli-error-out-of-time = Time ran out before there was an answer.
cli-working = Working
