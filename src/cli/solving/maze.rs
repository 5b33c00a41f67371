//! `rooktour maze`: walks a wall-following robot through each maze. This module also defines the flags that control the
//! robot. The commands `draw` and `check` take the same flags.
//!
//! Messages use the terms of the `contest` file format: a maze is a *case*, and the robot's step limit is its *energy*.

use std::num::{IntErrorKind, ParseIntError};
use std::path::PathBuf;

use crate::board::{Direction, Square};
use crate::cli::args::{self, Jobs};
use crate::cli::batch::Slot;
use crate::cli::console::Console;
use crate::cli::source::Series;
use crate::cli::{Status, batch, boards, input};
use crate::format::{Content, walk_to_json, write_walk};
use crate::maze::{Hand, Maze, Walk};
use crate::text::counted;
use anyhow::{Context, Result};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Walk a robot through each maze with one hand on the wall
///
/// The walk ends when the robot reaches a square that is an exit of the maze.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour maze mazes.in --max-steps 1000000")]
pub struct Args {
    /// Files of mazes or boards; standard input if absent or `-`
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    paths: Vec<PathBuf>,
    /// Start on this square (column and row, from 0)
    ///
    /// The default is the start that is marked in the file. If none is marked and the outer wall has two openings, the
    /// robot starts at the first opening, in reading order.
    #[arg(long, value_name = "X,Y", value_parser = args::square)]
    start: Option<Square>,
    /// Make this square an exit; may be repeated
    ///
    /// The default is the exits that are marked in the file. If none is marked and the outer wall has two openings,
    /// the exit is the second opening, in reading order.
    #[arg(long, value_name = "X,Y", value_parser = args::square)]
    end: Vec<Square>,
    #[command(flatten)]
    robot: Robot,
    #[command(flatten)]
    jobs: Jobs,
    /// The output format
    #[arg(long, default_value = "contest")]
    format: Answers,
    #[command(flatten)]
    spelling: input::Spelling,
}

#[derive(Clone, Copy, ValueEnum)]
enum Answers {
    Contest,
    Json,
}

/// The flags that set how the robot walks.
#[derive(clap::Args)]
pub struct Robot {
    /// The hand that the robot keeps on the wall [default: left]
    #[arg(long, ignore_case = true, value_parser = hand())]
    hand: Option<Hand>,
    /// The direction that the robot faces at the start
    ///
    /// By default, a robot in a corner faces clockwise along the outer wall. A robot in an opening of the outer wall
    /// faces inwards. Elsewhere, if the start has only one open neighbour, the robot faces that neighbour.
    #[arg(long, value_name = "HEADING", ignore_case = true, value_parser = heading())]
    facing: Option<Direction>,
    /// The most steps that the robot may take [default: 10000]
    ///
    /// A step is one move to a neighbouring square.
    #[arg(long, value_name = "N", value_parser = steps)]
    pub max_steps: Option<u64>,
}

/// Hides the robot's flags from the short help (`-h`). This is for commands that mainly work on boards, not mazes.
pub fn robot_hidden(arg: clap::Arg) -> clap::Arg {
    if arg.get_help_heading() == Some("Mazes") { arg.hide_short_help(true) } else { arg }
}

fn hand() -> impl TypedValueParser<Value = Hand> {
    let hand = |name: String| if name.eq_ignore_ascii_case("left") { Hand::Left } else { Hand::Right };
    PossibleValuesParser::new(["left", "right"]).map(hand)
}

fn heading() -> impl TypedValueParser<Value = Direction> {
    let heading = |name: String| Direction::from_quarters("ESWN".find(&name.to_uppercase()).unwrap_or(0));
    PossibleValuesParser::new(["N", "E", "S", "W"]).map(heading)
}

/// Parses `--max-steps`. A number too large for `u64` is read as the largest `u64`, since no walk is that long anyway.
fn steps(text: &str) -> Result<u64, ParseIntError> {
    text.parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err(error),
    })
}

impl Robot {
    /// Whether `--hand` or `--facing` was given. Either flag means that the input is to be read as mazes.
    pub fn is_steered(&self) -> bool {
        self.hand.is_some() || self.facing.is_some()
    }

    pub fn walk(&self, maze: &Maze) -> Walk {
        maze.walk(self.max_steps.unwrap_or(10_000))
    }

    /// Walks the maze. If the robot does not get out, this says why on standard error. The standard output alone would
    /// not show whether the robot circles for ever or was stopped by `--max-steps`.
    pub fn walk_and_tell(&self, case: usize, maze: &Maze, slot: &mut Slot) -> Result<Walk> {
        let walk = self.walk(maze);
        if !walk.escaped {
            slot.warn(match maze.steps_needed() {
                None => format!("case {case}: the robot never reaches an exit, however much energy it has"),
                Some(needed) => format!(
                    "warning: case {case}: the robot was stopped after {}; it gets out with --max-steps {needed}",
                    counted(walk.moves.len(), "step")
                ),
            })?;
        }
        Ok(walk)
    }

    /// The mazes of one input. `case` is the number of mazes in earlier inputs, so the numbering continues from
    /// `case + 1`. If `start` or `exits` is given, it overrides what is marked in the input.
    pub fn mazes<'a>(
        &'a self,
        mut content: Content<'static>,
        (start, exits): (Option<Square>, &'a [Square]),
        mut case: usize,
        console: &'static Console,
    ) -> Series<impl Iterator<Item = Result<Maze>> + 'a> {
        let before = case;
        let mut next = move || {
            let Some((mut plan, caveat)) = content.next_plan()? else { return Ok(None) };
            case += 1;
            boards::warn_of(caveat, format_args!("case {case}"), &plan.floor, console);
            plan.prefer(start, exits);
            let maze = plan.maze(self.facing).with_context(|| content.place())?;
            Ok(Some(maze.with_hand(self.hand.unwrap_or_default())))
        };
        Series::new(std::iter::from_fn(move || next().transpose()), console).after(before)
    }
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let mut case = 0;
    for path in input::or_stdin(&args.paths) {
        let mut mazes = args.robot.mazes(args.spelling.open(&path, console)?, (args.start, &args.end), case, console);
        batch::in_parallel(&mut mazes, args.jobs, |case, maze, slot| {
            let walk = args.robot.walk_and_tell(case, &maze, slot)?;
            slot.print(|out| match args.format {
                Answers::Contest => write_walk(out, case, &walk),
                Answers::Json => writeln!(out, "{}", walk_to_json(case, &walk)),
            })?;
            Ok(Status::Answered)
        })?;
        case = mazes.count;
    }
    Ok(Status::Answered)
}
