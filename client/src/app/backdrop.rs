//! The live world behind the menu: the player's hunter, in the clearing where their race would
//! start.

use glam::Quat;
use korok_shared::world::{Seed, World};

use crate::{
    scene::{Camera, Frame, FrameTime, Scene},
    settings::Settings,
    viewpoints::{self, StagedScene},
};

/// How far the camera drifts to either side, in radians, and how fast.
const SWAY: (f64, f64) = (0.035, 0.16);
const CHEER_SECONDS: f64 = 1.4;

pub(super) struct Backdrop {
    pub world: World,
    /// Made when it is first drawn: a game that is started from the command line never is.
    set: Option<(StagedScene, Scene)>,
}

impl Backdrop {
    pub(super) fn new(seed: &Seed) -> Self {
        Self {
            world: World::new(seed),
            set: None,
        }
    }

    pub(super) fn frame(&mut self, settings: &Settings, time: FrameTime) -> Frame {
        let (
            StagedScene {
                camera,
                contents: cast,
            },
            scene,
        ) = self.set.get_or_insert_with(|| {
            (
                viewpoints::menu_backdrop(&self.world, settings.colour),
                Scene::new(self.world.clone()),
            )
        });
        for (id, _, colour) in &mut cast.hunters {
            if std::mem::replace(colour, settings.colour) != settings.colour {
                scene.cheer_until(*id, time.now_seconds + CHEER_SECONDS);
            }
        }
        let sway = if settings.reduced_motion {
            0.0
        } else {
            SWAY.0 * (time.now_seconds * SWAY.1).sin()
        };
        let rotation = Quat::from_rotation_y(sway as f32) * camera.rotation;
        scene.build_frame(
            cast,
            Camera {
                rotation,
                ..*camera
            },
            time,
        )
    }
}
