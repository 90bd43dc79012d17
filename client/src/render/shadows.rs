//! Sun shadows: nested orthographic maps, each centred on the camera.
//!
//! A cascade covers a ball, so turning the camera changes nothing in it. It follows the camera in
//! whole texels, so moving does not either: a shadow's edge falls on the same texels as before.
//! Only what can cast a shadow into the camera's view is drawn into it.

use glam::{
    DVec3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4,
    camera::rh::{proj::directx, view::look_to_mat4},
};

use korok_shaders::SHADOW_CASTER_RANGE_METRES;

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
/// The same for the part of a map that is drawn into: this far past the view on every side.
const WINDOW_MARGIN: f32 = 1.5;
/// The view is sampled by this many rays each way from its middle, to find that part.
const WINDOW_RAYS: i8 = 5;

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
    /// The part of the map that the camera's view falls in: its corner and its size.
    window: [UVec2; 2],
}

impl Shadows {
    pub(super) fn new(gpu: &Gpu, preset: &Preset) -> Self {
        let (texels, count) = (preset.shadow_texels, preset.cascade_radii.len() as u32);
        let texture = gpu.counted_device().create_texture(&kit::texture(
            [texels, texels, count],
            DEPTH_FORMAT,
            DRAWN,
        ));
        let layer = |base_array_layer: u32| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        Self {
            cascades: preset
                .cascade_radii
                .iter()
                .map(|&it| Cascade::new(it, texels))
                .collect(),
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
            cascade.window = cascade.window_on(camera, aspect, self.to_light);
            shading_the_picture(view, camera, aspect, light)
        };
        self.cascades.iter_mut().map(follow).collect()
    }

    /// For each map, the corner and size of the part that is worth drawing into.
    pub(super) fn windows(&self) -> impl Iterator<Item = [UVec2; 2]> {
        self.cascades.iter().map(|it| it.window)
    }

    /// The centre of each cascade, as the light sees it, and its radius.
    pub(super) fn balls(&self, origin: Origin) -> impl Iterator<Item = Vec4> {
        let centre = move |it: &Cascade| self.to_light.transform_vector3(origin.to(it.centre));
        self.cascades
            .iter()
            .map(move |it| centre(it).extend(it.radius))
    }
}

/// Narrows a view to what the camera sees, and whatever lies between that and the light.
fn shading_the_picture(view: View, camera: &Camera, aspect: f32, light: Vec3) -> View {
    let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|corner| ray(camera, aspect, corner.into()));
    let behind = camera.rotation * Vec3::Z * VIEW_MARGIN / (camera.field_of_view / 2.0).tan();
    view.within_cone(
        Origin::under(camera).to(camera.position) + behind,
        &[a, b, c, d, light],
    )
}

/// The direction of a point of the picture, whose sides are at -1 and 1.
fn ray(camera: &Camera, aspect: f32, point: Vec2) -> Vec3 {
    let aside = point * Vec2::new(aspect, 1.0) * (camera.field_of_view / 2.0).tan();
    camera.rotation * aside.extend(-1.0).normalize()
}

impl Cascade {
    fn new(radius: f32, texels: u32) -> Self {
        Self {
            radius,
            texels,
            centre: DVec3::ZERO,
            window: [UVec2::ZERO; 2],
        }
    }

    /// The camera sees one wedge of the ball, which is about a third of the map.
    fn window_on(&self, camera: &Camera, aspect: f32, to_light: Mat4) -> [UVec2; 2] {
        let each_way =
            || (-WINDOW_RAYS..=WINDOW_RAYS).map(|it| f32::from(it) / f32::from(WINDOW_RAYS));
        let (mut least, mut most) = (Vec2::ZERO, Vec2::ZERO);
        for point in each_way().flat_map(|y| each_way().map(move |x| Vec2::new(x, y))) {
            let end =
                to_light.transform_vector3(ray(camera, aspect, point)).xy() * Vec2::new(1.0, -1.0);
            (least, most) = (least.min(end), most.max(end));
        }
        // The wedge bulges a little between the rays.
        let margin = WINDOW_MARGIN / self.radius + 0.03;
        let [first, last] = [least - margin, most + margin].map(|it| {
            ((it / 2.0 + 0.5).clamp(Vec2::ZERO, Vec2::ONE) * self.texels as f32).as_uvec2()
        });
        [first, last - first]
    }

    fn follow(&mut self, eye: DVec3, origin: Origin, light: Vec3) -> View {
        // Texels are counted from the last centre, not from the world's origin: far from that,
        // the sun's slow turn would sweep the grid past by many texels a frame.
        let to_light_space = look_to_mat4(Vec3::ZERO, -light, Vec3::Y).as_dmat4();
        let texel = f64::from(2.0 * self.radius) / f64::from(self.texels);
        let texels = (to_light_space.transform_vector3(eye - self.centre) / texel).round();
        self.centre += to_light_space.inverse().transform_vector3(texels * texel);

        let radius = self.radius;
        let (nearest, farthest) = (-radius - SHADOW_CASTER_RANGE_METRES, radius);
        let reversed = directx::orthographic(-radius, radius, -radius, radius, farthest, nearest);
        View::new(reversed * look_to_mat4(origin.to(self.centre), -light, Vec3::Y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caster_is_kept_only_if_its_shadow_can_fall_in_view() {
        let camera = Camera::new(DVec3::ZERO, 0.0, 0.0);
        let is_kept = |caster: Vec3, light: Vec3| {
            let mut cascade = Cascade::new(200.0, 1024);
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
    fn all_that_the_camera_sees_is_in_the_window_which_is_a_small_part_of_the_map() {
        let (mut cascade, light) = (Cascade::new(50.0, 1024), Vec3::new(0.48, 0.6, 0.64));
        for step in 0..60 {
            let camera = Camera::new(DVec3::ZERO, step.into(), (1.7 * f64::from(step)).sin());
            let view = cascade.follow(DVec3::ZERO, Origin::under(&camera), light);
            let [corner, size] =
                cascade.window_on(&camera, 1.8, look_to_mat4(Vec3::ZERO, -light, Vec3::Y));
            assert!(size.element_product() < 1024 * 1024 / 2, "{size}");
            for index in 0..500 {
                let point = Vec2::new(index as f32, 2.3 * index as f32).map(f32::sin);
                let on_map = view
                    .matrix
                    .project_point3(ray(&camera, 1.8, point) * 49.9)
                    .xy();
                let texel = (on_map * Vec2::new(512.0, -512.0) + 512.0).as_uvec2();
                assert!(
                    texel.cmpge(corner).all() && texel.cmplt(corner + size).all(),
                    "{texel}"
                );
            }
        }
    }

    #[test]
    fn a_fixed_point_keeps_its_place_within_a_texel_as_the_camera_moves() {
        let mut cascade = Cascade::new(20.0, 1024);
        let (point, light) = (DVec3::new(1e6, 30.0, -1e6), Vec3::new(0.48, 0.6, 0.64));
        let mut texel_from = |eye: DVec3| {
            let origin = Origin(eye.xz());
            cascade
                .follow(eye, origin, light)
                .matrix
                .project_point3(origin.to(point))
                .xy()
                * 512.0
        };
        let first = texel_from(point + 1.0);
        for step in 1..100 {
            let moved =
                texel_from(point + DVec3::new(0.113, 0.01, -0.071) * f64::from(step)) - first;
            assert!(moved.abs_diff_eq(moved.round(), 0.01), "{moved}");
        }
    }
}
