//! Messages on the reliable stream: a 32-bit little-endian length, then that many bytes.

use quinn::{ReadError, ReadExactError, RecvStream, SendStream, WriteError};
use serde::{Serialize, de::DeserializeOwned};

use super::TransportError;
use crate::protocol::codec;

/// One message as it goes on the stream, for sending to many.
pub fn encode_frame<T: Serialize>(message: &T) -> Vec<u8> {
    let body = codec::encode(message);
    [&(body.len() as u32).to_le_bytes()[..], &body].concat()
}

/// Sends one message.
pub async fn write_frame<T: Serialize>(
    stream: &mut SendStream,
    message: &T,
) -> Result<(), TransportError> {
    stream
        .write_all(&encode_frame(message))
        .await
        .map_err(|error| match error {
            WriteError::ConnectionLost(error) => error.into(),
            _ => TransportError::Malformed,
        })
}

/// Waits for one message of at most `max_bytes`.
///
/// Cancelling this loses part of a message, so do that only when giving the stream up.
pub async fn read_frame<T: DeserializeOwned>(
    stream: &mut RecvStream,
    max_bytes: usize,
) -> Result<T, TransportError> {
    let ended = |error| match error {
        ReadExactError::ReadError(ReadError::ConnectionLost(error)) => TransportError::from(error),
        _ => TransportError::Malformed,
    };
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.map_err(ended)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > max_bytes {
        return Err(TransportError::Malformed);
    }
    let mut body = vec![0; length];
    stream.read_exact(&mut body).await.map_err(ended)?;
    Ok(codec::decode(&body)?)
}
