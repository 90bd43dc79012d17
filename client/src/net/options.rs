//! Who is joining a game, and by what means.

use std::sync::{Arc, Mutex};

use korok_shared::{
    lock,
    player_key::PlayerKey,
    protocol::PlayerName,
    world::{Seed, World},
};

use crate::platform::Dialler;

/// What a client needs in order to join, and to join again.
#[derive(Clone)]
pub struct ConnectOptions {
    /// The secret that identifies the player.
    pub key: PlayerKey,
    /// The name that they would like.
    pub name: PlayerName,
    /// The colour that they would like, if they mind.
    pub colour: Option<u8>,
    /// The server's password, or an empty text.
    pub password: String,
    /// Makes the connections.
    pub dialler: Dialler,
    /// The latest world. Clients that share this also share its tiles.
    pub world: Arc<Mutex<Option<World>>>,
    /// How fast the client's clock runs, which a test changes to make it drift.
    pub clock_rate: f64,
}

impl ConnectOptions {
    /// The options of a player on this machine, with no password.
    pub fn new(key: PlayerKey, name: PlayerName) -> Self {
        Self {
            key,
            name,
            colour: None,
            password: String::new(),
            dialler: Dialler::default(),
            world: Arc::default(),
            clock_rate: 1.0,
        }
    }

    /// Returns the world of a seed, which is the shared one if that has the same seed.
    pub(super) fn world_of(&self, seed: &Seed) -> World {
        let mut latest = lock(&self.world);
        match &*latest {
            Some(world) if world.seed() == seed => world.clone(),
            _ => latest.insert(World::new(seed)).clone(),
        }
    }
}
