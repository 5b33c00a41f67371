//! `rooktour check`.

use std::path::PathBuf;

use crate::board::{Board, Given};
use crate::cli::args::{self, Energy, TimeLimit};
use crate::cli::boards::Boards;
use crate::cli::console::Console;
use crate::cli::input::{self, Reading};
use crate::cli::{Status, batch, question};
use crate::engine::solve;
use crate::format::{AnswerReader, BoardReader, Claim, Content, Entry, Format, MazeReader, WalkJudge};
use crate::run::{Options, Verdict};
use crate::text::counted;
use anyhow::{Context, Result, bail};

/// Judge anyone's answers to boards or mazes, or the lines drawn in a pzprv3 file
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour check boards.in answers.out")]
pub struct Args {
    /// A file of boards or mazes, a puzz.link URL, or `-`
    boards: PathBuf,
    /// Contest output, a pzprv3 file, or `-` [default: the lines in BOARDS]
    answers: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// The encoding of ANSWERS [default: that of --encoding]
    #[arg(long, value_name = "LABEL", value_parser = input::encoding)]
    answers_encoding: Option<String>,
    /// Take each NO SOLUTION on trust, and solve nothing
    #[arg(long)]
    no_solve: bool,
    #[command(flatten)]
    energy: Energy,
    #[command(flatten)]
    limit: TimeLimit,
}

