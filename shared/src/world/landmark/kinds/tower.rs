//! A ruined tower: a round shaft with a stair outside it, and what is left of a room on top.

use std::f64::consts::{PI, TAU};

use glam::{DVec3, FloatExt};

use crate::{
    math::{angle_difference, smoothstep},
    world::landmark::{
        builder::{Part, StructureBuilder, polar},
        convex::Prism,
        stair::SpiralStair,
        structure::Material::{Masonry, Opening},
    },
};

/// The shaft goes this far into the ground, so that it meets a slope on every side.
const FOOTING_Y: f64 = -3.5;
const TOP_RADIUS_METRES: f64 = 4.0;
const COURSE_METRES: f64 = 0.85;
const STONES_PER_COURSE: u32 = 14;
/// About how fast the stair climbs. Windows and ivy go between its turns.
const STAIR_METRES_PER_RADIAN: f64 = 2.8;

pub(super) fn build(builder: &mut StructureBuilder) {
    let floor_y = builder.rng.range(19.0, 26.0);
    let base_radius = builder.rng.range(4.7, 5.3);
    let radius = |y: f64| y.remap(FOOTING_Y, floor_y, base_radius, TOP_RADIUS_METRES);

    let shaft = Prism::drum(18, base_radius, TOP_RADIUS_METRES, floor_y - FOOTING_Y);
    let middle = DVec3::Y * FOOTING_Y.midpoint(floor_y);
    builder.add(Part::Main(Masonry), middle, shaft.plain());
    let mut y = floor_y - 0.05;
    while y > FOOTING_Y + 1.0 {
        let height = COURSE_METRES * builder.rng.range(0.8, 1.3);
        y -= height;
        builder.add_facing_course(y, height, radius(y));
    }

    let start_angle = builder.rng.range(0.5, 1.3);
    let landing = builder.add_stair(&SpiralStair {
        material: Masonry,
        start_angle,
        top_y: floor_y,
        landing_treads: 6,
        wall_radius: &radius,
    });
    builder.extend_way_up(polar(landing, 2.5, floor_y));
    builder.extend_way_up(DVec3::Y * floor_y);
    builder.add_lantern(polar(landing + PI, 2.4, floor_y));

    add_broken_wall(builder, floor_y, landing);
    for turn in [-1.2, 0.2, 1.6, 3.0] {
        let y = STAIR_METRES_PER_RADIAN * turn + 8.0;
        add_window(builder, start_angle + turn, radius(y), y);
    }
    for _ in 0..3 {
        let turn = builder.rng.range(2.0, 5.0);
        let under_stair_y = STAIR_METRES_PER_RADIAN * turn - 2.5;
        add_ivy(builder, start_angle + turn, under_stair_y, &radius);
    }
    add_fallen_stones(builder, start_angle);
}

/// The wall stands highest across from the landing, and has fallen altogether on either side of it.
fn add_broken_wall(builder: &mut StructureBuilder, floor_y: f64, landing: f64) {
    let peak_angle = landing + PI + builder.rng.range(-0.5, 0.5);
    let peak_courses = builder.rng.range(9.0, 13.0);
    let turn = TAU / f64::from(STONES_PER_COURSE);
    for course in 0..peak_courses as u32 {
        // The lowest courses are corbelled out.
        let radius = TOP_RADIUS_METRES - 0.2 + 0.2 * f64::from(course.min(2));
        let y = floor_y + (f64::from(course) + 0.5) * COURSE_METRES;
        for stone in 0..STONES_PER_COURSE {
            let angle = peak_angle + turn * (f64::from(stone) + f64::from(course % 2) / 2.0);
            let from_peak = angle_difference(peak_angle, angle);
            // One end of the wall has broken off steeply, and the other in long steps.
            let end = if from_peak > 0.0 { 1.35 } else { 2.3 };
            let courses = peak_courses * smoothstep(end, 0.3, from_peak.abs());
            let is_window = (2..5).contains(&course) && (from_peak + 0.35).abs() < 0.7 * turn;
            let is_doorway = angle_difference(landing, angle).abs() < 0.75;
            if f64::from(course) + 0.3 < courses && !is_window && !is_doorway {
                let block = Prism::block(0.54 * turn * radius, COURSE_METRES / 2.0 + 0.02, 0.5);
                let centre = polar(angle, radius, y) + builder.jitter(0.05);
                builder.add_hewn(Part::Main(Masonry), centre, block, angle);
            }
        }
    }
    let crest = floor_y + 0.45 * peak_courses * COURSE_METRES;
    builder.add_foliage(polar(peak_angle - 1.35, TOP_RADIUS_METRES, crest), 1.3);
}

fn add_window(builder: &mut StructureBuilder, angle: f64, radius: f64, y: f64) {
    let slit = Prism::block(0.38, 0.95, 0.25);
    builder.add_hewn(Part::Main(Opening), polar(angle, radius, y), slit, angle);
    for rise in [-1.1, 1.15] {
        let stone = Prism::block(0.85, 0.24, 0.4);
        let centre = polar(angle, radius, y + rise);
        builder.add_hewn(Part::Trim(Masonry), centre, stone, angle);
    }
}

/// Ivy climbs from the ground to `top_y`, and thins as it goes.
fn add_ivy(
    builder: &mut StructureBuilder,
    mut angle: f64,
    top_y: f64,
    radius: &dyn Fn(f64) -> f64,
) {
    let mut y = builder.ground(polar(angle, radius(0.0), 0.0)).y + 0.5;
    while y < top_y {
        let size = 1.5.lerp(0.7, (y / top_y).max(0.0)) * builder.rng.range(0.85, 1.2);
        builder.add_foliage(polar(angle, radius(y) + 0.1, y), size);
        angle += builder.rng.range(-0.2, 0.2);
        y += 0.9 * size;
    }
}

/// The stones keep clear of the way to the foot of the stair.
fn add_fallen_stones(builder: &mut StructureBuilder, start_angle: f64) {
    for _ in 0..16 {
        let angle = start_angle + builder.rng.range(0.9, 5.0);
        let distance = builder.rng.range(6.0, 9.6);
        let size = builder.rng.range(0.6, 1.1);
        let yaw = builder.rng.angle();
        let rotation = builder.tilted(yaw, 0.7);
        let stone = Prism::block(size, 0.5 * size, 0.6 * size).chipped(0.25, &mut builder.rng);
        let centre = builder.ground(polar(angle, distance, 0.0)) + DVec3::Y * 0.2;
        builder.add(Part::Detail(Masonry), centre, stone.rotated(rotation));
    }
}
