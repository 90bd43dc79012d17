//! Has the characters of a shot perform on the spot, so that each animation can be looked at.

use clap::ValueEnum;
use glam::DVec3;
use korok_shared::{
    math::yaw_to_direction,
    movement::{RUN_SPEED, Stance},
};

use crate::scene::SceneContents;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Act {
    Idle,
    Walk,
    Run,
    Jump,
    Fall,
    Swim,
    Glide,
    Lift,
    Cheer,
}

impl Act {
    pub(super) fn direct(self, cast: &mut SceneContents) {
        let (stance, speed, climb) = match self {
            Self::Idle | Self::Cheer => (Stance::Standing, 0.0, 0.0),
            Self::Walk => (Stance::Standing, 1.4, 0.0),
            Self::Run => (Stance::Standing, RUN_SPEED, 0.0),
            Self::Jump => (Stance::Airborne, 0.0, 1.0),
            Self::Fall => (Stance::Airborne, 0.0, -1.0),
            Self::Swim => (Stance::Swimming, 0.0, 0.0),
            Self::Glide => (Stance::Gliding, 0.0, 0.0),
            Self::Lift => (Stance::Working, 0.0, 0.0),
        };
        let hunters = cast.hunters.iter_mut().map(|(_, pose, _)| pose);
        for pose in hunters.chain(cast.koroks.iter_mut().map(|(_, pose)| pose)) {
            let level = yaw_to_direction(pose.yaw) * speed;
            (pose.stance, pose.velocity) = (stance, DVec3::new(level.x, climb, level.y));
        }
    }
}
