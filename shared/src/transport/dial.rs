//! Connects to a server by whichever of its addresses answers first, with certificate pinning.
//!
//! The addresses are raced as in Happy Eyeballs, except that all attempts start at once. If the
//! invite has a fingerprint, only a server with that certificate can win the race. If it has none,
//! the caller may store the fingerprint that it gets, which is trust on first use.

use std::{
    net::{IpAddr, SocketAddr, SocketAddrV6},
    sync::Arc,
    time::Duration,
};

use tokio::{net::lookup_host, task::JoinSet, time::timeout};

use super::{
    dialled::DialledConnection,
    peer::open_connection,
    socket::{SocketFactory, SystemSockets},
};
use crate::{
    connection::{DialOutcome, MessageBatch, TransportError, VerifiedServer},
    protocol::{
        DisconnectReason, Fingerprint, Hello, Invite, ServerAddress, ServerStatus, StatusDetails,
        codec, limits::GREETING_TIMEOUT,
    },
    relay::race_routes,
};

/// A handshake backs off after each loss, so another is begun beside it after this long.
const HANDSHAKE_INTERVAL: Duration = Duration::from_millis(1500);
/// How long an address may stay silent, from the start of looking up its name.
const DIAL_TIMEOUT: Duration = Duration::from_secs(9);
/// The most interfaces on which a link-local address is tried.
const MAX_LINK_LOCAL_INTERFACES: usize = 16;
/// How many times the status is asked for, if the connection is lost after the handshake.
const STATUS_ATTEMPTS: u32 = 3;

type DialResult = Result<DialledConnection, TransportError>;

/// Connects to the server of an invite, and checks its fingerprint if the invite has one.
pub async fn dial(invite: &Invite) -> Result<DialledConnection, TransportError> {
    dial_with(Arc::new(SystemSockets), invite).await
}

/// Does the same as [`dial`], with sockets that may be simulated.
#[doc(hidden)]
pub async fn dial_with(
    sockets: Arc<dyn SocketFactory>,
    invite: &Invite,
) -> Result<DialledConnection, TransportError> {
    let mut attempts = JoinSet::new();
    for address in invite.addresses() {
        let dialler = AddressDialler {
            sockets: sockets.clone(),
            address: address.clone(),
            pinned: invite.fingerprint,
        };
        attempts.spawn(dialler.dial());
    }
    first_success(attempts, &invite.addresses()[0]).await
}

/// Connects by an invite's addresses or, failing those, through its relay.
pub async fn connect_by_any_route(sockets: Arc<dyn SocketFactory>, invite: &Invite) -> DialOutcome {
    let direct = async {
        let dialled = dial_with(sockets, invite).await?;
        let server = VerifiedServer::new(Some(dialled.address.clone()), dialled.fingerprint);
        Ok((open_connection(dialled).await?, server))
    };
    race_routes(invite, direct).await
}

/// Asks a server for its status.
pub async fn query_status(invite: &Invite) -> Result<ServerStatus, TransportError> {
    Ok(query_detailed_status(invite).await?.0)
}

/// Asks a server for its status, with its mode and rules.
pub async fn query_detailed_status(
    invite: &Invite,
) -> Result<(ServerStatus, StatusDetails), TransportError> {
    for _ in 0..STATUS_ATTEMPTS {
        let (mut connection, _) = connect_by_any_route(Arc::new(SystemSockets), invite).await?;
        connection.send_messages(MessageBatch::of(&Hello::status()))?;
        let answer = timeout(GREETING_TIMEOUT, connection.receive_message()).await;
        let details = match timeout(StatusDetails::TIMEOUT, connection.receive_message()).await {
            Ok(Ok(bytes)) => codec::decode(&bytes).unwrap_or_default(),
            _ => StatusDetails::default(),
        };
        connection.close(DisconnectReason::Left);
        connection.closed().await;
        match answer.unwrap_or(Err(TransportError::Lost)) {
            Ok(status) => return Ok((codec::decode(&status)?, details)),
            Err(TransportError::Lost) => {}
            Err(error) => return Err(error),
        }
    }
    Err(TransportError::Lost)
}

