//! The two bind groups that every world pass shares, as `common/globals.wgsl` declares them.

mod uniform;

use glam::Vec3;
use half::f16;
use korok_assets::daylight::{Daylight, SKY_TABLE_SIZE};
use wgpu::{AddressMode, BufferUsages};

use super::{
    assets::GlobalTextures,
    frame_context::FrameContext,
    gpu::{
        Gpu, bindings,
        textures::{self, DEPTH_FORMAT, HDR_FORMAT, RENDER_AND_SAMPLE, UPLOAD_AND_SAMPLE},
    },
    land::Clipmap,
    passes::shadows::ShadowMaps,
    preset::PresetParams,
};
use crate::frame::Frame;
use uniform::{GlobalsUniform, ViewUniform};

/// The sky's lookup table is baked again when the hour, the mist or the rain has changed by this
/// much.
const SKY_REBAKE_CHANGE: f32 = 0.002;

/// The bind group of the frame, and one for each of its views.
pub(super) struct GlobalBindGroups {
    pub frame_layout: wgpu::BindGroupLayout,
    pub view_layout: wgpu::BindGroupLayout,
    frame_group: wgpu::BindGroup,
    frame_uniform: wgpu::Buffer,
    views: Vec<ViewBindings>,
    sky_table: wgpu::TextureView,
    /// The hour, the mist and the rain that `sky_table` was last baked for.
    sky_table_inputs: Option<Vec3>,
}

struct ViewBindings {
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl GlobalBindGroups {
    pub(super) fn new(
        gpu: &Gpu,
        preset: &PresetParams,
        clipmap: &Clipmap,
        shadows: &ShadowMaps,
        images: GlobalTextures,
    ) -> Self {
        let frame_layout = gpu.create_bind_group_layout(
            "frame globals",
            &[
                bindings::UNIFORM,
                bindings::UNFILTERED_TEXTURE_ARRAY,
                bindings::TEXTURE_ARRAY,
                bindings::TEXTURE,
                bindings::TEXTURE,
                bindings::TEXTURE,
                bindings::TEXTURE,
                bindings::SAMPLER,
                bindings::SAMPLER,
                bindings::TEXTURE_ARRAY,
            ],
        );
        let frame_uniform =
            gpu.create_buffer::<GlobalsUniform>("frame globals", BufferUsages::UNIFORM, 1);
        let [columns, rows] = SKY_TABLE_SIZE;
        let sky_table = gpu.create_texture(&textures::descriptor(
            "sky table",
            [columns, rows, 1],
            HDR_FORMAT,
            UPLOAD_AND_SAMPLE,
        ));
        let mipmap_filter = preset.mipmap_filter();
        let frame_group = gpu.create_bind_group(
            "frame globals",
            &frame_layout,
            &[
                &frame_uniform,
                &clipmap.heights,
                &clipmap.surfaces,
                &gpu.create_mipmapped_texture("noise", vec![images.noise]),
                &gpu.create_mipmapped_texture("stone", vec![images.stone]),
                &sky_table,
                &gpu.create_mipmapped_texture("cloud shadows", vec![images.cloud_shadows]),
                &gpu.create_linear_sampler("repeat", AddressMode::Repeat, mipmap_filter),
                &gpu.create_linear_sampler("clamp", AddressMode::ClampToEdge, mipmap_filter),
                &clipmap.features,
            ],
        );

        let view_layout = gpu.create_bind_group_layout(
            "view",
            &[
                bindings::UNIFORM,
                bindings::DEPTH_TEXTURE_ARRAY,
                bindings::COMPARISON_SAMPLER,
            ],
        );
        let views = create_view_bindings(gpu, preset, &view_layout, shadows);
        Self {
            frame_layout,
            view_layout,
            frame_group,
            frame_uniform,
            views,
            sky_table,
            sky_table_inputs: None,
        }
    }

    pub(super) fn frame_group(&self) -> &wgpu::BindGroup {
        &self.frame_group
    }

    pub(super) fn view_group(&self, view: usize) -> &wgpu::BindGroup {
        &self.views[view].group
    }

    pub(super) fn prepare(
        &mut self,
        gpu: &Gpu,
        context: &FrameContext,
        daylight: &Daylight,
        shadows: &ShadowMaps,
    ) {
        let uniform = GlobalsUniform::new(context, daylight, shadows);
        gpu.write_buffer(&self.frame_uniform, &[uniform]);
        for (bindings, view) in self.views.iter().zip(&context.views) {
            let view_projection = view.view_projection;
            gpu.write_buffer(&bindings.uniform, &[ViewUniform { view_projection }]);
        }

        let Frame { hour, weather, .. } = *context.frame;
        let inputs = Vec3::new(hour, weather.mist as f32, weather.rain as f32);
        let is_stale = |baked: Vec3| !baked.abs_diff_eq(inputs, SKY_REBAKE_CHANGE);
        if self.sky_table_inputs.is_none_or(is_stale) {
            self.bake_sky_table(gpu, daylight);
            self.sky_table_inputs = Some(inputs);
        }
    }

    fn bake_sky_table(&self, gpu: &Gpu, daylight: &Daylight) {
        let to_texel = |colour: Vec3| colour.extend(1.0).to_array().map(f16::from_f32);
        let texels: Vec<_> = daylight.sky_table().into_iter().map(to_texel).collect();
        let [columns, _] = SKY_TABLE_SIZE;
        gpu.write_texels(
            self.sky_table.texture(),
            wgpu::Origin3d::ZERO,
            columns,
            &texels,
        );
    }
}

/// Creates the bindings of each of a frame's views.
fn create_view_bindings(
    gpu: &Gpu,
    preset: &PresetParams,
    layout: &wgpu::BindGroupLayout,
    shadows: &ShadowMaps,
) -> Vec<ViewBindings> {
    let sampler_descriptor = wgpu::SamplerDescriptor {
        label: Some("shadow comparison"),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        compare: Some(wgpu::CompareFunction::GreaterEqual),
        ..Default::default()
    };
    let sampler = gpu.counted_device().create_sampler(&sampler_descriptor);
    let create = |label: &str, shadow_maps: &wgpu::TextureView| {
        let uniform = gpu.create_buffer::<ViewUniform>(label, BufferUsages::UNIFORM, 1);
        let group = gpu.create_bind_group(label, layout, &[&uniform, shadow_maps, &sampler]);
        ViewBindings { uniform, group }
    };

    // A shadow map cannot be read while it is drawn, so the cascades' views get a placeholder.
    let placeholder = gpu.create_texture(&textures::descriptor(
        "placeholder shadow maps",
        [1, 1, 2],
        DEPTH_FORMAT,
        RENDER_AND_SAMPLE,
    ));
    let mut views = Vec::from(
        ["camera view", "reflection view"].map(|label| create(label, shadows.texture_array())),
    );
    for cascade in 0..preset.cascade_radii_metres.len() {
        views.push(create(
            &format!("shadow cascade {cascade} view"),
            &placeholder,
        ));
    }
    views
}
