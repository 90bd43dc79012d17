//! The puzzles whose parts stand in the grass: the trees, the lanterns, the pods and the heap.

use glam::{DVec3, Mat4, Vec3};
use korok_assets::{model::Plaything, palette::PALETTE};
use korok_shared::math::{Rng, smoothstep, yaw_to_direction};

use super::PuzzleLook;
use crate::frame::{Frame, Particle, PosedModel};

const TREE_SCALE: f64 = 2.5;
/// The height of the shortest lantern's post, and how much taller each next one is.
const POST_METRES: f64 = 0.7;
const POST_STEP_METRES: f64 = 0.85;
const UNLIT_COLOUR: Vec3 = Vec3::new(0.42, 0.46, 0.56);
const LIT_COLOUR: Vec3 = Vec3::new(2.2, 1.25, 0.35);
const STALK_METRES: f64 = 2.8;
const POD_FALL_SECONDS: f64 = 0.6;
const HEAP_SCALE: f64 = 2.3;
const HEAP_LEAVES: u64 = 70;
const SCATTER_SECONDS: f64 = 1.6;

pub(super) fn draw_odd_tree(look: &PuzzleLook<'_>, frame: &mut Frame) {
    let puzzle = look.puzzle;
    let odd = puzzle.kind.target_index(puzzle.stage);
    for (index, &foot) in puzzle.points.iter().enumerate() {
        let tree = if index == odd {
            Plaything::FruitTree
        } else {
            Plaything::Tree
        };
        let model = PosedModel::plaything(tree, foot, index as f64, TREE_SCALE);
        frame.models.push(model.stretched(look.wobble()));
    }
}

pub(super) fn draw_lanterns(look: &PuzzleLook<'_>, frame: &mut Frame) {
    for (index, &foot) in look.puzzle.points.iter().enumerate() {
        let height = POST_METRES + POST_STEP_METRES * index as f64;
        let top = foot + DVec3::Y * height;
        let is_lit = index < look.puzzle.stage.into();
        frame
            .models
            .push(post(foot, height, PALETTE.land["timber"].0));
        let lantern = PosedModel {
            colour: if is_lit { LIT_COLOUR } else { UNLIT_COLOUR },
            ..PosedModel::plaything(Plaything::Lantern, top, 0.0, 1.2)
        };
        frame.models.push(lantern.stretched(look.wobble()));
        if is_lit {
            frame.particles.push(Particle::glow(
                top + DVec3::Y * 0.4,
                2.2,
                PALETTE.land["lamp"].0,
                1.0,
            ));
        }
    }
}

pub(super) fn draw_pods(look: &PuzzleLook<'_>, frame: &mut Frame) {
    for (index, &foot) in look.puzzle.points.iter().enumerate() {
        let [is_down, was_down] =
            [look.puzzle.stage, look.previous_stage].map(|bits| bits & (1 << index) != 0);
        let fall = match (is_down, was_down) {
            (false, _) => 0.0,
            (true, false) => (look.seconds_since_change / POD_FALL_SECONDS).min(1.0),
            (true, true) => 1.0,
        };
        frame
            .models
            .push(post(foot, STALK_METRES, PALETTE.land["fern"].0));

        let sway = 0.15 * (1.7 * frame.time_seconds + index as f64).sin();
        let is_prize = index == 1 && !look.puzzle.needs_gust();
        let hop = if is_prize {
            0.6 * (5.0 * frame.time_seconds).sin().abs()
        } else {
            0.0
        };
        let position = foot + DVec3::new(0.6 * fall, STALK_METRES * (1.0 - fall * fall) + hop, 0.0);
        let pod = PosedModel::plaything(
            Plaything::Pod,
            position,
            0.0,
            if index == 1 { 1.6 } else { 1.2 },
        );
        frame
            .models
            .push(pod.transformed(Mat4::from_rotation_z((sway - 0.7 * fall) as f32)));
    }
}

pub(super) fn draw_leaf_heap(look: &PuzzleLook<'_>, frame: &mut Frame) {
    let foot = look.puzzle.points[0];
    if look.puzzle.stage == 0 {
        let breath = 0.06 * (2.0 * frame.time_seconds).sin();
        let heap = PosedModel::plaything(Plaything::LeafHeap, foot, 0.0, HEAP_SCALE);
        frame.models.push(heap.stretched(breath + look.wobble()));
        return;
    }
    let age = look.seconds_since_change / SCATTER_SECONDS;
    for leaf in (0..HEAP_LEAVES).filter(|_| age < 1.0) {
        let mut rng = Rng::new(&[leaf]);
        let outward = yaw_to_direction(rng.angle()) * (1.0 + rng.range(0.5, 5.0) * age.sqrt());
        let offset = DVec3::new(outward.x, 0.5 + rng.range(0.5, 4.0) * age.sqrt(), outward.y);
        let colour = PALETTE.land[if leaf % 2 == 0 {
            "dead_leaf"
        } else {
            "mushroom"
        }]
        .0;
        let radius = 0.22 * smoothstep(1.0, 0.6, age);
        frame.particles.push(Particle::leaf(
            foot + offset,
            radius,
            rng.angle() + 9.0 * age,
            colour,
        ));
    }
}

/// A post of any height, whose thickness is always the same.
fn post(foot: DVec3, height_metres: f64, colour: Vec3) -> PosedModel {
    let girth = (1.8 / height_metres) as f32;
    let model = PosedModel {
        colour,
        ..PosedModel::plaything(Plaything::Post, foot, 0.0, height_metres)
    };
    model.transformed(Mat4::from_scale(Vec3::new(girth, 1.0, girth)))
}
