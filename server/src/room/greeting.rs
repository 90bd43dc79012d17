//! Answers a connection's first message, which asks for the room's status or to join it.

use std::time::Duration;

use korok_shared::{
    connection::{Connection, MessageBatch},
    protocol::{
        DisconnectReason, GAME_VERSION, Hello, HelloIntent, JoinRequest, PROTOCOL_VERSION,
        PlayerId, ServerStatus, StatusDetails, StatusPlayer, codec,
    },
};

use super::{Room, admission::JoinApplicant, client::ConnectedClient};
use crate::address::Origin;

/// The room's answer to a hello.
enum HelloAnswer {
    Status,
    Slot(PlayerId, JoinRequest),
}

impl Room {
    /// Answers `hello`, the first message that came from `origin` on a connection.
    ///
    /// The room keeps the connection of a player who joins. Any other is returned, with the status
    /// or the refusal on its way: keep it until it ends, or that answer may be lost.
    #[must_use]
    pub fn greet(
        &mut self,
        hello: &[u8],
        mut connection: Box<dyn Connection>,
        origin: Origin,
        now: Duration,
    ) -> Option<Box<dyn Connection>> {
        self.now = now;
        // A kick takes effect when its event is sent, which must be before its player is back.
        self.send_events();
        match self.judge_hello(hello, origin) {
            Ok(HelloAnswer::Slot(id, request)) => {
                let client = ConnectedClient::new(id, connection, origin);
                self.occupy_slot(id, request.token, origin, client);
                return None;
            }
            Ok(HelloAnswer::Status) => {
                // A new connection has room for these.
                connection
                    .send_messages(MessageBatch::of(&self.status()))
                    .ok();
                connection
                    .send_messages(MessageBatch::of(&self.status_details()))
                    .ok();
            }
            Err(reason) => {
                tracing::info!("turned {origin} away: {reason}");
                self.metrics.refusals.inc();
                connection.close(reason);
            }
        }
        Some(connection)
    }

    /// What the room says of itself to anyone who asks.
    pub fn status(&self) -> ServerStatus {
        let scoreboard = self.game.scoreboard();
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
            seed: self.game.world().seed().to_string(),
            phase: scoreboard.phase.as_str().into(),
            goal: scoreboard.goal.into(),
            players: players.collect(),
        }
    }

    fn status_details(&self) -> StatusDetails {
        let state = self.game.match_state();
        let is_round_on = self.game.scoreboard().phase.is_race();
        let mode = if is_round_on {
            state.sides.mode
        } else {
            state.settings.mode
        };
        StatusDetails::new(mode, state.settings.rules)
    }

    fn judge_hello(
        &mut self,
        bytes: &[u8],
        origin: Origin,
    ) -> Result<HelloAnswer, DisconnectReason> {
        let hello: Hello = codec::decode(bytes).map_err(|_| DisconnectReason::Malformed)?;
        let HelloIntent::Join(request) = hello.intent else {
            return Ok(HelloAnswer::Status);
        };
        if hello.protocol != PROTOCOL_VERSION {
            return Err(DisconnectReason::OtherProtocol(hello.protocol));
        }
        let request: JoinRequest =
            codec::decode(&request).map_err(|_| DisconnectReason::Malformed)?;

        let kept_slot = self.find_slot(request.token);
        let applicant = JoinApplicant {
            request: &request,
            origin,
            is_returning: kept_slot.is_some(),
        };
        let role = self
            .admission
            .check(&applicant, self.slots.len(), self.now)?;
        let id = kept_slot.unwrap_or_else(|| self.add_person(&request, role));
        Ok(HelloAnswer::Slot(id, request))
    }

    /// Sends a client the state that its session starts from.
    pub(super) fn send_welcome(&self, id: PlayerId, client: &mut ConnectedClient) {
        if let Some(welcome) = self.game.welcome(id) {
            client.send_messages(MessageBatch::of(&welcome));
        }
        for event in self.game.welcome_events() {
            client.send_messages(MessageBatch::of(&event));
        }
        self.send_known_routes(client);
    }
}
