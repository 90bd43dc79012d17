//! Worn paths between the landmarks of neighbouring regions.
//!
//! A path tries a few meandering courses, and takes the most level one that stays dry.

use std::f64::consts::PI;

use glam::DVec2;

use super::Landmark;
use crate::{
    math::Rng,
    world::{Terrain, worn_path::WornPath},
};

const SEGMENTS: u32 = 40;
const COURSES_TRIED: u32 = 6;
/// The amplitudes of the sine waves that bend a course, from one half wave upward. Their sum is less
/// than a landmark's distance from the edge of its region, so a path keeps to its two regions.
const MEANDER_METRES: [f64; 5] = [19.0, 10.0, 6.0, 4.0, 3.0];
const MIN_HEIGHT_METRES: f64 = 0.4;
/// No stretch of a path rises more than this per metre.
const MAX_SLOPE: f64 = 0.7;

impl WornPath {
    /// Returns `None` if water or a cliff is in the way of every course.
    pub(super) fn between(from: &Landmark, to: &Landmark, terrain: &Terrain) -> Option<Self> {
        let mut rng = Rng::new(&[from.rng_seed, to.rng_seed]);
        (0..COURSES_TRIED)
            .map(|_| Self::meander(from.focus(), to.focus(), &mut rng))
            .filter_map(|course| Some((course.effort(terrain)?, course)))
            .min_by(|(one, _), (other, _)| one.total_cmp(other))
            .map(|(_, course)| course)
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
