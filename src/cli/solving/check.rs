//! `rooktour check`: reads a file of boards or mazes and a file of answers, and prints whether each answer is right. An
//! answer for a board is a route, `NO SOLUTION` or `UNKNOWN`. An answer for a maze is either the robot's walk to the
//! exit, or a statement that the robot runs *out of energy*: it is still in the maze after `--max-steps` steps.

use std::path::PathBuf;
use std::sync::Arc;

use crate::board::{Board, Given};
use crate::cli::args::{self, Jobs, Memory, TextOrJson, TimeLimit};
use crate::cli::boards::Boards;
use crate::cli::console::Console;
use crate::cli::identity::is_dash;
use crate::cli::input::{self, Reading};
use crate::cli::solving::maze::{self, Robot};
use crate::cli::source::Series;
use crate::cli::{Status, batch, question};
use crate::format::lists::Owned;
use crate::format::{AnswerReader, BoardReader, Claim, Content, Format};
use crate::judge::{Judgement, Ruling};
use crate::maze::Maze;
use crate::text::counted;
use anyhow::{Result, bail};
use serde_json::json;

/// Check answers to boards or mazes, or a route drawn on a puzzle
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour check boards.in answers.out", mut_args = maze::robot_hidden)]
pub struct Args {
    /// A file of boards or mazes, a puzz.link URL, or `-`
    boards: PathBuf,
    /// A file of answers, or `-` [default: the lines drawn in BOARDS]
    ///
    /// The answers may be in any format that `solve` writes, except JSON.
    answers: Option<PathBuf>,
    /// The encoding of ANSWERS [default: the same as --encoding]
    #[arg(long, value_name = "LABEL", value_parser = input::encoding, hide_short_help = true)]
    answers_encoding: Option<String>,
    /// Accept each NO SOLUTION without checking it, and never run the solver
    #[arg(long)]
    no_solve: bool,
    /// The output format
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten, next_help_heading = "Mazes")]
    robot: Robot,
    #[command(flatten)]
    reading: Reading,
}

/// Where the answers come from.
enum Answers {
    /// A text file that gives each route as moves, as a grid of numbers or as a list of squares.
    Contest(AnswerReader<'static>),
    /// A separate file in pzprv3, the format of the puzz.link editor. The lines drawn on its boards are the answers.
    Drawn(BoardReader<'static>),
    /// The file of boards is itself a pzprv3 file, and the lines drawn on its boards are the answers.
    InBoards,
}

/// The answer for one board.
enum Answer {
    /// An answer from a text file, or `None` if the file of answers has ended.
    Claim(Option<Claim>),
    /// The lines drawn in a pzprv3 file. This is `None` if the board in that file differs from the board being checked.
    Drawn(Option<Given>),
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    console.if_cut_short(Status::Undecided);
    let mut answers = args.answers(console)?;
    let content = args.reading.spelling.open(&args.boards, console)?;
    let are_walks = if let Answers::Contest(reader) = &mut answers { reader.is_walk()? } else { false };
    let mut boards = Boards::new(Vec::new(), &args.reading, console).with_own_lines(args.answers.is_none());
    let has_timeout = (args.limit.timeout.is_some(), "--timeout");
    match (content, answers) {
        (Content::Boards(reader), answers) if !are_walks && !args.robot.is_steered() => {
            args::warn_of_idle(&[(args.robot.max_steps.is_some(), "--max-steps")], "on boards", console);
            if args.no_solve {
                args::warn_of_idle(&[has_timeout], "with --no-solve", console);
            }
            boards.resume(reader);
            check_boards(args, boards, answers, console)
        }
        (mazes, Answers::Contest(reader)) => {
            args::warn_of_idle(&[(args.no_solve, "--no-solve"), has_timeout], "on mazes", console);
            check_mazes(args, mazes, reader, console)
        }
        _ => bail!("these are mazes: give ANSWERS as `rooktour maze` writes them"),
    }
}

fn check_mazes(
    args: &Args,
    mazes: Content<'static>,
    mut answers: AnswerReader,
    console: &'static Console,
) -> Result<Status> {
    let work = |_, maze: Maze| Ok(args.robot.walk(&maze));
    let mut mazes = args.robot.mazes(mazes, (args.reading.start, args.reading.question.exits()?), 0, console);
    let status = batch::in_order(&mut mazes, args.jobs, work, |case, walk| {
        let judgement = match answers.mistake_in_walk(case, &walk)? {
            Some(mistake) => Judgement::wrong(mistake),
            None if walk.escaped => {
                Judgement::new(Ruling::Ok, format!("ok, out in {}", counted(walk.moves.len(), "step")))
            }
            None => Judgement::new(Ruling::Ok, "ok, out of energy"),
        };
        args.report("case", Some(case), &judgement, console)
    })?;
    if answers.has_more()? { args.report_surplus("case", console) } else { Ok(status) }
}

/// Pairs the boards with their answers. If the file of answers lists several routes for one board, that board is paired
/// with each route in turn.
struct Pairs<'a> {
    boards: Boards,
    answers: &'a mut Answers,
    /// The previous board, in case the file lists more routes for it. The `bool` is true if at least two routes have
    /// been read for that board. The field is `None` if the latest answer was not a route.
    earlier: Option<(Numbered, bool)>,
    /// The next board, if it has already been read. It waits here while the previous board's remaining routes are read.
    waiting: Option<Numbered>,
}

/// A board with its position in the input.
type Numbered = (usize, Arc<Board>);

impl Pairs<'_> {
    fn next(&mut self) -> Result<Option<(Numbered, Answer)>> {
        let (next, drawn) = match self.waiting.take() {
            Some(waiting) => (Some(waiting), None),
            None => self
                .boards
                .next()
                .transpose()?
                .map(|(number, entry)| ((number, Arc::new(entry.board)), entry.drawn))
                .unzip(),
        };
        let answer = match (&mut *self.answers, &next) {
            (Answers::Contest(reader), _) => {
                let owned = match (&self.earlier, &next) {
                    (Some(((_, earlier), has_list)), Some((_, board))) => {
                        reader.next_of_either(earlier, *has_list, board)?
                    }
                    (Some(((_, last), _)), None) => reader.next_of_last(last)?.map_or(Owned::Own(None), Owned::Further),
                    (None, Some((_, board))) => Owned::Own(reader.next_claim(board)?),
                    (None, None) => Owned::Own(None),
                };
                return Ok(self.assign(owned, next));
            }
            (_, None) => return Ok(None),
            (Answers::Drawn(reader), Some((_, board))) => match reader.next_entry()? {
                Some(answer) => Answer::Drawn(answer.drawn.filter(|_| answer.board.same_squares(board))),
                None => Answer::Claim(None),
            },
            (Answers::InBoards, _) => match drawn.flatten() {
                None => bail!("give ANSWERS too: only a pzprv3 file holds both a board and its answer"),
                drawn => Answer::Drawn(drawn),
            },
        };
        Ok(next.map(|next| (next, answer)))
    }

