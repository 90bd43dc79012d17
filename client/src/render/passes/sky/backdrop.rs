//! The small texture that the soft parts of the sky are drawn into, clouds included.
//!
//! Clouds are many billboards deep, so they cost much less to draw small and scale up. The
//! backdrop has a margin all round, so that it can also be kept for a few frames.

use glam::{Mat4, Vec2};
use korok_shaders::SKY_BACKDROP_ZOOM_OUT;
use wgpu::{BufferUsages, LoadOp};

use crate::render::{
    frame_context::FrameContext,
    gpu::{
        Attachments, Gpu, colour_attachment,
        textures::{self, HDR_FORMAT, RENDER_AND_SAMPLE},
    },
    kept_picture::DrawnFor,
    resolution::Resolution,
    view::{CAMERA_VIEW, RenderView},
};

/// The rows that can show sky are found in this many bands.
const BANDS: u32 = 24;
/// The land is sure to reach this share of the way to the horizon.
const SURE_LAND_SHARE: f32 = 0.9;

pub(super) struct SkyBackdrop {
    pub size: Resolution,
    view: wgpu::TextureView,
    projection: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    drawn_for: Option<DrawnFor>,
    /// The rows to draw in this frame, from the top. With none, the last picture is kept.
    pub rows_to_draw: u32,
}

impl SkyBackdrop {
    pub(super) fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, size: Resolution) -> Self {
        let label = "sky backdrop";
        let extent = [size.width, size.height, 1];
        let view = gpu.create_texture(&textures::descriptor(
            label,
            extent,
            HDR_FORMAT,
            RENDER_AND_SAMPLE,
        ));
        let projection = gpu.create_buffer::<Mat4>(label, BufferUsages::UNIFORM, 1);
        Self {
            size,
            group: gpu.create_bind_group(label, layout, &[&view, &projection]),
            view,
            projection,
            drawn_for: None,
            rows_to_draw: 0,
        }
    }

    /// Returns the view to draw the backdrop from, unless the last picture will do.
    pub(super) fn prepare(&mut self, gpu: &Gpu, context: &FrameContext) -> Option<RenderView> {
        let now = DrawnFor::new(context.frame, context.resolution.aspect_ratio());
        if self
            .drawn_for
            .is_some_and(|drawn| drawn.is_good_for(&now, margin_radians(context)))
        {
            self.rows_to_draw = 0;
            return None;
        }
        self.drawn_for = Some(now);
        self.rows_to_draw = self.rows_with_sky(context);
        let zoom = Vec2::splat(1.0 / SKY_BACKDROP_ZOOM_OUT).extend(1.0);
        let view_projection = Mat4::from_scale(zoom) * context.views[CAMERA_VIEW].view_projection;
        gpu.write_buffer(&self.projection, &[view_projection]);
        Some(RenderView::new(view_projection))
    }

    pub(super) fn attachments(&self) -> Attachments<'_> {
        Attachments {
            colour: Some(colour_attachment(
                &self.view,
                LoadOp::Clear(wgpu::Color::TRANSPARENT),
            )),
            depth: None,
        }
    }

    /// Returns how many rows, from the top, the land and the sea may leave uncovered.
    fn rows_with_sky(&self, context: &FrameContext) -> u32 {
        let is_above_ground = context.views[CAMERA_VIEW].occlusion.is_some();
        if !is_above_ground || context.frame.is_underwater {
            return self.size.height;
        }
        let camera = &context.frame.camera;
        let land_metres = SURE_LAND_SHARE * context.preset.horizon_metres();
        let dip = context.eye().y.max(0.0) / land_metres;
        let may_see_sky = |band: &u32| {
            let y = 1.0 - 2.0 * *band as f32 / BANDS as f32;
            [-1.0, 0.0, 1.0].into_iter().any(|x| {
                let ray = camera.ray(
                    context.resolution.aspect_ratio(),
                    Vec2::new(x, y) * SKY_BACKDROP_ZOOM_OUT,
                );
                ray.y > -dip * ray.with_y(0.0).length()
            })
        };
        let last_band = (0..BANDS).rfind(may_see_sky).unwrap_or(0);
        // One more row is drawn, for the filter to read.
        ((last_band + 1) * self.size.height)
            .div_ceil(BANDS)
            .saturating_add(1)
            .min(self.size.height)
    }
}

/// Returns how far the camera can turn before a corner of its view leaves the backdrop.
fn margin_radians(context: &FrameContext) -> f32 {
    let half_height = (context.frame.camera.field_of_view / 2.0).tan();
    let corner = Vec2::new(context.resolution.aspect_ratio(), 1.0) * half_height;
    // No point of the view moves across it faster than a corner does, which is at most this fast.
    let speed = 1.0 + corner.length_squared();
    (SKY_BACKDROP_ZOOM_OUT - 1.0) * corner.min_element() / speed
}
