//! The game that the player is in. Once a frame, the session's state becomes a [`Frame`] for the
//! renderer and a [`HudView`] for the interface.

mod appearance;
mod hud_view;
mod input;
mod keepsakes;
mod staging;

use std::sync::mpsc::Receiver;

use glam::Vec3Swizzles;
use korok_shared::{
    climate::Season,
    protocol::{Command, Contest, Event, PlayerId, RacePhase, Scoreboard, matches::MatchState},
    replay::Replay,
    rules::Rules,
    session::{HideView, PartyView, View},
    world::World,
};

use super::{
    camera::GameCamera,
    connect::{GameHost, GameRequest},
    hosting::HostingCache,
    stats::FrameStats,
};
use crate::{
    audio::Caption,
    frame::{Camera, Frame, FrameTime},
    input::{Controls, KeyLabels},
    net::ClientHandle,
    platform::HostedGame,
    scene::{Finale, Scene},
    settings::Settings,
    ui::{GameKind, HudState, HudView, Notifications, PromptAdvisor},
};
use appearance::AppearanceSender;
pub(super) use keepsakes::JournalContext;
use keepsakes::Keepsakes;

/// A hider's camera is at least this far back, or it would be inside their disguise.
const HIDER_NOTCHES: f64 = -5.0;

pub(super) struct ActiveGame {
    pub client: ClientHandle,
    /// This is declared after the client, and so dropped after it, so that the player has left
    /// before a server in this process stops.
    host: GameHost,
    /// What was asked for, which is kept for trying again after a disconnection.
    pub request: GameRequest,
    pub controls: Controls,
    pub hud_state: HudState,
    pub keepsakes: Keepsakes,
    /// Whether the mouse is set to turn the camera, rather than to point at the interface.
    pub is_mouse_look: bool,
    /// Whether the player has raced to the end of a party race in this game.
    pub has_finished_party_race: bool,
    kind: GameKind,
    camera: GameCamera,
    scene: Scene,
    finale: Option<Finale>,
    prompt_advisor: PromptAdvisor,
    hosting: HostingCache,
    appearance: AppearanceSender,
    /// The command that sets a game played alone going, once there is something to see.
    opening_command: Option<Command>,
    shows_stats: bool,
    /// How many times the client had reconnected as of the last frame.
    reconnection_count: u32,
}

/// What the game needs from the rest of the app for one frame.
pub(super) struct UpdateContext<'a> {
    pub time: FrameTime,
    pub settings: &'a Settings,
    pub journal: JournalContext<'a>,
    pub key_labels: &'a KeyLabels,
    pub captions: &'a [Caption],
    pub frame_stats: Option<FrameStats>,
    pub aspect_ratio: f32,
    pub is_page_open: bool,
    pub is_loading: bool,
}

/// A copy of what the session knows, so that its lock is held only briefly.
struct SessionState {
    local_player: PlayerId,
    rules: Rules,
    season: Season,
    scoreboard: Scoreboard,
    view: View,
    party: PartyView,
    gust_readiness: f64,
    match_state: MatchState,
    hide: HideView,
    world: World,
}

impl SessionState {
    fn contest(&self) -> Contest<'_> {
        Contest {
            scoreboard: &self.scoreboard,
            sides: &self.match_state.sides,
        }
    }
}

impl ActiveGame {
    pub(super) fn new(
        client: ClientHandle,
        host: GameHost,
        request: GameRequest,
        replays: Receiver<Replay>,
    ) -> Self {
        let (kind, opening_command) = match request {
            GameRequest::Solo | GameRequest::Daily(..) => (GameKind::Solo, Some(Command::Ready)),
            GameRequest::Explore => (GameKind::Explore, Some(Command::Fly(true))),
            GameRequest::Host(_) | GameRequest::Join(..) => (GameKind::Multiplayer, None),
        };
        let world = client.session.lock().world().clone();
        let scoreboard = client.session.lock().scoreboard().clone();
        Self {
            client,
            host,
            keepsakes: Keepsakes::new(&request, replays),
            request,
            controls: Controls::default(),
            hud_state: HudState::new(&scoreboard),
            is_mouse_look: kind == GameKind::Solo || scoreboard.phase.is_race(),
            kind,
            camera: GameCamera::default(),
            scene: Scene::new(world),
            finale: None,
            has_finished_party_race: false,
            prompt_advisor: PromptAdvisor::default(),
            hosting: HostingCache::default(),
            appearance: AppearanceSender::default(),
            opening_command,
            shows_stats: false,
            reconnection_count: 0,
        }
    }

