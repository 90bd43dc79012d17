//! Draws the sky as one full-screen triangle, and its clouds as billboards sorted back to front.

use std::{cmp::Reverse, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use korok_assets::clouds::{Cloud, FIELD_SIZE_METRES, field_position};
use korok_shaders::{CloudShader, SkyShader};
use korok_shared::math::smoothstep;
use wgpu::{VertexAttribute, VertexStepMode, vertex_attr_array};

use crate::render::{
    frame_context::FrameContext,
    gpu::{CountingPass, Gpu, InstanceBuffer, ShaderModule, VertexInput},
    pipeline::{PipelineFactory, PipelineSpec, RasterMode},
    view::{CAMERA_VIEW, REFLECTION_VIEW},
};

/// A cloud is culled by a box of this many times its size.
const CLOUD_CULL_SCALE: f32 = 1.6;
/// Clouds start to fade at this fraction of the width of their field.
const CLOUD_FADE_START: f64 = 0.42;
/// Clouds have faded out by this fraction of the width of their field, where the field wraps.
const CLOUD_FADE_END: f64 = 0.5;

/// The farthest clouds sink by no more than this slope.
const MAX_HORIZON_DIP: f32 = 0.2;

pub(crate) struct SkyPass {
    /// By day the sky has a pipeline without the cost of the stars and the moon.
    day_pipeline: wgpu::RenderPipeline,
    night_pipeline: wgpu::RenderPipeline,
    is_night: bool,
    cloud_pipeline: wgpu::RenderPipeline,
    clouds: Vec<Cloud>,
    puffs: InstanceBuffer<PuffInstance>,
    /// The puffs of the camera's view, and those of the reflection's.
    puffs_by_view: [Range<u32>; 2],
}

/// `PuffInstance` in `clouds.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PuffInstance {
    centre_and_radius: Vec4,
    cloud_offset_and_opacity: Vec4,
    rise: f32,
}

impl VertexInput for PuffInstance {
    const STEP_MODE: VertexStepMode = VertexStepMode::Instance;
    const ATTRIBUTES: &'static [VertexAttribute] =
        &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32];
}

/// A cloud that the camera may see, and where it is in this frame.
struct VisibleCloud<'a> {
    cloud: &'a Cloud,
    /// The middle of the cloud's base, relative to the render origin.
    base: Vec3,
    scale: f32,
}

impl SkyPass {
    pub(crate) fn new(factory: &PipelineFactory, clouds: Vec<Cloud>) -> Self {
        let sky_shader = ShaderModule::new(factory.gpu);
        let sky = |has_stars: bool| {
            PipelineSpec::new(&sky_shader, RasterMode::Background, SkyShader::VERTEX)
                .fragment(SkyShader::FRAGMENT)
                .constant(SkyShader::HAS_STARS, has_stars)
        };
        let cloud_shader = ShaderModule::new(factory.gpu);
        let cloud = PipelineSpec::new(&cloud_shader, RasterMode::AlphaBlended, CloudShader::VERTEX)
            .fragment(CloudShader::FRAGMENT)
            .buffer::<PuffInstance>();
        Self {
            day_pipeline: factory.render_pipeline("day sky", sky(false)),
            night_pipeline: factory.render_pipeline("night sky", sky(true)),
            is_night: false,
            cloud_pipeline: factory.render_pipeline("clouds", cloud),
            clouds,
            puffs: InstanceBuffer::new(factory.gpu, "cloud puff instances"),
            puffs_by_view: [0..0, 0..0],
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, context: &FrameContext) {
        self.is_night = context.frame.night > 0.0;
        self.puffs_by_view =
            [CAMERA_VIEW, REFLECTION_VIEW].map(|view| self.add_puffs(context, view));
        self.puffs.upload(gpu);
    }

    fn add_puffs(&mut self, context: &FrameContext, view: usize) -> Range<u32> {
        let origin = field_position(context.origin.xz, context.frame.weather_time_seconds);
        // From the air the land ends below eye level, and the farthest clouds sink to meet it.
        let altitude = context.frame.camera.position.y.max(0.0) as f32;
        let horizon_dip = (1.2 * altitude / context.preset.horizon_metres()).min(MAX_HORIZON_DIP);
        let mut visible = Vec::new();
        for cloud in &self.clouds {
            let (mut base, scale) = cloud.offset_and_scale(origin);
            let remoteness = 2.0 * base.length() / FIELD_SIZE_METRES;
            base.y -= horizon_dip * base.length() * remoteness.powi(3);
            let half_size = Vec3::splat(CLOUD_CULL_SCALE * cloud.size.max_element());
            if context.views[view].may_see_box(base, half_size) {
                visible.push(VisibleCloud { cloud, base, scale });
            }
        }
        visible.retain(|cloud| cloud.opacity() > 0.0);
        visible.sort_by_key(|cloud| Reverse(cloud.base.length() as u32));

        self.puffs.add(visible.iter().flat_map(VisibleCloud::puffs))
    }

    pub(crate) fn draw(&self, pass: &mut CountingPass) {
        if self.is_night {
            pass.set_pipeline(&self.night_pipeline);
        } else {
            pass.set_pipeline(&self.day_pipeline);
        }
        pass.draw_fullscreen();
        self.draw_clouds(pass, CAMERA_VIEW);
    }

    pub(crate) fn draw_clouds(&self, pass: &mut CountingPass, view: usize) {
        pass.set_pipeline(&self.cloud_pipeline);
        pass.set_vertex_buffer(0, self.puffs.slice());
        pass.draw_quads(self.puffs_by_view[view].clone());
    }
}

impl VisibleCloud<'_> {
    fn opacity(&self) -> f32 {
        let field_fraction = self.base.length() / FIELD_SIZE_METRES;
        smoothstep(CLOUD_FADE_END, CLOUD_FADE_START, field_fraction.into()) as f32
    }

    fn puffs(&self) -> impl Iterator<Item = PuffInstance> {
        let opacity = self.opacity();
        let [half_width, height] = self.cloud.size.to_array();
        let extent = Vec3::new(half_width, height, half_width);
        self.cloud.puffs.iter().map(move |&(offset, radius)| {
            let centre = self.base + offset * self.scale;
            let cloud_offset = offset / extent - Vec3::Y * 0.25;
            PuffInstance {
                centre_and_radius: centre.extend(radius * self.scale),
                cloud_offset_and_opacity: cloud_offset.extend(opacity),
                rise: offset.y / radius,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::gpu::layout_check::{assert_instance_layout, rust_layout};

    #[test]
    fn a_puff_instance_has_the_shaders_layout() {
        let layout = rust_layout!(PuffInstance {
            centre_and_radius,
            cloud_offset_and_opacity,
            rise
        });
        assert_instance_layout::<CloudShader, PuffInstance>("PuffInstance", &layout);
    }
}
