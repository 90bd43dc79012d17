//! Occlusion culling by a horizon: finds what the hills hide.
//!
//! The land round the eye is cut into sectors and rings, as a polar grid. For each cell, the
//! horizon holds the steepest line of sight that is sure to have run into the ground by then.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

const SECTORS: usize = 512;
const RINGS: usize = 32;
/// Each ring ends this many times farther out than the last.
const RING_GROWTH: f32 = 1.2;
/// Where the first ring ends. Nothing nearer is hidden.
const FIRST_RING_METRES: f32 = 8.0;

/// A conservative horizon of the land, as seen from one eye.
pub(crate) struct OcclusionHorizon {
    eye: Vec3,
    /// The horizon's rise over run, by ring and then by sector.
    slopes: Vec<[f32; SECTORS]>,
}

/// A disc of ground that is nowhere lower than its centre.
pub(crate) struct Occluder {
    pub centre: Vec3,
    pub radius: f32,
}

impl OcclusionHorizon {
    pub(crate) fn new(eye: Vec3, occluders: impl Iterator<Item = Occluder>) -> Self {
        let mut slopes = vec![[f32::MIN; SECTORS]; RINGS];
        for Occluder { centre, radius } in occluders {
            // An occluder stands for a wall through its centre, at right angles to the eye.
            let offset = (centre - eye).xz();
            let rise = centre.y - eye.y;
            let near = offset.length();
            let far = near.hypot(radius);
            let [first, last] = sector_span(offset, radius.atan2(near));
            if let Some(ring) = slopes.get_mut(ring_coordinate(far).ceil() as usize) {
                for sector in first.ceil() as usize..last as usize {
                    let slope = &mut ring[sector % SECTORS];
                    *slope = slope.max((rise / near).min(rise / far));
                }
            }
        }
        // What blocks a line of sight in one ring also blocks it in every ring beyond.
        for ring in 1..RINGS {
            slopes[ring] =
                std::array::from_fn(|sector| slopes[ring][sector].max(slopes[ring - 1][sector]));
        }
        Self { eye, slopes }
    }

    /// Returns whether all of an axis-aligned box is certainly behind the land.
    pub(crate) fn hides_box(&self, centre: Vec3, half_size: Vec3) -> bool {
        let offset = (centre - self.eye).xz();
        let radius = half_size.xz().length();
        let near = offset.length() - radius;
        let far = offset.length() + radius;
        if near < FIRST_RING_METRES {
            return false;
        }
        let rise = centre.y + half_size.y - self.eye.y;
        let slope = (rise / near).max(rise / far);
        let ring = &self.slopes[(ring_coordinate(near) as usize).min(RINGS - 1)];
        let [first, last] = sector_span(offset, (radius / offset.length()).asin());
        (first as usize..=last as usize).all(|sector| ring[sector % SECTORS] > slope)
    }
}

/// Converts a distance to rings. The result is a whole number at the far edge of each ring.
fn ring_coordinate(metres: f32) -> f32 {
    (metres / FIRST_RING_METRES).log(RING_GROWTH)
}

/// Returns the bearings `half_angle` to either side of `offset`, in sectors, and never negative.
fn sector_span(offset: Vec2, half_angle: f32) -> [f32; 2] {
    let bearing_turns = offset.to_angle() / TAU + 1.0;
    [-half_angle, half_angle].map(|angle| (bearing_turns + angle / TAU) * SECTORS as f32)
}

#[cfg(test)]
mod tests {
    use korok_shared::{
        math::golden_spiral,
        world::{Seed, World},
    };

    use super::*;

    #[test]
    fn an_occluder_hides_only_what_is_wholly_behind_and_below_it() {
        // The occluder is due west, where bearings wrap round.
        let occluder = Occluder {
            centre: Vec3::new(-100.0, 20.0, 0.0),
            radius: 20.0,
        };
        let horizon = OcclusionHorizon::new(Vec3::ZERO, [occluder].into_iter());
        let hides = |x, y, z| horizon.hides_box(Vec3::new(x, y, z), Vec3::splat(2.0));
        assert!(hides(-200.0, 30.0, 0.0));
        assert!(hides(-9000.0, -5.0, 100.0));
        assert!(!hides(-200.0, 39.0, 0.0), "its top shows");
        assert!(!hides(-200.0, 0.0, 39.0), "its side shows");
        assert!(!hides(-90.0, 0.0, 0.0), "it is in front");
        assert!(!hides(0.0, -9.0, 0.0), "it is in front");
        assert!(!hides(200.0, 0.0, 0.0));
    }

    #[test]
    fn on_real_land_much_is_hidden_and_no_line_of_sight_reaches_any_of_that() {
        let world = World::new(&Seed::from(2));
        let height = |xz: Vec2| world.terrain().height(xz.as_dvec2()) as f32;
        let grid = |radius: i16| {
            (-radius..=radius)
                .flat_map(move |z| (-radius..=radius).map(move |x| Vec2::new(x.into(), z.into())))
        };
        let occluders = grid(25).map(|cell| {
            let lowest = grid(2)
                .map(|step| height(8.0 * cell + 2.0 * step))
                .fold(f32::MAX, f32::min);
            Occluder {
                centre: (8.0 * cell).extend(lowest).xzy(),
                radius: 4.0,
            }
        });
        let eye = Vec3::Y * (height(Vec2::ZERO) + 1.6);
        let horizon = OcclusionHorizon::new(eye, occluders);

        let hidden: Vec<_> = (0..1000)
            .map(|index| golden_spiral(index, 25.0).as_vec2())
            .map(|xz| xz.extend(height(xz) + 3.0).xzy())
            .filter(|&top| horizon.hides_box(top, Vec3::ZERO))
            .collect();
        assert!(hidden.len() > 200, "{}", hidden.len());
        for top in hidden {
            let mut line_of_sight = (0..400).map(|step| eye.lerp(top, step as f32 / 400.0));
            assert!(
                line_of_sight.any(|point| point.y < height(point.xz())),
                "{top} is in sight"
            );
        }
    }
}
