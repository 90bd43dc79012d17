//! Keeps a player from getting lost, with the sensor and with a hint after a long time without a
//! catch.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::direction_to_yaw,
    protocol::{Cue, Hint, PlayerId, RacePhase, SensorLevel},
    time::TICKS_PER_SECOND,
};

use super::Game;

/// A player who has caught nothing for this long gets a hint.
pub(super) const HINT_DELAY_TICKS: u64 = 40 * TICKS_PER_SECOND;
/// Rubber-banding shortens that delay by this much for each korok that a player trails by after
/// the first, down to half.
pub(super) const CATCH_UP_TICKS: u64 = 4 * TICKS_PER_SECOND;

/// What a player is told of the nearest korok, which may be out of range of its cue.
#[derive(Default)]
pub(crate) struct KorokGuidance {
    pub sensor: SensorLevel,
    pub hint: Option<Hint>,
}

impl Game {
    /// Works out a player's guidance from the cues of all koroks.
    pub(crate) fn guidance(&self, id: PlayerId, cues: &[Cue<DVec3>]) -> KorokGuidance {
        let racer = self
            .avatars
            .get(&id)
            .filter(|_| self.scoreboard.is_racing(id));
        let Some(avatar) = racer else {
            return KorokGuidance::default();
        };
        let position = avatar.body.position.xz();
        let to_nearest = cues
            .iter()
            .filter(|cue| cue.worker.is_none_or(|worker| worker == id))
            .map(|cue| cue.place.xz() - position)
            .min_by_key(|offset| offset.length_squared().to_bits());

        let direction = to_nearest.unwrap_or(self.scoreboard.clearing - position);
        KorokGuidance {
            sensor: match to_nearest {
                Some(offset) => SensorLevel::from_distance(offset.length()),
                None => SensorLevel::Cold,
            },
            hint: self
                .is_hint_due(id)
                .then(|| Hint::from_yaw(direction_to_yaw(direction))),
        }
    }

    pub(super) fn is_hint_due(&self, id: PlayerId) -> bool {
        let RacePhase::Hunt(hunt_began) = self.scoreboard.phase else {
            return false;
        };
        let (Some(player), Some(avatar)) =
            (self.scoreboard.players.get(&id), self.avatars.get(&id))
        else {
            return false;
        };
        let deficit = u64::from(self.best_score.saturating_sub(player.score));
        let head_start = deficit.saturating_sub(1) * CATCH_UP_TICKS;
        let delay = HINT_DELAY_TICKS - head_start.min(HINT_DELAY_TICKS / 2);
        let searching_since = hunt_began.max(avatar.entered_at).max(player.scored_at);
        self.now.ticks_since(searching_since) >= delay
    }
}
