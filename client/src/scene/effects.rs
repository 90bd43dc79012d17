//! Fireflies and flying leaves. Each is a function of time, and keeps no state.

use glam::{DVec2, DVec3, I64Vec2, Vec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::{Rng, smoothstep, yaw_to_direction},
    session::Pose,
    world::World,
};

use super::frame::{Particle, ParticleShape};

/// Each cell of this side may have one firefly, in metres.
const FIREFLY_CELL: f64 = 5.0;
const FIREFLY_CELLS_EACH_WAY: i64 = 9;
const FIREFLY_COLOUR: Vec3 = Vec3::new(4.2, 5.0, 1.1);
const GUIDING_LEAVES: u64 = 60;
const PUFF_LEAVES: u64 = 34;
pub(super) const PUFF_SECONDS: f64 = 1.5;

/// The fireflies round the camera. They are fixed to the world, so running passes through them.
pub(super) fn fireflies(
    eye: DVec3,
    night: f32,
    now: f64,
    world: &World,
) -> impl Iterator<Item = Particle> {
    let each_way = if night > 0.0 {
        FIREFLY_CELLS_EACH_WAY
    } else {
        -1
    };
    let middle = (eye.xz() / FIREFLY_CELL).round().as_i64vec2();
    let cells = (-each_way..=each_way)
        .flat_map(move |z| (-each_way..=each_way).map(move |x| I64Vec2::new(x, z)));
    cells.filter_map(move |offset| {
        let cell = middle + offset;
        let mut dice = Rng::new(&[cell.x as u64, cell.y as u64]);
        let mut wave = |rate: f64| (now * rate * dice.range(0.6, 1.4) + dice.angle()).sin();
        let at = cell.as_dvec2() * FIREFLY_CELL + DVec2::new(wave(0.17), wave(0.21)) * 3.5;
        let ground = world.ground_point(at);
        let position = ground + DVec3::Y * (1.3 + 0.7 * wave(0.4));
        let range = FIREFLY_CELL * (FIREFLY_CELLS_EACH_WAY - 1) as f64;
        let shine = smoothstep(-0.3, 0.7, wave(1.1))
            * smoothstep(range, 0.6 * range, position.distance(eye));
        let radius = 0.1 + 0.006 * position.distance(eye) as f32;
        (ground.y > 0.0)
            .then(|| Particle::glow(position, radius, FIREFLY_COLOUR, night * shine as f32))
    })
}

/// A burst of leaves from `centre`, `age` seconds old.
pub(super) fn puff(centre: DVec3, age: f64, whim: u64) -> impl Iterator<Item = Particle> {
    let count = if (0.0..PUFF_SECONDS).contains(&age) {
        PUFF_LEAVES
    } else {
        0
    };
    (0..count).map(move |leaf| {
        let mut dice = Rng::new(&[whim, leaf]);
        let level = yaw_to_direction(dice.angle()) * dice.range(0.3, 1.5);
        let thrown = DVec3::new(level.x, dice.range(-0.2, 1.4), level.y);
        Particle {
            shape: ParticleShape::Leaf,
            position: centre + thrown * (1.0 - (-6.0 * age).exp()) - DVec3::Y * 0.35 * age * age,
            radius: (dice.range(0.06, 0.12) * smoothstep(PUFF_SECONDS, 0.6 * PUFF_SECONDS, age))
                as f32,
            rotation: (dice.angle() + age * dice.range(-7.0, 7.0)) as f32,
            colour: PALETTE.mask_colour(leaf as u32),
            opacity: 1.0,
        }
    })
}

/// Leaves on the wind that stream past a player, the way that `yaw` points.
pub(super) fn guiding_leaves(player: &Pose, yaw: f64, now: f64) -> impl Iterator<Item = Particle> {
    let (way, middle) = (
        yaw_to_direction(yaw),
        player.position.xz() + yaw_to_direction(player.yaw) * 3.0,
    );
    let height = player.position.y;
    (0..GUIDING_LEAVES).map(move |leaf| {
        let mut dice = Rng::new(&[leaf]);
        let age = (now * dice.range(0.5, 0.7) + dice.next_f64()).fract();
        let swirl = (age * 9.0 + dice.angle()).sin();
        // They close up as they go, so that the stream is also an arrow.
        let aside = dice.range(-5.0, 5.0) * (1.0 - 0.8 * age) + 0.25 * swirl;
        let at = middle + way * (age * 22.0 - 7.0) + way.perp() * aside;
        Particle {
            shape: ParticleShape::Leaf,
            position: DVec3::new(at.x, height + dice.range(1.0, 2.6) + 0.2 * swirl, at.y),
            radius: (0.14 * smoothstep(0.0, 0.1, age) * smoothstep(1.0, 0.8, age)) as f32,
            rotation: (dice.angle() + 8.0 * age) as f32,
            colour: PALETTE.land[if leaf % 3 == 0 { "flower_a" } else { "clue" }].0,
            opacity: 1.0,
        }
    })
}
