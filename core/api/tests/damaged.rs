//! Damages the gallery's examples, the exercises, links and SGF records at random. Whatever comes of it must be
//! a report or a refusal, never a panic. `STEPCHECK_ROUNDS=500` runs it at length.

use std::cell::Cell;
use std::rc::Rc;
use stepcheck_api::Server;
use stepcheck_protocol::course::{Attempt, Exercise, HandIn, Mark};
use stepcheck_protocol::link::{self, Scene};
use stepcheck_protocol::wire::{self, Order, Reply};
use stepcheck_protocol::{
    Analysis, Deadline, Kind, bdds, bugs, games, loops, models, proofs, run, sat,
};

const SCRAPS: [&str; 22] = [
    "0",
    "1",
    "-1",
    "2147483647",
    "4294967296",
    "99999999999999999999",
    "(",
    ")",
    "!",
    "*",
    "&",
    "-",
    "/",
    "%",
    "<<",
    ">>",
    ";",
    "\n",
    "中",
    "\u{0}",
    "unsigned ",
    "char ",
];

fn rounds() -> u64 {
    3 * std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Swaps, drops or repeats a token or a line, once or twice; that often leaves the text readable.
fn damage(text: &str, random: &mut fastrand::Rng) -> String {
    let by_line = random.u8(..4) == 0;
    let letters: Vec<char> = text.chars().collect();
    let together = |one: &char, next: &char| {
        if by_line { *one != '\n' } else { one.is_alphanumeric() && next.is_alphanumeric() }
    };
    let mut pieces: Vec<String> = letters.chunk_by(together).map(String::from_iter).collect();
    let visible: Vec<usize> =
        (0..pieces.len()).filter(|&index| !pieces[index].trim().is_empty()).collect();
    for _ in 0..random.u8(1..=2) {
        let (Some(&here), Some(&there)) = (random.choice(&visible), random.choice(&visible)) else {
            break;
        };
        pieces[here] = match random.u8(..5) {
            0 => String::new(),
            1 => pieces[here].repeat(2),
            2 => pieces[there].clone(),
            _ => SCRAPS[random.usize(..SCRAPS.len())].into(),
        };
    }
    pieces.concat()
}

fn examples() -> Vec<Scene> {
    let mut files: Vec<_> = std::fs::read_dir("../../static/examples")
        .unwrap()
        .flat_map(|bench| std::fs::read_dir(bench.unwrap().path()).unwrap())
        .map(|file| file.unwrap().path())
        .collect();
    files.sort();
    let scene = |file: &std::path::PathBuf| {
        let example: serde_json::Value =
            toml::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
        let bench = file.parent().unwrap().file_name().unwrap().to_str().unwrap().parse().unwrap();
        example["heavy"].is_null().then(|| Scene {
            bench,
            request: example["request"].clone(),
            view: Default::default(),
        })
    };
    files.iter().filter_map(scene).collect()
}

/// Runs a scene as the worker does, on a clock that ticks whenever it is read.
fn reply(scene: &Scene) -> Option<Reply> {
    fn encoded<A: Analysis>(scene: &Scene) -> Option<Vec<u8>> {
        scene.request::<A>().ok().map(|request| wire::encode_request(&request))
    }
    let request = match scene.bench {
        Kind::Loops => encoded::<loops::Loops>(scene),
        Kind::Proofs => encoded::<proofs::Proofs>(scene),
        Kind::Bugs => encoded::<bugs::Bugs>(scene),
        Kind::Run => encoded::<run::Run>(scene),
        Kind::Games => encoded::<games::Games>(scene),
        Kind::Models => encoded::<models::Models>(scene),
        Kind::Bdds => encoded::<bdds::Bdds>(scene),
        Kind::Sat => encoded::<sat::Sat>(scene),
    }?;
    let (ticks, last) = (Cell::new(0.0), Rc::new(Cell::new(None)));
    let heard = last.clone();
    let mut server =
        Server::new(move || ticks.replace(ticks.get() + 2.0), move |reply| heard.set(Some(reply)));
    server.obey(Order::Start { kind: scene.bench, request, seconds: 1 });
    while server.work() {}
    last.take()
}

fn on_a_deep_stack<T: Send>(job: impl FnOnce() -> T + Send) -> std::thread::Result<T> {
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, job).unwrap().join())
}

