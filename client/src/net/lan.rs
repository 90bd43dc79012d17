//! The games on the local network. It listens only for as long as a [`LanBrowser`] exists.

use std::{
    collections::BTreeMap,
    net::SocketAddr,
    sync::{Arc, Mutex, Weak},
    thread,
    time::Duration,
};

use korok_shared::{
    lock,
    protocol::{Hello, Invite, LAN_FINGERPRINT_KEY, LAN_SERVICE_TYPE, ServerStatus},
    transport::dial,
};
use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

const MAX_GAMES: usize = 32;
const MAX_ADDRESSES: usize = 4;
/// Every game is asked for its status once in so many looks for new ones.
const LOOK_INTERVAL: Duration = Duration::from_millis(200);
const LOOKS_PER_QUERY: u32 = 10;
const QUERY_TIMEOUT: Duration = Duration::from_millis(1500);

/// A game that has announced itself, and answers.
#[derive(Clone)]
pub struct LanGame {
    /// The way in.
    pub invite: Invite,
    /// What it says of itself.
    pub status: ServerStatus,
    /// The round trip to it.
    pub ping: Duration,
}

/// A live list of games.
pub struct LanBrowser(Arc<Mutex<Vec<LanGame>>>);

impl LanBrowser {
    /// Starts listening, on a thread of its own.
    pub fn start() -> Self {
        let games = Arc::default();
        let shared = Arc::downgrade(&games);
        thread::spawn(move || {
            if let Err(error) = listen(&shared) {
                tracing::warn!("cannot look for games on this network: {error}");
            }
        });
        Self(games)
    }

    /// By name.
    pub fn games(&self) -> Vec<LanGame> {
        lock(&self.0).clone()
    }
}

#[tokio::main(flavor = "current_thread")]
async fn listen(games: &Weak<Mutex<Vec<LanGame>>>) -> Result<(), mdns_sd::Error> {
    let daemon = ServiceDaemon::new()?;
    let (events, mut announced) = (daemon.browse(LAN_SERVICE_TYPE)?, BTreeMap::new());
    for look in (0..LOOKS_PER_QUERY)
        .cycle()
        .take_while(|_| games.strong_count() > 0)
    {
        let before = announced.clone();
        for event in events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) if announced.len() < MAX_GAMES => {
                    announced.extend(invite_to(&service).map(|invite| (service.fullname, invite)));
                }
                ServiceEvent::ServiceRemoved(_, name) => drop(announced.remove(&name)),
                _ => {}
            }
        }
        if look == 0 || announced != before {
            let queries = announced
                .values()
                .cloned()
                .map(|invite| timeout(QUERY_TIMEOUT, query(invite)));
            let answers = queries.collect::<JoinSet<_>>().join_all().await;
            let mut answered: Vec<_> = answers.into_iter().flatten().flatten().collect();
            answered.sort_by_key(|game| (game.status.name.clone(), game.invite.to_string()));
            games
                .upgrade()
                .into_iter()
                .for_each(|games| lock(&games).clone_from(&answered));
        }
        sleep(LOOK_INTERVAL).await;
    }
    daemon.shutdown().map(drop)
}

fn invite_to(service: &ResolvedService) -> Option<Invite> {
    // Sorting puts IPv4 first, and link-local IPv6 last.
    let mut addresses: Vec<_> = service.addresses.iter().map(|ip| ip.to_ip_addr()).collect();
    addresses.sort();
    let with_port = |ip| SocketAddr::new(ip, service.port).to_string();
    let addresses: Vec<_> = addresses
        .into_iter()
        .take(MAX_ADDRESSES)
        .map(with_port)
        .collect();
    let fingerprint = service
        .txt_properties
        .get_property_val_str(LAN_FINGERPRINT_KEY)?;
    format!("{}/{fingerprint}", addresses.join(","))
        .parse()
        .ok()
}

async fn query(invite: Invite) -> Option<LanGame> {
    let dialled = dial(&invite).await.ok()?;
    let answer = dialled.send_hello::<ServerStatus>(&Hello::status()).await;
    let ping = dialled.connection.rtt();
    dialled.close().await;
    Some(LanGame {
        invite,
        status: answer.ok()?.0,
        ping,
    })
}
