//! What every pass is told about the frame that it prepares.

use glam::Vec3;
use korok_shaders::CLOCK_WRAP_SECONDS;

use super::{
    preset::PresetParams,
    resolution::Resolution,
    view::{REFLECTION_VIEW, RenderOrigin, RenderView},
};
use crate::frame::{Camera, Frame};

/// A frame, with the views and the quality that it is drawn at.
pub(crate) struct FrameContext<'a> {
    pub frame: &'a Frame,
    pub preset: &'a PresetParams,
    /// The size that the world is drawn at, after the render scale.
    pub resolution: Resolution,
    pub origin: RenderOrigin,
    /// The views, numbered as `view.rs` says.
    pub views: Vec<RenderView>,
    /// The unit vector towards the sun or the moon.
    pub light_direction: Vec3,
    /// The fraction of the preset's blades of grass to draw.
    pub grass_share: f32,
    /// How strongly lakes mirror the land, from 0 to 1. At 0 the reflection is not drawn.
    pub reflection_strength: f32,
}

impl FrameContext<'_> {
    /// Returns the camera's position, relative to the origin.
    pub(crate) fn eye(&self) -> Vec3 {
        self.origin.relative(self.frame.camera.position)
    }

    /// Returns the distance within which a tree has all its sprigs.
    pub(crate) fn leaf_detail_metres(&self) -> f32 {
        self.preset.leaf_detail_metres * self.magnification()
    }

    /// Returns the distance beyond which the ground has its far shader, and so no shadows.
    pub(crate) fn ground_detail_metres(&self) -> f32 {
        let radii = self.preset.cascade_radii_metres;
        radii[radii.len() - 1] * self.magnification()
    }

    /// Returns the angle that a pixel spans in the camera's picture or in its reflection.
    pub(crate) fn pixel_angle(&self, view: usize) -> f32 {
        let rows = match view {
            REFLECTION_VIEW => self.preset.reflection_texels[1],
            _ => self.resolution.height,
        };
        2.0 * (self.frame.camera.field_of_view / 2.0).tan() / rows as f32
    }

    /// The spyglass brings far things near, so it brings their detail too.
    fn magnification(&self) -> f32 {
        (Camera::DEFAULT_FIELD_OF_VIEW / self.frame.camera.field_of_view).max(1.0)
    }

    /// Returns the time that shaders animate by. It wraps, so that an `f32` holds it precisely.
    pub(crate) fn shader_time_seconds(&self) -> f32 {
        self.frame
            .weather_time_seconds
            .rem_euclid(CLOCK_WRAP_SECONDS) as f32
    }
}
