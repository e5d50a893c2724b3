//! The syntax tree: tree-sitter's named nodes, joined again with the real tokens.

use super::piece::Specifiers;
use super::skeleton::Skeleton;
use crate::preprocess::{Token, TokenKind};
use crate::{Result, limits, refuse};
use std::rc::Rc;
use stepcheck_protocol::{Span, c::Error};
use strum::EnumString;
use tree_sitter::TreeCursor;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub role: Role,
    /// The operator of an operation, else the first token.
    pub token: Token,
    pub span: Span,
    pub children: Vec<Node>,
    pub specifiers: Option<Rc<Specifiers>>,
    /// Whether it holds a call, an assignment or a statement.
    pub has_effects: bool,
    /// Whether it holds an assignment, `++` or `--`.
    pub assigns: bool,
}

/// tree-sitter-c's kinds of node, with those that differ only in context merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    /// A name or a literal, as its token says.
    #[strum(
        serialize = "identifier",
        serialize = "number_literal",
        serialize = "field_identifier",
        serialize = "type_identifier",
        serialize = "statement_identifier"
    )]
    Leaf,
    TranslationUnit,
    FunctionDefinition,
    #[strum(
        serialize = "declaration",
        serialize = "field_declaration",
        serialize = "parameter_declaration",
        serialize = "type_descriptor"
    )]
    Declaration,
    PrimitiveType,
    #[strum(serialize = "struct_specifier", serialize = "union_specifier")]
    RecordSpecifier,
    EnumSpecifier,
    #[strum(
        serialize = "field_declaration_list",
        serialize = "enumerator_list",
        serialize = "parameter_list",
        serialize = "argument_list"
    )]
    List,
    Enumerator,
    BitfieldClause,
    VariadicParameter,
    InitDeclarator,
    #[strum(serialize = "pointer_declarator", serialize = "abstract_pointer_declarator")]
    PointerDeclarator,
    #[strum(serialize = "array_declarator", serialize = "abstract_array_declarator")]
    ArrayDeclarator,
    #[strum(serialize = "function_declarator", serialize = "abstract_function_declarator")]
    FunctionDeclarator,
    #[strum(
        serialize = "parenthesized_declarator",
        serialize = "abstract_parenthesized_declarator"
    )]
    ParenthesizedDeclarator,
    InitializerList,
    InitializerPair,
    #[strum(serialize = "subscript_designator", serialize = "subscript_range_designator")]
    IndexDesignator,
    FieldDesignator,
    CompoundStatement,
    ExpressionStatement,
    LabeledStatement,
    IfStatement,
    ElseClause,
    /// Also `switch` and `case`, as its token says.
    WhileStatement,
    DoStatement,
    ForStatement,
    ReturnStatement,
    BreakStatement,
    ContinueStatement,
    GotoStatement,
    ParenthesizedExpression,
    CommaExpression,
    ConditionalExpression,
    AssignmentExpression,
    BinaryExpression,
    #[strum(serialize = "unary_expression", serialize = "pointer_expression")]
    UnaryExpression,
    /// Prefix `++` or `--`.
    UpdateExpression,
    PostfixUpdate,
    CastExpression,
    /// Also `_Alignof`, and a type as the argument of a built-in function.
    SizeofExpression,
    GenericExpression,
    SubscriptExpression,
    CallExpression,
    FieldExpression,
    CompoundLiteralExpression,
}

impl Kind {
    /// What it counts towards the depth limit, in proportion to the stack that lowering it takes.
    fn levels(self) -> usize {
        match self {
            Self::ElseClause => 0,
            Self::ConditionalExpression | Self::AssignmentExpression => 2,
            _ => 1,
        }
    }
}

/// What a node is to its parent, where its place does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Declarator,
    Size,
    Initializer,
    Condition,
    Update,
    Operator,
    Other,
}

impl Node {
    /// A name or a literal.
    pub fn leaf(token: Token) -> Self {
        let (kind, role, span, children) = (Kind::Leaf, Role::Other, token.span, Vec::new());
        let (specifiers, has_effects, assigns) = (None, false, false);
        Self { kind, role, token, span, children, specifiers, has_effects, assigns }
    }

    /// This node and all under it, in the order of the source.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut ahead = vec![self];
        std::iter::from_fn(move || {
            let node = ahead.pop()?;
            ahead.extend(node.children.iter().rev());
            Some(node)
        })
    }

    pub fn child(&self, role: Role) -> Option<&Node> {
        self.children.iter().find(|child| child.role == role)
    }

    pub fn last(&self) -> &Node {
        self.children.last().unwrap_or(self)
    }

    pub fn unparenthesized(&self) -> &Node {
        match self.children.first() {
            Some(inner) if self.kind == Kind::ParenthesizedExpression => inner.unparenthesized(),
            _ => self,
        }
    }

    /// The identifier that this expression is, if it is one.
    pub fn name(&self) -> Option<&Rc<str>> {
        let Node { kind, token, .. } = self.unparenthesized();
        (*kind == Kind::Leaf && token.kind == TokenKind::Word).then_some(&token.text)
    }

    /// The grammar reads `-i++` as `(-i)++`. Moves such a postfix operator inwards.
    fn bind_postfix_first(mut self) -> Self {
        use Kind::*;
        let is_postfix = matches!(
            self.kind,
            PostfixUpdate | SubscriptExpression | CallExpression | FieldExpression
        );
        if !is_postfix
            || !matches!(self.children[0].kind, UnaryExpression | UpdateExpression | CastExpression)
        {
            return self;
        }
        let mut prefix = self.children.remove(0);
        (prefix.role, prefix.span) = (self.role, self.span);
        prefix.has_effects |= self.has_effects;
        prefix.assigns |= self.assigns;
        self.children.splice(..0, prefix.children.pop());
        self.span.start = self.children[0].span.start.min(self.span.end);
        prefix.children.push(self.bind_postfix_first());
        prefix
    }
}

