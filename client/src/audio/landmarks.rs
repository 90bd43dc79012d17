//! The sounds of landmarks: the roar of a waterfall, and the creak of a windmill.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec3, Vec3Swizzles};
use korok_assets::{sound::FallingWater, weather::SAIL_RATE};
use korok_shared::{climate::Season, math::smoothstep, world::LandmarkKind};

use crate::frame::Frame;

const RANGE_METRES: f64 = 90.0;
/// A waterfall that is nearer than this moves towards the centre, and so surrounds the listener.
const NEAR_FIELD_METRES: f64 = 10.0;

/// The rain and the nearest waterfall, as the camera hears them. Snow falls in silence.
pub(super) fn falling_water(frame: &Frame) -> FallingWater {
    let mut water = FallingWater::default();
    if frame.season != Season::Winter && !frame.is_underwater {
        water.rain = frame.weather.rain as f32;
    }
    if let Some(waterfall) = nearest(LandmarkKind::Waterfall, frame) {
        let offset = waterfall - frame.camera.position;
        let direction = (offset / offset.length().max(NEAR_FIELD_METRES)).as_vec3();
        water.waterfall = smoothstep(RANGE_METRES, 0.0, offset.length()).powi(2) as f32;
        water.waterfall_pan = (frame.camera.rotation.inverse() * direction).x;
    }
    water
}

/// Where a windmill creaks, if one is near and has made a quarter turn in the last `delta_seconds`.
pub(super) fn creaking_mill(frame: &Frame, delta_seconds: f64) -> Option<DVec3> {
    let quarter_turns = |seconds: f64| (seconds * SAIL_RATE / FRAC_PI_2).floor();
    let now_seconds = frame.weather_time_seconds;
    if quarter_turns(now_seconds) == quarter_turns(now_seconds - delta_seconds) {
        return None;
    }
    nearest(LandmarkKind::Windmill, frame)
}

fn nearest(kind: LandmarkKind, frame: &Frame) -> Option<DVec3> {
    let terrain = frame.world.terrain();
    let landmarks = terrain.landmarks_within(frame.camera.position.xz(), RANGE_METRES);
    let focus = landmarks
        .iter()
        .find(|landmark| landmark.kind == kind)?
        .focus();
    Some(DVec3::new(focus.x, terrain.height(focus) + 4.0, focus.y))
}
