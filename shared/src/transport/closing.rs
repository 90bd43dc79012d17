//! Ends a connection so that the client learns why, even on a lossy link.
//!
//! QUIC does not retransmit its closing packet when that is lost. So the server first sends the
//! reason on a stream of its own, which is reliable, and closes when that has been acknowledged.
//! The stream holds the [`CloseCode`] in one byte, and then the sentence.

use std::time::Duration;

use quinn::{Connection, ConnectionError, ReadError, ReadToEndError, VarInt};
use tokio::time::timeout;

use super::{LEAVING, TransportError};
use crate::protocol::{CloseCode, DisconnectReason, sanitize_line};

pub(super) const MAX_FAREWELL_BYTES: usize = 1024;

/// Closes a connection, telling the other end why. The one packet that says so may be lost.
pub fn disconnect(connection: &Connection, farewell: &DisconnectReason) {
    connection.close(
        VarInt::from_u32(farewell.close_code() as u32),
        farewell.to_string().as_bytes(),
    );
}

/// Tells a client why it must go, waits up to `limit` for it to acknowledge that, and closes.
pub async fn disconnect_reliably(
    connection: &Connection,
    farewell: &DisconnectReason,
    limit: Duration,
) {
    // An older client allows no such stream, and gets only the closing packet.
    if let Ok(Ok(mut stream)) = timeout(Duration::ZERO, connection.open_uni()).await {
        let bytes = [
            &[farewell.close_code() as u8],
            farewell.to_string().as_bytes(),
        ]
        .concat();
        let delivery = async {
            stream.set_priority(1).ok()?;
            stream.write_all(&bytes).await.ok()?;
            stream.finish().ok()?;
            stream.stopped().await.ok()
        };
        timeout(limit, delivery).await.ok();
    }
    disconnect(connection, farewell);
}

/// Waits until the server says farewell or the connection ends, and returns the reason.
pub(super) async fn ended(connection: &Connection) -> TransportError {
    let mut stream = match connection.accept_uni().await {
        Ok(stream) => stream,
        Err(error) => return error.into(),
    };
    match stream.read_to_end(MAX_FAREWELL_BYTES).await.as_deref() {
        Ok([code, sentence @ ..]) => closed(u64::from(*code), sentence),
        Err(ReadToEndError::Read(ReadError::ConnectionLost(error))) => error.clone().into(),
        _ => TransportError::Malformed,
    }
}

pub(super) fn closed(code: u64, sentence: &[u8]) -> TransportError {
    TransportError::Closed(
        sanitize_line(&String::from_utf8_lossy(sentence)),
        CloseCode::from_wire(code),
    )
}

/// Whether a client closed its connection because its player chose to go.
pub fn was_closed_by_player(connection: &Connection) -> bool {
    let Some(ConnectionError::ApplicationClosed(close)) = connection.close_reason() else {
        return false;
    };
    close.error_code == LEAVING
}
