//! The files that the client reads and writes.

use std::{fs, io, path::Path};

/// Writes a whole file at a path that the user gave.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}
