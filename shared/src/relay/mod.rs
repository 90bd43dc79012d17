//! The route to a host that cannot be reached by address, by way of iroh.
//!
//! The host keeps a connection open to a relay, and a guest meets it there. The two then speak QUIC
//! to each other inside that, so the relay can neither read nor forge what passes. iroh moves the
//! connection to a direct path if hole punching finds one. A browser has no UDP, and stays relayed.

mod congestion;
mod dial;
mod endpoint;
mod identity;
mod listener;
mod peer;

pub use dial::race_routes;
pub use identity::RelayIdentity;
pub use listener::{RelayListener, RelayStatus};
