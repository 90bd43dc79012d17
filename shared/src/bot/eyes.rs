//! What a bot notices. It is told of every cue in range, but a person would not see them all.

use glam::{DVec3, Vec3Swizzles};

use super::skill::Limits;
use crate::{
    math::{Rng, yaw_to_direction},
    movement::EYE_HEIGHT,
    protocol::{HidingKind, KorokId},
    session::Pose,
    time::TICK_SECONDS,
    world::World,
};

/// The cosine of half the field of view.
const FIELD_OF_VIEW: f64 = 0.64;
/// How far above the ground a cue shows, in metres.
const CUE_HEIGHT: f64 = 0.9;

/// A korok in the open, or the cue of a hidden one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sign {
    pub id: KorokId,
    pub kind: HidingKind,
    pub position: DVec3,
    /// False for a bush between shivers, which is then like any other.
    pub stands_out: bool,
}

#[derive(Default)]
pub(super) struct Eyes {
    /// What has caught its eye, and the seconds left until it realises.
    glimpse: Option<(KorokId, f64)>,
}

impl Eyes {
    /// Looks for one step, and returns the sign to go for, if there is one.
    pub(super) fn watch(
        &mut self,
        me: &Pose,
        signs: &[Sign],
        limits: &Limits,
        world: &World,
        dice: &mut Rng,
    ) -> Option<Sign> {
        if let Some((id, wait)) = &mut self.glimpse
            && let Some(sign) = signs.iter().find(|sign| sign.id == *id)
        {
            *wait -= TICK_SECONDS;
            return (*wait <= 0.0).then_some(*sign);
        }
        let range = |sign: &Sign| sign.position.distance(me.position);
        self.glimpse = (signs.iter())
            .filter(|sign| sign.stands_out && can_see(me, sign, limits.sight, world))
            .min_by(|a, b| range(a).total_cmp(&range(b)))
            .map(|sign| (sign.id, dice.range(limits.reaction.0, limits.reaction.1)));
        None
    }
}

fn can_see(me: &Pose, sign: &Sign, sight: f64, world: &World) -> bool {
    let (direction, distance) = (sign.position - me.position).xz().normalize_and_length();
    let top = sign.position.with_y(sign.position.y.max(0.0) + CUE_HEIGHT);
    distance < sign.kind.cue_range_metres() * sight
        && direction.dot(yaw_to_direction(me.yaw)) > FIELD_OF_VIEW
        && world.has_line_of_sight(me.position + DVec3::Y * EYE_HEIGHT, top)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::{bot::BotSkill, world::Seed};

    /// Seconds until a bot that faces -Z notices a sign at `offset`, if it does within three.
    fn noticed_after(skill: BotSkill, offset: DVec2, eye_level: f64) -> Option<f64> {
        let world = World::new(&Seed::from(1));
        let place = |offset: DVec2| world.ground_point(world.clearing(0) + offset);
        let me = Pose::standing(place(DVec2::ZERO) + DVec3::Y * eye_level, 0.0);
        let signs = [Sign {
            id: KorokId(1),
            kind: HidingKind::Trail,
            position: place(offset),
            stands_out: true,
        }];
        let (mut eyes, mut dice) = (Eyes::default(), Rng::new(&[1]));
        let step = (0..180).find(|_| {
            eyes.watch(&me, &signs, &skill.limits(), &world, &mut dice)
                .is_some()
        })?;
        Some(f64::from(step) * TICK_SECONDS)
    }

    #[test]
    fn every_bot_takes_a_moment_and_misses_what_is_behind_far_or_hidden_by_the_ground() {
        let ahead = DVec2::new(0.0, -8.0);
        for skill in [BotSkill::Easy, BotSkill::Normal, BotSkill::Hard] {
            assert!((0.5..=2.02).contains(&noticed_after(skill, ahead, 0.0).unwrap()));
            assert_eq!(noticed_after(skill, -ahead, 0.0), None);
            assert_eq!(noticed_after(skill, ahead * 7.0, 0.0), None);
            assert_eq!(noticed_after(skill, ahead, -6.0), None);
        }
    }
}
