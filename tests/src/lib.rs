//! What the tests and benchmarks share: a simulated network under the real QUIC stack, a server on
//! it, and scripted players.
//!
//! In a tokio runtime whose clock is paused, an hour of play takes seconds.

#![allow(
    clippy::unwrap_used,
    reason = "a helper that fails should fail its test"
)]

mod conditions;
mod sim_network;
mod test_client;
mod test_server;

pub use conditions::LinkConditions;
pub use sim_network::{HostTraffic, SimHost};
pub use test_client::{InputScript, TestClient, bot_script, circling_script, idle_script};
pub use test_server::{TestServer, server_config, sleep_seconds, wait_until};
