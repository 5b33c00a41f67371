//! `rooktour explain`: for each board that has no route, prints the simplest reason and a picture.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::cli::args::{Jobs, Memory, TextOrJson, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::{Console, write_json};
use crate::cli::{Status, batch, files, question};
use crate::explain::explain;
use crate::run::Verdict;
use crate::text::counted;
use anyhow::{Result, anyhow};

/// Say why a board has no circuit or tour, in words and a picture
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour explain board.in --svg why.svg")]
pub struct Args {
    /// The output format
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Also write the picture to this SVG file
    ///
    /// If FILE is why.svg, the picture of board 2 goes to why-2.svg, and so on.
    #[arg(long, value_name = "FILE", value_parser = files::picture_name())]
    svg: Option<PathBuf>,
    /// Draw only step N of the explanation in the SVG file
    ///
    /// A step is one numbered part of the explanation. An explanation without such parts counts as one step. With this
    /// flag, the file has no explanatory text.
    #[arg(long, value_name = "N", requires = "svg")]
    step: Option<NonZeroUsize>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.svg.as_deref())?;
    let options = args.jobs.share(args.memory.limit(args.limit.options(console)));
    let has_offered_repair = &AtomicBool::new(false);
    batch::in_parallel(&mut args.input.boards(console), args.jobs, |number, entry, slot| {
        console.check_cancel()?;
        let explanation = explain(&entry.board, &options);
        let is_undecided = matches!(explanation.verdict(), Verdict::Unknown(_));
        if is_undecided {
            console.check_cancel()?;
        }
        slot.print(|out| match args.format {
            TextOrJson::Json => write_json(out, &explanation.to_json(number)),
            TextOrJson::Text => {
                write!(out, "Board {number}: ")?;
                explanation.write_text(out, console.colour)
            }
        })?;
        let is_unsolvable = matches!(explanation.verdict(), Verdict::Unsolvable(_));
        if args.format == TextOrJson::Text && is_unsolvable && explanation.to_blame().next().is_none() {
            let (flags, route) =
                (question::flags(&entry.board.clone().with_given_edges([])), entry.board.goal().noun());
            let offer = format!("`rooktour repair{flags}` finds the nearest board that has a {route}.\n");
            // Suggest `repair` only once, however many boards are unsolvable. `slot.then` runs its closures in the
            // order of the boards, so the place of the suggestion does not depend on the number of threads.
            slot.then(offer.len(), move || {
                if has_offered_repair.swap(true, Relaxed) { Ok(()) } else { console.print_line(offer) }
            })?;
        }
        if let Some(path) = &args.svg {
            let svg = match args.step.filter(|_| !is_undecided) {
                None => explanation.to_svg(),
                Some(step) => explanation.step_to_svg(step.get()).map_err(|steps| {
                    anyhow!(
                        "board {number}: there is no step {step}, since its explanation has {}",
                        counted(steps, "step")
                    )
                })?,
            };
            slot.write_picture(path, number, svg)?;
        }
        Ok(if is_undecided { Status::Undecided } else { Status::Answered })
    })
}
