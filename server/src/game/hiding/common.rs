//! The tests of sites and of work that several kinds of hiding place share.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    movement::{Body, Stance},
    world::{BEACH_TOP_METRES, PropKind, World},
};

use super::{USUAL_WORK_STEPS, WorkResult};

/// Half the side of a korok's hitbox, which is a cube that stands on the korok's feet.
pub(super) const HITBOX_HALF_METRES: f64 = 0.55;
/// The steepest ground that a korok walks on, as rise per metre.
const MAX_SLOPE: f64 = 0.5;
/// How near to its target a dive or a climb must end.
const ARRIVAL_METRES: f64 = 3.0;

/// Whether a korok can stand at a position: dry, gentle, and clear of props and landmarks.
pub(in crate::game) fn can_stand(position: DVec2, world: &World) -> bool {
    let ground = world.ground_point(position);
    let centre = ground + DVec3::Y * HITBOX_HALF_METRES;
    ground.y > BEACH_TOP_METRES / 2.0
        && world.gradient(position).length() < MAX_SLOPE
        && world.landmark_near(position, 0.0).is_none()
        && !world.overlaps_sphere(centre, HITBOX_HALF_METRES * 0.9)
}

/// The position of the prop of one kind that is nearest to `position`.
pub(super) fn nearest_prop(kind: PropKind, position: DVec2, world: &World) -> Option<DVec3> {
    let props = world.props_near(position).into_iter();
    props
        .filter(|prop| prop.kind == kind)
        .map(|prop| prop.position)
        .min_by_key(|prop| prop.xz().distance(position).to_bits())
}

/// The position of the bush or stone that a body is shaking or lifting.
pub(super) fn held_prop(body: &Body, world: &World) -> Option<DVec3> {
    if body.stance != Stance::Working {
        return None;
    }
    Some(world.interactable_near(body.position)?.position)
}

/// Judges shaking or lifting. Effort that was made under someone else's claim does not count.
pub(super) fn judge_effort(body: &Body, progress: usize) -> WorkResult {
    if body.interaction_progress() >= 1.0 && progress + 1 >= USUAL_WORK_STEPS {
        WorkResult::Finished
    } else {
        WorkResult::Unfinished
    }
}

/// Judges work that is done by staying within `range_metres` of a target, and ends at the target.
pub(super) fn judge_approach(
    body: &Body,
    target: DVec3,
    range_metres: f64,
    progress: usize,
) -> Option<WorkResult> {
    let distance = body.position.distance(target);
    if distance >= range_metres {
        None
    } else if progress >= USUAL_WORK_STEPS && distance < ARRIVAL_METRES {
        Some(WorkResult::Finished)
    } else {
        Some(WorkResult::Unfinished)
    }
}
