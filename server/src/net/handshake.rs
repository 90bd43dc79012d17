//! Takes one QUIC connection from its first packet to the room's answer to its hello.

use std::sync::Arc;

use korok_shared::{
    connection::{Connection, TransportError},
    protocol::{DisconnectReason, limits::GREETING_TIMEOUT},
    transport::{QuicConnection, ServerIdentity},
};
use quinn::Incoming;
use tokio::{sync::watch, time::timeout};

use super::RoomHandle;

/// Returns when the room has taken the connection, or the client has had its answer.
pub(super) async fn run(
    incoming: Incoming,
    identity: Arc<ServerIdentity>,
    room: RoomHandle,
    mut is_stopping: watch::Receiver<bool>,
) {
    let Ok(Ok(quic)) = timeout(GREETING_TIMEOUT, incoming.into_future()).await else {
        return;
    };
    let address = quic.remote_address();
    let accepting = QuicConnection::accept(quic.clone(), &identity);
    let Ok(Ok(connection)) = timeout(GREETING_TIMEOUT, accepting).await else {
        return;
    };
    let mut connection: Box<dyn Connection> = Box::new(connection);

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
        Ok(hello) => room.greet(hello, connection, address).await,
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
        quic.closed().await;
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
