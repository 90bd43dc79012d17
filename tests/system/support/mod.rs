//! Helpers for the tests that run in real time: servers, clients, programs and namespaces.

mod clients;
mod loopback_server;
mod net_namespace;
mod polling;
mod process;
mod programs;

pub(crate) use clients::{
    RUNTIME, assert_disconnected, new_player, refusal_message, try_join, with_password,
};
pub(crate) use loopback_server::LoopbackServer;
pub(crate) use net_namespace::{NetNamespace, VethEnd};
pub(crate) use polling::{poll_for, poll_until};
pub(crate) use process::{ChildGuard, LoggedProcess};
pub(crate) use programs::{expect_failure, expect_json, expect_success, program};
