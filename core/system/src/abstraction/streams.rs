//! Input in the abstraction: a read may always fail, and one that succeeds uses up some of a finite supply.

use super::Abstractor;
use super::code::COUNT;
use super::counts::{OFFSET, READABLE, SIZE, STDERR, STDIN, Stream};
use stepcheck_c::ir::{
    CompareOp, Conversion, ExprId, HostFn, Place, Scalar, ScanItem, Site, VarId,
};

impl Abstractor<'_> {
    /// Whether a read gets anything. `None` is standard input.
    pub fn consume(&mut self, stream: Option<Stream>) -> ExprId {
        let (code, streams) = (&mut self.code, &self.streams);
        let is_input = match stream {
            Some(stream) => code.is(stream.number, CompareOp::Eq, STDIN),
            None => code.truth(true),
        };
        let (wants, is_file) = (code.arbitrary(Scalar::Bool), code.not(is_input));
        let supplies = [(streams.input_left, is_input), (streams.file_left, is_file)];
        let mut gets = code.truth(false);
        for &(left, is_its) in &supplies[..1 + usize::from(stream.is_some())] {
            let count = code.read(left);
            let conditions = [wants, is_its, code.is(count, CompareOp::Gt, 0)];
            let takes = code.all(&conditions);
            let (takes, fewer) = (code.saved(takes), code.plus(count, -1));
            code.assign_if(takes, left, fewer);
            if let Some(copying) = streams.copying.filter(|_| left == streams.file_left) {
                copying.read(code, takes);
            }
            gets = code.or(gets, takes);
        }
        gets
    }

    /// Notes that a stream has met its end, unless a read of it `succeeds` or may fail otherwise.
    pub fn note_end(&mut self, stream: Option<Stream>, succeeds: ExprId) {
        let (code, streams) = (&mut self.code, &self.streams);
        let Stream { number, mark } =
            stream.unwrap_or_else(|| Stream { number: code.count(STDIN), mark: code.count(0) });
        let closed = code.read(streams.input_closed);
        let is_open_input =
            [code.is(number, CompareOp::Eq, STDIN), code.is(closed, CompareOp::Eq, 0)];
        let (is_open_input, is_marked) =
            (code.all(&is_open_input), code.is(mark, CompareOp::Eq, READABLE));
        let conditions = [
            code.not(succeeds),
            code.or(is_open_input, is_marked),
            code.truth(!streams.files.reopens_to_write),
        ];
        let has_ended = code.all(&conditions);
        code.assign_if(has_ended, streams.ended, number);
    }

    /// Sets `result` to a number from `least` to `most` if a read `gets` anything, else to `instead`.
    fn deliver(
        &mut self,
        result: Option<VarId>,
        gets: ExprId,
        [least, most]: [i32; 2],
        instead: ExprId,
    ) {
        let Some(&var) = self.vars_of(result).first() else { return };
        let code = &mut self.code;
        let (any, fallback) = (code.arbitrary(COUNT), code.count(least));
        let fits = [code.is(any, CompareOp::Ge, least), code.is(any, CompareOp::Le, most)];
        let fits = code.all(&fits);
        let got = if least == most { fallback } else { code.select(fits, any, fallback) };
        let number = code.select(gets, got, instead);
        let number = code.convert(number, code.type_of(var));
        code.assign(var, number);
    }

    fn end_or_nothing(&mut self) -> ExprId {
        let (has_ended, end, nothing) =
            (self.code.arbitrary(Scalar::Bool), self.code.count(-1), self.code.count(0));
        self.code.select(has_ended, end, nothing)
    }

    pub fn read_byte(&mut self, stream: Option<Stream>, result: Option<VarId>) {
        let (gets, end) = (self.consume(stream), self.code.count(-1));
        self.note_end(stream, gets);
        self.deliver(result, gets, [0, 255], end);
    }

    pub fn scan(&mut self, result: Option<VarId>, items: &[ScanItem]) {
        // The end of input is no failure of a read of single bytes.
        let is_bytewise = |item: &ScanItem| {
            !item.is_line && matches!(item.conversion, Conversion::Chars | Conversion::Literal(_))
        };
        let succeeds = self.assumptions.reads_succeed && !items.iter().any(is_bytewise);
        // `<cs50.h>` tells the end of input by a variable that its read has left as it was.
        let kept = match *items {
            [ScanItem { target: Some(Place::Var(var)), ref conversion, is_line, .. }]
                if is_line || *conversion == Conversion::Chars =>
            {
                let old = self.read(&self.vars_of(Some(var)));
                Some((var, self.saved(old)))
            }
            _ => None,
        };
        for item in items {
            match (item.target, item.conversion.stored_type()) {
                (Some(Place::Var(var)), _) if self.assumptions.moderate_values => {
                    let old = self.read(&self.vars_of(Some(var)));
                    let old = self.saved(old);
                    self.choose(var);
                    let (fails, new) =
                        (self.code.arbitrary(Scalar::Bool), self.read(&self.vars_of(Some(var))));
                    let value = if succeeds { new } else { self.select(fails, old, new) };
                    self.set(Some(var), value);
                }
                (Some(Place::Var(var)), _) => self.choose(var),
                (Some(Place::Memory(pointer)), Some(ty)) => {
                    let (address, value) = (self.value(pointer), self.arbitrary(ty));
                    self.store(None, &self.pointers.of(self.program, pointer), address, value, ty);
                }
                (Some(Place::Memory(pointer)), None) => {
                    self.clobber(&self.pointers.of(self.program, pointer))
                }
                (None, _) => {}
            }
        }
        let is_silent = |item: &&ScanItem| {
            matches!(item.conversion, Conversion::Space | Conversion::Count { .. })
        };
        let tokens = || items.iter().filter(|item| !is_silent(item));
        let count = tokens().filter(|item| item.target.is_some()).count() as i32;
        if count == 0 {
            return self.forget(result);
        }
        // Any byte suits `%s` and `%c`, so those fail only at the end.
        let cannot_refuse = tokens().next().is_some_and(|item| {
            item.target.is_some() && matches!(item.conversion, Conversion::Word | Conversion::Chars)
        });
        let gets = self.consume(None);
        if succeeds {
            self.code.assume(gets);
        }
        if let Some((var, old)) = kept {
            let new = self.read(&self.vars_of(Some(var)));
            let value = self.select(gets, new, old);
            self.set(Some(var), value);
        }
        let instead = if cannot_refuse { self.code.count(-1) } else { self.end_or_nothing() };
        self.deliver(result, gets, [if succeeds { count } else { 1 }, count], instead);
    }

    pub fn stream(&mut self, expr: ExprId) -> Stream {
        let parts = self.value(expr);
        Stream { number: self.code.saved(parts[OFFSET]), mark: self.code.saved(parts[SIZE]) }
    }

    /// Leaves any amount to be read from the files, and so from standard input if that may be one.
    fn refill_files(&mut self, when: ExprId) {
        self.code.forget_if(when, self.streams.file_left);
        if self.streams.files.reopens {
            self.code.forget_if(when, self.streams.input_left);
        }
    }

    pub fn note_opening(&mut self, site: Site, stream: Option<VarId>) {
        if let (true, Some(&size)) =
            (self.streams.files.readable.contains(&site), self.vars_of(stream).get(SIZE))
        {
            let mark = self.code.count(READABLE);
            self.code.assign(size, mark);
        }
    }

    /// Any two names may mean the same file, so what is written to one may be read from any.
    /// `None` if it could be any stream.
    pub fn write(&mut self, stream: Option<ExprId>) {
        let is_file = match stream.filter(|_| !self.streams.files.reopens_to_write) {
            Some(stream) => {
                let number = self.stream(stream).number;
                self.code.is(number, CompareOp::Gt, STDERR)
            }
            None => self.code.truth(true),
        };
        // An end that has been met stays, however the file grows.
        let may_feed =
            self.streams.copying.map_or(is_file, |copying| copying.write(&mut self.code, is_file));
        self.refill_files(may_feed);
    }

    pub fn write_output(&mut self) {
        if self.streams.files.reopens_to_write {
            self.write(None);
        }
    }

    pub fn host(&mut self, result: Option<VarId>, function: HostFn, args: &[ExprId]) {
        use HostFn::*;
        let stream = function.takes_stream().then(|| self.stream(args[0]));
        let number = stream.map_or_else(|| self.code.count(0), |stream| stream.number);
        let (is_input, always) =
            (self.code.is(number, CompareOp::Eq, STDIN), self.code.truth(true));
        self.forget(result);
        if let Some(copying) = self.streams.copying {
            let is_file = self.code.is(number, CompareOp::Gt, STDERR);
            match function {
                Open => copying.open(&mut self.code),
                Close => copying.close(&mut self.code, is_file),
                // After these, a read may succeed though its file is empty.
                Unget | Seek => _ = copying.write(&mut self.code, is_file),
                Command => _ = copying.write(&mut self.code, always),
                _ => {}
            }
        }
        match function {
            Get => self.read_byte(stream, result),
            Scan => {
                let (gets, instead) = (self.consume(stream), self.end_or_nothing());
                self.deliver(result, gets, [1, i32::MAX], instead);
            }
            AtEnd => {
                let ended = self.code.read(self.streams.ended);
                let (has_ended, any) = (
                    self.code.compare(ended, CompareOp::Eq, number),
                    self.code.arbitrary(Scalar::Bool),
                );
                let (is_at_end, no) = (self.code.or(has_ended, any), self.code.count(0));
                self.deliver(result, is_at_end, [1, 1], no);
            }
            Print | Put => self.write(Some(args[0])),
            Flush => {}
            Unget => {
                self.code.increase(self.streams.input_left, 1);
                self.code.increase(self.streams.file_left, 1);
                self.code.forget(self.streams.ended);
            }
            // The rest is known by its effects alone.
            _ => {
                if function.effects().adds_input {
                    self.code.forget_if(is_input, self.streams.input_left);
                    self.refill_files(always);
                }
                if function.effects().changes_streams {
                    self.code.forget(self.streams.ended);
                }
                if let (Open, Some(&var)) = (function, self.vars_of(result).first()) {
                    let opened = self.code.read(var);
                    let (fails, is_file) = (
                        self.code.is(opened, CompareOp::Eq, 0),
                        self.code.is(opened, CompareOp::Gt, STDERR),
                    );
                    let is_possible = self.code.or(fails, is_file);
                    self.code.assume(is_possible);
                }
                if function == Close {
                    self.code.forget_if(is_input, self.streams.input_closed);
                }
            }
        }
    }
}
