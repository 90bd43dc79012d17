//! Solo play: drives the server's own [`Room`] in this process, over in-memory connections.
//!
//! There is no socket, no encryption and no file.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use korok_server::{Room, RoomOptions, RoomOutput};
use korok_shared::{
    connection::{Connection, MemoryConnection},
    protocol::PlayerToken,
};
use tokio::sync::mpsc;

use crate::platform::{self, TileStreamer, TimerInstant};

/// No one else can reach a local room, so its host's token need not be secret.
pub(super) const HOST_TOKEN: PlayerToken = PlayerToken([0; 32]);
/// A room expects an address with each connection, which here appears only in its log.
const HOST_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

/// A room that runs in the background, for one player who is its host. It stops when its last clone
/// is dropped.
#[derive(Clone)]
pub(crate) struct LocalRoom {
    connections: mpsc::Sender<MemoryConnection>,
    is_paused: Arc<AtomicBool>,
}

impl LocalRoom {
    pub(crate) fn start(mut options: RoomOptions) -> io::Result<Self> {
        options.host = Some(HOST_TOKEN);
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

    /// Returns the client's end of a new connection.
    pub(super) async fn connect(&self) -> Box<dyn Connection> {
        let (client_end, room_end) = MemoryConnection::pair();
        // If the room has stopped, its end is dropped, which the client sees as a lost connection.
        self.connections.send(room_end).await.ok();
        Box::new(client_end)
    }
}

async fn drive(
    options: RoomOptions,
    mut connections: mpsc::Receiver<MemoryConnection>,
    is_paused: Arc<AtomicBool>,
) {
    let mut streamer = TileStreamer::new(options.world.clone());
    let mut room = Room::new(options);
    let started = TimerInstant::now();
    loop {
        room.set_paused(is_paused.load(Ordering::Relaxed));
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

        let wakeup = room.next_wakeup();
        let next_update = platform::sleep_until(started + wakeup.unwrap_or_default());
        let connection = tokio::select! {
            () = next_update, if wakeup.is_some() => continue,
            connection = connections.recv() => connection,
        };
        let Some(connection) = connection else {
            return;
        };
        let mut connection: Box<dyn Connection> = Box::new(connection);
        if let Ok(hello) = connection.receive_message().await {
            // An in-memory connection delivers a refusal even when it is dropped at once.
            drop(room.greet(&hello, connection, HOST_ADDRESS, started.elapsed()));
        }
    }
}
