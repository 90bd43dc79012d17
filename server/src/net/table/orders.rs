//! What whoever runs the server can tell it to do.

use std::convert::identity;

use korok_shared::{
    protocol::{ChatMessage, PlayerName, PlayerRole},
    world::Seed,
};

use super::{Table, Target};

#[derive(Debug, PartialEq)]
pub(crate) enum Order {
    Players,
    Say(ChatMessage),
    Kick(Target),
    Ban(Target),
    /// With no name, it lists the bans.
    Unban(PlayerName),
    UnbanKey(String),
    Start,
    /// With none, it tells the present one.
    Seed(Option<Seed>),
}

impl Table {
    pub(super) fn obey(&mut self, order: Order) -> String {
        let is_racing = self.arena.game.scoreboard().phase.is_race();
        match order {
            Order::Players => self.list_players(),
            Order::Say(words) => {
                self.arena.game.say(words);
                "Said.".into()
            }
            Order::Kick(target) => self.kick(&target).unwrap_or_else(identity),
            Order::Ban(target) => self.ban(&target).unwrap_or_else(identity),
            Order::Unban(name) => self.unban(&name).unwrap_or_else(identity),
            Order::UnbanKey(key) => self.unban_key(&key).unwrap_or_else(identity),
            Order::Start if is_racing => "A race is under way.".into(),
            Order::Start if self.seats.is_empty() => "No one is here to race.".into(),
            Order::Start => {
                self.arena.game.begin_race();
                "Starting.".into()
            }
            Order::Seed(None) => format!("The seed is {}.", self.seed()),
            Order::Seed(Some(seed)) => {
                self.arena.game.travel_to(&seed);
                (!is_racing).then(|| self.arena.game.gather_in_lobby());
                format!(
                    "The seed {} {seed}.",
                    if is_racing {
                        "of the next race is"
                    } else {
                        "is now"
                    }
                )
            }
        }
    }

    fn list_players(&self) -> String {
        let scoreboard = self.arena.game.scoreboard();
        let lines = scoreboard.standings().into_iter().map(|(id, player)| {
            let seat = self.seats.get(&id);
            let link = match seat.and_then(|seat| Some((seat.address, seat.line.as_ref()?))) {
                Some((address, line)) => {
                    format!("{address}, {} ms", line.connection.rtt().as_millis())
                }
                None if player.role == PlayerRole::Rival => "bot".into(),
                None => "away".into(),
            };
            format!(
                "\n{:>6}  {:<16}  {:>2}  {link}",
                format!("#{}", id.0),
                player.name,
                player.score
            )
        });
        format!(
            "{} here, in the {}.{}",
            scoreboard.players.len(),
            scoreboard.phase.as_str(),
            lines.collect::<String>()
        )
    }
}
