//! Serialises the reliable stream's messages. No other module knows that the format is bincode.

use bincode::config::{self, Config};
use serde::{Serialize, de::DeserializeOwned};

use super::limits::MAX_SERVER_MESSAGE_BYTES;
pub use crate::compat::codec::*;

/// Stops a forged length from reserving memory. A message can grow eightfold as it is decoded.
const MAX_DECODED_BYTES: usize = 8 * MAX_SERVER_MESSAGE_BYTES;

/// The error for bytes that are not a valid message of the expected type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed message")]
pub struct MalformedMessage;

/// Encodes a message of the protocol.
pub fn encode<T: Serialize>(message: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(message, bincode_config()).expect("messages are plain data")
}

/// Decodes a message that must fill `bytes` exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, MalformedMessage> {
    match bincode::serde::decode_from_slice(bytes, bincode_config()) {
        Ok((message, bytes_read)) if bytes_read == bytes.len() => Ok(message),
        _ => Err(MalformedMessage),
    }
}

/// Decodes data of any size that this same program encoded, such as a background job's result.
#[doc(hidden)]
pub fn decode_trusted<T: DeserializeOwned>(bytes: &[u8]) -> T {
    let decoded = bincode::serde::decode_from_slice(bytes, config::standard());
    decoded.expect("the program can read what it wrote").0
}

fn bincode_config() -> impl Config {
    config::standard().with_limit::<MAX_DECODED_BYTES>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn truncated_and_padded_messages_and_forged_lengths_are_malformed() {
        let whole = encode(&"korok");
        assert_eq!(decode::<String>(&whole).unwrap(), "korok");

        let truncated = &whole[..3];
        let padded = [&whole[..], &[0]].concat();
        let forged_length = encode(&u64::MAX);
        for bytes in [truncated, &padded, &forged_length] {
            assert_eq!(decode::<String>(bytes), Err(MalformedMessage));
        }
    }
}
