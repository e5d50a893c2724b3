//! Every limit of the front end and the interpreter. docs/c.md lists them for users.

pub const SOURCE_BYTES: usize = 4 << 20;
/// Tokens made while preprocessing, whether or not they are kept; and tokens parsed.
pub const TOKENS: usize = 2_000_000;
pub const INCLUDE_DEPTH: usize = 64;
/// Brackets within brackets, macro arguments within macro arguments, and types within types.
pub const BRACKET_DEPTH: usize = 256;
/// Levels of the syntax tree, of which a chain of `+` or of `else if` takes one a link.
/// Chromium's worker overflows its stack after about 700 links of `?:` or `=`, the costliest.
pub const TREE_DEPTH: usize = 800;
/// Parameters of a function, and members of a struct.
pub const LIST_LENGTH: usize = 4096;
/// Instructions, expression nodes and initial values of the lowered program.
pub const PROGRAM_NODES: usize = 4_000_000;

/// Bytes that a run may touch.
pub const MEMORY_BYTES: usize = 512 << 20;
pub const LIVE_OBJECTS: usize = 1 << 22;
/// The stack that Linux gives a process, for the `limits` check.
pub const STACK_BYTES: u64 = 8 << 20;
pub const CALL_DEPTH: usize = 1_000_000;
/// All the files that a run writes.
pub const FILE_BYTES: usize = 64 << 20;
/// Output kept for showing, when there is no terminal to send it to.
pub const KEPT_OUTPUT_BYTES: usize = 1 << 20;
pub const IDEAL_INTEGER_BITS: u64 = 1 << 16;
/// The copies of a run that make stepping backwards quick.
pub const CHECKPOINT_BYTES: usize = 128 << 20;
/// A machine that is heavier than this is not copied over and over to look ahead.
pub const COPIED_BYTES: usize = 1 << 21;
/// How deeply the formula of an annotation may nest, and how many tokens of C it may become.
pub const FORMULA_DEPTH: usize = 40;
pub const FORMULA_TOKENS: usize = 20_000;
