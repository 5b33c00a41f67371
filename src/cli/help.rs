//! The help, the shell completions and the man page, all made from the clap definitions.
//!
//! The output of `-h` must fit a screen of 40 lines and 80 columns, and a test checks this. `-h` shows only the first
//! paragraph of each doc comment, and omits the flags marked `hide_short_help`.
//!
//! clap prints the sections of the help in the order in which their flags are declared. So each command declares its
//! own flags first, and the shared flags for reading boards last.

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::Status;
use super::console::Console;
use crate::run::{Config, Engine, Technique};

/// Each group's heading, and its commands.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Solve", &["solve", "count", "check", "maze"]),
    ("Understand a board", &["explain", "hint", "repair", "prove", "verify", "cnf"]),
    ("Study hard boards", &["compare", "census", "hunt", "shrink"]),
    ("Make and show boards", &["generate", "convert", "draw", "serve"]),
    ("Set up", &["completions", "man"]),
];

/// The text that ends the help of `rooktour` itself.
const AFTER_HELP: &str = "\
A route is a circuit (Hamiltonian cycle) or a tour (Hamiltonian path).
Exit status: 0 answered (including NO SOLUTION); 1 a check failed, or the requested proof, repair or smaller board \
does not exist; 2 bad input or usage; 3 undecided; 130 interrupted.
`rooktour COMMAND --help` gives the flags and an example.

Example: rooktour generate planted --size 12x30 | rooktour draw";

/// The terms that the descriptions of the engines and switches use.
const TERMS: &str = "\
The engines and switches are described in these terms:
  subtour         A cycle that misses some open squares
  cycle cover     Disjoint cycles that together visit every open square (a 2-factor)
  2-opt swap      In a 2x2 group of squares, replacing two parallel edges by the other two
  lemma           A clause that is added to the SAT formula, and that every route satisfies
  exit            An edge that leads out of a region, which is any set of open squares
  dead end        A square with fewer than two edges that are not ruled out
  face            A face of the plane graph whose vertices are the open squares
  height          A number for each face; the heights describe a cycle cover, as for domino tilings

The output names the reason why a board has no route. Three techniques give reasons that are not named after them: \
`grinberg` gives face-parity, `equations` gives \
parity-equations, and `parity` gives colour-count.
";

/// The clap definition of the whole command line, including the flags of every command. Its help lists the commands by
/// their [`GROUPS`].
pub fn command() -> clap::Command {
    let switches = switches();
    let command = super::Command::command().mut_subcommands(|sub| with_footers(sub, &switches));
    let mut listing = String::new();
    for (job, names) in GROUPS {
        listing += &format!("{job}:\n");
        for sub in command.get_subcommands().filter(|sub| names.contains(&sub.get_name())) {
            listing += &format!("  {:<12} {}\n", sub.get_name(), sub.get_about().unwrap_or_default());
        }
    }
    let template = format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listing}\n{{options}}{{after-help}}");
    command.help_template(template).after_help(AFTER_HELP)
}

/// Adds a note to the help of the command `sub`, just above the example:
///
/// - In `-h`, the note names the flags that only `--help` describes.
/// - In `--help`, the note lists each engine's techniques. Only a command that takes an engine has this note.
///
/// `sub` is built first, because clap does not define a command's flags until the command is built.
fn with_footers(mut sub: clap::Command, switches: &str) -> clap::Command {
    sub.build();
    let example = sub.get_after_help().unwrap_or_default().to_string();
    let hidden = sub.get_arguments().filter(|arg| arg.is_hide_short_help_set() && !arg.is_hide_set());
    let hidden: Vec<_> = hidden.filter_map(|arg| Some(format!("--{}", arg.get_long()?))).collect();
    let more = if hidden.is_empty() { String::new() } else { format!("`--help` also has {}.\n\n", hidden.join(", ")) };
    let has_engine = sub.get_arguments().any(|arg| arg.get_value_names().is_some_and(|names| names == ["ENGINE"]));
    sub.after_help(more + &example).after_long_help(if has_engine { format!("{switches}\n{example}") } else { example })
}

