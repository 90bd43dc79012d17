//! The tokio and quinn shell around the game.
//!
//! One task owns the game and ticks it ([`table`]). Each connection has a task of its own
//! ([`connection`]), joined to it by bounded queues, so that a client who floods or stalls
//! troubles no one else.

mod connection;
mod table;

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    thread::{self, JoinHandle},
    time::Duration,
};

use korok_shared::{
    files::{self, FileError},
    protocol::{Farewell, Fingerprint, Invite},
    transport::{self, ServerIdentity},
    world::Seed,
};
use quinn::{Endpoint, VarInt};
use tokio::sync::{mpsc, oneshot};

use crate::Config;
use table::{Request, Table};

/// Hellos that wait for the game's next tick. Beyond this, their connections wait.
const MAX_WAITING_REQUESTS: usize = 64;
/// With more connections than this, a newcomer must first prove that its address is real.
const BUSY_CONNECTIONS: usize = 64;
/// Room for a full race and as many again at the door.
const MAX_CONNECTIONS: usize = 600;
/// How long a stopping server waits for its farewells to leave.
const FAREWELL_WAIT: Duration = Duration::from_millis(500);

/// A running server. Dropping it tells the players and stops it.
pub struct Server {
    address: SocketAddr,
    fingerprint: Fingerprint,
    seed: Seed,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// Another program has the port.
    #[error("UDP port {0} is already in use; stop the other server, or pick a port with --bind.")]
    PortInUse(u16),
    /// The address is not this machine's, or may not be used.
    #[error("Could not listen on {0} ({1}); give an address of this machine with --bind.")]
    Listen(SocketAddr, io::Error),
    /// The certificate could not be read or saved.
    #[error(transparent)]
    Data(#[from] FileError),
}

impl Server {
    /// Starts a server on a thread of its own. It is listening when this returns.
    pub fn start(config: &Config) -> Result<Self, StartError> {
        let data =
            config.data.clone().map_or_else(|| files::home().map(|it| it.join("server")), Ok);
        let identity = ServerIdentity::load_or_create(&data?.join("certificate.toml"))?;
        let failure = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse(config.bind.port()),
            _ => StartError::Listen(config.bind, error),
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(failure)?;
        let endpoint = {
            let _inside = runtime.enter();
            listen(config.bind, &identity).map_err(failure)?
        };
        let address = endpoint.local_addr().map_err(failure)?;

        let fingerprint = identity.fingerprint();
        let table = Table::new(config, fingerprint);
        let seed = table.seed().clone();
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || runtime.block_on(serve(endpoint, table, stopped)));
        Ok(Self { address, fingerprint, seed, running: Some((stop, thread)) })
    }

    /// Where it listens, with the real port if port 0 was asked for.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The seed of its world.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// An invite that works on this machine, and from others too if it listens on one address.
    pub fn invite(&self) -> Invite {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        Invite::new(address, self.fingerprint)
    }

    /// One sentence on how others can join.
    pub fn directions(&self) -> String {
        let invite = self.invite().to_string();
        if self.address.ip().is_unspecified() {
            let invite = invite.replacen(&Ipv4Addr::LOCALHOST.to_string(), "ADDRESS", 1);
            format!(
                "With this machine's address for ADDRESS, friends join with: korok join {invite}"
            )
        } else {
            format!("Join with: korok join {invite}")
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

/// "Every address" still works on a machine that has no IPv6.
fn listen(address: SocketAddr, identity: &ServerIdentity) -> io::Result<Endpoint> {
    transport::listen(address, identity).or_else(|error| {
        if address.ip() != Ipv6Addr::UNSPECIFIED || error.kind() == io::ErrorKind::AddrInUse {
            return Err(error);
        }
        transport::listen((Ipv4Addr::UNSPECIFIED, address.port()).into(), identity)
    })
}

async fn serve(endpoint: Endpoint, table: Table, stopped: oneshot::Receiver<()>) {
    let (requests, waiting) = mpsc::channel(MAX_WAITING_REQUESTS);
    // Pinned out here so that the players are still connected when the farewell is sent.
    let mut game = std::pin::pin!(table.run(waiting));
    tokio::select! {
        () = &mut game => {}
        () = accept(&endpoint, requests) => {}
        _ = stopped => {}
    }
    endpoint.close(VarInt::from_u32(1), Farewell::Stopped.to_string().as_bytes());
    tokio::time::timeout(FAREWELL_WAIT, endpoint.wait_idle()).await.ok();
}

async fn accept(endpoint: &Endpoint, requests: mpsc::Sender<Request>) {
    while let Some(incoming) = endpoint.accept().await {
        let open = endpoint.open_connections();
        if open >= MAX_CONNECTIONS {
            incoming.refuse();
        } else if open >= BUSY_CONNECTIONS && !incoming.remote_address_validated() {
            incoming.retry().ok();
        } else {
            tokio::spawn(connection::serve(incoming, requests.clone()));
        }
    }
}
