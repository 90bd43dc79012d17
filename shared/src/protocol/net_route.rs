//! How a player's packets reach the server.

use serde::{Deserialize, Serialize};

/// The way that a connection's packets take. One that began at a relay may change its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NetRoute {
    /// The room is in the player's own process or page.
    #[default]
    Local,
    /// The player dialled an address of the server's.
    Direct,
    /// The two ends met at a relay, and then opened a path between them by hole punching.
    Punched,
    /// Every packet passes through a relay.
    Relayed,
}

impl NetRoute {
    /// The word that players and programs are shown.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Local => "local",
            Self::Direct => "direct",
            Self::Punched => "punched",
            Self::Relayed => "relayed",
        }
    }
}

/// One player's connection, as the server sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NetRouteReport {
    /// The way that their packets take.
    pub route: NetRoute,
    /// Their round trip to the server, in milliseconds.
    pub round_trip_ms: u16,
}

impl NetRouteReport {
    /// Makes a report. A round trip of over a minute counts as that long.
    pub fn new(route: NetRoute, round_trip: std::time::Duration) -> Self {
        Self {
            route,
            round_trip_ms: round_trip.as_millis().try_into().unwrap_or(u16::MAX),
        }
    }
}
