//! Takes one connection from its first packet to the room's answer to its hello.

use std::sync::Arc;

use korok_shared::{
    connection::{Connection, TransportError},
    protocol::{DisconnectReason, limits::GREETING_TIMEOUT},
    transport::{ServerIdentity, accept_connection},
};
use quinn::Incoming;
use tokio::{sync::watch, time::timeout};

use super::RoomHandle;
use crate::address::Origin;

/// Returns when the room has taken the connection, or the client has had its answer.
pub(super) async fn run(
    incoming: Incoming,
    identity: Arc<ServerIdentity>,
    room: RoomHandle,
    is_stopping: watch::Receiver<bool>,
) {
    let Ok(Ok(quic)) = timeout(GREETING_TIMEOUT, incoming.into_future()).await else {
        return;
    };
    let origin = Origin::Address(quic.remote_address());
    let accepting = accept_connection(quic.clone(), &identity);
    let Ok(Ok(connection)) = timeout(GREETING_TIMEOUT, accepting).await else {
        return;
    };
    answer_hello(connection, origin, &room, is_stopping, quic.closed()).await;
}

/// Waits for a connection's hello, and has the room answer it. `transport_closed` is ready once the
/// connection beneath the stream has ended.
pub(super) async fn answer_hello(
    mut connection: Box<dyn Connection>,
    origin: Origin,
    room: &RoomHandle,
    mut is_stopping: watch::Receiver<bool>,
    transport_closed: impl Future,
) {
    let hello = tokio::select! {
        biased;
        _ = is_stopping.wait_for(|is_stopping| *is_stopping) => Err(DisconnectReason::Stopped),
        hello = timeout(GREETING_TIMEOUT, connection.receive_message()) => match hello {
            Ok(Ok(hello)) => Ok(hello),
            Ok(Err(TransportError::Malformed)) => Err(DisconnectReason::Malformed),
            Ok(Err(_)) | Err(_) => return,
        },
    };
    let unjoined = match hello {
        Ok(hello) => room.greet(hello, connection, origin).await,
        Err(reason) => {
            connection.close(reason);
            Some(connection)
        }
    };
    let Some(mut connection) = unjoined else {
        return;
    };

    // Dropping the connection sooner could throw the status or the refusal away. A client may end
    // its stream once it has asked, so this waits for the QUIC connection itself too.
    let client_has_closed = async {
        connection.closed().await;
        transport_closed.await;
    };
    let is_interrupted = tokio::select! {
        biased;
        _ = timeout(GREETING_TIMEOUT, client_has_closed) => false,
        _ = is_stopping.wait_for(|is_stopping| *is_stopping) => true,
    };
    if is_interrupted {
        connection.close(DisconnectReason::Stopped);
        connection.closed().await;
    }
}
