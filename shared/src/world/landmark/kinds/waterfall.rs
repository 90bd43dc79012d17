//! A waterfall: a stream that rises on a crag in a hillside, and falls into a pool with a stone rim.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use crate::world::landmark::{
    LandmarkKind,
    builder::{Part, StructureBuilder, polar},
    convex::Prism,
    outcrop::Outcrop,
    structure::{Cascade, Material::Rock},
};

const POOL_RADIUS_METRES: f64 = 6.5;
const POOL_DEPTH_METRES: f64 = 0.45;
const MIN_FALL_METRES: f64 = 15.0;
const RIM_STONES: u32 = 20;
/// The cliff curves round the pool in this many columns of boulders on each side of the fall.
const COLUMNS_EACH_SIDE: u32 = 3;

pub(super) fn build(builder: &mut StructureBuilder) {
    let offset = LandmarkKind::Waterfall.focus_offset_metres();
    let pool = builder.ground(DVec3::NEG_Z * offset) + DVec3::Y * (POOL_DEPTH_METRES + 0.3);
    let hill_y = builder.ground(DVec3::Z * 10.0).y;
    let lowest_top = pool.y + MIN_FALL_METRES + builder.rng.range(0.0, 4.0);
    let outcrop = Outcrop {
        top_y: lowest_top.max(hill_y + 1.5),
        front_z: pool.z + POOL_RADIUS_METRES + 2.5,
        brink_z: 8.0,
        footing_z: f64::MIN,
        half_width: 6.0,
        way_x: 2.8,
    };
    builder.add_outcrop(&outcrop);
    add_cliff(builder, &outcrop, pool);
    add_basin(builder, pool);

    let spring = DVec3::new(-1.5, outcrop.top_y + 0.06, outcrop.brink_z - 2.0);
    let lip = DVec3::new(0.0, spring.y, outcrop.front_z - 4.0);
    let overhang = [lip + DVec3::Z * 2.5, lip].map(|end| end - DVec3::Y * 0.05);
    builder.add_beam(Part::Main(Rock), overhang, [4.6, 1.1].into());
    for (offset, size) in [([-1.2, 0.6, 0.8], 2.0), ([-2.6, 0.2, -1.6], 1.3)] {
        let centre = spring + DVec3::from(offset);
        builder.add_boulder(Part::Main(Rock), centre, DVec3::splat(size));
        builder.add_foliage(centre + DVec3::new(-1.2, 0.8 * size, 0.4), size);
    }
    builder.structure.cascade = Some(Cascade {
        spring,
        lip,
        plunge: pool.with_z(lip.z - 3.2),
        width: builder.rng.range(3.2, 4.2),
        pool,
        pool_radius: POOL_RADIUS_METRES,
    });
}

/// The columns step down and come forward on either side, like the arms of a chair.
fn add_cliff(builder: &mut StructureBuilder, outcrop: &Outcrop, pool: DVec3) {
    for side in [-1.0, 1.0] {
        for column in 1..=COLUMNS_EACH_SIDE {
            let angle = PI + side * (0.15 + 0.42 * f64::from(column));
            let foot = builder.ground(pool + polar(angle, POOL_RADIUS_METRES + 4.0, 0.0));
            let share = 1.22 - 0.27 * f64::from(column) + builder.rng.range(-0.08, 0.08);
            let top_y = pool.y + (outcrop.top_y - pool.y) * share;
            let mut y = top_y - 2.5;
            let mut radius = 3.0;
            while y > foot.y - 3.0 {
                let centre = foot.with_y(y) + builder.jitter(0.6);
                builder.add_outcrop_boulder(outcrop, centre, DVec3::new(radius, 4.2, radius));
                if builder.rng.chance(0.55) {
                    let towards_pool = (pool - centre).with_y(0.0).normalize();
                    let size = builder.rng.range(0.9, 1.6);
                    builder.add_foliage(centre + towards_pool * 0.85 * radius, size);
                }
                y -= 4.4;
                radius += 0.4;
            }
            let size = builder.rng.range(1.3, 2.1);
            builder.add_foliage(foot.with_y(top_y.min(outcrop.top_y) + 0.7), size);
        }
    }
}

/// The basin has a level floor. Where the ground falls away, the stones of the rim hold the water.
fn add_basin(builder: &mut StructureBuilder, pool: DVec3) {
    let floor = Prism::drum(12, POOL_RADIUS_METRES, POOL_RADIUS_METRES, 5.0).plain();
    let centre = pool - DVec3::Y * (POOL_DEPTH_METRES + 2.5);
    builder.add(Part::Main(Rock), centre, floor);
    for index in 0..RIM_STONES {
        let angle = TAU * f64::from(index) / f64::from(RIM_STONES);
        let rim = pool + polar(angle, POOL_RADIUS_METRES + 0.4, 0.0);
        let drop = (rim.y - builder.ground(rim).y).max(0.0);
        let size = builder.rng.range(1.4, 1.9);
        let half_height = drop / 2.0 + builder.rng.range(0.9, 1.3);
        let centre = rim - DVec3::Y * (drop / 2.0 + 0.45);
        builder.add_boulder(
            Part::Main(Rock),
            centre,
            DVec3::new(size, half_height, size),
        );
        if drop > 1.0 {
            let step = builder.ground(pool + polar(angle + 0.15, POOL_RADIUS_METRES + 2.2, 0.0));
            builder.add_boulder(Part::Detail(Rock), step, DVec3::new(1.3, 0.55 * drop, 1.3));
        }
    }
    builder.add_lantern(builder.ground(pool + polar(0.7, POOL_RADIUS_METRES + 4.0, 0.0)));
}
