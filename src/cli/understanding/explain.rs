//! `rooktour explain`.

use std::path::PathBuf;

use crate::cli::args::{TextOrJson, TimeLimit};
use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::cli::{Status, batch, files, report};
use crate::explain::explain;
use crate::run::Verdict;
use anyhow::Result;

/// Say why a board has no circuit or tour, in words and a picture
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour explain board.in --svg why.svg")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The form of the explanation
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Also write the picture here; later boards go to FILE-2.svg and so on
    #[arg(long, value_name = "FILE", value_parser = files::picture_name())]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.svg.as_deref())?;
    let options = args.limit.options(console);
    batch::in_turn(&mut args.input.boards(console), |number, entry| {
        let explanation = explain(&entry.board, &options);
        let is_undecided = matches!(explanation.verdict(), Verdict::Unknown(_));
        if is_undecided {
            console.check_cancel()?;
        }
        match args.format {
            TextOrJson::Json => report::print_json(&explanation.to_json(number), console)?,
            TextOrJson::Text => console.print(|out| {
                write!(out, "Board {number}: ")?;
                explanation.write_text(out, console.colour)?;
                if matches!(explanation.verdict(), Verdict::Unsolvable(_))
                    && !entry.board.goal().is_tour()
                    && explanation.to_blame().next().is_none()
                {
                    writeln!(out, "`rooktour repair` finds the nearest board that has a circuit.\n")?;
                }
                Ok(())
            })?,
        }
        if let Some(path) = &args.svg {
            files::write_picture(path, number, &explanation.to_svg(), console)?;
        }
        Ok(if is_undecided { Status::Undecided } else { Status::Answered })
    })
}
