//! An ISPL file as it was typed.

use stepcheck_protocol::fixpoint::Comparison;
use stepcheck_protocol::{Diagnostic, Span, models::Refusal};

pub type Checked<T> = Result<T, Diagnostic<Refusal>>;

#[derive(Default)]
pub struct File<'a> {
    pub single_assignment: bool,
    pub agents: Vec<Agent<'a>>,
    pub propositions: Vec<(Name<'a>, Expression<'a>)>,
    pub initial: Vec<Expression<'a>>,
    pub groups: Vec<(Name<'a>, Vec<Name<'a>>)>,
    /// Formulas have a parser of their own, so these are just their places.
    pub fairness: Vec<Span>,
    pub formulas: Vec<Span>,
}

#[derive(Clone, Copy, Default)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Default)]
pub struct Agent<'a> {
    pub name: Name<'a>,
    pub variables: Vec<Declaration<'a>>,
    /// `Lobsvars`: the environment's variables that this agent sees.
    pub observes: Vec<Name<'a>>,
    pub red: Vec<Expression<'a>>,
    pub actions: Vec<Name<'a>>,
    /// A line with no condition is `Other`.
    pub protocol: Vec<(Option<Expression<'a>>, Vec<Name<'a>>)>,
    pub protocol_span: Span,
    /// Assignments, and their condition.
    pub evolution: Vec<(Expression<'a>, Expression<'a>)>,
}

pub struct Declaration<'a> {
    pub name: Name<'a>,
    pub kind: Type<'a>,
    /// Declared in `Obsvars`, so that every agent sees it.
    pub public: bool,
}

pub enum Type<'a> {
    Boolean,
    Names(Vec<Name<'a>>),
    Range(i64, i64),
}

pub struct Expression<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
}

pub enum Kind<'a> {
    Boolean(bool),
    Number(i64),
    Name {
        agent: Option<Name<'a>>,
        name: Name<'a>,
    },
    Not(Box<Expression<'a>>),
    Negate(Box<Expression<'a>>),
    Compare(Comparison, Box<[Expression<'a>; 2]>),
    /// Operators of one precedence, from the left. A flat list keeps a long chain off the stack.
    Chain(Box<Expression<'a>>, Vec<(Infix, Expression<'a>)>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Infix {
    Or,
    Xor,
    And,
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Exact, as in MCMAS: 7 / 2 lies between 3 and 4, and equals neither.
    Divide,
}
