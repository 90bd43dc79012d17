//! Interest management: builds each player's snapshot from only what that player should be told.
//!
//! Every snapshot has the koroks near a player and the nearest players. The other players take
//! turns, so a snapshot stays about the same size however many there are.

#[cfg(test)]
mod tests;

use glam::DVec3;
use korok_shared::{
    protocol::{
        Cue, KorokState, PlayerId, PlayerState, QuantizedLook, QuantizedPosition, Snapshot,
        WrappedCounter,
    },
    time::{TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
};

use crate::game::{Game, KorokSign};

/// The most koroks and cues, together, in one snapshot.
const MAX_KOROKS: usize = 8;
/// This many of the nearest players are in every snapshot.
const NEAR_PLAYERS: usize = 16;
/// This many of the rest go in each snapshot, or as many more as it takes to send each of them a
/// little more than twice a second.
const FAR_PLAYERS: usize = 18;
const MAX_FAR_PERIOD: usize = (TICKS_PER_SECOND / TICKS_PER_DATAGRAM / 2) as usize - 1;
/// A player's exact body only checks their prediction, so it goes in one snapshot out of this many.
const BODY_PERIOD: u64 = 8;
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
    player_positions: Vec<DVec3>,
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
        let mut player_positions = Vec::with_capacity(game.avatars().len());
        for (&id, avatar) in game.avatars() {
            if game.scoreboard().is_present(id) {
                players.push(PlayerState {
                    id,
                    place: QuantizedPosition::quantize(avatar.body.position),
                    glance: QuantizedLook::new(avatar.look.yaw(), avatar.look.pitch()),
                    stance: avatar.body.stance,
                });
                player_positions.push(avatar.body.position);
            }
        }
        Self {
            game,
            sequence: game.now().0 / TICKS_PER_DATAGRAM,
            signs: game.korok_signs(),
            cues,
            korok_yaws,
            players,
            player_positions,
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
            is_in_range.then_some((index, distance_squared))
        });
        for index in nearest(in_range, MAX_KOROKS) {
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
        let is_other = |index: &usize| {
            let id = self.players[*index].id;
            id != recipient && !concealed.contains(&id)
        };
        let others = (0..self.players.len()).filter(is_other).map(|index| {
            (
                index,
                self.player_positions[index].distance_squared(viewpoint),
            )
        });
        let near = nearest(others, NEAR_PLAYERS);
        snapshot.near = near.iter().map(|&index| self.players[index]).collect();

        // The rest are sent round robin.
        let far_count = self.players.len().saturating_sub(NEAR_PLAYERS + 1);
        let period = far_count.div_ceil(FAR_PLAYERS).clamp(1, MAX_FAR_PERIOD);
        snapshot.far_period = period as u8;
        snapshot.far = (self.sequence as usize % period..self.players.len())
            .step_by(period)
            .filter(|index| is_other(index) && near.binary_search(index).is_err())
            .map(|index| self.players[index])
            .collect();
    }
}

/// Takes indices with their squared distances, and returns the nearest `count` in order of index.
fn nearest(candidates: impl Iterator<Item = (usize, f64)>, count: usize) -> Vec<usize> {
    // Positive floats sort as their bits do, so a distance and an index fit in one integer key.
    let mut keys = Vec::with_capacity(candidates.size_hint().1.unwrap_or(0));
    for (index, distance_squared) in candidates {
        keys.push(u64::from((distance_squared as f32).to_bits()) << 32 | index as u64);
    }
    if keys.len() > count {
        keys.select_nth_unstable(count);
        keys.truncate(count);
    }
    let mut indices: Vec<_> = keys.iter().map(|key| *key as u32 as usize).collect();
    indices.sort_unstable();
    indices
}
