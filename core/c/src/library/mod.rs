//! The standard library: its headers, types and constants, and the C text of its functions.
//!
//! Nothing here is parsed until a program uses it. The C files are split at blank lines into
//! items, each of which defines one name.

use crate::ir::{IntKind, TypeId, Types};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use stepcheck_protocol::DataModel;
use stepcheck_protocol::c::{Error, Feature};

const SOURCES: [&str; 7] = [
    include_str!("builtins.c"),
    include_str!("ctype.c"),
    include_str!("math.c"),
    include_str!("stdio.c"),
    include_str!("stdlib.c"),
    include_str!("string.c"),
    include_str!("time.c"),
];

static ITEMS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let items = SOURCES.iter().flat_map(|source| source.split("\n\n"));
    items.filter_map(|item| Some((defined_name(item)?, item))).collect()
});

struct Constant {
    text: &'static str,
    headers: &'static str,
}

static CONSTANT_TABLE: LazyLock<FxHashMap<&str, Constant>> = LazyLock::new(|| {
    let sections = include_str!("constants.h").split("//<").filter_map(|text| text.split_once('>'));
    let constants = sections.flat_map(|(headers, lines)| {
        let definitions = lines.lines().filter_map(|line| line.strip_prefix("#define "));
        definitions.filter_map(move |definition| {
            let (name, text) = definition.split_once(' ')?;
            Some((name, Constant { text, headers }))
        })
    });
    constants.collect()
});

fn defined_name(item: &str) -> Option<&str> {
    let line = item.lines().find(|line| !line.starts_with("//"))?;
    let end =
        if line.starts_with("typedef") { line.rfind(';') } else { line.find(['(', '[', '=', ';']) };
    line[..end?].trim_end().rsplit([' ', '*']).next()
}

/// The standard name of a function that a vendor or glibc's headers call something else.
pub fn standard_name(name: &str) -> &str {
    match name.strip_prefix("__builtin_").or(name.strip_prefix("__isoc99_")).unwrap_or(name) {
        "sprintf_s" | "_snprintf" => "snprintf",
        "printf_s" => "printf",
        "fprintf_s" => "fprintf",
        "putchar_unlocked" | "putch" | "_putch" => "putchar",
        "getchar_unlocked" | "getch" | "_getch" | "getche" | "_getche" => "getchar",
        "strtok_s" => "strtok_r",
        "stricmp" | "_stricmp" | "strcmpi" => "strcasecmp",
        "strnicmp" | "_strnicmp" => "strncasecmp",
        "index" => "strchr",
        "rindex" => "strrchr",
        "bcmp" => "memcmp",
        name @ ("_itoa" | "_strrev" | "_strlwr" | "_strupr" | "_strdup" | "_alloca") => &name[1..],
        name => name,
    }
}

/// The C text that defines a function, variable or struct type.
pub fn item(name: &str) -> Option<&'static str> {
    ITEMS.get(name).copied()
}

pub fn function_names<'a>() -> impl Iterator<Item = &'a str> {
    ITEMS.keys().map(|name| &**name).chain(["assert", "sqrt", "pow", "fabs"])
}

/// The C expression that a standard macro such as `EOF` stands for.
pub fn constant(name: &str) -> Option<&'static str> {
    CONSTANT_TABLE.get(name).map(|constant| constant.text)
}

/// As [`constant`], if one of the `included` headers defines it.
pub fn included_constant(name: &str, included: &[&str]) -> Option<&'static str> {
    let Constant { text, headers } = CONSTANT_TABLE.get(name)?;
    headers.split(' ').any(|header| included.contains(&header)).then_some(text)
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
    let (letter, width) =
        name.strip_prefix("PRI").or(name.strip_prefix("SCN"))?.split_at_checked(1)?;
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

enum Typedef {
    Is(TypeId),
    Sized {
        bits: u8,
        is_unsigned: bool,
    },
    /// Defined in C.
    Item,
}

