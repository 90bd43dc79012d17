//! The real client and server, over real QUIC, on simulated links and a virtual clock.
//!
//! The tests that are ignored are the full counts of others. `scripts/soak` runs them.

mod agreement;
mod cheats;
mod fairness;
mod feel;
mod limits;
mod notices;
mod repeatability;
mod survival;

use korok_shared::protocol::{Command, RacePhase};
use korok_tests::{TestClient, wait_until};

/// Has everyone get ready, and waits until all know that the hunt is on.
async fn start_hunt(players: &[&TestClient]) {
    players
        .iter()
        .for_each(|player| player.send_command(Command::Ready));
    let is_hunting = |player: &&TestClient| matches!(player.scoreboard().phase, RacePhase::Hunt(_));
    wait_until("the hunt", 15.0, || players.iter().all(is_hunting)).await;
}
