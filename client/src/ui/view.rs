//! The interface's input: plain data that the app fills in for each frame.

use std::{collections::BTreeMap, time::Duration};

use glam::DVec3;
use korok_shared::{
    climate::Season,
    daily::Day,
    protocol::{
        Contest, Invite, NetRouteReport, Player, PlayerId, PlayerRole, RaceOutcome, RacePhase,
        Scoreboard,
        matches::{Cup, MatchState, RoundResult},
        party::PartyState,
    },
    rules::{ModeKind, Rules},
    session::{HideView, Pose, View},
    time::Tick,
    world::World,
};

use super::journal_view::{JournalView, ReplayView};
use crate::{
    frame::Camera,
    hosting::HostingView,
    input::{Action, ActionLabels, InputDevice},
    scene::FinaleStage,
    settings::Settings,
};

/// Everything that the interface may show in one frame.
pub(crate) struct UiView<'a> {
    /// The app's clock, which runs on while a game is paused.
    pub now_seconds: f64,
    pub settings: &'a Settings,
    /// The preset in use, which is `None` until one has been chosen to suit the adapter.
    pub quality: Option<QualityPreset>,
    pub action_labels: &'a ActionLabels,
    /// The games found on the local network, while the join page is showing.
    pub lan_games: &'a [LanGameView],
    pub journal: JournalView<'a>,
    /// The replay that is being watched, if any.
    pub replay: Option<&'a ReplayView>,
    /// The game that the player is in, if any.
    pub hud: Option<&'a HudView>,
    /// How much of the world has loaded, from 0 to 1, until all of it has.
    pub loading_progress: Option<f32>,
    pub is_mouse_captured: bool,
    /// Whether the game is a page in a browser, which can neither host, find games nor quit.
    pub is_in_browser: bool,
}

/// A graphics preset that the settings page offers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum QualityPreset {
    Low,
    Medium,
    High,
    Ultra,
}

/// A game on the local network.
pub(crate) struct LanGameView {
    pub invite: Invite,
    /// The name as the server sent it, which may hold unprintable characters.
    pub name: String,
    pub player_count: usize,
    pub mode: Option<ModeKind>,
    pub ping: Duration,
}

/// A game that the player has joined before.
pub(crate) struct RecentGameView {
    /// The invite or address, as it was saved.
    pub invite: String,
    pub name: Option<String>,
}

/// Everything that the interface shows of a game in one frame.
pub(crate) struct HudView {
    pub local_player: PlayerId,
    pub kind: GameKind,
    /// The day, if the game is a daily hunt.
    pub daily: Option<Day>,
    /// The name and the feet of that hunt's ghost, while it is running.
    pub ghost: Option<(String, DVec3)>,
    pub rules: Rules,
    pub season: Season,
    pub scoreboard: Scoreboard,
    pub net_routes: BTreeMap<PlayerId, NetRouteReport>,
    /// The players, koroks and cues at the game time that is being drawn.
    pub session: View,
    pub party: PartyState,
    pub match_state: MatchState,
    pub hide: HideView,
    /// How much of their puzzle the local player has done, if they are at one.
    pub puzzle_progress: Option<f64>,
    /// How far the local player's next gust is from ready, from 0 to 1.
    pub gust_readiness: f64,
    /// What the finale of a round is showing, while it is.
    pub finale: Option<FinaleStage>,
    pub camera: Camera,
    pub world: World,
    /// The app's clock, which runs on while a game is paused.
    pub now_seconds: f64,
    pub action_labels: ActionLabels,
    /// The invite and the router's state, if this player is hosting friends.
    pub hosting: Option<HostingView>,
    pub captions: Vec<CaptionView>,
    /// The time between two beats of the sensor, which is heard as well as seen.
    pub sensor_pulse_seconds: f64,
    /// Whether the server has been silent for long enough to say so.
    pub is_reconnecting: bool,
    /// The network and frame stats, if the player has turned them on.
    pub stats: Option<StatsView>,
    /// What the player is advised to do next.
    pub advice: Option<Prompt>,
    /// The player whom a spectator is following.
    pub followed_player: Option<PlayerId>,
    /// Whether the mouse is set to turn the camera, rather than to point at the interface.
    pub is_mouse_look: bool,
    pub is_motion_reduced: bool,
}

/// In a crowd, only this many opponents have a name tag and a mark on the compass.
const MAX_MARKED_OPPONENTS: usize = 12;

