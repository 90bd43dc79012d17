//! One player's game between frames: controls go to the link, and what it knows becomes a frame.

use glam::{DVec2, Vec3Swizzles};
use korok_server::Server;
use korok_shared::{
    protocol::{Command, Event, PlayerId, RacePhase, Scoreboard},
    session::Pose,
};

use super::{GameRequest, viewpoint::Viewpoint};
use crate::{
    input::{Action, ActionLabels, Controls},
    net::ClientHandle,
    scene::{Frame, FrameTime, Scene, SceneContents},
    settings::Settings,
    ui::{Coach, Desk, Hosting, Hud, Mode, News},
};

/// How far one notch of the wheel flies the inspector, in metres.
const DOLLY_METRES: f64 = 6.0;
/// Listing the machine's addresses is too slow for every frame.
const INVITE_SECONDS: f64 = 1.0;

pub(super) struct Play {
    pub remote: ClientHandle,
    /// After the link, so that the host has left before it stops.
    server: Option<Server>,
    pub plan: GameRequest,
    pub controls: Controls,
    pub desk: Desk,
    /// Whether the mouse turns the view, or points at the interface.
    pub is_looking: bool,
    mode: Mode,
    viewpoint: Viewpoint,
    scene: Scene,
    coach: Coach,
    /// What friends need to know, and when that was last looked up.
    hosting: Option<(Hosting, f64)>,
    /// A game that is played alone begins by itself, once there is something to see.
    has_begun: bool,
    shows_figures: bool,
    /// Whether a page is open over it.
    is_covered: bool,
    reconnections: u32,
}

impl Play {
    pub(super) fn new(
        remote: ClientHandle,
        server: Option<Server>,
        plan: GameRequest,
        mode: Mode,
    ) -> Self {
        let (world, board) = {
            let session = remote.session.lock();
            (session.world().clone(), session.scoreboard().clone())
        };
        Self {
            remote,
            server,
            plan,
            controls: Controls::default(),
            desk: Desk::new(&board),
            is_looking: mode == Mode::Solo || board.phase.is_race(),
            mode,
            viewpoint: Viewpoint::default(),
            scene: Scene::new(world),
            coach: Coach::default(),
            hosting: None,
            has_begun: mode == Mode::Friends,
            shows_figures: false,
            is_covered: false,
            reconnections: 0,
        }
    }

    pub(super) fn act(&mut self, action: Action, is_down: bool) {
        let (is_flying, (me, board)) = (self.viewpoint.is_flying(), self.board());
        match action {
            Action::Ready if is_down && self.mode != Mode::Explore => {
                self.remote.send_command(Command::Ready)
            }
            Action::Fly if is_down => self.remote.send_command(Command::Fly(!is_flying)),
            Action::Shout if is_down => self.remote.send_command(Command::Shout),
            Action::ToggleStats if is_down => self.shows_figures ^= true,
            Action::Chat if is_down && self.mode == Mode::Friends => {
                self.desk.draft = Some(String::new());
                self.controls.release_all();
            }
            Action::Mark if is_down => {
                let world = self.remote.session.lock().world().clone();
                self.viewpoint
                    .aim(&world)
                    .inspect(|&at| self.remote.send_command(Command::Mark(at)));
            }
            Action::Follow if is_down && is_flying => {
                self.viewpoint.follow_the_next(me, &board);
                self.remote
                    .send_command(Command::Follow(self.viewpoint.following));
            }
            _ => self.controls.set_held(action, is_down),
        }
        // Whoever sets off wants to see where they are going.
        let is_moving = matches!(
            action,
            Action::Forward | Action::Back | Action::Left | Action::Right
        );
        self.is_looking |= is_down && is_moving && !self.desk.shows_results;
        self.remote.set_input(self.controls.input());
    }

    pub(super) fn release_keys(&mut self) {
        self.controls.release_all();
        self.remote.set_input(self.controls.input());
    }

    pub(super) fn mouse(&mut self, counts: DVec2) {
        // The picture moves as fast under the spyglass as without it.
        self.controls
            .turn_by_mouse(counts / self.viewpoint.slide.zoom());
        self.remote.set_input(self.controls.input());
    }

    pub(super) fn wheel(&mut self, notches: f64) {
        if self.viewpoint.is_flying() && self.viewpoint.following.is_none() {
            self.remote.dolly(notches * DOLLY_METRES);
        } else {
            self.viewpoint.slide.scroll(notches);
        }
    }

