//! `memmove` and `memset`: all pieces are read, then each is stored if it lies within the length.

use crate::data::{Class, Shape};
use crate::{Gap, Pointer, State, Symex, Target, Value, limits};
use stepcheck_solver::{Sort, Term};

impl Symex {
    pub(crate) fn copy(&self, state: &mut State, to: &Pointer, from: &Pointer, length: Term) {
        let grain = self.block_grain(&[to, from], length);
        let end = self.followed_length(&[to, from], length, grain);
        let (mut pieces, mut ahead) = (Vec::new(), 0);
        while ahead < end {
            let source = self.moved(from, self.offset(ahead));
            let fits = |shape: &Shape| match self.terms.is_const(length) {
                true => ahead + i64::from(shape.size) <= end,
                false => {
                    self.stride(length).is_multiple_of(shape.size)
                        && ahead % i64::from(shape.size) == 0
                }
            };
            let unit = Shape { size: grain, class: Class::Bits };
            let natural =
                source.targets().iter().rev().find_map(|target| self.natural_shape(state, target));
            let shape = natural.into_iter().chain([unit]).find(fits).unwrap_or(Shape::BYTE);
            pieces.push((ahead, shape.size, self.load(state, &source, shape)));
            ahead += i64::from(shape.size);
        }
        let carried = self.pick_up_unset(state, from, length);
        self.store_pieces(state, to, length, pieces);
        self.put_down_unset(state, to, length, &carried);
    }

    pub(crate) fn fill(&self, state: &mut State, to: &Pointer, byte: Term, length: Term) {
        let repeated = |size: u8| self.assemble((0..size).map(|_| byte));
        if let [Target { object, offset, .. }] = self.present_targets(state, to)[..]
            && (offset, length) == (self.offset(0), self.object(object).size)
            && (!self.is_ideal() || self.terms.as_bits(byte) == Some(0))
            && let Some(contents) = state.contents_mut(object)
        {
            (contents.cells, contents.unset) = (Default::default(), self.all_set());
            contents.background.bits =
                self.terms.fill(self.offset_sort(), repeated(self.object(object).grain));
            contents.background.integers =
                self.is_ideal().then(|| self.terms.number(Sort::array(Sort::Int, Sort::Int), 0));
            return;
        }
        let grain = self.block_grain(&[to], length);
        let offsets = (0..self.followed_length(&[to], length, grain)).step_by(grain.into());
        self.store_pieces(
            state,
            to,
            length,
            offsets.map(|ahead| (ahead, grain, repeated(grain).into())).collect(),
        );
    }

    fn store_pieces(
        &self,
        state: &mut State,
        to: &Pointer,
        length: Term,
        pieces: Vec<(i64, u8, Value)>,
    ) {
        self.mark_set(state, to, Some(length), Term::TRUE);
        for (ahead, size, value) in pieces {
            let inside = self.at_most(self.offset(ahead + 1), length);
            self.replace(state, &self.moved(to, self.offset(ahead)), size, &value, inside);
        }
    }

    /// The largest size of piece that suits the objects and divides the length.
    fn block_grain(&self, pointers: &[&Pointer], length: Term) -> u8 {
        let targets = pointers.iter().flat_map(|pointer| pointer.targets());
        let grain = targets.map(|target| self.object(target.object).grain).max().unwrap_or(1);
        [8, 4, 2]
            .into_iter()
            .find(|&size| size <= grain && self.stride(length).is_multiple_of(size))
            .unwrap_or(1)
    }

    /// How many bytes of a block are followed. It is a gap if there may be more.
    pub(crate) fn followed_length(&self, pointers: &[&Pointer], length: Term, grain: u8) -> i64 {
        let rooms = pointers.iter().map(|pointer| self.most_room(pointer));
        let most = rooms.fold(self.greatest(length), u64::min);
        if most <= limits::BOUNDED_BLOCK * u64::from(grain) {
            return most as i64;
        }
        let followed = limits::UNBOUNDED_BLOCK as i64 * i64::from(grain);
        self.raise(Gap::LongBlock, self.terms.not(self.at_most(length, self.offset(followed))));
        followed
    }

    /// How the bytes at a target were last stored, or else how its object's type would store them.
    fn natural_shape(&self, state: &State, target: &Target) -> Option<Shape> {
        let (contents, stride) = (state.contents(target.object)?, self.stride(target.offset));
        let offset = i64::try_from(stride.phase).ok()?;
        match contents.cells.get(offset) {
            Some(cell) => Some(self.shape_of(cell.size, &cell.value)),
            None => {
                Some(self.shape(
                    self.scalar_at(self.object(target.object).ty?, offset.try_into().ok()?)?,
                ))
            }
        }
    }
}
