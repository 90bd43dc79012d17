//! Automatic port forwarding: a thread keeps a port open on the home router while that is wanted.
//!
//! A mapping is deleted only when the game ends. One that cannot be renewed may still be working,
//! so it is left alone and asked for again.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use korok_shared::lock;
use tokio::{sync::oneshot, time::sleep};

use super::{
    announcements::AnnouncementListener,
    mapping::PortMapping,
    pcp::{self, Nonce},
    route::{PortProtocol, RouterRoute},
    status::{PortForwardError, PortForwardStatus},
};

/// How often a mapping is checked, since not every router announces that it has restarted. A
/// router that has given no mapping is asked again as often.
const CHECK_INTERVAL: Duration = Duration::from_secs(20);
/// The shortest pause between two attempts at a renewal (RFC 6887, section 11.2.1).
const MIN_RETRY_INTERVAL: Duration = Duration::from_secs(4);
/// How long stopping waits for the router to delete the mapping.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(1500);

/// Keeps the server's port forwarded. Dropping it closes the port.
pub(crate) struct PortForwarder {
    status: Arc<Mutex<PortForwardStatus>>,
    /// Dropping this sender tells the thread to close the port.
    stop_sender: Option<oneshot::Sender<()>>,
    /// The thread drops the other end of this channel when it has closed the port.
    finished_receiver: Mutex<mpsc::Receiver<()>>,
}

/// The result of one attempt to make or renew the mapping.
struct RefreshOutcome {
    status: PortForwardStatus,
    next_attempt_in: Duration,
}

impl PortForwarder {
    fn start(bound: SocketAddr, protocol: PortProtocol) -> Self {
        let status = Arc::new(Mutex::new(PortForwardStatus::Asking));
        let (stop_sender, stop_receiver) = oneshot::channel();
        let (finished_sender, finished_receiver) = mpsc::channel();
        let thread_status = status.clone();
        thread::spawn(move || {
            keep_port_open(bound, protocol, &thread_status, stop_receiver);
            drop(finished_sender);
        });
        Self {
            status,
            stop_sender: Some(stop_sender),
            finished_receiver: Mutex::new(finished_receiver),
        }
    }

    pub(crate) fn status(&self) -> PortForwardStatus {
        lock(&self.status).clone()
    }
}

impl Drop for PortForwarder {
    fn drop(&mut self) {
        self.stop_sender = None;
        lock(&self.finished_receiver)
            .recv_timeout(SHUTDOWN_TIMEOUT)
            .ok();
    }
}

/// Starts or stops the forwarder in `slot`, unless it is as wanted already.
pub(crate) fn set_forwarding(
    slot: &mut Option<PortForwarder>,
    bound: SocketAddr,
    protocol: PortProtocol,
    is_wanted: bool,
) {
    if is_wanted {
        slot.get_or_insert_with(|| PortForwarder::start(bound, protocol));
    } else if let Some(forwarder) = slot.take() {
        // Closing waits for the router, and the caller may be drawing a game.
        thread::spawn(move || drop(forwarder));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn keep_port_open(
    bound: SocketAddr,
    protocol: PortProtocol,
    status: &Mutex<PortForwardStatus>,
    mut stop_receiver: oneshot::Receiver<()>,
) {
    let nonce = pcp::new_nonce();
    let mut mapping = None;
    loop {
        let route = RouterRoute::find(bound, protocol);
        let outcome = match route {
            Some(route) => refresh_mapping(&mut mapping, route, nonce).await,
            None => {
                let no_address = (Ipv4Addr::UNSPECIFIED, bound.port()).into();
                RefreshOutcome::failed(PortForwardError::Missing, no_address)
            }
        };
        *lock(status) = outcome.status;
        let listener = route.and_then(|route| AnnouncementListener::bind(route).ok());
        tokio::select! {
            biased;
            _ = &mut stop_receiver => break,
            () = sleep(outcome.next_attempt_in) => {}
            Some(()) = async { listener?.wait_for_restart().await.ok() } => {}
        }
    }
    // On another network, the same router address is some other router.
    if let Some(mapping) = mapping
        && RouterRoute::find(bound, protocol) == Some(mapping.lease().route)
    {
        mapping.delete().await;
    }
}

/// Renews the mapping, or asks for a new one if there is none that is still good.
async fn refresh_mapping(
    mapping: &mut Option<PortMapping>,
    route: RouterRoute,
    nonce: Nonce,
) -> RefreshOutcome {
    if mapping
        .as_ref()
        .is_some_and(|old| old.lease().route != route)
    {
        *mapping = None;
    }
    let unexpired = mapping
        .as_ref()
        .filter(|old| !old.lease().time_left().is_zero());
    let result = match unexpired {
        Some(old) => old.renew(nonce).await,
        None => PortMapping::request(route, nonce).await,
    };
    match (result, unexpired) {
        (Ok(new), _) => {
            let lease = new.lease();
            *mapping = Some(new);
            RefreshOutcome {
                status: PortForwardStatus::Open(lease.public_address),
                next_attempt_in: CHECK_INTERVAL.min(lease.time_left() / 2),
            }
        }
        (Err(error), Some(old)) if old.may_survive(error) => {
            let lease = old.lease();
            RefreshOutcome {
                status: PortForwardStatus::Unconfirmed(lease.public_address),
                next_attempt_in: (lease.time_left() / 2).clamp(MIN_RETRY_INTERVAL, CHECK_INTERVAL),
            }
        }
        (Err(error), _) => RefreshOutcome::failed(error, route.local_address()),
    }
}

impl RefreshOutcome {
    fn failed(error: PortForwardError, local_address: SocketAddr) -> Self {
        Self {
            status: PortForwardStatus::Failed(error, local_address),
            next_attempt_in: CHECK_INTERVAL,
        }
    }
}
