//! The character encodings in which people save files.
//!
//! The conversions need large tables. The page only names encodings, so it does not link them.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Each is named as in the WHATWG Encoding Standard. All of them agree with ASCII.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(into = "&str", try_from = "String")]
pub enum Encoding {
    #[default]
    #[strum(serialize = "UTF-8")]
    Utf8,
    /// With GB2312, which it extends, and GB18030, which extends it.
    #[strum(serialize = "GBK")]
    Gbk,
    Big5,
    #[strum(serialize = "Shift_JIS")]
    ShiftJis,
    #[strum(serialize = "EUC-JP")]
    EucJp,
    #[strum(serialize = "EUC-KR")]
    EucKr,
    /// Latin-1, with the characters that Windows adds to it.
    #[strum(serialize = "windows-1252")]
    Latin1,
    #[strum(serialize = "windows-1250")]
    Windows1250,
    #[strum(serialize = "windows-1251")]
    Windows1251,
    #[strum(serialize = "windows-1253")]
    Windows1253,
    #[strum(serialize = "windows-1254")]
    Windows1254,
    #[strum(serialize = "windows-1255")]
    Windows1255,
    #[strum(serialize = "windows-1256")]
    Windows1256,
    #[strum(serialize = "windows-1257")]
    Windows1257,
    #[strum(serialize = "windows-1258")]
    Windows1258,
    #[strum(serialize = "windows-874")]
    Windows874,
    #[strum(serialize = "ISO-8859-2")]
    Iso8859Part2,
    #[strum(serialize = "ISO-8859-4")]
    Iso8859Part4,
    #[strum(serialize = "ISO-8859-5")]
    Iso8859Part5,
    #[strum(serialize = "ISO-8859-6")]
    Iso8859Part6,
    #[strum(serialize = "ISO-8859-7")]
    Iso8859Part7,
    #[strum(serialize = "ISO-8859-8")]
    Iso8859Part8,
    #[strum(serialize = "ISO-8859-13")]
    Iso8859Part13,
    #[strum(serialize = "ISO-8859-15")]
    Iso8859Part15,
    #[strum(serialize = "KOI8-R")]
    Koi8R,
    #[strum(serialize = "KOI8-U")]
    Koi8U,
    #[strum(serialize = "IBM866")]
    Ibm866,
}

/// What is known of a file's encoding before it is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// Without it the encoding is detected.
    pub chosen: Option<Encoding>,
    /// The user's, as a tag such as `zh-TW`.
    pub language: String,
    /// An SGF file may name its encoding.
    pub is_sgf: bool,
}

/// A file's text, and the encoding in which it was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
}

impl Encoding {
    pub fn is_utf8(&self) -> bool {
        *self == Self::Utf8
    }

    /// The encoding that goes by this name or a common other one, such as `gb2312` or `latin1`.
    pub fn for_label(label: &str) -> Option<Self> {
        let label = label.trim().to_ascii_lowercase();
        let label = match label.as_str() {
            "gb18030" | "cp936" => "gbk",
            "cp950" => "big5",
            "cp932" => "shift_jis",
            "cp949" => "euc-kr",
            "latin-1" => "latin1",
            other => other,
        };
        encoding_rs::Encoding::for_label(label.as_bytes())?.name().parse().ok()
    }

    /// The text of `bytes`, with U+FFFD for whatever is no character.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.tables().decode_without_bom_handling(bytes).0
    }

    /// The text of `bytes`, if all of them are characters.
    pub fn decode_exactly(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        self.tables().decode_without_bom_handling_and_without_replacement(bytes)
    }

    /// The text of `bytes` in two parts. A character that lies across `at` goes to the second.
    pub fn decode_split(self, bytes: &[u8], at: usize) -> [String; 2] {
        let whole = self.decode(bytes);
        let head = self.decode(&bytes[..at]);
        let shared = whole.chars().zip(head.chars()).take_while(|(one, other)| one == other);
        let (before, after) = whole.split_at(shared.map(|(letter, _)| letter.len_utf8()).sum());
        [before.into(), after.into()]
    }

    /// The bytes of `letter`, if this encoding has it.
    pub fn encode_letter(self, letter: char) -> Option<Vec<u8>> {
        let encode = |tables: &'static encoding_rs::Encoding| {
            let mut text = [0; 4];
            let (bytes, _, is_missing) = tables.encode(letter.encode_utf8(&mut text));
            (!is_missing).then(|| bytes.into_owned())
        };
        encode(self.tables()).or_else(|| encode(encoding_rs::GB18030).filter(|_| self == Self::Gbk))
    }

    /// The bytes that typing `text` gives. As on a console, a missing character becomes `?`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        if self.is_utf8() || text.is_ascii() {
            return text.into();
        }
        text.chars().flat_map(|letter| self.encode_letter(letter).unwrap_or(vec![b'?'])).collect()
    }

    fn tables(self) -> &'static encoding_rs::Encoding {
        encoding_rs::Encoding::for_label(<&str>::from(self).as_bytes()).expect("a standard name")
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse().map_err(|_| format!("unknown encoding `{name}`"))
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding;
    use strum::VariantArray;

    #[test]
    fn every_encoding_has_its_standard_name() {
        for &encoding in Encoding::VARIANTS {
            assert_eq!(encoding.tables().name(), encoding.to_string());
            assert_eq!(Encoding::for_label(&encoding.to_string()), Some(encoding));
        }
        assert_eq!(Encoding::for_label(" GB2312"), Some(Encoding::Gbk));
        assert_eq!(Encoding::for_label("ISO-8859-1"), Some(Encoding::Latin1));
        assert_eq!(Encoding::for_label("utf-16"), None);
    }

    #[test]
    fn a_split_never_cuts_a_character() {
        let bytes = Encoding::Gbk.encode("a男b");
        assert_eq!(Encoding::Gbk.decode_split(&bytes, 2), ["a", "男b"]);
        assert_eq!(Encoding::Gbk.decode_split(&bytes, 3), ["a男", "b"]);
    }
}
