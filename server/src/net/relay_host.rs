//! Keeps a server at a relay, and brings the guests who come through it to the room.
//!
//! This has a thread of its own, since iroh looks up names and watches the machine's networks.

use std::{
    future::ready,
    io,
    net::IpAddr,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::Duration,
};

use korok_shared::{
    lock,
    protocol::{RelayAddress, RelayChoice, RelayRoute},
    relay::{RelayIdentity, RelayListener, RelayStatus},
};
use tokio::sync::{oneshot, watch};

use super::{RoomHandle, handshake::answer_hello};
use crate::{address::Origin, web::MARKER_FILE};

const PAGE_REQUEST_TIMEOUT: Duration = Duration::from_secs(3);

/// Dropping this leaves the relay, and waits for a moment to tell those who came through it.
pub(crate) struct RelayHost {
    state: Arc<Mutex<RelayState>>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Clone)]
pub(crate) struct RelayState {
    pub status: RelayStatus,
    /// The route for links, which stays while the relay is out of reach.
    pub route: Option<RelayRoute>,
    /// The URL of the game's page, if the relay has been seen to serve that.
    pub page: Option<String>,
}

impl RelayHost {
    /// Starts connecting. A punched path uses `bound_ip`, as the server's own port does.
    pub(crate) fn start(
        identity: RelayIdentity,
        choice: RelayChoice,
        bound_ip: IpAddr,
        room: RoomHandle,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let state = Arc::new(Mutex::new(RelayState {
            status: RelayStatus::Connecting,
            route: identity.route_through(&choice),
            page: None,
        }));
        let (stop, stopped) = oneshot::channel();
        let shared_state = state.clone();
        let task = async move || {
            let local_ip = Some(bound_ip).filter(|ip| !ip.is_unspecified());
            match RelayListener::open(identity, &choice, local_ip).await {
                Ok(listener) => {
                    let may_have_page = choice != RelayChoice::Public;
                    tokio::select! {
                        () = accept_guests(&listener, &room) => {}
                        () = track_status(&listener, may_have_page, &shared_state) => {}
                        _ = stopped => {}
                    }
                    listener.close().await;
                }
                Err(error) => lock(&shared_state).status = RelayStatus::Failed(error),
            }
        };
        let thread = thread::spawn(move || {
            runtime.block_on(task());
            runtime.shutdown_background();
        });
        Ok(Self {
            state,
            stop: Some(stop),
            thread: Some(thread),
        })
    }

    pub(crate) fn state(&self) -> RelayState {
        lock(&self.state).clone()
    }
}

impl Drop for RelayHost {
    fn drop(&mut self) {
        self.stop = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

async fn accept_guests(listener: &RelayListener, room: &RoomHandle) {
    // A guest who has not joined when the server stops is only cut off, so this stays false.
    let is_stopping = watch::Sender::new(false);
    let serve = |connection| {
        answer_hello(
            connection,
            Origin::Relay,
            room,
            is_stopping.subscribe(),
            ready(()),
        )
    };
    listener.accept_all(serve).await;
}

async fn track_status(listener: &RelayListener, may_have_page: bool, state: &Mutex<RelayState>) {
    let on_change = async |status: RelayStatus| {
        if let RelayStatus::Connected(route) = &status {
            let relay = route.relay();
            if may_have_page && serves_page(listener, relay).await.unwrap_or(false) {
                lock(state).page = Some(relay.base_url());
            }
            lock(state).route = Some(route.clone());
            tracing::info!("reachable through the relay at {}", relay.address());
        } else if let RelayStatus::Failed(error) = &status {
            tracing::warn!("{error}");
        }
        lock(state).status = status;
    };
    listener.stay_connected(on_change).await;
}

async fn serves_page(listener: &RelayListener, relay: &RelayAddress) -> reqwest::Result<bool> {
    let client = reqwest::Client::builder()
        .tls_backend_preconfigured(listener.tls_config().clone())
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(PAGE_REQUEST_TIMEOUT)
        .build()?;
    let response = client.head(relay.base_url() + MARKER_FILE).send().await?;
    Ok(response.status().is_success())
}
