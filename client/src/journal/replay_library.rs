//! The replays that the game keeps: each round that was played, and the ghost of each daily hunt.
//!
//! There is no index to go stale. A replay's name says when it was saved, and whether it is kept.

use korok_shared::{
    daily::Day,
    files::FileError,
    replay::{FILE_EXTENSION, Replay},
};

use crate::platform::{self, Storage};

const REPLAY_FOLDER: &str = "replays";
const GHOST_FOLDER: &str = "ghosts";
const KEPT_PREFIX: &str = "kept-";
/// The room for replays that are not marked to keep. A site has only about 5 MB in all.
const MAX_REPLAY_BYTES: u64 = if platform::IS_BROWSER {
    1_500_000
} else {
    50_000_000
};
/// The ghosts of the earliest days make way once all of them take more than this.
const MAX_GHOST_BYTES: u64 = MAX_REPLAY_BYTES / 3;

pub(crate) struct ReplayLibrary {
    storage: Storage,
    pub(super) max_replay_bytes: u64,
}

/// One saved replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ReplayEntry {
    /// When it was saved, in milliseconds since 1970.
    pub saved_at_ms: u64,
    /// Whether the player has marked it, so that it is never deleted.
    pub is_kept: bool,
}

impl ReplayEntry {
    fn parse(name: &str) -> Option<Self> {
        let stem = name.strip_suffix(FILE_EXTENSION)?.strip_suffix('.')?;
        let time = stem.strip_prefix(KEPT_PREFIX);
        Some(Self {
            saved_at_ms: time.unwrap_or(stem).parse().ok()?,
            is_kept: time.is_some(),
        })
    }

    fn document_name(self) -> String {
        let prefix = if self.is_kept { KEPT_PREFIX } else { "" };
        format!(
            "{REPLAY_FOLDER}/{prefix}{}.{FILE_EXTENSION}",
            self.saved_at_ms
        )
    }
}

impl ReplayLibrary {
    pub(crate) fn new(storage: Storage) -> Self {
        Self {
            storage,
            max_replay_bytes: MAX_REPLAY_BYTES,
        }
    }

    /// Every replay, newest first.
    pub(crate) fn entries(&self) -> Vec<ReplayEntry> {
        self.sized_entries()
            .into_iter()
            .map(|(entry, _)| entry)
            .collect()
    }

    pub(crate) fn load(&self, entry: ReplayEntry) -> anyhow::Result<Replay> {
        self.read(&entry.document_name())
    }

    /// Saves a replay, after deleting the oldest that are not kept if it needs their room.
    pub(crate) fn save(
        &self,
        replay: &Replay,
        mut saved_at_ms: u64,
    ) -> Result<ReplayEntry, FileError> {
        let bytes = replay.to_bytes();
        let entries = self.sized_entries();
        while entries
            .iter()
            .any(|(entry, _)| entry.saved_at_ms == saved_at_ms)
        {
            saved_at_ms += 1;
        }
        let unkept = entries.into_iter().filter(|(entry, _)| !entry.is_kept);
        let room = self.max_replay_bytes.saturating_sub(bytes.len() as u64);
        self.prune(
            unkept.map(|(entry, size)| (entry.document_name(), size)),
            room,
        );

        let entry = ReplayEntry {
            saved_at_ms,
            is_kept: false,
        };
        self.storage.write_bytes(&entry.document_name(), &bytes)?;
        Ok(entry)
    }

    pub(crate) fn set_kept(
        &self,
        entry: ReplayEntry,
        is_kept: bool,
    ) -> Result<ReplayEntry, FileError> {
        let changed = ReplayEntry { is_kept, ..entry };
        self.storage
            .rename(&entry.document_name(), &changed.document_name())?;
        Ok(changed)
    }

    /// The player's best run of a day's hunt.
    pub(crate) fn ghost(&self, day: Day) -> Option<Replay> {
        self.read(&ghost_name(day)).ok()
    }

    /// Makes a run the day's ghost, unless the file there is of a quicker one or cannot be read.
    pub(crate) fn offer_ghost(&self, day: Day, run: &Replay) -> Result<(), FileError> {
        let name = ghost_name(day);
        let is_best = self
            .ghost(day)
            .is_some_and(|ghost| run.header.seconds < ghost.header.seconds);
        if is_best || !self.storage.exists(&name) {
            let mut ghosts = self.storage.list(GHOST_FOLDER);
            ghosts.sort_unstable_by(|one, other| other.cmp(one));
            self.prune(
                ghosts
                    .into_iter()
                    .map(|(name, size)| (format!("{GHOST_FOLDER}/{name}"), size)),
                MAX_GHOST_BYTES,
            );
            self.storage.write_bytes(&name, &run.to_bytes())?;
        }
        Ok(())
    }

    fn sized_entries(&self) -> Vec<(ReplayEntry, u64)> {
        let documents = self.storage.list(REPLAY_FOLDER).into_iter();
        let mut entries: Vec<_> = documents
            .filter_map(|(name, size)| Some((ReplayEntry::parse(&name)?, size)))
            .collect();
        entries.sort_unstable_by(|one, other| other.cmp(one));
        entries
    }

    fn read(&self, name: &str) -> anyhow::Result<Replay> {
        Ok(Replay::from_bytes(
            &self.storage.read_bytes(name)?.unwrap_or_default(),
        )?)
    }

    /// Deletes the documents that come after the first `room` bytes, but none that cannot be read.
    fn prune(&self, documents: impl Iterator<Item = (String, u64)>, room: u64) {
        let mut total = 0;
        for (name, size) in documents {
            total += size;
            if total > room && self.read(&name).is_ok() {
                self.storage.remove(&name);
            }
        }
    }
}

fn ghost_name(day: Day) -> String {
    format!("{GHOST_FOLDER}/{day}.{FILE_EXTENSION}")
}
