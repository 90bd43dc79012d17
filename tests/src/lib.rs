//! What the tests and benchmarks share: a simulated network under the real QUIC stack, a server on
//! it, and scripted players.
//!
//! In a tokio runtime whose clock is paused, an hour of play takes seconds.

#![allow(
    clippy::unwrap_used,
    reason = "a helper that fails should fail its test"
)]

mod conditions;
mod player;
mod rig;
mod wires;

pub use conditions::Conditions;
pub use player::{Player, Script, bot, circling, idling};
pub use rig::{Rig, config, until, wait};
pub use wires::Machine;
