//! What the interface is shown of the journal, and of a replay that is being watched.

use std::sync::Arc;

use glam::DVec3;
use korok_shared::{
    daily::Day,
    replay::{Replay, ReplaySummary},
};

use crate::{
    frame::Camera,
    journal::{Progress, ReplayEntry},
};

pub(crate) const REPLAYS_PER_PAGE: usize = 5;

pub(crate) struct JournalView<'a> {
    pub progress: &'a Progress,
    pub today: Day,
    /// The medal times of the hunt that is being shown or played, once they are known.
    pub medal_seconds: Option<[u32; 3]>,
    /// The page that a link to that hunt can open, if there is one.
    pub page_url: Option<String>,
    /// One page of the replays, the number of newer ones, and the number in all.
    pub replays: &'a [ReplayRow],
    pub first_replay: usize,
    pub replay_count: usize,
    /// Whether the round that has just ended has a moment to watch again.
    pub has_best_moment: bool,
}

pub(crate) struct ReplayRow {
    pub entry: ReplayEntry,
    /// What happened in it, or why it cannot be read.
    pub summary: Result<ReplaySummary, String>,
}

/// A replay at one time. Players are known by their index in it.
pub(crate) struct ReplayView {
    pub replay: Arc<Replay>,
    /// Where the replay is in the library, if it is.
    pub entry: Option<ReplayEntry>,
    pub seconds: f64,
    pub length_seconds: f64,
    pub is_paused: bool,
    pub speed: f64,
    pub hour: f64,
    pub is_photo_mode: bool,
    pub followed: Option<u16>,
    pub positions: Vec<(u16, DVec3)>,
    pub scores: Vec<u8>,
    pub camera: Camera,
}
