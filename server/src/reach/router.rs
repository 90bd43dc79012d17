//! Keeps a port open on the home router, for as long as that is wanted.
//!
//! A mapping is deleted only when the game ends. One that cannot be renewed may still be working,
//! so it is left alone and asked for again.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use korok_shared::lock;
use tokio::{sync::oneshot, time::sleep};

use super::{
    PortForwardError, PortForwardStatus,
    addresses::way_out,
    announcements::Announcements,
    lease::{Lease, Route},
};

/// How often a mapping is checked, since not every router announces that it has restarted. A
/// router that has given no mapping is asked again as often.
const CHECK_INTERVAL: Duration = Duration::from_secs(20);
/// The shortest pause between two tries at a renewal (RFC 6887, section 11.2.1).
const MIN_RETRY_PAUSE: Duration = Duration::from_secs(4);
/// How long closing waits for the router to take the mapping away.
const CLOSING_WAIT: Duration = Duration::from_millis(1500);

/// Dropping it closes the port.
pub(crate) struct PortForwarder {
    forwarding: Arc<Mutex<PortForwardStatus>>,
    /// Dropping this tells the thread to close the port.
    stop: Option<oneshot::Sender<()>>,
    /// The thread drops the other end when it has done so.
    stopped: Mutex<mpsc::Receiver<()>>,
}

impl PortForwarder {
    pub(crate) fn start(bound: SocketAddr) -> Self {
        let forwarding = Arc::new(Mutex::new(PortForwardStatus::Asking));
        let (stop, stop_requested) = oneshot::channel();
        let (stopping, stopped) = mpsc::channel();
        let shared = forwarding.clone();
        thread::spawn(move || {
            keep_open(bound, &shared, stop_requested);
            drop(stopping);
        });
        Self {
            forwarding,
            stop: Some(stop),
            stopped: Mutex::new(stopped),
        }
    }

    pub(crate) fn status(&self) -> PortForwardStatus {
        lock(&self.forwarding).clone()
    }
}

impl Drop for PortForwarder {
    fn drop(&mut self) {
        self.stop = None;
        lock(&self.stopped).recv_timeout(CLOSING_WAIT).ok();
    }
}

#[tokio::main(flavor = "current_thread")]
async fn keep_open(
    bound: SocketAddr,
    forwarding: &Mutex<PortForwardStatus>,
    mut stop_requested: oneshot::Receiver<()>,
) {
    let nonce = super::pcp::new_nonce();
    let mut lease = None;
    loop {
        let route = route_to(bound);
        let (news, pause) = match route {
            Some(route) => refresh(&mut lease, route, nonce).await,
            None => {
                let nowhere = (Ipv4Addr::UNSPECIFIED, bound.port()).into();
                (
                    PortForwardStatus::Failed(PortForwardError::Missing, nowhere),
                    CHECK_INTERVAL,
                )
            }
        };
        *lock(forwarding) = news;
        let announcements = route.and_then(|route| Announcements::listen(route).ok());
        tokio::select! {
            biased;
            _ = &mut stop_requested => break,
            () = sleep(pause) => {}
            Some(()) = async { announcements?.wait_for_restart().await.ok() } => {}
        }
    }
    // On another network, the same router address is some other router.
    if let Some(lease) = lease.filter(|lease| route_to(bound) == Some(lease.route)) {
        lease.give_up().await;
    }
}

/// `None` if there is no router, or the server does not listen where one would send players.
fn route_to(bound: SocketAddr) -> Option<Route> {
    let (local, router) = way_out()?;
    let is_listening = bound.ip().is_unspecified() || bound.ip().to_canonical() == local;
    is_listening.then_some(Route {
        local,
        port: bound.port().try_into().ok()?,
        router,
    })
}

/// Takes or renews the lease. Returns what to tell the host, and how long to wait before the next.
async fn refresh(
    lease: &mut Option<Lease>,
    route: Route,
    nonce: super::pcp::Nonce,
) -> (PortForwardStatus, Duration) {
    lease.take_if(|old| old.route != route);
    let time_left = |lease: &Lease| lease.expires.saturating_duration_since(Instant::now());
    let current = lease.as_ref().filter(|old| !time_left(old).is_zero());
    match Lease::request(route, nonce, current).await {
        Ok(new) => {
            let news = (
                PortForwardStatus::Open(new.public),
                CHECK_INTERVAL.min(time_left(&new) / 2),
            );
            *lease = Some(new);
            news
        }
        Err(trouble) if let Some(old) = current.filter(|old| old.may_outlast(trouble)) => {
            let pause = (time_left(old) / 2).clamp(MIN_RETRY_PAUSE, CHECK_INTERVAL);
            (PortForwardStatus::Unconfirmed(old.public), pause)
        }
        Err(trouble) => (
            PortForwardStatus::Failed(trouble, route.server()),
            CHECK_INTERVAL,
        ),
    }
}
