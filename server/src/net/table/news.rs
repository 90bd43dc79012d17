//! What comes of the game's events: they are sent, logged and counted. A result is stored first.

use std::time::{Duration, Instant};

use bytes::Bytes;
use korok_shared::{
    protocol::{DisconnectReason, Event, PlayerId, RacePhase, RaceReport},
    connection::encode_frame,
    streaming::TileStreamer,
};

use super::Table;
use crate::store::{FinishedRace, SaveStatus};

/// How long a result is held back for a disk that neither takes it nor refuses it.
const STORE_TIMEOUT: Duration = Duration::from_secs(3);
const UNSAVED: &str = "This result could not be saved. The server will keep trying.";

impl Table {
    /// The game keeps a result to itself until the disk has it, or has failed.
    pub(super) fn store_verdict(&mut self) {
        let (game, Some(store)) = (&mut self.arena.game, &self.store) else {
            return;
        };
        if let Some(outcome) = game.verdict()
            && self.storing_since.is_none()
        {
            let public_id = |id| self.seats.get(&id).map(|seat| seat.token.public_id());
            let seed = game.world().seed().to_string();
            store.add_race(FinishedRace::new(
                seed,
                game.scoreboard().goal,
                outcome,
                public_id,
            ));
            self.storing_since = Some(Instant::now());
        }
        // The progress is read first, so that the records include a race that it calls saved.
        let progress = store.save_status();
        if let Some(records) = store.take_records() {
            game.set_records(records);
        }
        // A race that everyone has left is still stored, but there is no one to wait for that.
        if game.verdict().is_none() {
            self.storing_since = None;
        }
        let Some(since) = self.storing_since else {
            return;
        };
        match progress {
            SaveStatus::Saved => {}
            SaveStatus::Writing if since.elapsed() < STORE_TIMEOUT => return,
            SaveStatus::Writing | SaveStatus::Retrying => {
                self.vitals.unsaved.inc();
                game.say(UNSAVED.to_owned().into());
            }
        }
        self.storing_since = None;
        game.proclaim();
    }

    /// They are encoded once, and every line shares the bytes.
    pub(super) fn send_events(&mut self) {
        let events = self.arena.take_events();
        for event in &events {
            self.log(event);
            self.act_on(event);
        }
        if !events.is_empty() {
            let frames: Bytes = events.iter().flat_map(encode_frame).collect();
            let lines = self
                .seats
                .values_mut()
                .filter_map(|seat| seat.line.as_mut());
            lines.for_each(|line| line.tell(frames.clone()));
        }
        for (id, notice) in self.arena.game.take_notices() {
            if let Some(line) = self.seats.get_mut(&id).and_then(|seat| seat.line.as_mut()) {
                line.tell(encode_frame(&Event::Said(None, notice)).into());
            }
        }
        self.vitals.players.set(self.seats.len() as i64);
    }

    fn act_on(&mut self, event: &Event) {
        match event {
            Event::Kicked(id) if let Some(seat) = self.unseat(*id, DisconnectReason::Kicked) => {
                self.admission.kick(seat.token)
            }
            Event::Joined(id, player) => self.note_name(*id, &player.name),
            Event::Travelled(_) => {
                self.streamer = Some(TileStreamer::new(self.arena.game.world().clone()))
            }
            Event::Handicapped(id, _) => self.remember(*id),
            Event::Caught { .. } => drop(self.vitals.catches.inc()),
            Event::Phase(RacePhase::Results(outcome)) => {
                self.vitals.races.inc();
                outcome.winner().inspect(|(id, _)| self.remember(*id));
            }
            _ => {}
        }
    }

    fn log(&self, event: &Event) {
        let name = |id: &PlayerId| {
            let player = self.arena.game.scoreboard().players.get(id);
            player.map_or(format!("player {}", id.0), |player| player.name.to_string())
        };
        match event {
            Event::Joined(_, player) => tracing::info!("{} joined", player.name),
            Event::Away(id, true) => tracing::info!("{} lost their connection", name(id)),
            Event::Away(id, false) => tracing::info!("{} is back", name(id)),
            Event::Ready(id, true) => tracing::info!("{} is ready", name(id)),
            Event::Said(Some(id), words) => tracing::info!("<{}> {words}", name(id)),
            Event::Said(None, words) => tracing::info!("told everyone: {words}"),
            Event::Travelled(seed) => tracing::info!("the seed is now {seed}"),
            Event::Phase(RacePhase::Hunt(_)) => tracing::info!("the hunt is on"),
            Event::Phase(RacePhase::Results(outcome)) => {
                tracing::info!("{}", RaceReport::from(outcome))
            }
            _ => {}
        }
    }
}
