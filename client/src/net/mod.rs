//! The tokio and quinn shell around a session.
//!
//! A [`Client`] steps the session on its own clock, whatever else the program is doing, and dials
//! again when its connection is lost. Who supplies the inputs is up to its [`InputSource`]: a bot, or the
//! window by way of a [`ClientHandle`].

mod cadence;
mod health;
mod lan;
mod line;
mod remote;

use std::{
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use korok_shared::{
    connection::TransportError,
    lock,
    movement::Input,
    protocol::{Command, Event, Invite, PlayerName, Welcome, limits::RECONNECT_GRACE_PERIOD},
    session::Session,
    transport::{PlayerKey, SocketFactory, SystemSockets},
    world::{Seed, World},
};
use tokio::time::{Instant, sleep};

pub use health::NetStats;
pub use lan::{LanBrowser, LanGame};
use line::Line;
pub(crate) use remote::{ClientHandle, ConnectAttempt};

/// The pause between two tries at reconnecting.
const REDIAL_PAUSE: Duration = Duration::from_millis(250);
/// How long a first join goes on trying, once the server has shown that it is there.
const JOIN_TIMEOUT: Duration = Duration::from_secs(60);
/// The pause between two tries at a first join.
const JOIN_PAUSE: Duration = Duration::from_secs(1);
const LEAVING_POLL: Duration = Duration::from_millis(50);

/// Who is joining, and by what means.
#[derive(Clone)]
pub struct ConnectOptions {
    /// Their key.
    pub key: PlayerKey,
    /// The name that they would like.
    pub name: PlayerName,
    /// The colour that they would like, if they mind.
    pub colour: Option<u8>,
    /// Empty if they have none.
    pub password: String,
    /// The system's sockets, or a simulator's.
    pub network: Arc<dyn SocketFactory>,
    /// The latest world. Links that share this share their tiles.
    pub world: Arc<Mutex<Option<World>>>,
    /// How fast their clock runs, for a simulator to make it drift.
    pub clock_rate: f64,
}

impl ConnectOptions {
    /// Someone on this machine, with no password.
    pub fn new(key: PlayerKey, name: PlayerName) -> Self {
        let (network, world) = (Arc::new(SystemSockets), Arc::default());
        Self {
            key,
            name,
            colour: None,
            password: String::new(),
            network,
            world,
            clock_rate: 1.0,
        }
    }

    fn world_of(&self, seed: &Seed) -> World {
        let mut world = lock(&self.world);
        world.take_if(|world| world.seed() != seed);
        world.get_or_insert_with(|| World::new(seed)).clone()
    }
}

/// Whoever is playing through a [`Client`].
pub trait InputSource: Send {
    /// The input for the step at local time `now`.
    fn input(&mut self, session: &Session, now: f64) -> Input;
    /// Asked once a tick for something to tell the server.
    fn command(&mut self, session: &Session) -> Option<Command>;
    /// Hears of each event, after the session has.
    fn event(&mut self, event: &Event);
    /// Asked now and then whether to leave.
    fn is_done(&self) -> bool;
    /// How long to go on trying to reconnect.
    fn patience(&self) -> Duration {
        RECONNECT_GRACE_PERIOD
    }
}

/// A session, its clock and the state of its link, which any thread may look at.
#[derive(Clone)]
pub struct SharedSession {
    session: Arc<Mutex<Session>>,
    health: Arc<Mutex<NetStats>>,
    /// When its time was zero, and since when it has been paused.
    started: Arc<Mutex<(Instant, Option<Instant>)>>,
    clock_rate: f64,
}

impl SharedSession {
    /// The session, held until the guard is dropped.
    pub fn lock(&self) -> MutexGuard<'_, Session> {
        lock(&self.session)
    }

    /// The session's local time.
    pub fn now(&self) -> f64 {
        let (started, paused) = *lock(&self.started);
        (paused.unwrap_or_else(Instant::now) - started).as_secs_f64() * self.clock_rate
    }

    /// Stops or restarts its time, in step with a server that is paused too.
    pub(crate) fn pause(&self, is_paused: bool) {
        let (started, paused) = &mut *lock(&self.started);
        if is_paused {
            paused.get_or_insert_with(Instant::now);
        } else if let Some(since) = paused.take() {
            *started += since.elapsed();
        }
    }

    /// How the link is doing.
    pub fn net_stats(&self) -> NetStats {
        *lock(&self.health)
    }
}