enum Answers {
    Contest(AnswerReader<'static>),
    Drawn(BoardReader<'static>),
    InBoards,
}

type Judgement = (Status, String);

fn wrong(why: impl std::fmt::Display) -> Judgement {
    (Status::Wrong, format!("WRONG: {why}"))
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    console.if_cut_short(Status::Undecided);
    let mut answers = args.answers(console)?;
    let settings = args.reading.settings()?;
    let lines = input::open(&args.boards, &settings, console)?;
    // A legend makes any input a grid, so there only the answers can tell of mazes.
    let are_walks = if let Answers::Contest(reader) = &mut answers { reader.is_walk()? } else { false };
    let content = match are_walks && args.reading.spelling.has_legend() {
        true => Content::Mazes(settings.maze_reader(lines)?),
        false => settings.recognise(lines)?,
    };
    let mut boards = args.reading.boards(Vec::new(), console).with_own_lines(args.answers.is_none());
    let has_timeout = (args.limit.timeout.is_some(), "--timeout");
    match (content, answers) {
        (Content::Boards(reader), answers) => {
            args::warn_of_idle(&[(args.energy.max_steps.is_some(), "--max-steps")], "on boards", console);
            if args.no_solve {
                args::warn_of_idle(&[has_timeout], "with --no-solve", console);
            }
            boards.resume(reader);
            check_boards(args, &mut boards, answers, console)
        }
        (Content::Mazes(mazes), Answers::Contest(reader)) => {
            args.reading.refuse_for_mazes()?;
            args::warn_of_idle(&[(args.no_solve, "--no-solve"), has_timeout], "on mazes", console);
            check_mazes(args, mazes, WalkJudge::new(reader.into_lines()), console)
        }
        (Content::Mazes(_), _) => bail!("these are mazes: give ANSWERS as `rooktour maze` writes them"),
    }
}

fn check_mazes(args: &Args, mut mazes: MazeReader, mut judge: WalkJudge, console: &Console) -> Result<Status> {
    let (mut status, mut case) = (Status::Answered, 0);
    while let Some(maze) = mazes.next_maze()? {
        console.check_cancel()?;
        case += 1;
        let walk = maze.walk(args.energy.steps());
        let (outcome, text) = match judge.mistake(case, &walk)? {
            Some(mistake) => wrong(mistake),
            None if walk.escaped => (Status::Answered, format!("ok, out in {}", counted(walk.moves.len(), "step"))),
            None => (Status::Answered, "ok, out of energy".into()),
        };
        status.raise(outcome);
        console.if_cut_short(outcome);
        console.print_line(format_args!("case {case}: {text}"))?;
    }
    if judge.has_more()? { report_surplus("case", console) } else { Ok(status) }
}

fn report_surplus(noun: &str, console: &Console) -> Result<Status> {
    console.if_cut_short(Status::Wrong);
    console.print_line(format_args!("WRONG: more output follows the answer to the last {noun}")).map(|()| Status::Wrong)
}

fn check_boards(args: &Args, boards: &mut Boards, mut answers: Answers, console: &Console) -> Result<Status> {
    let options = args.limit.options(console);
    let status = batch::in_turn(boards, |number, Entry { board, drawn, .. }| {
        let judgement = match &mut answers {
            Answers::Contest(reader) => reader.next_claim(board)?.map(|claim| args.judge(board, claim, &options)),
            Answers::Drawn(reader) => reader.next_entry()?.map(|answer| match answer.drawn {
                Some(lines) if answer.board.same_squares(board) => args.judge_lines(board, &lines, &options),
                _ => wrong("the answer is drawn on another board"),
            }),
            Answers::InBoards => Some(args.judge_lines(
                board,
                drawn.as_ref().context("give ANSWERS too: only a pzprv3 file holds its own")?,
                &options,
            )),
        };
        console.check_cancel()?;
        let (outcome, text) = judgement.unwrap_or_else(|| wrong("its answer is missing"));
        console.if_cut_short(outcome);
        console.print_line(format_args!("board {number}: {text}")).map(|()| outcome)
    })?;
    let has_more = match &mut answers {
        Answers::Contest(reader) => reader.has_more()?,
        Answers::Drawn(reader) => reader.next_entry()?.is_some(),
        Answers::InBoards => false,
    };
    if has_more { report_surplus("board", console) } else { Ok(status) }
}

impl Args {
    fn answers(&self, console: &'static Console) -> Result<Answers> {
        let Some(path) = &self.answers else {
            args::warn_of_idle(&[(self.answers_encoding.is_some(), "--answers-encoding")], "without ANSWERS", console);
            return Ok(Answers::InBoards);
        };
        if input::is_dash(path) && input::is_dash(&self.boards) {
            bail!("BOARDS and ANSWERS cannot both be standard input");
        }
        let shared = self.reading.spelling.encoding()?;
        let settings = self.answers_encoding.iter().try_fold(shared, |settings, label| settings.encoding(label))?;
        let mut reader = AnswerReader::new(input::open(path, &settings, console)?);
        Ok(match reader.is_drawn()? {
            true => Answers::Drawn(settings.format(Format::Pzprv3).board_reader(reader.into_lines())?),
            false => Answers::Contest(reader),
        })
    }

    fn judge(&self, board: &Board, claim: Claim, options: &Options) -> Judgement {
        match claim {
            Claim::Route(route) => (Status::Answered, format!("ok, a {}", route.in_words())),
            Claim::Wrong(mistake) => wrong(mistake),
            Claim::Unknown => (Status::Undecided, "undecided: the answer is UNKNOWN".into()),
            Claim::NoSolution if self.no_solve => (Status::Answered, "NO SOLUTION, not checked".into()),
            Claim::NoSolution => match solve(board, options) {
                Verdict::Solvable(_) => {
                    wrong(format_args!("the answer is NO SOLUTION, but the board has a {}", board.goal().noun()))
                }
                Verdict::Unsolvable(reason) => (Status::Answered, format!("ok, NO SOLUTION: {reason}")),
                Verdict::Unknown(stop) => {
                    (Status::Undecided, format!("undecided: NO SOLUTION was not confirmed: {stop}"))
                }
            },
        }
    }

    /// Lines that stop short of a route are no right answer, but may be the beginning of one.
    fn judge_lines(&self, board: &Board, drawn: &Given, options: &Options) -> Judgement {
        let lack = match drawn.lines.to_route(board) {
            Ok(_) => return (Status::Answered, format!("ok, the lines are a {}", board.goal().noun())),
            Err(error) if error.is_incomplete() => error,
            Err(error) => return wrong(error),
        };
        if let Some(line) = drawn.lines.edges().find(|line| !board.has_way(line.first, line.direction)) {
            return wrong(format_args!("the line {line} is on a link that the board has crossed out"));
        }
        if let Some(cross) = drawn.crosses.edges().find(|&cross| board.has_line(cross)) {
            return wrong(format_args!("the given line {cross} is crossed out"));
        }
        let so_far = board.clone().with_links(board.links().chain(drawn.links()));
        let outlook = match (!self.no_solve).then(|| solve(&so_far, options)) {
            None => String::new(),
            Some(Verdict::Solvable(_)) => "; it can still be finished".into(),
            Some(Verdict::Unsolvable(_)) if board.lines().any(|line| !drawn.lines.has(line.first, line.direction)) => {
                "; with the board's own lines it cannot be finished".into()
            }
            Some(Verdict::Unsolvable(_)) => {
                format!("; it cannot be finished, and `rooktour explain{}` says why", question::flags(&so_far))
            }
            Some(Verdict::Unknown(stop)) => format!("; whether there is a way to finish it is undecided: {stop}"),
        };
        (Status::Wrong, format!("incomplete: {lack}{outlook}"))
    }
}
