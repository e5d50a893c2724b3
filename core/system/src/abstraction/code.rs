//! Writes the abstraction's variables, expressions and instructions.

use stepcheck_c::ir::{
    BinaryOp, CompareOp, Expr, ExprId, ExprKind, FunctionId, Instr, InstrKind, IntType, Origin,
    Program, Scalar, Site, Static, TypeId, UnaryOp, Var, VarId,
};
use stepcheck_protocol::Span;

/// The type of every quantity that the abstraction adds: an integer with no bounds.
pub const COUNT: Scalar = Scalar::Int(IntType { bits: 64, signed: true, ideal: true });

pub struct Code {
    pub program: Program,
    /// The function being written, and its current block so far.
    function: FunctionId,
    pub instrs: Vec<Instr>,
    site: Site,
    /// Temporaries last for one instruction of the original, and are then used again.
    idle: Vec<VarId>,
    busy: Vec<VarId>,
}

impl Code {
    pub fn new(program: Program) -> Self {
        let (function, instrs, site, idle, busy) = Default::default();
        Self { program, function, instrs, site, idle, busy }
    }

    pub fn start_function(&mut self, function: FunctionId) {
        (self.function, self.idle, self.busy) = (function, Vec::new(), Vec::new());
    }

    pub fn start_instruction(&mut self, site: Site) {
        self.site = site;
        self.idle.append(&mut self.busy);
    }

    /// A static one starts at zero.
    pub fn variable(&mut self, name: &str, ty: Scalar, owner: Option<FunctionId>) -> VarId {
        let (var, span) = (VarId::new(self.program.vars.len()), Span::default());
        self.program.vars.push(Var {
            name: name.into(),
            ty: TypeId::INT,
            plain: Some(ty),
            owner,
            is_temporary: false,
            span,
            scope: span,
        });
        match owner {
            Some(function) => self.program[function].locals.push(var),
            None => {
                let (bytes, cells, read_only, arbitrary) = Default::default();
                self.program.statics.push(Static { var, bytes, cells, read_only, arbitrary });
            }
        }
        var
    }

    pub fn temporary(&mut self, ty: Scalar) -> VarId {
        let var = match self.idle.iter().position(|&var| self.program[var].plain == Some(ty)) {
            Some(at) => self.idle.swap_remove(at),
            None => self.variable("", ty, Some(self.function)),
        };
        self.busy.push(var);
        var
    }

    pub fn emit(&mut self, kind: InstrKind) {
        self.instrs.push(Instr { kind, site: self.site, span: Span::default(), starts: None });
    }

    pub fn assign(&mut self, var: VarId, value: ExprId) {
        self.emit(InstrKind::Assign { var, value });
    }

    pub fn increase(&mut self, var: VarId, number: i32) {
        let old = self.read(var);
        let new = self.plus(old, number);
        self.assign(var, new);
    }

    pub fn forget(&mut self, var: VarId) {
        self.emit(InstrKind::Havoc { var, origin: Origin::Uninitialised });
    }

    pub fn forget_if(&mut self, condition: ExprId, var: VarId) {
        let any = self.arbitrary(self.type_of(var));
        self.assign_if(condition, var, any);
    }

    pub fn assign_if(&mut self, condition: ExprId, var: VarId, value: ExprId) {
        let old = self.read(var);
        let new = self.select(condition, value, old);
        self.assign(var, new);
    }

    pub fn assume(&mut self, condition: ExprId) {
        self.emit(InstrKind::Assume(condition));
    }

    pub fn expr(&mut self, kind: ExprKind, ty: Scalar) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span: Span::default() });
        ExprId::new(self.program.exprs.len() - 1)
    }

    pub fn type_of(&self, var: VarId) -> Scalar {
        self.program[var].plain.expect("an abstraction has only plain variables")
    }

    pub fn read(&mut self, var: VarId) -> ExprId {
        self.expr(ExprKind::Var(var), self.type_of(var))
    }

    pub fn arbitrary(&mut self, ty: Scalar) -> ExprId {
        let var = self.temporary(ty);
        self.forget(var);
        self.read(var)
    }

    /// The present value of an expression, whatever is assigned later.
    pub fn saved(&mut self, value: ExprId) -> ExprId {
        if matches!(self.program[value].kind, ExprKind::Int(_)) {
            return value;
        }
        let var = self.temporary(self.program[value].ty);
        self.assign(var, value);
        self.read(var)
    }

    pub fn count(&mut self, number: impl Into<i128>) -> ExprId {
        self.expr(ExprKind::Int(number.into()), COUNT)
    }

    pub fn truth(&mut self, truth: bool) -> ExprId {
        self.expr(ExprKind::Int(truth.into()), Scalar::Bool)
    }

    pub fn convert(&mut self, value: ExprId, ty: Scalar) -> ExprId {
        self.expr(ExprKind::Convert(value), ty)
    }

    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        self.expr(ExprKind::Binary(op, left, right), self.program[left].ty)
    }

    pub fn plus(&mut self, left: ExprId, number: impl Into<i128>) -> ExprId {
        let right = self.count(number);
        self.binary(BinaryOp::Add, left, right)
    }

    pub fn compare(&mut self, left: ExprId, op: CompareOp, right: ExprId) -> ExprId {
        self.expr(ExprKind::Compare(op, left, right), Scalar::Bool)
    }

    /// Compares with a constant.
    pub fn is(&mut self, left: ExprId, op: CompareOp, number: impl Into<i128>) -> ExprId {
        let right = self.expr(ExprKind::Int(number.into()), self.program[left].ty);
        self.compare(left, op, right)
    }

    pub fn not(&mut self, condition: ExprId) -> ExprId {
        self.expr(ExprKind::Unary(UnaryOp::Not, condition), Scalar::Bool)
    }

    pub fn all(&mut self, conditions: &[ExprId]) -> ExprId {
        let start = self.truth(true);
        conditions.iter().fold(start, |all, &next| self.binary(BinaryOp::And, all, next))
    }

    pub fn or(&mut self, left: ExprId, right: ExprId) -> ExprId {
        self.binary(BinaryOp::Or, left, right)
    }

    pub fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        self.expr(ExprKind::Select(condition, then, otherwise), self.program[then].ty)
    }
}
