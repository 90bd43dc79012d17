//! Keeps a port open on the home router, for as long as that is wanted.

use std::{
    fmt,
    net::{Ipv4Addr, SocketAddr},
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread,
    time::Duration,
};

use korok_shared::lock;

use super::{addresses::way_out, leases::Lease};

const RETRY_INTERVAL: Duration = Duration::from_secs(60);
/// How long closing waits for the router to take the mapping away.
const CLOSING_WAIT: Duration = Duration::from_millis(900);
const OTHER_WAYS: &str = "let a friend host, play over a shared VPN, or run a dedicated server";

/// How far asking the router has got. It prints as advice for the host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Forwarding {
    /// No answer yet.
    Asking,
    /// The internet reaches the server here.
    Open(SocketAddr),
    /// It failed, for the server at this address on the home network.
    Failed(RouterTrouble, SocketAddr),
}

/// Why a port could not be opened. Each tells more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RouterTrouble {
    /// This machine has no route to a router, or the server listens only on loopback.
    Missing,
    /// It answers none of the protocols.
    Silent,
    /// It said no.
    Refused,
    /// It has no public address of its own.
    CarrierNat,
}

impl fmt::Display for Forwarding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, local) = match self {
            Self::Asking => return write!(formatter, "Asking the router to open a port…"),
            Self::Open(public) => return write!(formatter, "Open to the internet at {public}."),
            Self::Failed(RouterTrouble::Missing, _) => {
                return write!(
                    formatter,
                    "No router leads to this game; check the network, or {OTHER_WAYS}."
                );
            }
            Self::Failed(RouterTrouble::CarrierNat, _) => {
                return write!(
                    formatter,
                    "Your router has no public address: it is behind carrier NAT or another \
                     router, so no rule on it can help. Friends with IPv6 may still get in. \
                     Otherwise, {OTHER_WAYS}."
                );
            }
            Self::Failed(RouterTrouble::Silent, local) => {
                ("does not answer UPnP, NAT-PMP or PCP", local)
            }
            Self::Failed(RouterTrouble::Refused, local) => ("refused to open a port", local),
        };
        let (ip, port) = (local.ip(), local.port());
        write!(
            formatter,
            "Your router {what}. In its settings, forward UDP port {port} to {ip}, port {port}, \
             and add your public address to the invite. Or {OTHER_WAYS}."
        )
    }
}

/// Dropping it closes the port.
pub(crate) struct Router {
    forwarding: Arc<Mutex<Forwarding>>,
    /// Neither carries anything: each end hears of the other hanging up.
    wanted: Option<Sender<()>>,
    closed: Mutex<Receiver<()>>,
}

impl Router {
    pub(crate) fn open(bound: SocketAddr) -> Self {
        let forwarding = Arc::new(Mutex::new(Forwarding::Asking));
        let ((wanted, is_wanted), (closing, closed), shared) =
            (channel(), channel(), forwarding.clone());
        thread::spawn(move || {
            let _until_the_end = closing;
            keep_open(bound, &shared, &is_wanted);
        });
        Self { forwarding, wanted: Some(wanted), closed: Mutex::new(closed) }
    }

    pub(crate) fn forwarding(&self) -> Forwarding {
        lock(&self.forwarding).clone()
    }
}

impl Drop for Router {
    fn drop(&mut self) {
        self.wanted = None;
        lock(&self.closed).recv_timeout(CLOSING_WAIT).ok();
    }
}

#[tokio::main(flavor = "current_thread")]
async fn keep_open(bound: SocketAddr, forwarding: &Mutex<Forwarding>, is_wanted: &Receiver<()>) {
    let is_still_wanted = |after| is_wanted.recv_timeout(after) == Err(RecvTimeoutError::Timeout);
    loop {
        let way = (!bound.ip().is_loopback()).then(way_out).flatten();
        let local = (way.map_or(Ipv4Addr::UNSPECIFIED, |(local, _)| local), bound.port()).into();
        let lease = match way {
            Some((_, router)) => Lease::take(local, router).await,
            None => Err(RouterTrouble::Missing),
        };
        match lease {
            Ok(mut lease) => {
                *lock(forwarding) = Forwarding::Open(lease.public);
                while is_still_wanted(lease.half_life()) && lease.renew().await {}
                lease.give_up().await;
                if !is_still_wanted(Duration::ZERO) {
                    return;
                }
            }
            Err(trouble) => {
                *lock(forwarding) = Forwarding::Failed(trouble, local);
                if !is_still_wanted(RETRY_INTERVAL) {
                    return;
                }
            }
        }
    }
}
