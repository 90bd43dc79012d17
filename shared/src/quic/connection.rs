//! A [`Connection`] over QUIC: one bidirectional stream for messages, and QUIC's datagrams.
//!
//! A WebTransport session and a connection through a relay are the same but for their [`QuicPeer`].
//!
//! An open connection's owner polls it, which spares a busy server from waking a task for every
//! datagram. Its own task sleeps until there is a reason for closing to deliver.

use std::{
    collections::VecDeque,
    mem::MaybeUninit,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, Waker, ready},
    time::Duration,
};

use bytes::{Buf, Bytes};
use n0_future::task::{JoinHandle, spawn};
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    sync::oneshot,
};

use super::QuicPeer;
use crate::{
    connection::{
        Connection, FrameDecoder, MAX_QUEUED_BATCHES, MessageBatch, Received, SendQueueFull,
        TrafficCounters, TransportError,
    },
    protocol::{DisconnectReason, NetRoute},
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
/// Natively it is made inside a tokio runtime, and may then be used anywhere.
pub(crate) struct QuicConnection<Peer> {
    peer: Arc<Peer>,
    state: ConnectionState,
    closing_task: JoinHandle<()>,
}

enum ConnectionState {
    /// The sender gives the closing task its work.
    Open(Box<OpenChannels>, oneshot::Sender<BoxFuture<()>>),
    Closing,
    Closed,
}

struct OpenChannels {
    send: Pin<Box<dyn AsyncWrite + Send>>,
    unsent: VecDeque<Bytes>,
    has_sent: bool,
    receive: Pin<Box<dyn AsyncRead + Send>>,
    decoder: FrameDecoder,
    next_datagram: BoxFuture<Option<Bytes>>,
    peer_reason: BoxFuture<TransportError>,
    failure: Option<TransportError>,
}

impl<Peer: QuicPeer> QuicConnection<Peer> {
    pub(crate) fn boxed(
        peer: Peer,
        send: impl AsyncWrite + Send + 'static,
        receive: impl AsyncRead + Send + 'static,
    ) -> Box<dyn Connection> {
        let peer = Arc::new(peer);
        let watched = peer.clone();
        let channels = OpenChannels {
            send: Box::pin(send),
            unsent: VecDeque::new(),
            has_sent: false,
            receive: Box::pin(receive),
            decoder: FrameDecoder::new(peer.max_message_bytes()),
            next_datagram: read_datagram(peer.clone()),
            peer_reason: Box::pin(async move { watched.ended().await }),
            failure: None,
        };
        let (closer, closing) = oneshot::channel::<BoxFuture<()>>();
        Box::new(Self {
            peer,
            state: ConnectionState::Open(Box::new(channels), closer),
            closing_task: spawn(async {
                if let Ok(closing) = closing.await {
                    closing.await;
                }
            }),
        })
    }
}

impl<Peer: QuicPeer> Connection for QuicConnection<Peer> {
    fn send_messages(&mut self, messages: MessageBatch) -> Result<(), SendQueueFull> {
        let ConnectionState::Open(channels, _) = &mut self.state else {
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
        self.peer.send_datagram(bytes);
    }

    fn poll_receive(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<Result<Received, TransportError>> {
        match &mut self.state {
            ConnectionState::Open(channels, _) => {
                if let Some(failure) = &channels.failure {
                    return Poll::Ready(Err(failure.clone()));
                }
                let result = ready!(channels.poll_receive(&self.peer, context));
                channels.failure = result.as_ref().err().cloned();
                Poll::Ready(result)
            }
            ConnectionState::Closing => {
                ready!(Pin::new(&mut self.closing_task).poll(context)).ok();
                self.state = ConnectionState::Closed;
                Poll::Ready(Err(TransportError::Lost))
            }
            ConnectionState::Closed => Poll::Ready(Err(TransportError::Lost)),
        }
    }

    fn close(&mut self, reason: DisconnectReason) {
        self.state = match std::mem::replace(&mut self.state, ConnectionState::Closed) {
            ConnectionState::Open(channels, closer) => {
                // The task is gone only if its runtime is, and then no one can be told.
                closer
                    .send(Box::pin(channels.close(self.peer.clone(), reason)))
                    .ok();
                ConnectionState::Closing
            }
            already_closed => already_closed,
        };
    }

    fn round_trip(&self) -> Duration {
        self.peer.round_trip()
    }

    fn traffic(&self) -> TrafficCounters {
        self.peer.traffic()
    }

    fn route(&self) -> NetRoute {
        self.peer.route()
    }
}

impl OpenChannels {
    fn poll_receive(
        &mut self,
        peer: &Arc<impl QuicPeer>,
        context: &mut Context<'_>,
    ) -> Poll<Result<Received, TransportError>> {
        if let Poll::Ready(result) = self.next_datagram.as_mut().poll(context) {
            self.next_datagram = read_datagram(peer.clone());
            if let Some(bytes) = result {
                return Poll::Ready(Ok(Received::Datagram(bytes)));
            }
        }
        let flushed = self.flush(context);
        let read = self.read_message(&**peer, context);
        if let Ok(Some(bytes)) = read {
            return Poll::Ready(Ok(Received::Message(bytes)));
        }
        // The peer's own reason says more than the stream errors that may come with it.
        if let Poll::Ready(reason) = self.peer_reason.as_mut().poll(context) {
            return Poll::Ready(Err(reason));
        }
        read?;
        if !peer.may_end_stream() {
            flushed?;
        }
        Poll::Pending
    }

    /// Writes as much as flow control allows.
    fn flush(&mut self, context: &mut Context<'_>) -> Result<(), TransportError> {
        while let Some(bytes) = self.unsent.front_mut() {
            match self.send.as_mut().poll_write(context, bytes) {
                Poll::Ready(Ok(written)) => bytes.advance(written),
                Poll::Ready(Err(_)) => return Err(TransportError::Lost),
                Poll::Pending => break,
            }
            if bytes.is_empty() {
                self.unsent.pop_front();
            }
        }
        Ok(())
    }

    /// Reads until a message is whole.
    fn read_message(
        &mut self,
        peer: &impl QuicPeer,
        context: &mut Context<'_>,
    ) -> Result<Option<Bytes>, TransportError> {
        loop {
            if let Some(message) = self.decoder.next_message()? {
                return Ok(Some(message));
            }
            let mut storage = [MaybeUninit::uninit(); READ_BYTES];
            let mut buffer = ReadBuf::uninit(&mut storage);
            match self.receive.as_mut().poll_read(context, &mut buffer) {
                Poll::Pending => return Ok(None),
                Poll::Ready(Ok(())) if !buffer.filled().is_empty() => {
                    self.decoder.push(buffer.filled());
                }
                Poll::Ready(_) if peer.may_end_stream() => return Ok(None),
                Poll::Ready(_) => return Err(TransportError::Malformed),
            }
        }
    }

    /// Dropping a stream ends it, so this keeps both until the peer has been told why.
    async fn close(self: Box<Self>, peer: Arc<impl QuicPeer>, reason: DisconnectReason) {
        let max_wait = if self.has_sent {
            DISCONNECT_TIMEOUT
        } else {
            REFUSAL_TIMEOUT
        };
        peer.close(&reason, max_wait).await;
    }
}

fn read_datagram(peer: Arc<impl QuicPeer>) -> BoxFuture<Option<Bytes>> {
    Box::pin(async move { peer.read_datagram().await })
}
