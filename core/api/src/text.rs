//! Files as people save them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use stepcheck_board::sgf;
use stepcheck_protocol::{Decoded, Encoding, Reading};

/// With this many bytes that are not ASCII, a text says more than the user's language does.
const HINTED_BYTES: usize = 32;

/// The text of a file, with the `\n` line ends that the editor uses. `None` only if an encoding
/// was chosen and the file is not in it.
pub fn decode_text(bytes: &[u8], reading: &Reading) -> Option<Decoded> {
    let (text, encoding) = if let Some((marked, length)) = encoding_rs::Encoding::for_bom(bytes) {
        // A byte-order mark leaves no doubt about the text. A choice then only concerns literals.
        (marked.decode_without_bom_handling(&bytes[length..]).0, reading.chosen.unwrap_or_default())
    } else if let Some(chosen) = reading.chosen {
        (chosen.decode_exactly(bytes)?, chosen)
    } else {
        let guess = guess(bytes, &reading.language);
        let encoding = if reading.is_sgf { of_sgf(bytes, guess) } else { guess };
        (encoding.decode(bytes), encoding)
    };
    Some(Decoded { text: text.replace("\r\n", "\n").replace('\r', "\n"), encoding })
}

fn guess(bytes: &[u8], language: &str) -> Encoding {
    if str::from_utf8(bytes).is_ok() {
        return Encoding::Utf8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let is_short = bytes.iter().filter(|byte| !byte.is_ascii()).count() < HINTED_BYTES;
    let country = country(language).filter(|_| is_short);
    let guess = detector.guess(country.as_deref().map(str::as_bytes), Utf8Detection::Deny);
    // With no hint, the detector takes a Chinese word or two for Russian or Arabic.
    let is_alphabet = guess.is_single_byte() && guess != encoding_rs::WINDOWS_1252;
    if country.is_none() && is_alphabet && is_everyday_chinese(bytes) {
        return Encoding::Gbk;
    }
    // Latin-1 has a character for every byte, so that at least no literal loses one.
    let guess = guess.name().parse::<Encoding>().ok();
    guess.filter(|guess| guess.decode_exactly(bytes).is_some()).unwrap_or(Encoding::Latin1)
}

/// Whether all that is not ASCII is punctuation or one of the 3,755 commonest characters of GBK.
fn is_everyday_chinese(bytes: &[u8]) -> bool {
    let mut pairs = bytes.split(u8::is_ascii).flat_map(|run| run.chunks(2));
    pairs.all(|pair| matches!(pair, [0xa1..=0xa3 | 0xb0..=0xd7, 0xa1..=0xfe]))
}

/// A short comment is valid in several encodings. The detector takes a hint in the form of a
/// country's domain: `tw` for a tag such as `zh-TW` or `zh_TW.UTF-8`.
fn country(language: &str) -> Option<String> {
    let tag = language.to_ascii_lowercase();
    let parts: Vec<&str> = tag.split(['.', '@', ',']).next()?.split(['-', '_']).collect();
    let is_code =
        |part: &&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let country = match parts[0] {
        "zh" if parts.iter().any(|part| ["tw", "hk", "mo", "hant"].contains(part)) => "tw",
        "zh" => "cn",
        "ja" => "jp",
        "ko" => "kr",
        // People everywhere leave their computers in English.
        "en" => return None,
        _ => parts.into_iter().rfind(is_code)?,
    };
    Some(country.into())
}

/// The second byte of a Chinese or Japanese character can be that of `]` or `\`. So the encoding
/// decides where a value ends, and the wrong one can swallow the komi into a player's name.
fn of_sgf(bytes: &[u8], guess: Encoding) -> Encoding {
    // Editors that convert a file to UTF-8 leave its `CA` as it was.
    if guess == Encoding::Utf8 {
        return guess;
    }
    let declared = sgf::charset(&Encoding::Latin1.decode(bytes)).and_then(Encoding::for_label);
    declared.filter(|declared| declared.decode_exactly(bytes).is_some()).unwrap_or_else(|| {
        // Of equals the last is taken, which is the guess.
        let likely = [Encoding::ShiftJis, Encoding::Big5, Encoding::Gbk, Encoding::Latin1, guess];
        let values = |encoding: &Encoding| sgf::count_values(&encoding.decode_exactly(bytes)?);
        likely.into_iter().max_by_key(values).unwrap_or(guess)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Encoding::{Big5, Gbk, Latin1, ShiftJis, Utf8};

    fn read(bytes: &[u8], language: &str, is_sgf: bool) -> Decoded {
        decode_text(bytes, &Reading { language: language.into(), is_sgf, chosen: None }).unwrap()
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = "int n; // 个数\nputs(\"请输入\");\n";
        let windows = clean.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let saved = [
            (Utf8, clean.as_bytes().to_vec()),
            (Utf8, marked.as_bytes().to_vec()),
            (Gbk, Gbk.encode(&windows)),
            (Utf8, marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            (Utf8, marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ];
        for (encoding, bytes) in saved {
            for language in ["zh-CN", "en", "C.UTF-8", ""] {
                assert_eq!(read(&bytes, language, false), Decoded { text: clean.into(), encoding });
            }
        }
    }

    #[test]
    fn the_users_language_settles_what_the_text_leaves_open() {
        for (language, encoding, word) in [
            ("zh_CN.UTF-8", Gbk, "男"),
            ("zh-Hant", Big5, "成功"),
            ("zh_TW", Big5, "男"),
            ("ja", ShiftJis, "表"),
            ("fr-FR", Latin1, "été"),
            ("en", Gbk, "男"),
            ("C", Gbk, "请输入"),
            ("zh-CN", Big5, "請輸入一個整數，程式會計算它的各位數字之和並且印出結果"),
            ("zh-CN", ShiftJis, "整数を入力してください。各桁の合計を表示します"),
            ("en-GB", Latin1, "café"),
        ] {
            let text = format!("puts(\"{word}\");");
            assert_eq!(read(&encoding.encode(&text), language, false), Decoded { text, encoding });
        }
    }

    #[test]
    fn a_chosen_encoding_is_obeyed_or_refused() {
        let choose = |bytes, chosen| {
            decode_text(bytes, &Reading { chosen: Some(chosen), ..Reading::default() })
        };
        // These two bytes are also a letter in UTF-8.
        assert_eq!(choose(b"\xc5\xae", Gbk).unwrap().text, "女");
        assert_eq!(choose(b"\xc4\xd0", Utf8), None);
    }

    #[test]
    fn no_name_swallows_the_komi_of_an_sgf() {
        let names =
            [(Latin1, "José"), (Big5, "成功"), (Gbk, "李乚"), (ShiftJis, "表"), (Utf8, "名")];
        for (encoding, name) in names {
            for charset in [String::new(), format!("CA[{encoding}]"), "CA[UTF-8]".into()] {
                let bytes = encoding.encode(&format!("(;{charset}SZ[3]PB[{name}]KM[9.5])"));
                for language in ["en", "zh-CN", "zh-TW", "ja"] {
                    let komi =
                        sgf::read(&read(&bytes, language, true).text).map(|setup| setup.komi);
                    assert_eq!(komi, Ok(9.5), "{name} {charset} {language}");
                }
            }
        }
    }
}
