//! The tokio and quinn shell around the game.
//!
//! One task owns the game and ticks it ([`table`]). A newcomer passes the [`door`], is greeted on a
//! task of its own ([`connection`]), is judged ([`admission`]), and is then joined to the table by
//! bounded queues ([`line`]).

mod admission;
mod connection;
mod door;
mod handle;
mod line;
mod start_error;
mod table;
mod vitals;

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use korok_shared::{
    protocol::{DisconnectReason, Fingerprint, Invite, ServerAddress},
    transport::{self, ServerIdentity, SocketFactory, SystemSockets},
    world::Seed,
};
use quinn::{AsyncUdpSocket, Endpoint, VarInt};
use tokio::sync::{mpsc, oneshot, watch};

use crate::{
    Config,
    ops::MetricsServer,
    reach::{self, LanAnnouncer, PortForwardStatus, PortForwarder},
    store::{Store, StoreContents},
};
pub(crate) use handle::Handle;
pub use start_error::StartError;
pub(crate) use table::{Order, Target};
use table::{Request, Table};
pub use vitals::Metrics;

/// Hellos that wait for the game's next tick. Beyond this, their connections wait.
const MAX_WAITING_REQUESTS: usize = 64;
/// How long a stopping server waits for its players to acknowledge the farewell.
const FAREWELL_WAIT: Duration = Duration::from_millis(1200);
/// How long it then repeats the closing packet to those who still send to it.
const CLOSING_WAIT: Duration = Duration::from_millis(500);

