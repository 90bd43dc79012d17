//! How a bot solves a puzzle, from what the puzzle shows to anyone who looks at it.

use glam::{DVec3, Vec3Swizzles};

use super::steering::Steering;
use crate::{
    movement::{Input, Stance},
    protocol::party::{Puzzle, PuzzleKind},
    session::{Pose, Session},
};

/// A bot gusts from this near, which is well within the gust's range.
pub(super) const GUST_METRES: f64 = 7.0;
/// A bot slows down within this distance of a point that it must not overshoot.
const APPROACH_METRES: f64 = 3.0;
/// A glider loses this much height for each metre that it covers.
const GLIDE_SLOPE: f64 = 0.22;
/// A bot folds its glider this near to the middle of the lilies.
const DROP_METRES: f64 = 2.0;

/// Decides the input for one step.
pub(super) fn step(
    puzzle: &Puzzle,
    me: &Pose,
    steering: &mut Steering,
    session: &Session,
) -> Input {
    let world = session.world();
    let target = puzzle.target();
    let offset = target - me.position;
    let distance = offset.xz().length();
    let is_in_the_air = matches!(me.stance, Stance::Airborne | Stance::Gliding);
    match puzzle.kind {
        PuzzleKind::Rings | PuzzleKind::Lilies if !is_in_the_air => {
            steering.seek(me, puzzle.points[0], 1.0, world)
        }
        PuzzleKind::Rings => {
            // The bot turns for the first ring before the server has told it of its bounce.
            let ring = puzzle.points[usize::from(puzzle.stage).clamp(1, 3)];
            let to_ring = ring - me.position;
            Input {
                jump: -to_ring.y < GLIDE_SLOPE * to_ring.xz().length(),
                ..steering.head_for(me, ring.xz(), 1.0)
            }
        }
        PuzzleKind::Lilies => {
            let distance = puzzle.points[1].xz().distance(me.position.xz());
            Input {
                jump: distance > DROP_METRES,
                ..steering.head_for(me, puzzle.points[1].xz(), arrival_pace(distance))
            }
        }
        _ if puzzle.needs_gust() && distance < GUST_METRES => {
            gust_if_aimed(steering.head_for(me, target.xz(), 0.0), offset, steering)
        }
        _ => steering.seek(me, target, 1.0, world),
    }
}

/// The speed at which to close the last of a distance, as a share of a run.
pub(super) fn arrival_pace(distance_metres: f64) -> f64 {
    (distance_metres / APPROACH_METRES - 0.2).clamp(0.0, 1.0)
}

/// Adds a gust to an input, if the bot faces something at `offset` from it.
pub(super) fn gust_if_aimed(input: Input, offset: DVec3, steering: &Steering) -> Input {
    if steering.is_facing(offset.xz()) {
        input.with_gust()
    } else {
        input
    }
}
