//! The live world behind the main menu: the player's hunter, in the clearing where their race would
//! start.

use glam::Quat;
use korok_shared::world::{Seed, World};

use crate::{
    frame::{Camera, Frame, FrameTime},
    scene::Scene,
    settings::Settings,
    viewpoints::{self, StagedScene},
};

/// How far the camera drifts to either side.
const SWAY_RADIANS: f64 = 0.035;
/// The angular frequency of the drift.
const SWAY_RADIANS_PER_SECOND: f64 = 0.16;
/// How long the hunter cheers when it is given a new colour or outfit.
const CHEER_SECONDS: f64 = 1.4;

pub(super) struct MenuBackdrop {
    world: World,
    /// The scene, which is made when it is first drawn. A game that is started from the command
    /// line never needs it.
    scene: Option<(StagedScene, Scene)>,
}

impl MenuBackdrop {
    pub(super) fn random() -> Self {
        Self {
            world: World::new(&Seed::random()),
            scene: None,
        }
    }

    pub(super) fn seed(&self) -> &Seed {
        self.world.seed()
    }

    pub(super) fn update(
        &mut self,
        settings: &Settings,
        time: FrameTime,
        aspect_ratio: f32,
    ) -> Frame {
        let (staged, scene) = self.scene.get_or_insert_with(|| {
            let staged = viewpoints::menu_backdrop(&self.world, settings.colour);
            (staged, Scene::new(self.world.clone()))
        });
        for hunter in &mut staged.contents.hunters {
            let outfit = settings.outfit(settings.colour);
            if hunter.colour != settings.colour || hunter.outfit != outfit {
                hunter.outfit = outfit;
                hunter.colour = settings.colour;
                scene.cheer_until(hunter.id, time.now_seconds + CHEER_SECONDS);
            }
        }

        let sway = if settings.reduced_motion {
            0.0
        } else {
            SWAY_RADIANS * (time.now_seconds * SWAY_RADIANS_PER_SECOND).sin()
        };
        let camera = Camera {
            rotation: Quat::from_rotation_y(sway as f32) * staged.camera.rotation,
            ..staged.camera
        };
        scene.build_frame(
            &staged.contents,
            camera.widened_if_upright(aspect_ratio),
            time,
        )
    }
}
