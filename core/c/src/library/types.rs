//! The standard names of types.

use crate::ir::{IntKind, TypeId, Types};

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
        "FILE" | "__exit_list" | "__compar_fn_t" | "__tm" | "div_t" | "ldiv_t" | "lldiv_t" => {
            return Some(Typedef::Item);
        }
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
