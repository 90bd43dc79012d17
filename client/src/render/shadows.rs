//! Sun shadows: nested orthographic maps, each centred on the camera.
//!
//! A cascade covers a ball, so turning the camera changes nothing in it. It follows the camera in
//! whole texels, so moving does not either: a shadow's edge falls on the same texels as before.
//! Only what can cast a shadow into the camera's view is drawn into it.

use glam::{
    DVec3, Mat4, Vec3, Vec4,
    camera::rh::{proj::directx, view::look_to_mat4},
};

use korok_shaders::CASTER_REACH;

use super::{
    Gpu,
    kit::{self, DEPTH_FORMAT, DRAWN},
    quality::Preset,
    views::{Origin, View},
};
use crate::scene::Camera;

/// A shadow is looked up a little away from the point that it shades, so the view that casters
/// must reach starts this far behind the camera, in metres.
const VIEW_MARGIN: f32 = 3.0;

pub(super) struct Shadows {
    cascades: Vec<Cascade>,
    /// Turns a position so that the light comes from +Z.
    pub to_light: Mat4,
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
            gpu.make().create_texture(&kit::texture([texels, texels, count], DEPTH_FORMAT, DRAWN));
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
            to_light: Mat4::IDENTITY,
            maps: kit::whole(&texture),
            layers: (0..count).map(layer).collect(),
        }
    }

    /// Moves the cascades to the camera, and returns their views.
    pub(super) fn follow(&mut self, camera: &Camera, aspect: f32, light: Vec3) -> Vec<View> {
        self.to_light = look_to_mat4(Vec3::ZERO, -light, Vec3::Y);
        let follow = |cascade: &mut Cascade| {
            let view = cascade.follow(camera.position, Origin::under(camera), light);
            shading_the_picture(view, camera, aspect, light)
        };
        self.cascades.iter_mut().map(follow).collect()
    }

    /// The centre of each cascade, as the light sees it, and its radius.
    pub(super) fn balls(&self, origin: Origin) -> impl Iterator<Item = Vec4> {
        let centre = move |it: &Cascade| self.to_light.transform_vector3(origin.to(it.centre));
        self.cascades.iter().map(move |it| centre(it).extend(it.radius))
    }
}

/// Narrows a view to what the camera sees, and whatever lies between that and the light.
fn shading_the_picture(view: View, camera: &Camera, aspect: f32, light: Vec3) -> View {
    let half_height = (camera.field_of_view / 2.0).tan();
    let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| camera.rotation * Vec3::new(x * half_height * aspect, y * half_height, -1.0));
    let behind = camera.rotation * Vec3::Z * VIEW_MARGIN / half_height;
    view.within_cone(Origin::under(camera).to(camera.position) + behind, &[a, b, c, d, light])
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
    fn a_caster_is_kept_only_if_its_shadow_can_fall_in_view() {
        let camera = Camera::new(DVec3::ZERO, 0.0, 0.0);
        let is_kept = |caster: Vec3, light: Vec3| {
            let mut cascade = Cascade { radius: 200.0, texels: 1024, centre: DVec3::ZERO };
            let view = cascade.follow(DVec3::ZERO, Origin::under(&camera), light);
            shading_the_picture(view, &camera, 1.0, light).sees(caster, Vec3::ONE)
        };
        let (right, left) = (Vec3::new(0.8, 0.6, 0.0), Vec3::new(-0.8, 0.6, 0.0));
        let (in_view, off_to_the_right) =
            (Vec3::new(0.0, 0.0, -30.0), Vec3::new(40.0, 30.0, -30.0));
        assert!(is_kept(in_view, right) && is_kept(in_view, left));
        assert!(is_kept(off_to_the_right, right) && !is_kept(off_to_the_right, left));
        let behind = Vec3::new(0.0, 10.0, 40.0);
        assert!(is_kept(behind, Vec3::new(0.0, 0.2, 1.0).normalize()) && !is_kept(behind, right));
    }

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
