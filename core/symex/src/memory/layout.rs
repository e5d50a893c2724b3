//! Where the scalars of a type lie, and what C calls them.

use crate::{ObjectId, Storage, Symex};
use stepcheck_c::ir::{Scalar, TypeId};

impl Symex {
    /// The scalar that starts `offset` bytes into an array of `ty`.
    pub(crate) fn scalar_at(&self, ty: TypeId, offset: u64) -> Option<Scalar> {
        let (types, ty) = (&self.program.types, self.program.types.innermost(ty));
        types.scalar(types.descend(ty, offset.checked_rem(types.size(ty)?)?, &mut String::new())?)
    }

    /// A variable's or function's name; a block with none is numbered, as `heap3`.
    pub fn object_name(&self, id: ObjectId) -> String {
        match self.object(id).storage {
            Storage::None => "NULL".into(),
            Storage::Function(function) => self.program[function].name.to_string(),
            Storage::Var(var) | Storage::Constant(var) => self.program[var].name.to_string(),
            Storage::Heap(_) | Storage::Stack => {
                let objects = self.objects.borrow();
                let blocks = objects[..id.index()]
                    .iter()
                    .filter(|object| matches!(object.storage, Storage::Heap(_) | Storage::Stack));
                format!("heap{}", blocks.count() + 1)
            }
        }
    }

    /// Such as `&a[2]` or `NULL`.
    pub fn address_name(&self, id: ObjectId, offset: i64) -> String {
        match (id, offset) {
            (ObjectId::NONE, 0) => "NULL".into(),
            (ObjectId::NONE, _) => format!("(void *){offset}"),
            (_, 0) => format!("&{}", self.object_name(id)),
            _ => format!("&{}", self.cell_name(id, offset).0),
        }
    }

    /// Such as `a[2].next`, and the type of what is there if it is a whole scalar.
    pub fn cell_name(&self, id: ObjectId, offset: i64) -> (String, Option<Scalar>) {
        let (object, types) = (self.object(id), &self.program.types);
        let is_block = matches!(object.storage, Storage::Heap(_) | Storage::Stack);
        let is_row = |size| is_block && object.size != self.offset(size as i64);
        let (name, cell) = types.cell_name(&self.object_name(id), object.ty, offset, is_row);
        (name, cell.and_then(|ty| types.scalar(ty)))
    }
}
