//! What the library's functions promise, beyond what can be read off their instructions.
//!
//! A function that is not listed promises nothing: its loops must be proved like the user's.

/// What is known of a function that has a loop in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contract {
    pub result: Promise,
    /// It may write through a pointer that an earlier call was given.
    pub keeps_pointers: bool,
}

/// Each has the arguments of the function that it is named after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    /// A count of bytes that lie within the text.
    Strlen,
    /// Null, or a place further on in the text.
    Strchr,
    /// Null, or one of the finitely many tokens of the last text given.
    Strtok,
    /// Null, unless some input was used up.
    Gets,
    Fgets,
    /// Anything, and it may use up some input.
    RestOfLine,
    /// Zero, unless some input was used up.
    Fread,
    /// Negative, unless some input was used up. The stream is the last argument.
    Getline,
    /// It writes only to the stream that is its last argument.
    Fwrite,
}

/// `Some` if every call ends or faults, given that the functions which it calls back do.
pub fn contract(name: &str) -> Option<Contract> {
    // Each round moves on through an object, and objects are finite.
    const WALKS_MEMORY: &str = "atof atoi atol atoll getenv itoa memchr memcmp qsort setlocale \
        stpcpy strcasecmp strcat strcat_s strcmp strcoll strcpy strcpy_s strcspn strdup strftime \
        strlwr strncasecmp strncat strncmp strncpy strndup strnlen strrev strsep strspn strtod \
        strtof strtok_r strtol strtold strtoll strtoul strtoull strupr wcslen";
    // Each round brings a number nearer to a limit.
    const COUNTS: &str = "ctime frexp gmtime ilogb localtime logb mktime";
    let is_in = |list: &str| list.split(' ').any(|listed| listed == name);
    let result = match name {
        "strlen" => Promise::Strlen,
        "strchr" | "strrchr" | "strstr" | "strcasestr" | "strpbrk" => Promise::Strchr,
        "strtok" => Promise::Strtok,
        "gets" | "gets_s" => Promise::Gets,
        "fgets" => Promise::Fgets,
        "__rest_of_line" => Promise::RestOfLine,
        "fread" => Promise::Fread,
        "getline" | "getdelim" => Promise::Getline,
        "fwrite" => Promise::Fwrite,
        _ if is_in(WALKS_MEMORY) || is_in(COUNTS) => Promise::Nothing,
        _ => return None,
    };
    Some(Contract { result, keeps_pointers: result == Promise::Strtok })
}

/// What a function does with the text that one of its arguments points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextUse {
    /// Up to its terminator.
    Reads,
    /// Up to its terminator, or as many bytes as that other argument says.
    ReadsAtMost(usize),
    /// It leaves a string there.
    Writes,
    /// It leaves a string there, or nothing at all.
    MayWrite,
    /// It writes as many bytes as that other argument says.
    Fills(usize),
    /// A format, for the arguments that follow.
    Prints,
    Scans,
    NoText,
}

/// By argument, from the first.
pub fn text_uses(name: &str) -> &'static [TextUse] {
    use TextUse::*;
    match name {
        "strcpy" | "strcat" | "stpcpy" => &[Writes, Reads],
        "strcpy_s" | "strcat_s" => &[Writes, NoText, Reads],
        "strncpy" => &[Fills(2), ReadsAtMost(2)],
        "strncat" => &[Writes, ReadsAtMost(2)],
        "strncmp" | "strncasecmp" => &[ReadsAtMost(2), ReadsAtMost(2)],
        "strnlen" | "strndup" => &[ReadsAtMost(1)],
        "strcmp" | "strcasecmp" | "strcoll" | "strstr" | "strcasestr" | "strspn" | "strcspn"
        | "strpbrk" | "strtok" | "strtok_r" | "fopen" | "freopen" | "rename" => &[Reads, Reads],
        "strlen" | "strchr" | "strrchr" | "strdup" | "strrev" | "strlwr" | "strupr" | "atoi"
        | "atol" | "atoll" | "atof" | "strtol" | "strtoll" | "strtoul" | "strtoull" | "strtod"
        | "strtof" | "fputs" | "remove" | "system" | "getenv" | "perror" => &[Reads],
        "gets" | "gets_s" | "fgets" | "strftime" | "vsnprintf" => &[MayWrite],
        "itoa" => &[NoText, Writes],
        "printf" => &[Prints],
        "fprintf" => &[NoText, Prints],
        "sprintf" => &[Writes, Prints],
        "snprintf" => &[MayWrite, NoText, Prints],
        "vsprintf" => &[Writes],
        "scanf" => &[Scans],
        "fscanf" => &[NoText, Scans],
        "sscanf" => &[Reads, Scans],
        _ => &[],
    }
}

/// Functions of the real library that we lack, and that do more than return a value even when they
/// are given no pointer.
pub fn has_hidden_effects(name: &str) -> bool {
    const NAMES: &str = "alarm chdir clearenv close dup dup2 execl execlp execv execvp fcloseall \
        feclearexcept flushall getwchar kill killpg lseek nice pause putenv quick_exit read sbrk \
        setenv sigaction sigsuspend tcflush tzset unlink unsetenv vfork wait wscanf write";
    NAMES.split(' ').any(|listed| listed == name.trim_start_matches('_'))
}
