//! Finds a camera for the view of a landmark: on the ground, in front of it, with nothing between.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::daylight::Daylight;
use korok_shared::{
    math::{direction_to_yaw, yaw_to_direction},
    world::{Landmark, LandmarkKind, PropKind, TileCoord, World},
};

use crate::frame::Camera;

/// The search widens through these distances until it finds a landmark of the kind.
const SEARCH_RADII_METRES: [f64; 3] = [1200.0, 4000.0, 12_000.0];
const LANDMARKS_COMPARED: usize = 3;
const BEARINGS: u32 = 32;
const EYE_HEIGHT_METRES: f64 = 2.0;
/// A waterfall is seen from at least this far above its pool, so that the water shows.
const ABOVE_POOL_METRES: f64 = 5.0;

/// How one kind of landmark is best seen.
struct Framing {
    distance_metres: f64,
    aim_height_metres: f64,
    /// The best bearing of the camera, measured from the landmark's front to either side.
    turn_radians: f64,
}

pub(super) fn find_camera(
    kind: LandmarkKind,
    start: DVec2,
    hour: f64,
    world: &World,
) -> Option<Camera> {
    let to_light = Daylight::at(hour as f32)
        .light_direction
        .xz()
        .as_dvec2()
        .normalize();
    SEARCH_RADII_METRES.into_iter().find_map(|radius| {
        let landmarks = world.terrain().landmarks_within(start, radius).into_iter();
        landmarks
            .filter(|landmark| landmark.kind == kind)
            .take(LANDMARKS_COMPARED)
            .flat_map(|landmark| scored_cameras(&landmark, to_light, world))
            .max_by(|(one, _), (other, _)| one.total_cmp(other))
            .map(|(_, camera)| camera)
    })
}

fn framing(kind: LandmarkKind) -> Framing {
    let (distance_metres, aim_height_metres, turn_radians) = match kind {
        LandmarkKind::GiantTree => (62.0, 19.0, 0.3),
        LandmarkKind::Tower => (46.0, 13.0, 0.8),
        LandmarkKind::StoneCircle => (31.0, 4.5, 0.45),
        LandmarkKind::Arch => (46.0, 9.0, FRAC_PI_2 - 0.2),
        LandmarkKind::Waterfall => (32.0, 7.0, 0.35),
        _ => (44.0, 13.0, 0.5),
    };
    Framing {
        distance_metres,
        aim_height_metres,
        turn_radians,
    }
}

/// A camera at each bearing round a landmark, with a score for its picture.
fn scored_cameras(landmark: &Landmark, to_light: DVec2, world: &World) -> Vec<(f64, Camera)> {
    let terrain = world.terrain();
    let framing = framing(landmark.kind);
    let focus = landmark.focus();
    let ground = DVec3::new(focus.x, terrain.height(focus), focus.y);
    let aim = ground + DVec3::Y * framing.aim_height_metres;
    let tiles = TileCoord::around(&[focus], 2).into_iter();
    let props: Vec<_> = tiles.flat_map(|tile| terrain.props(tile)).collect();

    let scored_camera = |bearing: u32| {
        let turn = TAU * (f64::from(bearing) / f64::from(BEARINGS) - 0.5);
        let outward = yaw_to_direction(landmark.yaw + turn);
        let position = focus + outward * framing.distance_metres;
        let mut height = terrain.height(position).max(0.0) + EYE_HEIGHT_METRES;
        if landmark.kind == LandmarkKind::Waterfall {
            height = height.max(ground.y + ABOVE_POOL_METRES);
        }
        let eye = DVec3::new(position.x, height, position.y);

        let mut score = 0.6 * outward.dot(to_light).min(0.6);
        score -= (turn.abs() - framing.turn_radians).abs();
        score -= 0.06 * (ground.y - eye.y).max(0.0);
        for prop in &props {
            let (direction, distance) = (prop.position.xz() - position).normalize_and_length();
            let is_tree = matches!(prop.kind, PropKind::Tree(_));
            let radius = prop.scale * if is_tree { 5.0 } else { 1.2 };
            let off_axis = direction.angle_to(-outward).abs();
            if distance < framing.distance_metres && off_axis < 0.35 + radius / distance {
                score -= 3.0 * radius / distance;
            }
        }
        let pitch = ((aim.y - eye.y) / framing.distance_metres).atan();
        (score, Camera::new(eye, direction_to_yaw(-outward), pitch))
    };
    (0..BEARINGS).map(scored_camera).collect()
}
