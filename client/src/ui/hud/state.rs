//! What the HUD of one game remembers from frame to frame.

use std::collections::BTreeMap;

use glam::DVec3;
use korok_shared::protocol::{
    Event, Player, PlayerId, RacePhase, Scoreboard,
    matches::{Emote, MatchEvent},
};

use super::{
    chat::ChatBox, invite::InviteForm, map::RouteMap, place_name::PlaceName, touch::TouchControls,
};
use crate::ui::view::HudView;

const EMOTE_LIFETIME_SECONDS: f64 = 4.0;
const MARKER_LIFETIME_SECONDS: f64 = 12.0;

#[derive(Default)]
pub(crate) struct HudState {
    pub chat: ChatBox,
    /// Whether the results of the last race are up, and have not been dismissed.
    pub shows_results: bool,
    /// The hour of day that the player has chosen while exploring.
    pub explore_hour: f64,
    pub touch: TouchControls,
    /// The player's new name, while they are typing it.
    pub(super) typed_name: Option<String>,
    pub(in crate::ui) invite: InviteForm,
    pub(super) route_map: RouteMap,
    pub(super) place_name: PlaceName,
    /// The latest marker of each player.
    markers: BTreeMap<PlayerId, Marker>,
    /// The latest emote of each player, and when they used it.
    emotes: BTreeMap<PlayerId, (Emote, f64)>,
}

/// A spot in the world that a player has pointed at.
struct Marker {
    position: DVec3,
    placed_at_seconds: f64,
}

impl HudState {
    pub(crate) fn new(scoreboard: &Scoreboard) -> Self {
        Self {
            explore_hour: scoreboard.start_hour,
            ..Self::default()
        }
    }

    pub(crate) fn handle_event(
        &mut self,
        event: &Event,
        scoreboard: &Scoreboard,
        now_seconds: f64,
    ) {
        match event {
            Event::Said(speaker, message) => {
                self.chat
                    .add_line(*speaker, message.to_string(), scoreboard, now_seconds);
            }
            Event::Marked(player, position) => {
                let marker = Marker {
                    position: *position,
                    placed_at_seconds: now_seconds,
                };
                self.markers.insert(*player, marker);
            }
            Event::Left(player) => {
                self.markers.remove(player);
                self.emotes.remove(player);
            }
            &Event::Match(MatchEvent::Emoted(player, emote)) => {
                self.emotes.insert(player, (emote, now_seconds));
                self.chat
                    .add_line(Some(player), emote.text().into(), scoreboard, now_seconds);
            }
            Event::Gathered(_) => self.markers.clear(),
            Event::Phase(phase) => self.shows_results = matches!(phase, RacePhase::Results(_)),
            _ => {}
        }
    }

    /// The emote that is shown over a player's head, if any.
    pub(super) fn current_emote(&self, player: PlayerId, now_seconds: f64) -> Option<Emote> {
        let (emote, since) = self.emotes.get(&player)?;
        (now_seconds - since < EMOTE_LIFETIME_SECONDS).then_some(*emote)
    }

    /// The position and owner of each marker that has not yet expired.
    pub(super) fn visible_markers<'a>(
        &'a self,
        hud: &'a HudView,
    ) -> impl Iterator<Item = (DVec3, &'a Player)> {
        self.markers
            .iter()
            .filter(|(_, marker)| {
                hud.now_seconds - marker.placed_at_seconds < MARKER_LIFETIME_SECONDS
            })
            .filter_map(|(id, marker)| Some((marker.position, hud.scoreboard.players.get(id)?)))
    }
}
