//! Keeps `progress.toml` up to date without ever losing what is in it.
//!
//! Each change is applied to the file as it is at that moment, under a lock, so two copies of the
//! game both keep theirs. A change that cannot be saved waits, and is tried again. A file that is
//! damaged or from a newer release is never written to.

use std::path::Path;

use korok_shared::files::{FileError, SavedFile};

use super::progress::{Change, Progress};
use crate::platform::Storage;

const FILE_NAME: &str = "progress.toml";
const LOCK_NAME: &str = "progress.lock";
const RETRY_SECONDS: f64 = 3.0;
/// At most this many changes wait. Later ones are shown and exported, but not saved.
const MAX_UNSAVED_CHANGES: usize = 10_000;

pub(crate) struct ProgressFile {
    storage: Storage,
    device: String,
    /// The file as it was last read, with the unsaved changes applied.
    progress: Progress,
    unsaved: Vec<Change>,
    /// When the file is next to be read and perhaps written, if it is.
    next_attempt_seconds: Option<f64>,
    has_warned: bool,
}

impl ProgressFile {
    /// The file is read by the first [`Self::update`].
    pub(crate) fn new(storage: Storage, device: String) -> Self {
        Self {
            storage,
            device,
            progress: Progress::default(),
            unsaved: Vec::new(),
            next_attempt_seconds: Some(0.0),
            has_warned: false,
        }
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn add(&mut self, change: Change) {
        self.progress.apply(&change, &self.device);
        if self.unsaved.len() < MAX_UNSAVED_CHANGES {
            self.unsaved.push(change);
        }
        self.refresh();
    }

    /// Has the next update read the file again, since another copy may have changed it.
    pub(crate) fn refresh(&mut self) {
        self.next_attempt_seconds = Some(0.0);
    }

    /// Does whatever is due. It returns an error only for the first of a run of failures.
    pub(crate) fn update(&mut self, now_seconds: f64) -> Option<FileError> {
        self.next_attempt_seconds
            .take_if(|due| now_seconds >= *due)?;
        let result = self.synchronise();
        if !self.unsaved.is_empty() {
            self.next_attempt_seconds = Some(now_seconds + RETRY_SECONDS);
        }
        let had_warned = std::mem::replace(&mut self.has_warned, result.is_err());
        result.err().filter(|_| !had_warned)
    }

    pub(crate) fn export(&self) -> Result<String, FileError> {
        self.progress.to_file_contents(Path::new(FILE_NAME))
    }

    /// Merges in what another device has exported.
    pub(crate) fn import(&mut self, bytes: &[u8]) -> Result<(), &'static str> {
        match Progress::from_file_contents(Path::new(FILE_NAME), bytes) {
            Ok(progress) => {
                self.add(Change::Import(Box::new(progress)));
                Ok(())
            }
            Err(FileError::Newer(_)) => {
                Err("That file was saved by a newer Korok Hunt; update this copy.")
            }
            Err(_) => {
                Err("That file is neither a replay nor exported progress, or else it is damaged.")
            }
        }
    }

    fn synchronise(&mut self) -> Result<(), FileError> {
        let lock = if self.unsaved.is_empty() {
            None
        } else {
            self.storage.try_lock(LOCK_NAME)?
        };
        let mut progress: Progress = self.storage.load(FILE_NAME)?.unwrap_or_default();
        for change in &self.unsaved {
            progress.apply(change, &self.device);
        }
        self.progress = progress;
        if lock.is_some() {
            self.storage.save(FILE_NAME, &self.progress)?;
            self.unsaved.clear();
        }
        Ok(())
    }
}
