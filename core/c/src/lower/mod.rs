//! Types the syntax tree and lowers it to control-flow graphs, in one walk.
//!
//! An expression is lowered by emitting its side effects and checks into the current block and
//! returning what is left: a pure expression. Every scalar variable is taken to be plain until
//! `finish` moves those whose address was taken into memory.

mod arithmetic;
mod bit_fields;
mod body;
mod builtins;
mod calls;
mod choices;
mod claims;
mod constants;
mod contracts;
mod conversions;
mod cs50;
mod declarations;
mod declarators;
mod draft;
mod entry;
mod expressions;
mod filling;
mod finish;
mod flow;
mod functions;
mod graph;
mod initializers;
mod intrinsics;
mod io;
mod layout;
mod literals;
mod math;
mod memory;
mod names;
mod nodes;
mod operands;
mod places;
mod qualifiers;
mod records;
mod scope;
mod sizes;
mod stack;
mod statements;
mod strict;
mod texts;
mod units;
mod world;

pub use declarators::parameters_of;
pub use literals::literal_text;
pub use nodes::name_of;

use crate::ir::*;
use crate::preprocess::Token;
use crate::syntax::{Kind, Node, Parser, Role};
use crate::{Options, Result, annotations, refuse};
use draft::Body;
use operands::{Constant, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use scope::{Scope, Symbol};
use std::rc::Rc;
use stepcheck_protocol::c::{Error, Feature, Notice};
use stepcheck_protocol::{Diagnostic, Span};

pub fn lower(
    units: &[Vec<Node>],
    tokens: &[Vec<Token>],
    claims: &annotations::Claims,
    parser: Parser,
    options: &Options,
) -> Result<Program> {
    let uses = |name: &str| {
        units
            .iter()
            .flatten()
            .any(|item| item.kind != Kind::Declaration && nodes::mentions(item, name))
    };
    let types = Types::new(options.data_model);
    let mut lowerer = Lowerer {
        program: Program { encoding: options.encoding, types, ..Program::default() },
        options,
        claims,
        omits_checks: false,
        asserted_invariant: None,
        parser,
        constants: Vec::new(),
        body: Body::default(),
        scopes: vec![Scope::default()],
        other_scopes: vec![Scope::default()],
        in_library: false,
        defined: units.iter().flat_map(|unit| nodes::defined_functions(unit)).collect(),
        first_own_var: 0,
        required: Vec::new(),
        function_ids: FxHashMap::default(),
        function_types: Vec::new(),
        pending: Vec::new(),
        globals: FxHashMap::default(),
        static_indices: FxHashMap::default(),
        initialised: FxHashSet::default(),
        read_only: FxHashMap::default(),
        maybe_addressed: tokens.iter().flat_map(|unit| maybe_addressed(unit)).collect(),
        starts_approximate: false,
        uses_atexit: uses("atexit"),
        errno: None,
        library_wraps: true,
        inner_arrays: FxHashMap::default(),
        odd_widths: FxHashMap::default(),
        variable_layouts: FxHashMap::default(),
        other_work: 0,
        strict: strict::Notes::new(tokens),
    };
    if ["errno", "__errno_location", "perror"].into_iter().any(uses)
        && let Some(Symbol::Var(errno)) = lowerer.library_symbol("errno")?
    {
        lowerer.errno = Some(errno);
    }
    lowerer.program.notices.clone_from(&claims.notices);
    lowerer.program.claims.bound.clone_from(&claims.bound);
    lowerer.units(units)?;
    lowerer.choose_entry()?;
    lowerer.lower_pending()?;
    Ok(lowerer.finish())
}

struct Lowerer<'a> {
    program: Program,
    options: &'a Options<'a>,
    claims: &'a annotations::Claims,
    /// A claim is being lowered, which reads whatever it likes.
    omits_checks: bool,
    /// The head of the loop whose invariant is being lowered as an assertion.
    asserted_invariant: Option<Span>,
    /// For the parts of the library that turn out to be needed.
    parser: Parser,
    /// The value of each expression, where it is known.
    constants: Vec<Option<Constant>>,
    body: Body,
    scopes: Vec<Scope>,
    /// The library's scopes while the user's code is lowered, and the other way round.
    other_scopes: Vec<Scope>,
    in_library: bool,
    /// The functions that the user defines, anywhere in the file.
    defined: FxHashSet<Rc<str>>,
    /// The variables before this one are from earlier files.
    first_own_var: usize,
    /// The assertions of `__CPROVER_requires`.
    required: Vec<Site>,
    /// By name, and by whether it is the library's.
    function_ids: FxHashMap<(Rc<str>, bool), FunctionId>,
    function_types: Vec<TypeId>,
    /// Functions that are used and have no body yet: the library's, or `None` for unknown ones.
    pending: Vec<(FunctionId, Option<Node>)>,
    /// The user's variables with linkage.
    globals: FxHashMap<Rc<str>, VarId>,
    static_indices: FxHashMap<VarId, usize>,
    initialised: FxHashSet<VarId>,
    /// `const` variables, with their values where known.
    read_only: FxHashMap<VarId, Option<Constant>>,
    maybe_addressed: FxHashSet<Rc<str>>,
    variable_layouts: FxHashMap<TypeId, operands::VariableLayout>,
    uses_atexit: bool,
    /// The library's variable, if the program may look at it.
    errno: Option<VarId>,
    /// Whether the library's code in hand wraps around unchecked, as a compiled library's does.
    library_wraps: bool,
    /// The addresses of arrays that lie inside larger objects, with their bytes.
    inner_arrays: FxHashMap<ExprId, u32>,
    /// The values that gcc computes in the width of a bit-field wider than `int`.
    odd_widths: FxHashMap<ExprId, u8>,
    /// A static variable starts as a `long double` that may be inexact.
    starts_approximate: bool,
    /// Work that leaves no instruction or expression, counted towards the program's size.
    other_work: usize,
    strict: strict::Notes,
}

