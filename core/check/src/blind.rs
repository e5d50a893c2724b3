//! A program with its memory forgotten: whatever is read from it is arbitrary.
//!
//! Every run of the program is then a run of this one, in which nothing is stored and no access
//! fails. So if this one always ends, the program does. Most loops over arrays and lists count with
//! plain variables, and are proved sooner and more simply this way. Conversions between floats and
//! ideal integers, of which there is no model, are made arbitrary too.

use rustc_hash::{FxHashMap, FxHashSet};
use stepcheck_c::ir::{
    Callee, CheckKind, Conversion, ExprId, ExprKind, FunctionId, HostFn, Instr, InstrKind, IntType,
    Origin, Place, Program, Scalar, Site, TypeId, Var, VarId,
};
use stepcheck_protocol::{IntModel, Span};

const BYTE: Scalar = Scalar::Int(IntType { bits: 8, signed: false, ideal: false });

/// `None` if the program has no memory to forget, or needs it for calls or to read text.
pub fn without_memory(program: &Program, ints: IntModel) -> Option<Program> {
    let kinds = || {
        program
            .functions
            .iter()
            .flat_map(|function| &function.blocks)
            .flat_map(|block| &block.instrs)
            .map(|instr| &instr.kind)
    };
    let calls_through_pointer =
        kinds().any(|kind| matches!(kind, InstrKind::Call { callee: Callee::Pointer(_), .. }));
    let converts = (0..program.exprs.len())
        .any(|expr| is_unmodelled_conversion(program, ExprId::new(expr), ints));
    if calls_through_pointer || !(converts || kinds().any(is_about_memory)) {
        return None;
    }
    let mut blind =
        Blind { program: program.clone(), ints, stand_ins: FxHashMap::default(), is_unfit: false };
    for id in program.function_ids() {
        for (at, block) in program[id].blocks.iter().enumerate() {
            let mut instrs = Vec::new();
            for instr in &block.instrs {
                let Some(kind) = blind.kept(id, &instr.kind) else { continue };
                instrs.extend(blind.arbitrary_operands(program, id, kind.operands(), instr.site));
                instrs.push(Instr { kind, ..instr.clone() });
            }
            instrs.extend(blind.arbitrary_operands(
                program,
                id,
                Vec::from_iter(block.exit.kind.operand()),
                block.exit.site,
            ));
            blind.program[id].blocks[at].instrs = instrs;
        }
    }
    for item in &mut blind.program.statics {
        item.cells.retain(|_| program[item.var].plain.is_some_and(|ty| ty != Scalar::Pointer));
        item.cells.iter().for_each(|cell| {
            program.walk(cell.1, &mut |expr| blind.is_unfit |= expr.ty == Scalar::Pointer)
        });
    }
    (!blind.is_unfit).then_some(blind.program)
}

fn is_about_memory(kind: &InstrKind) -> bool {
    use InstrKind::*;
    matches!(kind, Store { .. } | Copy { .. } | Fill { .. } | Free(_) | Declare { .. } | Release(_))
        || matches!(
            kind,
            Check {
                kind: CheckKind::Bounds | CheckKind::Pointer | CheckKind::Free | CheckKind::Library,
                ..
            }
        )
}

fn is_unmodelled_conversion(program: &Program, expr: ExprId, ints: IntModel) -> bool {
    let ExprKind::Convert(operand) = program[expr].kind else { return false };
    let types = [program[expr].ty, program[operand].ty];
    ints == IntModel::Ideal
        && types.iter().any(|ty| ty.is_float())
        && types.iter().any(|ty| ty.int().is_some_and(|int| int.ideal))
}

struct Blind {
    program: Program,
    ints: IntModel,
    /// The variable that has taken the place of an expression.
    stand_ins: FxHashMap<ExprId, VarId>,
    /// Whether a variable cannot serve: for text that is read, or for two functions at once.
    is_unfit: bool,
}

fn havoc(var: VarId) -> InstrKind {
    InstrKind::Havoc { var, origin: Origin::Uninitialised }
}

impl Blind {
    fn temporary(&mut self, function: FunctionId, ty: Scalar) -> VarId {
        let (var, span) = (VarId::new(self.program.vars.len()), Span::default());
        let (plain, owner) = (Some(ty), Some(function));
        self.program.vars.push(Var {
            name: "in_memory".into(),
            ty: TypeId::INT,
            plain,
            owner,
            is_temporary: true,
            span,
            scope: span,
        });
        self.program[function].locals.push(var);
        var
    }

    fn kept(&mut self, function: FunctionId, kind: &InstrKind) -> Option<InstrKind> {
        match kind.clone() {
            kind if is_about_memory(&kind) => None,
            InstrKind::Allocate { result, .. } => Some(havoc(result)),
            InstrKind::Print { result, .. }
            | InstrKind::Host { result, function: HostFn::Format | HostFn::ScanText, .. } => {
                result.map(havoc)
            }
            InstrKind::Scan { result, mut items } => {
                for item in
                    items.iter_mut().filter(|item| matches!(item.target, Some(Place::Memory(_))))
                {
                    let ty = match item.conversion {
                        Conversion::Int { ty, .. }
                        | Conversion::Float { ty }
                        | Conversion::Count { ty } => ty,
                        // A word, like a byte, is one token that any input suits.
                        Conversion::Word => {
                            (item.conversion, item.width) = (Conversion::Chars, None);
                            BYTE
                        }
                        Conversion::Chars if item.width.is_none() => BYTE,
                        _ => {
                            self.is_unfit = true;
                            continue;
                        }
                    };
                    item.target = Some(Place::Var(self.temporary(function, ty)));
                }
                Some(InstrKind::Scan { result, items })
            }
            kind => Some(kind),
        }
    }

    /// Instructions that make up a value for each operand that is, or looks at, a pointer.
    fn arbitrary_operands(
        &mut self,
        original: &Program,
        function: FunctionId,
        mut pending: Vec<ExprId>,
        site: Site,
    ) -> Vec<Instr> {
        let (mut seen, mut instrs) = (FxHashSet::default(), Vec::new());
        while let Some(expr) = pending.pop() {
            let is_pointer = |expr: ExprId| original[expr].ty == Scalar::Pointer;
            if !seen.insert(expr) {
                continue;
            }
            let is_opaque = is_pointer(expr) || original[expr].kind.operands().any(is_pointer);
            if !is_opaque && !is_unmodelled_conversion(original, expr, self.ints) {
                pending.extend(original[expr].kind.operands());
                continue;
            }
            let var = match self.stand_ins.get(&expr) {
                Some(&var) => var,
                None => self.temporary(function, original[expr].ty),
            };
            self.is_unfit |= self.program[var].owner != Some(function);
            self.stand_ins.insert(expr, var);
            self.program[expr].kind = ExprKind::Var(var);
            instrs.push(Instr { kind: havoc(var), site, span: Span::default(), starts: None });
        }
        instrs
    }
}
