//! What a bot notices. Its session is told of every cue in range, but a person would not see them
//! all, so a bot has a vision cone, needs a line of sight, and takes time to react.

use glam::{DVec3, Vec3Swizzles};

use super::skill::SkillProfile;
use crate::{
    math::{Rng, yaw_to_direction},
    movement::EYE_HEIGHT,
    protocol::{
        Cue, HidingKind, KorokId,
        party::{KorokSource, Puzzle, PuzzleKind},
    },
    session::Pose,
    time::TICK_SECONDS,
    world::World,
};

/// The cosine of half the angle of the vision cone.
const VISION_CONE_COSINE: f64 = 0.64;
/// A cue shows this far above the ground or the water.
const CUE_HEIGHT_METRES: f64 = 0.9;

/// Picks the target that a bot goes for.
#[derive(Default)]
pub(super) struct Perception {
    focus: Option<NoticedTarget>,
}

/// The target that has caught the bot's eye.
struct NoticedTarget {
    korok: KorokId,
    reaction_seconds_left: f64,
}

/// Something that a bot could go for: a korok in the open, the cue of a hidden one, or a puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct BotTarget {
    pub id: KorokId,
    pub source: KorokSource,
    pub position: DVec3,
    /// Between its shakes, a bush or a stone looks like any other and cannot be noticed.
    is_noticeable: bool,
}

impl Perception {
    pub(super) fn is_focused_on(&self, id: KorokId) -> bool {
        self.focus.as_ref().is_some_and(|focus| focus.korok == id)
    }

    /// Looks for one step, and returns the target to go for once the bot has reacted to it.
    pub(super) fn update(
        &mut self,
        me: &Pose,
        targets: &[BotTarget],
        profile: &SkillProfile,
        world: &World,
        rng: &mut Rng,
    ) -> Option<BotTarget> {
        if let Some(focus) = &mut self.focus
            && let Some(target) = targets.iter().find(|target| target.id == focus.korok)
        {
            focus.reaction_seconds_left -= TICK_SECONDS;
            return (focus.reaction_seconds_left <= 0.0).then_some(*target);
        }
        let distance = |target: &BotTarget| target.position.distance(me.position);
        let nearest_visible = targets
            .iter()
            .filter(|target| target.is_noticeable && can_see(me, target, profile, world))
            .min_by(|one, other| distance(one).total_cmp(&distance(other)));
        self.focus = nearest_visible.map(|target| NoticedTarget {
            korok: target.id,
            reaction_seconds_left: rng
                .range(profile.min_reaction_seconds, profile.max_reaction_seconds),
        });
        None
    }
}

impl BotTarget {
    pub(super) fn wanderer(id: KorokId, position: DVec3) -> Self {
        Self {
            id,
            source: KorokSource::Hidden(HidingKind::Wanderer),
            position,
            is_noticeable: true,
        }
    }

    pub(super) fn puzzle(puzzle: &Puzzle) -> Self {
        Self {
            id: puzzle.id,
            source: KorokSource::Puzzle(puzzle.kind),
            position: puzzle.target(),
            is_noticeable: true,
        }
    }

    pub(super) fn cue(cue: &Cue<DVec3>, render_time: f64) -> Self {
        let shows_by_shaking = matches!(cue.kind, HidingKind::Bush | HidingKind::Rock);
        Self {
            id: cue.id,
            source: KorokSource::Hidden(cue.kind),
            position: cue.place,
            is_noticeable: !shows_by_shaking || cue.shake_strength(render_time) > 0.0,
        }
    }
}

pub(super) fn is_in_vision_cone(me: &Pose, position: DVec3) -> bool {
    let (direction, _) = (position - me.position).xz().normalize_and_length();
    direction.dot(yaw_to_direction(me.yaw)) > VISION_CONE_COSINE
}

fn can_see(me: &Pose, target: &BotTarget, profile: &SkillProfile, world: &World) -> bool {
    let distance = target.position.xz().distance(me.position.xz());
    let eyes = me.position + DVec3::Y * EYE_HEIGHT;
    let cue_height = target.position.y.max(0.0) + CUE_HEIGHT_METRES;
    let range_metres = match target.source {
        KorokSource::Hidden(kind) => kind.cue_range_metres(),
        KorokSource::Puzzle(_) | KorokSource::Loose(_) => PuzzleKind::RANGE_METRES,
    };
    distance < range_metres * profile.sight_range_share
        && is_in_vision_cone(me, target.position)
        && world.has_line_of_sight(eyes, target.position.with_y(cue_height))
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::{bot::BotSkill, world::Seed};

    /// The time until a bot that faces -Z notices a target at `offset`, if it does within three
    /// seconds. The bot's feet are `altitude_metres` above the ground.
    fn seconds_to_notice(skill: BotSkill, offset: DVec2, altitude_metres: f64) -> Option<f64> {
        let world = World::new(&Seed::from(1));
        let ground_at = |offset: DVec2| world.ground_point(world.clearing(0) + offset);
        let me = Pose::standing(ground_at(DVec2::ZERO) + DVec3::Y * altitude_metres, 0.0);
        let targets = [BotTarget {
            id: KorokId(1),
            source: KorokSource::Hidden(HidingKind::Trail),
            position: ground_at(offset),
            is_noticeable: true,
        }];
        let mut perception = Perception::default();
        let mut rng = Rng::new(&[1]);
        for tick in 0..180 {
            let noticed = perception.update(&me, &targets, &skill.profile(), &world, &mut rng);
            if noticed.is_some() {
                return Some(f64::from(tick) * TICK_SECONDS);
            }
        }
        None
    }

    #[test]
    fn every_bot_takes_a_moment_and_misses_what_is_behind_far_or_hidden_by_the_ground() {
        let ahead = DVec2::new(0.0, -8.0);
        for skill in [BotSkill::Easy, BotSkill::Normal, BotSkill::Hard] {
            assert!((0.5..=2.02).contains(&seconds_to_notice(skill, ahead, 0.0).unwrap()));
            assert_eq!(seconds_to_notice(skill, -ahead, 0.0), None);
            assert_eq!(seconds_to_notice(skill, ahead * 7.0, 0.0), None);
            assert_eq!(seconds_to_notice(skill, ahead, -6.0), None);
        }
    }
}
