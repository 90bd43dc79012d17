//! The client, which keeps a player in a game across any number of connections.

use std::time::Duration;

use korok_shared::{
    connection::{Connection, TransportError, VerifiedServer},
    protocol::{Event, Invite, Welcome},
    session::Session,
};

use super::{
    input_source::InputSource,
    join::{Destination, JoinedConnection},
    options::ConnectOptions,
    play::PlayLoop,
    shared_session::SharedSession,
};
use crate::platform::{TimerInstant, sleep};

/// While a client waits for a server, it checks this often whether its player has given up.
pub(super) const CANCEL_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A client that has joined a game.
pub struct Client {
    /// What the server has said so far.
    pub session: SharedSession,
    pub(super) server: Option<VerifiedServer>,
    destination: Destination,
    options: ConnectOptions,
    connection: Box<dyn Connection>,
}

impl Client {
    /// Joins a game. Call [`Self::play`] soon, since a server does not keep a silent client long.
    pub async fn join(invite: &Invite, options: ConnectOptions) -> Result<Self, TransportError> {
        Self::join_at(Destination::Remote(invite.clone()), options, |_| {}).await
    }

    /// Joins a game, and calls `on_retry` with the number of each attempt after the first.
    pub(super) async fn join_at(
        mut destination: Destination,
        options: ConnectOptions,
        on_retry: impl Fn(u32),
    ) -> Result<Self, TransportError> {
        let JoinedConnection {
            connection,
            welcome,
            server,
        } = destination.join(&options, on_retry).await?;
        if let Some(server) = &server {
            destination.pin(server);
        }
        let started = TimerInstant::now();
        let world = options.world_of(&welcome.seed);
        let session = Session::new(welcome, world, 0.0);
        let session = SharedSession::new(session, started, options.clock_rate);
        session.lock_net_stats().route = connection.route();
        Ok(Self {
            session,
            server,
            destination,
            options,
            connection,
        })
    }

    /// Plays until the input source is done, or the game is out of reach.
    pub async fn play(self, source: &mut impl InputSource) -> Result<(), TransportError> {
        let Self {
            session,
            destination,
            options,
            mut connection,
            ..
        } = self;
        loop {
            match PlayLoop::new(connection, &session, &options, source)
                .run()
                .await
            {
                Err(error) if error.is_transient() => session.lock_net_stats().is_silent = true,
                result => return result,
            }
            let joined = tokio::select! {
                biased;
                joined = destination.rejoin(&options) => joined?,
                () = until_given_up(source) => return Err(TransportError::Lost),
            };
            connection = joined.connection;
            resume(&session, joined.welcome, &options, source);
        }
    }
}

async fn until_given_up(source: &mut impl InputSource) {
    let deadline = TimerInstant::now() + source.reconnect_timeout();
    while !source.is_done() && TimerInstant::now() < deadline {
        sleep(CANCEL_POLL_INTERVAL).await;
    }
}

/// Restarts a session from a new welcome, and reports a change of phase that it missed.
fn resume(
    session: &SharedSession,
    welcome: Welcome,
    options: &ConnectOptions,
    source: &mut impl InputSource,
) {
    let phase = welcome.board.phase.clone();
    let has_phase_changed = session.lock().scoreboard().phase != phase;
    let world = options.world_of(&welcome.seed);
    session.lock().resume(welcome, world, session.now());
    session.lock_net_stats().reconnections += 1;
    if has_phase_changed {
        source.on_event(&Event::Phase(phase));
    }
}
