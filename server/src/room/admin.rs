//! The commands that a server's operator can give a room, and the replies to them.

use korok_shared::{
    protocol::{ChatMessage, PlayerId, PlayerName, PlayerRole},
    world::Seed,
};

use super::Room;
use crate::game::GameInput;

/// A command from whoever runs the server.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum AdminCommand {
    /// Lists who is here.
    ListPlayers,
    /// Says something to everyone.
    Say(ChatMessage),
    /// Removes a player for two minutes, or a bot for good.
    Kick(PlayerSelector),
    /// Removes a player for good.
    Ban(PlayerSelector),
    /// Lifts the ban with this name. With an empty name, it lists the bans.
    Unban(PlayerName),
    /// Lifts the ban with this key.
    UnbanKey(String),
    /// Starts a race now.
    StartRace,
    /// Tells the seed.
    ShowSeed,
    /// Changes the world: now, or for the next race if one is under way.
    SetSeed(Seed),
}

/// How an [`AdminCommand`] names a player.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum PlayerSelector {
    /// A name, or `#` and a number.
    NameOrNumber(PlayerName),
    /// The number of a [`PlayerId`].
    Number(u32),
}

impl Room {
    /// Carries a command out, and returns the reply to show the operator.
    pub fn run_admin_command(&mut self, command: AdminCommand) -> String {
        let is_race_on = self.game.scoreboard().phase.is_race();
        let reply = match command {
            AdminCommand::ListPlayers => Ok(self.list_players()),
            AdminCommand::Say(message) => {
                self.apply(GameInput::Say(message));
                Ok("Said.".into())
            }
            AdminCommand::Kick(selector) => self.kick(&selector),
            AdminCommand::Ban(selector) => self.ban(&selector),
            AdminCommand::Unban(name) => self.unban(&name),
            AdminCommand::UnbanKey(key) => self.unban_key(&key),
            AdminCommand::StartRace if is_race_on => Err("A race is under way.".into()),
            AdminCommand::StartRace if self.slots.is_empty() && !self.runs_unattended => {
                Err("No one is here to race.".into())
            }
            AdminCommand::StartRace => {
                self.apply(GameInput::StartRace);
                Ok("Starting.".into())
            }
            AdminCommand::ShowSeed => Ok(format!("The seed is {}.", self.game.world().seed())),
            AdminCommand::SetSeed(seed) => {
                self.apply(GameInput::ChangeWorld(seed.clone()));
                if is_race_on {
                    Ok(format!("The seed of the next race is {seed}."))
                } else {
                    Ok(format!("The seed is now {seed}."))
                }
            }
        };
        reply.unwrap_or_else(|refusal| refusal)
    }

    fn list_players(&self) -> String {
        let scoreboard = self.game.scoreboard();
        let mut reply = format!(
            "{} here, in the {}.",
            scoreboard.players.len(),
            scoreboard.phase.as_str()
        );
        for (id, player) in scoreboard.standings() {
            let number = format!("#{}", id.0);
            let connection = self.describe_connection(id, player.role);
            reply += &format!(
                "\n{number:>6}  {:<16}  {:>2}  {connection}",
                player.name, player.score
            );
        }
        reply
    }

    fn describe_connection(&self, id: PlayerId, role: PlayerRole) -> String {
        if let Some(slot) = self.slots.get(&id)
            && let Some(client) = &slot.client
        {
            let report = client.route();
            let from = slot
                .origin
                .ip()
                .map_or(report.route.as_str().into(), |ip| ip.to_string());
            format!("{from}, {} ms", report.round_trip_ms)
        } else if role == PlayerRole::Rival {
            "bot".into()
        } else {
            "away".into()
        }
    }
}
