//! The undergrowth that is made of leaves.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::shapes::{Section, Sketch, colour};
use crate::random::RngExt;

/// A shuttlecock of arching fronds. Near by, each frond is cut into leaflets.
pub(super) fn fern(sketch: &mut Sketch) {
    const LEAFLETS: u32 = 9;
    for frond in 0..9 {
        let outward = sketch.bearing(frond);
        let across = outward.cross(Vec3::Y);
        let reach = sketch.rng.range_f32(0.55, 1.05);
        let height = 1.3 - 0.7 * reach;
        let tone = sketch.rng.range_f32(0.85, 1.15);
        let section = |along: f32| {
            Section::new(
                outward * reach * along.powf(1.3) + Vec3::Y * height * (0.68 * PI * along).sin(),
                0.2 * (PI * along.powf(0.8)).sin().max(0.0),
                colour("deep_foliage").lerp(colour("fern"), (1.7 * along).min(1.0)) * tone,
            )
        };
        if !sketch.is_fine {
            sketch.ribbon(across * 0.7, [0.0, 0.5, 1.0].map(section).into_iter());
            continue;
        }
        for leaflet in 1..LEAFLETS {
            let [back, front] =
                [leaflet, leaflet + 1].map(|end| section(end as f32 / LEAFLETS as f32));
            let tip = |side: f32| {
                (
                    front.centre + (across * side - Vec3::Y * 0.25) * back.radius,
                    back.colour * 1.2,
                )
            };
            sketch.polygon(&[
                (back.centre, back.colour * 0.8),
                tip(1.0),
                (front.centre, front.colour * 0.8),
                tip(-1.0),
            ]);
        }
    }
}

/// A drift of fallen leaves.
pub(super) fn litter(sketch: &mut Sketch) {
    for leaf in 0..sketch.detail(34, 10) {
        let centre =
            sketch.bearing(leaf) * sketch.rng.range_f32(0.0, 1.0).sqrt() * 1.1 + Vec3::Y * 0.05;
        let along = (sketch.rng.unit_vector() * Vec3::new(1.0, 0.25, 1.0)).normalize() * 0.1;
        let across = along.cross(Vec3::Y) * 0.55;
        let shade = colour("litter").lerp(colour("dead_leaf"), sketch.rng.range_f32(0.0, 1.0));
        sketch.polygon(&[along, across, -along, -across].map(|corner| (centre + corner, shade)));
    }
}

/// A clump of tall blades, a few of which have a bulrush's brown head.
pub(super) fn reeds(sketch: &mut Sketch) {
    let segments = sketch.detail(3, 1);
    for reed in 0..16 {
        let outward = sketch.bearing(reed);
        let root = outward * sketch.rng.range_f32(0.05, 0.55) - Vec3::Y * 0.1;
        let (height, lean) = (
            sketch.rng.range_f32(1.1, 1.9),
            sketch.rng.range_f32(0.1, 0.55),
        );
        let has_head = reed % 4 == 0;
        let bend = outward * lean * if has_head { 0.3 } else { 1.0 };
        let section = |along: f32| {
            Section::new(
                root + Vec3::Y * height * along + bend * along * along,
                0.034 * (1.15 - along * along),
                colour("deep_foliage").lerp(colour("reed"), (0.3 + along).min(1.0)),
            )
        };
        sketch.ribbon(
            outward.cross(Vec3::Y),
            (0..=segments).map(|step| section(step as f32 / segments as f32)),
        );
        if has_head {
            let top = section(0.97).centre;
            let head = [(0.0, 0.03), (0.2, 0.036), (0.25, 0.0)].map(|(rise, radius)| {
                Section::new(top + Vec3::Y * rise, radius, colour("litter") * 0.5)
            });
            sketch.tube(Vec3::Y, sketch.detail(5, 3), &head);
        }
    }
}

/// A raft of notched pads, with one flower.
pub(super) fn lilies(sketch: &mut Sketch) {
    let corners = sketch.detail(12, 6);
    for pad in 0..6 {
        let outward = sketch.bearing(pad);
        let centre = outward * 0.48 * (pad as f32).sqrt() + Vec3::Y * 0.004 * pad as f32;
        let radius = sketch.rng.range_f32(0.2, 0.36);
        let green = colour("lily") * sketch.rng.range_f32(0.75, 1.15);
        let rim = (0..=corners).map(|corner| {
            let turn = Quat::from_rotation_y(0.25 + (TAU - 0.5) * corner as f32 / corners as f32);
            (centre + turn * outward * radius, green)
        });
        sketch.polygon(&Vec::from_iter(
            [(centre, green * 0.7)].into_iter().chain(rim),
        ));
    }
    let heart = Vec3::new(0.1, 0.03, 0.12);
    for petal in 0..sketch.detail(13, 6) {
        let outward = sketch.bearing(petal);
        let along = (outward + Vec3::Y * (0.4 + 0.1 * petal as f32)).normalize() * 0.19;
        let across = outward.cross(Vec3::Y) * 0.05;
        let (pink, white) = (colour("flower_c"), colour("flower_a"));
        let middle = heart + along * 0.55;
        sketch.polygon(&[
            (heart, pink),
            (middle + across, pink),
            (heart + along, white),
            (middle - across, white),
        ]);
    }
}

/// Long, wavy blades that rise from the bed of a lake or the sea.
pub(super) fn waterweed(sketch: &mut Sketch) {
    let segments = sketch.detail(7, 2);
    for blade in 0..8 {
        let outward = sketch.bearing(blade);
        let root = outward * sketch.rng.range_f32(0.05, 0.5) - Vec3::Y * 0.1;
        let (height, phase) = (
            sketch.rng.range_f32(0.8, 2.0),
            sketch.rng.range_f32(0.0, TAU),
        );
        let across = outward.cross(Vec3::Y);
        let section = |along: f32| {
            Section::new(
                root + Vec3::Y * height * along
                    + (outward * 0.4 + across * 0.16 * (8.0 * along + phase).sin()) * along,
                0.07 * (PI * (0.12 + 0.88 * along)).sin(),
                colour("deep_foliage").lerp(colour("lily"), along),
            )
        };
        sketch.ribbon(
            across,
            (0..=segments).map(|step| section(step as f32 / segments as f32)),
        );
    }
}
