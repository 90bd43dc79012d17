//! A [`Connection`] over QUIC: one bidirectional stream for messages, and QUIC's datagrams.
//!
//! A browser's WebTransport session is the same but for its [`Peer`].
//!
//! An open connection has no task of its own. Its owner polls it, which spares a busy server from
//! waking a task for every datagram.

use std::{
    collections::VecDeque,
    mem::MaybeUninit,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, Waker, ready},
    time::Duration,
};

use bytes::{Buf, Bytes};
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    runtime::Handle,
    task::JoinHandle,
    time::timeout,
};

use super::{
    dialled::DialledConnection, identity::ServerIdentity, peer::Peer, tls,
    web_transport::BrowserSession,
};
use crate::{
    connection::{
        Connection, FrameDecoder, MAX_QUEUED_BATCHES, MessageBatch, Received, SendQueueFull,
        TrafficCounters, TransportError,
    },
    protocol::{DisconnectReason, limits::GREETING_TIMEOUT},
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
    peer: Arc<Peer>,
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
    send: Pin<Box<dyn AsyncWrite + Send>>,
    unsent: VecDeque<Bytes>,
    has_sent: bool,
    /// A browser resets its streams just before it says why its session is closing. The game never
    /// ends its stream, so from any other peer that is malformed.
    may_peer_end_stream: bool,
    receive: Pin<Box<dyn AsyncRead + Send>>,
    decoder: FrameDecoder,
    next_datagram: BoxFuture<Option<Bytes>>,
    peer_reason: BoxFuture<TransportError>,
    failure: Option<TransportError>,
}

impl QuicConnection {
    /// Makes the client's end, by opening the stream.
    pub async fn open(dialled: DialledConnection) -> Result<Self, TransportError> {
        let opened = timeout(GREETING_TIMEOUT, dialled.connection.open_bi()).await;
        let (send, receive) = opened.map_err(|_| TransportError::Lost)??;
        Ok(Self::new(Peer::Server(dialled), send, receive))
    }

    /// Makes the server's end, by waiting for the game or a browser to open the stream.
    pub async fn accept(
        quic: quinn::Connection,
        identity: &ServerIdentity,
    ) -> Result<Self, TransportError> {
        if tls::is_from_browser(&quic) {
            let (browser, send, receive) =
                BrowserSession::accept(quic, identity.certificate()).await?;
            Ok(Self::new(Peer::Browser(Box::new(browser)), send, receive))
        } else {
            let (send, receive) = quic.accept_bi().await?;
            Ok(Self::new(Peer::NativeClient(quic), send, receive))
        }
    }

    fn new(
        peer: Peer,
        send: impl AsyncWrite + Send + 'static,
        receive: impl AsyncRead + Send + 'static,
    ) -> Self {
        let peer = Arc::new(peer);
        let watched = peer.clone();
        let channels = OpenChannels {
            send: Box::pin(send),
            unsent: VecDeque::new(),
            has_sent: false,
            may_peer_end_stream: matches!(*peer, Peer::Browser(_)),
            receive: Box::pin(receive),
            decoder: FrameDecoder::new(peer.max_message_bytes()),
            next_datagram: read_datagram(peer.clone()),
            peer_reason: Box::pin(async move { watched.ended().await }),
            failure: None,
        };
        Self {
            peer,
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
        self.peer.send_datagram(bytes);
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
                let result = ready!(channels.poll_receive(&self.peer, context));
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
                    .spawn(channels.close(self.peer.clone(), reason)),
            ),
            already_closed => already_closed,
        };
    }

    fn round_trip(&self) -> Duration {
        self.peer.quic().rtt()
    }

    fn traffic(&self) -> TrafficCounters {
        let stats = self.peer.quic().stats();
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
        peer: &Arc<Peer>,
        context: &mut Context<'_>,
    ) -> Poll<Result<Received, TransportError>> {
        if let Poll::Ready(result) = self.next_datagram.as_mut().poll(context) {
            self.next_datagram = read_datagram(peer.clone());
            if let Some(bytes) = result {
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
        if !self.may_peer_end_stream {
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
    fn read_message(&mut self, context: &mut Context<'_>) -> Result<Option<Bytes>, TransportError> {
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
                Poll::Ready(_) if self.may_peer_end_stream => return Ok(None),
                Poll::Ready(_) => return Err(TransportError::Malformed),
            }
        }
    }

    /// Dropping a stream ends it, so this keeps both until the peer has been told why.
    async fn close(self: Box<Self>, peer: Arc<Peer>, reason: DisconnectReason) {
        let max_wait = if self.has_sent {
            DISCONNECT_TIMEOUT
        } else {
            REFUSAL_TIMEOUT
        };
        peer.close(&reason, max_wait).await;
    }
}

fn read_datagram(peer: Arc<Peer>) -> BoxFuture<Option<Bytes>> {
    Box::pin(async move { peer.read_datagram().await })
}
