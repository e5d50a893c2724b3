//! Files that are not in UTF-8.

mod common;

use common::stepcheck;
use stepcheck_protocol::Encoding::{self, Big5, Gbk, Latin1, ShiftJis, Utf8};
use stepcheck_protocol::link::{Scene, unpack};

fn copying(word: &str, encoding: Encoding) -> Vec<u8> {
    encoding.encode(&format!("int main() {{ char s[3]; strcpy(s, \"{word}\"); return 0; }}"))
}

#[test]
fn a_literal_has_the_bytes_of_the_file() {
    // The second byte of 功 and of 表 is that of a backslash.
    for (word, encoding, language) in [
        ("男", Gbk, "zh_CN"),
        ("男", Gbk, "en"),
        ("功", Big5, "zh_TW"),
        ("表", ShiftJis, "ja_JP"),
        ("éa", Latin1, "fr_FR"),
        ("éa", Latin1, "zh_CN"),
    ] {
        let outcome = stepcheck(&["bmc", "-", "--lang", language], copying(word, encoding));
        assert_eq!(outcome.status, 0, "{word} {language} {}", outcome.stderr);
        assert!(outcome.stderr.contains("--encoding"));
        assert_eq!(stepcheck(&["bmc", "-"], copying(word, Utf8)).status, 1);
    }
}

#[test]
fn a_run_sees_those_bytes() {
    let source = r#"char s[] = "男"; printf("%d %x %x %d", (int)sizeof s, s[0] & 255, '男', (int)sizeof "\u7537");"#;
    let outcome = stepcheck(&["run", "-", "--encoding", "gb2312"], Gbk.encode(source));
    assert_eq!(outcome.stdout, "3 c4 c4d0 4");
}

#[test]
fn a_link_keeps_the_encoding() {
    let link = stepcheck(&["link", "bmc", "-", "--lang", "zh"], copying("男", Gbk)).stdout;
    let program = unpack::<Scene>(&link).unwrap().program().unwrap();
    assert_eq!((program.encoding, program.source.contains('男')), (Gbk, true));
}

#[test]
fn an_encoding_that_does_not_fit_is_refused() {
    let outcome = stepcheck(&["bmc", "-", "--encoding", "utf-8"], copying("男", Gbk));
    assert_eq!((outcome.status, outcome.stderr.contains("not a UTF-8 file")), (2, true));
    let marked = [b"\xef\xbb\xbf", &copying("男", Utf8)[..]].concat();
    let outcome = stepcheck(&["bmc", "-", "--encoding", "latin1"], marked);
    assert_eq!((outcome.status, outcome.stderr.contains("no bytes for “男”")), (2, true));
}

#[test]
fn a_header_keeps_its_bytes_too() {
    let folder = tempfile::tempdir().unwrap();
    let main = folder.path().join("main.c");
    std::fs::write(folder.path().join("a.h"), Gbk.encode("#define MALE \"男\"\n")).unwrap();
    let run = |rest: &str| {
        std::fs::write(
            &main,
            format!("#include \"a.h\"\nint main() {{ return sizeof MALE; }} {rest}"),
        )
        .unwrap();
        stepcheck(&["run", main.to_str().unwrap(), "--lang", "zh"], "").status
    };
    assert_eq!(run("// 注释"), 3);
    assert_eq!(run("char *other = \"男\";"), 125);
}

#[test]
fn naming_the_player_does_not_lift_a_ko_ban() {
    let game = "(;SZ[4:3]AB[ab][ba][bc]AW[bb][ca][cc][db];B[cb];PL[W];W[bb])";
    assert_eq!(stepcheck(&["game", "go", "--sgf", "-"], game).status, 2);
}
