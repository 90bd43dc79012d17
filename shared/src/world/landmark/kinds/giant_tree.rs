//! A hollow giant tree. Its trunk is a twisted ring of stems, which part at the front in a doorway.
//! A timber stair winds up to a floor in the fork.

use std::f64::consts::TAU;

use glam::{DVec3, FloatExt};

use crate::{
    math::smoothstep,
    world::landmark::{
        builder::{Part, StructureBuilder, polar},
        convex::Prism,
        stair::SpiralStair,
        structure::{
            Joint,
            Material::{Bark, Timber},
        },
    },
};

const STEMS: u32 = 14;
const STEM_JOINTS: u32 = 10;
const STEM_RADIUS_METRES: f64 = 1.3;
const FOOTING_Y: f64 = -3.0;
/// The doorway is this much wider at the ground than the gap between any other two stems.
const DOORWAY_RADIANS: f64 = 0.7;
const BOUGHS: u32 = 6;
/// No bough rises within this angle of the stair's landing.
const LANDING_GAP_RADIANS: f64 = 0.85;

/// The distance of the stems from the middle, which grows towards the roots.
fn ring_radius(y: f64) -> f64 {
    3.3 + 2.4 * libm::exp(-y.max(-1.0) / 4.5)
}

pub(super) fn build(builder: &mut StructureBuilder) {
    let fork_y = builder.rng.range(18.0, 23.0);
    let start_angle = builder.rng.range(0.9, 1.2);
    add_trunk(builder, fork_y, start_angle);

    let floor = Prism::drum(11, 4.0, 4.5, 1.0).plain();
    builder.add(Part::Main(Timber), DVec3::Y * (fork_y - 0.53), floor);
    let landing = builder.add_stair(&SpiralStair {
        material: Timber,
        start_angle,
        top_y: fork_y,
        landing_treads: 6,
        wall_radius: &|y| ring_radius(y) + STEM_RADIUS_METRES + 0.1,
    });
    builder.extend_way_up(polar(landing, 3.0, fork_y));
    builder.extend_way_up(DVec3::Y * fork_y);
    builder.add_lantern(polar(landing + 1.6, 1.8, fork_y));
    builder.add_lantern(builder.ground(DVec3::Z * 1.5));

    let spread = TAU - 2.0 * LANDING_GAP_RADIANS;
    for index in 0..BOUGHS {
        let share = f64::from(index) / f64::from(BOUGHS - 1);
        let is_upright = index % 2 == 1;
        add_bough(
            builder,
            landing + LANDING_GAP_RADIANS + spread * share,
            fork_y,
            is_upright,
        );
    }
    builder.add_foliage(polar(landing, 11.0, fork_y + 15.0), 7.0);
    builder.add_foliage(DVec3::Y * (fork_y + 24.0), 8.5);
}

fn add_trunk(builder: &mut StructureBuilder, fork_y: f64, stair_angle: f64) {
    let twist_per_metre = builder.rng.range(0.02, 0.045);
    for stem in 0..STEMS {
        let share = (f64::from(stem) + 0.5) / f64::from(STEMS);
        let girth = builder.rng.range(0.85, 1.08);
        let mut joints = Vec::new();
        for index in 0..=STEM_JOINTS {
            let y = FOOTING_Y.lerp(fork_y - 1.6, f64::from(index) / f64::from(STEM_JOINTS));
            let doorway = DOORWAY_RADIANS * smoothstep(10.0, 2.0, y);
            let angle = doorway / 2.0 + (TAU - doorway) * share + twist_per_metre * (y - 3.0);
            joints.push(Joint {
                position: polar(angle, ring_radius(y), y) + builder.jitter(0.14),
                radius: STEM_RADIUS_METRES * girth * 1.25.lerp(1.0, smoothstep(0.0, 7.0, y)),
            });
        }
        builder.add_limb(Part::Main(Bark), joints);

        let angle = DOORWAY_RADIANS / 2.0 + (TAU - DOORWAY_RADIANS) * share;
        let is_in_the_way = angle < stair_angle + 1.2;
        if !is_in_the_way && builder.rng.chance(0.8) {
            add_root(builder, angle);
        }
    }
}

/// A root leaves the trunk as a buttress, and winds away into the ground.
fn add_root(builder: &mut StructureBuilder, mut angle: f64) {
    let length = builder.rng.range(6.0, 9.5);
    let mut joints = Vec::new();
    for index in 0..=6 {
        let along = f64::from(index) / 6.0;
        let radius = 1.35.lerp(0.25, along);
        let lift = 2.6 * (1.0 - along).powi(3) + 0.3 * radius - 0.4 * along;
        let ground = builder.ground(polar(angle, 4.8 + length * along, 0.0));
        joints.push(Joint {
            position: ground + DVec3::Y * lift,
            radius,
        });
        angle += builder.rng.range(-0.09, 0.09);
    }
    builder.add_limb(Part::Main(Bark), joints);
}

fn add_bough(builder: &mut StructureBuilder, angle: f64, fork_y: f64, is_upright: bool) {
    let (reach, rise) = if is_upright {
        (10.0, 20.0)
    } else {
        (20.0, 10.5)
    };
    let size = builder.rng.range(0.85, 1.15);
    let elbow = polar(angle, 4.3, fork_y + 2.2);
    let tip = polar(
        angle + builder.rng.range(-0.25, 0.25),
        reach * size,
        fork_y + rise * size,
    );
    let mut joints = vec![Joint {
        position: polar(angle, 3.1, fork_y - 4.0),
        radius: 1.3,
    }];
    joints.extend(crooked_limb(builder, [elbow, tip], 1.3));

    for (index, turn) in [(3, 0.55), (4, -0.45)] {
        let fork = joints[index];
        let drop = builder.rng.range(0.0, 4.0);
        let end = polar(angle + turn, (0.9 * reach + 2.0) * size, tip.y - drop);
        let branch = crooked_limb(builder, [fork.position, end], 0.7 * fork.radius);
        builder.add_limb(Part::Main(Bark), branch);
        let radius = builder.rng.range(4.4, 6.0);
        builder.add_foliage(end + DVec3::Y * 1.8, radius);
    }
    builder.add_limb(Part::Main(Bark), joints);
    let radius = builder.rng.range(6.0, 7.5);
    builder.add_foliage(tip + DVec3::Y * 2.8, radius);
}

fn crooked_limb(builder: &mut StructureBuilder, [from, to]: [DVec3; 2], radius: f64) -> Vec<Joint> {
    let joint = |index: u32| {
        let along = f64::from(index) / 5.0;
        let bend = builder.jitter(1.0) * f64::from(index.min(1));
        Joint {
            position: from.lerp(to, along) + bend + DVec3::Y * 5.0 * along * (1.0 - along),
            radius: radius.lerp(0.22, along),
        }
    };
    (0..=5).map(joint).collect()
}
