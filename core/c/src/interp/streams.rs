//! Standard input and output, and the streams of files, with glibc's flags and error codes.

use super::Typist;
use super::files::{Files, Name};
use crate::limits;
use std::{cell::RefCell, rc::Rc};
use stepcheck_protocol::c::Limit;

pub const STDIN: u64 = 1;
pub const STDOUT: u64 = 2;
const STDERR: u64 = 3;
const MOST_STREAMS: usize = 1024;
const MOST_PUSHED_BACK: usize = 4096;
/// What is written reaches a file in blocks of this size, unless it is flushed.
const BUFFER_BYTES: usize = 4096;

pub mod errno {
    pub const ENOENT: i64 = 2;
    pub const EBADF: i64 = 9;
    pub const ENOMEM: i64 = 12;
    pub const EACCES: i64 = 13;
    pub const EEXIST: i64 = 17;
    pub const EINVAL: i64 = 22;
    pub const ESPIPE: i64 = 29;
    pub const ERANGE: i64 = 34;
}

/// The outside world of a program that is run for real.
pub trait Terminal {
    /// More input, waiting if need be. Empty at its end.
    fn read(&mut self) -> Vec<u8>;
    fn write(&mut self, bytes: &[u8], is_error: bool);
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stream {
    /// `None` for the terminal.
    file: Option<usize>,
    position: usize,
    pushed_back: Vec<u8>,
    unflushed: Vec<u8>,
    pub has_met_end: bool,
    pub has_failed: bool,
    appends: bool,
    reads: bool,
    writes: bool,
    is_closed: bool,
}

#[derive(Clone, Default)]
pub struct Streams {
    pub terminal: Option<Rc<RefCell<dyn Terminal>>>,
    /// What the terminal has not been given yet. With no terminal, all up to a limit.
    pub output: Vec<u8>,
    pub console: Option<super::console::Console>,
    /// The latest write to standard output, which `get_int` repeats as its prompt.
    pub last_printed: Vec<u8>,
    /// Bytes moved so far, as a measure of work.
    pub traffic: u64,
    /// A read of standard input has come back with nothing.
    pub was_refused: bool,
    /// A `scanf` of standard input has stopped short, at a mismatch or at the end.
    pub has_failed_scan: bool,
    /// A read has failed whose result the user's code does not look at.
    pub has_ignored_failure: bool,
    /// The bytes of input that have been read since the end of a line or of a number, and the most.
    pub line_length: usize,
    pub longest_line: usize,
    /// Who makes up standard input, and the found file, as they are read.
    pub typists: [Option<Rc<RefCell<dyn Typist>>>; 2],
    /// The first file that was there before the run.
    pub found_file: Option<usize>,
    /// What the latest failure would put in `errno`.
    pub error: Option<i64>,
    pub files: Files,
    input: Rc<Vec<u8>>,
    /// Indexed by the number that a `FILE *` is.
    open: Vec<Stream>,
}

impl Streams {
    pub fn new(input: &[u8]) -> Self {
        let standard =
            |number| Stream { reads: number == STDIN, writes: number > STDIN, ..Stream::default() };
        let open = (0..=STDERR).map(standard).collect();
        Self { input: input.to_vec().into(), open, ..Self::default() }
    }

    pub fn is_open(&self, stream: u64) -> bool {
        (STDIN..self.open.len() as u64).contains(&stream) && !self.open[stream as usize].is_closed
    }

    pub fn stream(&mut self, stream: u64) -> &mut Stream {
        &mut self.open[stream as usize]
    }

    pub fn is_terminal(&self, stream: u64) -> bool {
        self.open[stream as usize].file.is_none()
    }

    pub fn state(&self) -> (Vec<Stream>, Files) {
        (self.open.clone(), self.files.clone())
    }

    pub fn weight(&self) -> usize {
        self.output.len() + self.files.weight()
    }

    pub fn input_left(&self) -> usize {
        let stdin = &self.open[STDIN as usize];
        self.input.len().saturating_sub(stdin.position) + stdin.pushed_back.len()
    }

    /// Hands the terminal what has been printed.
    pub fn show(&mut self) {
        if let Some(terminal) = self.terminal.as_ref().filter(|_| !self.output.is_empty()) {
            terminal.borrow_mut().write(&std::mem::take(&mut self.output), false);
        }
    }

