//! Benchmarks of what the network costs: `cargo bench --workspace --bench net`.
//!
//! Bandwidth is counted on simulated links. CPU and memory are measured on a server in a process of
//! its own, with real clients on loopback. The argument `bandwidth`, `load`, `crowd` or `room` runs
//! only that part.

#![allow(
    clippy::unwrap_used,
    reason = "a benchmark that cannot run should stop"
)]

mod bandwidth;
mod crowd;
mod light_client;
mod load;
mod renet_baseline;
mod server_process;
mod targets;

use std::{env, process::ExitCode};

use crate::targets::TargetChecker;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments
        .iter()
        .map(String::as_str)
        .filter(|argument| *argument != "--bench")
        .collect();

    let mut targets = TargetChecker::default();
    match arguments[..] {
        // The load benchmark runs this program again, with one of these two, to be its server.
        ["serve-korok"] => load::serve(),
        ["serve-renet", players, message_bytes] => {
            renet_baseline::serve(players.parse().unwrap(), message_bytes.parse().unwrap());
        }
        ["bandwidth"] => bandwidth::report(&mut targets),
        ["crowd"] => crowd::report_server(&mut targets),
        ["room"] => crowd::report_room(),
        ["load"] => load::report(&load::PLAYER_COUNTS, &mut targets),
        ["load", players] => load::report(&[players.parse().unwrap()], &mut targets),
        _ => {
            bandwidth::report(&mut targets);
            load::report(&load::PLAYER_COUNTS, &mut targets);
            crowd::report_server(&mut targets);
            crowd::report_room();
        }
    }
    targets.exit_code()
}
