//! Draws the sky as one full-screen quad, and its clouds as billboards sorted back to front.
//!
//! Both go into a small backdrop first, which the world pass scales up behind everything else.

mod backdrop;

use std::{cmp::Reverse, ops::Range};

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use korok_assets::clouds::{Cloud, FIELD_SIZE_METRES, field_position};
use korok_shaders::{CloudShader, SkyShader};
use korok_shared::math::smoothstep;
use wgpu::{VertexAttribute, VertexStepMode, vertex_attr_array};

use crate::render::{
    frame_context::FrameContext,
    gpu::{Attachments, CountingPass, Gpu, InstanceBuffer, ShaderModule, VertexInput, bindings},
    pipeline::{PASS_GROUP, PipelineFactory, PipelineSpec, RasterMode},
    resolution::Resolution,
    view::{CAMERA_VIEW, REFLECTION_VIEW, RenderView},
};
use backdrop::SkyBackdrop;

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
    backdrop_pipeline: wgpu::RenderPipeline,
    backdrop_layout: wgpu::BindGroupLayout,
    backdrop: SkyBackdrop,
    cloud_pipeline: wgpu::RenderPipeline,
    mirrored_cloud_pipeline: wgpu::RenderPipeline,
    clouds: Vec<Cloud>,
    puffs: InstanceBuffer<PuffInstance>,
    backdrop_puffs: Range<u32>,
    mirrored_puffs: Range<u32>,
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
        let gpu = factory.gpu;
        let backdrop_layout =
            gpu.create_bind_group_layout("sky backdrop", &[bindings::TEXTURE, bindings::UNIFORM]);
        let sky_shader = ShaderModule::new(gpu);
        let sky = |has_stars: bool| {
            PipelineSpec::new(&sky_shader, RasterMode::Background, SkyShader::VERTEX)
                .fragment(SkyShader::FRAGMENT)
                .pass_layout(&backdrop_layout)
                .constant(SkyShader::HAS_STARS, has_stars)
        };
        let backdrop =
            PipelineSpec::new(&sky_shader, RasterMode::Layered, SkyShader::BACKDROP_VERTEX)
                .fragment(SkyShader::BACKDROP_FRAGMENT);
        let cloud_shader = ShaderModule::new(gpu);
        let cloud = |mode| {
            PipelineSpec::new(&cloud_shader, mode, CloudShader::VERTEX)
                .fragment(CloudShader::FRAGMENT)
                .constant(CloudShader::IS_IN_BACKDROP, mode == RasterMode::Layered)
                .buffer::<PuffInstance>()
        };
        Self {
            day_pipeline: factory.render_pipeline("day sky", sky(false)),
            night_pipeline: factory.render_pipeline("night sky", sky(true)),
            is_night: false,
            backdrop_pipeline: factory.render_pipeline("sky backdrop", backdrop),
            backdrop: SkyBackdrop::new(
                gpu,
                &backdrop_layout,
                Resolution {
                    width: 1,
                    height: 1,
                },
            ),
            backdrop_layout,
            cloud_pipeline: factory.render_pipeline("clouds", cloud(RasterMode::Layered)),
            mirrored_cloud_pipeline: factory
                .render_pipeline("mirrored clouds", cloud(RasterMode::AlphaBlended)),
            clouds,
            puffs: InstanceBuffer::new(factory.gpu, "cloud puff instances"),
            backdrop_puffs: 0..0,
            mirrored_puffs: 0..0,
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, context: &FrameContext) {
        let size = context.resolution.scaled(context.preset.sky_scale_percent);
        if self.backdrop.size != size {
            self.backdrop = SkyBackdrop::new(gpu, &self.backdrop_layout, size);
        }
        let backdrop_view = self
            .backdrop
            .prepare(gpu, context)
            .unwrap_or_else(RenderView::empty);
        self.is_night = context.frame.night > 0.0;
        let horizon = context.views[CAMERA_VIEW].occlusion.as_ref();
        self.backdrop_puffs = self.add_puffs(context, |centre, half_size| {
            backdrop_view.may_see_box(centre, half_size)
                && !horizon.is_some_and(|horizon| horizon.hides_box(centre, half_size))
        });
        self.mirrored_puffs = self.add_puffs(context, |centre, half_size| {
            context.views[REFLECTION_VIEW].may_see_box(centre, half_size)
        });
        self.puffs.upload(gpu);
    }

    fn add_puffs(
        &mut self,
        context: &FrameContext,
        may_see_box: impl Fn(Vec3, Vec3) -> bool,
    ) -> Range<u32> {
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
            if may_see_box(base, half_size) {
                visible.push(VisibleCloud { cloud, base, scale });
            }
        }
        visible.retain(|cloud| cloud.opacity() > 0.0);
        visible.sort_by_key(|cloud| Reverse(cloud.base.length() as u32));

        let puffs = visible.iter().flat_map(VisibleCloud::puffs);
        self.puffs.add(puffs.filter(|puff| {
            let sphere = puff.centre_and_radius;
            may_see_box(sphere.truncate(), Vec3::splat(sphere.w))
        }))
    }

    /// Returns what to draw the backdrop into, unless it is kept from an earlier frame.
    pub(crate) fn backdrop_attachments(&self) -> Option<Attachments<'_>> {
        (self.backdrop.rows_to_draw > 0).then(|| self.backdrop.attachments())
    }

    pub(crate) fn draw_backdrop(&self, pass: &mut CountingPass) {
        pass.set_scissor_rect(0, 0, self.backdrop.size.width, self.backdrop.rows_to_draw);
        pass.set_pipeline(&self.backdrop_pipeline);
        pass.draw_quads(0..1);
        pass.set_pipeline(&self.cloud_pipeline);
        self.draw_clouds(pass, &self.backdrop_puffs);
    }

    pub(crate) fn draw_reflection(&self, pass: &mut CountingPass) {
        pass.set_pipeline(&self.mirrored_cloud_pipeline);
        self.draw_clouds(pass, &self.mirrored_puffs);
    }

    pub(crate) fn draw(&self, pass: &mut CountingPass) {
        if self.is_night {
            pass.set_pipeline(&self.night_pipeline);
        } else {
            pass.set_pipeline(&self.day_pipeline);
        }
        pass.set_bind_group(PASS_GROUP, &self.backdrop.group, &[]);
        pass.draw_quads(0..1);
    }

    fn draw_clouds(&self, pass: &mut CountingPass, puffs: &Range<u32>) {
        pass.set_vertex_buffer(0, self.puffs.slice());
        pass.draw_quads(puffs.clone());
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
