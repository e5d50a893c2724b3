//! Files as people save them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The text of a file in any common encoding, with the `\n` line ends that the editor uses.
pub fn decode_text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A short comment is valid in several legacy encodings; our users' is most often GBK.
    let encoding = detector.guess(Some(b"cn"), Utf8Detection::Allow);
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::decode_text;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = "int n; // 个数\nputs(\"请输入\");\n";
        let windows = clean.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let saved = [
            clean.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            encoding_rs::GBK.encode(&windows).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(decode_text(&bytes), clean);
        }
    }
}
