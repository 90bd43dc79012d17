//! The task that owns the game. It ticks it, [seats](seats) players, [tells](news) them what
//! happened, and takes the console's [orders](orders).

mod moderation;
mod news;
mod orders;
mod seats;

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use korok_shared::{
    protocol::{
        DisconnectReason, GAME_VERSION, JoinRequest, PlayerId, PlayerName, PlayerToken,
        ServerStatus, StatusPlayer,
    },
    time::{TICK_DURATION, TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
    transport,
    streaming::TileStreamer, world::Seed,
};
use quinn::Connection;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until, timeout_at},
};

use super::{Metrics, admission::Admission, line::Ends};
use crate::{
    Config,
    arena::Arena,
    replication::Survey,
    store::{Store, StoreContents},
};
pub(crate) use moderation::Target;
pub(crate) use orders::Order;
use seats::Seat;

/// After a longer stall than this, the missed ticks are skipped instead of rushed through.
const MAX_LATE_TICKS: u32 = 30;
const STREAM_INTERVAL_TICKS: u64 = TICKS_PER_SECOND / 2;

/// What is asked of the game from outside.
pub(super) enum Request {
    Status(oneshot::Sender<ServerStatus>),
    Join(
        JoinRequest,
        Connection,
        oneshot::Sender<Result<Ends, DisconnectReason>>,
    ),
    Order(Order, oneshot::Sender<String>),
}

pub(super) struct Table {
    pub vitals: Metrics,
    pub is_paused: Arc<AtomicBool>,
    arena: Arena,
    /// `None` for a world that is shared through [`Config::world`], whose owner looks after it.
    streamer: Option<TileStreamer>,
    seats: BTreeMap<PlayerId, Seat>,
    name: String,
    admission: Admission,
    /// Wins and handicaps, for those who go and come back.
    regulars: HashMap<PlayerToken, (u16, i8)>,
    /// The names of those who joined last, oldest first.
    recent_names: VecDeque<(PlayerId, PlayerName)>,
    /// `None` for a server that keeps nothing.
    store: Option<Store>,
    /// When the result that is being held back went to the store, in real time as the disk's is.
    storing_since: Option<std::time::Instant>,
}

impl Table {
    pub(super) fn new(config: &Config, store: Option<Store>, contents: StoreContents) -> Self {
        let mut arena = Arena::new(
            config,
            config.rng_seed.unwrap_or_else(transport::random_secret),
        );
        arena.game.holds_results = store.is_some();
        arena.game.set_records(contents.records);
        let streamer = config
            .world
            .is_none()
            .then(|| TileStreamer::new(arena.game.world().clone()));
        if let Some(streamer) = &streamer {
            streamer.request(arena.game.places(), Some(arena.game.clearing_to_scout()));
        }
        let hosts = config
            .host
            .as_ref()
            .filter(|(_, name)| *name != Default::default());
        let name = config
            .server_name
            .clone()
            .or(hosts.map(|(_, name)| format!("{name}'s game")));
        Self {
            vitals: Metrics::new(),
            is_paused: Arc::default(),
            arena,
            streamer,
            seats: BTreeMap::new(),
            name: name.unwrap_or("Korok Hunt".into()),
            admission: Admission::new(config, contents.identity.fingerprint(), contents.bans),
            regulars: HashMap::new(),
            recent_names: VecDeque::new(),
            store,
            storing_since: None,
        }
    }

    pub(super) fn seed(&self) -> &Seed {
        self.arena.game.world().seed()
    }

    /// It wakes once for each snapshot: a tick between two would tell no one anything sooner.
    pub(super) async fn run(mut self, mut requests: mpsc::Receiver<Request>) {
        let mut due = Instant::now();
        loop {
            // With no one connected, game time stands still and the server sleeps.
            while self.storing_since.is_none()
                && self.seats.values().all(|seat| seat.line.is_none())
            {
                let request = match self.seats.values().filter_map(|seat| seat.kept_until).min() {
                    Some(expiry) => timeout_at(expiry, requests.recv()).await,
                    None => Ok(requests.recv().await),
                };
                self.clear_seats(Instant::now());
                match request {
                    Ok(Some(request)) => self.answer(request),
                    Ok(None) => return,
                    Err(_) => {}
                }
                self.send_events();
                due = Instant::now();
            }
            while let Ok(request) = requests.try_recv() {
                self.answer(request);
            }
            self.round();
            let is_late = due.elapsed() > TICK_DURATION * MAX_LATE_TICKS;
            due = if is_late {
                Instant::now()
            } else {
                due + TICK_DURATION * TICKS_PER_DATAGRAM as u32
            };
            sleep_until(due).await;
        }
    }

    /// An answer that no one waits for any more is dropped, and with it any seat that it gave.
    fn answer(&mut self, request: Request) {
        match request {
            Request::Status(answer) => drop(answer.send(self.status())),
            Request::Join(join, connection, answer) => {
                drop(answer.send(self.seat(&join, connection)))
            }
            Request::Order(order, answer) => drop(answer.send(self.obey(order))),
        }
    }

    fn status(&self) -> ServerStatus {
        let scoreboard = self.arena.game.scoreboard();
        let players = scoreboard
            .standings()
            .into_iter()
            .map(|(_, player)| StatusPlayer {
                name: player.name.to_string(),
                score: player.score.into(),
            });
        ServerStatus {
            name: self.name.clone(),
            version: GAME_VERSION.into(),
            seed: self.seed().to_string(),
            phase: scoreboard.phase.as_str().into(),
            goal: scoreboard.goal.into(),
            players: players.collect(),
        }
    }

    fn round(&mut self) {
        let began = std::time::Instant::now();
        self.listen();
        if !self.is_paused.load(Relaxed) {
            (0..TICKS_PER_DATAGRAM).for_each(|_| self.arena.tick());
        }
        self.store_verdict();
        self.send_events();

        let (game, survey) = (&self.arena.game, Survey::of(&self.arena.game));
        for (&id, seat) in &self.seats {
            if let Some(line) = &seat.line
                && let Some((snapshot, viewpoint)) = survey.snapshot(id)
            {
                let bytes = snapshot.encode(viewpoint);
                self.vitals.sent.count(bytes.len());
                line.connection.send_datagram(bytes.into()).ok();
            }
        }
        if let Some(streamer) = &self.streamer
            && game.now().0.is_multiple_of(STREAM_INTERVAL_TICKS)
        {
            streamer.request(game.places(), Some(game.clearing_to_scout()));
        }
        self.vitals.time_round(began.elapsed());
    }
}
