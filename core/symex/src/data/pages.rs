//! An object's cells by offset, in pages that clones share until one writes.

use super::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

const PAGE_BITS: u32 = 7;

type Page = BTreeMap<i64, Cell>;

#[derive(Clone, Default)]
pub struct Pages(BTreeMap<i64, Rc<Page>>);

impl Pages {
    pub fn get(&self, offset: i64) -> Option<&Cell> {
        self.0.get(&(offset >> PAGE_BITS))?.get(&offset)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn page_mut(&mut self, offset: i64) -> &mut Page {
        Rc::make_mut(self.0.entry(offset >> PAGE_BITS).or_default())
    }

    pub fn insert(&mut self, offset: i64, cell: Cell) {
        self.page_mut(offset).insert(offset, cell);
    }

    pub fn remove(&mut self, offset: i64) {
        self.page_mut(offset).remove(&offset);
    }

    /// The cells that start in a range, in order.
    pub fn range(&self, Range { start, end }: Range<i64>) -> impl Iterator<Item = (i64, &Cell)> {
        let pages = self.0.range(start >> PAGE_BITS..=end >> PAGE_BITS);
        pages
            .flat_map(move |(_, page)| page.range(start..end))
            .map(|(&offset, cell)| (offset, cell))
    }

    /// The cells that `other` does not have.
    pub fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (i64, &'a Cell)> {
        let own = self.0.iter().filter(|(number, page)| {
            other.0.get(number).is_none_or(|theirs| !Rc::ptr_eq(page, theirs))
        });
        let cells = own.flat_map(|(_, page)| page.iter()).map(|(&offset, cell)| (offset, cell));
        cells.filter(|&(offset, cell)| other.get(offset) != Some(cell))
    }
}
