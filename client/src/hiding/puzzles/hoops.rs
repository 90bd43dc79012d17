//! The puzzles that end in a circle to pass through: the dash, the rings and the lilies.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3, Vec3Swizzles};
use korok_assets::{model::Plaything, palette::PALETTE};
use korok_shared::{
    math::{direction_to_yaw, yaw_to_direction},
    protocol::party::PuzzleKind,
    time::TICK_SECONDS,
};

use super::PuzzleLook;
use crate::{
    frame::{Frame, Particle, ParticleOrientation, ParticleShape, PosedModel},
    hiding::distance_scale,
};

const HOOP_BEADS: u32 = 40;
const DASH_HOOP_METRES: f64 = 2.0;
const LILIES: u32 = 11;

/// An upright wreath of leaves and beads.
struct Hoop {
    centre: DVec3,
    /// A point that the hoop faces.
    facing: DVec3,
    radius_metres: f64,
    /// Whether it is the one to go through now, and so is gold.
    is_next: bool,
    /// The share of its beads that are left.
    share: f64,
}

impl Hoop {
    fn draw(&self, frame: &mut Frame) {
        let across = (self.facing - self.centre)
            .cross(DVec3::Y)
            .normalize_or(DVec3::X);
        let scale = distance_scale(self.centre, &frame.camera).sqrt();
        let bead_colour = if self.is_next {
            PALETTE.land["clue"].0
        } else {
            Vec3::ONE
        };
        for bead in 0..HOOP_BEADS {
            let turns = f64::from(bead) / f64::from(HOOP_BEADS);
            let (sin, cos) = (TAU * turns).sin_cos();
            let position = self.centre + (across * sin + DVec3::Y * cos) * self.radius_metres;
            let rotation = 2.4 * f64::from(bead) + 0.3 * frame.time_seconds.sin();
            frame.particles.push(Particle::leaf(
                position,
                0.42 * scale,
                rotation,
                PALETTE.land["lily"].0 * 0.6,
            ));
            if turns < self.share {
                frame.particles.push(Particle {
                    is_luminous: true,
                    ..Particle::new(ParticleShape::Disc, position, 0.2 * scale, bead_colour)
                });
            }
        }
    }
}

pub(super) fn draw_dash(look: &PuzzleLook<'_>, frame: &mut Frame) {
    let &[stump, goal] = &look.puzzle.points[..] else {
        return;
    };
    let model = PosedModel::plaything(Plaything::Stump, stump, 0.0, 1.7);
    frame.models.push(model.stretched(look.wobble()));
    let share = look.puzzle.deadline.map_or(1.0, |deadline| {
        (deadline.seconds() - look.game_time_seconds)
            / (PuzzleKind::DASH_TICKS as f64 * TICK_SECONDS)
    });
    let hoop = Hoop {
        centre: goal + DVec3::Y * DASH_HOOP_METRES,
        facing: stump,
        radius_metres: DASH_HOOP_METRES,
        is_next: look.puzzle.stage > 0,
        share,
    };
    hoop.draw(frame);

    // A leaf on the stump points to the hoop.
    let heading = (goal - stump).with_y(0.0).normalize_or(DVec3::X);
    let yaw = direction_to_yaw(heading.xz());
    let position = stump + DVec3::Y * 1.2 + heading * 0.3 * (4.0 * frame.time_seconds).sin();
    frame
        .models
        .push(PosedModel::plaything(Plaything::Leaf, position, yaw, 1.1));
}

pub(super) fn draw_rings(look: &PuzzleLook<'_>, frame: &mut Frame) {
    let points = &look.puzzle.points;
    let next = usize::from(look.puzzle.stage.max(1));
    for index in next..points.len() {
        let hoop = Hoop {
            centre: points[index],
            facing: points[index - 1],
            radius_metres: PuzzleKind::RING_RADIUS_METRES,
            is_next: index == next,
            share: 1.0,
        };
        hoop.draw(frame);
    }
}

pub(super) fn draw_lilies(look: &PuzzleLook<'_>, frame: &mut Frame) {
    let centre = look.puzzle.points[1];
    let radius = PuzzleKind::RING_RADIUS_METRES + 0.6;
    for lily in 0..LILIES {
        let yaw = TAU * f64::from(lily) / f64::from(LILIES) + 0.08 * frame.time_seconds;
        let outward = yaw_to_direction(yaw) * radius;
        let position = centre + DVec3::new(outward.x, 0.1, outward.y);
        frame
            .models
            .push(PosedModel::plaything(Plaything::Lily, position, yaw, 1.7));
    }
    let spread = (0.5 * frame.time_seconds).fract();
    frame.particles.push(Particle {
        orientation: ParticleOrientation::Decal {
            normal: Vec3::Y,
            heading: Vec3::X,
        },
        opacity: (1.0 - spread) as f32,
        is_luminous: true,
        ..Particle::new(
            ParticleShape::Ripple,
            centre + DVec3::Y * 0.15,
            radius * spread,
            PALETTE.land["clue"].0,
        )
    });
}
