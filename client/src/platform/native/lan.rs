//! Finds games on the local network by multicast DNS service discovery, and asks each its status.

use std::{
    collections::BTreeMap,
    net::SocketAddr,
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use korok_shared::{
    lock,
    protocol::{
        Hello, Invite, LAN_FINGERPRINT_KEY, LAN_SERVICE_TYPE, ServerStatus, StatusDetails,
        limits::MAX_SERVER_MESSAGE_BYTES,
    },
    transport::{DialledConnection, dial, read_frame},
};
use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

use super::task::spawn;
use crate::platform::types::LanGame;

const MAX_GAMES: usize = 32;
const MAX_ADDRESSES_PER_GAME: usize = 4;
/// The time between two checks for new announcements.
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// Every game is asked for its status again after this many checks.
const POLLS_PER_QUERY: u32 = 10;
const QUERY_TIMEOUT: Duration = Duration::from_millis(1500);

/// A list of the games on the local network, which stays current until it is dropped.
pub struct LanBrowser {
    games: Arc<Mutex<Vec<LanGame>>>,
}

impl LanBrowser {
    /// Starts listening in the background.
    pub fn start() -> Self {
        let games = Arc::default();
        let list = Arc::downgrade(&games);
        spawn("LAN discovery", move || {
            if let Err(error) = browse(&list) {
                tracing::warn!("cannot look for games on this network: {error}");
            }
        });
        Self { games }
    }

    /// The games that have been found, sorted by name.
    pub fn games(&self) -> Vec<LanGame> {
        lock(&self.games).clone()
    }
}

/// Keeps `list` current for as long as its browser exists.
#[tokio::main(flavor = "current_thread")]
async fn browse(list: &Weak<Mutex<Vec<LanGame>>>) -> Result<(), mdns_sd::Error> {
    let daemon = ServiceDaemon::new()?;
    let events = daemon.browse(LAN_SERVICE_TYPE)?;
    let mut announced = BTreeMap::new();
    let mut poll_number = 0;
    while list.strong_count() > 0 {
        let before = announced.clone();
        for event in events.try_iter() {
            apply_announcement(event, &mut announced);
        }
        if poll_number == 0 || announced != before {
            let games = query_all(announced.values().cloned().collect()).await;
            if let Some(list) = list.upgrade() {
                *lock(&list) = games;
            }
        }
        poll_number = (poll_number + 1) % POLLS_PER_QUERY;
        sleep(POLL_INTERVAL).await;
    }
    daemon.shutdown()?;
    Ok(())
}

fn apply_announcement(event: ServiceEvent, announced: &mut BTreeMap<String, Invite>) {
    match event {
        ServiceEvent::ServiceResolved(service) if announced.len() < MAX_GAMES => {
            if let Some(invite) = invite_to(&service) {
                announced.insert(service.fullname, invite);
            }
        }
        ServiceEvent::ServiceRemoved(_, name) => {
            announced.remove(&name);
        }
        _ => {}
    }
}

fn invite_to(service: &ResolvedService) -> Option<Invite> {
    let mut ips: Vec<_> = service.addresses.iter().map(|ip| ip.to_ip_addr()).collect();
    // Sorting puts IPv4 first, and link-local IPv6 last.
    ips.sort();
    let addresses: Vec<_> = ips
        .into_iter()
        .take(MAX_ADDRESSES_PER_GAME)
        .map(|ip| SocketAddr::new(ip, service.port).to_string())
        .collect();
    let fingerprint = service
        .txt_properties
        .get_property_val_str(LAN_FINGERPRINT_KEY)?;
    format!("{}/{fingerprint}", addresses.join(","))
        .parse()
        .ok()
}

/// Asks every game at once, and returns those that answer in time.
async fn query_all(invites: Vec<Invite>) -> Vec<LanGame> {
    let mut queries = JoinSet::new();
    for invite in invites {
        queries.spawn(async { timeout(QUERY_TIMEOUT, query(invite)).await.ok()? });
    }
    let mut games: Vec<_> = queries.join_all().await.into_iter().flatten().collect();
    games.sort_by_key(|game| (game.status.name.clone(), game.invite.to_string()));
    games
}

async fn query(invite: Invite) -> Option<LanGame> {
    let dialled = dial(&invite).await.ok()?;
    let answer = ask_status(&dialled).await;
    let ping = dialled.connection.rtt();
    dialled.close().await;
    let (status, details) = answer?;
    Some(LanGame {
        invite,
        status,
        mode: details.mode.parse().ok(),
        ping,
    })
}

async fn ask_status(dialled: &DialledConnection) -> Option<(ServerStatus, StatusDetails)> {
    let (status, _send, mut receive) = dialled.send_hello(&Hello::status()).await.ok()?;
    let details = timeout(
        StatusDetails::TIMEOUT,
        read_frame(&mut receive, MAX_SERVER_MESSAGE_BYTES),
    )
    .await;
    Some((
        status,
        details.ok().and_then(Result::ok).unwrap_or_default(),
    ))
}
