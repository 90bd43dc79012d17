//! The ways in which using a file fails, each with a sentence for the player.

use std::{io, path::PathBuf};

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system names no home folder.
    #[error("There is no home folder to keep files in; set KOROK_HOME to a folder.")]
    NoHome,
    /// The operating system reported an error.
    #[error("Could not use {} ({}); check its permissions and the free space.", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// The file's contents could not be parsed or used.
    #[error("{} is damaged; restore it, or move it away to start afresh.", .0.display())]
    Damaged(PathBuf),
    /// The file is in the format of a later release.
    #[error("{} was saved by a newer Korok Hunt; update this copy.", .0.display())]
    Newer(PathBuf),
    /// The file has more than this many bytes, which no file of its kind needs.
    #[error(
        "{} is too large (over {} kB); check that it is the right file.",
        .0.display(), .1 / 1024
    )]
    TooLarge(PathBuf, u64),
    /// A browser has no storage for the page, or that storage is full.
    #[error(
        "This browser will not keep your name and settings; let this site store data if you want \
         it to."
    )]
    NoBrowserStorage,
}
