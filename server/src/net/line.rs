//! The table's end of one player's connection. Nothing here ever waits, so a client who floods or
//! stalls troubles no one else.

use std::{
    pin::pin,
    task::{Context, Poll, Waker},
    time::Duration,
};

use bytes::Bytes;
use korok_shared::{
    protocol::{Command, DisconnectReason, InputPacket, PlayerId, codec::MalformedMessage},
    time::{TICK_DURATION, TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
    transport::was_closed_by_player,
};
use quinn::Connection;
use tokio::{
    sync::{
        mpsc::{
            self,
            error::{TryRecvError, TrySendError},
        },
        oneshot,
    },
    time::Instant,
};

use super::Metrics;
use crate::{
    game::Game,
    rate_limit::{Rate, TokenBucket},
};

/// Three times what a client sends. The burst is what a stall of the network can hold up.
const DATAGRAMS: Rate = Rate {
    burst: 300,
    interval: Duration::from_millis(11),
};
const COMMANDS: Rate = Rate {
    burst: 60,
    interval: Duration::from_millis(60),
};
/// Commands that wait for the next tick. The rest wait in the stream.
const MAX_COMMANDS: usize = 8;
/// Ticks whose events wait for one client. Past this, it is not reading and is let go.
const MAX_BATCHES: usize = 512;
/// A client that sends no datagram for this long is lost. A live one redials sooner.
const MAX_SILENT_TICKS: u64 = 6 * TICKS_PER_SECOND;

pub(super) struct Line {
    pub connection: Connection,
    /// Whether a datagram has ever come, which shows that the welcome arrived.
    pub has_spoken: bool,
    commands: mpsc::Receiver<Result<Command, MalformedMessage>>,
    frames: mpsc::Sender<Bytes>,
    farewell: Option<oneshot::Sender<DisconnectReason>>,
    datagram_allowance: TokenBucket,
    command_allowance: TokenBucket,
    silent_ticks: u64,
    is_behind: bool,
    started: Instant,
}

/// The connection's own ends of a line's queues.
pub(super) struct Ends {
    pub commands: mpsc::Sender<Result<Command, MalformedMessage>>,
    pub frames: mpsc::Receiver<Bytes>,
    pub farewell: oneshot::Receiver<DisconnectReason>,
}

/// Why a line has ended.
#[derive(PartialEq)]
pub(super) enum Parting {
    /// The player chose to go, or was sent away.
    ForGood,
    /// They may well be back.
    Lost,
}

impl Line {
    pub(super) fn new(connection: Connection) -> (Self, Ends) {
        let ((to_table, commands), (frames, to_client)) =
            (mpsc::channel(MAX_COMMANDS), mpsc::channel(MAX_BATCHES));
        let (farewell, awaited_farewell) = oneshot::channel();
        let line = Self {
            connection,
            has_spoken: false,
            commands,
            frames,
            farewell: Some(farewell),
            datagram_allowance: TokenBucket::default(),
            command_allowance: TokenBucket::default(),
            silent_ticks: 0,
            is_behind: false,
            started: Instant::now(),
        };
        (
            line,
            Ends {
                commands: to_table,
                frames: to_client,
                farewell: awaited_farewell,
            },
        )
    }

    /// Queues framed messages for the stream.
    pub(super) fn tell(&mut self, frames: Bytes) {
        if let Err(TrySendError::Full(_)) = self.frames.try_send(frames) {
            self.send_off(DisconnectReason::TooSlow);
            self.is_behind = true;
        }
    }

    /// Has the connection's own task tell the client why it must go, and then close.
    pub(super) fn send_off(&mut self, farewell: DisconnectReason) {
        if let Some(task) = self.farewell.take() {
            task.send(farewell).ok();
        }
    }

    /// Gives the game whatever has come since the last snapshot.
    pub(super) fn listen(
        &mut self,
        id: PlayerId,
        game: &mut Game,
        now: Instant,
        vitals: &Metrics,
    ) -> Result<(), Parting> {
        if self.is_behind {
            return Err(Parting::Lost);
        }
        self.silent_ticks += TICKS_PER_DATAGRAM;
        while let Some(bytes) = self.next_datagram() {
            if !self
                .datagram_allowance
                .try_take(DATAGRAMS, now - self.started)
            {
                return Err(self.expel(DisconnectReason::TooFast));
            }
            let packet =
                InputPacket::decode(&bytes).map_err(|_| self.expel(DisconnectReason::Malformed))?;
            game.receive(
                id,
                &packet,
                self.connection.rtt().div_duration_f64(TICK_DURATION).ceil() as u64,
            );
            vitals.received.count(bytes.len());
            (self.silent_ticks, self.has_spoken) = (0, true);
        }
        loop {
            match self.commands.try_recv() {
                Ok(Err(MalformedMessage)) => return Err(self.expel(DisconnectReason::Malformed)),
                Ok(Ok(command))
                    if self
                        .command_allowance
                        .try_take(COMMANDS, now - self.started) =>
                {
                    game.command(id, command)
                }
                Ok(_) => return Err(self.expel(DisconnectReason::TooFast)),
                Err(TryRecvError::Empty) if self.silent_ticks < MAX_SILENT_TICKS => return Ok(()),
                Err(_) if was_closed_by_player(&self.connection) => return Err(Parting::ForGood),
                Err(_) => return Err(Parting::Lost),
            }
        }
    }

    /// Datagrams are collected once a snapshot, which spares a task waking for each.
    fn next_datagram(&self) -> Option<Bytes> {
        match pin!(self.connection.read_datagram()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(datagram) => datagram.ok(),
            Poll::Pending => None,
        }
    }

    fn expel(&mut self, farewell: DisconnectReason) -> Parting {
        tracing::warn!("dropped {}: {farewell}", self.connection.remote_address());
        self.send_off(farewell);
        Parting::ForGood
    }
}
