//! Turns the session's state into a frame: through the player's own camera, or the finale's.

use glam::Vec3Swizzles;
use korok_shared::{climate::Weather, movement::Stance, protocol::RaceOutcome, session::Pose};

use super::{ActiveGame, SessionState, UpdateContext};
use crate::{
    frame::{Camera, Frame},
    scene::{Finale, FinaleStage, SceneContents},
    ui::GameKind,
};

impl ActiveGame {
    pub(super) fn begin_finale(
        &mut self,
        outcome: &RaceOutcome,
        state: &SessionState,
        now_seconds: f64,
    ) {
        if !state.rules.is_party() {
            return;
        }
        self.has_finished_party_race |= outcome
            .standings
            .iter()
            .any(|(id, _)| *id == state.local_player);
        let contents = self.scene_contents(state);
        self.finale = Finale::new(
            outcome,
            &contents,
            state.scoreboard.clearing,
            &state.world,
            now_seconds,
        );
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
        contents.shows_speed =
            !context.settings.reduced_motion && state.view.me.stance != Stance::Flying;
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
