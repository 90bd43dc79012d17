//! A circle of standing stones round a trilithon. A fallen stone leans on that, as a way up.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::world::landmark::{
    builder::{Part, StructureBuilder, polar},
    convex::Prism,
    structure::Material::Rock,
};

const RING_RADIUS_METRES: f64 = 13.0;
/// A stone goes this far into the ground.
const FOOTING_METRES: f64 = 1.2;
const LINTEL_THICKNESS_METRES: f64 = 1.6;
/// The trilithon stands this far in front of the middle, which leaves room for the fallen stone.
const TRILITHON_Z: f64 = -2.5;

pub(super) fn build(builder: &mut StructureBuilder) {
    let count = 10 + 2 * builder.rng.below(2) as u32;
    let turn = TAU / f64::from(count);
    let mut index = 0;
    // With an even count and half a turn's offset, the front and the back are both gaps.
    while index < count {
        let angle = turn * (f64::from(index) + 0.5);
        let can_pair = index + 1 < count && index + 1 != count / 2;
        if can_pair && builder.rng.chance(0.4) {
            let top_y = builder.ground(polar(angle, RING_RADIUS_METRES, 0.0)).y + 6.2;
            let feet = [angle + 0.1 * turn, angle + 0.9 * turn]
                .map(|angle| polar(angle, RING_RADIUS_METRES, top_y));
            add_trilithon(builder, feet, angle + turn / 2.0, 1.3);
            index += 2;
        } else {
            add_menhir(builder, angle);
            index += 1;
        }
    }

    let top_y = builder.rng.range(10.5, 12.0);
    let tops = [-2.7, 2.7].map(|x| DVec3::new(x, top_y - LINTEL_THICKNESS_METRES, TRILITHON_Z));
    add_trilithon(builder, tops, 0.0, 1.6);

    let head = DVec3::new(0.0, top_y + 0.1, TRILITHON_Z + 1.0);
    let foot = builder.ground(DVec3::Z * (RING_RADIUS_METRES - 0.5));
    let buried = foot + (foot - head).normalize() * 1.5;
    builder.add_beam(Part::Main(Rock), [buried, head], DVec2::new(2.7, 1.3));
    builder.start_way_up(PI, foot);
    for step in 0..=8 {
        builder.extend_way_up(foot.lerp(head, f64::from(step) / 8.0));
    }
    builder.extend_way_up(DVec3::new(0.0, top_y, TRILITHON_Z));

    for side in [-1.0, 1.0] {
        builder.add_lantern(builder.ground(DVec3::new(side * 2.2, 0.0, TRILITHON_Z - 3.0)));
    }
}

/// Adds one leaning stone, with smaller ones and perhaps a shrub at its foot.
fn add_menhir(builder: &mut StructureBuilder, angle: f64) {
    let foot = builder.ground(polar(angle, RING_RADIUS_METRES, 0.0));
    let half_height = builder.rng.range(2.6, 5.2);
    let prism = Prism {
        sides: 5,
        half_size: DVec3::new(builder.rng.range(1.3, 1.8), half_height, 0.95),
        taper: builder.rng.range(0.45, 0.7),
    };
    let rotation = builder.tilted(angle, 0.17);
    let slant = DVec3::new(builder.rng.range(-0.9, 0.9), 1.0, 0.2);
    let stone = prism
        .chipped(0.4, &mut builder.rng)
        .cut(DVec3::Y * (half_height - 0.5), slant)
        .rotated(rotation);
    let centre = foot + rotation * DVec3::Y * (half_height - FOOTING_METRES);
    builder.add(Part::Main(Rock), centre, stone);

    let beside = builder.rng.range(-0.1, 0.1);
    let rubble = builder.ground(polar(angle + beside, RING_RADIUS_METRES + 1.3, 0.0));
    builder.add_boulder(Part::Detail(Rock), rubble, DVec3::new(0.9, 0.7, 0.8));
    if builder.rng.chance(0.4) {
        builder.add_foliage(rubble + DVec3::Y * 0.7, 1.2);
    }
}

/// Adds two uprights that reach from the ground to `tops`, and a lintel across them.
fn add_trilithon(builder: &mut StructureBuilder, tops: [DVec3; 2], yaw: f64, half_width: f64) {
    for top in tops {
        let foot = builder.ground(top) - DVec3::Y * FOOTING_METRES;
        let upright = Prism {
            sides: 6,
            half_size: DVec3::new(half_width, (top.y - foot.y) / 2.0 + 0.2, 0.8 * half_width),
            taper: 0.72,
        };
        builder.add_hewn(Part::Main(Rock), foot.midpoint(top), upright, yaw);
    }
    let half_length = tops[0].distance(tops[1]) / 2.0 + 1.1 * half_width;
    let lintel = Prism {
        taper: 0.94,
        ..Prism::block(
            half_length,
            LINTEL_THICKNESS_METRES / 2.0,
            0.85 * half_width,
        )
    };
    let centre = tops[0].midpoint(tops[1]) + DVec3::Y * LINTEL_THICKNESS_METRES / 2.0;
    builder.add_hewn(Part::Main(Rock), centre, lintel, yaw);
    builder.add_foliage(tops[0] + DVec3::Y * 0.6 + (tops[0] - tops[1]) * 0.25, 0.9);
}
