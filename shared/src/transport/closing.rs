//! Ends a connection so that the client learns why, even on a lossy link.
//!
//! QUIC does not retransmit its closing packet when that is lost. So the server first sends the
//! reason on a stream of its own, which is reliable, and closes when that has been acknowledged.
//! The stream holds the [`Remedy`] in one byte, and then the sentence.

use std::time::Duration;

use quinn::{Connection, ConnectionError, ReadError, ReadToEndError, VarInt};
use tokio::time::timeout;

use super::{LEAVING, LinkError};
use crate::protocol::{Farewell, Remedy, printable};

pub(super) const MAX_FAREWELL_BYTES: usize = 1024;

/// Closes a connection, telling the other end why. The one packet that says so may be lost.
pub fn send_off(connection: &Connection, farewell: &Farewell) {
    connection.close(
        VarInt::from_u32(farewell.remedy() as u32),
        farewell.to_string().as_bytes(),
    );
}

/// Tells a client why it must go, waits up to `limit` for it to acknowledge that, and closes.
pub async fn send_off_reliably(connection: &Connection, farewell: &Farewell, limit: Duration) {
    // An older client allows no such stream, and gets only the closing packet.
    if let Ok(Ok(mut stream)) = timeout(Duration::ZERO, connection.open_uni()).await {
        let bytes = [&[farewell.remedy() as u8], farewell.to_string().as_bytes()].concat();
        let delivery = async {
            stream.set_priority(1).ok()?;
            stream.write_all(&bytes).await.ok()?;
            stream.finish().ok()?;
            stream.stopped().await.ok()
        };
        timeout(limit, delivery).await.ok();
    }
    send_off(connection, farewell);
}

/// Waits until the server says farewell or the connection ends, and returns the reason.
pub(super) async fn ended(connection: &Connection) -> LinkError {
    let mut stream = match connection.accept_uni().await {
        Ok(stream) => stream,
        Err(error) => return error.into(),
    };
    match stream.read_to_end(MAX_FAREWELL_BYTES).await.as_deref() {
        Ok([code, sentence @ ..]) => closed(u64::from(*code), sentence),
        Err(ReadToEndError::Read(ReadError::ConnectionLost(error))) => error.clone().into(),
        _ => LinkError::Malformed,
    }
}

pub(super) fn closed(code: u64, sentence: &[u8]) -> LinkError {
    LinkError::Closed(
        printable(&String::from_utf8_lossy(sentence)),
        Remedy::of(code),
    )
}

/// Whether a client closed its connection because its player chose to go.
pub fn has_left(connection: &Connection) -> bool {
    let Some(ConnectionError::ApplicationClosed(close)) = connection.close_reason() else {
        return false;
    };
    close.error_code == LEAVING
}
