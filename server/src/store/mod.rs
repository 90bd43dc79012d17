//! The data folder: the certificate, results and bans.
//!
//! The disk is written on a thread of its own ([`writer`]), so that no tick waits for it. What a
//! full disk or a locked database refuses is kept ([`unsaved`]) and tried again. A file that is
//! damaged or too new stops the server from starting, and is left as it is.

mod database;
mod history;
mod race;
mod unsaved;
mod writer;

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    sync::{Arc, PoisonError},
    thread,
    time::Duration,
};

use korok_shared::{files::FileError, lock, protocol::WinRecord, transport::ServerIdentity};

use crate::{Config, StartError};
pub(crate) use database::Ban;
use database::{Database, explain};
pub use history::{RaceHistory, StoredRace};
pub(crate) use race::FinishedRace;
use unsaved::Unsaved;
use writer::{Shared, State, Writer};

const CERTIFICATE_FILE: &str = "certificate.toml";
const LOCK_FILE: &str = "server.lock";
/// The most results that wait for the disk. Later ones go only to the log.
const MAX_UNSAVED_RACES: usize = 1000;
/// How long a server that is stopping goes on trying to write.
const CLOSING_WAIT: Duration = Duration::from_secs(5);
/// The same for a game hosted from the window, which stands still meanwhile.
const HOSTS_CLOSING_WAIT: Duration = Duration::from_secs(1);
/// Winners that the lobby shows.
const MAX_RECORDS: u32 = 5;

/// An open data folder. Dropping it waits a while for whatever is not yet written.
pub(crate) struct Store {
    shared: Arc<Shared>,
    closing_wait: Duration,
    /// The system lets go of it however the process ends.
    _lock: Option<File>,
}

/// What a data folder held when it was opened.
pub(crate) struct StoreContents {
    pub identity: Arc<ServerIdentity>,
    pub bans: Vec<Ban>,
    pub records: Vec<WinRecord>,
}

/// How the writing of results stands.
pub(crate) enum SaveStatus {
    Saved,
    Writing,
    /// The disk has refused, and is being tried again.
    Retrying,
}

impl Store {
    /// Best times are those at the config's goal.
    pub(crate) fn open(config: &Config) -> Result<(Self, StoreContents), StartError> {
        let (folder, goal) = (&config.data_folder()?, config.goal);
        let folder_lock = claim(folder)?;
        let (identity, is_identity_saved) = open_identity(&folder.join(CERTIFICATE_FILE))?;
        let mut contents = StoreContents {
            identity,
            bans: Vec::new(),
            records: Vec::new(),
        };

        let path = folder.join(database::FILE_NAME);
        let is_new = is_blank(&path);
        match Database::open(&path, true) {
            Ok(database) => {
                let failure = |error| explain(&path, error);
                contents.bans = database.bans().map_err(failure)?;
                contents.records = database.records(goal, MAX_RECORDS).map_err(failure)?;
            }
            Err(error @ FileError::Io(..)) if is_new => {
                tracing::warn!("{error} Until then, results and bans wait to be saved.");
            }
            Err(error) => return Err(error.into()),
        }

        let unsaved_path = folder.join(unsaved::FILE_NAME);
        let unsaved = Unsaved::load(&unsaved_path)?;
        if unsaved.count() == 0 {
            // This reserves the file's room on the disk.
            unsaved.save(&unsaved_path).ok();
        } else {
            tracing::info!("saving what the last run could not: {}", unsaved.summary());
        }
        if let Some(bans) = &unsaved.bans {
            contents.bans.clone_from(bans);
        }

        let state = State {
            on_file: Some(unsaved.clone()),
            unsaved,
            ..State::default()
        };
        let shared = Arc::new(Shared {
            state: state.into(),
            ..Shared::default()
        });
        let writer = Writer {
            shared: shared.clone(),
            folder: folder.into(),
            database: None,
            certificate: (!is_identity_saved).then(|| contents.identity.clone()),
            goal,
        };
        thread::spawn(move || writer.run());
        let closing_wait = if config.host.is_some() {
            HOSTS_CLOSING_WAIT
        } else {
            CLOSING_WAIT
        };
        Ok((
            Self {
                shared,
                closing_wait,
                _lock: folder_lock,
            },
            contents,
        ))
    }

