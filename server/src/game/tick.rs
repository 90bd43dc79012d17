//! One tick of the game: koroks spawn and move, players take their steps, and the phase moves on.

use glam::Vec3Swizzles;
use korok_shared::{protocol::RacePhase, time::TICKS_PER_SECOND};

use super::Game;

/// The time between two checks of which tiles need koroks.
const SPAWN_INTERVAL_TICKS: u64 = 6;
/// The time between two checks of the beacons, and of which puzzles each player can see.
const PARTY_INTERVAL_TICKS: u64 = 4;
/// The time between two points of a player's route.
const ROUTE_INTERVAL_TICKS: u64 = TICKS_PER_SECOND;

impl Game {
    pub(super) fn tick(&mut self) {
        self.now = self.now + 1;
        let is_undecided = self.scoreboard.phase.is_race() && self.held_result.is_none();
        if is_undecided && self.now.0.is_multiple_of(SPAWN_INTERVAL_TICKS) {
            let players: Vec<_> = self.player_positions().collect();
            self.spawner
                .spawn_around(&players, self.now, &self.rules, &self.world);
        }
        if self.is_hunt() {
            self.move_koroks();
            if self.now.0.is_multiple_of(ROUTE_INTERVAL_TICKS) {
                self.record_routes();
            }
        }
        self.move_players();
        self.land_gusts();
        if self.is_undecided_hunt() {
            self.mode().tick(self);
        }
        self.advance_phase();
        if self.rules.is_party() && self.now.0.is_multiple_of(PARTY_INTERVAL_TICKS) {
            if self.is_undecided_hunt() {
                self.return_loose_koroks();
                if self.has_beacons() && self.fixed_course_seed.is_none() {
                    self.update_beacons();
                }
            }
            self.update_sightings();
        }
    }

    pub(super) fn is_undecided_hunt(&self) -> bool {
        self.is_hunt() && self.held_result.is_none()
    }

    fn is_hunt(&self) -> bool {
        matches!(self.scoreboard.phase, RacePhase::Hunt(_))
    }

    fn move_koroks(&mut self) {
        let hunters: Vec<_> = self
            .hunters()
            .map(|(_, avatar)| avatar.body.position)
            .collect();
        self.spawner.tick(self.now, &hunters, &self.world);
    }

    fn record_routes(&mut self) {
        let clearing = self.scoreboard.clearing;
        let offsets: Vec<_> = self
            .hunters()
            .map(|(id, avatar)| (id, avatar.body.position.xz() - clearing))
            .collect();
        for (id, offset) in offsets {
            self.routes.add_point(id, offset);
        }
    }

    fn move_players(&mut self) {
        let mut steps = Vec::with_capacity(self.avatars.len());
        for (&id, avatar) in &mut self.avatars {
            avatar.tick(id, self.now, &self.rules, &self.world, &mut steps);
        }
        let work_areas = self.spawner.work_areas();
        for step in &steps {
            if let Some(gust) = step.gust.filter(|_| !self.contest().is_hider(step.player)) {
                self.start_gust(step, gust);
            }
            if self.is_hunt() && self.scoreboard.is_racing(step.player) {
                self.apply_step_to_koroks(step, &work_areas);
                if self.held_result.is_none() {
                    self.mode().apply_step(self, step);
                }
                if let Some(avatar) = self.avatars.get_mut(&step.player) {
                    avatar.stats.add_step(&step.body, step.previous_position);
                }
            }
        }
    }
}
