//! `--act`: makes the characters in a shot move on the spot, so that each animation can be seen.

use clap::ValueEnum;
use glam::DVec3;
use korok_shared::{math::yaw_to_direction, movement::Stance, rules::Rules, session::Pose};

use crate::scene::SceneContents;

/// The speed of `--act walk`, in metres per second.
const WALK_SPEED: f64 = 1.4;

/// The values of `--act`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum CharacterAction {
    Idle,
    Walk,
    Run,
    Jump,
    Fall,
    Swim,
    Glide,
    Lift,
    Cheer,
    Climb,
}

impl CharacterAction {
    /// Gives every hunter and korok the stance and velocity that bring on this act's animation.
    pub(super) fn apply(self, contents: &mut SceneContents) {
        for hunter in &mut contents.hunters {
            self.apply_to_pose(&mut hunter.pose);
        }
        for (_, pose) in &mut contents.koroks {
            self.apply_to_pose(pose);
        }
    }

    fn apply_to_pose(self, pose: &mut Pose) {
        pose.stance = match self {
            Self::Idle | Self::Walk | Self::Run | Self::Cheer | Self::Climb => Stance::Standing,
            Self::Jump | Self::Fall => Stance::Airborne,
            Self::Swim => Stance::Swimming,
            Self::Glide => Stance::Gliding,
            Self::Lift => Stance::Working,
        };
        let forward_speed = match self {
            Self::Walk | Self::Swim => WALK_SPEED,
            Self::Run => Rules::CLASSIC.run_speed,
            _ => 0.0,
        };
        let upward_speed = match self {
            Self::Jump | Self::Climb => 1.0,
            Self::Fall => -1.0,
            _ => 0.0,
        };
        let forward = yaw_to_direction(pose.yaw) * forward_speed;
        pose.velocity = DVec3::new(forward.x, upward_speed, forward.y);
    }
}
