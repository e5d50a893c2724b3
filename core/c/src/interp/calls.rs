//! Calls and returns. A call's registers follow its caller's, and start as a copy of a template.

use super::op::{Op, Reg};
use super::*;
use crate::limits;

impl Machine {
    /// Gives where the callee's registers start; `None` if calls are nested too deeply.
    #[inline(always)]
    pub(super) fn call(&mut self, code: &Code, function: FunctionId, list: u32) -> Option<usize> {
        let (routine, base) = (&code.functions[function.index()], self.registers.len());
        let Frame { base: caller, stack, .. } = self.frame();
        if self.frames.len() >= limits::CALL_DEPTH || base >= limits::MEMORY_BYTES / 16 {
            return None;
        }
        self.registers.extend_from_slice(&routine.template);
        for (param, &arg) in code.arguments[list as usize].iter().enumerate() {
            self.registers[base + param] = self.registers[caller + arg as usize];
        }
        let (allocas, stack) = (self.allocas.len(), stack.saturating_add(routine.frame_bytes));
        self.frames.push(Frame { function, base, call: self.next, allocas, stack });
        self.next = routine.start;
        Some(base)
    }

    /// Gives where the caller's registers start; `None` if there is no caller.
    #[inline(always)]
    pub(super) fn leave(&mut self, code: &Code, value: Reg) -> Option<usize> {
        let &[.., Frame { base, .. }, frame] = &self.frames[..] else { return None };
        self.returned = self.registers[frame.base + value as usize];
        let objects = &code.functions[frame.function.index()].objects;
        if !objects.is_empty() || self.allocas.len() > frame.allocas {
            self.release(objects, frame.allocas);
        }
        self.frames.pop();
        self.registers.truncate(frame.base);
        if let Op::Call(to, ..) | Op::CallPointer(to, ..) = code.ops[frame.call] {
            self.registers[base + to as usize] = self.returned;
        }
        self.next = frame.call + 1;
        Some(base)
    }

    #[inline(never)]
    fn release(&mut self, objects: &[Reg], allocas_kept: usize) {
        for &object in objects {
            self.memory.release(self.get(object));
        }
        for block in self.allocas.drain(allocas_kept..).rev() {
            self.memory.release(block);
        }
    }

    /// How the run ends when its entry returns.
    pub(super) fn finish(&mut self, value: Reg) -> Outcome {
        self.returned = self.get(value);
        self.leak().map_or(Outcome::Exited(self.returned as i32), Outcome::Failed)
    }

    fn leak(&self) -> Option<Failure> {
        let kind = CheckKind::Leak;
        let mut blocks = self.memory.live().filter(|_| self.settings.checks.reports(kind));
        blocks.find_map(|object| match object.owner {
            memory::Owner::Heap { site, span, .. } => Some(Failure {
                kind,
                site,
                span,
                fault: Fault::Leak { bytes: object.size },
                is_checked: true,
            }),
            _ => None,
        })
    }
}
