//! The contents of `known-servers.toml`: pinned certificates, and the games joined lately.
//!
//! An address that is given without a fingerprint is trusted on first use, as in SSH. It must show
//! the same certificate from then on.

use std::collections::BTreeMap;

use korok_shared::{
    files::SavedFile,
    protocol::{Fingerprint, Invite, ServerAddress},
};
use serde::{Deserialize, Serialize};

const MAX_RECENT_GAMES: usize = 4;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct KnownServers {
    /// The fingerprint that is pinned for each address.
    servers: BTreeMap<String, Fingerprint>,
    /// The games joined lately, latest first.
    #[serde(default)]
    recent: Vec<RecentGame>,
}

/// A game that was joined lately.
#[derive(Serialize, Deserialize)]
pub(crate) struct RecentGame {
    /// The invite as it was given, so that a bare address stays a bare address.
    pub invite: String,
    pub name: Option<String>,
}

impl SavedFile for KnownServers {
    const VERSION: u32 = 1;
}

impl KnownServers {
    /// The fingerprint of the first of an invite's addresses that is pinned.
    pub(super) fn fingerprint_for(&self, invite: &Invite) -> Option<Fingerprint> {
        invite
            .addresses()
            .iter()
            .find_map(|address| self.servers.get(&address.to_string()))
            .copied()
    }

    pub(super) fn pin(&mut self, address: &ServerAddress, fingerprint: Fingerprint) {
        self.servers.insert(address.to_string(), fingerprint);
    }

    pub(super) fn unpin(&mut self, invite: &Invite) {
        for address in invite.addresses() {
            self.servers.remove(&address.to_string());
        }
    }

    /// Puts a game first in the list, in place of any older entry for the same server.
    pub(super) fn add_recent_game(
        &mut self,
        invite: &Invite,
        fingerprint: Fingerprint,
        name: Option<String>,
    ) {
        let is_another_server = |listed: Invite| {
            // Hosts that have no address of their own may well share a relay's.
            let is_at_same_address =
                invite.has_direct_route() && listed.addresses() == invite.addresses();
            listed.fingerprint != Some(fingerprint) && !is_at_same_address
        };
        self.recent
            .retain(|game| game.invite.parse().is_ok_and(is_another_server));
        let game = RecentGame {
            invite: invite.to_string(),
            name,
        };
        self.recent.insert(0, game);
        self.recent.truncate(MAX_RECENT_GAMES);
    }

    pub(super) fn into_recent_games(self) -> Vec<RecentGame> {
        self.recent
    }
}