#[test]
fn damaged_examples_get_a_report_or_a_refusal() {
    let (mut reported, mut panicked) = (0, Vec::new());
    for (seed, example) in (0..rounds())
        .flat_map(|round| examples().into_iter().zip(round << 16..))
        .map(|(example, seed)| (seed, example))
    {
        let (mut scene, mut random) = (example, fastrand::Rng::with_seed(seed));
        match scene.request["source"].as_str() {
            Some(source) if !matches!(scene.bench, Kind::Games | Kind::Proofs) || random.bool() => {
                scene.request["source"] = damage(source, &mut random).into()
            }
            _ => {
                scene.request =
                    serde_json::from_str(&damage(&scene.request.to_string(), &mut random))
                        .unwrap_or(scene.request)
            }
        }
        match on_a_deep_stack(|| reply(&scene)) {
            Ok(Some(Reply::Report(_))) => reported += 1,
            Ok(last) => assert!(matches!(last, None | Some(Reply::Refused(_))), "{scene:?}"),
            Err(_) => panicked.push(scene),
        }
    }
    assert_eq!(panicked, []);
    assert!(reported >= rounds(), "the damage left nothing to analyse");
}

#[test]
fn damaged_progress_files_are_refused_or_marked() {
    let (mut random, mut marks) = (fastrand::Rng::with_seed(5), Vec::new());
    let mut files: Vec<_> = std::fs::read_dir("../../static/exercises")
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    files.sort();
    for file in (0..rounds()).flat_map(|_| &files) {
        let written: serde_json::Value =
            toml::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
        let exercise: Exercise = serde_json::from_value(written.clone()).unwrap();
        let answer = written["right"].as_str().or(written["task"]["model"].as_str()).unwrap();
        let attempt =
            Attempt { exercise, answer: damage(answer, &mut random), right: false, hints: 0 };
        let whole = serde_json::to_string(&HandIn { attempts: vec![attempt], ..HandIn::default() })
            .unwrap();
        let text = if random.bool() { damage(&whole, &mut random) } else { whole };
        for Attempt { exercise, answer, .. } in HandIn::read(&text).unwrap_or_default().attempts {
            let marked = on_a_deep_stack(|| {
                let ticks = Cell::new(0);
                stepcheck_api::mark(
                    &exercise,
                    &answer,
                    &Deadline::when(move || ticks.replace(ticks.get() + 1) > 300),
                )
            });
            marks.push(marked.unwrap_or_else(|_| panic!("{text}")));
        }
    }
    assert!(marks.iter().any(|mark| *mark != Mark::Right && mark.is_right().is_some()));
}

#[test]
fn damaged_links_and_records_are_refused_or_whole() {
    let mut random = fastrand::Rng::with_seed(3);
    let (scene, record) = (
        &examples()[0],
        "(;GM[1]SZ[4:3]KM[0.5]AB[aa][ba]AW[cc]TR[aa]SQ[ab:bb]PL[W];W[bb]C[a \\] b](;B[];W[ab])(;B[dc]))",
    );
    let packed = link::pack(scene);
    for _ in 0..300 * rounds() {
        assert!(
            link::unpack::<Scene>(&damage(&packed, &mut random))
                .ok()
                .is_none_or(|read| read == *scene)
        );
        assert!(
            stepcheck_board::sgf::read(&damage(record, &mut random))
                .ok()
                .is_none_or(|setup| setup.record().is_ok())
        );
    }
}
