//! `rooktour draw`: draws each board or maze as text or as SVG. By default, a board is drawn with a route. It may
//! instead be drawn with the lines that its input file contains, or with the edges that every route uses. A maze is
//! drawn with the walk of a wall-following robot. The robot is *out of energy* if it does not reach an exit within
//! `--max-steps` steps.

use std::path::PathBuf;

use crate::board::Board;
use crate::cli::args::{self, Jobs, Memory, TextOrJson, TimeLimit};
use crate::cli::batch::{self, Slot};
use crate::cli::boards::{Boards, Input};
use crate::cli::console::{Console, write_json};
use crate::cli::solving::maze::{self, Robot};
use crate::cli::{Status, files, input, question};
use crate::draw::Picture;
use crate::engine::solve;
use crate::format::{Content, Entry};
use crate::maze::Maze;
use crate::routes::forced_edges;
use crate::run::{Options, Stop, Verdict};
use crate::text::counted;
use anyhow::{Result, ensure};

/// Draw a board with its route, or a maze with the robot's walk
///
/// A pzprv3 file (the format of puzz.link) may contain lines that someone has drawn on the board. The picture then
/// shows those lines instead of a route. With --keep-lines, the picture shows a route that includes those lines.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour draw board.in -o board.svg", mut_args = maze::robot_hidden)]
pub struct Args {
    /// Write SVG to this file instead of printing text
    ///
    /// If the file is board.svg, the picture of board 2 goes to board-2.svg, and so on.
    #[arg(short, long, value_name = "FILE.svg", visible_alias = "svg", value_parser = files::picture_name())]
    output: Option<PathBuf>,
    /// Draw boards and mazes without solving them
    #[arg(long)]
    no_solve: bool,
    /// A random seed that varies which route is drawn
    #[arg(long, value_name = "N", conflicts_with = "no_solve")]
    seed: Option<u64>,
    /// Show which edges are in every route and which are in none
    #[arg(long, conflicts_with_all = ["no_solve", "seed"])]
    forced: bool,
    /// The output format of --forced [default: text]
    #[arg(long, requires = "forced")]
    format: Option<TextOrJson>,
    /// Treat each board as a maze, and draw the walk
    ///
    /// --hand and --facing imply this flag.
    #[arg(long)]
    maze: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten, next_help_heading = "Mazes")]
    robot: Robot,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.output.as_deref())?;
    let options = args.jobs.share(args.memory.limit(args.limit.options(console)));
    let mut boards = Boards::new(Vec::new(), &args.input.reading, console).with_own_lines(!args.forced);
    let (mut status, mut case) = (Status::Answered, 0);
    let (paths, reading) = (input::or_stdin(&args.input.paths), &args.input.reading);
    console.inputs().add(&paths);
    let mut has_boards = false;
    for path in paths {
        match reading.spelling.open(&path, console)? {
            content if args.maze || args.robot.is_steered() || matches!(content, Content::Mazes(_)) => {
                ensure!(!args.forced, "--forced is for boards, and these are mazes");
                let mut mazes = args.robot.mazes(content, (reading.start, reading.question.exits()?), case, console);
                batch::in_parallel(&mut mazes, args.jobs, |case, maze, slot| {
                    let picture = args.maze_picture(case, &maze, slot)?;
                    args.show(picture, boards.count + case, slot, console).map(|()| Status::Answered)
                })?;
                case = mazes.count;
            }
            content => {
                has_boards = true;
                boards.resume(content.boards()?);
                status.raise(batch::in_parallel(&mut boards, args.jobs, |number, entry, slot| {
                    if args.forced {
                        return args.show_forced(number, &entry.board, &options, slot, console);
                    }
                    let (picture, status) = args.board_picture(number, &entry, &options, slot)?;
                    args.show(picture, case + number, slot, console).map(|()| status)
                })?);
            }
        }
    }
    let [seed, timeout, max_steps] = [
        (args.seed.is_some(), "--seed"),
        (args.limit.timeout.is_some(), "--timeout"),
        (args.robot.max_steps.is_some(), "--max-steps"),
    ];
    match (has_boards, case) {
        _ if args.no_solve => args::warn_of_idle(&[timeout, max_steps], "with --no-solve", console),
        (true, 0) => args::warn_of_idle(&[max_steps], "on boards", console),
        (false, _) => args::warn_of_idle(&[seed, timeout], "on mazes", console),
        _ => {}
    }
    Ok(status)
}

