//! The koroks that run in a line behind their catcher, and those that have been knocked loose.
//!
//! A line is a chain: each korok is pulled along when the one ahead of it gets too far away.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use korok_assets::palette::PALETTE;
use korok_shared::{
    math::{direction_to_yaw, smoothstep, yaw_to_direction},
    movement::Stance,
    protocol::{KorokId, party::LooseKorok},
    session::Pose,
};

use crate::{
    frame::{Frame, FrameTime, PosedModel},
    hiding::{GoldenLeaves, MarkerRing, distance_scale},
    scene::{
        animator::smoothing_factor,
        contents::{SceneContents, SceneHunter},
        korok::KorokAnimator,
    },
};

const RANGE_METRES: f64 = 170.0;
const SPACING_METRES: f64 = 1.15;
const FOLLOWER_SCALE: f64 = 0.72;
/// A korok that is this near the camera would fill the view, so only its shadow is drawn.
const HIDE_WITHIN_METRES: f64 = 1.3;
/// Koroks run on the ground behind a hunter who is within this of it, and otherwise hang on.
const GROUNDED_METRES: f64 = 1.6;
const THROW_HEIGHT_METRES: f64 = 3.0;
const RUN_HOME_SECONDS: f64 = 0.4;

#[derive(Default)]
pub(super) struct Followers {
    by_korok: BTreeMap<KorokId, Follower>,
}

struct Follower {
    animator: KorokAnimator,
    position: DVec3,
}

impl Followers {
    pub(super) fn draw(
        &mut self,
        contents: &SceneContents,
        dancers: &[KorokId],
        time: FrameTime,
        frame: &mut Frame,
    ) {
        let state = &contents.party.state;
        // The map is rebuilt, which forgets the koroks that are no longer drawn.
        let mut previous = std::mem::take(&mut self.by_korok);
        let mut take = |id: KorokId, position: DVec3| {
            previous.remove(&id).unwrap_or_else(|| Follower {
                animator: KorokAnimator::new(id),
                position,
            })
        };
        for (&id, loose) in state.loose.iter().filter(|(_, loose)| !loose.is_touched) {
            let mut korok = take(id, loose.from);
            korok.draw_loose(id, loose, contents, time, frame);
            self.by_korok.insert(id, korok);
        }
        for hunter in &contents.hunters {
            let SceneHunter { pose, .. } = hunter;
            if pose.position.distance(frame.camera.position) > RANGE_METRES
                || pose.stance == Stance::Flying
            {
                continue;
            }
            let behind = -yaw_to_direction(pose.yaw) * SPACING_METRES;
            let mut ahead = pose.position;
            let in_line = |id: &&KorokId| !state.loose.contains_key(id) && !dancers.contains(id);
            for &id in state.followers(hunter.id).iter().filter(in_line) {
                let mut korok = take(id, ahead + DVec3::new(behind.x, 0.0, behind.y));
                korok.follow(ahead, pose, time, frame);
                ahead = korok.position;
                self.by_korok.insert(id, korok);
            }
        }
    }
}

impl Follower {
    fn follow(&mut self, ahead: DVec3, owner: &Pose, time: FrameTime, frame: &mut Frame) {
        // From afar the line is drawn larger, so that the leader can be told by it.
        let enlargement = distance_scale(self.position, &frame.camera).powf(0.4);
        let slack = (self.position - ahead)
            .xz()
            .clamp_length_max(SPACING_METRES * enlargement);
        let floor = |position: DVec3| frame.world.height(position.xz()).max(-0.35);
        let mut position = ahead + DVec3::new(slack.x, 0.0, slack.y);
        let is_grounded = owner.position.y < floor(owner.position) + GROUNDED_METRES;
        let wanted_y = if is_grounded {
            floor(position)
        } else {
            ahead.y
        };
        let eased_y =
            self.position.y + (wanted_y - self.position.y) * f64::from(smoothing_factor(time));
        position.y = eased_y.max(floor(position));

        let pose = Pose {
            velocity: ((position - self.position) / time.delta_seconds.max(1e-3)).with_y(0.0),
            ..Pose::standing(position, direction_to_yaw(-slack))
        };
        self.position = position;
        frame.models.push(PosedModel {
            scale: (FOLLOWER_SCALE * enlargement) as f32,
            is_shadow_only: (position + DVec3::Y * 0.5).distance(frame.camera.position)
                < HIDE_WITHIN_METRES,
            ..self.animator.animate(&pose, time)
        });
    }

    /// The korok flies in an arc, spins where it lands, and at last darts back to its owner.
    fn draw_loose(
        &mut self,
        id: KorokId,
        loose: &LooseKorok,
        contents: &SceneContents,
        time: FrameTime,
        frame: &mut Frame,
    ) {
        let now = contents.game_time_seconds;
        let [thrown, lands, returns] =
            [loose.since, loose.lands_at(), loose.returns_at()].map(|tick| tick.seconds());
        let flown = ((now - thrown) / (lands - thrown).max(0.01)).clamp(0.0, 1.0);
        let arc = DVec3::Y * 4.0 * THROW_HEIGHT_METRES * flown * (1.0 - flown);
        let home = contents
            .hunter_pose(loose.owner)
            .map_or(loose.to, |pose| pose.position);
        let homeward = smoothstep(returns, returns + RUN_HOME_SECONDS, now);
        self.position = (loose.from.lerp(loose.to, flown) + arc).lerp(home, homeward);

        let pose = Pose::standing(self.position, 7.0 * time.now_seconds);
        self.animator.cry_out(time);
        frame.models.push(self.animator.animate(&pose, time));
        frame.trample_positions.push(self.position);
        let leaves = GoldenLeaves {
            korok: id,
            position: self.position,
            height_metres: 0.9,
            strength: 1.0,
        };
        leaves.draw(time.now_seconds, frame);
        let ring = MarkerRing {
            centre: loose.to,
            radius_metres: 1.5,
            share: (returns - now) / (returns - lands).max(0.01),
            colour: PALETTE.land["clue"].0,
        };
        ring.draw(frame);
    }
}
