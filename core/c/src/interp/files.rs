//! The files of one run, by name.

use stepcheck_protocol::c::Limit;

const MOST_FILES: usize = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    /// Each name that the run has settled, with its file; `None` if it has been removed.
    names: std::collections::BTreeMap<Vec<u8>, Option<usize>>,
    pub contents: Vec<Vec<u8>>,
}

/// A name with `./` and doubled slashes taken out, so that `./a.txt` is `a.txt`.
pub struct Name(Vec<u8>);

impl Name {
    /// Refuses a name whose meaning depends on the folders or devices of a real machine.
    pub fn new(text: &[u8]) -> Result<Self, Limit> {
        let parts = text.split(|&byte| byte == b'/').filter(|part| !matches!(*part, b"" | b"."));
        let (parts, is_absolute): (Vec<_>, _) = (parts.collect(), text.starts_with(b"/"));
        let is_special = is_absolute && matches!(parts[..], [b"dev" | b"proc" | b"sys", ..]);
        let is_folder = text.ends_with(b"/") || parts.is_empty() && !text.is_empty();
        if is_special || is_folder || parts.contains(&&b".."[..]) {
            return Err(Limit::FileName);
        }
        Ok(Self([&b"/"[..is_absolute.into()], &parts.join(&b'/')].concat()))
    }
}

impl Files {
    pub fn knows(&self, name: &Name) -> bool {
        name.0.is_empty() || self.names.contains_key(&name.0)
    }

    pub fn find(&self, name: &Name) -> Option<usize> {
        *self.names.get(&name.0)?
    }

    /// `None` for the empty name.
    pub fn create(&mut self, name: &Name, bytes: &[u8]) -> Result<Option<usize>, Limit> {
        if self.contents.len() >= MOST_FILES {
            return Err(Limit::Memory);
        } else if !name.0.is_empty() {
            self.names.insert(name.0.clone(), Some(self.contents.len()));
            self.contents.push(bytes.into());
        }
        Ok(self.find(name))
    }

    /// With no new name, removes the file. A stream that has it open keeps it.
    pub fn rename(&mut self, name: &Name, new_name: Option<Name>) -> bool {
        let Some(file) = self.find(name) else { return false };
        self.names.insert(name.0.clone(), None);
        self.names.extend(new_name.map(|name| (name.0, Some(file))));
        true
    }

    pub fn weight(&self) -> usize {
        self.contents.iter().map(Vec::len).sum()
    }
}
