//! Prepares the data folder: creates it, locks it against a second server, and loads the identity.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    sync::Arc,
};

use korok_shared::{files::FileError, transport::ServerIdentity};

use crate::start_error::StartError;

pub(super) const CERTIFICATE_FILE_NAME: &str = "certificate.toml";
const LOCK_FILE_NAME: &str = "server.lock";

pub(super) struct LoadedIdentity {
    pub identity: Arc<ServerIdentity>,
    /// Whether the identity is on the disk.
    pub is_saved: bool,
}

/// Creates the folder if need be, and returns its lock file.
///
/// A folder that cannot be written to needs no lock, and may have none to take.
pub(super) fn create_and_lock(folder: &Path) -> Result<Option<File>, StartError> {
    if folder.exists() && !folder.is_dir() {
        return Err(StartError::NotAFolder(folder.into()));
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).ok();

    let path = folder.join(LOCK_FILE_NAME);
    let for_writing = File::options().append(true).create(true).open(&path);
    let Ok(lock_file) = for_writing.or_else(|_| File::open(&path)) else {
        return Ok(None);
    };
    match lock_file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(StartError::FolderInUse(folder.into())),
        _ => Ok(Some(lock_file)),
    }
}

/// Loads or creates the server's identity. A new one that cannot be saved is used all the same.
pub(super) fn load_identity(folder: &Path) -> Result<LoadedIdentity, FileError> {
    let path = folder.join(CERTIFICATE_FILE_NAME);
    match ServerIdentity::load_or_create(&path) {
        Ok(identity) => Ok(LoadedIdentity {
            identity: Arc::new(identity),
            is_saved: true,
        }),
        Err(error @ FileError::Io(..)) if is_missing_or_empty(&path) => {
            tracing::warn!("{error} Until then, the invite will change at every start.");
            let identity =
                ServerIdentity::generate().map_err(|error| FileError::Io(path, error))?;
            Ok(LoadedIdentity {
                identity: Arc::new(identity),
                is_saved: false,
            })
        }
        Err(error) => Err(error),
    }
}

/// Whether there is surely nothing in a file. A file that may not be looked at might hold
/// something.
pub(super) fn is_missing_or_empty(path: &Path) -> bool {
    match fs::metadata(path) {
        Ok(metadata) => metadata.len() == 0,
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    }
}
