//! The server's data folder, which holds its certificate, race results and bans.
//!
//! Writes go through a write-behind queue ([`queue`]) to a thread of their own ([`writer`]), so
//! that no tick waits for the disk. What a full disk or a locked database refuses is kept in a
//! spill file ([`unsaved`]) and tried again. A file that is damaged or too new stops the server
//! from starting, and is left as it is.

mod database;
mod folder;
mod history;
mod queue;
mod race;
mod unsaved;
mod writer;

use std::{fs::File, path::Path, sync::Arc, thread, time::Duration};

use korok_shared::{files::FileError, protocol::WinRecord, transport::ServerIdentity};

use crate::{config::Config, room::Ban, start_error::StartError};
use database::{Database, to_file_error};
pub use history::{RaceHistory, StoredRace};
use queue::{WriteQueue, WriteQueueState};
pub(crate) use race::FinishedRace;
use unsaved::UnsavedWrites;
use writer::StoreWriter;

/// At most this many results wait for the disk. Later ones go only to the log.
const MAX_UNSAVED_RACES: usize = 1000;
/// How long a dedicated server that is stopping goes on trying to write.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);
/// A game that is hosted from the window tries for less long, as the window stands still meanwhile.
const HOSTED_SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(1);
/// The number of winners that the lobby shows.
const MAX_WIN_RECORDS: u32 = 5;

/// An open data folder. Dropping it waits a while for whatever is not yet written.
pub(crate) struct Store {
    queue: Arc<WriteQueue>,
    shutdown_timeout: Duration,
    /// The operating system releases this lock however the process ends.
    _folder_lock: Option<File>,
}

/// What a data folder held when it was opened.
pub(crate) struct StoreContents {
    pub identity: Arc<ServerIdentity>,
    pub bans: Vec<Ban>,
    pub records: Vec<WinRecord>,
}

/// Whether the results so far have reached the database.
pub(crate) enum SaveStatus {
    Saved,
    Writing,
    /// The disk has refused a write, which is being tried again.
    Retrying,
}

impl Store {
    /// Opens the config's data folder. Best times in the records are those at the config's goal.
    pub(crate) fn open(config: &Config) -> Result<(Self, StoreContents), StartError> {
        let folder = config.data_folder()?;
        let folder_lock = folder::create_and_lock(&folder)?;
        let loaded = folder::load_identity(&folder)?;
        let mut contents = StoreContents {
            identity: loaded.identity.clone(),
            bans: Vec::new(),
            records: Vec::new(),
        };
        contents.read_database(&folder, config.goal)?;
        let unsaved = recover_unsaved(&folder)?;
        if let Some(bans) = &unsaved.bans {
            contents.bans.clone_from(bans);
        }

        let queue = Arc::new(WriteQueue::new(unsaved));
        let unsaved_identity = (!loaded.is_saved).then_some(loaded.identity);
        let writer = StoreWriter::new(queue.clone(), folder, unsaved_identity, config.goal);
        thread::spawn(move || writer.run());

        let shutdown_timeout = if config.host.is_some() {
            HOSTED_SHUTDOWN_TIMEOUT
        } else {
            SHUTDOWN_TIMEOUT
        };
        let store = Self {
            queue,
            shutdown_timeout,
            _folder_lock: folder_lock,
        };
        Ok((store, contents))
    }

    pub(crate) fn add_race(&self, race: FinishedRace) {
        let mut state = self.queue.lock();
        if state.unsaved.races.len() < MAX_UNSAVED_RACES {
            state.unsaved.races.push(race);
        } else {
            log_as_lost(&race);
        }
        self.queue.notify();
    }

    pub(crate) fn set_bans(&self, bans: Vec<Ban>) {
        self.queue.lock().unsaved.bans = Some(bans);
        self.queue.notify();
    }

    pub(crate) fn save_status(&self) -> SaveStatus {
        let state = self.queue.lock();
        if state.unsaved.races.is_empty() {
            SaveStatus::Saved
        } else if state.is_failing {
            SaveStatus::Retrying
        } else {
            SaveStatus::Writing
        }
    }

    /// The win records, if anything has been written since the last call.
    pub(crate) fn take_records(&self) -> Option<Vec<WinRecord>> {
        self.queue.lock().new_records.take()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let state = self.queue.lock();
        if state.is_failing {
            let seconds = self.shutdown_timeout.as_secs();
            let summary = state.unsaved.summary();
            tracing::warn!("waiting up to {seconds} s to save {summary}");
        }
        let mut state = self.queue.wait_until_flushed(state, self.shutdown_timeout);
        state.is_closed = true;
        self.queue.notify();
        log_what_is_unsaved(&state);
    }
}

impl StoreContents {
    /// Fills in the bans and records. A server may start without a database that cannot be created,
    /// but not without one that exists and cannot be read.
    fn read_database(&mut self, folder: &Path, goal: u8) -> Result<(), FileError> {
        let path = folder.join(database::FILE_NAME);
        let is_new = folder::is_missing_or_empty(&path);
        match Database::open_or_create(&path) {
            Ok(database) => {
                let file_error = |error| to_file_error(&path, error);
                self.bans = database.bans().map_err(file_error)?;
                self.records = database
                    .win_records(goal, MAX_WIN_RECORDS)
                    .map_err(file_error)?;
            }
            Err(error @ FileError::Io(..)) if is_new => {
                tracing::warn!("{error} Until then, results and bans wait to be saved.");
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// Reads what the last run left in the spill file.
fn recover_unsaved(folder: &Path) -> Result<UnsavedWrites, FileError> {
    let path = folder.join(unsaved::FILE_NAME);
    let unsaved = UnsavedWrites::load(&path)?;
    if unsaved.is_empty() {
        // Saving the empty list reserves the file's room on the disk.
        unsaved.save(&path).ok();
    } else {
        tracing::info!("saving what the last run could not: {}", unsaved.summary());
    }
    Ok(unsaved)
}

fn log_what_is_unsaved(state: &WriteQueueState) {
    let unsaved = &state.unsaved;
    if !unsaved.is_empty() && state.is_spill_file_current() {
        let summary = unsaved.summary();
        let file = unsaved::FILE_NAME;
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

/// Writes to the log, which is the last resort for something that no file will take.
fn log_as_lost(contents: &impl serde::Serialize) {
    let json = serde_json::to_string(contents).unwrap_or_default();
    tracing::error!("could not be saved anywhere: {json}");
}
