//! The points of view of a frame, and frustum culling against them.
//!
//! A frame's views are numbered: the camera, its mirror image in the water, and then each shadow
//! cascade.

use glam::{DVec2, DVec3, Mat4, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::occlusion::OcclusionHorizon;
use crate::frame::Camera;

/// The index of the camera among a frame's views.
pub(crate) const CAMERA_VIEW: usize = 0;
/// The index of the camera's mirror image among a frame's views.
pub(crate) const REFLECTION_VIEW: usize = 1;
/// The index of the smallest shadow cascade among a frame's views.
pub(crate) const FIRST_CASCADE_VIEW: usize = 2;

/// A projection of positions that are relative to the [`RenderOrigin`], and what it can see.
pub(crate) struct RenderView {
    pub view_projection: Mat4,
    /// The planes that bound what the view sees, each facing inward.
    planes: Vec<Vec4>,
    /// What the hills hide. Only the camera's view has this.
    pub occlusion: Option<OcclusionHorizon>,
}

impl RenderView {
    /// Extracts the frustum's planes from the rows of the matrix (the Gribb-Hartmann method).
    pub(crate) fn new(view_projection: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view_projection.row(row));
        Self {
            view_projection,
            planes: vec![w + x, w - x, w + y, w - y, z, w - z],
            occlusion: None,
        }
    }

    /// A view that culls everything.
    pub(crate) fn empty() -> Self {
        Self {
            view_projection: Mat4::IDENTITY,
            planes: vec![Vec4::NEG_W],
            occlusion: None,
        }
    }

    /// Also culls whatever is outside the smallest convex cone from `apex` that holds all `rays`.
    pub(crate) fn clipped_to_cone(mut self, apex: Vec3, rays: &[Vec3]) -> Self {
        // Any two rays span a plane, which is a side of the cone if the rest all lie on one side.
        for &first in rays {
            for &second in rays {
                if let Some(normal) = first.cross(second).try_normalize()
                    && rays.iter().all(|ray| ray.dot(normal) > -1e-5)
                {
                    self.planes.push(normal.extend(-normal.dot(apex)));
                }
            }
        }
        self
    }

    /// Returns whether any part of an axis-aligned box might be visible.
    pub(crate) fn may_see_box(&self, centre: Vec3, half_size: Vec3) -> bool {
        self.intersects_box(centre, half_size) && !self.is_occluded(centre, half_size)
    }

    fn intersects_box(&self, centre: Vec3, half_size: Vec3) -> bool {
        self.planes
            .iter()
            .all(|plane| plane.dot(centre.extend(1.0)) + plane.xyz().abs().dot(half_size) >= 0.0)
    }

    fn is_occluded(&self, centre: Vec3, half_size: Vec3) -> bool {
        let horizon = self.occlusion.as_ref();
        horizon.is_some_and(|horizon| horizon.hides_box(centre, half_size))
    }
}

/// The point at sea level under the camera, from which the GPU measures everything.
///
/// This camera-relative rendering keeps an `f32` precise far from the world's origin.
#[derive(Clone, Copy)]
pub(crate) struct RenderOrigin {
    pub xz: DVec2,
}

impl RenderOrigin {
    pub(crate) fn under(camera: &Camera) -> Self {
        Self {
            xz: camera.position.xz(),
        }
    }

    /// Converts a position in the world to one that is relative to this origin.
    pub(crate) fn relative(self, position: DVec3) -> Vec3 {
        (position - DVec3::new(self.xz.x, 0.0, self.xz.y)).as_vec3()
    }
}
