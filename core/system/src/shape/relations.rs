//! What may hold between the objects that some pointers point into, on a heap with no cycle.

/// Of slots, each of which is a pointer.
pub type Set = u64;
pub const SLOTS: usize = Set::BITS as usize;

pub fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..SLOTS).filter(move |slot| set >> slot & 1 == 1)
}

/// What one pointer may have to do with the others. A null pointer has nothing, even with itself.
#[derive(Clone, Copy, Default, PartialEq)]
struct Row {
    same: Set,
    /// By one link or more.
    reaches: Set,
    /// Those with which it is, or reaches, some one object.
    shares: Set,
}

impl Row {
    fn map(self, change: impl Fn(Set) -> Set) -> Self {
        Self { same: change(self.same), reaches: change(self.reaches), shares: change(self.shares) }
    }
}

#[derive(Clone, PartialEq)]
pub struct Relations(Vec<Row>);

impl Default for Relations {
    fn default() -> Self {
        Self(vec![Row::default(); SLOTS])
    }
}

impl Relations {
    pub fn include(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.same |= other.same;
            own.reaches |= other.reaches;
            own.shares |= other.shares;
        }
    }

    /// Adds to what is known at some point, and says whether that was news.
    pub fn absorb(known: &mut Option<Self>, more: &Self) -> bool {
        let before = known.clone();
        known.get_or_insert_default().include(more);
        *known != before
    }

    /// The relations among new slots, each of which is null or a copy of an old one.
    pub fn renamed(&self, sources: &[Option<usize>]) -> Self {
        let copies = || (0..SLOTS).zip(sources).filter_map(|(new, old)| Some((new, (*old)?)));
        let rename = |set: Set| copies().fold(0, |all, (new, old)| all | (set >> old & 1) << new);
        let mut renamed = Self::default();
        copies().for_each(|(new, old)| renamed.0[new] = self.0[old].map(rename));
        renamed
    }

    /// `slot = NULL`
    pub fn clear(&mut self, slot: usize) {
        self.0[slot] = Row::default();
        self.0.iter_mut().for_each(|row| *row = row.map(|set| set & !(1 << slot)));
    }

    /// `slot = malloc(...)`
    pub fn allocate(&mut self, slot: usize) {
        self.clear(slot);
        self.0[slot] = Row { same: 1 << slot, reaches: 0, shares: 1 << slot };
    }

    /// `slot = source`, for two different slots.
    pub fn copy(&mut self, slot: usize, source: usize) {
        self.clear(slot);
        self.0[slot] = self.0[source];
        self.0.iter_mut().for_each(|row| *row = row.map(|set| set | (set >> source & 1) << slot));
    }

    /// `slot = slot->next`
    pub fn follow(&mut self, slot: usize) {
        let (bit, Row { same, reaches, shares }) = (1 << slot, self.0[slot]);
        self.0[slot].same = reaches | same & bit;
        for (other, row) in self.0.iter_mut().enumerate().filter(|(other, _)| *other != slot) {
            row.same = row.same & !bit | (reaches >> other & 1) << slot;
            row.reaches = row.reaches & !bit | (shares >> other & 1) << slot;
        }
    }

    pub fn leads_to(&self, from: usize, to: usize) -> bool {
        self.below(from) >> to & 1 == 1
    }

    fn below(&self, slot: usize) -> Set {
        self.0[slot].same | self.0[slot].reaches
    }

    fn above(&self, slot: usize) -> Set {
        (0..SLOTS).fold(0, |all, other| all | Set::from(self.leads_to(other, slot)) << other)
    }

    /// `slot->next = NULL`, where that is its only link.
    pub fn unlink(&mut self, slot: usize) {
        let above = self.above(slot);
        (self.0[slot].reaches, self.0[slot].shares) = (0, above);
        members(!above).for_each(|other| self.0[other].shares &= !(1 << slot));
    }

    /// `from->next = to`. Returns the slots that may lead to the new link.
    pub fn link(&mut self, from: usize, to: usize) -> Set {
        let above = self.above(from);
        self.connect(above, self.below(to), self.0[to].shares);
        above
    }

    fn connect(&mut self, sources: Set, reached: Set, shared: Set) {
        for source in members(sources) {
            self.0[source].reaches |= reached & !(1 << source);
            self.0[source].shares |= shared;
        }
        members(shared).for_each(|other| self.0[other].shares |= sources);
    }

    /// A call that can get at `roots`, and may leave in `outputs` any object that it makes or
    /// finds. It surely replaces `result`. Returns the slots that may lead to what it can get at.
    pub fn call(&mut self, roots: Set, outputs: Set, result: Option<usize>, relinks: bool) -> Set {
        let found = members(roots).fold(0, |all, root| all | self.below(root)) | outputs;
        let touched = members(roots).fold(0, |all, root| all | self.0[root].shares) | outputs;
        result.into_iter().for_each(|result| self.clear(result));
        members(outputs).for_each(|output| self.0[output].same |= found);
        members(found).for_each(|other| self.0[other].same |= outputs);
        self.connect(outputs, found, touched);
        match relinks {
            true => self.connect(touched, found, touched),
            false => self.connect(touched, outputs, outputs),
        }
        touched
    }
}
