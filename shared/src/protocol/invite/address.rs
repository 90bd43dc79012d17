//! Parses and prints one host and port of an invite.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use url::{Host, ParseError, Url};

use super::{Invite, InviteError, SCHEME};
use crate::{protocol::DEFAULT_PORT, text::excerpt};

/// The length of the longest DNS name, with a dot at its end.
const MAX_HOST_BYTES: usize = 254;

/// A host name or IP address, and a UDP port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl ServerAddress {
    /// The host name or IP address. An IPv6 address has no brackets here.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// Whether the host is this machine, by the name or an address that is kept for that.
    pub fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    /// Parses the first address in pasted text. If it names no port, it gets `default_port`.
    pub fn parse_with_default_port(text: &str, default_port: u16) -> Result<Self, InviteError> {
        let mut invite = Invite::parse_pasted(text, default_port)?;
        Ok(invite.addresses.swap_remove(0))
    }

    /// Parses `HOST` or `HOST:PORT`, with nothing around it.
    pub(super) fn parse_exact(text: &str, default_port: u16) -> Result<Self, InviteError> {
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

        // A colon outside brackets makes the URL parser blame the port for a mistake in the host.
        let host_has_stray_colon = typed_host.contains(':') && !typed_host.ends_with(']');
        let url = match Url::parse(&format!("{SCHEME}{text}")) {
            Ok(url) => url,
            Err(ParseError::InvalidPort) if !host_has_stray_colon => return Err(bad_port()),
            Err(_) => return Err(bad_host()),
        };
        if url.port() == Some(0) {
            return Err(bad_port());
        }
        Ok(Self {
            host: canonical_host(typed_host).ok_or_else(bad_host)?,
            port: url.port().unwrap_or(default_port),
        })
    }
}

/// The host in the form that a resolver takes, or `None` if it is not a name or an IP address.
fn canonical_host(typed: &str) -> Option<String> {
    match Host::parse(typed).ok()? {
        Host::Domain(name) if is_host_name(&name) => Some(name),
        // A browser takes `192.0.2` for an address too, but here it is a mistyped one.
        Host::Ipv4(ip) if typed.parse::<Ipv4Addr>().is_ok() => Some(ip.to_string()),
        Host::Ipv6(ip) => Some(ip.to_string()),
        _ => None,
    }
}

fn is_host_name(name: &str) -> bool {
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "-._".contains(character);
    let has_letter = name.contains(|character: char| character.is_ascii_alphabetic());
    name.len() <= MAX_HOST_BYTES && name.chars().all(is_allowed) && has_letter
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
        Self::parse_exact(text.trim(), DEFAULT_PORT)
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
