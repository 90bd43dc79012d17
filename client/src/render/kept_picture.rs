//! Decides whether something that was drawn for an earlier frame is still good for this one.
//!
//! The sky and the far shadows change slowly, so they are kept between frames (temporal caching).

use korok_shared::climate::Weather;

use crate::frame::{Camera, Frame};

/// Nothing is kept for longer than this, so that what moves by itself still moves smoothly.
const MAX_AGE_SECONDS: f64 = 0.06;
const MAX_TRAVEL_METRES: f64 = 0.75;
/// The hour, the mist and the rain may change by this much. A photo's hour changes in no time.
const MAX_CHANGE: f64 = 0.005;

/// The frame that a kept picture was drawn for.
#[derive(Clone, Copy)]
pub(super) struct DrawnFor {
    camera: Camera,
    aspect_ratio: f32,
    time_seconds: f64,
    hour: f32,
    weather: Weather,
    is_underwater: bool,
}

impl DrawnFor {
    pub(super) fn new(frame: &Frame, aspect_ratio: f32) -> Self {
        Self {
            camera: frame.camera,
            aspect_ratio,
            time_seconds: frame.time_seconds,
            hour: frame.hour,
            weather: frame.weather,
            is_underwater: frame.is_underwater,
        }
    }

    /// Whether the picture will do for `now`, if it has a margin for turning by so many radians.
    pub(super) fn is_good_for(&self, now: &Self, max_turn_radians: f32) -> bool {
        let changes = [
            f64::from(now.hour - self.hour),
            now.weather.mist - self.weather.mist,
            now.weather.rain - self.weather.rain,
        ];
        let age_seconds = now.time_seconds - self.time_seconds;
        age_seconds > 0.0
            && age_seconds < MAX_AGE_SECONDS
            && now.camera.position.distance(self.camera.position) < MAX_TRAVEL_METRES
            && now.camera.rotation.angle_between(self.camera.rotation) < max_turn_radians
            && now.camera.field_of_view == self.camera.field_of_view
            && now.aspect_ratio == self.aspect_ratio
            && now.is_underwater == self.is_underwater
            && changes.iter().all(|change| change.abs() < MAX_CHANGE)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    #[test]
    fn a_picture_is_kept_only_for_a_moment_and_while_little_changes() {
        let drawn = DrawnFor {
            camera: Camera::new(DVec3::ZERO, 0.0, 0.0),
            aspect_ratio: 1.5,
            time_seconds: 10.0,
            hour: 15.0,
            weather: Weather::CLEAR,
            is_underwater: false,
        };
        let is_kept = |change: fn(&mut DrawnFor)| {
            let mut now = DrawnFor {
                time_seconds: 10.02,
                ..drawn
            };
            change(&mut now);
            drawn.is_good_for(&now, 0.05)
        };
        assert!(is_kept(
            |now| now.camera = Camera::new(DVec3::X * 0.2, 0.03, 0.0)
        ));
        assert!(!is_kept(
            |now| now.camera = Camera::new(DVec3::ZERO, 0.07, 0.0)
        ));
        assert!(!is_kept(|now| now.camera.position.x = 2.0));
        assert!(!is_kept(|now| now.camera.field_of_view /= 2.0));
        assert!(!is_kept(|now| now.time_seconds = 10.1));
        assert!(!is_kept(|now| now.time_seconds = 9.0));
        assert!(!is_kept(|now| now.hour = 15.1));
        assert!(!is_kept(|now| now.weather = Weather::RAIN));
        assert!(!is_kept(|now| now.is_underwater = true));
    }
}