/// A running server. Dropping it tells the players and stops it.
pub struct Server {
    address: SocketAddr,
    fingerprint: Fingerprint,
    seed: Seed,
    public_address: Option<ServerAddress>,
    router: Option<PortForwarder>,
    _beacon: Option<LanAnnouncer>,
    _metrics: Option<MetricsServer>,
    pub(crate) handle: Handle,
    is_paused: Arc<AtomicBool>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Starts a server on a thread of its own. It is listening when this returns.
    pub fn start(config: &Config) -> Result<Self, StartError> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        let runtime = runtime.map_err(|error| StartError::Listen(config.bind, error))?;
        let (mut server, serving) = {
            let _inside = runtime.enter();
            Self::open(config, &SystemSockets)?
        };
        server.thread = Some(thread::spawn(move || runtime.block_on(serving)));
        if !server.address.ip().is_loopback() {
            let beacon = LanAnnouncer::start(server.address, server.fingerprint);
            server._beacon = beacon
                .inspect_err(|error| tracing::warn!("not announced on the LAN: {error}"))
                .ok();
        }
        if reach::local_addresses(server.address.ip()).is_empty() {
            tracing::warn!("this computer is on no network, so the invite works only here");
        }
        server.open_port(config.open_port);
        Ok(server)
    }

    /// A server on any network, and its work, for the caller's own runtime to do.
    #[doc(hidden)]
    pub fn open(
        config: &Config,
        network: &dyn SocketFactory,
    ) -> Result<(Self, impl Future<Output = ()> + use<>), StartError> {
        let failure = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse(config.bind.port()),
            _ => StartError::Listen(config.bind, error),
        };
        // The port first, since that is the likelier mistake when a server is started twice.
        let socket = bind(network, config.bind).map_err(failure)?;
        let (store, contents) = if config.is_fleeting {
            let identity = network
                .rng_seed()
                .map_or_else(ServerIdentity::generate, ServerIdentity::from_seed);
            let identity = Arc::new(identity.map_err(failure)?);
            (
                None,
                StoreContents {
                    identity,
                    bans: Vec::new(),
                    records: Vec::new(),
                },
            )
        } else {
            let (store, contents) = Store::open(config)?;
            (Some(store), contents)
        };
        let identity = &contents.identity;
        let endpoint =
            transport::listen_seeded(socket, identity, network.rng_seed()).map_err(failure)?;
        let (address, fingerprint) = (
            endpoint.local_addr().map_err(failure)?,
            identity.fingerprint(),
        );

        let (table, (stop, stopped)) = (Table::new(config, store, contents), oneshot::channel());
        let (requests, waiting) = mpsc::channel(MAX_WAITING_REQUESTS);
        let (seed, handle) = (
            table.seed().clone(),
            Handle {
                requests,
                vitals: table.vitals.clone(),
            },
        );
        let serve_metrics = |at| {
            MetricsServer::serve(at, handle.clone()).map_err(|error| StartError::Metrics(at, error))
        };
        let public_address = config
            .public_address
            .as_ref()
            .and_then(|it| ServerAddress::parse_with_default_port(it, address.port()).ok());
        let server = Self {
            address,
            fingerprint,
            seed,
            public_address,
            router: None,
            _beacon: None,
            is_paused: table.is_paused.clone(),
            _metrics: config.metrics.map(serve_metrics).transpose()?,
            handle: handle.clone(),
            stop: Some(stop),
            thread: None,
        };
        Ok((server, serve(endpoint, (table, waiting), handle, stopped)))
    }

    /// Stops or restarts game time, for a game with one player whose own clock does the same.
    #[doc(hidden)]
    pub fn pause(&self, is_paused: bool) {
        self.is_paused.store(is_paused, Relaxed);
    }

    /// What it has done so far.
    #[doc(hidden)]
    pub fn metrics(&self) -> Metrics {
        self.handle.vitals.clone()
    }

    /// Where it listens, with the real port if port 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The seed of the world that it began in.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// An invite with every address that a friend might reach it at, as of now.
    pub fn invite(&self) -> Invite {
        let mapped = self
            .forwarding()
            .and_then(|forwarding| forwarding.public_address());
        let own = reach::local_addresses(self.address.ip())
            .into_iter()
            .map(|ip| SocketAddr::new(ip, self.address.port()));
        let addresses = self
            .public_address
            .clone()
            .into_iter()
            .chain(mapped.into_iter().chain(own).map(ServerAddress::from));
        Invite::new(addresses, self.address.port(), self.fingerprint)
    }

    /// An invite for this machine, which holds when its networks come and go.
    pub fn local_invite(&self) -> Invite {
        let bound = Some(self.address).filter(|address| !address.ip().is_unspecified());
        Invite::new(
            bound.map(ServerAddress::from),
            self.address.port(),
            self.fingerprint,
        )
    }

    /// Sets the address that goes first in the invite.
    pub fn set_public_address(&mut self, address: Option<ServerAddress>) {
        self.public_address = address;
    }

    /// Has the router forward the port, and renew that, or take it away again.
    pub fn open_port(&mut self, is_wanted: bool) {
        if is_wanted {
            self.router
                .get_or_insert_with(|| PortForwarder::start(self.address));
        } else if let Some(router) = self.router.take() {
            // Closing waits for the router, and the caller may be drawing a game.
            thread::spawn(move || drop(router));
        }
    }

    /// What has come of that, if it was asked for.
    pub fn forwarding(&self) -> Option<PortForwardStatus> {
        self.router.as_ref().map(PortForwarder::status)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// "Every address" still works on a machine that has no IPv6.
fn bind(network: &dyn SocketFactory, address: SocketAddr) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    network.bind(address).or_else(|error| {
        if address.ip() != Ipv6Addr::UNSPECIFIED || error.kind() == io::ErrorKind::AddrInUse {
            return Err(error);
        }
        network.bind((Ipv4Addr::UNSPECIFIED, address.port()).into())
    })
}

async fn serve(
    endpoint: Endpoint,
    (table, waiting): (Table, mpsc::Receiver<Request>),
    handle: Handle,
    stopped: oneshot::Receiver<()>,
) {
    // Pinned out here so that the players are still connected when the farewell is sent.
    let mut game = std::pin::pin!(table.run(waiting));
    let stop_connections = watch::Sender::new(false);
    tokio::select! {
        biased;
        () = &mut game => {}
        () = door::accept(&endpoint, handle, &stop_connections) => {}
        _ = stopped => {}
    }
    stop_connections.send_replace(true);
    tokio::time::timeout(FAREWELL_WAIT, stop_connections.closed())
        .await
        .ok();
    let farewell = DisconnectReason::Stopped;
    endpoint.close(
        VarInt::from_u32(farewell.close_code() as u32),
        farewell.to_string().as_bytes(),
    );
    tokio::time::timeout(CLOSING_WAIT, endpoint.wait_idle())
        .await
        .ok();
}
