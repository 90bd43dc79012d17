//! Worn paths between the landmarks of neighbouring regions.
//!
//! A path tries a few meandering courses, and takes the most level one that stays dry.

use std::f64::consts::PI;

use glam::DVec2;

use super::Landmark;
use crate::{math::Rng, world::Terrain};

const SEGMENTS: u32 = 40;
const COURSES_TRIED: u32 = 6;
/// The amplitudes of the sine waves that bend a course, from one half wave upward. Their sum is less
/// than a landmark's distance from the edge of its region, so a path keeps to its two regions.
const MEANDER_METRES: [f64; 5] = [19.0, 10.0, 6.0, 4.0, 3.0];
const MIN_HEIGHT_METRES: f64 = 0.4;
/// No stretch of a path rises more than this per metre.
const MAX_SLOPE: f64 = 0.7;

/// The centre line of a path.
#[derive(Debug)]
pub struct WornPath {
    points: Vec<DVec2>,
}

impl WornPath {
    /// Half the width of the bare earth.
    pub const HALF_WIDTH_METRES: f64 = 1.1;

    /// Returns `None` if water or a cliff is in the way of every course.
    pub(super) fn between(from: &Landmark, to: &Landmark, terrain: &Terrain) -> Option<Self> {
        let mut rng = Rng::new(&[from.rng_seed, to.rng_seed]);
        (0..COURSES_TRIED)
            .map(|_| Self::meander(from.focus(), to.focus(), &mut rng))
            .filter_map(|course| Some((course.effort(terrain)?, course)))
            .min_by(|(one, _), (other, _)| one.total_cmp(other))
            .map(|(_, course)| course)
    }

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
    pub(in crate::world) fn distance(&self, position: DVec2) -> f64 {
        self.segments()
            .map(|segment| Self::distance_to_segment(segment, position))
            .fold(f64::MAX, f64::min)
    }

    fn meander(from: DVec2, to: DVec2, rng: &mut Rng) -> Self {
        let amplitudes = MEANDER_METRES.map(|metres| rng.range(-metres, metres));
        let sideways = (to - from).perp().normalize();
        let point = |index: u32| {
            let along = f64::from(index) / f64::from(SEGMENTS);
            let waves = (1..).zip(amplitudes).map(|(half_waves, amplitude)| {
                amplitude * libm::sin(f64::from(half_waves) * PI * along)
            });
            from.lerp(to, along) + sideways * waves.sum::<f64>()
        };
        Self {
            points: (0..=SEGMENTS).map(point).collect(),
        }
    }

    /// The sum of the squared slopes along the course, or `None` if it cannot be walked.
    fn effort(&self, terrain: &Terrain) -> Option<f64> {
        let mut effort = 0.0;
        let mut previous_height = terrain.height(self.points[0]);
        for [from, to] in self.segments() {
            let height = terrain.height(to);
            let slope = (height - previous_height).abs() / from.distance(to);
            if height < MIN_HEIGHT_METRES || slope > MAX_SLOPE {
                return None;
            }
            effort += slope * slope;
            previous_height = height;
        }
        Some(effort)
    }
}
