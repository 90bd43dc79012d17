//! The paths that the camera follows while frames are timed.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{movement::FLY_SPEED, world::World};

use crate::{
    frame::Camera,
    viewpoints::{self, StagedScene, ViewName},
};

/// A flight clears the trees by keeping this far above the ground.
const FLIGHT_HEIGHT_METRES: f64 = 25.0;

/// A straight line onward from a named view, which can be run or flown.
pub(super) struct CameraPath {
    pub world: World,
    pub start: StagedScene,
    /// The scene's time at the start of the path, chosen so that no cloud hides the light.
    pub start_seconds: f64,
}

impl CameraPath {
    pub(super) fn find(view: ViewName, world: &World) -> Self {
        let start = viewpoints::find(view, DVec2::ZERO, None, world);
        let start_seconds = viewpoints::first_clear_sky_seconds(&start.camera, start.contents.hour);
        Self {
            world: world.clone(),
            start,
            start_seconds,
        }
    }

    pub(super) fn camera_after_running(&self, seconds: f64) -> Camera {
        viewpoints::run_forward(self.start.camera, seconds, &self.world)
    }

    pub(super) fn camera_after_flying(&self, seconds: f64) -> Camera {
        let start = self.start.camera;
        let position = start.position.xz() + start.heading() * FLY_SPEED * seconds;
        let height = self.world.terrain().height(position).max(0.0) + FLIGHT_HEIGHT_METRES;
        Camera {
            position: DVec3::new(position.x, height, position.y),
            ..start
        }
    }
}
