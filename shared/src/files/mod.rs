//! Where files are kept, and how they are written so that a crash leaves none half done.

mod sheet;
pub mod values;

pub use crate::compat::files::*;
use std::{
    env, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tempfile::NamedTempFile;

pub use sheet::{ConfigError, ConfigFile};

/// The most that is read of a file that a person types.
const MAX_TEXT_BYTES: u64 = 1 << 20;
/// The most that is read of a file that the game saves. It holds 200,000 known servers.
const MAX_SAVED_BYTES: u64 = 16 << 20;

/// Why a saved file could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system names no home folder.
    #[error("There is no home folder to keep files in; set KOROK_HOME to a folder.")]
    NoHome,
    /// The system refused.
    #[error("Could not use {} ({}); check its permissions and the free space.", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// The contents make no sense.
    #[error("{} is damaged; restore it, or move it away to start afresh.", .0.display())]
    Damaged(PathBuf),
    /// The format is a later one.
    #[error("{} was saved by a newer Korok Hunt; update this copy.", .0.display())]
    Newer(PathBuf),
    /// It has more than this many bytes, which no such file needs.
    #[error(
        "{} is too large (over {} kB); check that it is the right file.",
        .0.display(), .1 / 1024
    )]
    TooLarge(PathBuf, u64),
}

/// The folder for this user's files: `KOROK_HOME`, or the platform's usual place.
pub fn home_folder() -> Result<PathBuf, FileError> {
    if let Some(home) = moved_home() {
        return Ok(home.into());
    }
    let platform = etcetera::base_strategy::choose_native_strategy();
    Ok(platform
        .map_err(|_| FileError::NoHome)?
        .data_dir()
        .join("korok"))
}

/// Whether the user has said where their files are to go.
pub fn is_home_overridden() -> bool {
    moved_home().is_some()
}

fn moved_home() -> Option<std::ffi::OsString> {
    env::var_os("KOROK_HOME").filter(|home| !home.is_empty())
}

/// A TOML file that only its owner can read, with a `version` key before its contents.
pub trait SavedFile: Serialize + DeserializeOwned {
    /// The newest format, which is the one written.
    const VERSION: u32;

    /// Reads the file, or returns `None` if there is none.
    fn load(path: &Path) -> Result<Option<Self>, FileError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let Some(bytes) = read_at_most(path, MAX_SAVED_BYTES)? else {
            return Ok(None);
        };
        let damaged = |_| FileError::Damaged(path.into());
        if toml::from_slice::<Header>(&bytes).map_err(damaged)?.version > Self::VERSION {
            return Err(FileError::Newer(path.into()));
        }
        toml::from_slice(&bytes).map(Some).map_err(damaged)
    }

    /// Replaces the file in one step, making its folder if need be.
    fn save(&self, path: &Path) -> Result<(), FileError> {
        let contents = toml::to_string(self)
            .map_err(|error| FileError::Io(path.into(), io::Error::other(error)))?;
        write_atomically(path, &format!("version = {}\n{contents}", Self::VERSION))
    }
}

/// Replaces a file in one step, making its folder if need be. Only its owner can read it.
pub fn write_atomically(path: &Path, contents: &str) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        draft.write_all(contents.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|error| FileError::Io(path.into(), error))
}

/// Reads a file that a person has saved, or returns `None` if there is none.
pub fn read_text(path: &Path) -> Result<Option<String>, FileError> {
    Ok(read_at_most(path, MAX_TEXT_BYTES)?.map(|bytes| decode(&bytes)))
}

/// UTF-8 or UTF-16, with or without a byte-order mark; failing those, Windows' Western code page.
fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [_, 0, ..] => encoding_rs::UTF_16LE,
        [0, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    encoding.decode(bytes).0.into_owned()
}

/// Reads a file of up to `max_bytes`, or returns `None` if there is none.
pub fn read_at_most(path: &Path, max_bytes: u64) -> Result<Option<Vec<u8>>, FileError> {
    let mut bytes = Vec::new();
    match fs::File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > max_bytes => Err(FileError::TooLarge(path.into(), max_bytes)),
        Ok(_) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(FileError::Io(path.into(), error)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Note {
        text: String,
    }

    impl SavedFile for Note {
        const VERSION: u32 = 1;
    }

    #[test]
    fn a_saved_file_comes_back_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/note.toml");
        assert_eq!(Note::load(&path).unwrap(), None);
        let note = Note { text: "hi".into() };
        note.save(&path).unwrap();
        assert_eq!(Note::load(&path).unwrap(), Some(note));
    }

    #[test]
    fn newer_and_damaged_files_are_told_apart() {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, "version = 2\nother = 1").unwrap();
        assert!(matches!(Note::load(file.path()), Err(FileError::Newer(_))));
        fs::write(&file, b"vers\xff").unwrap();
        assert!(matches!(
            Note::load(file.path()),
            Err(FileError::Damaged(_))
        ));
    }
}
