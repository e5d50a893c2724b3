link-error-not-a-link = This is not a Stepcheck link.
link-error-not-a-hand-in = { $is_exercise ->
        [true] This is the link to an exercise, and holds no answer.
       *[false] This is a link to a bench or a lecture, and holds no answer.
    } What is needed is the hand-in link or the file from under “Hand it in”.
link-error-not-an-exercise = This is neither a link from “Set as exercise” nor the address of one of Stepcheck’s own exercises.
link-error-truncated = This link was cut short or altered on its way here. Ask for it again, and copy all of it.
link-error-newer = This link is in format { $version }, from a newer Stepcheck. Reload the page, or open the link where it was made.
link-error-too-large = This link holds more than the limit of { $megabytes } MB.
link-error-malformed = The contents of this link or file cannot be read: { $detail }
