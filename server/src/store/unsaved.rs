//! Results and bans that the database has not taken yet, and the file that keeps them meanwhile.
//!
//! The file is padded with spaces and overwritten in place. Its blocks are therefore reserved
//! while the disk has room, and it can still be written when the disk is full.

use std::{
    fs::File,
    io::{self, Seek, Write},
    path::Path,
};

use korok_shared::files::{self, FileError};
use serde::{Deserialize, Serialize};

use super::{Ban, Race};

pub(super) const FILE_NAME: &str = "unsaved.json";
const VERSION: u32 = 1;
/// This holds about a hundred races of eight players.
const RESERVED_BYTES: u64 = 128 * 1024;
/// This holds the most races that can wait, each with the most players and the longest names.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Unsaved {
    /// Oldest first.
    pub races: Vec<Race>,
    /// The whole list, if it has changed.
    pub bans: Option<Vec<Ban>>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<Contents> {
    version: u32,
    #[serde(flatten)]
    contents: Contents,
}

impl Unsaved {
    /// How many writes are waiting.
    pub(super) fn count(&self) -> usize {
        self.races.len() + usize::from(self.bans.is_some())
    }

    /// Says what is waiting, such as "2 results and the bans".
    pub(super) fn summary(&self) -> String {
        let results = match self.races.len() {
            0 => None,
            1 => Some("1 result".to_owned()),
            count => Some(format!("{count} results")),
        };
        let bans = self.bans.as_ref().map(|_| "the bans".to_owned());
        results.into_iter().chain(bans).collect::<Vec<_>>().join(" and ")
    }

    pub(super) fn load(path: &Path) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let bytes = files::read_at_most(path, MAX_BYTES)?.unwrap_or_default();
        if bytes.trim_ascii().is_empty() {
            return Ok(Self::default());
        }
        let damaged = |_| FileError::Damaged(path.into());
        if serde_json::from_slice::<Header>(&bytes).map_err(damaged)?.version > VERSION {
            return Err(FileError::Newer(path.into()));
        }
        Ok(serde_json::from_slice::<Versioned<Self>>(&bytes).map_err(damaged)?.contents)
    }

    pub(super) fn save(&self, path: &Path) -> io::Result<()> {
        let mut bytes = serde_json::to_vec(&Versioned { version: VERSION, contents: self })?;
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        let old_length = file.seek(io::SeekFrom::End(0))?;
        let length = old_length.max(RESERVED_BYTES).max(bytes.len() as u64);
        // The file grows before it is changed, so that a lack of room spoils nothing in it.
        let growth = file.write_all(&vec![b' '; (length - old_length) as usize]);
        let length = file.stream_position()?;
        if length < bytes.len() as u64 {
            return growth;
        }
        bytes.resize(length as usize, b' ');
        file.rewind()?;
        file.write_all(&bytes)?;
        file.sync_all()
    }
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
        let mut unsaved = Unsaved::load(file.path()).unwrap();
        assert_eq!(unsaved.summary(), "1 result and the bans");

        for count in [2000, 1] {
            unsaved.races = vec![unsaved.races[0].clone(); count];
            unsaved.save(file.path()).unwrap();
            assert_eq!(Unsaved::load(file.path()).unwrap(), unsaved);
        }
    }

    #[test]
    fn newer_and_damaged_files_are_told_apart() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, r#"{"version":2}"#).unwrap();
        assert!(matches!(Unsaved::load(file.path()), Err(FileError::Newer(_))));
        std::fs::write(&file, &VERSION_1[..90]).unwrap();
        assert!(matches!(Unsaved::load(file.path()), Err(FileError::Damaged(_))));
    }
}
