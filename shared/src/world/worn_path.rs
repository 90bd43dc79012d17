//! A worn path between two landmarks, as plain data. `landmark` chooses its course.

use glam::DVec2;

/// The centre line of a path.
#[derive(Debug)]
pub struct WornPath {
    pub(super) points: Vec<DVec2>,
}

impl WornPath {
    /// Half the width of the bare earth.
    pub const HALF_WIDTH_METRES: f64 = 1.1;

    /// The straight pieces of the centre line, from one landmark to the other.
    pub fn segments(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.points.array_windows().copied()
    }

    /// The distance from `position` to one of the [`Self::segments`].
    pub fn distance_to_segment([from, to]: [DVec2; 2], position: DVec2) -> f64 {
        let along = (position - from).dot(to - from) / from.distance_squared(to);
        position.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    }

    /// The distance from `position` to the centre line.
    pub(super) fn distance(&self, position: DVec2) -> f64 {
        self.segments()
            .map(|segment| Self::distance_to_segment(segment, position))
            .fold(f64::MAX, f64::min)
    }
}
