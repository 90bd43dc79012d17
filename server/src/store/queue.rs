//! The write-behind queue that the game's thread shares with the writer's thread.
//!
//! Neither thread holds the lock while it uses the disk.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use korok_shared::{lock, protocol::WinRecord};

use super::unsaved::UnsavedWrites;

pub(super) struct WriteQueue {
    state: Mutex<WriteQueueState>,
    changed: Condvar,
}

pub(super) struct WriteQueueState {
    /// What the database has not taken yet.
    pub unsaved: UnsavedWrites,
    /// What the spill file is known to hold.
    pub in_spill_file: UnsavedWrites,
    /// Whether the latest attempt to write to the database failed.
    pub is_failing: bool,
    /// The win records after the latest write, until the game takes them.
    pub new_records: Option<Vec<WinRecord>>,
    pub is_closed: bool,
}

impl WriteQueue {
    /// Creates a queue that starts with what the spill file holds.
    pub(super) fn new(in_spill_file: UnsavedWrites) -> Self {
        let state = WriteQueueState {
            unsaved: in_spill_file.clone(),
            in_spill_file,
            is_failing: false,
            new_records: None,
            is_closed: false,
        };
        Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
        }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, WriteQueueState> {
        lock(&self.state)
    }

    /// Wakes the other thread, after a change to the state.
    pub(super) fn notify(&self) {
        self.changed.notify_all();
    }

    /// Waits until there is something to write, and returns a copy of it. With `has_other_work`, it
    /// does not wait, and the copy may be empty. Returns `None` once the store has closed.
    pub(super) fn wait_for_batch(&self, has_other_work: bool) -> Option<UnsavedWrites> {
        let is_idle =
            |state: &mut WriteQueueState| !state.is_closed && state.is_flushed() && !has_other_work;
        let state = self.changed.wait_while(self.lock(), is_idle).ok()?;
        (!state.is_closed).then(|| state.unsaved.clone())
    }

    /// Waits until everything is written, but for no longer than `timeout`.
    pub(super) fn wait_until_flushed<'a>(
        &self,
        state: MutexGuard<'a, WriteQueueState>,
        timeout: Duration,
    ) -> MutexGuard<'a, WriteQueueState> {
        let (state, _) = self
            .changed
            .wait_timeout_while(state, timeout, |state| !state.is_flushed())
            .unwrap_or_else(PoisonError::into_inner);
        state
    }
}

impl WriteQueueState {
    pub(super) fn is_spill_file_current(&self) -> bool {
        self.in_spill_file == self.unsaved
    }

    /// Whether the database has everything, and the next start will not write any of it again.
    fn is_flushed(&self) -> bool {
        self.unsaved.is_empty() && self.in_spill_file.is_empty()
    }
}