/// Every name that follows `&` anywhere, which a call may therefore change.
fn maybe_addressed(tokens: &[Token]) -> FxHashSet<Rc<str>> {
    let ampersands = tokens.iter().enumerate().filter(|(_, token)| token.is("&"));
    let names = ampersands.filter_map(|(at, _)| tokens[at + 1..].iter().find(|next| !next.is("(")));
    names.map(|name| name.text.clone()).collect()
}

impl Lowerer<'_> {
    fn types(&self) -> &Types {
        &self.program.types
    }

    fn pointer_to(&mut self, ty: TypeId) -> TypeId {
        self.program.types.intern(Type::Pointer(ty))
    }

    fn type_name(&self, ty: TypeId) -> String {
        self.types().declaration(ty, "")
    }

    /// How a value of this type is held: anything but a scalar, by its address.
    fn scalar(&self, ty: TypeId) -> Scalar {
        self.types().scalar(ty).unwrap_or(Scalar::Pointer)
    }

    fn is_record(&self, ty: TypeId) -> bool {
        matches!(self.types()[ty], Type::Record(_))
    }

    fn is_union(&self, ty: TypeId) -> bool {
        matches!(self.types()[ty], Type::Record(id) if self.types()[id].is_union)
    }

    fn is_array(&self, ty: TypeId) -> bool {
        matches!(self.types()[ty], Type::Array(..))
    }

    fn is_integer(&self, ty: TypeId) -> bool {
        matches!(self.types()[ty], Type::Int(_))
    }

    fn is_arithmetic(&self, ty: TypeId) -> bool {
        self.types().scalar(ty).is_some_and(|scalar| scalar != Scalar::Pointer)
    }

    fn signature(&self, ty: TypeId) -> Option<Rc<Signature>> {
        match &self.types()[ty] {
            Type::Function(signature) => Some(signature.clone()),
            _ => None,
        }
    }

    fn notice(&mut self, span: Span, notice: Notice) {
        const MOST: usize = 50;
        let notices = &mut self.program.notices;
        if notices.len() < MOST && notices.iter().all(|known| known.fact != notice) {
            notices.push(Diagnostic::at(span, notice));
        }
    }
}
