//! The thread that writes to the data folder. It keeps what it cannot write, and tries again.

use std::{
    path::PathBuf,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use korok_shared::{
    files::{FileError, SavedFile},
    protocol::WinRecord,
    transport::ServerIdentity,
};

use super::{
    MAX_WIN_RECORDS,
    database::{self, Database, to_file_error},
    folder::CERTIFICATE_FILE_NAME,
    queue::WriteQueue,
    unsaved::{self, UnsavedWrites},
};

const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How often the operator is reminded of writes that are still waiting.
const REMINDER_INTERVAL: Duration = Duration::from_secs(60);

/// Moves queued writes to the disk.
pub(super) struct StoreWriter {
    queue: Arc<WriteQueue>,
    folder: PathBuf,
    /// The database is opened afresh after a failure, in case the disk has been put right.
    database: Option<Database>,
    /// The identity in use, if its certificate could not be saved yet.
    unsaved_identity: Option<Arc<ServerIdentity>>,
    /// The number of koroks that best times are measured at.
    goal: u8,
    /// The latest warning, for as long as writes are failing.
    warning: Option<LoggedWarning>,
}

struct LoggedWarning {
    logged_at: Instant,
    summary: String,
}

impl StoreWriter {
    pub(super) fn new(
        queue: Arc<WriteQueue>,
        folder: PathBuf,
        unsaved_identity: Option<Arc<ServerIdentity>>,
        goal: u8,
    ) -> Self {
        Self {
            queue,
            folder,
            database: None,
            unsaved_identity,
            goal,
            warning: None,
        }
    }

    /// Writes until the store is closed.
    pub(super) fn run(mut self) {
        while let Some(batch) = self.queue.wait_for_batch(self.unsaved_identity.is_some()) {
            match self.save_batch(&batch) {
                Ok(()) => self.log_recovery(&batch),
                Err(error) => self.log_failure(&batch, &error),
            }
            self.update_spill_file();
            self.save_identity();
            self.queue.notify();
            // An empty batch means that only the spill file or the certificate was being retried.
            if self.warning.is_some() || batch.is_empty() {
                thread::sleep(RETRY_INTERVAL);
            }
        }
    }

    /// Writes a batch to the database and, if that works, takes it out of the queue.
    fn save_batch(&mut self, batch: &UnsavedWrites) -> Result<(), FileError> {
        if batch.is_empty() {
            return Ok(());
        }
        let result = self.write_to_database(batch);
        let mut state = self.queue.lock();
        state.is_failing = result.is_err();
        state.new_records = Some(result?);
        state.unsaved.races.drain(..batch.races.len());
        // The bans may have changed again during the write.
        if state.unsaved.bans == batch.bans {
            state.unsaved.bans = None;
        }
        Ok(())
    }

    /// Writes a batch, and returns the win records that it leads to.
    fn write_to_database(&mut self, batch: &UnsavedWrites) -> Result<Vec<WinRecord>, FileError> {
        let path = self.folder.join(database::FILE_NAME);
        let file_error = |error| to_file_error(&path, error);
        // A batch can be a repeat only at the start or after a failure, when no database is open.
        let may_be_repeat = self.database.is_none();
        let mut database = match self.database.take() {
            Some(database) => database,
            None => Database::open_for_writer(&path)?,
        };
        database.write(batch, may_be_repeat).map_err(file_error)?;
        let records = database
            .win_records(self.goal, MAX_WIN_RECORDS)
            .map_err(file_error)?;
        self.database = Some(database);
        Ok(records)
    }

    fn log_recovery(&mut self, batch: &UnsavedWrites) {
        if self.warning.take().is_some() {
            tracing::info!("saved at last: {}", batch.summary());
        }
    }

    fn log_failure(&mut self, batch: &UnsavedWrites, error: &FileError) {
        let summary = batch.summary();
        if let Some(warning) = &self.warning
            && warning.summary == summary
            && warning.logged_at.elapsed() < REMINDER_INTERVAL
        {
            return;
        }
        tracing::warn!("not saved yet, and still trying: {summary}. {error}");
        self.warning = Some(LoggedWarning {
            logged_at: Instant::now(),
            summary,
        });
    }

    fn update_spill_file(&self) {
        let state = self.queue.lock();
        if state.is_spill_file_current() {
            return;
        }
        let unsaved = state.unsaved.clone();
        drop(state);
        if unsaved.save(&self.folder.join(unsaved::FILE_NAME)).is_ok() {
            self.queue.lock().in_spill_file = unsaved;
        }
    }

    fn save_identity(&mut self) {
        let Some(identity) = &self.unsaved_identity else {
            return;
        };
        let path = self.folder.join(CERTIFICATE_FILE_NAME);
        if identity.save(&path).is_ok() {
            tracing::info!("saved at last: the certificate");
            self.unsaved_identity = None;
        }
    }
}
