//! The room's end of one player's connection, with the limits on what that player may send.
//!
//! Nothing here ever waits, so a client that floods or stalls troubles no one else.

use std::time::Duration;

use bytes::Bytes;
use korok_shared::{
    connection::{Connection, MessageBatch, Received, TransportError},
    protocol::{DisconnectReason, InputPacket, NetRouteReport, PlayerId, codec},
    time::{TICK_DURATION, TICKS_PER_DATAGRAM, TICKS_PER_SECOND},
};

use crate::{
    address::Origin,
    game::GameInput,
    metrics::Metrics,
    rate_limit::{Rate, TokenBucket},
};

/// This is three times what a client sends. The burst is what a stall of the network can hold up.
const DATAGRAM_RATE: Rate = Rate {
    burst: 300,
    interval: Duration::from_millis(11),
};
const COMMAND_RATE: Rate = Rate {
    burst: 60,
    interval: Duration::from_millis(60),
};
/// The most commands that are read in one update. The rest wait in the stream.
const MAX_COMMANDS_PER_UPDATE: usize = 8;
/// A client that sends no datagram for this long is lost. One that is alive reconnects sooner.
const MAX_SILENT_TICKS: u64 = 6 * TICKS_PER_SECOND;

pub(super) struct ConnectedClient {
    player: PlayerId,
    connection: Box<dyn Connection>,
    origin: Origin,
    /// What the players were last told of this connection.
    pub reported_route: Option<NetRouteReport>,
    /// Whether a datagram has ever come, which shows that the welcome arrived.
    pub has_sent_input: bool,
    datagram_limit: TokenBucket,
    command_limit: TokenBucket,
    silent_ticks: u64,
    /// Whether it has been disconnected for not reading its events.
    is_too_slow: bool,
}

/// Why a client's connection has ended.
#[derive(PartialEq)]
pub(super) enum DepartureKind {
    /// The player chose to go, or was sent away.
    Final,
    /// The connection was lost, and the player may well reconnect.
    Temporary,
}

impl ConnectedClient {
    pub(super) fn new(player: PlayerId, connection: Box<dyn Connection>, origin: Origin) -> Self {
        Self {
            player,
            connection,
            origin,
            reported_route: None,
            has_sent_input: false,
            datagram_limit: TokenBucket::default(),
            command_limit: TokenBucket::default(),
            silent_ticks: 0,
            is_too_slow: false,
        }
    }

    pub(super) fn route(&self) -> NetRouteReport {
        NetRouteReport::new(self.connection.route(), self.connection.round_trip())
    }

    pub(super) fn send_messages(&mut self, messages: MessageBatch) {
        if self.connection.send_messages(messages).is_err() {
            self.connection.close(DisconnectReason::TooSlow);
            self.is_too_slow = true;
        }
    }

    pub(super) fn send_datagram(&mut self, bytes: Bytes) {
        self.connection.send_datagram(bytes);
    }

    pub(super) fn disconnect(mut self, reason: DisconnectReason) -> Box<dyn Connection> {
        self.connection.close(reason);
        self.connection
    }

    /// Adds whatever has arrived since the last update to `inputs`.
    pub(super) fn receive(
        &mut self,
        now: Duration,
        metrics: &Metrics,
        inputs: &mut Vec<GameInput>,
    ) -> Result<(), DepartureKind> {
        if self.is_too_slow {
            return Err(DepartureKind::Temporary);
        }
        self.silent_ticks += TICKS_PER_DATAGRAM;
        let mut command_count = 0;
        while command_count < MAX_COMMANDS_PER_UPDATE {
            let input = match self.connection.try_receive() {
                Ok(None) => break,
                Ok(Some(Received::Datagram(bytes))) => self.read_datagram(&bytes, now, metrics),
                Ok(Some(Received::Message(bytes))) => {
                    command_count += 1;
                    self.read_command(&bytes, now)
                }
                Err(TransportError::Malformed) => Err(DisconnectReason::Malformed),
                Err(TransportError::Left) => return Err(DepartureKind::Final),
                Err(_) => return Err(DepartureKind::Temporary),
            };
            match input {
                Ok(input) => inputs.push(input),
                Err(reason) => {
                    tracing::warn!("dropped {}: {reason}", self.origin);
                    self.connection.close(reason);
                    return Err(DepartureKind::Final);
                }
            }
        }
        if self.silent_ticks >= MAX_SILENT_TICKS {
            return Err(DepartureKind::Temporary);
        }
        Ok(())
    }

    fn read_datagram(
        &mut self,
        bytes: &[u8],
        now: Duration,
        metrics: &Metrics,
    ) -> Result<GameInput, DisconnectReason> {
        if !self.datagram_limit.try_take(DATAGRAM_RATE, now) {
            return Err(DisconnectReason::TooFast);
        }
        let packet = InputPacket::decode(bytes).map_err(|_| DisconnectReason::Malformed)?;
        metrics.received.count(bytes.len());
        self.silent_ticks = 0;
        self.has_sent_input = true;
        Ok(GameInput::Movement {
            player: self.player,
            packet,
            round_trip_ticks: self
                .connection
                .round_trip()
                .div_duration_f64(TICK_DURATION)
                .ceil() as u64,
        })
    }

    fn read_command(&mut self, bytes: &[u8], now: Duration) -> Result<GameInput, DisconnectReason> {
        let command = codec::decode(bytes).map_err(|_| DisconnectReason::Malformed)?;
        if !self.command_limit.try_take(COMMAND_RATE, now) {
            return Err(DisconnectReason::TooFast);
        }
        Ok(GameInput::Command(self.player, command))
    }
}
