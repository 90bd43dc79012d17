//! The desktop shell: the command line, the commands that have no window, and the sound device.

mod bench;
mod bots;
mod cli;
mod climate;
mod fatal_error;
mod play;
mod shot;
mod sound;

pub(crate) fn main() -> std::process::ExitCode {
    fatal_error::run_and_report(cli::run)
}
