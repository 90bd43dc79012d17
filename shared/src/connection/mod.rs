//! The interface between the game and whatever carries its bytes.
//!
//! A room and a client see only a [`Connection`]. `transport` and `relay` each make them over
//! QUIC. [`MemoryConnection`] is another kind, for a room in the same process.

mod error;
mod framing;
mod memory;

use std::{
    future::poll_fn,
    task::{Context, Poll, Waker},
    time::Duration,
};

use bytes::Bytes;

use crate::protocol::{DisconnectReason, Fingerprint, NetRoute, ServerAddress};
pub use error::{SendQueueFull, TransportError};
pub use framing::{FrameDecoder, MessageBatch, encode_frame};
pub use memory::MemoryConnection;

/// The most batches that wait for the other end. A peer with more waiting is not reading.
pub const MAX_QUEUED_BATCHES: usize = 512;

/// One end of a connection: a reliable, ordered stream of messages, and unreliable datagrams.
///
/// No method waits, so a room can serve every player from one loop. A connection that is dropped
/// without [`Self::close`] looks to the other end like one that was lost.
pub trait Connection: Send {
    /// Queues messages on the reliable stream.
    fn send_messages(&mut self, messages: MessageBatch) -> Result<(), SendQueueFull>;

    /// Sends a datagram, which may be lost, delayed or reordered.
    fn send_datagram(&mut self, bytes: Bytes);

    /// Returns a datagram if one is waiting, or else a message, or else why the connection ended.
    ///
    /// This also sends queued messages that did not fit before, so call it regularly. Once it has
    /// returned an error, it returns nothing else.
    fn poll_receive(&mut self, context: &mut Context<'_>)
    -> Poll<Result<Received, TransportError>>;

    /// Tells the other end why this one is closing. Only the first call has any effect.
    ///
    /// A client closes only when its player leaves, and gives [`DisconnectReason::Left`].
    ///
    /// The reason is delivered even if this is dropped next. [`Self::poll_receive`] returns an
    /// error once the delivery is over.
    fn close(&mut self, reason: DisconnectReason);

    /// The current estimate of the round-trip time.
    fn round_trip(&self) -> Duration;

    /// The totals of what has been sent and received so far.
    fn traffic(&self) -> TrafficCounters;

    /// The way that packets take at the moment.
    fn route(&self) -> NetRoute;
}

/// A server that has proved which certificate it holds.
#[derive(Clone)]
#[non_exhaustive]
pub struct VerifiedServer {
    /// Which of the invite's addresses answered. There is none if a relay found the server.
    pub address: Option<ServerAddress>,
    /// The fingerprint of its certificate.
    pub fingerprint: Fingerprint,
}

impl VerifiedServer {
    /// Describes a server whose proof the caller has checked.
    pub fn new(address: Option<ServerAddress>, fingerprint: Fingerprint) -> Self {
        Self {
            address,
            fingerprint,
        }
    }
}

/// The outcome of dialling: a connection on which nothing has been sent, and who is at its end.
pub type DialOutcome = Result<(Box<dyn Connection>, VerifiedServer), TransportError>;

/// Something that has arrived on a [`Connection`], which will never have a third channel.
#[derive(Debug, PartialEq)]
pub enum Received {
    /// One whole message from the reliable stream, without its framing.
    Message(Bytes),
    /// One datagram.
    Datagram(Bytes),
}

/// The running totals of one [`Connection`], with the transport's own overhead.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TrafficCounters {
    /// The bytes that have arrived.
    pub bytes_received: u64,
    /// The bytes that have been sent.
    pub bytes_sent: u64,
    /// The packets that have been sent.
    pub packets_sent: u64,
    /// How many of those are known to be lost.
    pub packets_lost: u64,
}

impl dyn Connection + '_ {
    /// Returns whatever has arrived, without waiting.
    pub fn try_receive(&mut self) -> Result<Option<Received>, TransportError> {
        match self.poll_receive(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(received) => received.map(Some),
            Poll::Pending => Ok(None),
        }
    }

    /// Waits for something to arrive. Cancelling this loses nothing.
    pub async fn receive(&mut self) -> Result<Received, TransportError> {
        poll_fn(|context| self.poll_receive(context)).await
    }

    /// Waits for a message, and discards any datagrams that come before it.
    pub async fn receive_message(&mut self) -> Result<Bytes, TransportError> {
        loop {
            if let Received::Message(bytes) = self.receive().await? {
                return Ok(bytes);
            }
        }
    }

    /// Waits for the connection to end or fail, and discards whatever arrives meanwhile.
    pub async fn closed(&mut self) {
        while self.receive().await.is_ok() {}
    }
}
