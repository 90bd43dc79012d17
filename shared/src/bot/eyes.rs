//! What a bot notices. It is told of every korok in range, but a person would not see them all.

use glam::{DVec3, Vec3Swizzles};

use crate::{
    math::{Dice, heading},
    movement::EYE_HEIGHT,
    protocol::KorokId,
    session::{Pose, View},
    time::TICK_SECONDS,
    world::World,
};

/// Farther than this, in metres, a korok is a speck in the grass.
const SIGHT_METRES: f64 = 38.0;
/// The cosine of half the field of view.
const FIELD_OF_VIEW: f64 = 0.64;
/// The shortest and longest time from first sight to giving chase.
const REACTION_SECONDS: (f64, f64) = (0.5, 2.0);
/// The part of a korok that shows above the grass, in metres from its feet.
const HEAD_HEIGHT: f64 = 0.7;

#[derive(Default)]
pub(super) struct Eyes {
    /// The korok in view, and the seconds left until it is noticed.
    glimpse: Option<(KorokId, f64)>,
}

impl Eyes {
    /// Looks for one step, and returns where the korok to chase is, if there is one.
    pub(super) fn quarry(&mut self, view: &View, world: &World, dice: &mut Dice) -> Option<DVec3> {
        if let Some((id, wait)) = &mut self.glimpse
            && let Some((_, korok)) = view.koroks.iter().find(|(other, _)| other == id)
            && (*wait <= 0.0 || can_see(&view.me, korok, world))
        {
            *wait -= TICK_SECONDS;
            return (*wait <= 0.0).then_some(korok.position);
        }
        let range = |korok: &Pose| korok.position.distance(view.me.position);
        self.glimpse = (view.koroks.iter())
            .filter(|(_, korok)| can_see(&view.me, korok, world))
            .min_by(|a, b| range(&a.1).total_cmp(&range(&b.1)))
            .map(|(id, _)| (*id, dice.between(REACTION_SECONDS.0, REACTION_SECONDS.1)));
        None
    }
}

fn can_see(me: &Pose, korok: &Pose, world: &World) -> bool {
    let (direction, distance) = (korok.position - me.position).xz().normalize_and_length();
    let (eye, head) =
        (me.position + DVec3::Y * EYE_HEIGHT, korok.position + DVec3::Y * HEAD_HEIGHT);
    distance < SIGHT_METRES
        && direction.dot(heading(me.yaw)) > FIELD_OF_VIEW
        && world.in_sight(eye, head)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::{movement::Stance, world::Seed};

    /// Seconds until a bot that faces -Z notices a korok at `offset`, if it does within three.
    fn noticed_after(offset: DVec2) -> Option<f64> {
        let world = World::new(&Seed::from(1));
        let pose = |offset: DVec2| Pose {
            position: world.ground(world.terrain().clearing(0) + offset),
            velocity: DVec3::ZERO,
            yaw: 0.0,
            pitch: 0.0,
            stance: Stance::Standing,
        };
        let koroks = vec![(KorokId(1), pose(offset))];
        let view = View { seconds: 0.0, me: pose(DVec2::ZERO), players: Vec::new(), koroks };
        let (mut eyes, mut dice) = (Eyes::default(), Dice::new(&[1]));
        let step = (0..180).find(|_| eyes.quarry(&view, &world, &mut dice).is_some())?;
        Some(f64::from(step) * TICK_SECONDS)
    }

    #[test]
    fn a_bot_takes_a_moment_to_notice_and_misses_what_is_behind_or_far() {
        assert!(noticed_after(DVec2::new(0.0, -8.0)).unwrap() >= 0.5);
        assert_eq!(noticed_after(DVec2::new(0.0, 8.0)), None);
        assert_eq!(noticed_after(DVec2::new(0.0, -60.0)), None);
    }
}
