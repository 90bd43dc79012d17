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

use korok_shared::protocol::{Command, Phase};
use korok_tests::{Player, until};

/// Has everyone get ready, and waits until all know that the hunt is on.
async fn start_hunt(players: &[&Player]) {
    players.iter().for_each(|player| player.ask(Command::Ready));
    let is_hunting = |player: &&Player| matches!(player.board().phase, Phase::Hunt(_));
    until("the hunt", 15.0, || players.iter().all(is_hunting)).await;
}
