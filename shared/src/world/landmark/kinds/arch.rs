//! An arch of rock at the end of a ridge. Its opening runs along X, and the ridge is the way up.

use std::f64::consts::PI;

use glam::{DVec3, FloatExt};

use crate::world::landmark::{
    LandmarkKind,
    builder::{Part, StructureBuilder},
    outcrop::Outcrop,
    structure::Material::Rock,
};

const RING_BOULDERS: u32 = 13;
/// The radii of the ring's boulders, at its crown and at its feet.
const CROWN_RADIUS_METRES: f64 = 2.5;
const FOOT_RADIUS_METRES: f64 = 4.0;

pub(super) fn build(builder: &mut StructureBuilder) {
    let opening = builder.ground(DVec3::NEG_Z * LandmarkKind::Arch.focus_offset_metres());
    let half_span = builder.rng.range(9.5, 11.5);
    let rise = builder.rng.range(16.0, 20.0);
    let outcrop = Outcrop {
        top_y: opening.y + rise + 1.8,
        front_z: opening.z - 2.0,
        brink_z: opening.z + 5.0,
        footing_z: opening.z + half_span + 1.5,
        half_width: 3.3,
        way_x: 0.0,
    };
    builder.add_outcrop(&outcrop);

    // The ring is half an ellipse, which leans towards the front.
    let lean_metres = builder.rng.range(0.0, 2.5);
    for index in 0..=RING_BOULDERS {
        let angle = PI * f64::from(index) / f64::from(RING_BOULDERS);
        let height = libm::sin(angle);
        let offset = DVec3::new(0.0, rise * height, half_span * libm::cos(angle));
        let centre = opening + offset - DVec3::Z * lean_metres * height + builder.jitter(0.45);
        let radius = FOOT_RADIUS_METRES.lerp(CROWN_RADIUS_METRES, height);
        let radii = DVec3::new(builder.rng.range(1.05, 1.45), 1.15, 1.0) * radius;
        builder.add_outcrop_boulder(&outcrop, centre, radii);
        if builder.rng.chance(0.35) && height > 0.5 {
            let side = if builder.rng.chance(0.5) { 1.0 } else { -1.0 };
            builder.add_foliage(centre + DVec3::new(side * 0.8 * radii.x, 0.8, 0.0), 1.4);
        }
    }

    // The front leg stands downhill, and perhaps in the sea, so it goes on down.
    let leg = opening - DVec3::Z * half_span;
    let bed = builder.ground(leg);
    for centre in [bed, bed.midpoint(leg)] {
        builder.add_boulder(Part::Main(Rock), centre, DVec3::new(5.6, 3.4, 4.4));
    }
    for side in [-1.0, 1.0] {
        let foot = builder.ground(opening + DVec3::new(side * 6.0, 0.0, 3.5));
        builder.add_lantern(foot);
        let size = builder.rng.range(1.2, 2.4);
        let fallen = builder.ground(leg + DVec3::new(side * 7.5, 0.0, 1.5));
        builder.add_boulder(Part::Main(Rock), fallen, DVec3::new(1.2, 1.3, 1.0) * size);
    }
}
