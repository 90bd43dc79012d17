//! A ban, as it is stored.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

/// A player who may not join this server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ban {
    /// The player's public id on this server.
    pub player: String,
    /// The name that the player had when they were banned.
    pub name: String,
    /// The player's address, if that is banned too.
    pub address: Option<IpAddr>,
}
