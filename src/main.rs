//! The `rooktour` command. Its code is in the library's `cli` module.

fn main() -> std::process::ExitCode {
    rooktour::main()
}
