//! Keeps a player from getting lost: the sensor, and the hint that follows a long drought.

use glam::{DVec3, Vec3Swizzles};
use korok_shared::{
    math::direction_to_yaw,
    protocol::{Cue, Hint, PlayerId, RacePhase, SensorLevel},
    time::TICKS_PER_SECOND,
};

use super::Game;

/// Without a find for this long, a player gets a hint.
pub(super) const DROUGHT_TICKS: u64 = 40 * TICKS_PER_SECOND;
/// The wait is this much shorter for each korok that they trail by after the first, down to half.
pub(super) const SOONER_TICKS: u64 = 4 * TICKS_PER_SECOND;

impl Game {
    /// What the sensor and the wind tell a player, given the cue of every korok.
    pub(crate) fn guidance(
        &self,
        id: PlayerId,
        cues: &[Cue<DVec3>],
    ) -> (SensorLevel, Option<Hint>) {
        let Some(avatar) = self.avatars.get(&id).filter(|_| self.board.is_racing(id)) else {
            return Default::default();
        };
        let here = avatar.body.position.xz();
        let open = cues
            .iter()
            .filter(|cue| cue.worker.is_none_or(|worker| worker == id));
        let nearest = open
            .map(|cue| cue.place.xz() - here)
            .min_by_key(|it| it.length_squared().to_bits());

        let warmth = nearest.map_or(SensorLevel::Cold, |offset| {
            SensorLevel::from_distance(offset.length())
        });
        let way = nearest.unwrap_or(self.board.clearing - here);
        (
            warmth,
            self.is_hinted(id)
                .then(|| Hint::from_yaw(direction_to_yaw(way))),
        )
    }

    pub(super) fn is_hinted(&self, id: PlayerId) -> bool {
        let (RacePhase::Hunt(began), Some(player)) =
            (&self.board.phase, self.board.players.get(&id))
        else {
            return false;
        };
        let behind = u64::from(self.best_score.saturating_sub(player.score)).saturating_sub(1);
        let wait = DROUGHT_TICKS - (behind * SOONER_TICKS).min(DROUGHT_TICKS / 2);
        let entered = self
            .avatars
            .get(&id)
            .map_or(*began, |avatar| avatar.entered.max(*began));
        self.now.ticks_since(player.scored_at.max(entered)) >= wait
    }
}
