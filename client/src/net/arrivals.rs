//! The connections that have reached a local room, and have not joined it.

use std::time::Duration;

use korok_server::{Origin, Room};
use korok_shared::{
    connection::{Connection, Received},
    protocol::limits::GREETING_TIMEOUT,
};

/// Past this many the oldest is dropped, so that silent connections keep no one out.
const MAX_ARRIVALS: usize = 64;

#[derive(Default)]
pub(super) struct Arrivals(Vec<Arrival>);

struct Arrival {
    connection: Box<dyn Connection>,
    origin: Origin,
    deadline: Duration,
    /// Whether it has been sent a status or a refusal, and is kept only until that has arrived.
    is_answered: bool,
}

impl Arrivals {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, connection: Box<dyn Connection>, origin: Origin, now: Duration) {
        if self.0.len() == MAX_ARRIVALS {
            self.0.remove(0);
        }
        self.0.push(Arrival {
            connection,
            origin,
            deadline: now + GREETING_TIMEOUT,
            is_answered: false,
        });
    }

    /// Has the room answer each hello that has come, and drops the connections that are done with.
    pub(super) fn greet(&mut self, room: &mut Room, now: Duration) {
        for mut arrival in std::mem::take(&mut self.0) {
            match arrival.connection.try_receive() {
                Ok(Some(Received::Message(hello))) if !arrival.is_answered => {
                    if let Some(connection) =
                        room.greet(&hello, arrival.connection, arrival.origin, now)
                    {
                        self.0.push(Arrival {
                            connection,
                            is_answered: true,
                            ..arrival
                        });
                    }
                }
                Ok(_) if now < arrival.deadline => self.0.push(arrival),
                Ok(_) | Err(_) => {}
            }
        }
    }
}
