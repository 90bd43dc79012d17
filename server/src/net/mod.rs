//! Runs a [`Room`](crate::Room) on tokio, for players who connect by QUIC, WebTransport or a relay.
//!
//! One task owns the room and keeps its time ([`driver`]). A new connection passes the limits in
//! [`accept`], and then has a task of its own until its first message has been answered
//! ([`handshake`]). Other tasks and threads reach the room through a [`RoomHandle`].

mod accept;
mod driver;
mod handle;
mod handshake;
mod persistence;
mod relay_host;
mod runtime;

use std::{sync::Arc, time::Duration};

use korok_shared::{protocol::DisconnectReason, transport::ServerIdentity};
use quinn::{Endpoint, VarInt};
use tokio::{
    sync::{oneshot, watch},
    time::timeout,
};

pub(crate) use driver::RoomDriver;
pub(crate) use handle::RoomHandle;
pub(crate) use relay_host::RelayHost;
pub(crate) use runtime::build_runtime;

/// How long a stopping server waits for its players to acknowledge that it is stopping.
const DISCONNECT_WAIT: Duration = Duration::from_millis(1200);
/// How long it then repeats the closing packet to those who still send to it.
const CLOSING_WAIT: Duration = Duration::from_millis(500);

/// Serves a room on an endpoint until the sender of `stop` is dropped, and then tells the players.
pub(crate) async fn serve(
    endpoint: Endpoint,
    identity: Arc<ServerIdentity>,
    mut driver: RoomDriver,
    room: RoomHandle,
    stop: oneshot::Receiver<()>,
) {
    let is_stopping = watch::Sender::new(false);
    tokio::select! {
        biased;
        () = driver.run() => {}
        () = accept::accept_connections(&endpoint, identity, room, &is_stopping) => {}
        _ = stop => {}
    }

    let reason = DisconnectReason::Stopped;
    is_stopping.send_replace(true);
    let everyone_is_told = async {
        driver.disconnect_all(&reason).await;
        // Each handshake's task holds a receiver for as long as it runs.
        is_stopping.closed().await;
    };
    timeout(DISCONNECT_WAIT, everyone_is_told).await.ok();

    let code = VarInt::from_u32(reason.close_code() as u32);
    endpoint.close(code, reason.to_string().as_bytes());
    timeout(CLOSING_WAIT, endpoint.wait_idle()).await.ok();
}
