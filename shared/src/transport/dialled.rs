//! The client's end of one QUIC connection: the handshake, the hello, and closing.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use quinn::{Connection, Endpoint, RecvStream, SendStream};
use rustls::pki_types::CertificateDer;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{
    disconnect::receive_reason,
    endpoint::open_client_endpoint,
    framing::{read_frame, write_frame},
    socket::SocketFactory,
    tls,
};
use crate::protocol::{
    Fingerprint, Hello, ServerAddress,
    limits::{GREETING_TIMEOUT, MAX_SERVER_MESSAGE_BYTES},
};
use crate::{connection::TransportError, quic::settings::PLAYER_LEFT_CODE};

/// How long closing waits, which is long enough for the closing packet to leave.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(100);

/// A client's connection to a server, on which no message has been sent yet.
pub struct DialledConnection {
    /// The QUIC connection.
    pub connection: Connection,
    /// The address in the invite that answered.
    pub address: ServerAddress,
    /// The fingerprint of the certificate that the server presented.
    pub fingerprint: Fingerprint,
    endpoint: Endpoint,
}

impl DialledConnection {
    /// Makes one handshake with `server`, which `address` resolved to, from a socket of its own.
    pub(super) async fn handshake(
        sockets: &dyn SocketFactory,
        server: SocketAddr,
        address: &ServerAddress,
    ) -> Result<Self, TransportError> {
        let no_answer = || TransportError::NoAnswer(address.clone());
        let endpoint = open_client_endpoint(sockets, local_address_for(server))
            .map_err(|error| TransportError::NoSocket(error.to_string()))?;
        let connecting = endpoint
            .connect(server, tls::SERVER_NAME)
            .map_err(|_| no_answer())?;
        let connection = connecting.await.map_err(|error| match error.into() {
            TransportError::Busy => TransportError::Busy,
            _ => no_answer(),
        })?;
        let fingerprint = peer_fingerprint(&connection).ok_or_else(no_answer)?;
        Ok(Self {
            connection,
            address: address.clone(),
            fingerprint,
            endpoint,
        })
    }

    /// Opens the reliable stream, sends `hello`, and returns the answer and the stream.
    pub async fn send_hello<Answer: DeserializeOwned>(
        &self,
        hello: &Hello,
    ) -> Result<(Answer, SendStream, RecvStream), TransportError> {
        let exchange = async {
            let (mut send, mut receive) = self.connection.open_bi().await?;
            write_frame(&mut send, hello).await?;
            let answer = read_frame(&mut receive, MAX_SERVER_MESSAGE_BYTES).await?;
            Ok((answer, send, receive))
        };
        tokio::select! {
            biased;
            refusal = self.wait_for_disconnect() => Err(refusal),
            answer = timeout(GREETING_TIMEOUT, exchange) => {
                answer.unwrap_or(Err(TransportError::Lost))
            }
        }
    }

    /// Waits until the server sends a reason or the connection ends, and returns why it ended.
    ///
    /// Unlike QUIC's own closing reason, this one arrives on a lossy network too.
    pub async fn wait_for_disconnect(&self) -> TransportError {
        receive_reason(&self.connection).await
    }

    /// Tells the server that the player is leaving, so that it need not wait for a time-out.
    pub async fn close(&self) {
        self.connection.close(PLAYER_LEFT_CODE.into(), b"");
        timeout(CLOSE_TIMEOUT, self.endpoint.wait_idle()).await.ok();
    }
}

/// Chooses the address to bind. A server on this machine is reached over loopback, so that no port
/// is opened to the network and no firewall prompts the player.
fn local_address_for(server: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match server.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    SocketAddr::new(ip, 0)
}

fn peer_fingerprint(connection: &Connection) -> Option<Fingerprint> {
    let identity = connection.peer_identity()?;
    let chain = identity.downcast::<Vec<CertificateDer<'_>>>().ok()?;
    Some(Fingerprint::of_certificate(chain.first()?))
}
