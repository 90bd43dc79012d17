//! Length-prefixed framing on the reliable stream: a 32-bit little-endian length, then a message.

use bytes::{Buf, Bytes, BytesMut};
use serde::Serialize;

use crate::protocol::codec::{self, MalformedMessage};

const PREFIX_BYTES: usize = size_of::<u32>();

/// Encodes a message with its length.
pub fn encode_frame<T: Serialize>(message: &T) -> Vec<u8> {
    let payload = codec::encode(message);
    let length_prefix = (payload.len() as u32).to_le_bytes();
    [&length_prefix[..], &payload].concat()
}

/// Messages that are encoded and framed. Clones share the bytes, so a broadcast encodes once.
#[derive(Clone)]
pub struct MessageBatch(Bytes);

impl MessageBatch {
    /// Encodes one message.
    pub fn of<T: Serialize>(message: &T) -> Self {
        Self(encode_frame(message).into())
    }

    /// Encodes several messages, in order.
    pub fn of_all<T: Serialize>(messages: &[T]) -> Self {
        Self(messages.iter().flat_map(encode_frame).collect())
    }

    /// The bytes that go on the stream.
    pub fn into_bytes(self) -> Bytes {
        self.0
    }
}

/// Splits a stream of bytes, which arrives in pieces of any size, into messages.
pub struct FrameDecoder {
    buffer: BytesMut,
    max_message_bytes: usize,
}

impl FrameDecoder {
    /// Creates a decoder that rejects any message longer than `max_message_bytes`.
    pub fn new(max_message_bytes: usize) -> Self {
        Self {
            buffer: BytesMut::new(),
            max_message_bytes,
        }
    }

    /// Adds the next piece of the stream.
    ///
    /// The buffer stays bounded if this is called only when no message is left.
    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
    }

    /// Removes the next message, if all of it has arrived.
    pub fn next_message(&mut self) -> Result<Option<Bytes>, MalformedMessage> {
        let Some(prefix) = self.buffer.first_chunk::<PREFIX_BYTES>() else {
            return Ok(None);
        };
        let length = u32::from_le_bytes(*prefix) as usize;
        if length > self.max_message_bytes {
            return Err(MalformedMessage);
        }
        if self.buffer.len() < PREFIX_BYTES + length {
            return Ok(None);
        }
        self.buffer.advance(PREFIX_BYTES);
        Ok(Some(self.buffer.split_to(length).freeze()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_come_out_whole_however_the_stream_is_cut() {
        let stream = MessageBatch::of_all(&["one", "", "three"]).into_bytes();
        for piece_bytes in 1..=stream.len() {
            let mut decoder = FrameDecoder::new(6);
            let mut messages = Vec::new();
            for piece in stream.chunks(piece_bytes) {
                decoder.push(piece);
                while let Some(bytes) = decoder.next_message().unwrap() {
                    messages.push(codec::decode::<String>(&bytes).unwrap());
                }
            }
            assert_eq!(messages, ["one", "", "three"]);
        }
    }

    #[test]
    fn a_message_that_is_too_long_is_rejected_before_its_body_arrives() {
        let mut decoder = FrameDecoder::new(6);
        decoder.push(&7_u32.to_le_bytes());
        assert_eq!(decoder.next_message(), Err(MalformedMessage));
    }
}