    pub fn fail<T>(&mut self, code: i64) -> Option<T> {
        self.error = Some(code);
        None
    }

    fn refuse<T>(&mut self, stream: u64) -> Option<T> {
        self.stream(stream).has_failed = true;
        self.fail(errno::EBADF)
    }

    pub fn peek(&mut self, stream: u64) -> Option<u8> {
        let Stream { file, position, has_met_end, reads, .. } = *self.stream(stream);
        if !reads {
            // glibc gives back what `ungetc` was given, whatever the stream is open for.
            let pushed_back = self.stream(stream).pushed_back.last().copied();
            return pushed_back.or_else(|| self.refuse(stream));
        } else if file.is_none()
            && position == self.input.len()
            && !has_met_end
            && let Some(terminal) = self.terminal.clone()
        {
            self.show();
            (self.input, self.stream(STDIN).position) = (terminal.borrow_mut().read().into(), 0);
        }
        self.flush(stream);
        let may_grow = self.typist_of(stream).is_some();
        let open = &mut self.open[stream as usize];
        if let (Some(console), None, []) = (&mut self.console, file, &open.pushed_back[..]) {
            console.look(&self.input, open.position, &mut self.output);
        }
        let bytes = file.map_or(&self.input[..], |file| &self.files.contents[file]);
        // The end stays until it is cleared, even if the file has grown.
        let next = bytes.get(open.position).filter(|_| !has_met_end);
        let byte = open.pushed_back.last().or(next).copied();
        open.has_met_end = byte.is_none() && !may_grow;
        byte
    }

    /// Which of the typists is still adding to what a stream reads.
    pub fn typist_of(&self, stream: u64) -> Option<usize> {
        let Stream { file, reads, .. } = self.open[stream as usize];
        let index = usize::from(file.is_some());
        (self.typists[index].is_some() && reads && (file.is_none() || file == self.found_file))
            .then_some(index)
    }

    /// All that a stream reads from, and how far it has got.
    pub fn source(&mut self, stream: u64) -> (&mut Vec<u8>, usize) {
        let Stream { file, position, .. } = self.open[stream as usize];
        match file {
            Some(file) => (&mut self.files.contents[file], position),
            None => (Rc::make_mut(&mut self.input), position),
        }
    }

    /// As `peek`, for `scanf`. That refuses a stream which is not for reading, and sets no flag.
    pub fn peek_to_scan(&mut self, stream: u64) -> Option<u8> {
        if self.stream(stream).reads { self.peek(stream) } else { self.fail(errno::EBADF) }
    }

    pub fn get(&mut self, stream: u64) -> Option<u8> {
        let byte = self.peek(stream);
        self.was_refused |= stream == STDIN && byte.is_none();
        let (byte, open) = (byte?, &mut self.open[stream as usize]);
        open.position += usize::from(open.pushed_back.pop().is_none());
        if open.file.is_none() || open.file == self.found_file {
            self.line_length = if byte == b'\n' { 0 } else { self.line_length + 1 };
            self.longest_line = self.longest_line.max(self.line_length);
        }
        self.traffic += 1;
        Some(byte)
    }

    pub fn unget(&mut self, stream: u64, byte: u8) -> Result<(), Limit> {
        let open = self.stream(stream);
        open.pushed_back.push(byte);
        open.has_met_end = false;
        if open.pushed_back.len() > MOST_PUSHED_BACK { Err(Limit::Memory) } else { Ok(()) }
    }

    /// Gives how many bytes were written.
    pub fn write(&mut self, stream: u64, bytes: &[u8]) -> Result<Option<usize>, Limit> {
        self.traffic += bytes.len() as u64;
        if stream == STDOUT {
            bytes.clone_into(&mut self.last_printed);
        }
        let Stream { file, writes, position, .. } = *self.stream(stream);
        match (file, self.terminal.clone()) {
            _ if !writes => return Ok(self.refuse(stream)),
            (Some(_), _) => {
                let unflushed = &mut self.stream(stream).unflushed;
                unflushed.extend(bytes);
                let length = unflushed.len();
                if length.max(position) > BUFFER_BYTES
                    && self.files.weight().max(position) + length > limits::FILE_BYTES
                {
                    return Err(Limit::Memory);
                }
                self.write_out(stream, length.saturating_sub(1) / BUFFER_BYTES * BUFFER_BYTES);
            }
            (None, Some(terminal)) if stream == STDERR => {
                self.show();
                terminal.borrow_mut().write(bytes, true);
            }
            (None, None) if self.output.len() >= limits::KEPT_OUTPUT_BYTES => {}
            (None, _) => self.output.extend(bytes),
        }
        Ok(Some(bytes.len()))
    }

