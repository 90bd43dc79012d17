//! The replay viewer: plays a replay at any speed, and shows it through a camera of the player's.

mod camera;

use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};
use korok_assets::sound::SoundEffect;
use korok_shared::{
    protocol::PlayerId,
    replay::{Replay, ReplayFrame},
    rules::RuleSet,
    world::World,
};

use crate::{
    audio::Audio,
    frame::{Camera, Frame, FrameTime},
    journal::ReplayEntry,
    platform::TileStreamer,
    scene::{HideContents, Scene, SceneContents, SceneHunter},
    settings::Settings,
    ui::{ReplayAction, ReplayView},
};
use camera::ViewerCamera;

const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_SPEED_INDEX: usize = 2;
/// The replay goes on for this long after the round, so that the last catch is seen.
const TAIL_SECONDS: f64 = 2.5;
/// A jump to a moment lands this long before it.
const LEAD_IN_SECONDS: f64 = 4.0;
/// Only what is within this distance of the camera is drawn, apart from beacons.
const DRAWN_METRES: f64 = 220.0;
/// After a jump, animations are run on by this much, so that they show the new poses at once.
const SETTLING_SECONDS: f64 = 0.3;
const MAX_EVENTS_PER_FRAME: usize = 8;
const TILE_REQUEST_SECONDS: f64 = 0.25;

pub(super) struct ReplayViewer {
    pub replay: Arc<Replay>,
    /// Where the replay is in the library, if it is.
    pub entry: Option<ReplayEntry>,
    pub camera: ViewerCamera,
    /// What the interface shows of the latest frame.
    pub view: Option<ReplayView>,
    scene: Scene,
    streamer: TileStreamer,
    next_tile_request_seconds: f64,
    seconds: f64,
    has_jumped: bool,
    is_paused: bool,
    speed_index: usize,
    /// The hour of day in photo mode, while that is on.
    photo_hour: Option<f64>,
}

impl ReplayViewer {
    pub(super) fn new(replay: Arc<Replay>, entry: Option<ReplayEntry>) -> Self {
        let world = World::new(&replay.seed());
        Self {
            camera: ViewerCamera::new(&replay, &world),
            replay,
            entry,
            view: None,
            streamer: TileStreamer::new(world.clone()),
            scene: Scene::new(world),
            next_tile_request_seconds: 0.0,
            seconds: 0.0,
            has_jumped: true,
            is_paused: false,
            speed_index: NORMAL_SPEED_INDEX,
            photo_hour: None,
        }
    }

    pub(super) fn apply(&mut self, action: ReplayAction) {
        match action {
            ReplayAction::TogglePause if self.seconds >= self.length_seconds() => {
                self.play_from(0.0);
            }
            ReplayAction::TogglePause => self.is_paused = !self.is_paused,
            ReplayAction::Seek(seconds) => self.seek(seconds),
            ReplayAction::NextSpeed => self.speed_index = (self.speed_index + 1) % SPEEDS.len(),
            ReplayAction::NextMoment | ReplayAction::PreviousMoment => {
                let replay = self.replay.clone();
                let here = self.seconds + LEAD_IN_SECONDS;
                let moment = if action == ReplayAction::NextMoment {
                    replay
                        .highlights()
                        .find(|moment| moment.seconds() > here + 0.05)
                } else {
                    replay
                        .highlights()
                        .rfind(|moment| moment.seconds() < here - 1.0)
                };
                if let Some(moment) = moment {
                    self.camera.follow(Some(moment.player));
                    self.play_from(moment.seconds() - LEAD_IN_SECONDS);
                }
            }
            ReplayAction::Follow(player) => self.camera.follow(player),
            ReplayAction::Look(counts) => self.camera.turn(counts),
            ReplayAction::Zoom(notches) => self.camera.scroll(notches),
            ReplayAction::SetPhotoHour(hour) => {
                self.photo_hour = hour;
                self.is_paused = true;
            }
        }
    }

    pub(super) fn go_to_best_moment(&mut self) {
        if let Some(&moment) = self.replay.best_moment() {
            self.camera.follow(Some(moment.player));
            self.play_from(moment.seconds() - LEAD_IN_SECONDS - 1.0);
        }
    }

