//! Results and bans that the database has not taken yet, and the spill file that keeps them.
//!
//! The file is padded with spaces. Its blocks are therefore reserved while the disk has room, and
//! it can be overwritten in place when the disk is too full for it to be replaced.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use korok_shared::files::{self, FileError};
use serde::{Deserialize, Serialize};

use super::race::FinishedRace;
use crate::room::Ban;

pub(super) const FILE_NAME: &str = "unsaved.json";
const FORMAT_VERSION: u32 = 1;
/// The reserved room holds about a hundred races of eight players.
const RESERVED_BYTES: usize = 128 * 1024;
/// The largest file holds the most races that can wait, each with the most players and the longest
/// names.
const MAX_FILE_BYTES: u64 = 128 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct UnsavedWrites {
    /// The races to add, oldest first.
    pub races: Vec<FinishedRace>,
    /// The whole list of bans, if it has changed.
    pub bans: Option<Vec<Ban>>,
}

#[derive(Serialize, Deserialize)]
struct VersionedFile<Contents> {
    version: u32,
    #[serde(flatten)]
    contents: Contents,
}

/// The part of the file that every version has, which tells a newer file from a damaged one.
#[derive(Deserialize)]
struct VersionHeader {
    version: u32,
}

impl UnsavedWrites {
    pub(super) fn is_empty(&self) -> bool {
        self.races.is_empty() && self.bans.is_none()
    }

    /// Says what is waiting, such as "2 results and the bans".
    pub(super) fn summary(&self) -> String {
        let mut parts = Vec::new();
        match self.races.len() {
            0 => {}
            1 => parts.push("1 result".to_owned()),
            count => parts.push(format!("{count} results")),
        }
        if self.bans.is_some() {
            parts.push("the bans".to_owned());
        }
        parts.join(" and ")
    }

    pub(super) fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = files::read_at_most(path, MAX_FILE_BYTES)?.unwrap_or_default();
        if bytes.trim_ascii().is_empty() {
            return Ok(Self::default());
        }
        let damaged = |_| FileError::Damaged(path.into());
        let header: VersionHeader = serde_json::from_slice(&bytes).map_err(damaged)?;
        if header.version > FORMAT_VERSION {
            return Err(FileError::Newer(path.into()));
        }
        let file: VersionedFile<Self> = serde_json::from_slice(&bytes).map_err(damaged)?;
        Ok(file.contents)
    }

    pub(super) fn save(&self, path: &Path) -> io::Result<()> {
        let json = serde_json::to_string(&VersionedFile {
            version: FORMAT_VERSION,
            contents: self,
        })?;
        let padding = " ".repeat(RESERVED_BYTES.saturating_sub(json.len()));
        // An atomic write comes first, since a power cut cannot leave that half done.
        if files::write_atomically(path, &format!("{json}{padding}")).is_ok() {
            return Ok(());
        }
        overwrite_in_place(path, json.into())
    }
}

/// Writes within the room that a file has already.
fn overwrite_in_place(path: &Path, mut bytes: Vec<u8>) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let available_bytes = file.metadata()?.len().min(MAX_FILE_BYTES) as usize;
    if bytes.len() > available_bytes {
        return Err(io::ErrorKind::StorageFull.into());
    }
    bytes.resize(available_bytes, b' ');
    file.write_all(&bytes)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{"version":1,"bans":[{"player":"00","name":"Mal","address":null}],
        "races":[{"ended_at":1700000000,"seed":"7","goal":5,"seconds":61.5,"timed_out":false,
                  "scores":[{"player":"01","name":"Ada","score":5,"won":true}]}]}   "#;

    #[test]
    fn a_version_1_file_is_read_and_a_shorter_list_replaces_a_longer_one() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, VERSION_1).unwrap();
        let mut unsaved = UnsavedWrites::load(file.path()).unwrap();
        assert_eq!(unsaved.summary(), "1 result and the bans");

        for race_count in [2000, 1] {
            unsaved.races = vec![unsaved.races[0].clone(); race_count];
            unsaved.save(file.path()).unwrap();
            assert_eq!(UnsavedWrites::load(file.path()).unwrap(), unsaved);
        }
    }

    #[test]
    fn newer_and_damaged_files_are_told_apart() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let load = |text: &str| {
            std::fs::write(&file, text).unwrap();
            UnsavedWrites::load(file.path())
        };

        assert!(matches!(load(r#"{"version":2}"#), Err(FileError::Newer(_))));
        assert!(matches!(load(&VERSION_1[..90]), Err(FileError::Damaged(_))));
    }
}
