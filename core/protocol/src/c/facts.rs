//! What the front end and the interpreter have to say.

use crate::Fact;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

/// Why a text is not a program that Stepcheck can take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Error {
    NoCode,
    NotText,
    NoSuchFunction {
        name: String,
    },

    SourceTooLarge {
        limit: usize,
    },
    ProgramTooLarge {
        limit: usize,
    },
    ExpansionTooLarge {
        limit: usize,
    },
    NestedTooDeeply {
        limit: usize,
    },
    IncludesTooDeep {
        limit: usize,
    },
    ObjectTooLarge,
    ListTooLong {
        limit: usize,
    },
    TooManyTokens {
        limit: usize,
    },

    Lookalike {
        found: String,
        plain: String,
        count: usize,
    },
    OddSpace {
        code: String,
        count: usize,
    },
    StrayCharacter {
        found: String,
    },
    UnclosedQuote {
        quote: String,
    },
    UnclosedComment,
    BadNumber {
        text: String,
    },
    EmptyCharacter,
    NotInEncoding {
        found: String,
        encoding: String,
    },
    Cpp {
        sign: String,
    },
    CppReference,
    Unsupported {
        feature: Feature,
    },
    NotModelled {
        name: String,
    },
    ContractWithoutBody {
        name: String,
    },

    /// An annotation that is not where its kind belongs.
    MisplacedAnnotation {
        keyword: String,
    },
    /// A `\forall` that is not of the form `\forall int k; lo <= k < hi ==> …`.
    BadQuantifier,
    /// One under a negation, within another, or in a predicate.
    MisplacedQuantifier,
    /// An invariant or a predicate that assigns or calls.
    ImpureFormula,
    /// One that lacks an operand.
    UnfinishedFormula,
    /// An `assert`, `requires` or `ensures` in a comment that changes something.
    AnnotationWithEffect,

    UnknownDirective {
        name: String,
    },
    BadDirective {
        name: String,
    },
    DirectiveWithoutIf {
        name: String,
    },
    UnclosedConditional,
    ErrorDirective {
        text: String,
    },
    HeaderNotFound {
        name: String,
    },
    BadPaste {
        text: String,
    },

    Expected {
        token: String,
        found: String,
    },
    Unexpected {
        found: String,
    },
    Unclosed {
        bracket: String,
    },
    EndsEarly,
    ElseWithoutIf,
    StatementOutsideFunction,
    NestedFunction,
    OutsideLoop {
        keyword: String,
    },
    OutsideSwitch {
        keyword: String,
    },
    DuplicateCase,

    UnknownName {
        name: String,
    },
    UnknownType {
        name: String,
    },
    UnknownLabel {
        name: String,
    },
    Misspelt {
        name: String,
        meant: String,
    },
    BareTag {
        keyword: String,
        name: String,
    },
    Redefinition {
        name: String,
    },
    ConflictingTypes {
        name: String,
    },

    CannotConvert {
        from: String,
        to: String,
    },
    BadOperand {
        operator: String,
        ty: String,
    },
    BadOperands {
        operator: String,
        left: String,
        right: String,
    },
    VoidValue,
    NotAssignable,
    ConstAssignment {
        name: String,
    },
    ArrayAssignment,
    NoAddress,
    NotAnArray {
        ty: String,
    },
    BadIndex {
        ty: String,
    },
    NotAFunction {
        ty: String,
    },
    ArgumentCount {
        name: String,
        expected: usize,
        given: usize,
    },
    TooFewForFormat,
    NotVariadic,
    NoMember {
        ty: String,
        name: String,
    },
    WrongMemberOperator {
        meant: String,
        ty: String,
    },
    IncompleteType {
        ty: String,
    },
    NotConstant,
    NegativeLength,
    BadBitField,
    BadDesignator,
    StaticAssertion,
}

/// C that Stepcheck does not model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    Assembly,
    Attribute,
    Complex,
    ComputedGoto,
    Format,
    LibraryFunction,
    LongJump,
    PackedBitField,
    QualifiedGeneric,
    Threads,
    VariableLengthMember,
    WideNumbers,
}

/// Something accepted that the user should know about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Notice {
    Warning(super::Warning),
    UnknownFunction {
        name: String,
    },
    MisspeltFunction {
        name: String,
        meant: String,
    },
    NoMain {
        name: String,
    },
    /// Two pointer parameters of the starting function that a caller could make overlap.
    SeparateArrays {
        one: String,
        other: String,
    },
    ScanWithoutAddress,
    MissingReturn {
        name: String,
    },
    LongDouble,
    /// A clause of an annotation that is not about assertions, such as `assigns`.
    UncheckedClause {
        keyword: String,
    },
}

/// What went wrong in a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Fault {
    Assertion,
    OutOfBounds { index: i64, length: i64 },
    OutsideObject { offset: i64, bytes: u64, size: u64 },
    NullPointer,
    UseAfterFree,
    OutOfScope,
    ReadOnly,
    InvalidAccess,
    BadCall,
    DivisionByZero,
    Overflow { operation: String, bits: u8 },
    ShiftCount { count: i64, width: i64 },
    ShiftOfNegative,
    InvalidFree,
    DoubleFree,
    Leak { bytes: u64 },
    BadStream,
    FormatMismatch,
    PastArray,
    LibraryArgument,
    StackOverflow,
    Unset { name: String },
    UnsetInText { name: String },
    UnsetInBlock,
    NoResult { name: String },
    WrongArgument { conversion: String, wanted: String, given: String },
    BadConversion { conversion: String },
    Overlap,
    FloatTooLarge { bits: u8 },
}

/// Why the interpreter gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Limit {
    Memory,
    CallDepth,
    HugeInteger,
    BytesOfIdealInteger,
    Approximate,
    Format,
    FileName,
}

impl Fact for Error {
    const TOPIC: &'static str = "c-error";
}

impl Fact for Notice {
    const TOPIC: &'static str = "c-notice";

    fn parts(&self) -> crate::FactParts {
        match self {
            Self::Warning(warning) => warning.parts(),
            _ => self.own_parts(),
        }
    }
}

impl Fact for Fault {
    const TOPIC: &'static str = "c-fault";
}

impl Fact for Limit {
    const TOPIC: &'static str = "c-limit";
}
