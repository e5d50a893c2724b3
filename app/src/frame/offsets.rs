//! Spans count UTF-8 bytes, and the editor counts UTF-16 units.

pub struct Offsets {
    /// Both offsets just after each character that is not ASCII.
    marks: Vec<(u32, u32)>,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let (mut marks, mut units) = (vec![(0, 0)], 0);
        for (byte, character) in text.char_indices() {
            units += character.len_utf16() as u32;
            if !character.is_ascii() {
                marks.push(((byte + character.len_utf8()) as u32, units));
            }
        }
        Self { marks }
    }

    pub fn to_units(&self, byte: u32) -> u32 {
        let (bytes, units) = self.marks[self.marks.partition_point(|mark| mark.0 <= byte) - 1];
        units + (byte - bytes)
    }

    pub fn to_bytes(&self, unit: u32) -> u32 {
        let (bytes, units) = self.marks[self.marks.partition_point(|mark| mark.1 <= unit) - 1];
        bytes + (unit - units)
    }
}

#[test]
fn every_character_boundary_maps_both_ways() {
    let text = "a；é😀 b";
    let offsets = Offsets::new(text);
    for (byte, _) in text.char_indices() {
        let unit = text[..byte].encode_utf16().count() as u32;
        assert_eq!((offsets.to_units(byte as u32), offsets.to_bytes(unit)), (unit, byte as u32));
    }
}
