//! Turns the session's state into a frame: through the player's own camera, or the finale's.

use glam::Vec3Swizzles;
use korok_shared::{
    climate::Weather, movement::Stance, protocol::RaceOutcome, rules::ModeKind, session::Pose,
};

use super::{ActiveGame, SessionState, UpdateContext};
use crate::{
    frame::{Camera, Frame},
    scene::{Finale, FinalePlan, FinaleStage, HideContents, SceneContents},
    ui::GameKind,
};

impl ActiveGame {
    pub(super) fn begin_finale(
        &mut self,
        outcome: &RaceOutcome,
        state: &SessionState,
        now_seconds: f64,
    ) {
        let has_played = outcome
            .standings
            .iter()
            .any(|(id, _)| *id == state.local_player);
        self.has_finished_party_race |= state.rules.is_party() && has_played;
        self.finale = plan_finale(outcome, state).map(|plan| {
            Finale::new(
                plan,
                &self.scene_contents(state),
                state.scoreboard.clearing,
                &state.world,
                now_seconds,
            )
        });
    }

    /// On a podium the players are moved in `state` too, so that their names stand over them.
    pub(super) fn build_frame(
        &mut self,
        state: &mut SessionState,
        mut camera: Camera,
        context: &UpdateContext<'_>,
    ) -> Frame {
        let now_seconds = context.time.now_seconds;
        let mut contents = self.scene_contents(state);
        contents.shows_speed = !context.settings.reduced_motion
            && state.view.me.stance != Stance::Flying
            && !state.contest().is_hider(state.local_player);
        if state.rules.is_party() {
            contents.boosters = state.world.loaded_boosters_around(camera.position.xz());
        }

        self.finale.take_if(|_| !self.hud_state.shows_results);
        if let Some(finale) = &self.finale
            && let Some(directed) = finale.direct(&mut contents, &state.world, now_seconds)
        {
            camera = directed.widened_if_upright(context.aspect_ratio);
            contents.shows_speed = false;
            let named = contents
                .hunters
                .iter()
                .filter(|_| finale.stage(now_seconds) != FinaleStage::Card);
            state.view.players = named.map(|hunter| (hunter.id, hunter.pose)).collect();
        }
        let mut frame = self.scene.build_frame(&contents, camera, context.time);
        if let Some(finale) = &self.finale {
            finale.draw(&mut frame);
        }
        frame
    }

    fn scene_contents(&self, state: &SessionState) -> SceneContents {
        // The hunter faces where the controls point now, which the session learns a step later.
        let pose = Pose {
            yaw: self.controls.yaw,
            pitch: self.controls.pitch,
            ..state.view.me
        };
        let local_player = (state.local_player, pose);
        let mut contents =
            SceneContents::from_view(&state.scoreboard, &state.rules, local_player, &state.view);
        contents.dress(self.client.session.lock().outfits());
        for hunter in &mut contents.hunters {
            if let Some(team) = state.match_state.sides.badge_of(hunter.id) {
                hunter.colour = team.colour();
            }
        }
        let contest = state.contest();
        if contest.is_hide_and_seek() {
            let arena = Some((state.scoreboard.clearing, contest.arena_metres()));
            contents.hide_and_seek = Some(HideContents::take_from(
                &mut contents,
                |id| contest.is_hider(id),
                &state.hide,
                arena,
            ));
        }
        if let Some((_, ghost)) = self.keepsakes.ghost(state) {
            contents.ghost = Some(ghost.pose.position);
            contents.hunters.push(ghost);
        }
        contents
            .named_koroks
            .clone_from(&self.keepsakes.named_koroks);
        contents.season = state.season;
        contents.weather = Weather::at(state.world.seed(), state.view.seconds);
        if state.rules.is_party() {
            contents.party = state.party.clone();
        }
        if self.kind == GameKind::Explore {
            contents.hour = self.hud_state.explore_hour;
        }
        contents
    }
}

/// A classic race ends without a finale, and so does a round that no one won, unless it ends a cup.
fn plan_finale(outcome: &RaceOutcome, state: &SessionState) -> Option<FinalePlan> {
    let result = state.match_state.result.as_ref()?;
    let winners = outcome.standings.iter().take(result.winners.len());
    let last_to_score = winners
        .filter(|(_, player)| player.score > 0)
        .max_by_key(|(_, player)| player.scored_at);
    let catcher = last_to_score
        .filter(|_| !outcome.timed_out)
        .map(|(id, _)| *id);
    if let Some(cup) = state.match_state.cup.as_ref().filter(|cup| cup.is_over()) {
        let ranking = cup.standings().into_iter().map(|(id, _)| id).collect();
        return Some(FinalePlan {
            ranking,
            winner_count: 1,
            catcher,
            has_trophy: true,
        });
    }
    let is_classic_race = !state.rules.is_party() && result.sides.mode == ModeKind::Race;
    (!is_classic_race && !result.winners.is_empty()).then(|| FinalePlan {
        ranking: outcome.standings.iter().map(|(id, _)| *id).collect(),
        winner_count: result.winners.len(),
        catcher,
        has_trophy: false,
    })
}
