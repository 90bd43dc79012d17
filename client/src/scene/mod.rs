//! Turns the session's view into a [`Frame`], and keeps the animation state between frames.
//!
//! [`SceneContents`] says who is where. A [`Scene`] animates them, adds cues and particles, and
//! returns a plain description for the renderer.

mod animator;
mod attention;
mod camera_rig;
mod contents;
mod cues;
mod dance;
mod finale;
mod grid;
mod hiders;
mod hint_wind;
mod hunter;
mod keepsakes;
mod korok;
mod light_shafts;
mod particles;
mod party;
mod precipitation;
mod spray;
#[cfg(test)]
mod tests;
mod tracks;
mod wildlife;

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use korok_assets::daylight::Daylight;
use korok_shared::{
    movement::Stance,
    protocol::{Event, KorokId, PlayerId, matches::MatchEvent, party::PartyEvent},
    session::Pose,
    world::World,
};

pub(crate) use animator::{is_surfing, stride_length_metres};
pub(crate) use camera_rig::CameraRig;
pub(crate) use contents::{HideContents, SceneContents, SceneHunter};
pub(crate) use dance::DANCE_SECONDS;
pub(crate) use finale::{Finale, FinalePlan, FinaleStage};

use crate::{
    frame::{Camera, Frame, FrameTime, PosedModel},
    hiding::{GoldenLeaves, draw_night_glow},
};
use cues::CueAnimations;
use dance::CatchDance;
use hiders::HiderAnimations;
use hunter::HunterAnimator;
use korok::KorokAnimator;
use party::PartyAnimations;
use spray::Spray;
use tracks::Tracks;
use wildlife::Wildlife;

/// How long the winner of a race cheers.
const VICTORY_CHEER_SECONDS: f64 = 9.0;
/// How long a hunter's mouth moves for a shout.
const SHOUT_SECONDS: f64 = 0.6;
/// How long a hunter's mouth moves for a line of chat.
const CHAT_SECONDS: f64 = 1.8;
/// Within this distance of a cue, a hint's wind has done its job and would only be in the way.
const HINT_ARRIVAL_METRES: f64 = 12.0;
const PODIUM_KOROK_SCALE: f32 = 0.8;
const KOROK_GLOW_HEIGHT_METRES: f64 = 0.6;
const KOROK_GLOW_RADIUS_METRES: f32 = 1.7;
const KOROK_LEAVES_HEIGHT_METRES: f64 = 0.9;
const KOROK_LEAVES_STRENGTH: f64 = 0.1;

/// The animation state of everything that is shown in one world.
pub(crate) struct Scene {
    world: World,
    hunters: BTreeMap<PlayerId, HunterAnimator>,
    koroks: BTreeMap<KorokId, KorokAnimator>,
    cues: CueAnimations,
    dances: Vec<CatchDance>,
    party: PartyAnimations,
    hiders: HiderAnimations,
    spray: Spray,
    tracks: Tracks,
    wildlife: Wildlife,
}

