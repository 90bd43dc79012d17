//! Turns the session's state into what the interface shows of a game.

use korok_shared::protocol::{
    RacePhase, Scoreboard,
    matches::{MatchState, Team},
    party::Puzzle,
};

use super::{ActiveGame, SessionState, UpdateContext};
use crate::{
    app::{connect::GameHost, stats::stats_view, views},
    audio::sensor_pulse_seconds,
    frame::Camera,
    hosting::HostingView,
    ui::{HudView, RaceSituation},
};

impl ActiveGame {
    pub(super) fn build_hud_view(
        &mut self,
        mut state: SessionState,
        camera: Camera,
        context: &UpdateContext<'_>,
    ) -> HudView {
        let settings = context.settings;
        let situation = RaceSituation {
            local_player: state.local_player,
            contest: state.contest(),
            view: &state.view,
            party: state.rules.is_party().then_some(&state.party),
            world: &state.world,
        };
        let advice =
            self.prompt_advisor
                .advise(&situation, settings.beginner, context.time.delta_seconds);
        let ghost = self
            .keepsakes
            .ghost(&state)
            .map(|(name, hunter)| (name, hunter.pose.position));
        remove_hiders_if_seeking(&mut state);
        paint_teams(&mut state.scoreboard, &state.match_state);
        let mut puzzles = state.party.puzzles.values();
        let own_puzzle = puzzles.find(|puzzle| puzzle.solver == Some(state.local_player));
        let net_routes = self.client.session.lock().net_routes().clone();
        let captions = if settings.captions {
            context.captions.iter().map(views::caption).collect()
        } else {
            Vec::new()
        };
        let stats = self
            .shows_stats
            .then(|| stats_view(&self.client.session, context.frame_stats));
        HudView {
            local_player: state.local_player,
            kind: self.kind,
            daily: self.keepsakes.day(),
            ghost,
            rules: state.rules,
            season: state.season,
            scoreboard: state.scoreboard,
            net_routes,
            match_state: state.match_state,
            hide: state.hide,
            sensor_pulse_seconds: sensor_pulse_seconds(state.view.warmth),
            session: state.view,
            puzzle_progress: own_puzzle.map(Puzzle::progress),
            party: state.party.state,
            gust_readiness: state.gust_readiness,
            finale: self
                .finale
                .as_ref()
                .map(|finale| finale.stage(context.time.now_seconds)),
            camera,
            world: state.world,
            now_seconds: context.time.now_seconds,
            action_labels: context.key_labels.action_labels(&settings.bindings),
            hosting: self.hosting_view(context),
            captions,
            is_reconnecting: self.client.session.net_stats().is_silent,
            stats,
            advice,
            followed_player: self.camera.followed_player,
            is_mouse_look: self.is_mouse_look,
            is_motion_reduced: settings.reduced_motion,
        }
    }

    fn hosting_view(&mut self, context: &UpdateContext<'_>) -> Option<HostingView> {
        let GameHost::OwnServer(server) = &self.host else {
            return None;
        };
        let may_be_visible = context.is_page_open || !self.is_mouse_look;
        Some(
            self.hosting
                .get(server, context.time.now_seconds, may_be_visible),
        )
    }
}

/// Gives each player who has a badge the colour of their team.
fn paint_teams(scoreboard: &mut Scoreboard, state: &MatchState) {
    for (id, player) in &mut scoreboard.players {
        if let Some(team) = state.sides.badge_of(*id) {
            player.colour = team.colour();
        }
    }
    if let (RacePhase::Results(outcome), Some(result)) = (&mut scoreboard.phase, &state.result) {
        for (id, player) in &mut outcome.standings {
            if let Some(team) = result.sides.badge_of(*id) {
                player.colour = team.colour();
            }
        }
    }
}

/// A name tag or the compass would show a seeker what the grass hides.
fn remove_hiders_if_seeking(state: &mut SessionState) {
    if state.contest().is_seeker(state.local_player) {
        let sides = &state.match_state.sides;
        state
            .view
            .players
            .retain(|(id, _)| sides.team_of(*id) != Some(Team::HIDERS));
    }
}
