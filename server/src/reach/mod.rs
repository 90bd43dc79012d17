//! How friends find a server and get to it: its addresses, the LAN, and the router.

mod addresses;
mod beacon;
mod leases;
mod router;

pub(crate) use addresses::{addresses, is_public};
pub(crate) use beacon::Beacon;
pub(crate) use router::Router;
pub use router::{Forwarding, RouterTrouble};