    /// Closes the chat, the results or, between races, the grip on the mouse; if there is one.
    pub(super) fn back(&mut self) -> bool {
        self.desk.draft.take().is_some()
            || std::mem::take(&mut self.desk.shows_results)
            || (!self.board().1.phase.is_race() && std::mem::take(&mut self.is_looking))
    }

    pub(super) fn rehost(&mut self, change: impl FnOnce(&mut Server)) {
        self.server.as_mut().map(change);
        self.hosting = None;
    }

    /// A game that is played alone waits for its player.
    pub(super) fn keep_pace(&mut self, is_covered: bool, is_loading: bool) {
        if let Some(server) = self.server.as_ref().filter(|_| self.mode == Mode::Solo) {
            server.pause(is_covered);
            self.remote.session.pause(is_covered);
        }
        self.is_covered = is_covered;
        // A new connection follows no one.
        let reconnections = self.remote.session.net_stats().reconnections;
        if std::mem::replace(&mut self.reconnections, reconnections) != reconnections {
            self.remote
                .send_command(Command::Follow(self.viewpoint.following));
        }
        if !self.has_begun && !is_loading {
            self.has_begun = true;
            self.remote.send_command(if self.mode == Mode::Solo {
                Command::Ready
            } else {
                Command::Fly(true)
            });
        }
    }

    pub(super) fn frame(
        &mut self,
        settings: &Settings,
        keys: ActionLabels,
        time: FrameTime,
        news: &mut News,
    ) -> (Frame, Hud) {
        // Taken first, so that the board below has every one of them in it.
        let events = self.remote.take_events();
        let ((me, board), live) = (self.board(), self.remote.session.clone());
        let (view, world, figures) = {
            let session = live.lock();
            (
                session.view(live.now()),
                session.world().clone(),
                (
                    session.interpolation_delay_seconds(),
                    session.correction_count(),
                ),
            )
        };
        if self.scene.world().seed() != world.seed() {
            self.scene = Scene::new(world.clone());
        }
        for event in events {
            self.scene.handle_event(&event, time.now_seconds);
            self.desk.hear(&event, &board, time.now_seconds);
            news.hear(&event, &board, me, time.now_seconds);
            if let Event::Phase(phase) = event {
                self.is_looking = phase.is_race() || (self.is_looking && phase == RacePhase::Lobby);
            }
        }
        let camera = self.viewpoint.camera(
            &mut self.controls,
            (&board, &view, &world),
            settings,
            time.delta_seconds,
        );
        self.remote.set_input(self.controls.input());
        self.remote.set_camera_position(camera.position.xz());

        let (yaw, pitch) = (self.controls.yaw, self.controls.pitch);
        let mut cast = SceneContents::from_view(
            &board,
            (
                me,
                Pose {
                    yaw,
                    pitch,
                    ..view.me
                },
            ),
            &view,
        );
        if self.mode == Mode::Explore {
            cast.hour = self.desk.hour;
        }
        let hud = Hud {
            advice: self
                .coach
                .advise(me, &board, &view, &world, time.delta_seconds),
            hosting: self.hosting(time.now_seconds),
            following: self.viewpoint.following,
            health: live.net_stats(),
            figures: self.shows_figures.then_some(figures),
            frame_figures: None,
            captions: Vec::new(),
            is_looking: self.is_looking,
            is_calm: settings.reduced_motion,
            mode: self.mode,
            now: time.now_seconds,
            keys,
            me,
            board,
            view,
            world,
            camera,
        };
        (self.scene.build_frame(&cast, camera, time), hud)
    }

    fn hosting(&mut self, now: f64) -> Option<Hosting> {
        let server = self
            .server
            .as_ref()
            .filter(|_| self.mode == Mode::Friends)?;
        let may_be_seen = self.is_covered || !self.is_looking;
        self.hosting
            .take_if(|(_, looked_up)| may_be_seen && now - *looked_up > INVITE_SECONDS);
        let look_up = || {
            let (invite, port) = (server.invite(), server.address().port());
            let bound = server.address().ip();
            let is_local_only =
                (bound.is_unspecified() || bound.is_loopback()) && invite == server.local_invite();
            (
                Hosting {
                    invite,
                    port,
                    is_local_only,
                    forwarding: server.forwarding(),
                },
                now,
            )
        };
        Some(self.hosting.get_or_insert_with(look_up).0.clone())
    }

    fn board(&self) -> (PlayerId, Scoreboard) {
        let session = self.remote.session.lock();
        (session.player_id(), session.scoreboard().clone())
    }
}
