//! `rooktour draw`.

use std::path::PathBuf;

use crate::cli::args::{Energy, TimeLimit};
use crate::cli::console::Console;
use crate::cli::input::{self, Input};
use crate::cli::{Status, batch, files};
use crate::draw::{Picture, TerminalStyle};
use crate::engine::solve;
use crate::format::{Content, Entry};
use crate::run::{Options, Stop, Verdict};
use crate::text::counted;
use anyhow::Result;

/// Draw a board with its circuit or its own lines, or a maze with its walk
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour draw board.in -o board.svg")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Write SVG here, not text to the terminal; later pictures go to FILE-2.svg and so on
    #[arg(short, long, value_name = "FILE.svg", visible_alias = "svg")]
    output: Option<PathBuf>,
    /// Draw boards as they are, and solve nothing
    #[arg(long)]
    no_solve: bool,
    /// Draw a varied circuit, as `solve --seed` gives it
    #[arg(long, value_name = "N", conflicts_with = "no_solve")]
    seed: Option<u64>,
    #[command(flatten)]
    energy: Energy,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.output.as_deref())?;
    let options = args.limit.options(console);
    let (mut status, mut shown) = (Status::Answered, 0);
    let mut show = |mut picture: Picture, caption: String| {
        console.check_cancel()?;
        shown += 1;
        picture.caption = caption;
        match &args.output {
            Some(path) => files::write_picture(path, shown, &picture.to_svg(), console),
            None => console.print(|out| {
                writeln!(out, "{}", picture.caption)?;
                picture.write_text(out, TerminalStyle { colour: console.colour, annotated: false })?;
                writeln!(out)
            }),
        }
    };
    let (mut boards, mut case) = (args.input.reading.boards(Vec::new(), console), 0);
    let (paths, settings) = (input::or_stdin(&args.input.paths), args.input.reading.settings()?);
    console.inputs().add(&paths);
    for path in paths {
        match settings.recognise(input::open(&path, &settings, console)?)? {
            Content::Mazes(mut mazes) => {
                while let Some(maze) = mazes.next_maze()? {
                    case += 1;
                    let walk = maze.walk(args.energy.max_steps);
                    let end = if walk.escaped {
                        format!("out in {}", counted(walk.moves.len(), "step"))
                    } else {
                        "out of energy".into()
                    };
                    show(Picture::of_walk(&maze, &walk), format!("Case #{case}: {end}"))?;
                }
            }
            Content::Boards(reader) => {
                boards.resume(reader);
                status.raise(batch::in_turn(&mut boards, |number, entry| {
                    let (picture, caption, stopped) = args.picture(entry, &options);
                    let status = stopped.map_or(Ok(Status::Answered), |stop| console.undecided(number, stop))?;
                    show(picture, format!("Board {number}: {caption}")).map(|()| status)
                })?);
            }
        }
    }
    Ok(status)
}

impl Args {
    /// The picture, its caption, and why the board is undecided if it is.
    fn picture<'a>(&self, entry: &'a Entry, options: &Options) -> (Picture<'a>, String, Option<Stop>) {
        let board = &entry.board;
        if let Some(lines) = entry.drawing.as_ref().filter(|lines| !lines.is_blank()) {
            let verdict = lines.to_circuit(board).map_or_else(|error| error.to_string(), |_| "a circuit".into());
            return (Picture::of_drawing(board, lines.clone()), format!("its own lines: {verdict}"), None);
        }
        if self.no_solve {
            return (Picture::new(board), format!("{}x{}", board.rows(), board.cols()), None);
        }
        match solve(board, &self.seed.into_iter().fold(options.clone(), Options::seed)) {
            Verdict::Solvable(circuit) => {
                (Picture::of_circuit(board, &circuit), format!("a circuit of {} moves", board.open_count()), None)
            }
            Verdict::Unsolvable(_) => (Picture::new(board), "NO SOLUTION; `rooktour explain` says why".into(), None),
            Verdict::Unknown(stop) => (Picture::new(board), format!("UNKNOWN: {stop}"), Some(stop)),
        }
    }
}
