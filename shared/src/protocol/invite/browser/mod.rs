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
//!    link's fingerprint and that same key ([`Invite::is_proven_by`]), and only then sends a
//!    token or a password. Otherwise a link could pair one server's key with another's fingerprint,
//!    and collect the tokens that players have there.

mod certificate;
#[cfg(test)]
mod tests;

use super::{Fingerprint, Invite};
pub use certificate::BrowserKey;

impl Invite {
    /// Adds the server's lasting public key, without which a browser cannot use an invite.
    #[must_use]
    pub fn with_browser_key(self, key: BrowserKey) -> Self {
        Self {
            browser_key: Some(key),
            ..self
        }
    }

    /// The server's lasting public key, if this invite is for browsers too.
    pub fn browser_key(&self) -> Option<&BrowserKey> {
        self.browser_key.as_ref()
    }

    /// Whether a server's first message shows that the key and the fingerprint belong together.
    pub fn is_proven_by(&self, lasting_certificate: &[u8]) -> bool {
        self.fingerprint == Some(Fingerprint::of_certificate(lasting_certificate))
            && self.browser_key.is_some()
            && self.browser_key == BrowserKey::of_certificate(lasting_certificate)
    }
}
