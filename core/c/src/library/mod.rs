//! The standard library: its headers, types and constants, and the C text of its functions.
//!
//! Nothing here is parsed until a program uses it. `build.rs` indexes the C files by name.

mod contracts;
mod headers;
mod types;

pub use contracts::{Contract, Promise, TextUse, contract, has_hidden_effects, text_uses};
pub use headers::{CS50_MARK, header, header_macros, header_text, predefined};
pub use types::{is_type, nondet_type, simple_type};

use crate::ir::MathFn;
use headers::exact_width;
use stepcheck_protocol::c::{Error, Feature};
use strum::VariantNames;

// `ITEMS`, each with its text, and `CONSTANTS`, each with its text and its headers.
include!(concat!(env!("OUT_DIR"), "/index.rs"));

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    Some(table[table.binary_search_by_key(&name, |entry| entry.0).ok()?].1)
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
        "signbitf" | "__signbit" | "__signbitf" => "signbit",
        "isnanf" | "__isnan" | "__isnanf" => "isnan",
        "isinff" | "isinf_sign" | "__isinf" | "__isinff" => "isinf",
        "finite" | "__finite" | "__finitef" => "isfinite",
        "__fpclassify" | "__fpclassifyf" => "fpclassify",
        name @ ("_itoa" | "_strrev" | "_strlwr" | "_strupr" | "_strdup" | "_alloca") => &name[1..],
        name => name,
    }
}

/// The C text that defines a function, variable or struct type.
pub fn item(name: &str) -> Option<String> {
    // One that is an expression is wrapped in a function, so that a pointer can point to it.
    Some(match name.parse().map(MathFn::takes_two) {
        Ok(false) => format!("double {name}(double x) {{ return {name}(x); }}"),
        Ok(true) => format!("double {name}(double x, double y) {{ return {name}(x, y); }}"),
        Err(_) => find(ITEMS, name)?.into(),
    })
}

pub fn function_names<'a>() -> impl Iterator<Item = &'a str> {
    ITEMS.iter().map(|item| item.0).chain(MathFn::VARIANTS.iter().copied()).chain(["assert"])
}

/// The C expression that a standard macro such as `EOF` stands for.
pub fn constant(name: &str) -> Option<&'static str> {
    find(CONSTANTS, &exact_width(name)).map(|(text, _)| text)
}

/// As [`constant`], if one of the `included` headers defines it.
pub fn included_constant(name: &str, included: &[&str]) -> Option<&'static str> {
    let (text, headers) = find(CONSTANTS, name)?;
    headers.split(' ').any(|header| included.contains(&header)).then_some(text)
}

/// Functions that it would be wrong to treat as merely returning an arbitrary value.
pub fn unsupported_function(name: &str) -> Option<Error> {
    let feature = match name.trim_start_matches('_') {
        "setjmp" | "longjmp" | "sigsetjmp" | "siglongjmp" => Feature::LongJump,
        "signal" | "raise" | "fesetround" => Feature::LibraryFunction,
        "pthread_create" | "thrd_create" | "fork" => Feature::Threads,
        _ if name.starts_with("__CPROVER_") || name.starts_with("__builtin_") => {
            return Some(Error::NotModelled { name: name.into() });
        }
        _ => return None,
    };
    Some(Error::Unsupported { feature })
}
