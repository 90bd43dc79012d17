//! The burst that rewards a solved puzzle. Each kind throws up something of its own.

use glam::DVec3;
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    protocol::party::PuzzleKind,
};

use crate::frame::{Frame, Particle, ParticleOrientation, ParticleShape};

const REWARD_SECONDS: f64 = 2.6;
const PIECES: u64 = 60;

/// Draws the burst at an age, and returns whether it is still going on.
pub(crate) fn draw_reward(
    kind: PuzzleKind,
    centre: DVec3,
    age_seconds: f64,
    frame: &mut Frame,
) -> bool {
    // The last number is how fast the pieces fall, or rise if it is negative.
    let (shape, colour_name, gravity) = match kind {
        PuzzleKind::StoneGap => (ParticleShape::Disc, "spirit", 2.0),
        PuzzleKind::OddTree => (ParticleShape::Leaf, "flower_c", 0.6),
        PuzzleKind::Dash => (ParticleShape::Leaf, "flower_b", 1.0),
        PuzzleKind::Rings => (ParticleShape::Butterfly, "flower_a", -0.5),
        PuzzleKind::Lilies => (ParticleShape::Bubble, "foam", 1.5),
        PuzzleKind::Pods => (ParticleShape::Disc, "flower_a", -0.6),
        PuzzleKind::LeafHeap => (ParticleShape::Leaf, "dead_leaf", 0.8),
        PuzzleKind::Lanterns => (ParticleShape::Disc, "lamp", -1.0),
        PuzzleKind::Lookout => (ParticleShape::Disc, "wisp", -0.8),
        PuzzleKind::TwinStumps => (ParticleShape::Butterfly, "pair", -0.5),
        PuzzleKind::Boulder => (ParticleShape::Disc, "pair", 1.6),
        PuzzleKind::Golden => (ParticleShape::Leaf, "clue", 0.5),
    };
    let size = smoothstep(REWARD_SECONDS, 0.6 * REWARD_SECONDS, age_seconds);
    let spread = 1.0 - (-3.0 * age_seconds).exp();
    for piece in 0..PIECES {
        let mut rng = Rng::new(&[piece]);
        let outward = yaw_to_direction(rng.angle()) * rng.range(1.0, 6.0);
        let throw = DVec3::new(outward.x, rng.range(1.0, 5.0), outward.y) * spread;
        let position = centre + throw - DVec3::Y * 0.5 * gravity * age_seconds * age_seconds;
        let radius = rng.range(0.08, 0.17) * size;
        frame.particles.push(Particle {
            orientation: ParticleOrientation::Billboard((rng.angle() + 3.0 * age_seconds) as f32),
            is_luminous: true,
            ..Particle::new(shape, position, radius, PALETTE.land[colour_name].0)
        });
    }
    age_seconds < REWARD_SECONDS
}
