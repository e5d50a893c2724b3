//! What the pointer is over, and what that lights in the other panes and in the source.

use crate::frame::Highlight;
use stepcheck_protocol::Span;
use stepcheck_protocol::sat::{ClauseId, Problem, Variable};
use yew::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hover {
    Variable(Variable),
    Clause(ClauseId),
    /// A byte of the source.
    Source(u32),
}

#[derive(Clone, Default, PartialEq)]
pub struct Lights {
    pub hover: Option<Hover>,
    pub on_hover: Callback<Option<Hover>>,
}

pub fn origin(problem: &Problem, clause: ClauseId) -> Option<Span> {
    *problem.origins.get(clause.index())?
}

pub fn place(problem: &Problem, variable: Variable) -> Option<Span> {
    *problem.places.get(variable.index())?
}

/// Its callback stays the same, so that a row or a square that has not changed is not drawn again.
#[hook]
pub fn use_lights() -> Lights {
    let hover = use_state_eq(|| None);
    let on_hover = use_callback(hover.setter(), |now, setter| setter.set(now));
    Lights { hover: *hover, on_hover }
}

/// `onmouseenter` and `onmouseleave`.
pub fn hovering(on_hover: &Callback<Option<Hover>>, hover: Hover) -> [Callback<MouseEvent>; 2] {
    [Some(hover), None].map(|hover| on_hover.reform(move |_| hover))
}

impl Lights {
    pub fn variable(&self, variable: Variable) -> Option<&'static str> {
        (self.hover == Some(Hover::Variable(variable))).then_some("hover")
    }

    pub fn clause(&self, problem: &Problem, clause: ClauseId) -> Option<&'static str> {
        let is_lit = match self.hover? {
            Hover::Clause(hovered) => hovered == clause,
            Hover::Source(byte) => origin(problem, clause)?.range().contains(&(byte as usize)),
            Hover::Variable(_) => false,
        };
        is_lit.then_some("hover")
    }

    /// The step's own place in the source, and that of whatever is hovered.
    pub fn in_source(&self, problem: &Problem, current: Option<Span>) -> Vec<Highlight> {
        let hovered = match self.hover {
            Some(Hover::Clause(clause)) => origin(problem, clause),
            Some(Hover::Variable(variable)) => place(problem, variable),
            _ => None,
        };
        let lit = [(current, "current"), (hovered, "hover")].into_iter();
        lit.filter_map(|(span, class)| Some(Highlight { span: span?, class })).collect()
    }
}
