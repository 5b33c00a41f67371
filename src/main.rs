//! The `rooktour` command. All of it is in `cli`.

fn main() -> std::process::ExitCode {
    rooktour::main()
}