/// A place in a game.
pub struct Client {
    /// What the server has said so far.
    pub session: SharedSession,
    /// With the fingerprint that the server showed, so that no other can take its place.
    invite: Invite,
    caller: ConnectOptions,
    line: Line,
}

impl Client {
    /// Joins a game. Play it soon: a server does not wait long for a client that is silent.
    pub async fn join(invite: &Invite, caller: ConnectOptions) -> Result<Self, TransportError> {
        Self::join_reporting(invite, caller, |_| {}).await
    }

    /// Joins a game, and calls `on_retry` with the number of each attempt after the first.
    pub(crate) async fn join_reporting(
        invite: &Invite,
        caller: ConnectOptions,
        on_retry: impl Fn(u32),
    ) -> Result<Self, TransportError> {
        let (line, welcome) = first_join(invite, &caller, on_retry).await?;
        let (started, world) = (Instant::now(), caller.world_of(&welcome.seed));
        let live = SharedSession {
            session: Arc::new(Mutex::new(Session::new(welcome, world, 0.0))),
            health: Arc::default(),
            started: Arc::new(Mutex::new((started, None))),
            clock_rate: caller.clock_rate,
        };
        let mut invite = invite.clone();
        invite.fingerprint = Some(line.dialled.fingerprint);
        Ok(Self {
            session: live,
            invite,
            caller,
            line,
        })
    }

    /// Plays until the pilot is done, or the game is out of reach.
    pub async fn play(self, pilot: &mut impl InputSource) -> Result<(), TransportError> {
        let Self {
            session: live,
            invite,
            caller,
            mut line,
        } = self;
        loop {
            match line.play(&live, &caller, pilot).await {
                Err(error) if error.is_transient() => lock(&live.health).is_silent = true,
                ended => return ended,
            }
            let welcome;
            (line, welcome) = redial(&invite, &caller, pilot).await?;
            let (phase, world) = (welcome.board.phase.clone(), caller.world_of(&welcome.seed));
            let has_moved_on = live.lock().scoreboard().phase != phase;
            live.lock().resume(welcome, world, live.now());
            lock(&live.health).reconnections += 1;
            has_moved_on.then(|| pilot.event(&Event::Phase(phase)));
        }
    }
}

/// An address that never answers is given up at once. Any answer shows that the server is there,
/// so from then on a failure that may pass is tried again.
async fn first_join(
    invite: &Invite,
    caller: &ConnectOptions,
    on_retry: impl Fn(u32),
) -> Result<(Line, Welcome), TransportError> {
    let deadline = Instant::now() + JOIN_TIMEOUT;
    let mut attempt = 1;
    loop {
        let dialled = Line::dial(invite, caller).await;
        let has_answered = attempt > 1 || matches!(dialled, Ok(_) | Err(TransportError::Busy));
        match async { Line::greet(dialled?, caller).await }.await {
            Err(error) if error.is_transient() && has_answered && Instant::now() < deadline => {}
            result => return result,
        }
        attempt += 1;
        tracing::info!("the server answered, but joining failed; trying again (attempt {attempt})");
        on_retry(attempt);
        sleep(JOIN_PAUSE).await;
    }
}

async fn redial(
    invite: &Invite,
    caller: &ConnectOptions,
    pilot: &mut impl InputSource,
) -> Result<(Line, Welcome), TransportError> {
    let giving_up = Instant::now() + pilot.patience();
    let tries = async {
        loop {
            let attempt = async { Line::greet(Line::dial(invite, caller).await?, caller).await };
            match attempt.await {
                Err(error) if error.is_transient() => sleep(REDIAL_PAUSE).await,
                answered => return answered,
            }
        }
    };
    let patience = async move {
        while !pilot.is_done() && Instant::now() < giving_up {
            sleep(LEAVING_POLL).await;
        }
    };
    tokio::select! {
        biased;
        answered = tries => answered,
        () = patience => Err(TransportError::Lost),
    }
}
