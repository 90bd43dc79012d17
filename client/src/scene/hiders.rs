//! Draws hide-and-seek: the hiders as koroks, their disguises, and the edge of the arena.

use std::{collections::BTreeMap, f64::consts::TAU};

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::{direction_to_yaw, smoothstep, yaw_to_direction},
    protocol::{
        KorokId, PlayerId,
        matches::{Disguise, HideEvent, MatchEvent},
    },
    session::Pose,
};

use super::{
    contents::{HideContents, SceneHunter},
    korok::KorokAnimator,
    particles::{PUFF_SECONDS, draw_leaf_puff},
};
use crate::frame::{Frame, FrameTime, Particle, ParticleShape, PosedModel};

const HIDER_SCALE: f32 = 1.25;
const MAX_PUFFS: usize = 16;
const FENCE_SPACING_METRES: f64 = 1.8;
const FENCE_HEIGHT_METRES: f64 = 4.0;
const FENCE_RANGE_METRES: f64 = 45.0;

#[derive(Default)]
pub(super) struct HiderAnimations {
    koroks: BTreeMap<PlayerId, KorokAnimator>,
    /// Where each recent puff of leaves was, and when.
    puffs: Vec<(DVec3, f64)>,
}

impl HiderAnimations {
    pub(super) fn handle_event(&mut self, event: &MatchEvent, now_seconds: f64) {
        let position = match *event {
            MatchEvent::HiderCaught { position, .. }
            | MatchEvent::Hide(HideEvent::Puff(position)) => position,
            // A seeker is told of no wearer, and so is shown no puff as a disguise comes into view.
            MatchEvent::Hide(HideEvent::DisguiseSeen(
                _,
                Disguise {
                    prop,
                    wearer: Some(_),
                },
            )) => prop.position,
            _ => return,
        };
        if self.puffs.len() < MAX_PUFFS {
            self.puffs.push((position + DVec3::Y, now_seconds));
        }
    }

    pub(super) fn draw(
        &mut self,
        contents: Option<&HideContents>,
        time: FrameTime,
        frame: &mut Frame,
    ) {
        self.puffs
            .retain(|(_, since)| time.now_seconds - since < PUFF_SECONDS);
        for &(position, since) in &self.puffs {
            draw_leaf_puff(position, time.now_seconds - since, since.to_bits(), frame);
        }
        let Some(contents) = contents else {
            self.koroks.clear();
            return;
        };
        frame.extra_props.clone_from(&contents.disguises);
        for SceneHunter {
            id, pose, colour, ..
        } in &contents.hiders
        {
            let korok = self
                .koroks
                .entry(*id)
                .or_insert_with(|| KorokAnimator::new(KorokId(id.0)));
            let is_running = pose.velocity.xz().length() > 1.0;
            let yaw = if is_running {
                direction_to_yaw(pose.velocity.xz())
            } else {
                pose.yaw
            };
            frame.models.push(PosedModel {
                scale: HIDER_SCALE,
                colour: PALETTE.player_colour(*colour),
                ..korok.animate(&Pose { yaw, ..*pose }, time)
            });
            frame.trample_positions.push(pose.position);
        }
        if let Some((centre, radius_metres)) = contents.arena {
            draw_fence(centre, radius_metres, frame);
        }
    }
}

/// Draws streaks of light along the stretch of the arena's edge that is near the camera.
fn draw_fence(centre: DVec2, radius_metres: f64, frame: &mut Frame) {
    let count = (TAU * radius_metres / FENCE_SPACING_METRES) as u32;
    for index in 0..count {
        let outward = yaw_to_direction(TAU * f64::from(index) / f64::from(count));
        let position = centre + outward * radius_metres;
        let distance = position.distance(frame.camera.position.xz());
        if distance < FENCE_RANGE_METRES {
            let ground = frame.world.ground_point(position);
            let foot = ground.with_y(ground.y.max(0.0));
            let ends = [foot, foot + DVec3::Y * FENCE_HEIGHT_METRES];
            frame.particles.push(Particle {
                opacity: smoothstep(FENCE_RANGE_METRES, 0.4 * FENCE_RANGE_METRES, distance) as f32,
                is_luminous: true,
                ..Particle::strip(
                    ParticleShape::Streak,
                    ends,
                    0.22,
                    PALETTE.land["fence"].0 * 2.0,
                )
            });
        }
    }
}
