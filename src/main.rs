//! The `circlet` command.

fn main() -> std::process::ExitCode {
    circlet::cli::main()
}