fn typedef(name: &str) -> Option<Typedef> {
    Some(Typedef::Is(match name {
        "bool" | "__CPROVER_bool" => TypeId::of(IntKind::Bool),
        "size_t" | "rsize_t" | "uintptr_t" | "ulong" | "u_long" | "__CPROVER_size_t" => {
            TypeId::SIZE
        }
        "ssize_t" | "ptrdiff_t" | "intptr_t" | "time_t" | "clock_t" | "off_t" | "fpos_t" => {
            TypeId::LONG
        }
        "wchar_t" | "errno_t" | "pid_t" | "BOOL" => TypeId::INT,
        "u_char" | "BYTE" => TypeId::of(IntKind::UnsignedChar),
        "ushort" | "u_short" | "char16_t" | "WORD" => TypeId::of(IntKind::UnsignedShort),
        "TCHAR" | "_TCHAR" => TypeId::CHAR,
        "float_t" | "_Float32" => TypeId::FLOAT,
        "double_t" | "_Float64" | "_Float32x" => TypeId::DOUBLE,
        "uint" | "u_int" | "wint_t" | "char32_t" | "UINT" | "DWORD" => {
            TypeId::of(IntKind::Unsigned)
        }
        "va_list" | "__builtin_va_list" => TypeId::CHAR_POINTER,
        "max_align_t" | "_Float64x" => TypeId::LONG_DOUBLE,
        "FILE" | "__tm" | "div_t" | "ldiv_t" | "lldiv_t" => return Some(Typedef::Item),
        _ => {
            // glibc's fast types of 16 and 32 bits are as wide as it can make them.
            if name.ends_with("int_fast16_t") || name.ends_with("int_fast32_t") {
                let is_unsigned = name.starts_with('u');
                return Some(Typedef::Is(if is_unsigned { TypeId::SIZE } else { TypeId::LONG }));
            }
            let signed = name.strip_suffix("_t")?.trim_start_matches("u_").trim_start_matches('u');
            let width = signed
                .strip_prefix("int")?
                .trim_start_matches("_least")
                .trim_start_matches("_fast");
            let bits = if width == "max" {
                64
            } else {
                width.parse().ok().filter(|bits| [8, 16, 32, 64].contains(bits))?
            };
            return Some(Typedef::Sized { bits, is_unsigned: name.starts_with('u') });
        }
    }))
}

pub fn is_type(name: &str) -> bool {
    typedef(name).is_some()
}

/// A standard typedef of a built-in type.
pub fn simple_type(name: &str, types: &Types) -> Option<TypeId> {
    use IntKind::*;
    match typedef(name)? {
        Typedef::Is(ty) => Some(ty),
        Typedef::Item => None,
        Typedef::Sized { bits, is_unsigned } => {
            let kinds = [SignedChar, Short, Int, Long, LongLong];
            let signed = kinds.into_iter().find(|&kind| types.int_type(kind).bits >= bits)?;
            Some(TypeId(signed as u32 + u32::from(is_unsigned)))
        }
    }
}

/// What an undeclared `nondet_SUFFIX()` returns.
pub fn nondet_type(suffix: &str) -> TypeId {
    use IntKind::*;
    TypeId::of(match suffix {
        "float" => return TypeId::FLOAT,
        "double" => return TypeId::DOUBLE,
        "pointer" | "pchar" => return TypeId::VOID_POINTER,
        "bool" | "_Bool" => Bool,
        "char" => Char,
        "uchar" | "u8" | "unsigned_char" => UnsignedChar,
        "short" => Short,
        "ushort" | "u16" | "unsigned_short" => UnsignedShort,
        "uint" | "u32" | "unsigned" | "unsigned_int" => Unsigned,
        "long" => Long,
        "ulong" | "size_t" | "unsigned_long" => UnsignedLong,
        "longlong" => LongLong,
        "ulonglong" => UnsignedLongLong,
        _ => Int,
    })
}

/// Functions that it would be wrong to treat as merely returning an arbitrary value.
pub fn unsupported_function(name: &str) -> Option<Feature> {
    match name.trim_start_matches('_') {
        "setjmp" | "longjmp" | "sigsetjmp" | "siglongjmp" => Some(Feature::LongJump),
        "atexit" | "signal" | "raise" | "fesetround" => Some(Feature::LibraryFunction),
        "pthread_create" | "thrd_create" | "fork" => Some(Feature::Threads),
        _ if name.starts_with("__CPROVER_") || name.starts_with("__builtin_") => {
            Some(Feature::VerifierExtension)
        }
        _ => None,
    }
}

/// The stem of a standard or vendor's header, such as `stdio`.
pub fn header(name: &str) -> Result<&'static str, Error> {
    const C: &str = "alloca assert conio crtdbg ctype direct dirent dos errno fcntl features fenv \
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
