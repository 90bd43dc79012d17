//! The messages of the stream to bytes and back. No other module knows which format that is.

use bincode::config::{self, Config};
use serde::{Serialize, de::DeserializeOwned};

use super::limits::MAX_SERVER_MESSAGE_BYTES;

/// Bytes that are not the message they should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed message")]
pub struct MalformedMessage;

/// The limit stops a forged length from reserving memory. It counts decoded bytes, which can be
/// eight times the encoded ones.
fn format() -> impl Config {
    config::standard().with_limit::<{ 8 * MAX_SERVER_MESSAGE_BYTES }>()
}

/// Encodes a message of the protocol.
pub fn encode<T: Serialize>(message: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(message, format()).expect("messages are plain data")
}

/// Decodes a message that must fill `bytes` exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, MalformedMessage> {
    match bincode::serde::decode_from_slice(bytes, format()) {
        Ok((message, used)) if used == bytes.len() => Ok(message),
        _ => Err(MalformedMessage),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cut_padded_and_boastful_messages_are_malformed() {
        let whole = encode(&"korok");
        assert_eq!(decode::<String>(&whole).unwrap(), "korok");

        let padded = [&whole[..], &[0]].concat();
        for bytes in [&whole[..3], &padded, &encode(&u64::MAX)] {
            assert_eq!(decode::<String>(bytes), Err(MalformedMessage));
        }
    }
}
