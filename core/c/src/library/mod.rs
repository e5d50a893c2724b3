//! The standard library: its headers, types and constants, and the C text of its functions.
//!
//! Nothing here is parsed until a program uses it. The C files are split at blank lines into
//! items, each of which defines one name.

use crate::ir::{IntKind, TypeId, Types};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;
use stepcheck_protocol::DataModel;
use stepcheck_protocol::c::{Error, Feature};

const SOURCES: [&str; 6] = [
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

static CONSTANTS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let definitions = include_str!("constants.h").lines();
    definitions.filter_map(|line| line.strip_prefix("#define ")?.split_once(' ')).collect()
});

fn defined_name(item: &str) -> Option<&str> {
    let line = item.lines().find(|line| !line.starts_with("//"))?;
    let end =
        if line.starts_with("typedef") { line.rfind(';') } else { line.find(['(', '[', '=', ';']) };
    line[..end?].trim_end().rsplit([' ', '*']).next()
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
    CONSTANTS.get(name).copied()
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
        "__WCHAR_TYPE__" => "int",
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
        "size_t" | "uintptr_t" | "__CPROVER_size_t" => TypeId::SIZE,
        "ssize_t" | "ptrdiff_t" | "intptr_t" | "time_t" | "clock_t" | "off_t" => TypeId::LONG,
        "wchar_t" | "errno_t" => TypeId::INT,
        "uint" | "wint_t" => TypeId::of(IntKind::Unsigned),
        "va_list" | "__builtin_va_list" => TypeId::CHAR_POINTER,
        "max_align_t" => TypeId::LONG_DOUBLE,
        "FILE" | "__tm" | "div_t" | "ldiv_t" => return Some(Typedef::Item),
        _ => {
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

pub fn check_header(name: &str) -> Result<(), Error> {
    const C: &str = "alloca assert conio ctype direct errno fcntl fenv float inttypes io iso646 \
        limits locale malloc math memory process pthread setjmp signal stdafx stdalign stdarg \
        stdbool stddef stdint stdio stdlib stdnoreturn string strings tchar time unistd wchar \
        wctype windows";
    const CPP: &str = "algorithm array bits/stdc++ bitset deque fstream functional iomanip \
        iostream iterator list map numeric queue set sstream stack string unordered_map \
        unordered_set utility vector";
    let lowered = name.to_lowercase();
    let is_listed = |list: &str, stem: &str| list.split_whitespace().any(|known| known == stem);
    // `<cstdio>` often heads a program that is otherwise plain C.
    let stem = lowered.strip_suffix(".h").or(lowered.strip_prefix('c'));
    if stem.is_some_and(|stem| is_listed(C, stem) || stem.starts_with("sys/")) {
        Ok(())
    } else if is_listed(CPP, lowered.trim_end_matches(".h")) {
        Err(Error::Cpp { sign: format!("<{name}>") })
    } else {
        Err(Error::HeaderNotFound { name: name.into() })
    }
}
