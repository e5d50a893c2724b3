//! Prints the representation back as readable C.

use super::*;
use std::fmt;

const SELECT: u8 = 2;
const SUM: u8 = 11;
const PREFIX: u8 = 13;
const POSTFIX: u8 = 14;

/// Text, with the precedence of its outermost operator.
struct Shown(String, u8);

impl Shown {
    fn at_least(self, precedence: u8) -> String {
        if self.1 < precedence { format!("({})", self.0) } else { self.0 }
    }
}

/// Writes an expression, naming variables as the caller likes.
struct Printer<'a> {
    program: &'a Program,
    name: &'a dyn Fn(VarId) -> String,
}

impl Program {
    pub fn show(&self, expr: ExprId) -> String {
        self.show_with(expr, &|var| self[var].name.to_string())
    }

    /// As [`Program::show`], with other names for the variables, such as `x#2`.
    pub fn show_with(&self, expr: ExprId, name: &dyn Fn(VarId) -> String) -> String {
        Printer { program: self, name }.expr(expr).0
    }

    /// The opposite of a condition: `i >= n` for `i < n`.
    pub fn show_negated(&self, condition: ExprId) -> String {
        Printer { program: self, name: &|var| self[var].name.to_string() }.negated(condition).0
    }

    /// The scalar that a pointer points to: `a[i]`, `p->next` or `*p`.
    pub fn show_target(&self, pointer: ExprId) -> String {
        Printer { program: self, name: &|var| self[var].name.to_string() }.scalar(pointer).0
    }

    /// The struct that a pointer points to.
    pub fn show_whole(&self, pointer: ExprId) -> String {
        Printer { program: self, name: &|var| self[var].name.to_string() }.target(pointer).0
    }

    /// One statement, with no semicolon.
    pub fn show_instr(&self, instr: &InstrKind) -> String {
        use InstrKind::*;
        let call = |result: Option<VarId>, name: &str, first: Option<String>| {
            let mut args = instr.operands();
            if matches!(instr, Call { callee: Callee::Pointer(_), .. }) {
                args.pop();
            }
            let args = first.into_iter().chain(args.into_iter().map(|arg| self.show(arg)));
            let result = result.map_or(String::new(), |var| format!("{} = ", self[var].name));
            format!("{result}{name}({})", args.collect::<Vec<_>>().join(", "))
        };
        match instr {
            Assign { var, value } => format!("{} = {}", self[*var].name, self.show(*value)),
            Store { pointer, value } => {
                format!("{} = {}", self.show_target(*pointer), self.show(*value))
            }
            Havoc { var, origin: Origin::Uninitialised } | Declare { var, .. } => {
                self.types.declaration(self[*var].ty, &self[*var].name)
            }
            Havoc { var, origin: Origin::Nondet(name) | Origin::Unknown { name, .. } } => {
                call(Some(*var), name, None)
            }
            Havoc { var, origin: Origin::Rand } => call(Some(*var), "rand", None),
            Havoc { var, .. } => call(Some(*var), "nondet", None),
            Check { .. } => call(None, "assert", None),
            Assume(_) => call(None, "assume", None),
            Release(var) => format!("/* {} ends */", self[*var].name),
            Allocate { result, region: Region::Stack | Region::Lasting, .. } => {
                call(Some(*result), "alloca", None)
            }
            Allocate { result, zeroed: true, .. } => {
                call(Some(*result), "calloc", Some("1".into()))
            }
            Allocate { result, .. } => call(Some(*result), "malloc", None),
            Free(_) => call(None, "free", None),
            Copy { .. } => call(None, "memmove", None),
            Fill { .. } => call(None, "memset", None),
            Call { result, callee: Callee::Direct(function), .. } => {
                call(*result, &self[*function].name, None)
            }
            Call { result, callee: Callee::Pointer(target), .. } => {
                call(*result, &format!("(*{})", self.show(*target)), None)
            }
            Scan { result, items } => {
                let targets = items.iter().filter_map(|item| match item.target? {
                    Place::Var(var) => Some(format!("&{}", self[var].name)),
                    Place::Memory(pointer) => Some(self.show(pointer)),
                });
                let result = result.map_or(String::new(), |var| format!("{} = ", self[var].name));
                format!("{result}scanf({})", targets.collect::<Vec<_>>().join(", "))
            }
            ReadChar { result } => call(Some(*result), "getchar", None),
            Print { result, format, .. } => {
                call(*result, "printf", Some(format!("{:?}", self.encoding.decode(format))))
            }
            Host { result, function, .. } => call(*result, &format!("__host_{function}"), None),
            Skip => String::new(),
        }
    }

