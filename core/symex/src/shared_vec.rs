//! A vector whose clones share their unchanged chunks, so that forking a state is cheap and joining
//! two skips all that neither has touched.

use std::rc::Rc;

const CHUNK: usize = 16;

/// Endless: whatever was never set is the default.
#[derive(Clone, Default)]
pub struct SharedVec<T> {
    chunks: Vec<Option<Rc<[T; CHUNK]>>>,
}

impl<T: Clone + Default> SharedVec<T> {
    /// `None` stands for the default.
    pub fn get(&self, index: usize) -> Option<&T> {
        Some(&self.chunks.get(index / CHUNK)?.as_ref()?[index % CHUNK])
    }

    pub fn get_mut(&mut self, index: usize) -> &mut T {
        if self.chunks.len() <= index / CHUNK {
            self.chunks.resize(index / CHUNK + 1, None);
        }
        &mut Rc::make_mut(self.chunks[index / CHUNK].get_or_insert_default())[index % CHUNK]
    }

    /// An index past all that were set.
    pub fn end(&self) -> usize {
        self.chunks.len() * CHUNK
    }

    /// The least index from `index` on that starts a chunk.
    pub fn chunk_start(index: usize) -> usize {
        index.next_multiple_of(CHUNK)
    }

    /// Resets everything from `start` on, which starts a chunk.
    pub fn truncate(&mut self, start: usize) {
        self.chunks.truncate(start / CHUNK);
    }

    /// The indices at which `other` may hold something else.
    pub fn unshared(&self, other: &Self) -> impl Iterator<Item = usize> + use<T> {
        let address = |vec: &Self, chunk: usize| vec.chunks.get(chunk)?.as_ref().map(Rc::as_ptr);
        let count = self.chunks.len().max(other.chunks.len());
        let differing: Vec<usize> =
            (0..count).filter(|&chunk| address(self, chunk) != address(other, chunk)).collect();
        differing.into_iter().flat_map(|chunk| chunk * CHUNK..(chunk + 1) * CHUNK)
    }
}
