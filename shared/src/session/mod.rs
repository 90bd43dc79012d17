//! The client's netcode: events and snapshots go in, and input packets and a [`View`] come out.
//!
//! The server is authoritative, but its snapshots arrive late, unevenly and not always. Each file
//! here hides one part of that from the player:
//!
//! | Problem | Remedy | File |
//! | --- | --- | --- |
//! | A key would take a round trip to act | Client-side prediction | `prediction.rs` |
//! | The server may disagree | Server reconciliation | `prediction.rs` |
//! | A correction would show as a jump | Error smoothing | `error_smoothing.rs` |
//! | Frames do not line up with ticks | A fixed timestep | `step_timer.rs` |
//! | Frames outnumber snapshots | Snapshot interpolation | `interpolation.rs` |
//! | A player's snapshots may run out | Dead reckoning | `dead_reckoning.rs` |
//! | Snapshots come unevenly, or are lost | An adaptive jitter buffer | `jitter_buffer.rs` |
//! | The server's clock is not ours | Clock synchronisation | `clock_sync.rs` |
//! | The time on screen must not jump | Clock slewing | `render_clock.rs` |
//!
//! There is no socket and no clock here. Three kinds of time are passed about, all in seconds:
//!
//! - *Local time*, always called `now`, is the caller's clock, from any fixed start.
//! - *Game time* is the server's clock, which is counted in ticks.
//! - *Render time* is the game time at which other players are drawn, a little in the past.

mod clock_sync;
mod dead_reckoning;
mod error_smoothing;
mod hide;
mod interpolation;
mod jitter_buffer;
mod party;
mod pose;
mod prediction;
mod remote_entities;
mod render_clock;
mod slew;
mod step_timer;
mod view;

#[doc(hidden)]
pub use hide::HideView;
#[doc(hidden)]
pub use party::{PartyView, SeenGust};
pub use pose::Pose;
use prediction::Prediction;
use remote_entities::RemoteEntities;
use render_clock::RenderClock;
use step_timer::StepTimer;
pub use view::View;

use std::collections::BTreeMap;

use crate::{
    climate::Season,
    movement::{Body, Input, ViewAngles},
    protocol::{
        Contest, Event, InputPacket, NetRouteReport, Outfit, PlayerId, Scoreboard, Snapshot,
        Welcome,
        matches::{MatchState, Team},
    },
    rules::Rules,
    time::{SubTick, TICK_SECONDS, Tick},
    world::World,
};

/// One client's copy of the game: its own player predicted, and everything else interpolated.
pub struct Session {
    player_id: PlayerId,
    rules: Rules,
    chosen_season: Option<Season>,
    world: World,
    scoreboard: Scoreboard,
    net_routes: BTreeMap<PlayerId, NetRouteReport>,
    outfits: BTreeMap<PlayerId, Outfit>,
    clock: RenderClock,
    step_timer: StepTimer,
    prediction: Prediction,
    /// The view angles of the latest input.
    view_angles: ViewAngles,
    remote: RemoteEntities,
    party: PartyView,
    match_state: MatchState,
    hide: HideView,
    /// The render time of the latest step.
    stepped_to: f64,
}

impl Session {
    /// Starts from the server's welcome. `world` must be that of the welcome's seed.
    pub fn new(welcome: Welcome, world: World, now: f64) -> Self {
        Self {
            player_id: welcome.you,
            rules: Rules::CLASSIC,
            chosen_season: None,
            world,
            scoreboard: welcome.board,
            net_routes: BTreeMap::new(),
            outfits: BTreeMap::new(),
            clock: RenderClock::new(welcome.tick, now),
            step_timer: StepTimer::new(now),
            prediction: Prediction::new(welcome.epoch, welcome.body),
            view_angles: ViewAngles::default(),
            remote: RemoteEntities::default(),
            party: PartyView::default(),
            match_state: MatchState::default(),
            hide: HideView::default(),
            stepped_to: welcome.tick.seconds(),
        }
    }

    /// Starts again from the welcome to a new connection, keeping only the count of corrections.
    pub fn resume(&mut self, welcome: Welcome, world: World, now: f64) {
        let correction_count = self.correction_count();
        *self = Self::new(welcome, world, now);
        self.prediction.correction_count = correction_count;
    }

    /// The id of the local player.
    pub fn player_id(&self) -> PlayerId {
        self.player_id
    }

    /// The rules that the server plays by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The season that the server has chosen, or else that of the world's seed.
    pub fn season(&self) -> Season {
        self.chosen_season
            .unwrap_or_else(|| Season::of_seed(self.world.seed()))
    }

    /// The outfits that players have chosen. Anyone else wears [`Outfit::for_colour`].
    pub fn outfits(&self) -> &BTreeMap<PlayerId, Outfit> {
        &self.outfits
    }

    /// The world of the server's seed.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The state of the race, as of the latest event.
    pub fn scoreboard(&self) -> &Scoreboard {
        &self.scoreboard
    }

    /// What party rules add to the view. It stays empty under classic rules.
    #[doc(hidden)]
    pub fn party(&self) -> &PartyView {
        &self.party
    }

    /// The settings, the teams and the cup.
    #[doc(hidden)]
    pub fn match_state(&self) -> &MatchState {
        &self.match_state
    }

