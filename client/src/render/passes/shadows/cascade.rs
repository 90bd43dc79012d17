//! One stable shadow cascade.
//!
//! A cascade covers a sphere round the camera, so turning the camera changes nothing in it. It
//! follows the camera in whole texels (texel snapping), so moving does not either: a shadow's edge
//! falls on the same texels as before. Only what can cast a shadow into the camera's view is drawn.

use glam::{
    DVec3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles,
    camera::rh::{proj::directx, view::look_to_mat4},
};
use korok_shaders::SHADOW_CASTER_RANGE_METRES;

use crate::{
    frame::Camera,
    render::view::{RenderOrigin, RenderView},
};

/// A shadow is sampled a little away from the point that it shades, so the view that casters must
/// reach starts this far behind the camera.
const VIEW_MARGIN_METRES: f32 = 3.0;
/// For the same reason, the scissor rectangle reaches this far past the view on every side.
const SCISSOR_MARGIN_METRES: f32 = 1.5;
/// The scissor rectangle is found from this many rays each way from the middle of the view.
const SCISSOR_RAYS: i8 = 5;
/// The view bulges between those rays by up to this fraction of the cascade's radius.
const SCISSOR_BULGE: f32 = 0.03;

pub(super) struct ShadowCascade {
    pub radius_metres: f32,
    side_texels: u32,
    pub centre: DVec3,
    /// The part of the map that the camera's view falls in.
    pub scissor: ScissorRect,
}

/// A rectangle of a shadow map, in texels.
#[derive(Clone, Copy, Default)]
pub(crate) struct ScissorRect {
    pub corner: UVec2,
    pub size: UVec2,
}

impl ShadowCascade {
    pub(super) fn new(radius_metres: f32, side_texels: u32) -> Self {
        Self {
            radius_metres,
            side_texels,
            centre: DVec3::ZERO,
            scissor: ScissorRect::default(),
        }
    }

    /// Moves the centre to `eye` by whole texels, and returns the view from the light.
    pub(super) fn move_to(
        &mut self,
        eye: DVec3,
        origin: RenderOrigin,
        light_direction: Vec3,
    ) -> RenderView {
        // Texels are counted from the last centre, not from the world's origin: far from that,
        // the sun's slow turn would sweep the grid past by many texels a frame.
        let radius = self.radius_metres;
        let world_to_light = light_rotation(light_direction).as_dmat4();
        let texel_metres = f64::from(2.0 * radius) / f64::from(self.side_texels);
        let texels = (world_to_light.transform_vector3(eye - self.centre) / texel_metres).round();
        self.centre += world_to_light
            .inverse()
            .transform_vector3(texels * texel_metres);

        // The near and far planes change places, because depth is reversed.
        let near = -radius - SHADOW_CASTER_RANGE_METRES;
        let far = radius;
        let projection = directx::orthographic(-radius, radius, -radius, radius, far, near);
        let view = look_to_mat4(origin.relative(self.centre), -light_direction, Vec3::Y);
        RenderView::new(projection * view)
    }

