//! The planar reflection in lakes: the land and the clouds, drawn small from under sea level.
//!
//! This module owns the picture and its view. Each pass draws its own part into the picture. Where
//! nothing is drawn the picture stays transparent, and the water shader fills in the sky.

use glam::{Mat4, Vec3, Vec4};
use wgpu::{LoadOp, StoreOp, TextureFormat, TextureUsages};

use crate::render::{
    gpu::{
        Attachments, CLEAR_DEPTH, bindings, colour_attachment, depth_attachment,
        textures::{self, DEPTH_FORMAT, HDR_FORMAT, RENDER_AND_SAMPLE},
    },
    pipeline::PipelineFactory,
    view::RenderView,
};

/// How steeply depth falls with height above the water. Whatever is mirrored at more than the
/// inverse of this, in rise over run, is beyond the far plane.
const DEPTH_PER_HEIGHT: f32 = 0.3;

pub(crate) struct Reflection {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    picture: wgpu::TextureView,
    depth: wgpu::TextureView,
    /// The world's pipelines are reused, so this has as many samples as the world's own target.
    multisampled: Option<wgpu::TextureView>,
}

impl Reflection {
    pub(crate) fn new(factory: &PipelineFactory) -> Self {
        let PipelineFactory { gpu, preset, .. } = factory;
        let [width, height] = preset.reflection_texels;
        let size = [width, height, 1];
        let attachment = |label: &str, format: TextureFormat| {
            gpu.create_texture(&wgpu::TextureDescriptor {
                sample_count: preset.msaa_samples,
                ..textures::descriptor(label, size, format, TextureUsages::RENDER_ATTACHMENT)
            })
        };
        let picture = gpu.create_texture(&textures::descriptor(
            "reflection",
            size,
            HDR_FORMAT,
            RENDER_AND_SAMPLE,
        ));
        let layout = gpu.create_bind_group_layout("reflection", &[bindings::TEXTURE]);
        Self {
            group: gpu.create_bind_group("reflection", &layout, &[&picture]),
            layout,
            picture,
            depth: attachment("reflection depth", DEPTH_FORMAT),
            multisampled: (preset.msaa_samples > 1)
                .then(|| attachment("multisampled reflection", HDR_FORMAT)),
        }
    }

    pub(crate) fn attachments(&self) -> Attachments<'_> {
        let target = self.multisampled.as_ref().unwrap_or(&self.picture);
        let mut colour = colour_attachment(target, LoadOp::Clear(wgpu::Color::TRANSPARENT));
        if self.multisampled.is_some() {
            colour.resolve_target = Some(&self.picture);
            colour.ops.store = StoreOp::Discard;
        }
        Attachments {
            colour: Some(colour),
            depth: Some(depth_attachment(&self.depth, CLEAR_DEPTH, StoreOp::Discard)),
        }
    }
}

/// Mirrors a camera in the water.
///
/// The picture is also flipped from left to right, so that triangles keep their winding. The near
/// plane is made oblique and laid on the water, which clips away whatever is under it.
pub(crate) fn mirrored_view(camera: &RenderView) -> RenderView {
    let mirrored = camera.view_projection * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
    let [x, y, w] = [0, 1, 3].map(|row| mirrored.row(row));
    RenderView::new(Mat4::from_cols(-x, y, w - Vec4::Y * DEPTH_PER_HEIGHT, w).transpose())
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::frame::Camera;

    #[test]
    fn the_mirror_sees_what_is_above_the_water_and_keeps_nearer_things_in_front() {
        let camera = Camera::new(DVec3::Y * 2.0, 0.0, 0.0);
        let mirror = mirrored_view(&RenderView::new(camera.view_projection(1.5)));
        assert!(mirror.may_see_box(Vec3::new(0.0, 3.0, -30.0), Vec3::ONE));
        assert!(!mirror.may_see_box(Vec3::new(0.0, -3.0, -30.0), Vec3::ONE));

        let depth_along_ray = |metres: f32| {
            let point = Vec3::new(0.0, 0.2 * metres - 2.0, -metres);
            mirror.view_projection.project_point3(point).z
        };
        assert!(depth_along_ray(400.0) > depth_along_ray(401.0));
    }
}