    pub(crate) fn add_race(&self, race: FinishedRace) {
        let races = &mut lock(&self.shared.state).unsaved.races;
        if races.len() < MAX_UNSAVED_RACES {
            races.push(race);
        } else {
            log_as_lost(&race);
        }
        self.shared.changed.notify_all();
    }

    pub(crate) fn set_bans(&self, bans: Vec<Ban>) {
        lock(&self.shared.state).unsaved.bans = Some(bans);
        self.shared.changed.notify_all();
    }

    pub(crate) fn save_status(&self) -> SaveStatus {
        let state = lock(&self.shared.state);
        if state.unsaved.races.is_empty() {
            SaveStatus::Saved
        } else if state.is_failing {
            SaveStatus::Retrying
        } else {
            SaveStatus::Writing
        }
    }

    /// The records, if anything has been written since the last call.
    pub(crate) fn take_records(&self) -> Option<Vec<WinRecord>> {
        lock(&self.shared.state).records.take()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let state = lock(&self.shared.state);
        if state.is_failing {
            let (seconds, summary) = (self.closing_wait.as_secs(), state.unsaved.summary());
            tracing::warn!("waiting up to {seconds} s to save {summary}");
        }
        let waited = self
            .shared
            .changed
            .wait_timeout_while(state, self.closing_wait, |state| !state.is_settled());
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.is_closed = true;
        self.shared.changed.notify_all();

        let unsaved = &state.unsaved;
        if unsaved.count() > 0 && state.on_file.as_ref() == Some(unsaved) {
            let (summary, file) = (unsaved.summary(), unsaved::FILE_NAME);
            tracing::warn!("kept in {file}, to be saved at the next start: {summary}");
            return;
        }
        for race in &unsaved.races {
            log_as_lost(race);
        }
        if let Some(bans) = &unsaved.bans {
            log_as_lost(bans);
        }
    }
}

/// The log is the last place where something that cannot be written can be kept.
fn log_as_lost(contents: &impl serde::Serialize) {
    let json = serde_json::to_string(contents).unwrap_or_default();
    tracing::error!("could not be saved anywhere: {json}");
}

/// Returns the identity, and whether it is on the disk.
fn open_identity(path: &Path) -> Result<(Arc<ServerIdentity>, bool), FileError> {
    match ServerIdentity::load_or_create(path) {
        Err(error @ FileError::Io(..)) if is_blank(path) => {
            tracing::warn!("{error} Until then, the invite will change at every start.");
            let identity =
                ServerIdentity::generate().map_err(|error| FileError::Io(path.into(), error))?;
            Ok((Arc::new(identity), false))
        }
        loaded => Ok((Arc::new(loaded?), true)),
    }
}

/// Whether there is surely nothing in a file. One that may not be looked at is not blank.
fn is_blank(path: &Path) -> bool {
    fs::metadata(path).map_or_else(
        |error| error.kind() == io::ErrorKind::NotFound,
        |file| file.len() == 0,
    )
}

/// A folder that cannot be written to needs no lock, and may have none to take.
fn claim(folder: &Path) -> Result<Option<File>, StartError> {
    if folder.exists() && !folder.is_dir() {
        return Err(StartError::NotAFolder(folder.into()));
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).ok();
    let path = folder.join(LOCK_FILE);
    let lock = File::options()
        .append(true)
        .create(true)
        .open(&path)
        .or_else(|_| File::open(&path))
        .ok();
    match lock.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(StartError::FolderInUse(folder.into())),
        _ => Ok(lock),
    }
}
