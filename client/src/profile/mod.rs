//! What the game keeps between runs: the player's identity, settings and known servers.

mod known_servers;
#[cfg(test)]
mod tests;

use korok_shared::{
    connection::VerifiedServer, files::FileError, player_key::PlayerKey, protocol::Invite,
};

use crate::{
    journal::{ProgressFile, ReplayLibrary},
    platform::{Storage, StorageLock},
    settings::SettingsFile,
};
use known_servers::KnownServers;
pub(crate) use known_servers::RecentGame;

const KEY_FILE: &str = "player.toml";
const KEY_LOCK: &str = "player.lock";
const KNOWN_SERVERS_FILE: &str = "known-servers.toml";

/// One player's identity, and the way to their saved data.
pub(crate) struct Profile {
    /// The secret by which servers recognise this player.
    pub key: PlayerKey,
    storage: Storage,
    /// The lock that is held by the one running copy of the game that uses the saved key.
    _key_lock: Option<StorageLock>,
}

impl Profile {
    /// Opens the user's profile, and makes a key if there is none yet.
    pub(crate) fn open() -> Result<Self, FileError> {
        Self::open_from(Storage::for_user()?)
    }

    /// The fallback for when [`Self::open`] fails. Servers see a new player.
    ///
    /// Settings and known servers are still kept, unless the storage itself is at fault.
    pub(crate) fn with_temporary_key() -> Self {
        Self {
            key: PlayerKey::random(),
            storage: Storage::for_user().unwrap_or_else(|_| Storage::temporary()),
            _key_lock: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn open_in(folder: std::path::PathBuf) -> Result<Self, FileError> {
        Self::open_from(Storage::in_folder(folder))
    }

    fn open_from(storage: Storage) -> Result<Self, FileError> {
        let key_lock = storage.try_lock(KEY_LOCK)?;
        let key = match key_lock {
            Some(_) => load_or_create_key(&storage)?,
            // A second running copy gets a temporary key, so that two windows are two players.
            None => PlayerKey::random(),
        };
        Ok(Self {
            key,
            storage,
            _key_lock: key_lock,
        })
    }

    pub(crate) fn settings_file(&self) -> SettingsFile {
        SettingsFile::new(self.storage.clone())
    }

    pub(crate) fn progress_file(&self) -> ProgressFile {
        ProgressFile::new(self.storage.clone(), self.key.device_id())
    }

    pub(crate) fn replay_library(&self) -> ReplayLibrary {
        ReplayLibrary::new(self.storage.clone())
    }

    /// Gives an invite that has no fingerprint the one that was first seen at its address.
    pub(crate) fn with_known_fingerprint(&self, mut invite: Invite) -> Result<Invite, FileError> {
        let known_fingerprint = self.load_known_servers()?.fingerprint_for(&invite);
        invite.fingerprint = invite.fingerprint.or(known_fingerprint);
        Ok(invite)
    }

    /// Pins the certificate of a server that was joined, and lists its game as the most recent.
    ///
    /// Of the invite's addresses, only the one that answered has shown its certificate, so only
    /// that one is pinned.
    pub(crate) fn remember_server(
        &self,
        invite: &Invite,
        server: &VerifiedServer,
        game_name: Option<String>,
    ) -> Result<(), FileError> {
        let mut known = self.load_known_servers()?;
        if let Some(address) = &server.address {
            known.pin(address, server.fingerprint);
        }
        known.add_recent_game(invite, server.fingerprint, game_name);
        self.storage.save(KNOWN_SERVERS_FILE, &known)
    }

    /// Unpins an invite's addresses, so that they are trusted again as if they were new.
    pub(crate) fn forget_server(&self, invite: &Invite) -> Result<(), FileError> {
        let mut known = self.load_known_servers()?;
        known.unpin(invite);
        self.storage.save(KNOWN_SERVERS_FILE, &known)
    }

    /// The games joined lately, latest first. A damaged file gives none here, and is reported when
    /// a game is joined.
    pub(crate) fn recent_games(&self) -> Vec<RecentGame> {
        self.load_known_servers()
            .unwrap_or_default()
            .into_recent_games()
    }

    fn load_known_servers(&self) -> Result<KnownServers, FileError> {
        Ok(self.storage.load(KNOWN_SERVERS_FILE)?.unwrap_or_default())
    }
}

fn load_or_create_key(storage: &Storage) -> Result<PlayerKey, FileError> {
    if let Some(saved_key) = storage.load(KEY_FILE)? {
        return Ok(saved_key);
    }
    let key = PlayerKey::random();
    storage.save(KEY_FILE, &key)?;
    Ok(key)
}
