//! Player slots: gives them out, keeps them through a lost connection, and frees them.

use std::time::Duration;

use korok_shared::{
    connection::Connection,
    protocol::{
        DisconnectReason, JoinRequest, PlayerId, PlayerRole, PlayerToken,
        limits::RECONNECT_GRACE_PERIOD,
    },
};

use super::{
    Room,
    client::{ConnectedClient, DepartureKind},
};
use crate::{
    address::Origin,
    game::{GameInput, NewPlayer},
};

/// A room that runs for months forgets all its players' histories when it has this many.
const MAX_HISTORIES: usize = 4096;

/// What the room keeps for one player. It outlasts their connection.
pub(super) struct PlayerSlot {
    pub token: PlayerToken,
    /// Where they last joined from.
    pub origin: Origin,
    pub client: Option<ConnectedClient>,
    /// When the slot is freed, if it has no client by then. With `None` it is freed at once, so
    /// that a join that came to nothing keeps no slot.
    pub expires_at: Option<Duration>,
}

/// What a player gets back when they join again after their slot was freed.
#[derive(Clone, Copy, Default)]
pub(super) struct PlayerHistory {
    wins: u16,
    handicap: i8,
    id: Option<PlayerId>,
}

impl Room {
    /// Removes every player, and tells them why.
    ///
    /// Returns their connections, each of which ends when the reason has been delivered.
    pub fn disconnect_all(&mut self, reason: &DisconnectReason) -> Vec<Box<dyn Connection>> {
        let mut connections = Vec::new();
        for (id, slot) in std::mem::take(&mut self.slots) {
            self.apply(GameInput::Leave(id));
            if let Some(client) = slot.client {
                connections.push(client.disconnect(reason.clone()));
            }
        }
        connections
    }

    pub(super) fn find_slot(&self, token: PlayerToken) -> Option<PlayerId> {
        let (id, _) = self.slots.iter().find(|(_, slot)| slot.token == token)?;
        Some(*id)
    }

    pub(super) fn add_person(&mut self, request: &JoinRequest, role: PlayerRole) -> PlayerId {
        let history = self
            .histories
            .get(&request.token)
            .copied()
            .unwrap_or_default();
        self.add_player(NewPlayer {
            name: request.name.clone(),
            colour: request.colour,
            role,
            wins: history.wins,
            handicap: history.handicap,
            earlier_id: history.id,
        })
    }

    /// Puts a client into a player's slot, in place of any that is there.
    pub(super) fn occupy_slot(
        &mut self,
        id: PlayerId,
        token: PlayerToken,
        origin: Origin,
        mut client: ConnectedClient,
    ) {
        if self.is_idle() {
            self.next_update = self.now;
        }
        let old_slot = self.remove_slot(id, DisconnectReason::Replaced);
        self.apply(GameInput::ConnectionChanged {
            player: id,
            is_connected: true,
        });
        // The welcome already includes these events, so they go out before the slot is added.
        self.send_events();
        self.send_welcome(id, &mut client);
        let slot = PlayerSlot {
            token,
            origin,
            client: Some(client),
            expires_at: old_slot.and_then(|slot| slot.expires_at),
        };
        self.slots.insert(id, slot);
        if self.histories.contains_key(&token) {
            self.save_history(id);
        }
    }

    pub(super) fn receive_from_clients(&mut self) {
        let mut inputs = Vec::with_capacity(self.slots.len());
        for (&id, slot) in &mut self.slots {
            let Some(client) = &mut slot.client else {
                continue;
            };
            let result = client.receive(self.now, &self.metrics, &mut inputs);
            if client.has_sent_input {
                slot.expires_at = Some(self.now + RECONNECT_GRACE_PERIOD);
            }
            let Err(departure) = result else {
                continue;
            };
            slot.client = None;
            if departure == DepartureKind::Final {
                slot.expires_at = None;
            } else if slot.expires_at.is_some() {
                inputs.push(GameInput::ConnectionChanged {
                    player: id,
                    is_connected: false,
                });
            }
        }
        for input in inputs {
            self.apply(input);
        }
        self.remove_expired_slots();
    }

    pub(super) fn remove_expired_slots(&mut self) {
        let now = self.now;
        let is_expired = |_: &PlayerId, slot: &mut PlayerSlot| {
            slot.client.is_none() && slot.expires_at.is_none_or(|expiry| expiry <= now)
        };
        let expired: Vec<_> = self.slots.extract_if(.., is_expired).collect();
        for (id, _) in expired {
            if let Some(player) = self.game.scoreboard().players.get(&id) {
                tracing::info!("{} left", player.name);
            }
            self.apply(GameInput::Leave(id));
        }
    }

    /// Removes a player's slot, and disconnects its client if it has one.
    pub(super) fn remove_slot(
        &mut self,
        id: PlayerId,
        reason: DisconnectReason,
    ) -> Option<PlayerSlot> {
        let mut slot = self.slots.remove(&id)?;
        if let Some(client) = slot.client.take() {
            client.disconnect(reason);
        }
        Some(slot)
    }

    /// Notes a player's wins, handicap and id, in case they leave and join again.
    pub(super) fn save_history(&mut self, id: PlayerId) {
        let player = self.game.scoreboard().players.get(&id);
        let (Some(slot), Some(player)) = (self.slots.get(&id), player) else {
            return;
        };
        if self.histories.len() == MAX_HISTORIES {
            self.histories.clear();
        }
        let history = PlayerHistory {
            wins: player.wins,
            handicap: player.handicap,
            id: Some(id),
        };
        self.histories.insert(slot.token, history);
    }
}
