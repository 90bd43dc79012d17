//! Results and bans that the database has not taken yet, and the file that keeps them meanwhile.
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

use super::{Ban, FinishedRace};

pub(super) const FILE_NAME: &str = "unsaved.json";
const VERSION: u32 = 1;
/// This holds about a hundred races of eight players.
const RESERVED_BYTES: usize = 128 * 1024;
/// This holds the most races that can wait, each with the most players and the longest names.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Unsaved {
    /// Oldest first.
    pub races: Vec<FinishedRace>,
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
        results
            .into_iter()
            .chain(bans)
            .collect::<Vec<_>>()
            .join(" and ")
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
        if serde_json::from_slice::<Header>(&bytes)
            .map_err(damaged)?
            .version
            > VERSION
        {
            return Err(FileError::Newer(path.into()));
        }
        Ok(serde_json::from_slice::<Versioned<Self>>(&bytes)
            .map_err(damaged)?
            .contents)
    }

    pub(super) fn save(&self, path: &Path) -> io::Result<()> {
        let json = serde_json::to_string(&Versioned {
            version: VERSION,
            contents: self,
        })?;
        let padding = " ".repeat(RESERVED_BYTES.saturating_sub(json.len()));
        // Replacing comes first, since a power cut cannot leave that half done.
        files::write_atomically(path, &format!("{json}{padding}"))
            .or_else(|_| overwrite(path, json.into()))
    }
}

/// Writes within the room that a file has already.
fn overwrite(path: &Path, mut bytes: Vec<u8>) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let room = file.metadata()?.len().min(MAX_BYTES) as usize;
    if bytes.len() > room {
        return Err(io::ErrorKind::StorageFull.into());
    }
    bytes.resize(room, b' ');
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
        assert!(matches!(
            Unsaved::load(file.path()),
            Err(FileError::Newer(_))
        ));
        std::fs::write(&file, &VERSION_1[..90]).unwrap();
        assert!(matches!(
            Unsaved::load(file.path()),
            Err(FileError::Damaged(_))
        ));
    }
}