    pub fn show_exit(&self, exit: &ExitKind) -> String {
        match *exit {
            ExitKind::Jump(target) => format!("goto B{}", target.0),
            ExitKind::Branch { condition, then, otherwise } => {
                format!(
                    "if ({}) goto B{}; else goto B{}",
                    self.show(condition),
                    then.0,
                    otherwise.0
                )
            }
            ExitKind::Return(Some(value)) => format!("return {}", self.show(value)),
            ExitKind::Return(None) => "return".into(),
            ExitKind::Halt(Some(status)) => format!("exit({})", self.show(status)),
            ExitKind::Halt(None) => "abort()".into(),
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for function in &self.functions {
            let params: Vec<_> = function.params.iter().map(|&var| &*self[var].name).collect();
            writeln!(out, "{}({}) {{", function.name, params.join(", "))?;
            for (index, block) in function.blocks.iter().enumerate() {
                writeln!(out, "B{index}:")?;
                for instr in &block.instrs {
                    writeln!(out, "  {};", self.show_instr(&instr.kind))?;
                }
                writeln!(out, "  {};", self.show_exit(&block.exit.kind))?;
            }
            writeln!(out, "}}")?;
        }
        Ok(())
    }
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"][self as usize]
    }
}

impl CompareOp {
    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }
}

