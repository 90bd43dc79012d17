//! Who is told what.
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

use crate::game::Game;

/// Koroks and their cues, together.
const MAX_SIGNS: usize = 8;
const NEAR_PLAYERS: usize = 16;
/// Of the rest, this many go in each snapshot, or as many more as it takes to send each of them a
/// little more than twice a second.
const FAR_PLAYERS: usize = 18;
const MAX_FAR_PERIOD: usize = (TICKS_PER_SECOND / TICKS_PER_DATAGRAM / 2) as usize - 1;
/// A player's exact body only checks their prediction, so it goes in one snapshot out of this many.
const BODY_PERIOD: u64 = 8;

/// What there is to tell in one tick, gathered once for everyone.
pub(crate) struct Survey<'a> {
    game: &'a Game,
    /// In the order of their ids, as are the players.
    cues: Vec<Cue<DVec3>>,
    yaws: Vec<Option<f64>>,
    players: Vec<PlayerState>,
    feet: Vec<DVec3>,
}

impl<'a> Survey<'a> {
    pub(crate) fn of(game: &'a Game) -> Self {
        let mut hideouts: Vec<_> = game.koroks().collect();
        hideouts.sort_unstable_by_key(|hideout| hideout.id);
        let (cues, yaws) = hideouts
            .iter()
            .map(|hideout| (hideout.cue(), hideout.visible_yaw()))
            .unzip();
        let present = game
            .avatars()
            .iter()
            .filter(|(id, _)| game.scoreboard().is_present(**id));
        let states = present.map(|(&id, avatar)| {
            let (feet, glance) = (
                avatar.body.position,
                QuantizedLook::new(avatar.look.yaw(), avatar.look.pitch()),
            );
            (
                PlayerState {
                    id,
                    place: QuantizedPosition::quantize(feet),
                    glance,
                    stance: avatar.body.stance,
                },
                feet,
            )
        });
        let (players, feet) = states.unzip();
        Self {
            game,
            cues,
            yaws,
            players,
            feet,
        }
    }

    /// What `id` is told, and the place that it is told from, if there is such a player.
    pub(crate) fn snapshot(&self, id: PlayerId) -> Option<(Snapshot, QuantizedPosition)> {
        let avatar = self.game.avatars().get(&id)?;
        let followed = avatar
            .spectating
            .and_then(|other| self.game.avatars().get(&other));
        let viewpoint = followed.unwrap_or(avatar).body.position;
        let number = self.game.now().0 / TICKS_PER_DATAGRAM;
        let ((steps, backlog), guidance) = (
            (avatar.steps_taken(), avatar.input_backlog()),
            self.game.guidance(id, &self.cues),
        );
        let is_body_due =
            !avatar.is_epoch_acknowledged || (number + u64::from(id.0)).is_multiple_of(BODY_PERIOD);

        let mut snapshot = Snapshot {
            tick: WrappedCounter::from_count(self.game.now().0),
            epoch: avatar.epoch,
            steps: WrappedCounter::from_count(steps),
            backlog: backlog as u8,
            body: is_body_due.then_some(avatar.body),
            warmth: guidance.sensor,
            hint: guidance.hint,
            ..Snapshot::default()
        };
        self.add_koroks(viewpoint, &mut snapshot);
        self.add_players(id, viewpoint, number, &mut snapshot);
        Some((snapshot, QuantizedPosition::quantize(viewpoint)))
    }

    fn add_koroks(&self, viewpoint: DVec3, snapshot: &mut Snapshot) {
        let ranges = self
            .cues
            .iter()
            .map(|cue| cue.place.distance_squared(viewpoint))
            .enumerate();
        let in_range = ranges
            .filter(|&(index, range)| range <= self.cues[index].kind.cue_range_metres().powi(2));
        for index in nearest(in_range, MAX_SIGNS) {
            let cue =
                self.cues[index].with_position(QuantizedPosition::quantize(self.cues[index].place));
            match self.yaws[index].map(|yaw| QuantizedLook::new(yaw, 0.0)) {
                Some(glance) => snapshot.koroks.push(KorokState {
                    id: cue.id,
                    place: cue.place,
                    glance,
                }),
                None => snapshot.cues.push(cue),
            }
        }
    }

    fn add_players(&self, me: PlayerId, viewpoint: DVec3, number: u64, snapshot: &mut Snapshot) {
        let is_other = |index: &usize| self.players[*index].id != me;
        let others = (0..self.players.len()).filter(is_other);
        let near = nearest(
            others.map(|it| (it, self.feet[it].distance_squared(viewpoint))),
            NEAR_PLAYERS,
        );
        snapshot.near = near.iter().map(|&index| self.players[index]).collect();

        let far_count = self.players.len().saturating_sub(NEAR_PLAYERS + 1);
        let period = far_count.div_ceil(FAR_PLAYERS).clamp(1, MAX_FAR_PERIOD);
        let turn = (number as usize % period..self.players.len()).step_by(period);
        let turn = turn.filter(|index| is_other(index) && near.binary_search(index).is_err());
        (snapshot.far, snapshot.far_period) =
            (turn.map(|it| self.players[it]).collect(), period as u8);
    }
}

/// Of indices with their squared distances, the nearest few, in order of index.
fn nearest(ranges: impl Iterator<Item = (usize, f64)>, count: usize) -> Vec<usize> {
    // Positive floats sort as their bits do, so distance and index fit in one whole number.
    let key =
        |(index, range): (usize, f64)| u64::from((range as f32).to_bits()) << 32 | index as u64;
    let mut keys = Vec::with_capacity(ranges.size_hint().1.unwrap_or(0));
    keys.extend(ranges.map(key));
    if keys.len() > count {
        keys.select_nth_unstable(count);
    }
    let mut indices: Vec<_> = keys
        .iter()
        .take(count)
        .map(|key| *key as u32 as usize)
        .collect();
    indices.sort_unstable();
    indices
}
