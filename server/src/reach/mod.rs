//! How friends find a server and get to it: this machine's addresses, discovery on the LAN, and
//! automatic port forwarding on the home router.

mod addresses;
mod announcements;
mod forwarder;
mod lan;
mod lease;
mod mapping;
mod pcp;
mod route;
mod status;
mod upnp;

pub(crate) use addresses::local_addresses;
pub(crate) use forwarder::{PortForwarder, set_forwarding};
pub(crate) use lan::LanAnnouncer;
pub(crate) use route::PortProtocol;
pub use status::{PortForwardError, PortForwardStatus};
