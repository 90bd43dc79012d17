//! The ring of stones with a gap, and the stray stone that fills it.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::{model::Plaything, palette::PALETTE};
use korok_shared::math::smoothstep;

use super::PuzzleLook;
use crate::{
    frame::{Frame, Particle, ParticleShape, PosedModel},
    hiding::distance_scale,
};

const RING_STONES: u32 = 8;
const STONE_SCALE: f64 = 1.7;
/// A stone is carried over the head, at this size.
const CARRIED_HEIGHT_METRES: f64 = 1.9;
const CARRIED_SCALE: f64 = 1.0;
const TRAIL_SPARKS: u32 = 14;

pub(super) fn draw_stone_gap(look: &PuzzleLook<'_>, frame: &mut Frame) {
    let &[stray, gap, centre] = &look.puzzle.points[..] else {
        return;
    };
    for index in 1..RING_STONES {
        let turn = TAU * f64::from(index) / f64::from(RING_STONES);
        let offset = DVec2::from_angle(turn).rotate((gap - centre).xz());
        let foot = frame.world.ground_point(centre.xz() + offset);
        frame.models.push(PosedModel::plaything(
            Plaything::Stone,
            foot,
            5.0 * turn,
            STONE_SCALE,
        ));
    }

    match look.solver.filter(|_| look.puzzle.stage > 0) {
        Some((feet, _)) => {
            let lift = smoothstep(0.0, 0.3, look.seconds_since_change);
            let position = stray.lerp(feet + DVec3::Y * CARRIED_HEIGHT_METRES, lift);
            let scale = STONE_SCALE + (CARRIED_SCALE - STONE_SCALE) * lift;
            frame.models.push(PosedModel::plaything(
                Plaything::Stone,
                position,
                0.0,
                scale,
            ));
            draw_sparks([gap, gap + DVec3::Y * 2.5], frame);
        }
        None => {
            // The stray stone hops, and sparks drift from it to where it belongs.
            let hop = 0.5 * (4.0 * frame.time_seconds).sin().max(0.0);
            frame.models.push(PosedModel::plaything(
                Plaything::Stone,
                stray + DVec3::Y * hop,
                0.0,
                STONE_SCALE,
            ));
            draw_sparks([stray, gap], frame);
        }
    }
}

pub(super) fn draw_sparks([from, to]: [DVec3; 2], frame: &mut Frame) {
    for spark in 0..TRAIL_SPARKS {
        let along =
            (0.15 * frame.time_seconds + f64::from(spark) / f64::from(TRAIL_SPARKS)).fract();
        let position = from.lerp(to, along) + DVec3::Y * (0.8 + 4.0 * along * (1.0 - along));
        let radius = 0.08 * distance_scale(position, &frame.camera);
        frame.particles.push(Particle {
            is_luminous: true,
            ..Particle::new(
                ParticleShape::Disc,
                position,
                radius,
                PALETTE.land["clue"].0,
            )
        });
    }
}
