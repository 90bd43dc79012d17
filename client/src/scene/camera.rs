//! The camera, and the wheel that slides it between spyglass, first person and third.

use glam::{DVec2, DVec3, Mat4, Quat, Vec2, Vec3, Vec3Swizzles, camera::rh::proj::directx};
use korok_shared::{
    math::{angle_difference, direction_to_yaw},
    movement::{EYE_HEIGHT, view_rotation},
    world::World,
};

const NEAR_METRES: f32 = 0.1;
/// The wheel's travel in notches: back to the farthest third person, and on to the closest zoom.
const NOTCHES: (f64, f64) = (-8.0, 5.0);
const METRES_PER_NOTCH: f64 = 1.1;
const ZOOM_PER_NOTCH: f64 = 1.4;
/// The camera rises this much for each metre back, so that the hunter's head hides nothing ahead.
const RISE_PER_METRE: f64 = 0.16;
/// The room that the camera needs round it, in metres.
const CLEARANCE: f64 = 0.3;
const PROBE_METRES: f64 = 0.05;
/// How quickly the camera follows the wheel, per second.
const EASING: f64 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub position: DVec3,
    pub rotation: Quat,
    /// From the bottom of the picture to the top, in radians.
    pub field_of_view: f32,
}

impl Camera {
    pub(crate) const DEFAULT_FIELD_OF_VIEW: f32 = 1.05;

    pub(crate) fn new(position: DVec3, yaw: f64, pitch: f64) -> Self {
        let rotation = view_rotation(yaw, pitch).as_quat();
        Self {
            position,
            rotation,
            field_of_view: Self::DEFAULT_FIELD_OF_VIEW,
        }
    }

    /// The same, for a player whose usual field of view is another. Any zoom is kept.
    pub(crate) fn with_base_field_of_view(self, usual: f32) -> Self {
        let half_height = |angle: f32| (angle / 2.0).tan();
        let zoom = half_height(Self::DEFAULT_FIELD_OF_VIEW) / half_height(self.field_of_view);
        Self {
            field_of_view: 2.0 * (half_height(usual) / zoom).atan(),
            ..self
        }
    }

    /// Projects positions that are measured from the point at sea level under the camera.
    pub(crate) fn view_projection(&self, aspect: f32) -> Mat4 {
        directx::perspective_infinite_reverse(self.field_of_view, aspect, NEAR_METRES)
            * Mat4::from_quat(self.rotation.inverse())
            * Mat4::from_translation(Vec3::NEG_Y * self.position.y as f32)
    }

    /// The level direction that it faces.
    pub(crate) fn heading(&self) -> DVec2 {
        (self.rotation.as_dquat() * DVec3::NEG_Z)
            .xz()
            .normalize_or_zero()
    }

    /// How far to the right of straight ahead something at `offset` is, in radians on the level.
    pub(crate) fn bearing_of(&self, offset: DVec3) -> f64 {
        let facing = self.rotation.as_dquat() * DVec3::NEG_Z;
        angle_difference(direction_to_yaw(offset.xz()), direction_to_yaw(facing.xz()))
    }

    /// Where a point is in the picture, from (0, 0) at the top left to (1, 1), if it is in front.
    pub(crate) fn world_to_screen(&self, point: DVec3, aspect: f32) -> Option<Vec2> {
        let relative = (point - self.position.with_y(0.0)).as_vec3();
        let clip = self.view_projection(aspect) * relative.extend(1.0);
        (clip.w > NEAR_METRES).then(|| Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5)
    }
}

/// Where the wheel has put the camera along its forward axis. Zero is first person.
#[derive(Default)]
pub(crate) struct CameraRig {
    wanted_notches: f64,
    notches: f64,
    /// How far back the camera is, which is less than the wheel asks when something is in the way.
    metres_back: f64,
}

impl CameraRig {
    /// Positive notches slide forward.
    pub(crate) fn scroll(&mut self, notches: f64) {
        self.wanted_notches = (self.wanted_notches + notches).clamp(NOTCHES.0, NOTCHES.1);
    }

    /// Jumps to a place on the wheel's travel.
    pub(crate) fn reset_to(&mut self, notches: f64) {
        *self = Self {
            wanted_notches: notches,
            ..Self::default()
        };
    }

    /// How many times the spyglass magnifies.
    pub(crate) fn zoom(&self) -> f64 {
        ZOOM_PER_NOTCH.powf(self.notches.max(0.0))
    }

    /// The camera of a player whose feet are at `feet`, `elapsed` seconds after the last call.
    pub(crate) fn update(
        &mut self,
        feet: DVec3,
        (yaw, pitch): (f64, f64),
        elapsed: f64,
        world: &World,
    ) -> Camera {
        let easing = 1.0 - (-EASING * elapsed).exp();
        self.notches += (self.wanted_notches - self.notches) * easing;

        let eye = feet + DVec3::Y * EYE_HEIGHT;
        let back = view_rotation(yaw, pitch) * DVec3::Z + DVec3::Y * RISE_PER_METRE;
        let wanted = (-self.wanted_notches).max(0.0) * METRES_PER_NOTCH;
        // It eases out, but is pushed in at once: it must never be inside anything.
        let eased = self.metres_back + (wanted - self.metres_back) * easing;
        let mut probes =
            (1..=(eased / PROBE_METRES).ceil() as u32).map(|it| f64::from(it) * PROBE_METRES);
        let blocked = probes.find(|&metres| world.overlaps_sphere(eye + back * metres, CLEARANCE));
        self.metres_back = blocked.map_or(eased, |metres| metres - PROBE_METRES);

        let position = eye + back * self.metres_back;
        let position = position.with_y(position.y.max(world.height(position.xz()) + CLEARANCE));
        let half_height = f64::from(Camera::DEFAULT_FIELD_OF_VIEW / 2.0).tan() / self.zoom();
        Camera {
            field_of_view: 2.0 * half_height.atan() as f32,
            ..Camera::new(position, yaw, pitch)
        }
    }
}

#[cfg(test)]
mod tests {
    use korok_shared::world::Seed;

    use super::*;

    /// The camera, from the eyes, once it has settled.
    fn settled(notches: f64, pitch: f64) -> (DVec3, Camera, World) {
        let world = World::new(&Seed::from(1));
        let feet = world.ground_point(world.clearing(0));
        let mut slide = CameraRig::default();
        slide.scroll(notches);
        let camera = slide.update(feet, (0.0, pitch), 10.0, &world);
        (
            camera.position - feet - DVec3::Y * EYE_HEIGHT,
            camera,
            world,
        )
    }

    #[test]
    fn the_wheel_goes_back_to_third_person_and_forward_to_a_spyglass() {
        let (offset, camera, _) = settled(-4.0, 0.0);
        assert!(
            (offset.z - 4.4).abs() < 1e-6 && camera.field_of_view == Camera::DEFAULT_FIELD_OF_VIEW
        );

        let (offset, camera, _) = settled(4.0, 0.0);
        assert!(
            offset.length() < 1e-9 && camera.field_of_view < Camera::DEFAULT_FIELD_OF_VIEW / 3.0
        );
    }

    #[test]
    fn looking_up_from_third_person_never_goes_under_the_ground() {
        for pitch in [0.3, 0.8, 1.5] {
            let (_, camera, world) = settled(-100.0, pitch);
            assert!(camera.position.y >= world.height(camera.position.xz()) + CLEARANCE);
        }
    }
}
