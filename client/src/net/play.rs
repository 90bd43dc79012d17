//! The client's loop on one connection: applies what arrives, and steps and sends once a tick.

use korok_shared::{
    connection::{Connection, MessageBatch, Received, TransportError},
    protocol::{DisconnectReason, Event, Snapshot, codec},
    time::{TICK_DURATION, TICKS_PER_SECOND},
};

use super::{
    input_source::InputSource, options::ConnectOptions, send_pacer::SendPacer,
    shared_session::SharedSession, stats::StatsSampler,
};
use crate::platform::interval;

// Silence is counted in the client's own ticks, and not in seconds, so that a stall of the client
// is not taken for one of the server.

/// After this much silence a command would likely be lost, so it waits for the next connection.
const HOLD_COMMANDS_TICKS: u64 = TICKS_PER_SECOND / 4;
/// After this much silence the player is told.
const SILENCE_WARNING_TICKS: u64 = TICKS_PER_SECOND;
/// After this much silence the connection is given up. QUIC would go on trying for longer, but ever
/// more slowly, and a new connection is quicker.
const SILENCE_TIMEOUT_TICKS: u64 = 3 * TICKS_PER_SECOND;

pub(super) struct PlayLoop<'a, Source> {
    connection: Box<dyn Connection>,
    session: &'a SharedSession,
    options: &'a ConnectOptions,
    source: &'a mut Source,
    pacer: SendPacer,
    sampler: StatsSampler,
    /// The ticks since the last snapshot.
    silent_ticks: u64,
}

impl<'a, Source: InputSource> PlayLoop<'a, Source> {
    pub(super) fn new(
        connection: Box<dyn Connection>,
        session: &'a SharedSession,
        options: &'a ConnectOptions,
        source: &'a mut Source,
    ) -> Self {
        Self {
            connection,
            session,
            options,
            source,
            pacer: SendPacer::default(),
            sampler: StatsSampler::default(),
            silent_ticks: 0,
        }
    }

    /// Plays until the input source is done or the connection ends.
    pub(super) async fn run(mut self) -> Result<(), TransportError> {
        let result = self.exchange().await;
        // A connection that is dropped without a close keeps the player's slot for a reconnection.
        let will_reconnect = result.as_ref().is_err_and(TransportError::is_transient);
        if !will_reconnect {
            self.connection.close(DisconnectReason::Left);
            self.connection.closed().await;
        }
        result
    }

    async fn exchange(&mut self) -> Result<(), TransportError> {
        let mut ticks = interval(TICK_DURATION);
        while !self.source.is_done() {
            tokio::select! {
                biased;
                received = self.connection.receive() => self.apply(received?)?,
                _ = ticks.tick() => self.tick()?,
            }
        }
        Ok(())
    }

    fn apply(&mut self, received: Received) -> Result<(), TransportError> {
        match received {
            Received::Datagram(bytes) => self.apply_snapshot(&Snapshot::decode(&bytes)?),
            Received::Message(bytes) => {
                self.apply_event(&codec::decode::<Event>(&bytes)?.validated()?);
            }
        }
        Ok(())
    }

    fn apply_snapshot(&mut self, snapshot: &Snapshot) {
        self.session
            .lock()
            .receive_snapshot(snapshot, self.session.now());
        self.pacer.observe_snapshot(self.session.now());
        self.sampler.count_snapshot();
        self.silent_ticks = 0;
    }

    fn apply_event(&mut self, event: &Event) {
        if let Event::Travelled(seed) = event {
            let world = self.options.world_of(seed);
            self.session.lock().set_world(world);
        }
        self.session.lock().receive_event(event);
        self.source.on_event(event);
    }

    fn tick(&mut self) -> Result<(), TransportError> {
        let mut session = self.session.lock();
        let now = self.session.now();
        session.advance(now, |session, now| self.source.input(session, now));
        if self.pacer.should_send(now) {
            self.connection
                .send_datagram(session.input_packet().encode().into());
        }
        if self.silent_ticks < HOLD_COMMANDS_TICKS
            && let Some(command) = self.source.command(&session)
        {
            self.connection.send_messages(MessageBatch::of(&command))?;
        }

        self.silent_ticks += 1;
        let mut stats = self.session.lock_net_stats();
        stats.is_silent = self.silent_ticks > SILENCE_WARNING_TICKS;
        let newest_snapshot = session.newest_snapshot_tick();
        self.sampler
            .update(&*self.connection, newest_snapshot, now, &mut stats);
        if self.silent_ticks > SILENCE_TIMEOUT_TICKS {
            return Err(TransportError::Lost);
        }
        Ok(())
    }
}
