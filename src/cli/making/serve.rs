//! `rooktour serve`: starts a local web server, and opens its page in a browser. The page lets the user edit and solve
//! boards.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::Status;
use crate::cli::args::{self, Memory};
use crate::cli::boards::{Boards, warn_of};
use crate::cli::console::Console;
use crate::cli::input::Reading;
use crate::format::Content;
use crate::run::Options;
use crate::serve::{Server, Shelf, Sketch};

/// The default port, which spells ROOK on a telephone keypad.
const USUAL_PORT: u16 = 7665;

/// Open a web page to edit boards and watch the solvers
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour serve board.in")]
pub struct Args {
    /// A file or puzz.link URL to open, or `-` for standard input [default: an example board]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    path: Option<PathBuf>,
    /// The port to listen on, at 127.0.0.1 [default: 7665]
    ///
    /// 0 means any free port. If the default port is in use, a free port is chosen instead.
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the page's address, but do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Give up on a request from the page after this many seconds
    ///
    /// The number may be fractional.
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, default_value = "60")]
    timeout: Duration,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let shelf = match &args.path {
        Some(path) => args.read(path, console)?,
        None => {
            let question = args.reading.question.first_flag().map(|flag| (true, flag));
            args::warn_of_idle(&[args.reading.flags(), Vec::from_iter(question)].concat(), "without INPUT", console);
            Shelf::default()
        }
    };
    let server = match args.port {
        Some(port) => Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)).context("cannot listen on any port")?,
    };
    let address = server.address();
    console.print_line(&address)?;
    console.note("The page is served until you press Ctrl-C.\n");
    if !args.no_open {
        // Detach the browser, so that Ctrl-C in this terminal does not close the browser too.
        std::thread::spawn(move || {
            if let Err(error) = open::that_detached(&address) {
                console.warn(format_args!("warning: no browser could be opened, so go to {address} yourself: {error}"));
            }
        });
    }
    let options = args.memory.limit(Options::default());
    server.run(shelf, options, args.timeout, &console.cancel).context("the server failed")?;
    Ok(Status::Answered)
}

impl Args {
    /// Reads the boards or mazes that the page will show. Stops reading when the page cannot hold any more of them.
    /// Flags such as `--start` and `--end` apply to every board or maze.
    fn read(&self, path: &Path, console: &'static Console) -> Result<Shelf> {
        let mut shelf = Shelf::default();
        match self.reading.spelling.open(path, console)? {
            Content::Boards(reader) => {
                let mut boards = Boards::new(Vec::new(), &self.reading, console).with_own_lines(true);
                boards.resume(reader);
                for board in boards {
                    let (number, entry) = board?;
                    if !shelf.add(Sketch::of_entry(&entry).with_context(|| format!("board {number}"))?) {
                        break;
                    }
                }
            }
            mut mazes => {
                let exits = self.reading.question.exits()?;
                while let Some((mut plan, caveat)) = mazes.next_plan()? {
                    warn_of(caveat, format_args!("{}", mazes.place()), &plan.floor, console);
                    plan.prefer(self.reading.start, exits);
                    if !shelf.add_maze(Sketch::of_plan(&plan).with_context(|| mazes.place())?) {
                        break;
                    }
                }
            }
        }
        shelf.notes().iter().for_each(|note| console.warn(format_args!("warning: {note}")));
        Ok(shelf)
    }
}
