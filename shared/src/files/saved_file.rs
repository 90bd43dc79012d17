//! Versioned TOML files, which the game both writes and reads.

use std::{io, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[cfg(feature = "native")]
use super::disk::{read_at_most, write_atomically};
use super::error::FileError;

/// The size limit for a file that the game saves. A list of 200,000 known servers fits.
#[cfg(feature = "native")]
const MAX_SAVED_BYTES: u64 = 16 * 1024 * 1024;

/// A TOML file that only its owner can read, with a `version` key before its contents.
pub trait SavedFile: Serialize + DeserializeOwned {
    /// The version of the newest format, which is the one that is written.
    const VERSION: u32;

    /// Reads the file, or returns `None` if there is none.
    #[cfg(feature = "native")]
    fn load(path: &Path) -> Result<Option<Self>, FileError> {
        let bytes = read_at_most(path, MAX_SAVED_BYTES)?;
        bytes
            .map(|bytes| Self::from_file_contents(path, &bytes))
            .transpose()
    }

    /// Replaces the file in one step, making its folder if need be.
    #[cfg(feature = "native")]
    fn save(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, &self.to_file_contents(path)?)
    }

    /// Parses a file's contents. An error names `path`.
    fn from_file_contents(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let damaged = |_| FileError::Damaged(path.into());
        // The version is read by itself first, since the rest of a newer file may not parse.
        let header: VersionHeader = toml::from_slice(bytes).map_err(damaged)?;
        if header.version > Self::VERSION {
            return Err(FileError::Newer(path.into()));
        }
        toml::from_slice(bytes).map_err(damaged)
    }

    /// Returns the text that is saved. An error names `path`.
    fn to_file_contents(&self, path: &Path) -> Result<String, FileError> {
        let contents = toml::to_string(self)
            .map_err(|error| FileError::Io(path.into(), io::Error::other(error)))?;
        Ok(format!("version = {}\n{contents}", Self::VERSION))
    }
}

#[derive(Deserialize)]
struct VersionHeader {
    version: u32,
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::NamedTempFile;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct SampleDocument {
        text: String,
    }

    impl SavedFile for SampleDocument {
        const VERSION: u32 = 1;
    }

    #[test]
    fn a_saved_file_round_trips() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/note.toml");
        assert_eq!(SampleDocument::load(&path).unwrap(), None);
        let note = SampleDocument { text: "hi".into() };
        note.save(&path).unwrap();
        assert_eq!(SampleDocument::load(&path).unwrap(), Some(note));
    }

    #[test]
    fn newer_and_damaged_files_are_told_apart() {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, "version = 2\nother = 1").unwrap();
        assert!(matches!(
            SampleDocument::load(file.path()),
            Err(FileError::Newer(_))
        ));
        fs::write(&file, b"vers\xff").unwrap();
        assert!(matches!(
            SampleDocument::load(file.path()),
            Err(FileError::Damaged(_))
        ));
    }
}
