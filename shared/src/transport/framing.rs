//! Length-prefixed framing on the reliable stream: a 32-bit little-endian length, then a message.

use quinn::{ReadError, ReadExactError, RecvStream, SendStream, WriteError};
use serde::{Serialize, de::DeserializeOwned};

use super::error::TransportError;
use crate::protocol::codec;

/// Encodes a message with its length, so that the same bytes can be sent to many clients.
pub fn encode_frame<T: Serialize>(message: &T) -> Vec<u8> {
    let payload = codec::encode(message);
    let length_prefix = (payload.len() as u32).to_le_bytes();
    [&length_prefix[..], &payload].concat()
}

/// Sends one message.
pub async fn write_frame<T: Serialize>(
    stream: &mut SendStream,
    message: &T,
) -> Result<(), TransportError> {
    match stream.write_all(&encode_frame(message)).await {
        Ok(()) => Ok(()),
        Err(WriteError::ConnectionLost(error)) => Err(error.into()),
        Err(_) => Err(TransportError::Malformed),
    }
}

/// Waits for one message of at most `max_bytes`.
///
/// This is not cancel-safe: dropping the future loses part of a message, so do that only when
/// giving the stream up.
pub async fn read_frame<T: DeserializeOwned>(
    stream: &mut RecvStream,
    max_bytes: usize,
) -> Result<T, TransportError> {
    let mut length_prefix = [0; 4];
    read_exact(stream, &mut length_prefix).await?;
    let length = u32::from_le_bytes(length_prefix) as usize;
    if length > max_bytes {
        return Err(TransportError::Malformed);
    }
    let mut payload = vec![0; length];
    read_exact(stream, &mut payload).await?;
    Ok(codec::decode(&payload)?)
}

async fn read_exact(stream: &mut RecvStream, buffer: &mut [u8]) -> Result<(), TransportError> {
    match stream.read_exact(buffer).await {
        Ok(()) => Ok(()),
        Err(ReadExactError::ReadError(ReadError::ConnectionLost(error))) => Err(error.into()),
        Err(_) => Err(TransportError::Malformed),
    }
}
