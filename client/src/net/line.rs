//! One connection to the server, from its hello to its end.

use std::{convert::Infallible, sync::Mutex};

use korok_shared::{
    connection::TransportError,
    lock,
    protocol::{
        Command, Event, Hello, Invite, JoinRequest, Snapshot, Welcome,
        limits::MAX_SERVER_MESSAGE_BYTES,
    },
    time::{TICK_DURATION, TICKS_PER_SECOND},
    transport::{DialledConnection, dial_with, read_frame, write_frame},
};
use quinn::{Connection, RecvStream, SendStream};
use tokio::{
    sync::mpsc,
    time::{MissedTickBehavior, interval},
};

use super::{ConnectOptions, InputSource, SharedSession, cadence::Cadence, health::Gauge};

/// With no snapshot for this many of our ticks, the player is told; and then the line is given up.
/// QUIC would go on trying for longer, but ever more slowly, and a new connection is quicker.
/// Ticks are counted, and not seconds, so that a stall of our own is not taken for the server's.
const SILENT_TICKS: (u64, u64) = (TICKS_PER_SECOND, 3 * TICKS_PER_SECOND);
/// Commands that wait for the stream. While it is full, the pilot is asked for no more.
const MAX_COMMANDS: usize = 8;

pub(super) struct Line {
    pub dialled: DialledConnection,
    send: SendStream,
    receive: RecvStream,
}

/// What the arrival of snapshots has shown.
#[derive(Default)]
struct Pulse {
    cadence: Cadence,
    gauge: Gauge,
    silent_ticks: u64,
}

impl Line {
    pub(super) async fn dial(
        invite: &Invite,
        caller: &ConnectOptions,
    ) -> Result<DialledConnection, TransportError> {
        dial_with(caller.network.clone(), invite).await
    }

    pub(super) async fn greet(
        dialled: DialledConnection,
        caller: &ConnectOptions,
    ) -> Result<(Self, Welcome), TransportError> {
        let token = caller.key.token_for(dialled.fingerprint);
        let hello = Hello::join(&JoinRequest {
            colour: caller.colour,
            ..JoinRequest::new(token, caller.name.clone(), caller.password.clone())
        });
        let (welcome, send, receive) = dialled.send_hello::<Welcome>(&hello).await?;
        Ok((
            Self {
                dialled,
                send,
                receive,
            },
            welcome.validated()?,
        ))
    }

    /// Plays until the pilot is done, or the connection is.
    pub(super) async fn play(
        self,
        live: &SharedSession,
        caller: &ConnectOptions,
        pilot: &mut impl InputSource,
    ) -> Result<(), TransportError> {
        let Self {
            dialled,
            mut send,
            mut receive,
        } = self;
        let (connection, pilot, pulse) = (
            &dialled.connection,
            Mutex::new(pilot),
            Mutex::new(Pulse::default()),
        );
        let (commands, mut unsent) = mpsc::channel(MAX_COMMANDS);
        let events = async {
            loop {
                let event = read_frame::<Event>(&mut receive, MAX_SERVER_MESSAGE_BYTES)
                    .await?
                    .validated()?;
                if let Event::Travelled(seed) = &event {
                    live.lock().set_world(caller.world_of(seed));
                }
                live.lock().receive_event(&event);
                lock(&pilot).event(&event);
            }
        };
        let snapshots = async {
            loop {
                let snapshot = Snapshot::decode(&connection.read_datagram().await?)?;
                live.lock().receive_snapshot(&snapshot, live.now());
                let mut pulse = lock(&pulse);
                pulse.cadence.heard(live.now());
                (pulse.gauge.snapshots, pulse.silent_ticks) = (pulse.gauge.snapshots + 1, 0);
            }
        };
        let sending = async {
            loop {
                write_frame(&mut send, &unsent.recv().await.ok_or(TransportError::Lost)?).await?;
            }
        };
        let steps = async {
            let mut ticks = interval(TICK_DURATION);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
            while !lock(&pilot).is_done() {
                ticks.tick().await;
                tick(
                    live,
                    *lock(&pilot),
                    &mut lock(&pulse),
                    connection,
                    &commands,
                )?;
            }
            Ok(())
        };
        let failed = |ended: Result<Infallible, TransportError>| ended.map(drop);
        let ended = tokio::select! {
            biased;
            reason = dialled.wait_for_disconnect() => Err(reason),
            ended = snapshots => failed(ended),
            ended = events => failed(ended),
            ended = steps => ended,
            ended = sending => failed(ended),
        };
        // A line that is merely dropped keeps the player's place.
        if !ended.as_ref().is_err_and(TransportError::is_transient) {
            dialled.close().await;
        }
        ended
    }
}

fn tick(
    live: &SharedSession,
    pilot: &mut impl InputSource,
    pulse: &mut Pulse,
    connection: &Connection,
    commands: &mpsc::Sender<Command>,
) -> Result<(), TransportError> {
    let (mut session, now) = (live.lock(), live.now());
    session.advance(now, |session, now| pilot.input(session, now));
    if pulse.cadence.is_due(now) {
        connection
            .send_datagram(session.input_packet().encode().into())
            .ok();
    }
    // Into a line that has gone quiet, a command would likely be lost; it can wait for the next.
    if pulse.silent_ticks < TICKS_PER_SECOND / 4
        && let Ok(room) = commands.try_reserve()
    {
        pilot
            .command(&session)
            .into_iter()
            .zip([room])
            .for_each(|(command, room)| room.send(command));
    }
    pulse.silent_ticks += 1;
    let mut health = lock(&live.health);
    health.is_silent = pulse.silent_ticks > SILENT_TICKS.0;
    pulse
        .gauge
        .read(connection, session.newest_snapshot_tick(), now, &mut health);
    if pulse.silent_ticks > SILENT_TICKS.1 {
        Err(TransportError::Lost)
    } else {
        Ok(())
    }
}
