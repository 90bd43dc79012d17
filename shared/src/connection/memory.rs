//! A connection between two ends in one process, with no socket and no encryption.
//!
//! The bytes are the same as on a network, so solo play exercises the code that online play does.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    task::{Context, Poll, Waker},
    time::Duration,
};

use bytes::Bytes;

use super::{
    Connection, FrameDecoder, MAX_QUEUED_BATCHES, MessageBatch, Received, SendQueueFull,
    TrafficCounters, TransportError,
};
use crate::{
    lock,
    protocol::{DisconnectReason, NetRoute, limits::MAX_SERVER_MESSAGE_BYTES},
};

/// With this many datagrams unread, which is two seconds' worth, the oldest is dropped.
const MAX_QUEUED_DATAGRAMS: usize = 64;

/// One end of an in-memory [`Connection`]. The two ends may be on different threads.
pub struct MemoryConnection {
    inbox: Arc<Mutex<Inbox>>,
    peer_inbox: Arc<Mutex<Inbox>>,
    decoder: FrameDecoder,
    traffic: TrafficCounters,
}

#[derive(Default)]
struct Inbox {
    batches: VecDeque<Bytes>,
    datagrams: VecDeque<Bytes>,
    /// Why the connection ended. The reader is told once it has read everything else.
    end: Option<TransportError>,
    reader: Option<Waker>,
}

impl Inbox {
    fn wake_reader(&mut self) {
        if let Some(reader) = self.reader.take() {
            reader.wake();
        }
    }

    fn end_with(&mut self, error: TransportError) {
        self.end.get_or_insert(error);
        self.wake_reader();
    }
}

impl MemoryConnection {
    /// Creates both ends.
    pub fn pair() -> (Self, Self) {
        let end = |inbox: &Arc<_>, peer_inbox: &Arc<_>| Self {
            inbox: Arc::clone(inbox),
            peer_inbox: Arc::clone(peer_inbox),
            decoder: FrameDecoder::new(MAX_SERVER_MESSAGE_BYTES),
            traffic: TrafficCounters::default(),
        };
        let first = Arc::default();
        let second = Arc::default();
        (end(&first, &second), end(&second, &first))
    }
}

impl Connection for MemoryConnection {
    fn send_messages(&mut self, messages: MessageBatch) -> Result<(), SendQueueFull> {
        let mut inbox = lock(&self.peer_inbox);
        if inbox.end.is_some() {
            return Ok(());
        }
        if inbox.batches.len() == MAX_QUEUED_BATCHES {
            return Err(SendQueueFull);
        }
        let bytes = messages.into_bytes();
        self.traffic.bytes_sent += bytes.len() as u64;
        inbox.batches.push_back(bytes);
        inbox.wake_reader();
        Ok(())
    }

    fn send_datagram(&mut self, bytes: Bytes) {
        let mut inbox = lock(&self.peer_inbox);
        if inbox.end.is_some() {
            return;
        }
        if inbox.datagrams.len() == MAX_QUEUED_DATAGRAMS {
            inbox.datagrams.pop_front();
            self.traffic.packets_lost += 1;
        }
        self.traffic.packets_sent += 1;
        self.traffic.bytes_sent += bytes.len() as u64;
        inbox.datagrams.push_back(bytes);
        inbox.wake_reader();
    }

    fn poll_receive(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<Result<Received, TransportError>> {
        let mut inbox = lock(&self.inbox);
        if let Some(bytes) = inbox.datagrams.pop_front() {
            self.traffic.bytes_received += bytes.len() as u64;
            return Poll::Ready(Ok(Received::Datagram(bytes)));
        }
        loop {
            if let Some(bytes) = self.decoder.next_message()? {
                return Poll::Ready(Ok(Received::Message(bytes)));
            }
            let Some(batch) = inbox.batches.pop_front() else {
                break;
            };
            self.traffic.bytes_received += batch.len() as u64;
            self.decoder.push(&batch);
        }
        if let Some(error) = &inbox.end {
            return Poll::Ready(Err(error.clone()));
        }
        inbox.reader = Some(context.waker().clone());
        Poll::Pending
    }

    fn close(&mut self, reason: DisconnectReason) {
        let error = match reason {
            DisconnectReason::Left => TransportError::Left,
            reason => TransportError::Closed(reason.to_string(), reason.close_code()),
        };
        lock(&self.peer_inbox).end_with(error);
        lock(&self.inbox).end_with(TransportError::Lost);
    }

    fn route(&self) -> NetRoute {
        NetRoute::Local
    }

    fn round_trip(&self) -> Duration {
        Duration::ZERO
    }

    fn traffic(&self) -> TrafficCounters {
        self.traffic
    }
}

impl Drop for MemoryConnection {
    fn drop(&mut self) {
        lock(&self.peer_inbox).end_with(TransportError::Lost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::codec;

    fn read_all(connection: &mut dyn Connection) -> (Vec<Received>, TransportError) {
        let mut received = Vec::new();
        loop {
            match connection.try_receive() {
                Ok(next) => received.push(next.expect("the connection has ended")),
                Err(error) => return (received, error),
            }
        }
    }

    #[test]
    fn what_was_sent_before_a_close_arrives_and_then_the_reason_does() {
        let (mut client, mut server) = MemoryConnection::pair();
        client.send_messages(MessageBatch::of(&"before")).unwrap();
        client.close(DisconnectReason::Left);
        client.send_messages(MessageBatch::of(&"after")).unwrap();
        drop(client);

        let before = Received::Message(codec::encode(&"before").into());
        assert_eq!(read_all(&mut server), (vec![before], TransportError::Left));
    }

    #[test]
    fn a_reader_that_stalls_keeps_only_the_newest_datagrams() {
        let (mut server, mut client) = MemoryConnection::pair();
        for number in 0..=u8::MAX {
            server.send_datagram(vec![number].into());
        }
        drop(server);

        let (received, error) = read_all(&mut client);
        assert_eq!(received.len(), MAX_QUEUED_DATAGRAMS);
        assert_eq!(
            received.last(),
            Some(&Received::Datagram(vec![u8::MAX].into()))
        );
        assert_eq!(error, TransportError::Lost);
    }
}
