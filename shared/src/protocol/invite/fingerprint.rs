//! The hash by which an invite pins a server's certificate.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The first 128 bits of a certificate's SHA-256 hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(#[serde(with = "hex")] pub(crate) [u8; 16]);

impl Fingerprint {
    pub(super) const HEX_DIGITS: usize = 32;

    /// Hashes a certificate in DER form.
    pub(crate) fn of_certificate(certificate: &[u8]) -> Self {
        let hash = crate::hash::sha256(certificate);
        Self(std::array::from_fn(|index| hash[index]))
    }

    pub(super) fn from_hex(digits: &str) -> Option<Self> {
        hex::FromHex::from_hex(digits).ok().map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}
