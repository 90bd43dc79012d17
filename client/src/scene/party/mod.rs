//! Animates what party rules add to a scene: puzzles, beacons, boosters, gusts and followers.

mod beacons;
mod boosters;
mod followers;
mod gusts;

use std::collections::BTreeMap;

use glam::DVec3;
use korok_assets::palette::PALETTE;
use korok_shared::protocol::{
    KorokId,
    party::{Catch, KorokSource, PuzzleKind},
};

use super::{contents::SceneContents, korok::KorokAnimator};
use crate::{
    frame::{Frame, FrameTime},
    hiding::puzzles::{PuzzleLook, draw_reward},
};
use followers::Followers;
pub(super) use gusts::{SWEEP_SECONDS, draw_speed_lines};

const MAX_REWARDS: usize = 16;

#[derive(Default)]
pub(super) struct PartyAnimations {
    puzzles: BTreeMap<KorokId, PuzzleAnimation>,
    beacon_koroks: BTreeMap<KorokId, KorokAnimator>,
    followers: Followers,
    /// The kind and the position of each puzzle that was lately solved, and when that was.
    rewards: Vec<(PuzzleKind, DVec3, f64)>,
}

struct PuzzleAnimation {
    stage: u8,
    previous_stage: u8,
    changed_at_seconds: f64,
    /// The korok of a heap of leaves, which is seen before it is caught.
    sleeper: KorokAnimator,
}

impl PartyAnimations {
    pub(super) fn reward(&mut self, catch: &Catch, now_seconds: f64) {
        if let KorokSource::Puzzle(kind) = catch.source
            && self.rewards.len() < MAX_REWARDS
        {
            self.rewards.push((kind, catch.position, now_seconds));
        }
    }

    /// `dancers` are the koroks that are still celebrating, and have not yet joined a line.
    pub(super) fn draw(
        &mut self,
        contents: &SceneContents,
        dancers: &[KorokId],
        time: FrameTime,
        frame: &mut Frame,
    ) {
        self.draw_puzzles(contents, time, frame);
        self.rewards.retain(|&(kind, position, since)| {
            draw_reward(kind, position, time.now_seconds - since, frame)
        });
        let beacons = &contents.party.state.beacons;
        self.beacon_koroks.retain(|id, _| beacons.contains_key(id));
        for (&id, beacon) in beacons {
            let korok = self
                .beacon_koroks
                .entry(id)
                .or_insert_with(|| KorokAnimator::cheering(id));
            beacons::draw(beacon, korok, time, frame);
        }
        for booster in &contents.boosters {
            boosters::draw(booster, contents, frame);
        }
        gusts::draw(contents, frame);
        self.followers.draw(contents, dancers, time, frame);
    }

    fn draw_puzzles(&mut self, contents: &SceneContents, time: FrameTime, frame: &mut Frame) {
        let puzzles = &contents.party.puzzles;
        self.puzzles.retain(|id, _| puzzles.contains_key(id));
        for (&id, puzzle) in puzzles {
            let animation = self.puzzles.entry(id).or_insert_with(|| PuzzleAnimation {
                stage: puzzle.stage,
                previous_stage: puzzle.stage,
                changed_at_seconds: time.now_seconds - 60.0,
                sleeper: KorokAnimator::new(id),
            });
            if animation.stage != puzzle.stage {
                animation.previous_stage = std::mem::replace(&mut animation.stage, puzzle.stage);
                animation.changed_at_seconds = time.now_seconds;
            }
            let solver = contents
                .hunters
                .iter()
                .find(|hunter| Some(hunter.id) == puzzle.solver);
            let look = PuzzleLook {
                puzzle,
                previous_stage: animation.previous_stage,
                seconds_since_change: time.now_seconds - animation.changed_at_seconds,
                solver: solver
                    .map(|hunter| (hunter.pose.position, PALETTE.player_colour(hunter.colour))),
                game_time_seconds: contents.game_time_seconds,
            };
            look.draw(frame);

            if puzzle.kind == PuzzleKind::LeafHeap && puzzle.stage > 0 {
                let mut korok = animation.sleeper.face_camera(puzzle.points[0], time, frame);
                korok.face.blink = 1.0;
                frame.models.push(korok);
                frame.trample_positions.push(puzzle.points[0]);
            }
        }
    }
}