impl Args {
    /// Prints one picture, or writes it to an SVG file. The file's name depends on `number`, which is the picture's
    /// position among all the boards and mazes of the input.
    fn show<'a>(&'a self, picture: Picture, number: usize, slot: &mut Slot<'_, 'a>, console: &Console) -> Result<()> {
        console.check_cancel()?;
        match &self.output {
            Some(path) => slot.write_picture(path, number, picture.to_svg()),
            None => slot.print(|out| {
                writeln!(out, "{}", picture.caption)?;
                picture.write_text(out, console.colour)?;
                writeln!(out)
            }),
        }
    }

    fn maze_picture<'a>(&self, case: usize, maze: &'a Maze, slot: &mut Slot) -> Result<Picture<'a>> {
        let (picture, caption) =
            match (!self.no_solve).then(|| self.robot.walk_and_tell(case, maze, slot)).transpose()? {
                None => (Picture::of_maze(maze), format!("{}x{}", maze.floor().rows(), maze.floor().cols())),
                Some(walk) if !walk.escaped => (Picture::of_walk(maze, &walk), "out of energy".into()),
                Some(walk) => (Picture::of_walk(maze, &walk), format!("out in {}", counted(walk.moves.len(), "step"))),
            };
        Ok(picture.with_caption(format!("Case #{case}: {caption}")))
    }

    fn show_forced<'a>(
        &'a self,
        number: usize,
        board: &Board,
        options: &Options,
        slot: &mut Slot<'_, 'a>,
        console: &Console,
    ) -> Result<Status> {
        let forced = forced_edges(board, options);
        if let Some(stop @ Stop::TooLarge(_)) = forced.stopped() {
            slot.print(|out| match self.format {
                Some(TextOrJson::Json) => write_json(out, &forced.to_json(number)),
                _ => writeln!(out, "Board {number}: UNKNOWN: {stop}\n"),
            })?;
            return slot.undecided(number, format_args!("{stop}; --forced needs 1 MB of --memory per 4,000 squares"));
        }
        let status = forced.stopped().map_or(Ok(Status::Answered), |stop| slot.undecided(number, stop))?;
        let picture = || {
            let mut picture = forced.picture();
            picture.caption = format!("Board {number}: {}", picture.caption);
            picture
        };
        if let Some(path) = &self.output {
            slot.write_picture(path, number, picture().to_svg())?;
        }
        match self.format {
            Some(TextOrJson::Json) => slot.print(|out| write_json(out, &forced.to_json(number)))?,
            None if self.output.is_some() => {}
            _ => slot.print(|out| {
                let picture = picture();
                writeln!(out, "{}", picture.caption)?;
                picture.write_whole_diagram(out, console.colour)?;
                writeln!(out)
            })?,
        }
        Ok(status)
    }

    fn board_picture<'a>(
        &self,
        number: usize,
        entry: &'a Entry,
        options: &Options,
        slot: &mut Slot,
    ) -> Result<(Picture<'a>, Status)> {
        let (board, keeps_lines) = (&entry.board, self.input.reading.question.keep_lines);
        let own_lines = entry.drawn.as_ref().map(|drawn| &drawn.lines).filter(|lines| !lines.is_blank());
        if !keeps_lines && own_lines.is_none() && entry.has_lines() {
            slot.warn(format_args!(
                "warning: board {number}: crosses are ignored; with --keep-lines, the route avoids crossed-out edges"
            ))?;
        } else if !keeps_lines && own_lines.is_some() && self.seed.is_some() {
            let why = "which shows the lines from its file; use --keep-lines to extend them to a route";
            slot.warn(format_args!("warning: --seed has no effect on board {number}, {why}"))?;
        }
        let bare =
            || own_lines.map_or(Picture::new(board), |lines| Picture::of_drawing(board, lines.clone())).with_ends();
        let mut status = Status::Answered;
        let (picture, caption) = match own_lines.filter(|_| !keeps_lines || self.no_solve).map(|it| it.to_route(board))
        {
            Some(Ok(_)) => (bare(), format!("the lines drawn in the file form a {}", board.goal().noun())),
            Some(Err(error)) => (bare(), format!("as drawn in the file, {error}")),
            None if self.no_solve => (bare(), format!("{}x{}", board.rows(), board.cols())),
            None => match solve(board, &self.seed.into_iter().fold(options.clone(), Options::seed)) {
                Verdict::Solvable(route) => (Picture::of_route(board, &route), format!("a {}", route.in_words())),
                Verdict::Unsolvable(_) => {
                    (bare(), format!("NO SOLUTION; `rooktour explain{}` says why", question::flags(board)))
                }
                Verdict::Unknown(stop) => {
                    status = slot.undecided(number, stop)?;
                    (bare(), format!("UNKNOWN: {stop}"))
                }
            },
        };
        Ok((picture.with_caption(format!("Board {number}: {caption}")), status))
    }
}
