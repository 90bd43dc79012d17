//! What whoever runs the server can tell it to do.

use std::net::IpAddr;

use korok_shared::{
    protocol::{Chat, Farewell, Name, PlayerId, Role},
    world::Seed,
};

use super::Table;
use crate::{reach::is_public, store::Ban};

/// A player is given by name, or by the `#number` that `Players` lists.
#[derive(Debug, PartialEq)]
pub(crate) enum Order {
    Players,
    Say(Chat),
    Kick(Name),
    Ban(Name),
    /// With no name, it lists the bans.
    Unban(Name),
    Start,
    /// With none, it tells the present one.
    Seed(Option<Seed>),
}

impl Table {
    pub(super) fn obey(&mut self, order: Order) -> String {
        let is_racing = self.arena.game.board().phase.is_race();
        match order {
            Order::Players => self.list_players(),
            Order::Say(words) => {
                self.arena.game.say(words);
                "Said.".into()
            }
            Order::Kick(who) | Order::Ban(who) if self.find(&who).is_none() => {
                format!("No one here is called '{who}'; see players.")
            }
            Order::Kick(who) => {
                self.find(&who).inspect(|id| self.arena.game.kick(*id));
                format!("Kicked {who}.")
            }
            Order::Ban(who) => {
                self.ban(&who).unwrap_or(format!("{who} is a bot; kick it instead."))
            }
            Order::Unban(who) => self.unban(&who),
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
                    if is_racing { "of the next race is" } else { "is now" }
                )
            }
        }
    }

    fn find(&self, who: &Name) -> Option<PlayerId> {
        let players = &self.arena.game.board().players;
        let numbered =
            who.to_string().strip_prefix('#').and_then(|it| it.parse().ok()).map(PlayerId);
        let named =
            || players.iter().find(|(_, player)| player.name.is_like(who)).map(|(id, _)| *id);
        numbered.filter(|id| players.contains_key(id)).or_else(named)
    }

    fn list_players(&self) -> String {
        let board = self.arena.game.board();
        let lines = board.standings().into_iter().map(|(id, player)| {
            let seat = self.seats.get(&id);
            let link = match seat.and_then(|seat| Some((seat.address, seat.line.as_ref()?))) {
                Some((address, line)) => {
                    format!("{address}, {} ms", line.connection.rtt().as_millis())
                }
                None if player.role == Role::Rival => "bot".into(),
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
            board.players.len(),
            board.phase.word(),
            lines.collect::<String>()
        )
    }

    /// A private address may be a proxy's, which everyone shares, so only a public one is banned.
    fn ban(&mut self, who: &Name) -> Option<String> {
        let id = self.find(who)?;
        let name = self.arena.game.board().players.get(&id)?.name.to_string();
        let seat = self.unseat(id, Farewell::Banned)?;
        self.arena.game.leave(id);
        let address = Some(seat.address).filter(|address| is_public(*address));
        let said = address
            .map_or(format!("Banned {name}."), |it: IpAddr| format!("Banned {name}, and {it}."));
        self.admission.bans.push(Ban { player: seat.token.public_id(), name, address });
        self.store_bans();
        Some(said)
    }

    fn unban(&mut self, who: &Name) -> String {
        let bans = &mut self.admission.bans;
        if bans.extract_if(.., |ban| Name::from(ban.name.clone()).is_like(who)).count() == 0 {
            let names: Vec<_> = bans.iter().map(|ban| &ban.name[..]).collect();
            return if names.is_empty() {
                "No one is banned.".into()
            } else {
                format!("Banned: {}.", names.join(", "))
            };
        }
        self.store_bans();
        format!("Unbanned {who}.")
    }

    fn store_bans(&self) {
        if let Some(store) = &self.store {
            store.set_bans(self.admission.bans.clone());
        }
    }
}
