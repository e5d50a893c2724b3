//! A failing run, cut down to what a reader needs.

use crate::{Fact, Span};
use serde::{Deserialize, Serialize};
use strum::VariantNames;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    /// The run's inputs, and the assignments that bear on its failure.
    pub steps: Vec<TraceStep>,
    /// The arrays that bear on it, as they are when it fails.
    pub arrays: Vec<ArrayRow>,
    /// Whether any assignment was left out for having no bearing.
    pub is_sliced: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceStep {
    pub span: Span,
    pub deed: Deed,
    /// Of the innermost loop around it, from 1.
    pub round: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Deed {
    Sets {
        name: String,
        value: String,
    },
    Reads {
        name: String,
        value: String,
    },
    ReadFails,
    Frees {
        name: String,
    },
    /// These rounds of the step's loop are folded away.
    Rounds {
        first: u32,
        last: u32,
    },
    /// So is some other long stretch of the run.
    Gap,
}

impl Fact for Deed {
    const TOPIC: &'static str = "bugs-deed";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArrayRow {
    /// Such as `a`, or `m[2]` for one row of a matrix.
    pub name: String,
    pub length: u64,
    /// Indices in order, with their values. A long array has only some. `?` was never set.
    pub cells: Vec<(i64, String)>,
    /// The index at which the run fails, which may be outside the array.
    pub failing: Option<i64>,
}

/// One column of an array as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column<'a> {
    Cell(i64, &'a str),
    Outside(i64),
    Gap,
}

impl ArrayRow {
    pub fn columns(&self) -> Vec<Column<'_>> {
        let outside = self.failing.filter(|&index| !(0..self.length as i64).contains(&index));
        let cells = self.cells.iter().map(|(index, value)| (*index, Column::Cell(*index, value)));
        let mut all: Vec<_> = cells.chain(outside.map(|at| (at, Column::Outside(at)))).collect();
        all.sort_by_key(|column| column.0);
        let mut columns = Vec::new();
        for (at, &(index, column)) in all.iter().enumerate() {
            columns.extend((at > 0 && all[at - 1].0 + 1 != index).then_some(Column::Gap));
            columns.push(column);
        }
        columns
    }
}
