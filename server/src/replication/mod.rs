//! Interest management: builds each player's snapshot from only what that player should be told.
//!
//! Every snapshot has the koroks near a player and the nearest players. The other players take
//! turns, and in a great crowd only the nearer of them do, so a snapshot has a largest size.

#[cfg(test)]
mod tests;

use glam::{DVec3, Vec3};
use korok_shared::{
    protocol::{
        Cue, KorokState, PlayerId, PlayerState, QuantizedLook, QuantizedPosition, Snapshot,
        WrappedCounter,
    },
    time::{TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
};

use crate::{
    game::{Game, KorokSign},
    nearest::{SortedPositions, nearest_of},
};

/// The most koroks and cues, together, in one snapshot.
const MAX_KOROKS: usize = 8;
/// This many of the nearest players are in every snapshot, if they are within this distance.
const NEAR_PLAYERS: usize = 16;
const NEAR_METRES: f32 = 40.0;
/// The rest take turns, and each snapshot has at most this many: the nearest whose turn it is.
const FAR_PLAYERS: usize = 18;
/// A turn comes ten times a second at most, and a little more than twice a second at least.
const MIN_FAR_PERIOD: usize = 3;
const MAX_FAR_PERIOD: usize = (TICKS_PER_SECOND / TICKS_PER_DATAGRAM / 2) as usize - 1;
/// A player's exact body only checks their prediction, so it goes in one snapshot out of this many.
const BODY_PERIOD: u64 = 30;
/// After a shove, which prediction cannot foresee, the body is in every snapshot for this long.
const SHOVE_BODY_TICKS: u64 = TICKS_PER_SECOND / 4;

/// The state of one tick, gathered and quantized once for all players.
pub(crate) struct SnapshotBuilder<'a> {
    game: &'a Game,
    /// The number of snapshot intervals since the game began.
    sequence: u64,
    signs: Vec<KorokSign>,
    /// This list and the next have one entry for each korok with a cue, in the order of their ids.
    cues: Vec<Cue<DVec3>>,
    korok_yaws: Vec<Option<f64>>,
    /// This list and the next have one entry for each player, in the order of their ids.
    players: Vec<PlayerState>,
    /// These are offsets from the clearing, which an `f32` holds precisely enough to rank them.
    player_offsets: Vec<Vec3>,
    sorted_offsets: SortedPositions,
}

/// One player's snapshot, and the viewpoint that its positions are encoded relative to.
pub(crate) struct PlayerSnapshot {
    pub snapshot: Snapshot,
    viewpoint: QuantizedPosition,
}

impl PlayerSnapshot {
    pub(crate) fn encode(&self) -> Vec<u8> {
        self.snapshot.encode(self.viewpoint)
    }
}

