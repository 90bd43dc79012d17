//! A hash of a sample run, which detects a build that moves players differently.

use super::{Body, Input, Stance, ViewAngles};
use crate::{
    math::Rng,
    rules::Rules,
    world::{Seed, World},
};

const TURNS: u32 = 100;
const STEPS_PER_TURN: u32 = 30;

/// A hash of where a run with jumps ends. Two programs that differ in it cannot predict each other.
pub fn movement_hash() -> u64 {
    let world = World::new(&Seed::from(1));
    let mut body = Body::new(world.ground_point(world.clearing(0)), Stance::Standing);
    for turn in 0..TURNS {
        let input = Input {
            stick: [0, 127],
            look: ViewAngles::new(f64::from(turn) * 0.05, 0.0),
            jump: turn % 3 == 0,
            ..Input::default()
        };
        for _ in 0..STEPS_PER_TURN {
            body.simulate(input, &Rules::CLASSIC, &world);
        }
    }
    Rng::new(&body.position.to_array().map(f64::to_bits)).next_u64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn movement_is_pinned() {
        assert_eq!(movement_hash(), 487948864459821127);
    }
}
