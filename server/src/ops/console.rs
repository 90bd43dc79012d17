//! The operator's console, which reads one command from each line of standard input.

use std::{
    io::{self, BufRead, Read},
    thread,
};

use korok_shared::protocol::excerpt;
use tokio::sync::mpsc;

use crate::{
    net::RoomHandle,
    room::{AdminCommand, PlayerSelector},
    terminal::print_queued,
};

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: u64 = 4096;
/// Input that goes on for this long without a line end is not read any further.
const MAX_SKIPPED_BYTES: u64 = 1 << 20;
const HELP: &str = "players      who is here\n\
                    say WORDS    tell everyone\n\
                    kick WHO     by name or #number, for two minutes\n\
                    ban WHO      for good\n\
                    unban NAME   with no name, list the bans\n\
                    start        begin a race now\n\
                    seed SEED    change the world; with none, tell it\n\
                    stop         tell the players, and exit\n\
                    Where a name could mean two people: kick-number, ban-number, unban-key";

/// What a typed line asks for.
#[derive(Debug, PartialEq)]
enum ConsoleAction {
    Run(AdminCommand),
    Print(String),
    Stop,
}

/// Returns only when it is told to stop. A server whose input is closed just has no console.
pub(super) async fn run(room: &RoomHandle) {
    let (sender, mut lines) = mpsc::channel(1);
    thread::spawn(move || read_lines(&sender));
    while let Some(line) = lines.recv().await {
        match parse(&line) {
            ConsoleAction::Run(command) => print_queued(room.run_admin_command(command).await),
            ConsoleAction::Print(reply) => print_queued(reply),
            ConsoleAction::Stop => return,
        }
    }
    std::future::pending::<()>().await;
}

fn read_lines(lines: &mpsc::Sender<String>) {
    // Reading a terminal from the background would suspend the process. With the signal blocked,
    // the read fails instead.
    #[cfg(unix)]
    nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTIN)
        .thread_block()
        .ok();
    let mut input = io::stdin().lock();
    while let Ok(Some(line)) = read_line(&mut input) {
        if !line.is_empty() && lines.blocking_send(line).is_err() {
            return;
        }
    }
}

/// Reads one line, trimmed. Returns `None` when there will be no more.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        let skipped = input.take(MAX_SKIPPED_BYTES).skip_until(b'\n')?;
        if skipped as u64 == MAX_SKIPPED_BYTES {
            tracing::warn!("standard input is not lines of text, so there is no console");
            return Ok(None);
        }
    }
    Ok(Some(String::from_utf8_lossy(&bytes).trim().to_owned()))
}

fn parse(line: &str) -> ConsoleAction {
    use ConsoleAction::{Print, Run, Stop};

    let (verb, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let verb = excerpt(verb.trim_start_matches('/')).to_lowercase();
    let argument = argument.trim().to_owned();
    let number = argument.trim_start_matches('#').parse().ok();
    match verb.as_str() {
        "players" => Run(AdminCommand::ListPlayers),
        "say" if argument.is_empty() => Print("Say what? Put the words after it.".into()),
        "say" => Run(AdminCommand::Say(argument.into())),
        "kick" | "ban" if argument.is_empty() => {
            Print(format!("Whom? Put a name or #number after {verb}."))
        }
        "kick" => Run(AdminCommand::Kick(PlayerSelector::NameOrNumber(
            argument.into(),
        ))),
        "ban" => Run(AdminCommand::Ban(PlayerSelector::NameOrNumber(
            argument.into(),
        ))),
        "kick-number" if let Some(number) = number => {
            Run(AdminCommand::Kick(PlayerSelector::Number(number)))
        }
        "ban-number" if let Some(number) = number => {
            Run(AdminCommand::Ban(PlayerSelector::Number(number)))
        }
        "kick-number" | "ban-number" => Print(format!("Put a number after {verb}.")),
        "unban" => Run(AdminCommand::Unban(argument.into())),
        "unban-key" => Run(AdminCommand::UnbanKey(argument)),
        "start" => Run(AdminCommand::StartRace),
        "seed" if argument.is_empty() => Run(AdminCommand::ShowSeed),
        "seed" => Run(AdminCommand::SetSeed(argument.into())),
        "stop" => Stop,
        "help" | "?" => Print(HELP.into()),
        _ => Print(format!(
            "There is no command '{verb}'; type help for the list."
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_read_in_any_case_and_the_rest_of_its_line_is_one_argument() {
        let ada = PlayerSelector::NameOrNumber("Ada Lovelace".parse().unwrap());
        assert_eq!(
            parse("/KICK  Ada Lovelace"),
            ConsoleAction::Run(AdminCommand::Kick(ada))
        );

        let seed = "-7".parse().unwrap();
        assert_eq!(
            parse("seed -7"),
            ConsoleAction::Run(AdminCommand::SetSeed(seed))
        );

        let unknown = parse("stpo\u{1b}[2J");
        assert!(matches!(unknown, ConsoleAction::Print(reply) if reply.contains("'stpo[2j'")));
    }
}
