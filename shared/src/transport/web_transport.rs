//! The server's end of a browser's WebTransport session, which runs over HTTP/3 on the game's port.
//!
//! It carries the same stream, datagrams and closing reason as the game's own QUIC does.

use std::time::Duration;

use quinn::VarInt;
use tokio::time::timeout;
use web_transport_quinn::{
    RecvStream, Request, SendStream, Session, SessionError, WebTransportError,
};

use crate::{
    connection::{TransportError, encode_frame},
    protocol::DisconnectReason,
    quic::settings::{PLAYER_LEFT_CODE, REASON_STREAM_PRIORITY},
};

pub(super) struct BrowserSession {
    pub session: Session,
    _guard: CloseOnDrop,
}

/// A session's own background task keeps its QUIC connection open, so dropping must close it.
struct CloseOnDrop(quinn::Connection);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.close(VarInt::from_u32(0), b"");
    }
}

impl BrowserSession {
    /// Accepts a session and its stream, and sends the lasting certificate as the first message.
    ///
    /// A page of any origin may connect, since the page may be hosted anywhere.
    pub(super) async fn accept(
        quic: quinn::Connection,
        lasting_certificate: &[u8],
    ) -> Result<(Self, SendStream, RecvStream), TransportError> {
        let guard = CloseOnDrop(quic.clone());
        let request = Request::accept(quic)
            .await
            .map_err(|_| TransportError::Malformed)?;
        let session = request.ok().await.map_err(|_| TransportError::Lost)?;
        let (mut send, receive) = session
            .accept_bi()
            .await
            .map_err(|_| TransportError::Lost)?;
        let proof = encode_frame(&lasting_certificate);
        send.write_all(&proof)
            .await
            .map_err(|_| TransportError::Lost)?;
        Ok((
            Self {
                session,
                _guard: guard,
            },
            send,
            receive,
        ))
    }

    /// Waits for the session to end. A page that is reloaded or closed counts as lost.
    pub(super) async fn ended(&self) -> TransportError {
        match self.session.closed().await {
            SessionError::WebTransportError(WebTransportError::Closed(code, _))
                if code == PLAYER_LEFT_CODE =>
            {
                TransportError::Left
            }
            _ => TransportError::Lost,
        }
    }

    /// Sends the reason, waits up to `max_wait` for it to be acknowledged, and closes.
    pub(super) async fn disconnect(&self, reason: &DisconnectReason, max_wait: Duration) {
        timeout(max_wait, self.send_reason(reason)).await.ok();
        self.session
            .close(reason.close_code() as u32, reason.to_string().as_bytes());
        // The session gives up by itself, after three round trips.
        self.session.closed().await;
    }

    async fn send_reason(&self, reason: &DisconnectReason) -> Option<()> {
        let mut stream = self.session.open_uni().await.ok()?;
        stream.set_priority(REASON_STREAM_PRIORITY).ok()?;
        stream.write_all(&reason.encode()).await.ok()?;
        stream.finish().ok()?;
        stream.stopped().await.ok()?;
        Some(())
    }
}
