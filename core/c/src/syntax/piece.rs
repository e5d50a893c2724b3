//! One piece of a skeleton, and what its declaration specifiers say.

use crate::preprocess::Token;
use std::rc::Rc;

/// One line of what the parser reads.
pub struct Piece<'a> {
    pub spelling: &'a str,
    /// The tokens that it stands for: several for adjacent strings or a type.
    pub tokens: &'a [Token],
    pub specifiers: Option<Rc<Specifiers>>,
}

#[derive(Clone, Debug, Default)]
pub struct Specifiers {
    /// Such as `unsigned` and `long`, or one typedef name. Empty for an implicit `int`.
    pub words: Vec<Rc<str>>,
    pub storage: Storage,
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_packed: bool,
    /// From `_Alignas` or the `aligned` attribute; else 0.
    pub align: u64,
    /// `typeof (e)` reaches the parser as `enum { x = (e) }`.
    pub is_typeof: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Automatic,
    Static,
    Extern,
    Typedef,
}

pub(super) fn is_type_word(word: &str) -> bool {
    matches!(
        word,
        "void"
            | "char"
            | "short"
            | "int"
            | "long"
            | "float"
            | "double"
            | "signed"
            | "unsigned"
            | "_Bool"
            | "__signed__"
            | "__signed"
            | "__auto_type"
            | "__int64"
            | "__int128"
            | "_Complex"
            | "__complex__"
            | "_Float128"
            | "__float128"
    )
}

/// Words that may also stand within a declarator.
pub(super) fn is_qualifier(word: &str) -> bool {
    matches!(
        word,
        "const"
            | "__const"
            | "__const__"
            | "volatile"
            | "__volatile"
            | "__volatile__"
            | "restrict"
            | "__restrict"
            | "__restrict__"
            | "_Atomic"
            | "__cdecl"
            | "__stdcall"
            | "__fastcall"
            | "__attribute__"
            | "__attribute"
            | "__declspec"
            | "_Alignas"
            | "__extension__"
    )
}

pub fn is_specifier_keyword(word: &str) -> bool {
    is_type_word(word)
        || is_qualifier(word)
        || matches!(
            word,
            "struct"
                | "union"
                | "enum"
                | "typedef"
                | "static"
                | "extern"
                | "auto"
                | "register"
                | "inline"
                | "__inline"
                | "__inline__"
                | "__forceinline"
                | "_Noreturn"
                | "_Thread_local"
                | "__thread"
                | "typeof"
                | "__typeof"
                | "__typeof__"
        )
}
