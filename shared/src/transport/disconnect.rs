//! Ends a connection so that the client learns why, even on a lossy network.
//!
//! QUIC does not retransmit its closing packet when that is lost. So the server first sends the
//! reason on a reliable stream of its own, and closes when that has been acknowledged. The stream
//! holds the close code in one byte, and then the sentence.

use std::time::Duration;

use quinn::{
    Connection, ConnectionError, ReadError, ReadToEndError, SendStream, TransportErrorCode, VarInt,
};
use tokio::time::timeout;

use crate::{
    connection::TransportError,
    protocol::DisconnectReason,
    quic::settings::{MAX_REASON_BYTES, PLAYER_LEFT_CODE, REASON_STREAM_PRIORITY},
};

/// Closes a connection, telling the other end why. The one packet that says so may be lost.
pub fn disconnect(connection: &Connection, reason: &DisconnectReason) {
    let code = VarInt::from_u32(reason.close_code() as u32);
    connection.close(code, reason.to_string().as_bytes());
}

/// Sends a client the reason, waits up to `max_wait` for it to be acknowledged, and closes.
pub async fn disconnect_reliably(
    connection: &Connection,
    reason: &DisconnectReason,
    max_wait: Duration,
) {
    // An older client allows no such stream, and gets only the closing packet.
    if let Ok(Ok(mut stream)) = timeout(Duration::ZERO, connection.open_uni()).await {
        timeout(max_wait, send_reason(&mut stream, reason))
            .await
            .ok();
    }
    disconnect(connection, reason);
}

/// Whether a client closed its connection because its player chose to leave.
pub fn was_closed_by_player(connection: &Connection) -> bool {
    let Some(ConnectionError::ApplicationClosed(close)) = connection.close_reason() else {
        return false;
    };
    close.error_code == PLAYER_LEFT_CODE.into()
}

/// Writes the reason, and waits until the client has acknowledged all of it.
async fn send_reason(stream: &mut SendStream, reason: &DisconnectReason) -> std::io::Result<()> {
    stream.set_priority(REASON_STREAM_PRIORITY)?;
    stream.write_all(&reason.encode()).await?;
    stream.finish()?;
    stream.stopped().await?;
    Ok(())
}

/// Waits until the server sends its reason or the connection ends, and returns why it ended.
pub(super) async fn receive_reason(connection: &Connection) -> TransportError {
    let mut stream = match connection.accept_uni().await {
        Ok(stream) => stream,
        Err(error) => return error.into(),
    };
    match stream.read_to_end(MAX_REASON_BYTES).await.as_deref() {
        Ok([code, sentence @ ..]) => TransportError::closed_by_peer(u64::from(*code), sentence),
        Err(ReadToEndError::Read(ReadError::ConnectionLost(error))) => error.clone().into(),
        _ => TransportError::Malformed,
    }
}

impl From<ConnectionError> for TransportError {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::ApplicationClosed(close) if !close.reason.is_empty() => {
                Self::closed_by_peer(close.error_code.into(), &close.reason)
            }
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Self::Busy
            }
            _ => Self::Lost,
        }
    }
}