    /// How the round stands.
    #[doc(hidden)]
    pub fn contest(&self) -> Contest<'_> {
        Contest {
            scoreboard: &self.scoreboard,
            sides: &self.match_state.sides,
        }
    }

    /// What hide-and-seek adds to the view. It stays empty in other modes.
    #[doc(hidden)]
    pub fn hide(&self) -> &HideView {
        &self.hide
    }

    /// The local player's predicted body.
    pub fn body(&self) -> Body {
        self.prediction.body()
    }

    /// The route and the round trip of each player whom the server has reported on.
    pub fn net_routes(&self) -> &BTreeMap<PlayerId, NetRouteReport> {
        &self.net_routes
    }

    /// The number of predictions that the server has corrected, not counting shoves.
    pub fn correction_count(&self) -> u64 {
        self.prediction.correction_count
    }

    /// How long the jitter buffer holds a snapshot between its arrival and its being drawn.
    pub fn interpolation_delay_seconds(&self) -> f64 {
        self.clock.interpolation_delay_seconds()
    }

    /// The tick of the newest snapshot.
    pub fn newest_snapshot_tick(&self) -> Tick {
        self.clock.newest_tick()
    }

    /// Applies the next event from the reliable stream.
    pub fn receive_event(&mut self, event: &Event) {
        let newest_snapshot_time = self.newest_snapshot_tick().seconds();
        match event {
            Event::Rules(rules) => self.rules = *rules,
            Event::SeasonChosen(season) => self.chosen_season = Some(*season),
            Event::NetRoutes(reports) => {
                let players = &self.scoreboard.players;
                let known = reports.iter().filter(|(id, _)| players.contains_key(id));
                self.net_routes.extend(known.copied());
            }
            Event::Dressed(outfits) => {
                let players = &self.scoreboard.players;
                let known = outfits.iter().filter(|(id, _)| players.contains_key(id));
                self.outfits.extend(known.copied());
            }
            Event::Left(id) => {
                self.net_routes.remove(id);
                self.outfits.remove(id);
            }
            Event::Away(id, true) => {
                self.net_routes.remove(id);
            }
            _ => {}
        }
        self.scoreboard.apply(event);
        self.match_state.apply(event);
        self.hide.apply_event(event, self.stepped_to);
        self.party.apply_event(event, self.stepped_to);
        self.remote.apply_event(event, newest_snapshot_time);
    }

    /// Changes over to the world that an [`Event::Travelled`] names.
    pub fn set_world(&mut self, world: World) {
        self.world = world;
    }

    /// Applies a snapshot. One that is no newer than another already received is ignored.
    pub fn receive_snapshot(&mut self, snapshot: &Snapshot, now: f64) {
        let newest_tick = self.newest_snapshot_tick();
        let tick = Tick(snapshot.tick.expand_near(newest_tick.0));
        if tick <= newest_tick {
            return;
        }
        let drift_seconds = self.clock.observe_snapshot(tick, now);
        self.step_timer.follow_server_clock(drift_seconds);
        self.step_timer.slow_for_backlog(snapshot.backlog);
        self.prediction
            .reconcile(snapshot, &self.rules, &self.world);

        let render_time = self.clock.render_time(now);
        if self.contest().is_seeker(self.player_id) {
            let hiders: Vec<_> = self.contest().members(Team::HIDERS).collect();
            self.remote.forget_if_no_longer_sent(&hiders, render_time);
        }
        self.remote
            .apply_snapshot(snapshot, tick.seconds(), render_time, &self.scoreboard);
    }

    /// Predicts every step that is due by `now`, calling `next_input` for the input of each.
    ///
    /// `next_input` is given the session and the local time of the step.
    pub fn advance(&mut self, now: f64, mut next_input: impl FnMut(&Self, f64) -> Input) {
        self.step_timer.limit_catch_up(now);
        while let Some(step_time) = self.step_timer.next_step(now) {
            let input = next_input(self, step_time);
            // Lag compensation needs the time at which koroks are drawn when this step is on
            // screen. The picture runs one step behind, so that is a tick from now.
            let seen_at = SubTick::from_seconds(self.korok_render_time(step_time + TICK_SECONDS));
            self.view_angles = input.look;
            self.stepped_to = self.clock.render_time(step_time);
            let gust = self
                .prediction
                .step(input, seen_at, &self.rules, &self.world);
            // A hider's gust button does their trick instead.
            if let Some(gust) = gust.filter(|_| !self.contest().is_hider(self.player_id)) {
                self.party.add_gust(self.player_id, gust, self.stepped_to);
            }
        }
    }

    /// The input packet to send next.
    pub fn input_packet(&self) -> InputPacket {
        self.prediction.input_packet()
    }

    /// Where everything is to be drawn at `now`.
    pub fn view(&self, now: f64) -> View {
        View {
            players: self.remote.player_poses(self.clock.render_time(now)),
            ..self.view_without_players(now)
        }
    }

    /// Like [`Self::view`], but skips the cost of interpolating what may be hundreds of opponents.
    pub fn view_without_players(&self, now: f64) -> View {
        let body = self.prediction.body();
        let step_fraction = self.step_timer.fraction(now);
        let me = Pose {
            position: self.prediction.render_position(step_fraction),
            velocity: body.velocity,
            yaw: self.view_angles.yaw(),
            pitch: self.view_angles.pitch(),
            stance: body.stance,
        };
        View {
            seconds: self.clock.render_time(now),
            me,
            players: Vec::new(),
            koroks: self.remote.korok_poses(self.korok_render_time(now)),
            cues: self.remote.cues.clone(),
            warmth: self.remote.sensor_level,
            hint: self.remote.hint,
            effort: body.interaction_progress(),
        }
    }

    /// The game time at which koroks are drawn. They are never extrapolated, so they wait at the
    /// newest snapshot when the next one is late.
    fn korok_render_time(&self, now: f64) -> f64 {
        let newest_snapshot_time = self.newest_snapshot_tick().seconds();
        self.clock.render_time(now).min(newest_snapshot_time)
    }
}
