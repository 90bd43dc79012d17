//! How a browser comes to trust a server that no certificate authority knows.
//!
//! A page may open a WebTransport session to such a server only by naming the hash of its
//! certificate, and only if that certificate lasts two weeks at most. A link that carried hashes
//! would soon expire. So a link carries the server's lasting public key instead:
//!
//! 1. Both ends build the same short-lived certificate from that key and the date
//!    ([`certificate`]). The server presents it, and the page gives the browser its hash.
//! 2. The TLS handshake proves that the server holds the key.
//! 3. The server's first message is its lasting certificate. The page checks that this has the
//!    link's fingerprint and that same key ([`BrowserLink::is_proven_by`]), and only then sends a
//!    token or a password. Otherwise a link could pair one server's key with another's fingerprint,
//!    and collect the tokens that players have there.

mod certificate;
#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr};

use super::{Fingerprint, Invite, InviteError};
pub use certificate::BrowserKey;

/// What starts the key's segment in a link.
const KEY_PREFIX: &str = "/key=";

/// An invite that a browser can use. As text, it goes in the fragment of the page's URL.
///
/// The game itself reads the same text as an ordinary [`Invite`], since it skips the key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrowserLink {
    invite: Invite,
    key: BrowserKey,
}

impl BrowserLink {
    /// Returns `None` if the invite has no fingerprint, without which nothing could be proven.
    pub fn new(invite: Invite, key: BrowserKey) -> Option<Self> {
        invite.fingerprint.is_some().then_some(Self { invite, key })
    }

    /// The server's addresses and its fingerprint.
    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The server's lasting public key.
    pub fn key(&self) -> &BrowserKey {
        &self.key
    }

    /// Whether a server's first message shows that the link's key and fingerprint belong together.
    pub fn is_proven_by(&self, lasting_certificate: &[u8]) -> bool {
        self.invite.fingerprint == Some(Fingerprint::of_certificate(lasting_certificate))
            && BrowserKey::of_certificate(lasting_certificate) == Some(self.key)
    }
}

impl fmt::Display for BrowserLink {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let link = self.invite.link();
        let (routes, fingerprint) = link.rsplit_once('/').ok_or(fmt::Error)?;
        let key = hex::encode(self.key.coordinates);
        write!(formatter, "{routes}{KEY_PREFIX}{key}/{fingerprint}")
    }
}

impl FromStr for BrowserLink {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let invite = text.parse()?;
        let (_, after_prefix) = text
            .split_once(KEY_PREFIX)
            .ok_or(InviteError::NotForBrowsers)?;
        let (digits, _) = after_prefix
            .split_once('/')
            .ok_or(InviteError::Fingerprint)?;
        let coordinates = hex::FromHex::from_hex(digits).map_err(|_| InviteError::Fingerprint)?;
        Self::new(invite, BrowserKey { coordinates }).ok_or(InviteError::Fingerprint)
    }
}
