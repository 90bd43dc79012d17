//! What the game keeps on this machine: who the player is, and the servers that they have met.

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    path::PathBuf,
};

use korok_shared::{
    files::{self, FileError, SavedFile},
    protocol::{Fingerprint, Invite, ServerAddress},
    transport::PlayerKey,
};
use serde::{Deserialize, Serialize};

use crate::settings::SettingsFile;

const MAX_RECENT: usize = 4;
const KEY_FILE: &str = "player.toml";
const SERVERS_FILE: &str = "known-servers.toml";

pub(crate) struct Profile {
    pub key: PlayerKey,
    folder: PathBuf,
    /// Locked while this copy of the game is the one that plays as the saved key.
    _claim: Option<File>,
}

#[derive(Default, Serialize, Deserialize)]
struct KnownServers {
    /// By address.
    servers: BTreeMap<String, Fingerprint>,
    /// The latest first.
    #[serde(default)]
    recent: Vec<RecentGame>,
}

/// A game that was joined lately.
#[derive(Serialize, Deserialize)]
pub(crate) struct RecentGame {
    /// As it was given, so that a bare address stays one.
    pub invite: String,
    pub name: Option<String>,
}

impl SavedFile for KnownServers {
    const VERSION: u32 = 1;
}

impl Profile {
    pub(crate) fn open() -> Result<Self, FileError> {
        Self::open_in(files::home_folder()?)
    }

    /// Someone who cannot be themselves, and keeps nothing if the folder is the trouble.
    pub(crate) fn stranger() -> Self {
        let folder = files::home_folder().unwrap_or_else(|_| std::env::temp_dir().join("korok"));
        Self {
            key: PlayerKey::random(),
            folder,
            _claim: None,
        }
    }

    /// A second running copy gets a temporary key, so that two windows are two players.
    pub(crate) fn open_in(folder: PathBuf) -> Result<Self, FileError> {
        let claim =
            fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("player.lock")));
        let claim = claim.map_err(|error| FileError::Io(folder.clone(), error))?;
        let path = folder.join(KEY_FILE);
        let key = if matches!(claim.try_lock(), Err(TryLockError::WouldBlock)) {
            PlayerKey::random()
        } else if let Some(saved) = PlayerKey::load(&path)? {
            saved
        } else {
            let key = PlayerKey::random();
            key.save(&path)?;
            key
        };
        Ok(Self {
            key,
            folder,
            _claim: Some(claim),
        })
    }

    pub(crate) fn settings_file(&self) -> SettingsFile {
        SettingsFile::within(&self.folder)
    }

    /// A bare address is trusted on first use, and must show the same certificate from then on.
    pub(crate) fn with_known_fingerprint(&self, mut invite: Invite) -> Result<Invite, FileError> {
        let known = self.known_servers()?.servers;
        let remembered = invite
            .addresses()
            .iter()
            .find_map(|it| known.get(&it.to_string()))
            .copied();
        invite.fingerprint = invite.fingerprint.or(remembered);
        Ok(invite)
    }

    /// Of an invite's addresses, only the one that answered has shown its certificate.
    pub(crate) fn remember_server(
        &self,
        invite: &Invite,
        (address, fingerprint): &(ServerAddress, Fingerprint),
        name: Option<String>,
    ) -> Result<(), FileError> {
        self.change_known(|known| {
            known.servers.insert(address.to_string(), *fingerprint);
            let is_the_same = |old: Invite| {
                old.fingerprint == Some(*fingerprint) || old.addresses() == invite.addresses()
            };
            known
                .recent
                .retain(|old| old.invite.parse().is_ok_and(|old| !is_the_same(old)));
            known.recent.insert(
                0,
                RecentGame {
                    invite: invite.to_string(),
                    name,
                },
            );
            known.recent.truncate(MAX_RECENT);
        })
    }

    /// Has an invite's addresses trusted again as if they were new.
    pub(crate) fn forget_server(&self, invite: &Invite) -> Result<(), FileError> {
        let is_listed = |address: &String| {
            invite
                .addresses()
                .iter()
                .any(|it| it.to_string() == *address)
        };
        self.change_known(|known| known.servers.retain(|address, _| !is_listed(address)))
    }

    /// A damaged file is reported when a game is joined.
    pub(crate) fn recent_games(&self) -> Vec<RecentGame> {
        self.known_servers().unwrap_or_default().recent
    }

    fn change_known(&self, change: impl FnOnce(&mut KnownServers)) -> Result<(), FileError> {
        let mut known = self.known_servers()?;
        change(&mut known);
        known.save(&self.folder.join(SERVERS_FILE))
    }

    fn known_servers(&self) -> Result<KnownServers, FileError> {
        Ok(KnownServers::load(&self.folder.join(SERVERS_FILE))?.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite(digit: &str) -> Invite {
        format!("korok://example.org/{}", digit.repeat(32))
            .parse()
            .unwrap()
    }

    #[test]
    fn the_player_is_the_same_next_time_but_not_in_a_second_window() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Profile::open_in(folder.path().into()).unwrap();
        let token = |profile: &Profile| profile.key.token_for(invite("1").fingerprint.unwrap());

        let first = open();
        let player = token(&first);
        assert_ne!(token(&open()), player);
        drop(first);
        assert_eq!(token(&open()), player);
    }

    #[test]
    fn a_bare_address_is_held_to_its_first_certificate_until_an_invite_names_another() {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::open_in(folder.path().into()).unwrap();
        let expected = |invite: Invite| profile.with_known_fingerprint(invite).unwrap().fingerprint;
        let bare: Invite = "EXAMPLE.org:24620".parse().unwrap();

        assert_eq!(expected(bare.clone()), None);
        let answered = (
            bare.addresses()[0].clone(),
            invite("1").fingerprint.unwrap(),
        );
        profile.remember_server(&bare, &answered, None).unwrap();
        assert_eq!(expected(bare), invite("1").fingerprint);
        assert_eq!(expected(invite("2")), invite("2").fingerprint);
    }

    #[test]
    fn the_settings_and_known_servers_of_the_first_release_open_whole() {
        let release = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../tests/release-0.1.0");
        let folder = tempfile::tempdir().unwrap();
        for file in ["settings.toml", SERVERS_FILE] {
            fs::copy(release.join(file), folder.path().join(file)).unwrap();
        }
        let profile = Profile::open_in(folder.path().into()).unwrap();

        let (settings, warnings) = profile.settings_file().load();
        assert_eq!(warnings, [""; 0]);
        profile.settings_file().save(&settings).unwrap();
        let saved = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
        for line in fs::read_to_string(release.join("settings.toml"))
            .unwrap()
            .lines()
            .skip(1)
        {
            assert!(saved.lines().any(|kept| kept == line), "{line}");
        }

        let recent: Invite = profile.recent_games()[0].invite.parse().unwrap();
        let fingerprint = profile
            .with_known_fingerprint(recent)
            .unwrap()
            .fingerprint
            .unwrap();
        assert_eq!(fingerprint.to_string(), "4edcae198996ad089c4e47852ee4f7ae");
    }
}
