//! The dedicated server, as the person who runs one meets it.

mod backpressure;
mod console;
mod dependencies;
mod disk_faults;
mod fleet;
mod memory;
mod monitoring;
mod options;
mod storage;

use std::process::{Command, Stdio};

use korok::net::ConnectOptions;
use korok_shared::{
    connection::TransportError,
    protocol::{self, Event, Invite, RaceOutcome, RacePhase},
};
use korok_tests::{TestClient, bot_script, idle_script};
use tempfile::TempDir;

use crate::support::{LoggedProcess, new_player, poll_for, program, try_join};

/// The `korok-server` program, running with its console on a pipe.
struct DedicatedServer {
    process: LoggedProcess,
    invite: Invite,
}

/// A finished race, as one of its players saw it.
struct PlayedRace {
    outcome: RaceOutcome,
    events: Vec<Event>,
}

impl DedicatedServer {
    fn start(options: &str, home: &TempDir) -> Self {
        let command_line = format!("korok-server --bind 127.0.0.1:0 {options}");
        Self::from_command(program(&command_line, home.path()))
    }

    fn from_command(mut command: Command) -> Self {
        command.stdin(Stdio::piped());
        let process = LoggedProcess::start(command);
        let invite = process.wait_for_line("korok://").parse().unwrap();
        Self { process, invite }
    }

    /// Types a command at the console, and waits for a line that contains `expected`.
    fn console(&mut self, command: &str, expected: &str) -> String {
        self.process.type_line(command);
        self.process.wait_for_line(expected)
    }

    /// Tries to join as the given player, who stands still.
    fn try_join(&self, options: &ConnectOptions) -> Result<TestClient, TransportError> {
        try_join(&self.invite, options.clone(), idle_script())
    }

    /// Joins as a new player, who stands still.
    fn join_idle(&self, name: &str) -> TestClient {
        self.try_join(&new_player(name)).unwrap()
    }

    /// Has five bots race, and returns as soon as the result is announced.
    fn play_race(&self) -> PlayedRace {
        let clients: Vec<_> = (0..5)
            .map(|seed| try_join(&self.invite, new_player("O'Hara"), bot_script(seed)).unwrap())
            .collect();
        let mut events = clients[0].take_events();
        for client in &clients {
            client.send_command(protocol::Command::Ready);
        }
        let outcome = poll_for("the result", || {
            events.extend(clients[0].take_events());
            match events
                .iter()
                .rfind(|event| matches!(event, Event::Phase(_)))
            {
                Some(Event::Phase(RacePhase::Results(outcome))) => Some(outcome.clone()),
                _ => None,
            }
        });
        PlayedRace { outcome, events }
    }
}
