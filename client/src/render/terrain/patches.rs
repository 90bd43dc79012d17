//! Covers the land out to the horizon in square patches, splitting each in four while it is near.

use glam::{DVec2, I64Vec2, Vec3};
use korok_shaders::{CLIPMAP_LEVELS, PATCH_CELLS, SUBDIVIDED_RANGE_METRES, TURF_LINE_METRES};
use korok_shared::world::CLIFF_SLOPE;

use crate::render::{Shot, landscape::Maps, skyline::Mound, views::View};

/// Land lower than this may have surf on it, in metres.
const HIGH_WATER: f32 = 0.3;
/// `cover_of` in `common/ground.wgsl` frays the edge of the rock by up to this much slope.
const ROCK_FRAY: f32 = 0.32;

/// A patch, and the box that it lies in.
pub(super) struct Patch {
    /// As `common/patches.wgsl` wants it.
    pub corner_and_level: Vec3,
    pub is_quartered: bool,
    pub may_have_rock: bool,
    centre: Vec3,
    half_size: Vec3,
    steepest: f32,
}

impl Patch {
    pub(super) fn is_in(&self, view: &View) -> bool {
        view.sees(self.centre, self.half_size)
    }

    pub(super) fn has_water_in(&self, view: &View) -> bool {
        self.centre.y - self.half_size.y < HIGH_WATER
            && view.sees(self.centre.with_y(0.0), self.half_size.with_y(HIGH_WATER))
    }

    pub(super) fn mound(&self) -> Mound {
        Mound {
            centre: self.centre - Vec3::Y * self.half_size.y,
            radius: self.half_size.x,
        }
    }

    /// Land shades other land only where it slopes away more steeply than the light falls.
    pub(super) fn can_hide(&self, light: Vec3) -> bool {
        self.steepest * light.with_y(0.0).length() > light.y
    }
}

/// Nearest first, so that hills hide what is behind them before it is shaded.
pub(super) fn choose(shot: &Shot, maps: &Maps) -> Vec<Patch> {
    let top = CLIPMAP_LEVELS - 1;
    let side = |level: usize| f64::from(PATCH_CELLS << level);
    let range = |level: usize| f64::from(shot.preset.patch_range) * f64::from(1 << level);
    let [first, last] =
        [-range(top), range(top)].map(|it| ((shot.origin.0 + it) / side(top)).floor().as_i64vec2());
    let coarsest =
        (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| I64Vec2::new(x, z)));
    let mut open: Vec<_> = coarsest.map(|at| (top, at)).collect();

    let mut patches = Vec::new();
    while let Some((level, at)) = open.pop() {
        let (corner, half) = (at.as_dvec2() * side(level), side(level) / 2.0);
        let middle = corner + half - shot.origin.0;
        let distance = (middle.abs() - half).max(DVec2::ZERO).length();
        if level > 0 && distance < range(level - 1) {
            let quarters = [I64Vec2::ZERO, I64Vec2::X, I64Vec2::Y, I64Vec2::ONE];
            open.extend(quarters.map(|quarter| (level - 1, at * 2 + quarter)));
        } else if distance < range(top) {
            let (relief, steepest) = (
                maps.relief(level, at),
                maps.steepest_seen(level, at, distance as f32),
            );
            // The coarsest sink towards the horizon.
            let low = if level == top {
                relief.lowest.min(HIGH_WATER)
            } else {
                relief.lowest
            };
            patches.push(Patch {
                corner_and_level: (corner - shot.origin.0.floor())
                    .as_vec2()
                    .extend(level as f32),
                is_quartered: level == 0 && distance < SUBDIVIDED_RANGE_METRES.into(),
                may_have_rock: steepest > CLIFF_SLOPE as f32 - ROCK_FRAY
                    || relief.highest > TURF_LINE_METRES,
                centre: Vec3::new(
                    middle.x as f32,
                    (low + relief.highest) / 2.0,
                    middle.y as f32,
                ),
                half_size: Vec3::new(half as f32, (relief.highest - low) / 2.0, half as f32),
                steepest: relief.steepest,
            });
        }
    }
    patches.sort_by_cached_key(|patch| patch.centre.with_y(0.0).length_squared() as u32);
    patches
}
