//! Calls and returns. A call's registers follow its caller's, and start as a copy of a template.

use super::op::{Op, Reg};
use super::*;
use crate::limits;

impl Machine {
    #[inline(always)]
    pub(super) fn call(&mut self, code: &Code, function: FunctionId, list: u32) -> Stopping<()> {
        let (routine, caller, base) =
            (&code.functions[function.index()], self.frame().base, self.registers.len());
        if self.frames.len() >= limits::CALL_DEPTH || base >= limits::MEMORY_BYTES / 16 {
            return Err(Limit::CallDepth.into());
        }
        self.registers.extend_from_slice(&routine.template);
        for (param, &arg) in code.arguments[list as usize].iter().enumerate() {
            self.registers[base + param] = self.registers[caller + arg as usize];
        }
        self.frames.push(Frame { function, base, call: self.next, allocas: self.allocas.len() });
        self.next = routine.start;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, code: &Code, value: Reg) -> Stopping<()> {
        let (frame, value) = (self.frame(), self.get(value));
        self.returned = value;
        if self.frames.len() == 1 {
            return Err(Stop::End(
                self.leak().map_or(Outcome::Exited(value as i32), Outcome::Failed),
            )
            .into());
        }
        for &object in &code.functions[frame.function.index()].objects {
            self.memory.release(self.get(object));
        }
        while self.allocas.len() > frame.allocas
            && let Some(block) = self.allocas.pop()
        {
            self.memory.release(block);
        }
        self.frames.pop();
        self.registers.truncate(frame.base);
        if let Op::Call(to, ..) | Op::CallPointer(to, ..) = code.ops[frame.call] {
            self.set(to, value);
        }
        self.next = frame.call + 1;
        Ok(())
    }

    #[cold]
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
