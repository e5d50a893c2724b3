//! Places the members of a struct or union, as gcc does on x86.

use super::*;

pub struct Layout {
    pub record: Record,
    pub bits_used: u64,
    /// A member has a variable length, so the offsets and size here leave it out.
    pub is_variable: bool,
    /// From `packed` or `#pragma pack`; 0 for no limit.
    pub most_align: u64,
}

impl Layout {
    pub fn limit(&self, align: u64) -> u64 {
        if self.most_align == 0 { align } else { align.min(self.most_align) }
    }

    pub fn add(&mut self, name: Option<Rc<str>>, ty: TypeId, size: u64, align: u64) {
        let offset = self.bits_used.div_ceil(8).next_multiple_of(align);
        self.record.fields.push(Field { name, ty, offset, bits: None });
        self.occupy((offset + size) * 8, align);
    }

    /// False if the field cannot be read as one integer of its type, which packing can cause.
    pub fn add_bits(
        &mut self,
        name: Option<Rc<str>>,
        ty: TypeId,
        size: u64,
        align: u64,
        width: u64,
    ) -> bool {
        let mut start = self.bits_used;
        if width == 0 || start % (align * 8) + width > size * 8 {
            if width > 0 && self.most_align > 0 {
                return self.add_straddling(name, ty, size, width);
            }
            start = start.next_multiple_of(align * 8);
        }
        self.occupy(start + width, if name.is_some() { align } else { 1 });
        if name.is_some() {
            let bits = Bits { shift: (start % (align * 8)) as u8, width: width as u8 };
            self.record.fields.push(Field {
                name,
                ty,
                offset: start / (align * 8) * align,
                bits: Some(bits),
            });
        }
        true
    }

    /// A packed field that crosses the end of its type is held as the next wider type.
    fn add_straddling(&mut self, name: Option<Rc<str>>, ty: TypeId, size: u64, width: u64) -> bool {
        use IntKind::*;
        let wider = [
            (Char, Short),
            (SignedChar, Short),
            (UnsignedChar, UnsignedShort),
            (Short, Int),
            (UnsignedShort, Unsigned),
            (Int, LongLong),
            (Unsigned, UnsignedLongLong),
        ];
        let wider = wider.into_iter().find(|pair| TypeId::of(pair.0) == ty);
        wider.is_some_and(|pair| self.add_bits(name, TypeId::of(pair.1), 2 * size, 1, width))
    }

    /// `None` if packing leaves a bit-field in no integer that lies within the record.
    pub fn finish(self, types: &Types) -> Option<Record> {
        let mut record = self.record;
        (record.size, record.is_complete) = (record.size.next_multiple_of(record.align), true);
        for Field { ty, offset, bits, .. } in &mut record.fields {
            let Some(Bits { shift, width }) = bits else { continue };
            if *offset + types.size(*ty)? <= record.size {
                continue;
            }
            use IntKind::*;
            let is_unsigned = !types.scalar(*ty)?.int()?.signed;
            let first = *offset * 8 + u64::from(*shift);
            (*ty, *offset) = [SignedChar, Short, Int, LongLong].into_iter().find_map(|signed| {
                let unit = TypeId(signed as u32 + u32::from(is_unsigned));
                let size = types.size(unit)?;
                let start = (first / 8).min(record.size.checked_sub(size)?);
                (first + u64::from(*width) <= (start + size) * 8).then_some((unit, start))
            })?;
            *shift = (first - *offset * 8) as u8;
        }
        Some(record)
    }

    fn occupy(&mut self, end_bit: u64, align: u64) {
        self.record.size = self.record.size.max(end_bit.div_ceil(8));
        self.record.align = self.record.align.max(align);
        self.bits_used = if self.record.is_union { 0 } else { end_bit };
    }
}
