//! The player's camera, which the mouse wheel slides between third person, first person and zoom.
//!
//! In third person the camera is on a spring arm, which shortens when something is in the way.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    movement::{EYE_HEIGHT, view_rotation},
    world::World,
};

use crate::frame::Camera;

/// The wheel position of the farthest third-person view.
const MIN_NOTCHES: f64 = -8.0;
/// The wheel position of the strongest zoom.
const MAX_NOTCHES: f64 = 5.0;
const ARM_METRES_PER_NOTCH: f64 = 1.1;
const ZOOM_PER_NOTCH: f64 = 1.4;
/// The camera rises this much for each metre back, so that the hunter's head hides nothing ahead.
const RISE_PER_METRE: f64 = 0.22;
/// The radius of the empty sphere that the camera needs round it.
const CLEARANCE_METRES: f64 = 0.3;
/// The distance between collision tests along the arm.
const PROBE_STEP_METRES: f64 = 0.05;
/// How quickly the camera follows the wheel.
const SMOOTHING_PER_SECOND: f64 = 12.0;

/// The camera's position on the wheel's travel, in notches. Zero is first person, a negative
/// number is third person, and a positive number zooms in.
#[derive(Default)]
pub(crate) struct CameraRig {
    target_notches: f64,
    smoothed_notches: f64,
    /// How far back the camera is, which is less than the wheel asks when something is in the way.
    arm_metres: f64,
}

impl CameraRig {
    /// Turns the wheel. Positive notches move the camera forward.
    pub(crate) fn scroll(&mut self, notches: f64) {
        self.target_notches = (self.target_notches + notches).clamp(MIN_NOTCHES, MAX_NOTCHES);
    }

    /// Puts the camera back in first person, from where it eases to the given wheel position.
    pub(crate) fn reset_to(&mut self, notches: f64) {
        *self = Self {
            target_notches: notches,
            ..Self::default()
        };
    }

    /// Moves the camera back to a wheel position, unless it is farther back already.
    pub(crate) fn keep_behind(&mut self, notches: f64) {
        self.target_notches = self.target_notches.min(notches);
    }

    /// How many times the view is magnified.
    pub(crate) fn zoom(&self) -> f64 {
        ZOOM_PER_NOTCH.powf(self.smoothed_notches.max(0.0))
    }

    /// Advances the smoothing, and returns the camera of a player whose feet are at `feet`.
    pub(crate) fn update(
        &mut self,
        feet: DVec3,
        yaw: f64,
        pitch: f64,
        delta_seconds: f64,
        world: &World,
    ) -> Camera {
        let smoothing = 1.0 - (-SMOOTHING_PER_SECOND * delta_seconds).exp();
        self.smoothed_notches += (self.target_notches - self.smoothed_notches) * smoothing;

        // The arm eases out but shortens at once, because the camera must never be inside anything.
        let eye = feet + DVec3::Y * EYE_HEIGHT;
        let backward = view_rotation(yaw, pitch) * DVec3::Z + DVec3::Y * RISE_PER_METRE;
        let target_metres = (-self.target_notches).max(0.0) * ARM_METRES_PER_NOTCH;
        let eased_metres = self.arm_metres + (target_metres - self.arm_metres) * smoothing;
        self.arm_metres = unobstructed_metres(eye, backward, eased_metres, world);

        let mut position = eye + backward * self.arm_metres;
        let lowest = world.height(position.xz()) + CLEARANCE_METRES;
        position.y = position.y.max(lowest);
        let half_height = f64::from(Camera::DEFAULT_FIELD_OF_VIEW / 2.0).tan() / self.zoom();
        Camera {
            field_of_view: 2.0 * half_height.atan() as f32,
            ..Camera::new(position, yaw, pitch)
        }
    }
}

/// How far the camera can go from `eye`, up to `max_metres`, found by stepping a sphere along.
fn unobstructed_metres(eye: DVec3, direction: DVec3, max_metres: f64, world: &World) -> f64 {
    let step_count = (max_metres / PROBE_STEP_METRES).ceil() as u32;
    for step in 1..=step_count {
        let metres = f64::from(step) * PROBE_STEP_METRES;
        if world.overlaps_sphere(eye + direction * metres, CLEARANCE_METRES) {
            return metres - PROBE_STEP_METRES;
        }
    }
    max_metres
}

#[cfg(test)]
mod tests {
    use korok_shared::world::Seed;

    use super::*;

    /// The camera of a player in the first clearing, and its offset from their eyes.
    fn settled_camera(world: &World, notches: f64, pitch: f64) -> (Camera, DVec3) {
        let feet = world.ground_point(world.clearing(0));
        let mut rig = CameraRig::default();
        rig.scroll(notches);
        let camera = rig.update(feet, 0.0, pitch, 10.0, world);
        (camera, camera.position - feet - DVec3::Y * EYE_HEIGHT)
    }

    #[test]
    fn scrolling_back_gives_third_person_and_scrolling_forward_zooms() {
        let world = World::new(&Seed::from(1));

        let (camera, offset) = settled_camera(&world, -4.0, 0.0);
        assert!((offset.z - 4.4).abs() < 1e-6);
        assert_eq!(camera.field_of_view, Camera::DEFAULT_FIELD_OF_VIEW);

        let (camera, offset) = settled_camera(&world, 4.0, 0.0);
        assert!(offset.length() < 1e-9);
        assert!(camera.field_of_view < Camera::DEFAULT_FIELD_OF_VIEW / 3.0);
    }

    #[test]
    fn looking_up_from_third_person_never_goes_under_the_ground() {
        let world = World::new(&Seed::from(1));
        for pitch in [0.3, 0.8, 1.5] {
            let (camera, _) = settled_camera(&world, -100.0, pitch);
            assert!(camera.position.y >= world.height(camera.position.xz()) + CLEARANCE_METRES);
        }
    }
}
