//! The foley of a hunter's movement: footsteps, jumps, landings, swimming and searching.
//!
//! Sounds are inferred from changes of pose, so opponents are heard without any extra message.

use glam::{DVec3, Vec3Swizzles};
use korok_assets::sound::{SoundEffect, Surface};
use korok_shared::{
    climate::Season,
    movement::Stance,
    session::Pose,
    time::TICK_SECONDS,
    world::{CLIFF_SLOPE, GROVE_MOISTURE, LandmarkKind, PropKind, World},
};

use super::time_span::TimeSpan;
use crate::scene::{is_surfing, stride_length_metres};

/// The time between two shakes of a bush, or two scrapes of a stone, while a hunter searches it.
const SEARCH_PERIOD_SECONDS: f64 = 0.36;
const SWIM_STROKE_METRES: f64 = 3.0;
/// A hunter who leaves the ground rising faster than this has jumped, and not walked off an edge.
const MIN_JUMP_METRES_PER_SECOND: f64 = 1.0;
/// Only a mushroom throws a hunter up as fast as this.
const BOUNCE_METRES_PER_SECOND: f64 = 18.0;
/// The wind is heard above this speed, in bursts that overlap.
const RUSH_METRES_PER_SECOND: f64 = 12.0;
const RUSH_PERIOD_SECONDS: f64 = 0.3;
/// A fall that is faster than this ends in a thud, and not in a footstep.
const HARD_FALL_METRES_PER_SECOND: f64 = 5.0;
/// Feet that stand further than this above the terrain are taken to be on a rock.
const ON_ROCK_HEIGHT_METRES: f64 = 0.25;

/// Follows one hunter from tick to tick, and picks the sounds of their movement.
pub(super) struct MovementSounds {
    previous_pose: Pose,
    /// How much of the present footstep or swimming stroke is done, from 0 to 1.
    cycle_progress: f64,
}

impl MovementSounds {
    pub(super) fn new(pose: Pose) -> Self {
        Self {
            previous_pose: pose,
            cycle_progress: 0.5,
        }
    }

    /// Advances by one tick, and returns the sound that the hunter makes in it.
    pub(super) fn update(
        &mut self,
        pose: Pose,
        span: TimeSpan,
        world: &World,
        season: Season,
    ) -> Option<SoundEffect> {
        use Stance::{Airborne, Gliding, Standing, Swimming, Working};

        let previous = std::mem::replace(&mut self.previous_pose, pose);
        let is_jumping = pose.velocity.y > MIN_JUMP_METRES_PER_SECOND;
        let fell_hard = previous.velocity.y < -HARD_FALL_METRES_PER_SECOND;
        let footstep = || footstep_at(pose.position, world, season);
        let is_bouncing = pose.velocity.y > BOUNCE_METRES_PER_SECOND
            && previous.velocity.y <= BOUNCE_METRES_PER_SECOND;
        let is_rushing = pose.velocity.xz().length() > RUSH_METRES_PER_SECOND
            && span.has_beat(RUSH_PERIOD_SECONDS, 0.0);
        match (previous.stance, pose.stance) {
            (_, Airborne) if is_bouncing => Some(SoundEffect::Bounce),
            (_, Standing | Airborne | Gliding) if is_rushing => Some(SoundEffect::Rush),
            (Standing, Standing) if is_surfing(&pose) => None,
            (Standing | Swimming, Airborne) if is_jumping => Some(SoundEffect::Jump),
            (Airborne, Gliding) => Some(SoundEffect::Glider),
            (Airborne, Standing) if fell_hard => Some(SoundEffect::Landing),
            (Airborne | Gliding, Standing) => Some(footstep()),
            (Airborne | Gliding | Standing, Swimming) => Some(SoundEffect::Splash),
            (Working, Working) if !span.has_beat(SEARCH_PERIOD_SECONDS, 0.0) => None,
            (_, Working) if is_at_stone(pose.position, world) => Some(SoundEffect::RockLift),
            (_, Working) => Some(SoundEffect::Bush),
            (Working, Standing) => {
                is_at_stone(pose.position, world).then_some(SoundEffect::RockDrop)
            }
            (_, Standing) => {
                let speed = pose.velocity.xz().length();
                // A stride is two footsteps.
                let is_step_done = self.advance_cycle(speed, stride_length_metres(speed) / 2.0);
                is_step_done.then(footstep)
            }
            (_, Swimming) => {
                let is_stroke_done = self.advance_cycle(pose.velocity.length(), SWIM_STROKE_METRES);
                is_stroke_done.then_some(SoundEffect::Stroke)
            }
            _ => None,
        }
    }

    /// Moves at `speed` for one tick, and returns whether that completes a cycle of `cycle_metres`.
    fn advance_cycle(&mut self, speed: f64, cycle_metres: f64) -> bool {
        self.cycle_progress += speed * TICK_SECONDS / cycle_metres;
        let is_complete = self.cycle_progress >= 1.0;
        self.cycle_progress = self.cycle_progress.fract();
        is_complete
    }
}

fn is_at_stone(position: DVec3, world: &World) -> bool {
    world
        .interactable_near(position)
        .is_some_and(|prop| prop.kind == PropKind::Stone)
}

fn footstep_at(feet: DVec3, world: &World, season: Season) -> SoundEffect {
    let is_on_woodwork = || {
        let landmark = world.landmark_near(feet.xz(), 0.0);
        landmark.is_some_and(|landmark| {
            matches!(
                landmark.kind,
                LandmarkKind::GiantTree | LandmarkKind::Windmill
            )
        })
    };
    match surface_under(feet, world) {
        Surface::Grass | Surface::Leaves if season == Season::Winter => SoundEffect::SnowStep,
        Surface::Stone if is_on_woodwork() => SoundEffect::WoodStep,
        surface => SoundEffect::Step(surface),
    }
}

pub(super) fn surface_under(feet: DVec3, world: &World) -> Surface {
    let position = feet.xz();
    let ground_height = world.height(position);
    if feet.y > ground_height + ON_ROCK_HEIGHT_METRES {
        Surface::Stone
    } else if ground_height < 0.0 {
        Surface::Water
    } else if world.gradient(position).length() > CLIFF_SLOPE {
        Surface::Stone
    } else if world.terrain().is_beach(position, ground_height) {
        Surface::Sand
    } else if world.terrain().moisture(position) > GROVE_MOISTURE {
        Surface::Leaves
    } else {
        Surface::Grass
    }
}
