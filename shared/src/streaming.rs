//! Terrain streaming: a background thread generates tiles ahead of the players who will need them.

use std::{
    sync::mpsc::{SyncSender, sync_channel},
    thread,
};

use glam::DVec2;

use crate::world::World;

/// Keeps a [`World`] loaded around some positions. The thread ends when this is dropped.
pub struct TileStreamer {
    world: World,
    requests: SyncSender<LoadRequest>,
}

struct LoadRequest {
    world: World,
    positions: Vec<DVec2>,
    clearing_index: Option<u32>,
}

impl TileStreamer {
    /// Starts the background thread.
    pub fn new(world: World) -> Self {
        let (requests, receiver) = sync_channel::<LoadRequest>(1);
        thread::spawn(move || {
            for request in receiver {
                request.world.load_around(&request.positions);
                if let Some(index) = request.clearing_index {
                    // The world caches the result, so the game will not have to wait for it.
                    request.world.clearing(index);
                }
            }
        });
        Self { world, requests }
    }

    /// Changes the world that later requests load.
    pub fn set_world(&mut self, world: World) {
        self.world = world;
    }

    /// Asks for the tiles around `positions`, and for a clearing to be found, without waiting.
    ///
    /// Call this again as the players move.
    pub fn request(&self, positions: Vec<DVec2>, clearing_index: Option<u32>) {
        let request = LoadRequest {
            world: self.world.clone(),
            positions,
            clearing_index,
        };
        // A request is dropped while the thread is busy, since a fresher one follows soon.
        self.requests.try_send(request).ok();
    }
}
