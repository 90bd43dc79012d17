//! The puzzles that take two players: the twin stumps, and the boulder.

use glam::DVec3;
use korok_assets::{model::Plaything, palette::PALETTE};
use korok_shared::protocol::party::PuzzleKind;

use super::{PuzzleLook, stones::draw_sparks};
use crate::{
    frame::{Frame, PosedModel},
    hiding::MarkerRing,
};

const STUMP_SCALE: f64 = 2.2;
const BOULDER_SCALE: f64 = 4.6;
const BOULDER_LIFT_METRES: f64 = 2.2;

pub(super) fn draw_twin_stumps(look: &PuzzleLook<'_>, frame: &mut Frame) {
    let &[one, other] = &look.puzzle.points[..] else {
        return;
    };
    for [foot, twin] in [[one, other], [other, one]] {
        // The stumps sink as they are stood on.
        let stump = PosedModel::plaything(Plaything::Stump, foot, foot.x, STUMP_SCALE);
        frame
            .models
            .push(stump.stretched(-0.5 * look.puzzle.progress()));
        draw_ring(look, foot, frame);
        draw_sparks([foot, twin], frame);
    }
}

pub(super) fn draw_boulder(look: &PuzzleLook<'_>, frame: &mut Frame) {
    let foot = look.puzzle.points[0];
    let progress = look.puzzle.progress();
    let tremble = 0.04 * (1.0 + 3.0 * progress) * (23.0 * frame.time_seconds).sin();
    let position = foot + DVec3::new(tremble, BOULDER_LIFT_METRES * progress, 0.0);
    frame.models.push(PosedModel::plaything(
        Plaything::Stone,
        position,
        foot.x,
        BOULDER_SCALE,
    ));
    draw_ring(look, foot, frame);
}

fn draw_ring(look: &PuzzleLook<'_>, centre: DVec3, frame: &mut Frame) {
    let ring = MarkerRing {
        centre,
        radius_metres: PuzzleKind::RING_RADIUS_METRES,
        share: 1.0 - look.puzzle.progress(),
        colour: PALETTE.land["pair"].0,
    };
    ring.draw(frame);
}
