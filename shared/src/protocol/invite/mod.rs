//! Invites: the addresses of one server, and the fingerprint by which to recognise it.
//!
//! An invite is written in one of two forms, and a bare address is an invite too.
//!
//! - `korok://ADDRESS[,ADDRESS...][/FINGERPRINT]` is the short form.
//! - `korok://ADDRESS[/ADDRESS...]/FINGERPRINT` is the link, which is a valid URL. It may have
//!   `/NAME=VALUE` before the fingerprint. `key` is what a browser needs, [`RelayRoute`] has
//!   some more, and others are skipped.
//!
//! The fingerprint comes last and has a fixed length, so that it is clear where an invite ends and
//! whether it has been cut off.

mod address;
mod browser;
mod extract;
mod fingerprint;
mod normalize;
mod relay_address;
mod relay_route;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    net::{Ipv4Addr, SocketAddr},
    str::FromStr,
};

pub use address::ServerAddress;
pub use browser::BrowserKey;
pub use fingerprint::Fingerprint;
pub use relay_address::{RelayAddress, RelayChoice, parse_page_url};
pub use relay_route::RelayRoute;

use super::DEFAULT_PORT;

const SCHEME: &str = "korok://";
const BROWSER_KEY_NAME: &str = "key";
const MAX_ADDRESSES: usize = 8;
/// The longest text that is searched for an invite. A whole chat message fits.
const MAX_PASTED_BYTES: usize = 16 * 1024;

/// The addresses of one server, and the fingerprint of its certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    addresses: Vec<ServerAddress>,
    /// The fingerprint that the server's certificate must have, if the invite pins one.
    pub fingerprint: Option<Fingerprint>,
    browser_key: Option<BrowserKey>,
    relay_route: Option<Box<RelayRoute>>,
}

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
    #[error("The invite's route through a relay is damaged; copy the whole invite again.")]
    Relay,
}

impl Invite {
    /// Creates an invite with as many of `addresses` as it can hold, leaving out repeats.
    ///
    /// If there are none, the invite names `port` on this machine's loopback address.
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
            browser_key: None,
            relay_route: None,
        }
    }

    /// The addresses to try. There is at least one.
    pub fn addresses(&self) -> &[ServerAddress] {
        &self.addresses
    }

    /// The invite as a valid URL, which chat programs and browsers keep whole.
    pub fn link(&self) -> String {
        let mut link = format!("{SCHEME}{}", self.addresses[0]);
        let Some(fingerprint) = self.fingerprint else {
            // A link's path must end in a fingerprint, so without one it can name only one address.
            return link;
        };
        let mut parts: Vec<_> = self.addresses[1..]
            .iter()
            .map(ToString::to_string)
            .collect();
        let key = self.browser_key.map(|key| (BROWSER_KEY_NAME, key.to_hex()));
        let relay_parts = self
            .relay_route()
            .into_iter()
            .flat_map(RelayRoute::to_parts);
        parts.extend(
            relay_parts
                .chain(key)
                .map(|(name, value)| format!("{name}={value}")),
        );
        for part in parts {
            // A URL may have square brackets only round its host.
            link += &format!("/{part}").replace('[', "%5B").replace(']', "%5D");
        }
        format!("{link}/{fingerprint}")
    }

    /// The addresses and the fingerprint alone, as every release writes them.
    pub fn short_form(&self) -> String {
        let addresses: Vec<_> = self.addresses.iter().map(ToString::to_string).collect();
        let text = format!("{SCHEME}{}", addresses.join(","));
        match self.fingerprint {
            Some(fingerprint) => format!("{text}/{fingerprint}"),
            None => text,
        }
    }

    /// Finds and parses an invite in pasted text. An address without a port gets `default_port`.
    fn parse_pasted(text: &str, default_port: u16) -> Result<Self, InviteError> {
        if text.len() > MAX_PASTED_BYTES {
            return Err(InviteError::TooLong);
        }
        let text = normalize::normalize(text);
        if let Some(complete) = extract::up_to_fingerprint(&text)
            && let Ok(invite) = Self::parse_exact(&complete, default_port)
        {
            return Ok(invite);
        }
        Self::parse_exact(&extract::up_to_next_word(&text)?, default_port)
    }

    /// Parses either form, given without its scheme and with nothing around it.
    fn parse_exact(text: &str, default_port: u16) -> Result<Self, InviteError> {
        let (routes, fingerprint) = match text.rsplit_once('/') {
            Some((routes, digits)) => {
                let fingerprint = Fingerprint::from_hex(digits).ok_or(InviteError::Fingerprint)?;
                (routes, Some(fingerprint))
            }
            None => (text, None),
        };
        let mut addresses = Vec::new();
        let mut browser_key = None;
        let mut other_parts = Vec::new();
        for (index, route) in routes.split([',', '/']).enumerate() {
            match route.split_once('=').filter(|_| index > 0) {
                None => addresses.push(ServerAddress::parse_exact(route, default_port)?),
                Some((BROWSER_KEY_NAME, digits)) => browser_key = BrowserKey::from_hex(digits),
                Some(part) => other_parts.push(part),
            }
        }
        if addresses.len() > MAX_ADDRESSES {
            return Err(InviteError::TooMany);
        }
        Ok(Self {
            addresses,
            fingerprint,
            browser_key,
            relay_route: RelayRoute::from_parts(&other_parts)?.map(Box::new),
        })
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(pasted: &str) -> Result<Self, InviteError> {
        Self::parse_pasted(pasted, DEFAULT_PORT)
    }
}

/// Writes the short form, unless there is a key or a relay, for which only the link has room.
impl fmt::Display for Invite {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.browser_key.is_some() || self.relay_route.is_some() {
            formatter.write_str(&self.link())
        } else {
            formatter.write_str(&self.short_form())
        }
    }
}