/// The help text on *switches*, which turn an engine's techniques on or off. The text has a section for each engine.
/// Engines can share switches. If all of an engine's switches are described in earlier sections, the engine's own
/// section only names them.
fn switches() -> String {
    let mut text = format!(
        "{TERMS}\nTo turn a technique on or off, add the switch :NAME or :no-NAME to the engine's name, as in \
         sat-plain:cuts or sat:no-merge:no-faces.\n",
    );
    let mut listed: Vec<Technique> = Vec::new();
    for engine in Engine::ALL {
        let is_on = |technique| Config::from(engine).uses(technique);
        let usual = if engine.techniques().all(is_on) { "on" } else { "off" };
        text += &format!("\nSwitches of {}, all {usual} by default:\n", engine.name());
        if engine.techniques().all(|technique| listed.contains(&technique)) {
            text += &format!("  {}\n", engine.switches().collect::<Vec<_>>().join(", "));
            continue;
        }
        text.extend(engine.techniques().map(|technique| format!("  {:<15} {}\n", technique.name(), technique.about())));
        listed.extend(engine.techniques());
    }
    text
}

pub fn completions(shell: clap_complete::Shell, console: &Console) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "rooktour", &mut script);
    console.print(|out| out.write_all(&script))?;
    Ok(Status::Answered)
}

/// Prints one man page, with a section for each command.
pub fn man(console: &Console) -> Result<Status> {
    let mut command = command().disable_help_subcommand(true);
    command.build();
    // The date is left empty. In roff an empty argument must be quoted, or the later arguments would shift left.
    let page = Man::new(command.clone()).date("\"\"");
    console.print(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        let mut sections = Roff::new();
        let mut section = |title: &str, text: &str| {
            sections.control("SH", [title]).control("nf", []).text([roman(text)]).control("fi", []);
        };
        section("DESCRIPTION", &command.clone().term_width(72).render_long_help().to_string());
        for sub in command.get_subcommands() {
            section(&sub.get_name().to_uppercase(), &sub.clone().term_width(72).render_long_help().to_string());
        }
        sections.to_writer(out)
    })?;
    Ok(Status::Answered)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_defined_only_on_demand_but_the_help_has_them_all() {
        let (deferred, built) = (super::super::Command::command(), command());
        assert!(deferred.get_subcommands().all(|sub| sub.get_arguments().next().is_none()));
        assert!(built.get_subcommands().all(|sub| sub.get_arguments().next().is_some() && sub.get_about().is_some()));
    }

    #[test]
    fn every_short_help_fits_a_screen_and_names_the_flags_that_it_hides() {
        let mut whole = command();
        whole.build();
        for command in whole.get_subcommands().filter(|sub| sub.get_name() != "help").chain([&whole]) {
            let help = command.clone().term_width(80).render_help().to_string();
            assert!(help.lines().count() <= 40 && help.lines().all(|line| line.chars().count() <= 80), "{help}");
            let mut flags = command.get_arguments().filter(|arg| !arg.is_hide_set()).filter_map(clap::Arg::get_long);
            assert!(flags.all(|flag| help.contains(&format!("--{flag}"))), "{help}");
        }
    }

    #[test]
    fn the_flags_of_the_question_and_those_for_reading_come_last() {
        for sub in command().get_subcommands().filter(|sub| sub.get_arguments().any(|arg| arg.get_id() == "legend")) {
            let help = sub.clone().render_long_help().to_string();
            let flags = help.lines().filter(|line| line.starts_with("      --") || line.starts_with("  -"));
            let mut flags: Vec<_> = flags.filter_map(|line| line.split_whitespace().next()).collect();
            let reading = ["--from", "--legend", "--encoding", "--cell", "--threshold", "--invert"];
            assert_eq!(flags.split_off(flags.len() - reading.len()), reading, "{help}");
            assert!(help.contains("\nReading boards:\n      --from"), "{help}");
            // `maze` has its own flags for the start and the exits, so it has no section on tours.
            if sub.get_name() != "maze" {
                flags.retain(|&flag| flag != "--keep-lines");
                assert!(flags.ends_with(&["--start", "--tour", "--end", "--any-start"]), "{help}");
                assert!(help.contains("\nStart, tours and given lines:\n      --start"), "{help}");
            }
        }
    }

    #[test]
    fn every_command_is_in_one_group_and_has_an_example_that_parses() {
        command().debug_assert();
        for sub in command().get_subcommands() {
            assert_eq!(GROUPS.iter().filter(|(_, names)| names.contains(&sub.get_name())).count(), 1);
            let help = sub.get_after_help().unwrap().to_string();
            let example = help.split("Example: ").nth(1).unwrap().split(" > ").next().unwrap();
            let matches = command().try_get_matches_from(example.split(' ')).unwrap();
            assert_eq!(matches.subcommand_name(), Some(sub.get_name()));
        }
    }
}
