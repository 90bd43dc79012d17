//! Joins a room to the store: saves what the room hands over, and tells it how that went.

use std::time::{Duration, Instant};

use crate::{
    room::{Ban, RaceResult, Room},
    store::{FinishedRace, SaveStatus, Store},
};

/// How long a result is held back for a disk that neither takes it nor refuses it.
const SAVE_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) struct RoomPersistence {
    store: Store,
    /// When the latest result went to the store. This is real time, as the disk's is.
    last_save_began: Instant,
}

impl RoomPersistence {
    pub(super) fn new(store: Store) -> Self {
        Self {
            store,
            last_save_began: Instant::now(),
        }
    }

    pub(super) fn save_result(&mut self, result: &RaceResult) {
        self.store.add_race(FinishedRace::new(result));
        self.last_save_began = Instant::now();
    }

    pub(super) fn save_bans(&self, bans: Vec<Ban>) {
        self.store.set_bans(bans);
    }

    /// Passes new records on, and lets a result be announced once the disk has it or has failed.
    pub(super) fn report_to(&mut self, room: &mut Room) {
        // The status is read first, so that the records include a race that it calls saved.
        let status = self.store.save_status();
        if let Some(records) = self.store.take_records() {
            room.set_records(records);
        }
        if !room.is_saving_result() {
            return;
        }
        match status {
            SaveStatus::Saved => room.announce_result(true),
            SaveStatus::Writing if self.last_save_began.elapsed() < SAVE_TIMEOUT => {}
            SaveStatus::Writing | SaveStatus::Retrying => room.announce_result(false),
        }
    }
}
