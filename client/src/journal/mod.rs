//! What the player keeps from one evening to the next: the album, the daily hunts, the records and
//! the replays. All of it stays on their own device.

pub(crate) mod medals;
mod progress;
mod progress_file;
mod replay_library;
#[cfg(test)]
mod tests;

use korok_shared::daily::Day;

use crate::platform;
pub(crate) use medals::{MEDAL_NAMES, MedalTimes, medal_for};
pub(crate) use progress::{Change, DailyResult, Find, PlayedRound, Progress};
pub(crate) use progress_file::ProgressFile;
pub(crate) use replay_library::{ReplayEntry, ReplayLibrary};

/// The day of the latest hunt, by this device's clock.
pub(crate) fn today() -> Day {
    Day::containing(platform::unix_time().as_secs()).max(Day::first())
}
