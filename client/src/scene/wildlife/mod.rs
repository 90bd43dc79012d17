//! The animals round the camera, which graze, flock and swim, and flee from hunters.
//!
//! They are scenery, so the server knows nothing of them. The seed says where each group lives, and
//! the only state is when it was startled. No animal is gold, glows or rustles, as a cue does.

mod butterflies;
mod motion;
mod species;

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};
use korok_shared::{math::Rng, world::World};

use super::{
    contents::SceneContents,
    grid::{cell_rng, cells_near},
};
use crate::frame::Frame;
use species::{Animal, Habits};

/// Animals keep this far from a landmark, so that none stands in a wall.
const LANDMARK_CLEARANCE_METRES: f64 = 8.0;

#[derive(Default)]
pub(super) struct Wildlife {
    /// The group of each kind of animal in each cell that is in range, if the cell has one.
    cells: BTreeMap<(Animal, [i64; 2]), Option<Group>>,
}

/// A flock, a herd or a school.
struct Group {
    animal: Animal,
    /// The point on the ground that the group keeps near.
    home: DVec3,
    rng_seed: u64,
    size: u64,
    alarm: Option<Alarm>,
}

#[derive(Clone, Copy)]
struct Alarm {
    at_seconds: f64,
    /// The unit vector away from whoever raised it.
    away: DVec2,
}

impl Wildlife {
    pub(super) fn draw(&mut self, contents: &SceneContents, frame: &mut Frame) {
        butterflies::draw(frame);
        // The map is rebuilt, which forgets the cells that are out of range.
        let mut previous = std::mem::take(&mut self.cells);
        for animal in Animal::ALL {
            let Habits {
                cell_metres,
                range_metres,
                ..
            } = animal.habits();
            for cell in cells_near(&frame.camera, cell_metres, range_metres) {
                let key = (animal, cell.to_array());
                let mut group = previous
                    .remove(&key)
                    .unwrap_or_else(|| Group::find(animal, cell, &frame.world));
                if let Some(group) = &mut group {
                    group.watch(contents, frame);
                    group.draw(frame);
                }
                self.cells.insert(key, group);
            }
        }
    }
}

impl Group {
    fn find(animal: Animal, cell: I64Vec2, world: &World) -> Option<Self> {
        let habits = animal.habits();
        let terrain = world.terrain();
        let mut rng = cell_rng(world, cell, animal as u64);
        let jitter = DVec2::new(rng.range(-0.4, 0.4), rng.range(-0.4, 0.4));
        let position = (cell.as_dvec2() + jitter) * habits.cell_metres;
        let is_at_landmark = || {
            let landmarks = terrain.landmarks_within(position, 60.0);
            landmarks.iter().any(|landmark| {
                landmark.distance_to_footprint(position) < LANDMARK_CLEARANCE_METRES
            })
        };
        let is_home =
            rng.chance(habits.chance) && animal.lives_at(position, terrain) && !is_at_landmark();
        is_home.then(|| Self {
            animal,
            home: DVec3::new(position.x, terrain.height(position), position.y),
            rng_seed: rng.next_u64(),
            size: (habits.max_group_size as f64 * rng.range(0.5, 1.0)).ceil() as u64,
            alarm: None,
        })
    }

    /// Raises the alarm when a hunter comes near, and drops it once the group has settled again.
    fn watch(&mut self, contents: &SceneContents, frame: &mut Frame) {
        let habits = self.animal.habits();
        let now_seconds = frame.time_seconds;
        self.alarm
            .take_if(|alarm| now_seconds - alarm.at_seconds > habits.alarm_seconds);
        let mut hunters = contents.hunters.iter().map(|hunter| hunter.pose.position);
        if self.alarm.is_none()
            && let Some(hunter) =
                hunters.find(|feet| feet.distance(self.home) < habits.alarm_metres)
        {
            self.alarm = Some(Alarm {
                at_seconds: now_seconds,
                away: (self.home - hunter).xz().normalize_or(DVec2::X),
            });
            if self.animal == Animal::Finch && self.animal.presence(frame) > 0.0 {
                frame.startled_flocks.push(self.home);
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let presence = self.animal.presence(frame);
        let range_metres = self.animal.habits().range_metres;
        if presence <= 0.0 {
            return;
        }
        for member in 0..self.size {
            let mut model = motion::pose(self, Rng::new(&[self.rng_seed, member]), frame);
            // An animal shrinks away at the end of its range, as a tree does.
            let share_of_range = model.position.distance(frame.camera.position) / range_metres;
            model.scale *= presence * (5.0 - 5.0 * share_of_range as f32).clamp(0.0, 1.0);
            if model.scale > 0.02 {
                frame.models.push(model);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use korok_assets::model::ModelId;
    use korok_shared::{protocol::PlayerId, session::Pose, world::Seed};

    use super::*;
    use crate::{
        frame::{Camera, FrameTime},
        scene::{Scene, SceneHunter},
    };

    #[test]
    fn a_flock_stays_on_the_ground_until_a_hunter_comes_and_is_heard_once() {
        let world = World::new(&Seed::from(1));
        let home = (0..)
            .find_map(|x| Group::find(Animal::Finch, I64Vec2::new(x, 0), &world))
            .unwrap()
            .home;
        let mut scene = Scene::new(world);
        let mut contents = SceneContents {
            hour: 12.0,
            ..SceneContents::default()
        };
        let mut look = |contents: &SceneContents, now_seconds| {
            let time = FrameTime {
                now_seconds,
                delta_seconds: 1.0,
            };
            let frame = scene.build_frame(contents, Camera::new(home + 2.0, 0.0, 0.0), time);
            let birds = frame
                .models
                .iter()
                .filter(|posed| posed.model == ModelId::Bird);
            let at_home = birds
                .filter(|bird| bird.position.distance(home) < 5.0)
                .count();
            (at_home > 0, frame.startled_flocks.contains(&home))
        };
        assert_eq!(look(&contents, 1.0), (true, false));

        contents.hunters.push(SceneHunter::new(
            PlayerId(1),
            Pose::standing(home + DVec3::X, 0.0),
            0,
        ));
        assert_eq!(look(&contents, 2.0), (true, true));
        assert_eq!(look(&contents, 5.0), (false, false));
    }
}
