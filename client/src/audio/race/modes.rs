//! The sounds and the music of the modes other than the race.

use korok_assets::sound::SoundEffect;
use korok_shared::{
    lock,
    protocol::{
        Contest, KorokId,
        matches::{HideEvent, MatchEvent},
    },
    rules::Rules,
    session::View,
    time::Tick,
};

use super::{RaceSounds, is_hunt};

/// The music's chase layer also plays for this long before time runs out.
const LAST_SECONDS: f64 = 25.0;

impl RaceSounds {
    pub(super) fn play_match_event(&mut self, event: &MatchEvent) {
        match *event {
            // The pitch is that of the place and not of the player, whom it would give away.
            MatchEvent::Hide(HideEvent::Giggle(position)) => {
                let pitch_seed = KorokId(position.x.to_bits() as u32);
                self.audio
                    .play_at(SoundEffect::Giggle(pitch_seed), position);
            }
            MatchEvent::Hide(HideEvent::Puff(position)) => {
                self.audio.play_at(SoundEffect::Vanish, position);
            }
            MatchEvent::HiderCaught {
                hider, position, ..
            } => {
                self.play_for_player(SoundEffect::Catch(KorokId(hider.0)), hider, position);
            }
            MatchEvent::Boosted { by, target } if [by, target].contains(&self.local_player) => {
                self.audio.play(SoundEffect::Bounce);
            }
            MatchEvent::Emoted(player, _) => self.shout(player),
            MatchEvent::Decided(ref result) if result.winners.is_empty() => {
                self.audio.play(SoundEffect::RoundLost);
            }
            MatchEvent::Decided(_) => self.audio.play_fanfare(),
            _ => {}
        }
    }

    /// Call this once in each tick, after [`Self::update`].
    pub(crate) fn update_music(&self, contest: Contest<'_>, rules: &Rules, view: &View) {
        let seconds_left =
            Tick(rules.time_limit_ticks).seconds() - contest.scoreboard.hunt_seconds(view.seconds);
        let is_nearly_over = (contest.fewest_needed() == Some(1) && !contest.is_hide_and_seek())
            || seconds_left < LAST_SECONDS;
        let mut params = lock(&self.audio.params);
        params.mode = contest.sides.mode;
        params.is_match_point = is_hunt(contest.scoreboard) && is_nearly_over;
    }
}
