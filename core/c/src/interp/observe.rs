//! What a checker can see of a machine: its variables, and its whole state.

use super::memory::Owner;
use super::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(BigInt),
    Float(f64),
    /// Object 0 is no object.
    Pointer {
        object: u32,
        offset: i64,
    },
}

/// All that decides the rest of a run: if it comes round again, the run never ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// Each call's place in the code and its variables, then the static variables.
    registers: Vec<u64>,
    objects: Vec<memory::Object>,
    cursors: BTreeMap<Site, usize>,
    streams: Vec<streams::Stream>,
    files: files::Files,
}

impl Machine {
    /// A scalar variable, static or of the innermost call.
    pub fn value(&self, var: VarId) -> Option<Value> {
        let (ty, is_plain) = self.code.scalars[var.index()]?;
        let held = self.held(self.frame(), var)?;
        let bits = if is_plain { held } else { self.peek(held, ty)? };
        Some(self.decode(bits, ty))
    }

    /// The pointer and the value of the `Store` at `site`, which has just run.
    pub fn stored(&self, site: Site) -> Option<[Value; 2]> {
        let &(address, ty) = self.code.stores.get(&site)?;
        let pointer = self.address(address);
        Some([self.decode(pointer, Scalar::Pointer), self.decode(self.peek(pointer, ty)?, ty)])
    }

    /// What C calls the place that a pointer leads to, such as `a[2].next`. `block` names an
    /// object that is no variable. `None` if the object has ended.
    pub fn cell_name(
        &self,
        program: &Program,
        (object, offset): (u32, i64),
        block: impl FnOnce() -> String,
    ) -> Option<String> {
        let (types, object) = (&program.types, self.memory.object(u64::from(object) << 32)?);
        let (name, ty, is_block) = match object.owner {
            Owner::Function(function) => return Some(program[function].name.to_string()),
            Owner::Variable(var) => (program[var].name.to_string(), Some(program[var].ty), false),
            Owner::Heap { element, .. } | Owner::Alloca { element } => (block(), element, true),
        };
        Some(types.cell_name(&name, ty, offset, |size| is_block && size != object.size).0)
    }

    /// A plain variable's register, or the address of an object.
    pub(super) fn held(&self, frame: Frame, var: VarId) -> Option<u64> {
        match self.code.homes[var.index()] {
            Home::Static(index) => Some(self.statics[index as usize]),
            Home::Object(address) => Some(address),
            Home::Local(owner, register) if owner == frame.function => {
                Some(self.registers[frame.base + register as usize])
            }
            Home::Local(..) | Home::Nowhere => None,
        }
    }

    pub(super) fn decode(&self, bits: u64, ty: Scalar) -> Value {
        match ty {
            Scalar::Int(int) if self.code.is_ideal(int) => Value::Int(self.integers.unpack(bits)),
            Scalar::Int(int) if int.signed => Value::Int((bits as i64).into()),
            Scalar::Int(_) | Scalar::Bool => Value::Int(bits.into()),
            Scalar::F32 | Scalar::F64 => Value::Float(f64::from_bits(bits)),
            Scalar::Pointer => {
                let (object, offset) = pointer::split(bits);
                Value::Pointer { object, offset }
            }
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_of(&self.frames)
    }

    /// As `snapshot`, less the callers' frames. If it recurs deeper, with no return from the first
    /// call in between, the recursion is endless.
    pub fn call_snapshot(&self) -> Snapshot {
        self.snapshot_of(&[Frame { call: 0, ..self.frame() }])
    }

    fn snapshot_of(&self, frames: &[Frame]) -> Snapshot {
        let mut registers = vec![self.next as u64];
        for frame in frames {
            registers.push(frame.call as u64);
            let count = self.code.functions[frame.function.index()].variable_count;
            registers.extend(&self.registers[frame.base..][..count]);
        }
        registers.extend(&self.statics);
        let objects = self.memory.live().filter(|object| object.is_writable).cloned().collect();
        let (streams, files) = self.streams.state();
        Snapshot { registers, objects, cursors: self.cursors.clone(), streams, files }
    }
}
