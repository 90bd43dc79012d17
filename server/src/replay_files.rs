//! Writes replays into a folder, and reads one from a file.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::mpsc::{SyncSender, sync_channel},
    thread::{self, JoinHandle},
};

use anyhow::anyhow;
use korok_shared::{
    files::{self, FileError},
    replay::{FILE_EXTENSION, MAX_FILE_BYTES, Replay},
};

/// At most this many replays wait for the disk. Later ones are lost, and the log says so.
const MAX_QUEUED_REPLAYS: usize = 8;

/// Reads a replay's file. The error is a sentence for whoever named it.
pub fn read_replay(path: &Path) -> anyhow::Result<Replay> {
    let Some(bytes) = files::read_at_most(path, MAX_FILE_BYTES)? else {
        return Err(anyhow!(
            "There is no file {}; check the path.",
            path.display()
        ));
    };
    Ok(Replay::from_bytes(&bytes)?)
}

/// A folder of numbered replays. No file in it is ever replaced or removed.
pub struct ReplayFolder {
    path: PathBuf,
    next_number: u64,
}

impl ReplayFolder {
    /// Makes the folder if need be.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(path).map_err(|error| FileError::Io(path.into(), error))?;
        Ok(Self {
            path: path.into(),
            next_number: 1,
        })
    }

    /// Saves a replay under the next number that is free.
    pub fn save(&mut self, replay: &Replay) -> Result<PathBuf, FileError> {
        loop {
            let path = self
                .path
                .join(format!("round-{:06}.{FILE_EXTENSION}", self.next_number));
            self.next_number += 1;
            // Creating the file claims its name against another server that shares the folder.
            match fs::File::create_new(&path) {
                Ok(_) => {
                    return files::write_bytes_atomically(&path, &replay.to_bytes()).map(|()| path);
                }
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(FileError::Io(path, error)),
            }
        }
    }
}

/// Compresses and saves replays on a thread of its own, so that no tick waits for either.
pub(crate) struct ReplayWriter {
    queue: Option<SyncSender<Box<Replay>>>,
    thread: Option<JoinHandle<()>>,
}

impl ReplayWriter {
    pub(crate) fn start(path: &Path) -> Result<Self, FileError> {
        let mut folder = ReplayFolder::open(path)?;
        let (queue, replays) = sync_channel::<Box<Replay>>(MAX_QUEUED_REPLAYS);
        let thread = thread::spawn(move || {
            for replay in replays {
                match folder.save(&replay) {
                    Ok(path) => tracing::info!("recorded {}", path.display()),
                    Err(error) => tracing::warn!("a replay is lost. {error}"),
                }
            }
        });
        Ok(Self {
            queue: Some(queue),
            thread: Some(thread),
        })
    }

    pub(crate) fn save(&self, replay: Box<Replay>) {
        if self
            .queue
            .as_ref()
            .is_none_or(|queue| queue.try_send(replay).is_err())
        {
            tracing::warn!("a replay is lost, because the disk is too slow");
        }
    }
}

impl Drop for ReplayWriter {
    /// Waits for the replays that are still queued.
    fn drop(&mut self) {
        self.queue = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
