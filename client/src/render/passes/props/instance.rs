//! Builds the instance that places one prop.

use glam::{Vec2, Vec3, Vec4};
use korok_shared::world::PropKind;

use super::vertices::PropInstance;
use crate::render::{frame_context::FrameContext, land::PlacedProp};

/// Builds a prop's instance, lifted and shaken if the frame has an offset for it.
pub(super) fn build_instance(
    context: &FrameContext,
    placed: &PlacedProp,
    mut position: Vec3,
    mut scale: f32,
) -> PropInstance {
    let prop = &placed.prop;
    let mut rotation = placed.rotation;
    let offsets = &context.frame.prop_offsets;
    if let Some(offset) = offsets
        .iter()
        .find(|offset| offset.prop_position == prop.position)
    {
        let wobble = offset.wobble;
        position += Vec3::new(0.09 * wobble, offset.lift_metres, 0.06 * wobble);
        scale *= 1.0 + 0.06 * wobble.abs();
        rotation = rotation.rotate(Vec2::from_angle(0.16 * wobble));
    }
    let sway = match prop.kind {
        PropKind::Tree(_) | PropKind::Bush => 1.0,
        PropKind::Rock | PropKind::Stone => 0.0,
    };
    let random = f32::from(prop.variant) / 255.0;
    PropInstance {
        position_and_scale: position.extend(scale),
        rotation_sway_random: Vec4::new(rotation.x, rotation.y, sway, random),
    }
}
