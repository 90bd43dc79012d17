//! Invites: the ways to reach one server, and how to recognise it.
//!
//! An invite is written in one of two forms, and a bare address is an invite too.
//!
//! - `korok://ADDRESS[,ADDRESS...][/FINGERPRINT]` is the short form.
//! - `korok://ADDRESS[/ADDRESS...]/FINGERPRINT` is the link, which is a valid URL. A later release
//!   may add `/NAME=VALUE` before the fingerprint, and this one skips those.
//!
//! The fingerprint comes last and has a fixed length, so that it is clear where an invite ends and
//! whether it has been cut off.

mod address;
mod pasted;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    net::{Ipv4Addr, SocketAddr},
    str::FromStr,
};

use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

use super::DEFAULT_PORT;
pub use address::ServerAddress;

const SCHEME: &str = "korok://";
const MAX_ADDRESSES: usize = 8;
/// The longest text that is searched for an invite. A whole chat message fits.
const MAX_PASTED_BYTES: usize = 16 * 1024;
const FINGERPRINT_DIGITS: usize = 32;

/// The ways to reach one server, and how to recognise it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    addresses: Vec<ServerAddress>,
    /// The server's certificate, if the invite names it.
    pub fingerprint: Option<Fingerprint>,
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
    #[error("That is too long to be an invite; paste only the invite.")]
    TooLong,
}

impl Invite {
    /// To the server with this certificate, at as many of these addresses as an invite holds, or
    /// at none but this machine's own if there are none.
    pub fn new(
        addresses: impl IntoIterator<Item = ServerAddress>,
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
        Self {
            addresses: kept,
            fingerprint: Some(fingerprint),
        }
    }

    /// The addresses to try. There is at least one.
    pub fn addresses(&self) -> &[ServerAddress] {
        &self.addresses
    }

    /// The invite as a valid URL, which chat programs and browsers keep whole.
    pub fn link(&self) -> String {
        let Some(fingerprint) = self.fingerprint else {
            // A link must end in a fingerprint, so without one it can name only one address.
            return format!("{SCHEME}{}", self.addresses[0]);
        };
        let mut link = format!("{SCHEME}{}", self.addresses[0]);
        for address in &self.addresses[1..] {
            // A URL may have square brackets only round its host.
            link += &format!("/{address}")
                .replace('[', "%5B")
                .replace(']', "%5D");
        }
        format!("{link}/{fingerprint}")
    }

    /// Reads pasted text, in which an address without a port is at `default_port`.
    fn parse(text: &str, default_port: u16) -> Result<Self, InviteError> {
        if text.len() > MAX_PASTED_BYTES {
            return Err(InviteError::TooLong);
        }
        let text = pasted::normalize(text);
        if let Some(complete) = pasted::up_to_fingerprint(&text)
            && let Ok(invite) = Self::parse_clean(&complete, default_port)
        {
            return Ok(invite);
        }
        Self::parse_clean(&pasted::up_to_next_word(&text)?, default_port)
    }

    /// Reads either form, without its scheme and with nothing around it.
    fn parse_clean(text: &str, default_port: u16) -> Result<Self, InviteError> {
        let (routes, fingerprint) = match text.rsplit_once('/') {
            Some((routes, digits)) => {
                let bytes = hex::FromHex::from_hex(digits).map_err(|_| InviteError::Fingerprint)?;
                (routes, Some(Fingerprint(bytes)))
            }
            None => (text, None),
        };
        let mut addresses = Vec::new();
        for (index, route) in routes.split([',', '/']).enumerate() {
            let is_from_a_later_release = index > 0 && route.contains('=');
            if !is_from_a_later_release {
                addresses.push(ServerAddress::parse_clean(route, default_port)?);
            }
        }
        if addresses.len() > MAX_ADDRESSES {
            return Err(InviteError::TooMany);
        }
        Ok(Self {
            addresses,
            fingerprint,
        })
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
        Self::parse(pasted, DEFAULT_PORT)
    }
}

/// Writes the short form.
impl fmt::Display for Invite {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let addresses: Vec<_> = self
            .addresses
            .iter()
            .map(ServerAddress::to_string)
            .collect();
        write!(formatter, "{SCHEME}{}", addresses.join(","))?;
        self.fingerprint
            .map_or(Ok(()), |fingerprint| write!(formatter, "/{fingerprint}"))
    }
}
