//! What the network costs: `cargo bench --workspace --bench net`.
//!
//! Bandwidth is counted on simulated links. CPU and memory are of a server in a process of its own,
//! with real clients on loopback. An argument of `bandwidth` or `load` runs that half alone.

#![allow(
    clippy::unwrap_used,
    reason = "a benchmark that cannot run should stop"
)]

mod bandwidth;
mod child;
mod load;
mod yardstick;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|it| it != "--bench")
        .collect();
    let holds = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve-korok"] => load::serve(),
        ["serve-renet", players, bytes] => {
            yardstick::serve(players.parse().unwrap(), bytes.parse().unwrap())
        }
        ["bandwidth"] => bandwidth::report(),
        ["load"] => load::report(&load::CURVE),
        ["load", players] => load::report(&[players.parse().unwrap()]),
        _ => bandwidth::report() & load::report(&load::CURVE),
    };
    if holds {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Prints a figure beside the most that it may be, and returns whether it holds.
fn check(what: &str, figure: f64, most: f64) -> bool {
    let verdict = if figure <= most { "" } else { "  MISSED" };
    println!("  {what:<46} {figure:>7.2}  (at most {most}){verdict}");
    figure <= most
}
