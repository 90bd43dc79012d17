//! The points of view of a frame: the camera first, then each shadow cascade.

use glam::{DVec2, DVec3, Mat4, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::skyline::Skyline;
use crate::scene::Camera;

/// The index of the camera among a frame's views.
pub(super) const CAMERA: usize = 0;

/// The point at sea level under the camera, from which the GPU measures everything.
#[derive(Clone, Copy)]
pub(super) struct Origin(pub DVec2);

impl Origin {
    pub(super) fn under(camera: &Camera) -> Self {
        Self(camera.position.xz())
    }

    pub(super) fn to(self, position: DVec3) -> Vec3 {
        (position - DVec3::new(self.0.x, 0.0, self.0.y)).as_vec3()
    }
}

/// A projection of positions that are measured from the [`Origin`].
pub(super) struct View {
    pub matrix: Mat4,
    /// Each faces inward.
    planes: Vec<Vec4>,
    /// Only the camera's view has one.
    pub skyline: Option<Skyline>,
}

impl View {
    pub(super) fn new(matrix: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| matrix.row(row));
        Self {
            matrix,
            planes: vec![w + x, w - x, w + y, w - y, z, w - z],
            skyline: None,
        }
    }

    /// Leaves out whatever is outside the smallest cone from `apex` that holds all of `rays`.
    pub(super) fn within_cone(mut self, apex: Vec3, rays: &[Vec3]) -> Self {
        // Any two rays span a plane. It is a side of the cone if the rest all lie on one side.
        for (&one, &other) in rays
            .iter()
            .flat_map(|one| rays.iter().map(move |it| (one, it)))
        {
            if let Some(normal) = one.cross(other).try_normalize()
                && rays.iter().all(|ray| ray.dot(normal) > -1e-5)
            {
                self.planes.push(normal.extend(-normal.dot(apex)));
            }
        }
        self
    }

    /// Whether any of a box might be in view.
    pub(super) fn sees(&self, centre: Vec3, half_size: Vec3) -> bool {
        let reaches =
            |plane: &Vec4| plane.dot(centre.extend(1.0)) + plane.xyz().abs().dot(half_size);
        self.planes.iter().all(|plane| reaches(plane) >= 0.0)
            && !self
                .skyline
                .as_ref()
                .is_some_and(|it| it.hides(centre, half_size))
    }
}
