//! The data folder: the certificate, results and bans.
//!
//! The disk is written on a thread of its own, so that no tick waits for it. A disk that is full or
//! read-only is reported and played without; a file that is damaged or too new stops the server
//! from starting, and is left as it is.

mod database;
mod history;

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, SyncSender, sync_channel},
    thread,
    time::Duration,
};

use korok_shared::{files::FileError, protocol::Record, transport::ServerIdentity};
use tokio::sync::oneshot;

use crate::StartError;
pub(crate) use database::{Ban, Race};
use database::{Database, FILE_NAME, explain};
pub use history::{History, StoredRace};

const CERTIFICATE_FILE: &str = "certificate.toml";
const LOCK_FILE: &str = "server.lock";
/// Writes that wait for a disk that has hung. Later ones fail.
const MAX_WAITING: usize = 16;
/// How long a server that is stopping waits for the last writes.
const CLOSING_WAIT: Duration = Duration::from_millis(400);
/// Winners that the lobby shows.
const MAX_RECORDS: u32 = 5;

/// The records as they stand after a write. If the write fails, it is dropped instead.
pub(crate) type Receipt = oneshot::Receiver<Vec<Record>>;

pub(crate) enum Change {
    Race(Race),
    Bans(Vec<Ban>),
}

/// A data folder, and what it held at the start. The default is for a server that keeps nothing.
#[derive(Default)]
pub(crate) struct Store {
    pub bans: Vec<Ban>,
    pub records: Vec<Record>,
    changes: Option<SyncSender<(Change, oneshot::Sender<Vec<Record>>)>>,
    /// It carries nothing, and is hung up when the last write is done.
    finished: Option<Receiver<()>>,
    /// The system lets go of it however the process ends.
    _lock: Option<File>,
}

impl Store {
    /// Best times are those at `goal`. The identity is `None` if a new one could not be saved.
    pub(crate) fn open(
        folder: &Path,
        goal: u8,
    ) -> Result<(Self, Option<ServerIdentity>), StartError> {
        let mut store = Self::default();
        store._lock = claim(folder)?;
        let (certificate, path) = (folder.join(CERTIFICATE_FILE), folder.join(FILE_NAME));
        let identity = match ServerIdentity::load_or_create(&certificate) {
            Err(error @ FileError::Io(..)) if is_blank(&certificate) => {
                tracing::warn!("{error} Until then, the invite will change at every start.");
                None
            }
            loaded => Some(loaded?),
        };
        let is_new = is_blank(&path);
        let database = match Database::open(&path, true) {
            Err(error @ FileError::Io(..)) if is_new => {
                tracing::warn!("{error} Until then, no results are kept.");
                None
            }
            opened => Some(opened?),
        };
        if let Some(database) = &database {
            store.bans = database.bans().map_err(|error| explain(&path, error))?;
            store.records =
                database.records(goal, MAX_RECORDS).map_err(|error| explain(&path, error))?;
        }

        let (changes, waiting) = sync_channel(MAX_WAITING);
        let (finishing, finished) = sync_channel(0);
        (store.changes, store.finished) = (Some(changes), Some(finished));
        let mut scribe = Scribe { path, database, goal };
        thread::spawn(move || {
            let _until_the_end = finishing;
            for (change, receipt) in waiting {
                match scribe.write(&change) {
                    Ok(records) => drop(receipt.send(records)),
                    Err(error) => tracing::warn!("not saved: {error}"),
                }
            }
        });
        Ok((store, identity))
    }

    /// Returns at once; with `None` if this server keeps nothing.
    pub(crate) fn write(&self, change: Change) -> Option<Receipt> {
        let (receipt, awaited) = oneshot::channel();
        self.changes.as_ref()?.try_send((change, receipt)).ok();
        Some(awaited)
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.changes = None;
        self.finished.take().map(|finished| finished.recv_timeout(CLOSING_WAIT));
    }
}

struct Scribe {
    path: PathBuf,
    /// Opened afresh after a failure, in case the disk has been put right.
    database: Option<Database>,
    goal: u8,
}

impl Scribe {
    fn write(&mut self, change: &Change) -> Result<Vec<Record>, FileError> {
        let mut database =
            self.database.take().map_or_else(|| Database::open(&self.path, true), Ok)?;
        let written = match change {
            Change::Race(race) => database.add_race(race),
            Change::Bans(bans) => database.set_bans(bans),
        };
        let records = written.and_then(|()| database.records(self.goal, MAX_RECORDS));
        records
            .inspect(|_| self.database = Some(database))
            .map_err(|error| explain(&self.path, error))
    }
}

/// Whether there is surely nothing in a file. One that may not be looked at is not blank.
fn is_blank(path: &Path) -> bool {
    fs::metadata(path)
        .map_or_else(|error| error.kind() == io::ErrorKind::NotFound, |file| file.len() == 0)
}

/// A folder that cannot be written to needs no lock, and may have none to take.
fn claim(folder: &Path) -> Result<Option<File>, StartError> {
    if folder.is_file() {
        return Err(StartError::NotAFolder(folder.into()));
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).ok();
    let path = folder.join(LOCK_FILE);
    let lock =
        File::options().append(true).create(true).open(&path).or_else(|_| File::open(&path)).ok();
    match lock.as_ref().map(File::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(StartError::FolderInUse(folder.into())),
        _ => Ok(lock),
    }
}