    /// Bounds the wedge of the sphere that the camera sees, which is about a third of the map.
    pub(super) fn visible_rect(
        &self,
        camera: &Camera,
        aspect_ratio: f32,
        world_to_light: Mat4,
    ) -> ScissorRect {
        let mut min = Vec2::ZERO;
        let mut max = Vec2::ZERO;
        for y in -SCISSOR_RAYS..=SCISSOR_RAYS {
            for x in -SCISSOR_RAYS..=SCISSOR_RAYS {
                let screen_point = Vec2::new(x.into(), y.into()) / f32::from(SCISSOR_RAYS);
                let ray = camera.ray(aspect_ratio, screen_point);
                // A texture's y runs downward.
                let on_map = world_to_light.transform_vector3(ray).xy() * Vec2::new(1.0, -1.0);
                min = min.min(on_map);
                max = max.max(on_map);
            }
        }
        let to_texel = |on_map: Vec2| {
            let uv = (on_map / 2.0 + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
            (uv * self.side_texels as f32).as_uvec2()
        };
        let margin = SCISSOR_MARGIN_METRES / self.radius_metres + SCISSOR_BULGE;
        let corner = to_texel(min - margin);
        let size = to_texel(max + margin) - corner;
        ScissorRect { corner, size }
    }
}

/// Returns the rotation after which the light comes from +Z.
pub(super) fn light_rotation(light_direction: Vec3) -> Mat4 {
    look_to_mat4(Vec3::ZERO, -light_direction, Vec3::Y)
}

/// Narrows a cascade's view to what the camera sees, and whatever lies between that and the light.
pub(super) fn cull_to_visible_shadows(
    view: RenderView,
    camera: &Camera,
    aspect_ratio: f32,
    light_direction: Vec3,
) -> RenderView {
    let ray = |x: f32, y: f32| camera.ray(aspect_ratio, Vec2::new(x, y));
    let rays = [
        ray(-1.0, -1.0),
        ray(1.0, -1.0),
        ray(1.0, 1.0),
        ray(-1.0, 1.0),
        light_direction,
    ];
    let half_height = (camera.field_of_view / 2.0).tan();
    let behind = camera.rotation * Vec3::Z * VIEW_MARGIN_METRES / half_height;
    let eye = RenderOrigin::under(camera).relative(camera.position);
    view.clipped_to_cone(eye + behind, &rays)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIGHT_DIRECTION: Vec3 = Vec3::new(0.48, 0.6, 0.64);

    #[test]
    fn a_caster_is_kept_only_if_its_shadow_can_fall_in_view() {
        let camera = Camera::new(DVec3::ZERO, 0.0, 0.0);
        let is_kept = |caster: Vec3, light: Vec3| {
            let mut cascade = ShadowCascade::new(200.0, 1024);
            let view = cascade.move_to(DVec3::ZERO, RenderOrigin::under(&camera), light);
            cull_to_visible_shadows(view, &camera, 1.0, light).may_see_box(caster, Vec3::ONE)
        };
        let light_from_right = Vec3::new(0.8, 0.6, 0.0);
        let light_from_left = Vec3::new(-0.8, 0.6, 0.0);
        let light_from_behind = Vec3::new(0.0, 0.2, 1.0).normalize();

        let in_view = Vec3::new(0.0, 0.0, -30.0);
        assert!(is_kept(in_view, light_from_right));
        assert!(is_kept(in_view, light_from_left));

        let off_to_the_right = Vec3::new(40.0, 30.0, -30.0);
        assert!(is_kept(off_to_the_right, light_from_right));
        assert!(!is_kept(off_to_the_right, light_from_left));

        let behind = Vec3::new(0.0, 10.0, 40.0);
        assert!(is_kept(behind, light_from_behind));
        assert!(!is_kept(behind, light_from_right));
    }

    #[test]
    fn all_that_the_camera_sees_is_in_the_scissor_rect_which_is_a_small_part_of_the_map() {
        let mut cascade = ShadowCascade::new(50.0, 1024);
        for step in 0..60 {
            let camera = Camera::new(DVec3::ZERO, step.into(), (1.7 * f64::from(step)).sin());
            let view = cascade.move_to(DVec3::ZERO, RenderOrigin::under(&camera), LIGHT_DIRECTION);
            let ScissorRect { corner, size } =
                cascade.visible_rect(&camera, 1.8, light_rotation(LIGHT_DIRECTION));
            assert!(size.element_product() < 1024 * 1024 / 2, "{size}");
            for index in 0..500 {
                let screen_point = Vec2::new(index as f32, 2.3 * index as f32).map(f32::sin);
                let position = camera.ray(1.8, screen_point) * 49.9;
                let on_map = view.view_projection.project_point3(position).xy();
                let texel = (on_map * Vec2::new(512.0, -512.0) + 512.0).as_uvec2();
                assert!(texel.cmpge(corner).all(), "{texel}");
                assert!(texel.cmplt(corner + size).all(), "{texel}");
            }
        }
    }

    #[test]
    fn a_fixed_point_keeps_its_position_within_a_texel_as_the_camera_moves() {
        let mut cascade = ShadowCascade::new(20.0, 1024);
        let point = DVec3::new(1e6, 30.0, -1e6);
        let mut texel_from = |eye: DVec3| {
            let origin = RenderOrigin { xz: eye.xz() };
            let view = cascade.move_to(eye, origin, LIGHT_DIRECTION);
            let on_map = view.view_projection.project_point3(origin.relative(point));
            on_map.xy() * 512.0
        };
        let first = texel_from(point + 1.0);
        for step in 1..100 {
            let eye = point + DVec3::new(0.113, 0.01, -0.071) * f64::from(step);
            let moved = texel_from(eye) - first;
            assert!(moved.abs_diff_eq(moved.round(), 0.01), "{moved}");
        }
    }
}
