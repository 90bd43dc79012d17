//! Joining a server and being disconnected from it, for tests that are not async.

use std::sync::LazyLock;

use korok::net::ConnectOptions;
use korok_shared::{connection::TransportError, protocol::Invite, transport::PlayerKey};
use korok_tests::{InputScript, TestClient};
use tokio::runtime::Runtime;

/// The runtime that runs the clients of every real-time test.
pub(crate) static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// Returns the options of a player with a new identity.
pub(crate) fn new_player(name: &str) -> ConnectOptions {
    ConnectOptions::new(PlayerKey::random(), name.parse().unwrap())
}

pub(crate) fn with_password(options: ConnectOptions, password: &str) -> ConnectOptions {
    ConnectOptions {
        password: password.into(),
        ..options
    }
}

pub(crate) fn try_join(
    invite: &Invite,
    options: ConnectOptions,
    script: impl InputScript,
) -> Result<TestClient, TransportError> {
    RUNTIME.block_on(TestClient::join(invite, options, script))
}

/// Returns what the player is told by a join that must have failed.
#[track_caller]
pub(crate) fn refusal_message(join: Result<TestClient, TransportError>) -> String {
    join.err().expect("the join should fail").to_string()
}

/// Waits for a client to be disconnected, with a message that contains `expected`.
#[track_caller]
pub(crate) fn assert_disconnected(client: TestClient, expected: &str) {
    let message = RUNTIME.block_on(client.disconnect_message());
    assert!(message.contains(expected), "{message}");
}
