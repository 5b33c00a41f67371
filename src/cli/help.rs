//! The help, the shell completions and the man page, all made from the clap definitions.

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::console::Console;
use super::{Command, Status};

const GROUPS: [(&str, &[&str]); 5] = [
    ("Solve", &["solve", "count", "check", "maze"]),
    ("Understand an unsolvable board", &["explain", "prove", "verify", "cnf"]),
    ("Study hard boards", &["compare", "hunt", "shrink"]),
    ("Make and show boards", &["generate", "convert", "draw"]),
    ("Set up", &["completions", "man"]),
];

const AFTER_HELP: &str = "\
Exit status: 0 answered, 1 something is wrong, 2 bad input or usage, 3 undecided, 130 interrupted.
`rooktour COMMAND --help` gives the flags and an example.

Example: rooktour generate planted --size 12x30 | rooktour draw";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour completions bash > ~/.local/share/bash-completion/completions/rooktour")]
pub struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour man > ~/.local/share/man/man1/rooktour.1")]
pub struct ManArgs {}

/// The command line, with its commands listed by job.
pub fn command() -> clap::Command {
    let command = Command::command();
    let mut listing = String::new();
    for (job, names) in GROUPS {
        listing += &format!("{job}:\n");
        for sub in names.iter().filter_map(|name| command.find_subcommand(name)) {
            listing += &format!("  {:<12} {}\n", sub.get_name(), sub.get_about().unwrap_or_default());
        }
        listing += "\n";
    }
    let template = format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listing}Options:\n{{options}}{{after-help}}");
    command.help_template(template).after_help(AFTER_HELP)
}

pub fn completions(args: &CompletionsArgs, console: &Console) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command(), "rooktour", &mut script);
    console.print(|out| out.write_all(&script))?;
    Ok(Status::Answered)
}

/// One page, with a section for each command.
pub fn man(_: &ManArgs, console: &Console) -> Result<Status> {
    let mut command = command().disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    console.print(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        let mut sections = Roff::new();
        let mut section = |title: &str, text: &str| {
            sections.control("SH", [title]).control("nf", []).text([roman(text)]).control("fi", []);
        };
        section("DESCRIPTION", &command.clone().term_width(72).render_help().to_string());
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
    fn every_command_is_in_one_group_and_has_an_example_that_parses() {
        command().debug_assert();
        let grouped: Vec<&str> = GROUPS.iter().flat_map(|(_, names)| *names).copied().collect();
        assert_eq!(grouped.len(), command().get_subcommands().count());
        for sub in command().get_subcommands() {
            assert!(grouped.contains(&sub.get_name()));
            let help = sub.get_after_help().unwrap().to_string();
            let example = help.split("Example: ").nth(1).unwrap().split(" > ").next().unwrap();
            let matches = command().try_get_matches_from(example.split(' ')).unwrap();
            assert_eq!(matches.subcommand_name(), Some(sub.get_name()));
        }
    }
}
