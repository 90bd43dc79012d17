//! Reaches a server by whichever of its addresses answers first.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6},
    sync::Arc,
    time::Duration,
};

use quinn::{Connection, Endpoint, RecvStream, SendStream};
use rustls::pki_types::CertificateDer;
use serde::de::DeserializeOwned;
use tokio::{net::lookup_host, task::JoinSet, time::timeout};

use super::{
    LEAVING, SocketFactory, SystemSockets, TransportError, closing, endpoint::caller, read_frame,
    tls, write_frame,
};
use crate::protocol::{
    Fingerprint, Hello, Invite, ServerAddress, ServerStatus,
    limits::{GREETING_TIMEOUT, MAX_SERVER_MESSAGE_BYTES},
};

/// Long enough for the closing packet to leave.
const HANG_UP_WAIT: Duration = Duration::from_millis(100);
/// A handshake backs off after each loss, so another is begun beside it after this long.
const HANDSHAKE_INTERVAL: Duration = Duration::from_millis(1500);
/// How long an address may stay silent, from the start of looking up its name.
const DIAL_TIMEOUT: Duration = Duration::from_secs(9);
/// The most interfaces on which a link-local address is tried.
const MAX_SCOPES: usize = 16;
/// How often the status is asked for, if the server answers the handshake and is then lost.
const STATUS_ATTEMPTS: u32 = 3;

/// A connection on which nothing has been said yet.
pub struct DialledConnection {
    /// The connection itself.
    pub connection: Connection,
    /// Which of the invite's addresses answered.
    pub address: ServerAddress,
    /// Of the certificate that the server showed.
    pub fingerprint: Fingerprint,
    endpoint: Endpoint,
}

impl DialledConnection {
    /// Opens the stream, says `hello`, and returns the answer and the stream.
    pub async fn send_hello<Answer: DeserializeOwned>(
        &self,
        hello: &Hello,
    ) -> Result<(Answer, SendStream, RecvStream), TransportError> {
        let exchange = async {
            let (mut send, mut receive) = self.connection.open_bi().await?;
            write_frame(&mut send, hello).await?;
            Ok((
                read_frame(&mut receive, MAX_SERVER_MESSAGE_BYTES).await?,
                send,
                receive,
            ))
        };
        tokio::select! {
            biased;
            refusal = self.wait_for_disconnect() => Err(refusal),
            answer = timeout(GREETING_TIMEOUT, exchange) => answer.unwrap_or(Err(TransportError::Lost)),
        }
    }

    /// Waits until the server says farewell or the connection ends, and returns the reason.
    ///
    /// Unlike the connection's own closing reason, this one arrives on a lossy link too.
    pub async fn wait_for_disconnect(&self) -> TransportError {
        closing::ended(&self.connection).await
    }

    /// Tells the server that we are going, so that it need not wait for a time-out.
    pub async fn close(&self) {
        self.connection.close(LEAVING, b"");
        timeout(HANG_UP_WAIT, self.endpoint.wait_idle()).await.ok();
    }
}

/// Asks a server for its status.
pub async fn query_status(invite: &Invite) -> Result<ServerStatus, TransportError> {
    for _ in 0..STATUS_ATTEMPTS {
        let dialled = dial(invite).await?;
        let answer = dialled.send_hello(&Hello::status()).await;
        dialled.close().await;
        if !matches!(answer, Err(TransportError::Lost)) {
            return Ok(answer?.0);
        }
    }
    Err(TransportError::Lost)
}

/// Connects to the server of an invite, and checks its fingerprint if the invite has one.
pub async fn dial(invite: &Invite) -> Result<DialledConnection, TransportError> {
    dial_with(Arc::new(SystemSockets), invite).await
}

#[doc(hidden)]
pub async fn dial_with(
    network: Arc<dyn SocketFactory>,
    invite: &Invite,
) -> Result<DialledConnection, TransportError> {
    let expected = invite.fingerprint;
    let attempts = invite
        .addresses()
        .iter()
        .map(|it| dial_address(network.clone(), it.clone(), expected));
    first_success(attempts.collect(), &invite.addresses()[0]).await
}

