//! Standard input and output, and files that last for one run.

use crate::limits;
use std::{cell::RefCell, rc::Rc};

pub const STDIN: u64 = 1;
const STDOUT: u64 = 2;
const STDERR: u64 = 3;
const MOST_STREAMS: usize = 1024;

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
    has_met_end: bool,
    appends: bool,
    /// What the mode rules out.
    cannot_read: bool,
    cannot_write: bool,
    is_closed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// `None` once it has been removed.
    name: Option<Vec<u8>>,
    bytes: Vec<u8>,
}

#[derive(Clone)]
pub struct Streams {
    pub terminal: Option<Rc<RefCell<dyn Terminal>>>,
    /// What the terminal has not been given yet. With no terminal, all up to a limit.
    pub output: Vec<u8>,
    /// Bytes moved so far, as a measure of work.
    pub traffic: u64,
    /// A read of standard input has come back with nothing.
    pub was_refused: bool,
    /// A `scanf` of standard input has stopped short, at a mismatch or at the end.
    pub has_failed_scan: bool,
    input: Rc<[u8]>,
    /// Indexed by the number that a `FILE *` is.
    open: Vec<Stream>,
    files: Vec<File>,
}

impl Streams {
    pub fn new(input: &[u8]) -> Self {
        let open = vec![Stream::default(); STDERR as usize + 1];
        Self {
            terminal: None,
            output: Vec::new(),
            traffic: 0,
            was_refused: false,
            has_failed_scan: false,
            input: input.into(),
            open,
            files: Vec::new(),
        }
    }

    pub fn is_open(&self, stream: u64) -> bool {
        (STDIN..self.open.len() as u64).contains(&stream) && !self.open[stream as usize].is_closed
    }

    pub fn state(&self) -> (Vec<Stream>, Vec<File>) {
        (self.open.clone(), self.files.clone())
    }

    pub fn weight(&self) -> usize {
        self.output.len() + self.files.iter().map(|file| file.bytes.len()).sum::<usize>()
    }

    pub fn input_left(&self) -> usize {
        let stdin = &self.open[STDIN as usize];
        self.input.len().saturating_sub(stdin.position) + stdin.pushed_back.len()
    }

    pub fn flush(&mut self) {
        if let Some(terminal) = self.terminal.as_ref().filter(|_| !self.output.is_empty()) {
            terminal.borrow_mut().write(&std::mem::take(&mut self.output), false);
        }
    }

    pub fn peek(&mut self, stream: u64) -> Option<u8> {
        let Stream { file, position, has_met_end, cannot_read, .. } = self.open[stream as usize];
        if cannot_read {
            return None;
        } else if stream == STDIN
            && file.is_none()
            && position == self.input.len()
            && !has_met_end
            && let Some(terminal) = self.terminal.clone()
        {
            self.flush();
            (self.input, self.open[STDIN as usize].position) =
                (terminal.borrow_mut().read().into(), 0);
        }
        let open = &mut self.open[stream as usize];
        let bytes = file.map_or(if stream == STDIN { &self.input[..] } else { &[] }, |file| {
            &self.files[file].bytes
        });
        let byte = open.pushed_back.last().or(bytes.get(open.position)).copied();
        open.has_met_end |= byte.is_none();
        byte
    }

    pub fn get(&mut self, stream: u64) -> Option<u8> {
        let byte = self.peek(stream);
        self.was_refused |= stream == STDIN && byte.is_none();
        let byte = byte?;
        let open = &mut self.open[stream as usize];
        open.position += usize::from(open.pushed_back.pop().is_none());
        self.traffic += 1;
        Some(byte)
    }

    pub fn unget(&mut self, stream: u64, byte: u8) -> bool {
        let open = &mut self.open[stream as usize];
        let has_room = open.pushed_back.len() < 4096;
        open.pushed_back.extend(has_room.then_some(byte));
        has_room
    }

