//! Projects a position in the world into the window.

use egui::{Context, Pos2, pos2};
use glam::DVec3;

use crate::frame::Camera;

/// Where a position in the world is in the window, unless it is behind the camera.
pub(super) fn project(context: &Context, camera: &Camera, position: DVec3) -> Option<Pos2> {
    let window = context.viewport_rect();
    let point = camera.world_to_screen(position, window.aspect_ratio())?;
    Some(pos2(point.x * window.width(), point.y * window.height()))
}
