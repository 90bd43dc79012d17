//! The player's own data, such as settings and identity, kept as files in one folder.

use std::{
    env,
    fs::{self, File, TryLockError},
    path::PathBuf,
};

use korok_shared::files::{self, ConfigFile, FileError, SavedFile};

use crate::platform::types::MAX_OPENED_FILE_BYTES;

/// A set of small documents that outlast the process, each known by its name.
#[derive(Clone)]
pub(crate) struct Storage {
    folder: PathBuf,
}

/// A lock that only one running copy of the game can hold. Dropping it releases it.
pub(crate) struct StorageLock {
    _file: File,
}

impl Storage {
    /// The storage of the user who is running the game.
    pub(crate) fn for_user() -> Result<Self, FileError> {
        let folder = files::home_folder()?;
        Ok(Self { folder })
    }

    /// A fallback for a user who has no storage. The system may clear it at any time.
    pub(crate) fn temporary() -> Self {
        let folder = env::temp_dir().join("korok");
        Self { folder }
    }

    #[cfg(test)]
    pub(crate) fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Reads a versioned document that the game saved, or returns `None` if there is none.
    pub(crate) fn load<T: SavedFile>(&self, name: &str) -> Result<Option<T>, FileError> {
        T::load(&self.path(name))
    }

    /// Replaces a versioned document atomically.
    pub(crate) fn save(&self, name: &str, value: &impl SavedFile) -> Result<(), FileError> {
        value.save(&self.path(name))
    }

    /// Reads a document that a person may have edited, or returns `None` if there is none.
    pub(crate) fn read_config(&self, name: &str) -> Result<Option<ConfigFile>, FileError> {
        ConfigFile::read(&self.path(name))
    }

    /// Replaces a document atomically.
    pub(crate) fn write_text(&self, name: &str, text: &str) -> Result<(), FileError> {
        files::write_atomically(&self.path(name), text)
    }

    pub(crate) fn exists(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Whether a document can be read, and is `text` byte for byte.
    pub(crate) fn contents_equal(&self, name: &str, text: &str) -> bool {
        let contents = files::read_at_most(&self.path(name), text.len() as u64);
        matches!(contents, Ok(Some(bytes)) if bytes == text.as_bytes())
    }

    pub(crate) fn copy(&self, from_name: &str, to_name: &str) -> Result<(), FileError> {
        let destination = self.path(to_name);
        match fs::copy(self.path(from_name), &destination) {
            Ok(_) => Ok(()),
            Err(error) => Err(FileError::Io(destination, error)),
        }
    }

    /// Takes the lock called `name`, or returns `None` if another running copy holds it.
    pub(crate) fn try_lock(&self, name: &str) -> Result<Option<StorageLock>, FileError> {
        let file = fs::create_dir_all(&self.folder)
            .and_then(|()| File::create(self.path(name)))
            .map_err(|error| FileError::Io(self.folder.clone(), error))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // On a file system that has no locks, this copy is taken to be the only one.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(StorageLock { _file: file })),
        }
    }

    /// The name and the size in bytes of each document in a folder.
    pub(crate) fn list(&self, folder: &str) -> Vec<(String, u64)> {
        let entries = fs::read_dir(self.path(folder))
            .into_iter()
            .flatten()
            .flatten();
        let describe = |entry: fs::DirEntry| {
            Some((
                entry.file_name().into_string().ok()?,
                entry.metadata().ok()?.len(),
            ))
        };
        entries.filter_map(describe).collect()
    }

    /// Reads a document that is not text, or returns `None` if there is none.
    pub(crate) fn read_bytes(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        files::read_at_most(&self.path(name), MAX_OPENED_FILE_BYTES)
    }

    /// Replaces a document that is not text, atomically.
    pub(crate) fn write_bytes(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        files::write_bytes_atomically(&self.path(name), bytes)
    }

    pub(crate) fn rename(&self, from_name: &str, to_name: &str) -> Result<(), FileError> {
        fs::rename(self.path(from_name), self.path(to_name))
            .map_err(|error| FileError::Io(self.path(from_name), error))
    }

    /// Removes a document, if it is there and can be removed.
    pub(crate) fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).ok();
    }

    /// The error which says that a document was saved by a newer release.
    pub(crate) fn newer_version_error(&self, name: &str) -> FileError {
        FileError::Newer(self.path(name))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }
}
