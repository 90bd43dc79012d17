//! What follows from the game's events: they are sent, logged and counted, and results are saved.

use korok_shared::{
    connection::MessageBatch,
    protocol::{
        DisconnectReason, Event, PlayerId, RacePhase, RaceReport, WinRecord, matches::MatchEvent,
    },
};

use super::{RaceResult, Room, RoomOutput};
use crate::game::{GameInput, GameOutput};

const UNSAVED_NOTICE: &str = "This result could not be saved. The server will keep trying.";

impl Room {
    /// Whether players wait for a result that the driver has been asked to save.
    pub fn is_saving_result(&self) -> bool {
        self.is_saving_result
    }

    /// Tells the players the result of the last [`RoomOutput::SaveResult`], and whether it is safe.
    pub fn announce_result(&mut self, is_saved: bool) {
        if !std::mem::take(&mut self.is_saving_result) {
            return;
        }
        if !is_saved {
            self.metrics.unsaved_results.inc();
            self.apply(GameInput::Say(UNSAVED_NOTICE.to_owned().into()));
        }
        self.apply(GameInput::AnnounceResult);
    }

    /// Sets the all-time records that the lobby shows.
    pub fn set_records(&mut self, records: Vec<WinRecord>) {
        self.apply(GameInput::SetRecords(records));
    }

    /// Asks the driver, once, to save a result that the game is holding back.
    pub(super) fn hand_over_result(&mut self) {
        let Some(held) = self.game.held_result() else {
            // If everyone has left, the result is still saved, but no one waits for that.
            self.is_saving_result = false;
            return;
        };
        if self.is_saving_result {
            return;
        }
        self.is_saving_result = true;
        let slots = self.slots.iter();
        self.outputs.push(RoomOutput::SaveResult(RaceResult {
            seed: self.game.world().seed().clone(),
            goal: self.game.scoreboard().goal,
            outcome: held.outcome.clone(),
            round: held.result.clone(),
            public_ids: slots
                .map(|(id, slot)| (*id, slot.token.public_id()))
                .collect(),
        }));
    }

    /// Sends players and bots what has come out of the game since the last call.
    pub(super) fn send_events(&mut self) {
        let mut events = Vec::new();
        let mut private = Vec::new();
        for output in std::mem::take(&mut self.unsent) {
            match output {
                GameOutput::Event(event) => {
                    self.log(&event);
                    self.record_event(&event);
                    self.react_to(&event);
                    self.bots.receive_event(&event, &self.game);
                    events.push(event);
                }
                GameOutput::EventFor(ids, event) => {
                    self.record_event(&event);
                    private.push((ids, event));
                }
                GameOutput::Notice(id, message) => {
                    private.push((vec![id], Event::Said(None, message)));
                }
            }
        }

        if events
            .iter()
            .any(|event| matches!(event, Event::Joined(..)))
        {
            self.bots.adopt_new_bots(&self.game);
        }
        if !events.is_empty() {
            self.broadcast(&MessageBatch::of_all(&events));
        }
        for (ids, event) in private {
            self.send_to(&ids, &event);
        }
        self.outputs
            .extend(events.into_iter().map(RoomOutput::Event));
        self.metrics.players.set(self.slots.len() as i64);
    }

    /// The messages are encoded once, and every connection shares the bytes.
    pub(super) fn broadcast(&mut self, messages: &MessageBatch) {
        for client in self
            .slots
            .values_mut()
            .filter_map(|slot| slot.client.as_mut())
        {
            client.send_messages(messages.clone());
        }
    }

    fn send_to(&mut self, ids: &[PlayerId], event: &Event) {
        let messages = MessageBatch::of(event);
        for id in ids {
            match self.slots.get_mut(id).and_then(|slot| slot.client.as_mut()) {
                Some(client) => client.send_messages(messages.clone()),
                None => self.bots.receive_private_event(*id, event, &self.game),
            }
        }
    }

    fn react_to(&mut self, event: &Event) {
        match event {
            Event::Kicked(id) => {
                if let Some(slot) = self.remove_slot(*id, DisconnectReason::Kicked) {
                    self.admission.record_kick(slot.token, self.now);
                }
            }
            Event::Joined(id, player) => self.remember_name(*id, &player.name),
            Event::Renamed(id, name) => self.remember_name(*id, name),
            Event::Handicapped(id, _) => self.save_history(*id),
            _ if event.as_catch().is_some() => {
                self.metrics.catches.inc();
            }
            Event::Match(MatchEvent::Decided(result)) => {
                self.metrics.races.inc();
                let cup = self.game.match_state().cup.iter();
                let in_cup: Vec<_> = cup.flat_map(|cup| cup.scores.keys().copied()).collect();
                for id in result.winners.iter().chain(&in_cup) {
                    self.save_history(*id);
                }
            }
            _ => {}
        }
    }

    fn log(&self, event: &Event) {
        let name = |id: &PlayerId| match self.game.scoreboard().players.get(id) {
            Some(player) => player.name.to_string(),
            None => format!("player {}", id.0),
        };
        match event {
            Event::Joined(_, player) => tracing::info!("{} joined", player.name),
            Event::Renamed(id, name) => tracing::info!("player {} is now called {name}", id.0),
            Event::Away(id, true) => tracing::info!("{} lost their connection", name(id)),
            Event::Away(id, false) => tracing::info!("{} is back", name(id)),
            Event::Ready(id, true) => tracing::info!("{} is ready", name(id)),
            Event::Said(Some(id), message) => tracing::info!("<{}> {message}", name(id)),
            Event::Said(None, message) => tracing::info!("told everyone: {message}"),
            Event::Match(MatchEvent::Chosen(setting)) => {
                tracing::info!("the lobby chose {setting:?}");
            }
            Event::Travelled(seed) => tracing::info!("the seed is now {seed}"),
            Event::Phase(RacePhase::Hunt(_)) => tracing::info!("the hunt is on"),
            Event::Phase(RacePhase::Results(outcome)) => {
                if let Some(result) = &self.game.match_state().result {
                    tracing::info!("{}", RaceReport::of_round(outcome, result));
                }
            }
            _ => {}
        }
    }
}
