//! Joins a [`Session`](korok_shared::session::Session) to a connection and a clock.
//!
//! A [`Client`] steps its session sixty times a second, whatever else the program is doing, and
//! reconnects when its connection is lost. Its inputs come from an [`InputSource`]: a bot, a test,
//! or the window by way of a [`ClientHandle`].

mod arrivals;
mod attempt;
mod client;
mod handle;
mod input_source;
mod join;
mod local_room;
mod options;
mod play;
mod send_pacer;
mod shared_session;
mod stats;

pub use crate::platform::{Dialler, LanBrowser, LanGame};
pub(crate) use attempt::ConnectAttempt;
pub use client::Client;
pub(crate) use handle::{ClientHandle, SessionObserver};
pub use input_source::InputSource;
pub(crate) use join::Destination;
#[allow(unused_imports, reason = "only a browser hands a room its connections")]
pub(crate) use local_room::{HOST_ORIGIN, LocalRoom};
pub use options::ConnectOptions;
pub use shared_session::SharedSession;
pub use stats::{DirectionStats, NetStats};
