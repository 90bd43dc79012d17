//! A [`Connection`] over QUIC: one bidirectional stream for messages, and QUIC's datagrams.
//!
//! An open connection has no task of its own. Its owner polls it, which spares a busy server from
//! waking a task for every datagram.

use std::{
    collections::VecDeque,
    pin::{Pin, pin},
    task::{Context, Poll, Waker, ready},
    time::Duration,
};

use bytes::{Buf, Bytes};
use quinn::{ConnectionError, ReadError, RecvStream, SendStream, WriteError};
use tokio::{runtime::Handle, task::JoinHandle, time::timeout};

use super::{
    dialled::DialledConnection,
    disconnect::{disconnect_reliably, receive_reason, was_closed_by_player},
};
use crate::{
    connection::{
        Connection, FrameDecoder, MAX_QUEUED_BATCHES, MessageBatch, Received, SendQueueFull,
        TrafficCounters, TransportError,
    },
    protocol::{
        DisconnectReason,
        limits::{GREETING_TIMEOUT, MAX_CLIENT_MESSAGE_BYTES, MAX_SERVER_MESSAGE_BYTES},
    },
};

/// How long a refusal is retransmitted. The client waits for an answer a little longer than this.
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(6);
/// How long a reason is retransmitted to a player. After three seconds without snapshots the client
/// dials again, so the closing packet must have had its chance before then.
const DISCONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// The most that is read from the stream at once.
const READ_BYTES: usize = 4096;

type BoxFuture<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// Either end of a QUIC connection.
///
/// It is made inside a tokio runtime, and may then be used anywhere.
pub struct QuicConnection {
    quic: quinn::Connection,
    state: ConnectionState,
    runtime: Handle,
}

enum ConnectionState {
    Open(Box<OpenChannels>),
    /// This task delivers the reason for closing.
    Closing(JoinHandle<()>),
    Closed,
}

struct OpenChannels {
    /// The client's end has this, and the server's does not.
    dialled: Option<DialledConnection>,
    send: SendStream,
    unsent: VecDeque<Bytes>,
    has_sent: bool,
    receive: RecvStream,
    decoder: FrameDecoder,
    next_datagram: BoxFuture<Result<Bytes, ConnectionError>>,
    peer_reason: BoxFuture<TransportError>,
    failure: Option<TransportError>,
}

impl QuicConnection {
    /// Makes the client's end, by opening the stream.
    pub async fn open(dialled: DialledConnection) -> Result<Self, TransportError> {
        let quic = dialled.connection.clone();
        let opened = timeout(GREETING_TIMEOUT, quic.open_bi()).await;
        let streams = opened.map_err(|_| TransportError::Lost)??;
        Ok(Self::new(
            quic,
            streams,
            Some(dialled),
            MAX_SERVER_MESSAGE_BYTES,
        ))
    }

    /// Makes the server's end, by waiting for the client to open the stream.
    pub async fn accept(quic: quinn::Connection) -> Result<Self, TransportError> {
        let streams = quic.accept_bi().await?;
        Ok(Self::new(quic, streams, None, MAX_CLIENT_MESSAGE_BYTES))
    }

    fn new(
        quic: quinn::Connection,
        (send, receive): (SendStream, RecvStream),
        dialled: Option<DialledConnection>,
        max_message_bytes: usize,
    ) -> Self {
        let watched = quic.clone();
        let is_server = dialled.is_none();
        let peer_reason = async move {
            let reason = receive_reason(&watched).await;
            if is_server && was_closed_by_player(&watched) {
                TransportError::Left
            } else {
                reason
            }
        };
        let channels = OpenChannels {
            dialled,
            send,
            unsent: VecDeque::new(),
            has_sent: false,
            receive,
            decoder: FrameDecoder::new(max_message_bytes),
            next_datagram: read_datagram(quic.clone()),
            peer_reason: Box::pin(peer_reason),
            failure: None,
        };
        Self {
            quic,
            state: ConnectionState::Open(Box::new(channels)),
            runtime: Handle::current(),
        }
    }
}

impl Connection for QuicConnection {
    fn send_messages(&mut self, messages: MessageBatch) -> Result<(), SendQueueFull> {
        let ConnectionState::Open(channels) = &mut self.state else {
            return Ok(());
        };
        if channels.unsent.len() == MAX_QUEUED_BATCHES {
            return Err(SendQueueFull);
        }
        channels.unsent.push_back(messages.into_bytes());
        channels.has_sent = true;
        // A write that fails will fail again in `poll_receive`, which reports it.
        channels.flush(&mut Context::from_waker(Waker::noop())).ok();
        Ok(())
    }