/// Dials one address of an invite.
#[derive(Clone)]
struct AddressDialler {
    sockets: Arc<dyn SocketFactory>,
    address: ServerAddress,
    pinned: Option<Fingerprint>,
}

impl AddressDialler {
    async fn dial(self) -> DialResult {
        timeout(DIAL_TIMEOUT, self.resolve_and_race())
            .await
            .unwrap_or_else(|_| Err(TransportError::NoAnswer(self.address.clone())))
    }

    /// Looks up the host, and races every IP address that it has.
    async fn resolve_and_race(&self) -> DialResult {
        let ServerAddress { host, port } = &self.address;
        let resolved = lookup_host((host.as_str(), *port))
            .await
            .map_err(|_| TransportError::UnknownHost(host.clone()))?;
        let mut attempts = JoinSet::new();
        for server in resolved.flat_map(with_scope_ids) {
            attempts.spawn(self.clone().connect_and_check_pin(server));
        }
        first_success(attempts, &self.address).await
    }

    async fn connect_and_check_pin(self, server: SocketAddr) -> DialResult {
        let connection = self.handshake_repeatedly(server).await?;
        if let Some(pinned) = self.pinned
            && pinned != connection.fingerprint
        {
            return Err(TransportError::OtherCertificate(self.address));
        }
        Ok(connection)
    }

    /// Begins a handshake at every interval, and returns the outcome of the first to finish.
    async fn handshake_repeatedly(&self, server: SocketAddr) -> DialResult {
        let mut handshakes = JoinSet::new();
        loop {
            let sockets = self.sockets.clone();
            let address = self.address.clone();
            handshakes.spawn(async move {
                DialledConnection::handshake(&*sockets, server, &address).await
            });
            if let Ok(Some(outcome)) = timeout(HANDSHAKE_INTERVAL, handshakes.join_next()).await {
                return outcome.unwrap_or(Err(TransportError::Lost));
            }
        }
    }
}

/// Repeats a link-local IPv6 address for each interface, and returns any other address as it is.
///
/// Such an address needs a scope id, the number of one of this machine's interfaces, which an
/// invite cannot know.
fn with_scope_ids(server: SocketAddr) -> Vec<SocketAddr> {
    match server.ip() {
        IpAddr::V6(ip) if ip.is_unicast_link_local() => netdev::get_interfaces()
            .into_iter()
            .filter(|interface| {
                interface.is_up() && interface.has_ipv6() && !interface.is_loopback()
            })
            .map(|interface| SocketAddrV6::new(ip, server.port(), 0, interface.index).into())
            .take(MAX_LINK_LOCAL_INTERFACES)
            .collect(),
        _ => vec![server],
    }
}

/// Returns the first attempt to succeed or, failing that, the most informative error.
async fn first_success(
    mut attempts: JoinSet<DialResult>,
    main_address: &ServerAddress,
) -> DialResult {
    let mut errors = Vec::new();
    while let Some(attempt) = attempts.join_next().await {
        match attempt {
            Ok(Ok(connection)) => return Ok(connection),
            Ok(Err(error)) => errors.push(error),
            Err(_) => {}
        }
    }
    let best_error = errors
        .into_iter()
        .max_by_key(|error| informativeness(error, main_address));
    Err(best_error.unwrap_or_else(|| TransportError::NoAnswer(main_address.clone())))
}

/// Ranks an error by how much it tells the player. The highest is the one that they are shown.
fn informativeness(error: &TransportError, main_address: &ServerAddress) -> u8 {
    match error {
        // A machine without IPv6 has no socket for some addresses, which says nothing of the rest.
        TransportError::NoSocket(_) => 0,
        TransportError::NoAnswer(address) if address != main_address => 1,
        TransportError::NoAnswer(_) => 2,
        TransportError::UnknownHost(_) => 3,
        _ => 4,
    }
}