impl HudView {
    /// The opponents who are nearest to the camera, nearest first.
    pub(super) fn nearest_opponents(&self) -> Vec<&(PlayerId, Pose)> {
        let mut opponents: Vec<_> = self.session.players.iter().collect();
        opponents.sort_by_key(|(_, pose)| pose.position.distance(self.camera.position).to_bits());
        opponents.truncate(MAX_MARKED_OPPONENTS);
        opponents
    }

    pub(super) fn is_using_touch(&self) -> bool {
        self.action_labels.device == InputDevice::Touch
    }

    /// The local player's entry on the scoreboard.
    pub(super) fn me(&self) -> Option<&Player> {
        self.scoreboard.players.get(&self.local_player)
    }

    pub(super) fn is_host(&self) -> bool {
        self.me().is_some_and(|me| me.role == PlayerRole::Host)
    }

    /// Whether the local player is taking part in a race.
    pub(super) fn is_racing(&self) -> bool {
        self.scoreboard.is_racing(self.local_player)
    }

    pub(super) fn contest(&self) -> Contest<'_> {
        Contest {
            scoreboard: &self.scoreboard,
            sides: &self.match_state.sides,
        }
    }

    /// Whether the local player can choose the next round's settings, or has a vote on them.
    pub(super) fn has_say_in_settings(&self) -> bool {
        self.daily.is_none()
            && !self.scoreboard.phase.is_race()
            && (self.is_host() || self.is_decided_by_vote())
    }

    pub(super) fn is_decided_by_vote(&self) -> bool {
        self.scoreboard
            .players
            .values()
            .all(|player| player.role != PlayerRole::Host || player.away)
    }

    pub(super) fn cup(&self) -> Option<&Cup> {
        self.match_state.cup.as_ref()
    }

    /// Who won the round that has just ended, if one has.
    pub(super) fn result(&self) -> Option<&RoundResult> {
        self.match_state.result.as_ref()
    }

    /// The time until the round's limit.
    pub(super) fn seconds_left(&self) -> f64 {
        let limit = Tick(self.rules.time_limit_ticks).seconds();
        (limit - self.scoreboard.hunt_seconds(self.session.seconds)).max(0.0)
    }

    /// The result of the race that has just ended, if one has.
    pub(super) fn outcome(&self) -> Option<&RaceOutcome> {
        match &self.scoreboard.phase {
            RacePhase::Results(outcome) => Some(outcome),
            _ => None,
        }
    }
}

/// Whom a game is played with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GameKind {
    /// A race against bots alone.
    Solo,
    /// A world to roam alone, with no race.
    Explore,
    /// A hosted or joined game.
    Multiplayer,
}

/// A few words on what to do, and the control that does it, if there is one.
#[derive(Clone)]
pub(crate) struct Prompt {
    pub action: Option<Action>,
    pub text: String,
}

impl Prompt {
    pub(super) fn plain(text: impl Into<String>) -> Self {
        Self {
            action: None,
            text: text.into(),
        }
    }

    pub(super) fn with_action(action: Action, text: impl Into<String>) -> Self {
        Self {
            action: Some(action),
            text: text.into(),
        }
    }
}

/// A sound that is a clue, in words.
pub(crate) struct CaptionView {
    pub text: &'static str,
    /// Where the sound came from, if it has a direction.
    pub position: Option<DVec3>,
    /// How far the sound carries.
    pub range_metres: f64,
}

/// The measurements in the stats panel.
pub(crate) struct StatsView {
    pub round_trip: Duration,
    pub download: TrafficView,
    pub upload: TrafficView,
    /// How far in the past other players are drawn.
    pub interpolation_delay_seconds: f64,
    /// How often the server has corrected the client's prediction.
    pub correction_count: u64,
    pub frame: Option<FrameStatsView>,
}

/// The network traffic in one direction.
pub(crate) struct TrafficView {
    pub bytes_per_second: f64,
    /// The share of packets lost, from 0 to 1.
    pub loss: f64,
}

/// The cost of recent frames, and the quality that they were drawn at.
pub(crate) struct FrameStatsView {
    /// The time from one frame to the next.
    pub frame_ms: f64,
    pub render_scale_percent: u8,
    /// The share of the preset's grass that is drawn, from 0 to 1.
    pub grass_share: f32,
    pub gpu: Option<GpuStatsView>,
}

/// What the GPU did in one frame.
pub(crate) struct GpuStatsView {
    pub grass_blades: u64,
    pub triangles: u64,
    /// The name and duration of each render pass. It is empty if the adapter has no timestamps.
    pub pass_ms: Vec<(&'static str, f64)>,
}
