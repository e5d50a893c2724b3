//! The user's program, and where its loops are in the text.

use std::ops::RangeInclusive;
use std::rc::Rc;
use stepcheck_c::ir::{BlockId, FunctionId, Loop, LoopKind, Program};
use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::Error;
use stepcheck_protocol::loops::Request;
use stepcheck_protocol::{Diagnostic, Span};
use stepcheck_system::{Place, Views};

pub struct Source {
    pub text: String,
    pub program: Rc<Program>,
    pub views: Rc<Views>,
    /// The loops that the user wrote, in order.
    pub loops: Vec<UserLoop>,
}

#[derive(Clone, Copy)]
pub struct UserLoop {
    pub function: FunctionId,
    /// Its position among the function's loops.
    pub index: usize,
    pub head: Span,
}

pub fn blocks_of(each: &Loop) -> RangeInclusive<BlockId> {
    each.header..=each.latch
}

/// Whether `inner` is another loop within `outer`.
pub fn encloses(outer: &Loop, inner: &Loop) -> bool {
    blocks_of(outer) != blocks_of(inner)
        && outer.header <= inner.header
        && inner.latch <= outer.latch
}

/// The part of `span` before its first brace or line break.
fn opening(text: &str, span: Span) -> Span {
    let line = span.text(text).split(['{', '\n']).next().unwrap_or_default().trim_end();
    Span { end: span.start + line.len() as u32, ..span }
}

impl Source {
    pub fn compile(request: &Request) -> Result<Self, Diagnostic<Error>> {
        let text = &request.program.source;
        let program = compile(text, &Options::from(&request.program))?;

        let head = |each: &Loop| match (each.kind, each.condition) {
            (LoopKind::DoWhile, Some(condition)) => condition,
            (LoopKind::While | LoopKind::For, _) if each.span.start < each.body_span.start => {
                let before = Span { end: each.body_span.start, ..each.span };
                Span { end: before.start + before.text(text).trim_end().len() as u32, ..before }
            }
            _ => opening(text, each.span),
        };
        let mut loops = Vec::new();
        for function in program.function_ids().filter(|&function| !program[function].is_library) {
            loops.extend(
                program[function].loops.iter().enumerate().map(|(index, each)| UserLoop {
                    function,
                    index,
                    head: head(each),
                }),
            );
        }
        loops.sort_by_key(|each| each.head);
        let program = Rc::new(program);
        Ok(Self { text: text.clone(), views: Rc::new(Views::new(program.clone())), program, loops })
    }

    pub fn get(&self, each: UserLoop) -> &Loop {
        &self.program[each.function].loops[each.index]
    }

    pub fn loop_at(&self, place: Place) -> Option<UserLoop> {
        self.loops
            .iter()
            .copied()
            .find(|&each| place == Place::Loop(each.function, self.get(each).header))
    }

    /// The head of the loop or recursive function at a cut point, if it is the user's.
    pub fn head(&self, place: Place) -> Option<Span> {
        match place {
            Place::Call(function) if !self.program[function].is_library => {
                Some(opening(&self.text, self.program[function].span))
            }
            _ => self.loop_at(place).map(|each| each.head),
        }
    }
}
