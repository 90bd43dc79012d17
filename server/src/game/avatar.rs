//! One player's body on the server, and the inputs that move it.
//!
//! Each input carries the game time that was on its player's screen. Lag compensation judges the
//! step at that time, so this file also limits how far into the past a client may claim to be.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec3;
use korok_shared::{
    movement::{Body, Gust, Input, Stance, ViewAngles},
    protocol::{
        InputPacket, KorokId, MovementEpoch, Outfit, PlayerId,
        limits::{MAX_GUST_REWIND_TICKS, MAX_INTERPOLATION_DELAY_TICKS, MAX_REWIND_TICKS},
        matches::Team,
        party::Puzzle,
    },
    rules::Rules,
    time::{SubTick, TICKS_PER_SECOND, Tick},
    world::World,
};

use super::{jitter_buffer::InputJitterBuffer, race_stats::RaceStats};
use crate::rate_limit::TokenBucket;

/// The most that a client's interpolation delay, its send rate and a lost packet or two may add
/// to its round trip.
pub(super) const MAX_CLIENT_DELAY_TICKS: u64 =
    MAX_INTERPOLATION_DELAY_TICKS + TICKS_PER_SECOND / 10;

pub(crate) struct Avatar {
    pub body: Body,
    pub look: ViewAngles,
    pub epoch: MovementEpoch,
    /// Whether the client has sent an input in this epoch, and so must know how the epoch began.
    pub is_epoch_acknowledged: bool,
    /// The player whose surroundings this one is sent, in place of its own.
    pub spectating: Option<PlayerId>,
    /// When the player last entered a hunt that was already under way.
    pub(super) entered_at: Tick,
    pub(super) next_shout_at: Tick,
    pub(super) chat_limit: TokenBucket,
    /// The outfit that the player has chosen, if they have.
    pub(super) outfit: Option<Outfit>,
    pub(super) appearance_limit: TokenBucket,
    /// The game time on the player's screen at their latest step. It never decreases.
    pub(super) view_time: SubTick,
    /// When the player was last shoved, if ever.
    pub shoved_at: Option<Tick>,
    /// The puzzles that the player's client knows of, as it was last told of them.
    pub(super) known_puzzles: BTreeMap<KorokId, Puzzle>,
    pub(super) stats: RaceStats,
    pub(super) picked_team: Option<Team>,
    /// When the player last began a round as a seeker.
    pub(super) last_sought_at: Tick,
    /// The position of the feet at each recent tick, newest first.
    history: VecDeque<DVec3>,
    inputs: InputJitterBuffer,
}

/// One simulated step of one player, with what lag compensation needs to judge it.
pub(super) struct PlayerStep {
    pub player: PlayerId,
    pub input: Input,
    /// The body after the step.
    pub body: Body,
    /// The gust that the step made, if it made one.
    pub gust: Option<Gust>,
    /// The game time on the player's screen after the step, as far as that can be believed.
    pub view_time: SubTick,
    pub previous_position: DVec3,
    pub previous_view_time: SubTick,
}

impl Avatar {
    pub(super) fn new(position: DVec3, stance: Stance) -> Self {
        Self {
            body: Body::new(position, stance),
            look: ViewAngles::default(),
            epoch: MovementEpoch(0),
            is_epoch_acknowledged: false,
            spectating: None,
            entered_at: Tick(0),
            next_shout_at: Tick(0),
            chat_limit: TokenBucket::default(),
            outfit: None,
            appearance_limit: TokenBucket::default(),
            view_time: SubTick(0),
            shoved_at: None,
            known_puzzles: BTreeMap::new(),
            stats: RaceStats::default(),
            picked_team: None,
            last_sought_at: Tick(0),
            history: VecDeque::new(),
            inputs: InputJitterBuffer::default(),
        }
    }

    /// Moves the body in a way that prediction cannot foresee, and so begins a new epoch.
    pub(super) fn teleport(&mut self, position: DVec3, stance: Stance) {
        self.body = self.body.moved_to(position, stance);
        self.history.clear();
        self.epoch = MovementEpoch(self.epoch.0.wrapping_add(1));
        self.is_epoch_acknowledged = false;
        self.inputs = InputJitterBuffer::default();
        self.spectating = None;
    }

    /// Buffers a packet's inputs, unless they belong to another epoch.
    pub(super) fn receive(&mut self, packet: &InputPacket, now: Tick, round_trip_ticks: u64) {
        if packet.epoch != self.epoch {
            return;
        }
        let now = SubTick::from(now);
        let earliest = now.minus_ticks(round_trip_ticks + MAX_CLIENT_DELAY_TICKS);
        self.inputs.receive(packet, earliest, now);
        self.is_epoch_acknowledged = true;
    }

    /// Simulates this tick's inputs, and adds each step to `steps`.
    pub(super) fn tick(
        &mut self,
        player: PlayerId,
        now: Tick,
        rules: &Rules,
        world: &World,
        steps: &mut Vec<PlayerStep>,
    ) {
        let rewind_limit = SubTick::from(now).minus_ticks(MAX_REWIND_TICKS);
        for buffered in self.inputs.tick() {
            let view_time = buffered.view_time.max(self.view_time).max(rewind_limit);
            let previous_position = self.body.position;
            let previous_view_time = self.view_time.max(view_time.minus_ticks(1));

            self.body.simulate(buffered.input, rules, world);
            self.look = buffered.input.look;
            self.view_time = view_time;
            steps.push(PlayerStep {
                player,
                input: buffered.input,
                body: self.body,
                gust: self.body.gust_just_made(buffered.input),
                view_time,
                previous_position,
                previous_view_time,
            });
        }
        self.history.truncate(MAX_GUST_REWIND_TICKS as usize);
        self.history.push_front(self.body.position);
    }

    /// Where the feet were some ticks ago, or as long ago as a gust may be rewound.
    pub(super) fn position_ticks_ago(&self, ticks: f64) -> DVec3 {
        let position = self
            .history
            .get(ticks.round() as usize)
            .or(self.history.back());
        position.copied().unwrap_or(self.body.position)
    }

    /// The number of steps that have been simulated in this epoch.
    pub(crate) fn steps_taken(&self) -> u64 {
        self.inputs.steps_taken()
    }

    /// The number of inputs that wait to be simulated.
    pub(crate) fn input_backlog(&self) -> usize {
        self.inputs.backlog()
    }
}

#[cfg(test)]
impl PlayerStep {
    /// A step in which the body does not move.
    pub(super) fn stationary(player: u32, body: Body, view_time: Tick) -> Self {
        Self {
            player: PlayerId(player),
            body,
            gust: None,
            input: Input::default(),
            view_time: view_time.into(),
            previous_position: body.position,
            previous_view_time: view_time.into(),
        }
    }
}
