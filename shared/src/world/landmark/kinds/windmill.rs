//! A tower mill: a whitewashed body on a stone base, with a gallery, a cap and four sails.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DVec2, DVec3, FloatExt};

use crate::world::landmark::{
    builder::{Part, StructureBuilder, polar},
    convex::Prism,
    stair::SpiralStair,
    structure::{
        Material::{self, Canvas, Lamp, Plaster, Slate, Timber},
        Sails, Solid,
    },
};

const FOOTING_Y: f64 = -3.0;
const BASE_RADIUS_METRES: f64 = 5.0;
const TOP_RADIUS_METRES: f64 = 2.8;
const GALLERY_Y: f64 = 7.5;
/// The tips of the sails pass this far above the gallery, out of reach of a jump.
const SAIL_CLEARANCE_METRES: f64 = 3.4;
/// The cap's tiers from its eaves up: the radius at the foot, the radius at the top, and the height.
const CAP_TIERS: [[f64; 3]; 4] = [
    [3.6, 3.25, 0.8],
    [3.4, 2.6, 1.3],
    [2.75, 1.3, 1.4],
    [1.45, 0.1, 1.5],
];

pub(super) fn build(builder: &mut StructureBuilder) {
    let eaves_y = builder.rng.range(18.5, 22.0);
    let radius = |y: f64| y.remap(FOOTING_Y, eaves_y, BASE_RADIUS_METRES, TOP_RADIUS_METRES);
    let sides = if builder.rng.chance(0.5) { 12 } else { 16 };
    let body = Prism::drum(
        sides,
        BASE_RADIUS_METRES,
        TOP_RADIUS_METRES,
        eaves_y - FOOTING_Y,
    );
    let middle = DVec3::Y * FOOTING_Y.midpoint(eaves_y);
    builder.add(Part::Main(Plaster), middle, body.plain());
    for course in 0..6 {
        let y = -2.0 + 0.75 * f64::from(course);
        builder.add_facing_course(y, 0.75, radius(y) + 0.05);
    }
    for y in [GALLERY_Y + 5.5, eaves_y - 0.4] {
        let band = Prism::drum(sides, radius(y) + 0.12, radius(y) + 0.1, 0.32);
        builder.add(Part::Trim(Timber), DVec3::Y * y, band.plain());
    }

    let start_angle = builder.rng.range(0.9, 1.5);
    let gallery_middle = builder.add_stair(&SpiralStair {
        material: Timber,
        start_angle,
        top_y: GALLERY_Y,
        landing_treads: 30,
        wall_radius: &radius,
    });
    let door_y = builder.ground(polar(0.0, BASE_RADIUS_METRES, 0.0)).y + 1.2;
    let door = DVec2::new(0.8, 1.3);
    add_framed(builder, Slate, door, 0.0, radius(door_y) + 0.2, door_y);
    let upper_y = GALLERY_Y + 1.2;
    add_framed(
        builder,
        Slate,
        door,
        gallery_middle,
        radius(upper_y),
        upper_y,
    );
    for index in 0..6 {
        let y = GALLERY_Y + 3.6 + 4.0 * f64::from(index % 2);
        let angle = TAU * f64::from(index) / 6.0 + builder.rng.range(-0.2, 0.2);
        add_framed(builder, Lamp, DVec2::new(0.38, 0.55), angle, radius(y), y);
    }
    for _ in 0..5 {
        let angle = start_angle + builder.rng.range(1.6, 4.2);
        let size = builder.rng.range(1.0, 1.6);
        let foot = builder.ground(polar(angle, BASE_RADIUS_METRES, 0.0));
        builder.add_foliage(foot + DVec3::Y * 0.6, size);
    }

    add_cap_and_sails(builder, eaves_y);
}

/// Adds a door or a window in a timber frame, under a hood.
fn add_framed(
    builder: &mut StructureBuilder,
    material: Material,
    half_size: DVec2,
    angle: f64,
    radius: f64,
    y: f64,
) {
    let centre = polar(angle, radius, y);
    let turned = |prism: Prism| prism.plain().rotated(DMat3::from_rotation_y(angle));
    let pane = Prism::block(half_size.x, half_size.y, 0.22);
    builder.add(Part::Main(material), centre, turned(pane));
    let frame = Prism::block(half_size.x + 0.16, half_size.y + 0.16, 0.18);
    builder.add(Part::Trim(Timber), centre, turned(frame));
    let bar = Prism::block(0.04, half_size.y, 0.25);
    builder.add(Part::Trim(Timber), centre, turned(bar));
    let hood = Prism {
        taper: 0.5,
        ..Prism::block(half_size.x + 0.4, 0.14, 0.55)
    };
    let above = centre + DVec3::Y * (half_size.y + 0.3);
    builder.add(Part::Trim(Slate), above, turned(hood));
}

fn add_cap_and_sails(builder: &mut StructureBuilder, eaves_y: f64) {
    let mut y = eaves_y;
    for [foot_radius, top_radius, height] in CAP_TIERS {
        let tier = Prism::drum(12, foot_radius, top_radius, height).plain();
        let yaw = builder.rng.angle();
        let rotation = builder.tilted(yaw, 0.04);
        let centre = DVec3::Y * (y + height / 2.0);
        builder.add(Part::Main(Slate), centre, tier.rotated(rotation));
        y += height - 0.08;
    }

    let hub = polar(0.0, 5.0, eaves_y + 1.3);
    let shaft = [hub, polar(PI, 5.5, hub.y - 0.6)].map(|end| end + DVec3::Y * 0.3);
    builder.add_beam(Part::Main(Timber), shaft, DVec2::splat(0.6));
    let length = hub.y - GALLERY_Y - SAIL_CLEARANCE_METRES;
    let count = if builder.rng.chance(0.25) { 5 } else { 4 };
    let mut solids = Vec::new();
    for index in 0..count {
        let turn = DMat3::from_rotation_z(TAU * f64::from(index) / f64::from(count) + 0.5);
        for (part, centre, prism) in sail_parts(length) {
            solids.push(Solid::convex(
                part,
                turn * centre,
                prism.plain().rotated(turn),
            ));
        }
    }
    builder.structure.sails = Some(Sails { hub, solids });
}

/// The stock, the lattice and the cloth of a sail that points straight up.
fn sail_parts(length: f64) -> Vec<(Part, DVec3, Prism)> {
    let half_width = 1.2;
    let half_span = 0.39 * length;
    let middle = DVec3::new(half_width, length - half_span, 0.0);
    let stock = Prism {
        taper: 0.55,
        ..Prism::block(0.22, length / 2.0 + 0.3, 0.2)
    };
    let cloth = Prism::block(half_width - 0.12, half_span - 0.2, 0.02);
    let outer_bar = Prism::block(0.06, half_span, 0.07);
    let mut parts = vec![
        (Part::Main(Timber), DVec3::Y * length / 2.0, stock),
        (Part::Main(Canvas), middle, cloth),
        (
            Part::Trim(Timber),
            middle + DVec3::X * half_width,
            outer_bar,
        ),
    ];
    for rung in -4..=4 {
        let centre = middle + DVec3::new(-0.2, half_span * f64::from(rung) / 4.0, 0.0);
        parts.push((
            Part::Trim(Timber),
            centre,
            Prism::block(half_width + 0.35, 0.05, 0.06),
        ));
    }
    parts
}
