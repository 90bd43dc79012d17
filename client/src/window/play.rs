//! One player's game between frames: controls go to the link, and what it knows becomes a frame.

use glam::{DVec2, DVec3, Vec3Swizzles};
use korok_shared::{
    math::yaw_of,
    movement::{EYE_HEIGHT, Stance},
    protocol::{Command, Event},
    session::Pose,
    transport::LinkError,
    world::World,
};
use winit::keyboard::KeyCode;

use crate::{
    audio::Audio,
    input::Controls,
    net::Remote,
    scene::{Camera, Cast, Frame, Scene, Slide, Time},
    ui::{Hud, News},
};

/// How far one notch of the wheel flies the inspector, in metres.
const DOLLY_METRES: f64 = 6.0;
/// Of someone else's catch, beside one's own.
const RIVAL_VOLUME: f32 = 0.35;

pub(super) struct Play {
    remote: Remote,
    world: World,
    controls: Controls,
    slide: Slide,
    scene: Scene,
    news: News,
    audio: Audio,
    last_frame: f64,
    /// As of the last frame, if there has been one.
    stance: Option<Stance>,
}

impl Play {
    pub(super) fn new(remote: Remote) -> Self {
        let world = remote.live.lock().world().clone();
        Self {
            remote,
            controls: Controls::default(),
            slide: Slide::default(),
            scene: Scene::new(world.clone()),
            world,
            news: News::default(),
            audio: Audio::new(),
            last_frame: 0.0,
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
        if self.is_flying() {
            self.remote.dolly(notches * DOLLY_METRES);
        } else {
            self.slide.wheel(notches);
        }
    }

    /// What to draw now.
    pub(super) fn frame(&mut self, has_pointer: bool) -> (Frame, Hud) {
        let now = self.remote.live.now();
        let time = Time { now, elapsed: now - std::mem::replace(&mut self.last_frame, now) };
        let (me, board, view) = {
            let session = self.remote.live.lock();
            (session.me(), session.board().clone(), session.view(now))
        };
        for event in self.remote.take_events() {
            self.scene.hear(&event, now);
            self.news.hear(&event, &board, me, now);
            if let Event::Caught { player, korok, .. } = event {
                self.audio.catch(korok, if player == me { 1.0 } else { RIVAL_VOLUME });
            }
        }
        // Someone who has just been put in the clearing faces the others across it.
        let was = self.stance.replace(view.me.stance);
        if was.is_none() || (view.me.stance == Stance::Frozen && was != self.stance) {
            self.controls.yaw = yaw_of(board.clearing - view.me.position.xz());
            self.controls.pitch = 0.0;
        }
        self.controls.turn_by_keys(time.elapsed / self.slide.zoom());
        self.steer();

        let (yaw, pitch) = (self.controls.yaw, self.controls.pitch);
        let camera = if self.is_flying() {
            self.slide = Slide::default();
            Camera::new(view.me.position + DVec3::Y * EYE_HEIGHT, yaw, pitch)
        } else {
            self.slide.camera(view.me.position, (yaw, pitch), time.elapsed, &self.world)
        };
        let cast = Cast::of(&board, (me, Pose { yaw, pitch, ..view.me }), &view);
        let frame = self.scene.describe(&cast, camera, time);
        let (news, failure) = (self.news.current(now), self.failure().map(|it| it.to_string()));
        (frame, Hud { me, board, view, camera, news, has_pointer, failure })
    }

    fn is_flying(&self) -> bool {
        self.stance == Some(Stance::Flying)
    }

    fn steer(&self) {
        self.remote.steer(self.controls.input());
    }
}
