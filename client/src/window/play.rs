//! One player's game between frames: controls go to the link, and what it knows becomes a frame.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::yaw_of,
    movement::{EYE_HEIGHT, Stance},
    protocol::{Board, Command, PlayerId},
    session::{Pose, View},
    transport::LinkError,
    world::World,
};
use winit::keyboard::KeyCode;

use crate::{
    audio::{Audio, Surroundings},
    input::Controls,
    net::Remote,
    scene::{Camera, Cast, Frame, Scene, Slide, Time},
    settings::{Settings, SettingsFile},
    ui::{Coach, Hud, News},
};

/// How far one notch of the wheel flies the inspector, in metres.
const DOLLY_METRES: f64 = 6.0;
/// How far behind a followed player the camera starts, in notches of the wheel.
const FOLLOWING_NOTCHES: f64 = -5.0;

pub(super) struct Play {
    remote: Remote,
    world: World,
    controls: Controls,
    slide: Slide,
    scene: Scene,
    news: News,
    coach: Coach,
    audio: Audio,
    surroundings: Surroundings,
    settings: Settings,
    settings_file: SettingsFile,
    shows_figures: bool,
    last_frame: f64,
    /// Whom a spectator is following.
    following: Option<PlayerId>,
    /// As of the last frame, if there has been one.
    stance: Option<Stance>,
}

impl Play {
    pub(super) fn new(remote: Remote, audio: Audio, settings_file: SettingsFile) -> Self {
        let (settings, warnings) = settings_file.load();
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        audio.set_volumes(settings.volumes);
        let world = remote.live.lock().world().clone();
        Self {
            remote,
            controls: Controls::default(),
            slide: Slide::default(),
            scene: Scene::new(world.clone()),
            world,
            news: News::default(),
            coach: Coach::default(),
            surroundings: Surroundings::new(audio.clone()),
            audio,
            settings,
            settings_file,
            shows_figures: false,
            last_frame: 0.0,
            following: None,
            stance: None,
        }
    }

    pub(super) fn world(&self) -> World {
        self.world.clone()
    }

    pub(super) fn failure(&self) -> Option<LinkError> {
        self.remote.failure()
    }

    pub(super) fn key(&mut self, key: KeyCode, is_down: bool) {
        match key {
            KeyCode::Enter | KeyCode::NumpadEnter if is_down => self.remote.command(Command::Ready),
            KeyCode::KeyF if is_down => self.remote.command(Command::Fly(!self.is_flying())),
            KeyCode::KeyQ if is_down => self.remote.command(Command::Shout),
            KeyCode::KeyC if is_down => self.toggle_captions(),
            KeyCode::F3 if is_down => self.shows_figures ^= true,
            KeyCode::Tab if is_down && self.is_flying() => self.follow_the_next(),
            _ => self.controls.key(key, is_down),
        }
        self.steer();
    }

    pub(super) fn release_keys(&mut self) {
        self.controls.release_all();
        self.steer();
    }

    pub(super) fn mouse(&mut self, counts: DVec2) {
        // The picture moves as fast under the spyglass as without it.
        self.controls.mouse(counts / self.slide.zoom());
        self.steer();
    }

    pub(super) fn wheel(&mut self, notches: f64) {
        if self.is_flying() && self.following.is_none() {
            self.remote.dolly(notches * DOLLY_METRES);
        } else {
            self.slide.wheel(notches);
        }
    }

    /// What to draw now.
    pub(super) fn frame(&mut self, has_pointer: bool) -> (Frame, Hud) {
        let now = self.remote.live.now();
        let time = Time { now, elapsed: now - std::mem::replace(&mut self.last_frame, now) };
        let (me, board, view, figures) = {
            let session = self.remote.live.lock();
            (
                session.me(),
                session.board().clone(),
                session.view(now),
                (session.delay(), session.corrections()),
            )
        };
        self.hear_events(me, &board, now);
        let camera = self.camera(&board, &view, time);
        self.remote.look_from(camera.position.xz());

        let (yaw, pitch) = (self.controls.yaw, self.controls.pitch);
        let cast = Cast::of(&board, (me, Pose { yaw, pitch, ..view.me }), &view);
        let hud = Hud {
            advice: self.coach.advise(me, &board, &view, &self.world, time.elapsed),
            news: self.news.current(now),
            captions: if self.settings.captions {
                self.audio.captions(time.elapsed)
            } else {
                Vec::new()
            },
            failure: self.failure().map(|failure| failure.to_string()),
            following: self.following,
            health: self.remote.live.health(),
            figures: self.shows_figures.then_some(figures),
            world: self.world(),
            me,
            board,
            view,
            camera,
            has_pointer,
        };
        let frame = self.scene.describe(&cast, camera, time);
        self.surroundings.listen(&frame, &self.world);
        (frame, hud)
    }

    fn hear_events(&mut self, me: PlayerId, board: &Board, now: f64) {
        for event in self.remote.take_events() {
            self.scene.hear(&event, now);
            self.news.hear(&event, board, me, now);
        }
        if let Some(trouble) = self.audio.take_trouble() {
            self.news.tell(trouble.into(), now);
        }
    }

    fn toggle_captions(&mut self) {
        self.settings.captions ^= true;
        let line = if self.settings.captions { "Captions on" } else { "Captions off" };
        self.news.tell(line.into(), self.last_frame);
        if let Err(error) = self.settings_file.save(&self.settings) {
            tracing::warn!("{error}");
        }
    }

    fn camera(&mut self, board: &Board, view: &View, time: Time) -> Camera {
        // Someone who has just been put in the clearing faces the others across it.
        let was = self.stance.replace(view.me.stance);
        if was.is_none() || (view.me.stance == Stance::Frozen && was != self.stance) {
            self.controls.yaw = yaw_of(board.clearing - view.me.position.xz());
            self.controls.pitch = 0.0;
        }
        self.controls.turn_by_keys(time.elapsed / self.slide.zoom());
        let is_flying = self.is_flying();
        self.following.take_if(|id| !is_flying || !board.players.contains_key(id));
        self.steer();

        let look = (self.controls.yaw, self.controls.pitch);
        let followed = view.players.iter().find(|(id, _)| Some(*id) == self.following);
        match followed {
            Some((_, pose)) => self.slide.camera(pose.position, look, time.elapsed, &self.world),
            None if is_flying => {
                self.slide.set(if self.following.is_some() { FOLLOWING_NOTCHES } else { 0.0 });
                Camera::new(view.me.position + DVec3::Y * EYE_HEIGHT, look.0, look.1)
            }
            None => self.slide.camera(view.me.position, look, time.elapsed, &self.world),
        }
    }

    /// Goes through the other players in turn, and after the last back to flying freely.
    fn follow_the_next(&mut self) {
        self.following = {
            let session = self.remote.live.lock();
            let mut others =
                session.board().players.keys().copied().filter(|&id| id != session.me());
            others.find(|&id| Some(id) > self.following)
        };
        self.slide.set(FOLLOWING_NOTCHES);
        self.remote.command(Command::Follow(self.following));
    }

    fn is_flying(&self) -> bool {
        self.stance == Some(Stance::Flying)
    }

    fn steer(&self) {
        self.remote.steer(self.controls.input());
    }
}
