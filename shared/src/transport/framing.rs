//! Reads and writes single messages on QUIC streams, for programs that hold the streams themselves.

use quinn::{ReadError, ReadExactError, RecvStream, SendStream, WriteError};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    connection::{TransportError, encode_frame},
    protocol::codec,
};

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
