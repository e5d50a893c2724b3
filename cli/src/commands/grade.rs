//! `stepcheck grade`: marks a folder of hand-ins afresh, and writes a CSV.

use crate::command::{Options, Status, fail};
use crate::files::{Failure, read_quietly, write};
use include_dir::{Dir, include_dir};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use stepcheck_protocol::course::{Attempt, Exercise, HandIn};
use stepcheck_protocol::link::{self, LinkError};
use stepcheck_words::Words;

/// For each answer, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(20);
const COLUMNS: [&str; 8] =
    ["file", "name", "exercise", "fingerprint", "mark", "reason", "hints", "answer"];

#[derive(clap::Args)]
pub struct Args {
    /// Progress files, and text files with a hand-in link on a line; sub-folders are read too
    folder: PathBuf,
    /// The link or address of an exercise that was set. If any is given, answers to others are not marked
    #[arg(long, value_name = "LINK")]
    exercise: Vec<String>,
    /// Write the CSV here instead of to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn execute(args: &Args, options: &Options) -> ExitCode {
    grade(args, options)
        .map_or_else(|failure| fail(failure, options), |status| ExitCode::from(status as u8))
}

fn grade(args: &Args, options: &Options) -> Result<Status, Failure> {
    let console = options.console();
    let set = args.exercise.iter().map(|link| exercise(link).map_err(Failure::Link));
    let set: Vec<Exercise> = set.collect::<Result<_, _>>()?;
    let mut rows = vec![COLUMNS.map(String::from)];
    for entry in walkdir::WalkDir::new(&args.folder).sort_by_file_name() {
        let entry = entry.map_err(|error| Failure::Unreadable {
            path: args.folder.display().to_string(),
            cause: error.to_string(),
        })?;
        let is_hand_in = entry.path().is_file()
            && !entry.file_name().to_string_lossy().starts_with('.')
            && Some(entry.path()) != args.out.as_deref();
        let file =
            entry.path().strip_prefix(&args.folder).unwrap_or(entry.path()).display().to_string();
        for hand_in in if is_hand_in { hand_ins(entry.path(), options) } else { Vec::new() } {
            let row =
                |name: &str, [exercise, fingerprint, mark, reason, hints, answer]: [String; 6]| {
                    [file.clone(), name.into(), exercise, fingerprint, mark, reason, hints, answer]
                };
            let remark = |mark: &str, reason: String| {
                [String::new(), String::new(), mark.into(), reason, String::new(), String::new()]
            };
            match hand_in {
                Err(failure) => {
                    rows.push(row("", remark("unreadable", console.words().fact(&failure))))
                }
                Ok(HandIn { name, attempts, .. }) if attempts.is_empty() => {
                    rows.push(row(&name, remark("empty", String::new())))
                }
                Ok(HandIn { name, attempts, .. }) => rows.extend(
                    attempts
                        .iter()
                        .map(|attempt| row(&name, marked(attempt, &set, console.words(), options))),
                ),
            }
        }
    }
    // The byte-order mark is what tells a spreadsheet that Chinese names are UTF-8.
    let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    for row in &rows {
        table.write_record(row.iter().map(|cell| as_text(cell))).expect("memory can be written");
    }
    let table = table.into_inner().expect("memory can be written");
    match &args.out {
        Some(file) => write(file, table)?,
        None => console.line(String::from_utf8_lossy(&table).trim_end()),
    }
    let needs_a_person =
        rows.iter().any(|row| ["undecided", "unreadable"].contains(&row[4].as_str()));
    Ok(if needs_a_person { Status::Unknown } else { Status::NothingWrong })
}

/// The exercise in a link, or the one of ours at an address such as `…#/exercise/hang-digits`.
fn exercise(link: &str) -> Result<Exercise, LinkError> {
    static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../static/exercises");
    let content: Value = match link.trim().rsplit_once("#/exercise/") {
        Some((_, name)) => SHIPPED
            .get_file(format!("{name}.toml"))
            .and_then(|file| toml::from_slice(file.contents()).ok())
            .unwrap_or_default(),
        None => link::unpack(link)?,
    };
    content.get("task").ok_or(LinkError::NotAnExercise)?;
    Ok(serde_json::from_value(content)?)
}

/// Whether a file holds marks that this command wrote, or is about to by way of the shell's `>`.
fn is_own_table(file: &Path, text: &str) -> bool {
    let is_csv = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    // A spreadsheet may have saved it again, with quotes or another separator.
    let heading = text.lines().next().unwrap_or_default().split([',', ';', '\t']);
    is_csv && text.is_empty()
        || heading.map(|name| name.trim_matches('"')).take(COLUMNS.len()).eq(COLUMNS)
}

fn hand_ins(file: &Path, options: &Options) -> Vec<Result<HandIn, Failure>> {
    let text = match read_quietly(file, &options.reading()) {
        Ok(decoded) => decoded.text,
        Err(failure) => return vec![Err(failure)],
    };
    if is_own_table(file, &text) {
        return Vec::new();
    }
    let pieces: Vec<&str> = if text.trim_start().starts_with('{') {
        vec![&text]
    } else {
        link::find_all(&text).collect()
    };
    if pieces.is_empty() {
        let is_exercise = text.contains("#/exercise/");
        let error =
            if is_exercise { LinkError::NotAHandIn { is_exercise } } else { LinkError::NotALink };
        return vec![Err(Failure::Link(error))];
    }
    let mut read: Vec<_> = pieces.into_iter().map(HandIn::read).collect();
    // A reply often quotes the teacher's own link.
    if read.iter().any(Result::is_ok) {
        read.retain(|piece| !matches!(piece, Err(LinkError::NotAHandIn { .. })));
    }
    read.into_iter().map(|piece| piece.map_err(Failure::Link)).collect()
}

fn marked(
    Attempt { exercise, answer, hints, .. }: &Attempt,
    set: &[Exercise],
    words: &Words,
    options: &Options,
) -> [String; 6] {
    let fingerprint = exercise.fingerprint();
    let original = set.iter().find(|original| original.fingerprint() == fingerprint);
    let (word, reason) = if original.is_some() || set.is_empty() {
        let mark = stepcheck_api::mark(
            original.unwrap_or(exercise),
            answer,
            &options.deadline_or(PATIENCE),
        );
        (
            mark.is_right().map_or("undecided", |right| if right { "right" } else { "wrong" }),
            words.mark(&mark),
        )
    } else {
        ("not-set", words.say("mark-not-set"))
    };
    [
        words.text(&original.unwrap_or(exercise).title).into(),
        fingerprint,
        word.into(),
        reason,
        hints.to_string(),
        answer.clone(),
    ]
}

/// A leading apostrophe keeps a spreadsheet from running a cell as a formula.
fn as_text(cell: &str) -> String {
    let risky = cell.starts_with(['\t', '\r', '\''])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if risky { format!("'{cell}") } else { cell.to_owned() }
}
