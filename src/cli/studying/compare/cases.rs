//! The boards on which `rooktour compare` runs the engines. Usually the boards are read from the input. In a *sweep*
//! they are generated instead, for each combination of size and density (the percentage of blocked squares).

use anyhow::{Context, Result};

use crate::board::Board;
use crate::cli::args::{self, Size, TimeLimit};
use crate::cli::boards::Boards;
use crate::cli::console::Console;
use crate::cli::family::{Name, Shape, density};
use crate::cli::identity::is_dash;
use crate::generate::Family;
use crate::random::Random;

/// One board of a comparison, with its origin.
pub struct Case {
    pub board: Board,
    /// The name of the input from which the board was read. For a generated board, this is a command that generates it.
    pub source: String,
    /// The board's position in its source, counted from 1.
    pub place: usize,
    pub recipe: Option<Recipe>,
}

/// The parameters from which a board was generated, other than its size.
pub struct Recipe {
    pub family: String,
    pub blocked: Option<f64>,
    pub seed: u64,
}

pub fn read(mut boards: Boards) -> impl Iterator<Item = Result<Case>> {
    std::iter::from_fn(move || {
        let entry = boards.next()?;
        let (path, place) = boards.origin();
        let source = if is_dash(path) { "standard input".into() } else { path.display().to_string() };
        Some(entry.map(|(_, entry)| Case { board: entry.board, source, place, recipe: None }))
    })
}

/// The flags that ask for a sweep.
#[derive(clap::Args)]
#[command(next_help_heading = "Sweeps over generated boards")]
pub struct Sweep {
    /// The kind of board to generate, such as planted
    ///
    /// `rooktour generate --help` lists the families. Boards are generated for each combination of --size and
    /// --blocked.
    #[arg(long, requires = "size", conflicts_with_all = ["paths", "from", "legend", "encoding", "start"])]
    #[arg(hide_possible_values = true)]
    pub family: Option<Name>,
    /// The sizes, as in 10x10,20x20
    #[arg(long, value_name = "RxC,RxC", value_delimiter = ',', value_parser = args::size, requires = "family")]
    size: Vec<Size>,
    /// The percentages of squares to block
    ///
    /// Each family has its own default.
    #[arg(long, value_name = "P,P", value_delimiter = ',', value_parser = args::percent, requires = "family")]
    blocked: Vec<f64>,
    /// The number of boards for each combination of --size and --blocked
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = args::positive, requires = "family")]
    pub count: u64,
    /// The first seed; the boards of each size and percentage use the seeds N, N+1, N+2 and so on
    #[arg(long, value_name = "N", default_value_t = 0, requires = "family", hide_short_help = true)]
    seed: u64,
}

impl Sweep {
    /// Generates the boards, one combination after another. Fails before making any board if a size is too large, or if
    /// a flag does not apply to the family.
    pub fn cases(&self, name: Name, console: &'static Console) -> Result<impl Iterator<Item = Result<Case>>> {
        let densities: Vec<_> =
            if self.blocked.is_empty() { vec![None] } else { self.blocked.iter().copied().map(Some).collect() };
        let mut combinations = Vec::new();
        for (&size, &blocked) in self.size.iter().flat_map(|size| densities.iter().map(move |blocked| (size, blocked)))
        {
            Board::checked_area(size.rows, size.cols)?;
            let family =
                Shape::with_density(blocked).family(name, Some(size))?.context("the engines do not solve mazes")?;
            if !combinations.contains(&(size, family)) {
                combinations.push((size, family));
            }
        }
        Ok(combinations.into_iter().flat_map(move |(size, family)| {
            (0..self.count).map(move |index| generate(name, family, size, self.seed.wrapping_add(index), console))
        }))
    }
}

fn generate(name: Name, family: Family, Size { rows, cols }: Size, seed: u64, console: &Console) -> Result<Case> {
    console.check_cancel()?;
    let recipe = Recipe { family: name.word(), blocked: density(family), seed };
    let blocked = recipe.blocked.map(|blocked| format!(" --blocked {blocked}")).unwrap_or_default();
    let source = format!("rooktour generate {} --size {rows}x{cols}{blocked} --seed {seed}", recipe.family);
    console.progress(&source);
    let board = family.generate(rows, cols, &mut Random::new(seed), &TimeLimit { timeout: None }.options(console));
    Ok(Case { board: board.with_context(|| source.clone())?, source, place: 1, recipe: Some(recipe) })
}
