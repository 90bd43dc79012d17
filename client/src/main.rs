//! The `korok` program.

// A double click must not open a console as well. Output that is redirected still works.
#![cfg_attr(all(windows, not(debug_assertions)), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    korok::main()
}