async fn dial_address(
    network: Arc<dyn SocketFactory>,
    address: ServerAddress,
    expected: Option<Fingerprint>,
) -> Result<DialledConnection, TransportError> {
    let silence = TransportError::NoAnswer(address.clone());
    let attempt = async {
        let found = lookup_host((address.host.as_str(), address.port)).await;
        let sockets = found.map_err(|_| TransportError::UnknownHost(address.host.clone()))?;
        let attempts = sockets.flat_map(with_scopes).map(|socket| {
            let (network, address) = (network.clone(), address.clone());
            async move {
                let dialled = connect_repeatedly(network, socket, address.clone()).await?;
                if expected.is_some_and(|expected| expected != dialled.fingerprint) {
                    return Err(TransportError::OtherCertificate(address));
                }
                Ok(dialled)
            }
        });
        first_success(attempts.collect(), &address).await
    };
    timeout(DIAL_TIMEOUT, attempt).await.unwrap_or(Err(silence))
}

/// A link-local IPv6 address needs the number of an interface of this machine, which an invite
/// cannot know. So it is tried on each.
fn with_scopes(socket: SocketAddr) -> Vec<SocketAddr> {
    match socket.ip() {
        IpAddr::V6(ip) if ip.is_unicast_link_local() => {
            let interfaces = netdev::get_interfaces().into_iter().filter(|interface| {
                interface.is_up() && interface.has_ipv6() && !interface.is_loopback()
            });
            let scoped = |scope| SocketAddrV6::new(ip, socket.port(), 0, scope).into();
            interfaces
                .map(|interface| scoped(interface.index))
                .take(MAX_SCOPES)
                .collect()
        }
        _ => vec![socket],
    }
}

/// The first attempt to succeed or, failing that, the most telling error.
async fn first_success(
    mut attempts: JoinSet<Result<DialledConnection, TransportError>>,
    address: &ServerAddress,
) -> Result<DialledConnection, TransportError> {
    let mut errors = Vec::new();
    while let Some(attempt) = attempts.join_next().await {
        match attempt {
            Ok(Ok(dialled)) => return Ok(dialled),
            Ok(Err(error)) => errors.push(error),
            Err(_) => {}
        }
    }
    // A machine without IPv6 has no socket for some addresses, which says nothing about the rest.
    let rank = |error: &TransportError| match error {
        TransportError::NoSocket(_) => 0,
        TransportError::NoAnswer(silent) if silent != address => 1,
        TransportError::NoAnswer(_) => 2,
        TransportError::UnknownHost(_) => 3,
        _ => 4,
    };
    Err(errors
        .into_iter()
        .max_by_key(rank)
        .unwrap_or(TransportError::NoAnswer(address.clone())))
}

/// Begins one handshake after another, and returns the outcome of the first to have one.
async fn connect_repeatedly(
    network: Arc<dyn SocketFactory>,
    server: SocketAddr,
    address: ServerAddress,
) -> Result<DialledConnection, TransportError> {
    let mut handshakes = JoinSet::new();
    loop {
        let (network, address) = (network.clone(), address.clone());
        handshakes.spawn(async move { connect(&*network, server, &address).await });
        if let Ok(Some(outcome)) = timeout(HANDSHAKE_INTERVAL, handshakes.join_next()).await {
            return outcome.unwrap_or(Err(TransportError::Lost));
        }
    }
}

async fn connect(
    network: &dyn SocketFactory,
    server: SocketAddr,
    address: &ServerAddress,
) -> Result<DialledConnection, TransportError> {
    // A game on this machine opens no port to the network, and so prompts no firewall.
    let local: IpAddr = match (server.ip(), server.ip().is_loopback()) {
        (IpAddr::V4(_), true) => Ipv4Addr::LOCALHOST.into(),
        (IpAddr::V4(_), false) => Ipv4Addr::UNSPECIFIED.into(),
        (IpAddr::V6(_), true) => Ipv6Addr::LOCALHOST.into(),
        (IpAddr::V6(_), false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let silence = || TransportError::NoAnswer(address.clone());
    let endpoint = caller(network, (local, 0).into())
        .map_err(|error| TransportError::NoSocket(error.to_string()))?;
    let connecting = endpoint
        .connect(server, tls::SERVER_NAME)
        .map_err(|_| silence())?;
    let connection = connecting.await.map_err(|error| match error.into() {
        TransportError::Busy => TransportError::Busy,
        _ => silence(),
    })?;
    let chain = connection
        .peer_identity()
        .and_then(|it| it.downcast::<Vec<CertificateDer<'_>>>().ok());
    let fingerprint = chain.and_then(|chain| chain.first().map(|it| Fingerprint::of_certificate(it)));
    Ok(DialledConnection {
        address: address.clone(),
        fingerprint: fingerprint.ok_or_else(silence)?,
        connection,
        endpoint,
    })
}
