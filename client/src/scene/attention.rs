//! Chooses what a hunter's eyes are drawn to.

use glam::DVec3;
use korok_shared::math::yaw_to_direction;

use super::{contents::SceneContents, dance::CatchDance};

/// A korok or a cue draws a hunter's eyes from this far away.
const KOROK_RANGE_METRES: f64 = 22.0;
/// An opponent draws a hunter's eyes from this far away.
const OPPONENT_RANGE_METRES: f64 = 9.0;
/// How far above an opponent's feet the look target is.
const OPPONENT_TARGET_HEIGHT_METRES: f64 = 0.7;
/// How far along a hint's direction the look target is.
const HINT_TARGET_DISTANCE_METRES: f64 = 20.0;
const HINT_TARGET_HEIGHT_METRES: f64 = 1.0;

/// The point that the hunter at `hunter_index` looks at. A korok or a cue comes first, then the
/// direction of a hint, and then an opponent.
pub(super) fn look_target(
    contents: &SceneContents,
    dances: &[CatchDance],
    hunter_index: usize,
) -> Option<DVec3> {
    let feet = contents.hunters[hunter_index].pose.position;

    let in_the_open = contents.koroks.iter().map(|(_, pose)| pose.position);
    let dancing = dances.iter().map(|dance| dance.position);
    let hidden = contents.cues.iter().map(|cue| cue.place);
    let koroks = in_the_open.chain(dancing).chain(hidden);
    if let Some(korok) = nearest_within(KOROK_RANGE_METRES, feet, koroks) {
        return Some(korok);
    }

    let is_local_player = hunter_index == 0;
    if is_local_player && let Some(hint) = contents.hint {
        let ahead = yaw_to_direction(hint.yaw()) * HINT_TARGET_DISTANCE_METRES;
        return Some(feet + DVec3::new(ahead.x, HINT_TARGET_HEIGHT_METRES, ahead.y));
    }

    let opponents = contents
        .hunters
        .iter()
        .enumerate()
        .filter(|&(index, _)| index != hunter_index)
        .map(|(_, opponent)| opponent.pose.position + DVec3::Y * OPPONENT_TARGET_HEIGHT_METRES);
    nearest_within(OPPONENT_RANGE_METRES, feet, opponents)
}

fn nearest_within(
    range_metres: f64,
    origin: DVec3,
    points: impl Iterator<Item = DVec3>,
) -> Option<DVec3> {
    points
        .filter(|point| point.distance(origin) < range_metres)
        .min_by(|a, b| a.distance(origin).total_cmp(&b.distance(origin)))
}
