link-error-not-a-link = This is not a Stepcheck link.
link-error-truncated = This link was cut short or altered on its way here. Ask for it again, and copy all of it.
link-error-newer = This link is in format { $version }, from a newer Stepcheck. Reload the page, or open the link where it was made.
link-error-too-large = This link holds more than the limit of { $megabytes } MB.
link-error-malformed = The contents of this link or file cannot be read: { $detail }
