//! A korok that has just been caught: it pops out in a puff of leaves, celebrates, and is gone.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::{direction_to_yaw, smoothstep, yaw_to_direction},
    protocol::{KorokId, PlayerId},
    session::Pose,
};

use super::{
    FrameTime, SceneContents,
    actors::Actor,
    effects::{self, PUFF_SECONDS},
    frame::{Frame, PosedModel},
};

pub(crate) const DANCE_SECONDS: f64 = 1.9;
/// Where it dances: ahead of whoever caught it, to their right, and up, in metres.
const STAGE: DVec3 = DVec3::new(2.4, 1.1, 0.85);

/// After a dive, it dances on the water and not under it.
const DEEPEST_FLOOR: f64 = -0.8;

pub(super) struct Dance {
    pub korok: KorokId,
    actor: Actor,
    pub catcher: PlayerId,
    found_at: DVec3,
    pub position: DVec3,
    began: f64,
}

impl Dance {
    pub(super) fn new(korok: KorokId, catcher: PlayerId, found_at: DVec3, now: f64) -> Self {
        let mut actor = Actor::new(korok.0.into(), &Pose::standing(found_at, 0.0));
        actor.cheering_until = f64::MAX;
        Self {
            korok,
            actor,
            catcher,
            found_at,
            position: found_at,
            began: now,
        }
    }

    pub(super) fn is_over(&self, now: f64) -> bool {
        now - self.began > DANCE_SECONDS + PUFF_SECONDS
    }

    /// The catcher may be running at ten metres a second, so it flies along in front of them.
    pub(super) fn show(&mut self, cast: &SceneContents, time: FrameTime, frame: &mut Frame) {
        let (age, whim) = (time.now_seconds - self.began, u64::from(self.korok.0));
        frame
            .particles
            .extend(effects::puff(self.found_at + DVec3::Y * 0.5, age, whim));
        frame.particles.extend(effects::puff(
            self.position + DVec3::Y * 0.5,
            age - DANCE_SECONDS + 0.1,
            !whim,
        ));
        let catcher = cast.hunters.iter().find(|hunter| hunter.0 == self.catcher);
        let Some((_, catcher, _)) = catcher.filter(|_| age < DANCE_SECONDS) else {
            return;
        };

        let ahead = yaw_to_direction(catcher.yaw);
        let level = ahead * STAGE.x + ahead.perp() * STAGE.y;
        let floor = catcher
            .position
            .with_y(catcher.position.y.max(DEEPEST_FLOOR));
        let stage = floor + DVec3::new(level.x, STAGE.z, level.y);
        self.position = self.found_at.lerp(stage, smoothstep(0.0, 0.3, age));
        let spin = std::f64::consts::TAU * smoothstep(0.0, 0.45, age);
        let pose = Pose::standing(
            self.position,
            direction_to_yaw((catcher.position - self.position).xz()) + spin,
        );
        let scale = smoothstep(DANCE_SECONDS, DANCE_SECONDS - 0.15, age) as f32;
        frame.models.push(PosedModel {
            scale,
            ..self.actor.korok(self.korok, &pose, time)
        });
    }
}