impl Printer<'_> {
    fn expr(&self, id: ExprId) -> Shown {
        use ExprKind::*;
        let Expr { kind, ty, .. } = self.program[id];
        let call = |name: &str| {
            let args: Vec<_> = kind.operands().map(|operand| self.expr(operand).0).collect();
            Shown(format!("{name}({})", args.join(", ")), POSTFIX)
        };
        match kind {
            Int(0) if ty == Scalar::Pointer => Shown("NULL".into(), POSTFIX),
            Int(value) => Shown(value.to_string(), PREFIX),
            Float(value) if ty == Scalar::F32 => Shown(format!("{:?}f", value as f32), PREFIX),
            Float(value) => Shown(format!("{value:?}"), PREFIX),
            Var(var) => Shown((self.name)(var), POSTFIX),
            AddressOf(var)
                if matches!(self.program.types[self.program[var].ty], Type::Array(..)) =>
            {
                Shown((self.name)(var), POSTFIX)
            }
            AddressOf(_) | Offset { .. } => {
                Shown(format!("&{}", self.target(id).at_least(PREFIX)), PREFIX)
            }
            Function(function) => Shown(self.program[function].name.to_string(), POSTFIX),
            Load(pointer) => self.scalar(pointer),
            Unary(UnaryOp::Not, operand) if ty == Scalar::Bool => self.negated(operand),
            Unary(op, operand) => {
                let symbol = if op == UnaryOp::Neg { '-' } else { '~' };
                let operand = self.expr(operand);
                let needed = if operand.0.starts_with('-') { POSTFIX } else { PREFIX };
                Shown(format!("{symbol}{}", operand.at_least(needed)), PREFIX)
            }
            Binary(BinaryOp::And, left, right) if ty == Scalar::Bool => {
                self.infix(left, "&&", right, 4)
            }
            Binary(BinaryOp::Or, left, right) if ty == Scalar::Bool => {
                self.infix(left, "||", right, 3)
            }
            Binary(op, left, right) => {
                let precedence = [SUM, SUM, 12, 12, 12, 10, 10, 7, 5, 6][op as usize];
                self.infix(left, op.symbol(), right, precedence)
            }
            Compare(op, left, right) => self.comparison(op, left, right),
            Select(condition, then, otherwise) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|part| self.expr(part).at_least(SELECT + 1));
                Shown(format!("{condition} ? {then} : {otherwise}"), SELECT)
            }
            Convert(operand) if keeps_value(self.program[operand].ty, ty) => self.expr(operand),
            Convert(operand) => {
                let operand = self.expr(operand).at_least(PREFIX);
                let types = &self.program.types;
                Shown(format!("({}){operand}", types.declaration(types.named(ty), "")), PREFIX)
            }
            Distance(left, right) => self.infix(left, "-", right, SUM),
            Math(function, ..) => call(&function.to_string()),
            Fits(_) => call("fits"),
            FitsStack(_) => call("stack_has_room"),
            Terminated { array, .. } => {
                Shown(format!("terminated({})", self.expr(array).0), POSTFIX)
            }
            Valid { pointer, .. } => Shown(format!("valid({})", self.expr(pointer).0), POSTFIX),
            IsSet { is_text: true, .. } => call("text_is_set"),
            IsSet { pointer, .. } => Shown(format!("is_set({})", self.scalar(pointer).0), POSTFIX),
            Freeable(_) => call("freeable"),
            ObjectSize(_) => call("object_size"),
            ObjectOffset(_) => call("object_offset"),
            SameObject(..) => call("same_object"),
        }
    }

    fn infix(&self, left: ExprId, symbol: &str, right: ExprId, precedence: u8) -> Shown {
        let left = self.expr(left).at_least(precedence);
        let right = self.expr(right).at_least(precedence + 1);
        Shown(format!("{left} {symbol} {right}"), precedence)
    }

    fn comparison(&self, op: CompareOp, left: ExprId, right: ExprId) -> Shown {
        let precedence = if matches!(op, CompareOp::Eq | CompareOp::Ne) { 8 } else { 9 };
        self.infix(left, op.symbol(), right, precedence)
    }

    fn negated(&self, condition: ExprId) -> Shown {
        match self.program[condition].kind {
            ExprKind::Compare(op, left, right) if !self.program[left].ty.is_float() => {
                self.comparison(op.negated(), left, right)
            }
            ExprKind::Unary(UnaryOp::Not, operand) => self.expr(operand),
            _ => Shown(format!("!{}", self.expr(condition).at_least(PREFIX)), PREFIX),
        }
    }

    /// An initialiser reaches a member by its offset in bytes, so its name comes from the type.
    fn scalar(&self, pointer: ExprId) -> Shown {
        let program = self.program;
        let (base, bytes) = match program[pointer].kind {
            ExprKind::Offset { pointer: base, index, stride: 1 }
                if !program.members.contains_key(&pointer) =>
            {
                (base, if let ExprKind::Int(bytes) = program[index].kind { bytes } else { -1 })
            }
            _ => (pointer, 0),
        };
        let named = || {
            let ExprKind::AddressOf(var) = program[base].kind else { return None };
            let (ty, mut name) = (program[var].ty, (self.name)(var));
            let bytes =
                u64::try_from(bytes).ok().filter(|&bytes| Some(bytes) < program.types.size(ty))?;
            program.types.descend(ty, bytes, &mut name).map(|_| Shown(name, POSTFIX))
        };
        named().unwrap_or_else(|| self.target(pointer))
    }

    fn target(&self, pointer: ExprId) -> Shown {
        match self.program[pointer].kind {
            ExprKind::AddressOf(var) => match self.program.types[self.program[var].ty] {
                Type::Array(..) => Shown(format!("{}[0]", (self.name)(var)), POSTFIX),
                _ => Shown((self.name)(var), POSTFIX),
            },
            ExprKind::Offset { pointer: base, index, stride } => {
                let is_place = matches!(
                    self.program[base].kind,
                    ExprKind::AddressOf(_) | ExprKind::Offset { .. }
                );
                let member = self.program.members.get(&pointer);
                let base = match self.program[base].kind {
                    ExprKind::AddressOf(var) => (self.name)(var),
                    _ if is_place && (member.is_some() || self.program.arrays.contains(&base)) => {
                        self.target(base).at_least(POSTFIX)
                    }
                    _ => self.expr(base).at_least(POSTFIX),
                };
                let index = self.expr(index);
                let text = match member {
                    Some(name) => format!("{base}{}{name}", if is_place { "." } else { "->" }),
                    None if stride < 0 => format!("{base}[-{}]", index.at_least(POSTFIX)),
                    None => format!("{base}[{}]", index.0),
                };
                Shown(text, POSTFIX)
            }
            _ => Shown(format!("*{}", self.expr(pointer).at_least(PREFIX)), PREFIX),
        }
    }
}

/// Such conversions are left out, as C leaves them out.
fn keeps_value(from: Scalar, to: Scalar) -> bool {
    match (from, to) {
        (Scalar::Bool, _) | (Scalar::F32, Scalar::F64) => true,
        (Scalar::Int(from), Scalar::Int(to)) => to.min() <= from.min() && from.max() <= to.max(),
        _ => false,
    }
}
