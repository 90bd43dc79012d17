//! Grows tiles on a thread of its own, ahead of the players who will need them.

use std::{
    sync::mpsc::{SyncSender, sync_channel},
    thread,
};

use glam::DVec2;

use super::World;

/// Keeps a [`World`] loaded around some places. The thread ends when this is dropped.
pub struct TileStreamer {
    requests: SyncSender<(Vec<DVec2>, Option<u32>)>,
}

impl TileStreamer {
    /// Starts the thread.
    pub fn new(world: World) -> Self {
        let (requests, waiting) = sync_channel::<(Vec<DVec2>, Option<u32>)>(1);
        thread::spawn(move || {
            for (places, clearing) in waiting {
                world.load_around(&places);
                clearing.map(|index| world.clearing(index));
            }
        });
        Self { requests }
    }

    /// Asks for the tiles around `places`, and for a clearing to be found, without waiting.
    /// Call it again as they move.
    pub fn request(&self, places: Vec<DVec2>, clearing: Option<u32>) {
        // While the thread is busy a request is dropped; a fresher one follows soon.
        self.requests.try_send((places, clearing)).ok();
    }
}
