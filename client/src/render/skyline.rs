//! What the hills hide.
//!
//! The land round the eye is cut into sectors and rings, like a dartboard. For each, this holds the
//! steepest line of sight that is sure to have run into the ground by then.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

const SECTORS: usize = 512;
/// Each ring ends this many times farther out than the last.
const RING_GROWTH: f32 = 1.2;
const RINGS: usize = 32;
/// Where the first ring ends. Nothing nearer is hidden.
const FIRST_RING_METRES: f32 = 8.0;

pub(super) struct Skyline {
    eye: Vec3,
    /// Rise over run, by ring and then by sector.
    slopes: Vec<[f32; SECTORS]>,
}

/// Ground that is nowhere lower than `centre`, within `radius` of it.
pub(super) struct Mound {
    pub centre: Vec3,
    pub radius: f32,
}

impl Skyline {
    pub(super) fn new(eye: Vec3, mounds: impl Iterator<Item = Mound>) -> Self {
        let mut slopes = vec![[f32::MIN; SECTORS]; RINGS];
        for Mound { centre, radius } in mounds {
            // It stands for a wall through its middle, square to the eye.
            let (offset, rise) = ((centre - eye).xz(), centre.y - eye.y);
            let (near, far) = (offset.length(), offset.length().hypot(radius));
            let [first, last] = sectors(offset, radius.atan2(near));
            if let Some(ring) = slopes.get_mut(rings_to(far).ceil() as usize) {
                for sector in first.ceil() as usize..last as usize {
                    let slope = &mut ring[sector % SECTORS];
                    *slope = slope.max((rise / near).min(rise / far));
                }
            }
        }
        for ring in 1..RINGS {
            slopes[ring] = std::array::from_fn(|it| slopes[ring][it].max(slopes[ring - 1][it]));
        }
        Self { eye, slopes }
    }

    /// Whether all of a box is certainly behind the land.
    pub(super) fn hides(&self, centre: Vec3, half_size: Vec3) -> bool {
        let (offset, radius) = ((centre - self.eye).xz(), half_size.xz().length());
        let (near, far) = (offset.length() - radius, offset.length() + radius);
        if near < FIRST_RING_METRES {
            return false;
        }
        let rise = centre.y + half_size.y - self.eye.y;
        let slope = (rise / near).max(rise / far);
        let ring = &self.slopes[(rings_to(near) as usize).min(RINGS - 1)];
        let [first, last] = sectors(offset, (radius / offset.length()).asin());
        (first as usize..=last as usize).all(|sector| ring[sector % SECTORS] > slope)
    }
}

/// Whole at the far edge of each ring.
fn rings_to(metres: f32) -> f32 {
    (metres / FIRST_RING_METRES).log(RING_GROWTH)
}

/// The bearings that are `angle` to either side of `offset`, in sectors, and never negative.
fn sectors(offset: Vec2, angle: f32) -> [f32; 2] {
    let bearing = offset.to_angle() / TAU + 1.0;
    [-angle, angle].map(|it| (bearing + it / TAU) * SECTORS as f32)
}

#[cfg(test)]
mod tests {
    use korok_shared::{
        math::golden_spiral,
        world::{Seed, World},
    };

    use super::*;

    #[test]
    fn a_mound_hides_only_what_is_wholly_behind_and_below_it() {
        // Due west, where bearings wrap round.
        let mound = Mound {
            centre: Vec3::new(-100.0, 20.0, 0.0),
            radius: 20.0,
        };
        let skyline = Skyline::new(Vec3::ZERO, [mound].into_iter());
        let hides = |x, y, z| skyline.hides(Vec3::new(x, y, z), Vec3::splat(2.0));
        assert!(hides(-200.0, 30.0, 0.0) && hides(-9000.0, -5.0, 100.0));
        assert!(!hides(-200.0, 39.0, 0.0), "its top shows");
        assert!(!hides(-200.0, 0.0, 39.0), "its side shows");
        assert!(
            !hides(-90.0, 0.0, 0.0) && !hides(0.0, -9.0, 0.0),
            "it is in front"
        );
        assert!(!hides(200.0, 0.0, 0.0));
    }

    #[test]
    fn on_real_land_much_is_hidden_and_no_line_of_sight_reaches_any_of_that() {
        let world = World::new(&Seed::from(2));
        let height = |at: Vec2| world.terrain().height(at.as_dvec2()) as f32;
        let grid = |side: i16| {
            (-side..=side)
                .flat_map(move |z| (-side..=side).map(move |x| Vec2::new(x.into(), z.into())))
        };
        let mounds = grid(25).map(|it| {
            let lowest = grid(2)
                .map(|step| height(8.0 * it + 2.0 * step))
                .fold(f32::MAX, f32::min);
            Mound {
                centre: (8.0 * it).extend(lowest).xzy(),
                radius: 4.0,
            }
        });
        let eye = Vec3::Y * (height(Vec2::ZERO) + 1.6);
        let skyline = Skyline::new(eye, mounds);

        let places = (0..1000).map(|index| golden_spiral(index, 25.0).as_vec2());
        let tops = places.map(|at| at.extend(height(at) + 3.0).xzy());
        let hidden: Vec<_> = tops.filter(|&top| skyline.hides(top, Vec3::ZERO)).collect();
        assert!(hidden.len() > 200, "{}", hidden.len());
        for top in hidden {
            let mut sight = (0..400).map(|step| eye.lerp(top, step as f32 / 400.0));
            assert!(
                sight.any(|point| point.y < height(point.xz())),
                "{top} is in sight"
            );
        }
    }
}
