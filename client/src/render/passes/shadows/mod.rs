//! Cascaded shadow maps: nested orthographic depth maps from the sun or the moon.
//!
//! This module owns the maps and their views. Each pass draws its own shadow casters into them.
//! The largest cascade is kept for a few frames, since a texel of it takes a while to change.

mod cascade;

use glam::{Mat4, Vec3, Vec4};

pub(crate) use cascade::ScissorRect;

use crate::{
    frame::Frame,
    render::{
        gpu::{
            Gpu,
            textures::{self, DEPTH_FORMAT, RENDER_AND_SAMPLE},
        },
        kept_picture::DrawnFor,
        preset::PresetParams,
        view::{RenderOrigin, RenderView},
    },
};
use cascade::{ShadowCascade, cull_to_visible_shadows, light_rotation};

/// The largest cascade is kept while the camera has turned by less than this.
const MAX_TURN_RADIANS: f32 = 0.02;

/// The cascades, smallest first, and the texture array that has a layer for each.
pub(crate) struct ShadowMaps {
    cascades: Vec<ShadowCascade>,
    /// The number of cascades, from the smallest, that are drawn in this frame.
    drawn_count: usize,
    largest_drawn_for: Option<DrawnFor>,
    world_to_light: Mat4,
    texture_array: wgpu::TextureView,
    layers: Vec<wgpu::TextureView>,
}

impl ShadowMaps {
    pub(crate) fn new(gpu: &Gpu, preset: &PresetParams) -> Self {
        let texels = preset.shadow_map_texels;
        let radii = preset.cascade_radii_metres;
        let size = [texels, texels, radii.len() as u32];
        let descriptor = textures::descriptor("shadow maps", size, DEPTH_FORMAT, RENDER_AND_SAMPLE);
        let texture_array = gpu.create_texture(&descriptor);
        let create_layer_view = |layer: u32| {
            texture_array
                .texture()
                .create_view(&wgpu::TextureViewDescriptor {
                    label: Some(&format!("shadow cascade {layer}")),
                    dimension: Some(wgpu::TextureViewDimension::D2),
                    base_array_layer: layer,
                    array_layer_count: Some(1),
                    ..Default::default()
                })
        };
        Self {
            cascades: radii
                .iter()
                .map(|&radius| ShadowCascade::new(radius, texels))
                .collect(),
            drawn_count: 0,
            largest_drawn_for: None,
            world_to_light: Mat4::IDENTITY,
            layers: (0..radii.len() as u32).map(create_layer_view).collect(),
            texture_array,
        }
    }

    /// Moves the cascades to the camera, and returns the views of those that are to be drawn.
    pub(crate) fn update(
        &mut self,
        frame: &Frame,
        aspect_ratio: f32,
        light_direction: Vec3,
    ) -> Vec<RenderView> {
        let now = DrawnFor::new(frame, aspect_ratio);
        self.largest_drawn_for
            .take_if(|drawn| !drawn.is_good_for(&now, MAX_TURN_RADIANS));
        self.drawn_count = self.cascades.len() - usize::from(self.largest_drawn_for.is_some());
        self.largest_drawn_for.get_or_insert(now);

        let camera = &frame.camera;
        self.world_to_light = light_rotation(light_direction);
        let origin = RenderOrigin::under(camera);
        let mut views = Vec::new();
        for cascade in &mut self.cascades[..self.drawn_count] {
            let view = cascade.move_to(camera.position, origin, light_direction);
            cascade.scissor = cascade.visible_rect(camera, aspect_ratio, self.world_to_light);
            views.push(cull_to_visible_shadows(
                view,
                camera,
                aspect_ratio,
                light_direction,
            ));
        }
        views
    }

    /// Returns all the maps, for sampling.
    pub(crate) fn texture_array(&self) -> &wgpu::TextureView {
        &self.texture_array
    }

    /// Lists each map that is to be drawn, with the part of it that is worth drawing into.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (&wgpu::TextureView, ScissorRect)> {
        let scissors = self.cascades.iter().map(|cascade| cascade.scissor);
        self.layers.iter().zip(scissors).take(self.drawn_count)
    }

    /// Returns the rotation after which the light comes from +Z.
    pub(crate) fn world_to_light(&self) -> Mat4 {
        self.world_to_light
    }

    /// Lists the centre of each cascade in light space, and its radius.
    pub(crate) fn cascade_spheres(&self, origin: RenderOrigin) -> impl Iterator<Item = Vec4> {
        self.cascades.iter().map(move |cascade| {
            let centre = self
                .world_to_light
                .transform_vector3(origin.relative(cascade.centre));
            centre.extend(cascade.radius_metres)
        })
    }
}
