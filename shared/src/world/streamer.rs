//! Grows tiles on a thread of its own, ahead of the players who will need them.

use std::{
    sync::mpsc::{SyncSender, sync_channel},
    thread,
};

use glam::DVec2;

use super::World;

/// Keeps a [`World`] loaded around some places. The thread ends when this is dropped.
pub struct Streamer {
    places: SyncSender<Vec<DVec2>>,
}

impl Streamer {
    /// Starts the thread.
    pub fn new(world: World) -> Self {
        let (places, requests) = sync_channel::<Vec<DVec2>>(1);
        thread::spawn(move || requests.iter().for_each(|places| world.stream(&places)));
        Self { places }
    }

    /// Asks for the tiles around `places`, without waiting. Call it again as they move.
    pub fn follow(&self, places: Vec<DVec2>) {
        // While the thread is busy a request is dropped; a fresher one follows soon.
        self.places.try_send(places).ok();
    }
}
