//! A perspective camera, with a reversed-Z projection whose far plane is at infinity.

use glam::{DVec2, DVec3, Mat4, Quat, Vec2, Vec3, Vec3Swizzles, camera::rh::proj::directx};
use korok_shared::{
    math::{angle_difference, direction_to_yaw},
    movement::view_rotation,
};

const NEAR_PLANE_METRES: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub position: DVec3,
    pub rotation: Quat,
    /// The vertical field of view, in radians.
    pub field_of_view: f32,
}

impl Camera {
    pub(crate) const DEFAULT_FIELD_OF_VIEW: f32 = 1.05;

    pub(crate) fn new(position: DVec3, yaw: f64, pitch: f64) -> Self {
        Self {
            position,
            rotation: view_rotation(yaw, pitch).as_quat(),
            field_of_view: Self::DEFAULT_FIELD_OF_VIEW,
        }
    }

    /// This camera for a player whose field of view is `base` and not the default. Zoom is kept.
    pub(crate) fn with_base_field_of_view(self, base: f32) -> Self {
        let half_height = |angle: f32| (angle / 2.0).tan();
        let zoom = half_height(Self::DEFAULT_FIELD_OF_VIEW) / half_height(self.field_of_view);
        Self {
            field_of_view: 2.0 * (half_height(base) / zoom).atan(),
            ..self
        }
    }

    /// This camera for a picture that may be taller than it is wide, as on an upright phone.
    ///
    /// The field of view is vertical, so such a picture would otherwise show only a narrow strip.
    pub(crate) fn widened_if_upright(self, aspect_ratio: f32) -> Self {
        if aspect_ratio >= 1.0 {
            return self;
        }
        let half_height = (self.field_of_view / 2.0).tan() / aspect_ratio.max(0.25).sqrt();
        Self {
            field_of_view: 2.0 * half_height.atan(),
            ..self
        }
    }

    /// The matrix for camera-relative rendering. It projects positions that are measured from the
    /// point at sea level under the camera.
    pub(crate) fn view_projection(&self, aspect_ratio: f32) -> Mat4 {
        directx::perspective_infinite_reverse(self.field_of_view, aspect_ratio, NEAR_PLANE_METRES)
            * Mat4::from_quat(self.rotation.inverse())
            * Mat4::from_translation(Vec3::NEG_Y * self.position.y as f32)
    }

    /// Returns the direction of a point of the screen, whose edges are at -1 and 1.
    pub(crate) fn ray(&self, aspect_ratio: f32, screen_point: Vec2) -> Vec3 {
        let half_height = (self.field_of_view / 2.0).tan();
        let offset = screen_point * Vec2::new(aspect_ratio, 1.0) * half_height;
        self.rotation * offset.extend(-1.0).normalize()
    }

    /// The horizontal direction that the camera faces, as a unit (x, z).
    pub(crate) fn heading(&self) -> DVec2 {
        self.forward().xz().normalize_or_zero()
    }

    /// The horizontal angle from straight ahead to `offset`, in radians to the right.
    pub(crate) fn bearing_of(&self, offset: DVec3) -> f64 {
        let own_yaw = direction_to_yaw(self.forward().xz());
        angle_difference(direction_to_yaw(offset.xz()), own_yaw)
    }

    /// Where a point appears on screen, from (0, 0) at the top left to (1, 1) at the bottom right.
    /// Returns `None` for a point that is not in front of the camera.
    pub(crate) fn world_to_screen(&self, point: DVec3, aspect_ratio: f32) -> Option<Vec2> {
        let relative = (point - self.position.with_y(0.0)).as_vec3();
        let clip = self.view_projection(aspect_ratio) * relative.extend(1.0);
        (clip.w > NEAR_PLANE_METRES).then(|| Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5)
    }

    fn forward(&self) -> DVec3 {
        self.rotation.as_dquat() * DVec3::NEG_Z
    }
}
