//! The state of the game, for a test or a bug report that cannot read the picture.

use glam::DVec3;
use korok_shared::protocol::PlayerId;
use serde::Serialize;

use super::App;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameDiagnostics {
    player: PlayerId,
    position: DVec3,
    yaw: f64,
    is_racing: bool,
    corrections: u64,
    reconnections: u32,
}

impl App {
    /// Returns `None` in the main menu.
    pub(crate) fn game_diagnostics(&self) -> Option<GameDiagnostics> {
        let game = self.screen.game()?;
        let shared = &game.client.session;
        let reconnections = shared.net_stats().reconnections;
        let session = shared.lock();
        Some(GameDiagnostics {
            player: session.player_id(),
            position: session.view_without_players(shared.now()).me.position,
            yaw: game.controls.yaw,
            is_racing: session.scoreboard().is_racing(session.player_id()),
            corrections: session.correction_count(),
            reconnections,
        })
    }
}
