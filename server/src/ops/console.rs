//! Commands typed at the server, one on each line.

use std::{
    io::{self, BufRead, Read},
    thread,
};

use korok_shared::protocol::excerpt;
use tokio::sync::mpsc;

use crate::{
    net::{Handle, Order, Target},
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

#[derive(Debug, PartialEq)]
enum Line {
    Order(Order),
    Reply(String),
    Stop,
}

/// Returns only when it is told to stop: a server whose input is closed just has no console.
pub(super) async fn attend(game: &Handle) {
    let (lines, mut typed) = mpsc::channel(1);
    thread::spawn(move || read(&lines));
    while let Some(line) = typed.recv().await {
        match parse(&line) {
            Line::Order(order) => print_queued(game.order(order).await),
            Line::Reply(reply) => print_queued(reply),
            Line::Stop => return,
        }
    }
    std::future::pending().await
}

fn read(lines: &mpsc::Sender<String>) -> Option<()> {
    // Reading a terminal from the background would suspend the whole process. Now it only fails.
    #[cfg(unix)]
    nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTIN)
        .thread_block()
        .ok();
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        input
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .ok()
            .filter(|&it| it > 0)?;
        if !bytes.ends_with(b"\n") && bytes.len() as u64 == MAX_LINE_BYTES {
            let skipped = input
                .by_ref()
                .take(MAX_SKIPPED_BYTES)
                .skip_until(b'\n')
                .ok()?;
            if skipped as u64 == MAX_SKIPPED_BYTES {
                tracing::warn!("standard input is not lines of text, so there is no console");
                return None;
            }
        }
        let line = String::from_utf8_lossy(&bytes).trim().to_owned();
        if !line.is_empty() {
            lines.blocking_send(line).ok()?;
        }
    }
}

fn parse(line: &str) -> Line {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (verb, rest) = (
        excerpt(verb.trim_start_matches('/')).to_lowercase(),
        rest.trim().to_owned(),
    );
    let number = rest
        .trim_start_matches('#')
        .parse()
        .ok()
        .map(Target::Number);
    Line::Order(match (&verb[..], rest.is_empty()) {
        ("players", _) => Order::Players,
        ("say", false) => Order::Say(rest.into()),
        ("kick", false) => Order::Kick(Target::Word(rest.into())),
        ("ban", false) => Order::Ban(Target::Word(rest.into())),
        ("unban", _) => Order::Unban(rest.into()),
        ("kick-number", _) if let Some(target) = number => Order::Kick(target),
        ("ban-number", _) if let Some(target) = number => Order::Ban(target),
        ("unban-key", _) => Order::UnbanKey(rest),
        ("kick-number" | "ban-number", _) => {
            return Line::Reply(format!("Put a number after {verb}."));
        }
        ("start", _) => Order::Start,
        ("seed", is_asking) => Order::Seed((!is_asking).then(|| rest.into())),
        ("stop", _) => return Line::Stop,
        ("help" | "?", _) => return Line::Reply(HELP.into()),
        ("say", true) => return Line::Reply("Say what? Put the words after it.".into()),
        ("kick" | "ban", true) => {
            return Line::Reply(format!("Whom? Put a name or #number after {verb}."));
        }
        _ => {
            return Line::Reply(format!(
                "There is no command '{verb}'; type help for the list."
            ));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_read_in_any_case_and_the_rest_of_its_line_is_one_argument() {
        assert_eq!(
            parse("/KICK  Ada Lovelace"),
            Line::Order(Order::Kick(Target::Word("Ada Lovelace".parse().unwrap())))
        );
        assert_eq!(
            parse("seed -7"),
            Line::Order(Order::Seed("-7".parse().ok()))
        );
        assert!(matches!(parse("stpo\u{1b}[2J"), Line::Reply(it) if it.contains("'stpo[2j'")));
    }
}
