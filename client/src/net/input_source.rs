//! The interface between a client and whoever plays through it.

use std::time::Duration;

use korok_shared::{
    movement::Input,
    protocol::{Command, Event, limits::RECONNECT_GRACE_PERIOD},
    session::Session,
};

/// Whoever plays through a [`Client`](super::Client).
pub trait InputSource: Send {
    /// Returns the input for the step at local time `now`.
    fn input(&mut self, session: &Session, now: f64) -> Input;

    /// Returns something to ask of the server. This is called at most once a tick.
    fn command(&mut self, session: &Session) -> Option<Command>;

    /// Is told of each event, after the session has applied it.
    fn on_event(&mut self, event: &Event);

    /// Whether the client should leave the game.
    fn is_done(&self) -> bool;

    /// How long the client goes on trying to reconnect.
    fn reconnect_timeout(&self) -> Duration {
        RECONNECT_GRACE_PERIOD
    }
}
