//! Sun shadows: nested orthographic maps, each centred on the camera.
//!
//! A cascade covers a ball, so turning the camera changes nothing in it. It follows the camera in
//! whole texels, so moving does not either: a shadow's edge falls on the same texels as before.

use glam::{
    DVec3, Vec3,
    camera::rh::{proj::directx, view::look_to_mat4},
};

use super::{
    Gpu,
    kit::{self, DEPTH_FORMAT, DRAWN},
    quality::Preset,
    views::{Origin, View},
};

/// How far towards the light a caster may be from the cascade that it shades, in metres.
const CASTER_REACH: f32 = 450.0;

pub(super) struct Shadows {
    cascades: Vec<Cascade>,
    /// All the maps, for sampling.
    pub maps: wgpu::TextureView,
    /// Each map, for drawing into.
    pub layers: Vec<wgpu::TextureView>,
}

struct Cascade {
    radius: f32,
    texels: u32,
    centre: DVec3,
}

impl Shadows {
    pub(super) fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let (texels, count) = (preset.shadow_texels, preset.cascade_radii.len() as u32);
        let texture =
            gpu.device.create_texture(&kit::texture([texels, texels, count], DEPTH_FORMAT, DRAWN));
        let layer = |base_array_layer: u32| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        let cascade = |&radius: &f32| Cascade { radius, texels, centre: DVec3::ZERO };
        Self {
            cascades: preset.cascade_radii.iter().map(cascade).collect(),
            maps: kit::whole(&texture),
            layers: (0..count).map(layer).collect(),
        }
    }

    /// Moves the cascades to the camera, and returns their views.
    pub(super) fn follow(&mut self, eye: DVec3, origin: Origin, light: Vec3) -> Vec<View> {
        self.cascades.iter_mut().map(|cascade| cascade.follow(eye, origin, light)).collect()
    }
}

impl Cascade {
    fn follow(&mut self, eye: DVec3, origin: Origin, light: Vec3) -> View {
        // Texels are counted from the last centre, not from the world's origin: far from that,
        // the sun's slow turn would sweep the grid past by many texels a frame.
        let to_light_space = look_to_mat4(Vec3::ZERO, -light, Vec3::Y).as_dmat4();
        let texel = f64::from(2.0 * self.radius) / f64::from(self.texels);
        let texels = (to_light_space.transform_vector3(eye - self.centre) / texel).round();
        self.centre += to_light_space.inverse().transform_vector3(texels * texel);

        let radius = self.radius;
        let (nearest, farthest) = (-radius - CASTER_REACH, radius);
        let reversed = directx::orthographic(-radius, radius, -radius, radius, farthest, nearest);
        View::new(reversed * look_to_mat4(origin.to(self.centre), -light, Vec3::Y))
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3Swizzles;

    use super::*;

    #[test]
    fn a_fixed_point_keeps_its_place_within_a_texel_as_the_camera_moves() {
        let mut cascade = Cascade { radius: 20.0, texels: 1024, centre: DVec3::ZERO };
        let (point, light) = (DVec3::new(1e6, 30.0, -1e6), Vec3::new(0.48, 0.6, 0.64));
        let mut texel_from = |eye: DVec3| {
            let origin = Origin(eye.xz());
            cascade.follow(eye, origin, light).matrix.project_point3(origin.to(point)).xy() * 512.0
        };
        let first = texel_from(point + 1.0);
        for step in 1..100 {
            let moved =
                texel_from(point + DVec3::new(0.113, 0.01, -0.071) * f64::from(step)) - first;
            assert!(moved.abs_diff_eq(moved.round(), 0.01), "{moved}");
        }
    }
}
