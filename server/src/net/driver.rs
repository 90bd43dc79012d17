//! The server's main loop: gives a room the time and its requests, and carries out its outputs.

use korok_shared::{protocol::DisconnectReason, streaming::TileStreamer};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until, timeout_at},
};

use super::{
    handle::{RoomHandle, RoomRequest},
    persistence::RoomPersistence,
};
use crate::{
    replay_files::ReplayWriter,
    room::{Room, RoomOutput},
    store::Store,
};

/// The most requests that wait for the room's next update. Beyond this, their senders wait.
const MAX_QUEUED_REQUESTS: usize = 64;

pub(crate) struct RoomDriver {
    room: Room,
    /// The room's times are counted from this instant.
    started: Instant,
    requests: mpsc::Receiver<RoomRequest>,
    persistence: Option<RoomPersistence>,
    streamer: Option<TileStreamer>,
    pub replay_writer: Option<ReplayWriter>,
}

impl RoomDriver {
    /// Without a `store` nothing is saved, and without a `streamer` tiles are generated on demand.
    pub(crate) fn new(
        room: Room,
        store: Option<Store>,
        streamer: Option<TileStreamer>,
    ) -> (Self, RoomHandle) {
        let (sender, requests) = mpsc::channel(MAX_QUEUED_REQUESTS);
        let handle = RoomHandle {
            requests: sender,
            metrics: room.metrics().clone(),
        };
        let driver = Self {
            room,
            started: Instant::now(),
            requests,
            persistence: store.map(RoomPersistence::new),
            streamer,
            replay_writer: None,
        };
        (driver, handle)
    }

    /// Runs until it is cancelled.
    pub(super) async fn run(&mut self) {
        loop {
            self.update();
            self.wait().await;
            while let Ok(request) = self.requests.try_recv() {
                self.answer(request);
            }
        }
    }

    /// Disconnects the players and those whose hello is still queued, and waits until they know.
    pub(super) async fn disconnect_all(&mut self, reason: &DisconnectReason) {
        let mut connections = self.room.disconnect_all(reason);
        while let Ok(request) = self.requests.try_recv() {
            if let RoomRequest::Greet { mut connection, .. } = request {
                connection.close(reason.clone());
                connections.push(connection);
            }
        }
        for connection in &mut connections {
            connection.closed().await;
        }
    }

    /// Sleeps until the room's next update. An idle room is also woken by a request.
    async fn wait(&mut self) {
        let wakeup = self.room.next_wakeup().map(|time| self.started + time);
        let request = match wakeup {
            Some(wakeup) if !self.room.is_idle() => return sleep_until(wakeup).await,
            Some(wakeup) => timeout_at(wakeup, self.requests.recv())
                .await
                .ok()
                .flatten(),
            None => self.requests.recv().await,
        };
        if let Some(request) = request {
            self.answer(request);
        }
    }

    /// A reply that no one waits for any more is dropped.
    fn answer(&mut self, request: RoomRequest) {
        match request {
            RoomRequest::Ping(reply) => {
                reply.send(()).ok();
            }
            RoomRequest::Greet {
                hello,
                connection,
                origin,
                reply,
            } => {
                let now = self.started.elapsed();
                reply
                    .send(self.room.greet(&hello, connection, origin, now))
                    .ok();
            }
            RoomRequest::Admin(command, reply) => {
                reply.send(self.room.run_admin_command(command)).ok();
            }
        }
    }

    fn update(&mut self) {
        // The work is timed on the real clock, even where a test has paused tokio's.
        let began = std::time::Instant::now();
        let is_running = !self.room.is_idle();
        if let Some(persistence) = &mut self.persistence {
            persistence.report_to(&mut self.room);
        }
        for output in self.room.update(self.started.elapsed()) {
            self.carry_out(output);
        }
        if is_running {
            self.room.metrics().record_update_time(began.elapsed());
        }
    }

    fn carry_out(&mut self, output: RoomOutput) {
        match output {
            RoomOutput::Event(_) => {}
            RoomOutput::SaveResult(result) => {
                if let Some(persistence) = &mut self.persistence {
                    persistence.save_result(&result);
                }
            }
            RoomOutput::SaveReplay(replay) => {
                if let Some(writer) = &self.replay_writer {
                    writer.save(replay);
                }
            }
            RoomOutput::SaveBans(bans) => {
                if let Some(persistence) = &self.persistence {
                    persistence.save_bans(bans);
                }
            }
            RoomOutput::LoadTiles {
                world,
                positions,
                clearing_index,
            } => {
                if let Some(streamer) = &mut self.streamer {
                    streamer.set_world(world);
                    streamer.request(positions, Some(clearing_index));
                }
            }
        }
    }
}
