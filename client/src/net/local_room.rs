//! Drives the server's own [`Room`] in this process: for solo play, and for a host in a browser.
//!
//! The room opens no socket and no file. Its connections are handed to it.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use korok_server::{Origin, Room, RoomOptions, RoomOutput};
use korok_shared::{
    connection::{Connection, MemoryConnection},
    protocol::{DisconnectReason, PlayerToken},
};
use tokio::sync::mpsc;

use super::arrivals::Arrivals;
use crate::platform::{self, TileStreamer, TimerInstant};

/// No one else can reach a solo room, so its host's token need not be secret.
pub(super) const SOLO_TOKEN: PlayerToken = PlayerToken([0; 32]);
/// The origin of the host's own connection, which appears only in the room's log.
pub(crate) const HOST_ORIGIN: Origin =
    Origin::Address(SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0));
/// How often a new connection is asked for its hello.
const ARRIVAL_POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A room that runs in the background. It stops, and tells its players, when its last clone is
/// dropped.
#[derive(Clone)]
pub(crate) struct LocalRoom {
    connections: mpsc::Sender<(Box<dyn Connection>, Origin)>,
    is_paused: Arc<AtomicBool>,
}

impl LocalRoom {
    /// Starts a room for one player, who is its host and joins by [`Self::connect`].
    pub(crate) fn start_solo(mut options: RoomOptions) -> io::Result<Self> {
        options.host = Some(SOLO_TOKEN);
        Self::start(options)
    }

    pub(crate) fn start(options: RoomOptions) -> io::Result<Self> {
        let (connections, receiver) = mpsc::channel(1);
        let is_paused = Arc::<AtomicBool>::default();
        platform::spawn_async("room", drive(options, receiver, is_paused.clone()))?;
        Ok(Self {
            connections,
            is_paused,
        })
    }

    /// Stops or restarts game time.
    pub(crate) fn set_paused(&self, is_paused: bool) {
        self.is_paused.store(is_paused, Ordering::Relaxed);
    }

    /// Gives the room its end of a new connection.
    pub(crate) async fn accept(&self, connection: Box<dyn Connection>, origin: Origin) {
        // If the room has stopped, its end is dropped, which the client sees as a lost connection.
        self.connections.send((connection, origin)).await.ok();
    }

    /// Returns the client's end of a new connection in memory.
    pub(super) async fn connect(&self) -> Box<dyn Connection> {
        let (client_end, room_end) = MemoryConnection::pair();
        self.accept(Box::new(room_end), HOST_ORIGIN).await;
        Box::new(client_end)
    }
}

async fn drive(
    options: RoomOptions,
    mut connections: mpsc::Receiver<(Box<dyn Connection>, Origin)>,
    is_paused: Arc<AtomicBool>,
) {
    let mut streamer = TileStreamer::new(options.world.clone());
    let mut room = Room::new(options);
    let mut arrivals = Arrivals::default();
    let started = TimerInstant::now();
    loop {
        room.set_paused(is_paused.load(Ordering::Relaxed));
        arrivals.greet(&mut room, started.elapsed());
        for output in room.update(started.elapsed()) {
            if let RoomOutput::LoadTiles {
                world,
                positions,
                clearing_index,
                ..
            } = output
            {
                streamer.set_world(world);
                streamer.request(positions, Some(clearing_index));
            }
        }

        let next_poll = (!arrivals.is_empty()).then(|| started.elapsed() + ARRIVAL_POLL_INTERVAL);
        let wakeup = room.next_wakeup().into_iter().chain(next_poll).min();
        let next_update = platform::sleep_until(started + wakeup.unwrap_or_default());
        tokio::select! {
            () = next_update, if wakeup.is_some() => {}
            arrival = connections.recv() => match arrival {
                Some((connection, origin)) => arrivals.add(connection, origin, started.elapsed()),
                None => break,
            },
        }
    }
    room.disconnect_all(&DisconnectReason::Stopped);
}