    fn send_datagram(&mut self, bytes: Bytes) {
        // A datagram that cannot be sent counts as lost.
        self.quic.send_datagram(bytes).ok();
    }

    fn poll_receive(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<Result<Received, TransportError>> {
        match &mut self.state {
            ConnectionState::Open(channels) => {
                if let Some(failure) = &channels.failure {
                    return Poll::Ready(Err(failure.clone()));
                }
                let result = ready!(channels.poll_receive(&self.quic, context));
                channels.failure = result.as_ref().err().cloned();
                Poll::Ready(result)
            }
            ConnectionState::Closing(task) => {
                ready!(Pin::new(task).poll(context)).ok();
                self.state = ConnectionState::Closed;
                Poll::Ready(Err(TransportError::Lost))
            }
            ConnectionState::Closed => Poll::Ready(Err(TransportError::Lost)),
        }
    }

    fn close(&mut self, reason: DisconnectReason) {
        self.state = match std::mem::replace(&mut self.state, ConnectionState::Closed) {
            ConnectionState::Open(channels) => ConnectionState::Closing(
                self.runtime
                    .spawn(channels.close(self.quic.clone(), reason)),
            ),
            already_closed => already_closed,
        };
    }

    fn round_trip(&self) -> Duration {
        self.quic.rtt()
    }

    fn traffic(&self) -> TrafficCounters {
        let stats = self.quic.stats();
        TrafficCounters {
            bytes_received: stats.udp_rx.bytes,
            bytes_sent: stats.udp_tx.bytes,
            packets_sent: stats.path.sent_packets,
            packets_lost: stats.path.lost_packets,
        }
    }
}

impl OpenChannels {
    fn poll_receive(
        &mut self,
        quic: &quinn::Connection,
        context: &mut Context<'_>,
    ) -> Poll<Result<Received, TransportError>> {
        if let Poll::Ready(result) = self.next_datagram.as_mut().poll(context) {
            self.next_datagram = read_datagram(quic.clone());
            if let Ok(bytes) = result {
                return Poll::Ready(Ok(Received::Datagram(bytes)));
            }
        }
        let flushed = self.flush(context);
        let read = self.read_message(context);
        if let Ok(Some(bytes)) = read {
            return Poll::Ready(Ok(Received::Message(bytes)));
        }
        // The peer's own reason says more than the stream errors that may come with it.
        if let Poll::Ready(reason) = self.peer_reason.as_mut().poll(context) {
            return Poll::Ready(Err(reason));
        }
        read?;
        flushed?;
        Poll::Pending
    }

    /// Writes as much as flow control allows. A lost connection is left to `peer_reason`.
    fn flush(&mut self, context: &mut Context<'_>) -> Result<(), TransportError> {
        while let Some(bytes) = self.unsent.front_mut() {
            match Pin::new(&mut self.send).poll_write(context, bytes) {
                Poll::Ready(Ok(written)) => bytes.advance(written),
                Poll::Pending | Poll::Ready(Err(WriteError::ConnectionLost(_))) => break,
                Poll::Ready(Err(_)) => return Err(TransportError::Lost),
            }
            if bytes.is_empty() {
                self.unsent.pop_front();
            }
        }
        Ok(())
    }

    /// Reads until a message is whole. A lost connection is left to `peer_reason`.
    fn read_message(&mut self, context: &mut Context<'_>) -> Result<Option<Bytes>, TransportError> {
        loop {
            if let Some(message) = self.decoder.next_message()? {
                return Ok(Some(message));
            }
            match pin!(self.receive.read_chunk(READ_BYTES, true)).poll(context) {
                Poll::Ready(Ok(Some(chunk))) => self.decoder.push(&chunk.bytes),
                Poll::Pending | Poll::Ready(Err(ReadError::ConnectionLost(_))) => return Ok(None),
                // The stream lasts as long as the connection, so a peer may not end it.
                Poll::Ready(Ok(None) | Err(_)) => return Err(TransportError::Malformed),
            }
        }
    }

    /// Dropping a stream ends it, so this keeps both until the peer has been told why.
    async fn close(self: Box<Self>, quic: quinn::Connection, reason: DisconnectReason) {
        match &self.dialled {
            Some(dialled) => dialled.close().await,
            None if self.has_sent => disconnect_reliably(&quic, &reason, DISCONNECT_TIMEOUT).await,
            None => disconnect_reliably(&quic, &reason, REFUSAL_TIMEOUT).await,
        }
    }
}

fn read_datagram(quic: quinn::Connection) -> BoxFuture<Result<Bytes, ConnectionError>> {
    Box::pin(async move { quic.read_datagram().await })
}
