//! Opens a player's first race with a korok that no one contests, in a heap of leaves to gust.

use glam::Vec3Swizzles;
use korok_shared::{
    math::{Rng, direction_to_yaw, yaw_to_direction},
    protocol::{PlayerRole, party::PuzzleKind},
};

use super::{Game, hiding};

/// The heap lies this far across the clearing, in the way that its player first faces.
const HEAP_METRES: f64 = 12.0;
const ATTEMPTS: u32 = 24;
/// Each attempt strays this much farther from straight ahead.
const STRAY_RADIANS: f64 = 0.06;

impl Game {
    pub(super) fn place_first_koroks(&mut self) {
        let players = self.scoreboard.players.iter();
        let people = players.filter(|(_, player)| player.role != PlayerRole::Rival);
        let mut rng = Rng::new(&[self.secrets.next_u64()]);
        for id in people.map(|(id, _)| *id).collect::<Vec<_>>() {
            let clearing = self.scoreboard.clearing;
            let ahead = direction_to_yaw(clearing - self.start_position(id).xz());
            let heap = (0..ATTEMPTS).find_map(|attempt| {
                let stray = rng.range(-1.0, 1.0) * STRAY_RADIANS * f64::from(attempt);
                let position = clearing + yaw_to_direction(ahead + stray) * HEAP_METRES;
                hiding::find_puzzle_near(PuzzleKind::LeafHeap, position, &mut rng, &self.world)
            });
            if let Some(heap) = heap {
                let korok = self.spawner.new_id();
                self.spawner.place(korok, heap, Some(id));
            }
        }
    }
}
