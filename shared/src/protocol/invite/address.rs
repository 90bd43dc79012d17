//! One host and port of an invite.

use std::{
    fmt,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use url::{Host, ParseError, Url};

use super::{Invite, InviteError, SCHEME};
use crate::protocol::{DEFAULT_PORT, excerpt};

/// The longest name that DNS has, with a dot at its end.
const MAX_HOST_BYTES: usize = 254;

/// A host name or IP address, and a UDP port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl ServerAddress {
    /// Reads a host, which is at `port` unless the text names another.
    pub fn parse_with_default_port(text: &str, port: u16) -> Result<Self, InviteError> {
        Ok(Invite::parse(text, port)?.addresses.swap_remove(0))
    }

    /// Reads `HOST` or `HOST:PORT`, with nothing around it.
    pub(super) fn parse_clean(text: &str, default_port: u16) -> Result<Self, InviteError> {
        if text.is_empty() {
            return Err(InviteError::Empty);
        }
        // Without brackets, the last group of an IPv6 address is not a port.
        if let Ok(ip) = text.parse::<Ipv6Addr>() {
            return Ok(Self {
                host: ip.to_string(),
                port: default_port,
            });
        }
        let (typed_host, typed_port) = match text.rsplit_once(':') {
            Some((host, port)) if !host.is_empty() && !port.contains(']') => (host, port),
            _ => (text, ""),
        };
        let bad_host = || InviteError::Host(excerpt(typed_host));
        let bad_port = || InviteError::Port(excerpt(typed_port));

        let url = Url::parse(&format!("{SCHEME}{text}")).map_err(|error| match error {
            ParseError::InvalidPort if typed_host.ends_with(']') || !typed_host.contains(':') => {
                bad_port()
            }
            _ => bad_host(),
        })?;
        if url.port() == Some(0) {
            return Err(bad_port());
        }
        let host = match Host::parse(typed_host).map_err(|_| bad_host())? {
            Host::Domain(name) if is_host_name(&name) => name,
            // A browser takes `192.0.2` for an address too, but here it is a mistyped one.
            Host::Ipv4(ip) if typed_host.parse::<Ipv4Addr>().is_ok() => ip.to_string(),
            Host::Ipv6(ip) => ip.to_string(),
            _ => return Err(bad_host()),
        };
        Ok(Self {
            host,
            port: url.port().unwrap_or(default_port),
        })
    }
}

fn is_host_name(name: &str) -> bool {
    name.len() <= MAX_HOST_BYTES
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        && name.contains(|c: char| c.is_ascii_alphabetic())
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        Self {
            host: address.ip().to_string(),
            port: address.port(),
        }
    }
}

impl FromStr for ServerAddress {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        Self::parse_clean(text.trim(), DEFAULT_PORT)
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') {
            write!(formatter, "[{host}]:{port}")
        } else {
            write!(formatter, "{host}:{port}")
        }
    }
}