    /// Advances by one frame, and returns what the renderer and the interface are to draw.
    pub(super) fn update(
        &mut self,
        context: &UpdateContext<'_>,
        notifications: &mut Notifications,
    ) -> (Frame, HudView) {
        self.pause_if_solo(context.is_page_open);
        self.resend_after_reconnecting();
        if !context.is_loading
            && let Some(command) = self.opening_command.take()
        {
            self.client.send_command(command);
        }

        // The events are taken first, so that the scoreboard includes every one of them.
        let events = self.client.take_events();
        let mut state = self.read_session();
        if self.scene.world().seed() != state.world.seed() {
            self.scene = Scene::new(state.world.clone());
        }
        for event in events {
            self.handle_event(&event, &state, context.time.now_seconds, notifications);
            for message in self.keepsakes.handle_event(&event, &state, context.journal) {
                notifications.post(message, context.time.now_seconds);
            }
        }

        if let Some(me) = state.scoreboard.players.get(&state.local_player)
            && let Some(command) =
                self.appearance
                    .poll(context.settings, me.colour, context.time.now_seconds)
        {
            self.client.send_command(command);
        }

        let camera = self.update_camera(&state, context);
        let frame = self.build_frame(&mut state, camera, context);
        self.client.set_camera_position(frame.camera.position.xz());
        let hud_view = self.build_hud_view(state, frame.camera, context);
        (frame, hud_view)
    }

    pub(super) fn is_round_on(&self) -> bool {
        self.client.session.lock().scoreboard().phase.is_race()
    }

    /// Changes the server, if it runs in this process, in a way that may change its invite.
    pub(super) fn change_server(&mut self, change: impl FnOnce(&mut HostedGame)) {
        if let GameHost::OwnServer(server) = &mut self.host {
            change(server);
        }
        self.hosting.invalidate();
    }

    /// Stops or restarts game time in a solo race, which waits for its player.
    fn pause_if_solo(&self, is_paused: bool) {
        if self.kind == GameKind::Solo
            && let GameHost::LocalRoom(room) = &self.host
        {
            room.set_paused(is_paused);
            self.client.session.set_paused(is_paused);
        }
    }

    /// Tells the server again whom the camera follows and what is worn, which it may have forgotten.
    fn resend_after_reconnecting(&mut self) {
        let reconnection_count = self.client.session.net_stats().reconnections;
        if reconnection_count != self.reconnection_count {
            self.reconnection_count = reconnection_count;
            self.send_followed_player();
            self.appearance = AppearanceSender::default();
        }
    }

    fn send_followed_player(&self) {
        self.client
            .send_command(Command::Follow(self.camera.followed_player));
    }

    fn read_session(&self) -> SessionState {
        let session = self.client.session.lock();
        SessionState {
            local_player: session.player_id(),
            rules: *session.rules(),
            season: session.season(),
            scoreboard: session.scoreboard().clone(),
            view: session.view(self.client.session.now()),
            party: session.party().clone(),
            match_state: session.match_state().clone(),
            hide: session.hide().clone(),
            gust_readiness: session.body().gust_readiness(),
            world: session.world().clone(),
        }
    }

    fn handle_event(
        &mut self,
        event: &Event,
        state: &SessionState,
        now_seconds: f64,
        notifications: &mut Notifications,
    ) {
        self.scene.handle_event(event, now_seconds);
        self.prompt_advisor.handle_event(event, state.local_player);
        self.hud_state
            .handle_event(event, &state.scoreboard, now_seconds);
        notifications.handle_event(event, state.contest(), state.local_player, now_seconds);
        match event {
            Event::Phase(RacePhase::Countdown(_) | RacePhase::Hunt(_)) => self.is_mouse_look = true,
            Event::Phase(RacePhase::Results(outcome)) => {
                self.is_mouse_look = false;
                self.begin_finale(outcome, state, now_seconds);
            }
            _ => {}
        }
    }

    fn update_camera(&mut self, state: &SessionState, context: &UpdateContext<'_>) -> Camera {
        let delta_seconds = context.time.delta_seconds;
        self.camera.turn(
            &mut self.controls,
            &state.scoreboard,
            &state.view,
            context.settings,
            delta_seconds,
        );
        self.camera
            .stop_following_if_impossible(&state.scoreboard, &state.view);
        if state.contest().is_hider(state.local_player) {
            self.camera.rig.keep_behind(HIDER_NOTCHES);
        }
        let camera = self.camera.update(
            &self.controls,
            &state.view,
            &state.world,
            context.settings,
            context.aspect_ratio,
            delta_seconds,
        );
        self.send_input();
        camera
    }
}
