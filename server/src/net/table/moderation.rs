//! The console's `kick`, `ban` and `unban`.
//!
//! A player can call themselves `#1`, or anything else that an operator might type. So a word that
//! could mean two people is refused, and each command has a form that takes no name.
//! Each returns its reply, as an error if it did nothing.

use korok_shared::protocol::{DisconnectReason, PlayerId, PlayerName};

use super::Table;
use crate::{address::is_public, store::Ban};

/// How many names of those who have joined are remembered.
const MAX_RECENT_NAMES: usize = 1024;

/// Whom a command is about.
#[derive(Debug, PartialEq)]
pub(crate) enum Target {
    /// A name, or a `#number`.
    Word(PlayerName),
    Number(u32),
}

impl Table {
    /// Remembers a name, so that it is not taken for a number just after its owner has gone.
    pub(super) fn note_name(&mut self, id: PlayerId, name: &PlayerName) {
        if self.recent_names.len() == MAX_RECENT_NAMES {
            self.recent_names.pop_front();
        }
        self.recent_names.push_back((id, name.clone()));
    }

    pub(super) fn kick(&mut self, target: &Target) -> Result<String, String> {
        let (id, name) = self.find(target, "kick")?;
        self.arena.game.kick(id);
        Ok(format!("Kicked {name}."))
    }

    /// A private address may be a proxy's, which everyone shares, so only a public one is banned.
    pub(super) fn ban(&mut self, target: &Target) -> Result<String, String> {
        let (id, name) = self.find(target, "ban")?;
        let seat = self.unseat(id, DisconnectReason::Banned);
        let seat = seat.ok_or_else(|| format!("{name} is a bot; kick it instead."))?;
        self.arena.game.leave(id);
        let address = Some(seat.address).filter(|address| is_public(*address));
        let player = seat.token.public_id();
        self.admission.bans.push(Ban {
            player,
            name: name.to_string(),
            address,
        });
        self.store_bans();
        Ok(match address {
            Some(address) => format!("Banned {name}, and {address}."),
            None => format!("Banned {name}."),
        })
    }

    pub(super) fn unban(&mut self, name: &PlayerName) -> Result<String, String> {
        let bans = &self.admission.bans;
        let matches: Vec<_> = bans
            .iter()
            .filter(|ban| PlayerName::from(ban.name.clone()).looks_like(name))
            .collect();
        match matches[..] {
            [] if bans.is_empty() => Err("No one is banned.".into()),
            [] => {
                let names: Vec<_> = bans.iter().map(|ban| &ban.name[..]).collect();
                Err(format!("Banned: {}.", names.join(", ")))
            }
            [ban] => self.unban_key(&ban.player.clone()),
            _ => {
                let mut reply = "Several bans have that name. Oldest first, they are:".to_owned();
                for ban in matches {
                    let address = ban.address.map_or("no address".into(), |ip| ip.to_string());
                    reply += &format!("\n  ({address})  unban-key {}", ban.player);
                }
                Err(reply)
            }
        }
    }

    pub(super) fn unban_key(&mut self, key: &str) -> Result<String, String> {
        let bans = &mut self.admission.bans;
        let index = bans
            .iter()
            .position(|ban| ban.player == key)
            .ok_or("No ban has that key.")?;
        let ban = bans.remove(index);
        self.store_bans();
        Ok(format!("Unbanned {}.", ban.name))
    }

    fn find(&self, target: &Target, verb: &str) -> Result<(PlayerId, PlayerName), String> {
        let players = &self.arena.game.scoreboard().players;
        let present = |id: PlayerId| Some((id, players.get(&id)?.name.clone()));
        let word = match target {
            Target::Word(word) => word,
            Target::Number(number) => {
                let missing = || format!("No one here has the number {number}; see players.");
                return present(PlayerId(*number)).ok_or_else(missing);
            }
        };
        let number = word
            .to_string()
            .strip_prefix('#')
            .and_then(|digits| digits.parse().ok());
        let by_number = number.map(PlayerId).and_then(present);
        let by_name = players
            .iter()
            .find(|(_, player)| player.name.looks_like(word));
        let by_name = by_name.map(|(id, _)| *id);
        let Some((id, name)) = by_number else {
            let missing = || format!("No one here is called '{word}'; see players.");
            return by_name.and_then(present).ok_or_else(missing);
        };

        let formerly = self
            .recent_names
            .iter()
            .rfind(|(_, recent)| recent.looks_like(word));
        match by_name.or(formerly.map(|(id, _)| *id)) {
            Some(other) if other != id => Err(format!(
                "'{word}' is both the number of {name} and the name of number {1}; type \
                 {verb}-number {0} or {verb}-number {1}.",
                id.0, other.0
            )),
            _ => Ok((id, name)),
        }
    }

    fn store_bans(&self) {
        if let Some(store) = &self.store {
            store.set_bans(self.admission.bans.clone());
        }
    }
}
