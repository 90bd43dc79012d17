//! Terrain streaming: a background thread generates tiles ahead of the players who will need them.

use std::{
    sync::mpsc::{SyncSender, sync_channel},
    thread,
};

use glam::DVec2;

use super::World;

/// Keeps a [`World`] loaded around some positions. The thread ends when this is dropped.
pub struct TileStreamer {
    requests: SyncSender<LoadRequest>,
}

struct LoadRequest {
    positions: Vec<DVec2>,
    clearing_index: Option<u32>,
}

impl TileStreamer {
    /// Starts the background thread.
    pub fn new(world: World) -> Self {
        let (requests, receiver) = sync_channel::<LoadRequest>(1);
        thread::spawn(move || {
            for request in receiver {
                world.load_around(&request.positions);
                if let Some(index) = request.clearing_index {
                    // The world caches the result, so the game will not have to wait for it.
                    world.clearing(index);
                }
            }
        });
        Self { requests }
    }

    /// Asks for the tiles around `positions`, and for a clearing to be found, without waiting.
    ///
    /// Call this again as the players move.
    pub fn request(&self, positions: Vec<DVec2>, clearing_index: Option<u32>) {
        let request = LoadRequest {
            positions,
            clearing_index,
        };
        // A request is dropped while the thread is busy, since a fresher one follows soon.
        self.requests.try_send(request).ok();
    }
}
