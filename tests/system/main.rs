//! Tests of the whole system: real programs, real QUIC, and a real window.
//!
//! They run the built programs, so use `scripts/test`, which builds those first.

#![allow(
    clippy::unwrap_used,
    reason = "a helper that fails should fail its test"
)]

mod architecture;
mod bench;
mod commands;
mod failures;
mod links;
mod ops;
mod pictures;
mod race;
mod reach;
mod refusals;
mod release;
mod routes;
mod support;
mod web_transport;
mod window;
