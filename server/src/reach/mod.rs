//! How friends find a server and get to it: its addresses, the LAN, and the router.

mod addresses;
mod announcements;
mod beacon;
mod forwarding;
mod lease;
mod pcp;
mod router;
mod upnp;

pub(crate) use addresses::{addresses, is_public};
pub(crate) use beacon::Beacon;
pub use forwarding::{Forwarding, RouterTrouble};
pub(crate) use router::Router;