impl<'a> SnapshotBuilder<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        let mut koroks: Vec<_> = game
            .koroks()
            .filter_map(|korok| Some((korok.cue()?, korok.visible_yaw())))
            .collect();
        koroks.sort_unstable_by_key(|(cue, _)| cue.id);
        let (cues, korok_yaws) = koroks.into_iter().unzip();

        let mut players = Vec::with_capacity(game.avatars().len());
        let mut player_offsets = Vec::with_capacity(game.avatars().len());
        for (&id, avatar) in game.avatars() {
            if game.scoreboard().is_present(id) {
                players.push(PlayerState {
                    id,
                    place: QuantizedPosition::quantize(avatar.body.position),
                    glance: QuantizedLook::new(avatar.look.yaw(), avatar.look.pitch()),
                    stance: avatar.body.stance,
                });
                player_offsets.push(offset_from_clearing(avatar.body.position, game));
            }
        }
        Self {
            game,
            sequence: game.now().0 / TICKS_PER_DATAGRAM,
            signs: game.korok_signs(),
            cues,
            korok_yaws,
            players,
            sorted_offsets: SortedPositions::new(&player_offsets),
            player_offsets,
        }
    }

    /// Builds a player's snapshot, if there is such a player.
    pub(crate) fn build(&self, id: PlayerId) -> Option<PlayerSnapshot> {
        let avatar = self.game.avatars().get(&id)?;
        let viewpoint = self.game.viewpoint(avatar);
        let guidance = self.game.guidance(id, &self.signs);
        let is_just_shoved = avatar
            .shoved_at
            .is_some_and(|tick| self.game.now() < tick + SHOVE_BODY_TICKS);
        let is_body_due = !avatar.is_epoch_acknowledged
            || is_just_shoved
            || (self.sequence + u64::from(id.0)).is_multiple_of(BODY_PERIOD);

        let mut snapshot = Snapshot {
            tick: WrappedCounter::from_count(self.game.now().0),
            epoch: avatar.epoch,
            steps: WrappedCounter::from_count(avatar.steps_taken()),
            backlog: avatar.input_backlog() as u8,
            body: is_body_due.then_some(avatar.body),
            warmth: guidance.sensor,
            hint: guidance.hint,
            ..Snapshot::default()
        };
        self.add_koroks(viewpoint, &mut snapshot);
        self.add_players(id, viewpoint, &mut snapshot);
        Some(PlayerSnapshot {
            snapshot,
            viewpoint: QuantizedPosition::quantize(viewpoint),
        })
    }

    fn add_koroks(&self, viewpoint: DVec3, snapshot: &mut Snapshot) {
        let in_range = self.cues.iter().enumerate().filter_map(|(index, cue)| {
            let distance_squared = cue.place.distance_squared(viewpoint);
            let range = cue.kind.cue_range_metres() * self.game.vantage_scale(viewpoint, cue.place);
            let is_in_range = distance_squared <= range * range;
            is_in_range.then_some((index, distance_squared as f32))
        });
        for index in nearest_of(in_range, MAX_KOROKS) {
            let cue = &self.cues[index];
            let position = QuantizedPosition::quantize(cue.place);
            match self.korok_yaws[index] {
                Some(yaw) => snapshot.koroks.push(KorokState {
                    id: cue.id,
                    place: position,
                    glance: QuantizedLook::new(yaw, 0.0),
                }),
                None => snapshot.cues.push(cue.with_position(position)),
            }
        }
    }

    fn add_players(&self, recipient: PlayerId, viewpoint: DVec3, snapshot: &mut Snapshot) {
        let concealed = self.game.concealed_from(recipient);
        let is_other = |index: usize| {
            let id = self.players[index].id;
            id != recipient && concealed.binary_search(&id).is_err()
        };
        let viewpoint = offset_from_clearing(viewpoint, self.game);

        // A hider who is in sight for only a moment must not have to wait for a turn.
        let near_metres = if self.game.contest().is_hide_and_seek() {
            f32::INFINITY
        } else {
            NEAR_METRES
        };
        let near = self
            .sorted_offsets
            .nearest::<NEAR_PLAYERS>(viewpoint, near_metres, is_other);
        snapshot.near = near.iter().map(|&index| self.players[index]).collect();

        // The rest are sent round robin.
        let period = self.players.len().div_ceil(FAR_PLAYERS);
        let period = period.clamp(MIN_FAR_PERIOD, MAX_FAR_PERIOD);
        let due = (self.sequence as usize % period..self.players.len())
            .step_by(period)
            .filter(|index| is_other(*index) && !near.contains(index))
            .map(|index| {
                (
                    index,
                    self.player_offsets[index].distance_squared(viewpoint),
                )
            });
        snapshot.far_period = period as u8;
        snapshot.far = nearest_of(due, FAR_PLAYERS)
            .into_iter()
            .map(|index| self.players[index])
            .collect();
    }
}

fn offset_from_clearing(position: DVec3, game: &Game) -> Vec3 {
    let clearing = game.scoreboard().clearing;
    (position - DVec3::new(clearing.x, 0.0, clearing.y)).as_vec3()
}
