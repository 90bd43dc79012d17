//! The parts of a link that say how to reach its host through a relay.
//!
//! They are `relay=HOST:PORT` (or `http-relay=`), `id=` with the host's key at the relay, `access=`
//! if the relay has a secret, and `direct=none` if the host has no address of its own.

use hex::FromHex;

use super::{
    Fingerprint, Invite, InviteError, ServerAddress,
    relay_address::{ACCESS_NAME, RelayAddress},
};
use crate::protocol::DEFAULT_PORT;

const HTTPS_RELAY_NAME: &str = "relay";
const HTTP_RELAY_NAME: &str = "http-relay";
const HOST_KEY_NAME: &str = "id";
const NO_ADDRESS_PART: (&str, &str) = ("direct", "none");

/// Where a host waits at a relay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayRoute {
    pub(crate) relay: RelayAddress,
    /// The Ed25519 public key by which iroh knows the host.
    pub(crate) host_key: [u8; 32],
    is_only_route: bool,
}

impl RelayRoute {
    /// Describes a host that iroh knows by the Ed25519 public key `host_key`.
    pub fn new(relay: RelayAddress, host_key: [u8; 32]) -> Self {
        Self {
            relay,
            host_key,
            is_only_route: false,
        }
    }

    /// The relay itself.
    pub fn relay(&self) -> &RelayAddress {
        &self.relay
    }

    /// Reads the route from a link's `NAME=VALUE` parts, if they name a relay.
    pub(super) fn from_parts(parts: &[(&str, &str)]) -> Result<Option<Self>, InviteError> {
        let value = |wanted: &str| Some(parts.iter().find(|(name, _)| *name == wanted)?.1);
        let Some(address) = value(HTTPS_RELAY_NAME).or(value(HTTP_RELAY_NAME)) else {
            return Ok(None);
        };
        let relay = RelayAddress {
            address: ServerAddress::parse_exact(address, DEFAULT_PORT)?,
            is_https: value(HTTPS_RELAY_NAME).is_some(),
            access: value(ACCESS_NAME)
                .map(FromHex::from_hex)
                .transpose()
                .map_err(|_| InviteError::Relay)?,
        };
        let host_key = FromHex::from_hex(value(HOST_KEY_NAME).unwrap_or_default());
        Ok(Some(Self {
            relay,
            host_key: host_key.map_err(|_| InviteError::Relay)?,
            is_only_route: parts.contains(&NO_ADDRESS_PART),
        }))
    }

    pub(super) fn to_parts(&self) -> Vec<(&'static str, String)> {
        let relay_name = if self.relay.is_https {
            HTTPS_RELAY_NAME
        } else {
            HTTP_RELAY_NAME
        };
        let mut parts = vec![
            (relay_name, self.relay.address.to_string()),
            (HOST_KEY_NAME, hex::encode(self.host_key)),
        ];
        parts.extend(self.relay.access_token().map(|token| (ACCESS_NAME, token)));
        if self.is_only_route {
            parts.push((NO_ADDRESS_PART.0, NO_ADDRESS_PART.1.into()));
        }
        parts
    }
}

impl Invite {
    /// Creates the invite of a host with no address, such as a browser. Since a link must begin
    /// with one, it has the relay's.
    pub fn only_through(mut route: RelayRoute, fingerprint: Fingerprint) -> Self {
        route.is_only_route = true;
        Self::new([route.relay.address.clone()], DEFAULT_PORT, fingerprint).with_relay_route(route)
    }

    /// Adds a route for those who can reach none of the addresses.
    #[must_use]
    pub fn with_relay_route(self, route: RelayRoute) -> Self {
        Self {
            relay_route: Some(Box::new(route)),
            ..self
        }
    }

    /// Where the host waits at a relay, if it does.
    pub fn relay_route(&self) -> Option<&RelayRoute> {
        self.relay_route.as_deref()
    }

    /// Whether [`Self::addresses`] are the server's own, and so worth dialling.
    pub fn has_direct_route(&self) -> bool {
        !self.relay_route().is_some_and(|route| route.is_only_route)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_with_a_relay_is_a_valid_url_and_reads_back_from_a_message() {
        let fingerprint = Fingerprint::of_certificate(b"");
        for (address, is_https, secret) in [
            ("example.org:443", true, Some("acorn")),
            ("[::1]:8", false, None),
        ] {
            let relay = RelayAddress::new(address.parse().unwrap(), is_https, secret);
            let route = RelayRoute::new(relay, [0xab; 32]);
            let both = Invite::new([], 1, fingerprint).with_relay_route(route.clone());
            let only = Invite::only_through(route, fingerprint);
            assert!(both.has_direct_route() && !only.has_direct_route());

            for invite in [both, only] {
                let link = invite.link();
                assert_eq!(url::Url::parse(&link).unwrap().as_str(), link);
                assert!(!link.contains("acorn"));
                let message = format!("Come! <https://example.org/#{link}>.");
                assert_eq!(message.parse(), Ok(invite));
                let damaged = link.replace("id=ab", "id=");
                assert_eq!(damaged.parse::<Invite>(), Err(InviteError::Relay));
            }
        }
    }
}
