//! Reads whole files up to a size limit, and writes them atomically.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use tempfile::NamedTempFile;

use super::error::FileError;

/// The size limit for a file that a person writes.
const MAX_TEXT_BYTES: u64 = 1024 * 1024;

/// Reads a file of up to `max_bytes`, or returns `None` if there is no such file.
pub fn read_at_most(path: &Path, max_bytes: u64) -> Result<Option<Vec<u8>>, FileError> {
    // Reading one byte more shows whether the file goes on beyond the limit.
    match read_start(path, max_bytes + 1) {
        Ok(bytes) if bytes.len() as u64 > max_bytes => {
            Err(FileError::TooLarge(path.into(), max_bytes))
        }
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(FileError::Io(path.into(), error)),
    }
}

/// Reads a file that a person has saved in any usual encoding, or returns `None` if there is none.
pub fn read_text(path: &Path) -> Result<Option<String>, FileError> {
    let bytes = read_at_most(path, MAX_TEXT_BYTES)?;
    Ok(bytes.as_deref().map(decode_text))
}

/// Replaces a file in one step, making its folder if need be. Only the file's owner can read it.
pub fn write_atomically(path: &Path, contents: &str) -> Result<(), FileError> {
    write_bytes_atomically(path, contents.as_bytes())
}

/// Does the same as [`write_atomically`], for a file that is not text.
pub fn write_bytes_atomically(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    write_then_rename(path, contents).map_err(|error| FileError::Io(path.into(), error))
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252.
pub(super) fn decode_text(bytes: &[u8]) -> String {
    let guessed_encoding = match bytes {
        [_, 0, ..] => encoding_rs::UTF_16LE,
        [0, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrides the guess.
    let (text, ..) = guessed_encoding.decode(bytes);
    text.into_owned()
}

fn read_start(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn write_then_rename(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // A rename is atomic only within one file system, so the temporary file is in the same folder.
    let mut temporary = NamedTempFile::new_in(folder)?;
    temporary.write_all(contents)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}
