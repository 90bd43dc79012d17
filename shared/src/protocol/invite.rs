//! Addresses and invites, as people type and paste them.
//!
//! An invite is `korok://ADDRESS[,ADDRESS...][/FINGERPRINT]`. A bare address is an invite too.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use super::{DEFAULT_PORT, is_invisible, printable};

const SCHEME: &str = "korok://";
/// What a chat or a sentence may put round an address.
const WRAPPING: &str = "<>()\"'`*.,;!?“”‘’«»";
const MAX_ADDRESSES: usize = 8;

/// The ways to reach one server, and how to recognise it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    addresses: Vec<Address>,
    /// The server's certificate, if the invite names it.
    pub fingerprint: Option<Fingerprint>,
}

/// A host name or IP address, and a UDP port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub(crate) host: String,
    pub(crate) port: u16,
}

/// The first 128 bits of a certificate's SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(#[serde(with = "hex")] pub(crate) [u8; 16]);

/// Which part of an address or invite is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence says what it is")]
pub enum InviteError {
    #[error("The address is empty; give the host's address or invite.")]
    Empty,
    #[error("'{0}' is not a host name or an IP address; check it with the host.")]
    Host(String),
    #[error("'{0}' is not a port; use a number from 1 to 65535.")]
    Port(String),
    #[error("The invite's fingerprint is cut off or damaged; copy the whole invite again.")]
    Fingerprint,
    #[error("The invite lists more than {MAX_ADDRESSES} addresses; keep those that you need.")]
    TooMany,
}

impl Invite {
    /// To the server with this certificate, at as many of these addresses as an invite holds, or
    /// at none but this machine's own if there are none.
    pub fn new(
        addresses: impl IntoIterator<Item = Address>,
        port: u16,
        fingerprint: Fingerprint,
    ) -> Self {
        let mut kept = Vec::new();
        for address in addresses {
            if kept.len() < MAX_ADDRESSES && !kept.contains(&address) {
                kept.push(address);
            }
        }
        if kept.is_empty() {
            kept.push(SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into());
        }
        Self { addresses: kept, fingerprint: Some(fingerprint) }
    }

    /// The addresses to try. There is at least one.
    pub fn addresses(&self) -> &[Address] {
        &self.addresses
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: address.port() }
    }
}

impl Address {
    /// Reads a host, which is at `port` unless the text names another.
    pub fn parse_at(text: &str, port: u16) -> Result<Self, InviteError> {
        let address = text.parse::<Invite>()?.addresses.swap_remove(0);
        let names_a_port =
            address.port != DEFAULT_PORT || text.contains(&format!(":{DEFAULT_PORT}"));
        Ok(if names_a_port { address } else { Self { port, ..address } })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

impl Fingerprint {
    pub(crate) fn of(certificate: &[u8]) -> Self {
        let hash = digest(&SHA256, certificate);
        Self(std::array::from_fn(|index| hash.as_ref()[index]))
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(pasted: &str) -> Result<Self, InviteError> {
        let is_wrapping = |c: char| c.is_whitespace() || is_invisible(c) || WRAPPING.contains(c);
        let text = pasted.trim_matches(is_wrapping).to_lowercase();
        // A whole message may have been pasted, with an invite somewhere in it.
        let link = text
            .split_once(SCHEME)
            .map(|(_, link)| link.split_whitespace().next().unwrap_or_default());
        let text = link.map_or(&text[..], |link| link.trim_end_matches(is_wrapping));
        let (addresses, fingerprint) = text.split_once('/').unwrap_or((text, ""));

        let addresses: Vec<_> = addresses.split(',').map(str::parse).collect::<Result<_, _>>()?;
        if addresses.len() > MAX_ADDRESSES {
            return Err(InviteError::TooMany);
        }
        let fingerprint = match fingerprint.trim_end_matches('/') {
            "" => None,
            digits => Some(hex::FromHex::from_hex(digits).map_err(|_| InviteError::Fingerprint)?),
        };
        Ok(Self { addresses, fingerprint: fingerprint.map(Fingerprint) })
    }
}

impl FromStr for Address {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':') {
            _ if text.is_empty() => return Err(InviteError::Empty),
            Some(parts) if !text.ends_with(']') && text.parse::<Ipv6Addr>().is_err() => parts,
            _ => (text, ""),
        };
        let bare = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
        let host = match bare.parse::<IpAddr>() {
            Ok(address) => address.to_string(),
            Err(_) if is_host_name(host) => host.to_owned(),
            Err(_) if host.is_empty() => return Err(InviteError::Host(printable(text))),
            Err(_) => return Err(InviteError::Host(printable(host))),
        };
        let port = match port.parse() {
            _ if port.is_empty() => DEFAULT_PORT,
            Ok(port @ 1..) => port,
            _ => return Err(InviteError::Port(printable(port))),
        };
        Ok(Self { host, port })
    }
}

/// Digits and dots alone are a mistyped IPv4 address, not a name.
fn is_host_name(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        && text.contains(|c: char| c.is_ascii_alphabetic())
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') {
            write!(formatter, "[{host}]:{port}")
        } else {
            write!(formatter, "{host}:{port}")
        }
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let addresses: Vec<_> = self.addresses.iter().map(Address::to_string).collect();
        write!(formatter, "{SCHEME}{}", addresses.join(","))?;
        self.fingerprint.map_or(Ok(()), |it| write!(formatter, "/{it}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        for (typed, meant) in [
            ("192.0.2.7", "192.0.2.7:24620"),
            ("EXAMPLE.org", "example.org:24620"),
            ("example.org:4000", "example.org:4000"),
            ("[2001:db8::7]:4000", "[2001:db8::7]:4000"),
            ("2001:db8::7", "[2001:db8::7]:24620"),
            ("::1", "[::1]:24620"),
            ("[::1]", "[::1]:24620"),
            (" <korok://example.org:4000/>.\n", "example.org:4000"),
            ("“[::1]:5”,", "[::1]:5"),
        ] {
            assert_eq!(typed.parse::<Invite>().unwrap().to_string(), format!("korok://{meant}"));
        }
    }

    #[test]
    fn a_whole_invite_reads_back() {
        let text = "korok://192.0.2.7:1,[::1]:2/000102030405060708090a0b0c0d0e0f";
        assert_eq!(text.parse::<Invite>().unwrap().to_string(), text);
    }

    #[test]
    fn mistakes_name_the_part_that_is_wrong() {
        for (typed, error) in [
            (" ", InviteError::Empty),
            ("korok://", InviteError::Empty),
            ("example.org:99999", InviteError::Port("99999".into())),
            ("example.org:0", InviteError::Port("0".into())),
            ("192.0.2:4000", InviteError::Host("192.0.2".into())),
            ("korok://example.org/00010203", InviteError::Fingerprint),
        ] {
            assert_eq!(typed.parse::<Invite>(), Err(error));
        }
    }
}
