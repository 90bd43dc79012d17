//! Keeps a player from getting lost, with the sensor and with a hint after a long time without a
//! catch.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::direction_to_yaw,
    protocol::{Hint, PlayerId, RacePhase, SensorLevel},
    time::TICKS_PER_SECOND,
};

use super::{Game, korok::Korok};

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

/// As much about a korok as guidance needs.
pub(crate) struct KorokSign {
    position: DVec3,
    /// The player who has claimed it, or whom it is kept for.
    holder: Option<PlayerId>,
}

impl Game {
    pub(crate) fn korok_signs(&self) -> Vec<KorokSign> {
        let sign = |korok: &Korok| KorokSign {
            position: korok.position(),
            holder: korok.reserved_for.or(korok.worker()),
        };
        self.koroks().map(sign).collect()
    }

    /// Works out a player's guidance from the signs of all koroks.
    pub(crate) fn guidance(&self, id: PlayerId, signs: &[KorokSign]) -> KorokGuidance {
        let racer = self
            .avatars
            .get(&id)
            .filter(|_| self.scoreboard.is_racing(id) && !self.contest().is_hide_and_seek());
        let Some(avatar) = racer else {
            return KorokGuidance::default();
        };
        let position = avatar.body.position.xz();
        let to_nearest = signs
            .iter()
            .filter(|sign| sign.holder.is_none_or(|holder| holder == id))
            .map(|sign| sign.position.xz() - position)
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
        let Some(player) = self.scoreboard.players.get(&id) else {
            return false;
        };
        let deficit = u64::from(self.best_score.saturating_sub(player.score));
        let head_start = deficit.saturating_sub(1) * CATCH_UP_TICKS;
        let delay = HINT_DELAY_TICKS - head_start.min(HINT_DELAY_TICKS / 2);
        self.search_ticks(id).is_some_and(|ticks| ticks >= delay)
    }

    /// How long a player has hunted without a catch, if there is a hunt.
    pub(super) fn search_ticks(&self, id: PlayerId) -> Option<u64> {
        let RacePhase::Hunt(hunt_began) = self.scoreboard.phase else {
            return None;
        };
        let scored_at = self.scoreboard.players.get(&id)?.scored_at;
        let entered_at = self.avatars.get(&id)?.entered_at;
        Some(
            self.now
                .ticks_since(hunt_began.max(entered_at).max(scored_at)),
        )
    }
}
