//! The `korok` program.

fn main() -> std::process::ExitCode {
    korok::main()
}
