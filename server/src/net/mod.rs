//! The tokio and quinn shell around the game.
//!
//! One task owns the game and ticks it ([`table`]). A newcomer passes the [`door`], is greeted on a
//! task of its own ([`connection`]), is judged ([`admission`]), and is then joined to the table by
//! bounded queues ([`line`]).

mod admission;
mod connection;
mod door;
mod line;
mod rate;
mod table;
mod vitals;

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::Duration,
};

use korok_shared::{
    files::{self, FileError},
    lock,
    protocol::{Farewell, Fingerprint, Invite},
    transport::{self, Internet, Network, ServerIdentity},
    world::Seed,
};
use quinn::{Endpoint, VarInt};
use tokio::sync::{mpsc, oneshot};

use crate::Config;
use table::Table;
pub use vitals::Vitals;

/// Hellos that wait for the game's next tick. Beyond this, their connections wait.
const MAX_WAITING_REQUESTS: usize = 64;
/// How long a stopping server waits for its farewells to leave.
const FAREWELL_WAIT: Duration = Duration::from_millis(500);

/// A running server. Dropping it tells the players and stops it.
pub struct Server {
    address: SocketAddr,
    fingerprint: Fingerprint,
    seed: Seed,
    vitals: Arc<Mutex<Vitals>>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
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
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| StartError::Listen(config.bind, error))?;
        let (mut server, serving) = {
            let _inside = runtime.enter();
            Self::open(config, &Internet)?
        };
        server.thread = Some(thread::spawn(move || runtime.block_on(serving)));
        Ok(server)
    }

    /// A server on any network, and its work, for the caller's own runtime to do.
    #[doc(hidden)]
    pub fn open(
        config: &Config,
        network: &dyn Network,
    ) -> Result<(Self, impl Future<Output = ()> + use<>), StartError> {
        let data =
            config.data.clone().map_or_else(|| files::home().map(|it| it.join("server")), Ok);
        let identity = ServerIdentity::load_or_create(&data?.join("certificate.toml"))?;
        let failure = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse(config.bind.port()),
            _ => StartError::Listen(config.bind, error),
        };
        let endpoint = listen(network, config.bind, &identity).map_err(failure)?;
        let (address, fingerprint) =
            (endpoint.local_addr().map_err(failure)?, identity.fingerprint());

        let (table, (stop, stopped)) = (Table::new(config, fingerprint), oneshot::channel());
        let (seed, vitals) = (table.seed().clone(), table.vitals.clone());
        let server = Self { address, fingerprint, seed, vitals, stop: Some(stop), thread: None };
        Ok((server, serve(endpoint, table, stopped)))
    }

    /// What it has done so far.
    #[doc(hidden)]
    pub fn vitals(&self) -> Vitals {
        lock(&self.vitals).clone()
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
        self.stop = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// "Every address" still works on a machine that has no IPv6.
fn listen(
    network: &dyn Network,
    address: SocketAddr,
    identity: &ServerIdentity,
) -> io::Result<Endpoint> {
    transport::listen(network, address, identity).or_else(|error| {
        if address.ip() != Ipv6Addr::UNSPECIFIED || error.kind() == io::ErrorKind::AddrInUse {
            return Err(error);
        }
        transport::listen(network, (Ipv4Addr::UNSPECIFIED, address.port()).into(), identity)
    })
}

async fn serve(endpoint: Endpoint, table: Table, stopped: oneshot::Receiver<()>) {
    let (requests, waiting) = mpsc::channel(MAX_WAITING_REQUESTS);
    // Pinned out here so that the players are still connected when the farewell is sent.
    let mut game = std::pin::pin!(table.run(waiting));
    tokio::select! {
        () = &mut game => {}
        () = door::accept(&endpoint, requests) => {}
        _ = stopped => {}
    }
    let farewell = Farewell::Stopped;
    endpoint.close(VarInt::from_u32(farewell.remedy() as u32), farewell.to_string().as_bytes());
    tokio::time::timeout(FAREWELL_WAIT, endpoint.wait_idle()).await.ok();
}
