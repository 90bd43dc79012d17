//! The choices that change only how things look: the season, and each player's outfit and colour.

use std::time::Duration;

use korok_shared::{
    climate::Season,
    protocol::{Event, Outfit, PlayerId, PlayerRole},
};

use super::Game;
use crate::rate_limit::Rate;

/// The limit on these choices from one player, since every player is sent them all.
const CHANGE_RATE: Rate = Rate {
    burst: 10,
    interval: Duration::from_millis(500),
};

impl Game {
    /// The events that tell a newcomer what has been chosen so far.
    pub(super) fn appearance_events(&self) -> Vec<Event> {
        let mut events = Vec::from_iter(self.shown_season.map(Event::SeasonChosen));
        let outfits = Vec::from_iter(self.outfits());
        if !outfits.is_empty() {
            events.push(Event::Dressed(outfits));
        }
        events
    }

    /// Shows a season, or with none that of the world's seed.
    pub(super) fn show_season(&mut self, season: Option<Season>) {
        let of_seed = Season::of_seed(self.world.seed());
        let season = season.unwrap_or(of_seed);
        if season != self.shown_season.unwrap_or(of_seed) {
            self.shown_season = Some(season);
            self.emit(Event::SeasonChosen(season));
        }
    }

    pub(super) fn dress(&mut self, id: PlayerId, outfit: Outfit, colour: u8) {
        if !self.take_change_token(id) {
            return;
        }
        if let Some(avatar) = self.avatars.get_mut(&id)
            && avatar.outfit.replace(outfit) != Some(outfit)
        {
            self.emit(Event::Dressed(vec![(id, outfit)]));
        }
        let mut players = self.scoreboard.players.values();
        let is_taken =
            players.any(|player| player.colour == colour && player.role != PlayerRole::Rival);
        if !is_taken && !self.scoreboard.is_racing(id) {
            let colour = self.claim_colour(Some(colour));
            self.emit(Event::Recoloured(id, colour));
        }
    }

    pub(super) fn take_change_token(&mut self, id: PlayerId) -> bool {
        let now = Duration::from_secs_f64(self.now.seconds());
        let avatar = self.avatars.get_mut(&id);
        avatar.is_some_and(|avatar| avatar.appearance_limit.try_take(CHANGE_RATE, now))
    }
}
