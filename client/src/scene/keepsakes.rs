//! What the journal adds to a scene: the masks of the album's koroks, and the glow of a ghost.

use glam::DVec3;
use korok_assets::{model::ModelId, palette::PALETTE};
use korok_shared::math::yaw_to_direction;

use super::contents::SceneContents;
use crate::frame::{Frame, Particle, ParticleShape};

const GHOST_SPARKS: u32 = 14;

/// Call this once every korok is in the frame. Until then, a korok's variant is its id.
pub(super) fn draw(contents: &SceneContents, frame: &mut Frame) {
    for model in frame
        .models
        .iter_mut()
        .filter(|model| model.model == ModelId::Korok)
    {
        if let Some((_, korok)) = contents
            .named_koroks
            .iter()
            .find(|(id, _)| id.0 as usize == model.variant)
        {
            model.variant = korok.mask;
            model.colour = korok.colour.0;
        }
    }
    if let Some(feet) = contents.ghost {
        draw_ghost_glow(feet, frame);
    }
}

fn draw_ghost_glow(feet: DVec3, frame: &mut Frame) {
    let colour = PALETTE.land["foam"].0;
    frame
        .particles
        .push(Particle::glow(feet + DVec3::Y, 1.6, colour, 0.5));
    for spark in 0..GHOST_SPARKS {
        let life = (0.6 * frame.time_seconds + f64::from(spark) / f64::from(GHOST_SPARKS)).fract();
        let outward = yaw_to_direction(2.4 * f64::from(spark)) * 0.6;
        let position = feet + DVec3::new(outward.x, 2.2 * life, outward.y);
        frame.particles.push(Particle {
            is_luminous: true,
            ..Particle::new(ParticleShape::Disc, position, 0.07 * (1.0 - life), colour)
        });
    }
}
