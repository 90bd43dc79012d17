//! The thread that writes to the data folder. What it cannot write, it keeps and tries again.

use std::{
    path::PathBuf,
    sync::{Arc, Condvar, Mutex},
    thread,
    time::{Duration, Instant},
};

use korok_shared::{
    files::{FileError, SavedFile},
    lock,
    protocol::WinRecord,
    transport::ServerIdentity,
};

use super::{
    CERTIFICATE_FILE, MAX_RECORDS,
    database::{self, Database, explain},
    unsaved::{self, Unsaved},
};

const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How often the operator is reminded of writes that are still waiting.
const REMINDER_INTERVAL: Duration = Duration::from_secs(60);

/// What the game and the writer share. Neither holds the lock while it uses the disk.
#[derive(Default)]
pub(super) struct Shared {
    pub state: Mutex<State>,
    pub changed: Condvar,
}

#[derive(Default)]
pub(super) struct State {
    pub unsaved: Unsaved,
    /// Whether the latest attempt to write to the database failed.
    pub is_failing: bool,
    /// What [`unsaved::FILE_NAME`] is known to hold.
    pub on_file: Option<Unsaved>,
    /// The records after the latest write, until the game takes them.
    pub records: Option<Vec<WinRecord>>,
    pub is_closed: bool,
}

impl State {
    /// Whether the database has everything, and the next start will not write any of it again.
    pub(super) fn is_settled(&self) -> bool {
        self.unsaved.count() == 0 && self.on_file.as_ref().is_none_or(|old| old.count() == 0)
    }
}

pub(super) struct Writer {
    pub shared: Arc<Shared>,
    pub folder: PathBuf,
    /// It is opened afresh after a failure, in case the disk has been put right.
    pub database: Option<Database>,
    /// The certificate in use, if it could not be saved yet.
    pub certificate: Option<Arc<ServerIdentity>>,
    pub goal: u8,
}

impl Writer {
    pub(super) fn run(mut self) {
        let mut warned: Option<(Instant, String)> = None;
        while let Some(batch) = self.next_batch() {
            let summary = batch.summary();
            match self.write_to_database(&batch) {
                Ok(()) if warned.take().is_some() => tracing::info!("saved at last: {summary}"),
                Ok(()) => {}
                Err(error) => {
                    let is_old_news = warned.as_ref().is_some_and(|(when, what)| {
                        *what == summary && when.elapsed() < REMINDER_INTERVAL
                    });
                    if !is_old_news {
                        tracing::warn!("not saved yet, and still trying: {summary}. {error}");
                        warned = Some((Instant::now(), summary));
                    }
                }
            }
            self.write_unsaved_file();
            self.write_certificate();
            self.shared.changed.notify_all();
            if warned.is_some() || batch.count() == 0 {
                thread::sleep(RETRY_INTERVAL);
            }
        }
    }

    /// Waits until there is something to write. Returns `None` once the store has closed.
    fn next_batch(&self) -> Option<Unsaved> {
        let is_idle = |state: &mut State| {
            !state.is_closed && state.is_settled() && self.certificate.is_none()
        };
        let state = self
            .shared
            .changed
            .wait_while(lock(&self.shared.state), is_idle)
            .ok()?;
        (!state.is_closed).then(|| state.unsaved.clone())
    }

    fn write_to_database(&mut self, batch: &Unsaved) -> Result<(), FileError> {
        if batch.count() == 0 {
            return Ok(());
        }
        let written = self.try_to_write(batch);
        let mut state = lock(&self.shared.state);
        state.is_failing = written.is_err();
        state.records = Some(written?);
        state.unsaved.races.drain(..batch.races.len());
        if state.unsaved.bans == batch.bans {
            state.unsaved.bans = None;
        }
        Ok(())
    }

    fn try_to_write(&mut self, batch: &Unsaved) -> Result<Vec<WinRecord>, FileError> {
        let path = self.folder.join(database::FILE_NAME);
        // A batch can be a repeat only at the start or after a failure, when no database is open.
        let may_be_repeat = self.database.is_none();
        let mut database = match self.database.take() {
            Some(database) => database,
            None => Database::open_for_writer(&path)?,
        };
        let written = database
            .write(batch, may_be_repeat)
            .and_then(|()| database.records(self.goal, MAX_RECORDS));
        let records = written.map_err(|error| explain(&path, error))?;
        self.database = Some(database);
        Ok(records)
    }

    fn write_unsaved_file(&self) {
        let state = lock(&self.shared.state);
        if state.is_settled() || state.on_file.as_ref() == Some(&state.unsaved) {
            return;
        }
        let unsaved = state.unsaved.clone();
        drop(state);
        if unsaved.save(&self.folder.join(unsaved::FILE_NAME)).is_ok() {
            lock(&self.shared.state).on_file = Some(unsaved);
        }
    }

    fn write_certificate(&mut self) {
        if let Some(certificate) = &self.certificate
            && certificate
                .save(&self.folder.join(CERTIFICATE_FILE))
                .is_ok()
        {
            tracing::info!("saved at last: the certificate");
            self.certificate = None;
        }
    }
}
