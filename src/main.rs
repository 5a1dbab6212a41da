//! The `tickloom` program.

fn main() -> std::process::ExitCode {
    tickloom::cli::main()
}
