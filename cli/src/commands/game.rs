//! `stepcheck game`.

use crate::command::{Asks, Command, Options, Report, Request, Status};
use crate::console::Console;
use crate::files::{Failure, read_text};
use serde_json::{Value, json};
use std::path::PathBuf;
use stepcheck_board::{Game, Setup, Side, sgf};
use stepcheck_protocol::Reading;
use stepcheck_protocol::games::{Games, Method, Winner};
use stepcheck_words::{games, grouped, say};

#[derive(clap::Args)]
pub struct Args {
    /// mnk or go
    game: Game,
    /// Columns x rows, as in 4x3
    #[arg(long, value_name = "WxH", default_value = "3x3")]
    size: String,
    /// How many in a row win an m,n,k game
    #[arg(long, default_value_t = 3)]
    k: u8,
    /// The rows from the top, as in X.O/.X./..O
    #[arg(long, value_name = "ROWS", default_value = "")]
    position: String,
    /// X or O; by default X in Go, and whoever is due in an m,n,k game
    #[arg(long, value_name = "SIDE")]
    to_move: Option<Side>,
    /// Black wins if its margin exceeds this
    #[arg(long, default_value_t = 0.5, allow_negative_numbers = true)]
    komi: f64,
    /// Moves to play first, as in b2,pass,a1
    #[arg(long, value_delimiter = ',')]
    moves: Vec<String>,
    /// Read the size, komi, position and moves of a game of Go from this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "position", "to_move", "komi", "moves"])]
    sgf: Option<PathBuf>,
    /// Ask whether the stone on this point can be captured
    #[arg(long, value_name = "POINT")]
    target: Option<String>,
    /// The points that may be played in that fight, as in a1,b1,c1
    #[arg(long, value_delimiter = ',', requires = "target")]
    region: Vec<String>,
    /// Also check this ATL formula
    #[arg(long)]
    formula: Option<String>,
    /// auto, bdd, explicit, search (proof search), or quotient (BDDs after symmetry reduction)
    #[arg(long, default_value = "auto")]
    engine: Method,
    /// Do not merge symmetric states
    #[arg(long)]
    no_symmetry: bool,
    /// Count the reachable states, their classes under symmetry, and in Go the legal boards
    #[arg(long)]
    count: bool,
    /// Give the value of each move, a line of best play, and in Go the margins
    #[arg(long)]
    explain: bool,
}

impl Args {
    fn setup(&self, options: &Options) -> Result<Setup, Failure> {
        let mut setup = match &self.sgf {
            Some(file) => {
                let reading = Reading { is_sgf: true, ..options.reading() };
                sgf::read(&read_text(file, &reading, options)?.text).map_err(Failure::Sgf)?
            }
            None => {
                let sides = self.size.split_once(['x', 'X', '×']);
                let size = sides.and_then(|(width, height)| {
                    width.trim().parse().ok().zip(height.trim().parse().ok())
                });
                let bad = || Failure::BadOption {
                    option: "--size".into(),
                    value: self.size.clone(),
                    expected: "1x1 … 9x9".into(),
                };
                let ((width, height), &Self { game, k, komi, to_move, .. }) =
                    (size.ok_or_else(bad)?, self);
                Setup {
                    game,
                    width,
                    height,
                    k,
                    komi,
                    to_move,
                    position: self.position.clone(),
                    moves: self.moves.clone(),
                    ..Setup::default()
                }
            }
        };
        if self.target.is_some() {
            (setup.target, setup.region) = (self.target.clone(), self.region.clone());
        }
        Ok(setup)
    }
}

impl Asks for Args {
    type Analysis = Games;

    fn request(&self, options: &Options) -> Result<Request<Self>, Failure> {
        let default = Request::<Self>::default();
        Ok(Request::<Self> {
            setup: self.setup(options)?,
            source: self.formula.clone().unwrap_or(default.source),
            method: self.engine,
            symmetry: !self.no_symmetry,
            count: self.count,
            explain: self.explain,
            persevere: true,
            opponent: None,
        })
    }

    fn source<'a>(&self, request: &'a Request<Self>) -> (String, &'a str) {
        ("--formula".into(), &request.source)
    }
}

impl Command for Args {
    fn status(&self, Report::<Self> { solution, stop, .. }: &Report<Self>) -> Status {
        if self.formula.is_some() && solution.holds == Some(false) {
            Status::Finding
        } else if solution.value.winner == Winner::Unknown || stop.is_some() {
            Status::Unknown
        } else {
            Status::NothingWrong
        }
    }

    fn json(request: &Request<Self>, report: &Report<Self>) -> Value {
        let solution = &report.solution;
        let mut object = json!({
            "result": solution.value.winner.to_string(),
            "formula": { "text": request.source, "holds": solution.holds },
            "held": { "states": report.cost.states.parse::<u128>().ok().map(|_| &report.cost.states), "bytes": report.cost.bytes.to_string() },
        });
        if request.count {
            (object["states"], object["classes"]) = (json!(report.states), json!(report.classes));
            if request.setup.game == Game::Go {
                object["legal_boards"] = json!(report.legal_boards);
            }
        }
        if let Some(record) = request.setup.record().ok().filter(|_| request.explain) {
            let grid = &record.rules.grid;
            let moves = solution.moves.iter().map(|(choice, value)| {
                json!({ "move": choice.name(grid), "result": value.winner.to_string(), "moves_left": value.moves.map(|moves| moves.to_string()) })
            });
            object["moves"] = moves.collect();
            object["line"] = solution.line.iter().map(|choice| choice.name(grid)).collect();
            object["margins"] = json!(solution.margins);
        }
        object
    }

    fn print(&self, request: &Request<Self>, report: &Report<Self>, console: &Console) {
        let (words, solution) = (console.words(), &report.solution);
        let Ok(record) = request.setup.record() else { return };
        let grid = &record.rules.grid;
        console.line(record.state.rows(grid).replace('/', "\n"));
        console.line(games::value(words, &record.rules, solution.value));
        if self.formula.is_some() {
            console.line(games::formula(words, &request.source, solution.holds));
        }
        report.stop.iter().for_each(|stop| console.line(games::stop(words, *stop)));
        solution.margins.iter().for_each(|&margins| console.line(games::margins(words, margins)));
        for (choice, value) in &solution.moves {
            console.line(format!(
                "  {:4} {}",
                choice.name(grid),
                games::value(words, &record.rules, *value)
            ));
        }
        if !solution.line.is_empty() {
            let moves: Vec<_> = solution.line.iter().map(|choice| choice.name(grid)).collect();
            console.line(say!(words, "games-best-line", moves = moves.join(" ")));
        }
        for (id, count) in [
            ("games-states", &report.states),
            ("games-classes", &report.classes),
            ("games-legal-boards", &report.legal_boards),
        ] {
            count.iter().for_each(|count| console.line(say!(words, id, count = grouped(count))));
        }
    }
}