    pub fn has_met_end(&self, stream: u64) -> bool {
        let open = &self.open[stream as usize];
        open.has_met_end && open.pushed_back.is_empty()
    }

    pub fn write(&mut self, stream: u64, bytes: &[u8]) -> bool {
        self.traffic += bytes.len() as u64;
        let Stream { file, position, appends, cannot_write, .. } = self.open[stream as usize];
        match (file, self.terminal.clone()) {
            _ if cannot_write => return false,
            (Some(file), _) => {
                let start = if appends { self.files[file].bytes.len() } else { position };
                let end = start + bytes.len();
                if self.weight() + end.saturating_sub(self.files[file].bytes.len())
                    > limits::FILE_BYTES
                {
                    return false;
                }
                let contents = &mut self.files[file].bytes;
                self.traffic += start.saturating_sub(contents.len()) as u64;
                contents.resize(contents.len().max(end), 0);
                contents[start..end].copy_from_slice(bytes);
                self.open[stream as usize].position = end;
            }
            (None, Some(terminal)) if stream == STDERR => {
                self.flush();
                terminal.borrow_mut().write(bytes, true);
            }
            _ if stream != STDOUT && stream != STDERR => return false,
            (None, terminal)
                if terminal.is_some() || self.output.len() < limits::KEPT_OUTPUT_BYTES =>
            {
                self.output.extend(bytes)
            }
            _ => {}
        }
        true
    }

    fn find(&self, name: &[u8]) -> Option<usize> {
        self.files.iter().position(|file| file.name.as_deref() == Some(name))
    }

    /// Gives the stream, or 0.
    pub fn open(&mut self, name: &[u8], mode: &[u8], reused: u64) -> u64 {
        let free = self.open.iter().position(|stream| stream.is_closed).unwrap_or(self.open.len());
        let stream = if self.is_open(reused) { reused as usize } else { free };
        let file = match (self.find(name), mode.first()) {
            _ if stream.max(self.files.len()) >= MOST_STREAMS => return 0,
            (Some(_), _) if mode.contains(&b'x') => return 0,
            (Some(file), Some(b'w')) => {
                self.files[file].bytes.clear();
                file
            }
            (Some(file), _) => file,
            (None, Some(b'w' | b'a')) => {
                self.files.push(File { name: Some(name.into()), bytes: Vec::new() });
                self.files.len() - 1
            }
            (None, _) => return 0,
        };
        let (reads, updates) = (mode.starts_with(b"r"), mode.contains(&b'+'));
        self.open.resize(self.open.len().max(stream + 1), Stream::default());
        self.open[stream] = Stream {
            file: Some(file),
            appends: mode.starts_with(b"a"),
            cannot_read: !reads && !updates,
            cannot_write: reads && !updates,
            ..Stream::default()
        };
        stream as u64
    }

    /// The standard streams stay open, as the instructions that use them do not ask.
    pub fn close(&mut self, stream: u64) {
        self.open[stream as usize].is_closed = stream > STDERR;
    }

    pub fn seek(&mut self, stream: u64, offset: i64, whence: u64) -> Option<usize> {
        let open = &mut self.open[stream as usize];
        let origins = [
            0,
            open.position.saturating_sub(open.pushed_back.len()),
            self.files[open.file?].bytes.len(),
        ];
        let position = origins
            .get(whence as usize)?
            .checked_add_signed(offset.try_into().ok()?)
            .filter(|&at| at <= limits::FILE_BYTES)?;
        (open.position, open.has_met_end) = (position, false);
        open.pushed_back.clear();
        Some(position)
    }

    /// With no new name, removes the file. A stream that has it open keeps it.
    pub fn rename(&mut self, name: &[u8], new_name: Option<Vec<u8>>) -> bool {
        let Some(file) = self.find(name) else { return false };
        if let Some(replaced) = new_name.as_ref().and_then(|name| self.find(name)) {
            self.files[replaced].name = None;
        }
        self.files[file].name = new_name;
        true
    }
}