/// The meanings of the grammar's numeric ids, looked up by name the first time that each is met.
#[derive(Default)]
pub struct Vocabulary {
    kinds: Vec<Option<Kind>>,
    roles: Vec<Option<Role>>,
}

fn remembered<T: Copy>(
    table: &mut Vec<Option<T>>,
    id: u16,
    find: impl Fn() -> Option<T>,
) -> Option<T> {
    let id = usize::from(id);
    table.resize(table.len().max(id + 1), None);
    table[id] = table[id].or_else(find);
    table[id]
}

pub fn convert(
    root: tree_sitter::Node,
    skeleton: &Skeleton,
    vocabulary: &mut Vocabulary,
) -> Result<Vec<Node>> {
    if skeleton.pieces.is_empty() {
        return Ok(Vec::new());
    }
    let mut converter = Converter { cursor: root.walk(), skeleton, vocabulary };
    Ok(converter.node(Role::Other, 0)?.children)
}

struct Converter<'a> {
    cursor: TreeCursor<'a>,
    skeleton: &'a Skeleton<'a>,
    vocabulary: &'a mut Vocabulary,
}

impl Converter<'_> {
    fn node(&mut self, role: Role, depth: usize) -> Result<Node> {
        let mut node = self.childless(role, depth)?;
        let mut has_child = node.kind != Kind::Leaf && self.cursor.goto_first_child();
        let has_children = has_child;
        while has_child {
            let role = self.role();
            if self.cursor.node().is_named() {
                let child = self.node(role, depth + node.kind.levels())?;
                node.span = node.span.cover(child.span);
                node.has_effects |= child.has_effects;
                node.assigns |= child.assigns;
                node.children.push(child);
            } else if role == Role::Operator {
                let row = self.cursor.node().start_position().row;
                node.token = self.skeleton.pieces[row].tokens[0].clone();
                node.span = node.span.cover(node.token.span);
                if node.kind == Kind::UpdateExpression && !node.children.is_empty() {
                    node.kind = Kind::PostfixUpdate;
                }
            }
            has_child = self.cursor.goto_next_sibling();
        }
        if has_children {
            self.cursor.goto_parent();
        }
        Ok(node.bind_postfix_first())
    }

    fn role(&mut self) -> Role {
        let role = self.cursor.field_id().and_then(|id| {
            remembered(&mut self.vocabulary.roles, id.get(), || {
                Some(self.cursor.field_name()?.parse().unwrap_or(Role::Other))
            })
        });
        role.unwrap_or(Role::Other)
    }

    fn childless(&mut self, role: Role, depth: usize) -> Result<Node> {
        use Kind::*;
        let (parsed, pieces) = (self.cursor.node(), &self.skeleton.pieces);
        let first = &pieces[parsed.start_position().row];
        let last = &pieces[parsed.end_position().row.min(pieces.len() - 1)];
        let mut token = first.tokens[0].clone();
        let span = token.span.cover(last.tokens[last.tokens.len() - 1].span);
        if depth > limits::TREE_DEPTH {
            return refuse(token.span, Error::NestedTooDeeply { limit: limits::TREE_DEPTH });
        }
        let kind =
            remembered(&mut self.vocabulary.kinds, parsed.kind_id(), || parsed.kind().parse().ok());
        // The grammar reads a keyword as a name wherever only a name would do.
        let Some(kind) = kind.filter(|&kind| kind != Leaf || matches!(first.spelling, "x" | "0"))
        else {
            if first.spelling == "else" {
                return refuse(span, Error::ElseWithoutIf);
            }
            return refuse(span, Error::Unexpected { found: token.text.to_string() });
        };
        if kind == Leaf && first.tokens.len() > 1 {
            // The whole is wide if any part is.
            let prefix = first
                .tokens
                .iter()
                .find_map(|part| part.text.split('"').next().filter(|prefix| !prefix.is_empty()));
            let parts =
                first.tokens.iter().map(|part| part.text.trim_start_matches(['L', 'u', 'U', '8']));
            token.text = prefix.into_iter().chain(parts).collect::<String>().into();
        }
        let assigns = matches!(kind, AssignmentExpression | UpdateExpression);
        let has_effects = assigns || matches!(kind, CallExpression | CompoundStatement);
        let specifiers = first.specifiers.clone();
        Ok(Node { kind, role, token, span, children: Vec::new(), specifiers, has_effects, assigns })
    }
}

/// What an assignment, `++` or `--` changes.
pub fn target_of(node: &Node) -> Option<&Node> {
    use Kind::*;
    let changes = matches!(node.kind, AssignmentExpression | UpdateExpression | PostfixUpdate);
    changes.then(|| node.children[0].unparenthesized())
}
