//! The operator's `kick`, `ban` and `unban`.
//!
//! A player can call themselves `#1`, or anything else that an operator might type. So a word that
//! could mean two people is refused, and each command has a form that takes no name.

use korok_shared::protocol::{DisconnectReason, PlayerId, PlayerName};

use super::{Ban, PlayerSelector, Room, RoomOutput};
use crate::{address::is_public, game::GameInput};

/// How many names of those who have joined are remembered.
const MAX_RECENT_NAMES: usize = 1024;

/// The reply to a command, which is an error if the command did nothing.
type AdminReply = Result<String, String>;

impl Room {
    /// Remembers a name, so that it is not taken for a number just after its owner has gone.
    pub(super) fn remember_name(&mut self, id: PlayerId, name: &PlayerName) {
        if self.recent_names.len() == MAX_RECENT_NAMES {
            self.recent_names.pop_front();
        }
        self.recent_names.push_back((id, name.clone()));
    }

    pub(super) fn kick(&mut self, selector: &PlayerSelector) -> AdminReply {
        let (id, name) = self.select_player(selector, "kick")?;
        self.apply(GameInput::Kick(id));
        Ok(format!("Kicked {name}."))
    }

    pub(super) fn ban(&mut self, selector: &PlayerSelector) -> AdminReply {
        let (id, name) = self.select_player(selector, "ban")?;
        let Some(slot) = self.remove_slot(id, DisconnectReason::Banned) else {
            return Err(format!("{name} is a bot; kick it instead."));
        };
        self.apply(GameInput::Leave(id));

        // A private address may be a proxy's, shared by everyone, so only a public one is banned.
        let address = slot.origin.ip().filter(|ip| is_public(*ip));
        self.admission.bans.push(Ban {
            player: slot.token.public_id(),
            name: name.to_string(),
            address,
        });
        self.save_bans();
        match address {
            Some(address) => Ok(format!("Banned {name}, and {address}.")),
            None => Ok(format!("Banned {name}.")),
        }
    }

    pub(super) fn unban(&mut self, name: &PlayerName) -> AdminReply {
        let bans = &self.admission.bans;
        let has_name = |ban: &&Ban| PlayerName::from(ban.name.clone()).looks_like(name);
        let matches: Vec<_> = bans.iter().filter(has_name).collect();
        match matches[..] {
            [] if bans.is_empty() => Err("No one is banned.".into()),
            [] => {
                let names: Vec<_> = bans.iter().map(|ban| ban.name.as_str()).collect();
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

    pub(super) fn unban_key(&mut self, key: &str) -> AdminReply {
        let bans = &mut self.admission.bans;
        let Some(index) = bans.iter().position(|ban| ban.player == key) else {
            return Err("No ban has that key.".into());
        };
        let ban = bans.remove(index);
        self.save_bans();
        Ok(format!("Unbanned {}.", ban.name))
    }

    /// Finds the one player whom a selector means. `verb` names the command in a refusal.
    fn select_player(
        &self,
        selector: &PlayerSelector,
        verb: &str,
    ) -> Result<(PlayerId, PlayerName), String> {
        match selector {
            PlayerSelector::Number(number) => self
                .with_name(PlayerId(*number))
                .ok_or_else(|| format!("No one here has the number {number}; see players.")),
            PlayerSelector::NameOrNumber(word) => self.select_by_word(word, verb),
        }
    }

    fn select_by_word(
        &self,
        word: &PlayerName,
        verb: &str,
    ) -> Result<(PlayerId, PlayerName), String> {
        let mut players = self.game.scoreboard().players.iter();
        let named = players
            .find(|(_, player)| player.name.looks_like(word))
            .map(|(id, _)| *id);
        let number = word
            .to_string()
            .strip_prefix('#')
            .and_then(|digits| digits.parse().ok());
        let Some((id, name)) = number.and_then(|number| self.with_name(PlayerId(number))) else {
            return named
                .and_then(|id| self.with_name(id))
                .ok_or_else(|| format!("No one here is called '{word}'; see players."));
        };

        let recent = self
            .recent_names
            .iter()
            .rfind(|(_, name)| name.looks_like(word));
        match named.or(recent.map(|(id, _)| *id)) {
            Some(other) if other != id => Err(format!(
                "'{word}' is both the number of {name} and the name of number {1}; type \
                 {verb}-number {0} or {verb}-number {1}.",
                id.0, other.0
            )),
            _ => Ok((id, name)),
        }
    }

    fn with_name(&self, id: PlayerId) -> Option<(PlayerId, PlayerName)> {
        let player = self.game.scoreboard().players.get(&id)?;
        Some((id, player.name.clone()))
    }

    fn save_bans(&mut self) {
        self.outputs
            .push(RoomOutput::SaveBans(self.admission.bans.clone()));
    }
}