    /// Advances by one frame. Time stands still while the world is loading.
    pub(super) fn update(
        &mut self,
        time: FrameTime,
        is_loading: bool,
        settings: &Settings,
        aspect_ratio: f32,
        audio: &Audio,
    ) -> Frame {
        let speed = if self.is_paused || is_loading {
            0.0
        } else {
            SPEEDS[self.speed_index]
        };
        let elapsed = self.advance(time.delta_seconds * speed, audio);
        let settling = if std::mem::take(&mut self.has_jumped) {
            SETTLING_SECONDS
        } else {
            0.0
        };
        let shown = self.replay.frame_at(self.seconds);
        let camera = self
            .camera
            .update(
                &shown.players,
                self.scene.world(),
                settings,
                time.delta_seconds,
            )
            .widened_if_upright(aspect_ratio);
        if time.now_seconds >= self.next_tile_request_seconds {
            self.next_tile_request_seconds = time.now_seconds + TILE_REQUEST_SECONDS;
            self.streamer.request(vec![camera.position.xz()], None);
        }
        self.view = Some(self.describe(&shown, camera));
        let contents = self.stage(shown, camera);
        self.scene.build_frame(
            &contents,
            camera,
            FrameTime {
                now_seconds: self.seconds,
                delta_seconds: elapsed + settling,
            },
        )
    }

    fn length_seconds(&self) -> f64 {
        self.replay.header.seconds + TAIL_SECONDS
    }

    fn play_from(&mut self, seconds: f64) {
        self.seek(seconds);
        self.is_paused = false;
    }

    /// The scene starts afresh, since its animations began at other times.
    fn seek(&mut self, seconds: f64) {
        self.seconds = seconds.clamp(0.0, self.length_seconds());
        self.scene = Scene::new(self.scene.world().clone());
        self.has_jumped = true;
    }

    /// Moves time on, and shows what happens meanwhile. Returns how far time has moved.
    fn advance(&mut self, seconds: f64, audio: &Audio) -> f64 {
        let from = self.seconds;
        self.seconds = (from + seconds).min(self.length_seconds());
        self.is_paused |= self.seconds >= self.length_seconds();
        let passed = self
            .replay
            .moments
            .iter()
            .filter(|moment| from < moment.seconds() && moment.seconds() <= self.seconds);
        for event in passed
            .filter_map(|moment| self.replay.event_of(moment))
            .take(MAX_EVENTS_PER_FRAME)
        {
            self.scene.handle_event(&event, self.seconds);
            if let Some(catch) = event.as_catch() {
                audio.play(SoundEffect::Catch(catch.korok));
            }
        }
        self.seconds - from
    }

    fn stage(&self, mut shown: ReplayFrame, camera: Camera) -> SceneContents {
        let is_near = |position: DVec3| position.distance(camera.position) < DRAWN_METRES;
        let hunter = |&(id, pose): &(PlayerId, _)| {
            let player = self.replay.players.get(id.0 as usize)?;
            Some(SceneHunter {
                id,
                pose,
                colour: player.colour,
                outfit: player.outfit(),
            })
        };
        shown.players.retain(|(_, pose)| is_near(pose.position));
        shown.koroks.retain(|(_, pose)| is_near(pose.position));
        shown.cues.retain(|cue| is_near(cue.place));
        shown
            .party
            .puzzles
            .retain(|_, puzzle| puzzle.points.iter().all(|point| is_near(*point)));
        shown.party.gusts.retain(|seen| is_near(seen.gust.origin));
        let is_party = self.replay.header.rules.parse() != Ok(RuleSet::Classic);
        let mut contents = SceneContents {
            hour: self.photo_hour.unwrap_or(shown.hour),
            season: self.replay.season(),
            weather: shown.weather,
            game_time_seconds: self.seconds,
            hunters: shown.players.iter().filter_map(hunter).collect(),
            koroks: shown.koroks,
            cues: shown.cues,
            ..SceneContents::default()
        };
        if is_party {
            contents.party = shown.party;
            contents.boosters = self
                .scene
                .world()
                .loaded_boosters_around(camera.position.xz());
        }
        contents.hide_and_seek = Some(HideContents::take_from(
            &mut contents,
            |id| shown.hiders.contains(&id),
            &shown.hide,
            None,
        ));
        contents
    }

    fn describe(&self, shown: &ReplayFrame, camera: Camera) -> ReplayView {
        ReplayView {
            replay: self.replay.clone(),
            entry: self.entry,
            seconds: self.seconds,
            length_seconds: self.length_seconds(),
            is_paused: self.is_paused,
            speed: SPEEDS[self.speed_index],
            hour: self.photo_hour.unwrap_or(shown.hour),
            is_photo_mode: self.photo_hour.is_some(),
            followed: self.camera.followed(),
            positions: shown
                .players
                .iter()
                .map(|(id, pose)| (id.0 as u16, pose.position))
                .collect(),
            scores: shown.scores.clone(),
            camera,
        }
    }
}