impl Scene {
    pub(crate) fn new(world: World) -> Self {
        Self {
            world,
            hunters: BTreeMap::new(),
            koroks: BTreeMap::new(),
            cues: CueAnimations::default(),
            dances: Vec::new(),
            party: PartyAnimations::default(),
            hiders: HiderAnimations::default(),
            spray: Spray::default(),
            tracks: Tracks::default(),
            wildlife: Wildlife::default(),
        }
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    /// Starts whatever animation an event from the server calls for.
    pub(crate) fn handle_event(&mut self, event: &Event, now_seconds: f64) {
        if let Some(catch) = event.as_catch() {
            self.celebrate_catch(catch.player, catch.korok, catch.position, now_seconds);
            self.party.reward(&catch, now_seconds);
        }
        match event {
            &Event::Found {
                player,
                korok,
                position,
            } => self.celebrate_catch(player, korok, position, now_seconds),
            Event::Party(PartyEvent::Shoved { target, .. }) => {
                if let Some(hunter) = self.hunters.get_mut(target) {
                    hunter.shoved_at_seconds = now_seconds;
                }
            }
            Event::Match(MatchEvent::Decided(result)) => {
                for winner in &result.winners {
                    self.cheer_until(*winner, now_seconds + VICTORY_CHEER_SECONDS);
                }
            }
            Event::Match(MatchEvent::Cup(Some(cup))) => {
                if let Some(champion) = cup.champion() {
                    self.cheer_until(champion, now_seconds + VICTORY_CHEER_SECONDS);
                }
            }
            Event::Match(MatchEvent::Emoted(id, _)) => {
                self.cheer_until(*id, now_seconds + CHAT_SECONDS);
            }
            Event::Match(event) => self.hiders.handle_event(event, now_seconds),
            Event::Shouted(id) => self.talk_until(*id, now_seconds + SHOUT_SECONDS),
            Event::Said(Some(id), _) => self.talk_until(*id, now_seconds + CHAT_SECONDS),
            _ => {}
        }
    }

    /// Makes a hunter cheer until the given time, if the hunter was in the last frame.
    pub(crate) fn cheer_until(&mut self, id: PlayerId, end_seconds: f64) {
        if let Some(hunter) = self.hunters.get_mut(&id) {
            hunter.animator.cheer_end_seconds = end_seconds;
        }
    }

    /// Advances every animation to `time`, and describes what is to be drawn.
    pub(crate) fn build_frame(
        &mut self,
        contents: &SceneContents,
        camera: Camera,
        time: FrameTime,
    ) -> Frame {
        let mut frame = self.empty_frame(contents, camera, time);
        self.tracks.draw(contents, time.now_seconds, &mut frame);
        self.spray.draw(&mut frame);
        light_shafts::draw(&mut frame);
        precipitation::draw(&mut frame);
        particles::draw_fireflies(time.now_seconds, &mut frame);
        self.draw_hunters(contents, time, &mut frame);
        self.draw_koroks(contents, time, &mut frame);
        self.hiders
            .draw(contents.hide_and_seek.as_ref(), time, &mut frame);
        self.cues.draw(contents, time, &mut frame);
        self.dances.retain(|dance| !dance.is_over(time.now_seconds));
        for dance in &mut self.dances {
            dance.draw(contents, time, &mut frame);
        }
        let dancing = self
            .dances
            .iter()
            .filter(|dance| dance.is_dancing(time.now_seconds));
        let dancers: Vec<_> = dancing.map(|dance| dance.korok).collect();
        self.party.draw(contents, &dancers, time, &mut frame);
        if let Some(player) = contents.hunters.first().filter(|_| contents.shows_speed) {
            party::draw_speed_lines(&player.pose, &mut frame);
        }
        draw_hint(contents, time, &mut frame);
        keepsakes::draw(contents, &mut frame);
        // Animals come last, so that they are what is left out if a frame has too many models.
        self.wildlife.draw(contents, &mut frame);
        frame
    }

    fn celebrate_catch(
        &mut self,
        catcher: PlayerId,
        korok: KorokId,
        position: DVec3,
        now_seconds: f64,
    ) {
        self.cheer_until(catcher, now_seconds + DANCE_SECONDS);
        // A korok that is already dancing turns to its new catcher, and does not start again.
        if let Some(dance) = self.dances.iter_mut().find(|dance| dance.korok == korok) {
            dance.catcher = catcher;
        } else {
            let dance = CatchDance::new(korok, catcher, position, now_seconds);
            self.dances.push(dance);
        }
    }

    fn talk_until(&mut self, id: PlayerId, end_seconds: f64) {
        if let Some(hunter) = self.hunters.get_mut(&id) {
            hunter.animator.talk_end_seconds = end_seconds;
        }
    }

    fn empty_frame(&self, contents: &SceneContents, camera: Camera, time: FrameTime) -> Frame {
        let hour = contents.hour as f32;
        Frame {
            camera,
            hour,
            night: Daylight::at(hour).night,
            season: contents.season,
            weather: contents.weather,
            world: self.world.clone(),
            time_seconds: time.now_seconds,
            weather_time_seconds: time.now_seconds,
            is_underwater: camera.position.y < 0.0 && self.world.height(camera.position.xz()) < 0.0,
            models: Vec::new(),
            particles: Vec::new(),
            trample_positions: Vec::new(),
            extra_props: Vec::new(),
            prop_offsets: Vec::new(),
            startled_flocks: Vec::new(),
        }
    }

    fn draw_hunters(&mut self, contents: &SceneContents, time: FrameTime, frame: &mut Frame) {
        self.hunters
            .retain(|&id, _| contents.hunter_pose(id).is_some());
        for (index, shown) in contents.hunters.iter().enumerate() {
            let SceneHunter { id, pose, .. } = shown;
            let held_prop = self
                .world
                .interactable_near(pose.position)
                .filter(|_| pose.stance == Stance::Working);
            let look_target = match &held_prop {
                Some(prop) => Some(prop.position),
                None => attention::look_target(contents, &self.dances, index),
            };
            let hunter = self
                .hunters
                .entry(*id)
                .or_insert_with(|| HunterAnimator::new(*id, pose));
            hunter.update(&with_rise_of_slope(pose, &self.world), look_target, time);
            let mut gusts = contents.party.gusts.iter().rev();
            let gust = gusts.find(|seen| seen.player == *id);
            let sweep =
                gust.map(|seen| (contents.game_time_seconds - seen.seconds) / party::SWEEP_SECONDS);
            hunter.draw(shown, sweep.filter(|sweep| *sweep < 1.0), time, frame);
            frame.trample_positions.push(pose.position);
            if let Some(prop) = &held_prop {
                frame.prop_offsets.push(hunter.held_prop_offset(prop, time));
            }
        }
    }

    /// Draws the koroks that are out in the open.
    fn draw_koroks(&mut self, contents: &SceneContents, time: FrameTime, frame: &mut Frame) {
        let shown = || contents.koroks.iter().chain(&contents.podium_koroks);
        self.koroks
            .retain(|id, _| shown().any(|(shown, _)| shown == id));
        for &(id, pose) in &contents.podium_koroks {
            let korok = self
                .koroks
                .entry(id)
                .or_insert_with(|| KorokAnimator::cheering(id));
            frame.models.push(PosedModel {
                scale: PODIUM_KOROK_SCALE,
                ..korok.animate(&pose, time)
            });
            frame.trample_positions.push(pose.position);
        }
        for &(id, pose) in &contents.koroks {
            let korok = self
                .koroks
                .entry(id)
                .or_insert_with(|| KorokAnimator::new(id));
            frame.models.push(korok.animate(&pose, time));
            frame.trample_positions.push(pose.position);

            let glow_position = pose.position + DVec3::Y * KOROK_GLOW_HEIGHT_METRES;
            draw_night_glow(glow_position, KOROK_GLOW_RADIUS_METRES, frame);
            let leaves = GoldenLeaves {
                korok: id,
                position: pose.position,
                height_metres: KOROK_LEAVES_HEIGHT_METRES,
                strength: KOROK_LEAVES_STRENGTH,
            };
            leaves.draw(time.now_seconds, frame);
        }
    }
}

/// A pose whose velocity rises with the ground that it walks on, which tells a climb from a run.
fn with_rise_of_slope(pose: &Pose, world: &World) -> Pose {
    let position = pose.position.xz();
    let mut pose = *pose;
    if pose.stance == Stance::Standing && pose.position.y < world.height(position) + 0.5 {
        pose.velocity.y = pose
            .velocity
            .y
            .max(world.gradient(position).dot(pose.velocity.xz()));
    }
    pose
}

/// Draws the wind that carries the local player's hint, until they are near a cue.
fn draw_hint(contents: &SceneContents, time: FrameTime, frame: &mut Frame) {
    let Some(hint) = contents.hint else {
        return;
    };
    let Some(SceneHunter { pose: player, .. }) = contents.hunters.first() else {
        return;
    };
    let is_far_from_cues = contents
        .cues
        .iter()
        .all(|cue| cue.place.distance(player.position) > HINT_ARRIVAL_METRES);
    if is_far_from_cues {
        hint_wind::draw(player, hint.yaw(), time.now_seconds, frame);
    }
}
