//! The lobby's settings: the host chooses them or the guests vote, and bots and teams follow.

use korok_shared::protocol::{
    Event, PlayerId, PlayerRole,
    matches::{MatchEvent, Setting, Team},
};
use korok_shared::rules::ModeKind;

use super::{Game, NewPlayer, modes};

/// Each bot is a whole client's worth of work, so no mode fills its gaps beyond this many.
const MAX_BOTS: usize = 64;

impl Game {
    /// A host's choice takes effect at once. Without a host, a majority of the guests must agree.
    pub(super) fn ask_for_setting(&mut self, id: PlayerId, setting: Setting) {
        if !setting.is_in_range() || !self.take_change_token(id) {
            return;
        }
        match self.present_host() {
            Some(host) if host == id => self.choose(setting),
            Some(_) => {}
            None => {
                self.emit(MatchEvent::Proposed(id, setting));
                self.count_proposals();
            }
        }
    }

    pub(super) fn pick_team(&mut self, id: PlayerId, team: Team) {
        if self.take_change_token(id)
            && let Some(avatar) = self.avatars.get_mut(&id)
        {
            avatar.picked_team = Some(team);
            self.prepare_lobby();
        }
    }

    /// Shows the bots and the teams of the next round, unless one is under way.
    pub(super) fn prepare_lobby(&mut self) {
        if !self.scoreboard.phase.is_race() {
            self.fill_with_bots(self.match_state.settings.mode);
            self.choose_sides(self.match_state.settings.mode);
        }
    }

    /// Adds or removes the game's own bots, until a mode has the players that it needs.
    pub(super) fn fill_with_bots(&mut self, mode: ModeKind) {
        let others = self.avatars.len() - self.own_bots.len();
        let given = others + usize::from(self.match_state.settings.bots);
        let wanted =
            (modes::of(mode).player_count(self, given) - others).min(MAX_BOTS.max(given - others));
        while self.own_bots.len() < wanted {
            let id = self.next_player_id();
            self.own_bots.push(id);
            self.add_player(id, NewPlayer::anonymous(PlayerRole::Rival));
        }
        for id in self.own_bots.split_off(wanted) {
            self.remove_player(id);
        }
    }

    pub(super) fn choose_sides(&mut self, mode: ModeKind) {
        let sides = modes::of(mode).choose_sides(self);
        if sides != self.match_state.sides {
            self.emit(MatchEvent::Sides(sides));
        }
    }

    /// Undoes what the last group chose, so that the next finds the server as it was set up.
    pub(super) fn restore_settings(&mut self) {
        for setting in self
            .initial_settings
            .changes_from(self.match_state.settings)
        {
            self.choose(setting);
        }
        self.difficulty = 1.0;
        self.abandon_cup();
    }

    pub(super) fn count_proposals(&mut self) {
        let players = self.scoreboard.players.iter();
        let voters = players.filter(|(_, player)| player.role == PlayerRole::Guest && !player.away);
        let votes: Vec<_> = voters
            .map(|(id, _)| self.match_state.proposals.get(id))
            .collect();
        let has_majority = |proposal: &&Setting| {
            2 * votes
                .iter()
                .filter(|vote| **vote == Some(*proposal))
                .count()
                > votes.len()
        };
        if let Some(&setting) = self.match_state.proposals.values().find(has_majority) {
            self.choose(setting);
        }
    }

    pub(super) fn present_host(&self) -> Option<PlayerId> {
        let mut players = self.scoreboard.players.iter();
        let (id, _) =
            players.find(|(_, player)| player.role == PlayerRole::Host && !player.away)?;
        Some(*id)
    }

    fn choose(&mut self, setting: Setting) {
        let before = self.match_state.settings;
        self.emit(MatchEvent::Chosen(setting));
        if self.match_state.settings == before {
            return;
        }
        match setting {
            Setting::Mode(_) | Setting::CupRounds(_) => self.abandon_cup(),
            Setting::Season(season) => self.show_season(season),
            Setting::Rules(set) => {
                self.rules.set = set;
                self.pending_hits.clear();
                self.emit(Event::Rules(self.rules));
                // Steps that were predicted under the old rules are dropped.
                for avatar in self.avatars.values_mut() {
                    avatar.teleport(avatar.body.position, avatar.body.stance);
                }
            }
            Setting::Goal(_) | Setting::Bots(_) | Setting::Skill(_) | Setting::Teams(_) => {}
        }
        self.prepare_lobby();
    }
}