    /// Pairs an answer with its board, and updates `self.earlier`. An `Owned::Own` answer belongs to the board `next`.
    /// An `Owned::Further` answer is one more route for the previous board.
    fn assign(&mut self, owned: Owned, next: Option<Numbered>) -> Option<(Numbered, Answer)> {
        let (owner, claim, has_list) = match owned {
            Owned::Own(claim) => (next?, claim, false),
            Owned::Further(claim) => {
                self.waiting = next;
                (self.earlier.take()?.0, Some(claim), true)
            }
        };
        let may_go_on = matches!(&claim, Some(Claim::Route(route)) if !route.moves().is_empty());
        self.earlier = may_go_on.then(|| (owner.clone(), has_list));
        Some((owner, Answer::Claim(claim)))
    }
}

fn check_boards(args: &Args, boards: Boards, mut answers: Answers, console: &'static Console) -> Result<Status> {
    let options = (!args.no_solve).then(|| args.jobs.share(args.memory.limit(args.limit.options(console))));
    let mut pairs = Pairs { boards, answers: &mut answers, earlier: None, waiting: None };
    let pairs = std::iter::from_fn(|| pairs.next().transpose());
    let work = |_, ((number, board), answer): (Numbered, Answer)| {
        let judgement = match answer {
            Answer::Claim(claim) => Judgement::of_claim(&board, claim, options.as_ref()),
            Answer::Drawn(Some(lines)) => Judgement::of_lines(&board, &lines, options.as_ref()),
            Answer::Drawn(None) => Judgement::wrong("the answer is drawn on another board"),
        };
        console.check_cancel().map(|()| (number, judgement))
    };
    let report = |_, (number, judgement)| args.report("board", Some(number), &judgement, console);
    let status = batch::in_order(&mut Series::new(pairs, console), args.jobs, work, report)?;
    let has_more = match &mut answers {
        Answers::Contest(reader) => reader.has_more()?,
        Answers::Drawn(reader) => reader.next_entry()?.is_some(),
        Answers::InBoards => false,
    };
    if has_more { args.report_surplus("board", console) } else { Ok(status) }
}

impl Args {
    fn answers(&self, console: &'static Console) -> Result<Answers> {
        let Some(path) = &self.answers else {
            args::warn_of_idle(&[(self.answers_encoding.is_some(), "--answers-encoding")], "without ANSWERS", console);
            return Ok(Answers::InBoards);
        };
        if is_dash(path) && is_dash(&self.boards) {
            bail!("BOARDS and ANSWERS cannot both be standard input");
        }
        let shared = self.reading.spelling.encoding()?;
        let settings = self.answers_encoding.iter().try_fold(shared, |settings, label| settings.encoding(label))?;
        let mut reader = AnswerReader::new(input::open(path, &settings, console)?);
        Ok(match reader.is_drawn()? {
            true => Answers::Drawn(settings.format(Format::Pzprv3).recognise(reader.lines)?.boards()?),
            false => Answers::Contest(reader),
        })
    }

    /// Reports that there are more answers than boards or mazes. `noun` is "board" for boards and "case" for mazes.
    fn report_surplus(&self, noun: &str, console: &Console) -> Result<Status> {
        let surplus = Judgement::wrong(format_args!("more output follows the answer to the last {noun}"));
        self.report(noun, None, &surplus, console)
    }

    fn report(&self, noun: &str, number: Option<usize>, judgement: &Judgement, console: &Console) -> Result<Status> {
        let status = match judgement.ruling() {
            Ruling::Ok | Ruling::Unchecked => Status::Answered,
            Ruling::Undecided => Status::Undecided,
            Ruling::Incomplete | Ruling::Wrong => Status::Wrong,
        };
        let text = match judgement.unfinishable.as_ref().map(question::flags) {
            Some(flags) => format!("{judgement}, and `rooktour explain{flags}` says why"),
            None => judgement.to_string(),
        };
        console.if_cut_short(status);
        match (self.format, number) {
            (TextOrJson::Json, _) => {
                console.print_line(json!({noun: number, "status": judgement.ruling(), "text": text}))
            }
            (_, Some(number)) => console.print_line(format_args!("{noun} {number}: {text}")),
            (_, None) => console.print_line(text),
        }?;
        Ok(status)
    }
}
