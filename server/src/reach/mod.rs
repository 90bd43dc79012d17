//! How friends find a server and get to it: its addresses, the LAN, and the router.

mod addresses;
mod announcements;
mod beacon;
mod forwarding;
mod lease;
mod pcp;
mod router;
mod upnp;

pub(crate) use addresses::{is_public, local_addresses};
pub(crate) use beacon::LanAnnouncer;
pub use forwarding::{PortForwardError, PortForwardStatus};
pub(crate) use router::PortForwarder;