    /// Moves the first `count` bytes of a stream's buffer to its file.
    fn write_out(&mut self, stream: u64, count: usize) {
        let open = &mut self.open[stream as usize];
        let Some(file) = open.file.filter(|_| count > 0) else { return };
        let contents = &mut self.files.contents[file];
        let start = if open.appends { contents.len() } else { open.position };
        self.traffic += start.saturating_sub(contents.len()) as u64;
        open.position = start + count;
        contents.resize(contents.len().max(open.position), 0);
        contents.splice(start..open.position, open.unflushed.drain(..count));
    }

    /// Stream 0 stands for all.
    pub fn flush(&mut self, stream: u64) {
        for each in if stream == 0 { 0..self.open.len() as u64 } else { stream..stream + 1 } {
            self.write_out(each, self.open[each as usize].unflushed.len());
        }
    }

    /// Gives the stream, which is `reused` if that is given.
    pub fn open(
        &mut self,
        name: &Name,
        mode: &[u8],
        reused: Option<u64>,
    ) -> Result<Option<u64>, Limit> {
        reused.into_iter().for_each(|stream| self.close(stream));
        let free = self.open.iter().position(|stream| stream.is_closed).unwrap_or(self.open.len());
        let stream = reused.map_or(free, |stream| stream as usize);
        let file = match (self.files.find(name), mode.first()) {
            _ if stream >= MOST_STREAMS => return Err(Limit::Memory),
            (None, Some(b'r')) => None,
            (Some(file), Some(b'r')) => Some(file),
            (None, Some(b'w' | b'a')) => self.files.create(name, &[])?,
            (Some(_), Some(b'w' | b'a')) if mode.contains(&b'x') => {
                return Ok(self.fail(errno::EEXIST));
            }
            (Some(file), Some(b'a')) => Some(file),
            (Some(file), Some(b'w')) => {
                self.files.contents[file].clear();
                Some(file)
            }
            _ => return Ok(self.fail(errno::EINVAL)),
        };
        let Some(file) = file else { return Ok(self.fail(errno::ENOENT)) };
        let (appends, updates) = (mode[0] == b'a', mode.contains(&b'+'));
        self.open.resize(self.open.len().max(stream + 1), Stream::default());
        self.open[stream] = Stream {
            file: Some(file),
            position: if appends && !updates { self.files.contents[file].len() } else { 0 },
            appends,
            reads: mode[0] == b'r' || updates,
            writes: mode[0] != b'r' || updates,
            ..Stream::default()
        };
        Ok(Some(stream as u64))
    }

    /// A standard stream can still be named afterwards, but every use of it fails.
    pub fn close(&mut self, stream: u64) {
        self.flush(stream);
        *self.stream(stream) = Stream { is_closed: stream > STDERR, ..Stream::default() };
    }

    pub fn tell(&mut self, stream: u64) -> Option<usize> {
        let open = &self.open[stream as usize];
        let Some(file) = open.file else { return self.fail(errno::ESPIPE) };
        let is_appending = open.appends && !open.unflushed.is_empty();
        let start = if is_appending { self.files.contents[file].len() } else { open.position };
        Some((start + open.unflushed.len()).saturating_sub(open.pushed_back.len()))
    }

    pub fn seek(&mut self, stream: u64, offset: i64, whence: u64) -> Option<usize> {
        self.flush(stream);
        let (here, file) = (self.tell(stream)?, self.stream(stream).file?);
        let origin = [0, here, self.files.contents[file].len()].get(whence as usize).copied();
        let position =
            origin.and_then(|origin| (origin as i64).checked_add(offset)?.try_into().ok());
        let Some(position) = position else { return self.fail(errno::EINVAL) };
        let open = self.stream(stream);
        (open.position, open.has_met_end) = (position, false);
        open.pushed_back.clear();
        Some(position)
    }
}
