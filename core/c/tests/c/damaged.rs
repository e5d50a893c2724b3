//! Valid programs, damaged token by token and spliced with one another, must never cause a panic.

use crate::{pick, programs, seeds};
use fastrand::Rng;
use stepcheck_c::interp::{Machine, Settings};
use stepcheck_c::{Options, RunEngine, compile};
use stepcheck_protocol::c::Program;
use stepcheck_protocol::run::Request;
use stepcheck_protocol::{DataModel, Deadline, Engine, IntModel, Watch};

const ODDITIES: &str = "0 -1 64 2147483647 0x7fffffffffffffff 18446744073709551615u 1e999 1.5L '\\0' \
    \"\" L\"é\" \"%n%*s\" ( ) [ ] [] { } {} ; , : ? ... . -> * & = ++ << / # ## \\ “ ； 字 void _Bool \
    char long unsigned double struct union enum typedef static extern const sizeof typeof _Alignof \
    _Generic __auto_type __attribute__((packed)) __VA_OPT__ case default goto return break if else \
    do for switch main NULL stdin va_arg offsetof free memcpy";

fn words(source: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let pieces = source.split_inclusive(|letter| !is_word(letter));
    let halves = pieces.map(|piece| piece.split_at(piece.trim_end_matches(|c| !is_word(c)).len()));
    halves.flat_map(|(word, after)| [word, after]).filter(|word| !word.is_empty()).collect()
}

fn damage(random: &mut Rng, sources: &[Vec<&str>]) -> String {
    let oddities: Vec<_> = ODDITIES.split(' ').collect();
    let mut words = sources[random.usize(..sources.len())].clone();
    for _ in 0..random.u32(1..4) {
        let donor =
            if random.bool() { words.clone() } else { random.choice(sources).unwrap().clone() };
        let [at, from] = [words.len(), donor.len()].map(|length| random.usize(..length));
        let [end, to] = [(at, words.len()), (from, donor.len())]
            .map(|(start, length)| length.min(start + random.usize(..20)));
        // A word that is replaced by its like often leaves a program that can be run.
        let class = |word: &str| word.chars().next().map(|c| (c.is_alphabetic(), c.is_numeric()));
        let alike = donor[from..].iter().find(|word| class(word) == class(words[at]));
        match random.u32(..8) {
            0 if end < words.len() => drop(words.drain(at..end)),
            1 => drop(words.splice(at..at, donor[from..to].iter().copied())),
            2 => drop(words.splice(at..at, [" ", pick(random, &oddities), " "])),
            3 => words[at] = pick(random, &oddities),
            4 if words.len() > 1 => drop(words.remove(at)),
            _ => words[at] = alike.unwrap_or(&""),
        }
    }
    words.concat()
}

fn try_everything(source: &str, random: &mut Rng) {
    let data_model = random.choice([DataModel::Lp64, DataModel::Ilp32, DataModel::Toy8]).unwrap();
    let ints = random.choice([IntModel::Machine, IntModel::Ideal]).unwrap();
    let program = match compile(source, &Options { data_model, ..Options::default() }) {
        Ok(program) => program,
        Err(error) => {
            for span in error.fixes.iter().map(|fix| fix.span).chain(error.span) {
                assert!(source.get(span.range()).is_some());
            }
            return;
        }
    };
    assert!(!program.to_string().is_empty());
    let stdin = "3 -7 2.5 word\n99999999999999999999 x";
    let mut settings = Settings { ints, ..Settings::default() };
    settings.witness.stdin = stdin.into();
    Machine::new(&program, &settings).run(2000);
    let terminal =
        std::cell::RefCell::new(crate::Pipes { input: stdin.into(), output: Vec::new() });
    Machine::on_terminal(&program, settings.checks, std::rc::Rc::new(terminal)).run(2000);

    let stdin = stdin.into();
    let program = Program { data_model, ..Program::new(source) };
    let request = Request { program, stdin, ints, most_steps: 200, ..Request::default() };
    let mut engine = RunEngine::start(&request).unwrap();
    let hurried = Deadline::when(|| true);
    let steps = engine.finish(&mut Watch::silent(hurried.clone())).steps;
    for step in [random.u64(..=steps), steps] {
        engine.answer(&step.into(), &hurried);
    }
}

#[test]
fn damaged_programs_never_panic() {
    let programs = programs();
    let sources: Vec<_> = programs.iter().map(|(_, source)| words(source)).collect();
    let panics = seeds(400).filter(|&seed| {
        let mut random = Rng::with_seed(seed);
        let source = damage(&mut random, &sources);
        let outcome = std::panic::catch_unwind(|| try_everything(&source, &mut random.clone()));
        outcome.inspect_err(|_| eprintln!("seed {seed}:\n{source}")).is_err()
    });
    assert_eq!(panics.take(20).collect::<Vec<_>>(), [0; 0]);
}
