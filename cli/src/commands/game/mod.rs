//! `stepcheck game`.

mod problem;

use crate::command::{Asks, Command, Options, Report, Request, Status};
use crate::console::Console;
use crate::files::{Failure, read_text, write};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::OnceLock;
use stepcheck_board::sgf::{self, Collection};
use stepcheck_board::{Game, Record, Setup, SetupError, Side, State};
use stepcheck_protocol::Reading;
use stepcheck_protocol::games::{Games, Method, Winner};
use stepcheck_words::life::Problem;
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
    /// Read a game of Go or a problem from this file; --to-move and then --moves apply to it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "position", "komi"])]
    sgf: Option<PathBuf>,
    /// Which of the file's games or problems, from 1
    #[arg(long, value_name = "N", default_value = "1", requires = "sgf")]
    number: std::num::NonZeroUsize,
    /// Stop the file's record after this many moves
    #[arg(long, value_name = "N", requires = "sgf")]
    after: Option<usize>,
    /// Ask whether the stone on this point can be captured
    #[arg(long, value_name = "POINT")]
    target: Option<String>,
    /// The points that may be played in that fight, as in a1,b1,c1 [default: what the wall encloses]
    #[arg(long, value_delimiter = ',')]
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
    /// Write the position as SGF, with the solution if it is a problem
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How many games the file turned out to hold.
    #[arg(skip)]
    games: OnceLock<usize>,
}

impl Args {
    fn setup(&self, options: &Options) -> Result<Setup, Failure> {
        let mut setup = match &self.sgf {
            Some(file) => {
                let reading = Reading { is_sgf: true, ..options.reading() };
                self.read(&read_text(file, &reading, options)?.text).map_err(Failure::Sgf)?
            }
            None => self.typed()?,
        };
        if let Some(target) = self.target.as_ref().filter(|_| setup.game == Game::Go) {
            setup.aim_at(target).map_err(Failure::Sgf)?;
        }
        if !self.region.is_empty() {
            if setup.target.is_none() {
                let (option, expected) = ("--region".into(), "--target".into());
                return Err(Failure::BadOption { option, value: self.region.join(","), expected });
            }
            (setup.region, setup.plugs) = (self.region.clone(), Vec::new());
        }
        self.moves.iter().for_each(|name| setup.play(name.clone()));
        Ok(setup)
    }

    fn read(&self, text: &str) -> Result<Setup, SetupError> {
        let collection = Collection::parse(text)?;
        self.games.get_or_init(|| collection.titles().len());
        let mut setup = collection.open(self.number.get() - 1)?;
        self.after.into_iter().for_each(|count| setup.go_to(count));
        let Record { rules, state, .. } = setup.record()?;
        let turn = self.to_move.unwrap_or(state.turn);
        if turn != state.turn || self.target.is_some() {
            setup.restart(&rules.grid, State { turn, ..state });
        }
        Ok(setup)
    }

    fn typed(&self) -> Result<Setup, Failure> {
        let &Self { game, k, komi, to_move, .. } = self;
        let sides = self.size.split_once(['x', 'X', '×']);
        let size = sides
            .and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
        let (width, height) = size.ok_or_else(|| Failure::BadOption {
            option: "--size".into(),
            value: self.size.clone(),
            expected: format!("1x1 … {0}x{0}", game.longest_side()),
        })?;
        let position = self.position.clone();
        Ok(Setup { game, width, height, k, komi, to_move, position, ..Setup::default() })
    }
}

impl Asks for Args {
    type Analysis = Games;

    fn request(&self, options: &Options) -> Result<Request<Self>, Failure> {
        let default = Request::<Self>::default();
        let setup = self.setup(options)?;
        // Whoever reads the answer to a problem wants its moves, but a script may want only its fate.
        let wants_moves = setup.target.is_some() && (!options.json || self.save.is_some());
        Ok(Request::<Self> {
            setup,
            source: self.formula.clone().unwrap_or(default.source),
            method: self.engine,
            symmetry: !self.no_symmetry,
            count: self.count,
            explain: self.explain || wants_moves,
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
        let Ok(record) = request.setup.record() else { return object };
        if record.rules.stake().is_some() {
            object["problem"] = problem::json(request, &record, report.life.as_ref());
        }
        if request.explain {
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
        let problem = Problem::of(words, &request.setup, &record);
        if let Some(&count) = self.games.get().filter(|&&count| count > 1) {
            console.line(say!(
                words,
                "games-collection-size",
                count = count,
                number = self.number.get()
            ));
        }
        match problem {
            Some(_) => console.line(problem::diagram(&request.setup, &record)),
            None => console.line(record.state.rows(grid).replace('/', "\n")),
        }
        let is_told =
            problem.is_some_and(|problem| problem::print(&problem, request, report, console));
        if !is_told {
            console.line(games::value(words, &record.rules, solution.value));
        }
        if self.formula.is_some() {
            console.line(games::formula(words, &request.source, solution.holds));
        }
        report.stop.iter().for_each(|stop| console.line(games::stop(words, &record, *stop)));
        solution.margins.iter().for_each(|&margins| console.line(games::margins(words, margins)));
        let explains = self.explain && !is_told;
        for (choice, value) in solution.moves.iter().filter(|_| explains) {
            console.line(format!(
                "  {:4} {}",
                choice.name(grid),
                games::value(words, &record.rules, *value)
            ));
        }
        if explains && !solution.line.is_empty() {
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

    fn save(
        &self,
        request: &Request<Self>,
        report: &Report<Self>,
        console: &Console,
    ) -> Result<(), Failure> {
        let Some(file) = &self.save else { return Ok(()) };
        let record = request.setup.record().map_err(Failure::Sgf)?;
        let problem = Problem::of(console.words(), &request.setup, &record);
        let solved = problem.zip(report.life.as_ref()).map(|(problem, life)| problem.solved(life));
        write(file, sgf::write(solved.as_ref().unwrap_or(&request.setup)).map_err(Failure::Sgf)?)
    }
}
