//! The tokio and quinn shell around a session.
//!
//! A [`Link`] steps the session on its own clock, whatever else the program is doing. Who supplies
//! the inputs is up to its [`Pilot`]: a bot, or the window by way of a [`Remote`].

mod remote;

use std::{
    convert::Infallible,
    sync::{Arc, Mutex, MutexGuard},
    time::Instant,
};

use korok_shared::{
    movement::Input,
    protocol::{
        Command, Event, Hello, Invite, Join, Name, Snapshot, Welcome, codec,
        limits::MAX_REPLY_BYTES,
    },
    session::Session,
    time::{TICK, TICKS_PER_DATAGRAM},
    transport::{Dialled, LinkError, PlayerKey, dial, read_frame, write_frame},
    world::{Seed, World},
};
use quinn::{RecvStream, SendStream};
use tokio::time::{MissedTickBehavior, interval};

use crate::lock;
pub(crate) use remote::Remote;

/// Who is joining.
pub struct Credentials {
    /// Their key.
    pub key: PlayerKey,
    /// The name that they would like.
    pub name: Name,
    /// Empty if they have none.
    pub password: String,
}

/// Whoever is playing through a [`Link`].
pub trait Pilot: Send {
    /// The input for the step at local time `now`.
    fn input(&mut self, session: &Session, now: f64) -> Input;
    /// Asked once a tick for something to tell the server.
    fn command(&mut self, session: &Session) -> Option<Command>;
    /// Hears of each event, after the session has.
    fn event(&mut self, event: &Event);
    /// Asked once a tick whether to leave.
    fn is_done(&self) -> bool;
}

/// A session and its clock, which any thread may look at.
#[derive(Clone)]
pub struct LiveSession {
    session: Arc<Mutex<Session>>,
    started: Instant,
}

impl LiveSession {
    /// The session, held until the guard is dropped.
    pub fn lock(&self) -> MutexGuard<'_, Session> {
        lock(&self.session)
    }

    /// The session's local time.
    pub fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }
}

/// A place in a game.
pub struct Link {
    /// What the server has said so far.
    pub live: LiveSession,
    dialled: Dialled,
    send: SendStream,
    receive: RecvStream,
}

impl Link {
    /// Joins a game. `world_of` lets several links in one program share a world.
    pub async fn join(
        invite: &Invite,
        credentials: Credentials,
        world_of: impl FnOnce(&Seed) -> World,
    ) -> Result<Self, LinkError> {
        let dialled = dial(invite).await?;
        let token = credentials.key.token_for(dialled.fingerprint);
        let hello = Hello::join(&Join::new(token, credentials.name, credentials.password));
        let (welcome, send, receive) = dialled.greet::<Welcome>(&hello).await?;

        let world = world_of(&welcome.seed);
        let session = Arc::new(Mutex::new(Session::new(welcome.checked()?, world, 0.0)));
        Ok(Self { live: LiveSession { session, started: Instant::now() }, dialled, send, receive })
    }

    /// Plays until the pilot is done, or the connection is.
    pub async fn play(self, pilot: &mut impl Pilot) -> Result<(), LinkError> {
        let Self { live, dialled, mut send, mut receive } = self;
        let (connection, pilot) = (&dialled.connection, Mutex::new(pilot));
        let events = async {
            loop {
                let event = read_frame(&mut receive, MAX_REPLY_BYTES).await?;
                live.lock().receive_event(&event);
                lock(&pilot).event(&event);
            }
        };
        let snapshots = async {
            loop {
                let snapshot: Snapshot = codec::decode(&connection.read_datagram().await?)?;
                live.lock().receive_snapshot(&snapshot, live.now());
            }
        };
        let steps = async {
            let mut ticks = interval(TICK);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
            for tick in 0_u64.. {
                ticks.tick().await;
                if lock(&pilot).is_done() {
                    break;
                }
                let command = {
                    let (mut session, mut pilot) = (live.lock(), lock(&pilot));
                    session.advance(live.now(), |session, now| pilot.input(session, now));
                    if tick.is_multiple_of(TICKS_PER_DATAGRAM) {
                        connection
                            .send_datagram(codec::encode(&session.input_packet()).into())
                            .ok();
                    }
                    pilot.command(&session)
                };
                if let Some(command) = command {
                    write_frame(&mut send, &command).await?;
                }
            }
            Ok(())
        };
        let failed = |ended: Result<Infallible, LinkError>| ended.map(drop);
        let ended = tokio::select! {
            ended = events => failed(ended),
            ended = snapshots => failed(ended),
            ended = steps => ended,
        };
        dialled.hang_up().await;
        ended
    }
}
