//! Which headers there are, and the macros that are not mere constants.

use crate::ir::{IntKind, Types};
use stepcheck_protocol::{DataModel, c::Error};

/// The stem of a standard or vendor's header, such as `stdio`.
pub fn header(name: &str) -> Result<&'static str, Error> {
    const C: &str = "alloca assert conio crtdbg cs50 ctype direct dirent dos errno fcntl features fenv \
        float getopt inttypes io iso646 libgen limits locale malloc math mem memory pch process \
        pthread search setjmp signal stdafx stdalign stdarg stdbool stddef stdint stdio stdlib \
        stdnoreturn string strings sys tchar termios tgmath time uchar unistd wchar wctype windows";
    const CPP: &str = "algorithm array bits/stdc++ bitset deque fstream functional iomanip \
        iostream iterator list map numeric queue set sstream stack string unordered_map \
        unordered_set utility vector";
    let lowered = name.to_lowercase();
    let find = |list: &'static str, stem: &str| list.split(' ').find(|known| *known == stem);
    // `<cstdio>` often heads a program that is otherwise plain C.
    let stem = lowered.strip_suffix(".h").or(lowered.strip_prefix('c'));
    stem.and_then(|stem| find(C, stem.split('/').next()?)).ok_or_else(|| {
        match find(CPP, lowered.trim_end_matches(".h")) {
            Some(_) => Error::Cpp { sign: format!("<{name}>") },
            None => Error::HeaderNotFound { name: name.into() },
        }
    })
}

/// A name that `<cs50.h>` declares. Without it, `get_int` and its kin are the program's own.
pub const CS50_MARK: &str = "__cs50";

/// The text of a header whose names are too common to be supplied unasked.
pub fn header_text(stem: &str) -> Option<&'static str> {
    (stem == "cs50").then_some(
        "#include <float.h>\n#include <limits.h>\n#include <stdbool.h>\n#include <stddef.h>
        typedef char *string, __cs50;",
    )
}

/// The macros of a header that stand for syntax, each as it follows `#define`.
pub fn header_macros(stem: &str) -> &'static [&'static str] {
    match stem {
        "iso646" => &[
            "and &&",
            "or ||",
            "not !",
            "not_eq !=",
            "xor ^",
            "bitand &",
            "bitor |",
            "compl ~",
            "and_eq &=",
            "or_eq |=",
            "xor_eq ^=",
        ],
        "stdalign" => &["alignas _Alignas"],
        "stdnoreturn" => &["noreturn _Noreturn"],
        _ => &[],
    }
}

/// The macros that are defined with no header, and those that can only be macros.
pub fn predefined(name: &str, model: DataModel) -> Option<String> {
    if !name.starts_with(['_', 'P', 'S']) {
        return None;
    }
    let is_wide = model == DataModel::Lp64;
    let bytes = |kind| Some((Types::new(model).int_type(kind).bits / 8).to_string());
    let text = match name {
        "__STDC__" | "__STDC_HOSTED__" | "__linux__" | "__unix__" => "1",
        "__LP64__" | "__x86_64__" if is_wide => "1",
        "__i386__" | "__ILP32__" if model == DataModel::Ilp32 => "1",
        "__STDC_VERSION__" => "201710L",
        "__GNUC__" => "12",
        "__GNUC_MINOR__" => "2",
        "__FILE__" => "\"main.c\"",
        "__DATE__" => "\"Jan  1 1970\"",
        "__TIME__" => "\"00:00:00\"",
        "__CHAR_BIT__" => "8",
        "__BYTE_ORDER__" | "__ORDER_LITTLE_ENDIAN__" => "1234",
        "__ORDER_BIG_ENDIAN__" => "4321",
        "__SIZE_TYPE__" | "__UINTPTR_TYPE__" => "unsigned long",
        "__PTRDIFF_TYPE__" | "__INTPTR_TYPE__" => "long",
        "__WCHAR_TYPE__" | "__INT32_TYPE__" => "int",
        "__UINT32_TYPE__" => "unsigned",
        "__INT64_TYPE__" => "long long",
        "__UINT64_TYPE__" => "unsigned long long",
        "__SCHAR_MAX__" => "127",
        "__LONG_LONG_MAX__" => "9223372036854775807LL",
        "__SIZEOF_LONG_LONG__" => "8",
        "_tmain" => "main",
        "__SIZEOF_POINTER__" => return Some(Types::new(model).pointer_size().to_string()),
        "__SIZEOF_SHORT__" => return bytes(IntKind::Short),
        "__SIZEOF_INT__" => return bytes(IntKind::Int),
        "__SIZEOF_LONG__" => return bytes(IntKind::Long),
        "__SHRT_MAX__" if model == DataModel::Toy8 => "127",
        "__SHRT_MAX__" => "32767",
        "__INT_MAX__" if model == DataModel::Toy8 => "127",
        "__INT_MAX__" => "2147483647",
        "__LONG_MAX__" if is_wide => "9223372036854775807L",
        "__LONG_MAX__" if model == DataModel::Toy8 => "32767L",
        "__LONG_MAX__" => "2147483647L",
        _ => return format_macro(name),
    };
    Some(text.into())
}

/// `PRId64` and its kin.
fn format_macro(name: &str) -> Option<String> {
    let kind = super::exact_width(name.strip_prefix("PRI").or(name.strip_prefix("SCN"))?);
    let (letter, width) = kind.split_at_checked(1)?;
    let length = match width {
        "8" => "hh",
        "16" => "h",
        "32" => "",
        "64" | "MAX" => "ll",
        "PTR" => "l",
        _ => return None,
    };
    "diouxX".contains(letter).then(|| format!("\"{length}{letter}\""))
}

/// A name such as `INT_LEAST8_MAX` or `PRIdFAST32`, in terms of the type that glibc chooses.
pub(super) fn exact_width(name: &str) -> String {
    let changes = [("FAST16", "PTR"), ("FAST32", "PTR"), ("FAST", ""), ("LEAST", "")];
    match changes.into_iter().find_map(|(word, exact)| Some((name.split_once(word)?, exact))) {
        Some(((before, after), exact)) => [before.trim_end_matches('_'), exact, after].concat(),
        None => name.into(),
    }
}
