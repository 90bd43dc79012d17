//! The long-lived key that identifies a server.

use std::{io, path::Path};

use rustls::{SignatureScheme, sign::CertifiedKey};
use serde::{Deserialize, Serialize};

use super::tls;
use crate::{
    files::{FileError, SavedFile},
    hash::sha256,
    protocol::{BrowserKey, Fingerprint},
    relay::RelayIdentity,
};

/// The bytes that precede the 32 of an Ed25519 private key in PKCS #8 (RFC 8410).
const ED25519_PKCS8_HEADER: &[u8] =
    b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

/// A server's self-signed certificate and its private key, both in DER form.
#[derive(Serialize, Deserialize)]
pub struct ServerIdentity {
    #[serde(with = "hex")]
    certificate: Vec<u8>,
    #[serde(with = "hex")]
    private_key: Vec<u8>,
}

impl SavedFile for ServerIdentity {
    const VERSION: u32 = 1;
}

impl ServerIdentity {
    /// Loads the identity at `path`, or generates one and saves it there if there is none.
    pub fn load_or_create(path: &Path) -> Result<Self, FileError> {
        if let Some(identity) = Self::load(path)? {
            if identity.certified_key().is_err() {
                return Err(FileError::Damaged(path.into()));
            }
            return Ok(identity);
        }
        let identity = Self::generate().map_err(|error| FileError::Io(path.into(), error))?;
        identity.save(path)?;
        Ok(identity)
    }

    /// Generates a new key and certificate.
    pub fn generate() -> io::Result<Self> {
        // Links for browsers have room for a key of this kind only.
        let key_pair = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P384_SHA384);
        let private_key = key_pair.map_err(io::Error::other)?.serialize_der();
        Self::from_private_key(private_key)
    }

    /// Derives an identity for a simulated network. Anyone who knows `seed` can forge it.
    ///
    /// Its key is Ed25519, whose signatures have a fixed length. Those of ECDSA vary, which would
    /// change the sizes of packets from one run to the next.
    #[doc(hidden)]
    pub fn from_seed(seed: u64) -> io::Result<Self> {
        Self::from_private_key([ED25519_PKCS8_HEADER, &expand_seed(seed)].concat())
    }

    fn from_private_key(private_key: Vec<u8>) -> io::Result<Self> {
        let certificate = self_signed_certificate(&private_key).map_err(io::Error::other)?;
        Ok(Self {
            certificate,
            private_key,
        })
    }

    /// The fingerprint by which invites pin this server's certificate.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_certificate(&self.certificate)
    }

    /// The certificate, in DER form. It is public: every client is shown it.
    pub fn certificate(&self) -> &[u8] {
        &self.certificate
    }

    /// The key that links for browsers carry, unless it is not of the usual kind.
    pub fn browser_key(&self) -> Option<BrowserKey> {
        BrowserKey::of_certificate(&self.certificate)
    }

    /// Derives the server's lasting key for relays, and signs that with the certificate's key.
    pub fn relay_identity(&self) -> io::Result<RelayIdentity> {
        let secret = sha256(&[b"korok relay key", &self.private_key[..]].concat());
        let key = self.certified_key().map_err(io::Error::other)?.key;
        let signer = key
            .choose_scheme(&[SignatureScheme::ECDSA_NISTP384_SHA384])
            .ok_or_else(|| io::Error::other("its key is not ECDSA P-384"))?;
        RelayIdentity::certified(secret, self.certificate.clone(), |text| signer.sign(text))
            .map_err(io::Error::other)
    }

    /// Configures TLS for serving the page over HTTPS, with this self-signed certificate.
    #[doc(hidden)]
    pub fn https_config(&self) -> io::Result<rustls::ServerConfig> {
        let config = self.certified_key().and_then(tls::https_config);
        config.map_err(io::Error::other)
    }

    pub(super) fn certified_key(&self) -> Result<CertifiedKey, rustls::Error> {
        tls::certified_key(&self.certificate, &self.private_key)
    }
}

fn self_signed_certificate(private_key: &[u8]) -> Result<Vec<u8>, rcgen::Error> {
    let key_pair = rcgen::KeyPair::try_from(private_key)?;
    let parameters = rcgen::CertificateParams::new([tls::SERVER_NAME.to_owned()])?;
    Ok(parameters.self_signed(&key_pair)?.der().to_vec())
}

/// Repeats a seed to fill the 32 bytes that keys and generators take.
pub(super) fn expand_seed(seed: u64) -> [u8; 32] {
    let bytes = seed.to_le_bytes();
    std::array::from_fn(|index| bytes[index % bytes.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_keeps_its_certificate() {
        let folder = tempfile::tempdir().unwrap();
        let fingerprint = |file: &str| {
            ServerIdentity::load_or_create(&folder.path().join(file))
                .unwrap()
                .fingerprint()
        };
        assert_eq!(fingerprint("one"), fingerprint("one"));
        assert_ne!(fingerprint("one"), fingerprint("other"));
    }
}
